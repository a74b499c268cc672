"""What each example's description claims: a module for each puzzle, with a function for each example.

A function is given each strategy's result, proof, or results by the value of the sweep.
"""

import math

from pytest import approx


def wins(result, chance):
    """Within four standard errors, beyond the rounding of the text."""
    error = math.sqrt(chance * (1 - chance) / result.tally.trials)
    return result.tally.rate == approx(chance, abs=4 * error + (0.003 if 0.1 < chance < 1 else 0))


def saves(result, mean):
    return result.tally.mean == approx(mean, abs=0.05)
