"""Filling the cells of a grid, tens of thousands at a time."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.experiments.team import Mark
from core.model.batch import Numbers
from gui.common.canvas import Canvas

# In pixels.
SMALLEST_PARTED = 5  # Smaller cells touch.
SMALLEST_CROSSED = 10


def draw_marks(canvas: Canvas, area: QRectF, marks: Numbers, lefts: Numbers, width: float) -> None:
    """`marks` has a row for each of the area's, and a column for each of `lefts`."""
    theme = canvas.theme
    fill_runs(canvas, area, np.ones_like(marks, bool), lefts, width, theme.tint(theme.rule, 0.5))
    fill_runs(canvas, area, marks == Mark.SUCCEEDED, lefts, width, theme.good)
    blunders = marks == Mark.BLUNDERED
    height = area.height() / len(marks)
    if min(width, height) >= SMALLEST_CROSSED:
        fill_runs(canvas, area, blunders, lefts, width, theme.bad)
        for row, column in np.argwhere(blunders):
            x, y = lefts[column] + width / 2, area.top() + (row + 0.5) * height
            canvas.mark(x, y, 0.42 * min(width, height), good=False)
    else:  # With no room for a cross, a paler fill tells it from a success in grey.
        fill_runs(canvas, area, blunders, lefts, width, theme.tint(theme.bad, 0.6))


def fill_runs(canvas: Canvas, area: QRectF, filled: Numbers, lefts: Numbers, width: float, colour: str) -> None:
    """Cells that touch down a column are one rectangle."""
    height = area.height() / len(filled)
    gap_across, gap_down = _gap(width), _gap(height) if len(filled) > 1 else 0
    if gap_down:
        columns, starts = np.nonzero(filled.T)
        ends = starts + 1
    else:
        edges = np.diff(filled.T.astype(np.int8), prepend=0, append=0)
        columns, starts = np.nonzero(edges == 1)
        _, ends = np.nonzero(edges == -1)
    xs = lefts[columns] + gap_across / 2
    ys = area.top() + starts * height + gap_down / 2
    heights = (ends - starts) * height - gap_down
    corners = np.column_stack([xs, ys, heights]).tolist()
    if not corners:
        return
    painter = canvas.painter
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # It would leave a seam between columns.
    canvas.style(colour)
    painter.drawRects([QRectF(x, y, width - gap_across, tall) for x, y, tall in corners])
    painter.restore()


def _gap(side: float) -> float:
    if side < SMALLEST_PARTED:
        return 0
    return 1 if side < 20 else 2
