"""The settings of the seven hats, and its referee."""

from typing import NamedTuple

from core.model.puzzle import Deal, Play, Turn
from core.model.settings import Setting
from core.puzzles.hat_games.colours import MAX_HATS, checked

HANDING_IN = "everyone sees who hands in their paper first"
ALOUD = "guesses are heard as they are made"

Hats = tuple[int | None, ...]  # As one prisoner sees them, with None for their own.


class Rules(NamedTuple):
    prisoners: int
    colours: int


class Paper(NamedTuple):
    """An answer when the order of handing in can be seen."""

    guess: int
    hurries: bool


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners stand in the circle.", int, 7, 1, MAX_HATS),
    Setting(
        "colours",
        "Colours",
        "How many colours a hat can have. As many as there are prisoners, unless you choose.",
        int,
        lambda values: values["prisoners"],
        1,
        MAX_HATS,
        aliases=("colors",),
    ),
)


def referee(rules: Rules, play: Play, deal: Deal, channel: str | None) -> list[Turn]:
    """The turns, by prisoner. A channel gives `play` a fourth argument: what was seen or heard."""
    turns: list[Turn] = []
    # Prisoner 0 waits to see who hands in first.
    order = [*range(1, len(deal)), 0] if channel == HANDING_IN else range(len(deal))
    for prisoner in order:
        hats: Hats = (*deal[:prisoner], None, *deal[prisoner + 1 :])
        received: object = None
        sent = None
        if channel == HANDING_IN:
            received = next((turn.prisoner for turn in turns if turn.sent), None)
            answer, sent = play(prisoner, hats, rules.colours, received)
        elif channel == ALOUD:
            received = tuple(turn.call for turn in turns)
            answer = play(prisoner, hats, rules.colours, received)
        else:
            answer = play(prisoner, hats, rules.colours)
        guess = checked(answer, rules.colours)
        turns.append(Turn(prisoner, guess == deal[prisoner], call=guess, received=received, sent=sent))
    return sorted(turns, key=lambda turn: turn.prisoner)
