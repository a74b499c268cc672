"""What a tab, or a step of a lesson, shows of its experiment, as one value."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from core.experiments.experiment import Plot

LAST = -1  # As a step: the end of a prisoner's turn.
BEFORE_SWAP, AFTER_SWAP = 1, 2  # As steps with no prisoner: the prelude of a trial in which a spy swaps two slips.

# Of a tab. The page is whichever shows the chosen `plot`. Only a lesson's step can be words alone,
# or the grid of lengths.
Part = Literal["", "picture", "convergence", "page", "table", "words", "lengths"]
CountedBy = Literal["nothing", "rows", "columns"]


class Counting(NamedTuple):
    """How far the count of the grid of lengths has got."""

    length: int = 0  # Of the cycles whose cells are lit, or 0 for none.
    by: CountedBy = "nothing"


@dataclass(frozen=True)
class Shown:
    view: str = ""  # The key of one of the puzzle's views. Empty means its first, or its only one.
    prisoner: int | None = None  # None means the whole trial.
    step: int = 0  # Of that prisoner's turn, where `LAST` is its end. With no prisoner, `BEFORE_SWAP` or `AFTER_SWAP`.
    plot: Plot = "convergence"
    hidden: bool = False  # Verdicts and exact values are concealed, in every tab.
    filled: Part = ""  # The part that fills the tab.
    sorted: bool = False  # The team grid, by successes.
    counting: Counting = Counting()  # noqa: RUF009 (A tuple, so it is safe to share.)

    @property
    def subject(self) -> str:
        """The one thing that this shows by itself: "picture", "table" or a plot."""
        return self.plot if self.filled == "page" else self.filled or "picture"

    def of(self, subject: str) -> "Shown":
        """The same, with another subject."""
        if subject in ("picture", "table"):
            return replace(self, filled="picture" if subject == "picture" else "table")
        if subject == "lengths":
            return replace(self, filled="lengths")
        return replace(self, filled="convergence" if subject == "convergence" else "page", plot=subject)
