"""What the referees of hats share: a turn is one call, which succeeds if it names the prisoner's own hat."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from core.model.record import Attempt, Deal, Move, Record, Turn
from core.model.referee import Referee
from core.puzzles.hat_games.dealer import H

Hats = tuple[int | None, ...]  # As one prisoner in a circle sees them, with None for their own.


def seen_in_a_circle(deal: Deal, prisoner: int) -> Hats:
    return (*deal[:prisoner], None, *deal[prisoner + 1 :])


@dataclass(frozen=True)
class HatTurn(Turn):
    call: int | None  # None if no colour was named.

    @property
    def answer(self) -> int | None:
        return self.call

    def contrast(self, other: Self | None, base: int) -> str:
        return "chose no colour" if self.answer is None else f"chose colour {self.answer}"


HT = TypeVar("HT", bound=HatTurn)


class HatReferee(Referee[H, HT]):
    def attempt(self, record: Record[HT], prisoner: int, moves: tuple[Move, ...]) -> Attempt[HT]:
        """The user knows all that the prisoner knew, and makes the call in their place."""
        call = moves[0] if moves else None
        turn = replace(record.turns[prisoner], succeeded=call == record.deal[prisoner], call=call)
        return Attempt(moves, turn, finished=bool(moves))
