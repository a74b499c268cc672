"""The cells of a table of boxes: a row for each prisoner, in which the boxes that they open are ticked."""

from typing import Any

from PySide6.QtCore import QPointF

from core.model.box_table import BoxSize, BoxTable
from core.model.puzzle import Puzzle
from core.model.table import Cell
from gui.common.canvas import Canvas
from gui.panels.table_layout import CellLayout

PITCH = QPointF(6, 2.6)  # In units of the size of the type.


class BoxLayout(CellLayout):
    size: BoxSize
    band_gap = 0

    @property
    def pitch(self) -> QPointF:
        return PITCH * self.unit

    @property
    def hint(self) -> str:
        return f"Tick the boxes that each prisoner opens: {self.size.opens} each."

    def paint(self, canvas: Canvas, puzzle: Puzzle[Any], table: BoxTable) -> None:
        theme, unit = canvas.theme, self.unit
        for prisoner, boxes in enumerate(table.opened):
            y = self.rect(Cell(prisoner, 0)).center().y()
            canvas.text(
                self.left, y - 0.45 * unit, f"Prisoner {canvas.number(prisoner)}", 0.92 * unit, theme.ink, True, 0
            )
            used = f"opens {len(boxes)} of {self.size.opens}"
            canvas.text(self.left, y + 0.6 * unit, used, 0.78 * unit, theme.muted, anchor=0)
        for cell in self.cells:
            rect, ticked = self.rect(cell), table[cell]
            x, y = rect.center().x(), rect.center().y()
            canvas.style(theme.tint(theme.good, 0.2) if ticked else theme.panel, theme.good if ticked else theme.rule)
            canvas.painter.drawRoundedRect(rect, 5, 5)
            canvas.text(x + 0.75 * unit, y, f"box {canvas.number(cell.row)}", unit, theme.ink, bold=ticked)
            if ticked:
                canvas.mark(x - 1.75 * unit, y, 0.62 * unit, good=True)
            else:
                canvas.style(theme.paper, theme.muted)
                canvas.circle(x - 1.75 * unit, y, 0.58 * unit)

    def sentence(self, puzzle: Puzzle[Any], table: BoxTable, cell: Cell, base: int) -> str:
        return f"{table.choice(cell.prisoner, base)} Some deals put their slip in box {cell.row + base}."
