"""The easier game, in which boxes stay open."""

from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from core.model.randomness import Randomness
from core.model.trial import play_trial
from core.puzzles.boxes.left_open import LEFT_OPEN
from core.puzzles.boxes.rules import cycles
from tests.support.games import exact, scored, set_up, simulate, within_sampling_error

PLANS = ["open-lowest", "open-loop"]
DEALS = list(permutations(range(6)))


def batch_of(key, deals=DEALS, **settings):
    return scored(*set_up("boxes", key, prisoners=6, **settings), deals)


def highest_first(prisoner, room):
    next(box for box in reversed(range(6)) if room.open(box) == prisoner)


def by_the_last_slip(prisoner, room):
    slip = None
    while slip != prisoner:
        closed = [box for box in range(6) if room.is_closed(box)]
        slip = room.open(closed[(slip or prisoner) ** 2 % len(closed)])


def in_an_order_of_their_own(prisoner, room):
    next(box for box in Random(prisoner).sample(range(6), 6) if room.open(box) == prisoner)


@pytest.mark.parametrize("opens", [1, 2, 3, 5])
def test_every_order_of_opening_wins_as_many_deals_as_the_ordinary_loop(opens):
    loop = batch_of("loop", opens=opens).won
    lowest = batch_of("open-lowest", opens=opens).won
    assert (batch_of("open-loop", opens=opens).won == loop).all()
    assert lowest.sum() == loop.sum()
    assert opens == 1 or (lowest != loop).any()
    rules = set_up("boxes", "loop", prisoners=6, opens=opens)[0].rules
    for play in (highest_first, by_the_last_slip, in_an_order_of_their_own):
        assert sum(LEFT_OPEN.referee.record(rules, play, deal, Randomness(1, 1)).won for deal in DEALS) == loop.sum()


@pytest.mark.parametrize("key", PLANS)
@pytest.mark.parametrize("warden", ["fair", "malicious"])
def test_any_theory_agrees_with_a_count_of_every_deal(key, warden):
    deals = [deal for deal in DEALS if warden == "fair" or len(cycles(deal)) == 1]
    for opens, needed in np.ndindex(6, 6):
        settings = {"opens": opens + 1, "needed": needed + 1, "warden": warden}
        batch, theory = batch_of(key, deals, **settings), exact("boxes", key, prisoners=6, **settings)
        counts = Counter(batch.successes.tolist())
        assert theory.win in (None, pytest.approx(batch.won.mean()))
        assert theory.mean in (None, pytest.approx(batch.successes.mean()))
        if theory.successes is not None:
            assert theory.successes == pytest.approx([counts[number] / len(deals) for number in range(7)])


@pytest.mark.parametrize("key", PLANS)
def test_both_settle_on_the_loops_chance(key):
    chance = exact("boxes", key).win
    assert chance == exact("boxes", "loop").win
    assert within_sampling_error(simulate("boxes", key, 20_000).wins, 20_000, chance)


def test_the_lowest_box_has_no_theory_unless_the_shuffle_is_fair():
    assert exact("boxes", "open-lowest", swaps=60).win is None
    assert exact("boxes", "open-loop", swaps=60).win == exact("boxes", "loop", swaps=60).win


def test_the_user_plays_everyone_whose_slip_is_not_showing():
    game, strategy = set_up("boxes", "open-lowest", prisoners=6)
    trial = play_trial(game, strategy, deal=(2, 4, 3, 5, 1, 0))

    def after(*moves):
        attempt = trial.attempt(3, moves)
        return attempt.turn.prisoner, attempt.turn.found_open, attempt.finished, attempt.turn.succeeded

    assert after() == (0, [], False, False)
    assert after(4, 5) == (2, [4, 5], False, False)
    assert after(4, 5, 4, 5, 1, 1, 2) == (2, [4, 5], False, False)  # An open box costs nothing.
    assert after(4, 5, 1, 2, 3) == (2, [4, 5], True, False)
    assert after(4, 5, 1, 2, 0, 3) == (5, [0, 1, 2, 4, 5], True, True)


@pytest.mark.parametrize("key", PLANS)
def test_a_user_who_makes_the_plans_moves_fares_as_it_does(key):
    for number in range(1, 30):
        trial = play_trial(*set_up("boxes", key, prisoners=8), number)
        attempt = trial.attempt(0, trial.story(1).moves(trial.turn(0)))
        assert (attempt.finished, attempt.turn.succeeded) == (True, trial.won)
