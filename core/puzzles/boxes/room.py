"""The boxes as a strategy meets them."""

import operator
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from core.model.errors import IllegalMove
from core.model.record import Deal


class VisitOver(BaseException):
    """One box too many. Not an `Exception`, so that a strategy's `except Exception` lets it by."""


class NoSuchBox(IllegalMove, IndexError):
    """An `IndexError` too, which code written for a list may expect."""


class Boxes(Sequence[int]):
    """The room, as one prisoner meets it. It reads like a list, and reading a box opens it."""

    __slots__ = ("__deal", "__left", "__left_at", "__opens")

    def __init__(self, deal: Deal, opens: int, left_at: list[int]) -> None:
        """`left_at` is the referee's record: how many openings were left as each box was opened, or else 0."""
        self.__deal = deal
        self.__opens = self.__left = opens
        self.__left_at = left_at

    @property
    def opens(self) -> int:
        return self.__opens

    def __len__(self) -> int:
        return len(self.__deal)

    def __getitem__(self, box: Any) -> Any:
        # Most of a strategy file's time is spent here, so the list does the checking.
        try:
            if self.__left_at[box] == 0:
                left = self.__left
                if not left:
                    raise VisitOver
                self.__left_at[box] = left
                self.__left = left - 1
                return self.__deal[box]
        except (IndexError, TypeError):
            self.__no_such(box)
        if isinstance(box, slice):
            return [self[place] for place in range(len(self))[box]]
        return self.__deal[box]

    def __no_such(self, box: Any) -> NoReturn:
        try:
            number = int(operator.index(box))
        except TypeError:
            raise IllegalMove(f"a box's number must be a whole number, not {box!r:.60}") from None
        named = number if abs(number) < 10**20 else "with so large a number"
        raise NoSuchBox(f"there is no box {named}: in code, boxes count from 0 to {len(self) - 1}") from None

    def __iter__(self) -> Iterator[int]:
        return map(self.__getitem__, range(len(self)))

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        for box in range(len(self))[start:stop]:
            if self[box] == value:
                return box
        raise ValueError(f"{value!r} is not in those boxes")

    def copy(self) -> "Boxes":
        """A copy of closed boxes is no more open than they are."""
        return self

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> "Boxes":
        return self

    def __setitem__(self, *anything: Any, **at_all: Any) -> NoReturn:
        raise IllegalMove("the boxes cannot be changed: each prisoner must leave the room as they found it")

    __delitem__ = append = clear = extend = insert = pop = remove = reverse = sort = __setitem__

    def __repr__(self) -> str:
        return f"<{len(self)} boxes, {self.__opens - self.__left} of {self.__opens} openings used>"
