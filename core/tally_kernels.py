"""Counting a batch's outcomes, compiled so that it does not hold the GIL."""

from numba import uint64

from core.batch import Numbers
from core.jit import inner, kernel


@inner
def _histogram(outcomes: Numbers, first: int, counts: Numbers, examples: Numbers) -> None:
    for row in range(len(outcomes)):
        outcome = uint64(outcomes[row])
        if counts[outcome] == 0:
            examples[outcome] = first + row
        counts[outcome] += 1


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
        _histogram(successes[done:end], first + done, counts[0], counts[2])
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
    _histogram(measures, first, counts[1], counts[3])
