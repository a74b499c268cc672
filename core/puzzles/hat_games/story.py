"""What the stories of hats share: each prisoner's working, and sums counted round a clock of colours."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from core.model.numerals import listed, plural
from core.model.referee import Attempt
from core.model.story import Story
from core.puzzles.hat_games import colours, seeing
from core.puzzles.hat_games.referee import HatTurn, other_hats

PICTURE = "Each hat bears its colour’s number. Click a prisoner to see through their eyes."
HINT = "Click a prisoner to see through their eyes, or a hat to change it."
MOST_HATS_LISTED = 16
MOST_HATS_NAMED = 6
MOST_TERMS = 10


class Step(NamedTuple):
    """A move of the hand by the value of a hat."""

    size: int
    heard: bool = False  # The hat is known from a call, and not seen.


class Clock(NamedTuple):
    """A sum on a clock with an hour for each colour. Each sentence explains the fields above it."""

    hours: int
    steps: Sequence[Step]
    adding: str = ""  # Empty if the sum is concealed.
    aim: int | None = None  # The hour that the prisoner's own hat should bring the hand to.
    owners: Mapping[int, Sequence[int]] | None = None  # By hour, the prisoners who aim at it.
    aiming: str = ""
    guess: int | None = None
    ending: str = ""
    start: int = 0  # What has been counted before the steps.

    @property
    def total(self) -> int:
        return self.start + sum(step.size for step in self.steps)

    @property
    def reached(self) -> int:
        return self.total % self.hours

    def last(self, count: int) -> "Clock":
        """The same sum, with all but its last steps already counted."""
        cut = max(0, len(self.steps) - count)
        counted = sum(step.size for step in self.steps[:cut])
        return self._replace(start=self.start + counted, steps=self.steps[cut:])


def counting(what: str, hours: int, seen: Sequence[int], heard: Sequence[int] = ()) -> Clock:
    """A clock that adds up calls and hats. `what` names them, such as "The hats seen"."""
    clock = Clock(hours, [*(Step(call, heard=True) for call in heard), *map(Step, seen)])
    return clock._replace(adding=f"{what} add up to {clock.total:,}, which lands on hour {clock.reached}.")


def summed(values: Sequence[int]) -> str:
    """A sum in words, such as "2+0+1 = 3". The terms are left out if they are too many to read."""
    terms = f"{'+'.join(map(str, values))} = " if 2 <= len(values) <= MOST_TERMS else ""
    return f"{terms}{sum(values):,}"


def landed(values: Sequence[int], hours: int) -> str:
    """A sum and its hour, such as "2+0+2 = 4 → hour 1"."""
    return f"{summed(values)} → hour {sum(values) % hours}"


def gap(clock: Clock) -> str:
    """The guess, as the distance from the hour reached to the hour aimed at."""
    return f"{clock.guess}, from hour {clock.reached} to {clock.aim}"


def counts(what: str, clock: Clock, aim: str = "") -> str:
    """A prisoner's reasoning, up to their call. `aim` names the hour aimed at, if there is one."""
    words = f"counts {what} round the {clock.hours:,}-hour clock to {clock.reached}, "
    if aim:
        words += f"needs {clock.guess} more to reach {aim}, {clock.aim}, "
    return f"{words}and so "


def how_sums_wrap(hours: int) -> str:
    return f"Sums go round a clock with an hour for each colour: after hour {hours - 1} comes hour 0."


class Row(NamedTuple):
    name: str
    text: str
    given: bool = False  # The prisoner has this before they think, so the user sees it when playing.


class Working(NamedTuple):
    """What is written beside the picture, for one turn or for the whole trial."""

    title: str
    rows: list[Row]
    sentence: str


class Reasoning(NamedTuple):
    """How a strategy comes to its call."""

    rows: list[Row]
    words: str = ""  # Between "Prisoner 3" and "guesses", ending in a space.


def spaced(hats: Sequence[int], nothing: str) -> str:
    """The values of some hats or calls, with the middle left out of a long row."""
    half = MOST_HATS_LISTED // 2
    shown = hats if len(hats) <= MOST_HATS_LISTED else [*hats[:half], "…", *hats[1 - half :]]
    return " ".join(map(str, shown)) or nothing


class HatStory(Story[HatTurn]):
    calls = "guesses"  # What a prisoner does with a colour.
    question = "What colour is your hat?"

    @property
    def in_sight(self) -> str:
        return seeing.in_sight(self.rules)

    @abstractmethod
    def overview(self) -> Working:
        """The working of the whole trial."""

    @abstractmethod
    def working(self, turn: HatTurn, hidden: bool) -> Working:
        """The working of one turn. `hidden` leaves out whether the call was right."""

    def reasoning(self, turn: HatTurn) -> Reasoning:
        """How the strategy comes to this call. Unless it explains itself, that is only what the prisoner knows."""
        return Reasoning([self.sees_row(turn.prisoner)])

    def looking_up(self, turn: HatTurn) -> Reasoning:
        """The reasoning of a prisoner who plays from the user's table."""
        seen = listed([self.name(hat) for hat in self.seen(turn.prisoner)]) or "no hat"
        finds = "finds that the table is blank there" if turn.passed else "looks that up in the table"
        entry = "blank" if turn.passed else self.name(turn.call)
        return Reasoning([self.sees_row(turn.prisoner), Row("Table", entry)], f"sees {seen}, {finds}, and ")

    def clock(self, turn: HatTurn) -> Clock | None:
        """The sum behind a call, if the strategy has one."""
        return None

    def team_clock(self) -> Clock | None:
        """The sum behind the whole trial."""
        return None

    def fate(self, turn: HatTurn) -> str:
        return "right" if turn.succeeded else "wrong"

    def order(self) -> Sequence[int]:
        """The prisoners, in the order in which they answer."""
        return range(len(self.deal))

    def note(self, prisoner: int, answered: bool) -> str:
        """A word or two to stand under a prisoner."""
        return ""

    def remark(self) -> str:
        """What else is needed to read the picture, for its caption."""
        return ""

    def name(self, colour: int | None) -> str:
        return "nothing" if colour is None else colours.name(colour, self.rules.colours)

    def prisoners_named(self, prisoners: Sequence[int], most: int) -> str:
        """Some prisoners in words, such as "prisoners 2 and 5", or only how many if they are more than `most`."""
        if len(prisoners) > most:
            return f"{len(prisoners):,} prisoners"
        if not prisoners:
            return "nobody"
        noun = "prisoner" if len(prisoners) == 1 else "prisoners"
        return f"{noun} {listed([self.number(prisoner) for prisoner in prisoners])}"

    def seen(self, prisoner: int) -> list[int]:
        """The hats that the rules let this prisoner see."""
        return [hat for hat in other_hats(self.rules, self.deal, prisoner) if hat is not None]

    def sees_row(self, prisoner: int) -> Row:
        return Row("Sees hats", spaced(self.seen(prisoner), "none"), given=True)

    def right_or_wrong(self, turn: HatTurn) -> str:
        return "right" if turn.succeeded else f"wrong, it is {self.name(self.deal[turn.prisoner])}"

    def puzzle_sentence(self) -> str:
        """What anyone knows before a hat is seen."""
        hats = f"{plural(len(self.deal), 'hat')}, each in one of {plural(self.rules.colours, 'colour')}"
        return f"{hats}. Each prisoner sees {self.in_sight}. {HINT}"

    def sight_sentence(self, prisoner: int) -> str:
        """What a prisoner sees, with nothing of the strategy."""
        seen = self.seen(prisoner)
        if not seen:
            return f"Prisoner {self.number(prisoner)} sees no hats at all."
        hats = listed([self.name(hat) for hat in seen]) if len(seen) <= MOST_HATS_NAMED else plural(len(seen), "hat")
        return f"Prisoner {self.number(prisoner)} sees {hats}, but not their own hat."

    def turn_heading(self, turn: HatTurn) -> str:
        does = "passes" if turn.passed else f"{self.calls} {self.name(turn.call)}"
        return f"Prisoner {self.number(turn.prisoner)} {does}"

    def through_eyes(self, turn: HatTurn, rows: list[Row], does: str) -> Working:
        number = self.number(turn.prisoner)
        return Working(f"Through the eyes of prisoner {number}", rows, f"Prisoner {number} {does}.")

    def attempt_sentence(self, attempt: Attempt[HatTurn], hidden: bool = False) -> str:
        turn = attempt.turn
        if not attempt.finished:
            return f"You are prisoner {self.number(turn.prisoner)}. {self.question}"
        if hidden:
            return self.own_outcome(turn)
        planned = self.record.turns[turn.prisoner].call
        return f"{self.own_outcome(turn)} The strategy says {self.name(planned)}."

    def correction(self, turn: HatTurn, made: int) -> str:
        clock = self.clock(turn)
        if clock and clock.aim is not None and self.rules.colours > 2:  # Its whole reasoning would be too long.
            return f"From hour {clock.reached}, it takes {clock.guess} more to reach hour {clock.aim}."
        does = "passes" if turn.meant is None else f"{self.calls} {self.name(turn.meant)}"
        return f"By the plan, prisoner {self.number(turn.prisoner)} {self.reasoning(turn).words}{does}."

    def rows_after(self, own: HatTurn) -> list[Row]:
        """The strategy's working, once the user has taken this turn in its place."""
        return self.working(self.record.turns[own.prisoner], hidden=False).rows

    def own_outcome(self, turn: HatTurn) -> str:
        """What the user said, and whether it was right."""
        outcome = "and you are right" if turn.succeeded else f"but your hat is {self.name(self.deal[turn.prisoner])}"
        return f"You said {self.name(turn.call)}, {outcome}."

    def lines(self) -> list[str]:
        rows = [("Prisoner", "wears", self.calls, "")]
        for turn in self.record.turns.values():
            hat = self.name(self.deal[turn.prisoner])
            rows.append((self.number(turn.prisoner), hat, self.name(turn.call), self.fate(turn)))
        return [f"{who:>8}  {hat:<11} {call:<11} {fate}".rstrip() for who, hat, call, fate in rows]

    def json_fields(self) -> dict[str, Any]:
        return {"calls": [turn.call for turn in self.record.turns.values()]}
