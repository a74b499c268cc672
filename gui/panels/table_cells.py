"""The cells of a table of hats: each shows the hats that are seen, above what is then said."""

import math
from functools import cached_property
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from core.model.numerals import listed
from core.model.puzzle import Puzzle
from core.model.sight import ALL
from core.model.table import Cell, HatKind, Said, Size, Table
from core.model.table_strategy import hat_kind_of
from gui.common.canvas import Canvas
from gui.panels.table_layout import GAP, HEADINGS_WIDTH, CellLayout
from gui.scenes.hats.people import hat_colours, hat_shape

HINT = "Click a cell to change what is said, or a deal to see which cells it uses."

# In units of the size of the type.
HAT_PITCH = 1.75
NARROWEST_CELL = 5.4
SHORTEST_CELL, TALLEST_CELL = 3.9, 5.7


class TableLayout(CellLayout):
    size: Size

    @cached_property
    def across(self) -> float:
        return (max(NARROWEST_CELL, HAT_PITCH * self.size.prisoners + GAP) + GAP) * self.unit

    @cached_property
    def pitch(self) -> QPointF:
        """Cells that can grow no wider grow taller, while there is room."""
        lines = sum(math.ceil(rows / self.in_a_line) for rows in self.rows)
        to_fill = (self.room - 1 - len(self.rows) * self.band_gap * self.unit) / lines
        shortest, tallest = ((height + GAP) * self.unit for height in (SHORTEST_CELL, TALLEST_CELL))
        return QPointF(self.across, min(max(to_fill, shortest), tallest))

    @cached_property
    def in_a_line(self) -> int:
        """The cells in a line: if room allows, a multiple of the colours, so that a column shares its last hat."""
        room = max(1, int((self.width - HEADINGS_WIDTH * self.unit) / self.across))
        wasted = room % self.size.colours
        return min(max(self.rows), room if wasted > room / 4 else room - wasted)

    @property
    def hint(self) -> str:
        return HINT if self.size.sees == ALL else f"{HINT} A dot is a hat out of sight."

    def paint(self, canvas: Canvas, puzzle: Puzzle[Any], table: Table) -> None:
        tables, size = hat_kind_of(puzzle), table.size
        rows = [size.rows_of(prisoner) for prisoner in range(size.prisoners)]
        for prisoner in range(size.prisoners):
            _paint_heading(canvas, self, prisoner)
        for cell in self.cells_between(canvas.window.top(), canvas.window.bottom()):
            rect, said = self.rect(cell), table[cell]
            seen = dict(zip(size.sight[cell.prisoner], rows[cell.prisoner][cell.row], strict=True))
            hats = [None if one == cell.prisoner else seen.get(one, UNSEEN) for one in range(size.prisoners)]
            x, y = rect.center().x(), rect.center().y()
            words = _label(tables, said, size.colours)
            canvas.stamp(_draw_cell, x, y, self.cell_width / 2, rect.height(), self.unit, said, words)
            _paint_seen(canvas, rect, self.unit, hats)

    def sentence(self, puzzle: Puzzle[Any], table: Table, cell: Cell, base: int) -> str:
        tables, said = hat_kind_of(puzzle), table[cell]
        size = table.size
        hats = zip(size.sight[cell.prisoner], size.rows_of(cell.prisoner)[cell.row], strict=True)
        each = [
            _name(tables, hat, size.colours) + ("" if size.sees == ALL else f" on {one + base}") for one, hat in hats
        ]
        seen = listed(each) if each else "no hat"
        blank = "passes" if tables.may_pass else "says nothing yet"
        does = blank if said is None else f"says {_name(tables, said, size.colours)}"
        return f"Prisoner {cell.prisoner + base} sees {seen}, and {does}."


# From the top of a cell, in units of the size of the type.
SEEN_AT = 1.0
SAID_TOP = 1.95
SAID_AT = 3.0

UNSEEN = -1  # Another's hat that is out of sight.


def _label(tables: HatKind, said: Said, colours: int) -> str:
    if said is None:
        return "pass" if tables.may_pass else ""
    return f"{tables.colour_names[said]} {said}" if colours <= len(tables.colour_names) else str(said)


def _name(tables: HatKind, colour: int, colours: int) -> str:
    return f"{tables.colour_names[colour]} ({colour})" if colours <= len(tables.colour_names) else f"colour {colour}"


def _paint_heading(canvas: Canvas, layout: TableLayout, prisoner: int) -> None:
    """Paint a prisoner's heading, which stays in sight while any of a long band is."""
    theme, unit = canvas.theme, layout.unit
    first, last = (layout.rect(Cell(prisoner, row)) for row in (0, layout.rows[prisoner] - 1))
    top = min(max(first.top(), canvas.window.top()), last.top())
    heading = f"Prisoner {prisoner + canvas.look.base}"
    canvas.text(layout.left, top + 0.6 * unit, heading, 0.92 * unit, theme.ink, bold=True, anchor=0)
    canvas.text(layout.left, top + 1.8 * unit, "sees these,", 0.85 * unit, theme.muted, anchor=0)
    canvas.text(layout.left, top + SAID_AT * unit, "and says", 0.85 * unit, theme.muted, anchor=0)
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


def _draw_cell(canvas: Canvas, half_width: float, height: float, unit: float, said: Said, words: str) -> None:
    """Draw a cell with what is said, but not what is seen."""
    canvas.painter.scale(1 / half_width, 1 / half_width)  # Type is measured in pixels.
    theme = canvas.theme
    rect = QRectF(-half_width, -height / 2, 2 * half_width, height)
    canvas.style(theme.panel)
    canvas.painter.drawRoundedRect(rect, 5, 5)

    fill, ink = (theme.panel, theme.muted) if said is None else hat_colours(said)
    margin = 0.25 * unit
    patch = rect.adjusted(margin, SAID_TOP * unit, -margin, -margin)
    canvas.style(fill, theme.muted, 0.8, dashed=said is None)
    canvas.painter.drawRoundedRect(patch, 4, 4)
    canvas.text(0, patch.center().y(), words, unit, ink, said is not None)
