"""Changing a document's table: one cell, or all of them at once."""

import functools
from collections.abc import Generator
from threading import Event

from PySide6.QtCore import QObject, Signal

from core.experiments.tables import tabulate
from core.model.box_table import BoxTable
from core.model.errors import Refusal, TooLargeForTable
from core.model.game import Game
from core.model.referee import Deal
from core.model.strategy import Strategy
from core.model.table import Cell, Said, Table
from core.model.table_kind import AnySize, AnyTable
from core.model.table_strategy import TABLE_KEY, kind_of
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
        self.kind = kind_of(document.puzzle)
        self._dropped: tuple[BoxTable, Cell] | None = None  # A table, and the tick that it lost to make room.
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

    @property
    def dropped(self) -> Cell | None:
        """The tick that has just made way for a newer one."""
        return self._dropped[1] if self._dropped and self._dropped[0] == self.table else None

    def cell_used(self, prisoner: int, deal: Deal) -> Cell:
        return Cell(prisoner, self.kind.row_used(self.document.experiment.rules, self.table, prisoner, deal))

    def say(self, cell: Cell, said: Said) -> None:
        self.search.stop()
        if isinstance(table := self.table, Table) and table[cell] != said:
            self.document.set_table("Change Table", table.with_cell(cell, said))

    def cycle(self, cell: Cell, by: int) -> None:
        """Tick or untick a box, or move a cell on through the colours and then to the blank."""
        if isinstance(table := self.table, BoxTable):
            self._toggle(table, cell)
        elif isinstance(table, Table):
            choices = [*range(table.size.colours), None]
            place = choices.index(table[cell]) + by
            self.say(cell, choices[place % len(choices)])

    def _toggle(self, table: BoxTable, cell: Cell) -> None:
        opens, before = self.document.experiment.rules.opens, table.opened[cell.prisoner]
        changed = table.toggled(cell, opens)
        was_full = len(before) == opens and not table[cell]
        self._dropped = (changed, cell._replace(row=before[0])) if was_full else None
        self.document.set_table("Change Table", changed)

    def erase(self, cell: Cell) -> None:
        if isinstance(table := self.table, BoxTable) and table[cell]:
            self._toggle(table, cell)
        else:
            self.say(cell, None)

    def type_digit(self, cell: Cell, digit: int, base: int) -> Cell | None:
        """Take a box's number or a colour, and return the cell to go on from, or None if there is no such thing."""
        table, rules = self.table, self.document.experiment.rules
        if isinstance(table, BoxTable) and 0 <= digit - base < rules.prisoners:
            cell = following = cell._replace(row=digit - base)
            is_last = not table[cell] and len(table.opened[cell.prisoner]) + 1 == rules.opens
            self._toggle(table, cell)
        elif isinstance(table, Table) and digit < rules.colours:
            is_last = cell.row + 1 == len(table.says[cell.prisoner])
            following = cell if is_last else cell._replace(row=cell.row + 1)
            self.say(cell, digit)
        else:
            return None
        return Cell(cell.prisoner + 1, 0) if is_last and cell.prisoner + 1 < rules.prisoners else following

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
