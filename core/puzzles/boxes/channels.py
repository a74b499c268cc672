"""The two ways of bending the rules of the boxes."""

from typing import NamedTuple

from core.model.referee import Channel
from core.puzzles.boxes.referee import BoxesReferee


class Visit(NamedTuple):
    """What lingering tells the next prisoner."""

    seconds: int
    from_front: bool


def _read_visit(signal: int) -> Visit:
    """The kernel writes the seconds doubled, plus one for the front."""
    seconds, from_front = divmod(signal, 2)
    return Visit(seconds, bool(from_front))


LINGERING = Channel("each prisoner learns how long the last one stayed, and at which end", BoxesReferee(_read_visit))
ONE_BIT = Channel("each prisoner signals one bit to the next", BoxesReferee(bool))
