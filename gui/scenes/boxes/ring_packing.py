"""Two ways to pack one ring for each cycle without overlap: nested when they are few, and on shelves when many.

Lengths are in pitches (see `ring_shapes`), and cycles come longest first.
"""

import math
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from gui.scenes.boxes.ring_shapes import NODE, Winding, circle_radii, winding

RIM = NODE + 0.16  # From a ring's line to the edge of the room that it takes.
FEW_RINGS = 12
GRID_CELLS = 120  # Along the side of a square floor.
RADIUS_STEP = 0.25  # Wound rings take only a few sizes, so that their shapes can be cached.
SMALL_RING, DOMINANT_RING = 0.14, 0.3  # Radii, as shares of the floor's shorter side.


class Ring(NamedTuple):
    x: float
    y: float
    radius: float
    belt: Winding | None = None

    @property
    def hole(self) -> float:
        return self.belt.hole if self.belt else self.radius


class _Preference(Enum):
    """Which to take of the spots where a ring fits."""

    ROOMIEST = auto()
    LEFTMOST = auto()
    READING_ORDER = auto()


class _Plan(NamedTuple):
    first_ring: _Preference
    later_rings: _Preference


_SPACIOUS = _Plan(_Preference.ROOMIEST, _Preference.LEFTMOST)
_FROM_THE_LEFT = _Plan(_Preference.LEFTMOST, _Preference.LEFTMOST)
_COMPACT = _Plan(_Preference.READING_ORDER, _Preference.READING_ORDER)


class _Floor:
    """How far each point of a grid is from the walls and from every ring placed so far."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.shorter_side = min(width, height)
        cell = math.sqrt(width * height) / GRID_CELLS
        x, y = np.meshgrid(_grid_lines(width, cell), _grid_lines(height, cell))
        self.x, self.y = x.ravel(), y.ravel()
        to_sides = np.minimum(self.x, width - self.x)
        to_top_or_bottom = np.minimum(self.y, height - self.y)
        self.clear = np.minimum(to_sides, to_top_or_bottom)

    def largest_radius(self) -> float:
        return float(self.clear.max() - RIM)

    def place(self, radius: float, belt: Winding | None, preference: _Preference) -> Ring | None:
        spare = self.clear - radius - RIM
        if spare.max() < 0:
            return None
        spot = self._choose(spare, preference)
        ring = Ring(self.x[spot], self.y[spot], radius, belt)
        self._occupy(ring)
        return ring

    def _choose(self, spare: Numbers, preference: _Preference) -> int:
        """`spare` is the room that the ring would have around it at each spot."""
        if preference is _Preference.ROOMIEST:
            off_centre = np.hypot(self.x - self.width / 2, self.y - self.height / 2)
            central = np.where(spare > 0, spare - 1e-3 * off_centre, spare).argmax()  # Only breaks near ties.
            return int(central if spare[central] >= 0 else spare.argmax())
        if preference is _Preference.LEFTMOST:
            margin = min(spare.max() / 2, self.height / 50)
            left_then_top = self.x + 0.05 * self.y
            return int(np.where(spare >= margin, left_then_top, np.inf).argmin())
        return int((spare >= 0).argmax())

    def _occupy(self, ring: Ring) -> None:
        distance = np.hypot(self.x - ring.x, self.y - ring.y)
        clear_of_ring = distance - ring.radius - RIM
        # Only a ring that dominates the picture holds others: elsewhere its length needs the middle.
        if ring.radius > DOMINANT_RING * self.shorter_side:
            clear_inside = ring.hole - RIM - distance
            clear_of_ring = np.maximum(clear_of_ring, clear_inside)
        np.minimum(self.clear, clear_of_ring, out=self.clear)


def _grid_lines(side: float, cell: float) -> Numbers:
    """An odd number of them, so that one runs through the middle."""
    return np.linspace(0, side, 2 * math.ceil(side / cell / 2) + 1)


def nest(lengths: list[int], width: float, height: float, squeeze: float | None = None) -> list[Ring] | None:
    """With `squeeze`, a ring may be wound to that share of its circle's radius, or less if it must."""
    plans = [_SPACIOUS, _FROM_THE_LEFT, _COMPACT] if len(lengths) <= FEW_RINGS else [_COMPACT]
    for plan in plans:
        if rings := _follow_plan(plan, lengths, _Floor(width, height), squeeze):
            return rings
    return None


def _follow_plan(plan: _Plan, lengths: list[int], floor: _Floor, squeeze: float | None) -> list[Ring] | None:
    rings: list[Ring] = []
    for length, circle_radius in zip(lengths, circle_radii(np.array(lengths)).tolist(), strict=True):
        belt = None if squeeze is None else _squeezed(length, circle_radius, squeeze, floor.largest_radius())
        radius = belt.radius if belt else circle_radius
        if not rings:
            preference = plan.first_ring
        elif len(lengths) <= FEW_RINGS and radius < SMALL_RING * floor.shorter_side:
            preference = _Preference.ROOMIEST
        else:
            preference = plan.later_rings
        ring = floor.place(radius, belt, preference)
        if ring is None:
            return None
        rings.append(ring)
    return rings


def _squeezed(length: int, circle_radius: float, squeeze: float, largest_radius: float) -> Winding | None:
    """The belt nearest to the wanted size, unless the circle will do or no belt is smaller."""
    wanted = math.floor(min(circle_radius * squeeze, largest_radius) / RADIUS_STEP) * RADIUS_STEP
    if wanted >= circle_radius - RADIUS_STEP and circle_radius <= largest_radius:
        return None
    for step in range(round((circle_radius - wanted) / RADIUS_STEP)):
        if belt := winding(length, wanted + step * RADIUS_STEP):
            return belt
    return None


def _span(radius: float) -> float:
    """The width of the room that a ring takes."""
    return 2 * (radius + RIM)


def _circle_radius(length: int) -> float:
    return float(circle_radii(np.array(length)))


def shelve(lengths: list[int], aspect: float) -> tuple[Numbers, Numbers]:
    """The centres and radii of rings in rows. Equal rings are set out together, as there may be 100,000."""
    groups = [(_circle_radius(length), len(list(alike))) for length, alike in groupby(lengths)]
    area = sum(count * _span(radius) ** 2 for radius, count in groups)
    width = max(math.sqrt(area * aspect), least_width(lengths))
    centres: list[Numbers] = []
    radii: list[Numbers] = []
    left = top = shelf_height = 0.0
    for radius, count in groups:
        side = _span(radius)
        while count:
            if left + side > width:
                top += shelf_height
                left = shelf_height = 0
            shelf_height = shelf_height or side
            rows = max(1, int(shelf_height / side))  # Small rings stack beside a large one.
            columns = max(1, int((width - left) / side))
            taken = min(count, rows * columns)
            column, row = np.divmod(np.arange(taken), rows)
            x = left + (column + 0.5) * side
            y = top + (row + 0.5) * side
            centres.append(np.column_stack([x, y]))
            radii.append(np.full(taken, radius))
            left = x[-1] + side / 2
            count -= taken
    return np.concatenate(centres), np.concatenate(radii)


def least_width(lengths: list[int]) -> float:
    """What the longest cycle's circle needs, with a hair to spare for rounding."""
    return _span(_circle_radius(lengths[0])) + 1e-6
