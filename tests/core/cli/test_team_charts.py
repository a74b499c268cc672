"""`--chart team` and `together`, and the plots of a proof."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest


def rows_of(name):
    with open(name, newline="") as file:
        return list(csv.DictReader(file))


def words_of(name):
    svg = ElementTree.parse(name).getroot()
    assert not list(svg.iter("{http://www.w3.org/2000/svg}image"))
    return " ".join(text.text for text in svg.iter("{http://www.w3.org/2000/svg}text"))


def test_the_grid_of_a_run_holds_the_trials_that_show_plays(cellmates, qapp):
    game = "boxes --prisoners 10 --seed 4 --strategy random --json"
    ran = cellmates(f"simulate {game} --trials 20 --chart team --csv grid.csv --plot grid.svg")
    rows = rows_of("grid.csv")
    assert [row["trial"] for row in rows] == [str(trial) for trial in range(1, 21)]
    assert sum(int(row["successes"]) for row in rows) == 20 * ran.json["results"][0]["mean_successes"]
    shown = cellmates(f"show {game} --trial 13").json
    assert [rows[12][f"prisoner_{number}"] == "1" for number in range(1, 11)] == shown["succeeded"]
    assert "The first 20 trials, sorted by successes" in words_of("grid.svg")


def test_the_grid_of_a_proof_holds_every_deal_and_a_file_may_play(cellmates, qapp):
    Path("zero.py").write_text("def strategy(prisoner, hats, colours):\n    return 0\n")
    ran = cellmates("prove hats --prisoners 3 --strategy zero.py --strategy sum --chart team --csv a.csv --plot a.svg")
    assert ran.status == 0
    zero = [row for row in rows_of("a.csv") if row["strategy"] == "zero.py"]
    assert [row["won"] == "true" for row in zero] == ["0" in row["deal"] for row in zero] and len(zero) == 27
    assert "19 of 27 won. Each prisoner guessed right in 9 deals." in words_of("a.svg")


def test_a_proof_plots_its_count_by_default(cellmates, qapp):
    assert cellmates("prove boxes --prisoners 8 --plot deals.svg --csv deals.csv").status == 0
    assert "8,064 of 40,320 = 1/5" in words_of("deals.svg")
    assert [(row["longest_cycle"], row["count"], row["wins"]) for row in rows_of("deals.csv")[3:5]] == [
        ("4", "8820", "8820"),
        ("5", "8064", "0"),
    ]


def test_all_the_deals_of_five_boxes_are_drawn_in_a_figure(cellmates, qapp):
    cellmates("prove boxes --prisoners 5 --plot deals.svg --count-from 0")
    assert words_of("deals.svg").split().count("0") == 120


def test_standing_together_is_exact_in_a_proof(cellmates):
    cellmates("prove boxes --prisoners 4 --chart together --csv m.csv")
    rows = rows_of("m.csv")
    assert [float(row["all_succeed"]) for row in rows] == pytest.approx([float(row["exact"]) for row in rows])
    assert (float(rows[0]["all_succeed"]), float(rows[0]["team_wins_given_that"])) == pytest.approx((1 / 2, 5 / 6))
    assert all(row["low"] == row["high"] for row in rows)


def test_a_proof_has_no_convergence(cellmates):
    ran = cellmates("prove hats --chart convergence --csv a.csv")
    assert ran.status == 2 and "--chart team" in ran.err and not Path("a.csv").exists()


def test_a_file_that_fails_is_reported_once_and_draws_no_grid(cellmates):
    Path("bad.py").write_text("def strategy(prisoner, hats, colours):\n    return 1 // (hats.count(3) - 3) * 0\n")
    ran = cellmates("simulate hats --seed 1 --strategy bad.py --chart team --csv a.csv")
    assert ran.status == 2 and ran.err.count("ZeroDivisionError") == 1 and not Path("a.csv").exists()
