"""A chart in the window: its title and legend, a readout under the cursor, clicks, keys and zoom."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from core.experiments.chart import Chart, Range, Series
from core.model.numerals import percent
from gui.common.actions import is_shifted
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.theme import Look
from gui.common.widgets import ARROWS, CHOOSING_KEYS, Painted, Readout, button, column, give_ring, label, scroller_of
from gui.plots.legend import ROW, areas_height, draw_legend, legend_height
from gui.plots.plot import Plot
from gui.plots.zoom import Span, spans_of

MEASURED = ("curve", "bars", "points")  # The kinds of series that can be read out.
# In sizes of type.
TITLE_LINE = 1.2
LEAST_PLOT_HEIGHT = 7.5

WHEEL_STEP = 1.3  # For each notch.
ZOOM_KEYS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_Minus: 1 / 1.5}
PAN_STEP = 0.2  # Of what is on show.


class ChartView(QWidget):
    chosen = Signal(float)  # The x of the point or bar that was clicked.
    zoomed = Signal(object, object)  # The ranges of x and y that are asked for. None is the whole.

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart: Chart | None = None  # Within its ranges.
        self.ranges: Callable[[], tuple[Range | None, Range | None]] = lambda: (None, None)  # Its owner keeps them.
        self._whole: Chart | None = None
        self._pressed: tuple[QPointF, tuple[Span, Span]] | None = None
        self._dragging = False
        self.look = Look()
        self.note = ""  # Beside the title.
        self.cursor_x: float | None = None
        self._legend = True
        self._lettering: object = None
        self._title_lines: list[str] = []
        self.header = Painted(self._paint_header)
        self._column = column(self.header, None, spacing=0)
        self.setLayout(self._column)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContentsMargins(3, 3, 3, 3)  # For the ring.
        give_ring(self)

    def sizeHint(self) -> QSize:
        """Asks for the least, and takes whatever room it is given. pyqtgraph would ask for a great deal."""
        return self.minimumSizeHint()

    def _make_plot(self) -> None:
        """Makes the plot, for the first chart. Most plots are out of sight at launch, and each is slow to make."""
        self.plot = Plot()
        self._painted_ahead = QPixmap()
        self._cover = Painted(lambda painter, _: painter.drawPixmap(0, 0, self._painted_ahead))
        self._cover.setParent(self.plot)
        self._cover.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # So Qt leaves the plot beneath unpainted.
        self._empty = label("", "muted", wrap=False, parent=self.plot)
        self._rule = QFrame(self.plot, frameShape=QFrame.Shape.VLine)
        self.readout = Readout(self.plot)
        for overlay in (self._cover, self._empty, self._rule):
            overlay.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            overlay.hide()
        self.fit = button("Fit to view", "Zoom out to the whole plot (0)", self._show_whole, "link")
        self.fit.setStyleSheet("QPushButton { padding: 0 3px; }")
        self.fit.setParent(self.plot)
        self.plot.viewport().installEventFilter(self)
        self._column.takeAt(1)
        self._column.addWidget(self.plot, 1)
        self.plot.show()
        self.plot.lower()

    def draw(self, chart: Chart, look: Look, note: str = "", legend: bool = True, busy: bool = False) -> None:
        if self.chart is None:
            self._make_plot()
        if look != self.look or self.chart is None:
            self._style_overlays(look)
        self._whole = chart
        self.look = look
        self.note = note
        self._legend = legend
        self._empty.setText("Preparing the first trials…" if busy else chart.empty)
        self._empty.setVisible(bool(chart.empty))
        self.setAccessibleDescription(chart.description)
        self.show_ranges()

    def show_ranges(self) -> None:
        if self._whole:
            self.chart = self._whole.within(*self.ranges())
            self.plot.draw(self.chart, self.look)
            self._cover.hide()
            if self.fit.hasFocus() and not any(self.ranges()):
                self.setFocus()
            self.fit.setVisible(any(self.ranges()))
            self._arrange()
            self._show_readout()

    def paint_ahead(self) -> None:
        """Paints the plot now, out of sight, so that it takes no time when the window is next painted."""
        self._painted_ahead = self.plot.viewport().grab()
        self._cover.setGeometry(self.plot.viewport().geometry())
        self._cover.show()

    def _style_overlays(self, look: Look) -> None:
        theme = look.theme
        self._empty.setStyleSheet(f"background: {theme.paper}; padding: 3px")
        self._rule.setStyleSheet(f"color: {theme.muted}")
        self.readout.restyle(look)

    def _arrange(self) -> None:
        if self.chart:
            legend = self._fit_header(self.chart)
            # Results can give a legend a second row. That comes out of the plot, so that no control is pushed aside.
            row = ROW * (self.look.text - 1)
            second_row = math.ceil(row) if legend > row else 0
            self.plot.setMinimumHeight(self._least_plot_height(self.chart) - second_row)
            self._place_empty_notice()
            self._place_fit_button()

    def _fit_header(self, chart: Chart) -> float:
        """Sizes the header, and returns the height of its legend."""
        size = self.look.text
        legend = legend_height(chart, size - 1, self.contentsRect().width() - 8) if self._legend else 0
        self._title_lines = wrapped(chart.title, size, self._room_for_title(), bold=True)
        buttons = self.header.minimumSizeHint().height()
        self.header.setFixedHeight(round(max(buttons, 1.9 * size + self._extra_title_height() + legend)))
        labels = [series.label for series in chart.series] if self._legend else []
        lettering = (self._title_lines, labels, self.look, self.note)
        if lettering != self._lettering:
            self._lettering = lettering
            self.header.update()
        return legend

    def _least_plot_height(self, chart: Chart) -> int:
        """Returns the least height for the upright axis's label, which is centred and so loses room at both ends."""
        size = self.look.text
        for_label = text_width(chart.y_label, size - 1) + 3 * size
        above = areas_height(self.look) if chart.areas else 0
        return round(max(LEAST_PLOT_HEIGHT * size + above, for_label))

    def _room_for_title(self) -> int:
        """Returns the width that is left by any buttons that the owner has put in the header."""
        return self.contentsRect().width() - max(0, self.header.minimumSizeHint().width()) - 6

    def _extra_title_height(self) -> float:
        return max(0, len(self._title_lines) - 1) * TITLE_LINE * self.look.text

    def _place_fit_button(self) -> None:
        """Puts it in the corner between the axes' titles, where it hides nothing."""
        self.fit.adjustSize()
        self.fit.move(0, self.plot.height() - self.fit.height())

    def _place_empty_notice(self) -> None:
        self._empty.adjustSize()
        left_axis = 3 * self.look.text  # Roughly its width.
        left = (self.width() + left_axis - self._empty.width()) // 2
        self._empty.move(left, round(0.3 * self.plot.height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _paint_header(self, painter: QPainter, area: QRectF) -> None:
        if chart := self.chart:
            canvas, size = Canvas(painter, self.look, area), self.look.text
            painter.fillRect(area, QColor(canvas.theme.paper))
            for place, line in enumerate(self._title_lines):
                canvas.text(2, (0.85 + place * TITLE_LINE) * size, line, size, canvas.theme.ink, bold=True, anchor=0)
            left = text_width(chart.title, size, bold=True) + 0.6 * size
            if left + text_width(self.note, size - 2) < self._room_for_title():
                canvas.text(left, 0.9 * size, self.note, size - 2, canvas.theme.muted, anchor=0)
            if self._legend:
                draw_legend(canvas, chart, area.adjusted(2, 1.6 * size + self._extra_title_height(), -6, 0), size - 1)

    def point_at(self, x: float | None) -> None:
        if self.chart is None:
            return
        self.cursor_x = None if x is None else nearest_stop(self.chart, x)
        self.plot.viewport().setCursor(Qt.CursorShape.ArrowCursor if x is None else Qt.CursorShape.PointingHandCursor)
        self._show_readout()

    def _show_readout(self) -> None:
        chart, x = self.chart, self.cursor_x
        lines = readout(chart, x) if chart and x is not None and _is_on_show(chart, x) else []
        self._rule.setVisible(bool(lines))
        self.readout.setVisible(bool(lines))
        if chart and x is not None and lines:
            bottom, top = (self.plot.position_of(x, y).toPoint() for y in chart.y_range)
            self._rule.setGeometry(top.x(), top.y(), 1, bottom.y() - top.y())
            self.readout.say(lines, top)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.point_at(None)
        elif event.type() == QEvent.Type.Resize:
            self._cover.hide()
            self._place_fit_button()
        elif isinstance(event, QWheelEvent):
            self._turn_wheel(event)
            return True
        elif isinstance(event, QMouseEvent):
            self._use_mouse(event)
            return True
        return False

    def _use_mouse(self, event: QMouseEvent) -> None:
        position, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        is_release = event.type() == QEvent.Type.MouseButtonRelease
        if is_left and not is_release:
            self._pressed = position, self._spans()
            self._dragging = False
        elif self._pressed and event.buttons() & Qt.MouseButton.LeftButton:
            start, spans = self._pressed
            self._dragging |= (position - start).manhattanLength() >= QApplication.startDragDistance()
            if self._dragging:
                self._drag(spans, position - start)
                return
        self.point_at(self.plot.value_at(position))
        if is_left and is_release:
            self._pressed = None
            self.setFocus()
            if self.cursor_x is not None and not self._dragging:
                self.chosen.emit(self.cursor_x)

    def _show_whole(self) -> None:
        self.zoomed.emit(None, None)

    def _spans(self) -> tuple[Span, Span]:
        assert self.chart and self._whole
        return spans_of(self.chart, self._whole)

    def _drag(self, spans: tuple[Span, Span], by: QPointF) -> None:
        self.point_at(None)
        if any(self.ranges()):
            self.plot.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._pan(spans, -by.x() / self.plot.view.width(), by.y() / self.plot.view.height())

    def _pan(self, spans: tuple[Span, Span], across: float, up: float) -> None:
        x_range, y_range = self.ranges()  # An axis that is whole stays so, even if a run stretches it meanwhile.
        self.zoomed.emit(x_range and spans[0].panned(across), y_range and spans[1].panned(up))

    def _turn_wheel(self, event: QWheelEvent) -> None:
        """Zooms. In a panel that scrolls it needs Ctrl, or the plots would leave nowhere to scroll from."""
        scroller, notches = scroller_of(self), event.angleDelta().y() / 120
        with_ctrl = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if scroller and scroller.verticalScrollBar().maximum() and not with_ctrl:
            QApplication.sendEvent(scroller.verticalScrollBar(), event)
        elif notches:
            self._zoom(WHEEL_STEP**notches, event.position())
            self.point_at(self.plot.value_at(event.position()))
        event.accept()

    def _zoom(self, factor: float, around: QPointF) -> None:
        """Zooms about a point of the plot. If that is on an axis, the other axis stays as it is."""
        point, inside = self.plot.mapToScene(around.toPoint()), self.plot.view.sceneBoundingRect()
        place = self.plot.view.mapSceneToView(point)
        (across, up), (x_range, y_range) = self._spans(), self.ranges()
        on_x_axis = point.y() > inside.bottom()
        if on_x_axis or point.x() >= inside.left():
            x_range = across.zoomed(factor, place.x())
        if not on_x_axis:
            y_range = up.zoomed(factor, place.y())
        self.zoomed.emit(x_range, y_range)

    def _point_of_interest(self, chart: Chart) -> QPointF:
        """Returns where the keys zoom: at the point that is read out, or else in the middle."""
        inside = self.plot.view.sceneBoundingRect().adjusted(2, 2, -2, -2)
        if self.cursor_x is None:
            return QPointF(inside.center())
        for series in chart.series:
            if series.kind in MEASURED and (index := _index_at(series, self.cursor_x)) is not None:
                spot = self.plot.position_of(series.x[index], np.clip(series.y[index], *chart.y_range))
                return QPointF(max(spot.x(), inside.left()), min(spot.y(), inside.bottom()))
        return QPointF(inside.center())

    def event(self, event: QEvent) -> bool:
        is_asked = event.type() == QEvent.Type.ShortcutOverride
        if is_asked and isinstance(event, QKeyEvent) and event.key() in (*ZOOM_KEYS, Qt.Key.Key_0):
            event.accept()  # With Ctrl, they would otherwise zoom the picture.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        xs = stops(self.chart) if self.chart else []
        is_zoomed = self.chart and any(self.ranges())
        if self.chart and key in ZOOM_KEYS:
            self._zoom(ZOOM_KEYS[key], self._point_of_interest(self.chart))
        elif is_zoomed and key == Qt.Key.Key_0:
            self._show_whole()
        elif is_zoomed and key in ARROWS and is_shifted(event):
            across, down = ARROWS[key]
            self._pan(self._spans(), PAN_STEP * across, -PAN_STEP * down)
        elif xs and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._step_along(xs, 1 if key == Qt.Key.Key_Right else -1)
        elif self.cursor_x is not None and key in CHOOSING_KEYS:
            self.chosen.emit(self.cursor_x)
        else:
            event.ignore()

    def _step_along(self, xs: list[float], by: int) -> None:
        place = xs.index(self.cursor_x) + by if self.cursor_x in xs else 0
        self.point_at(xs[place % len(xs)])

    def focusOutEvent(self, event: QEvent) -> None:
        self.point_at(None)


def stops(chart: Chart) -> list[float]:
    """Returns the x of every point or bar that is on show."""
    measured = [series.x for series in chart.series if series.kind in MEASURED]
    return [x for x in np.unique(np.concatenate([[], *measured])).tolist() if _is_on_show(chart, x)]


def _is_on_show(chart: Chart, x: float) -> bool:
    return chart.x_range[0] <= x <= chart.x_range[1]


def nearest_stop(chart: Chart, x: float) -> float | None:
    """Returns the x of the nearest point or bar as the chart is drawn, which on a log axis is by ratio."""
    candidates = stops(chart)
    if not candidates:
        return None
    offsets = np.log(np.divide(candidates, x)) if chart.log_x else np.subtract(candidates, x)
    return candidates[int(np.abs(offsets).argmin())]


def readout(chart: Chart, x: float) -> list[str]:
    """Returns lines that give each series' value at this x."""
    lines = []
    for series in chart.series:
        if series.kind in MEASURED and (index := _index_at(series, x)) is not None:
            lines.append(_line(chart, series, index))
            if series.notes and series.notes[index]:
                lines.append(f"    {series.notes[index]}")
    if not lines:
        return []
    laws = [series for series in chart.series if series.kind == "exact-bars" and series.colour < 0]
    lines += [f"Exact: {_line(chart, law, index)}" for law in laws if (index := _index_at(law, x)) is not None]
    shown_x = round(x) if chart.whole_x else x
    return [f"{chart.x_label}: {shown_x:,}", *lines]


def _index_at(series: Series, x: float) -> int | None:
    reach = 0.5 * max(1, series.width) if series.kind in ("bars", "exact-bars") else 1e-9
    near = np.flatnonzero(np.abs(series.x - x) < reach)
    return int(near[0]) if len(near) else None


def _line(chart: Chart, series: Series, index: int) -> str:
    def written(value: float) -> str:
        if chart.percent_y:
            return percent(value)
        return f"{value:.3g}" if 0 < value < 1 else f"{value:,.2f}"

    line = written(series.y[index])
    if series.low is not None and series.high is not None and series.low is not series.high:
        line += f" ({written(series.low[index])} to {written(series.high[index])})"
    is_a_strategy = series.colour >= 0
    return f"{series.name}: {line}" if is_a_strategy else line
