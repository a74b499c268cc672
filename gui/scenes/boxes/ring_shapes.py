"""The shape of one cycle: a circle, or a winding loop when a circle would be too wide.

Lengths are in pitches: the distance from one box to the next.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers

NODE = 0.4  # A box's radius, at most.
_SLIM_NODE = 0.335  # And at least.
_READABLE_RADIUS = 8.2  # In pixels: it holds two digits.
LONE_RADIUS = 0.2  # From a lone box to the middle of it and its loop.
RIM = NODE + 0.16  # From a ring's line to the edge of the room that it takes.
_SLACK = 1.04  # Chords are shorter than the bends that they cut across.
_FEWEST_LOBES = 4
_FEWEST_BOXES_TO_A_LOBE = 8  # With fewer, it looks jagged.
_SMALLEST_OUTER_PULLEY, _SMALLEST_INNER_PULLEY = 0.75, 0.65
_WORTH_MORE_LOBES = 0.15  # How much larger they must make the hole.


def disc_radius(pitch: float) -> float:
    """In pixels. Once a box's number can be read, any more room goes to the arrows."""
    return min(NODE * pitch, max(_SLIM_NODE * pitch, _READABLE_RADIUS))


def circle_radii(lengths: Numbers) -> Numbers:
    """Small rings are drawn a little loose, so that their arrows show."""
    chord = np.where(lengths < 7, 1.25, 1.0)
    half_angle = np.pi / np.maximum(lengths, 2)
    return np.where(lengths > 1, chord / 2 / np.sin(half_angle), LONE_RADIUS)


class Winding(NamedTuple):
    """A belt that passes outside one circle of pulleys and inside another."""

    lobes: int
    outer: float  # From the centre to the outer pulleys' axles.
    inner: float
    outer_size: float  # Their radius.
    inner_size: float

    @property
    def radius(self) -> float:
        return self.outer + self.outer_size

    @property
    def hole(self) -> float:
        return self.inner - self.inner_size

    def half_lobe(self) -> tuple[float, float, float] | None:
        """From a lobe's tip: the angle turned outside, the straight run, and the angle turned inside."""
        sector = math.pi / self.lobes
        # From an outer pulley's axle to the next inner one's.
        dx = self.inner * math.cos(sector) - self.outer
        dy = self.inner * math.sin(sector)
        apart = math.hypot(dx, dy)
        both_radii = self.outer_size + self.inner_size
        if apart < both_radii:
            return None
        turn = math.atan2(dy, dx) + math.asin(both_radii / apart) - math.pi / 2
        if turn < sector:
            return None
        run = math.sqrt(apart**2 - both_radii**2)
        return turn, run, turn - sector

    def length(self) -> float:
        turn, run, back = self.half_lobe() or (0, 0, 0)
        return 2 * self.lobes * (turn * self.outer_size + run + back * self.inner_size)

    def points(self, count: int) -> Numbers:
        """Evenly along the belt, clockwise from the top."""
        outline = self._outline()
        travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(outline)))])
        spots = np.interp(np.arange(count) * travelled[-1] / count, travelled, outline)
        return np.column_stack([spots.real, spots.imag])

    def _outline(self) -> Numbers:
        """As complex numbers, which turn about the centre when multiplied."""
        turn, _, back = self.half_lobe() or (0, 0, 0)
        sector = math.pi / self.lobes
        along = np.linspace(0, 1, 12)
        outside = self.outer + self.outer_size * np.exp(1j * turn * along)
        inside = np.exp(1j * sector) * (self.inner - self.inner_size * np.exp(1j * back * (1 - along)))
        half = np.concatenate([outside, inside])
        mirrored = np.conj(half[::-1]) * np.exp(2j * sector)
        lobe = np.concatenate([half, mirrored])
        from_the_right: Numbers = np.concatenate([lobe * np.exp(2j * sector * number) for number in range(self.lobes)])
        return from_the_right * -1j


@functools.lru_cache(maxsize=4096)
def winding(length: int, radius: float) -> Winding | None:
    """The belt of this length within this radius that leaves the largest hole, if there is one."""
    best = None
    most_lobes = max(_FEWEST_LOBES + 1, length // _FEWEST_BOXES_TO_A_LOBE)
    for lobes in range(_FEWEST_LOBES, most_lobes + 1):
        outer_size = _largest_outer_pulley(lobes, radius)
        if outer_size < _SMALLEST_OUTER_PULLEY:
            break
        belt = _shallowest_belt(length, radius, lobes, outer_size)
        if belt and (best is None or belt.hole > best.hole + _WORTH_MORE_LOBES):
            best = belt
    return best


def _largest_outer_pulley(lobes: int, radius: float) -> float:
    """Neighbouring lobes must clear each other, and an inner pulley must be able to pass between them."""
    spread = math.sin(math.pi / lobes)
    clears_neighbours = (radius * spread - 0.95) / (1 + spread)
    between = 1.1 * math.sin(math.pi / lobes / 2)
    lets_inner_pass = radius * between / (1 + between)
    return min(clears_neighbours, lets_inner_pass)


def _shallowest_belt(length: int, radius: float, lobes: int, outer_size: float) -> Winding | None:
    """Draws the inner pulleys towards the centre until the belt is long enough."""
    spread = math.sin(math.pi / lobes)
    for inner in np.arange(radius + 2, 1, -0.1).tolist():
        inner_size = min(0.8 * outer_size, inner * spread - 0.7)
        if inner_size < _SMALLEST_INNER_PULLEY:
            break
        belt = Winding(lobes, radius - outer_size, inner, outer_size, inner_size)
        if belt.length() >= length * _SLACK:
            return belt
    return None
