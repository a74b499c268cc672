"""Many trials: running, pausing and pacing them, and the results so far."""

import functools
import math
import time
from collections.abc import Generator, Sequence
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from core.engine.runner import MAX_TRIALS, Runner, Tallies
from core.experiments.charts.histograms import exact_measures
from core.experiments.experiment import Experiment
from core.experiments.results import Result, results_of
from core.model.errors import Refusal
from core.model.strategy import Strategy
from gui.models.document import Document
from gui.models.plot_library import load_plots
from gui.models.worker import Worker

TENFOLD_SECONDS = 1.0  # How long a paced run takes to grow tenfold.
PACED_SPACING = 0.035  # Seconds between frames.
FULL_SPEED_SPACING = 0.25  # Every frame drawn is time taken from the trials.


def _paced(first: int, seconds: float) -> int:
    """The trials due so long after a run went on from `first`."""
    return int(max(1, first) * 10 ** min(seconds / TENFOLD_SECONDS, math.log10(MAX_TRIALS) + 1))


def _play(
    experiment: Experiment, strategies: Sequence[Strategy], start: Tallies | None, goal: int, paced: bool, stop: Event
) -> Generator[list[Result], None, None]:
    """They are the same trials, whether paced or not."""
    runner = Runner(experiment.game, strategies, stop=stop)
    tallies = start or runner.nothing()
    results = results_of(experiment.game, strategies, tallies)
    for result in results:
        exact_measures(experiment, result)  # Slow the first time, so not for the window's thread.
    yield results
    first = tallies[0].trials
    if first < goal:
        runner.prepare()
    began = time.monotonic()
    while tallies[0].trials < goal and not stop.is_set():
        due = min(goal, _paced(first, time.monotonic() - began)) if paced else goal
        for tallies in runner.run(due, tallies):  # noqa: B020
            yield results_of(experiment.game, strategies, tallies)
        if tallies[0].trials < goal:
            stop.wait(0.02)


class Run(QObject):
    changed = Signal()
    stepped = Signal()  # A +1 or +100 is done.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.results: list[Result] = []
        self.running = False
        self.full_speed = False
        self.endless = False
        self._step_to = 0
        self._subject: object = None
        self._goal = 0
        self._trials_when_asked = 0
        self._asked_at = 0.0
        self._waiting = QTimer(self, singleShot=True, interval=700)
        self._waiting.timeout.connect(self.changed)
        self.worker = Worker(self, 20)
        self.worker.yielded.connect(self._take)
        self.worker.ended.connect(self._end)
        document.narrowed.connect(self._narrow)
        document.changed.connect(self._follow)
        self._follow()

    @property
    def trials(self) -> int:
        return self.results[0].tally.trials if self.results else 0

    @property
    def goal(self) -> int:
        return MAX_TRIALS if self.endless else self.document.experiment.trials

    @property
    def watched(self) -> Result | None:
        return next((result for result in self.results if result.strategy is self.document.watched), None)

    @property
    def preparing(self) -> bool:
        """Whether trials were asked for a while ago, and none has come: a kernel is compiling."""
        none_yet = self.trials == self._trials_when_asked < self._goal
        return self.worker.busy and none_yet and time.monotonic() > self._asked_at + 0.6

    @property
    def finished(self) -> bool:
        return not self.running and self.trials >= self.goal

    @property
    def next_action(self) -> str:
        if self.finished:
            return "Run with a new seed"
        if self.running:
            return "Pause"
        return "Resume" if self.trials else "Run"

    def start(self) -> None:
        if self.trials >= self.goal:
            self.results = []
        self.running, self._step_to = bool(self.document.fitting), 0
        self._work(self.goal)

    def carry_on_from(self, results: list[Result]) -> None:
        """Results that were put aside. Any that are not of this game and these strategies are dropped."""
        game, strategies = self.document.experiment.game, self.document.fitting
        are_ours = [(result.game, result.strategy) for result in results] == [(game, one) for one in strategies]
        self.results = results if are_ours else []
        if self.trials == self.goal:
            self.pause()
        else:
            self.start()

    def pause(self) -> None:
        self.running, self._step_to = False, 0
        self._work(0)

    def reset(self) -> None:
        self.results = []
        self.pause()

    def step(self, trials: int) -> None:
        self.running, self._step_to = False, min(MAX_TRIALS, max(self._step_to, self.trials) + trials)
        self._work(self._step_to)

    def set_full_speed(self, full_speed: bool) -> None:
        self.full_speed = full_speed
        self._carry_on()

    def set_endless(self, endless: bool) -> None:
        self.endless = endless
        self._carry_on()

    def _carry_on(self) -> None:
        if self.running:
            self._work(self.goal)
        else:
            self.changed.emit()

    def _follow(self) -> None:
        """Results belong to one game and one set of strategies. A run in progress starts again with the new."""
        subject = (self.document.experiment.game, self.document.fitting)
        if subject != self._subject:
            self._subject = subject
            self.results = []
            if self.running:
                self.start()
            else:
                self.pause()
        elif self.running and self._goal != self.goal:
            self._carry_on()

    def _narrow(self) -> None:
        """Those that are left keep their results, and go on with whatever they were doing."""
        fitting = self.document.fitting
        subject = (self.document.experiment.game, fitting)
        if subject == self._subject:
            return
        self._subject = subject
        self.results = [result for result in self.results if result.strategy in fitting]
        if fitting:
            self._work(self.goal if self.running else self._step_to)
        else:
            self.pause()

    def _work(self, goal: int) -> None:
        if goal:
            load_plots()
        self._goal = goal
        self._trials_when_asked = self.trials
        self._asked_at = time.monotonic()
        self._waiting.start()
        self.worker.cancel()
        if self.document.fitting and (goal or not self.results):
            tallies = tuple(result.tally for result in self.results) or None
            paced = self.running and not self.full_speed
            self.worker.spacing = FULL_SPEED_SPACING if self.running and self.full_speed else PACED_SPACING
            self.worker.start(
                functools.partial(_play, self.document.experiment, self.document.fitting, tallies, goal, paced)
            )
        self.changed.emit()

    def _take(self, results: list[Result]) -> None:
        self.results = results
        self.changed.emit()

    def _end(self, refusal: Refusal | None) -> None:
        stepped = self._step_to > 0
        if not self.document.set_aside(refusal):
            self.running, self._step_to = False, 0
            self.changed.emit()
        if refusal:
            self.document.refused.emit(refusal)
        elif stepped:
            self.stepped.emit()
