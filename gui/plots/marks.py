"""The pyqtgraph items that draw one series. They are kept and refilled while a run goes on."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from core.experiments.chart import Chart, Kind, Series
from core.model.batch import Numbers
from gui.common.canvas import Canvas, pen
from gui.common.fills import draw_bars, wash
from gui.common.theme import LIGHT, USUAL_TEXT_SIZE, Look, Theme
from gui.plots.markers import draw_marker

BAND_OPACITY = 0.16
ALL_BANDS_OPACITY = 0.5  # Shared among many, which would otherwise pile up and bury their curves.
MOST_MARKED_POINTS = 60  # With more, they are dots, and only a few bear their strategy's marker.
MARKERS_ALONG = 5  # How many a line bears across the plot, besides the one at its end.
STAGGER = 0.382  # Of the gap between those, from one strategy to the next. The golden section never lines them up.
IN_FRONT = 5  # Added to the depth of levels and exact bars, so that no estimate covers them.
NEGLIGIBLE = 1e-9


def _pen(colour: str, width: float, dashed: bool = False) -> QPen:
    made = pen(colour, width, dashed)
    made.setCosmetic(True)
    return made


def _path(x: Numbers, y: Numbers, connect: str | Numbers = "all") -> QPainterPath:
    path: QPainterPath = pg.arrayToQPath(np.asarray(x, float), np.asarray(y, float), connect)
    return path


def _colour(series: Series, theme: Theme) -> str:
    colour = theme.colour(series.colour)
    if series.kind == "exact-bars" and series.colour >= 0:  # Its strategy's colour, but distinct from the bar's edge.
        return QColor(colour).darker(170 if theme is LIGHT else 65).name()
    if series.kind == "level" and series.colour <= 0:
        return theme.ink
    return colour


def _along_x(values: Any, chart: Chart) -> Numbers:
    return np.asarray(np.log10(values) if chart.log_x else values, float)


def _bar_edges(x: Numbers, width: float) -> Numbers:
    return np.column_stack([x - width / 2, x + width / 2])


def _bars(edges: Numbers, heights: Numbers) -> QPainterPath:
    """One outline, so that bars which touch show no seams."""
    shown = heights > 0
    if not shown.any():
        return QPainterPath()
    lefts, rights = edges[shown].T
    heights = heights[shown]
    left_feet = np.zeros(len(heights))
    right_feet = np.zeros(len(heights))
    touches_next = np.flatnonzero(lefts[1:] <= rights[:-1] + NEGLIGIBLE)
    right_feet[touches_next] = left_feet[touches_next + 1] = heights[touches_next]
    x = np.column_stack([lefts, lefts, rights, rights])
    y = np.column_stack([left_feet, heights, heights, right_feet])
    joined_to_next = np.ones(x.shape, bool)
    joined_to_next[:, -1] = right_feet > 0
    return _path(x.ravel(), y.ravel(), joined_to_next.ravel())


def _bar_tops(edges: Numbers, heights: Numbers) -> QPainterPath:
    shown = heights > NEGLIGIBLE
    return _path(edges[shown].ravel(), np.repeat(heights[shown], 2), "pairs")


def _band(x: Numbers, low: Numbers, high: Numbers, chart: Chart) -> QPainterPath:
    # Far off the plot, a band costs time to fill and shows nothing.
    floor, ceiling = chart.y_range
    there_and_back = np.concatenate([x, x[::-1]])
    outline = np.concatenate([low, high[::-1]]).clip(floor, ceiling)
    return _path(there_and_back, outline)


def _error_bars(x: Numbers, low: Numbers, high: Numbers) -> QPainterPath:
    return _path(np.repeat(x, 2), np.column_stack([low, high]).ravel(), "pairs")


def _shape_item(kind: Kind, colour: str, scale: float, chart: Chart) -> QGraphicsPathItem:
    shape = QGraphicsPathItem()
    shape.setPen(pen(None))
    if kind == "curve":
        bands = sum(series.kind == "curve" for series in chart.series)
        shape.setBrush(wash(colour, min(BAND_OPACITY, ALL_BANDS_OPACITY / bands)))
    elif kind == "points":
        shape.setPen(_pen(colour, 1.3 * scale))
    elif kind == "exact-bars":  # Bolder than a bar's edge.
        shape.setPen(_pen(colour, 1.7 * scale))
    return shape


def _line_item(kind: Kind, colour: str, scale: float) -> Any:
    line = pg.PlotCurveItem(antialias=True)
    if kind == "level":
        line.setPen(_pen(colour, 1.1 * scale, dashed=True))
    else:
        width = 2 if kind == "curve" else 1.2
        line.setPen(_pen(colour, width * scale))
        line.setSegmentedLineMode("on")  # Far quicker for a wide, noisy line.
    return line


def _spaced_out(x: Numbers, place: int, chart: Chart) -> list[int]:
    """Which points of a line bear its marker. They keep their places while it grows."""
    left, right = _along_x(chart.x_range, chart)
    shares = (np.arange(MARKERS_ALONG) + (0.5 + STAGGER * place) % 1) / MARKERS_ALONG
    found = np.searchsorted(x, left + shares * (right - left))
    return sorted(set(found.clip(max=len(x) - 1).tolist())) if len(x) else []


def _has_rivals(chart: Chart) -> bool:
    return any(series.colour > 0 for series in chart.series)


class _Symbols(QGraphicsItem):
    """Bars and markers. They are placed by the data but painted in pixels, just as their key in the legend is."""

    def __init__(self, series: Series, look: Look) -> None:
        super().__init__()
        self._look = look
        self._colour = series.colour
        self.opaque = True
        self.bars = QPainterPath()
        self.spots: list[QPointF] = []
        self._bounds = QRectF()

    def refresh(self, chart: Chart) -> None:
        left, right = _along_x(chart.x_range, chart)
        floor, ceiling = chart.y_range
        width, height = right - left, ceiling - floor
        self.prepareGeometryChange()
        self._bounds = QRectF(left - width, floor - height, 3 * width, 3 * height)  # Markers overhang the ranges.
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *style: Any) -> None:
        to_pixels = painter.transform()
        painter.save()
        painter.resetTransform()
        canvas = Canvas(painter, self._look, QRectF())
        if not self.bars.isEmpty():
            draw_bars(canvas, to_pixels.map(self.bars), self._colour)
        for spot in map(to_pixels.map, self.spots):
            draw_marker(canvas, spot.x(), spot.y(), self._colour, self.opaque)
        painter.restore()


class Marks:
    def __init__(self, view: Any, series: Series, chart: Chart, look: Look, sharpness: float) -> None:
        """Cosmetic pens are measured in the screen's own pixels, of which `sharpness` make one of ours."""
        scale = look.text / USUAL_TEXT_SIZE * sharpness
        colour = _colour(series, look.theme)
        self.shape = _shape_item(series.kind, colour, scale, chart)
        self.line = _line_item(series.kind, colour, scale)
        self.dots = pg.ScatterPlotItem(antialias=True, size=3.5, brush=QColor(colour), pen=None)
        self.symbols = _Symbols(series, look)
        lowest = IN_FRONT if series.kind in ("level", "exact-bars") else 0
        for depth, item in enumerate((self.shape, self.line, self.dots, self.symbols), lowest):
            item.setZValue(depth)
            view.addItem(item, ignoreBounds=True)

    def fill(self, series: Series, chart: Chart) -> None:
        x, y = _along_x(series.x, chart), series.y
        if series.kind == "level":
            self.line.setData(_along_x(chart.x_range, chart), np.repeat(y, 2))
        elif series.kind == "exact":
            self.line.setData(x, y, connect="finite")
            self._mark(x, y, _spaced_out(x, series.colour, chart) if series.name else [])
        elif series.kind == "bars":
            self.symbols.bars = _bars(_bar_edges(x, series.width), y)
        elif series.kind == "exact-bars":
            self.shape.setPath(_bar_tops(_bar_edges(x, series.width), y))
        elif series.low is None or series.high is None:
            return
        elif series.kind == "curve":
            self.shape.setPath(_band(x, series.low, series.high, chart))
            self.line.setData(x, y)
            along = _spaced_out(x, series.colour, chart) if _has_rivals(chart) else []
            self._mark(x, y, [*along, -1] if len(x) else [])
        else:
            self.shape.setPath(_error_bars(x, series.low, series.high))
            self._set_points(x, y, series.colour, chart)
        self.symbols.refresh(chart)

    def _set_points(self, x: Numbers, y: Numbers, place: int, chart: Chart) -> None:
        crowded = len(x) > MOST_MARKED_POINTS
        self.symbols.opaque = crowded  # Otherwise it could hide another strategy's point, or its own error bar.
        if crowded:
            self.dots.setData(x=x, y=y)
            self._mark(x, y, _spaced_out(x, place, chart))
        else:
            self.dots.clear()
            self._mark(x, y, range(len(x)))

    def _mark(self, x: Numbers, y: Numbers, chosen: Iterable[int]) -> None:
        self.symbols.spots = [QPointF(x[index], y[index]) for index in chosen]
