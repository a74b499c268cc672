"""The strategy that plays the user's table, in any puzzle that has one."""

from fractions import Fraction
from threading import Event
from typing import Any

import numpy as np

from core.model.batch import Batch
from core.model.errors import Refusal, Warnings
from core.model.exact import Chance, Exact
from core.model.game import Game
from core.model.puzzle import Puzzle
from core.model.randomness import Randomness
from core.model.referee import Deal, Record
from core.model.strategy import Strategy, remembered
from core.model.table import HatKind
from core.model.table_kind import AnyTable, Outcomes, TableKind

TABLE_KEY = "my-table"


def kind_of(puzzle: Puzzle[Any]) -> TableKind:
    if puzzle.extras.tables is None:
        raise Refusal(f"A table cannot be played in {puzzle.key}.")
    return puzzle.extras.tables


def hat_kind_of(puzzle: Puzzle[Any]) -> HatKind:
    kind = kind_of(puzzle)
    assert isinstance(kind, HatKind)
    return kind


def has_solver(puzzle: Puzzle[Any]) -> bool:
    """Whether the best plan can be searched for, as a table."""
    return puzzle.extras.tables is not None and puzzle.extras.tables.holds_any_plan


class TableStrategy(Strategy):
    """Plays a table with no kernel. The deals are so few that each is judged once, and a batch looks them up."""

    key = TABLE_KEY
    title = "My table"
    explanation = "Each prisoner keeps to a table that you fill in."

    def __init__(self, puzzle: Puzzle[Any], table: AnyTable | None) -> None:
        self.table = table
        self._kind = kind_of(puzzle)
        self._deal_theory = puzzle.extras.deal_theory
        self.story = self._kind.story
        self.explanation = self._kind.explanation
        self._outcomes: dict[Any, Outcomes] = {}  # By the rules.

    @property
    def uses_chance(self) -> bool:
        return False

    def unfit_reason(self, rules: Any) -> str | None:
        if self.table is None:
            return "needs a table to be filled in"
        return None if self.table.fits(rules) else f"needs {self.table.needs(rules)}"

    def plan(self, rules: Any, base: int) -> list[str]:
        return self._fitting(rules).plan(base)

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        return self._kind.referee.record(game.rules, self._fitting(game.rules).play, deal, randomness)

    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        outcomes = self.outcomes(game.rules)
        places = self._kind.places(game.rules, batch.deals)
        game.measure(batch)
        batch.won[:] = outcomes.won.take(places)
        batch.successes[:] = outcomes.successes.take(places)
        if len(places):
            batch.succeeded[:] = outcomes.succeeded[places[0]]
        return ()

    def exact(self, rules: Any) -> Exact:
        if self.unfit_reason(rules):
            return Exact()
        laws = remembered(self._deal_theory, rules).laws
        if (counted := self._kind.counted(rules)) is None:
            return Exact(laws=laws)
        outcomes = self.outcomes(rules)
        won, successes = outcomes.won[counted], outcomes.successes[counted]
        shares = np.bincount(successes, minlength=rules.prisoners + 1) / len(won)
        return Exact(Chance.of(Fraction(int(won.sum()), len(won))), float(successes.mean()), shares, laws)

    def _fitting(self, rules: Any) -> AnyTable:
        self.check_fit(rules)
        assert self.table is not None
        return self.table

    def outcomes(self, rules: Any) -> Outcomes:
        if rules not in self._outcomes:
            self._outcomes[rules] = self._kind.outcomes(rules, self._fitting(rules))
        return self._outcomes[rules]
