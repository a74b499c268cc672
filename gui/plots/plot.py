"""Draws a chart with pyqtgraph: the marks of each series, between two axes."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QFrame, QGraphicsGridLayout, QGraphicsItem, QGraphicsPathItem

from core.experiments.chart import Chart, Kind, Range, Series
from core.model.batch import Numbers
from gui.common.canvas import Canvas, pen, text_width
from gui.common.theme import DARK, USUAL_TEXT_SIZE, Look, Theme
from gui.plots.axes import Axis
from gui.plots.legend import RADIUS, AreaLabels, areas_height, draw_bars, draw_marker, wash

BAND_OPACITY = 0.16
ALL_BANDS_OPACITY = 0.36  # Shared among many, which would otherwise pile up and bury their curves.
MOST_BOLD_CURVES = 3
MOST_MARKED_POINTS = 60  # With more, they are dots, and only a few bear their strategy's marker.
MARKERS_ALONG = 5  # How many a line bears across the plot, besides the one at its end.
LEAST_GAP = 0.05  # Between one of those and the end's, as a share of the axis.
STAGGER = 0.382  # Of the gap between markers, from one strategy to the next. The golden section never lines them up.
IN_FRONT = 5  # Added to the depth of levels and exact bars, so that no estimate covers them.
NEGLIGIBLE = 1e-9


def _pen(colour: str, width: float, dashed: bool = False) -> QPen:
    made = pen(colour, width, dashed)
    made.setCosmetic(True)
    return made


def _path(x: Numbers, y: Numbers, connect: str | Numbers = "all") -> QPainterPath:
    path: QPainterPath = pg.arrayToQPath(np.asarray(x, float), np.asarray(y, float), connect)
    return path


def _colour(series: Series, chart: Chart, theme: Theme) -> str:
    colour = theme.colour(series.colour)
    if series.kind == "exact-bars" and series.colour >= 0:  # Its strategy's colour, but distinct from the bar's edge.
        return QColor(colour).darker(65 if theme is DARK else 170).name()
    if series.kind in ("level", "upright") and _rivals(chart) < 2:
        return theme.ink
    return colour


def _along_x(values: Any, chart: Chart) -> Numbers:
    return np.asarray(np.log10(values) if chart.log_x else values, float)


def _bar_edges(x: Numbers, width: float) -> Numbers:
    return np.column_stack([x - width / 2, x + width / 2])


def _bars(edges: Numbers, heights: Numbers, floor: float) -> QPainterPath:
    """Returns the bars as one outline, so that those which touch show no seams."""
    shown = heights > floor
    if not shown.any():
        return QPainterPath()
    lefts, rights = edges[shown].T
    heights = heights[shown]
    left_feet = np.full(len(heights), floor)
    right_feet = np.full(len(heights), floor)
    touches_next = np.flatnonzero(lefts[1:] <= rights[:-1] + NEGLIGIBLE)
    right_feet[touches_next] = left_feet[touches_next + 1] = heights[touches_next]
    x = np.column_stack([lefts, lefts, rights, rights])
    y = np.column_stack([left_feet, heights, heights, right_feet])
    joined_to_next = np.ones(x.shape, bool)
    joined_to_next[:, -1] = right_feet > floor
    return _path(x.ravel(), y.ravel(), joined_to_next.ravel())


def _bar_tops(edges: Numbers, heights: Numbers) -> QPainterPath:
    """Returns a line along the top of each bar. Where bars touch, the lines join into steps."""
    edges, heights = edges[heights > NEGLIGIBLE], heights[heights > NEGLIGIBLE]
    joined_to_next = np.ones(edges.shape, bool)
    joined_to_next[:-1, 1] = edges[1:, 0] <= edges[:-1, 1] + NEGLIGIBLE
    return _path(edges.ravel(), np.repeat(heights, 2), joined_to_next.ravel())


def _band(x: Numbers, low: Numbers, high: Numbers, chart: Chart) -> QPainterPath:
    there_and_back = np.concatenate([x, x[::-1]])
    outline = _near(np.concatenate([low, high[::-1]]), chart.y_range)
    return _path(there_and_back, outline)


def _error_bars(x: Numbers, low: Numbers, high: Numbers) -> QPainterPath:
    return _path(np.repeat(x, 2), np.column_stack([low, high]).ravel(), "pairs")


def _shape_item(kind: Kind, colour: str, scale: float, chart: Chart) -> QGraphicsPathItem:
    shape = QGraphicsPathItem()
    shape.setPen(pen(None))
    if kind == "curve":
        bands = sum(series.kind == "curve" for series in chart.series)
        shape.setBrush(wash(colour, min(BAND_OPACITY, ALL_BANDS_OPACITY / bands)))
    elif kind == "points" or kind == "exact-bars":
        shape.setPen(_pen(colour, 1.3 * scale))
    return shape


def _line_item(kind: Kind, colour: str, scale: float, chart: Chart) -> Any:
    line = pg.PlotCurveItem(antialias=True)
    if kind in ("level", "upright"):
        line.setPen(_pen(colour, 1.1 * scale, dashed=True))
    else:
        width = 1.6 if kind == "curve" and _rivals(chart) <= MOST_BOLD_CURVES else 1.1
        line.setPen(_pen(colour, width * scale))
        line.setSegmentedLineMode("on")  # Far quicker for a wide, noisy line.
    return line


def _dots_item(kind: Kind, colour: str) -> Any:
    """Returns None for a series with no points, as even an empty item is slow to make and to paint."""
    return pg.ScatterPlotItem(antialias=True, size=3.5, brush=QColor(colour), pen=None) if kind == "points" else None


def _spaced_out(x: Numbers, place: int, chart: Chart) -> list[int]:
    """Returns which points of a line bear its marker. They keep their places while it grows."""
    left, right = _along_x(chart.x_range, chart)
    shares = (np.arange(MARKERS_ALONG) + (0.5 + STAGGER * place) % 1) / MARKERS_ALONG
    found = np.searchsorted(x, left + shares * (right - left))
    return sorted(set(found.clip(max=len(x) - 1).tolist())) if len(x) else []


def _rivals(chart: Chart) -> int:
    """Returns how many strategies a chart compares."""
    return len({series.colour for series in chart.series if series.colour >= 0})


def _in_sight(series: Series, chart: Chart) -> Series:
    """Returns the points within the x range, and one beyond each end. A file would hold the others unseen."""
    if series.kind in ("level", "upright"):
        return series
    first, last = np.searchsorted(series.x, chart.x_range)
    part = slice(max(0, first - 1), last + 1)
    columns = {name: getattr(series, name) for name in ("x", "y", "low", "high")}
    return replace(series, **{name: values[part] for name, values in columns.items() if values is not None})


def _near(values: Numbers, ends: Range) -> Numbers:
    """Returns values kept to just beyond a range. Far off the plot, a shape is slow to fill and shows nothing."""
    low, high = ends
    margin = (high - low) / 20
    return values.clip(low - margin, high + margin)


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
    """The items that draw one series. They are kept and refilled while a run goes on."""

    def __init__(self, view: Any, series: Series, chart: Chart, look: Look, sharpness: float) -> None:
        # Cosmetic pens are measured in the screen's own pixels, of which `sharpness` make one of ours.
        scale = look.text / USUAL_TEXT_SIZE * sharpness
        colour = _colour(series, chart, look.theme)
        self.shape = _shape_item(series.kind, colour, scale, chart)
        self.line = _line_item(series.kind, colour, scale, chart)
        self.dots = _dots_item(series.kind, colour)
        self.symbols = _Symbols(series, look)
        lowest = IN_FRONT if series.kind in ("level", "upright", "exact-bars") else 0
        for depth, item in enumerate((self.shape, self.line, self.dots, self.symbols), lowest):
            if item is not None:
                item.setZValue(depth)
                view.addItem(item, ignoreBounds=True)

    def fill(self, series: Series, chart: Chart) -> None:
        series = _in_sight(series, chart)
        x, y = _along_x(series.x, chart), series.y
        edges = _near(_bar_edges(x, series.width), chart.x_range)
        if series.kind == "level":
            self.line.setData(_along_x(chart.x_range, chart), np.repeat(y, 2))
        elif series.kind == "upright":
            self.line.setData(np.repeat(x, 2), np.array(chart.y_range))
        elif series.kind == "exact":
            self.line.setData(x, y, connect="finite")
            self._mark(x, y, _spaced_out(x, series.colour, chart) if series.name and series.colour >= 0 else [])
        elif series.kind == "bars":
            floor = _near(np.zeros(1), chart.y_range)[0]
            self.symbols.bars = _bars(edges, np.where(y > 0, _near(y, chart.y_range), floor), floor)
        elif series.kind == "exact-bars":
            self.shape.setPath(_bar_tops(edges, y))
        elif series.low is None or series.high is None:
            return
        elif series.kind == "curve":
            self.shape.setPath(_band(x, series.low, series.high, chart))
            self.line.setData(x, y)
            along = _spaced_out(x, series.colour, chart) if _rivals(chart) > 1 else []
            gap = LEAST_GAP * np.ptp(_along_x(chart.x_range, chart))
            clear_of_the_end = [index for index in along if x[-1] - x[index] > gap]
            self._mark(x, y, [*clear_of_the_end, -1] if len(x) else [])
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


LOG_MARGIN = 0.012  # At each end of a log axis, as a share of its length. A short one needs more.
NARROWEST = 200  # Pixels.


def _with_logarithms(chart: Chart) -> Chart:
    """The chart with every height as its logarithm. An upright line has none."""

    def logs(series: Series) -> Series:
        heights = {name: getattr(series, name) for name in ("y", "low", "high")}
        return replace(series, **{name: np.log10(values) for name, values in heights.items() if values is not None})

    series = [one if one.kind == "upright" else logs(one) for one in chart.series]
    return replace(chart, series=series, y_range=(math.log10(chart.y_range[0]), math.log10(chart.y_range[1])))


def _with_axes(view: Any, left: Axis, bottom: Axis) -> Any:
    """Lays out a view between its axes. pyqtgraph's `PlotItem` would also make dozens of controls, never shown."""
    item = pg.GraphicsWidget()
    grid = QGraphicsGridLayout(item)
    grid.setContentsMargins(1, 1, 1, 1)
    grid.setSpacing(0)
    grid.addItem(view, 0, 1)
    grid.addItem(left, 0, 0)
    grid.addItem(bottom, 1, 1)
    return item


class Plot(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.axes = {"left": Axis(is_upright=True), "bottom": Axis(is_upright=False)}
        # No menu: it leads to pyqtgraph's SVG exporter, which fails with current PySide6.
        self.view = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.view.disableAutoRange()
        self.item = _with_axes(self.view, self.axes["left"], self.axes["bottom"])
        self.setCentralItem(self.item)
        self.setAntialiasing(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.chart: Chart | None = None
        self._marks: list[Marks] = []
        self._form: object = None
        self._margins = (0, 0)
        self._areas = AreaLabels(self.view)
        self.scene().addItem(self._areas)

    @property
    def _sharpness(self) -> float:
        exporting = self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        return 1.0 if exporting else float(self.devicePixelRatioF())

    def draw(self, chart: Chart, look: Look) -> None:
        form = (
            chart.name,
            chart.x_label,
            chart.y_label,
            (chart.log_x, chart.log_y, chart.whole_x, chart.percent_y),
            look,
            self._sharpness,
            bool(chart.areas),
            [(one.kind, one.colour) for one in chart.series],
        )
        if form != self._form:
            self._form = form
            self._restyle(chart, look)
        self.chart = chart
        chart = _with_logarithms(chart) if chart.log_y else chart
        for marks, series in zip(self._marks, chart.series, strict=True):
            marks.fill(series, chart)
        left, right = map(math.log10, chart.x_range) if chart.log_x else chart.x_range
        for_a_marker = RADIUS * look.text / max(NARROWEST, self.width() - 5 * look.text)
        margin = max(LOG_MARGIN, for_a_marker) * (right - left) if chart.log_x else 0
        self.view.setRange(xRange=(left - margin, right + margin), yRange=chart.y_range, padding=0)
        self.axes["left"].set_ends(chart.y_range, max(400, self.height()))
        self.axes["bottom"].set_ends((left - margin, right + margin), self.width())
        self._fit_margins(chart, look)
        self._areas.show_areas(chart, look)
        self.viewport().update()  # All of it, or a marker that overhung the edge could stay behind.

    def _restyle(self, chart: Chart, look: Look) -> None:
        self.view.clear()
        self._marks = [Marks(self.view, series, chart, look, self._sharpness) for series in chart.series]
        self.setBackground(QColor(look.theme.paper))
        x, y = self.axes["bottom"], self.axes["left"]
        x.log = chart.log_x
        x.whole = chart.whole_x
        y.log = chart.log_y
        y.percent = chart.percent_y
        x.restyle(chart.x_label, look)
        y.restyle(chart.y_label, look)

    def _fit_margins(self, chart: Chart, look: Look) -> None:
        """Leaves room for the areas' labels, and for half of the last label along each axis."""
        size = look.text - 1
        *_, last = "", *self.axes["bottom"].ticks(max(100, self.width())).labelled.values()
        top = areas_height(look) if chart.areas else size // 2
        margins = top, round(max(size, text_width(last, size) / 2))
        if margins != self._margins:
            self._margins = margins
            self.item.setContentsMargins(0, *margins, 0)

    def value_at(self, position: QPointF) -> float | None:
        """Returns the x under a point of the widget, if that is within the axes."""
        point: Any = self.mapToScene(position.toPoint())
        if self.chart is None or not self.view.sceneBoundingRect().contains(point):
            return None
        x = self.view.mapSceneToView(point).x()
        return float(10**x if self.chart.log_x else x)

    def position_of(self, x: float, y: float) -> QPointF:
        assert self.chart
        point = QPointF(math.log10(x) if self.chart.log_x else x, math.log10(y) if self.chart.log_y else y)
        return QPointF(self.mapFromScene(self.view.mapViewToScene(point)))
