"""One deal, played by everyone: what a picture draws and `show` reports."""

from dataclasses import dataclass
from threading import Event
from typing import Any

from core.model.puzzle import Deal, Game, Turn
from core.model.randomness import Randomness
from core.model.strategy import Record, Strategy


@dataclass(frozen=True, eq=False)
class Trial:
    game: Game
    strategy: Strategy
    randomness: Randomness
    deal: Deal
    hand_made: bool  # The deal is not the one that this trial's number gives.
    record: Record

    @property
    def rules(self) -> Any:
        return self.game.rules

    @property
    def number(self) -> int:
        return self.randomness.trial

    @property
    def edited(self) -> bool:
        """Whether this differs from the trial that a run counts."""
        return self.hand_made or bool(self.randomness.forced)

    @property
    def succeeded(self) -> tuple[bool, ...]:
        return self.record.succeeded

    @property
    def successes(self) -> int:
        return sum(self.succeeded)

    @property
    def won(self) -> bool:
        return self.successes >= self.game.needed

    @property
    def name(self) -> str:
        if self.hand_made:
            return "Edited deal"
        return f"Trial {self.number:,}{' with a forced mistake' if self.randomness.forced else ''}"

    def turn(self, prisoner: int) -> Turn:
        return self.record.turns[prisoner]

    def trace(self, prisoner: int, stop: Event) -> Turn:
        """A prisoner's turn, played now if it was not recorded."""
        if prisoner in self.record.turns:
            return self.turn(prisoner)
        return self.strategy.watch(self.game, self.deal, self.randomness, prisoner, stop).turns[prisoner]

    def verdict(self, base: int) -> str:
        return f"{'Won' if self.won else 'Lost'}: {self.game.puzzle.verdict(self, base)}"


def play_trial(
    game: Game,
    strategy: Strategy,
    number: int = 1,
    deal: Deal | None = None,
    forced: frozenset[int] = frozenset(),
    prisoner: int = 0,
    stop: Event | None = None,
) -> Trial:
    """Play trial `number`, or a hand-made `deal` with that trial's luck. `prisoner` is always traced."""
    randomness = Randomness(game.seed, number, forced)
    dealt = game.deal(number) if deal is None else deal
    record = strategy.watch(game, dealt, randomness, prisoner, stop or Event())
    return Trial(game, strategy, randomness, dealt, deal is not None, record)
