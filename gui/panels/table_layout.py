"""Where a table's cells stand: a band for each prisoner, beside their heading. Each kind of table paints its own."""

import itertools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from PySide6.QtCore import QPointF, QRectF

from core.model.puzzle import Puzzle
from core.model.table import Cell
from core.model.table_kind import AnySize
from gui.common.canvas import Canvas

# In units of the size of the type.
GAP = 0.45
HEADINGS_WIDTH = 6.4
SCALES = [percent / 100 for percent in range(200, 60, -5)]  # Of the ordinary type.
SMALLEST_UNIT = 11  # Pixels.


@dataclass(frozen=True)
class CellLayout(ABC):
    band_gap: ClassVar[float] = 0.9

    size: Any
    width: float
    unit: float
    room: float  # The height that it may fill.

    @classmethod
    def fitting(cls, size: AnySize, width: float, height: float, text: float) -> Self:
        """The largest layout that needs no scrolling, or else the smallest."""
        layouts = [cls(size, width, text * scale, height) for scale in SCALES if text * scale >= SMALLEST_UNIT]
        whole = (layout for layout in layouts if layout.height <= height and layout.left > GAP * layout.unit)
        return next(whole, layouts[-1])

    @cached_property
    def rows(self) -> list[int]:
        """How many cells each prisoner has."""
        return list(self.size.column_lengths)

    @property
    @abstractmethod
    def pitch(self) -> QPointF:
        """From one cell to the next, across and down."""

    @cached_property
    def cell_width(self) -> float:
        return self.pitch.x() - GAP * self.unit

    @cached_property
    def in_a_line(self) -> int:
        return max(self.rows)

    @cached_property
    def left(self) -> float:
        """The left edge of the headings. A narrow table stands in the middle, as its grid does."""
        spare = self.width - HEADINGS_WIDTH * self.unit - self.in_a_line * self.pitch.x()
        return max(0, spare / 2)

    @cached_property
    def tops(self) -> list[float]:
        """The top of each prisoner's band of cells, and then the bottom of the last."""
        bands = (math.ceil(rows / self.in_a_line) * self.pitch.y() + self.band_gap * self.unit for rows in self.rows)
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
        y = self.tops[cell.prisoner] + (line + 0.5) * self.pitch.y() + self.band_gap / 2 * self.unit
        width, height = self.cell_width, round(self.pitch.y() - GAP * self.unit)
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

    @property
    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def paint(self, canvas: Canvas, puzzle: Puzzle[Any], table: Any) -> None:
        """Paint the part of a table that is within the canvas's window."""

    @abstractmethod
    def sentence(self, puzzle: Puzzle[Any], table: Any, cell: Cell, base: int) -> str: ...
