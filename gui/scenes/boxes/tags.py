"""The tags that show the team's secret label on each box."""

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from gui.common.canvas import Canvas
from gui.common.theme import Theme
from gui.scenes.boxes.clearance import Area, beside, clearance, compass, discs, discs_over
from gui.scenes.boxes.ring_shapes import disc_radius

TAGS_PITCH = 21  # Closer together than this, boxes have no room for tags.
MOST_FITTED = 300  # With more boxes, rings are plain circles, and every tag goes outside its own.
TUCKED = 1  # How many pixels of a tag lie over its box.
# From a box to its tag. Level with each other, their two numbers would read as one.
WAYS = np.array([way for way in compass(20) if abs(way[1]) > 0.5])


def tag_colour(theme: Theme) -> str:
    return theme.series[4]


def tag_size(pitch: float) -> float:
    """Of its lettering."""
    return min(18, max(9, 0.2 * pitch + 3.6))


def half_tag(digits: int, size: float) -> Numbers:
    return np.array([(0.32 * digits + 0.18) * size, 0.56 * size])


def draw_tags(canvas: Canvas, spots: Numbers, labels: Numbers, size: float) -> None:
    for (x, y), label in zip(spots.tolist(), labels.tolist(), strict=True):
        words = str(label + canvas.look.base)
        across, down = half_tag(len(words), size).tolist()
        canvas.style(tag_colour(canvas.theme))
        canvas.painter.drawRoundedRect(QRectF(x - across, y - down, 2 * across, 2 * down), 2.5, 2.5)
        canvas.text(x, y, words, size, canvas.theme.paper)


class RingTags:
    """Each tag touches its box, on the side that has most room. Arrays are by slot."""

    def __init__(self, labels: Numbers, spots: Numbers, outwards: Numbers, pitch: float) -> None:
        self._labels = labels
        self._spots = spots
        self._ways = WAYS[(outwards @ WAYS.T).argmax(axis=1)]
        self._pitch = pitch
        self._digits = len(str(len(labels) - 1))

    def turn_clear_of(self, obstacles: Numbers, area: Area) -> None:
        if len(self._spots) > MOST_FITTED or self._pitch < TAGS_PITCH:
            return
        half = self._half(self._pitch)
        for slot, spot in enumerate(self._spots):
            middles = self._middles(spot, WAYS, self._pitch)
            distances = np.hypot(*(obstacles[:, :2] - spot).T)
            near = obstacles[(distances > 0) & (distances < 2.5 * self._pitch)]
            room = np.minimum(clearance(middles, half, near, area), 3)
            best = (room + 0.5 * WAYS @ self._ways[slot]).argmax()  # Outwards, if that is as good.
            self._ways[slot] = WAYS[best]
            obstacles = np.concatenate([obstacles, discs_over(middles[best], half)])

    def _half(self, pitch: float) -> Numbers:
        return half_tag(self._digits, tag_size(pitch))

    def _middles(self, spots: Numbers, ways: Numbers, pitch: float) -> Numbers:
        return beside(spots, ways, disc_radius(pitch) - TUCKED, 0.9 * self._half(pitch))

    def obstacles(self, spots: Numbers, slots: Numbers, pitch: float) -> Numbers:
        """The tags of these slots, whose boxes are drawn at these spots."""
        if pitch < TAGS_PITCH:
            return np.empty((0, 3))
        return discs(self._middles(spots, self._ways[slots], pitch), self._half(pitch).max() + 1)

    def paint(self, canvas: Canvas, spots: Numbers, slots: Numbers, pitch: float) -> None:
        if pitch >= TAGS_PITCH:
            draw_tags(canvas, self._middles(spots, self._ways[slots], pitch), self._labels[slots], tag_size(pitch))
