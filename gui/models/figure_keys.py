"""A tab's figures, by key. A subject's key names its plain figure, and these are its other forms."""

from typing import NamedTuple


class Form(NamedTuple):
    title: str
    subject: str
    moves: bool = False


FORMS = {
    "question": Form("Question: the deal alone", "picture"),
    "key": Form("Key to the question", "picture"),
    "search": Form("Animation: a prisoner's search", "picture", moves=True),
    "into-cycles": Form("Animation: Room into Cycles", "picture", moves=True),
    "playback": Form("Animation: turn by turn", "picture", moves=True),
    "converging": Form("Animation: the curve converging", "convergence", moves=True),
    "sorting": Form("Animation: the team sorting", "team", moves=True),
}


def subject_of(key: str) -> str:
    return FORMS[key].subject if key in FORMS else key


def moves(key: str) -> bool:
    return key in FORMS and FORMS[key].moves
