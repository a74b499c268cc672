"""The user's table, and the strategy that plays it."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.proof import prove
from core.experiments.experiment import Experiment
from core.experiments.tables import has_best_table, table_chart
from core.model.errors import Refusal, TooLargeForTable
from core.model.table import Cell, Size, Table
from core.model.table_strategy import TABLE_KEY
from core.model.trial import play_trial
from tests.support.games import scored
from tests.support.tables import table_experiments, with_table


def proved(experiment):
    *_, (proof,) = prove(experiment.game, experiment.load_strategies(), threads=1)
    return proof


@settings(max_examples=40, deadline=None)
@given(table_experiments(), st.integers(1, 10**6))
def test_scoring_agrees_with_the_referee(experiment, first):
    game, (strategy,) = experiment.game, experiment.load_strategies()
    trials = [play_trial(game, strategy, number) for number in range(first, first + 20)]
    batch = scored(game, strategy, [trial.deal for trial in trials])
    assert batch.won.tolist() == [trial.won for trial in trials]
    assert batch.successes.tolist() == [trial.successes for trial in trials]
    for trial in trials:
        assert tuple(scored(game, strategy, [trial.deal]).succeeded) == trial.succeeded
        for prisoner, turn in trial.record.turns.items():
            seen = tuple(trial.deal[other] for other in experiment.table.size.sight[prisoner])
            assert turn.call == experiment.table.says[prisoner][experiment.table.size.rows_of(prisoner).index(seen)]


@settings(max_examples=15, deadline=None)
@given(table_experiments())
def test_the_exact_values_are_those_of_a_proof(experiment):
    proof = proved(experiment)
    exact = proof.strategy.exact(experiment.rules)
    assert (exact.win, exact.mean) == pytest.approx((proof.tally.rate, proof.tally.mean))
    assert np.allclose(exact.successes * proof.deals, proof.tally.successes)
    assert exact.win <= experiment.puzzle.extras.ceiling(experiment.rules).win + 1e-12


@pytest.mark.parametrize(
    ("puzzle", "table", "chance"),
    [
        ("hats", Table.blank(Size(3, 3)), 0),
        ("hats", Table.blank(Size(3, 3)).with_cell(Cell(1, 5), 2), Fraction(1, 27)),
        ("hats", Table(Size(3, 3), ((0,) * 9,) * 3), Fraction(19, 27)),
        ("passing", Table.blank(Size(3, 2)), 0),
        ("passing", Table(Size(3, 2), ((1, None, None, 0),) * 3), Fraction(3, 4)),
    ],
)
def test_known_tables(puzzle, table, chance):
    assert proved(with_table(puzzle, table)).probability == chance


@pytest.mark.parametrize("size", [(7, 7), (15, 2), (2, 142), (10, 3, "ring"), (1000, 1000)])
def test_a_game_past_the_limits_is_refused_with_one_that_would_do(size):
    with pytest.raises(TooLargeForTable, match=r"20,000 deals at most.* Try \d+ prisoners") as refused:
        Table.blank(Size(*size))
    assert Table.blank(refused.value.offered).is_blank


def test_a_table_outlasts_settings_that_it_does_not_fit():
    experiment = with_table("hats", Table(Size(3, 3), ((0,) * 9,) * 3))
    larger = experiment.with_settings({"prisoners": 4})
    with pytest.raises(Refusal, match="needs 3 prisoners and 3 colours"):
        larger.load_strategies()
    assert larger.with_settings({"prisoners": 3}) == experiment


def test_only_some_puzzles_have_tables():
    with pytest.raises(Refusal, match="for boxes, hats and passing, not for line"):
        Experiment("line", strategies=(TABLE_KEY,))
    with pytest.raises(Refusal, match="cannot be played in line"):
        Experiment("line", table=Table.blank(Size(2, 2)))


@pytest.mark.parametrize(("puzzle", "blank"), [("hats", "guesses nothing"), ("passing", "passes")])
def test_the_story_explains_a_turn(puzzle, blank):
    experiment = with_table(puzzle, Table.blank(Size(3, 2)).with_cell(Cell(0, 1), 1))
    trial = play_trial(experiment.game, *experiment.load_strategies(), deal=(1, 0, 1))
    first, second = (trial.story(1).working(trial.turn(prisoner), False).sentence for prisoner in (0, 1))
    assert "sees red (0) and white (1), looks that up in the table, and guesses white (1): right" in first
    assert f"the table is blank there, and {blank}" in second


def test_a_table_is_the_best_if_it_meets_a_bound_that_is_no_whole_number_of_deals():
    rows = "000:0100/001:1111/010:1101/011:1000/100:0111/101:1101/110:0000/111:1000"
    experiment = Experiment("hats", {"prisoners": 4, "colours": 2, "needed": 3}).with_typed_table(rows)
    experiment.puzzle.solved.clear()
    assert table_chart(experiment, experiment.table).score == "10 of 16 deals won: no plan can do better."
    assert has_best_table(experiment)
