"""What is asked of a figure, in terms that the command line and the window share."""

from typing import Any, NamedTuple

from core.model.errors import Refusal
from core.model.trial import Trial

MOST_IN_A_QUESTION = 1000  # Prisoners. A page could not show more slips or hats large enough to read.


class Style(NamedTuple):
    """For all the figures of one command."""

    base: int = 1  # The number of the first prisoner and box.
    title: str = ""
    width: int | None = None  # In pixels, of a PNG or a GIF.
    bare: bool = False  # With no title or caption.


class Shot(NamedTuple):
    """A trial, and how it is to be looked at."""

    trial: Trial
    view: str = ""  # The key of one of the puzzle's views. Empty means its first, or its only one.
    turn: Any = None  # Of the prisoner to follow.


def check_question(prisoners: int) -> None:
    if prisoners > MOST_IN_A_QUESTION:
        raise Refusal(f"A question shows the whole deal, so it takes up to {MOST_IN_A_QUESTION:,} prisoners.")
