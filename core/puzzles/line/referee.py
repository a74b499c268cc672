"""The referee of the line: each hears the calls behind and sees the hats ahead. The team wins if all are right."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.model.randomness import MISTAKES, Randomness
from core.model.record import Deal, Play
from core.puzzles.hat_games.colours import checked
from core.puzzles.hat_games.referee import HatReferee, HatTurn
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


class LineReferee(HatReferee[Rules, LineTurn]):
    def turns(self, rules: Rules, play: Play, deal: Deal, randomness: Randomness) -> list[LineTurn]:
        heard: tuple[int, ...] = ()
        turns = []
        for prisoner, shift in enumerate(mistakes(rules, randomness)):
            meant = checked(play(prisoner, heard, deal[prisoner + 1 :], rules.colours), rules.colours)
            call = (meant + shift) % rules.colours
            heard += (call,)
            turns.append(LineTurn(prisoner, call == deal[prisoner], call, meant))
        return turns

    def wins(self, turns: Sequence[LineTurn]) -> bool:
        return all(turn.succeeded for turn in turns)
