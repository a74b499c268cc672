"""A chance that knows whether it is a certainty, which no float can tell."""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Chance:
    """Only `ALWAYS` and `NEVER` are certain. Any other lies strictly between them, whatever it rounds to."""

    log: float  # A natural logarithm, as chances go far below the smallest float.
    certain: bool = False

    @classmethod
    def of(cls, share: Fraction) -> "Chance":
        if share == 0:
            return NEVER
        if share == 1:
            return ALWAYS
        return cls(log(share))


ALWAYS = Chance(0.0, certain=True)
NEVER = Chance(-math.inf, certain=True)


def log(chance: float | Fraction) -> float:
    """A fraction keeps its precision however near it is to 0 or to 1."""
    if chance <= 0:
        return -math.inf
    if isinstance(chance, Fraction):
        if chance > 0.5:
            return math.log1p(chance - 1)
        if float(chance) < 1e-300:
            return math.log(chance.numerator) - math.log(chance.denominator)
    return math.log(chance)
