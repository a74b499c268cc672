"""Checking every deal, and varying a setting."""

from fractions import Fraction
from threading import Event

import pytest
from pytest import approx

from core.engine.proof import count_deals, prove
from core.experiments.experiment import Experiment
from core.experiments.sweep import sweep
from core.experiments.vary import parse_vary, suggest_vary
from core.model.errors import Refusal
from core.model.trial import play_trial
from core.puzzles import catalog
from tests.support.games import exact, proof, set_up, simulate


@pytest.mark.parametrize(
    ("puzzle", "key", "settings", "reason"),
    [
        ("boxes", "random", {"prisoners": 4}, "uses chance"),
        ("boxes", "relabelled-loop", {"prisoners": 4}, "uses chance"),
        ("hats", "random", {}, "uses chance"),
        ("line", "sum", {"mistakes": 0.1}, "by chance"),
        ("boxes", "loop", {"prisoners": 4, "swaps": 1}, "not equally likely"),
        ("boxes", "loop", {"prisoners": 4, "riffles": 1}, "not equally likely"),
        ("boxes", "loop", {"prisoners": 13}, "6,227,020,800 deals, and the limit is 1,000,000,000"),
        ("boxes", "loop", {}, "9.3 × 10¹⁵⁷"),
        ("boxes", "loop", {"prisoners": 100_000}, "the limit is"),
        ("hats", "sum", {"prisoners": 1000}, "1.0 × 10³⁰⁰⁰"),
    ],
    ids=str,
)
def test_prove_refuses_what_it_cannot_list(puzzle, key, settings, reason):
    with pytest.raises(Refusal, match=reason):
        proof(puzzle, key, **settings)


def test_a_billion_deals_are_allowed():
    assert count_deals(set_up("line", "sum", prisoners=9, colours=10)[0]) == 10**9


@pytest.mark.parametrize("warden", ["fair", "malicious"])
@pytest.mark.parametrize("spy", [False, True])
def test_prove_agrees_with_the_formula(warden, spy):
    for opens in range(1, 8):
        settings = {"prisoners": 7, "opens": opens, "warden": warden, "spy": spy}
        assert proof("boxes", "loop", **settings).probability == approx(exact("boxes", "loop", **settings).win)


@pytest.mark.parametrize(
    ("puzzle", "key", "settings"),
    [("boxes", "loop", {"prisoners": 6}), ("hats", "say-the-sum", {"prisoners": 3}), ("line", "pairs", {})],
    ids=str,
)
def test_a_counterexample_loses_under_the_referee(puzzle, key, settings):
    assert not play_trial(*set_up(puzzle, key, **settings), deal=proof(puzzle, key, **settings).counterexample).won


def test_a_proof_in_words_and_json():
    certain, chancy = proof("hats", "table", prisoners=3), proof("boxes", "loop", prisoners=6)
    assert certain.sentences() == ["Wins every one of 27 deals.", "In every deal, exactly 1 guessed right."]
    assert (certain.as_json()["probability"], certain.as_json()["counterexample"]) == ("1", None)
    assert chancy.probability == Fraction(23, 60)
    assert chancy.sentences()[0] == "Wins 276 of 720 deals: exactly 23/60, or 38.33%."


def test_a_stopped_check_proves_nothing():
    game, strategy = set_up("boxes", "loop", prisoners=12)
    stop = Event()
    for (found,) in prove(game, [strategy], stop=stop):
        if found.tally.trials:
            stop.set()
    assert not found.complete
    assert "nothing is proved" in found.sentences()[0]


def swept(puzzle, vary, *strategies, stop=None, **settings):
    vary = parse_vary(catalog.puzzle(puzzle), vary)
    experiment = Experiment(puzzle, settings, strategies, seed=1, sweep=vary, sweep_trials=500)
    return sweep(experiment, experiment.load_strategies(check_fit=False), stop=stop)


def test_each_point_is_the_run_at_those_settings():
    points = list(swept("boxes", "swaps=0:6:3", "timing", "halves", prisoners=20))
    assert [point.value for point in points] == [0, 3, 6]
    for point in points:
        for result, key in zip(point.results, ("timing", "halves"), strict=True):
            alone = simulate("boxes", key, 500, prisoners=20, swaps=point.value)
            assert result.tally.successes.tolist() == alone.successes.tolist()


def test_defaults_follow_the_prisoners_and_choices_stay():
    assert [point.results[0].game.rules.opens for point in swept("boxes", "prisoners=4:8:2")] == [2, 3, 4]
    assert [point.results[0].game.rules.opens for point in swept("boxes", "prisoners=4:8:2", opens=3)] == [3, 3, 3]
    assert [point.results[0].game.rules.colours for point in swept("hats", "prisoners=2:4")] == [2, 3, 4]


def test_points_that_do_not_fit_are_skipped_with_the_reason():
    even, odd = swept("boxes", "prisoners=4:5", "relay", "loop")
    assert (len(even.results), even.skipped) == (2, {})
    assert [result.strategy.key for result in odd.results] == ["loop"]
    assert "even number" in str(odd.skipped["relay"])
    _, beyond = swept("boxes", "opens=4:5", prisoners=4)
    assert not beyond.results
    assert "from 1 to 4" in str(beyond.skipped["loop"])


def test_a_stopped_sweep_leaves_out_the_unfinished_point():
    stop = Event()
    points = swept("line", "colours=2:9", stop=stop)
    next(points)
    stop.set()
    assert list(points) == []


@pytest.mark.parametrize(
    ("text", "values"),
    [("mistakes=0:0.3:0.1", [0, 0.1, 0.2, 0.3]), ("colors=2:7:2", [2, 4, 6]), ("prisoners=5:5", [5])],
)
def test_a_range_includes_its_ends(text, values):
    assert parse_vary(catalog.puzzle("line"), text).values() == values


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("prisoners", "NAME=FIRST:LAST"),
        ("prisoners=9:2", "upwards"),
        ("prisoners=2:9:0", "more than 0"),
        ("prisoners=2:9:0.5", "whole number"),
        ("prisoners=0:9", "from 1 to"),
        ("prisoners=1:1001", "limit is 1,000"),
        ("warden=1:2", "not a number"),
        ("colours=2:3", "not of boxes"),
    ],
)
def test_a_bad_range_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_vary(catalog.puzzle("boxes"), text)


@pytest.mark.parametrize("key", catalog.KEYS)
def test_every_suggested_point_is_a_legal_game(key):
    experiment = Experiment(key)
    for name in (setting.name for setting in experiment.puzzle.settings if setting.numeric):
        values = suggest_vary(experiment.puzzle, experiment.rules, name).values()
        possible = catalog.setting(experiment.puzzle, name).high_for(experiment.rules._asdict())
        assert 10 <= len(values) <= 30 or values == list(range(1, possible + 1))
        assert [getattr(experiment.with_settings({name: value}).rules, name) for value in values] == values
