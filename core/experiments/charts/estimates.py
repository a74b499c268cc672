"""The win rate or the mean: against the trials played, and against the setting that a sweep varies."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.experiments.chart import NEUTRAL, Chart, Range, Row, Series
from core.experiments.charts.colours import colour_of
from core.experiments.charts.labels import (
    NO_TRIALS,
    STATISTIC_COLUMNS,
    band_name,
    first_columns,
    last_columns,
    padded,
    played_caption,
    series_name,
    statistic_words,
)
from core.experiments.experiment import Experiment
from core.experiments.intervals import BANDS, mean_interval
from core.experiments.results import Headline, Result
from core.experiments.sweep import Point, Summary
from core.model.batch import Numbers
from core.model.numerals import percent, plural
from core.model.tally import FEWEST, TOTAL, TRIALS, WINS
from core.puzzles import catalog

STAGES_A_DECADE = 12
FUNNEL_START = 0.5  # How far along the log axis of trials the bands must be wholly in sight.
MARGIN = 0.05  # At each end of a fitted axis, as a share of its length.
SHARED_SEED = "The points share one seed, so their errors go together."


def convergence_chart(experiment: Experiment, results: Sequence[Result], watched: int = 0) -> Chart:
    statistic = experiment.shown_statistic
    wins = statistic == "wins"
    curves = [curve_of(experiment, result) for result in results]
    series: list[Series] = []
    for result, curve in zip(results, curves, strict=True):
        series.append(curve)
        if (value := result.exact_value(statistic)) is not None:
            series.append(Series("level", "", curve.colour, np.ones(1), np.array([value])))

    def rows() -> Iterator[Row]:
        for result, curve in zip(results, curves, strict=True):
            yield from _curve_rows(experiment, result, curve)

    title, y_label = statistic_words(experiment)
    played = results[0].tally.trials if results else 0
    dashes = "; dashes: exact" if any(one.kind == "level" for one in series) else ""
    return Chart(
        name="convergence",
        title=title,
        x_label="Trials",
        y_label=y_label,
        caption=f"{played_caption(experiment, results)}. Bands: {band_name(experiment)}{dashes}.",
        series=series,
        x_range=trials_range(experiment, results),
        y_range=_funnel_range(series) if played else padded(1 if wins else experiment.rules.prisoners),
        log_x=True,
        percent_y=wins,
        empty="" if played else NO_TRIALS,
        headline=(_headline(experiment, results, watched), curves[watched].colour) if played else None,
        rows=rows,
    )


def _headline(experiment: Experiment, results: Sequence[Result], watched: int) -> Headline:
    """The watched strategy's figure, with its name if it has rivals."""
    words = results[watched].headline(experiment.shown_statistic, experiment.band)
    return words._replace(meaning=f"{words.meaning}, with {results[watched].strategy.title}") if results[1:] else words


def trials_range(experiment: Experiment, results: Sequence[Result]) -> Range:
    return 1, max(10, experiment.trials, *(result.tally.trials for result in results))


def unfolding(chart: Chart) -> list[Chart]:
    """A convergence chart as it stood at more and more trials, evenly spaced along its axis. At least two."""
    trials = next(one.x for one in chart.series if one.kind == "curve")
    stages = max(2, round(STAGES_A_DECADE * math.log10(trials[-1])))
    goals = np.geomspace(1, trials[-1], stages).round()
    lengths = np.unique(np.searchsorted(trials, goals, side="right")).tolist()
    return [_so_far(chart, length) for length in (lengths if len(lengths) > 1 else lengths * 2)]


def _so_far(chart: Chart, length: int) -> Chart:
    def cut(curve: Series) -> Series:
        assert curve.low is not None and curve.high is not None
        return replace(curve, x=curve.x[:length], y=curve.y[:length], low=curve.low[:length], high=curve.high[:length])

    series = [cut(one) if one.kind == "curve" else one for one in chart.series]
    first, *others = (one for one in series if one.kind == "curve")
    title = f"{chart.title} after {plural(int(first.x[-1]), 'trial')}"
    if not others:
        title += f": {percent(first.y[-1])}" if chart.percent_y else f": {first.y[-1]:,.2f}"
    is_fitted = chart.y_range == _funnel_range(chart.series)  # Or else somebody chose it.
    return replace(chart, title=title, series=series, y_range=_funnel_range(series) if is_fitted else chart.y_range)


def curve_of(experiment: Experiment, result: Result) -> Series:
    """A strategy's estimate and its band, at more and more trials."""
    curve = result.tally.curve
    trials = curve[:, TRIALS]
    if experiment.shown_statistic == "wins":
        estimate = curve[:, WINS] / trials
        low, high = BANDS[experiment.band](curve[:, WINS], trials)
    else:
        estimate = curve[:, TOTAL] / trials
        low, high = mean_interval(curve, experiment.rules.prisoners)
    exact = result.exact_text(experiment.shown_statistic, experiment.band)
    colour = colour_of(experiment, result.strategy)
    return Series("curve", series_name(result), colour, trials, estimate, low, high, remark=exact and f"exact {exact}")


def _curve_rows(experiment: Experiment, result: Result, curve: Series) -> Iterator[Row]:
    assert curve.low is not None and curve.high is not None
    statistic, start = experiment.shown_statistic, first_columns(experiment, result.game, result.strategy)
    end = last_columns(result.warnings)
    for counts, estimate, low, high in zip(result.tally.curve, curve.y, curve.low, curve.high, strict=True):
        yield start | {
            "trials": int(counts[TRIALS]),
            "wins": int(counts[WINS]),
            "fewest": int(counts[FEWEST]),
            STATISTIC_COLUMNS[statistic]: estimate,
            "low": low,
            "high": high,
            "interval": experiment.band if statistic == "wins" else "normal",
            "exact": result.exact_value(statistic),
            **end,
        }


def _funnel_range(series: Sequence[Series]) -> Range:
    """An axis that holds the exact values and the later part of each band. Early trials may run off it.

    It is fitted to the trials up to the last power of ten, so in a run it moves only once for each.
    """
    heights = [one.y for one in series if one.kind == "level"]
    for curve in series:
        if curve.low is not None and curve.high is not None:
            reached = 10 ** math.floor(math.log10(curve.x[-1]))
            is_late = curve.x >= reached**FUNNEL_START
            in_funnel = is_late & (curve.x <= reached)
            heights += [curve.y[is_late], curve.low[in_funnel], curve.high[in_funnel]]
    return _fitted(heights)


def _fitted(heights: Sequence[Numbers]) -> Range:
    """An axis that holds all these, with a margin."""
    values = np.concatenate(heights)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = MARGIN * (high - low or high or 1)
    return low - margin, high + margin


def sweep_chart(experiment: Experiment, points: Sequence[Point]) -> Chart:
    vary = experiment.sweep
    assert vary is not None
    by_strategy = [
        {point.value: one for point in points for one in point.results if one.strategy.key == key}
        for key in experiment.strategies
    ]
    measure = experiment.swept_measure
    if measure and measure.kernel:  # Every strategy has the same deals.
        by_strategy = [{point.value: point.results[0] for point in points if point.results}]
    series: list[Series] = []
    for results in filter(None, by_strategy):
        series += _sweep_series(experiment, results)
    has_exact = any(one.kind == "exact" for one in series)
    if has_exact or not points:  # With the answer hidden, the axis must not make room for the limit.
        series += _limit(experiment, vary.name)

    setting = catalog.setting(experiment.puzzle, vary.name)
    noun = setting.noun or setting.name
    title, y_label = (f"{measure.name}: the mean", measure.axis) if measure else statistic_words(experiment)
    as_played = experiment.with_settings(dict([setting.needs])) if setting.needs else experiment
    played = f"{as_played.caption(without=vary.name)}, {plural(experiment.sweep_trials, 'trial')} a point"
    keys = ["Points: simulated"]
    if not (measure and measure.each):
        keys.append(f"bars: {'95%' if measure else band_name(experiment)}")
    if has_exact:
        keys.append("lines: exact, where known")
    margin = (vary.last - vary.first) / 40 or 1
    heights = [values for one in series for values in (one.y, one.low, one.high) if values is not None]
    return Chart(
        name="sweep",
        title=f"{title} against {noun}",
        x_label=noun.capitalize(),
        y_label=y_label,
        caption=f"{played}. {'; '.join(keys)}. {SHARED_SEED}",
        series=series,
        x_range=(vary.first - margin, vary.last + margin),
        y_range=_fitted(heights) if any(by_strategy) else padded(1),
        whole_x=setting.kind is int,
        percent_y=_swept(experiment) == "wins",
        empty="" if points else "Press Sweep to run at each value",
        rows=lambda: (row for results in by_strategy for row in _sweep_rows(experiment, vary.name, results)),
    )


def _swept(experiment: Experiment) -> str:
    """The key of the estimate that a sweep plots."""
    return experiment.swept_measure.key if experiment.swept_measure else experiment.shown_statistic


def _sweep_series(experiment: Experiment, results: dict[Any, Summary]) -> Iterator[Series]:
    """One strategy's points and exact line, from its result at each value."""
    estimates = [result.estimates[_swept(experiment)] for result in results.values()]
    x = np.array(list(results), float)
    y = np.array([estimate.value for estimate in estimates])
    low, high = np.array([estimate.intervals[experiment.band] for estimate in estimates]).T
    name = max(map(series_name, results.values()), key=len)  # Flagged, if it is at any value.
    is_of_deals = experiment.swept_measure and experiment.swept_measure.kernel
    colour = 0 if is_of_deals else colour_of(experiment, next(iter(results.values())).strategy)
    yield Series("points", "Simulated" if is_of_deals else name, colour, x, y, low, high)
    values = [estimate.exact for estimate in estimates]
    if any(value is not None for value in values):
        line = Series("exact", "", colour, x, np.array(values, float))
        yield replace(line, name="Exact", colour=NEUTRAL) if is_of_deals else line


def _limit(experiment: Experiment, varied: str) -> Iterator[Series]:
    puzzle = experiment.puzzle
    limit = puzzle.extras.sweep_limit(experiment.rules, experiment.settings, varied)
    has_default = catalog.default_strategy(puzzle).key in experiment.strategies
    if limit and has_default and _swept(experiment) == "wins":
        label = f"Limit {limit.name} = {percent(limit.value)}"
        yield Series("level", label, NEUTRAL, np.ones(1), np.array([limit.value]), remark="exact")


def _sweep_rows(experiment: Experiment, varied: str, results: dict[Any, Summary]) -> Iterator[Row]:
    measure = experiment.swept_measure
    column = f"mean_{measure.column}" if measure else STATISTIC_COLUMNS[experiment.shown_statistic]
    for value, result in results.items():
        estimate = result.estimates[_swept(experiment)]
        low, high = estimate.intervals[experiment.band]
        yield first_columns(experiment, result.game, result.strategy) | {
            "varied": varied,
            "value": value,
            "trials": result.trials,
            "wins": result.wins,
            column: estimate.value,
            "low": None if measure and measure.each else low,
            "high": None if measure and measure.each else high,
            "exact": estimate.exact,
            **last_columns(result.strategy.warnings + result.doubts),
        }
