"""A strategy's tally beside its theory, in figures and in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.experiments.intervals import BANDS, Band, mean_interval
from core.model.exact import Exact
from core.model.numerals import chance_text, decimals_for, percent, plural, rate_interval
from core.model.puzzle import Figure, Game
from core.model.strategy import Strategy
from core.model.tally import Tally


class Headline(NamedTuple):
    figure: str  # "31.05%"
    meaning: str  # "went free in 100,000 trials"
    interval: str  # "95% interval 30.76% to 31.33%"
    exact: str  # "exact 31.18%", or nothing
    worst: str = ""


@dataclass(frozen=True, eq=False)
class Result:
    game: Game
    strategy: Strategy
    tally: Tally
    exact: Exact

    def interval(self, figure: Figure = "wins", band: Band = "wilson") -> tuple[float, float]:
        if not self.tally.trials:
            return 0.0, 1.0 if figure == "wins" else float(self.game.prisoners)
        if figure == "wins":
            low, high = BANDS[band]([self.tally.wins], [self.tally.trials])
        else:
            low, high = mean_interval(self.tally.curve[-1:], self.game.prisoners)
        return float(low[0]), float(high[0])

    @property
    def doubts(self) -> tuple[str, ...]:
        """Reasons not to trust the result."""
        return self.tally.warnings + (self.strategy.doubts(self.game, self.tally) if self.tally.trials else ())

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.strategy.bends + self.doubts

    def exact_text(self, figure: Figure, decimals: int = 2) -> str:
        if figure == "mean":
            return "" if self.exact.mean is None else f"{self.exact.mean:,.{decimals}f}"
        return "" if self.exact.log_win is None else chance_text(self.exact.log_win, decimals)

    def headline(self, figure: Figure, band: Band = "wilson") -> Headline:
        """Needs at least one trial."""
        tally, words = self.tally, self.game.puzzle.words
        low, high = self.interval(figure, band)
        trials = plural(tally.trials, "trial")
        decimals = decimals_for((high - low) * (100 if figure == "wins" else 1))
        exact = self.exact_text(figure, decimals)
        exact = exact and f"exact {exact}"
        if figure == "mean":
            return Headline(
                f"{tally.mean:,.{decimals}f}",
                f"of {self.game.prisoners:,} {words.succeeded} on average in {trials}",
                f"95% interval {low:,.{decimals}f} to {high:,.{decimals}f}",
                exact,
                f"worst trial {tally.fewest:,}",
            )
        interval = f"95% interval {rate_interval(low, high)}"
        if not tally.wins:
            return Headline("No wins", f"in {trials}", interval, exact)
        return Headline(percent(tally.rate, decimals), f"{words.won} in {trials}", interval, exact)

    def as_json(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "strategy": self.strategy.key,
            "bends_rules": self.strategy.channel is not None,
            "trials": tally.trials,
            "wins": tally.wins,
            "rate": tally.rate if tally.trials else None,
            "interval": list(self.interval()),
            "exact": self.exact.win,
            "exact_log10": self.exact.log10,
            "successes": tally.successes.tolist(),
            "mean_successes": tally.mean if tally.trials else None,
            "exact_mean": self.exact.mean,
            "warnings": list(self.warnings),
        }


def results_of(game: Game, strategies: Sequence[Strategy], tallies: Sequence[Tally]) -> list[Result]:
    """Works out the theory, which can take a moment in a large game."""
    pairs = zip(strategies, tallies, strict=True)
    return [Result(game, strategy, tally, strategy.exact(game.rules)) for strategy, tally in pairs]
