"""The pyqtgraph items that draw one series. They are kept and refilled while a run goes on."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from core.experiments.chart import Chart, Kind, Series
from core.model.batch import Numbers
from gui.common.canvas import pen
from gui.common.theme import LIGHT, USUAL_TEXT_SIZE, Look, Theme

SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "+")  # So that colour does not tell strategies apart alone.
BAND_OPACITY, BAR_OPACITY = 0.16, 0.62
MOST_LARGE_DOTS = 60
IN_FRONT = 5  # Added to the depth of levels and exact bars, so that no estimate covers them.
NEGLIGIBLE = 1e-9


def symbol(series: Series) -> str:
    return SYMBOLS[series.colour % len(SYMBOLS)]


def hollow(series: Series) -> bool:
    """Later strategies' points must not hide the first's, which are often the same."""
    return series.kind == "points" and series.colour > 0


def wash(colour: str, opacity: float) -> QColor:
    washed = QColor(colour)
    washed.setAlphaF(opacity)
    return washed


def _pen(colour: str, width: float, dashed: bool = False) -> QPen:
    made = pen(colour, width, dashed)
    made.setCosmetic(True)
    return made


def _path(x: Numbers, y: Numbers, connect: str = "all") -> QPainterPath:
    path: QPainterPath = pg.arrayToQPath(np.asarray(x, float), np.asarray(y, float), connect)
    return path


def _colour(series: Series, theme: Theme) -> str:
    colour = theme.colour(series.colour)
    if series.kind == "exact-bars" and series.colour >= 0:  # Its strategy's colour, but distinct from the bar's.
        return QColor(colour).darker(135 if theme is LIGHT else 75).name()
    if series.kind == "level" and series.colour <= 0:
        return theme.ink
    return colour


def _along_x(values: Any, chart: Chart) -> Numbers:
    return np.asarray(np.log10(values) if chart.log_x else values, float)


def _bar_edges(x: Numbers, width: float) -> Numbers:
    return np.column_stack([x - width / 2, x + width / 2])


def _bars(edges: Numbers, heights: Numbers) -> QPainterPath:
    """One outline, so that bars which touch show no seams."""
    lefts, rights = edges.T
    left_feet = np.zeros(len(heights))
    right_feet = np.zeros(len(heights))
    touches_next = np.flatnonzero(lefts[1:] <= rights[:-1] + NEGLIGIBLE)
    right_feet[touches_next] = left_feet[touches_next + 1] = heights[touches_next]
    x = np.column_stack([lefts, lefts, rights, rights])
    y = np.column_stack([left_feet, heights, heights, right_feet])
    return _path(x.ravel(), y.ravel())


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


def _shape_item(kind: Kind, colour: str, scale: float) -> QGraphicsPathItem:
    shape = QGraphicsPathItem()
    shape.setPen(pen(None))
    if kind == "curve":
        shape.setBrush(wash(colour, BAND_OPACITY))
    elif kind == "bars":
        shape.setBrush(wash(colour, BAR_OPACITY))
    elif kind in ("points", "exact-bars"):
        shape.setPen(_pen(colour, 1.3 * scale))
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


def _dot_style(series: Series, colour: str, scale: float, sharpness: float) -> dict[str, Any]:
    if hollow(series):
        outline = _pen(colour, 1.3 * scale)
        return {"symbol": symbol(series), "size": 9 * scale / sharpness, "brush": None, "pen": outline}
    return {"symbol": symbol(series), "size": 7 * scale / sharpness, "brush": QColor(colour), "pen": None}


class Marks:
    def __init__(self, view: Any, series: Series, look: Look, sharpness: float) -> None:
        """Cosmetic pens are measured in the screen's own pixels, of which `sharpness` make one of ours."""
        scale = look.text / USUAL_TEXT_SIZE * sharpness
        colour = _colour(series, look.theme)
        self.shape = _shape_item(series.kind, colour, scale)
        self.line = _line_item(series.kind, colour, scale)
        self.dots = pg.ScatterPlotItem(antialias=True)
        self._dot_style = _dot_style(series, colour, scale, sharpness)
        lowest = IN_FRONT if series.kind in ("level", "exact-bars") else 0
        for depth, item in enumerate((self.shape, self.line, self.dots), lowest):
            item.setZValue(depth)
            view.addItem(item, ignoreBounds=True)

    def fill(self, series: Series, chart: Chart) -> None:
        x, y = _along_x(series.x, chart), series.y
        if series.kind == "level":
            self.line.setData(_along_x(chart.x_range, chart), np.repeat(y, 2))
        elif series.kind == "exact":
            self.line.setData(x, y, connect="finite")
        elif series.kind == "bars":
            self.shape.setPath(_bars(_bar_edges(x, series.width), y))
        elif series.kind == "exact-bars":
            self.shape.setPath(_bar_tops(_bar_edges(x, series.width), y))
        elif series.low is None or series.high is None:
            return
        elif series.kind == "curve":
            self.shape.setPath(_band(x, series.low, series.high, chart))
            self.line.setData(x, y)
            self._set_dots(x[-1:], y[-1:])
        else:
            self.shape.setPath(_error_bars(x, series.low, series.high))
            self._set_dots(x, y)

    def _set_dots(self, x: Numbers, y: Numbers) -> None:
        style = self._dot_style
        if len(x) > MOST_LARGE_DOTS:
            style = style | {"size": 3.5}
        self.dots.setData(x=x, y=y, **style)
