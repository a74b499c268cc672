"""The referee holds the deal, counts the openings and decides who succeeded."""

import functools
import operator
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

from core.boxes.rules import Rules, after_spy
from core.errors import IllegalMove
from core.puzzle import Deal, Play, Turn

LINGERING = "each prisoner learns how long the last one stayed, and at which end"
ONE_BIT = "each prisoner signals one bit to the next"


class Visit(NamedTuple):
    """What lingering tells the next prisoner."""

    seconds: int
    from_front: bool


class VisitOver(BaseException):
    """One box too many. Not an `Exception`, so that a strategy's `except Exception` lets it by."""


class NoSuchBox(IllegalMove, IndexError):
    """An `IndexError` too, which code written for a list may expect."""


@functools.lru_cache(maxsize=4)
def _numbers(size: int) -> list[int | None]:
    return list(range(size))


class Boxes(Sequence[int]):
    """The room, as one prisoner meets it. It reads like a list, and reading a box opens it."""

    __slots__ = ("__deal", "__opened", "__opens", "__shut")

    def __init__(self, deal: Deal, opens: int, opened: list[int]) -> None:
        self.__deal, self.__opens, self.__opened = deal, opens, opened
        self.__shut = _numbers(len(deal)).copy()  # Each box's number, or None once it is open.

    @property
    def opens(self) -> int:
        return self.__opens

    def __len__(self) -> int:
        return len(self.__deal)

    def __getitem__(self, box: Any) -> Any:
        # Most of a strategy file's time is spent here, so the lists do the checking.
        try:
            number = self.__shut[box]
            if number is None:
                return self.__deal[box]
            slip = self.__deal[number]
        except (IndexError, TypeError):
            pass
        else:
            if len(self.__opened) >= self.__opens:
                raise VisitOver
            self.__shut[number] = None
            self.__opened.append(number)
            return slip
        if isinstance(box, slice):
            return [self[place] for place in range(len(self))[box]]
        self.__no_such(box)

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
        return f"<{len(self)} boxes, {len(self.__opened)} of {self.__opens} openings used>"


def visit(rules: Rules, play: Play, slips: Deal, prisoner: int, *received: Any) -> Turn:
    """One prisoner's turn. Only a strategy with a channel is given `received`, or heard from."""
    opened: list[int] = []
    try:
        sent, overran = play(prisoner, Boxes(slips, rules.opens, opened), *received), False
    except VisitOver:
        sent, overran = None, True
    # Most who find their number stop there, which saves a search.
    found = bool(opened) and (slips[opened[-1]] == prisoner or slips.index(prisoner) in opened)
    if received:
        return Turn(prisoner, found, tuple(opened), overran, received=received[0], sent=sent)
    return Turn(prisoner, found, tuple(opened), overran)


def referee(rules: Rules, play: Play, deal: Deal, channel: str | None) -> list[Turn]:
    slips = after_spy(rules, deal)
    if not channel:
        return [visit(rules, play, slips, prisoner) for prisoner in range(rules.prisoners)]
    turns: list[Turn] = []
    for prisoner in range(rules.prisoners):
        turns.append(visit(rules, play, slips, prisoner, turns[-1].sent if turns else None))
    return turns


def referee_one(rules: Rules, play: Play, deal: Deal, prisoner: int, channel: str | None, signal: int | None) -> Turn:
    """Kernels write a signal as one number: the seconds doubled, plus one for the front."""
    received: Any = None
    if signal is not None:
        received = Visit(signal // 2, bool(signal % 2)) if channel == LINGERING else bool(signal)
    return visit(rules, play, after_spy(rules, deal), prisoner, *([received] if channel else []))
