"""Formulas, typed in the small part of LaTeX that these puzzles need: fractions, binomials, powers and signs."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted, suggestion

LONGEST = 500  # Characters.
DEEPEST = 8  # Groups within groups.

_SIGNS = {"times": "×", "cdot": "·", "approx": "≈", "le": "≤", "ge": "≥", "ne": "≠", "to": "→", "oplus": "⊕"}
_SIGNS |= {"leq": "≤", "geq": "≥", "neq": "≠"}
_WORDS = {"cdots": "⋯", "ldots": "…", "dots": "…", "infty": "∞", "pi": "π", "sum": "Σ", "%": "%", "{": "{", "}": "}"}
_WORDS |= {"ln": "ln ", "log": "log ", "quad": "    ", ",": " ", " ": " "}
_IGNORED = ("left", "right")  # Brackets grow with what they hold in any case.
_COMMANDS = ("frac", "binom", "text", *_SIGNS, *_WORDS, *_IGNORED)
_PLAIN_SIGNS = {"-": "−", "*": "×"} | {sign: sign for sign in ("+", "=", "<", ">", "−", *_SIGNS.values())}
_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|\d+(?:[.,]\d+)*|\S)", re.DOTALL)
_FLAT_GROUP = re.compile(r"\s*\{([^{}]*)\}")


class Symbol(NamedTuple):
    text: str
    kind: Literal["upright", "variable", "sign"] = "upright"


class Stack(NamedTuple):
    """A fraction, or with no bar, the inside of a binomial coefficient."""

    above: "Row"
    below: "Row"
    bar: bool


class Script(NamedTuple):
    row: "Row"
    raised: bool


class Brackets(NamedTuple):
    row: "Row"


Row = list[Symbol | Stack | Script | Brackets]


def parse_formula(text: str, find_fact: Callable[[str], str | None]) -> Row:
    """A group that names a fact, as in \\frac{1}{opens + 1}, holds that figure."""
    if len(text) > LONGEST:
        raise Refusal(f"The formula is longer than the limit of {LONGEST} characters.")
    return _Parser(text.strip().strip("$"), find_fact).row(until="", depth=0)


class _Parser:
    def __init__(self, text: str, find_fact: Callable[[str], str | None]) -> None:
        self._text = text
        self._find_fact = find_fact
        self._at = 0

    def _take(self, pattern: re.Pattern[str] = _TOKEN) -> str:
        """Empty at the end."""
        found = pattern.match(self._text, self._at)
        if found is None:
            return ""
        self._at = found.end()
        return found[1]

    def row(self, until: str, depth: int) -> Row:
        row: Row = []
        while (token := self._next_unless_fact(row)) != until:
            if token in ("", "}", ")"):
                cause = f"has a {token} that closes nothing" if token else f"lacks a closing {until}"
                raise Refusal(f"The formula {cause}.")
            row += self._parts(token, depth)
        return row

    def _next_unless_fact(self, row: Row) -> str:
        while fact := self._fact():
            row.append(fact)
        return self._take()

    def _fact(self) -> Symbol | None:
        found = _FLAT_GROUP.match(self._text, self._at)
        fact = self._find_fact(found[1]) if found else None
        if found is None or fact is None:
            return None
        self._at = found.end()
        return Symbol(fact)

    def _argument(self, depth: int) -> Row:
        if fact := self._fact():
            return [fact]
        token = self._take()
        if token in ("", "}", ")"):
            raise Refusal("The formula lacks a part, as after ^ or \\frac. Write such as \\frac{1}{2} or 2^{10}.")
        return self._parts(token, depth + 1)

    def _parts(self, token: str, depth: int) -> Row:
        if depth > DEEPEST:
            raise Refusal("The formula has too many brackets within brackets.")
        if token == "{":
            return self.row("}", depth + 1)
        if token == "(":
            return [Brackets(self.row(")", depth + 1))]
        if token in ("^", "_"):
            return [Script(self._argument(depth), raised=token == "^")]
        if token.startswith("\\"):
            return self._command(token[1:], depth)
        if token in _PLAIN_SIGNS:
            return [Symbol(_PLAIN_SIGNS[token], "sign")]
        return [Symbol(token, "variable" if token.isalpha() else "upright")]

    def _command(self, name: str, depth: int) -> Row:
        if name not in _COMMANDS:
            raise Refusal(f"A formula has no command {quoted(name)}. {suggestion(name, _COMMANDS)}")
        if name in ("frac", "binom"):
            stack = Stack(self._argument(depth), self._argument(depth), bar=name == "frac")
            return [stack if stack.bar else Brackets([stack])]
        if name == "text":
            return [Symbol(self._take(_FLAT_GROUP))]
        if name in _SIGNS:
            return [Symbol(_SIGNS[name], "sign")]
        return [] if name in _IGNORED else [Symbol(_WORDS[name])]


def spoken(row: Row) -> str:
    """On one line, for JSON and for a screen reader."""
    return " ".join("".join(map(_spoken_part, row)).split())


def _spoken_part(part: Symbol | Stack | Script | Brackets) -> str:
    match part:
        case Symbol(text, kind):
            return f" {text} " if kind == "sign" else text
        case Stack(above, below, bar):
            return f"{_as_one(above)}{'/' if bar else ' choose '}{_as_one(below)}"
        case Script(row, raised):
            return f"{'^' if raised else '_'}{_as_one(row)}"
    return f"({spoken(part.row)})"


def _as_one(row: Row) -> str:
    words = spoken(row)
    return f"({words})" if " " in words else words
