"""Changing a document's table: one cell, or all of them at once."""

import functools
from collections.abc import Generator
from threading import Event

from PySide6.QtCore import QObject, Signal

from core.experiments.tables import tabulate
from core.model.errors import Refusal, TooLargeForTable
from core.model.game import Game
from core.model.strategy import Strategy
from core.model.table import TABLE_KEY, Cell, Said, Table
from core.model.table_kind import AnySize, AnyTable
from gui.models.document import Document
from gui.models.plan_search import PlanSearch
from gui.models.worker import Worker


def _tabulated(game: Game, strategy: Strategy, stop: Event) -> Generator[Table, None, None]:
    yield tabulate(game, strategy, stop)


class TableEditor(QObject):
    changed = Signal()

    def __init__(self, document: Document, search: PlanSearch) -> None:
        super().__init__(document)
        self.document = document
        self.search = search
        self.source: Strategy | None = None  # The one that is filling in the table, while it does.
        self._subject: object = None
        self._worker = Worker(self)
        self._worker.yielded.connect(self._take)
        self._worker.ended.connect(self._end)
        document.changed.connect(self._follow)
        search.changed.connect(self._follow)

    @property
    def size(self) -> AnySize:
        return self.document.experiment.table_size

    @property
    def too_large(self) -> TooLargeForTable | None:
        try:
            self.size.check()
        except TooLargeForTable as refusal:
            return refusal
        return None

    @property
    def set_aside(self) -> AnyTable | None:
        """The user's table, if it is for a game of another size."""
        table = self.document.experiment.table
        return table if table and not table.fits(self.document.experiment.rules) and not table.is_blank else None

    @property
    def table(self) -> AnyTable | None:
        """The table that can be filled in now. A blank one is no part of the document until it is."""
        if self.search.running and self.search.best:
            return self.search.best.table
        if self.too_large or self.set_aside:
            return None
        return self.document.experiment.table_or_blank

    @property
    def sources(self) -> list[Strategy]:
        """The other strategies, whether or not each could fill in a table."""
        offered = self.document.offered
        return [one for key, one in offered.items() if key != TABLE_KEY and isinstance(one, Strategy)]

    def say(self, cell: Cell, said: Said) -> None:
        self.search.stop()
        if isinstance(table := self.table, Table) and table[cell] != said:
            self.document.set_table("Change Table", table.with_cell(cell, said))

    def cycle(self, cell: Cell, by: int) -> None:
        """Move a cell on through the colours, and then to the blank."""
        if isinstance(table := self.table, Table):
            choices = [*range(table.size.colours), None]
            place = choices.index(table[cell]) + by
            self.say(cell, choices[place % len(choices)])

    def erase(self, cell: Cell) -> None:
        self.say(cell, None)

    def type_digit(self, cell: Cell, digit: int, base: int) -> Cell | None:
        """Take a colour, and return the cell for the next one, or None if the digit means nothing."""
        table = self.table
        if not isinstance(table, Table) or digit >= table.size.colours:
            return None
        self.say(cell, digit)
        if cell.row + 1 < len(table.says[cell.prisoner]):
            return cell._replace(row=cell.row + 1)
        return Cell(cell.prisoner + 1, 0) if cell.prisoner + 1 < len(table.says) else cell

    def clear(self) -> None:
        self.search.stop()
        self._stop()
        self.document.set_table("Clear Table", self.size.blank())

    def start_from(self, strategy: Strategy) -> None:
        self.search.stop()
        self.source = strategy
        self._subject = (self.size, self.table)
        self._worker.start(functools.partial(_tabulated, self.document.experiment.game, strategy))
        self.changed.emit()

    def resize_game(self, size: AnySize) -> None:
        self.document.edit_deal("Change Game", self.document.experiment.with_size(size))

    def _follow(self) -> None:
        """Stop filling in if the game or table has changed, so that a late table replaces no work."""
        if self.source and self._subject != (self.size, self.table):
            self._stop()
        self.changed.emit()

    def _stop(self) -> None:
        self._worker.cancel()
        self.source = None
        self.changed.emit()

    def _take(self, table: Table) -> None:
        self._stop()
        self.document.set_table("Fill Table", table)

    def _end(self, refusal: Refusal | None) -> None:
        self._stop()
        if refusal:
            self.document.refused.emit(refusal)
