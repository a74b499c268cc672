import os
from pathlib import Path

import pytest

from core.cli.console import Console
from core.cli.flags import parse
from core.cli.request import experiment_from
from core.engine.proof import count_deals

FOR_EVER = "simulate boxes --trials 1e12"  # So a check that came after the run would never come.


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulte boxes", "Did you mean 'simulate'"),
        ("lst", "Did you mean 'list'"),
        ("boxes --trials 5", "Begin with one of"),
        ("--fast", "no option '--fast'"),
        ("missing.toml", "Cannot read missing.toml"),
        ("simulate", "Name a puzzle"),
        ("simulate boxs", "Did you mean 'boxes'"),
        ("simulate mine.py", "--strategy mine.py"),
        ("simulate boxes --prisoner 5", "try --prisoners"),
        ("simulate boxes --trial 5", "try --trials"),
        ("simulate boxes 5", "'5' was not expected"),
        ("simulate boxes --trials", "expected one argument"),
        ("simulate boxes --trials many", "whole number, not 'many'"),
        ("simulate boxes --colors 3", "a setting of hats, line and passing"),
        ("simulate boxes --opens 101", "the number of boxes"),
        ("simulate boxes --warden fair --swaps 3", "only to the lazy warden"),
        ("simulate boxes --strategy sum", "a strategy for hats and line"),
        ("simulate boxes --strategy=", "no strategy ''"),
        ("simulate boxes --prisoners 7 --strategy timing", "even number"),
        ("simulate boxes --spy --strategy random", "spy"),
        ("simulate boxes --chart proof", "cellmates prove"),
        (f"{FOR_EVER} --strategy timing --chart error", "none is known for timing"),
        ("prove boxes --prisoners 4 --chart error", "no error plot"),
        ("simulate hats --chart measure", "for hats"),
        ("simulate line --mistakes nan", "must be a number"),
        ("show boxes --deal 2,3,3", "twice"),
        ("show boxes --deal 2,3,1 --prisoners 5", "5"),
        ("show boxes --deal 2,1 --trial 3", "not allowed with"),
        ("show boxes --deal-file none.txt", "Cannot read none.txt"),
        ("show boxes --luck-of 3", "use --trial"),
        ("show boxes --force-mistake 3", "no mistakes"),
        ("show line --force-mistake 0", "from 1 to 10"),
        ("prove boxes", "the limit is 1,000,000,000"),
        ("prove hats --strategy random", "uses chance"),
        ("prove line --mistakes 0.1", "by chance"),
        ("prove boxes --prisoners 5 --swaps 1", "not equally likely"),
        ("sweep boxes", "Say what to vary"),
        ("sweep boxes --vary opens", "NAME=FIRST:LAST"),
        ("sweep boxes --vary opens=9:1", "upwards"),
        ("sweep boxes --vary opens=1:9:0", "more than 0"),
        ("sweep boxes --vary swaps=0:3 --warden fair", "only to the lazy warden"),
        ("sweep boxes --vary prisoners=3:9:2 --strategy timing", "No value of prisoners"),
        (f"{FOR_EVER} --plot rate.jpg", ".png, .svg or .pdf"),
        (f"{FOR_EVER} --csv rate.xlsx", "end the name in .csv"),
        (f"{FOR_EVER} --csv nowhere/rate.csv", "there is no folder"),
        (f"{FOR_EVER} --save .", "it is a folder"),
        (f"{FOR_EVER} --save same --csv ./same", "would overwrite"),
        (f"{FOR_EVER} --save same --csv SAME", "would overwrite"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_nothing_else(cellmates, words, cause):
    ran = cellmates(words)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err and "Traceback" not in ran.err
    assert not os.listdir()


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("simulate boxes --strategy loop,relabelled-loop --trials 1 --prisoners {}", 100_000),
        ("simulate boxes --strategy halves --trials 1 --prisoners {}", 10_000),
        ("simulate boxes --trials 1 --swaps {}", 10**6),
        ("simulate hats --trials 1 --prisoners {}", 1000),
        ("simulate hats --trials 1 --colours {}", 1000),
        ("simulate line --trials 1 --prisoners {}", 1000),
        ("simulate line --trials 1 --colours {}", 1000),
        ("simulate line --trials 1 --threads {}", 256),
        ("show line --trial {}", 10**12),
        ("show line --seed {}", 2**63 - 1),
        ("sweep boxes --prisoners 2 --trials 1 --vary opens=1:{}", 1000),
    ],
)
def test_each_limit_on_both_sides(cellmates, words, limit):
    assert cellmates(words.format(limit), "--json").json["complete"]
    over = cellmates(words.format(limit + 1), "--json")
    assert over.status == 2 and f"{limit:,}" in over.err


def test_the_limits_that_take_too_long_to_reach(cellmates):
    def accepted(words):
        return experiment_from(parse(words.split()), Console()).experiment

    assert accepted(FOR_EVER).trials == 10**12
    assert "1,000,000,000,000" in cellmates("simulate boxes --trials 1000000000001").err
    assert count_deals(accepted("prove hats --prisoners 9 --colours 10").game) == 10**9
    assert "1,073,741,824 deals" in cellmates("prove hats --prisoners 30 --colours 2").err


def test_the_limit_on_a_deal_file(cellmates):
    deal = b"2 1\n".ljust(16 * 2**20)
    Path("deal.txt").write_bytes(deal)
    assert cellmates("show boxes --deal-file deal.txt --json").json["deal"] == [1, 0]
    Path("deal.txt").write_bytes(deal + b" ")
    assert "16 MB" in cellmates("show boxes --deal-file deal.txt").err


def test_an_input_is_not_overwritten_under_any_name(cellmates):
    Path("deal.txt").write_text("2 1")
    os.link("deal.txt", "alias.txt")
    for name in ("deal.txt", "alias.txt"):
        assert "would overwrite" in cellmates("show boxes --deal-file deal.txt --save", name).err


@pytest.mark.skipif(os.name != "nt", reason="Only Windows protects a file that is open.")
def test_a_file_that_is_open_elsewhere_is_refused_before_the_run(cellmates):
    with open("rate.csv", "w"):
        ran = cellmates(f"{FOR_EVER} --csv rate.csv")
    assert ran.status == 2 and "open in another program" in ran.err


def test_an_unexpected_error_is_shown_with_its_details(cellmates, monkeypatch):
    monkeypatch.setattr("core.cli.simulate.results_of", lambda *_: 1 / 0)
    ran = cellmates("simulate hats --trials 1 --json")
    assert (ran.status, ran.out) == (1, "")
    assert "unexpected error" in ran.err and "ZeroDivisionError" in ran.err
