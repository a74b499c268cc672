"""How bars are filled, so that they differ in a grey print too."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainterPath

from core.experiments.chart import BAD
from core.model.batch import Numbers
from gui.common.canvas import Canvas

HATCH_PITCH = 0.45  # In sizes of type.
HATCH_WIDTH = 0.75  # In pixels.
PALE, SOLID = 0.14, 0.62  # Opacities.


class Fill(NamedTuple):
    opacity: float
    hatching: tuple[int, ...] = ()  # The angle of each set of lines, in degrees.


_FIRST = Fill(SOLID)
_LOSING = Fill(PALE, (45,))
_HATCHINGS = ((135,), (), (45, 135), (45,), (0, 90), (90,), (0,))
_ALL = [Fill(opacity, hatching) for opacity in (PALE, SOLID, 0.36, 0.9) for hatching in _HATCHINGS]
_FILLS = [_FIRST, *(fill for fill in _ALL if fill != _FIRST)]


def wash(colour: str, opacity: float) -> QColor:
    washed = QColor(colour)
    washed.setAlphaF(opacity)
    return washed


def fill_of(colour: int) -> Fill:
    """For a series' colour."""
    if colour == BAD:
        return _LOSING
    return _FILLS[max(0, colour) % len(_FILLS)]


def draw_bars(canvas: Canvas, outline: QPainterPath, colour: int) -> None:
    """In a series' colour, with the fill that goes with it."""
    fill, ink = fill_of(colour), canvas.theme.colour(colour)
    canvas.painter.fillPath(outline, wash(ink, fill.opacity))
    if fill.hatching and not outline.isEmpty():
        canvas.style(None, ink if fill.opacity < SOLID else canvas.theme.paper, min(HATCH_WIDTH, canvas.hairline))
        edges = _edges(outline)
        for angle in fill.hatching:
            canvas.lines(*_hatching(edges, math.radians(angle), HATCH_PITCH * canvas.look.text))
    if fill != _FIRST:
        canvas.style(None, ink, canvas.hairline)
        canvas.painter.drawPath(outline)


def draw_bar(canvas: Canvas, bar: QRectF, colour: int) -> None:
    outline = QPainterPath()
    outline.addRect(bar)
    draw_bars(canvas, outline, colour)


def _edges(outline: QPainterPath) -> Numbers:
    """By edge, end and axis."""
    rings = [np.array([corner.toTuple() for corner in ring.toList()]) for ring in outline.toSubpathPolygons()]
    return np.concatenate([np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in rings])


def _hatching(edges: Numbers, angle: float, pitch: float) -> tuple[Numbers, Numbers]:
    """The starts and ends of parallel lines within an outline. Qt's pattern brushes would reach a file as bitmaps.

    Line number n passes n pitches from the origin, so the lines keep still while bars grow.
    """
    along = np.array([math.cos(angle), -math.sin(angle)])
    across = np.array([math.sin(angle), math.cos(angle)])
    first, last = (edges @ across / pitch).T
    numbers = np.arange(math.floor(first.min()), first.max())[:, np.newaxis]
    line, edge = np.nonzero((first <= numbers) != (last <= numbers))
    share = (numbers[line, 0] - first[edge]) / (last - first)[edge]
    crossings = edges[edge, 0] + share[:, np.newaxis] * (edges[edge, 1] - edges[edge, 0])
    in_order = crossings[np.lexsort([crossings @ along, line])]
    return in_order[::2], in_order[1::2]  # Each line goes in at one crossing, and out at the next.
