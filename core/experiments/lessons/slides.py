"""What each step of a lesson shows when it stands still: its trial played, or its plot run to the end."""

from collections.abc import Generator, Hashable
from contextlib import closing
from threading import Event
from typing import Any, NamedTuple, TypeVar

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.chart import Chart
from core.experiments.charts.catalog import RUN_CHARTS
from core.experiments.charts.counted import CountChart, each_deal
from core.experiments.charts.sweep import sweep_chart
from core.experiments.charts.team import TeamChart
from core.experiments.experiment import Experiment, load_strategy
from core.experiments.lessons.lesson import Lesson, Step
from core.experiments.results import Result, results_of
from core.experiments.sweep import Point, sweep
from core.experiments.table_grid import table_grid
from core.experiments.team import TeamGrid, team_grid
from core.model.errors import Refusal, Stopped
from core.model.record import Attempt
from core.model.strategy import Strategy
from core.model.table import TABLE_KEY, Size, Table
from core.model.trial import Trial, play_trial

T = TypeVar("T")
Work = Generator[float, None, T]  # It yields the share that is done.


class Picture(NamedTuple):
    trial: Trial
    turn: Any = None  # Of the prisoner who is followed.
    attempt: Attempt[Any] | None = None  # The reader's turn, before any move.


class Plotted(NamedTuple):
    chart: Chart
    headline: Result | None = None  # The one whose figure is given in large type.


class Tabled(NamedTuple):
    table: Table
    grid: TeamGrid


Sight = Picture | Plotted | Tabled | TeamChart | CountChart | None  # None if all of it is the hidden answer.


class Progress(NamedTuple):
    sights: tuple[Sight, ...]  # Of the steps that are finished.
    percent: int  # Of the lesson.


def sights_of(lesson: Lesson, stop: Event) -> Generator[Progress, None, None]:
    """This runs any strategy files that the lesson names, so ask the user first. Raises `Stopped`."""
    maker = _Maker(stop)
    sights: tuple[Sight, ...] = ()

    def progress(share_of_next: float) -> Progress:
        if stop.is_set():  # Whatever was being played has then ended early.
            raise Stopped
        return Progress(sights, int(100 * (len(sights) + share_of_next) / len(lesson.steps)))

    for number, step in enumerate(lesson.steps, 1):
        with closing(maker.sight(step)) as work:
            try:
                while True:
                    yield progress(next(work))
            except StopIteration as finished:
                sights += (finished.value,)
            except Refusal as refusal:
                raise Refusal(f"In step {number}: {refusal}") from None
        yield progress(0)


class _Maker:
    """It keeps what it has played, since steps often show the same thing in another way."""

    def __init__(self, stop: Event) -> None:
        self._stop = stop
        self._loaded: dict[Hashable, Strategy] = {}
        self._trials: dict[Hashable, Trial] = {}
        self._runs: dict[Hashable, list[Result]] = {}
        self._sweeps: dict[Hashable, list[Point]] = {}
        self._grids: dict[Hashable, TeamGrid] = {}
        self._counts: dict[Hashable, CountChart] = {}

    def sight(self, step: Step) -> Work[Sight]:
        experiment, shown = step.experiment, step.shown
        if shown.filled == "picture":
            return self._picture(step)
        if shown.filled == "table":
            table = experiment.table or Table.blank(Size.of(experiment.rules))
            return Tabled(table, table_grid(experiment.game, table))
        if shown.plot == "team":
            return self._team(step)
        if shown.plot == "proof":
            return None if shown.hidden else (yield from self._count(experiment))
        if shown.plot == "sweep":
            points = yield from self._sweep(experiment)
            return Plotted(sweep_chart(experiment, points, exact=not shown.hidden))
        results = yield from self._run(experiment)
        watched = next(result for result in results if result.strategy is self._watched(experiment))
        plotted = [watched] if shown.plot == "measure" else results
        chart = RUN_CHARTS[shown.plot](experiment, plotted, exact=not shown.hidden)
        return Plotted(chart, watched if shown.plot == "convergence" else None)

    def _strategy(self, experiment: Experiment, name: str, check_fit: bool = True) -> Strategy:
        key = experiment.key, name, experiment.table if name == TABLE_KEY else None
        if key not in self._loaded:
            self._loaded[key] = load_strategy(experiment.puzzle, name, experiment.table)
        strategy = self._loaded[key]
        if check_fit:
            strategy.check_fit(experiment.rules)
        return strategy

    def _strategies(self, experiment: Experiment, check_fit: bool = True) -> tuple[Strategy, ...]:
        return tuple(self._strategy(experiment, name, check_fit) for name in experiment.strategies)

    def _watched(self, experiment: Experiment) -> Strategy:
        return self._strategy(experiment, experiment.watch or experiment.strategies[0])

    def _picture(self, step: Step) -> Picture:
        experiment, prisoner = step.experiment, step.shown.prisoner
        key = experiment.game, self._watched(experiment), experiment.trial, experiment.deal, experiment.forced
        if key not in self._trials:
            self._trials[key] = play_trial(*key, prisoner or 0, self._stop)
        trial = self._trials[key]
        if step.task.action == "play":
            return Picture(trial, attempt=trial.attempt(prisoner or 0))
        return Picture(trial, None if prisoner is None else trial.turn(prisoner, self._stop))

    def _team(self, step: Step) -> TeamChart:
        key = step.experiment.game, self._strategies(step.experiment)
        if key not in self._grids:
            self._grids[key] = team_grid(*key, self._stop)
        return TeamChart(step.experiment, self._grids[key], step.shown.sorted)

    def _run(self, experiment: Experiment) -> Work[list[Result]]:
        game, strategies = experiment.game, self._strategies(experiment)
        key = game, strategies, experiment.trials
        if key not in self._runs:
            runner = Runner(game, strategies, stop=self._stop)
            tallies = runner.nothing()
            with closing(runner.run(experiment.trials)) as play:
                for tallies in play:
                    yield tallies[0].trials / experiment.trials
            self._runs[key] = results_of(game, strategies, tallies)
        return self._runs[key]

    def _sweep(self, experiment: Experiment) -> Work[list[Point]]:
        assert experiment.sweep
        strategies = self._strategies(experiment, check_fit=False)
        chosen = tuple(experiment.settings.items())  # Those that were not chosen may follow the one that varies.
        key = experiment.game, chosen, strategies, experiment.sweep, experiment.sweep_trials
        if key not in self._sweeps:
            points: list[Point] = []
            total = len(experiment.sweep.values())
            with closing(sweep(experiment, strategies, stop=self._stop)) as play:
                for point in play:
                    points.append(point.summary())
                    yield len(points) / total
            self._sweeps[key] = points
        return self._sweeps[key]

    def _count(self, experiment: Experiment) -> Work[CountChart]:
        key = experiment.game, self._watched(experiment)
        if key not in self._counts:
            with closing(prove(experiment.game, [self._watched(experiment)], stop=self._stop)) as play:
                for (proof,) in play:
                    yield proof.tally.trials / proof.deals
            self._counts[key] = CountChart(experiment, proof, each_deal(proof, self._stop))
        return self._counts[key]
