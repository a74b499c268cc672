"""A plan for the boxes that is fixed beforehand: which boxes each prisoner opens, whatever they find."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from core.model.errors import TooLargeForTable
from core.model.numerals import listed, plural
from core.model.table import BLANK, Cell
from core.model.table_kind import AnyTable

MOST_BOXES = 8


class BoxSize(NamedTuple):
    prisoners: int
    opens: int

    def __str__(self) -> str:
        return f"{plural(self.prisoners, 'box')} with {plural(self.opens, 'opening')} each"

    @property
    def deals(self) -> int:
        return math.factorial(self.prisoners)

    @property
    def column_lengths(self) -> list[int]:
        return [self.prisoners] * self.prisoners

    @property
    def can_be_drawn(self) -> bool:
        return True

    def blank(self) -> "BoxTable":
        self.check()
        return BoxTable(((),) * self.prisoners)

    def check(self) -> None:
        if self.prisoners > MOST_BOXES:
            cause = f"A table has room for {MOST_BOXES} boxes at most, not {self.prisoners:,}."
            raise TooLargeForTable(cause, self.smaller())

    def smaller(self, suits: Callable[[Self], bool] = lambda size: True) -> Self:
        return next(filter(suits, (type(self)(count, count // 2) for count in range(MOST_BOXES, 1, -1))))


@dataclass(frozen=True)
class BoxTable(AnyTable):
    """Its cells are a prisoner and a box. It also fits a game with openings to spare."""

    heading = "# Each prisoner: the boxes that they open. Both count from 1, and - is none."

    opened: tuple[tuple[int, ...], ...]  # By prisoner, in the order in which they were ticked and are opened.

    @cached_property
    def size(self) -> BoxSize:  # type: ignore[override]
        return BoxSize(len(self.opened), max(1, *map(len, self.opened)))

    @property
    def is_blank(self) -> bool:
        return not any(self.opened)

    def __getitem__(self, cell: Cell) -> bool:
        return cell.row in self.opened[cell.prisoner]

    def toggled(self, cell: Cell, opens: int) -> Self:
        """The table with this cell ticked or unticked. One tick too many takes the place of the oldest."""
        opened, own = list(self.opened), self.opened[cell.prisoner]
        opened[cell.prisoner] = (
            tuple(box for box in own if box != cell.row) if self[cell] else (*own, cell.row)[-opens:]
        )
        return type(self)(tuple(opened))

    def fits(self, rules: Any) -> bool:
        return bool(rules.prisoners == self.size.prisoners and rules.opens >= self.size.opens)

    def play(self, prisoner: int, *view: Any) -> None:
        (boxes,) = view
        for box in self.opened[prisoner]:
            if boxes[box] == prisoner:
                return

    def choice(self, prisoner: int, base: int) -> str:
        """What a prisoner does, as a sentence."""
        boxes = [str(box + base) for box in self.opened[prisoner]]
        which = f"{'box' if len(boxes) == 1 else 'boxes'} {listed(boxes)}" if boxes else "no box"
        return f"Prisoner {prisoner + base} opens {which}."

    def plan(self, base: int) -> list[str]:
        choices = (self.choice(prisoner, base) for prisoner in range(len(self.opened)))
        return ["Each prisoner opens the boxes agreed for them, and stops on finding their number.", *choices]

    def lines(self) -> list[str]:
        rows = (" ".join(str(box + 1) for box in boxes) for boxes in self.opened)
        return [f"{prisoner}: {row or BLANK}" for prisoner, row in enumerate(rows, start=1)]

    def one_word(self) -> str:
        return "/".join(self.lines()).replace(" ", "")
