"""Playing a lesson's steps ahead of its reader: to their ends for an export, or only to compile their kernels."""

from collections.abc import Generator, Hashable
from contextlib import closing
from dataclasses import replace
from threading import Event
from typing import Any, NamedTuple

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.charts.counted import CountChart, each_deal, measure_of_kinds
from core.experiments.charts.team import team_grid
from core.experiments.drawables import Drawable, Findings, Source, drawable, source_of
from core.experiments.experiment import Experiment, load_strategy
from core.experiments.lessons.lesson import Lesson, Step
from core.experiments.lessons.worked import stages_of
from core.experiments.results import results_of
from core.experiments.shown import LAST
from core.experiments.sweep import sweep
from core.model.errors import Refusal, Stopped
from core.model.puzzle import Measure
from core.model.strategy import Strategy
from core.model.table_strategy import TABLE_KEY
from core.model.trial import play_trial
from core.puzzles import catalog

Work = Generator[float, None, Findings]  # It yields the share that is done.


class Progress(NamedTuple):
    drawables: tuple[Any, ...]  # For each step that is finished: a drawable or None, or its stages if `worked`.
    percent: int  # Of the lesson.


def play_steps(lesson: Lesson, stop: Event, worked: bool = False) -> Generator[Progress, None, None]:
    """Play each step to its end. This runs any strategy files, so ask the user first. Raises `Stopped`."""
    player = _StepPlayer(stop)
    drawables: tuple[Any, ...] = ()

    def progress(share_of_next: float) -> Progress:
        if stop.is_set():  # Whatever was being played has then ended early.
            raise Stopped
        return Progress(drawables, int(100 * (len(drawables) + share_of_next) / len(lesson.steps)))

    for number, step in enumerate(lesson.steps, 1):
        try:
            with closing(player.play(step)) as work:
                try:
                    while True:
                        yield progress(next(work))
                except StopIteration as finished:
                    found = finished.value
            made = stages_of(step, found, lesson.base, stop) if worked else _at_its_end(step, found)
        except Refusal as refusal:
            raise Refusal(f"In step {number}: {refusal}") from None
        drawables += (made,)
        yield progress(0)


def _at_its_end(step: Step, found: Findings) -> Drawable | None:
    shown = replace(step.shown, step=LAST) if step.task.action == "watch" else step.shown
    return None if shown.filled == "words" else drawable(step.experiment, shown, found)


def _measure_to_count(step: Step, source: Source) -> Measure | None:
    """The measure that a step's play must count besides what it always does."""
    puzzle = step.experiment.puzzle
    if source == "sweep":
        return step.experiment.swept_measure
    if source == "proof":
        return measure_of_kinds(puzzle)
    measure = puzzle.measures.get(step.shown.plot)
    return measure if measure and measure.is_counted_on_request else None


class _StepPlayer:
    """Plays what steps need, and keeps it, since steps often show the same thing in another way."""

    def __init__(self, stop: Event) -> None:
        self._stop = stop
        self._loaded: dict[Hashable, Strategy] = {}
        self._played: dict[Hashable, Findings] = {}

    def play(self, step: Step) -> Work:
        experiment = step.experiment
        if step.shown.filled == "words":
            return Findings()
        source = source_of(experiment.puzzle, step.shown.subject)
        if source in ("table", "lengths"):
            return Findings()
        watched = experiment.strategies.index(experiment.watch) if experiment.watch else 0
        names = [experiment.strategies[watched]] if source in ("trial", "proof") else experiment.strategies
        strategies = tuple(self._strategy(experiment, name, check_fit=source != "sweep") for name in names)
        if source == "trial":
            return self._trial(step, strategies[0])
        chosen = tuple(experiment.settings.items())  # Those that were not chosen may follow the one that varies.
        extent = (chosen, experiment.sweep, experiment.sweep_trials) if source == "sweep" else experiment.trials
        also = _measure_to_count(step, source)
        key = source, experiment.game, strategies, extent, also
        if key not in self._played:
            self._played[key] = yield from self._many_deals(source, experiment, strategies, also)
        return self._played[key]._replace(watched=watched)

    def _strategy(self, experiment: Experiment, name: str, check_fit: bool) -> Strategy:
        key = experiment.key, name, experiment.table if name == TABLE_KEY else None
        if key not in self._loaded:
            self._loaded[key] = load_strategy(experiment.puzzle, name, experiment.table)
        if check_fit:
            self._loaded[key].check_fit(experiment.rules)
        return self._loaded[key]

    def _trial(self, step: Step, strategy: Strategy) -> Findings:
        experiment, prisoner = step.experiment, step.shown.prisoner
        edits = experiment.deal, experiment.forced
        trial = play_trial(experiment.game, strategy, experiment.trial, *edits, prisoner or 0, self._stop)
        if step.task.is_a_turn:
            return Findings(trial, attempt=trial.attempt(prisoner or 0))
        return Findings(trial, None if prisoner is None else trial.turn(prisoner, self._stop))

    def _many_deals(
        self, source: Source, experiment: Experiment, strategies: tuple[Strategy, ...], also: Measure | None
    ) -> Work:
        game, stop = experiment.game, self._stop
        if source == "team":
            return Findings(grid=team_grid(game, strategies, stop))
        if source == "proof":
            for (proof,) in prove(game, strategies, stop=stop, also=also):
                yield proof.tally.trials / proof.deals
            return Findings(counted=CountChart(experiment, proof, each_deal(proof, stop)))
        if source == "sweep" and experiment.sweep:
            points, total = [], len(experiment.sweep.values())
            for point in sweep(experiment, strategies, stop=stop):
                points.append(point.summary())
                yield len(points) / total
            return Findings(points=points)
        runner = Runner(game, strategies, stop=stop, also=also)
        tallies = runner.nothing()
        for tallies in runner.run(experiment.trials):
            yield tallies[0].trials / experiment.trials
        return Findings(results=results_of(game, strategies, tallies))


def prepare(lesson: Lesson, stop: Event) -> Generator[None, None, None]:
    """Compile or load the kernels of a lesson's plots. It plays no trial, and opens no strategy file."""
    for step in lesson.steps:
        if step.shown.filled not in ("convergence", "page"):
            continue
        experiment = step.experiment
        built_in = catalog.built_in(experiment.puzzle)
        strategies = [built_in[key] for key in experiment.strategies if key in built_in]
        fitting = [strategy for strategy in strategies if not strategy.unfit_reason(experiment.rules)]
        source = source_of(experiment.puzzle, step.shown.plot)
        if fitting:
            Runner(experiment.game, fitting, stop=stop, also=_measure_to_count(step, source)).prepare()
        if source in ("proof", "team"):
            listed = replace(experiment.game, exhaustive=True)
            listed.fill(listed.empty_batch(0))
        yield
