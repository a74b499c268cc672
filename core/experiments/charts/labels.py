"""The words and columns that the charts share."""

from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.results import Result
from core.experiments.summary import Summary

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
    return result.strategy.label + (" (flagged)" if result.doubts else "")


def first_columns(experiment: Experiment, result: Result | Summary) -> dict[str, Any]:
    """What every row of every table starts with."""
    rules = result.game.rules
    return {
        "title": experiment.title,
        "puzzle": experiment.key,
        **dict.fromkeys(rules._fields),
        **experiment.puzzle.applied(rules),
        "seed": experiment.seed,
        "strategy": result.strategy.key,
        "bends_rules": result.strategy.bends_rules,
    }


def padded(top: float) -> tuple[float, float]:
    """An axis from 0 to `top`, with room for a line that lies along either end."""
    return -0.03 * top, 1.04 * top
