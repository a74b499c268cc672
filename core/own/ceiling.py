"""Results that are too good: above what any strategy within the rules can reach."""

import functools
import math

from core.numerals import percent, plural
from core.puzzle import Ceiling, Game
from core.tally import Tally

KIND = "Too good to be true"
FALSE_ALARM = 1e-6  # For each figure, over a whole run of any length.
_ROUNDING = 1 + 1e-11  # Ceilings are floats.


def doubts(game: Game, tally: Tally) -> tuple[str, ...]:
    trials = tally.trials
    if not trials or (game.exhaustive and trials < game.puzzle.count_deals(game.rules)):
        return ()  # Deals are listed in order, so the first of them are no fair sample.

    def above(share: float, most: float) -> bool:
        if game.exhaustive:
            return share > most * _ROUNDING
        return share > most and evidence(share * trials, trials, most) > -math.log(FALSE_ALARM)

    best, played = _ceiling(game), plural(trials, "deal" if game.exhaustive else "trial")
    if best.win is not None and above(tally.rate, best.win):
        result, most = f"it won {percent(tally.rate)} of {played}", percent(best.win) if best.win else "almost 0%"
    elif best.mean is not None and above(tally.mean / game.prisoners, best.mean / game.prisoners):
        result, most = f"on average {tally.mean:,.3f} {game.puzzle.words.succeeded} in {played}", f"{best.mean:,.3f}"
    else:
        return ()
    return (f"{KIND}: {result}, but it is proven that no strategy within the rules can beat {most}.",)


def evidence(total: float, trials: int, most: float) -> float:
    """The logarithm of Robbins' martingale, for outcomes from 0 to 1 that add up to `total`.

    If their true mean is `most` or less, the chance that it ever passes log(1/a) from above is at most a.
    """
    if most >= 1:
        return -math.inf
    most, rest = max(most, 1e-300), max(trials - total, 0)
    mixture = math.lgamma(total + 1) + math.lgamma(rest + 1) - math.lgamma(trials + 2)
    return mixture - total * math.log(most) - rest * math.log1p(-most)


@functools.lru_cache(maxsize=1024)
def _ceiling(game: Game) -> Ceiling:
    return game.puzzle.ceiling(game.rules)
