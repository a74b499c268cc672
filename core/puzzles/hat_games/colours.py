"""The colours of hats. A colour is its value; the first few have names."""

import operator
from typing import Any

from core.model.errors import IllegalMove

NAMES = ("red", "white", "blue", "green", "yellow", "pink", "orange", "cyan")
MAX_HATS = 1000  # For prisoners and for colours.


def name(colour: int, colours: int) -> str:
    """ "blue (2)", or "colour 12" when there are too many colours to name them all."""
    return f"{NAMES[colour]} ({colour})" if colours <= len(NAMES) else f"colour {colour}"


def checked(call: Any, colours: int) -> int:
    """A strategy's answer as a colour."""
    try:
        colour = int(operator.index(call))
    except TypeError:
        hint = " (is a `return` missing?)" if call is None else ""
        if isinstance(call, str):
            hint = " (hats are numbers here, so use a number for each colour's name)"
        raise IllegalMove(f"a strategy must return a colour's value, not {call!r:.60}{hint}") from None
    if not 0 <= colour < colours:
        named = colour if abs(colour) < 10**20 else "with so large a value"
        raise IllegalMove(f"there is no colour {named}: colours count from 0 to {colours - 1}")
    return colour
