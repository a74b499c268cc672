"""How a file's own function is called to take a turn."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Reading(NamedTuple):
    """A meaning is a parameter of the puzzle's template, or `opens`, `count` (of prisoners), `rng` or `team_rng`.

    With base 1, the prisoner's number and every slip or colour are one more than the referee's. The boxes are then
    a list read at number - 1, or if `keyed`, a dict whose keys start at the base and which has no negative ones.
    """

    function: Callable[..., Any]  # The user's own. A method is bound.
    name: str
    meanings: tuple[tuple[str, str], ...]  # (parameter, meaning), in order. Other parameters keep their defaults.
    base: int = 0
    keyed: bool = False
