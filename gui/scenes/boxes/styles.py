"""How each box is coloured at one moment, for both views of the boxes."""

import functools
from typing import NamedTuple

from core.model.batch import Numbers
from gui.common.theme import Theme

GOOD, BAD, NEUTRAL = range(3)  # A box's tone.
FAINT, PLAIN, LIT = range(3)  # Its strength. Its style is 3 * tone + strength.


class Inks(NamedTuple):
    fill: str
    line: str
    text: str


class Marking(NamedTuple):
    styles: Numbers
    open: Numbers  # Whether each lid is up.
    first: int | None = None  # Where a search began,
    latest: int | None = None  # has got to,
    runs_out: int | None = None  # and must end, on a cycle that is too long.
    dashed: bool = False  # Whether the bad tone marks single prisoners, and so needs more than colour.


@functools.lru_cache(maxsize=2)
def inks(theme: Theme) -> list[Inks]:
    """For each style."""
    styles = []
    for tone in (theme.good, theme.bad, theme.muted):
        styles += [
            Inks(theme.tint(tone, 0.04), theme.tint(tone, 0.35), theme.tint(theme.ink, 0.6)),
            Inks(theme.tint(tone, 0.13), tone, theme.ink),
            Inks(tone, tone, theme.paper),
        ]
    return styles


def label_size(label: str, width: float, most: float) -> float:
    """The size at which a number fits this width. A digit is nearly two thirds as wide as its size."""
    return min(most, width / (0.62 * len(label)))
