"""Each plot's content, from results. With `table`, a chart also carries its numbers as tidy rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.experiments.chart import BAD, GOOD, NEUTRAL, Chart, Series
from core.experiments.experiment import Experiment
from core.experiments.intervals import BANDS, mean_interval
from core.experiments.results import Result
from core.experiments.sweep import Point
from core.model.batch import Numbers
from core.model.numerals import percent, plural
from core.model.tally import FEWEST, TOTAL, TRIALS, WINS

MOST_BARS = 125
BAND_NAMES = {"wilson": "Wilson 95%", "robbins": "Robbins 95% (any stopping time)"}


def _figure_words(experiment: Experiment) -> tuple[str, str]:
    """The plot's title and the label of its axis."""
    if experiment.shown_figure == "wins":
        return "Success rate", "Trials won"
    return f"Mean number who {experiment.puzzle.words.succeeded}", "Prisoners"


def _band_name(experiment: Experiment) -> str:
    return BAND_NAMES[experiment.band] if experiment.shown_figure == "wins" else "95%"


def _exact_value(experiment: Experiment, result: Result) -> float | None:
    return result.exact.win if experiment.shown_figure == "wins" else result.exact.mean


def _context(experiment: Experiment, result: Result) -> dict[str, Any]:
    """The columns that every table starts with."""
    settings = dict.fromkeys(result.game.rules._fields) | experiment.puzzle.applied(result.game.rules)
    strategy = {"strategy": result.strategy.key, "bends_rules": result.strategy.channel is not None}
    return {"title": experiment.title, "puzzle": experiment.key, **settings, "seed": experiment.seed, **strategy}


def _name(result: Result) -> str:
    return result.strategy.label + (" (flagged)" if result.doubts else "")


def _padded(top: float) -> tuple[float, float]:
    return -0.03 * top, 1.04 * top


def _settling_range(series: Sequence[Series], most: float, from_zero: bool) -> tuple[float, float]:
    """Holds every curve whole, with its exact value and its latest interval. Early bands may run off it."""
    curves = [one for one in series if one.low is not None and one.high is not None and len(one.y)]
    if not curves:
        return _padded(most)
    ends = [bound[-1:] for one in curves for bound in (one.low, one.high) if bound is not None]
    values = np.concatenate([*(one.y for one in series), *ends])
    if from_zero:
        return _padded(min(most, 1.3 * float(values.max())))
    margin = max(0.15 * float(np.ptp(values)), min(0.5, most / 20))
    return max(float(values.min()) - margin, -0.03 * most), min(float(values.max()) + margin, 1.04 * most)


def convergence(experiment: Experiment, results: Sequence[Result], exact: bool = True, table: bool = False) -> Chart:
    """The figure against trials. Without `exact`, the answer stays hidden."""
    wins, prisoners = experiment.shown_figure == "wins", experiment.rules.prisoners
    series: list[Series] = []
    rows: list[dict[str, Any]] = []
    for colour, result in enumerate(results):
        curve, value = result.tally.curve, _exact_value(experiment, result)
        trials = curve[:, TRIALS]
        estimate = curve[:, WINS if wins else TOTAL] / trials
        low, high = BANDS[experiment.band](curve[:, WINS], trials) if wins else mean_interval(curve, prisoners)
        known = exact and value is not None
        remark = f"exact {result.exact_text(experiment.shown_figure)}" if known else ""
        series.append(Series("curve", _name(result), colour, trials, estimate, low, high, remark=remark))
        if known:
            series.append(Series("level", "", colour, np.ones(1), np.array([value])))
        for row in range(len(curve) if table else 0):
            counts = {"trials": int(trials[row]), "wins": int(curve[row, WINS]), "fewest": int(curve[row, FEWEST])}
            figures = {"rate" if wins else "mean_successes": estimate[row], "low": low[row], "high": high[row]}
            rest = {"interval": experiment.band if wins else "normal", "exact": value}
            rows.append(_context(experiment, result) | counts | figures | rest)
    title, y_label = _figure_words(experiment)
    played = results[0].tally.trials if results else 0
    dashes = "; dashes: exact" if any(one.kind == "level" for one in series) else ""
    return Chart(
        "convergence",
        title,
        "Trials",
        y_label,
        f"{experiment.caption()}, {plural(played, 'trial')}. Bands: {_band_name(experiment)}{dashes}.",
        series,
        (1, max(10, played, experiment.trials)),
        _settling_range(series, 1 if wins else prisoners, wins),
        log_x=True,
        percent_y=wins,
        empty="" if played else "Press Run to play many trials",
        table=rows,
    )


@dataclass(frozen=True)
class Bins:
    """Whole numbers from `least` to `most`, in runs of `width`, one of which ends at `edge`."""

    most: int
    edge: int
    least: int = 0

    @property
    def width(self) -> int:
        return math.ceil((self.most - self.least) / MOST_BARS)

    @property
    def starts(self) -> Numbers:
        first = self.least + (self.edge + 1 - self.least) % self.width
        return np.unique([self.least, *range(first, self.most + 1, self.width)])

    @property
    def ends(self) -> Numbers:
        return np.append(self.starts[1:] - 1, self.most)

    @property
    def centres(self) -> Numbers:
        return np.asarray((self.starts + self.ends) / 2)

    def add_up(self, counts: Numbers) -> Numbers:
        return np.asarray(np.add.reduceat(counts[: self.most + 1], self.starts))


def _bins(experiment: Experiment, measure: bool, results: Sequence[Result] = ()) -> Bins:
    """In a large game whose successes all lie close together, only that stretch is shown."""
    winning = experiment.puzzle.winning_measure(experiment.rules) if measure else None
    most, edge = experiment.rules.prisoners, winning[0] if winning else experiment.game.needed - 1
    seen = [one.tally.successes > 0 for one in results]
    likely = [one.exact.successes > 1e-9 for one in results if one.exact.successes is not None]
    sizes = np.flatnonzero(np.any(seen + likely, axis=0)) if results and not measure else np.empty(0)
    if most > 30 and len(sizes) and sizes[-1] - sizes[0] < most / 4:
        return Bins(min(most, int(sizes[-1]) + 5), edge, max(0, int(sizes[0]) - 5))
    return Bins(most, edge)


def exact_measures(experiment: Experiment, result: Result) -> Numbers | None:
    """For each bar. Slow the first time in a large game, and then remembered."""
    at_most = result.exact.measure_at_most
    if at_most is None:
        return None
    chances: Numbers = np.diff([0.0, *map(at_most, _bins(experiment, True).ends.tolist())])
    return chances.clip(0)


def example_trial(
    experiment: Experiment, result: Result, measure: bool, x: float, beside: Sequence[Result] = ()
) -> int | None:
    """The first trial counted in the bar at `x`, in a chart that also has the results `beside`."""
    bins = _bins(experiment, measure, [result, *beside])
    bar = int(np.abs(bins.centres - x).argmin())
    examples = result.tally.examples[int(measure), bins.starts[bar] : bins.ends[bar] + 1]
    return int(examples[examples > 0].min()) if examples.any() else None


def distribution(
    experiment: Experiment, results: Sequence[Result], measure: bool, exact: bool = True, table: bool = False
) -> Chart:
    """How many succeeded under each strategy; or the puzzle's measure, under the first alone."""
    words, bins = experiment.puzzle.words, _bins(experiment, measure, results)
    winning = experiment.puzzle.winning_measure(experiment.rules) if measure and exact else None
    results = results[:1] if measure else results
    bars: list[Series] = []
    marks: list[Series] = []
    rows: list[dict[str, Any]] = []
    for colour, result in enumerate(results):
        counts = bins.add_up(result.tally.measures if measure else result.tally.successes)
        shares = counts / max(1, result.tally.trials)
        if measure:
            chances = exact_measures(experiment, result)
        else:
            chances = None if result.exact.successes is None else bins.add_up(result.exact.successes)
        # A few bars stand side by side. Many would be too thin, so they overlap.
        apart = len(counts) <= 30
        width = bins.width * (0.8 / len(results) if apart else 1)
        x = bins.centres + apart * width * (colour - (len(results) - 1) / 2)
        if winning:
            good = bins.ends <= winning[0]
            bars.append(Series("bars", winning[1], GOOD, x[good], shares[good], width=width))
            bars.append(Series("bars", winning[2], BAD, x[~good], shares[~good], width=width))
        else:
            mean = f"mean {result.tally.mean:,.1f}" if result.tally.trials and not measure else ""
            bars.append(Series("bars", _name(result), colour, x, shares, width=width, remark=mean))
        if exact and chances is not None:
            own = colour if len(results) > 1 else NEUTRAL
            marks.append(Series("exact-bars", "" if marks else "Exact", own, x, chances, width=width))
        what = words.measure.lower().replace(" ", "_") if measure else "successes"
        for bar, (start, end) in enumerate(zip(bins.starts, bins.ends, strict=True) if table else ()):
            span = {"trials": result.tally.trials, f"{what}_from": int(start), f"{what}_to": int(end)}
            figures = {"count": int(counts[bar]), "share": shares[bar]}
            rows.append(_context(experiment, result) | span | figures)
            rows[-1]["exact"] = None if chances is None else chances[bar]
    played = results[0].tally.trials if results else 0
    tallest = max((float(one.y.max(initial=0)) for one in bars + marks), default=0) or 1
    margin = 0.5 + (bins.most - bins.least) / 60
    under = f", {_name(results[0])}" if measure and results else ""
    return Chart(
        "measure" if measure else "successes",
        words.measure if measure else f"How many {words.succeeded}",
        words.measure_axis if measure else f"Prisoners who {words.succeeded}",
        "Share of trials",
        f"{experiment.caption()}, {plural(played, 'trial')}{under}.",
        bars + marks,
        (bins.least - margin, bins.most + margin),
        (0, 1.06 * tallest),
        empty="" if played or marks else "Press Run to play many trials",
        table=rows,
    )


def sweep(experiment: Experiment, points: Sequence[Point], exact: bool = True, table: bool = False) -> Chart:
    vary, wins = experiment.sweep, experiment.shown_figure == "wins"
    assert vary is not None
    series: list[Series] = []
    rows: list[dict[str, Any]] = []
    for colour, key in enumerate(experiment.strategies):
        found = [(point.value, one) for point in points for one in point.results if one.strategy.key == key]
        if not found:
            continue
        x, results = np.array([value for value, _ in found], float), [result for _, result in found]
        y = np.array([result.tally.rate if wins else result.tally.mean for result in results])
        low, high = np.array([result.interval(experiment.shown_figure, experiment.band) for result in results]).T
        values = [_exact_value(experiment, result) for result in results]
        series.append(Series("points", max(map(_name, results), key=len), colour, x, y, low, high))
        if exact and any(value is not None for value in values):
            series.append(Series("exact", "", colour, x, np.array(values, float)))
        for row, result in enumerate(results if table else ()):
            counts = {"varied": vary.name, "value": found[row][0], "trials": result.tally.trials}
            figures = {"wins": result.tally.wins, "rate" if wins else "mean_successes": y[row]}
            rest = {"low": low[row], "high": high[row], "exact": values[row]}
            rows.append(_context(experiment, result) | counts | figures | rest)
    limit = experiment.puzzle.limit(experiment.settings, vary.name)
    if limit and wins and exact and experiment.puzzle.strategies[0].key in experiment.strategies:
        label = f"Limit {limit[1]} = {percent(limit[0])}"
        series.append(Series("level", label, NEUTRAL, np.ones(1), np.array([limit[0]])))
    setting = next(one for one in experiment.puzzle.settings if one.name == vary.name)
    title, y_label = _figure_words(experiment)
    margin = (vary.last - vary.first) / 40 or 1
    tallest = max((float(one.high.max()) for one in series if one.high is not None), default=1)
    lines = "; lines: exact, where known" if any(one.kind == "exact" for one in series) else ""
    lazily = experiment.with_settings(dict([setting.needs])) if setting.needs else experiment
    return Chart(
        "sweep",
        f"{title} against {setting.noun or setting.name}",
        (setting.noun or setting.name).capitalize(),
        y_label,
        f"{lazily.caption(without=vary.name)}, {plural(experiment.sweep_trials, 'trial')} a point. "
        f"Bars: {_band_name(experiment)}{lines}.",
        series,
        (vary.first - margin, vary.last + margin),
        _padded(tallest or 1),
        whole_x=setting.kind is int,
        percent_y=wins,
        empty="" if points else "Press Sweep to run at each value",
        table=rows,
    )
