"""The settings of the line of hats. Prisoner 0 is at the back."""

from typing import NamedTuple

from core.model.settings import Setting
from core.puzzles.hat_games.colours import MAX_HATS


class Rules(NamedTuple):
    prisoners: int
    colours: int
    mistakes: float


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners stand in the line.", int, 10, 1, MAX_HATS),
    Setting("colours", "Colours", "How many colours a hat can have.", int, 3, 2, MAX_HATS, aliases=("colors",)),
    Setting("mistakes", "Mistakes", "The chance that a call comes out as another colour.", float, 0.0, 0, 1),
)
