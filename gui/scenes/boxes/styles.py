"""How each box is coloured at one moment, for both views of the boxes."""

import functools
from typing import NamedTuple, TypeVar

from core.model.batch import Numbers
from gui.common.theme import Theme

# A box's style is its tone and its strength, in one number.
GOOD, BAD, NEUTRAL = range(3)
FAINT, PLAIN, LIT = range(3)
_STRENGTHS = 3
_PLAIN_TINTS = {GOOD: 0.3, BAD: 0.07, NEUTRAL: 0.13}  # Unlike in grey, too.

OneOrMany = TypeVar("OneOrMany", int, Numbers)


def style_of(tone: OneOrMany, strength: OneOrMany) -> OneOrMany:
    style: OneOrMany = _STRENGTHS * tone + strength
    return style


def tone_of(style: OneOrMany) -> OneOrMany:
    return style // _STRENGTHS


def strength_of(style: OneOrMany) -> OneOrMany:
    return style % _STRENGTHS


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
    missed: int | None = None  # Holds the slip that the user did not find.
    dashed: bool = False  # Whether the bad tone needs more than colour, as no ring's label explains it.

    def dashes(self, style: int) -> bool:
        """Whether a box of this style has a dashed outline."""
        return self.dashed and tone_of(style) == BAD


@functools.lru_cache(maxsize=2)
def inks(theme: Theme) -> list[Inks]:
    """For each style."""
    by_style = {}
    for tone, colour in {GOOD: theme.good, BAD: theme.bad, NEUTRAL: theme.muted}.items():
        by_style[style_of(tone, FAINT)] = Inks(
            fill=theme.tint(colour, 0.04), line=theme.tint(colour, 0.35), text=theme.tint(theme.ink, 0.6)
        )
        by_style[style_of(tone, PLAIN)] = Inks(fill=theme.tint(colour, _PLAIN_TINTS[tone]), line=colour, text=theme.ink)
        by_style[style_of(tone, LIT)] = Inks(fill=colour, line=colour, text=theme.paper)
    return [by_style[style] for style in sorted(by_style)]
