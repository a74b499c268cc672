"""The words and columns that the charts share."""

from collections.abc import Sequence
from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.experiments.sweep import Summary
from core.model.errors import Warnings
from core.model.game import Game
from core.model.numerals import plural
from core.model.strategy import Strategy
from core.model.tally import SUCCESSES

NO_TRIALS = "Press Run to play many trials"
BAND_NAMES = {"wilson": "Wilson 95%", "robbins": "Robbins 95% (any stopping time)"}
STATISTIC_COLUMNS = {"wins": "rate", "mean": "mean_successes"}


def statistic_words(experiment: Experiment) -> tuple[str, str]:
    """The plot's title and the label of its axis."""
    if experiment.shown_statistic == "wins":
        return "Success rate", "Trials won"
    return f"Mean number who {experiment.puzzle.words.succeeded}", "Prisoners"


def band_name(experiment: Experiment) -> str:
    return BAND_NAMES[experiment.band] if experiment.shown_statistic == "wins" else "95%"


def series_name(result: Result | Summary) -> str:
    return flagged(result.strategy, bool(result.doubts))


def flagged(strategy: Strategy, doubted: bool) -> str:
    return f"{strategy.label} (flagged)" if doubted else strategy.label


def played_caption(experiment: Experiment, results: Sequence[Result], key: str = SUCCESSES) -> str:
    """The settings, and how many deals the histogram with this key has counted under them."""
    played = results[0].tally.histograms[key].deals if results else 0
    if results and results[0].game.exhaustive:
        return f"{experiment.caption(without='seed')}, all {plural(played, 'deal')}"
    return f"{experiment.caption()}, {plural(played, 'trial')}"


def first_columns(experiment: Experiment, game: Game, strategy: Strategy) -> dict[str, Any]:
    """What every row of every table starts with. A variant has a column only if it was chosen or swept."""
    applied = experiment.puzzle.applied(game.rules)
    chosen = {*experiment.settings, experiment.sweep and experiment.sweep.name}
    names = [one.name for one in experiment.puzzle.settings if not one.variant or one.name in chosen]
    return {
        "title": experiment.title,
        "puzzle": experiment.key,
        **{name: applied.get(name) for name in names},
        "seed": experiment.seed,
        "strategy": strategy.key,
        "bends_rules": strategy.bends_rules,
    }


def last_columns(warnings: Warnings) -> dict[str, Any]:
    """What every row of every table ends with. It keeps to one line."""
    return {"warnings": " | ".join(" ".join(str(warning).split()) for warning in warnings)}


def padded(top: float) -> tuple[float, float]:
    """An axis from 0 to `top`, with room for a line that lies along either end."""
    return -0.03 * top, 1.04 * top
