"""A strategy without code: for each prisoner and each thing that they might see, what they say."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from threading import Event
from typing import Any, NamedTuple, Self

import numpy as np

from core.model.batch import Batch, Numbers
from core.model.errors import Refusal, TooLargeForTable, Warnings
from core.model.exact import Chance, Exact
from core.model.game import Game
from core.model.numerals import plural
from core.model.puzzle import Puzzle, Tables
from core.model.randomness import Randomness
from core.model.referee import Deal, Record
from core.model.strategy import Strategy

TABLE_KEY = "my-table"  # Of the strategy that plays it.
BLANK = "-"  # As it is written.
MOST_DEALS = 256  # So that every one can be drawn.
FEWEST_PRISONERS, MOST_PRISONERS = 2, 6
MOST_COLOURS = 8  # So that each has a name, and is one digit.

Said = int | None  # A colour, or None for a blank: the prisoner names no colour, and so is not right.
Seen = tuple[int, ...]  # The others' hats, in the order in which they stand.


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
        """Each set of hats that a prisoner might see."""
        return list(itertools.product(range(self.colours), repeat=self.prisoners - 1))

    def check(self) -> None:
        """Refuse a game that can have no table."""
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
        """The cell that this prisoner looks up. Their own hat makes no difference."""
        row = 0
        for place, hat in enumerate(hats):
            if place != prisoner and hat is not None:
                row = row * self.size.colours + hat
        return Cell(prisoner, row)

    def deals_using(self, cell: Cell) -> range:
        """The places, in the order of a proof, of the deals that use a cell. They differ only in one hat."""
        prisoners, colours = self.size
        step = colours ** (prisoners - 1 - cell.prisoner)
        hats_before, hats_after = divmod(cell.row, step)
        first = hats_before * colours * step + hats_after
        return range(first, first + colours * step, step)

    def cells_unlike(self, other: Self) -> Iterator[Cell]:
        """The cells that differ from those of another table of the same size."""
        for prisoner, (ours, theirs) in enumerate(zip(self.says, other.says, strict=True)):
            yield from (Cell(prisoner, row) for row, said in enumerate(ours) if said != theirs[row])

    def play(self, prisoner: int, hats: Sequence[int | None], colours: int) -> Said:
        return self[self.cell_for(prisoner, hats)]

    def lines(self) -> list[str]:
        """A line for each row, such as "0 2: 1 - 0": the hats seen, and what each prisoner then says."""
        rows = zip(self.size.rows, zip(*self.says, strict=True), strict=True)
        return [f"{written(seen)}: {written(says)}" for seen, says in rows]

    def one_word(self) -> str:
        """The table in a form that needs no quotation marks in any shell."""
        return "/".join(self.lines()).replace(" ", "")


def written(colours: Sequence[Said]) -> str:
    return " ".join(BLANK if colour is None else str(colour) for colour in colours)


def tables_of(puzzle: Puzzle[Any]) -> Tables:
    if puzzle.extras.tables is None:
        raise Refusal(f"A table cannot be played in {puzzle.key}.")
    return puzzle.extras.tables


def all_deals(size: Size) -> list[Deal]:
    """Every deal, in the order of a proof."""
    return list(itertools.product(range(size.colours), repeat=size.prisoners))


class Outcomes(NamedTuple):
    """How a table fares, with an entry for every deal."""

    won: Numbers
    successes: Numbers
    succeeded: Numbers


class TableStrategy(Strategy):
    """The strategy that plays the user's table.

    It needs no kernel: the deals are so few that the referee plays each once, and a batch looks them up.
    """

    key = TABLE_KEY
    title = "My table"
    explanation = "Each prisoner looks up the hats that they see in a table that you fill in."

    def __init__(self, puzzle: Puzzle[Any], table: Table | None) -> None:
        self.table = table
        self._puzzle = puzzle
        self.story = tables_of(puzzle).story
        self._referee = tables_of(puzzle).referee

    @property
    def uses_chance(self) -> bool:
        return False

    def unfit_reason(self, rules: Any) -> str | None:
        if self.table is None:
            return "needs a table to be filled in"
        return None if self.table.size == Size.of(rules) else f"needs {self.table.size}"

    def plan(self, rules: Any, base: int) -> list[str]:
        table = self._fitting(rules)
        steps = [
            "Each prisoner looks up the hats that they see, in order of their wearers’ numbers, "
            f"and guesses what follows the arrow. For {BLANK} they name no colour."
        ]
        for number, says in enumerate(table.says, base):
            entries = (f"{written(seen)} → {written([said])}" for seen, said in zip(table.size.rows, says, strict=True))
            unbroken = (entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)
            steps.append(f"Prisoner {number}:  {';   '.join(unbroken)}")
        return steps

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        return self._referee.record(game.rules, self._fitting(game.rules).play, deal, randomness)

    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        colours = self._fitting(game.rules).size.colours
        numbers = np.zeros(len(batch.deals), np.uint16)
        for hats in batch.deals.T:
            numbers *= colours
            numbers += hats
        batch.won[:] = self.outcomes.won.take(numbers)
        batch.successes[:] = self.outcomes.successes.take(numbers)
        if len(numbers):
            batch.succeeded[:] = self.outcomes.succeeded[numbers[0]]
        return ()

    def exact(self, rules: Any) -> Exact:
        if self.unfit_reason(rules):
            return Exact()
        won, successes, _succeeded = self.outcomes
        shares = np.bincount(successes, minlength=rules.prisoners + 1) / len(won)
        return Exact(Chance.of(Fraction(int(won.sum()), len(won))), float(successes.mean()), shares)

    def _fitting(self, rules: Any) -> Table:
        self.check_fit(rules)
        assert self.table is not None
        return self.table

    @cached_property
    def _rules(self) -> Any:
        """The rules of the game that the table fits."""
        assert self.table is not None
        return self._puzzle.rules(self.table.size._asdict())

    def _record(self, deal: Deal) -> Record[Any]:
        assert self.table is not None
        return self._referee.record(self._rules, self.table.play, deal, Randomness(seed=0, trial=1))

    @cached_property
    def records(self) -> list[Record[Any]]:
        """The referee's record of every deal."""
        assert self.table is not None
        return [self._record(deal) for deal in all_deals(self.table.size)]

    def carry_on_from(self, earlier: Self) -> None:
        """Keep an earlier table's records, and play again only the deals that use a changed cell."""
        table = self.table
        if table and earlier.table and table.size == earlier.table.size and self._referee is earlier._referee:
            changed = {place for cell in table.cells_unlike(earlier.table) for place in table.deals_using(cell)}
            records = enumerate(earlier.records)
            self.records = [self._record(record.deal) if place in changed else record for place, record in records]

    @cached_property
    def outcomes(self) -> Outcomes:
        records = self.records
        succeeded = np.array([record.succeeded for record in records])
        return Outcomes(np.array([record.won for record in records]), succeeded.sum(1, np.uint32), succeeded)
