"""The pyqtgraph items that draw one series. They are kept and refilled while a run goes on."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from core.experiments.chart import Chart, Series
from core.model.batch import Numbers
from gui.common.canvas import pen
from gui.common.theme import LIGHT, Look

SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "+")  # So that colour does not tell strategies apart alone.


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


class Marks:
    def __init__(self, view: Any, series: Series, look: Look, sharpness: float) -> None:
        """Cosmetic pens are measured in the screen's own pixels, of which `sharpness` make one of ours."""
        theme, scale, kind = look.theme, look.text / 13 * sharpness, series.kind
        colour = theme.colour(series.colour)
        if kind == "exact-bars" and series.colour >= 0:  # Its strategy's colour, but distinct from the bar's.
            colour = QColor(colour).darker(135 if theme is LIGHT else 75).name()
        self.shape = QGraphicsPathItem()
        self.shape.setPen(pen(None))
        self.line, self.dots = pg.PlotCurveItem(antialias=True), pg.ScatterPlotItem(antialias=True)
        if kind in ("curve", "bars"):
            self.shape.setBrush(wash(colour, 0.16 if kind == "curve" else 0.62))
        elif kind in ("points", "exact-bars"):
            self.shape.setPen(_pen(colour, 1.3 * scale))
        if kind == "level":
            self.line.setPen(_pen(theme.ink if series.colour <= 0 else colour, 1.1 * scale, dashed=True))
        else:
            self.line.setPen(_pen(colour, (2 if kind == "curve" else 1.2) * scale))
            self.line.setSegmentedLineMode("on")  # Far quicker for a wide, noisy line.
        self._dots = {"symbol": symbol(series), "size": 7 * scale / sharpness, "brush": QColor(colour), "pen": None}
        if hollow(series):
            self._dots |= {"size": 9 * scale / sharpness, "brush": None, "pen": _pen(colour, 1.3 * scale)}
        for depth, item in enumerate((self.shape, self.line, self.dots)):
            item.setZValue(depth + (5 if kind in ("level", "exact-bars") else 0))
            view.addItem(item, ignoreBounds=True)

    def fill(self, series: Series, chart: Chart) -> None:
        def across(values: Any) -> Numbers:
            return np.asarray(np.log10(values) if chart.log_x else values, float)

        x, y, low, high = across(series.x), series.y, series.low, series.high
        if series.kind == "level":
            self.line.setData(across(chart.x_range), np.repeat(y, 2))
        elif series.kind == "exact":
            self.line.setData(x, y, connect="finite")
        elif series.kind in ("bars", "exact-bars"):
            edges = np.column_stack([x - series.width / 2, x + series.width / 2])
            if series.kind == "bars":
                self.shape.setPath(self._bars(edges, y))
            else:
                self.shape.setPath(_path(edges[y > 1e-9].ravel(), np.repeat(y[y > 1e-9], 2), "pairs"))
        elif low is not None and high is not None:
            if series.kind == "curve":
                # Far off the plot, a band costs time to fill and shows nothing.
                floor, ceiling = chart.y_range
                outline = np.concatenate([low, high[::-1]]).clip(floor, ceiling)
                self.shape.setPath(_path(np.concatenate([x, x[::-1]]), outline))
                self.line.setData(x, y)
                x, y = x[-1:], y[-1:]
            else:
                self.shape.setPath(_path(np.repeat(x, 2), np.column_stack([low, high]).ravel(), "pairs"))
            self.dots.setData(x=x, y=y, **self._dots | ({"size": 3.5} if len(x) > 60 else {}))

    @staticmethod
    def _bars(edges: Numbers, heights: Numbers) -> QPainterPath:
        """One outline, so that bars which touch show no seams."""
        x = np.repeat(edges.ravel(), 2)
        y = (heights[:, None] * (0, 1, 1, 0)).ravel()
        touching = np.flatnonzero(edges[1:, 0] <= edges[:-1, 1] + 1e-9)
        y[4 * touching + 3] = y[4 * touching + 4] = heights[touching]
        return _path(x, y)
