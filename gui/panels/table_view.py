"""The widget in which a table's cells are clicked and typed."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from core.model.box_table import BoxSize
from core.model.referee import Deal
from core.model.table import DIGITS, Cell
from core.model.table_kind import AnySize, AnyTable
from gui.common.actions import is_shifted
from gui.common.canvas import Canvas
from gui.common.preferences import Preferences
from gui.models.table_editor import TableEditor
from gui.panels.table_boxes import BoxLayout
from gui.panels.table_cells import TableLayout
from gui.panels.table_layout import CellLayout

Key = Qt.Key
FIRST = Cell(0, 0)


def layout_of(size: AnySize, width: float, height: float, text: float) -> CellLayout:
    """The layout for a game of this size."""
    kind = BoxLayout if isinstance(size, BoxSize) else TableLayout
    return kind.fitting(size, width, height, text)


def outline(canvas: Canvas, rect: QRectF, colour: str, width: float = 2) -> None:
    canvas.style(None, colour, width)
    canvas.painter.drawRoundedRect(rect, 5, 5)


class TableCells(QAbstractScrollArea):
    pointed_changed = Signal()

    def __init__(self, editor: TableEditor, preferences: Preferences) -> None:
        super().__init__()
        self.editor = editor
        self.preferences = preferences
        self.table: AnyTable | None = None
        self.places: CellLayout | None = None
        self.current = FIRST  # Where the keys act.
        self.pointed: Cell | None = None  # By the pointer or the keys, whichever moved last.
        self.marked: list[Cell] = []  # Those that one deal uses.
        self.setAccessibleName("My table")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        editor.changed.connect(self._follow)
        preferences.changed.connect(self._follow)
        self._follow()

    def spot(self, cell: Cell) -> QPointF:
        """A cell's middle, in the viewport."""
        assert self.places is not None
        return self.places.rect(cell).center() - self._scrolled

    def sentence(self, cell: Cell) -> str:
        assert self.places is not None
        return self.places.sentence(self.editor.document.puzzle, self.table, cell, self.preferences.look.base)

    def show_cells_of(self, deal: Deal) -> None:
        """Outline the cells that a deal uses, until the table changes."""
        if self.table is None:
            return
        self.marked = [self.editor.cell_used(prisoner, deal) for prisoner in range(len(deal))]
        self._scroll_to(self.marked[0])
        self.viewport().update()

    @property
    def _scrolled(self) -> QPointF:
        return QPointF(0, self.verticalScrollBar().value())

    def _follow(self) -> None:
        before, table = self.table, self.editor.table
        self.table = table if table and table.size.can_be_drawn else None
        if before != self.table:
            self.marked = []
        if not (before and self.table and self.places and self.places.size == self.editor.size):
            self.current = FIRST
            self._point_at(None)
        self._lay_out()
        self._describe()

    def _lay_out(self) -> None:
        """Lay the table out, always leaving room for the scroll bar so that its coming changes nothing."""
        bar, text = self.verticalScrollBar(), self.preferences.look.text
        width = self.width() - bar.sizeHint().width()
        self.places = layout_of(self.editor.size, width, self.height(), text) if self.table else None
        height = round(self.places.height) if self.places else 0
        bar.setRange(0, max(0, height - self.height()))
        bar.setPageStep(self.height())
        bar.setSingleStep(2 * text)
        self.viewport().update()

    def _describe(self) -> None:
        self.setAccessibleDescription(self.sentence(self.current) if self.table else "")

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self.pointed:
            self.pointed = cell
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor)
            self.viewport().update()
            self.pointed_changed.emit()

    def _go_to(self, cell: Cell) -> None:
        self.current = cell
        self._scroll_to(cell)
        self._point_at(cell)
        self._describe()
        self.viewport().update()

    def _scroll_to(self, cell: Cell) -> None:
        assert self.places is not None
        rect, bar = self.places.rect(cell).adjusted(0, -4, 0, 4), self.verticalScrollBar()
        lowest = max(bar.value(), rect.bottom() - self.height())
        bar.setValue(round(min(lowest, rect.top())))

    def _cell_under(self, event: QMouseEvent) -> Cell | None:
        return self.places.cell_at(event.position() + self._scrolled) if self.places else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.table is None or self.places is None:
            return
        with QPainter(self.viewport()) as painter:
            painter.translate(-self._scrolled)
            canvas = Canvas(painter, self.preferences.look, QRectF(self.viewport().rect()).translated(self._scrolled))
            self.places.paint(canvas, self.editor.document.puzzle, self.table)
            for cell in self.marked:
                outline(canvas, self.places.rect(cell), canvas.theme.good, width=3.5)
            if self.pointed:
                outline(canvas, self.places.rect(self.pointed), canvas.theme.muted)
            if self.hasFocus():
                outline(canvas, self.places.rect(self.current), canvas.theme.ink)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)
        self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._cell_under(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_under(event):
            self.current = cell
            self._point_at(cell)
            backwards = is_shifted(event) or event.button() == Qt.MouseButton.RightButton
            self.editor.cycle(cell, -1 if backwards else 1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Count a quick second click, which a scroll area would drop."""
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.places and (cell := self._press(event, self.places)):
            self._go_to(cell)
        else:
            super().keyPressEvent(event)

    def _press(self, event: QKeyEvent, places: CellLayout) -> Cell | None:
        """Act on a key, and return the cell that is then current, or None if the key is not for the table."""
        cell, digit = self.current, event.key() - Key.Key_0
        if 0 <= digit < DIGITS and (typed_in := self.editor.type_digit(cell, digit, self.preferences.look.base)):
            return typed_in
        if event.key() in (Key.Key_Space, Key.Key_Return, Key.Key_Enter):
            self.editor.cycle(cell, -1 if is_shifted(event) else 1)
            return cell
        if event.key() in (Key.Key_Delete, Key.Key_Backspace):
            self.editor.erase(cell)
            return cell
        moves: dict[int, Cell] = {
            Key.Key_Left: places.beside(cell, -1),
            Key.Key_Right: places.beside(cell, 1),
            Key.Key_Up: places.below(cell, -1),
            Key.Key_Down: places.below(cell, 1),
            Key.Key_Home: cell._replace(row=0),
            Key.Key_End: cell._replace(row=places.rows[cell.prisoner] - 1),
        }
        return moves.get(event.key())
