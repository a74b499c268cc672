"""Each example is run as the window runs it, and must show what its description claims."""

import math
import re
from fractions import Fraction
from itertools import pairwise

import pytest
from pytest import approx

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.results import results_of
from core.experiments.sweep import sweep
from core.files import examples
from core.model.errors import Refusal

CLAIMS = {}


def claim(check):
    CLAIMS[check.__name__.replace("_", "-")] = check
    return check


def wins(result, chance):
    """Within four standard errors, beyond the rounding of the text."""
    error = math.sqrt(chance * (1 - chance) / result.tally.trials)
    return result.tally.rate == approx(chance, abs=4 * error + (0.003 if 0.1 < chance < 1 else 0))


def saves(result, mean):
    return result.tally.mean == approx(mean, abs=0.05)


@claim
def loop_against_random(loop, random):
    assert wins(loop, 0.31) and wins(random, 0) and random.exact.win < 1e-30


@claim
def same_mean(loop, random):
    assert (loop.tally.mean, random.tally.mean) == approx((50, 50), abs=0.9)
    assert random.tally.successes[40:61].sum() > 0.95 * random.tally.trials
    assert loop.tally.successes[100] and not loop.tally.successes[50:100].any()


@claim
def longest_cycle(loop):
    shares = loop.tally.measures / loop.tally.trials
    assert loop.tally.measures[:51].sum() == loop.tally.wins
    assert shares[51:] == approx([1 / length for length in range(51, 101)], rel=0.1)
    assert round(100 * shares[51:].sum()) == 69


@claim
def every_shuffle(loop):
    assert (loop.deals, loop.tally.wins) == (40_320, 14_736)
    assert loop.probability == Fraction(307, 840) == 1 - sum(Fraction(1, length) for length in range(5, 9))


@claim
def more_openings(loop, random):
    assert loop[25].tally.rate < 0.01 and wins(loop[50], 0.31)
    assert loop[60].exact.win < 0.5 < loop[65].exact.win
    assert random[95].tally.rate < 0.01 and random[95].exact.win < 0.01


@claim
def the_limit(loop):
    assert wins(loop[2], 0.5) and all(wins(result, result.exact.win) for result in loop.values())
    assert all(one.exact.win > later.exact.win > 1 - math.log(2) for one, later in pairwise(loop.values()))
    assert loop[100].exact.win < 0.312


@claim
def timing_0_swaps(timing, halves):
    assert wins(timing, 1) and wins(halves, 1) and timing.strategy.channel and not halves.strategy.channel


@claim
def timing_1_swap(timing, halves):
    assert wins(timing, 0.49) and wins(halves, 0.5)


@claim
def timing_3_swaps(timing, halves, loop):
    assert wins(timing, 0.12) and wins(loop, 1) and not loop.tally.measures[5:].any()


@claim
def timing_10_swaps(timing, halves, loop):
    assert timing.tally.wins and wins(timing, 0.001) and wins(loop, 1)


@claim
def lazy_warden(timing, halves, loop):
    assert all(wins(halves[swaps], 0.5**swaps) and wins(loop[swaps], 1) for swaps in loop)
    assert all(timing[swaps].tally.rate == approx(halves[swaps].tally.rate, abs=0.02) for swaps in loop)


@claim
def enough_swaps(loop):
    assert wins(loop[40], 1) and loop[100].tally.rate > 0.5
    assert loop[200].exact.win > 0.322 > loop[300].exact.win and wins(loop[300], loop[300].exact.win)


@claim
def relay(relay, loop, timing):
    assert wins(relay, 0.5) and relay.tally.fewest == 99 and wins(loop, 0.31) and wins(timing, 0)


@claim
def malicious_warden(loop, relabelled):
    assert wins(loop, 0) and loop.tally.measures[100] == loop.tally.trials and wins(relabelled, 0.31)


@claim
def spy(loop):
    assert wins(loop, 1) and loop.game.rules.warden == "fair"


@claim
def three_colour_table(table):
    assert (table.deals, table.tally.wins, table.tally.fewest, table.tally.most) == (27, 27, 1, 1)


@claim
def seven_hats(total):
    assert (total.deals, total.tally.wins, total.tally.fewest, total.tally.most) == (823_543, 823_543, 1, 1)


@claim
def bending_the_rules(hand_in, announce, silent, random):
    assert wins(hand_in, 1) and wins(announce, 1) and hand_in.strategy.channel and announce.strategy.channel
    assert wins(silent, 0.66) and wins(random, 0.66) and silent.exact.win == approx(random.exact.win)


@claim
def line_2_colours(total, pairs, random):
    assert total.tally.fewest == 9 and saves(total, 9.5) and saves(pairs, 7.5) and saves(random, 5)


@claim
def line_3_colours(total, random):
    assert total.tally.fewest == 9 and wins(total, 1 / 3) and saves(random, 3.3)


@claim
def more_colours(total, pairs, random):
    for colours in total:
        assert total[colours].tally.mean > 9
        assert saves(pairs[colours], 5 + 5 / colours) and saves(random[colours], 10 / colours)


@claim
def line_mistakes(total, pairs):
    assert total.game.rules.mistakes == 0.1 and saves(total, 7.7) and saves(pairs, 5.7)


def play(experiment):
    game, strategies = experiment.game, experiment.load_strategies()
    if experiment.plot == "proof":
        return list(prove(game, strategies))[-1]
    if experiment.plot == "sweep":
        points = list(sweep(experiment, strategies))
        return [{point.value: point.results[place] for point in points} for place in range(len(strategies))]
    return results_of(game, strategies, Runner(game, strategies).finish(experiment.trials))


@pytest.mark.parametrize("name", examples.names())
def test_an_example_shows_what_it_claims(name):
    experiment = examples.load(name)
    assert experiment.title and experiment == examples.load(name), "It needs a title and a seed."
    assert 2 <= len(re.findall(r"[.?](?: |$)", experiment.description)) <= 3
    CLAIMS[name](*play(experiment))


def test_every_file_is_on_the_menu():
    assert sorted(examples.names()) == sorted(path.stem for path in examples.FOLDER.glob("*.toml"))


def test_names_are_forgiving():
    assert examples.load("Three color table") == examples.load("three-colour-table")
    with pytest.raises(Refusal, match="Did you mean 'seven-hats'"):
        examples.load("sevenhat")
