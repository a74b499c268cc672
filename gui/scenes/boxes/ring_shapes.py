"""The shape of one cycle: a circle, or a winding loop when a circle would be too wide.

Lengths are in pitches: the distance from one box to the next.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers

NODE = 0.4  # A box's radius.
_SLACK = 1.04  # Chords are shorter than the bends that they cut across.


def circle_radii(lengths: Numbers) -> Numbers:
    """Small rings are drawn a little loose, so that their arrows show."""
    chord = np.where(lengths < 7, 1.25, 1.0)
    return np.where(lengths > 1, chord / 2 / np.sin(np.pi / np.maximum(lengths, 2)), 0.2)


class Winding(NamedTuple):
    """A belt that passes outside one circle of pulleys and inside another."""

    lobes: int
    outer: float  # From the centre to the outer pulleys' axles.
    inner: float
    outer_size: float  # Their radius.
    inner_size: float

    @property
    def hole(self) -> float:
        return self.inner - self.inner_size

    def half_lobe(self) -> tuple[float, float, float] | None:
        """From a lobe's tip: the angle turned outside, the straight run, and the angle turned inside."""
        sector = math.pi / self.lobes
        dx, dy = self.inner * math.cos(sector) - self.outer, self.inner * math.sin(sector)
        apart, both = math.hypot(dx, dy), self.outer_size + self.inner_size
        if apart < both:
            return None
        turn = math.atan2(dy, dx) + math.asin(both / apart) - math.pi / 2
        return (turn, math.sqrt(apart**2 - both**2), turn - sector) if turn >= sector else None

    def length(self) -> float:
        turn, run, back = self.half_lobe() or (0, 0, 0)
        return 2 * self.lobes * (turn * self.outer_size + run + back * self.inner_size)

    def points(self, count: int) -> Numbers:
        """Evenly along the belt, clockwise from the top."""
        turn, _, back = self.half_lobe() or (0, 0, 0)
        sector, along = math.pi / self.lobes, np.linspace(0, 1, 12)
        outside = self.outer + self.outer_size * np.exp(1j * turn * along)
        inside = np.exp(1j * sector) * (self.inner - self.inner_size * np.exp(1j * back * (1 - along)))
        half = np.concatenate([outside, inside])
        lobe = np.concatenate([half, np.conj(half[::-1]) * np.exp(2j * sector)])
        belt = np.concatenate([lobe * np.exp(2j * sector * number) for number in range(self.lobes)]) * -1j
        travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(belt)))])
        spots = np.interp(np.arange(count) * travelled[-1] / count, travelled, belt)
        return np.column_stack([spots.real, spots.imag])


@functools.lru_cache(maxsize=4096)
def winding(length: int, radius: float) -> Winding | None:
    """The belt of this length within this radius that leaves the largest hole, if there is one."""
    best = None
    for lobes in range(4, max(5, length // 8) + 1):  # With under eight boxes to a lobe, it looks jagged.
        spread = math.sin(math.pi / lobes)
        # Neighbouring lobes must clear each other, and an inner pulley must be able to pass between them.
        between = 1.1 * math.sin(math.pi / lobes / 2)
        outer_size = min((radius * spread - 0.95) / (1 + spread), radius * between / (1 + between))
        if outer_size < 0.75:
            break
        for inner in np.arange(radius + 2, 1, -0.1).tolist():
            inner_size = min(0.8 * outer_size, inner * spread - 0.7)
            if inner_size < 0.65:
                break
            belt = Winding(lobes, radius - outer_size, inner, outer_size, inner_size)
            if belt.length() >= length * _SLACK:
                best = belt if best is None or belt.hole > best.hole + 0.15 else best
                break
    return best
