"""The team grid, standing together and every deal counted: their numbers, against the referee and known values."""

import itertools
import math
from collections import deque
from threading import Event

import numpy as np
import pytest

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.charts.counted import CountChart, each_deal
from core.experiments.charts.histograms import measure_chart, successes_chart
from core.experiments.charts.team import Mark, TeamChart, growing_team_grid, team_grid
from core.experiments.charts.together import all_succeeding, group_chances, group_sizes, together_chart
from core.experiments.drawables import Findings, drawable
from core.experiments.experiment import Experiment
from core.experiments.results import results_of
from core.experiments.shown import Shown
from core.model.errors import Stopped
from core.model.tally import Tally
from core.model.trial import play_trial
from core.puzzles import catalog

GAMES = {
    "boxes": [{"prisoners": 4}, {"prisoners": 12}, {"prisoners": 8, "spy": True}, {"prisoners": 4, "warden": "lazy"}],
    "hats": [{"prisoners": 3}, {"prisoners": 7}],
    "line": [{"prisoners": 4}, {"prisoners": 4, "mistakes": 0.2}],
    "passing": [{"prisoners": 3}, {"prisoners": 9}],
}


def experiment_of(puzzle, *strategies, **settings):
    return Experiment(puzzle, settings, strategies, seed=3)


def grid_of(experiment, trials=300):
    return team_grid(experiment.game, experiment.load_strategies(), trials=trials)


def results_after(experiment, trials):
    strategies = experiment.load_strategies()
    return results_of(experiment.game, strategies, Runner(experiment.game, strategies).finish(trials))


def proof_of(experiment):
    return deque(prove(experiment.game, experiment.load_strategies()), maxlen=1)[0][0]


def count_of(experiment):
    proof = proof_of(experiment)
    return CountChart(experiment, proof, each_deal(proof, Event()))


@pytest.mark.parametrize(("puzzle", "settings"), [(key, settings) for key in catalog.KEYS for settings in GAMES[key]])
def test_each_column_is_what_the_referee_records_under_every_strategy(puzzle, settings):
    game = experiment_of(puzzle, **settings).game
    strategies = [one for one in catalog.built_in(game.puzzle).values() if not one.unfit_reason(game.rules)]
    grid = team_grid(game, strategies, trials=40)
    assert grid.complete and len(grid.teams) == len(strategies)
    for team, column in itertools.product(grid.teams, range(grid.columns)):
        trial = play_trial(game, team.strategy, column + 1, grid.deals[column] if grid.deals else None)
        assert tuple(team.marks[:, column] == Mark.SUCCEEDED) == trial.succeeded
        assert (team.won[column], team.successes[column]) == (trial.won, trial.successes)


@pytest.mark.parametrize(
    ("puzzle", "settings", "all_deals", "columns"),
    [
        ("boxes", {"prisoners": 5}, True, 120),
        ("boxes", {"prisoners": 6}, False, 300),
        ("boxes", {"prisoners": 3, "warden": "lazy"}, False, 300),
        ("hats", {"prisoners": 4}, True, 256),
        ("line", {"prisoners": 2, "mistakes": 0.1}, False, 300),
    ],
)
def test_the_columns_are_all_deals_only_if_they_are_few_and_equally_likely(puzzle, settings, all_deals, columns):
    grid = grid_of(experiment_of(puzzle, **settings))
    assert (grid.game.exhaustive, grid.columns) == (all_deals, columns)
    assert len(set(grid.deals)) == (columns if all_deals else 0)


def test_a_strategy_moves_successes_but_adds_none():
    assumed, summed = grid_of(experiment_of("hats", "sum", "say-the-sum", prisoners=3)).teams
    assert assumed.totals().tolist() == summed.totals().tolist() == [9, 9, 9]
    assert (assumed.wins, summed.wins) == (27, 19)


def test_with_passing_the_wrong_guesses_are_piled_into_a_few_deals():
    (team,) = grid_of(experiment_of("passing", prisoners=7)).teams
    assert team.totals().sum() == team.totals(Mark.BLUNDERED).sum() == 112
    assert (team.marks == Mark.BLUNDERED).any(axis=0).tolist() == (~team.won).tolist()
    assert team.wins == 128 - 16


def test_the_grid_holds_the_trials_that_a_run_counts_even_of_a_crowd():
    experiment = experiment_of("boxes", prisoners=1000)
    grid, (result,) = grid_of(experiment, 50), results_after(experiment, 50)
    (team,) = grid.teams
    assert team.marks.shape == (200, 50)
    assert np.bincount(team.successes, minlength=1001).tolist() == result.tally.successes.tolist()
    assert "the first 200 of 1,000 prisoners" in TeamChart(experiment, grid).extent


@pytest.mark.parametrize(("prisoners", "noun"), [(4, "deals"), (8, "trials")])
def test_the_totals_have_a_unit_and_chance_on_every_deal_is_called_luck(prisoners, noun):
    experiment = experiment_of("boxes", "loop", "random", prisoners=prisoners)
    chart = TeamChart(experiment, grid_of(experiment))
    assert ["luck" in chart.name(team) for team in chart.grid.teams] == [False, noun == "deals"]
    for team in chart.grid.teams:
        assert chart.summary(team).endswith(f" {team.totals().max()} {noun}.")


def test_sorting_puts_wins_first_even_where_a_loss_has_more_successes():
    (team,) = grid_of(experiment_of("passing", "random", prisoners=4)).teams
    order = team.sorted_columns()
    keys = list(zip(team.won[order], team.successes[order], strict=True))
    assert keys == sorted(keys, reverse=True) and sorted(order) == list(range(16))


def test_a_growing_grid_keeps_its_earlier_columns_and_can_be_stopped():
    experiment, stop = experiment_of("hats"), Event()
    growing = growing_team_grid(experiment.game, experiment.load_strategies(), stop)
    first, second = next(growing), next(growing)
    assert (first.played, second.played, first.complete) == (1, 2, False)
    assert first.teams[0].totals().sum() == 1
    stop.set()
    with pytest.raises(Stopped):
        next(growing)


# Standing together.


def test_the_exact_chances_of_standing_together():
    loop, random = results_after(experiment_of("boxes", "loop", "random"), 1)
    sizes = np.array([1, 2, 3, 5, 10, 100])
    known = [0.5, 0.376263, 0.335859, 0.315547, 0.311868, 0.311828]
    assert group_chances(loop, sizes).exact == pytest.approx(known, abs=1e-6)
    assert group_chances(random, sizes).exact == pytest.approx(0.5**sizes, rel=1e-9)


def test_a_run_estimates_them_and_the_teams_chance_given_that():
    (loop,) = results_after(experiment_of("boxes"), 400_000)
    standing = group_chances(loop, np.array([1, 2, 3, 5, 10, 100]))
    assert (standing.low < standing.exact).all() and (standing.exact < standing.high).all()
    assert standing.team_wins == pytest.approx([0.623656, 0.828750, 0.928450, 0.988213, 0.999872, 1], abs=0.003)


def test_the_formula_agrees_with_trying_every_group(own):
    """With passing, the outcome does not follow from the number of successes."""
    file = own(
        "def strategy(prisoner, hats, colours):\n    return None if hats.count(1) > 1 else 0", "passing", prisoners=4
    )
    (team,) = team_grid(file.game, [file.strategy]).teams
    proof = deque(prove(file.game, [file.strategy]), maxlen=1)[0][0]
    (result,) = results_of(proof.game, [file.strategy], [proof.tally])
    standing = group_chances(result, np.arange(1, 4))
    for size in range(1, 4):
        groups = itertools.combinations(range(4), size)
        whole = np.array([(team.marks[list(group)] == Mark.SUCCEEDED).all(axis=0) for group in groups])
        assert standing.all_succeed[size - 1] == pytest.approx(whole.mean())
        assert standing.team_wins[size - 1] == pytest.approx((whole & team.won).sum() / whole.sum())
    assert 0 < standing.team_wins[0] < 1


@pytest.mark.parametrize("prisoners", [1, 20, 21, 100, 100_000])
def test_the_groups_run_from_one_prisoner_to_all(prisoners):
    sizes = group_sizes(prisoners)
    assert (sizes[0], sizes[-1]) == (1, prisoners) and len(sizes) <= 50 and (np.diff(sizes) > 0).all()
    everyone = np.zeros(prisoners + 1)
    everyone[-1] = 7
    assert all_succeeding(everyone, sizes).tolist() == [7] * len(sizes)


def test_a_win_that_has_not_come_up_is_not_called_impossible():
    experiment = experiment_of("boxes", "random")
    points, _exact = together_chart(experiment, results_after(experiment, 100)).series
    assert points.notes[0] == "once they have: no win seen in 100 trials"


def test_before_a_run_the_exact_lines_are_named_and_nothing_covers_them():
    experiment = experiment_of("boxes", "loop", "random")
    results = results_of(experiment.game, experiment.load_strategies(), [Tally.empty(experiment.game)] * 2)
    chart = together_chart(experiment, results)
    assert [series.label for series in chart.series] == ["Follow the loop, exact", "Open at random, exact"]
    assert not chart.empty
    assert drawable(experiment, Shown(hidden=True).of("together"), Findings(results=results)).empty


# Every deal, counted.


@pytest.mark.parametrize(
    "counts",
    [[1, 9, 8, 6], [1, 25, 40, 30, 24], [1, 75, 200, 180, 144, 120], [1, 763, 5152, 8820, 8064, 6720, 5760, 5040]],
)
def test_deals_by_longest_cycle(counts):
    boxes = len(counts)
    count = count_of(experiment_of("boxes", prisoners=boxes))
    assert count.proof.as_json()["longest_cycles"] == [0, *counts]
    assert [(group.value, group.deals, group.won) for group in count.groups] == [
        (length, deals, length <= boxes // 2) for length, deals in enumerate(counts, 1)
    ]
    assert [len(group.records) for group in count.groups] == (counts if boxes <= 5 else [0] * boxes)
    assert len({deal.record.deal for deal in count.played}) == (math.factorial(boxes) if boxes <= 5 else 0)


def test_shares_are_exact_and_the_formula_adds_them_up():
    eight = count_of(experiment_of("boxes", prisoners=8))
    assert eight.share(eight.groups[4]) == "8,064 of 40,320 = 1/5"
    assert count_of(experiment_of("boxes", prisoners=4)).formula == "1 − (1/3 + 1/4) = 10/24 ≈ 41.7%"


def test_a_group_has_no_outcome_where_its_cycles_do_not_decide_it():
    count = count_of(experiment_of("boxes", "halves", prisoners=4))
    assert [group.won for group in count.groups] == [True, None, False, False]
    assert count.formula == "The team wins 4/24 ≈ 16.7%"


def test_hats_are_counted_by_how_many_are_right():
    count = count_of(experiment_of("passing"))
    assert [(group.value, group.deals, group.won) for group in count.groups] == [(0, 2, False), (1, 6, True)]
    assert count.proof.as_json()["successes"] == [2, 6, 0, 0] and "longest_cycles" not in count.proof.as_json()


# Histograms.


def test_histograms_label_their_areas_with_their_shares():
    experiment = experiment_of("boxes")
    results = results_after(experiment, 1000)
    won = f"simulated {results[0].tally.rate:.2%}"
    lost, winning = successes_chart(experiment, results).areas
    assert (lost.label, lost.right, winning.label, winning.remark) == ("Lost: under 100", 99.5, "Won: all 100", won)
    within, beyond = measure_chart(experiment, experiment.puzzle.extras.measures[0], results[0]).areas
    assert (within.right, beyond.left, within.remark) == (50.5, 50.5, won)


def test_a_bar_reads_out_the_share_with_at_least_as_many():
    experiment = experiment_of("hats", "random")
    results = results_after(experiment, 1000)
    notes = successes_chart(experiment, results).series[0].notes
    assert notes[:2] == ["at least this many: 100%", f"at least this many: {results[0].tally.rate:.2%}"]
