"""The chances of cycle lengths, under a fair warden and under a lazy one."""

import functools
import math
from decimal import Decimal, localcontext

import numpy as np

from core.model.batch import Numbers

MAX_LAZY_BOXES = 400  # The lazy sums take time that grows as the fourth power of the size.


def log_all_short(size: int, most: int) -> Numbers:
    """Entry m is the log of p(m), the chance that a fair shuffle of m has no cycle longer than `most`.

    p(m) is the sum of the `most` values before it, over m. Sliding that sum along would subtract, and
    go negative. So take `most` values at a time: each window is a tail of the last block plus a running
    total of this one, and every term is positive. Each block is rescaled, against underflow.
    """
    logs = np.zeros(size + 1)
    if most == 1:
        logs[1:] = -np.cumsum(np.log(np.arange(1, size + 1)))
        return logs
    block = np.ones(most)
    log_scale = 0.0
    for start in range(most + 1, size + 1, most):
        m = np.arange(start, start + most, dtype=float)
        tails = np.cumsum(block[::-1])[::-1]
        # With t(m) the running total, t(m) / (m + 1) = t(m - 1) / m + tail / (m (m + 1)).
        totals = np.cumsum(tails / (m * (m + 1))) * (m + 1)
        totals_before = np.concatenate([[0.0], totals[:-1]])
        block = (tails + totals_before) / m
        wanted = size + 1 - start  # The last block may run past the end.
        logs[start : start + most] = (np.log(block) + log_scale)[:wanted]
        log_scale += math.log(block[0])
        block = block / block[0]
    return logs


def all_long(size: int, most: int) -> Numbers:
    """Entry m is the chance that every cycle in a fair shuffle of m is longer than `most`."""
    chances = [1.0] + [0.0] * size
    total = 0.0
    for m in range(most + 1, size + 1):
        total += chances[m - most - 1]
        chances[m] = total / m
    return np.array(chances)


def longest_at_most(size: int, most: int) -> float:
    if most >= size:
        return 1.0
    if most < 1:
        return 0.0
    if size > 200 * most:  # Below the smallest float, and slow to find.
        return 0.0
    return math.exp(log_all_short(size, most)[size])


@functools.lru_cache(maxsize=4)
def lazy_cycle_counts(size: int, swaps: int) -> Numbers:
    """Entry L is the mean number of cycles of length L after the lazy warden's swaps.

    L times that number is a signed sum of characters of the symmetric group, over the shapes made by
    adding a rim hook of L cells to one row of size - L. Each swap multiplies a character's mean by its
    eigenvalue (Diaconis and Shahshahani, 1981). The terms nearly cancel, hence the long decimals.
    """
    factorial = [math.factorial(number) for number in range(size + 1)]
    counts = np.zeros(size + 1)
    with localcontext(prec=size // 2 + 40):

        @functools.cache
        def shrinkage(content: int) -> Decimal:
            if not swaps:  # Decimal refuses 0 ** 0.
                return Decimal(1)
            eigenvalue = Decimal(size + 2 * content) / size**2
            return eigenvalue**swaps

        @functools.cache
        def mean_character(top: int, second: int) -> Decimal:
            """For the shape with these two rows, and the other cells in one column below."""
            column = size - top - second
            hooks = (top + column + 1) * (second + column) * factorial[top] * factorial[second - 1]
            dimension = factorial[size] * (top - second + 1) // (hooks * factorial[column])
            content = math.comb(top, 2) + math.comb(second, 2) - second - math.comb(column + 2, 2) + 1
            return dimension * shrinkage(content)

        for length in range(1, min(size, swaps + 1) + 1):
            row = size - length
            total = Decimal(1)
            for second in range(1, min(row, length) + 1):
                total += (-1) ** (length - second) * mean_character(row, second)
            for top in range(row + 1, length):
                total += (-1) ** (length - top) * mean_character(top, row + 1)
            counts[length] = max(0.0, float(total / length))
    return counts
