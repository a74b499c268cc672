"""The axes and marks of a chart."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame

from core.experiments.chart import Chart
from gui.common.canvas import text_width
from gui.common.theme import Look, font
from gui.plots.areas import AreaLabels, areas_height
from gui.plots.axes import Axis
from gui.plots.marks import Marks

LOG_MARGIN = 0.012  # At each end of a log axis, as a share of its length.


class Plot(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.axes = {side: Axis(side) for side in ("left", "bottom")}
        # No menu: it leads to pyqtgraph's SVG exporter, which fails with current PySide6.
        self.item = pg.PlotItem(axisItems=self.axes, enableMenu=False)
        self.item.hideButtons()
        self.view = self.item.getViewBox()
        self.view.setMouseEnabled(False, False)
        self.view.disableAutoRange()
        self.setCentralItem(self.item)
        self.setAntialiasing(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.chart: Chart | None = None
        self._marks: list[Marks] = []
        self._form: object = None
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
            look,
            self._sharpness,
            bool(chart.areas),
            [(one.kind, one.colour) for one in chart.series],
        )
        if form != self._form:
            self._form = form
            self._dress(chart, look)
        self.chart = chart
        for marks, series in zip(self._marks, chart.series, strict=True):
            marks.fill(series, chart)
        left, right = map(math.log10, chart.x_range) if chart.log_x else chart.x_range
        margin = LOG_MARGIN * (right - left) if chart.log_x else 0
        self.view.setRange(xRange=(left - margin, right + margin), yRange=chart.y_range, padding=0)
        self._fit_left_axis(chart, look)
        self._areas.show_areas(chart, look)

    def _dress(self, chart: Chart, look: Look) -> None:
        theme, size = look.theme, look.text - 1
        self.view.clear()
        self._marks = [Marks(self.view, series, chart, look, self._sharpness) for series in chart.series]
        self.setBackground(QColor(theme.paper))
        self.item.setContentsMargins(0, areas_height(look) if chart.areas else size // 2, size, 0)
        x, y = self.axes["bottom"], self.axes["left"]
        x.log = chart.log_x
        x.whole = chart.whole_x
        y.percent = chart.percent_y
        for axis, label in ((x, chart.x_label), (y, chart.y_label)):
            axis.text_size = size
            axis.setPen(pg.mkPen(theme.tint(theme.muted, 0.7), width=self._sharpness))
            axis.setTextPen(pg.mkPen(theme.muted))
            axis.setTickFont(font(size))
            axis.setLabel(label, **{"color": theme.muted, "font-size": f"{size}px"})
        x.setHeight(round(2.6 * size + 12))

    def _fit_left_axis(self, chart: Chart, look: Look) -> None:
        """pyqtgraph finds an axis's width only after painting it, which is too late for an export."""
        axis, size = self.axes["left"], look.text - 1
        labels = [
            label
            for step, values in axis.tickValues(*chart.y_range, max(400, self.height()))
            for label in axis.tickStrings(values, 1, step)
        ]
        widest = max(text_width(label, size) for label in ["100%", *labels])
        width = round(widest + 1.3 * size + 14)  # With room for the axis's title and ticks.
        if width != axis.fixedWidth:
            axis.setWidth(width)

    def value_at(self, position: QPointF) -> float | None:
        """The x under a point of the widget, if that is within the axes."""
        point: Any = self.mapToScene(position.toPoint())
        if self.chart is None or not self.view.sceneBoundingRect().contains(point):
            return None
        x = self.view.mapSceneToView(point).x()
        return float(10**x if self.chart.log_x else x)

    def position_of(self, x: float, y: float) -> QPointF:
        assert self.chart
        point = QPointF(math.log10(x) if self.chart.log_x else x, y)
        return QPointF(self.mapFromScene(self.view.mapViewToScene(point)))
