"""The distributions: of how many succeed, and of the puzzle's measure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.experiments.chart import BAD, GOOD, NEUTRAL, Chart, Series
from core.experiments.charts.bins import Bins
from core.experiments.charts.labels import (
    NO_TRIALS,
    first_columns,
    series_name,
)
from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.model.batch import Numbers
from core.model.numerals import plural
from core.model.puzzle import Measure

MOST_BARS_APART = 30  # With more, several strategies' bars would be too thin side by side, so they overlap.
SPARE_BARS = 5


def successes_bins(experiment: Experiment, results: Sequence[Result]) -> Bins:
    """In a large game whose successes all lie close together, only that stretch is shown."""
    most = experiment.rules.prisoners
    edge = experiment.puzzle.extras.bar_edge(experiment.rules)
    seen = [one.tally.successes > 0 for one in results]
    likely = [one.exact.successes > 1e-9 for one in results if one.exact.successes is not None]
    used = np.flatnonzero(np.any(seen + likely, axis=0))
    if most > MOST_BARS_APART and len(used) and used[-1] - used[0] < most / 4:
        return Bins(min(most, int(used[-1]) + SPARE_BARS), edge, max(0, int(used[0]) - SPARE_BARS))
    return Bins(most, edge)


def successes_chart(
    experiment: Experiment, results: Sequence[Result], exact: bool = True, table: bool = False
) -> Chart:
    bins = successes_bins(experiment, results)
    bars: list[Series] = []
    ticks: list[Series] = []
    rows: list[dict[str, Any]] = []
    for colour, result in enumerate(results):
        tally = result.tally
        counts = bins.add_up(tally.successes)
        chances = None if result.exact.successes is None else bins.add_up(result.exact.successes)
        x, width = _placed(bins, colour, len(results))
        mean = f"mean {tally.mean:,.1f}" if tally.trials else ""
        bars.append(Series("bars", series_name(result), colour, x, _shares(counts, result), width=width, remark=mean))
        if exact and chances is not None:
            tick_colour = colour if len(results) > 1 else NEUTRAL
            ticks.append(Series("exact-bars", "" if ticks else "Exact", tick_colour, x, chances, width=width))
        if table:
            rows += _rows(experiment, result, bins, "successes", counts, chances)

    succeeded = experiment.puzzle.words.succeeded
    chart = _histogram("successes", experiment, results, bins, bars + ticks, rows)
    return replace(chart, title=f"How many {succeeded}", x_label=f"Prisoners who {succeeded}")


def _measure_of(experiment: Experiment) -> Measure:
    measure = experiment.puzzle.extras.measure
    assert measure
    return measure


def measure_bins(experiment: Experiment) -> Bins:
    return Bins(experiment.rules.prisoners, _measure_of(experiment).threshold(experiment.rules).most)


def exact_measures(experiment: Experiment, result: Result) -> Numbers | None:
    """For each bar. Slow the first time in a large game, and then remembered."""
    at_most = result.exact.measure_at_most
    if at_most is None:
        return None
    chances: Numbers = np.diff([0.0, *map(at_most, measure_bins(experiment).ends.tolist())])
    return chances.clip(0)


def measure_chart(experiment: Experiment, results: Sequence[Result], exact: bool = True, table: bool = False) -> Chart:
    """Under the first strategy alone."""
    measure, bins = _measure_of(experiment), measure_bins(experiment)
    series: list[Series] = []
    rows: list[dict[str, Any]] = []
    under = ""
    if results:
        result = results[0]
        counts = bins.add_up(result.tally.measures)
        shares = _shares(counts, result)
        chances = exact_measures(experiment, result)
        x, width = _placed(bins, 0, 1)
        if exact:
            threshold = measure.threshold(experiment.rules)
            good = bins.ends <= threshold.most
            series.append(Series("bars", threshold.within, GOOD, x[good], shares[good], width=width))
            series.append(Series("bars", threshold.beyond, BAD, x[~good], shares[~good], width=width))
            if chances is not None:
                series.append(Series("exact-bars", "Exact", NEUTRAL, x, chances, width=width))
        else:
            series.append(Series("bars", series_name(result), 0, x, shares, width=width))
        if table:
            rows += _rows(experiment, result, bins, measure.name.lower().replace(" ", "_"), counts, chances)
        under = f", {series_name(result)}"

    chart = _histogram("measure", experiment, results, bins, series, rows, under)
    return replace(chart, title=measure.name, x_label=measure.axis)


def _shares(counts: Numbers, result: Result) -> Numbers:
    return counts / max(1, result.tally.trials)


def _placed(bins: Bins, place: int, strategies: int) -> tuple[Numbers, float]:
    """The middles of one strategy's bars, and their width."""
    if len(bins.starts) > MOST_BARS_APART:
        return bins.centres, bins.width
    width = 0.8 * bins.width / strategies
    return bins.centres + width * (place - (strategies - 1) / 2), width


def _rows(
    experiment: Experiment, result: Result, bins: Bins, column: str, counts: Numbers, chances: Numbers | None
) -> Iterator[dict[str, Any]]:
    start, shares = first_columns(experiment, result), _shares(counts, result)
    for bar, (least, most) in enumerate(zip(bins.starts, bins.ends, strict=True)):
        yield start | {
            "trials": result.tally.trials,
            f"{column}_from": int(least),
            f"{column}_to": int(most),
            "count": int(counts[bar]),
            "share": shares[bar],
            "exact": None if chances is None else chances[bar],
        }


def _histogram(
    name: str,
    experiment: Experiment,
    results: Sequence[Result],
    bins: Bins,
    series: list[Series],
    rows: list[dict[str, Any]],
    under: str = "",
) -> Chart:
    """With its title and the label of its x axis still to be given."""
    played = results[0].tally.trials if results else 0
    has_exact = any(one.kind == "exact-bars" for one in series)
    tallest = max((float(one.y.max(initial=0)) for one in series), default=0) or 1
    margin = 0.5 + (bins.most - bins.least) / 60
    return Chart(
        name=name,
        title="",
        x_label="",
        y_label="Share of trials",
        caption=f"{experiment.caption()}, {plural(played, 'trial')}{under}.",
        series=series,
        x_range=(bins.least - margin, bins.most + margin),
        y_range=(0, 1.06 * tallest),
        empty="" if played or has_exact else NO_TRIALS,
        table=rows,
    )
