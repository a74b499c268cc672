"""The count of one strategy's trials. Its size does not grow with their number."""

import math
from dataclasses import dataclass

import numpy as np

from core.model.batch import Numbers
from core.model.warnings import Warnings, first_of_each_kind

# The columns of a curve. TOTAL adds up each trial's successes, and SQUARES their squares.
TRIALS, WINS, TOTAL, SQUARES, FEWEST = range(5)
COLUMNS = 5


@dataclass(frozen=True, eq=False)
class Tally:
    """Of consecutive trials. The arrays are never changed once it is made."""

    trials: int
    wins: int
    first_win: int | None
    first_loss: int | None
    successes: Numbers  # Entry s counts the trials in which s prisoners succeeded,
    first_with_successes: Numbers  # and here is the first of those trials, or 0.
    measures: Numbers  # Likewise for the puzzle's measure.
    first_with_measure: Numbers
    wins_by_successes: Numbers  # As `successes`, but of the trials won.
    wins_by_measure: Numbers  # Likewise, but counted only in a proof, since it would slow a run.
    checkpoints: Numbers  # A row of the curve for each checkpoint passed.
    doubts: Warnings = ()  # That came up in playing.

    @classmethod
    def empty(cls, prisoners: int) -> "Tally":
        none = np.zeros(prisoners + 1, np.int64)
        return cls(0, 0, None, None, none, none, none, none, none, none, np.zeros((0, COLUMNS)))

    def then(self, later: "Tally") -> "Tally":
        """This tally, continued by that of the trials straight after it."""
        return Tally(
            trials=self.trials + later.trials,
            wins=self.wins + later.wins,
            first_win=self.first_win or later.first_win,
            first_loss=self.first_loss or later.first_loss,
            successes=self.successes + later.successes,
            first_with_successes=_earliest(self.first_with_successes, later.first_with_successes),
            measures=self.measures + later.measures,
            first_with_measure=_earliest(self.first_with_measure, later.first_with_measure),
            wins_by_successes=self.wins_by_successes + later.wins_by_successes,
            wins_by_measure=self.wins_by_measure + later.wins_by_measure,
            checkpoints=self._checkpoints_and(later.checkpoints),
            doubts=first_of_each_kind(self.doubts + later.doubts),
        )

    @property
    def rate(self) -> float:
        return self.wins / self.trials if self.trials else math.nan

    @property
    def mean(self) -> float:
        return float(self._last_row()[TOTAL] / self.trials) if self.trials else math.nan

    @property
    def fewest(self) -> int:
        return int(np.flatnonzero(self.successes)[0])

    @property
    def most(self) -> int:
        return int(np.flatnonzero(self.successes)[-1])

    @property
    def curve(self) -> Numbers:
        """The checkpoints' rows, ending with the latest trial."""
        last_checkpoint = self.checkpoints[-1, TRIALS] if len(self.checkpoints) else 0
        if last_checkpoint == self.trials:
            return self.checkpoints
        return np.concatenate([self.checkpoints, [self._last_row()]])

    def _last_row(self) -> Numbers:
        sizes = np.arange(len(self.successes), dtype=float)
        totals = sizes * self.successes
        return np.array([self.trials, self.wins, totals.sum(), (totals * sizes).sum(), self.fewest], float)

    def _checkpoints_and(self, later: Numbers) -> Numbers:
        if not len(later):
            return self.checkpoints
        rows = later.copy()
        if self.trials:
            so_far = self._last_row()
            rows[:, :FEWEST] += so_far[:FEWEST]
            rows[:, FEWEST] = np.minimum(rows[:, FEWEST], so_far[FEWEST])
        return np.concatenate([self.checkpoints, rows])


def _earliest(trials: Numbers, later_trials: Numbers) -> Numbers:
    return np.where(trials > 0, trials, later_trials)
