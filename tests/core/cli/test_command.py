"""Copy as command."""

import shlex
from dataclasses import replace
from types import SimpleNamespace

import pytest

from core.cli.console import Console
from core.cli.flags import parse
from core.cli.request import experiment_from
from core.experiments.command import command_line
from core.experiments.experiment import Experiment
from core.experiments.vary import Vary
from core.model.errors import Refusal

LINE = Experiment("line", {"prisoners": 3, "mistakes": 1e-5}, ("random", "/my ideas/it's $5, ok.py:f"))


@pytest.mark.parametrize(
    ("subcommand", "experiment"),
    [
        ("simulate", Experiment("boxes", {"spy": False, "opens": 9}, trials=10**12, plot="measure", band="robbins")),
        ("simulate", replace(LINE, statistic="wins", plot="successes")),
        ("show", Experiment("boxes", {"spy": True}, trial=77)),
        ("show", Experiment("boxes", {"prisoners": 1}, deal=(0,))),
        ("show", Experiment("hats", {"prisoners": 1, "colours": 20}, deal=(10,))),
        ("show", Experiment("hats", {"prisoners": 3}, deal=(1, 2, 1))),
        ("show", replace(LINE, trial=9, deal=(2, 1, 1), forced=frozenset({0, 2}))),
        ("sweep", replace(LINE, plot="sweep", sweep=Vary("mistakes", 0.0, 1e-4, 1e-5), sweep_trials=50)),
        ("sweep", Experiment("boxes", plot="sweep", sweep=Vary("prisoners", 2, 100, 2), statistic="mean")),
    ],
)
@pytest.mark.parametrize("base", [0, 1])
def test_the_line_repeats_the_experiment(monkeypatch, subcommand, experiment, base):
    monkeypatch.setattr("core.experiments.command.sys", SimpleNamespace(platform="linux"))  # For `shlex` to read.
    program, *arguments = shlex.split(command_line(experiment, subcommand, base))
    assert program == "cellmates"
    assert experiment_from(parse(arguments), Console()).experiment == experiment


def test_a_sweep_of_swaps_makes_the_warden_lazy():
    experiment = Experiment("boxes", {"warden": "fair"}, sweep=Vary("swaps", 0, 5, 1))
    assert "--warden lazy " in command_line(experiment, "sweep")


def test_quoting_for_windows(monkeypatch):
    experiment = Experiment("hats", strategies=("C:\\Q&A\\mine.py", "C:\\plain.py"))
    monkeypatch.setattr("sys.platform", "win32")
    line = command_line(experiment, "prove")
    assert line == 'cellmates prove hats --strategy "C:\\Q&A\\mine.py" --strategy C:\\plain.py'


def test_words_that_windows_would_act_on_are_quoted_for_powershell_alone(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    line = command_line(Experiment("hats"), "prove", more=["--title", 'It\'s $a<b$, "100%"'])
    assert line == "& cellmates prove hats --strategy sum --title 'It''s $a<b$, \"100%\"'"


def test_a_deal_too_long_for_a_shell_is_refused():
    experiment = Experiment("boxes", {"prisoners": 30_000}, deal=tuple(range(30_000)))
    with pytest.raises(Refusal, match="Save the experiment"):
        command_line(experiment, "show")
