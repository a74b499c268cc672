"""Sums of hats, counted round a clock that has an hour for each colour."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_TERMS = 10


class Step(NamedTuple):
    """A move of the hand by the value of a hat."""

    size: int
    heard: bool = False  # The hat is known from a call, and not seen.


class Clock(NamedTuple):
    """A sum, and what is made of it. Each sentence explains the fields above it."""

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
    """`what` names the things added, such as "The hats seen"."""
    clock = Clock(hours, [*(Step(call, heard=True) for call in heard), *map(Step, seen)])
    return clock._replace(adding=f"{what} add up to {clock.total:,}, which lands on hour {clock.reached}.")


def summed(values: Sequence[int]) -> str:
    """Such as "2+0+1 = 3". The terms are left out if they are too many to read."""
    terms = f"{'+'.join(map(str, values))} = " if 2 <= len(values) <= MOST_TERMS else ""
    return f"{terms}{sum(values):,}"


def landed(values: Sequence[int], hours: int) -> str:
    """Such as "2+0+2 = 4 → hour 1"."""
    return f"{summed(values)} → hour {sum(values) % hours}"


def gap(clock: Clock) -> str:
    return f"{clock.guess}, from hour {clock.reached} to {clock.aim}"


def counts(what: str, clock: Clock, aim: str = "") -> str:
    """A prisoner's reasoning, up to their call. `aim` names the hour aimed at, if there is one."""
    words = f"counts {what} round the {clock.hours:,}-hour clock to {clock.reached}, "
    if aim:
        words += f"needs {clock.guess} more to reach {aim}, {clock.aim}, "
    return f"{words}and so "


def how_sums_wrap(hours: int) -> str:
    return f"Sums go round a clock with an hour for each colour: after hour {hours - 1} comes hour 0."
