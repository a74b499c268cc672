"""The settings of the seven hats."""

from typing import NamedTuple

from core.model.settings import Setting
from core.puzzles.hat_games.colours import MAX_HATS


class Rules(NamedTuple):
    prisoners: int
    colours: int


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
