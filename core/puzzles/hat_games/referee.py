"""What the referees of hats share: a turn is one call, which succeeds if it names the prisoner's own hat."""

import functools
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from core.model.randomness import Randomness
from core.model.record import Attempt, Deal, Move, Play, Record, Turn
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

    def by_user(self, call: int | None, hat: int) -> Self:
        return replace(self, succeeded=call == hat, call=call)

    def contrast(self, other: Self | None, base: int) -> str:
        return "chose no colour" if self.answer is None else f"chose colour {self.answer}"


HT = TypeVar("HT", bound=HatTurn)


class HatReferee(Referee[H, HT]):
    def attempt(self, record: Record[HT], prisoner: int, moves: tuple[Move, ...]) -> Attempt[HT]:
        """The user knows all that the prisoner knew, and makes the call in their place."""
        turn = record.turns[prisoner].by_user(moves[0] if moves else None, record.deal[prisoner])
        turns = self.turns_with(record, turn) if moves else None
        if turns is None:
            return Attempt(moves, turn, finished=bool(moves))
        succeeded = tuple(one.succeeded for one in turns)
        team = replace(record, won=self.wins(turns), succeeded=succeeded, turns=dict(enumerate(turns)))
        return Attempt(moves, turn, finished=True, team=team)

    def turns_with(self, record: Record[HT], users: HT) -> list[HT] | None:
        """Everyone's turn, had the user's been among them. None if that cannot be known."""
        turns = [record.turns[prisoner] for prisoner in range(len(record.deal))]
        earlier, later = turns[: users.prisoner], turns[users.prisoner + 1 :]
        if record.resume:
            return record.resume([*earlier, users])
        return [*earlier, users, *later]


class HeardReferee(HatReferee[H, HT]):
    """Calls are made in order and heard, so another call may change all that follow it."""

    @abstractmethod
    def turns_after(self, rules: H, play: Play, deal: Deal, randomness: Randomness, earlier: Sequence[HT]) -> list[HT]:
        """The earlier turns, and then the rest."""

    def turns(self, rules: H, play: Play, deal: Deal, randomness: Randomness) -> list[HT]:
        return self.turns_after(rules, play, deal, randomness, ())

    def record(self, rules: H, play: Play, deal: Deal, randomness: Randomness) -> Record[HT]:
        resume = functools.partial(self.turns_after, rules, play, deal, randomness)
        return replace(super().record(rules, play, deal, randomness), resume=resume)

    def turns_with(self, record: Record[HT], users: HT) -> list[HT] | None:
        is_last = users.prisoner == len(record.deal) - 1
        others_hear_a_change = users.call != record.turns[users.prisoner].call and not is_last
        if others_hear_a_change and not record.resume:
            return None
        return super().turns_with(record, users)
