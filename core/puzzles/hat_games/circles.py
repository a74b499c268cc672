"""Hamming's code for seven, as three overlapping circles with a prisoner in each of their seven regions."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.numerals import listed

TEAM = 7
CIRCLE_NAMES = "ABC"


def circles_round(prisoner: int) -> list[int]:
    """The circles that a prisoner stands in, which are the binary digits of their label."""
    return [circle for circle in range(len(CIRCLE_NAMES)) if (prisoner + 1) >> circle & 1]


def members(circle: int) -> list[int]:
    return [prisoner for prisoner in range(TEAM) if circle in circles_round(prisoner)]


def named(circles: Sequence[int]) -> str:
    return listed([CIRCLE_NAMES[circle] for circle in circles])


class Circles(NamedTuple):
    """How many white hats each circle holds."""

    whites: tuple[int, ...]

    @classmethod
    def of(cls, hats: Sequence[int]) -> "Circles":
        return cls(tuple(sum(hats[prisoner] for prisoner in members(circle)) for circle in range(len(CIRCLE_NAMES))))

    @property
    def odd(self) -> list[int]:
        return [circle for circle, count in enumerate(self.whites) if count % 2]

    @property
    def quality(self) -> str:
        """What the plan calls such a deal. It bets against the bad ones."""
        return "good" if self.odd else "bad"

    def parity(self, circle: int) -> str:
        return "odd" if circle in self.odd else "even"

    def __str__(self) -> str:
        return f"{named(self.odd)} odd" if self.odd else "all even"
