"""The labels above a histogram's winning and losing areas."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from core.experiments.chart import BAD, Area, Chart
from gui.common.canvas import Canvas, text_width
from gui.common.theme import Look

SMALLEST_LABEL = 9  # Pixels.


def areas_height(look: Look) -> int:
    return round(2.9 * look.text)


class AreaLabels(QGraphicsItem):
    """An area may be one bar wide, so each label keeps to its own edge of the plot, and may reach past its area."""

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
            is_last = area.left > chart.x_range[0]
            canvas.style(None, colour, 2, dashed=area.colour == BAD)
            canvas.lines(np.array([[left + 2, plot.top() - 3]]), np.array([[right - 2, plot.top() - 3]]))
            if is_last:
                canvas.style(None, canvas.theme.muted, 1, dashed=True)
                canvas.lines(np.array([[left, plot.top() - 4]]), np.array([[left, plot.bottom()]]))
            self._label(canvas, area, size, is_last)

    def _fitting_size(self, chart: Chart, width: float) -> float:
        size = self._look.text - 1
        labels = sum(text_width(area.label, size, bold=True) for area in chart.areas) + size
        return max(SMALLEST_LABEL, min(size, int(size * width / labels)))

    def _label(self, canvas: Canvas, area: Area, size: float, at_right: bool) -> None:
        plot = canvas.window
        x = plot.right() - 1 if at_right else plot.left() + 1
        lowest = plot.top() - 5 - 0.6 * size
        colour = canvas.theme.colour(area.colour)
        canvas.text(x, lowest - 1.2 * size if area.remark else lowest, area.label, size, colour, True, at_right)
        canvas.text(x, lowest, area.remark, size, canvas.theme.ink, anchor=at_right)
