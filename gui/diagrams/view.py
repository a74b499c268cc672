"""A diagram in the window: a readout under the pointer, clicks and keys, and columns that glide when sorted."""

import math
from collections.abc import Collection

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.experiments.charts.counted import CountChart
from core.experiments.charts.lengths import LengthsChart
from core.experiments.charts.team import TeamChart
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.common.widgets import ARROWS, CHOOSING_KEYS, Readout, give_ring, scroller_of
from gui.diagrams.counted import CountDiagram
from gui.diagrams.lengths import LengthsDiagram
from gui.diagrams.team import TeamDiagram

SORTING_MILLISECONDS = 1100
MARGIN = 3  # Room for the outlines, in pixels.
LEAST_FRAME = 6  # The width of the one round the deal in the picture.

# A diagram's items are the deals that can be pointed at. Each is known by its place among the game's trials, from 0.
Diagram = TeamDiagram | CountDiagram | LengthsDiagram
DiagramChart = TeamChart | CountChart | LengthsChart


def diagram_of(chart: DiagramChart) -> Diagram:
    if isinstance(chart, LengthsChart):
        return LengthsDiagram(chart)
    return TeamDiagram(chart) if isinstance(chart, TeamChart) else CountDiagram(chart)


class DiagramView(QWidget):
    chosen = Signal(int, str)  # The item, and the key of the strategy that it was chosen under, if that is known.

    def __init__(self, name: str) -> None:
        super().__init__()
        self.diagram: Diagram | None = None
        self.look = Look()
        self.pointed: int | None = None
        self.readout = Readout(self)
        self._empty = ""
        self._marked: Collection[int] = ()
        self._shown: int | None = None
        self._is_framed = False
        self._picture: QPixmap | None = None  # So that pointing does not repaint every cell.
        self._sorting = QVariantAnimation(self, duration=SORTING_MILLISECONDS, startValue=0.0, endValue=1.0)
        self._sorting.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._sorting.valueChanged.connect(self._settle)
        self.setAccessibleName(name)
        give_ring(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, chart: DiagramChart | None, look: Look, empty: str = "") -> None:
        """Shows a chart, or with none, the words in `empty`."""
        before = self.diagram.chart if self.diagram else None
        self._sorting.stop()
        self.diagram = None if chart is None else diagram_of(chart)
        self.look = look
        self._empty = empty
        self.readout.restyle(look)
        self.setAccessibleDescription(empty if chart is None else f"{chart.title}. {chart.description}")
        self._lay_out()
        if _is_resorted(before, chart):
            self._settle(0.0)
            self._sorting.start()

    def mark(self, items: Collection[int]) -> None:
        """Outline these deals, until others are marked."""
        self._marked = items
        self.update()

    def mark_shown(self, item: int | None, in_sight: bool) -> None:
        """Notes the picture's deal, from which the arrow keys start. It is framed while the picture is in sight."""
        if (item, in_sight) != (self._shown, self._is_framed):
            self._shown, self._is_framed = item, in_sight
            self.update()

    def _shown_here(self) -> int | None:
        return self._shown if self._shown in self._items() else None

    def _lay_out(self) -> None:
        if isinstance(self.diagram, CountDiagram):  # What holds the view scrolls.
            needed = self.diagram.readable_height(self.width() - 2 * MARGIN, self.look.text)
            self.setMinimumHeight(math.ceil(needed) + 2 * MARGIN)
        if self.diagram:
            self.diagram.lay_out(QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN), self.look)
        self._picture = None
        self.point_at(self.pointed if self.pointed in self._items() else None)

    def _items(self) -> list[int]:
        return [item for row in self.diagram.rows() for item in row] if self.diagram else []

    def _settle(self, done: float) -> None:
        if isinstance(self.diagram, TeamDiagram | LengthsDiagram):
            self.diagram.settled = done
            self._picture = None
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _painted(self) -> QPixmap:
        sharpness = self.devicePixelRatioF()
        picture = QPixmap(self.size() * sharpness)
        picture.setDevicePixelRatio(sharpness)
        picture.fill(QColor(self.look.theme.paper))
        with QPainter(picture) as painter:
            canvas = Canvas(painter, self.look, QRectF(self.rect()))
            if self.diagram:
                self.diagram.paint(canvas)
            else:
                canvas.text(self.width() / 2, 0.4 * self.height(), self._empty, self.look.text, canvas.theme.muted)
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None or self._picture.devicePixelRatio() != self.devicePixelRatioF():
            self._picture = self._painted()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            canvas = Canvas(painter, self.look, QRectF(self.rect()))
            if self.diagram and self._is_framed and (shown := self._shown_here()) is not None:
                for outline in self.diagram.outlines(shown):
                    _point_out(canvas, outline)
            canvas.style(None, canvas.theme.ink, 1.6)
            for item in set(self._items()) & {*self._marked, self.pointed}:
                assert self.diagram and item is not None
                for outline in self.diagram.outlines(item):
                    painter.drawRoundedRect(outline.adjusted(-1, -1, 1, 1), 2, 2)

    def point_at(self, item: int | None, near: QPointF | None = None) -> None:
        self.pointed = item
        self.setCursor(Qt.CursorShape.ArrowCursor if item is None else Qt.CursorShape.PointingHandCursor)
        if self.diagram and item is not None:
            outlines = self.diagram.outlines(item)
            nearest = min(outlines, key=lambda one: (one.center() - (near or QPointF())).manhattanLength())
            top = QPointF(nearest.center().x(), nearest.top()).toPoint()
            lines = self.diagram.readout(item, self.look.base)
            if self._is_framed and item == self._shown:
                lines[0] += ", in the picture"
            self.readout.say(lines, top, round(nearest.width() / 2))
        else:
            self.readout.hide()
        self.update()

    def _go_to(self, item: int) -> None:
        """Points at an item, and scrolls it into sight."""
        assert self.diagram
        outline = self.diagram.outlines(item)[0].toRect()
        if (holder := scroller_of(self)) and (content := holder.widget()):
            middle = self.mapTo(content, outline.center())
            holder.ensureVisible(middle.x(), middle.y(), 0, outline.height() // 2 + MARGIN)
        self.point_at(item)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.diagram:
            self.point_at(self.diagram.item_at(event.position()), event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        diagram, point = self.diagram, event.position()
        if diagram and event.button() == Qt.MouseButton.LeftButton and (item := diagram.item_at(point)) is not None:
            self.chosen.emit(item, diagram.strategy_at(point))

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        rows = self.diagram.rows() if self.diagram else []
        if not rows or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif key in ARROWS:
            start = self._shown_here() if self.pointed is None else self.pointed
            self._go_to(_neighbour(rows, start, *ARROWS[key]))
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._go_to(rows[0][0] if key == Qt.Key.Key_Home else rows[-1][-1])
        elif self.pointed is not None and key in CHOOSING_KEYS:
            self.chosen.emit(self.pointed, "")
        else:
            event.ignore()


class LengthsView(DiagramView):
    """The grid of lengths. It draws the deal that was last pointed at, and a click or a digit picks a length."""

    picked = Signal(int)
    diagram: LengthsDiagram | None

    def show_chart(self, chart: LengthsChart, look: Look) -> None:
        before = self.diagram
        if before and (before.chart, self.look) == (chart, look):
            return
        self.draw(chart, look)
        assert self.diagram
        if before and before.chart.boxes == chart.boxes and (before.places != self.diagram.places).any():
            self.diagram.came_from = before.places
            self._settle(0.0)
            self._sorting.start()

    def point_at(self, item: int | None, near: QPointF | None = None) -> None:
        self.pointed = item
        self.setCursor(Qt.CursorShape.ArrowCursor if item is None else Qt.CursorShape.PointingHandCursor)
        if self.diagram and item is not None and item != self.diagram.example:
            self.diagram.example = item
            self._picture = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        length = self.diagram and self.diagram.length_at(event.position())
        if length and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(length)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.picked.emit(int(event.text()))
        else:
            super().keyPressEvent(event)


def _point_out(canvas: Canvas, outline: QRectF) -> None:
    """Frames a deal in a colour of its own, widely enough to leave a thin column in sight."""
    canvas.style(None, canvas.theme.series[1], 1.6)
    widening = max(1, (LEAST_FRAME - outline.width()) / 2)
    canvas.painter.drawRoundedRect(outline.adjusted(-widening, -1, widening, 2), 2, 2)


def _is_resorted(before: object, now: object) -> bool:
    if not (isinstance(before, TeamChart) and isinstance(now, TeamChart)):
        return False
    return before.grid is now.grid and before.sorted != now.sorted


def _neighbour(rows: list[list[int]], item: int | None, across: int, down: int) -> int:
    items = [one for row in rows for one in row]
    if item is None:
        return items[0]
    if across:
        return items[(items.index(item) + across) % len(items)]
    place = next(place for place, row in enumerate(rows) if item in row)
    other = rows[(place + down) % len(rows)]
    return other[min(rows[place].index(item), len(other) - 1)]
