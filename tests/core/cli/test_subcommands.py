import csv
from pathlib import Path

import pytest
from pytest import approx

from core.cli.flags import SUBCOMMANDS
from core.engine.runner import Runner
from core.files import examples, experiment_file
from core.puzzles import catalog


def rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_help_has_an_example(cellmates, name):
    ran = cellmates(f"{name} --help")
    assert ran.status == 0 and f"examples:\n  cellmates {name} " in ran.out
    assert cellmates(f"help {name}") == ran


def test_version(cellmates):
    assert cellmates("--version").out.startswith("cellmates 1.")


def test_list(cellmates):
    listed, text = cellmates("list --json").json, cellmates("list").out
    assert [puzzle["key"] for puzzle in listed["puzzles"]] == list(catalog.KEYS)
    assert listed["puzzles"][2]["strategies"] == ["sum", "pairs", "random"]
    assert listed["examples"] == examples.names()
    assert all(word in text for word in ("--swaps", "relabelled-loop", "Bends the rules", "the-limit"))


def test_simulate_fills_in_every_default_and_reports_the_seed_that_it_drew(cellmates):
    first = cellmates("simulate boxes --json").json
    experiment, (loop,) = first["experiment"], first["results"]
    unused = {"swaps": None, "riffles": None}
    used = {"prisoners": 100, "opens": 50, "warden": "fair", "spy": False, "needed": 100}
    assert experiment["settings"] == used | unused
    assert (loop["strategy"], loop["trials"], sum(loop["successes"]), loop["warnings"]) == ("loop", 10_000, 10_000, [])
    assert loop["interval"][0] < loop["rate"] == loop["wins"] / 10_000 < loop["interval"][1]
    assert loop["exact"] == approx(0.31182782068980480) and first["complete"]
    assert cellmates("simulate boxes --json --threads 5 --seed", experiment["seed"]).json["results"] == [loop]


def test_chances_too_small_for_a_float_and_impossible_ones(cellmates):
    (tiny,) = cellmates("simulate boxes --prisoners 2000 --strategy random --trials 1 --json").json["results"]
    (never,) = cellmates("simulate boxes --warden malicious --trials 1 --json").json["results"]
    assert (tiny["exact"], tiny["exact_log10"]) == (0, approx(-602.06, abs=0.01))
    assert (never["exact"], never["exact_log10"]) == (0, None)


def test_seconds_leave_out_preparing_and_theory(cellmates, monkeypatch):
    clock, prepare = [0.0], Runner.prepare

    def slow_prepare(runner):
        clock[0] += 0 if runner._prepared else 100
        prepare(runner)

    monkeypatch.setattr(Runner, "prepare", slow_prepare)
    monkeypatch.setattr("time.perf_counter", lambda: clock[0])
    assert cellmates("simulate hats --json").json["seconds"] == 0 < clock[0]


@pytest.mark.parametrize("trials", ["1000", "1,000", "1_000", "1e3"])
def test_ways_to_write_a_number(cellmates, trials):
    assert cellmates("simulate hats --json --trials", trials).json["results"][0]["trials"] == 1000


@pytest.mark.parametrize("command", ["simulate", "show", "prove", "sweep --vary colors=2:3"])
def test_bending_the_rules_is_always_marked(cellmates, command):
    words = f"{command} hats --prisoners 3 --strategy announce"
    assert "Bends the rules: guesses are heard" in cellmates(words).out
    assert '"warnings": ["Bends the rules' in cellmates(words, "--json").out


def test_show_gives_the_very_trials_that_simulate_counted(cellmates):
    same = "boxes --prisoners 8 --strategy random --strategy loop --seed 3 --json"
    shown = [cellmates(f"show {same} --trial {trial}").json for trial in range(1, 13)]
    for place, result in enumerate(cellmates(f"simulate {same} --trials 12").json["results"]):
        counts = [sum(one["results"][place]["succeeded"]) for one in shown]
        assert result["successes"] == [counts.count(successes) for successes in range(9)]
    assert shown[0]["results"][0].items() <= shown[0].items()


def test_show_a_typed_deal(cellmates):
    ran = cellmates("show boxes --opens 2 --json --deal", "2 3 1 5 4 6")
    assert "6 boxes, counted from 1" in ran.err
    assert (ran.json["deal"], ran.json["cycles"]) == ([1, 2, 0, 4, 3, 5], [[0, 1, 2], [3, 4], [5]])
    assert (ran.json["won"], ran.json["succeeded"]) == (False, [False] * 3 + [True] * 3)
    assert "(1 2 3)" in cellmates("show boxes --deal 2,3,1,4").out
    assert "(0 1 2)" in cellmates("show boxes --deal 2,3,1,4 --count-from 0").out
    Path("hats.txt").write_text("white\nblue\nred\nwhite\n", "utf-16")
    assert cellmates("show line --deal-file hats.txt --json").json["calls"] == [0, 2, 0, 1]


def test_a_deal_sets_the_prisoners_before_other_settings_are_checked(cellmates):
    assert cellmates("show every-shuffle --opens 150 --json --deal", list(range(200))).json["won"]


@pytest.mark.parametrize("flags", ["--force-mistake 4", "--force-mistake 3 --count-from 0"])
def test_a_forced_mistake_costs_the_speaker_and_the_next(cellmates, flags):
    succeeded = cellmates(f"show line --deal 0,0,0,0,0,0 --json {flags}").json["succeeded"]
    assert succeeded == [True, True, True, False, False, True]


def test_prove(cellmates):
    proof = cellmates("prove boxes --prisoners 6 --strategy loop,halves --json").json
    assert [proof[key] for key in ("deals", "wins", "probability", "fewest", "most")] == [720, 276, "23/60", 0, 6]
    assert [one["probability"] for one in proof["results"]] == ["23/60", "1/20"]
    assert not cellmates("show boxes --json --deal", proof["counterexample"]).json["won"]
    certain = cellmates("prove three-colour-table --json").json
    assert (certain["probability"], certain["counterexample"]) == ("1", None)


def test_sweep_lets_defaults_follow_and_skips_what_does_not_fit(cellmates):
    words = "sweep boxes --vary prisoners=3:6 --strategy loop --strategy relay --trials 50"
    swept = cellmates(words, "--json", "--csv", "s.csv").json
    assert [point["value"] for point in swept["points"]] == [3, 4, 5, 6] and swept["experiment"]["trials"] == 50
    assert [point["results"][0]["exact"] for point in swept["points"]] == approx([1 / 6, 5 / 12, 13 / 60, 23 / 60])
    assert [list(point["skipped"]) for point in swept["points"]] == [["relay"], [], ["relay"], []]
    assert [row["opens"] for row in rows("s.csv")] == list("122323")
    assert cellmates(words).out.count("skipped: 'relay' needs an even number") == 2


def test_a_setting_need_only_fit_the_swept_values(cellmates):
    points = cellmates("sweep boxes --opens 150 --vary prisoners=100:200:50 --trials 5 --json").json["points"]
    assert [len(point["results"]) for point in points] == [0, 1, 1]


def test_flags_override_a_file(cellmates):
    Path("e.toml").write_text('puzzle = "boxes"\ntrials = 30\nseed = 1\ndeal = [1, 0, 2]\n[settings]\nswaps = 2')
    experiment = cellmates("simulate e.toml --warden malicious --seed 2 --json").json["experiment"]
    assert (experiment["trials"], experiment["seed"], experiment["settings"]["warden"]) == (30, 2, "malicious")
    assert cellmates("sweep e.toml --vary swaps=0:1 --json").json["points"][0]["results"][0]["trials"] == 30
    assert cellmates("show e.toml --json").json["deal"] == [1, 0, 2]
    assert not cellmates("show e.toml --trial 1 --json").json["edited"]
    assert "does not fit" in cellmates("show e.toml --prisoners 4").err


@pytest.mark.parametrize(
    "words",
    [
        "simulate line --mistakes 10% --strategy pairs --trials 300 --chart successes",
        "sweep boxes --vary swaps=0:60:30 --trials 70 --band robbins",
        "show line --deal RWB --force-mistake 2 --strategy random --luck-of 5",
        "prove hats --prisoners 3",
    ],
)
def test_a_saved_experiment_runs_again_alike(cellmates, words):
    first = cellmates(words, "--title", "Gard\udcc3\udca9", "--save", "é.toml")  # As an ASCII locale passes it.
    assert first.status == 0 and first.out.startswith("Gardé\n")
    assert cellmates(words.split()[0], "é.toml").out == first.out


def test_csv_follows_the_chart_figure_and_band(cellmates):
    same = "simulate boxes --prisoners 4 --trials 100 --seed 5 --title =1+1 --csv t.csv"
    wins = cellmates(same, "--json", "--band", "robbins").json["results"][0]["wins"]
    last = rows("t.csv")[-1]
    assert [last[key] for key in ("title", "seed", "wins", "interval")] == ["'=1+1", "5", str(wins), "robbins"]
    cellmates(same, "--figure", "mean")
    assert "mean_successes" in rows("t.csv")[0]
    cellmates(same, "--chart", "longest-cycle", "--save", "e.toml")
    assert sum(int(row["count"]) for row in rows("t.csv") if int(row["longest_cycle_to"]) <= 2) == wins
    assert experiment_file.read("e.toml").plot == "measure"


@pytest.mark.parametrize(("what", "from_file"), [("spy", False), ("e.toml", True)])
def test_the_window_is_given_the_experiment(cellmates, monkeypatch, what, from_file):
    opened = []
    monkeypatch.setattr("gui.startup.launch.open_window", lambda *given: opened.append(given) or 7)
    Path("e.toml").write_text(experiment_file.dumps(examples.load("spy")), "utf-8")
    assert cellmates(what).status == cellmates("").status == 7
    assert opened == [(examples.load("spy"), Path.cwd() / what if from_file else None), (None, None)]
