"""Random strategy files, made of everything that can be compiled. Many fail, and some only in a rare trial."""

import textwrap

NAMES = ("a", "b", "c")
EDGES = (2**31, 2**62, 2**63 - 1, -(2**63) + 1, -(2**62))


class BoxesWriter:
    def __init__(self, rng):
        self.rng = rng
        self.keyed = rng.random() < 0.25  # It takes the boxes for a dict with keys from 1.
        self.base = int(self.keyed or rng.random() < 0.3)

    def file(self):
        start = ["a = prisoner", f"b = {self.box('prisoner')}", "c = LIMIT"]
        if self.rng.random() < 0.2:
            start[2] = f"if not ({self.rare()}): c = 1"
        elif self.rng.random() < 0.7:
            start.append(f"if {self.rare()}: c = {self.risk()}")
        body = "\n".join([*start, self.block(3, in_loop=False), self.box(self.number(2))])
        given = self.rng.choice(["prisoner, boxes", "boxes, prisoner"])
        opens = self.rng.choice(["max_attempts", "max_attempts=3"])
        constants = f"COUNT_FROM = {self.base}\nLIMIT = {self.rng.randint(-3, 9)}\n"
        return f"{constants}def strategy({given}, {opens}, spare={self.rng.randint(0, 4)}):\n{indented(body)}\n"

    def box(self, number):
        shift = " + 1" if self.keyed else self.rng.choice(["", " - len(boxes)"])
        return f"boxes[{number} % len(boxes){shift}]"

    def rare(self):
        return f"prisoner == {self.rng.randint(1, 3)} and b == {self.rng.randint(1, 3)} and boxes[1] < 3"

    def block(self, depth, in_loop):
        return "\n".join(self.statement(depth, in_loop) for _ in range(self.rng.randint(1, 3)))

    def statement(self, depth, in_loop):
        pick = self.rng.choice
        name = pick(NAMES)
        simple = [
            lambda: f"{name} = {self.number(2)}",
            lambda: f"{name} = {self.box(self.number(1))}",
            lambda: f"{name}: int = {self.number(1)}",
            lambda: f"{name} = {pick(NAMES)} = {self.number(1)}",
            lambda: f"{name}, {pick(NAMES)} = {self.number(1)}, {self.number(1)}",
            lambda: f"{name} {pick('+-^|&')}= {self.number(2)}",
            lambda: f"if {self.number(2)}: {pick(['break', 'continue']) if in_loop else 'pass'}",
            lambda: f"if {self.number(1)} == {self.number(1)}: return {pick(['', 'None', self.number(1)])}",
            lambda: f"if {self.rare()}: {name} = {self.risk()}",
        ]
        nested = [
            lambda: f"if {self.number(2)}:\n{self.suites(depth, in_loop, in_loop)}",
            lambda: f"for {name} in range({self.limits()}):\n{self.suites(depth, True, in_loop)}",
            lambda: (
                f"n{depth} = 0\nwhile (n{depth} := n{depth} + 1) < 5 and {self.number(2)}:\n"
                + self.suites(depth, True, in_loop)
            ),
        ]
        return pick(nested if depth and self.rng.random() < 0.3 else simple)()

    def suites(self, depth, in_loop, else_in_loop):
        first = indented(self.block(depth - 1, in_loop))
        if self.rng.random() < 0.6:
            return first
        return f"{first}\nelse:\n{indented(self.block(depth - 1, else_in_loop))}"

    def limits(self):
        limits = [f"{self.number(1)} % 9 - 2", f"{self.number(1)} % 7", self.rng.choice(["1", "2", "-1", "-3"])]
        return ", ".join(limits[: self.rng.randint(1, 3)])

    def risk(self):
        number = self.number(1)
        edge = self.rng.choice(EDGES)
        return self.rng.choice(
            [
                f"{number} {self.rng.choice(['//', '%'])} {self.number(1)}",
                f"boxes[{number} * {self.rng.randint(-4, 4)}]",
                f"({number} {self.rng.choice('+-*')} {edge} + {edge}) // 7",
                f"(-{2**63 - 1} - 1) {self.rng.choice(['//', '%', '*'])} -1",
                f"abs(-{2**63 - 1} - b)",
            ]
        )

    def number(self, depth):
        pick = self.rng.choice
        if not depth:
            plain = ["prisoner", "spare", "max_attempts", "LIMIT", "len(boxes)", "boxes.opens", "True", "False"]
            return pick([*NAMES, *NAMES, *plain, f"({self.rng.randint(-5, 9)})"])
        x, y, z = (self.number(self.rng.randrange(depth)) for _ in range(3))
        comparisons = ["==", "!=", "<", "<=", ">", ">="]
        return pick(
            [
                x,
                f"({x} {pick('+-&|^')} {y})",
                f"({x} * ({y} % 5 - 2))",
                f"({x} {pick(['//', '%'])} ({y} or -3))",
                f"({x} {pick(comparisons)} {y})",
                f"({x} {pick(comparisons)} {y} {pick(comparisons)} {z})",
                f"({x} {pick(['and', 'or'])} {y} {pick(['and', 'or'])} {z})",
                f"({pick(['not ', '-'])}{x})",
                f"({x} if {y} else {z})",
                f"({pick(NAMES)} := {x})",
                pick([f"abs({x})", f"min({x}, {y})", f"max({x}, {y}, {z})"]),
                self.box(x),
            ]
        )


def indented(lines):
    return textwrap.indent(lines, "    ")


def boxes_file(rng):
    return BoxesWriter(rng).file()


def hats_file(rng, puzzle):
    """Its call is a hash of all that it knows."""
    view, known = ("heard, ahead", "(*heard, None, *ahead)") if puzzle == "line" else ("hats", "hats")
    rarely = rng.choice(["pass", "pass", "return colours", "return 1 // 0", "return"])
    call = "(0, 1, None)[total % 3]" if puzzle == "passing" else "total % colours"
    return f"""\
WEIGHTS = {tuple(rng.randrange(1, 1000) for _ in range(8))}
def mixed(hats):
    return sum(weight * (hat + 1) for weight, hat in zip(WEIGHTS, hats) if hat is not None)
def strategy(prisoner, {view}, colours):
    total = (mixed({known}) + prisoner) % 101
    if total == {rng.randrange(101)}:
        {rarely}
    return {call}
"""
