"""A trial in words. A story reads the referee's record, and decides nothing."""

import copy
from abc import ABC, abstractmethod
from enum import Enum
from typing import Any, Generic, NamedTuple, Self

from core.model.referee import Attempt, Move, Record, T


class VerdictKind(Enum):
    WON = "Won"
    LOST = "Lost"
    # Of a team that is judged by those whom its plan protects.
    AS_PLANNED = "As planned"
    SHORT_OF_PLAN = "Short of the plan"
    NO_PLAN = "No promise"
    # Of the user's own turn.
    SUCCEEDED = "Well done"
    FAILED = "Bad luck"


class Verdict(NamedTuple):
    kind: VerdictKind
    reason: str
    lead: str = ""  # Stands in place of the kind's own word.

    @classmethod
    def on_team(cls, won: bool, reason: str) -> "Verdict":
        return cls(VerdictKind.WON if won else VerdictKind.LOST, reason)

    @property
    def good(self) -> bool:
        return self.kind in (VerdictKind.WON, VerdictKind.AS_PLANNED, VerdictKind.SUCCEEDED)

    @property
    def neutral(self) -> bool:
        return self.kind is VerdictKind.NO_PLAN

    @property
    def heading(self) -> str:
        return self.lead or self.kind.value

    def __str__(self) -> str:
        return f"{self.heading}: {self.reason}"


class Fact(NamedTuple):
    """Something true of a deal, whoever plays it."""

    name: str
    values: tuple[str, ...]  # Ways to write it, from the fullest to the shortest.
    gloss: str  # What the name means, in a few words.
    meaning: str  # And in a sentence.


class Story(ABC, Generic[T]):
    """A trial in words. A puzzle's story tells any strategy's, and a strategy may subclass it to explain itself."""

    def __init__(self, record: Record[T], strategy_label: str, base: int = 1) -> None:
        self.record = record
        self.strategy_label = strategy_label
        self.base = base  # The number of the first prisoner, as people read it.
        self.rules = record.rules
        self.deal = record.deal

    def counting_from(self, base: int) -> Self:
        """The same story with another first number. It shares all that has been worked out."""
        story = copy.copy(self)
        story.base = base
        return story

    def number(self, place: int) -> str:
        """The number of a prisoner, box or slip, as people read it."""
        return str(place + self.base)

    @abstractmethod
    def reason(self) -> str:
        """Why the team won or lost."""

    @abstractmethod
    def lines(self) -> list[str]:
        """The trial in plain text."""

    def json_fields(self) -> dict[str, Any]:
        """What this puzzle adds to the JSON of a trial."""
        return {}

    def facts(self) -> list[Fact]:
        """The facts of the deal itself, to stand beside its picture."""
        return []

    def facts_sentence(self) -> str:
        return " ".join(f"{fact.name}: {fact.values[0]}." for fact in self.facts())

    def team_verdict(self) -> Verdict:
        """Won or Lost, with the reason."""
        return Verdict.on_team(self.record.won, self.reason())

    def verdict(self) -> Verdict:
        """How the plan fared, which a puzzle may judge more finely than by won or lost."""
        return self.team_verdict()

    def retold(self, record: Record[T]) -> Self:
        """The story of the same deal, played otherwise."""
        return type(self)(record, self.strategy_label, self.base)

    def moves(self, turn: T) -> tuple[Move, ...]:
        """What the user would have to do, in order, to play this turn."""
        return (turn.answer,) if isinstance(turn.answer, int | None) else ()

    def correction(self, turn: T, made: int) -> str:
        """What the plan does in this turn after so many moves, and why, for a user who did otherwise."""
        return "That is not what the plan does."

    def attempt_verdict(self, attempt: Attempt[T]) -> Verdict:
        """The verdict on the team with the user's turn in it, if that is known, or else on that turn."""
        if attempt.team:
            return self.retold(attempt.team).verdict()
        return self.own_verdict(attempt.turn)

    def own_verdict(self, turn: T) -> Verdict:
        """The verdict on the user's turn alone, with nothing of the team."""
        if turn.succeeded:
            return Verdict(VerdictKind.SUCCEEDED, "you succeeded")
        return Verdict(VerdictKind.FAILED, "you failed")
