"""Why a long cycle of L comes 1 time in L: each prisoner's cycle in every deal, counted by rows and by columns."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.experiments.experiment import Experiment
from core.experiments.shown import Counting
from core.model.batch import Numbers
from core.model.errors import Refusal
from core.model.numerals import plural

FEWEST_BOXES, MOST_BOXES = 2, 5


def check_lengths(experiment: Experiment) -> None:
    """Refuses a game whose deals are too many to draw, or are not all the orders of the slips."""
    boxes = experiment.game.prisoners
    if not FEWEST_BOXES <= boxes <= MOST_BOXES:
        raise Refusal(f"The grid of lengths is for {FEWEST_BOXES} to {MOST_BOXES} boxes. Add prisoners = 4.")
    if experiment.puzzle.dealer.count(experiment.rules) != math.factorial(boxes):
        raise Refusal('The grid of lengths is for a fair shuffle. Add warden = "fair".')


def _walk(deal: tuple[int, ...], prisoner: int) -> list[int]:
    """The boxes on a prisoner's cycle, from their own."""
    boxes = [prisoner]
    while deal[boxes[-1]] != prisoner:
        boxes.append(deal[boxes[-1]])
    return boxes


@dataclass(frozen=True)
class LengthsChart:
    boxes: int
    counting: Counting
    title = "The length of each prisoner’s cycle"
    key = "A column is a deal. A cell is the length of a prisoner’s cycle."

    @cached_property
    def deals(self) -> list[tuple[int, ...]]:
        return list(itertools.permutations(range(self.boxes)))

    @cached_property
    def lengths(self) -> Numbers:
        """A row for each prisoner, and a column for each deal."""
        return np.array([[len(_walk(deal, prisoner)) for deal in self.deals] for prisoner in range(self.boxes)])

    def cycles(self, column: int) -> list[list[int]]:
        """One deal's cycles, longest first."""
        walks = [_walk(self.deals[column], prisoner) for prisoner in range(self.boxes)]
        return sorted((walk for walk in walks if walk[0] == min(walk)), key=len, reverse=True)

    @cached_property
    def lit(self) -> Numbers:
        return np.asarray(self.lengths == self.counting.length)

    @property
    def by_rows(self) -> bool:
        """Whether the rows have been counted. They stay so once the columns are."""
        return self.counting.by != "nothing" and bool(self.lit.any())

    @property
    def by_columns(self) -> bool:
        return self.by_rows and self.counting.by == "columns"

    @cached_property
    def order(self) -> Numbers:
        """The deals from left to right. To count by columns, those with the most lit cells come first."""
        return np.argsort(-self.lit.sum(axis=0), kind="stable") if self.by_columns else np.arange(len(self.deals))

    @property
    def sentences(self) -> list[str]:
        """The argument so far."""
        if not self.by_rows:
            return []
        rows = f"By rows: {self.boxes} prisoners × {self.lit[0].sum()} = {self.lit.sum()} lit cells."
        return [rows, *self._columns_counted()] if self.by_columns else [rows]

    def _columns_counted(self) -> list[str]:
        length, deals = self.counting.length, len(self.deals)
        in_each = self.lit.sum(axis=0)
        having, most = int(np.count_nonzero(in_each)), in_each.max() // length
        filled = plural(having, "deal")
        if most > 1:
            return [
                f"But a deal can hold {most} cycles of {length}.",
                f"So they fill {filled}, not {self.lit.sum()} ÷ {length}.",
            ]
        columns = f"By columns: {length} to a deal, they fill {filled}."
        return [columns, f"{filled} of {deals} is 1 in {deals // having}."]

    @property
    def caption(self) -> str:
        return f"All {len(self.deals)} deals of {self.boxes} boxes."

    @property
    def description(self) -> str:
        lit = [f"The cells that say {self.counting.length} are lit."] if self.lit.any() else []
        return " ".join([self.caption, "A row is a prisoner.", self.key, *lit, *self.sentences])

    def readout(self, column: int, base: int) -> list[str]:
        """One deal in words: its slips, and its cycles."""
        lengths = " + ".join(str(len(cycle)) for cycle in self.cycles(column))
        return [f"The boxes hold {self._slips(column, base)}", f"Cycles: {lengths}"]

    def _slips(self, column: int, base: int) -> str:
        return " ".join(str(slip + base) for slip in self.deals[column])

    def rows_for_csv(self, base: int) -> list[dict[str, Any]]:
        """A row for each deal, with the length of each prisoner's cycle."""
        names = ["deal", *(f"prisoner_{prisoner + base}" for prisoner in range(self.boxes))]
        rows = ([self._slips(column, base), *self.lengths[:, column].tolist()] for column in self.order)
        return [dict(zip(names, row, strict=True)) for row in rows]
