"""A strategy table's cells: their layout, their painting, and the widget in which they are clicked."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from core.model.numerals import listed
from core.model.puzzle import Tables
from core.model.referee import Deal
from core.model.sight import ALL
from core.model.table import DIGITS, Cell, Said, Size, Table
from gui.common.canvas import Canvas
from gui.common.preferences import Preferences
from gui.models.table_editor import TableEditor
from gui.scenes.hats.people import hat_colours, hat_shape

# In units of the size of the type.
HAT_PITCH = 1.75
NARROWEST_CELL = 5.4
CELL_HEIGHT = 3.7
GAP = 0.45
BAND_GAP = 0.9
HEADINGS_WIDTH = 8.6
SCALES = (1.4, 1.3, 1.2, 1.1, 1.0, 0.92, 0.85, 0.78, 0.72, 0.65)  # Of the ordinary type.
SMALLEST_UNIT = 11  # Pixels.


@dataclass(frozen=True)
class TableLayout:
    size: Size
    width: float
    unit: float

    @classmethod
    def fitting(cls, size: Size, width: float, height: float, text: float) -> "TableLayout":
        """The largest layout that needs no scrolling, or else the smallest."""
        layouts = [cls(size, width, text * scale) for scale in SCALES if text * scale >= SMALLEST_UNIT]
        return next((layout for layout in layouts if layout.height <= height), layouts[-1])

    @cached_property
    def rows(self) -> list[int]:
        """How many cells each prisoner has."""
        return self.size.column_lengths

    @cached_property
    def pitch(self) -> QPointF:
        across = max(NARROWEST_CELL, HAT_PITCH * self.size.prisoners + GAP)
        return QPointF(across + GAP, CELL_HEIGHT + GAP) * self.unit

    @cached_property
    def cell_width(self) -> float:
        return self.pitch.x() - GAP * self.unit

    @cached_property
    def in_a_line(self) -> int:
        """The cells in a line: if room allows, a multiple of the colours, so that a column shares its last hat."""
        room = max(1, int((self.width - HEADINGS_WIDTH * self.unit) / self.pitch.x()))
        wasted = room % self.size.colours
        return min(max(self.rows), room if wasted > room / 4 else room - wasted)

    @cached_property
    def left(self) -> float:
        """The left edge of the headings. A narrow table stands in the middle, as its grid does."""
        spare = self.width - HEADINGS_WIDTH * self.unit - self.in_a_line * self.pitch.x()
        return max(0, spare / 2)

    @cached_property
    def tops(self) -> list[float]:
        """The top of each prisoner's band of cells, and then the bottom of the last."""
        bands = (math.ceil(rows / self.in_a_line) * self.pitch.y() + BAND_GAP * self.unit for rows in self.rows)
        return [0, *itertools.accumulate(bands)]

    @property
    def height(self) -> float:
        return self.tops[-1]

    @property
    def cells(self) -> list[Cell]:
        return [Cell(prisoner, row) for prisoner, rows in enumerate(self.rows) for row in range(rows)]

    def rect(self, cell: Cell) -> QRectF:
        """A cell's rectangle, with its middle on a whole pixel, as a stamp's is."""
        line, place = divmod(cell.row, self.in_a_line)
        x = self.left + (HEADINGS_WIDTH - GAP / 2) * self.unit + (place + 0.5) * self.pitch.x()
        y = self.tops[cell.prisoner] + (line + 0.5) * self.pitch.y() + BAND_GAP / 2 * self.unit
        width, height = self.cell_width, CELL_HEIGHT * self.unit
        return QRectF(round(x) - width / 2, round(y) - height / 2, width, height)

    def cells_between(self, top: float, bottom: float) -> list[Cell]:
        """The cells of every line that reaches between these heights."""
        found = []
        for prisoner, rows in enumerate(self.rows):
            for first in range(0, rows, self.in_a_line):
                rect = self.rect(Cell(prisoner, first))
                if rect.top() <= bottom and rect.bottom() >= top:
                    found += [Cell(prisoner, row) for row in range(first, min(first + self.in_a_line, rows))]
        return found

    def cell_at(self, point: QPointF) -> Cell | None:
        line = self.cells_between(point.y(), point.y())
        return next((cell for cell in line if self.rect(cell).contains(point)), None)

    def beside(self, cell: Cell, by: int) -> Cell:
        """The cell so far along in the order of reading, stopping at either end."""
        cells = self.cells
        place = cells.index(cell) + by
        return cells[min(max(place, 0), len(cells) - 1)]

    def below(self, cell: Cell, by: int) -> Cell:
        column = [other for other in self.cells if other.row % self.in_a_line == cell.row % self.in_a_line]
        place = column.index(cell) + by
        return column[min(max(place, 0), len(column) - 1)]


# From the top of a cell, in units of the size of the type.
SEEN_AT = 1.0
SAID_AT = 2.7
SAID_HEIGHT = 1.5


UNSEEN = -1  # Another's hat that is out of sight.


def _label(tables: Tables, said: Said, colours: int) -> str:
    if said is None:
        return "pass" if tables.may_pass else ""
    return f"{tables.colour_names[said]} {said}" if colours <= len(tables.colour_names) else str(said)


def _name(tables: Tables, colour: int, colours: int) -> str:
    return f"{tables.colour_names[colour]} ({colour})" if colours <= len(tables.colour_names) else f"colour {colour}"


def paint_table(canvas: Canvas, layout: TableLayout, tables: Tables, table: Table) -> None:
    """Paint the part of a table that is within the canvas's window."""
    size = table.size
    rows = [size.rows_of(prisoner) for prisoner in range(size.prisoners)]
    for prisoner in range(size.prisoners):
        _paint_heading(canvas, layout, prisoner)
    for cell in layout.cells_between(canvas.window.top(), canvas.window.bottom()):
        rect, said = layout.rect(cell), table[cell]
        seen = dict(zip(size.sight[cell.prisoner], rows[cell.prisoner][cell.row], strict=True))
        hats = [None if one == cell.prisoner else seen.get(one, UNSEEN) for one in range(size.prisoners)]
        x, y = rect.center().x(), rect.center().y()
        canvas.stamp(_draw_cell, x, y, layout.cell_width / 2, layout.unit, said, _label(tables, said, size.colours))
        _paint_seen(canvas, rect, layout.unit, hats)


def outline(canvas: Canvas, rect: QRectF, colour: str, width: float = 2) -> None:
    canvas.style(None, colour, width)
    canvas.painter.drawRoundedRect(rect, 5, 5)


def _paint_heading(canvas: Canvas, layout: TableLayout, prisoner: int) -> None:
    """Paint a prisoner's heading, which stays in sight while any of a long band is."""
    theme, unit = canvas.theme, layout.unit
    first, last = (layout.rect(Cell(prisoner, row)) for row in (0, layout.rows[prisoner] - 1))
    top = min(max(first.top(), canvas.window.top()), last.top())
    right = layout.left + (HEADINGS_WIDTH - 1.4 * GAP) * unit
    heading = f"Prisoner {prisoner + canvas.look.base}"
    canvas.text(layout.left, top + SEEN_AT * unit, heading, 0.92 * unit, theme.ink, bold=True, anchor=0)
    canvas.text(right, top + SEEN_AT * unit, "sees", 0.85 * unit, theme.muted, anchor=1)
    canvas.text(right, top + SAID_AT * unit, "and says", 0.85 * unit, theme.muted, anchor=1)
    if prisoner:
        rule = QRectF(layout.left, round(layout.tops[prisoner]), layout.width - 2 * layout.left, 1)
        canvas.painter.fillRect(rule, theme.rule)


def _paint_seen(canvas: Canvas, rect: QRectF, unit: float, hats: list[int | None]) -> None:
    middle, y = rect.center().x(), rect.top() + SEEN_AT * unit
    for place, hat in enumerate(hats):
        x = middle + (place - (len(hats) - 1) / 2) * HAT_PITCH * unit
        canvas.stamp(_draw_seen, x, y, unit, hat)


def _draw_seen(canvas: Canvas, unit: float, hat: int | None) -> None:
    """Draw a hat that is seen, a dot for one that is not, or for None a question mark for the prisoner's own."""
    canvas.painter.scale(1 / unit, 1 / unit)  # Type is measured in pixels.
    if hat is None or hat == UNSEEN:
        canvas.text(0, 0, "?" if hat is None else "·", unit, canvas.theme.muted, bold=True)
        return
    fill, ink = hat_colours(hat)
    shape = hat_shape()
    bounds = shape.boundingRect()
    across, down = 1.65 * unit / bounds.width(), 1.4 * unit / bounds.height()
    with canvas.placed(0, 0, 1) as painter:
        painter.scale(across, down)
        painter.translate(-bounds.center())
        canvas.style(fill, canvas.theme.muted, 0.8 / across)
        painter.drawPath(shape)
    canvas.text(0, -0.08 * unit, str(hat), (0.88 if hat < 10 else 0.66) * unit, ink, bold=True)


def _draw_cell(canvas: Canvas, half_width: float, unit: float, said: Said, words: str) -> None:
    """Draw a cell with what is said, but not what is seen."""
    canvas.painter.scale(1 / half_width, 1 / half_width)  # Type is measured in pixels.
    theme, height = canvas.theme, CELL_HEIGHT * unit
    rect = QRectF(-half_width, -height / 2, 2 * half_width, height)
    canvas.style(theme.panel)
    canvas.painter.drawRoundedRect(rect, 5, 5)

    fill, ink = (theme.panel, theme.muted) if said is None else hat_colours(said)
    margin = 0.25 * unit
    top = rect.top() + (SAID_AT - SAID_HEIGHT / 2) * unit
    patch = QRectF(rect.left() + margin, top, rect.width() - 2 * margin, SAID_HEIGHT * unit)
    canvas.style(fill, theme.muted, 0.8, dashed=said is None)
    canvas.painter.drawRoundedRect(patch, 4, 4)
    canvas.text(0, patch.center().y(), words, 0.9 * unit, ink, said is not None)


Key = Qt.Key
FIRST = Cell(0, 0)


def _is_shifted(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class TableCells(QAbstractScrollArea):
    pointed_changed = Signal()

    def __init__(self, editor: TableEditor, preferences: Preferences) -> None:
        super().__init__()
        self.editor = editor
        self.preferences = preferences
        self.table: Table | None = None
        self.places: TableLayout | None = None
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
        assert self.table is not None
        tables, said = self.editor.tables, self.table[cell]
        size, base = self.table.size, self.preferences.look.base
        hats = zip(size.sight[cell.prisoner], size.rows_of(cell.prisoner)[cell.row], strict=True)
        each = [
            _name(tables, hat, size.colours) + ("" if size.sees == ALL else f" on {one + base}") for one, hat in hats
        ]
        seen = listed(each) if each else "no hat"
        blank = "passes" if tables.may_pass else "says nothing yet"
        does = blank if said is None else f"says {_name(tables, said, size.colours)}"
        return f"Prisoner {cell.prisoner + base} sees {seen}, and {does}."

    def show_cells_of(self, deal: Deal) -> None:
        """Outline the cells that a deal uses, until the table changes."""
        if self.table is None:
            return
        self.marked = [self.table.cell_for(prisoner, deal) for prisoner in range(len(deal))]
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
        if not (before and self.table and before.size == self.table.size):
            self.current = FIRST
            self._point_at(None)
        self._lay_out()
        self._describe()

    def _lay_out(self) -> None:
        """Lay the table out, always leaving room for the scroll bar so that its coming changes nothing."""
        bar, text = self.verticalScrollBar(), self.preferences.look.text
        width = self.width() - bar.sizeHint().width()
        self.places = TableLayout.fitting(self.table.size, width, self.height(), text) if self.table else None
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
            paint_table(canvas, self.places, self.editor.tables, self.table)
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
        """Change the cell that is clicked. The second press of a double click comes here too."""
        if cell := self._cell_under(event):
            self.current = cell
            self._point_at(cell)
            backwards = _is_shifted(event) or event.button() == Qt.MouseButton.RightButton
            self.editor.cycle(cell, -1 if backwards else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.places and (cell := self._press(event, self.places)):
            self._go_to(cell)
        else:
            super().keyPressEvent(event)

    def _press(self, event: QKeyEvent, places: TableLayout) -> Cell | None:
        """Act on a key, and return the cell that is then current, or None if the key is not for the table."""
        cell, digit = self.current, event.key() - Key.Key_0
        if 0 <= digit < min(places.size.colours, DIGITS):
            self.editor.say(cell, digit)
            return places.beside(cell, 1)
        if event.key() in (Key.Key_Space, Key.Key_Return, Key.Key_Enter):
            self.editor.cycle(cell, -1 if _is_shifted(event) else 1)
            return cell
        if event.key() in (Key.Key_Delete, Key.Key_Backspace):
            self.editor.say(cell, None)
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
