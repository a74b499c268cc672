"""A lesson is a list of steps. Each is some words beside one thing that is shown of one experiment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from core.experiments.experiment import Experiment
from core.experiments.formula import Formula, parse_formula
from core.experiments.lessons.facts import Facts
from core.experiments.shown import Shown
from core.model.strategy_file import is_file, path_of

MOST_STEPS = 200
LONGEST_TEXT = 2000  # Characters.
LONGEST_LINE = 200  # Of a title or an answer.
MOST_ANSWERS = 6

Action = Literal["play", "follow", "edit", "watch"]


class Bet(NamedTuple):
    question: str
    answers: tuple[str, ...]
    right: int | None = None  # The place of the right answer, if there is one.
    replies: tuple[str, ...] = ()  # One for each answer, or none.


class Task(NamedTuple):
    """What happens in the picture, and what is said about it."""

    action: Action | None = None  # The reader plays a turn, or edits the deal or table, or watches the playback.
    prompt: str = ""
    success: str = ""
    failure: str = ""
    speed: float = 1  # Of the playback, in times the usual.


@dataclass(frozen=True)
class Step:
    """One step of a lesson. Its words are as typed, with names such as {chance} in them: see `finished`."""

    experiment: Experiment
    shown: Shown  # Its `filled` is the one thing that is shown.
    title: str = ""
    text: str = ""
    chapter: str = ""
    formula: str = ""
    bet: Bet | None = None
    task: Task = Task()  # noqa: RUF009 (A tuple, so it is safe to share.)
    recalls: str = ""  # The title of an earlier step, whose bet is not marked right or wrong until this one.
    source: str = field(default="", compare=False)  # Its lines in the file that it came from.

    @cached_property
    def finished(self) -> "Step":
        """The step with the figures in its words. Refuses any that cannot be worked out."""
        fill = Facts(self.experiment).fill
        bet, task = self.bet, self.task
        if bet:
            bet = Bet(fill(bet.question), tuple(map(fill, bet.answers)), bet.right, tuple(map(fill, bet.replies)))
        task = task._replace(prompt=fill(task.prompt), success=fill(task.success), failure=fill(task.failure))
        return replace(self, title=fill(self.title), text=fill(self.text), bet=bet, task=task)

    @cached_property
    def mathematics(self) -> Formula:
        return parse_formula(self.formula, Facts(self.experiment).find)

    def as_json(self) -> dict[str, Any]:
        finished = self.finished
        return {
            "chapter": self.chapter,
            "title": finished.title,
            "text": finished.text,
            "formula": self.mathematics.text or None,
            "bet": finished.bet._asdict() if finished.bet else None,
            "puzzle": self.experiment.key,
        }


class Chapter(NamedTuple):
    title: str
    steps: range


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    base: int = 1  # The number of the first prisoner and box, in its words and its pictures.
    source: str = field(default="", compare=False)  # The lines above the first step.

    @property
    def chapters(self) -> list[Chapter]:
        titles = [step.chapter for step in self.steps]
        starts = [place for place, title in enumerate(titles) if not place or title != titles[place - 1]]
        ends = [*starts[1:], len(titles)]
        return [Chapter(titles[start], range(start, end)) for start, end in zip(starts, ends, strict=False)]

    @property
    def strategy_files(self) -> list[str]:
        """The strategy files that it names, unopened. Ask the user before any step is played."""
        names = (name for step in self.steps for name in step.experiment.strategies)
        return list(dict.fromkeys(path_of(name) for name in names if is_file(name)))

    def bet_recalled_at(self, place: int) -> int | None:
        """The place of the bet that this step settles."""
        title = self.steps[place].recalls.lower()
        bets = (earlier for earlier in reversed(range(place)) if self.steps[earlier].bet)
        return next((earlier for earlier in bets if title and self.steps[earlier].title.lower() == title), None)

    def is_settled_later(self, place: int) -> bool:
        return any(self.bet_recalled_at(later) == place for later in range(place + 1, len(self.steps)))

    def as_json(self) -> dict[str, Any]:
        return {"title": self.title, "steps": [step.as_json() for step in self.steps]}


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
    """The cards under a step's words, given the bets so far and whether its task `succeeded`."""
    step = lesson.steps[place].finished
    cards = _settled_cards(lesson, place, choices)
    if step.task.prompt or succeeded is not None:
        cards.append(_task(step.task, succeeded))
    if step.bet:
        cards.append(_bet(step.bet, choices.get(place), lesson.is_settled_later(place)))
    return [card for card in cards if card.text or card.reply]


def answers_given_at(lesson: Lesson, place: int) -> str:
    """The answers to earlier bets that a step gives, for a reader who could make none, as with slides."""
    cards = _settled_cards(lesson, place, dict.fromkeys(range(place)))
    return "\n".join(card.text for card in cards if card.text)


def _settled_cards(lesson: Lesson, place: int, choices: Choices) -> list[Card]:
    bets = {earlier: lesson.steps[earlier].finished.bet for earlier in _bets_settled_at(lesson, place, choices)}
    return [_settled(bet, choices[earlier], is_recent=earlier == place - 1) for earlier, bet in bets.items() if bet]


def _bets_settled_at(lesson: Lesson, place: int, choices: Choices) -> list[int]:
    """The bets that a step settles: one that it recalls, and one that a clicker has just passed over."""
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
