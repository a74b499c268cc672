"""What is kept of a result when there are many: a few numbers, however many prisoners there are."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self, get_args

from core.experiments.intervals import Band
from core.experiments.results import Result
from core.model.game import Game
from core.model.puzzle import Statistic
from core.model.strategy import Strategy
from core.model.warnings import Warnings


class Estimate(NamedTuple):
    """Of one statistic. It has every band, since the window can change band after a sweep."""

    value: float
    intervals: Mapping[Band, tuple[float, float]]
    exact: float | None


@dataclass(frozen=True, eq=False)
class Summary:
    game: Game
    strategy: Strategy
    trials: int
    wins: int
    estimates: Mapping[Statistic, Estimate]
    doubts: Warnings

    @classmethod
    def of(cls, result: Result) -> Self:
        estimates = {statistic: _estimate(result, statistic) for statistic in get_args(Statistic)}
        return cls(result.game, result.strategy, result.tally.trials, result.tally.wins, estimates, result.doubts)


def _estimate(result: Result, statistic: Statistic) -> Estimate:
    intervals = {band: result.interval(statistic, band) for band in get_args(Band)}
    return Estimate(result.estimate(statistic), intervals, result.exact_value(statistic))
