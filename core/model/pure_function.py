"""A user's function whose turn provably depends on its arguments alone: no chance, no memory and no output."""

from collections.abc import Callable
from threading import Event
from typing import Any, NamedTuple

from core.model.batch import Batch


class PureFunction(NamedTuple):
    definition: str  # Its `def`.
    meanings: tuple[tuple[str, str], ...]  # What each parameter is given: ("me", "prisoner").
    values: tuple[tuple[str, int | None], ...]  # Of its defaults and globals. None unless it is a whole number.
    base: int  # What it calls the first prisoner.
    keyed: bool  # It reads the boxes as a dict with keys from the base, and not as a list.


# compiled(batch, rules, stop) scores trials until it meets one that only Python can play, and says how many it scored.
# It may raise `Stopped`.
Compiled = Callable[[Batch, Any, Event], int]
