"""A legend that flows in rows above a plot, where it can cover no data."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from core.experiments.chart import Chart, Series
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.fills import draw_bar
from gui.plots.markers import draw_marker

# In sizes of type.
ROW = 1.4  # A row's height.
KEY = 1.9  # The width of the sample before a label.


class Entry(NamedTuple):
    series: Series
    label: str  # As much as fits.
    left: float
    row: int


def entries(chart: Chart, size: float, width: float) -> list[Entry]:
    """One for each series that has a label."""
    placed: list[Entry] = []
    left = 0.0
    row = 0
    for series in chart.series:
        if not series.label:
            continue
        label = _shortened(series.label, size, width - (KEY + 1) * size)
        length = text_width(label, size) + KEY * size
        if placed and left + length > width:
            left = 0
            row += 1
        placed.append(Entry(series, label, left, row))
        left += length + size
    return placed


def _shortened(label: str, size: float, width: float) -> str:
    lines = wrapped(label, size, width)
    return f"{lines[0]}…" if len(lines) > 1 else lines[0]


def legend_height(chart: Chart, size: float, width: float) -> float:
    placed = entries(chart, size, width)
    rows = placed[-1].row + 1 if placed else 0
    return rows * ROW * size


def draw_key(canvas: Canvas, series: Series, left: float, y: float, size: float) -> None:
    colour = canvas.theme.ink if series.kind == "exact-bars" else canvas.theme.colour(series.colour)
    if series.kind == "bars":
        draw_bar(canvas, QRectF(left + 0.1 * size, y - 0.5 * size, 1.3 * size, size), series.colour)
        return
    width = (KEY - 0.5) * size
    canvas.style(None, colour, 2 if series.kind in ("curve", "exact-bars") else 1.3, dashed=series.kind == "level")
    canvas.lines(np.array([[left, y]]), np.array([[left + width, y]]))
    if series.kind in ("curve", "points", "exact"):
        draw_marker(canvas, left + width / 2, y, series.colour)


def draw_legend(canvas: Canvas, chart: Chart, area: QRectF, size: float) -> None:
    for series, label, left, row in entries(chart, size, area.width()):
        x = area.left() + left
        y = area.top() + (row + 0.5) * ROW * size
        draw_key(canvas, series, x, y, size)
        canvas.text(x + KEY * size, y, label, size, canvas.theme.ink, anchor=0)
