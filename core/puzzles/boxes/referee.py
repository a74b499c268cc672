"""The referee holds the deal, counts the openings and decides who succeeded."""

import functools
import operator
import sys
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple, NoReturn

from core.model.errors import IllegalMove
from core.model.puzzle import Deal, Play, Turn
from core.puzzles.boxes.rules import Rules, after_spy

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


def visit(rules: Rules, play: Play, slips: Deal, prisoner: int, *received: Any) -> Turn:
    """One prisoner's turn. Only a strategy with a channel is given `received`, or heard from."""
    left_at = [0] * len(slips)
    try:
        sent, overran = play(prisoner, Boxes(slips, rules.opens, left_at), *received), False
    except VisitOver:
        sent, overran = None, True
    found = left_at[slips.index(prisoner)] > 0
    if not _traced(play):
        return Turn(prisoner, found)
    opened = tuple(sorted(compress(range(len(slips)), left_at), key=left_at.__getitem__, reverse=True))
    if received:
        return Turn(prisoner, found, opened, overran, received=received[0], sent=sent)
    return Turn(prisoner, found, opened, overran)


def _traced(play: Play) -> bool:
    """A player that is only being counted sets `traced` to False, and its turns then say only who succeeded."""
    return getattr(play, "traced", True)


def _count(rules: Rules, play: Play, slips: Deal) -> list[Turn]:
    """The same visits, untraced, with nothing worked out twice."""
    size, opens, outcomes = len(slips), rules.opens, _outcomes(len(slips))
    turns = []
    for prisoner, own_box in enumerate(sorted(range(size), key=slips.__getitem__)):
        left_at = [0] * size
        try:  # noqa: SIM105 (`suppress` would add a tenth to the time of a turn.)
            play(prisoner, Boxes(slips, opens, left_at))
        except VisitOver:
            pass
        turns.append(outcomes[prisoner][left_at[own_box] > 0])
    return turns


@functools.lru_cache(maxsize=2)
def _outcomes(prisoners: int) -> list[tuple[Turn, Turn]]:
    return [(Turn(prisoner, False), Turn(prisoner, True)) for prisoner in range(prisoners)]


def referee(rules: Rules, play: Play, deal: Deal, channel: str | None) -> list[Turn]:
    slips = after_spy(rules, deal)
    if not _traced(play):
        return _count(rules, play, slips)
    turns: list[Turn] = []
    for prisoner in range(rules.prisoners):
        received = [turns[-1].sent if turns else None] if channel else []
        turns.append(visit(rules, play, slips, prisoner, *received))
    return turns


def referee_one(rules: Rules, play: Play, deal: Deal, prisoner: int, channel: str | None, signal: int | None) -> Turn:
    """Kernels write a signal as one number: the seconds doubled, plus one for the front."""
    received: Any = None
    if signal is not None:
        received = Visit(signal // 2, bool(signal % 2)) if channel == LINGERING else bool(signal)
    return visit(rules, play, after_spy(rules, deal), prisoner, *([received] if channel else []))
