"""The command line that repeats an experiment."""

import re
import shlex
import sys
from collections.abc import Iterable

from core.experiments.experiment import Experiment
from core.model.errors import Refusal
from core.puzzles import catalog


def arguments(experiment: Experiment, subcommand: str) -> list[str]:
    """What follows `cellmates`. Only chosen settings are named, so that defaults still follow in a sweep."""
    vary = experiment.sweep if subcommand == "sweep" else None
    if subcommand == "sweep" and vary is None:
        raise Refusal("There is no sweep to repeat. Choose a setting to vary first.")
    if vary and (needs := catalog.setting(experiment.puzzle, vary.name).needs):
        experiment = experiment.with_settings(dict([needs]))
    words = [subcommand, experiment.key]
    for name, value in experiment.settings.items():
        if isinstance(value, bool):
            words += [f"--{name}" if value else f"--no-{name}"]
        else:
            words += [f"--{name}", str(value)]
    for strategy in experiment.strategies:
        words += ["--strategy", f"./{strategy}" if strategy.startswith("-") else strategy]
    if subcommand == "prove":
        return words
    if subcommand == "show":
        if experiment.deal is None:
            words += ["--trial", str(experiment.trial)]
        else:
            words += ["--deal", " ".join(map(str, experiment.deal))]
            if experiment.trial != 1:
                words += ["--luck-of", str(experiment.trial)]
        for prisoner in sorted(experiment.forced):
            words += ["--force-mistake", str(prisoner + 1)]
    else:
        if vary:
            words += ["--vary", str(vary)]
        elif experiment.plot in ("successes", "measure"):
            words += ["--chart", experiment.plot]
        if experiment.shown_statistic != experiment.puzzle.extras.statistic:
            words += ["--figure", experiment.shown_statistic]
        if experiment.band != "wilson":
            words += ["--band", experiment.band]
        words += ["--trials", str(experiment.sweep_trials if vary else experiment.trials)]
    return [*words, "--seed", str(experiment.seed)]


def command_line(experiment: Experiment, subcommand: str) -> str:
    """Refuses a hand-made deal that is too long for the shell."""
    line = join(arguments(experiment, subcommand))
    if len(line) > (8000 if sys.platform == "win32" else 130_000):
        raise Refusal("This deal is too long for a command line. Save the experiment, then run: cellmates show FILE")
    return f"cellmates {line}"


def join(words: Iterable[str]) -> str:
    return " ".join(map(_quote_for_windows if sys.platform == "win32" else shlex.quote, words))


def _quote_for_windows(word: str) -> str:
    """Double quotes suit both cmd and PowerShell, and no path there can hold one."""
    return word if re.fullmatch(r"[\w./\\:=+-]+", word) else f'"{word}"'
