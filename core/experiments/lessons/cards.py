"""What is said below a step's text: a bet, the outcome of an earlier one, or a task, as the reader has left each."""

from collections.abc import Mapping
from typing import NamedTuple

from core.experiments.lessons.lesson import Bet, Lesson, Task

# The reader's answer to each bet that they have seen, by the place of its step. None if they gave none.
Choices = Mapping[int, int | None]


class Card(NamedTuple):
    heading: str
    text: str
    answers: tuple[str, ...] = ()
    chosen: int | None = None
    right: int | None = None  # Not until it may be known.
    reply: str = ""
    good: bool | None = None  # Whether the reader did well, once that is known.


def cards_at(lesson: Lesson, place: int, choices: Choices, succeeded: bool | None = None) -> list[Card]:
    """`succeeded` is of this step's task."""
    step = lesson.steps[place].finished
    cards = _settled_cards(lesson, place, choices)
    if step.task.prompt or succeeded is not None:
        cards.append(_task(step.task, succeeded))
    if step.bet:
        cards.append(_bet(step.bet, choices.get(place), lesson.is_settled_later(place)))
    return [card for card in cards if card.text or card.reply]


def answers_given_at(lesson: Lesson, place: int) -> str:
    """To earlier bets, for a reader who could make none, as with slides."""
    cards = _settled_cards(lesson, place, dict.fromkeys(range(place)))
    return "\n".join(card.text for card in cards if card.text)


def _settled_cards(lesson: Lesson, place: int, choices: Choices) -> list[Card]:
    bets = {earlier: lesson.steps[earlier].finished.bet for earlier in _bets_settled_at(lesson, place, choices)}
    return [_settled(bet, choices[earlier], is_recent=earlier == place - 1) for earlier, bet in bets.items() if bet]


def _bets_settled_at(lesson: Lesson, place: int, choices: Choices) -> list[int]:
    """One that is recalled here, and one that was just passed over, as it must be with only a clicker."""
    recalled, last = lesson.bet_recalled_at(place), place - 1
    was_passed_over = last in choices and choices[last] is None and not lesson.is_settled_later(last)
    places = [recalled, last if was_passed_over else None]
    return [one for one in places if one is not None and one in choices]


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


def _settled(bet: Bet, chosen: int | None, is_recent: bool) -> Card:
    question = "" if is_recent else bet.question
    answer = "" if bet.right is None or bet.right == chosen else f"The answer: “{bet.answers[bet.right]}”."
    if chosen is None:
        return Card("", f"{bet.question} {answer}" if answer else "")
    good = _is_right(bet, chosen)
    heading = {True: "You guessed right", False: "You guessed otherwise", None: "Your guess"}[good]
    sentences = [question, f"You said “{bet.answers[chosen]}”.", answer, _reply(bet, chosen)]
    return Card(heading, " ".join(filter(None, sentences)), good=good)


def _task(task: Task, succeeded: bool | None) -> Card:
    heading = "Try it" if task.action in ("play", "edit") else ""
    response = {True: task.success, False: task.failure, None: ""}[succeeded]
    if not response:
        return Card(heading, task.prompt)
    if task.action == "edit" and not succeeded:  # The reader is still at it, so this is a hint and no verdict.
        return Card(heading, task.prompt, reply=response)
    return Card(heading, "", reply=response, good=succeeded)
