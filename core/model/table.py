"""A strategy without code: for each prisoner and each thing that they might see, what they say."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

import numpy as np

from core.model.batch import Numbers
from core.model.errors import TooLargeForTable
from core.model.numerals import listed, plural, tiny
from core.model.referee import Deal, Play, Referee
from core.model.sight import ALL, NAMED, Sight, sight_of
from core.model.story import Story
from core.model.table_kind import AnyTable, Outcomes, TableKind

BLANK = "-"  # As it is written.
NEVER = "x"  # In place of an answer, in a row with more hats or fewer than that prisoner sees.
MOST_DEALS = 20_000
MOST_DRAWN_CELLS, MOST_DRAWN_PRISONERS = 1100, 10
DIGITS = 10  # With more colours than this, numbers cannot be run together.
NO_CALL = -1  # A blank, in an array.

Said = int | None  # A colour, or None for a blank: the prisoner names no colour, and so is not right.
Seen = tuple[int, ...]  # The hats in sight, in the order in which their wearers stand.


class Size(NamedTuple):
    """All that a table depends on."""

    prisoners: int
    colours: int
    sees: str = ALL

    @classmethod
    def of(cls, rules: Any) -> Self:
        return cls(rules.prisoners, rules.colours, rules.sees)

    def __str__(self) -> str:
        sight = "" if self.sees == ALL else f" (each sees: {NAMED.get(self.sees, self.sees).lower()})"
        return f"{plural(self.prisoners, 'prisoner')} and {plural(self.colours, 'colour')}{sight}"

    @property
    def deals(self) -> int:
        return int(self.colours**self.prisoners)

    @property
    def sight(self) -> Sight:
        return sight_of(self.sees, self.prisoners)

    def is_like(self, other: Self) -> bool:
        """Whether one table suits both, however each names its sight."""
        return self[:2] == other[:2] and self.sight == other.sight

    def rows_of(self, prisoner: int) -> list[Seen]:
        """Each set of hats that a prisoner might see."""
        return list(itertools.product(range(self.colours), repeat=len(self.sight[prisoner])))

    @property
    def column_lengths(self) -> list[int]:
        return [self.colours ** len(seen) for seen in self.sight]

    @property
    def can_be_drawn(self) -> bool:
        return self.prisoners <= MOST_DRAWN_PRISONERS and sum(self.column_lengths) <= MOST_DRAWN_CELLS

    def blank(self) -> "Table":
        return Table.blank(self)

    def check(self) -> None:
        if self.deals > MOST_DEALS:
            many = f"{self.deals:,}" if self.deals < 10**15 else f"about {tiny(math.log10(self.deals))}"
            plain = self._replace(sees=ALL)
            cause = f"A table has room for {MOST_DEALS:,} deals at most, and {plain} make {many}."
            raise TooLargeForTable(cause, self.smaller())

    def smaller(self, suits: Callable[[Self], bool] = lambda size: True) -> Self:
        """As many prisoners as have room, with the same colours, or still one for each prisoner."""
        sees = self.sees if self.sees in NAMED else ALL
        fewer = range(min(self.prisoners, MOST_DEALS.bit_length()), 1, -1)
        keeps_colours = self.colours != self.prisoners
        sizes = (type(self)(count, self.colours if keeps_colours else count, sees) for count in fewer)
        return next((size for size in sizes if size.deals <= MOST_DEALS and suits(size)), type(self)(3, 3, sees))


class Lookups(NamedTuple):
    """Arrays by deal, in the order of a proof, and by prisoner."""

    hats: Numbers
    cells: Numbers  # Which each prisoner looks up, with the table's columns laid end to end.
    starts: Numbers  # Of each prisoner's column, and then the end of the last.


@functools.lru_cache(maxsize=4)
def lookups(size: Size) -> Lookups:
    def digit_values(count: int) -> Numbers:
        return np.asarray(size.colours ** np.arange(count - 1, -1, -1))

    hats = np.arange(size.deals)[:, np.newaxis] // digit_values(size.prisoners) % size.colours
    starts = np.cumsum([0, *size.column_lengths])
    rows = np.column_stack([hats[:, list(seen)] @ digit_values(len(seen)) for seen in size.sight])
    return Lookups(hats, rows + starts[:-1], starts)


class Cell(NamedTuple):
    prisoner: int
    row: int


@dataclass(frozen=True)
class Table(AnyTable):
    heading = "# The hats seen: what each prisoner then says. Colours count from 0, and - is a blank."

    size: Size
    says: tuple[tuple[Said, ...], ...]  # By prisoner, and then by row.

    @classmethod
    def blank(cls, size: Size) -> Self:
        size.check()
        return cls.of_calls(size, np.full(lookups(size).starts[-1], NO_CALL))

    @classmethod
    def of_calls(cls, size: Size, calls: Numbers) -> Self:
        """The table whose columns, laid end to end, are these."""
        says = [None if call == NO_CALL else call for call in calls.tolist()]
        return cls(size, tuple(tuple(says[start:end]) for start, end in itertools.pairwise(lookups(size).starts)))

    @classmethod
    def of_function(cls, size: Size, play: Play) -> Self:
        """The table of a function that goes only by what it sees."""

        def said(prisoner: int, seen: Seen) -> Said:
            hats: list[int | None] = [None] * size.prisoners
            for other, hat in zip(sight[prisoner], seen, strict=True):
                hats[other] = hat
            return cast(Said, play(prisoner, tuple(hats), size.colours))

        sight = size.sight
        return cls(size, tuple(tuple(said(one, seen) for seen in size.rows_of(one)) for one in range(size.prisoners)))

    @cached_property
    def calls(self) -> Numbers:
        """The columns, laid end to end."""
        return np.array([NO_CALL if said is None else said for column in self.says for said in column], np.int32)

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
        """The cell that this prisoner looks up. Hats that they cannot see make no difference."""
        row = 0
        for other in self.size.sight[prisoner]:
            row = row * self.size.colours + (hats[other] or 0)
        return Cell(prisoner, row)

    def fits(self, rules: Any) -> bool:
        return self.size.is_like(Size.of(rules))

    def needs(self, rules: Any) -> str:
        return f"{self.size}, where each sees all the others" if self.size.sees == ALL != rules.sees else str(self.size)

    def play(self, prisoner: int, *view: Any) -> Said:
        return self[self.cell_for(prisoner, hats=view[0])]

    def plan(self, base: int) -> list[str]:
        steps = [
            "Each prisoner looks up the hats that they see, in order of their wearers’ numbers, "
            f"and guesses what follows the arrow. For {BLANK} they name no colour."
        ]
        size = self.size
        if not size.can_be_drawn:
            return [*steps, f"The table has {sum(size.column_lengths):,} entries, which are too many to print here."]
        for prisoner, says in enumerate(self.says):
            rows = zip(size.rows_of(prisoner), says, strict=True)
            entries = (f"{written(seen) or 'no hat'} → {written([said])}" for seen, said in rows)
            unbroken = (entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)
            others = [str(other + base) for other in size.sight[prisoner]]
            whom = f", who sees {listed(others)}" if others and size.sees != ALL else ""
            steps.append(f"Prisoner {prisoner + base}{whom}:  {';   '.join(unbroken)}")
        return steps

    def rows(self) -> Iterator[tuple[Seen, tuple[Said | str, ...]]]:
        """Yields each set of hats that anyone might see, with what each prisoner then says, or `NEVER`."""
        counts = [len(seen) for seen in self.size.sight]
        for count in sorted(set(counts)):
            views = self.size.rows_of(counts.index(count))
            never = (NEVER,) * len(views)
            columns = [says if own == count else never for own, says in zip(counts, self.says, strict=True)]
            yield from zip(views, zip(*columns, strict=True), strict=True)

    def lines(self) -> list[str]:
        """A line for each row, such as "0 2: 1 - 0", below any for what the rows cannot tell of the size."""
        return list(self._lines)

    @cached_property
    def _lines(self) -> list[str]:
        size = self.size
        lines = [] if size.sees == ALL else [f"sees: {size.sees.replace(' ', ', ')}"]
        if size.colours > DIGITS or not any(size.sight):
            lines.append(f"colours: {size.colours}")
        return lines + [f"{written(seen)}: {written(says)}" for seen, says in self.rows()]

    def one_word(self) -> str:
        text = "/".join(self.lines()).replace(": ", ":").replace(", ", ",")
        return text.replace(" ", "," if self.size.colours > DIGITS else "")


def written(colours: Sequence[Said | str]) -> str:
    return " ".join([BLANK if colour is None else str(colour) for colour in colours])


@dataclass(frozen=True)
class HatKind(TableKind):
    """How a puzzle of hats is played from a table. Its rules have `prisoners`, `colours` and `sees`."""

    referee: Referee[Any, Any]  # Who lets a prisoner name no colour.
    story: type[Story[Any]] | None
    colour_names: Sequence[str]
    may_pass: bool  # A blank is then a move within the rules. Otherwise it is a cell yet to be filled in.
    wins: Callable[[Any, Numbers, Numbers], Numbers]  # The referee's, from the rules and how many were right and wrong.

    explanation = "Each prisoner looks up the hats that they see in a table that you fill in."
    holds_any_plan = True

    def size(self, rules: Any) -> Size:
        return Size.of(rules)

    def deals(self, rules: Any) -> Numbers:
        return lookups(Size.of(rules)).hats

    def places(self, rules: Any, deals: Numbers) -> Numbers:
        numbers = np.zeros(len(deals), np.uint16)
        for hats in deals.T:
            numbers *= rules.colours
            np.add(numbers, hats, out=numbers, casting="unsafe")
        return numbers

    def counted(self, rules: Any) -> Numbers:
        return np.arange(Size.of(rules).deals)

    def outcomes(self, rules: Any, table: Table) -> Outcomes:
        return self.judge(rules, table.calls)

    def judge(self, rules: Any, calls: Numbers) -> Outcomes:
        """Have the referee judge a table's `calls` on every deal."""
        hats, cells, _starts = lookups(Size.of(rules))
        called = calls[cells]
        succeeded = called == hats
        wrong = ~succeeded & (called != NO_CALL)
        successes = succeeded.sum(1, np.uint32)
        return Outcomes(self.wins(rules, successes, wrong.sum(1)), successes, succeeded, wrong)

    def row_used(self, rules: Any, table: Table, prisoner: int, deal: Deal) -> int:
        return table.cell_for(prisoner, deal).row
