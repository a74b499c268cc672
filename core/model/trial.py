"""One deal, played by everyone under one strategy: what a picture draws and `show` reports."""

from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import Any

from core.model.errors import Warnings
from core.model.game import Game
from core.model.randomness import Randomness
from core.model.referee import Attempt, Deal, Move, Record
from core.model.story import Story
from core.model.strategy import Strategy


@dataclass(frozen=True, eq=False)
class Trial:
    game: Game
    strategy: Strategy
    record: Record[Any]
    hand_made: bool  # The deal is not the one that this trial's number gives.

    @property
    def rules(self) -> Any:
        return self.game.rules

    @property
    def deal(self) -> Deal:
        return self.record.deal

    @property
    def number(self) -> int:
        return self.record.randomness.trial

    @property
    def edited(self) -> bool:
        """Whether this differs from the trial that a run counts."""
        return self.hand_made or bool(self.record.randomness.forced)

    @property
    def uses_seed(self) -> bool:
        """Whether another seed might have given another trial."""
        return not self.hand_made or self.strategy.may_use_chance or self.game.puzzle.extras.has_mishaps(self.rules)

    @property
    def succeeded(self) -> tuple[bool, ...]:
        return self.record.succeeded

    @property
    def successes(self) -> int:
        return self.record.successes

    @property
    def won(self) -> bool:
        return self.record.won

    @property
    def name(self) -> str:
        if self.hand_made:
            return "Edited deal"
        forced = " with a forced mistake" if self.record.randomness.forced else ""
        return f"Trial {self.number:,}{forced}"

    @property
    def warnings(self) -> Warnings:
        as_read = self.strategy.as_read(self.game)
        return self.strategy.warnings + (as_read.advice if as_read else ())

    def story(self, base: int) -> Story[Any]:
        """The trial in words, where `base` is the number of the first prisoner."""
        return self._story.counting_from(base)

    @cached_property
    def _story(self) -> Story[Any]:
        kind = self.strategy.story or self.game.puzzle.story
        return kind(self.record, self.strategy.label)

    def turn(self, prisoner: int, stop: Event | None = None) -> Any:
        """A prisoner's turn. In a large game it may have to be played now, which takes a while."""
        record = self.record
        if prisoner not in record.turns:
            record = self.strategy.watch(self.game, record.deal, record.randomness, prisoner, stop or Event())
        return record.turns[prisoner]

    def attempt(self, prisoner: int, moves: tuple[Move, ...] = ()) -> Attempt[Any]:
        return self.strategy.referee(self.game).attempt(self.record, prisoner, moves)


def play_trial(
    game: Game,
    strategy: Strategy,
    number: int = 1,
    deal: Deal | None = None,
    forced: frozenset[int] = frozenset(),
    prisoner: int = 0,
    stop: Event | None = None,
) -> Trial:
    """Play trial `number`, or a hand-made `deal` with that trial's randomness. `prisoner` is always recorded."""
    randomness = Randomness(game.seed, number, forced)
    dealt = game.deal(number) if deal is None else deal
    record = strategy.watch(game, dealt, randomness, prisoner, stop or Event())
    return Trial(game, strategy, record, hand_made=deal is not None)
