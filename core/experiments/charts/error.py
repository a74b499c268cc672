"""How far each estimate is from its exact value, against the trials played, beside the distance to be expected."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.experiments.chart import NEUTRAL, Chart, Range, Row, Series
from core.experiments.charts.estimates import curve_of, trials_range
from core.experiments.charts.labels import NO_TRIALS, STATISTIC_COLUMNS, first_columns, last_columns, played_caption
from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.model.numerals import percent

NONE_KNOWN = "No exact value is known to measure from"
NO_SPREAD = "Every trial ends alike: no error to plot"
LEAST_SPREAD = 1e-6  # With less, no run would see two trials differ, and the axis would be stretched for nothing.
ROUNDING = 1e-12  # A smaller distance, as a share of the exact value, is none.


def error_chart(experiment: Experiment, results: Sequence[Result]) -> Chart:
    wins = experiment.shown_statistic == "wins"
    x_range = trials_range(experiment, results)
    known = [result for result in results if result.exact_value(experiment.shown_statistic) is not None]
    series = [one for result in results for one in _series(experiment, result, x_range, len(results) == 1)]
    lines = [one for one in series if one.kind == "exact"]
    caption = f"{played_caption(experiment, results)}."
    if lines:
        name = "σ/√n, the typical error" if len(results) == 1 else "Straight lines: each one’s σ/√n"
        series.append(Series("exact", name, NEUTRAL, np.empty(0), np.empty(0)))
        caption += " σ is the standard deviation of one trial. An error of 0 is left out."
    empty = "" if lines else NO_SPREAD
    if results and not known:
        empty = NONE_KNOWN
    elif not results or not results[0].tally.trials:
        empty = NO_TRIALS
    return Chart(
        name="error",
        title="Error of the success rate" if wins else "Error of the mean",
        x_label="Trials",
        y_label="Distance from exact",
        caption=caption,
        series=series,
        x_range=x_range,
        y_range=_whole_decades(series, lines),
        log_x=True,
        log_y=True,
        percent_y=wins,
        empty=empty,
        rows=lambda: (row for result in results for row in _rows(experiment, result)),
    )


def _spread(experiment: Experiment, result: Result) -> tuple[float, str]:
    """The standard deviation of one trial, and whether it is exact or simulated."""
    if experiment.shown_statistic == "wins" and (win := result.exact.win) is not None:
        return math.sqrt(win * (1 - win)), "exact"
    law = result.exact.successes
    weights = result.tally.successes if law is None else law
    variance = np.cov(np.arange(len(weights)), aweights=weights, ddof=0) if weights.any() else 0
    return math.sqrt(variance), "simulated" if law is None else "exact"


def _series(experiment: Experiment, result: Result, x_range: Range, is_alone: bool) -> list[Series]:
    """A strategy's errors and their line, or else an entry in the legend that says why it has none."""
    curve, exact = curve_of(experiment, result), result.exact_value(experiment.shown_statistic)
    nothing = replace(curve, x=np.empty(0), y=np.empty(0), low=np.empty(0), high=np.empty(0))
    if exact is None:
        return [replace(nothing, remark="no exact value")]
    spread, kind = _spread(experiment, result)
    if spread < LEAST_SPREAD:
        return [replace(nothing, remark="every trial alike" if result.tally.trials else "")]
    errors = np.abs(curve.y - exact)
    shown = errors > ROUNDING * exact
    written = percent(spread, 1) if experiment.shown_statistic == "wins" else f"{spread:,.3g}"
    y, ends = errors[shown], np.array(x_range, float)
    return [
        replace(curve, x=curve.x[shown], y=y, low=y, high=y, remark=f"{kind} σ = {written}"),
        Series("exact", "", NEUTRAL if is_alone else curve.colour, ends, spread / np.sqrt(ends)),
    ]


def _whole_decades(series: Sequence[Series], lines: Sequence[Series]) -> Range:
    """An axis with room below the lines. The deepest dips, where an estimate crosses its exact value, run off it."""
    if not lines:
        return 1e-4, 1
    lowest = min(line.y[-1] for line in lines) / 10
    highest = max(one.y.max(initial=0) for one in series)
    return 10.0 ** math.floor(math.log10(lowest)), 10.0 ** math.ceil(math.log10(highest))


def _rows(experiment: Experiment, result: Result) -> Iterator[Row]:
    curve, exact = curve_of(experiment, result), result.exact_value(experiment.shown_statistic)
    start, end = first_columns(experiment, result.game, result.strategy), last_columns(result.warnings)
    spread, _ = _spread(experiment, result)
    for trials, estimate in zip(curve.x, curve.y, strict=True):
        yield start | {
            "trials": int(trials),
            STATISTIC_COLUMNS[experiment.shown_statistic]: estimate,
            "exact": exact,
            "error": None if exact is None else abs(estimate - exact),
            "standard_error": None if exact is None else spread / math.sqrt(trials),
            **end,
        }
