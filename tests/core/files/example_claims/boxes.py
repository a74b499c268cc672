import math
from fractions import Fraction
from itertools import pairwise

from pytest import approx

from tests.core.files.example_claims import wins


def loop_against_random(loop, random):
    assert wins(loop, 0.31) and wins(random, 0) and random.exact.win < 1e-30


def same_mean(loop, random):
    assert (loop.tally.mean, random.tally.mean) == approx((50, 50), abs=0.9)
    assert random.tally.successes[40:61].sum() > 0.95 * random.tally.trials
    assert loop.tally.successes[100] and not loop.tally.successes[50:100].any()


def longest_cycle(loop):
    shares = loop.tally.histograms["measure"].counts / loop.tally.trials
    assert loop.tally.histograms["measure"].counts[:51].sum() == loop.tally.wins
    assert shares[51:] == approx([1 / length for length in range(51, 101)], rel=0.1)
    assert round(100 * shares[51:].sum()) == 69


def every_shuffle(loop):
    assert (loop.deals, loop.tally.wins) == (40_320, 14_736)
    assert loop.probability == Fraction(307, 840) == 1 - sum(Fraction(1, length) for length in range(5, 9))


def more_openings(loop, random):
    assert loop[25].tally.rate < 0.01 and wins(loop[50], 0.31)
    assert loop[60].exact.win < 0.5 < loop[65].exact.win
    assert random[95].tally.rate < 0.01 and random[95].exact.win < 0.01


def the_limit(loop):
    assert wins(loop[2], 0.5) and all(wins(result, result.exact.win) for result in loop.values())
    assert all(one.exact.win > later.exact.win > 1 - math.log(2) for one, later in pairwise(loop.values()))
    assert loop[100].exact.win < 0.312


def timing_0_swaps(timing, halves):
    assert wins(timing, 1) and wins(halves, 1) and timing.strategy.channel and not halves.strategy.channel


def timing_1_swap(timing, halves):
    assert wins(timing, 0.49) and wins(halves, 0.5)


def timing_3_swaps(timing, halves, loop):
    assert wins(timing, 0.12) and wins(loop, 1) and not loop.tally.histograms["measure"].counts[5:].any()


def timing_10_swaps(timing, halves, loop):
    assert timing.tally.wins and wins(timing, 0.001) and wins(loop, 1)


def lazy_warden(timing, halves, loop):
    assert all(wins(halves[swaps], 0.5**swaps) and wins(loop[swaps], 1) for swaps in loop)
    assert all(timing[swaps].tally.rate == approx(halves[swaps].tally.rate, abs=0.02) for swaps in loop)


def enough_swaps(loop):
    assert wins(loop[40], 1) and loop[100].tally.rate > 0.5
    assert loop[200].exact.win > 0.322 > loop[300].exact.win and wins(loop[300], loop[300].exact.win)


def relay(relay, loop, timing):
    assert wins(relay, 0.5) and relay.tally.fewest == 99 and wins(loop, 0.31) and wins(timing, 0)


def one_riffle(loop):
    game = loop.game
    box_of = sorted(range(100), key=game.deal(1).__getitem__)
    assert sum(later < one for one, later in pairwise(box_of)) == 1
    assert wins(loop, 0.3118) and round(loop.exact.win, 4) == 0.3118
    assert loop.exact.win == approx(1 - sum(1 / length for length in range(51, 101)), abs=1e-9)
    assert game.puzzle.extras.deal_theory(game.rules).laws["fixed-points"].mean() == approx(2)


def malicious_warden(loop, relabelled):
    assert (
        wins(loop, 0) and loop.tally.histograms["measure"].counts[100] == loop.tally.trials and wins(relabelled, 0.31)
    )


def spy(loop):
    assert wins(loop, 1) and loop.game.rules.warden == "fair"


def only_half_needed(loop):
    assert all(wins(loop[needed], 0.31) for needed in range(50, 101, 5))
    assert loop[50].exact.win == approx(loop[100].exact.win) and loop[45].exact.win > 0.35
