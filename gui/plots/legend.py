"""How a chart's series are told apart: fills, markers, the legend, and the labels over a histogram's areas.

Colour never does it alone. This needs no pyqtgraph, so the window can use it at launch.
"""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF
from PySide6.QtWidgets import QGraphicsItem

from core.experiments.chart import BAD, Area, Chart, Series
from core.model.batch import Numbers
from gui.common.canvas import Canvas, first_line, text_width
from gui.common.theme import Look

# Fills.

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
    """Returns the fill that goes with a series' colour."""
    if colour == BAD:
        return _LOSING
    return _FILLS[max(0, colour) % len(_FILLS)]


def draw_bars(canvas: Canvas, outline: QPainterPath, colour: int) -> None:
    """Fills an outline in a series' colour, with the hatching that goes with it."""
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
    """Returns an outline's edges, as an array by edge, end and axis."""
    rings = [np.array([corner.toTuple() for corner in ring.toList()]) for ring in outline.toSubpathPolygons()]
    return np.concatenate([np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in rings])


def _hatching(edges: Numbers, angle: float, pitch: float) -> tuple[Numbers, Numbers]:
    """Returns the starts and ends of parallel lines in an outline. Qt's pattern brushes reach a file as bitmaps.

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


# Markers.

RADIUS = 0.46  # In sizes of type. Everything below is in these radii.
_GROWTH = 100  # Qt flattens curves when it cuts them, so that is done at a large size.
_EDGE = 0.2

# Five shapes in five inkings, against eight colours: no marker repeats in 25 strategies, nor with its colour in 200.
_SHAPES = (
    (),  # A circle.
    ((-0.66, -0.66), (0.66, -0.66), (0.66, 0.66), (-0.66, 0.66)),
    ((0, -0.86), (0.84, 0.62), (-0.84, 0.62)),
    ((0, -0.88), (0.76, 0), (0, 0.88), (-0.76, 0)),
    ((0, 0.86), (0.84, -0.62), (-0.84, -0.62)),
)
_WHOLE, _HOLLOW = (-1, -1, 2, 2), (0, 0, 0, 0)
_LEFT = (-1, -1, 1, 2)
_LOWER = (-1, 0, 2, 1)
_RIGHT = (0, -1, 1, 2)
_INKINGS = (_HOLLOW, _WHOLE, _LEFT, _LOWER, _RIGHT)


@functools.cache
def _marker_paths(place: int) -> tuple[QPainterPath, QPainterPath]:
    """Returns a marker's outline, and the part of it that is inked."""
    lap, shape = divmod(place, len(_SHAPES))
    inking = _INKINGS[lap % len(_INKINGS)]
    if shape == 0:  # The first strategy's is solid. The next few are hollow, since they often fall on top of it.
        inking = {_HOLLOW: _WHOLE, _WHOLE: _HOLLOW}.get(inking, inking)
    outline = QPainterPath()
    if corners := _SHAPES[shape]:
        outline.addPolygon(QPolygonF([QPointF(*corner) * _GROWTH for corner in corners]))
        outline.closeSubpath()
    else:
        radius = (0.5 if place == 0 else 0.72) * _GROWTH
        outline.addEllipse(QPointF(), radius, radius)
    part = QPainterPath()
    part.addRect(QRectF(*(length * _GROWTH for length in inking)))
    return outline, outline.intersected(part)


def _draw_marker_shape(canvas: Canvas, unit: float, place: int, opaque: bool) -> None:
    outline, inked = _marker_paths(place)
    colour = canvas.theme.colour(place)
    canvas.painter.scale(1 / _GROWTH, 1 / _GROWTH)
    canvas.style(canvas.theme.paper if opaque else None, colour, _EDGE * _GROWTH)
    canvas.painter.drawPath(outline)
    if not inked.isEmpty():
        canvas.style(colour)
        canvas.painter.drawPath(inked)


def draw_marker(canvas: Canvas, x: float, y: float, place: int, opaque: bool = True) -> None:
    """Draws the marker of the strategy in this place. Unless it is opaque, its hollow can be seen through."""
    canvas.stamp(_draw_marker_shape, x, y, RADIUS * canvas.look.text, place, opaque)


# The legend flows in rows above a plot, where it can cover no data.

# In sizes of type.
ROW = 1.4  # A row's height.
KEY = 1.9  # The width of the sample before a label.
MOST_LEGEND = 0.3  # Of a figure's body.


class Entry(NamedTuple):
    series: Series
    label: str  # As much as fits.
    left: float
    row: int


def entries(chart: Chart, size: float, width: float) -> list[Entry]:
    """Places an entry for each series that has a label."""
    placed: list[Entry] = []
    left = 0.0
    row = 0
    for series in chart.series:
        if not series.name:
            continue
        room, figure = width - (KEY + 1) * size, series.label.removeprefix(series.name)
        label = first_line(series.name, size, max(room / 3, room - text_width(figure, size))) + figure
        label = first_line(label, size, room)
        length = text_width(label, size) + KEY * size
        if placed and left + length > width:
            left = 0
            row += 1
        placed.append(Entry(series, label, left, row))
        left += length + size
    return placed


def legend_height(chart: Chart, size: float, width: float) -> float:
    placed = entries(chart, size, width)
    rows = placed[-1].row + 1 if placed else 0
    return rows * ROW * size


def legend_size(chart: Chart, usual: int, area: QRectF) -> int:
    """Returns the size of type in which the legend leaves most of an area to the plot."""
    sizes = range(usual, SMALLEST_LABEL, -1)
    fitting = (size for size in sizes if legend_height(chart, size, area.width()) <= MOST_LEGEND * area.height())
    return next(fitting, SMALLEST_LABEL)


def draw_key(canvas: Canvas, series: Series, left: float, y: float, size: float) -> None:
    colour = canvas.theme.ink if series.kind == "exact-bars" else canvas.theme.colour(series.colour)
    if series.kind == "bars":
        draw_bar(canvas, QRectF(left + 0.1 * size, y - 0.5 * size, 1.3 * size, size), series.colour)
        return
    width, is_dashed = (KEY - 0.5) * size, series.kind in ("level", "upright")
    canvas.style(None, colour, 2 if series.kind in ("curve", "exact-bars") else 1.3, dashed=is_dashed)
    canvas.line(left, y, left + width, y)
    if series.kind in ("curve", "points", "exact") and series.colour >= 0:
        draw_marker(canvas, left + width / 2, y, series.colour)


def draw_legend(canvas: Canvas, chart: Chart, area: QRectF, size: float) -> None:
    for series, label, left, row in entries(chart, size, area.width()):
        x = area.left() + left
        y = area.top() + (row + 0.5) * ROW * size
        draw_key(canvas, series, x, y, size)
        canvas.text(x + KEY * size, y, label, size, canvas.theme.ink, anchor=0)


# A histogram's winning and losing areas.

SMALLEST_LABEL = 9  # Pixels.


def areas_height(look: Look) -> int:
    return round(2.9 * look.text)


class AreaLabels(QGraphicsItem):
    """Labels a histogram's areas. One may be a bar wide, so each label keeps to its own edge of the plot."""

    def __init__(self, view: Any) -> None:
        super().__init__()
        self._view = view
        self._chart: Chart | None = None
        self._look = Look()
        view.sigResized.connect(lambda _: self.prepareGeometryChange())

    def show_areas(self, chart: Chart, look: Look) -> None:
        self.prepareGeometryChange()
        self._chart, self._look = chart, look

    def boundingRect(self) -> QRectF:
        plot: QRectF = self._view.sceneBoundingRect()
        return plot.adjusted(-2, -areas_height(self._look), 2, 0)

    def paint(self, painter: QPainter, *style: Any) -> None:
        chart = self._chart
        if chart is None or not chart.areas:
            return
        plot = self._view.sceneBoundingRect()
        canvas = Canvas(painter, self._look, plot)
        size = self._fitting_size(chart, plot.width())
        for area in chart.areas:
            left, right = np.interp([area.left, area.right], chart.x_range, [plot.left(), plot.right()])
            colour = canvas.theme.colour(area.colour)
            if left == right:  # Zoomed out of sight.
                continue
            is_last = area is not chart.areas[0]
            canvas.style(None, colour, 2, dashed=area.colour == BAD)
            canvas.line(left + 2, plot.top() - 3, right - 2, plot.top() - 3)
            if is_last and left > plot.left():
                canvas.style(None, canvas.theme.muted, 1, dashed=True)
                canvas.line(left, plot.top() - 4, left, plot.bottom())
            self._label(canvas, area, size, is_last, any(one.remark for one in chart.areas))

    def _fitting_size(self, chart: Chart, width: float) -> float:
        size = self._look.text - 1
        labels = sum(text_width(area.label, size, bold=True) for area in chart.areas) + size
        return max(SMALLEST_LABEL, min(size, int(size * width / labels)))

    def _label(self, canvas: Canvas, area: Area, size: float, at_right: bool, has_remarks: bool) -> None:
        """Writes an area's words. Both labels share a line, so that neither runs into the other's remark."""
        plot = canvas.window
        x = plot.right() - 1 if at_right else plot.left() + 1
        lowest = plot.top() - 5 - 0.6 * size
        colour = canvas.theme.colour(area.colour)
        canvas.text(x, lowest - 1.2 * size if has_remarks else lowest, area.label, size, colour, True, at_right)
        canvas.text(x, lowest, area.remark, size, canvas.theme.ink, anchor=at_right)
