"""A lesson is a list of steps. Each is some words beside one thing that is shown of one experiment."""

import itertools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from core.experiments.experiment import Experiment
from core.experiments.formula import Formula, parse_formula, plain_text, with_figures
from core.experiments.lessons.facts import Facts
from core.experiments.shown import Shown
from core.model.numerals import plural

MOST_STEPS = 200
LONGEST_TEXT = 2000  # Characters.
LONGEST_LINE = 200  # Of a title or an answer.
MOST_ANSWERS = 6
LONGEST_FIGURE = 10  # Characters of a formula.

Action = Literal["play", "follow", "edit", "watch"]


class Bet(NamedTuple):
    question: str
    answers: tuple[str, ...]
    right: int | None = None  # The place of the right answer, if there is one.
    replies: tuple[str, ...] = ()  # One for each answer, or none.

    def reworded(self, reword: Callable[[str], str]) -> "Bet":
        answers, replies = tuple(map(reword, self.answers)), tuple(map(reword, self.replies))
        return Bet(reword(self.question), answers, self.right, replies)


class Task(NamedTuple):
    """What happens in the picture, and what is said about it."""

    action: Action | None = None  # The reader plays a turn, or edits the deal or table, or watches the playback.
    prompt: str = ""
    success: str = ""
    failure: str = ""
    speed: float = 1  # Of the playback, in times the usual.

    @property
    def is_a_turn(self) -> bool:
        return self.action in ("play", "follow")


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
        facts = Facts(self.experiment)
        fill = partial(with_figures, fill=facts.fill, find_fact=facts.find)
        bet = self.bet.reworded(fill) if self.bet else None
        task = self.task
        task = task._replace(prompt=fill(task.prompt), success=fill(task.success), failure=fill(task.failure))
        return replace(self, title=fill(self.title), text=fill(self.text), bet=bet, task=task)

    @cached_property
    def mathematics(self) -> Formula:
        return parse_formula(self.formula, Facts(self.experiment).find)

    @property
    def is_one_figure(self) -> bool:
        """Whether its formula is as short as 31%, which a step of words alone sets huge."""
        return 0 < len(self.mathematics.text) <= LONGEST_FIGURE

    @property
    def digits(self) -> tuple[int, ...]:
        """The digit that each answer to the bet bears. They count from 1, but a colour has its own value."""
        answers = self.bet.answers if self.bet else ()
        tables = self.experiment.puzzle.extras.tables
        colours = getattr(self.experiment.rules, "colours", 0)
        names = list(tables.colour_names[:colours]) if tables else []
        first_words = [re.split(r"\W", answer.lower())[0] for answer in answers]
        named = [word for word in first_words if word in names]
        if not named or len(set(named)) < len(named):
            return tuple(range(1, len(answers) + 1))
        taken = [names.index(word) for word in named]
        spare = (digit for digit in itertools.chain(range(colours, 10), range(colours)) if digit not in taken)
        return tuple(names.index(word) if word in names else next(spare) for word in first_words)

    def as_json(self) -> dict[str, Any]:
        finished = self.finished
        return {
            "chapter": self.chapter,
            "title": plain_text(finished.title),
            "text": plain_text(finished.text),
            "formula": self.mathematics.text or None,
            "bet": finished.bet.reworded(plain_text)._asdict() if finished.bet else None,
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
        return list(dict.fromkeys(path for step in self.steps for path in step.experiment.strategy_files))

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
REVEALED = -1  # In place of an answer: a lecturer has shown the right one.


class Effort(NamedTuple):
    """How the reader has got on with a step's task."""

    succeeded: bool | None = None  # None until they have done something.
    corrected: int = 0  # How many of their moves were not the plan's.
    correction: str = ""  # Of the move just tried.
    redealt: bool = False  # The step's own replies may not be true of this deal.


class Card(NamedTuple):
    heading: str
    text: str
    answers: tuple[str, ...] = ()
    chosen: int | None = None
    right: int | None = None  # Not until it may be known.
    reply: str = ""
    good: bool | None = None  # Whether the reader did well, once that is known.
    digits: tuple[int, ...] = ()  # One for each answer.


def cards_at(
    lesson: Lesson, place: int, choices: Choices, effort: Effort | None = None, in_suspense: bool = False
) -> list[Card]:
    """The cards under a step's words. `in_suspense`, its run is not over, so no earlier bet is marked yet."""
    step = lesson.steps[place].finished
    cards = _settled_cards(lesson, place, choices, in_suspense)
    cards.append(_task(step.task, effort or Effort()))
    if step.bet:
        cards.append(_bet(step.bet, step.digits, choices.get(place), lesson.is_settled_later(place)))
    return [card for card in cards if card.text or card.reply]


def answers_given_at(lesson: Lesson, place: int) -> str:
    """The answers to earlier bets that a step gives, for a reader who could make none, as with slides."""
    cards = _settled_cards(lesson, place, dict.fromkeys(range(place)))
    return "\n".join(card.text for card in cards if card.text)


def _settled_cards(lesson: Lesson, place: int, choices: Choices, in_suspense: bool = False) -> list[Card]:
    bets = {earlier: lesson.steps[earlier].finished.bet for earlier in _bets_settled_at(lesson, place, choices)}
    return [
        _awaited(bet, choices[earlier]) if in_suspense else _settled(bet, choices[earlier], earlier == place - 1)
        for earlier, bet in bets.items()
        if bet
    ]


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


def _bet(bet: Bet, digits: tuple[int, ...], chosen: int | None, settled_later: bool) -> Card:
    card = Card("Your guess", bet.question, bet.answers, chosen, digits=digits)
    if chosen is None:
        return card
    if chosen == REVEALED and bet.right is not None:
        return card._replace(heading="The answer", chosen=None, right=bet.right, reply=_reply(bet, bet.right))
    if settled_later:
        return card._replace(reply="Your guess is noted. Go on, and find out.")
    return card._replace(right=bet.right, reply=_reply(bet, chosen), good=_is_right(bet, chosen))


def _awaited(bet: Bet, chosen: int | None) -> Card:
    if chosen is None:
        return Card("", "" if bet.right is None else bet.question)
    return Card("Your guess", f"{bet.question} You said “{bet.answers[chosen]}”.")


def _settled(bet: Bet, chosen: int | None, is_recent: bool) -> Card:
    question = "" if is_recent else bet.question
    answer = "" if bet.right is None or bet.right == chosen else f"The answer: “{bet.answers[bet.right]}”."
    if chosen is None:
        return Card("", f"{bet.question} {answer}" if answer else "")
    good = _is_right(bet, chosen)
    heading = {True: "You guessed right", False: "You guessed otherwise", None: "Your guess"}[good]
    sentences = [question, f"You said “{bet.answers[chosen]}”.", answer, _reply(bet, chosen)]
    return Card(heading, " ".join(filter(None, sentences)), good=good)


def _response(task: Task, effort: Effort) -> str:
    if effort.succeeded is None:
        return ""
    if task.action == "follow" and not effort.succeeded:
        return f"You got there, with {plural(effort.corrected, 'correction')}. Can you do another deal with none?"
    if task.action == "follow":
        return task.success if task.success and not effort.redealt else "You kept to the plan."
    if effort.redealt:
        return "You succeeded on this deal." if effort.succeeded else "You failed on this deal."
    return task.success if effort.succeeded else task.failure


def _task(task: Task, effort: Effort) -> Card:
    heading = "Try it" if task.is_a_turn or task.action == "edit" else ""
    response = _response(task, effort)
    if effort.correction:
        return Card("Keep to the plan", task.prompt, reply=task.failure or effort.correction, good=False)
    if not response:
        return Card(heading, task.prompt)
    if task.action == "edit" and not effort.succeeded:  # The reader is still at it, so this is a hint and no verdict.
        return Card(heading, task.prompt, reply=response)
    if task.action == "follow" and not effort.succeeded:
        return Card("With some help", "", reply=response)
    return Card("You did it" if effort.succeeded else "Not this time", "", reply=response, good=effort.succeeded)
