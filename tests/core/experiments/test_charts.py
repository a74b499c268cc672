"""Each plot holds the numbers of its results."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.chart import BAD, GOOD, Chart
from core.experiments.charts.counted import CountChart
from core.experiments.charts.estimates import convergence_chart, sweep_chart
from core.experiments.charts.histograms import MOST_BARS, measure_chart, successes_chart, trial_in_bar
from core.experiments.charts.team import team_grid
from core.experiments.drawables import Findings, drawable
from core.experiments.experiment import Experiment, plots_of
from core.experiments.results import results_of
from core.experiments.shown import Shown
from core.experiments.sweep import sweep
from core.experiments.vary import Vary
from core.model.puzzle import Measure
from core.model.trial import play_trial
from core.puzzles.boxes.rules import cycles

pytestmark = pytest.mark.filterwarnings("error")

BOXES = Experiment("boxes", {}, ("loop", "random"), seed=7)
(LONGEST,) = BOXES.puzzle.extras.measures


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
    chart = convergence_chart(experiment, results)
    for result, curve, level in zip(results, of_kind(chart, "curve"), of_kind(chart, "level"), strict=True):
        assert (curve.x[0], curve.x[-1]) == (1, 1234)
        assert curve.y[-1] == (result.tally.rate if figure == "wins" else result.tally.mean)
        assert (curve.low[-1], curve.high[-1]) == approx(result.interval(figure, band))
        assert level.y[0] == (result.exact.win if figure == "wins" else 50)
        assert chart.y_range[0] <= curve.low[-1] <= curve.high[-1] <= chart.y_range[1]
        rows = [row for row in chart.rows_for_csv(1) if row["strategy"] == result.strategy.key]
        assert [(row["trials"], row["low"]) for row in rows] == list(zip(curve.x, curve.low, strict=True))
    assert "seed 7" in chart.caption


@pytest.mark.parametrize("plot", plots_of(BOXES.puzzle))
def test_hiding_the_answer_leaves_no_exact_value_verdict_or_name(plot):
    experiment = replace(BOXES, settings={"prisoners": 4}, sweep=Vary("prisoners", 2, 6, 2), sweep_trials=50)
    strategies = experiment.load_strategies()
    measure = experiment.puzzle.measures.get(plot)
    *_, (proof,) = prove(experiment.game, strategies[:1], also=measure)
    tallies = Runner(experiment.game, strategies, also=measure).finish(200)
    found = Findings(
        results=results_of(experiment.game, strategies, tallies),
        points=swept(experiment),
        grid=team_grid(experiment.game, strategies),
        counted=CountChart(experiment, proof),
    )
    telling = re.compile(r"exact|loop|at random(?!\.)|limit|Lost:", re.IGNORECASE)

    def words(chart):
        if isinstance(chart, Chart):
            return repr([chart.caption, chart.headline and chart.headline[0].exact, *chart.areas, *chart.series])
        return "" if chart is None else f"{chart.caption} {chart.description}"

    assert telling.search(words(drawable(experiment, Shown().of(plot), found)))
    hidden = drawable(experiment, Shown(hidden=True).of(plot), found)
    assert not telling.search(words(hidden))
    assert (hidden is None) == (plot in ("proof", "cycle-types"))
    if isinstance(hidden, Chart):
        assert bool(hidden.series) == (plot != "error")
        assert {series.kind for series in hidden.series} <= {"curve", "bars", "points"}
        assert not {series.colour for series in hidden.series} & {GOOD, BAD}
        assert not hidden.rows_for_csv(1)


def test_a_count_that_outlasts_a_new_seed_and_title_is_drawn_with_them():
    experiment = Experiment("boxes", {"prisoners": 4}, seed=1)
    *_, (proof,) = prove(experiment.game, experiment.load_strategies())
    changed = replace(experiment, seed=2, title="New")
    chart = drawable(changed, Shown().of("proof"), Findings(counted=CountChart(experiment, proof)))
    assert {(row["seed"], row["title"]) for row in chart.rows_for_csv(1)} == {(2, "New")}


def test_a_second_measure_needs_only_its_record_and_its_kernel(monkeypatch):
    first_slip = Measure("first-slip", "Slip in box 1", "Slip", least=0)
    extras = BOXES.puzzle.extras
    monkeypatch.setitem(vars(BOXES.puzzle), "extras", extras._replace(measures=(*extras.measures, first_slip)))
    follow_the_loop = BOXES.puzzle.kernels.follow_the_loop

    def kernel(batch, rules):
        batch.measures[1][:] = batch.deals[:, 0]
        follow_the_loop(batch, rules)

    monkeypatch.setattr(BOXES.puzzle.kernels, "follow_the_loop", kernel)
    experiment = Experiment("boxes", {"prisoners": 4}, plot="Slip in box 1")
    *_, (proof,) = prove(experiment.game, experiment.load_strategies())
    assert (proof.as_json()["slip_in_box_1s"], proof.as_json()["longest_cycles"]) == ([6, 6, 6, 6, 0], [0, 1, 9, 8, 6])
    results = results_of(proof.game, [proof.strategy], [proof.tally])
    chart = drawable(experiment, Shown().of(experiment.plot), Findings(results=results))
    assert (chart.title, chart.areas, chart.series[0].y.tolist()) == ("Slip in box 1", (), [0.25] * 4 + [0])
    assert proof.game.deal(trial_in_bar(experiment, "first-slip", results, 0, 2.2)[1])[0] == 2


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
    for measure in experiment.puzzle.extras.measures:
        made.append(measure_chart(experiment, measure, results[0] if results else None))
    for chart in made:
        assert chart.x_range[0] < chart.x_range[1]
        assert chart.y_range[0] < chart.y_range[1]
        assert all(np.isfinite(series.y).all() for series in chart.series)
    assert bool(made[0].empty) == (not trials)


@pytest.mark.parametrize(("prisoners", "opens"), [(5, 2), (100, 50), (126, 1), (1000, 333), (1000, 1000)])
def test_bars_count_every_trial_and_split_at_the_winning_line(prisoners, opens):
    experiment = Experiment("boxes", {"prisoners": prisoners, "opens": opens}, seed=7)
    (result,) = results = run(experiment)
    longest = measure_chart(experiment, LONGEST, result)
    sides = {series.colour: series.y.sum() for series in of_kind(longest, "bars")}
    assert sides == approx({GOOD: result.tally.rate, BAD: 1 - result.tally.rate})
    assert sum(row["exact"] for row in longest.rows_for_csv(1) if row["longest_cycle_to"] <= opens) == approx(
        result.exact.win
    )
    successes = successes_chart(experiment, results)
    assert of_kind(successes, "bars")[0].y[-1] == result.tally.rate
    for chart in (longest, successes):
        assert sum(row["count"] for row in chart.rows_for_csv(1)) == 1234
        assert of_kind(chart, "exact-bars")[0].y.sum() == approx(1)
        assert len(chart.rows_for_csv(1)) <= MOST_BARS + 2


def test_a_bar_leads_to_a_trial_of_its_kind():
    loop, random = results = run(BOXES)
    result, trial = trial_in_bar(BOXES, LONGEST.key, results, 0, 61.8)
    assert result is loop and len(cycles(play_trial(BOXES.game, loop.strategy, trial).deal)[0]) == 62
    result, trial = trial_in_bar(BOXES, "successes", results, 0, 30.2)
    assert result is loop and play_trial(BOXES.game, loop.strategy, trial).successes == 30
    assert trial_in_bar(BOXES, "successes", results, 0, 55)[0] is random
    assert trial_in_bar(BOXES, "successes", results, 0, 85) is None


def test_a_sweep_shows_points_the_exact_curve_and_the_limit():
    experiment = Experiment("boxes", {}, ("loop", "relay"), seed=7, sweep=Vary("prisoners", 4, 6, 1), sweep_trials=300)
    points = swept(experiment)
    chart = sweep_chart(experiment, points)
    loop, relay = of_kind(chart, "points")
    assert (loop.x.tolist(), relay.x.tolist()) == ([4, 5, 6], [4, 6])
    assert loop.y.tolist() == [point.results[0].wins / 300 for point in points]
    assert of_kind(chart, "exact")[0].y == approx([5 / 12, 13 / 60, 23 / 60])
    assert of_kind(chart, "level")[0].y[0] == approx(1 - np.log(2))
    assert "bends the rules" in relay.label
    assert [(row["prisoners"], row["opens"]) for row in chart.rows_for_csv(1)] == [
        (4, 2),
        (5, 2),
        (6, 3),
        (4, 2),
        (6, 3),
    ]
    assert sweep_chart(experiment, []).empty
