"""A chart in the window: its title and legend, a readout under the cursor, and clicks and keys."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from core.experiments.chart import Chart
from core.model.numerals import percent
from gui.common.canvas import Canvas, text_width
from gui.common.theme import Look
from gui.common.widgets import Painted, column, label
from gui.plots.legend import draw_legend, legend_height
from gui.plots.plot import Plot


class ChartView(QWidget):
    chosen = Signal(float)  # The x of the point or bar that was clicked.

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.look = Look()
        self.note = ""  # Beside the title.
        self.cursor_x: float | None = None
        self._legend = True
        self._lettering: object = None
        self.header = Painted(self._paint_header)
        self._column = column(self.header, None, spacing=0)
        self.setLayout(self._column)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _make_plot(self) -> None:
        """Left until the first chart, since most plots are out of sight at launch and each is slow to make."""
        self.plot = Plot()
        self.plot.viewport().installEventFilter(self)
        self._empty = label("", "muted", wrap=False, parent=self.plot)
        self._rule = QFrame(self.plot, frameShape=QFrame.Shape.VLine)
        self.readout = label(wrap=False, parent=self.plot)
        for overlay in (self._empty, self._rule, self.readout):
            overlay.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            overlay.hide()
        self._column.takeAt(1)
        self._column.addWidget(self.plot, 1)
        self.plot.show()

    def draw(self, chart: Chart, look: Look, note: str = "", legend: bool = True, busy: bool = False) -> None:
        if self.chart is None:
            self._make_plot()
        if look != self.look or self.chart is None:
            theme = look.theme
            self._empty.setStyleSheet(f"background: {theme.paper}; padding: 3px")
            self._rule.setStyleSheet(f"color: {theme.muted}")
            self.readout.setStyleSheet(
                f"background: {theme.panel}; border: 1px solid {theme.rule}; padding: 3px; font-size: {look.text - 2}px"
            )
        self.chart, self.look, self.note, self._legend = chart, look, note, legend
        self.plot.draw(chart, look)
        self._empty.setText("Preparing the first trials…" if busy else chart.empty)
        self._empty.setVisible(bool(chart.empty))
        self.setAccessibleDescription(" ".join([f"{chart.title}.", chart.caption]))
        self._arrange()
        self._show_readout()

    def _arrange(self) -> None:
        if chart := self.chart:
            size = self.look.text
            legend = legend_height(chart, size - 1, self.width() - 8) if self._legend else 0
            self.header.setFixedHeight(round(1.9 * size + legend))
            labels = [series.label for series in chart.series] if self._legend else []
            if (lettering := (chart.title, labels, self.look, self.note)) != self._lettering:
                self._lettering = lettering
                self.header.update()
            self._empty.adjustSize()
            self._empty.move((self.width() + 3 * size - self._empty.width()) // 2, round(0.3 * self.plot.height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _paint_header(self, painter: QPainter, area: QRectF) -> None:
        if chart := self.chart:
            canvas, size = Canvas(painter, self.look, area), self.look.text
            painter.fillRect(area, QColor(canvas.theme.paper))
            canvas.text(2, 0.85 * size, chart.title, size, canvas.theme.ink, bold=True, anchor=0)
            left = text_width(chart.title, size, bold=True) + 0.6 * size
            if left + text_width(self.note, size - 2) + 8.5 * size < area.width():  # Clear of any buttons.
                canvas.text(left, 0.9 * size, self.note, size - 2, canvas.theme.muted, anchor=0)
            if self._legend:
                draw_legend(canvas, chart, area.adjusted(2, 1.6 * size, -6, 0), size - 1)

    def _stops(self) -> list[float]:
        """The x of every point or bar."""
        measured = [one.x for one in self.chart.series if one.kind in ("curve", "bars", "points")] if self.chart else []
        return np.unique(np.concatenate([[], *measured])).tolist()  # type: ignore[no-any-return]

    def point_at(self, x: float | None) -> None:
        if self.chart is None:
            return
        stops, log = self._stops(), self.chart.log_x
        if x is None or not stops:
            self.cursor_x = None
        else:
            self.cursor_x = stops[int(np.abs(np.log(np.divide(stops, x)) if log else np.subtract(stops, x)).argmin())]
        self.plot.viewport().setCursor(Qt.CursorShape.ArrowCursor if x is None else Qt.CursorShape.PointingHandCursor)
        self._show_readout()

    def _show_readout(self) -> None:
        chart, x = self.chart, self.cursor_x
        lines = readout(chart, x) if chart and x is not None else []
        self._rule.setVisible(bool(lines))
        self.readout.setVisible(bool(lines))
        if chart and x is not None and lines:
            top, bottom = (self.plot.position_of(x, y).toPoint() for y in chart.y_range[::-1])
            self._rule.setGeometry(top.x(), top.y(), 1, bottom.y() - top.y())
            self.readout.setText("\n".join(lines))
            self.readout.adjustSize()
            left = top.x() + 8 if top.x() < self.width() / 2 else top.x() - 8 - self.readout.width()
            self.readout.move(max(0, min(left, self.width() - self.readout.width())), top.y())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.point_at(None)
        elif isinstance(event, QMouseEvent):
            self.point_at(self.plot.value_at(event.position()))
            released = event.type() == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton
            if released:
                self.setFocus()
            if released and self.cursor_x is not None:
                self.chosen.emit(self.cursor_x)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stops, key = self._stops(), event.key()
        if stops and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            place = stops.index(self.cursor_x) + (1 if key == Qt.Key.Key_Right else -1) if self.cursor_x in stops else 0
            self.point_at(stops[place % len(stops)])
        elif self.cursor_x is not None and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(self.cursor_x)
        else:
            event.ignore()

    def focusOutEvent(self, event: QEvent) -> None:
        self.point_at(None)


def readout(chart: Chart, x: float) -> list[str]:
    """Each series' value at this x."""

    def figure(value: float) -> str:
        return percent(value) if chart.percent_y else f"{value:,.2f}"

    lines = []
    for series in chart.series:
        near = np.flatnonzero(np.abs(series.x - x) < (0.5 * max(1, series.width) if series.kind == "bars" else 1e-9))
        if series.kind in ("curve", "bars", "points") and len(near):
            at, low, high = near[0], series.low, series.high
            interval = "" if low is None or high is None else f" ({figure(low[at])} to {figure(high[at])})"
            name = "" if series.colour < 0 else f"{series.name}: "
            lines.append(f"{name}{figure(series.y[at])}{interval}")
    return [f"{chart.x_label}: {round(x) if chart.whole_x else x:,}", *lines] if lines else []
