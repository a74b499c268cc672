"""Standing together: the chance that some prisoners, picked at random, all succeed, against how many they are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.experiments.chart import Chart, Row, Series
from core.experiments.charts.colours import colour_of
from core.experiments.charts.labels import NO_TRIALS, first_columns, last_columns, padded, played_caption, series_name
from core.experiments.experiment import Experiment
from core.experiments.intervals import wilson
from core.experiments.results import Result
from core.model.batch import Numbers
from core.model.exact import log_factorials
from core.model.numerals import percent, plural
from core.model.tally import SUCCESSES

MOST_EVEN_SIZES = 20  # With more prisoners the axis is logarithmic, as nearly all the change comes in the first ten.
SIZES_IN_A_DECADE = 10


class GroupChances(NamedTuple):
    """One strategy's chances. Each array has an entry for each size of group."""

    all_succeed: Numbers
    low: Numbers
    high: Numbers
    team_wins: Numbers  # Once they have succeeded. NaN if they never did.
    exact: Numbers | None


def group_sizes(prisoners: int) -> Numbers:
    if prisoners <= MOST_EVEN_SIZES:
        return np.arange(1, prisoners + 1)
    steps = np.arange(SIZES_IN_A_DECADE, SIZES_IN_A_DECADE * np.log10(prisoners)) / SIZES_IN_A_DECADE
    spread = np.round(10**steps).astype(int)
    return np.unique([*range(1, 10), *spread, prisoners])


def all_succeeding(counts: Numbers, sizes: Numbers) -> Numbers:
    """In how many of the trials a group of each size can be expected to succeed whole.

    Entry s of `counts` is the trials in which s of n succeeded. In each, a group of m does with chance C(s, m)/C(n, m).
    """
    prisoners = len(counts) - 1
    factorials = log_factorials(prisoners)
    expected = []
    for size in sizes:
        successes = size + np.flatnonzero(counts[size:])
        ways = factorials[successes] - factorials[successes - size]
        all_ways = factorials[prisoners] - factorials[prisoners - size]
        expected.append(counts[successes] @ np.exp(ways - all_ways))
    return np.array(expected, float)


def group_chances(result: Result, sizes: Numbers) -> GroupChances:
    tally, theory = result.tally, result.exact.successes
    trials = max(1, tally.trials)
    whole = all_succeeding(tally.successes, sizes)
    shares = whole / trials
    # A trial's share lies from 0 to 1, so it varies less than a coin of the same mean, and Wilson's interval holds.
    low, high = (shares, shares) if result.game.exhaustive else wilson(whole, trials)
    with np.errstate(invalid="ignore"):
        team_wins = all_succeeding(tally.histograms[SUCCESSES].wins, sizes) / whole
    return GroupChances(shares, low, high, team_wins, None if theory is None else all_succeeding(theory, sizes))


def together_chart(experiment: Experiment, results: Sequence[Result]) -> Chart:
    prisoners = experiment.rules.prisoners
    sizes = group_sizes(prisoners)
    series: list[Series] = []
    for result in results:
        colour = colour_of(experiment, result.strategy)
        chances = group_chances(result, sizes)
        if result.tally.trials:
            series.append(_points(result, colour, sizes, chances))
        if chances.exact is not None:
            series.append(_exact_line(result, colour, sizes, chances.exact))

    points = f" Points: {results[0].how_found}." if results and results[0].tally.trials else ""
    lines = " Lines: exact." if any(one.kind == "exact" for one in series) else ""
    tallest = max((float(one.y.max()) for one in series), default=0) or 1
    logarithmic = prisoners > MOST_EVEN_SIZES
    return Chart(
        name="together",
        title="Standing together",
        x_label="Prisoners picked at random",
        y_label="Chance that all succeed",
        caption=f"{played_caption(experiment, results)}.{points}{lines}",
        series=series,
        x_range=(1, prisoners) if logarithmic else (0.5, prisoners + 0.5),
        y_range=padded(min(1, 1.15 * tallest)),
        log_x=logarithmic,
        empty="" if series else NO_TRIALS,
        rows=lambda: (row for result in results for row in _rows(experiment, result, sizes)),
    )


def _exact_line(result: Result, colour: int, sizes: Numbers, exact: Numbers) -> Series:
    """The exact chances. The line stands for its strategy in the legend until there are points to do so."""
    if result.tally.trials:
        return Series("exact", "", colour, sizes, exact)
    return Series("exact", series_name(result), colour, sizes, exact, remark="exact")


def _points(result: Result, colour: int, sizes: Numbers, chances: GroupChances) -> Series:
    def note(team_wins: float) -> str:
        if np.isnan(team_wins):
            return ""
        if team_wins == 0 and not (result.game.exhaustive or result.exact.never_wins):
            return f"once they have: no win seen in {plural(result.tally.trials, 'trial')}"
        return f"once they have, the team wins {percent(team_wins)}"

    notes = [note(team_wins) for team_wins in chances.team_wins]
    return Series(
        "points", series_name(result), colour, sizes, chances.all_succeed, chances.low, chances.high, notes=notes
    )


def _rows(experiment: Experiment, result: Result, sizes: Numbers) -> Iterator[Row]:
    chances = group_chances(result, sizes)
    start = first_columns(experiment, result.game, result.strategy)
    end = last_columns(result.warnings)
    for place, size in enumerate(sizes):
        yield start | {
            "trials": result.tally.trials,
            "group": size,
            "all_succeed": chances.all_succeed[place],
            "low": chances.low[place],
            "high": chances.high[place],
            "exact": None if chances.exact is None else chances.exact[place],
            "team_wins_given_that": chances.team_wins[place],
            **end,
        }
