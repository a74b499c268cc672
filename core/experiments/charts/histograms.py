"""The distributions: of how many succeed, and of each of the puzzle's measures."""

import bisect
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.experiments.chart import BAD, GOOD, NEUTRAL, Area, Chart, Row, Series
from core.experiments.charts.colours import colour_of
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
from core.model.exact import Law
from core.model.numerals import percent, plural
from core.model.puzzle import Measure, Threshold
from core.model.tally import SUCCESSES, Histogram

MOST_BARS = 125
GROWING_BINS = 36
UNLIKELY = 1e-5  # A measure's axis leaves out the values beyond this chance, until one comes up.
FEW_VALUES = 8  # So many are all shown.


@dataclass(frozen=True)
class Bins:
    """Whole numbers from `least` to `most`, in runs of `width`, one of which ends at `edge`."""

    most: int
    edge: int
    least: int = 0
    growing: bool = False  # Each run is instead a share longer than the last, for a log axis.
    even: bool = False  # The runs may be wider, so that the last is not cut short.

    @property
    def width(self) -> int:
        least = max(1, math.ceil((self.most - self.least) / MOST_BARS))
        widths = range(least, 2 * least) if self.even else [least]
        return min(widths, key=lambda width: (self.edge - self.most) % width / width)

    @property
    def starts(self) -> Numbers:
        if self.growing:
            return np.unique(np.geomspace(1, self.most, GROWING_BINS, endpoint=False).round().astype(int))
        first = self.least + (self.edge + 1 - self.least) % self.width
        return np.unique([self.least, *range(first, self.most + 1, self.width)])

    @property
    def ends(self) -> Numbers:
        return np.append(self.starts[1:] - 1, self.most)

    @property
    def centres(self) -> Numbers:
        return np.asarray(np.sqrt(self.starts * self.ends) if self.growing else (self.starts + self.ends) / 2)

    def add_up(self, counts: Numbers) -> Numbers:
        return np.asarray(np.add.reduceat(counts[: self.most + 1], self.starts))

    def first_trial_near(self, x: float, first_with: Numbers) -> int | None:
        """The first trial in the bar nearest to `x`, given the first trial with each value."""
        bar = int(np.abs(self.centres - x).argmin())
        trials = first_with[self.starts[bar] : self.ends[bar] + 1]
        return int(trials[trials > 0].min()) if trials.any() else None


MOST_BARS_APART = 30  # With more, several strategies' bars would be too thin side by side, so they overlap.
SPARE_BARS = 5


def successes_bins(experiment: Experiment, results: Sequence[Result]) -> Bins:
    """The bars for the successes. In a large game where they all lie close together, only that stretch has any."""
    most = experiment.rules.prisoners
    edge = experiment.puzzle.extras.fewest_to_win(experiment.rules) - 1
    seen = [one.tally.successes > 0 for one in results]
    likely = [one.exact.successes > 1e-9 for one in results if one.exact.successes is not None]
    used = np.flatnonzero(np.any(seen + likely, axis=0))
    if most > MOST_BARS_APART and len(used) and used[-1] - used[0] < most / 4:
        return Bins(min(most, int(used[-1]) + SPARE_BARS), edge, max(0, int(used[0]) - SPARE_BARS))
    return Bins(most, edge)


def successes_chart(experiment: Experiment, results: Sequence[Result]) -> Chart:
    bins = successes_bins(experiment, results)
    bars: list[Series] = []
    ticks: list[Series] = []
    for place, result in enumerate(results):
        colour = colour_of(experiment, result.strategy)
        mean = f"{result.how_found} mean {result.estimate_text('mean')}" if result.tally.trials else ""
        one = replace(_bars(bins, result, SUCCESSES, place, len(results)), colour=colour, remark=mean)
        bars.append(one)
        if (chances := exact_bars(bins, result, SUCCESSES)) is not None:
            tick_colour = colour if len(results) > 1 else NEUTRAL
            ticks.append(Series("exact-bars", "" if ticks else "Exact", tick_colour, one.x, chances, width=one.width))

    succeeded = experiment.puzzle.words.succeeded
    chart = _histogram(SUCCESSES, SUCCESSES, experiment, results, bins, bars + ticks)
    areas = _winning_and_losing(experiment, results, chart)
    return replace(chart, title=f"How many {succeeded}", x_label=f"Prisoners who {succeeded}", areas=areas)


def _winning_and_losing(experiment: Experiment, results: Sequence[Result], chart: Chart) -> list[Area]:
    puzzle, prisoners = experiment.puzzle, experiment.rules.prisoners
    needed = puzzle.extras.fewest_to_win(experiment.rules)
    lost = "Lost: nobody" if needed == 1 else f"Lost: under {needed:,}"
    won = f"Won: all {needed:,}" if needed == prisoners else f"Won: {needed:,} or more"
    remarks = _shares_either_side(experiment, results[0], SUCCESSES, needed) if len(results) == 1 else ("", "")
    if puzzle.referee.blunder:
        remarks = "", f"unless someone {puzzle.referee.blunder}"
    if puzzle.extras.statistic == "mean":  # Where the aim is to save as many as can be, one short is no defeat.
        lost, won = f"Fewer than {needed:,}", f"All {puzzle.words.succeeded}"
    return _areas(chart, needed, (BAD, lost, remarks[0]), (GOOD, won, remarks[1]))


def _shares_either_side(experiment: Experiment, result: Result, key: str, first_beyond: int) -> tuple[str, str]:
    """The shares of a histogram before a value and from it on, rounded as the headline is."""
    counts = result.tally.histograms[key].counts
    total = int(counts.sum())
    if not total:
        return "", ""
    before = int(counts[:first_beyond].sum())
    decimals = result.decimals("wins", experiment.band)
    first, second = (f"{result.how_found} {percent(part / total, decimals)}" for part in (before, total - before))
    return first, second


def _areas(chart: Chart, first_beyond: int, before: tuple[int, str, str], beyond: tuple[int, str, str]) -> list[Area]:
    """The areas either side of a border, if in sight. Each is given as its colour, label and remark."""
    left, right = chart.x_range
    border = min(max(left, first_beyond - 0.5), right)
    return [area for area in (Area(left, border, *before), Area(border, right, *beyond)) if area.left < area.right]


def _at_least(bins: Bins, counts: Numbers) -> list[str]:
    """For each bar, the share of trials that fell in it or beyond."""
    tails = np.cumsum(counts[::-1])[::-1] / max(1, counts.sum())
    if bins.width == 1:
        return [f"at least this many: {percent(tail)}" for tail in tails]
    spans = zip(bins.starts, bins.ends, tails, strict=True)
    return [f"from {start:,} to {end:,}; at least {start:,}: {percent(tail)}" for start, end, tail in spans]


def measure_bins(experiment: Experiment, measure: Measure, result: Result | None) -> Bins:
    """A measure's bars: every value, or if only a small stretch is likely or has come up, that stretch."""
    most, least = experiment.rules.prisoners, measure.least
    if measure.threshold:
        return Bins(most, measure.threshold(experiment.rules).most, even=True)
    if most > FEW_VALUES and result and (used := _values_used(result, measure)):
        first, last = min(used), max(used)
        if last - first < 0.8 * most:
            least = first - 1 if first > least + FEW_VALUES and not measure.each else least
            most = min(most, max(last + 1, least + FEW_VALUES))
    growing = bool(measure.each) and most > MOST_BARS
    return Bins(most, least - 1, least, growing, even=most == experiment.rules.prisoners)


def _values_used(result: Result, measure: Measure) -> list[int]:
    """The ends of the values that have come up, and of those that are likely to."""
    if measure.key not in result.tally.histograms:
        return []
    seen = np.flatnonzero(result.tally.histograms[measure.key].counts).tolist()
    used = seen[:1] + seen[-1:]
    if at_most := result.exact.laws.get(measure.key, Law()).at_most:
        most = result.game.prisoners
        used += [bisect.bisect(range(most), tail, key=at_most) for tail in (UNLIKELY, at_most(most) - UNLIKELY)]
    return used


def work_out_law(experiment: Experiment, measure: Measure, result: Result) -> None:
    """Ask for all the theory that a measure's chart needs, which may be slow the first time and is then remembered."""
    exact_bars(measure_bins(experiment, measure, result), result, measure.key)
    result.exact_mean(measure)


def measure_chart(experiment: Experiment, measure: Measure, result: Result | None) -> Chart:
    """The histogram of a measure under one strategy, with its exact law and its mean, divided at any threshold."""
    if result and measure.key not in result.tally.histograms:  # It has only just been asked for.
        result = None
    if result and (deals := result.tally.histograms[measure.key].deals) < result.tally.trials:
        # It was asked for late. Until it has caught up, its figures would be of other trials than the headline's.
        tally = result.tally.with_histogram(measure.key, Histogram.empty(measure.most(experiment.rules)))
        waiting = measure_chart(experiment, measure, replace(result, tally=replace(tally, trials=0)))
        return replace(waiting, empty=f"Counted {deals:,} of {plural(result.tally.trials, 'trial')} so far")
    bins = measure_bins(experiment, measure, result)
    threshold = measure.threshold(experiment.rules) if measure.threshold else None
    series = _measure_series(bins, result, measure, threshold) if result else []
    chart = _histogram(measure.key, measure.column, experiment, [result] if result else [], bins, series)
    chart = replace(chart, title=measure.name, x_label=measure.axis)
    if measure.each:
        chart = replace(chart, y_label=f"{measure.each} of that length in a deal", percent_y=False)
    if bins.growing:
        return _on_log_axes(chart, bins)
    if result and not measure.kernel:
        chart = replace(chart, caption=f"{played_caption(experiment, [result])}, {series_name(result)}.")
    if bins.width > 1:
        last = bins.most + 1 - bins.starts[-1]
        but = f", but the last only {last:,}" if last < bins.width else ""
        chart = replace(chart, caption=f"{chart.caption} Each bar spans {bins.width:,} values{but}.")
    if result and threshold:
        remarks = _shares_either_side(experiment, result, measure.key, threshold.most + 1)
        within, beyond = (GOOD, threshold.within, remarks[0]), (BAD, threshold.beyond, remarks[1])
        chart = replace(chart, areas=_areas(chart, threshold.most + 1, within, beyond))
    return chart


def _measure_series(bins: Bins, result: Result, measure: Measure, threshold: Threshold | None) -> list[Series]:
    bars = _bars(bins, result, measure.key, 0, 1)
    chances = exact_bars(bins, result, measure.key)
    has_deals = result.tally.histograms[measure.key].deals > 0
    if measure.kernel:
        name = result.how_found.capitalize()
        bars = replace(bars, name=name if has_deals else "", notes=() if measure.each else bars.notes)
    series = [bars]
    if threshold:
        within = int(np.count_nonzero(bins.ends <= threshold.most))
        series = [_some(bars, slice(within), "", GOOD), _some(bars, slice(within, None), "", BAD)]
    elif measure.with_none and bins.ends[0] == 0:
        shares = _beside(result, bars.y[0] if has_deals else None, None if chances is None else chances[0], percent)
        none = _some(bars, slice(1), f"{measure.with_none} {shares}" if shares else "", 1)
        series = [_some(bars, slice(1, None), bars.name, 0), none]
    if chances is not None:
        is_one_in_length = measure.each and np.allclose(chances, bins.add_up(1 / np.arange(bins.most + 1).clip(1)))
        name = "Exact: 1/L" if is_one_in_length else "Exact"
        series.append(Series("exact-bars", name, NEUTRAL, bars.x, chances, width=bars.width))
    return [*series, *_mean_line(result, measure)]


def _some(bars: Series, part: slice, name: str, colour: int) -> Series:
    return replace(bars, name=name, colour=colour, x=bars.x[part], y=bars.y[part], notes=bars.notes[part])


def _beside(result: Result, found: float | None, exact: float | None, write: Callable[[float], str]) -> str:
    """Whichever there are of a figure and its exact value: "5.18 simulated (exact 5.19)"."""
    if found is None:
        return "" if exact is None else f"{write(exact)} (exact)"
    beside = "" if exact is None else f" (exact {write(exact)})"
    return f"{write(found)} {result.how_found}{beside}"


def _mean_line(result: Result, measure: Measure) -> list[Series]:
    histogram, exact = result.tally.histograms[measure.key], result.exact_mean(measure)
    found = histogram.mean if histogram.deals else None
    at = exact if found is None else found
    if at is None:
        return []
    name = f"Mean {_beside(result, found, exact, '{:,.2f}'.format)}"
    return [Series("upright", name, NEUTRAL, np.array([at]), np.zeros(1))]


def _on_log_axes(chart: Chart, bins: Bins) -> Chart:
    """The chart with each bar as a point: its height shared among its values. A falling law is then a straight line."""
    sizes = bins.ends - bins.starts + 1
    notes = [
        f"the average from {start:,} to {end:,}" if start < end else ""
        for start, end in zip(bins.starts.tolist(), bins.ends.tolist(), strict=True)
    ]
    series = []
    for one in chart.series:
        if one.kind == "upright":
            series.append(one)
            continue
        used = np.flatnonzero(one.y > (1e-12 if one.kind == "exact-bars" else 0))
        x, y = bins.centres[used], (one.y / sizes)[used]
        if one.kind == "bars":
            series.append(Series("points", one.name, 0, x, y, y, y, notes=[notes[bar] for bar in used]))
        else:
            series.append(Series("exact", one.name, NEUTRAL, x, y))
    heights = np.concatenate([[1, 1 / bins.most], *(one.y for one in series if one.kind != "upright")])
    y_range = max(heights.min(), 1e-3 / bins.most) / 2, 2 * heights.max()
    return replace(chart, series=series, x_range=(1, bins.most), y_range=y_range, log_x=True, log_y=True)


def exact_bars(bins: Bins, result: Result, key: str) -> Numbers | None:
    """Each bar's chance, if it is known. A measure's are slow the first time in a large game, and then remembered."""
    exact = result.exact
    if key == SUCCESSES:
        return None if exact.successes is None else bins.add_up(exact.successes)
    at_most = exact.laws.get(key, Law()).at_most
    if at_most is None:
        return None
    chances: Numbers = np.diff([at_most(bins.least - 1) if bins.least else 0, *map(at_most, bins.ends.tolist())])
    return chances.clip(0)


def trial_in_bar(
    experiment: Experiment, key: str, results: Sequence[Result], watched: int, x: float
) -> tuple[Result, int] | None:
    """The first trial in the bar nearest to `x`: the watched strategy's if it has one, or else another's there."""
    candidates = list(results[watched : watched + 1])
    if key == SUCCESSES:
        bins = successes_bins(experiment, results)
        candidates += results
    else:
        bins = measure_bins(experiment, experiment.puzzle.measures[key], next(iter(candidates), None))
    for result in candidates:
        histogram = result.tally.histograms.get(key)
        if histogram and (trial := bins.first_trial_near(x, histogram.first)):
            return result, trial
    return None


def _bars(bins: Bins, result: Result, key: str, place: int, strategies: int) -> Series:
    """One strategy's bars, beside the others' if there is room."""
    x, width = bins.centres, float(bins.width)
    if len(x) <= MOST_BARS_APART:
        width *= 0.8 / strategies
        x = x + width * (place - (strategies - 1) / 2)
    histogram = result.tally.histograms[key]
    counts = bins.add_up(histogram.counts)
    shares = counts / max(1, histogram.deals)
    return Series("bars", series_name(result), 0, x, shares, width=width, notes=_at_least(bins, counts))


def _rows(experiment: Experiment, result: Result, bins: Bins, key: str, column: str) -> Iterator[Row]:
    start, end = first_columns(experiment, result.game, result.strategy), last_columns(result.warnings)
    histogram = result.tally.histograms[key]
    counts, chances = bins.add_up(histogram.counts), exact_bars(bins, result, key)
    for bar, (least, most) in enumerate(zip(bins.starts, bins.ends, strict=True)):
        yield start | {
            "trials": histogram.deals,
            f"{column}_from": int(least),
            f"{column}_to": int(most),
            "count": int(counts[bar]),
            "share": counts[bar] / max(1, histogram.deals),
            "exact": None if chances is None else chances[bar],
            **end,
        }


def _histogram(
    key: str, column: str, experiment: Experiment, results: Sequence[Result], bins: Bins, series: list[Series]
) -> Chart:
    """A chart of these bars, with its title and the label of its x axis still to be given."""
    played = results[0].tally.histograms[key].deals if results else 0
    has_exact = any(one.kind == "exact-bars" for one in series)
    tallest = max((float(one.y.max(initial=0)) for one in series), default=0) or 1
    margin = 0.5 + (bins.most - bins.least) / 60
    return Chart(
        name=key,
        title="",
        x_label="",
        y_label="Share of deals" if played and results[0].game.exhaustive else "Share of trials",
        caption=f"{played_caption(experiment, results, key)}.",
        series=series,
        x_range=(bins.least - margin, bins.most + margin),
        y_range=(0, 1.06 * tallest),
        empty="" if played or has_exact else NO_TRIALS,
        rows=lambda: (row for result in results for row in _rows(experiment, result, bins, key, column)),
    )
