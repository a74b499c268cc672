"""The count of one strategy's trials. Its size does not grow with their number."""

import bisect
import math
from dataclasses import dataclass

import numpy as np

from core.model.batch import Batch, Numbers
from core.model.puzzle import Game

# The trials at which the convergence curve is kept: every one at first, then 80 to each power of ten.
CHECKPOINTS = sorted({round(10 ** (step / 80)) for step in range(12 * 80 + 1)})
_CHECKPOINTS = np.array(CHECKPOINTS, np.int64)

# The columns of a curve.
TRIALS, WINS, TOTAL, SQUARES, FEWEST = range(5)


@dataclass(frozen=True, eq=False)
class Tally:
    """Of consecutive trials. The arrays are never changed once it is made."""

    trials: int
    needed: int
    successes: Numbers  # Entry s counts the trials in which s prisoners succeeded.
    measures: Numbers  # Entry m counts the trials whose measure was m.
    examples: Numbers  # Two rows, for successes and measures: the first trial of each kind, or 0.
    checkpoints: Numbers  # A row of the curve for each checkpoint passed.
    warnings: tuple[str, ...] = ()

    @classmethod
    def empty(cls, game: Game) -> "Tally":
        counts = np.zeros((4, game.prisoners + 1), np.int64)
        return cls(0, game.needed, counts[0], counts[1], counts[2:], np.zeros((0, 5)))

    @classmethod
    def of(cls, game: Game, batch: Batch, warnings: tuple[str, ...] = ()) -> "Tally":
        from core.engine.tally_kernels import count

        trials = len(batch.deals)
        low, high = (bisect.bisect_left(CHECKPOINTS, end) for end in (batch.first, batch.first + trials))
        counts, rows = np.zeros((4, game.prisoners + 1), np.int64), np.zeros((high - low, 5))
        measures = batch.measures if game.puzzle.words.measure else batch.measures[:0]
        count(batch.successes, measures, batch.first, game.needed, _CHECKPOINTS[low:high], counts, rows)
        return cls(trials, game.needed, counts[0], counts[1], counts[2:], rows, warnings)

    def then(self, later: "Tally") -> "Tally":
        """This tally, continued by that of the trials straight after it."""
        checkpoints = self.checkpoints
        if len(later.checkpoints):
            rows = later.checkpoints.copy()
            if self.trials:
                so_far = self._row()
                rows[:, :FEWEST] += so_far[:FEWEST]
                rows[:, FEWEST] = np.minimum(rows[:, FEWEST], so_far[FEWEST])
            checkpoints = np.concatenate([checkpoints, rows])
        return Tally(
            self.trials + later.trials,
            self.needed,
            self.successes + later.successes,
            self.measures + later.measures,
            np.where(self.examples > 0, self.examples, later.examples),
            checkpoints,
            _one_of_each_kind(self.warnings + later.warnings),
        )

    @property
    def wins(self) -> int:
        return int(self.successes[self.needed :].sum())

    @property
    def rate(self) -> float:
        return self.wins / self.trials if self.trials else math.nan

    @property
    def mean(self) -> float:
        return float(self._row()[TOTAL] / self.trials) if self.trials else math.nan

    @property
    def fewest(self) -> int:
        return int(np.flatnonzero(self.successes)[0])

    @property
    def most(self) -> int:
        return int(np.flatnonzero(self.successes)[-1])

    @property
    def first_loss(self) -> int | None:
        losses = self.examples[0, : self.needed]
        return int(losses[losses > 0].min()) if losses.any() else None

    @property
    def curve(self) -> Numbers:
        """The checkpoints' rows, ending with the latest trial."""
        if not self.trials or (len(self.checkpoints) and self.checkpoints[-1, TRIALS] == self.trials):
            return self.checkpoints
        return np.concatenate([self.checkpoints, [self._row()]])

    def _row(self) -> Numbers:
        sizes = np.arange(len(self.successes), dtype=float)
        totals = sizes * self.successes
        return np.array([self.trials, self.wins, totals.sum(), (totals * sizes).sum(), self.fewest], float)


def _one_of_each_kind(warnings: tuple[str, ...]) -> tuple[str, ...]:
    """A warning's kind is the text before its colon. The earliest example of each is enough."""
    kinds: dict[str, str] = {}
    for warning in warnings:
        kinds.setdefault(warning.partition(":")[0], warning)
    return tuple(kinds.values())
