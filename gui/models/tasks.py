"""The sweep and the proof: work that is started, watched and perhaps cancelled."""

import functools
from collections.abc import Generator, Sequence
from threading import Event
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from core.engine.proof import Proof, count_deals, prove, refuse_chance
from core.experiments.charts.counted import CountChart, each_deal
from core.experiments.experiment import Experiment
from core.experiments.sweep import Point, sweep
from core.experiments.team import TeamGrid, growing_team_grid
from core.model.errors import Refusal
from core.model.game import Game
from core.model.strategy import Strategy
from core.puzzles import catalog
from gui.models.deals import with_setting
from gui.models.document import Document
from gui.models.worker import Work, Worker

QUICK_DEALS = 10_000_000
MOST_QUICK_PRISONERS = 30


class Task(QObject):
    """Its findings are dropped as soon as its subject changes."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.findings: list[Any] = []
        self.worker = Worker(self, 20)
        self.worker.spacing = 0.06
        self.worker.yielded.connect(self.take)
        self.worker.ended.connect(self._end)
        self._subject = self.subject()
        document.changed.connect(self._follow)

    def subject(self) -> object:
        raise NotImplementedError

    def work(self) -> Work | None:
        raise NotImplementedError

    def start(self) -> None:
        self.findings = []
        if work := self.work():
            self.worker.start(work)
        self.changed.emit()

    def cancel(self) -> None:
        self.worker.cancel()
        self.changed.emit()

    def _follow(self) -> None:
        if (subject := self.subject()) != self._subject:
            self._subject, self.findings = subject, []
            self.cancel()

    def take(self, findings: list[Any]) -> None:
        self.findings = findings
        self.changed.emit()

    def _end(self, refusal: Refusal | None) -> None:
        self.changed.emit()
        if refusal:
            self.document.refused.emit(refusal)


def _points(experiment: Experiment, strategies: Sequence[Strategy], stop: Event) -> Generator[list[Point], None, None]:
    points: list[Point] = []
    for point in sweep(experiment, strategies, stop=stop):
        points = [*points, point.summary()]
        yield points


class SweepTask(Task):
    """Its findings are points."""

    def subject(self) -> object:
        experiment, vary = self.document.experiment, self.document.experiment.sweep
        if vary is None:
            return None
        # Loading a point's settings changes the varied one, and what that implies, and must keep the sweep.
        setting = catalog.setting(experiment.puzzle, vary.name)
        ignored = (vary.name, setting.needs[0] if setting.needs else "")
        others = {name: value for name, value in experiment.settings.items() if name not in ignored}
        return others, experiment.seed, vary, experiment.sweep_trials, self.document.chosen

    def work(self) -> Work | None:
        document = self.document
        return functools.partial(_points, document.experiment, document.chosen) if document.chosen else None


def _grids(game: Game, strategies: Sequence[Strategy], stop: Event) -> Generator[list[TeamGrid], None, None]:
    for grid in growing_team_grid(game, strategies, stop):
        yield [grid]


class TeamTask(Task):
    """Its one finding is the team grid."""

    _started_for: object = None

    @property
    def grid(self) -> TeamGrid | None:
        return self.findings[0] if self.findings else None

    def subject(self) -> object:
        return self.document.experiment.game, self.document.fitting

    def start_once(self) -> None:
        """Not again for the same subject, since a strategy that failed would fail for ever."""
        if self._started_for is not self._subject:
            self._started_for = self._subject
            self.start()

    def work(self) -> Work | None:
        strategies = self.document.fitting
        return functools.partial(_grids, self.document.experiment.game, strategies) if strategies else None


def _counts(
    experiment: Experiment, strategies: Sequence[Strategy], stop: Event
) -> Generator[list[CountChart], None, None]:
    for proofs in prove(experiment.game, strategies, stop=stop):
        yield [CountChart(experiment, proof, each_deal(proof, stop)) for proof in proofs]


class Provable(NamedTuple):
    strategies: list[Strategy]
    refusals: list[Refusal]  # For whatever is not.


class ProofTask(Task):
    """Its findings are counts of the deals, one for each strategy that leaves nothing to chance."""

    @property
    def proofs(self) -> list[Proof]:
        return [count.proof for count in self.findings]

    @property
    def count(self) -> CountChart | None:
        """Once it is complete: the watched strategy's, if that has one."""
        complete = [count for count in self.findings if count.proof.complete]
        watched = [count for count in complete if count.proof.strategy is self.document.watched]
        return next(iter(watched + complete), None)

    def subject(self) -> object:
        return self.document.experiment.rules, self.document.fitting

    def provable(self) -> Provable:
        if not self.document.fitting:
            return Provable([], [Refusal("Tick a strategy that fits these settings.")])
        provable = Provable([], [])
        for strategy in self.document.fitting:
            try:
                refuse_chance(strategy)
            except Refusal as refusal:
                provable.refusals.append(refusal)
            else:
                provable.strategies.append(strategy)
        if not provable.strategies:  # No other size would help.
            return provable
        try:
            count_deals(self.document.experiment.game)
        except Refusal as refusal:
            return Provable([], [refusal])
        return provable

    def is_quick_with(self, prisoners: int) -> bool:
        """Whether some ticked strategy could then be proved in a moment."""
        try:
            experiment = with_setting(self.document.experiment, "prisoners", prisoners)
            deals = count_deals(experiment.game)
        except Refusal:
            return False
        fitting = [strategy for strategy in self.document.chosen if not strategy.unfit_reason(experiment.rules)]
        return deals <= QUICK_DEALS and any(not strategy.uses_chance for strategy in fitting)

    def quick_size(self) -> int | None:
        """The most prisoners, short of those set, for a quick proof."""
        most = min(MOST_QUICK_PRISONERS, self.document.experiment.rules.prisoners - 1)
        return next(filter(self.is_quick_with, range(most, 1, -1)), None)

    def work(self) -> Work | None:
        strategies = self.provable().strategies
        return functools.partial(_counts, self.document.experiment, strategies) if strategies else None
