"""The 95% intervals: their known values, their definitions, and that they hold as often as they say."""

import math

import numpy as np
import pytest
from pytest import approx

from core.experiments.intervals import BANDS, mean_interval, robbins, wilson
from core.model.exact import binomial
from tests.support.games import simulate

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("band", "wins", "trials", "ends"),
    [
        (wilson, 0, 10_000, (0, 0.000383998371)),
        (wilson, 3101, 10_000, (0.301108863, 0.319236980)),
        (wilson, 3, 10, (0.107791267, 0.603221853)),
        (robbins, 0, 10_000, (0, 0.00121987261)),
        (robbins, 3101, 10_000, (0.292437040, 0.328140211)),
        (robbins, 3, 10, (0.0366402904, 0.733259474)),
    ],
)
def test_known_intervals(band, wins, trials, ends):
    assert band(wins, trials) == approx(ends, rel=5e-9, abs=0)
    assert band(trials - wins, trials) == approx((1 - ends[1], 1 - ends[0]), abs=1e-9)


@pytest.mark.parametrize("band", BANDS.values())
@pytest.mark.parametrize("trials", [1, 2, 1000, 10**12])
def test_an_interval_holds_its_estimate(band, trials):
    wins = np.array([0, 1, trials // 3, trials - 1, trials])
    low, high = band(wins, np.full(5, trials))
    assert ((low >= 0) & (low <= wins / trials) & (wins / trials <= high) & (high <= 1) & (low < high)).all()
    assert (low[0], high[-1]) == (0, 1)


def test_robbins_ends_meet_its_definition():
    for end in robbins(17, 60):
        assert 61 * math.comb(60, 17) * end**17 * (1 - end) ** 43 == approx(0.05)


def test_wilson_holds_95_times_in_100():
    low, high = wilson(np.arange(1001), 1000)
    assert binomial(1000, 0.31)[(low <= 0.31) & (high >= 0.31)].sum() == approx(0.95, abs=0.005)


def test_only_robbins_holds_at_every_stopping_time():
    left = dict.fromkeys(BANDS, 0.0)
    for name, band in BANDS.items():
        inside = np.ones(1)
        for trials in range(1, 151):
            inside = np.convolve(inside, [0.69, 0.31])
            low, high = band(np.arange(trials + 1), np.full(trials + 1, trials))
            inside[(low > 0.31) | (high < 0.31)] = 0
        left[name] = 1 - inside.sum()
    assert left["robbins"] < 0.05 < 0.3 < left["wilson"]


def test_the_interval_for_a_mean_counts_trials_not_prisoners():
    """Under the loop, prisoners succeed together. Counted one by one, they would give far too narrow an interval."""
    curves = np.array([simulate("boxes", "loop", 400, seed, prisoners=20).curve[-1] for seed in range(200)])
    low, high = mean_interval(curves, 20)
    assert 180 <= ((low <= 10) & (high >= 10)).sum() <= 198


def test_alike_trials_still_leave_a_mean_uncertain():
    low, high = mean_interval(simulate("hats", "sum", 1000).curve, 7)
    assert ((low >= 0) & (low < 1) & (high > 1) & (high <= 7)).all()
    assert high[-1] - low[-1] < 0.02
