"""Where a table's cells stand: a band for each prisoner, as in the team grid, wrapped if it is too long."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF

from core.model.table import Cell, Size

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
        """The largest that needs no scrolling, or else the smallest."""
        layouts = [cls(size, width, text * scale) for scale in SCALES if text * scale >= SMALLEST_UNIT]
        return next((layout for layout in layouts if layout.height <= height), layouts[-1])

    @cached_property
    def rows(self) -> int:
        return len(self.size.rows)

    @cached_property
    def pitch(self) -> QPointF:
        across = max(NARROWEST_CELL, HAT_PITCH * self.size.prisoners + GAP)
        return QPointF(across + GAP, CELL_HEIGHT + GAP) * self.unit

    @cached_property
    def cell_width(self) -> float:
        return self.pitch.x() - GAP * self.unit

    @cached_property
    def in_a_line(self) -> int:
        """A multiple of the colours unless that wastes much room, so that the last hat is the same down a column."""
        room = max(1, int((self.width - HEADINGS_WIDTH * self.unit) / self.pitch.x()))
        wasted = room % self.size.colours
        return min(self.rows, room if wasted > room / 4 else room - wasted)

    @cached_property
    def left(self) -> float:
        """Of the headings. A narrow table stands in the middle, as its grid does."""
        spare = self.width - HEADINGS_WIDTH * self.unit - self.in_a_line * self.pitch.x()
        return max(0, spare / 2)

    @cached_property
    def band_height(self) -> float:
        return math.ceil(self.rows / self.in_a_line) * self.pitch.y() + BAND_GAP * self.unit

    @property
    def height(self) -> float:
        return self.size.prisoners * self.band_height

    @property
    def cells(self) -> list[Cell]:
        return [Cell(prisoner, row) for prisoner in range(self.size.prisoners) for row in range(self.rows)]

    def rect(self, cell: Cell) -> QRectF:
        """Its middle is on a whole pixel, as a stamp's is."""
        line, place = divmod(cell.row, self.in_a_line)
        x = self.left + (HEADINGS_WIDTH - GAP / 2) * self.unit + (place + 0.5) * self.pitch.x()
        y = cell.prisoner * self.band_height + (line + 0.5) * self.pitch.y() + BAND_GAP / 2 * self.unit
        width, height = self.cell_width, CELL_HEIGHT * self.unit
        return QRectF(round(x) - width / 2, round(y) - height / 2, width, height)

    def cells_between(self, top: float, bottom: float) -> list[Cell]:
        """Those of every line that reaches between these heights."""
        found = []
        for prisoner, first in itertools.product(range(self.size.prisoners), range(0, self.rows, self.in_a_line)):
            rect = self.rect(Cell(prisoner, first))
            if rect.top() <= bottom and rect.bottom() >= top:
                found += [Cell(prisoner, row) for row in range(first, min(first + self.in_a_line, self.rows))]
        return found

    def cell_at(self, point: QPointF) -> Cell | None:
        line = self.cells_between(point.y(), point.y())
        return next((cell for cell in line if self.rect(cell).contains(point)), None)

    def beside(self, cell: Cell, by: int) -> Cell:
        """In the order of reading, as far as either end."""
        cells = self.cells
        place = cells.index(cell) + by
        return cells[min(max(place, 0), len(cells) - 1)]

    def below(self, cell: Cell, by: int) -> Cell:
        column = [other for other in self.cells if other.row % self.in_a_line == cell.row % self.in_a_line]
        place = column.index(cell) + by
        return column[min(max(place, 0), len(column) - 1)]
