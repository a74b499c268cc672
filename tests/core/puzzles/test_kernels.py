"""Every built-in strategy's kernel against its plain function under the referee."""

from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.model.randomness import MAX_SEED, TEAM, Randomness
from core.model.sight import ALL, NAMED, as_list
from core.model.trial import play_trial
from core.puzzles import catalog
from core.puzzles.boxes import cycle_kernels
from core.puzzles.boxes.cycle_kernels import SMALL
from core.puzzles.boxes.rules import after_spy, cycles
from tests.support.games import BUILT_IN, scored, set_up

WARDENS = [{"warden": "fair"}, {"warden": "malicious"}, {"swaps": 2}, {"riffles": 1}, {"riffles": 3}]
VECTOR_SIZES = [1, 2, 3, 7, 64, 65, 100, 127, 128]


def declared(puzzle, **settings):
    """Those of these settings that the puzzle has."""
    names = [setting.name for setting in catalog.puzzle(puzzle).settings]
    return {name: value for name, value in settings.items() if name in names}


@st.composite
def small_settings(draw, puzzle):
    """Any other setting that a puzzle has keeps its default."""
    prisoners = draw(st.integers(1, 24) | st.just(3))
    lowest = {setting.name: setting.low for setting in catalog.puzzle(puzzle).settings}
    colours = draw(st.integers(1, 12) | st.sampled_from([prisoners, 127, 128, 129, 255, 256, 257, 1000]))
    lines = st.sets(st.tuples(*[st.integers(0, prisoners - 1)] * 2).filter(lambda line: line[0] != line[1]), max_size=9)
    return declared(
        puzzle,
        prisoners=prisoners,
        sees=draw(
            st.just(ALL) | st.sampled_from(list(NAMED)) | (lines.map(as_list) if prisoners > 1 else st.nothing())
        ),
        needed=draw(st.integers(1, prisoners)),
        opens=draw(st.integers(1, prisoners) | st.just(max(1, prisoners // 2))),
        spy=draw(st.booleans()),
        **draw(st.sampled_from(WARDENS) | st.fixed_dictionaries({"swaps": st.integers(0, 30)})),
        colours=max(colours, lowest.get("colours", 0)),
        mistakes=draw(st.sampled_from([0, 0, 0.1, 0.6, 1])),
    )


def fitted(puzzle, key, seed, chosen):
    """The game under these settings, or under the nearest that the strategy fits."""
    prisoners = chosen["prisoners"]
    half = (prisoners + 1) // 2
    mends = [
        {},
        {"colours": 2},
        {"spy": False, "colours": prisoners, "sees": ALL},
        {"spy": False, "prisoners": 2 * half, "opens": half, "colours": 2, "sees": ALL},
        {"prisoners": 3, "colours": 3, "sees": ALL, "needed": min(3, chosen.get("needed", 1))},
    ]
    games = (set_up(puzzle, key, seed, **declared(puzzle, **chosen | mend)) for mend in mends)
    return next((game, strategy) for game, strategy in games if not strategy.unfit_reason(game.rules))


def refereed(game, strategy, deal, randomness):
    return strategy.referee(game).record(game.rules, strategy.player(randomness), deal, randomness)


def longest_followed(game, strategy, deal, randomness):
    slips = after_spy(game.rules, deal)
    if strategy.key == "relabelled-loop":
        slips = [slips[box] for box in randomness.stream(TEAM).order(len(slips))]
    return len(cycles(slips)[0])


def check_trials(game, strategy, first, trials, rows):
    batch = game.fill(game.empty_batch(trials + 3).reused(first, trials, game.puzzle.kernels.LAYOUT))
    strategy.score(game, batch, Event())
    for row in rows:
        randomness = Randomness(game.seed, first + row)
        deal = game.puzzle.dealer.deal(game.rules, randomness)
        assert tuple(batch.deals[row]) == deal
        record = refereed(game, strategy, deal, randomness)
        alone = scored(game, strategy, [deal], randomness.trial)
        assert tuple(alone.succeeded) == record.succeeded
        assert batch.successes[row] == alone.successes[0] == record.successes
        assert batch.won[row] == alone.won[0] == record.won
        if game.puzzle.extras.measures:
            assert batch.measures[0][row] == alone.measures[0][0] == longest_followed(game, strategy, deal, randomness)


@pytest.mark.parametrize(("puzzle", "key"), BUILT_IN)
@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(data=st.data(), seed=st.integers(0, MAX_SEED), first=st.integers(1, 10**12), trials=st.integers(1, 11))
def test_kernel_and_referee_agree(puzzle, key, data, seed, first, trials):
    game, strategy = fitted(puzzle, key, seed, data.draw(small_settings(puzzle)))
    check_trials(game, strategy, first, trials, range(trials))


@pytest.mark.parametrize(("puzzle", "key"), BUILT_IN)
def test_they_agree_throughout_a_long_batch(puzzle, key):
    """Kernels work through a batch in blocks, and its length is a multiple of none of them."""
    game, strategy = fitted(puzzle, key, 5, {"prisoners": 10, "opens": 3, "colours": 5, "mistakes": 0.2})
    check_trials(game, strategy, 7, 10_007, [*range(0, 10_007, 97), *range(10_000, 10_007)])


@pytest.mark.parametrize(("puzzle", "key"), BUILT_IN)
@pytest.mark.parametrize("size", [100, 256, 258])
def test_they_agree_where_deals_outgrow_a_byte(puzzle, key, size):
    game, strategy = fitted(puzzle, key, 2, {"prisoners": size, "swaps": 3 * size, "colours": size, "mistakes": 0.01})
    check_trials(game, strategy, 1, 70, [0, 69])


@pytest.mark.parametrize("key", [key for puzzle, key in BUILT_IN if puzzle == "boxes"])
@pytest.mark.parametrize("warden", WARDENS, ids=str)
def test_watching_one_prisoner_in_a_large_game(key, warden):
    """Here the kernel gives the verdicts, and the signal that the watched prisoner received."""
    game, strategy = set_up("boxes", key, prisoners=202, **warden)
    assert game.is_large
    randomness = Randomness(game.seed, 3)
    record = refereed(game, strategy, game.puzzle.dealer.deal(game.rules, randomness), randomness)
    for prisoner in [0, 1, *range(2, 202, 11), 201]:
        trial = play_trial(game, strategy, 3, prisoner=prisoner)
        assert (trial.won, trial.succeeded) == (record.won, record.succeeded)
        assert trial.turn(prisoner) == record.turns[prisoner]


@pytest.mark.parametrize(
    ("key", "size", "spy"), [("loop", 65_536, False), ("loop", 65_537, True), ("relabelled-loop", 100_000, False)]
)
def test_loops_in_the_largest_rooms(key, size, spy):
    game, strategy = set_up("boxes", key, prisoners=size, opens=size // 5, spy=spy)
    batch = game.fill(game.empty_batch(5))
    strategy.score(game, batch, Event())
    trial = play_trial(game, strategy, 5, prisoner=size - 1)
    assert batch.measures[0][4] == longest_followed(game, strategy, trial.deal, trial.record.randomness)
    assert batch.successes[4] == trial.successes < size
    assert trial.turn(size - 1).succeeded == trial.succeeded[-1]


def check_cycles(size):
    trials = 150 if size < 300 else 9
    for warden in [*WARDENS, {"swaps": size}]:
        game, strategy = set_up("boxes", "loop", prisoners=size, **warden)
        deals = game.fill(game.empty_batch(trials)).deals
        deals[3] = np.roll(np.arange(size), 1)
        deals[4, : size // 2 * 2], deals[4, size // 2 * 2 :] = np.arange(size // 2 * 2) ^ 1, size - 1
        lengths = [[len(cycle) for cycle in cycles(deal)] for deal in deals.tolist()]
        for opens in {1, max(1, size // 10), max(1, size // 2), size}:
            batch = scored(replace(game, rules=game.rules._replace(opens=opens)), strategy, deals)
            assert batch.measures[0].tolist() == [found[0] for found in lengths]
            assert batch.successes.tolist() == [sum(one for one in found if one <= opens) for found in lengths]


@pytest.mark.parametrize("size", [*VECTOR_SIZES, 129, 256, SMALL, SMALL + 1, 5000])
def test_each_way_of_measuring_cycles_on_any_processor(size, monkeypatch):
    """The way taken depends on the size, and some deals are left to a slower way."""
    monkeypatch.setattr(cycle_kernels, "HAS_AVX_512", False)
    check_cycles(size)


@pytest.mark.skipif(not cycle_kernels.HAS_AVX_512, reason="AVX-512 VBMI is not available here.")
@pytest.mark.parametrize("size", VECTOR_SIZES)
def test_measuring_cycles_with_avx_512(size, monkeypatch):
    follow = cycle_kernels.follow_all_at_once
    deals_scored = []

    def counting(deals, opens, successes, longest):
        follow(deals, opens, successes, longest)
        deals_scored.append(np.count_nonzero(longest))

    monkeypatch.setattr(cycle_kernels, "follow_all_at_once", counting)
    check_cycles(size)
    assert deals_scored and all(deals_scored)


@pytest.mark.parametrize(("puzzle", "key"), BUILT_IN)
def test_scoring_leaves_the_deals_for_the_next_strategy(puzzle, key):
    game, strategy = fitted(puzzle, key, 1, {"prisoners": 8, "spy": True})
    batch = game.fill(game.empty_batch(50))
    before = batch.deals.copy()
    strategy.score(game, batch, Event())
    assert (batch.deals == before).all()


@pytest.mark.parametrize(
    ("puzzle", "key", "chosen"),
    [
        ("boxes", "loop", {"prisoners": 1}),
        ("boxes", "loop", {"prisoners": 6}),
        ("boxes", "loop", {"prisoners": 6, "warden": "malicious"}),
        ("hats", "sum", {"prisoners": 5, "colours": 3}),
        ("line", "sum", {"prisoners": 2, "colours": 257}),
    ],
    ids=str,
)
def test_an_exhaustive_game_lists_each_deal_once(puzzle, key, chosen):
    game = replace(set_up(puzzle, key, **chosen)[0], exhaustive=True)
    count = game.puzzle.dealer.count(game.rules)
    deals = [tuple(deal) for deal in game.fill(game.empty_batch(count)).deals.tolist()]
    assert len(set(deals)) == count
    assert game.deal(count // 2 + 1) == deals[count // 2]
    for deal in deals:
        game.puzzle.dealer.check(game.rules, deal)
        assert "warden" not in chosen or len(cycles(deal)) == 1
