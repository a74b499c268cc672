"""What a tab shows of its experiment, as one value."""

from dataclasses import dataclass
from typing import Literal

from core.experiments.experiment import Plot

# Of a tab. The page is whichever shows the chosen `plot`.
Part = Literal["", "picture", "convergence", "page", "table"]


@dataclass(frozen=True)
class Shown:
    view: str = ""  # The key of one of the scene's views. Empty means its first, or its only one.
    prisoner: int | None = None  # None means the whole trial.
    step: int = 0  # Of that prisoner's turn, where `LAST` is its end. With no prisoner, `BEFORE_SWAP` or `AFTER_SWAP`.
    plot: Plot = "convergence"
    hidden: bool = False  # Verdicts and exact values are concealed, in every tab.
    filled: Part = ""  # The part that fills the tab.
    sorted: bool = False  # The team grid, by successes.
