"""The settings of hats with passing."""

from typing import NamedTuple

from core.model.settings import Setting
from core.puzzles.hat_games.colours import MAX_HATS


class Rules(NamedTuple):
    prisoners: int

    @property
    def colours(self) -> int:
        return 2


SETTINGS = (Setting("prisoners", "Prisoners", "How many prisoners stand in the circle.", int, 3, 1, MAX_HATS),)


def labelled(prisoners: int) -> int:
    """How many take part in a Hamming code: the largest of 1, 3, 7, 15... that they can make up."""
    return (1 << (prisoners + 1).bit_length() - 1) - 1
