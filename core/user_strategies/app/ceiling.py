"""Results that are too good: above what any strategy within the rules can reach."""

import math

import numpy as np

from core.model.batch import Numbers
from core.model.errors import ResultWarning, WarningKind, Warnings
from core.model.game import Game
from core.model.numerals import percent, plural
from core.model.tally import Tally

FALSE_ALARM = 1e-6  # For each figure, over a whole run of any length.
_ROUNDING = 1 + 1e-11  # Ceilings are floats.

# The shares of a gambler's money that might be staked on each trial. Small ones find small excesses.
_STAKES = np.array([0.99, 0.9, 0.7, *0.5 ** np.arange(1, 21)])


def doubts(game: Game, tally: Tally) -> Warnings:
    trials = tally.trials
    if not trials:
        return ()
    if game.exhaustive and trials < game.puzzle.dealer.count(game.rules):
        return ()  # Deals are listed in order, so the first of them are no fair sample.

    def above(mean: float, counts: Numbers, most: float) -> bool:
        if mean <= most * _ROUNDING:
            return False
        return game.exhaustive or evidence(counts, most) > -math.log(FALSE_ALARM)

    best = game.puzzle.ceiling(game.rules)
    played = plural(trials, "deal" if game.exhaustive else "trial")
    losses_and_wins = np.array([trials - tally.wins, tally.wins])
    if best.win is not None and above(tally.rate, losses_and_wins, best.win):
        result = f"it won {percent(tally.rate)} of {played}"
        most = percent(best.win) if best.win else "almost 0%"
    elif best.mean is not None and above(tally.mean, tally.successes, best.mean):
        result = f"on average {tally.mean:,.3f} {game.puzzle.words.succeeded} in {played}"
        most = f"{best.mean:,.3f}"
    else:
        return ()
    detail = f"{result}, but it is proven that no strategy within the rules can beat {most}."
    return (ResultWarning(WarningKind.TOO_GOOD, detail),)


def evidence(counts: Numbers, most: float) -> float:
    """The logarithm of the fortune of a gambler who bets at fair odds that the mean is above `most`.

    Entry x of `counts` is how many trials came out as x. If the true mean is no higher, the chance that the
    fortune ever grows 1/a times is at most a (Ville's inequality), however long one watches.
    """
    outcomes = np.flatnonzero(counts)
    gains = outcomes / max(most, 1e-300) - 1
    fortunes = (np.log1p(np.outer(_STAKES, gains)) * counts[outcomes]).sum(axis=1)
    return float(np.logaddexp.reduce(fortunes) - math.log(len(_STAKES)))
