"""The settings of the line of hats, and its referee. Prisoner 0 is at the back."""

from typing import NamedTuple

from core.model.puzzle import Deal, Play, Turn
from core.model.randomness import MISTAKES, Randomness
from core.model.settings import Setting
from core.puzzles.hat_games.colours import MAX_HATS, checked


class Rules(NamedTuple):
    prisoners: int
    colours: int
    mistakes: float


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners stand in the line.", int, 10, 1, MAX_HATS),
    Setting("colours", "Colours", "How many colours a hat can have.", int, 3, 2, MAX_HATS, aliases=("colors",)),
    Setting("mistakes", "Mistakes", "The chance that a call comes out as another colour.", float, 0.0, 0, 1),
)


def mistakes(rules: Rules, randomness: Randomness) -> list[int]:
    """How many colours on from the one meant each call comes out. Every strategy meets the same ones."""
    chance = randomness.stream(MISTAKES)
    shifts = [0] * rules.prisoners
    for prisoner in range(rules.prisoners if rules.mistakes else 0):
        if chance.random() < rules.mistakes:
            shifts[prisoner] = 1 + chance.below(rules.colours - 1)
    for prisoner in randomness.forced:
        shifts[prisoner] = shifts[prisoner] or 1
    return shifts


def referee(rules: Rules, play: Play, deal: Deal, randomness: Randomness) -> list[Turn]:
    heard: tuple[int, ...] = ()
    turns = []
    for prisoner, shift in enumerate(mistakes(rules, randomness)):
        meant = checked(play(prisoner, heard, deal[prisoner + 1 :], rules.colours), rules.colours)
        call = (meant + shift) % rules.colours
        heard += (call,)
        turns.append(Turn(prisoner, call == deal[prisoner], call=call, meant=meant))
    return turns
