"""A strategy without code: for each prisoner and each thing that they might see, what they say."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from core.model.errors import TooLargeForTable
from core.model.numerals import plural
from core.model.referee import Referee
from core.model.story import Story

TABLE_KEY = "my-table"  # Of the strategy that plays it.
BLANK = "-"  # As it is written.
MOST_DEALS = 256  # So that every one can be drawn.
FEWEST_PRISONERS, MOST_PRISONERS = 2, 6
MOST_COLOURS = 8  # So that each has a name, and is one digit.

Said = int | None  # A colour, or None for a blank: the prisoner names no colour, and so is not right.
Seen = tuple[int, ...]  # The others' hats, in the order in which they stand.


class Tables(NamedTuple):
    """What a puzzle brings if it can be played from a table. Its rules have `prisoners` and `colours`."""

    referee: Referee[Any, Any]  # Who lets a prisoner name no colour.
    story: type[Story[Any]]
    colour_names: Sequence[str]
    may_pass: bool  # A blank is then a move within the rules. Otherwise it is a cell yet to be filled in.


class Size(NamedTuple):
    prisoners: int
    colours: int

    @classmethod
    def of(cls, rules: Any) -> Self:
        return cls(rules.prisoners, rules.colours)

    def __str__(self) -> str:
        return f"{plural(self.prisoners, 'prisoner')} and {plural(self.colours, 'colour')}"

    @property
    def deals(self) -> int:
        return int(self.colours**self.prisoners)

    @property
    def rows(self) -> list[Seen]:
        """All that a prisoner might see."""
        return list(itertools.product(range(self.colours), repeat=self.prisoners - 1))

    def check(self) -> None:
        """Refuses a game that can have no table."""
        if self.prisoners < FEWEST_PRISONERS:
            cause = f"A table needs at least {FEWEST_PRISONERS} prisoners."
        elif self.prisoners > MOST_PRISONERS:
            cause = f"A table has room for {MOST_PRISONERS} prisoners at most, and this game has {self.prisoners:,}."
        elif self.colours > MOST_COLOURS:
            cause = f"A table has room for {MOST_COLOURS} colours at most, and this game has {self.colours:,}."
        elif self.deals > MOST_DEALS:
            cause = f"A table has room for {MOST_DEALS} deals at most, and {self} make {self.deals:,}."
        else:
            return
        smaller = Size(3, min(3, self.colours) if self.colours > 1 else 2)
        raise TooLargeForTable(cause, smaller)


class Cell(NamedTuple):
    prisoner: int
    row: int


@dataclass(frozen=True)
class Table:
    size: Size
    says: tuple[tuple[Said, ...], ...]  # By prisoner, and then by row.

    @classmethod
    def blank(cls, size: Size) -> Self:
        size.check()
        return cls(size, ((None,) * len(size.rows),) * size.prisoners)

    def __getitem__(self, cell: Cell) -> Said:
        return self.says[cell.prisoner][cell.row]

    def with_cell(self, cell: Cell, said: Said) -> Self:
        says = [list(column) for column in self.says]
        says[cell.prisoner][cell.row] = said
        return replace(self, says=tuple(map(tuple, says)))

    @property
    def blanks(self) -> int:
        return sum(column.count(None) for column in self.says)

    @property
    def is_blank(self) -> bool:
        return all(said is None for column in self.says for said in column)

    def cell_for(self, prisoner: int, hats: Sequence[int | None]) -> Cell:
        """The one that this prisoner looks up. Their own hat makes no difference."""
        row = 0
        for place, hat in enumerate(hats):
            if place != prisoner and hat is not None:
                row = row * self.size.colours + hat
        return Cell(prisoner, row)

    def deals_using(self, cell: Cell) -> range:
        """Their places in the order of a proof. They differ only in this prisoner's own hat."""
        prisoners, colours = self.size
        step = colours ** (prisoners - 1 - cell.prisoner)
        hats_before, hats_after = divmod(cell.row, step)
        first = hats_before * colours * step + hats_after
        return range(first, first + colours * step, step)

    def cells_unlike(self, other: Self) -> Iterator[Cell]:
        """The other is of the same size."""
        for prisoner, (ours, theirs) in enumerate(zip(self.says, other.says, strict=True)):
            yield from (Cell(prisoner, row) for row, said in enumerate(ours) if said != theirs[row])

    def play(self, prisoner: int, hats: Sequence[int | None], colours: int) -> Said:
        return self[self.cell_for(prisoner, hats)]

    def lines(self) -> list[str]:
        """A row each, such as "0 2: 1 - 0": the hats seen, and what each prisoner says on seeing them."""
        rows = zip(self.size.rows, zip(*self.says, strict=True), strict=True)
        return [f"{written(seen)}: {written(says)}" for seen, says in rows]

    def one_word(self) -> str:
        """The same rows, in a form that needs no quotation marks in any shell."""
        return "/".join(self.lines()).replace(" ", "")


def written(colours: Sequence[Said]) -> str:
    return " ".join(BLANK if colour is None else str(colour) for colour in colours)
