"""Two ways to pack one ring for each cycle without overlap: nested when they are few, and on shelves when many.

Lengths are in pitches (see `ring_shapes`), and cycles come longest first. Lone boxes, which hold their own
slips, stand apart in rows.
"""

import copy
import math
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from gui.scenes.boxes.lone_rows import LONE_SPAN, LONE_STEPS, even_rows, lone_columns, rows_at_the_foot
from gui.scenes.boxes.ring_shapes import LONE_RADIUS, RIM, Winding, circle_radii, winding

FEW_RINGS = 12
GRID_CELLS = 120  # Along the side of a square floor.
RADIUS_STEP = 0.25  # Wound rings take only a few sizes, so that their shapes can be cached.
SMALL_RING, DOMINANT_RING = 0.14, 0.3  # Radii, as shares of the floor's shorter side.


class Ring(NamedTuple):
    x: float
    y: float
    radius: float
    belt: Winding | None = None
    lift: float = 0  # How far above its centre its length is written.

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
        self.cell = cell = math.sqrt(width * height) / GRID_CELLS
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

    def keep_free(self, low: Numbers, high: Numbers, margin: float) -> None:
        """A rectangle between two corners, and a margin round it."""
        across = np.maximum(low[0] - self.x, self.x - high[0]).clip(min=0)
        down = np.maximum(low[1] - self.y, self.y - high[1]).clip(min=0)
        self.clear = np.minimum(self.clear, _distance(across, down) - margin)

    def _choose(self, spare: Numbers, preference: _Preference) -> int:
        """`spare` is the room that the ring would have around it at each spot."""
        if preference is _Preference.ROOMIEST:
            off_centre = _distance(self.x - self.width / 2, self.y - self.height / 2)
            central = np.where(spare > 0, spare - 1e-3 * off_centre, spare).argmax()  # Only breaks near ties.
            return int(central if spare[central] >= 0 else spare.argmax())
        if preference is _Preference.LEFTMOST:
            margin = min(spare.max() / 2, self.height / 50)
            left_then_top = self.x + 0.05 * self.y
            return int(np.where(spare >= margin, left_then_top, np.inf).argmin())
        return int((spare >= 0).argmax())

    def can_hold_others(self, ring: Ring) -> bool:
        """Only a ring that dominates the picture does: elsewhere its length needs the middle."""
        return ring.radius > DOMINANT_RING * self.shorter_side

    def _occupy(self, ring: Ring) -> None:
        distance = _distance(self.x - ring.x, self.y - ring.y)
        clear_of_ring = distance - ring.radius - RIM
        if self.can_hold_others(ring):
            clear_inside = ring.hole - RIM - distance
            clear_of_ring = np.maximum(clear_of_ring, clear_inside)
        self.clear = np.minimum(self.clear, clear_of_ring)


def _distance(across: Numbers, down: Numbers) -> Numbers:
    """Several times quicker than `np.hypot`."""
    return np.asarray(np.sqrt(across * across + down * down))


def _grid_lines(side: float, cell: float) -> Numbers:
    """An odd number of them, so that one runs through the middle."""
    return np.linspace(0, side, 2 * math.ceil(side / cell / 2) + 1)


def nest(
    lengths: list[int], width: float, height: float, kept: float, squeeze: float | None = None
) -> list[Ring] | None:
    """`kept` is the radius kept free for the longest ring's length.

    With `squeeze`, a ring may be wound to that share of its circle's radius, or less if it must.
    """
    lone = lengths.count(1)
    longer = lengths[: len(lengths) - lone]
    plans = [_SPACIOUS, _FROM_THE_LEFT, _COMPACT] if len(longer) <= FEW_RINGS else [_COMPACT]
    for rows in rows_at_the_foot(lone, width, height):
        floor = _Floor(width, height)
        if lone:
            floor.keep_free(rows.min(axis=0), rows.max(axis=0), LONE_RADIUS + RIM)
        for plan in plans:
            rings = _follow_plan(plan, longer, copy.copy(floor), kept, squeeze)
            if rings is not None:
                return rings + [Ring(x, y, LONE_RADIUS) for x, y in rows.tolist()]
    return None


def _follow_plan(
    plan: _Plan, lengths: list[int], floor: _Floor, kept: float, squeeze: float | None
) -> list[Ring] | None:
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
        if kept and not rings:
            ring = _with_middle_kept(ring, kept, lengths[1:], floor)
        rings.append(ring)
    return rings


def _with_middle_kept(ring: Ring, kept: float, shorter: list[int], floor: _Floor) -> Ring:
    """The room for its length moves up, if that lets a larger ring lie below it."""
    kept = min(kept, ring.radius)
    spare = ring.hole - RIM - kept
    lifts = 2 * (circle_radii(np.array(shorter)) + RIM) + floor.cell - spare
    lift = float(lifts[lifts <= spare].max(initial=0)) if floor.can_hold_others(ring) else 0
    middle = np.array([ring.x, ring.y - lift])
    floor.keep_free(middle, middle, kept)
    return ring._replace(lift=lift)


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
    groups = [(_circle_radius(length), len(list(alike))) for length, alike in groupby(lengths) if length > 1]
    lone = lengths.count(1)
    area = sum(count * _span(radius) ** 2 for radius, count in groups) + lone * LONE_STEPS.prod()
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
    if lone:
        corner = np.array([0, top + shelf_height]) + LONE_SPAN / 2
        centres.append(corner + even_rows(lone, lone_columns(width)))
        radii.append(np.full(lone, LONE_RADIUS))
    return np.concatenate(centres), np.concatenate(radii)


def least_width(lengths: list[int]) -> float:
    """What the longest cycle's circle needs, with a hair to spare for rounding."""
    return _span(_circle_radius(lengths[0])) + 1e-6
