"""A prisoner's reasoning in either hat puzzle, laid out to be read."""

from typing import NamedTuple

from core.model.puzzle import Attempt
from core.model.trial import Trial
from core.puzzles.hat_games import colours as palette


class Working(NamedTuple):
    title: str
    rows: list[tuple[str, str]]  # What each line is, and its figures.
    sentence: str


def remainder(value: int, colours: int) -> str:
    """A number, and what it leaves modulo the colours if that differs."""
    text = f"{value:,}".replace("-", "−")
    return text if 0 <= value < colours else f"{text} ≡ {value % colours} (mod {colours})"


def summed(values: list[int], colours: int) -> str:
    """The sum written out, and what it leaves modulo the colours."""
    total = sum(values)
    return palette.added(values) + ("" if total < colours else f" ≡ {total % colours}")


def attempt_sentence(trial: Trial, attempt: Attempt, base: int) -> str:
    turn, colours = attempt.turn, trial.rules.colours
    if turn.call is None:
        return f"You are prisoner {turn.prisoner + base}. What colour is your hat?"
    said, hat = palette.name(turn.call, colours), palette.name(trial.deal[turn.prisoner], colours)
    outcome = f"You said {said}, and you are right." if turn.succeeded else f"You said {said}, but your hat is {hat}."
    return f"{outcome} The strategy says {palette.name(trial.turn(turn.prisoner).call or 0, colours)}."
