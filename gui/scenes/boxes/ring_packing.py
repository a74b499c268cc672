"""Packs one ring for each cycle side by side: freely when they are few, and on shelves when many.

A ring is a circle, or a winding loop when a circle would be too wide. Lone boxes, which hold their own slips, stand
apart in rows. Lengths are in pitches, the distance from one box to the next, and cycles come longest first.
"""

import functools
import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers

NODE = 0.4  # A box's radius, at most.
_SLIM_NODE = 0.28  # And at least.
_READABLE_RADIUS = 8.2  # In pixels: it holds two digits.
LONE_RADIUS = 0.2  # From a lone box to the middle of it and its loop.
RIM = NODE + 0.16  # From a ring's line to the edge of the room that it takes.
_SLACK = 1.04  # Chords are shorter than the bends that they cut across.
_FEWEST_LOBES = 4
_FEWEST_BOXES_TO_A_LOBE = 8  # With fewer, it looks jagged.
_SMALLEST_OUTER_PULLEY, _SMALLEST_INNER_PULLEY = 0.75, 0.65
_SMALLEST_HOLE = 1.6  # It holds the ring's length.
_WORTH_MORE_LOBES = 0.15  # How much larger they must make the hole.

LONE_STEPS = np.array([1.14, 1.4])  # Across and down, between lone boxes in their rows.
FEW_LONE = 3  # So many fit in a corner.

FEW_RINGS = 12
GRID_CELLS = 120  # Along the side of a square floor.
RADIUS_STEP = 0.25  # Wound rings take only a few sizes, so that their shapes can be cached.
NEVER_WOUND = 3.3  # The radius of a ring of about 20 boxes.


def disc_radius(pitch: float) -> float:
    """Returns a box's radius in pixels. Once its number can be read, any more room goes to the arrows."""
    return min(NODE * pitch, max(_SLIM_NODE * pitch, _READABLE_RADIUS))


def _circle_radius(length: int) -> float:
    """Returns the radius of a cycle's circle. Small ones are a little loose, so that their arrows show."""
    chord = 1.25 if length < 7 else 1
    return chord / 2 / math.sin(math.pi / length) if length > 1 else LONE_RADIUS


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
        """Returns, from a lobe's tip: the angle turned outside, the straight run, and the angle turned inside."""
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
        """Returns places evenly along the belt, clockwise from the top."""
        outline = self._outline()
        travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(outline)))])
        spots = np.interp(np.arange(count) * travelled[-1] / count, travelled, outline)
        return np.column_stack([spots.real, spots.imag])

    def _outline(self) -> Numbers:
        """Returns the belt's outline as complex numbers, which turn about the centre when multiplied."""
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
def _winding(length: int, radius: float) -> Winding | None:
    """Returns the belt of this length within this radius that leaves the largest hole, if there is one."""
    best = None
    most_lobes = max(_FEWEST_LOBES + 1, length // _FEWEST_BOXES_TO_A_LOBE)
    for lobes in range(_FEWEST_LOBES, most_lobes + 1):
        outer_size = _largest_outer_pulley(lobes, radius)
        if outer_size < _SMALLEST_OUTER_PULLEY:
            break
        belt = _shallowest_belt(length, radius, lobes, outer_size)
        if belt and belt.hole >= _SMALLEST_HOLE and (best is None or belt.hole > best.hole + _WORTH_MORE_LOBES):
            best = belt
    return best


def _largest_outer_pulley(lobes: int, radius: float) -> float:
    """Returns the largest radius at which lobes clear each other, and an inner pulley can pass between them."""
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


def _lone_span(rim: float) -> float:
    """Returns the room that a lone box takes by itself."""
    return 2 * (LONE_RADIUS + rim)


def _lone_steps(rim: float) -> Numbers:
    return np.asarray(LONE_STEPS + 2 * (rim - RIM))


def _even_rows(count: int, most_columns: int, rim: float) -> Numbers:
    """Returns places in reading order from (0, 0), in as few rows as can be, and those as equal as can be."""
    rows = math.ceil(count / most_columns)
    row, column = np.divmod(np.arange(count), math.ceil(count / rows))
    return np.asarray(np.column_stack([column, row]) * _lone_steps(rim))


def _lone_columns(width: float, rim: float) -> int:
    return max(1, 1 + int((width - _lone_span(rim)) / _lone_steps(rim)[0]))


def _rows_at_the_foot(lone: int, width: float, height: float, rim: float) -> Iterator[Numbers]:
    """Yields where the lone boxes might stand: right across the foot, or else in a block in its corner."""
    if not lone:
        yield np.empty((0, 2))
        return
    widest = _lone_columns(width, rim)
    shapes = [widest] if lone <= FEW_LONE else [widest, min(widest, math.ceil(math.sqrt(1.5 * lone)))]
    for columns in shapes:
        rows = _even_rows(lone, columns, rim)
        spare = np.array([width, height]) - rows.max(axis=0) - _lone_span(rim)
        centred = lone > FEW_LONE and columns == widest
        if (spare >= 0).all():
            yield rows + _lone_span(rim) / 2 + spare * (0.5 if centred else 1, 1)


class Ring(NamedTuple):
    radius: float
    belt: Winding | None = None
    x: float = 0
    y: float = 0

    @property
    def hole(self) -> float:
        return self.belt.hole if self.belt else self.radius


class _Floor:
    """A grid of spots for rings, with how far each is from the walls and from the lone boxes."""

    def __init__(self, width: float, height: float, lone: Numbers, rim: float) -> None:
        self._rim = rim
        cell = math.sqrt(width * height) / GRID_CELLS
        x, y = (axis.ravel() for axis in np.meshgrid(_grid_lines(width, cell), _grid_lines(height, cell)))
        self._x, self._y = x, y
        self._clear = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
        if len(lone):
            (left, top), (right, bottom) = lone.min(axis=0), lone.max(axis=0)
            across, down = np.maximum(left - x, x - right).clip(min=0), np.maximum(top - y, y - bottom).clip(min=0)
            self._clear = np.minimum(self._clear, _distance(across, down) - LONE_RADIUS - rim)
        self._off_centre = _distance(x - width / 2, y - height / 2)
        # Ways to rank the spots where a ring fits: from the corners inwards, from the left, and from the top.
        self.rankings = [1e-2 * (x + y) - self._off_centre, x + 1e-3 * y, y + 1e-3 * x]

    def fill(self, rings: list[Ring], ranking: Numbers) -> list[Ring] | None:
        """Puts each ring on the first spot where it fits, or returns None."""
        clear, placed = self._clear, []
        for ring in rings:
            fits = clear >= ring.radius + self._rim
            if not fits.any():
                return None
            placed.append(self._put(ring, np.where(fits, ranking, np.inf).argmin()))
            clear = np.minimum(clear, self._clear_of(placed[-1]))
        return placed

    def spread(self, rings: list[Ring]) -> list[Ring]:
        """Moves each ring in turn to its roomiest spot, which shares the spare room out."""
        rings, clear_of = list(rings), [self._clear_of(ring) for ring in rings]
        for place in [*range(len(rings))] * 2:
            clear = functools.reduce(np.minimum, clear_of[:place] + clear_of[place + 1 :], self._clear)
            fits = clear >= rings[place].radius + self._rim
            rings[place] = self._put(rings[place], np.where(fits, clear - 1e-3 * self._off_centre, -np.inf).argmax())
            clear_of[place] = self._clear_of(rings[place])
        return rings

    def _put(self, ring: Ring, spot: np.intp) -> Ring:
        return ring._replace(x=self._x[spot], y=self._y[spot])

    def _clear_of(self, ring: Ring) -> Numbers:
        return _distance(self._x - ring.x, self._y - ring.y) - (ring.radius + self._rim)


def _distance(across: Numbers, down: Numbers) -> Numbers:
    """Returns what `np.hypot` would, several times more quickly."""
    return np.asarray(np.sqrt(across * across + down * down))


def _grid_lines(side: float, cell: float) -> Numbers:
    """Returns an odd number of lines across a side, so that one runs through the middle."""
    return np.linspace(0, side, 2 * math.ceil(side / cell / 2) + 1)


def pack(
    lengths: list[int], width: float, height: float, rim: float, squeeze: float | None = None
) -> list[Ring] | None:
    """Packs the rings in a rectangle, each with `rim` clear round its line, or returns None.

    With `squeeze`, long rings are wound, and keep that share of their radius beyond `NEVER_WOUND`.
    """
    lone = lengths.count(1)
    largest = min(width, height) / 2 - rim
    rings = [_shaped(length, squeeze, largest) for length in lengths[: len(lengths) - lone]]
    if not _might_fit([ring.radius + rim for ring in rings], width, height):
        return None
    for rows in _rows_at_the_foot(lone, width, height, rim):
        floor = _Floor(width, height, rows, rim)
        are_few = len(rings) <= FEW_RINGS
        for ranking in floor.rankings if are_few else floor.rankings[-1:]:
            if (placed := floor.fill(rings, ranking)) is not None:
                spread = floor.spread(placed) if are_few else placed
                return spread + [Ring(LONE_RADIUS, None, x, y) for x, y in rows.tolist()]
    return None


def _might_fit(reaches: list[float], width: float, height: float) -> bool:
    """Whether the first two rings fit in opposite corners, which rules most sizes out at little cost."""
    both = sum(reaches[:2])
    return len(reaches) < 2 or math.hypot(width - both, height - both) >= both


def _shaped(length: int, squeeze: float | None, largest: float) -> Ring:
    """Returns a circle, or the belt nearest to the wanted size. Cycles of one length have one shape."""
    circle = _circle_radius(length)
    if squeeze is None or circle <= NEVER_WOUND:
        return Ring(circle)
    wanted = min(NEVER_WOUND + (circle - NEVER_WOUND) * squeeze, largest)
    for steps in range(math.floor(wanted / RADIUS_STEP), math.floor(circle / RADIUS_STEP) - 1):
        if belt := _winding(length, steps * RADIUS_STEP):
            return Ring(belt.radius, belt)
    return Ring(circle)


def _shelf_room(radius: float, rim: float) -> float:
    """Returns the side of a ring's place on a shelf. A large ring keeps further off, as its line is heavier."""
    return 2 * (radius + max(rim, min(0.1 * radius, 5 * rim)))


def shelve(lengths: list[int], aspect: float, rim: float) -> tuple[Numbers, Numbers]:
    """Returns the centres and radii of rings in rows. Equal ones are set out together, as there may be 100,000."""
    groups = [(_circle_radius(length), len(list(alike))) for length, alike in groupby(lengths) if length > 1]
    lone = lengths.count(1)
    area = sum(count * _shelf_room(radius, rim) ** 2 for radius, count in groups) + lone * _lone_steps(rim).prod()
    width = max(math.sqrt(area * aspect), _shelf_room(_circle_radius(lengths[0]), rim))
    centres: list[Numbers] = []
    radii: list[Numbers] = []
    left = top = shelf_height = 0.0
    for radius, count in groups:
        side = _shelf_room(radius, rim)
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
        corner = np.array([0, top + shelf_height]) + _lone_span(rim) / 2
        centres.append(corner + _even_rows(lone, _lone_columns(width, rim), rim))
        radii.append(np.full(lone, LONE_RADIUS))
    return np.concatenate(centres), np.concatenate(radii)


def least_width(lengths: list[int]) -> float:
    """Returns the width that the longest cycle's circle needs, with a hair to spare for rounding."""
    return 2 * (_circle_radius(lengths[0]) + RIM) + 1e-6
