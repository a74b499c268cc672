"""The search for a game's best plan, which ends as the document's table."""

import functools
from collections.abc import Generator
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING

from core.experiments.solving import SECONDS
from core.model.errors import Refusal, TooLargeForTable
from core.model.game import Game
from core.model.randomness import new_seed
from core.model.table_kind import AnyTable
from gui.models.document import Document
from gui.models.tasks import Task
from gui.models.worker import Work

if TYPE_CHECKING:
    from core.experiments.solving.solver import Solution

LONGER_SECONDS = 3 * SECONDS
REPLACED = "The plan found has replaced your table. Undo brings yours back."


def _solutions(
    game: Game, seconds: float, start: AnyTable | None, stop: Event
) -> Generator[list["Solution"], None, None]:
    from core.experiments.solving.solver import solve  # Only when it is asked for.

    for solution in solve(game, seconds, stop, start):
        yield [solution]


class PlanSearch(Task):
    """Runs the solver. Its one finding is the best so far, which the document is given only at the end."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.seconds = SECONDS  # How long this search may take.
        self.was_refused = False  # This game is too large, and a smaller one is on offer.
        self._kept: Solution | None = None
        self._replaced_work = False

    @property
    def best(self) -> "Solution | None":
        """The best so far, or else the last result while that is still the table of this game."""
        if self.running and self.findings:
            return self.findings[0]  # type: ignore[no-any-return]
        kept = self._kept
        return kept if kept and (kept.game.rules, kept.table) == self.subject() else None

    @property
    def can_go_on(self) -> bool:
        return not self.running and self.best is not None and not self.best.proved

    @property
    def warning(self) -> str:
        """What the user must be told, while a result stands in place of a table of their own."""
        return REPLACED if self._replaced_work and self.best else ""

    def subject(self) -> object:
        return self.document.experiment.rules, self.document.experiment.table

    def findings_kept(self) -> list["Solution"]:
        return []

    def work(self) -> Work | None:
        experiment, game = self.document.experiment, self.document.experiment.game
        try:
            experiment.table_size.check()
        except TooLargeForTable:
            self.was_refused = True
            return None
        self.seconds = SECONDS
        if self.can_go_on:  # With the same seed it would only repeat itself.
            self.seconds, game = LONGER_SECONDS, replace(game, seed=new_seed())
        return functools.partial(_solutions, game, self.seconds, experiment.table)

    def stop(self) -> None:
        """End any search, and keep the best so far."""
        if self.running:
            self.worker.cancel()
            self._end(None)

    def leave(self) -> None:
        """Stop, since the table is no longer in sight, and repeat any warning that was beside it."""
        self.stop()
        if self.warning:
            self.document.told.emit(self.warning)
        self.was_refused = self._replaced_work = False
        self.changed.emit()

    def _meet_new_subject(self) -> None:
        self.was_refused = False
        self.cancel()

    def _end(self, refusal: Refusal | None) -> None:
        if self.findings:
            self._keep(self.findings.pop())
        super()._end(refusal)

    def _keep(self, solution: "Solution") -> None:
        before = self.document.experiment.table
        found = (solution.table, self._kept and self._kept.table)
        self._kept = solution
        self.document.set_table("Find the Best Plan", solution.table)
        self._replaced_work = bool(before and not before.is_blank and before not in found)
