"""A strategy's tally beside its theory, in numbers and in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from core.experiments.intervals import BANDS, Band, mean_interval
from core.model.errors import Warnings
from core.model.exact import Exact, Law
from core.model.game import Game
from core.model.numerals import chance_text, decimals_for, percent, plural, rate_interval
from core.model.puzzle import Measure, Statistic
from core.model.strategy import Strategy, remembered
from core.model.tally import COLUMNS, SQUARES, TOTAL, TRIALS, Tally


class Headline(NamedTuple):
    value: str  # "31.05%"
    meaning: str  # "went free in 100,000 trials"
    interval: str  # "30.76% to 31.33%"
    exact: str  # "31.18%", or nothing
    worst: str = ""  # The fewest successes in a trial, beside a mean.

    def details(self, interval_name: str = "95% interval") -> list[str]:
        named = {interval_name: self.interval, "exact": self.exact, "worst trial": self.worst}
        return [f"{name} {text}" for name, text in named.items() if text]


@dataclass(frozen=True, eq=False)
class Result:
    game: Game
    strategy: Strategy
    tally: Tally
    exact: Exact

    def estimate(self, statistic: Statistic) -> float:
        return self.tally.rate if statistic == "wins" else self.tally.mean

    def exact_value(self, statistic: Statistic) -> float | None:
        return self.exact.win if statistic == "wins" else self.exact.mean

    def interval(self, statistic: Statistic = "wins", band: Band = "wilson") -> tuple[float, float]:
        if not self.tally.trials:
            return 0.0, 1.0 if statistic == "wins" else float(self.game.prisoners)
        if statistic == "wins":
            low, high = BANDS[band]([self.tally.wins], [self.tally.trials])
        else:
            low, high = mean_interval(self.tally.curve[-1:], self.game.prisoners)
        return float(low[0]), float(high[0])

    @property
    def doubts(self) -> Warnings:
        return self.strategy.doubts(self.game, self.tally)

    @property
    def warnings(self) -> Warnings:
        return self.strategy.warnings + self.doubts

    @property
    def how_found(self) -> str:
        return "counted" if self.game.exhaustive else "simulated"

    def decimals(self, statistic: Statistic, band: Band = "wilson") -> int:
        """How many decimals a figure has, wherever it is shown: enough to tell the ends of its interval apart."""
        low, high = (0, 0) if self.game.exhaustive else self.interval(statistic, band)
        return decimals_for((high - low) * (100 if statistic == "wins" else 1))

    def estimate_text(self, statistic: Statistic, band: Band = "wilson") -> str:
        decimals = self.decimals(statistic, band)
        return percent(self.tally.rate, decimals) if statistic == "wins" else f"{self.tally.mean:,.{decimals}f}"

    def exact_text(self, statistic: Statistic, band: Band = "wilson") -> str:
        decimals = self.decimals(statistic, band)
        if statistic == "mean":
            return "" if self.exact.mean is None else f"{self.exact.mean:,.{decimals}f}"
        return "" if self.exact.chance is None else chance_text(self.exact.chance, decimals)

    def headline(self, statistic: Statistic, band: Band = "wilson") -> Headline:
        """The figure, its interval and its exact value, in words. Needs at least one trial."""
        tally, words = self.tally, self.game.puzzle.words
        low, high = self.interval(statistic, band)
        trials = plural(tally.trials, "trial")
        value, exact = self.estimate_text(statistic, band), self.exact_text(statistic, band)
        if statistic == "mean":
            decimals = self.decimals(statistic)
            return Headline(
                value,
                f"of {self.game.prisoners:,} {words.succeeded} on average in {trials}",
                f"{low:,.{decimals}f} to {high:,.{decimals}f}",
                exact,
                f"{tally.fewest:,}",
            )
        interval = rate_interval(low, high)
        if not tally.wins:
            return Headline("No wins", f"in {trials}", interval, exact)
        return Headline(value, f"{words.won} in {trials}", interval, exact)

    def exact_mean(self, measure: Measure) -> float | None:
        mean = self.exact.laws.get(measure.key, Law()).mean
        return mean() if mean else None

    def mean_interval(self, measure: Measure) -> tuple[float, float]:
        """The 95% interval for a measure's mean. It has no width where a deal has several values."""
        histogram = self.tally.histograms[measure.key]
        if measure.each:  # The values within a deal are not independent.
            return histogram.mean, histogram.mean
        values = np.flatnonzero(histogram.counts).astype(float)
        counts = histogram.counts[histogram.counts > 0]
        row = np.zeros((1, COLUMNS))
        row[0, [TRIALS, TOTAL, SQUARES]] = histogram.deals, values @ counts, values**2 @ counts
        low, high = mean_interval(row, min(int(values[-1]) + 1, self.game.prisoners))
        return float(low[0]), float(high[0])

    def measure_line(self, measure: Measure) -> str:
        """A sentence with a measure's mean, beside the exact one."""
        exact = self.exact_mean(measure)
        decimals = 4 if self.game.exhaustive else 2
        beside = "" if exact is None else f"; exact {exact:,.{decimals}f}"
        return f"{measure.name}: mean {self.tally.histograms[measure.key].mean:,.{decimals}f}{beside}"

    def measure_json(self, measure: Measure | None) -> dict[str, Any]:
        """The field that a chosen measure adds to the JSON."""
        if not measure:
            return {}
        histogram = self.tally.histograms[measure.key]
        fields = {
            "name": measure.flag_name,
            "counts": histogram.counts.tolist(),
            "mean": histogram.mean if histogram.deals else None,
            "exact_mean": self.exact_mean(measure),
        }
        return {"measure": fields}

    def as_json(self, measure: Measure | None = None) -> dict[str, Any]:
        tally = self.tally
        return {
            "strategy": self.strategy.key,
            "bends_rules": self.strategy.bends_rules,
            "trials": tally.trials,
            "wins": tally.wins,
            "rate": tally.rate if tally.trials else None,
            "interval": list(self.interval()),
            "exact": self.exact.win,
            "exact_log10": self.exact.log10,
            "successes": tally.successes.tolist(),
            "mean_successes": tally.mean if tally.trials else None,
            "exact_mean": self.exact.mean,
            **self.measure_json(measure),
            **self.strategy.reading_json(self.game),
            "warnings": list(map(str, self.warnings)),
        }


def results_of(game: Game, strategies: Sequence[Strategy], tallies: Sequence[Tally]) -> list[Result]:
    """Put each tally beside its strategy's theory, which can take a moment in a large game."""
    known = remembered(game.puzzle.extras.deal_theory, game.rules).laws
    of_deals = {one.key: known[one.key] for one in game.puzzle.extras.deal_measures if one.key in known}
    results = []
    for strategy, tally in zip(strategies, tallies, strict=True):
        exact = strategy.exact(game.rules)
        results.append(Result(game, strategy, tally, replace(exact, laws={**exact.laws, **of_deals})))
    return results
