"""The distributions: of how many succeed, and of the puzzle's measure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.experiments.chart import BAD, GOOD, NEUTRAL, Area, Chart, Series
from core.experiments.charts.bins import Bins
from core.experiments.charts.labels import (
    NO_TRIALS,
    first_columns,
    last_columns,
    played_caption,
    series_name,
)
from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.model.batch import Numbers
from core.model.numerals import percent
from core.model.puzzle import Measure

MOST_BARS_APART = 30  # With more, several strategies' bars would be too thin side by side, so they overlap.
SPARE_BARS = 5


def successes_bins(experiment: Experiment, results: Sequence[Result]) -> Bins:
    """In a large game whose successes all lie close together, only that stretch is shown."""
    most = experiment.rules.prisoners
    edge = experiment.puzzle.extras.fewest_to_win(experiment.rules) - 1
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
        shares, notes = _shares(counts, result), _at_least(bins, counts, "this many")
        bars.append(Series("bars", series_name(result), colour, x, shares, width=width, remark=mean, notes=notes))
        if exact and chances is not None:
            tick_colour = colour if len(results) > 1 else NEUTRAL
            ticks.append(Series("exact-bars", "" if ticks else "Exact", tick_colour, x, chances, width=width))
        if table:
            rows += _rows(experiment, result, bins, "successes", counts, chances)

    succeeded = experiment.puzzle.words.succeeded
    chart = _histogram("successes", experiment, results, bins, bars + ticks, rows)
    areas = _winning_and_losing(experiment, results, chart) if exact else ()
    return replace(chart, title=f"How many {succeeded}", x_label=f"Prisoners who {succeeded}", areas=areas)


def _winning_and_losing(experiment: Experiment, results: Sequence[Result], chart: Chart) -> list[Area]:
    puzzle, prisoners = experiment.puzzle, experiment.rules.prisoners
    needed = puzzle.extras.fewest_to_win(experiment.rules)
    lost = "Lost: nobody" if needed == 1 else f"Lost: under {needed:,}"
    won = f"Won: all {needed:,}" if needed == prisoners else f"Won: {needed:,} or more"
    remarks = _shares_either_side(results[0].tally.successes, needed) if len(results) == 1 else ("", "")
    if puzzle.referee.blunder:
        remarks = "", f"unless someone {puzzle.referee.blunder}"
    if puzzle.extras.statistic == "mean":  # Where the aim is to save as many as can be, one short is no defeat.
        lost, won = f"Fewer than {needed:,}", f"All {puzzle.words.succeeded}"
    return _areas(chart, needed, (BAD, lost, remarks[0]), (GOOD, won, remarks[1]))


def _shares_either_side(counts: Numbers, first_beyond: int) -> tuple[str, str]:
    total = int(counts.sum())
    if not total:
        return "", ""
    before = int(counts[:first_beyond].sum())
    return percent(before / total), percent((total - before) / total)


def _areas(chart: Chart, first_beyond: int, before: tuple[int, str, str], beyond: tuple[int, str, str]) -> list[Area]:
    """Those that are in sight. Each is given as its colour, label and remark."""
    left, right = chart.x_range
    border = min(max(left, first_beyond - 0.5), right)
    return [area for area in (Area(left, border, *before), Area(border, right, *beyond)) if area.left < area.right]


def _at_least(bins: Bins, counts: Numbers, these: str) -> list[str]:
    """For each bar, the share of trials that fell in it or beyond."""
    tails = np.cumsum(counts[::-1])[::-1] / max(1, counts.sum())
    if bins.width == 1:
        return [f"at least {these}: {percent(tail)}" for tail in tails]
    return [f"at least {start:,}: {percent(tail)}" for start, tail in zip(bins.starts, tails, strict=True)]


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
    threshold = measure.threshold(experiment.rules)
    series: list[Series] = []
    rows: list[dict[str, Any]] = []
    under = ""
    if results:
        result = results[0]
        counts = bins.add_up(result.tally.measures)
        shares = _shares(counts, result)
        chances = exact_measures(experiment, result)
        x, width = _placed(bins, 0, 1)
        notes = _at_least(bins, counts, "this many")
        if exact:
            within = int(np.count_nonzero(bins.ends <= threshold.most))
            for colour, part in ((GOOD, slice(within)), (BAD, slice(within, None))):
                series.append(Series("bars", "", colour, x[part], shares[part], width=width, notes=notes[part]))
            if chances is not None:
                series.append(Series("exact-bars", "Exact", NEUTRAL, x, chances, width=width))
        else:
            series.append(Series("bars", series_name(result), 0, x, shares, width=width, notes=notes))
        if table:
            rows += _rows(experiment, result, bins, measure.column, counts, chances)
        under = f", {series_name(result)}"

    chart = _histogram("measure", experiment, results, bins, series, rows, under)
    areas = []
    if results and exact:
        remarks = _shares_either_side(results[0].tally.measures, threshold.most + 1)
        within_words, beyond_words = (GOOD, threshold.within, remarks[0]), (BAD, threshold.beyond, remarks[1])
        areas = _areas(chart, threshold.most + 1, within_words, beyond_words)
    return replace(chart, title=measure.name, x_label=measure.axis, areas=areas)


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
    start, shares = first_columns(experiment, result.game, result.strategy), _shares(counts, result)
    end = last_columns(result.warnings)
    for bar, (least, most) in enumerate(zip(bins.starts, bins.ends, strict=True)):
        yield start | {
            "trials": result.tally.trials,
            f"{column}_from": int(least),
            f"{column}_to": int(most),
            "count": int(counts[bar]),
            "share": shares[bar],
            "exact": None if chances is None else chances[bar],
            **end,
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
        y_label="Share of deals" if played and results[0].game.exhaustive else "Share of trials",
        caption=f"{played_caption(experiment, results)}{under}.",
        series=series,
        x_range=(bins.least - margin, bins.most + margin),
        y_range=(0, 1.06 * tallest),
        empty="" if played or has_exact else NO_TRIALS,
        table=rows,
    )
