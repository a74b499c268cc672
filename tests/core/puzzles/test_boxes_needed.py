"""The boxes, when only some must succeed."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from core.model.trial import play_trial
from core.puzzles import catalog
from tests.core.puzzles.test_kernels import check_trials
from tests.core.puzzles.test_theory import warden_deals
from tests.support.games import BUILT_IN, exact, proof, scored, set_up

pytestmark = pytest.mark.filterwarnings("error")

BOXES = catalog.puzzle("boxes")
WARDENS = [{"warden": "fair"}, {"warden": "malicious"}, *({"swaps": swaps} for swaps in (0, 1, 2, 4)), {"riffles": 1}]


@pytest.mark.parametrize(
    ("needed", "chance"), [(1, "5/6"), (2, "19/30"), (3, "23/60"), (4, "23/60"), (5, "23/60"), (6, "23/60")]
)
def test_the_loop_in_six_boxes(needed, chance):
    assert proof("boxes", "loop", prisoners=6, needed=needed).probability == Fraction(chance)
    assert exact("boxes", "loop", prisoners=6, needed=needed).win == approx(float(Fraction(chance)))


def test_the_loop_in_a_hundred():
    chances = dict.fromkeys(range(50, 101), 0.311828) | {49: 0.331436, 40: 0.492493, 1: 0.99}
    assert {needed: round(exact("boxes", "loop", needed=needed).win, 6) for needed in chances} == chances


@pytest.mark.parametrize("strategy", ["loop", "halves", "timing", "relay"])
@pytest.mark.parametrize("warden", WARDENS, ids=str)
def test_chances_and_the_histogram_s_border_against_every_order(strategy, warden):
    for size, spy in itertools.product((2, 5, 6), (False, True)):
        for opens, needed in itertools.product(range(1, size + 1), range(1, size)):
            game, player = set_up("boxes", strategy, prisoners=size, opens=opens, spy=spy, needed=needed, **warden)
            rules = game.rules
            if player.unfit_reason(rules):
                continue
            deals = warden_deals(size, rules.warden, rules.swaps)
            batch, theory = scored(game, player, list(deals)), player.exact(rules)
            if theory.chance:
                assert theory.win == approx(np.average(batch.won, weights=list(deals.values()))), rules
                assert (theory.always_wins, theory.never_wins) == (batch.won.all(), not batch.won.any()), rules
            if strategy == "loop":
                assert theory.chance or spy or rules.warden == "lazy", rules
                border = BOXES.extras.measures[0].threshold(rules)
                within = batch.measures[0] <= border.most
                assert batch.won[within].all(), rules
                assert "may" in border.beyond or not batch.won[~within].any(), rules


def test_opening_at_random_is_a_binomial_tail():
    assert exact("boxes", "random", prisoners=4, opens=1, needed=3).win == approx(13 / 256)


@pytest.mark.parametrize(("strategy", "opens"), [("loop", 1), ("random", 5000), ("halves", 5000)])
@pytest.mark.parametrize("needed", [1, 9000])
def test_a_chance_too_near_to_certain_for_a_float_is_not_certain(strategy, opens, needed):
    theory = exact("boxes", strategy, prisoners=10_000, opens=opens, needed=needed)
    assert -math.inf < theory.log_win <= 0 and not theory.chance.certain


@pytest.mark.parametrize("key", [key for puzzle, key in BUILT_IN if puzzle == "boxes"])
def test_kernel_and_referee_agree(key):
    check_trials(*set_up("boxes", key, prisoners=8, needed=3), 1, 40, range(40))


def test_the_loop_is_called_best_only_when_everyone_is_needed():
    bests = [BOXES.ceiling(BOXES.rules({"prisoners": 6, "needed": needed})).best("wins") for needed in (3, 4, 5, 6)]
    assert bests == [1, None, None, approx(23 / 60)]
    assert BOXES.extras.sweep_limit(BOXES.rules({"needed": 40}), {"needed": 40}, "prisoners") is None


@pytest.mark.parametrize(("needed", "outcome"), [(2, "Won"), (3, "Lost")])
def test_the_words_give_the_number_needed(needed, outcome):
    game, loop = set_up("boxes", "loop", prisoners=6, needed=needed)
    story = play_trial(game, loop, 1, deal=(1, 2, 3, 0, 5, 4)).story(1)
    assert str(story.verdict()) == f"{outcome}: 2 succeeded, with {needed} needed"
    assert f"at least {needed} succeed" in BOXES.words.summary(game.rules)
    assert f"at least {needed} find" in BOXES.words.rules(game.rules)[-1]
