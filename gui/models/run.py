"""Many trials: running, pausing and pacing them, and the results so far."""

import functools
import math
import time
from collections.abc import Generator, Sequence
from threading import Event

from PySide6.QtCore import QTimer, Signal

from core.engine.runner import MAX_TRIALS, Runner, Tallies
from core.experiments.charts.histograms import work_out_law
from core.experiments.experiment import Experiment
from core.experiments.results import Result, results_of
from core.model.errors import Refusal
from core.model.puzzle import Measure
from core.model.strategy import Strategy
from core.model.tally import SUCCESSES
from gui.models.document import Document
from gui.models.tasks import Task, load_plots
from gui.models.worker import Work

TENFOLD_SECONDS = 1.0  # How long a paced run takes to grow tenfold.
PACED_SPACING = 0.035  # Seconds between frames.
FULL_SPEED_SPACING = 0.25  # Every frame drawn is time taken from the trials.


def _paced(first: int, seconds: float) -> int:
    """The trials due so long after a run went on from `first`."""
    return int(max(1, first) * 10 ** min(seconds / TENFOLD_SECONDS, math.log10(MAX_TRIALS) + 1))


def _measure_asked_for(experiment: Experiment) -> Measure | None:
    """The measure of the deal that the tab's plot needs a run to count."""
    measure = experiment.plotted_measure
    return measure if measure and measure.is_counted_on_request else None


def _play(
    experiment: Experiment, strategies: Sequence[Strategy], start: Tallies | None, goal: int, paced: bool, stop: Event
) -> Generator[list[Result], None, None]:
    """The results so far, up to the goal. They are the same trials, whether paced or not."""
    runner = Runner(experiment.game, strategies, stop=stop, also=_measure_asked_for(experiment))
    tallies = runner.counting(start or runner.nothing())
    results = results_of(experiment.game, strategies, tallies)
    for result in results:
        for key in result.tally.histograms.keys() & experiment.puzzle.measures:
            work_out_law(experiment, experiment.puzzle.measures[key], result)  # Too slow for the window's thread.
    yield results
    first = tallies[0].trials
    for tallies in runner.run(first, tallies):  # noqa: B020 (It catches up with a measure that is newly asked for.)
        yield results_of(experiment.game, strategies, tallies)
    if first < goal:
        runner.prepare()
    began = time.monotonic()
    while tallies[0].trials < goal and not stop.is_set():
        due = min(goal, _paced(first, time.monotonic() - began)) if paced else goal
        for tallies in runner.run(due, tallies):  # noqa: B020
            yield results_of(experiment.game, strategies, tallies)
        if tallies[0].trials < goal:
            stop.wait(0.02)


class Run(Task):
    """Plays many trials. Its findings are results, which before any trial hold the theory."""

    stepped = Signal()  # A +1 or +100 is done.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.full_speed = False
        self.endless = False
        self._measure: Measure | None = None
        self._until = 0  # The trial that was last asked for.
        self._to_the_goal = False  # Or else it is only a step.
        self._paced = False
        self._trials_when_asked = 0
        self._asked_at = 0.0
        self._waiting = QTimer(self, singleShot=True, interval=700)
        self._waiting.timeout.connect(self.changed)
        self.pause()

    @property
    def results(self) -> list[Result]:
        return self.findings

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
    def running(self) -> bool:
        return self._unfinished and self._to_the_goal

    @property
    def preparing(self) -> bool:
        """Whether trials were asked for a while ago, and none has come: a kernel is compiling."""
        none_yet = self.trials == self._trials_when_asked < self._until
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

    @property
    def _has_counted(self) -> bool:
        """Whether any measure that is asked for has been counted in all the trials."""
        histograms = self.results[0].tally.histograms
        key = self._measure.key if self._measure else SUCCESSES
        return key in histograms and histograms[key].deals == self.trials

    def subject(self) -> object:
        return self.document.experiment.game, self.document.fitting

    def findings_kept(self) -> list[Result]:
        return [result for result in self.results if result.strategy in self.document.fitting]

    def work(self) -> Work | None:
        strategies = self.document.fitting
        if not strategies or (self.results and not self._until and self._has_counted):
            return None
        tallies = tuple(result.tally for result in self.results) or None
        return functools.partial(_play, self.document.experiment, strategies, tallies, self._until, self._paced)

    def start(self) -> None:
        if self.trials >= self.goal:
            self.findings = []
        self._play_until(self.goal, to_the_goal=True)

    def carry_on(self) -> None:
        self.start()

    def hurry(self) -> None:
        """Play the rest of this one run at full speed."""
        self._play_until(self.goal, to_the_goal=True, hurried=True)

    def take_up(self, results: list[Result]) -> None:
        """Pause at results that were put aside, unless they are of another game or other strategies, or too many."""
        game, strategies = self.document.experiment.game, self.document.fitting
        are_ours = [(result.game, result.strategy) for result in results] == [(game, one) for one in strategies]
        self.findings = results if are_ours and results and results[0].tally.trials <= self.goal else []
        self.pause()

    def pause(self) -> None:
        self._play_until(0)

    def reset(self) -> None:
        self.findings = []
        self.pause()

    def step(self, trials: int) -> None:
        stepping_to = self._until if self._unfinished and not self._to_the_goal else 0
        self._play_until(min(MAX_TRIALS, max(stepping_to, self.trials) + trials))

    def set_full_speed(self, full_speed: bool) -> None:
        self.full_speed = full_speed
        self._follow_choice()

    def set_endless(self, endless: bool) -> None:
        self.endless = endless
        self._follow_choice()

    def _follow_choice(self) -> None:
        if self.running:
            self._play_until(self.goal, to_the_goal=True)
        else:
            self.changed.emit()

    def _follow(self) -> None:
        super()._follow()
        if self.running and self._until != self.goal:
            self._follow_choice()
        elif self._measure != _measure_asked_for(self.document.experiment):
            self._play_until(self._until if self._unfinished else 0, self.running)

    def _meet_new_subject(self) -> None:
        if self.running:
            self.start()
        else:
            self.pause()

    def _play_until(self, trial: int, to_the_goal: bool = False, hurried: bool = False) -> None:
        if trial:
            load_plots()
        self._measure = _measure_asked_for(self.document.experiment)
        self._until = trial
        self._to_the_goal = to_the_goal
        self._paced = to_the_goal and not (self.full_speed or hurried)
        self._trials_when_asked = self.trials
        self._asked_at = time.monotonic()
        self._waiting.start()
        self.worker.spacing = FULL_SPEED_SPACING if to_the_goal and not self._paced else PACED_SPACING
        self._work_on()

    def _end(self, refusal: Refusal | None) -> None:
        was_a_step = self._until > 0 and not self._to_the_goal
        super()._end(refusal)
        if was_a_step and not refusal:
            self.stepped.emit()
