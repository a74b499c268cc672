"""The referee of the line: each hears the calls behind and sees the hats ahead. The team wins if all are right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from core.model.batch import Numbers
from core.model.randomness import MISTAKES, Randomness
from core.model.record import Deal, Play
from core.model.referee import ByViews
from core.puzzles.hat_games.colours import checked
from core.puzzles.hat_games.referee import HatTurn, HeardReferee
from core.puzzles.hat_games.views import Views, are_few
from core.puzzles.line.rules import Rules


@dataclass(frozen=True)
class LineTurn(HatTurn):
    meant: int  # The call before any mistake.

    @property
    def answer(self) -> int:
        return self.meant

    @property
    def mistaken(self) -> bool:
        return self.call != self.meant

    def by_user(self, call: int | None, hat: int) -> Self:
        """The user says what they mean."""
        return replace(super().by_user(call, hat), meant=self.meant if call is None else call)


def mistakes(rules: Rules, randomness: Randomness) -> list[int]:
    """How many colours on from the one meant each call comes out. Every strategy meets the same ones."""
    shifts = [0] * rules.prisoners
    if rules.mistakes:
        stream = randomness.stream(MISTAKES)
        for prisoner in range(rules.prisoners):
            if stream.random() < rules.mistakes:
                shifts[prisoner] = 1 + stream.below(rules.colours - 1)
    for prisoner in randomness.forced:
        shifts[prisoner] = shifts[prisoner] or 1
    return shifts


class _LineViews(Views[Rules]):
    hears_calls = True

    def ask(self, play: Play, known: Deal, prisoner: int) -> int:
        colours = self.rules.colours
        return checked(play(prisoner, known[:prisoner], known[prisoner + 1 :], colours), colours)

    def won(self, right: Numbers, wrong: Numbers) -> Numbers:
        return right >= self.rules.prisoners


class LineReferee(HeardReferee[Rules, LineTurn]):
    def turns_after(
        self, rules: Rules, play: Play, deal: Deal, randomness: Randomness, earlier: Sequence[LineTurn]
    ) -> list[LineTurn]:
        turns = list(earlier)
        heard = tuple(turn.call for turn in turns)
        shifts = mistakes(rules, randomness)
        for prisoner in range(len(earlier), len(deal)):
            meant = checked(play(prisoner, heard, deal[prisoner + 1 :], rules.colours), rules.colours)
            call = (meant + shifts[prisoner]) % rules.colours
            heard += (call,)
            turns.append(LineTurn(prisoner, call == deal[prisoner], call, meant))
        return turns

    def wins(self, turns: Sequence[LineTurn]) -> bool:
        return all(turn.succeeded for turn in turns)

    def by_views(self, rules: Rules) -> ByViews | None:
        return _LineViews(rules) if are_few(rules) and not rules.mistakes else None
