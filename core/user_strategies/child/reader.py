"""Choosing which reading of a file to play, and putting it in words."""

import ast
from collections.abc import Sequence
from functools import cached_property

from core.model.randomness import Randomness
from core.model.record import Deal
from core.user_strategies.child.harness import DealtTrial, Harness
from core.user_strategies.child.loading import LoadedCopy
from core.user_strategies.child.reading import Reading
from core.user_strategies.child.rehearsal import Rehearsal
from core.user_strategies.child.signature import settled_base
from core.user_strategies.written import signs
from core.user_strategies.written.meanings import Meanings, in_words
from core.user_strategies.written.syntax import definitions, reach


class Reader:
    """The first reading that plays the first deals is chosen. If none does, it is the most literal."""

    def __init__(self, harness: Harness, copy: LoadedCopy, deals: Sequence[Deal]) -> None:
        self.harness = harness
        self.reading = harness.readings[0]
        self.has_boxes = "boxes" in harness.expected
        tree = harness.files.tree
        self.function = definitions(tree).get(self.reading.name)
        self.code = reach(tree, [self.function or ast.Name(self.reading.name)])  # With all that it calls.
        self.is_settled = settled_base(tree, vars(copy.module), harness.files.source) is not None
        seed = 0 if harness.game.exhaustive else harness.game.seed
        self._deals = [DealtTrial(deal, Randomness(seed, trial)) for trial, deal in enumerate(deals, 1)]
        self.seen = self._choose()  # None if the file was not rehearsed.
        if self.seen:
            self.reading = self.seen.reading

    @property
    def is_plain(self) -> bool:
        """Whether it is called just as the template is."""
        reading, files = self.reading, self.harness.files
        given = [meant for _, meant in reading.meanings if meant not in reading.chance]
        as_asked = reading == self.harness.readings[0] and reading.name == files.source.function
        return as_asked and given == list(self.harness.expected) and not (self.is_settled or files.skipped_from)

    @property
    def may_count_from_one(self) -> bool:
        """Whether that is an open question."""
        return not self.is_settled and not self.reading.base

    def words(self) -> str:
        reading = self.reading
        owner, _, method = reading.name.rpartition(".")
        call = f"{method}({_listed(reading.meanings)})"
        words = f"{owner}({_listed(reading.setup)}).{call}" if owner else call
        renamed = [f"{name} is {in_words(meant)}" for name, meant in reading.setup + reading.meanings if name != meant]
        if renamed:
            words += f", where {', '.join(renamed)}"
        if reading.keyed:
            words += f", with the {'boxes' if self.has_boxes else 'hats'} as a dict"
        words += f", {self.counting()}"
        if skipped := self.harness.files.skipped_from:
            words += f"; its own simulation, from line {skipped}, is not run"
        return words

    def counting(self) -> str:
        if self.has_boxes or self.reading.first_colour == self.reading.base:
            return f"counting from {self.reading.base}"
        return "counting prisoners from 1 and colours from 0"

    def parameter(self, meaning: str) -> str | None:
        return next((name for name, meant in self.reading.meanings if meant == meaning), None)

    def rehearse(self, reading: Reading, marked: bool = False) -> Rehearsal:
        return Rehearsal(self.harness, self._spare, reading, self._deals, marked)

    def from_one(self, first_colour: int = 0) -> Rehearsal | None:
        """The same reading but counting from 1, if that is an open question and works too."""
        if not self.may_count_from_one:
            return None
        other = self.rehearse(self.reading._replace(base=1, first_colour=first_colour))
        return other if other.works else None

    @cached_property
    def _spare(self) -> LoadedCopy:
        return self.harness.load_spare()

    def _choose(self) -> Rehearsal | None:
        plausible = list(filter(self._is_plausible, self.harness.readings))
        worth_seeing = len(plausible) > 1 or not self.has_boxes or signs.copies(self.code)
        if not worth_seeing or signs.reaches_outside(self.code):
            return None
        literal = self.rehearse(self.reading)
        if literal.runs:
            return literal
        return next((other for other in map(self.rehearse, plausible[1:]) if other.works), literal)

    def _is_plausible(self, reading: Reading) -> bool:
        """A file with a plain bug may happen to run when counting from 1, so its code must give some sign."""
        if self.is_settled or not (reading.base or reading.keyed) or signs.shifts_by_one(self.code):
            return True
        if reading.keyed and signs.uses_a_dict(self.code):
            return True
        return not self.has_boxes and signs.skips_zero(self.code, self.parameter("colours"))


def _listed(meanings: Meanings) -> str:
    return ", ".join(name for name, _ in meanings)
