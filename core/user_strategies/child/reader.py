"""Choosing how to read a file, and saying where its author and the referee may have misunderstood each other."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property

from core.model.randomness import Randomness
from core.model.record import Deal
from core.model.strategy_file import AsRead
from core.model.warnings import ResultWarning, WarningKind
from core.user_strategies.child.harness import DealtTrial, Harness
from core.user_strategies.child.loading import LoadedCopy
from core.user_strategies.child.reading import Reading
from core.user_strategies.child.rehearsal import Rehearsal
from core.user_strategies.child.signature import settled_base
from core.user_strategies.written import players, signs
from core.user_strategies.written.meanings import Meanings
from core.user_strategies.written.syntax import definitions, reach

_WORDS = {
    "prisoner": "the prisoner",
    "opens": "the number of openings",
    "count": "the number of prisoners",
    "colours": "the number of colours",
    "heard": "the calls so far",
    "ahead": "the hats ahead",
    "others": "the other prisoners' hats",
}
_SETTLE = "add the line `COUNT_FROM = 1` to the file, or use --code-counts-from 1"


class Reader:
    """The first reading that plays the first deals is chosen. If none does, it is the most literal."""

    def __init__(self, harness: Harness, copy: LoadedCopy, deals: Sequence[Deal]) -> None:
        self._harness = harness
        self._tree = harness.files.tree
        self._rules = harness.game.rules
        self._has_boxes = "boxes" in harness.expected
        self._name = harness.readings[0].name
        self._function = definitions(self._tree).get(self._name)
        self._code = reach(self._tree, [self._function or ast.Name(self._name)])
        seed = 0 if harness.game.exhaustive else harness.game.seed
        self._deals = [DealtTrial(deal, Randomness(seed, trial)) for trial, deal in enumerate(deals, 1)]
        self._settled = settled_base(vars(copy.module), harness.files.source) is not None
        self.reading = harness.readings[0]
        self._seen: Rehearsal | None = None
        plausible = list(filter(self._is_plausible, harness.readings))
        worth_seeing = len(plausible) > 1 or not self._has_boxes or signs.copies(self._code)
        if worth_seeing and not signs.reaches_outside(self._code):
            self._seen = self._rehearse(self.reading)
            if not self._seen.runs:
                self._seen = next((one for one in map(self._rehearse, plausible[1:]) if one.works), self._seen)
            self.reading = self._seen.reading

    def _is_plausible(self, reading: Reading) -> bool:
        """A file with a plain bug may happen to run when counting from 1, so its code must give some sign."""
        if self._settled or not (reading.base or reading.keyed) or signs.shifts_by_one(self._code):
            return True
        if reading.keyed and signs.uses_a_dict(self._code):
            return True
        return not self._has_boxes and signs.skips_zero(self._code, self._parameter("colours"))

    @cached_property
    def _copy(self) -> LoadedCopy:
        return self._harness.load_spare()

    def as_read(self) -> AsRead:
        reading, expected = self.reading, self._harness.expected
        owner, _, method = reading.name.rpartition(".")
        call = f"{method}({_listed(reading.meanings)})"
        words = f"{owner}({_listed(reading.setup)}).{call}" if owner else call
        renamed = [f"{name} is {_in_words(meant)}" for name, meant in reading.setup + reading.meanings if name != meant]
        in_order = [meant for _, meant in reading.meanings if meant not in reading.chance] == list(expected)
        as_asked = reading == self._harness.readings[0] and reading.name == self._harness.files.source.function
        if renamed:
            words += f", where {', '.join(renamed)}"
        if reading.keyed:
            words += f", with the {'boxes' if self._has_boxes else 'hats'} as a dict"
        words += f", counting from {reading.base}"
        if skipped := self._harness.files.skipped_from:
            words += f"; its own simulation, from line {skipped}, is not run"
        is_plain = as_asked and in_order and not (self._settled or skipped)
        found = self._about_boxes() if self._has_boxes else self._about_hats()
        if_idle = (self._nothing_opened(),) if self._has_boxes and not self._whole_team() else ()
        return AsRead(words, f"{reading.name}, counting from {reading.base}", is_plain, tuple(found), if_idle)

    def advice(self, error: BaseException) -> str:
        """Sentences to follow a failure in a turn."""
        found = [self._whole_team(), self._written_in()] if self._has_boxes else []
        hats = self._parameter("hats")
        if hats and isinstance(error, TypeError) and self._seen and not self._seen.runs:
            return f" Note that `{hats}` has None at the prisoner's own place."
        return "".join(f" Note that {warning.detail}" for warning in found if warning)

    def _rehearse(self, reading: Reading, marked: bool = False) -> Rehearsal:
        return Rehearsal(self._harness, self._copy, reading, self._deals, marked)

    def _parameter(self, meaning: str) -> str | None:
        return next((name for name, meant in self.reading.meanings if meant == meaning), None)

    def _from_one(self) -> Rehearsal | None:
        """The same reading but counting from 1, if that is an open question and works too."""
        if self._settled or self.reading.base:
            return None
        other = self._rehearse(self.reading._replace(base=1))
        return other if other.works else None

    def _about_boxes(self) -> Iterator[ResultWarning]:
        found = [self._whole_team(), self._written_in(), self._checking(), self._bounding()]
        if self._seen and self._seen.works:
            found += [self._copying(self._seen), self._wrapping(self._seen)]
        return filter(None, found)

    def _checking(self) -> ResultWarning | None:
        check = signs.checks_for_a_box(self._function, self._parameter("boxes")) if self._function else None
        if check is None or self.reading.keyed:
            return None
        return ResultWarning(
            WarningKind.CHECK_OPENS_BOXES,
            f"`{ast.unparse(check):.60}` on line {check.lineno} searches the slips, opening boxes from the front. "
            "If it is only meant to check the number, leave it out.",
        )

    def _bounding(self) -> ResultWarning | None:
        bound = signs.bounded_from_one(self._code, self._rules.prisoners)
        if bound is None or self._settled or self.reading.base:
            return None
        return _seems_from_one(f"line {bound.lineno} has `{ast.unparse(bound):.60}`, which box 0 is not within.")

    def _copying(self, seen: Rehearsal) -> ResultWarning | None:
        from_the_front = all(turn.overran and turn.opened == tuple(range(len(turn.opened))) for turn in seen.turns)
        for copy in signs.copies(self._code) if from_the_front else ():
            if all(copy.lineno <= line <= (copy.end_lineno or 0) for line in seen.last_lines):
                return ResultWarning(
                    WarningKind.COPIES_BOXES,
                    f"the copy on line {copy.lineno}, `{ast.unparse(copy):.60}`, used up every turn, because reading "
                    "a box opens it. Leave the copy out, and read only the boxes that the prisoner chooses.",
                )
        return None

    def _wrapping(self, seen: Rehearsal) -> ResultWarning | None:
        if list(seen.wrapped) != [-1]:
            return None
        wraps = f"line {seen.wrapped[-1]} asks for box -1, which Python takes as the last box."
        other = self._from_one()
        if other and not other.wrapped:
            return _seems_from_one(wraps)
        sought = signs.seeks_another_number(self._function, self._parameter("prisoner")) if self._function else None
        if sought:
            return ResultWarning(
                WarningKind.MIXED_COUNTING,
                f"{wraps} Line {sought.lineno} looks for `{ast.unparse(sought)}`, but here prisoners and slips "
                f"both count from {self.reading.base}: look for the prisoner's own number.",
            )
        return None

    def _whole_team(self) -> ResultWarning | None:
        if not self._function or any(meant == "prisoner" for _, meant in self.reading.setup):
            return None
        turns = players.searchers(self._tree, self._harness.expected)
        line = players.team_loop(self._function, self._parameter("prisoner"), turns)
        if line is None:
            return None
        return ResultWarning(
            WarningKind.WHOLE_TEAM,
            f"`{self._name}` loops over the prisoners on line {line}, but the referee calls it once for each "
            f"prisoner. {self._instead() or 'Keep only the inside of that loop, with the prisoner as a parameter.'}",
        )

    def _nothing_opened(self) -> ResultWarning:
        lines = [node.lineno for node in self._tree.body if getattr(node, "name", "") == self._name]
        line = self._function.lineno if self._function else max(lines, default=0)
        where = f", on line {line}," if line else ""
        how = f"Open one by reading `{self._parameter('boxes') or 'boxes'}[number]`: what is returned is not used."
        detail = f"`{self._name}`{where} never read the boxes that it was given. {self._instead() or how}"
        return ResultWarning(WarningKind.NOTHING_OPENED, detail)

    def _instead(self) -> str:
        others = [one.name for one in players.players(self._tree, self._harness.expected) if one.name != self._name]
        file = self._harness.files.source.path.name
        return f"`{others[0]}` looks like one prisoner's turn: try {file}:{others[0]}." if others else ""

    def _written_in(self) -> ResultWarning | None:
        sizes = signs.sizes_written_in(self._tree, self._code, dict(self.reading.meanings))
        rules = self._rules
        boxes = self._parameter("boxes") or "boxes"
        for size, mend in ((100, f"len({boxes})"), (50, f"{boxes}.opens")):
            if size in sizes and size not in (rules.opens, rules.prisoners):
                return ResultWarning(
                    WarningKind.WRITTEN_IN,
                    f"line {sizes[size]} assumes {size}, but this game has {rules.prisoners:,} boxes, of which each "
                    f"prisoner may open {rules.opens:,}. Use `{mend}` in its place.",
                )
        return None

    def _about_hats(self) -> Iterator[ResultWarning]:
        meanings = dict(self.reading.meanings)
        if swapped := [name for name in self._harness.expected if meanings.get(name, name) not in (name, "others")]:
            line = f" on line {self._function.lineno}" if self._function else ""
            yield ResultWarning(
                WarningKind.OUT_OF_ORDER,
                f"`{swapped[0]}`{line} is given {_in_words(meanings[swapped[0]])}, because of where it stands. "
                f"Write `def {self._name}({', '.join(self._harness.expected)}):`.",
            )
        yield from self._written_for_another_game()
        compared = self._rehearse(self.reading, marked=True).compared if self._seen else {}
        colours, base = self._rules.colours, self.reading.base
        if texts := [value for value in compared if isinstance(value, str)]:
            yield ResultWarning(
                WarningKind.HATS_AS_TEXT,
                f"line {compared[texts[0]]} compares a hat with {texts[0]!r:.40}, which it never equals: hats are "
                f"numbers, from {base} to {colours - 1 + base}. Compare it with a number.",
            )
        if colours in compared and set(compared) <= set(range(1, colours + 1)) and self._from_one():
            yield _seems_from_one(f"line {compared[colours]} looks for colour {colours}, which no hat has.")

    def _written_for_another_game(self) -> Iterator[ResultWarning]:
        prisoner, colours = self._parameter("prisoner"), self._rules.colours
        places = signs.numbers_places_from_one(self._function, prisoner) if self._function else None
        if places and not self.reading.base:
            yield ResultWarning(
                WarningKind.MIXED_COUNTING,
                f"line {places.lineno} numbers the hats from 1, but `{prisoner}` counts from 0. "
                f"Begin the function with `{prisoner} += 1`.",
            )
        wraps = signs.wraps_a_sum_at(self._code)
        if len(wraps) == 1 and colours not in wraps and not self._parameter("colours"):
            ((size, line),) = wraps.items()
            yield ResultWarning(
                WarningKind.WRITTEN_IN,
                f"line {line} assumes {size:,} colours, but this game has {colours:,}. "
                "Change the setting, or take a parameter `colours` and use that.",
            )


def _seems_from_one(sign: str) -> ResultWarning:
    return ResultWarning(
        WarningKind.COUNTS_FROM_ONE,
        f"{sign} This result counts from 0. If the code counts from 1, {_SETTLE}. "
        "If not, `COUNT_FROM = 0` ends this warning.",
    )


def _in_words(meaning: str) -> str:
    return _WORDS.get(meaning, f"the {meaning}")


def _listed(meanings: Meanings) -> str:
    return ", ".join(name for name, _ in meanings)
