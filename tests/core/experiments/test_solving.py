"""The solver finds the known values, claims no more than it knows, and leaves nothing running."""

import itertools
import threading
from contextlib import closing

import numpy as np
import pytest

from core.engine.proof import prove
from core.experiments.experiment import Experiment
from core.experiments.lessons.facts import Facts
from core.experiments.solving.solver import solve
from core.model.errors import TooLargeForTable
from core.model.puzzle import Ceiling
from core.model.randomness import Randomness
from core.model.table import NO_CALL, Size, Table, lookups
from core.model.table_strategy import TableStrategy
from tests.support.solved_games import HARD, QUICK, Known
from tests.support.solvers import solvers


def solutions(game, seconds=120, **more):
    return solve(game, seconds, threading.Event(), **more)


def wins_under_the_referee(solution):
    """One deal and one prisoner at a time, with the puzzle's own referee, who allows no blank."""
    game, luck = solution.game, Randomness(0, 1)
    records = (
        game.puzzle.referee.record(game.rules, solution.table.play, deal, luck)
        for deal in itertools.product(range(game.rules.colours), repeat=game.prisoners)
    )
    return sum(record.won for record in records)


@pytest.mark.parametrize("known", QUICK, ids=str)
def test_a_small_game_is_proved(known):
    game = known.game
    found = list(solutions(game))
    best = found[-1]
    assert (best.wins, best.at_most, best.proved) == (known.wins, known.wins, True)
    assert wins_under_the_referee(best) == known.wins
    assert all(one.wins <= other.wins <= other.at_most <= one.at_most for one, other in itertools.pairwise(found))
    assert game.puzzle.ceiling(game.rules).best("wins") == pytest.approx(known.wins / best.deals)


@pytest.mark.parametrize("known", HARD, ids=str)
def test_a_hard_game_reaches_the_best_known(known):
    with closing(solutions(known.game)) as found:
        best = next(one for one in found if one.wins >= known.wins)
    assert wins_under_the_referee(best) == best.wins == known.wins
    assert best.proved == (known.wins in (729, 52))
    assert ("best possible" in best.sentence) == best.proved
    assert (best.game.puzzle.ceiling(best.game.rules).best("wins") is not None) == best.proved
    assert not solvers()


@pytest.mark.parametrize(
    "known",
    [
        Known("hats", 2, 3, {}, 0),
        Known("hats", 2, 3, {"sees": "2>1"}, 0),
        Known("hats", 3, 2, {"needed": 2}, 0),
        Known("hats", 3, 2, {"sees": "path", "needed": 2}, 0),
        Known("hats", 3, 2, {"sees": "ahead", "needed": 3}, 0),
        Known("hats", 3, 3, {"sees": "none"}, 0),
        Known("hats", 1, 4, {}, 0),
        Known("hats", 3, 1, {}, 0),
        Known("passing", 2, 3, {}, 0),
        Known("passing", 3, 2, {"sees": "path"}, 0),
        Known("passing", 3, 2, {"sees": "1>2 2>3 3>1"}, 0),
    ],
    ids=str,
)
def test_a_tiny_game_agrees_with_trying_every_table(known):
    game = known.game
    calls = range(NO_CALL if game.puzzle.extras.tables.may_pass else 0, known.colours)
    tables = itertools.product(calls, repeat=lookups(Size.of(game.rules)).starts[-1])
    most = max(game.puzzle.extras.tables.judge(game.rules, np.array(table)).won.sum() for table in tables)
    *_, best = solutions(game)
    assert (best.wins, best.at_most, wins_under_the_referee(best)) == (most, most, most)


def test_highs_finds_the_best_table_itself_if_annealing_does_not(monkeypatch):
    def idle(table, *rest):
        return itertools.repeat(np.zeros(table.starts[-1], int))

    monkeypatch.setattr("core.experiments.solving.annealing.annealed", idle)
    for known in (QUICK[7], QUICK[14]):
        *_, best = solutions(known.game)
        assert (best.wins, best.proved, wins_under_the_referee(best)) == (known.wins, True, known.wins)


def test_the_result_plays_like_any_table():
    *_, best = solutions(QUICK[4].game)
    *_, (proof,) = prove(best.game, [TableStrategy(best.game.puzzle, best.table)])
    assert proof.tally.wins == 26


def test_stopping_keeps_the_best_so_far_and_a_later_search_starts_from_it():
    game, stop = HARD[1].game, threading.Event()
    for best in solve(game, 120, stop):
        if best.wins > 230:
            stop.set()
    assert best.sentence.startswith(f"Wins {best.wins} of 243 deals: best found; none can beat 243")
    assert not solvers()
    assert next(solutions(game, start=best.table)).wins == best.wins
    assert next(solutions(game, start=Table.blank(Size(2, 2)))).wins < best.wins


@pytest.mark.parametrize("size", [(7, 7), (15, 2), (1000, 1000), (2, 1000), (5, 20)])
def test_too_large_a_game_is_refused_with_one_that_is_not(size):
    with pytest.raises(TooLargeForTable, match="20,000 deals") as refused:
        next(solutions(Known("hats", *size, {}, 0).game))
    offered = refused.value.offered
    assert offered.deals <= 20_000 and offered.prisoners > 1


def test_a_lesson_cannot_quote_a_best_that_the_next_launch_would_not_know(monkeypatch):
    experiment = Experiment("hats", {"prisoners": 4, "colours": 2, "needed": 3})
    monkeypatch.setitem(experiment.puzzle.solved, experiment.rules, Ceiling(10 / 16, 2))
    assert Facts(experiment).fill("{best}; {best_wins}") == "at most 2 times in 3; at most 10"


def test_highs_is_ended_past_its_memory_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr("core.experiments.solving.solver.MOST_MEGABYTES", 1)
    with closing(solutions(Experiment("passing", {"prisoners": 7, "colours": 3}).game)) as search:
        assert any(solvers() for _ in search)
        assert any(not solvers() for so_far in search if so_far.seconds < 60)
