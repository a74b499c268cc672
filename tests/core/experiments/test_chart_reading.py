"""What the plots say: their ranges, their colours, the error, and figures that agree with each other."""

from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.charts.colours import colour_of
from core.experiments.charts.error import NO_SPREAD, NONE_KNOWN, error_chart
from core.experiments.charts.estimates import convergence_chart, sweep_chart, unfolding
from core.experiments.charts.histograms import measure_bins, measure_chart, successes_chart
from core.experiments.drawables import Findings, drawable
from core.experiments.experiment import Experiment
from core.experiments.results import results_of
from core.experiments.shown import Shown
from core.experiments.vary import Vary
from core.files import experiment_file
from core.model.numerals import percent
from core.puzzles import catalog
from tests.core.experiments.test_charts import LONGEST, of_kind, run, swept

pytestmark = pytest.mark.filterwarnings("error")

LOOP = Experiment("boxes", {"prisoners": 10}, seed=7)


@pytest.mark.parametrize(
    ("experiment", "widest"),
    [
        (LOOP, 0.3),
        (replace(LOOP, statistic="mean"), 2.5),
        (Experiment("boxes", {}, ("random",), seed=7), 0.05),
        (Experiment("hats", seed=7), 0.05),
    ],
)
def test_the_axis_closes_in_on_the_band(experiment, widest):
    chart = convergence_chart(experiment, run(experiment, 10_000))
    (curve, level), (bottom, top) = chart.series, chart.y_range
    assert top - bottom < widest
    assert all(bottom < height < top for height in (level.y[0], curve.low[-1], curve.high[-1]))


def test_the_axis_moves_once_for_each_power_of_ten_unless_it_was_chosen():
    chart = convergence_chart(LOOP, run(LOOP, 10_000))
    frames = unfolding(chart)
    assert len({frame.y_range for frame in frames}) == 5
    assert frames[-1].y_range == chart.y_range
    assert all(frame.y_range[0] < frame.series[0].y[-1] < frame.y_range[1] for frame in frames)
    assert {frame.y_range for frame in unfolding(chart.within(None, (0.2, 0.5)))} == {(0.2, 0.5)}


def test_the_error_stands_beside_the_standard_error():
    (result,) = results = run(LOOP)
    chart, win = error_chart(LOOP, results), result.exact.win
    curve, line, _ = chart.series
    assert curve.y[-1] == approx(abs(result.tally.rate - win))
    assert line.y == approx(np.sqrt(win * (1 - win) / line.x))
    last = chart.rows_for_csv(1)[-1]
    assert (last["error"], last["standard_error"]) == approx((curve.y[-1], np.sqrt(win * (1 - win) / 1234)))


def test_the_error_of_a_mean_leaves_out_exact_hits():
    experiment = replace(LOOP, strategies=("random",), statistic="mean")
    chart = error_chart(experiment, run(experiment))
    curve, line, _ = chart.series
    assert line.y[0] == approx(np.sqrt(10 / 4))
    assert curve.y.min() > 1e-6
    assert len(curve.y) < len(chart.rows_for_csv(1))


@pytest.mark.parametrize(
    ("experiment", "why"),
    [(Experiment("hats", seed=7), NO_SPREAD), (Experiment("boxes", {}, ("timing",), seed=7), NONE_KNOWN)],
)
def test_an_error_plot_with_nothing_to_draw_says_why(experiment, why):
    assert error_chart(experiment, run(experiment, 20)).empty == why
    before = error_chart(experiment, [])
    assert (before.log_x, before.log_y, before.x_range) == (True, True, (1, 10_000))


def test_the_error_plot_is_saved(tmp_path):
    text = experiment_file.dumps(replace(LOOP, plot="error"))
    assert experiment_file.loads(text, "saved.toml", tmp_path).plot == "error"


def test_a_sweep_fits_its_axis_and_owns_up_to_its_seed():
    experiment = replace(LOOP, sweep=Vary("prisoners", 10, 14, 2), sweep_trials=2000)
    chart = sweep_chart(experiment, swept(experiment))
    (points,) = of_kind(chart, "points")
    assert 0.25 < chart.y_range[0] < points.low.min() < points.high.max() < chart.y_range[1] < 0.42
    assert "share one seed" in chart.caption


@pytest.mark.parametrize("plot", ["convergence", "error", "successes", "together", "sweep"])
def test_a_strategy_keeps_its_colour_unless_the_answer_is_hidden(plot):
    def colours(*keys, hidden=False):
        experiment = replace(LOOP, strategies=keys, sweep=Vary("prisoners", 4, 6, 2), sweep_trials=20)
        found = Findings(results=run(experiment, 20), points=swept(experiment))
        chart = drawable(experiment, Shown(hidden=hidden).of(plot), found)
        return [one.colour for one in chart.series if one.kind in ("curve", "bars", "points")]

    assert colours("halves", "loop") == [2, 0]
    assert colours("halves") == [2]
    assert colours("halves", "loop", hidden=True) == ([] if plot == "error" else [0, 1])


@pytest.mark.parametrize("puzzle", catalog.PUZZLES, ids=catalog.KEYS)
def test_strategies_drawn_together_differ(puzzle):
    keys = (*catalog.built_in(puzzle), *(f"{number}/main.py" for number in range(12)))
    experiment = Experiment(puzzle.key, {}, keys)
    assert len({colour_of(experiment, SimpleNamespace(key=key)) for key in keys}) == len(keys)


@pytest.mark.parametrize("trials", [32, 800, 4000, 10_000, 20_000, 10**6])
def test_a_share_and_the_rest_add_up_as_written(trials):
    for wins in range(1, min(trials, 2000)):
        assert sum(Decimal(percent(part / trials)[:-1]) for part in (wins, trials - wins)) == 100, wins


def test_areas_give_the_headlines_figure_and_say_how_it_was_found():
    (result,) = results = run(LOOP, 800)
    figure = f"simulated {result.headline('wins').value}"
    assert successes_chart(LOOP, results).areas[1].remark == figure
    assert measure_chart(LOOP, LONGEST, result).areas[0].remark == figure
    small = LOOP.with_settings({"prisoners": 4})
    *_, (proof,) = prove(small.game, small.load_strategies())
    chart = successes_chart(small, results_of(proof.game, [proof.strategy], [proof.tally]))
    assert [area.remark for area in chart.areas] == ["counted 58.33%", "counted 41.67%"]


def test_a_measure_chosen_late_gives_no_figure_until_it_has_caught_up():
    measure = next(one for one in LOOP.puzzle.measures.values() if one.is_counted_on_request and not one.kinds)
    strategies = LOOP.load_strategies()
    runner = Runner(LOOP.game, strategies, also=measure)
    first, *_, last = runner.run(500, (run(LOOP, 500)[0].tally,))
    early, late = (measure_chart(LOOP, measure, results_of(LOOP.game, strategies, one)[0]) for one in (first, last))
    assert early.empty == "Counted 1 of 500 trials so far"
    assert not any("simulated" in one.label.lower() for one in early.series)
    assert not late.empty and any("simulated (exact" in one.label for one in late.series)


@pytest.mark.parametrize("prisoners", [1000, 10_000, 100_000])
def test_the_longest_cycles_last_bar_is_as_wide_as_the_rest(prisoners):
    bins = measure_bins(LOOP.with_settings({"prisoners": prisoners}), LONGEST, None)
    assert bins.ends[-1] - bins.starts[-1] + 1 == bins.width
