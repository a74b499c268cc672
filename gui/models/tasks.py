"""The sweep, the team grid and the proof: work that is started, watched and perhaps cancelled."""

import functools
import importlib
from collections.abc import Generator, Sequence
from dataclasses import replace
from threading import Event
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from core.engine.proof import Proof, count_deals, prove, refuse_chance
from core.experiments.charts.counted import CountChart, each_deal, measure_of_kinds
from core.experiments.charts.team import TeamGrid, growing_team_grid
from core.experiments.experiment import Experiment
from core.experiments.sweep import Point, sweep
from core.model.errors import Refusal, UnfitStrategy
from core.model.game import Game
from core.model.strategy import Strategy
from core.puzzles import catalog
from gui.models.deals import with_setting
from gui.models.document import Document
from gui.models.worker import Work, Worker

QUICK_DEALS = 10_000_000
MOST_QUICK_PRISONERS = 30


def load_plots() -> None:
    """Import pyqtgraph, which the launch leaves out, before any work that may load numba.

    If two threads import one package at once, Python can fail either.
    """
    importlib.import_module("..plots.view", __package__)


class Task(QObject):
    """Work on a document. Its findings are dropped when its subject changes, unless only a file was set aside."""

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
        self._unfinished = False  # From its start until it ends for good, or is cancelled.
        self._kept_up_with: object = None
        document.narrowed.connect(self._narrow)
        document.changed.connect(self._follow)

    def subject(self) -> object:
        """All that the findings depend on."""
        raise NotImplementedError

    def work(self) -> Work | None:
        """What is left to do, if anything. It may carry on from the findings so far."""
        raise NotImplementedError

    def findings_kept(self) -> list[Any]:
        """The findings of the strategies that are still in play."""
        raise NotImplementedError

    def start(self) -> None:
        self.findings = []
        self.carry_on()

    def keep_up(self) -> None:
        """Do whatever is left, but only once for each subject, since what was refused would be refused for ever."""
        if self._kept_up_with is not self._subject:
            self._kept_up_with = self._subject
            if not self.worker.busy:
                self.carry_on()

    @property
    def running(self) -> bool:
        return self.worker.busy

    def carry_on(self) -> None:
        """Go on from the findings so far."""
        load_plots()
        self._work_on()

    def _work_on(self) -> None:
        if work := self.work():
            self._unfinished = True
            self.worker.start(work)
            self.changed.emit()
        else:
            self.cancel()

    def cancel(self) -> None:
        self._unfinished = False
        self.worker.cancel()
        self.changed.emit()

    def _narrow(self) -> None:
        if (subject := self.subject()) == self._subject:
            return
        self._subject = subject
        self.findings = self.findings_kept()
        if self._unfinished:
            self._work_on()
        else:
            self.changed.emit()

    def _follow(self) -> None:
        if (subject := self.subject()) != self._subject:
            self._subject, self.findings = subject, []
            self._meet_new_subject()

    def _meet_new_subject(self) -> None:
        self.cancel()

    def take(self, findings: list[Any]) -> None:
        self.findings = findings
        self.changed.emit()

    def _end(self, refusal: Refusal | None) -> None:
        self.document.set_aside(refusal)
        self._unfinished = self.worker.busy
        self.changed.emit()
        if refusal:
            self.document.refused.emit(refusal)


def _points(
    experiment: Experiment, strategies: Sequence[Strategy], points: list[Point], stop: Event
) -> Generator[list[Point], None, None]:
    for point in sweep(experiment, strategies, stop=stop, done=len(points)):
        points = [*points, point.summary()]
        yield points


class SweepTask(Task):
    """Runs the sweep. Its findings are points."""

    def subject(self) -> object:
        experiment, vary = self.document.experiment, self.document.experiment.sweep
        if vary is None:
            return None
        # Loading a point's settings changes the varied one, and what that implies, and must keep the sweep.
        setting = catalog.setting(experiment.puzzle, vary.name)
        ignored = (vary.name, setting.needs[0] if setting.needs else "")
        if setting.needs:  # This drops the settings of any other choice, as the sweep does.
            experiment = experiment.with_settings(dict([setting.needs]))
        others = {name: value for name, value in experiment.settings.items() if name not in ignored}
        return others, experiment.seed, vary, experiment.sweep_trials, experiment.swept_measure, self.document.chosen

    def work(self) -> Work | None:
        chosen = self.document.chosen
        return functools.partial(_points, self.document.experiment, chosen, self.findings) if chosen else None

    def findings_kept(self) -> list[Point]:
        chosen = self.document.chosen
        return [point.only(chosen) for point in self.findings] if chosen else []


def _grids(game: Game, strategies: Sequence[Strategy], stop: Event) -> Generator[list[TeamGrid], None, None]:
    for grid in growing_team_grid(game, strategies, stop):
        yield [grid]


class TeamTask(Task):
    """Plays the team grid, which is its one finding."""

    @property
    def grid(self) -> TeamGrid | None:
        return self.findings[0] if self.findings else None

    def subject(self) -> object:
        return self.document.experiment.game, self.document.fitting

    def findings_kept(self) -> list[TeamGrid]:
        fitting = self.document.fitting
        teams = [team for grid in self.findings for team in grid.teams if team.strategy in fitting]
        return [replace(self.findings[0], teams=teams)] if teams else []

    def work(self) -> Work | None:
        strategies = self.document.fitting
        if not strategies or (self.grid and self.grid.complete):
            return None
        return functools.partial(_grids, self.document.experiment.game, strategies)


def _counts(
    experiment: Experiment, strategies: Sequence[Strategy], stop: Event
) -> Generator[list[CountChart], None, None]:
    for proofs in prove(experiment.game, strategies, stop=stop, also=measure_of_kinds(experiment.puzzle)):
        yield [CountChart(experiment, proof, each_deal(proof, stop)) for proof in proofs]


class Provable(NamedTuple):
    strategies: list[Strategy]
    refusals: list[Refusal]  # For whatever is not.


class ProofTask(Task):
    """Plays every deal. Its findings are counts of them, one for each strategy that leaves nothing to chance."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._caught: dict[Strategy, Refusal] = {}  # Files that a proof found using chance.
        self._caught_under = document.experiment.rules

    @property
    def proofs(self) -> list[Proof]:
        return [count.proof for count in self.findings]

    @property
    def count(self) -> CountChart | None:
        """A complete count: the watched strategy's, if that has one."""
        complete = [count for count in self.findings if count.proof.complete]
        watched = [count for count in complete if count.proof.strategy is self.document.watched]
        return next(iter(watched + complete), None)

    def subject(self) -> object:
        return self.document.experiment.rules, self.document.fitting

    def findings_kept(self) -> list[CountChart]:
        strategies = self.provable().strategies
        return [count for count in self.findings if count.proof.strategy in strategies]

    def _follow(self) -> None:
        if self.document.experiment.rules != self._caught_under:  # A file may use chance only in some games.
            self._caught, self._caught_under = {}, self.document.experiment.rules
        super()._follow()

    def _end(self, refusal: Refusal | None) -> None:
        """Start again without a file that was found to use chance. It has not failed, so it stays in play."""
        if isinstance(refusal, UnfitStrategy):
            caught = [strategy for strategy in self.provable().strategies if strategy.key == refusal.key]
            if caught:
                self._caught[caught[0]] = refusal
                self.start()
        super()._end(refusal)

    def provable(self) -> Provable:
        if not self.document.fitting:
            return Provable([], [Refusal("Tick a strategy that fits these settings.")])
        provable = Provable([], [])
        for strategy in self.document.fitting:
            try:
                refuse_chance(strategy)
            except Refusal as refusal:
                provable.refusals.append(refusal)
                continue
            if strategy in self._caught:
                provable.refusals.append(self._caught[strategy])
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
