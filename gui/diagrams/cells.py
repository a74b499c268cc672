"""Filling the cells of a grid, tens of thousands at a time."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPainterPath

from core.experiments.team import Mark
from core.model.batch import Numbers
from gui.common.canvas import Canvas

# In pixels.
SMALLEST_PARTED = 7  # Smaller cells touch.
SMALLEST_CROSSED = 10


def has_crosses(width: float, height: float) -> bool:
    """Whether cells of this size have room for them."""
    return min(width, height) >= SMALLEST_CROSSED


def draw_marks(canvas: Canvas, area: QRectF, marks: Numbers, lefts: Numbers, width: float, crossed: bool) -> None:
    """`marks` has a row for each of the area's, and a column for each of `lefts`."""
    theme = canvas.theme
    fill_runs(canvas, area, np.ones_like(marks, bool), lefts, width, theme.tint(theme.rule, 0.5))
    fill_runs(canvas, area, marks == Mark.SUCCEEDED, lefts, width, theme.good)
    blunders = marks == Mark.BLUNDERED
    height = area.height() / len(marks)
    fill_runs(canvas, area, blunders, lefts, width, theme.tint(theme.bad, 0.55))  # Paler than a success, for grey.
    if crossed:
        for row, column in np.argwhere(blunders):
            x, y = lefts[column] + width / 2, area.top() + (row + 0.5) * height
            canvas.mark(x, y, 0.42 * min(width, height), good=False)
    if (gap := _gap(height)) and len(marks) > 1:
        borders = area.top() + height * np.arange(1, len(marks)) - gap / 2
        canvas.style(theme.paper)
        _fill_without_seams(canvas.painter, [QRectF(area.left(), y, area.width(), gap) for y in borders])


def fill_runs(canvas: Canvas, area: QRectF, filled: Numbers, lefts: Numbers, width: float, colour: str) -> None:
    """Cells that touch down a column are one rectangle."""
    height = area.height() / len(filled)
    gap = _gap(width)
    edges = np.diff(filled.T.astype(np.int8), prepend=0, append=0)
    columns, starts = np.nonzero(edges == 1)
    _, ends = np.nonzero(edges == -1)
    xs = lefts[columns] + gap / 2
    ys = area.top() + starts * height
    heights = (ends - starts) * height
    runs = [QRectF(x, y, width - gap, tall) for x, y, tall in np.column_stack([xs, ys, heights]).tolist()]
    if runs:
        canvas.style(colour)
        _fill_without_seams(canvas.painter, runs)


def _fill_without_seams(painter: QPainter, rectangles: list[QRectF]) -> None:
    """Smoothing leaves a hairline where two shapes meet. A file cannot switch it off, so there they are one shape."""
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawRects(rectangles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return
    shape = QPainterPath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    for rectangle in rectangles:
        shape.addRect(rectangle)
    painter.drawPath(shape)


def _gap(side: float) -> float:
    if side < SMALLEST_PARTED:
        return 0
    return 1 if side < 20 else 2
