"""A strategy: a plain function for one prisoner's turn, with its words, its kernel and its theory."""

from __future__ import annotations

import functools
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from core.model.batch import Batch
from core.model.exact import Exact
from core.model.puzzle import Deal, Game, Play, Turn
from core.model.randomness import FIRST_PRISONER, TEAM, Randomness

if TYPE_CHECKING:
    from core.model.tally import Tally


class Stopped(Exception):
    """Work that was asked to stop did so, with nothing to show."""


class Record(NamedTuple):
    """Who succeeded, and the turns that were traced: all of them in a small game, else the one watched."""

    succeeded: tuple[bool, ...]
    turns: Mapping[int, Turn]


@functools.lru_cache(maxsize=64)
def chance_parameters(function: Play) -> frozenset[str]:
    return frozenset({"rng", "team_rng"} & set(inspect.signature(function).parameters))


def with_chance(function: Play, randomness: Randomness) -> Play:
    """Give a function the `rng` and `team_rng` that it declares."""
    wanted = chance_parameters(function)

    def play(prisoner: int, *view: Any) -> Any:
        drawers = {"rng": FIRST_PRISONER + prisoner, "team_rng": TEAM}
        return function(prisoner, *view, **{name: randomness.stream(drawers[name]) for name in wanted})

    return play if wanted else function


class Strategy(ABC):
    """Built in, or from a user's file. `score` and `watch` are called from several threads at once."""

    key: str
    title: str
    explanation: str
    channel: str | None = None  # The forbidden channel that it uses, in words, if it bends the rules.
    batch_seconds = 0.02  # Short enough to stop promptly, long enough that the GIL is seldom needed.

    @property
    def label(self) -> str:
        return f"{self.title} (bends the rules)" if self.channel else self.title

    @property
    def bends(self) -> tuple[str, ...]:
        """The warning that goes with every result of one that bends the rules."""
        return (f"Bends the rules: {self.channel}.",) if self.channel else ()

    @property
    @abstractmethod
    def uses_chance(self) -> bool:
        """Whether it is known to. One that is found to in an exhaustive game refuses there."""

    @abstractmethod
    def unfit_reason(self, rules: Any) -> str | None:
        """Why it cannot play under these rules, as words that follow its name: "needs ..."."""

    @abstractmethod
    def score(self, game: Game, batch: Batch, stop: Event) -> tuple[str, ...]:
        """Fill in the batch's successes and measures, and return any warnings. May raise `Stopped`."""

    @abstractmethod
    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record:
        """Play one deal under the referee. May raise `Stopped`."""

    def prepare(self, game: Game, threads: int, stop: Event) -> None:
        """Compile or load whatever `score` needs, so that it is not timed with the trials."""
        self.score(game, game.empty_batch(0), stop)

    @abstractmethod
    def exact(self, rules: Any) -> Exact: ...

    def doubts(self, game: Game, tally: Tally) -> tuple[str, ...]:
        """Warnings that only the whole tally can give."""
        return ()


@dataclass(frozen=True, eq=False)
class BuiltIn(Strategy):
    """Its kernel has the same name as its function."""

    key: str
    title: str
    explanation: str
    function: Play
    theory: Callable[[Any], Exact]
    needs: Callable[[Any], str | None] = lambda rules: None
    channel: str | None = None

    @property
    def uses_chance(self) -> bool:
        return bool(chance_parameters(self.function))

    def unfit_reason(self, rules: Any) -> str | None:
        return self.needs(rules)

    def exact(self, rules: Any) -> Exact:
        return remembered(self.theory, rules)

    def score(self, game: Game, batch: Batch, stop: Event) -> tuple[str, ...]:
        kernel = getattr(game.puzzle.kernels, self.function.__name__)
        kernel(batch, *game.puzzle.kernel_arguments(game.rules))
        return ()

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record:
        puzzle, play = game.puzzle, with_chance(self.function, randomness)
        if puzzle.quick_to_referee(game.rules):
            turns = puzzle.referee(game.rules, play, deal, randomness, self.channel)
            return Record(tuple(turn.succeeded for turn in turns), dict(enumerate(turns)))
        batch = game.empty_batch(1, randomness.trial)
        batch.deals[0] = deal
        self.score(game, batch, stop)
        signal = int(batch.signals[prisoner - 1]) if prisoner else None
        turn = puzzle.referee_one(game.rules, play, deal, randomness, prisoner, self.channel, signal)
        return Record(tuple(batch.marks.astype(bool).tolist()), {prisoner: turn})


@functools.lru_cache(maxsize=32)
def remembered(theory: Callable[[Any], Exact], rules: Any) -> Exact:
    return theory(rules)
