"""The one way from an experiment, what is shown and what has been played to a thing that can be drawn.

Tabs, lessons, slides, exports and the command line all call `drawable`, so the answer is hidden here alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from core.experiments.chart import BAD, GOOD, NEUTRAL, Chart
from core.experiments.charts.colours import Secret
from core.experiments.charts.counted import CountChart
from core.experiments.charts.error import error_chart
from core.experiments.charts.estimates import convergence_chart, sweep_chart
from core.experiments.charts.histograms import measure_chart, successes_chart
from core.experiments.charts.lengths import LengthsChart
from core.experiments.charts.team import TeamChart, TeamGrid
from core.experiments.charts.together import together_chart
from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.experiments.shown import Shown
from core.experiments.sweep import Point
from core.experiments.tables import TableChart, table_chart
from core.model.errors import Refusal, StrategyFault, UnfitStrategy
from core.model.exact import Exact
from core.model.puzzle import Ceiling, Measure, Puzzle
from core.model.referee import Attempt
from core.model.strategy import Strategy
from core.model.trial import Trial
from core.puzzles import catalog

MOST_IN_A_QUESTION = 1000  # Prisoners. A page could not show more slips or hats large enough to read.
SECRET_PLAN = "A secret plan"

Source = Literal["trial", "table", "run", "sweep", "team", "proof", "lengths"]  # What must be played for a subject.


class Findings(NamedTuple):
    """Whatever has been played of an experiment so far."""

    trial: Trial | None = None
    turn: Any = None  # Of the prisoner who is followed in it.
    attempt: Attempt[Any] | None = None  # The user's own turn in it.
    results: Sequence[Result] = ()
    watched: int = 0  # The place of the watched strategy among the results.
    points: Sequence[Point] = ()
    grid: TeamGrid | None = None
    counted: CountChart | None = None


class Picture(NamedTuple):
    """A trial, and how it is to be looked at."""

    trial: Trial
    shown: Shown
    turn: Any = None
    attempt: Attempt[Any] | None = None
    doubted: bool = False  # A run has flagged its strategy.
    question: bool = False  # The whole deal, and nothing that follows from it.


AnyChart = Chart | TeamChart | CountChart | LengthsChart  # Only the first has axes.
Drawable = Picture | TableChart | AnyChart


class Subject(NamedTuple):
    """One thing that can be shown. `make` gives None until enough has been played."""

    title: str
    tip: str
    source: Source
    make: Callable[[Experiment, Shown, Findings], Drawable | None]


def drawable(experiment: Experiment, shown: Shown, findings: Findings) -> Drawable | None:
    """What to draw, or None if it has not been played yet or all of it is the hidden answer."""
    make = subjects_of(experiment.puzzle)[shown.subject].make
    if not shown.hidden:
        return make(experiment, shown, findings)
    made = make(experiment, shown, _secret_findings(experiment, findings))
    if isinstance(made, TableChart):
        return made._replace(ceiling=Ceiling())
    return _without_verdicts(made) if isinstance(made, Chart) else made


def subjects_of(puzzle: Puzzle[Any]) -> dict[str, Subject]:
    """All that a puzzle can show, by the names that flags and files use, in the order that the window lists them."""
    successes = f"The distribution of how many {puzzle.words.succeeded}"
    has_cycles = "own-cycle" in puzzle.measures
    lengths = {"lengths": Subject("Grid of lengths", "", "lengths", _lengths)} if has_cycles else {}
    return {
        "picture": Subject("Picture of the trial", "", "trial", _picture),
        "table": Subject("Team grid of my table", "", "table", _table),
        "convergence": Subject("Convergence plot", "", "run", _convergence),
        **{key: _measure_subject(measure) for key, measure in puzzle.measures.items() if not measure.kinds},
        "successes": Subject("Successes", successes, "run", _successes),
        "team": Subject("The whole team", "How each prisoner fares on each deal", "team", _team),
        "together": Subject("Standing together", "The chance that several prisoners all succeed", "run", _together),
        "error": Subject("Error", "How the distance from the exact value shrinks", "run", _error),
        "sweep": Subject("Sweep", "Vary a setting", "sweep", _sweep),
        "proof": Subject("Every deal", "Play every possible deal", "proof", _count),
        **{key: _measure_subject(measure) for key, measure in puzzle.measures.items() if measure.kinds},
        **lengths,
    }


def source_of(puzzle: Puzzle[Any], subject: str) -> Source:
    return subjects_of(puzzle)[subject].source


def pages_of(puzzle: Puzzle[Any]) -> dict[str, Subject]:
    """The subjects that take turns below a tab's convergence plot."""
    others = ("picture", "table", "lengths", "convergence")
    return {key: subject for key, subject in subjects_of(puzzle).items() if key not in others}


def _picture(experiment: Experiment, shown: Shown, found: Findings) -> Picture | None:
    if not found.trial:
        return None
    doubted = any(result.doubts for result in found.results if result.strategy is found.trial.strategy)
    return Picture(found.trial, shown, found.turn, found.attempt, doubted)


def _table(experiment: Experiment, shown: Shown, found: Findings) -> TableChart:
    return table_chart(experiment, experiment.table_or_blank)


def _convergence(experiment: Experiment, shown: Shown, found: Findings) -> Chart:
    return convergence_chart(experiment, found.results, found.watched)


def _error(experiment: Experiment, shown: Shown, found: Findings) -> Chart:
    if shown.hidden:
        return replace(error_chart(experiment, []), empty="The answer is hidden")
    return error_chart(experiment, found.results)


def _measure_subject(measure: Measure) -> Subject:
    def make(experiment: Experiment, shown: Shown, found: Findings) -> Chart:
        return measure_chart(experiment, measure, found.results[found.watched] if found.results else None)

    if measure.kinds:
        return Subject(f"Every deal, by {measure.name.lower()}", "Play every possible deal", "proof", _count)
    return Subject(measure.name, f"{measure.axis}, over many deals", "run", make)


def _successes(experiment: Experiment, shown: Shown, found: Findings) -> Chart:
    return successes_chart(experiment, found.results)


def _together(experiment: Experiment, shown: Shown, found: Findings) -> Chart:
    return together_chart(experiment, found.results)


def _team(experiment: Experiment, shown: Shown, found: Findings) -> TeamChart | None:
    doubts = {result.strategy.key: result.doubts for result in found.results if result.doubts}
    return TeamChart(experiment, found.grid, shown.sorted, doubts) if found.grid else None


def _lengths(experiment: Experiment, shown: Shown, found: Findings) -> LengthsChart:
    counting = shown.counting._replace(by="nothing") if shown.hidden else shown.counting
    return LengthsChart(experiment.game.prisoners, counting)


def _sweep(experiment: Experiment, shown: Shown, found: Findings) -> Chart | None:
    return sweep_chart(experiment, found.points) if experiment.sweep else None


def _count(experiment: Experiment, shown: Shown, found: Findings) -> CountChart | None:
    """The proof's chart under today's title and seed, since a proof outlasts a change to either."""
    by = experiment.puzzle.measures.get(shown.plot)
    return replace(found.counted, experiment=experiment, by=by) if found.counted else None


# Hiding the answer. Names and theory are taken out before a chart is made, so that no chart can let them slip.
# A picture conceals itself: see `Scene`.


def secret_strategy(puzzle: Puzzle[Any], key: str, keys: Sequence[str]) -> Strategy:
    """A stand-in for one of these strategies, with a name that gives nothing away. It is never played."""
    name = SECRET_PLAN if len(keys) == 1 else f"Secret plan {keys.index(key) + 1}"
    usual = catalog.default_strategy(puzzle)
    return Secret(key, name, "", usual.function, usual.theory)


def secret_results(results: Sequence[Result]) -> list[Result]:
    """The same tallies, with no theory and under secret names."""
    keys = [result.strategy.key for result in results]
    return [
        Result(result.game, secret_strategy(result.game.puzzle, key, keys), result.tally, Exact())
        for key, result in zip(keys, results, strict=True)
    ]


def _secret_findings(experiment: Experiment, found: Findings) -> Findings:
    points = [_secret_point(experiment, point) for point in found.points]
    grid = _secret_grid(found.grid) if found.grid else None
    return found._replace(results=secret_results(found.results), points=points, grid=grid, counted=None)


def _secret_point(experiment: Experiment, point: Point) -> Point:
    summaries = []
    for summary in point.results:
        strategy = secret_strategy(experiment.puzzle, summary.strategy.key, experiment.strategies)
        estimates = {statistic: one._replace(exact=None) for statistic, one in summary.estimates.items()}
        summaries.append(replace(summary, strategy=strategy, estimates=estimates))
    return replace(point, results=summaries)


def _secret_grid(grid: TeamGrid) -> TeamGrid:
    keys = [team.strategy.key for team in grid.teams]
    teams = [replace(team, strategy=secret_strategy(grid.game.puzzle, team.strategy.key, keys)) for team in grid.teams]
    return replace(grid, teams=teams)


def _without_verdicts(chart: Chart) -> Chart:
    """The chart without what the puzzle adds to it: which bars win, and any limit."""
    measured = [one for one in chart.series if one.colour != NEUTRAL]
    series = [replace(one, colour=0) if one.colour in (GOOD, BAD) else one for one in measured]
    return replace(chart, series=series, areas=(), rows=tuple)


def refusal_words(refusal: Refusal, hidden: bool) -> str:
    """A refusal's message for the window, naming no strategy while the answer is hidden."""
    if hidden and isinstance(refusal, UnfitStrategy):
        return f"{SECRET_PLAN} {refusal.reason}."
    if hidden and isinstance(refusal, StrategyFault):  # Its message names the file, and may quote the code.
        return f"{SECRET_PLAN} could not be played."
    return refusal.for_window()
