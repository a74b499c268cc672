"""A strategy: a plain function for one prisoner's turn, with its words, its kernel and its theory."""

import functools
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event
from typing import Any

from core.model.batch import Batch
from core.model.errors import ResultWarning, UnfitStrategy, WarningKind, Warnings
from core.model.exact import Exact
from core.model.game import Game
from core.model.randomness import FIRST_PRISONER, TEAM, Randomness, Stream
from core.model.referee import Channel, Deal, Play, Record, Referee
from core.model.story import Story
from core.model.strategy_file import AsRead
from core.model.tally import Tally

# A strategy gets a random stream by declaring one of these parameters. Each maps a prisoner to who draws.
CHANCE_PARAMETERS: dict[str, Callable[[int], int]] = {
    "rng": lambda prisoner: FIRST_PRISONER + prisoner,
    "team_rng": lambda prisoner: TEAM,
}


@functools.lru_cache(maxsize=64)
def chance_parameters(function: Play) -> frozenset[str]:
    return frozenset(CHANCE_PARAMETERS.keys() & inspect.signature(function).parameters.keys())


def with_chance(function: Play, wanted: Iterable[str], stream: Callable[[int], Stream]) -> Play:
    """Give a function the chance parameters that it wants, afresh for each turn."""

    def play(prisoner: int, *view: Any) -> Any:
        streams = {name: stream(CHANCE_PARAMETERS[name](prisoner)) for name in wanted}
        return function(prisoner, *view, **streams)

    return play if wanted else function


class Strategy(ABC):
    """A plan, built in or from a user's file. `score` and `watch` are called from several threads at once."""

    key: str
    title: str
    explanation: str
    story: type[Story[Any]] | None = None  # How it explains a turn, if it can say more than its puzzle can.
    channel: Channel | None = None  # If it bends the rules.
    batch_seconds = 0.02  # Short enough to stop promptly, long enough that the GIL is seldom needed.

    @property
    def bends_rules(self) -> bool:
        return self.channel is not None

    @property
    def label(self) -> str:
        return f"{self.title} (bends the rules)" if self.bends_rules else self.title

    @property
    def warnings(self) -> Warnings:
        """The warnings that go with every one of its results."""
        if self.channel is None:
            return ()
        return (ResultWarning(WarningKind.BENDS_RULES, f"{self.channel.words}."),)

    def referee(self, game: Game) -> Referee[Any, Any]:
        return self.channel.referee if self.channel else game.puzzle.referee

    def plan(self, rules: Any, base: int) -> list[str]:
        """Its steps, in enough detail to play it by hand. Empty if they are not known."""
        return [self.explanation]

    def refusal(self, reason: str) -> UnfitStrategy:
        return UnfitStrategy(self.key, self.title, reason)

    def check_fit(self, rules: Any) -> None:
        """Refuses rules that it cannot play under."""
        if reason := self.unfit_reason(rules):
            raise self.refusal(reason)

    @property
    @abstractmethod
    def uses_chance(self) -> bool:
        """Whether it is known to use chance. One that is found to in an exhaustive game refuses there."""

    @property
    def may_use_chance(self) -> bool:
        return self.uses_chance

    @abstractmethod
    def unfit_reason(self, rules: Any) -> str | None:
        """Why it cannot play under these rules, as words that follow its name: "needs ..."."""

    @abstractmethod
    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        """Fill in the batch's answers, and return any doubts that came up. May raise `Stopped`."""

    @abstractmethod
    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        """Play one deal under the referee, recording at least this prisoner's turn. May raise `Stopped`."""

    def prepare(self, game: Game, threads: int, stop: Event) -> None:
        """Compile or load whatever `score` needs, so that it is not timed with the trials."""
        self.score(game, game.empty_batch(0), stop)

    @abstractmethod
    def exact(self, rules: Any) -> Exact: ...

    def doubts(self, game: Game, tally: Tally) -> Warnings:
        """Reasons not to trust this tally of its trials."""
        return tally.doubts

    def as_read(self, game: Game | None = None) -> AsRead | None:
        """How a file was understood, once it has played this game, or with none the latest."""
        return None

    def reading_json(self, game: Game) -> dict[str, str]:
        as_read = self.as_read(game)
        return {"read_as": as_read.words} if as_read else {}


@dataclass(frozen=True, eq=False)
class BuiltIn(Strategy):
    """A strategy that comes with the app. Its kernel has the same name as its function."""

    key: str
    title: str
    explanation: str
    function: Play
    theory: Callable[[Any], Exact]
    story: type[Story[Any]] | None = None
    needs: Callable[[Any], str | None] = lambda rules: None
    channel: Channel | None = None
    in_full: Callable[[Any, int], list[str]] | None = None  # Its `plan`, where the explanation is not enough.

    @property
    def uses_chance(self) -> bool:
        return bool(chance_parameters(self.function))

    def plan(self, rules: Any, base: int) -> list[str]:
        return self.in_full(rules, base) if self.in_full else super().plan(rules, base)

    def unfit_reason(self, rules: Any) -> str | None:
        return self.needs(rules)

    def exact(self, rules: Any) -> Exact:
        return remembered(self.theory, rules)

    def player(self, randomness: Randomness) -> Play:
        return with_chance(self.function, chance_parameters(self.function), randomness.stream)

    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        self._run_kernel(game, batch)
        return ()

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        referee = self.referee(game)
        play = self.player(randomness)
        if not (referee.shortcuts and game.is_large):
            return referee.record(game.rules, play, deal, randomness)

        # The kernel plays everyone, and the referee only the prisoner who is watched.
        batch = game.empty_batch(1, randomness.trial)
        batch.deals[0] = deal
        signals = self._run_kernel(game, batch)
        turn = referee.shortcuts.one_turn(game.rules, play, deal, prisoner, signals)
        succeeded = tuple(batch.succeeded.astype(bool).tolist())
        return Record(game.rules, deal, randomness, bool(batch.won[0]), succeeded, {prisoner: turn})

    def _run_kernel(self, game: Game, batch: Batch) -> Any:
        kernel = getattr(game.puzzle.kernels, self.function.__name__)
        return kernel(batch, game.rules)


@functools.lru_cache(maxsize=32)
def remembered(theory: Callable[[Any], Exact], rules: Any) -> Exact:
    return theory(rules)
