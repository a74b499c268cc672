"""What is said below a step's text: a bet, the outcome of an earlier one, or a task, as the reader has left each."""

from collections.abc import Mapping
from typing import NamedTuple

from core.experiments.lessons.lesson import Bet, Lesson, Task


class Card(NamedTuple):
    heading: str
    text: str
    answers: tuple[str, ...] = ()
    chosen: int | None = None
    right: int | None = None  # Not until it may be known.
    reply: str = ""
    good: bool | None = None  # Whether the reader did well, once that is known.


def cards_at(lesson: Lesson, place: int, choices: Mapping[int, int], succeeded: bool | None = None) -> list[Card]:
    """`choices` are the reader's answers, by the place of the step. `succeeded` is of this step's task."""
    step, cards = lesson.steps[place].finished, []
    earlier = lesson.bet_recalled_at(place)
    if earlier is not None and earlier in choices and (bet := lesson.steps[earlier].finished.bet):
        cards.append(_recalled(bet, choices[earlier], is_recent=earlier == place - 1))
    if step.task.prompt or succeeded is not None:
        cards.append(_task(step.task, succeeded))
    if step.bet:
        cards.append(_bet(step.bet, choices.get(place), lesson.is_settled_later(place)))
    return [card for card in cards if card.text or card.reply]


def _is_right(bet: Bet, chosen: int) -> bool | None:
    return None if bet.right is None else chosen == bet.right


def _reply(bet: Bet, chosen: int) -> str:
    return bet.replies[chosen] if bet.replies else ""


def _bet(bet: Bet, chosen: int | None, settled_later: bool) -> Card:
    card = Card("Your guess", bet.question, bet.answers, chosen)
    if chosen is None:
        return card
    if settled_later:
        return card._replace(reply="Your guess is noted. Go on, and find out.")
    return card._replace(right=bet.right, reply=_reply(bet, chosen), good=_is_right(bet, chosen))


def _recalled(bet: Bet, chosen: int, is_recent: bool) -> Card:
    good = _is_right(bet, chosen)
    heading = {True: "You guessed right", False: "You guessed otherwise", None: "Your guess"}[good]
    sentences = ["" if is_recent else bet.question, f"You said “{bet.answers[chosen]}”.", _reply(bet, chosen)]
    return Card(heading, " ".join(filter(None, sentences)), good=good)


def _task(task: Task, succeeded: bool | None) -> Card:
    heading = "Try it" if task.action in ("play", "edit") else ""
    response = {True: task.success, False: task.failure, None: ""}[succeeded]
    if not response:
        return Card(heading, task.prompt)
    prompt = task.prompt if task.action == "edit" and not succeeded else ""  # It may still be needed.
    return Card(heading, prompt, reply=response, good=succeeded)
