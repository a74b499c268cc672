"""Packing one ring for each cycle into a rectangle, without overlap and as large as will fit.

Packing is done in pitches (see `ring_shapes`), and the result is scaled to pixels.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from gui.scenes.boxes.ring_shapes import NODE, Winding, circle_radii, winding

RIM = NODE + 0.16  # From a ring's line to the edge of the room that it takes.
READABLE_PITCH, WOUND_PITCH, WIDEST_PITCH = 24.5, 29.0, 96.0  # In pixels.
MOST_WOUND_BOXES = 200  # With more, winding no longer makes the labels readable.
MOST_NESTED_RINGS = 110  # With more, they go on shelves.
FEW_RINGS = 12


class Ring(NamedTuple):
    x: float
    y: float
    radius: float
    belt: Winding | None = None

    @property
    def hole(self) -> float:
        return self.belt.hole if self.belt else self.radius


@dataclass(frozen=True)
class Layout:
    pitch: float
    places: Numbers  # Of each box, ring after ring, in the order of its cycle.
    centres: Numbers
    holes: Numbers  # The radius of the free space in each ring.


class _Floor:
    """How far each point of a grid is from the walls and from every ring placed so far."""

    def __init__(self, width: float, height: float) -> None:
        cell = math.sqrt(width * height) / 120
        columns, rows = (np.linspace(0, side, 2 * math.ceil(side / cell / 2) + 1) for side in (width, height))
        self.x, self.y = (axis.ravel() for axis in np.meshgrid(columns, rows))
        self.clear = np.minimum(np.minimum(self.x, width - self.x), np.minimum(self.y, height - self.y))
        self.width, self.height = width, height

    def place(self, radius: float, belt: Winding | None, way: str) -> Ring | None:
        room = self.clear - radius - RIM
        if room.max() < 0:
            return None
        if way == "roomiest":
            spot = (room - 1e-3 * np.hypot(self.x - self.width / 2, self.y - self.height / 2) * (room > 0)).argmax()
            spot = spot if room[spot] >= 0 else room.argmax()
        elif way == "left":
            margin = min(room.max() / 2, self.height / 50)
            spot = np.where(room >= margin, self.x + 0.05 * self.y, np.inf).argmin()
        else:  # As one reads.
            spot = (room >= 0).argmax()
        ring = Ring(self.x[spot], self.y[spot], radius, belt)
        distance = np.hypot(self.x - ring.x, self.y - ring.y)
        outside = distance - radius - RIM
        # Only a ring that dominates the picture holds others: elsewhere its length needs the middle.
        hosts = radius > 0.3 * min(self.width, self.height)
        np.minimum(self.clear, np.maximum(outside, ring.hole - RIM - distance) if hosts else outside, out=self.clear)
        return ring


def _nest(lengths: list[int], width: float, height: float, squeeze: float | None) -> list[Ring] | None:
    """With `squeeze`, a ring may be wound to that share of its circle's radius, or less if it must."""
    radii = circle_radii(np.array(lengths)).tolist()
    for ways in (("roomiest", "left"), ("left", "left"), ("read", "read"))[0 if len(lengths) <= FEW_RINGS else 2 :]:
        floor = _Floor(width, height)
        rings: list[Ring] = []
        for length, radius in zip(lengths, radii, strict=True):
            belt = None
            if squeeze is not None:
                wanted = math.floor(4 * min(radius * squeeze, floor.clear.max() - RIM)) / 4
                if wanted < radius - 0.25 or floor.clear.max() - RIM < radius:
                    tries = (winding(length, wanted + more / 4) for more in range(round(4 * (radius - wanted))))
                    belt = next(filter(None, tries), None)
                radius = belt.outer + belt.outer_size if belt else radius
            small = len(lengths) <= FEW_RINGS and rings and radius < 0.14 * min(width, height)
            ring = floor.place(radius, belt, "roomiest" if small else ways[bool(rings)])
            if ring is None:
                break
            rings.append(ring)
        else:
            return rings
    return None


def _tightest(pack: Callable[[float], list[Ring] | None], pitch: float) -> list[Ring]:
    """The packing at the widest pitch, up to this one, at which there is one."""
    too_wide = pitch
    while not (rings := pack(pitch)):
        too_wide, pitch = pitch, pitch / 1.4
    while too_wide > 1.03 * pitch:
        middle = math.sqrt(too_wide * pitch)
        if closer := pack(middle):
            rings, pitch = closer, middle
        else:
            too_wide = middle
    return rings


def _shelves(lengths: list[int], aspect: float) -> Numbers:
    """Rows of rings, as x, y and radius. Equal rings are set out together, as there may be 100,000."""
    groups = [(float(circle_radii(np.array(length))), len(list(alike))) for length, alike in groupby(lengths)]
    area = sum(count * 4 * (radius + RIM) ** 2 for radius, count in groups)
    width = max(math.sqrt(area * aspect), 2 * (groups[0][0] + RIM) + 1e-6)
    rows: list[Numbers] = []
    left = top = depth = 0.0
    for radius, count in groups:
        side = 2 * (radius + RIM)
        while count:
            if left + side > width:
                left, top, depth = 0, top + depth, 0
            depth = depth or side
            stack = max(1, int(depth / side))  # Small rings stack beside a large one.
            taken = np.arange(min(count, stack * max(1, int((width - left) / side))))
            x, y = left + (taken // stack + 0.5) * side, top + (taken % stack + 0.5) * side
            rows.append(np.column_stack([x, y, np.full(len(taken), radius)]))
            left, count = x[-1] + side / 2, count - len(taken)
    return np.concatenate(rows)


def _fitted(rings: Numbers, width: float, height: float) -> tuple[float, Numbers]:
    """The pitch at which these rings fill the rectangle, and the point of theirs to put in its middle."""
    reach = rings[:, 2:3] + RIM
    low, high = (rings[:, :2] - reach).min(axis=0), (rings[:, :2] + reach).max(axis=0)
    return float(min(WIDEST_PITCH, *((width, height) / (high - low)))), (low + high) / 2


def _nested(lengths: list[int], width: float, height: float) -> list[Ring]:
    def pitch_of(rings: list[Ring]) -> float:
        return _fitted(np.array([ring[:3] for ring in rings]), width, height)[0]

    widest = min(width, height) / (2 * (float(circle_radii(np.array(lengths[0]))) + RIM) + 1e-6)
    plain = _tightest(lambda pitch: _nest(lengths, width / pitch, height / pitch, None), min(widest, WIDEST_PITCH))
    if pitch_of(plain) < READABLE_PITCH and sum(lengths) <= MOST_WOUND_BOXES:
        for pitch in np.arange(WOUND_PITCH, max(15, pitch_of(plain) * 1.05), -1.5).tolist():
            for squeeze in (1.0, 0.85, 0.7):
                if wound := _nest(lengths, width / pitch, height / pitch, squeeze):
                    return wound
    return plain


def lay_out(lengths: list[int], width: float, height: float) -> Layout:
    """`lengths` are longest first."""
    nested = _nested(lengths, width, height) if len(lengths) <= MOST_NESTED_RINGS else []
    rings = np.array([ring[:3] for ring in nested]) if nested else _shelves(lengths, width / height)
    sizes = np.array(lengths)
    starts, ring_of = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
    # A pair lies side by side, and a lone box sits below the loop of its own arrow.
    first = np.select([sizes == 1, sizes == 2], [np.pi / 2, np.pi], -np.pi / 2)
    angles = first[ring_of] + 2 * np.pi * (np.arange(sizes.sum()) - starts[ring_of]) / sizes[ring_of]
    places = rings[ring_of, :2] + rings[ring_of, 2:3] * np.column_stack([np.cos(angles), np.sin(angles)])
    holes = rings[:, 2].copy()
    for number, ring in enumerate(nested):
        if ring.belt:
            places[starts[number] : starts[number] + sizes[number]] = ring[:2] + ring.belt.points(lengths[number])
            holes[number] = ring.hole
    pitch, middle = _fitted(rings, width, height)
    shift = np.array([width, height]) / 2 - middle * pitch
    return Layout(pitch, places * pitch + shift, rings[:, :2] * pitch + shift, (holes - NODE) * pitch)
