"""Each plot holds the numbers of its results."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from core.engine.runner import Runner
from core.experiments.chart import BAD, GOOD
from core.experiments.charts.bins import MOST_BARS
from core.experiments.charts.convergence import convergence_chart
from core.experiments.charts.histograms import measure_bins, measure_chart, successes_bins, successes_chart
from core.experiments.charts.sweep import sweep_chart
from core.experiments.experiment import Experiment
from core.experiments.results import results_of
from core.experiments.sweep import sweep
from core.experiments.vary import Vary
from core.model.trial import play_trial
from core.puzzles.boxes.rules import cycles

pytestmark = pytest.mark.filterwarnings("error")

BOXES = Experiment("boxes", {}, ("loop", "random"), seed=7)


def run(experiment, trials=1234):
    strategies = experiment.load_strategies()
    return results_of(experiment.game, strategies, Runner(experiment.game, strategies).finish(trials))


def swept(experiment):
    return [point.summary() for point in sweep(experiment, experiment.load_strategies())]


def of_kind(chart, kind):
    return [series for series in chart.series if series.kind == kind]


@pytest.mark.parametrize("band", ["wilson", "robbins"])
@pytest.mark.parametrize("figure", ["wins", "mean"])
def test_convergence_runs_from_the_first_trial_to_the_headline(figure, band):
    experiment = replace(BOXES, statistic=figure, band=band)
    results = run(experiment)
    chart = convergence_chart(experiment, results, table=True)
    for result, curve, level in zip(results, of_kind(chart, "curve"), of_kind(chart, "level"), strict=True):
        assert (curve.x[0], curve.x[-1]) == (1, 1234)
        assert curve.y[-1] == (result.tally.rate if figure == "wins" else result.tally.mean)
        assert (curve.low[-1], curve.high[-1]) == approx(result.interval(figure, band))
        assert level.y[0] == (result.exact.win if figure == "wins" else 50)
        assert chart.y_range[0] <= curve.y.min() <= curve.y.max() <= chart.y_range[1]
        rows = [row for row in chart.table if row["strategy"] == result.strategy.key]
        assert [(row["trials"], row["low"]) for row in rows] == list(zip(curve.x, curve.low, strict=True))
    assert "seed 7" in chart.caption


def test_hiding_the_answer_leaves_no_exact_value():
    experiment = replace(BOXES, sweep=Vary("prisoners", 2, 6, 2), sweep_trials=50)
    results, points = run(experiment), swept(experiment)
    for chart in (
        convergence_chart(experiment, results, exact=False),
        successes_chart(experiment, results, exact=False),
        measure_chart(experiment, results, exact=False),
        sweep_chart(experiment, points, exact=False),
    ):
        assert {series.kind for series in chart.series} <= {"curve", "bars", "points"}
        assert "exact" not in repr([chart.caption, *chart.series]).lower()


@pytest.mark.parametrize("trials", [None, 0, 1])
@pytest.mark.parametrize(
    "experiment",
    [BOXES, Experiment("boxes", {"prisoners": 1}), Experiment("hats", {"prisoners": 1}), Experiment("line")],
    ids=lambda experiment: experiment.caption().partition(", seed")[0],
)
def test_charts_have_room_before_there_is_much_to_show(experiment, trials):
    experiment = replace(experiment, seed=1)
    results = [] if trials is None else run(experiment, trials)
    made = [convergence_chart(experiment, results), successes_chart(experiment, results)]
    if experiment.puzzle.extras.measure:
        made.append(measure_chart(experiment, results))
    for chart in made:
        assert chart.x_range[0] < chart.x_range[1]
        assert chart.y_range[0] < chart.y_range[1]
        assert all(np.isfinite(series.y).all() for series in chart.series)
    assert bool(made[0].empty) == (not trials)


@pytest.mark.parametrize(("prisoners", "opens"), [(5, 2), (100, 50), (126, 1), (1000, 333), (1000, 1000)])
def test_bars_count_every_trial_and_split_at_the_winning_line(prisoners, opens):
    experiment = Experiment("boxes", {"prisoners": prisoners, "opens": opens}, seed=7)
    (result,) = results = run(experiment)
    longest = measure_chart(experiment, results, table=True)
    sides = {series.colour: series.y.sum() for series in of_kind(longest, "bars")}
    assert sides == approx({GOOD: result.tally.rate, BAD: 1 - result.tally.rate})
    assert sum(row["exact"] for row in longest.table if row["longest_cycle_to"] <= opens) == approx(result.exact.win)
    successes = successes_chart(experiment, results, table=True)
    assert of_kind(successes, "bars")[0].y[-1] == result.tally.rate
    for chart in (longest, successes):
        assert sum(row["count"] for row in chart.table) == 1234
        assert of_kind(chart, "exact-bars")[0].y.sum() == approx(1)
        assert len(chart.table) <= MOST_BARS + 2


def test_a_bar_leads_to_a_trial_of_its_kind():
    result = run(BOXES)[0]

    longest = measure_bins(BOXES).first_trial_near(61.8, result.tally.first_with_measure)
    assert len(cycles(play_trial(BOXES.game, result.strategy, longest).deal)[0]) == 62
    bins, firsts = successes_bins(BOXES, [result]), result.tally.first_with_successes
    assert play_trial(BOXES.game, result.strategy, bins.first_trial_near(30.2, firsts)).successes == 30
    assert bins.first_trial_near(75, firsts) is None


def test_a_sweep_shows_points_the_exact_curve_and_the_limit():
    experiment = Experiment("boxes", {}, ("loop", "relay"), seed=7, sweep=Vary("prisoners", 4, 6, 1), sweep_trials=300)
    points = swept(experiment)
    chart = sweep_chart(experiment, points, table=True)
    loop, relay = of_kind(chart, "points")
    assert (loop.x.tolist(), relay.x.tolist()) == ([4, 5, 6], [4, 6])
    assert loop.y.tolist() == [point.results[0].wins / 300 for point in points]
    assert of_kind(chart, "exact")[0].y == approx([5 / 12, 13 / 60, 23 / 60])
    assert of_kind(chart, "level")[0].y[0] == approx(1 - np.log(2))
    assert "bends the rules" in relay.label
    assert [(row["prisoners"], row["opens"]) for row in chart.table] == [(4, 2), (5, 2), (6, 3), (4, 2), (6, 3)]
    assert sweep_chart(experiment, [], exact=False).empty
