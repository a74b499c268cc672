"""Each strategy's exact results in the boxes, and the best that any can do."""

import functools
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from core.model.batch import Numbers
from core.model.exact import ALWAYS, NEVER, Chance, Exact, binomial, certain, log_choices
from core.model.puzzle import Ceiling, Limit
from core.model.settings import Values
from core.puzzles.boxes import laws
from core.puzzles.boxes.laws import LONGEST, unmoved
from core.puzzles.boxes.rules import Rules, may_fail, team_wins

RARE_LOSS = 1e-8


def of_deal(rules: Rules) -> Exact:
    """The measures' laws, whatever the strategy. The longest cycle is measured after the spy, so has none with one."""
    known = dict(laws.of_deal(rules._replace(opens=1, spy=False, needed=1)))  # So that games which deal alike share.
    if rules.spy:
        known.pop(LONGEST, None)
    return Exact(laws=known)


def _with_longest_cycle(rules: Rules, exact: Exact) -> Exact:
    """Add the law of the deal's longest cycle, where it is known."""
    law = of_deal(rules).laws.get(LONGEST)
    return replace(exact, laws={LONGEST: law}) if law else exact


def _always(successes: int, rules: Rules) -> Exact:
    size = rules.prisoners
    chance = ALWAYS if team_wins(rules, successes) else NEVER
    return _with_longest_cycle(rules, Exact(chance, float(successes), certain(successes, size)))


def _logs(chances: Numbers) -> Numbers:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(chances))


def _for_those_needed(rules: Rules, exact: Exact, log_successes: Numbers | None = None) -> Exact:
    """Turn the chance that everyone succeeds into the chance that enough do, or into none if that is unknown.

    The law of the successes must be given in logarithms too, if any of it can be below the smallest float.
    """
    if not may_fail(rules) or exact.always_wins:
        return exact
    if exact.successes is None:
        return replace(exact, chance=None)
    logs = _logs(exact.successes) if log_successes is None else log_successes
    loss, win = (float(np.logaddexp.reduce(side)) for side in np.split(logs, [rules.needed]))
    if loss == -math.inf:
        return replace(exact, chance=ALWAYS)
    return replace(exact, chance=Chance(win if win < loss else math.log1p(-math.exp(loss))))


def _is_classic(rules: Rules) -> bool:
    return rules.warden == "fair" and not rules.spy


@functools.lru_cache(maxsize=1024)
def ceiling(rules: Rules) -> Ceiling:
    """A bound on any plan. If everyone is needed, nothing beats the loop (Curtin and Warshauer).

    Each prisoner's chance is fixed, so on average `opens` succeed. Just so many do if all open the same boxes.
    """
    if not _is_classic(rules):
        return Ceiling()
    if not may_fail(rules):
        return Ceiling(loop(rules).win, rules.opens)
    if rules.needed <= rules.opens:
        return Ceiling(1.0, rules.opens)
    return Ceiling(rules.opens / rules.needed, rules.opens, reached=("mean",))


def sweep_limit(rules: Rules, chosen: Values, varied: str) -> Limit | None:
    always_half = varied == "prisoners" and not {"opens", "needed"} & chosen.keys()
    return Limit(1 - math.log(2), "1 − ln 2") if always_half and _is_classic(rules) else None


def loop(rules: Rules) -> Exact:
    size, opens = rules.prisoners, rules.opens
    if 0 < may_fail(rules) <= opens:  # A cycle that is too long still fails too many.
        return loop(rules._replace(needed=size))
    reach = 2 * opens if rules.spy else opens
    # A cycle of L takes L - 1 swaps. So it takes `reach` of them to make one that the spy cannot mend, or two.
    if size <= reach or (rules.warden == "lazy" and rules.swaps < reach):
        return _always(size, rules)
    if rules.warden == "malicious":
        return _always(size // 2 if rules.spy and size // 2 <= opens else 0, rules)
    if rules.warden == "lazy":
        return _for_those_needed(rules, _lazy_loop(rules))
    if rules.warden == "riffle" and opens < laws.RIFFLED_AS_FAIR:
        return _with_longest_cycle(rules, _riffled_loop(rules))
    short = laws.log_all_short(size, opens)
    if rules.spy:
        return _loop_with_spy(rules, short, -np.log(np.arange(1, size + 1)))
    return _with_longest_cycle(rules, _loop_without_spy(rules, short, laws.all_long(size, opens), float(opens)))


def _loop_without_spy(rules: Rules, log_all_short: Numbers, all_long: Numbers, mean: float) -> Exact:
    """The loop's values, when those who succeed are on short cycles and the rest on long ones."""
    exact = Exact(Chance(float(log_all_short[-1])), mean, np.exp(log_all_short) * all_long[::-1])
    return _for_those_needed(rules, exact, log_all_short + _logs(all_long[::-1]))


def _loop_with_spy(rules: Rules, log_all_short: Numbers, log_one_cycle: Numbers) -> Exact:
    """The loop's chance when one cycle may be too long, if by no more than the spy can mend."""
    size, lengths = rules.prisoners, np.arange(rules.opens + 1, 2 * rules.opens + 1)
    mended = log_all_short[size - lengths] + log_one_cycle[lengths - 1]
    return _for_those_needed(rules, Exact(Chance(float(np.logaddexp.reduce([log_all_short[size], *mended])))))


def _riffled_loop(rules: Rules) -> Exact:
    size, opens = rules.prisoners, rules.opens
    riffles = rules.riffles
    mean = float(laws.riffled_cycle_counts(size, riffles)[: opens + 1] @ np.arange(opens + 1))
    if size > laws.MAX_RIFFLED_BOXES:
        return Exact() if rules.spy else Exact(mean=mean)
    short = laws.riffled_log_all_short(size, opens, riffles)
    if rules.spy:
        return _loop_with_spy(rules, short, laws.riffled_log_one_cycle(size, riffles))
    return _loop_without_spy(rules, short, laws.riffled_all_long(size, opens, riffles), mean)


def _lazy_loop(rules: Rules) -> Exact:
    size, opens = rules.prisoners, rules.opens
    if rules.spy or size > laws.MAX_LAZY_BOXES:
        return Exact()
    counts = laws.lazy_cycle_counts(size, rules.swaps)
    mean = float((counts * np.arange(size + 1))[: opens + 1].sum())
    if opens < size // 2:  # Two cycles can be too long at once, so mean counts are not chances.
        return Exact(mean=mean)
    successes = np.zeros(size + 1)
    successes[: size - opens] = counts[:opens:-1]
    loss = float(successes.sum())
    successes[size] = 1 - loss
    # Subtracting from 1 leaves too few digits of a rare loss. For the rest, it gives the figures that were released.
    log_win = math.log1p(-loss) if loss < RARE_LOSS else math.log(1 - loss)
    return Exact(Chance(log_win), mean, successes)


def relabelled_loop(rules: Rules) -> Exact:
    """The loop's values under a fair warden, since any deal that is renumbered at random is a fair one."""
    return loop(rules._replace(warden="fair"))


def random(rules: Rules) -> Exact:
    size, opens = rules.prisoners, rules.opens
    if opens == size:
        return _always(size, rules)
    each_succeeds = Chance.of(Fraction(opens, size))
    exact = Exact(Chance(size * each_succeeds.log), float(opens), binomial(size, opens / size))
    hits = np.arange(size + 1)
    logs = log_choices(size) + hits * each_succeeds.log + (size - hits) * math.log1p(-opens / size)
    return _with_longest_cycle(rules, _for_those_needed(rules, exact, logs))


def halves(rules: Rules) -> Exact:
    if rules.opens == rules.prisoners:
        return _always(rules.prisoners, rules)
    if rules.warden == "fair":
        return _with_longest_cycle(rules, _fair_halves(rules))
    return _for_those_needed(rules, _unfair_halves(rules))


def _unfair_halves(rules: Rules) -> Exact:
    size, opens = rules.prisoners, rules.opens
    low, high = size // 2, size - size // 2
    at_home = min(opens, low) + min(opens, high)  # Those whose own box is among the ones they open.
    if rules.warden == "malicious":
        # Up to `high` openings, a win needs the low slips to fill the low boxes, and one cycle cannot do that.
        chance = NEVER if opens <= high else None
        return _with_longest_cycle(rules, Exact(chance, (size * opens - at_home) / (size - 1)))
    if rules.warden == "riffle":
        return _with_longest_cycle(rules, Exact(NEVER if opens < high else None))
    mean = unmoved(rules) * at_home + (1 - unmoved(rules)) * opens
    if opens < high:
        return Exact(NEVER, mean)
    if not rules.swaps:
        return Exact(ALWAYS, mean)
    if opens == low:
        return Exact(Chance(_log_halves_kept(size, rules.swaps)), mean)
    return Exact(mean=mean)


def _fair_halves(rules: Rules) -> Exact:
    size, opens = rules.prisoners, rules.opens
    low, high = size // 2, size - size // 2
    one_sided = size - opens
    if opens < high:
        return _for_those_needed(rules, Exact(NEVER, float(opens)))
    # The boxes that only one group opens must all hold that group's slips.
    ways = sum(math.lgamma(group + 1) - math.lgamma(group - one_sided + 1) for group in (low, high))
    log_win = ways + math.lgamma(size - 2 * one_sided + 1) - math.lgamma(size + 1)
    if opens != low:
        return _for_those_needed(rules, Exact(Chance(log_win), float(opens)))
    logs = np.full(size + 1, -np.inf)
    logs[::2] = 2 * log_choices(low) + log_win
    return _for_those_needed(rules, Exact(Chance(log_win), float(opens), np.exp(logs)), logs)


def _log_halves_kept(size: int, swaps: int) -> float:
    """The chance that the swaps leave no slip in the wrong half.

    The number in the wrong half is the Bernoulli-Laplace chain. Summing over its eigenvalues has only
    positive terms, and takes as long for a million swaps as for one.
    """
    levels = np.arange(size // 2 + 1)
    choices = log_choices(size)[: len(levels)]
    weights = choices + np.log1p(-levels / (size - levels + 1)) - choices[-1]
    with np.errstate(divide="ignore"):
        decay = swaps * np.log1p(-2 * levels * (size - levels + 1) / size**2)
    return float(np.logaddexp.reduce(weights + decay))


def timing(rules: Rules) -> Exact:
    return _for_those_needed(rules, _timing_for_everyone(rules))


def _timing_for_everyone(rules: Rules) -> Exact:
    size = rules.prisoners
    if rules.warden == "malicious" and size == 2:  # The only deal has slip 0 at the back.
        return _with_longest_cycle(rules, Exact(NEVER))
    if rules.warden != "lazy" or rules.swaps > 2:
        return _with_longest_cycle(rules, Exact())
    if not rules.swaps:
        return _always(size, rules)
    # One swap loses if it crosses the halves, or moves the last slip: the short visit misleads.
    harmless = 1 / 2 - (size - 2) / size**2
    if rules.swaps == 1:
        return Exact(Chance(math.log(harmless)))
    # Both are harmless, or the second undoes the first. With more swaps, a wrong belief can be lucky.
    return Exact(Chance(math.log(harmless**2 + (1 - harmless) * 2 / size**2)))


def relay(rules: Rules) -> Exact:
    """The values for the relay, in which only the first prisoner can fail."""
    size = rules.prisoners
    if rules.warden == "lazy" and not rules.swaps:
        return _always(size, rules)
    if rules.warden == "malicious" and size == 2:
        return _always(size - 1, rules)
    if rules.warden == "riffle":
        return _with_longest_cycle(rules, Exact(ALWAYS if may_fail(rules) else None))
    chances = {"fair": 1 / 2, "lazy": (1 + unmoved(rules)) / 2, "malicious": (rules.opens - 1) / (size - 1)}
    win = chances[rules.warden]
    successes = win * certain(size, size) + (1 - win) * certain(size - 1, size)
    chance = ALWAYS if may_fail(rules) else Chance(math.log(win))
    return _with_longest_cycle(rules, Exact(chance, size - 1 + win, successes))


def open_loop(rules: Rules) -> Exact:
    """The loop's values when boxes stay open. Each cycle is one search, so one prisoner fails for each long cycle."""
    size, opens = rules.prisoners, rules.opens
    ordinary = loop(rules._replace(needed=size))
    if ordinary.always_wins:
        return ordinary
    exact = Exact(ordinary.chance)
    if rules.warden == "fair":
        exact = replace(exact, mean=size - math.fsum(1 / length for length in range(opens + 1, size + 1)))
    if ordinary.chance is not None and opens >= size // 2:  # There is room for only one long cycle.
        win, loss = math.exp(ordinary.chance.log), -math.expm1(ordinary.chance.log)
        exact = Exact(ordinary.chance, size - loss, win * certain(size, size) + loss * certain(size - 1, size))
    return _with_longest_cycle(rules, _for_those_needed(rules, exact))


def open_lowest(rules: Rules) -> Exact:
    """After a fair shuffle, any closed box is as likely as another to hold each slip, so every order does alike."""
    is_sorted = rules.warden == "lazy" and not rules.swaps
    if rules.warden == "fair" or is_sorted or rules.opens == rules.prisoners:
        return open_loop(rules)
    if rules.opens == 1 and not may_fail(rules):  # Like the loop, it wins only if the slips are in order.
        return _with_longest_cycle(rules, Exact(loop(rules).chance))
    return _with_longest_cycle(rules, Exact())
