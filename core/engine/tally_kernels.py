"""Counting a batch's outcomes, compiled so that it does not hold the GIL."""

from numba import int64, uint64

from core.engine.jit import inner, kernel
from core.model.batch import Numbers


@inner
def _note(outcome: int, trial: int, counts: Numbers, kind: int) -> None:
    if counts[kind, outcome] == 0:
        counts[kind + 2, outcome] = trial
    counts[kind, outcome] += 1


@kernel
def count(
    successes: Numbers,
    measures: Numbers,
    first: int,
    needed: int,
    stops: Numbers,
    counts: Numbers,
    rows: Numbers,
) -> None:
    """Fill the two histograms and their examples in `counts`, and a curve row at each trial in `stops`."""
    done = 0
    for stop in range(len(stops) + 1):
        end = stops[stop] - first + 1 if stop < len(stops) else len(successes)
        for row in range(done, end):
            _note(successes[uint64(row)], first + row, counts, int64(0))
        done = end
        if stop < len(stops):
            for size in range(counts.shape[1] - 1, -1, -1):
                trials = float(counts[0, size])
                if trials:
                    rows[stop, 0] += trials
                    rows[stop, 1] += trials * (size >= needed)
                    rows[stop, 2] += trials * size
                    rows[stop, 3] += trials * size * size
                    rows[stop, 4] = size
    for row in range(len(measures)):
        _note(measures[row], first + row, counts, int64(1))
