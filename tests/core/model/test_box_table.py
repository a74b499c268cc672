"""A table of the boxes that each prisoner opens."""

import itertools
import random
import runpy
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from core.experiments.charts.team import team_grid
from core.experiments.experiment import Experiment
from core.experiments.tables import has_best_table, table_chart
from core.files import experiment_file
from core.files.table_file import python_of
from core.model.box_table import BoxTable
from core.model.errors import Refusal
from core.model.randomness import Randomness
from core.model.table_strategy import TABLE_KEY, kind_of
from core.model.trial import play_trial
from core.parsing.box_table import read_box_table

PAIRS = BoxTable(((0, 1), (0, 1), (2, 3), (2, 3)))


def playing(table, **settings):
    settings = {"prisoners": len(table.opened), "opens": table.size.opens, **settings}
    return Experiment("boxes", settings, (TABLE_KEY,), seed=7, table=table)


@pytest.mark.parametrize(
    "text",
    [
        "1: 1 2/2: 1 2/3: 3 4/4: 3 4",
        "0:01;1:01;2:23;3:23",
        "[1, 2]\n[1, 2]  # alike\n\n[3, 4]\n[3, 4]",
        "4 -> 3-4/Prisoner 3 opens boxes 3 and 4/2 = {1,2}/1: 1 to 2/",
    ],
)
def test_it_is_read_as_people_type_it(text):
    assert read_box_table(text) == PAIRS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" # ", "has no rows"),
        ("1: 1/2: 3", "no box 3"),
        ("1: 1/3: 2", "no prisoner 3"),
        ("1: 0/2: 1", "no prisoner 2.* a 0, it counts from 0 to 1"),
        ("1: 1/1: 2", "two rows for prisoner 1"),
        ("1: 2 2/2: 1", "box 2 twice"),
        ("1: red/2: 1", "Cannot read"),
        ("1/" * 9, "8 boxes at most, not 9"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_box_table(text)


@pytest.mark.parametrize(
    "settings",
    [{}, {"needed": 3}, {"spy": True}, {"warden": "malicious", "needed": 2}, {"warden": "lazy"}, {"warden": "riffle"}],
)
def test_the_score_and_the_grid_are_the_referees(settings):
    rng = random.Random(1)
    table = BoxTable(tuple(tuple(rng.sample(range(5), count)) for count in (3, 3, 2, 3, 3)))
    experiment = playing(table, **settings)
    (strategy,) = experiment.load_strategies()
    chart, refereed = table_chart(experiment, table), team_grid(experiment.game, [strategy])
    assert chart.team.grid.deals == refereed.deals
    for part in ("marks", "won", "successes"):
        assert np.array_equal(getattr(chart.team.grid.teams[0], part), getattr(refereed.teams[0], part))
    share = refereed.teams[0].wins / refereed.columns
    assert chart.wins / chart.out_of == share
    assert strategy.exact(experiment.rules).win == (pytest.approx(share) if refereed.game.exhaustive else None)
    assert ("trials" in chart.score) == (not refereed.game.exhaustive)

    batch = experiment.game.fill(experiment.game.empty_batch(40))
    strategy.score(experiment.game, batch, None)
    records = [play_trial(experiment.game, strategy, number).record for number in range(1, 41)]
    assert batch.successes.tolist() == [record.successes for record in records]
    assert batch.won.tolist() == [record.won for record in records]


def test_no_table_of_four_boxes_wins_more_than_four_deals():
    experiment = playing(PAIRS)
    kind, rules = kind_of(experiment.puzzle), experiment.rules
    tables = map(BoxTable, itertools.product(itertools.combinations(range(4), 2), repeat=4))
    assert max(Counter(kind.outcomes(rules, table).won.sum() for table in tables)) == 4
    assert table_chart(experiment, PAIRS).score == "4 of 24 deals won: no table can do better."
    assert has_best_table(experiment)
    assert not has_best_table(playing(BoxTable(((0, 1), (1, 2), (2, 3), (3, 0)))))


def test_eight_boxes_are_counted_and_an_unknown_best_is_left_unsaid():
    halves = BoxTable(((0, 1, 2, 3),) * 4 + ((4, 5, 6, 7),) * 4)
    assert table_chart(playing(halves), halves).score == "576 of 40,320 deals won: no table can do better."
    assert table_chart(playing(halves, opens=5), halves).score == "576 of 40,320 deals won."


def test_an_unfinished_table_is_saved_whole():
    experiment = playing(BoxTable(((3, 0), (), (1,), ())), opens=3)
    text = experiment_file.dumps(experiment)
    assert experiment_file.loads(text) == experiment
    changed = replace(experiment, table=PAIRS)
    assert experiment_file.loads(experiment_file.dumps(changed, None, text)) == changed
    with pytest.raises(Refusal, match="no box ticked for 2 prisoners"):
        python_of(experiment.puzzle, experiment.table)


def test_its_strategy_file_opens_the_same_boxes(tmp_path):
    experiment, path = playing(PAIRS), tmp_path / "mine.py"
    path.write_text(python_of(experiment.puzzle, PAIRS))
    functions = runpy.run_path(str(path))["strategy"], PAIRS.play
    for deal in itertools.permutations(range(4)):
        saved, own = (
            experiment.puzzle.referee.turns(experiment.rules, one, deal, Randomness(7, 1)) for one in functions
        )
        assert saved == own


def test_the_flag_sets_the_game_even_in_a_sweep(cellmates):
    ran = cellmates("", "prove", "boxes", "--table", "1/2/3/4/5", "--json")
    assert (ran.json["probability"], ran.json["experiment"]["settings"]["opens"]) == ("1/120", 1)
    ran = cellmates("", "sweep", "boxes", "--table", "12/12/34/34", "--vary", "needed=3:4", "--trials", 10)
    assert ran.out.count("16.67%") == 2
