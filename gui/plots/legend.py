"""A legend that flows in rows above a plot, where it can cover no data."""

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QRectF

from core.experiments.chart import Chart, Series
from gui.common.canvas import Canvas, text_width, wrapped
from gui.plots.marks import hollow, symbol, wash

ROW = 1.4  # Of the type's size.
KEY = 1.9


def entries(chart: Chart, size: float, width: float) -> list[tuple[Series, str, float, int]]:
    """Each series that has a label, with the text that fits, its left edge and its row."""
    placed: list[tuple[Series, str, float, int]] = []
    x, row = 0.0, 0
    for series in chart.series:
        if series.label:
            lines = wrapped(series.label, size, width - (KEY + 1) * size)
            label = lines[0] + "…" * (len(lines) > 1)
            length = text_width(label, size) + KEY * size
            if placed and x + length > width:
                x, row = 0, row + 1
            placed.append((series, label, x, row))
            x += length + size
    return placed


def legend_height(chart: Chart, size: float, width: float) -> float:
    placed = entries(chart, size, width)
    return (placed[-1][3] + 1) * ROW * size if placed else 0


def draw_key(canvas: Canvas, series: Series, left: float, y: float, size: float) -> None:
    colour, width = canvas.theme.colour(series.colour), (KEY - 0.5) * size
    colour = canvas.theme.ink if series.kind == "exact-bars" else colour
    if series.kind == "bars":
        canvas.painter.fillRect(QRectF(left + 0.2 * size, y - 0.42 * size, size, 0.84 * size), wash(colour, 0.62))
        return
    canvas.style(None, colour, 2 if series.kind == "curve" else 1.3, dashed=series.kind == "level")
    canvas.lines(np.array([[left, y]]), np.array([[left + width, y]]))
    if series.kind in ("curve", "points"):
        with canvas.placed(left + width / 2, y, 0.68 * size) as painter:
            canvas.style(canvas.theme.paper if hollow(series) else colour, colour, 0.14)
            painter.drawPath(Symbols[symbol(series)])


def draw_legend(canvas: Canvas, chart: Chart, area: QRectF, size: float) -> None:
    for series, label, x, row in entries(chart, size, area.width()):
        y = area.top() + (row + 0.5) * ROW * size
        draw_key(canvas, series, area.left() + x, y, size)
        canvas.text(area.left() + x + KEY * size, y, label, size, canvas.theme.ink, anchor=0)
