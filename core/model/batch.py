"""What a kernel is given: consecutive trials' deals, and the arrays for its answers."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]
Layout = Literal["C", "F"]  # In memory: trial by trial, or prisoner by prisoner.


class Batch(NamedTuple):
    deals: Numbers  # One row for each trial.
    seed: int
    first: int  # The number of the first row's trial.
    successes: Numbers  # Filled for each trial: how many succeeded.
    measures: Numbers  # Filled for each trial, if the puzzle has a measure: the longest cycle, say.
    marks: Numbers  # Filled for a batch of one: for each prisoner, 1 if they succeeded.
    signals: Numbers  # Filled for a batch of one, if a signal is passed on: what each prisoner sent.
    unwanted: Numbers  # One flag. Once it is set, a slow kernel may give up in mid-trial.

    @classmethod
    def empty(cls, trials: int, prisoners: int, values: int, seed: int, first: int = 1) -> "Batch":
        """Deals take the smallest type that holds `values`, so that more of them fit the cache."""
        deals = np.empty((trials, prisoners), np.min_scalar_type(values - 1))
        outcomes = np.zeros((2, trials), np.uint32)
        marks, signals = np.zeros(prisoners, np.uint8), np.zeros(prisoners, np.int64)
        return cls(deals, seed, first, outcomes[0], outcomes[1], marks, signals, np.zeros(1, np.bool_))

    def part(self, first: int, trials: int, layout: Layout) -> "Batch":
        """The front of the same memory, to be dealt again from trial `first`."""
        prisoners = self.deals.shape[1]
        return self._replace(
            deals=self.deals.ravel("K")[: trials * prisoners].reshape((trials, prisoners), order=layout),
            first=first,
            successes=self.successes[:trials],
            measures=self.measures[:trials],
        )
