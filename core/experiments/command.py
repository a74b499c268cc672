"""The command line that repeats an experiment."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields

from core.experiments.drawables import source_of
from core.experiments.experiment import Experiment
from core.experiments.style import Style, flag_text
from core.experiments.vary import Vary
from core.model.errors import Refusal
from core.model.table_strategy import TABLE_KEY
from core.puzzles import catalog

# On Windows.
_ACTIVE_IN_QUOTES = re.compile('[$`%"\u201c-\u201e]')
_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")


def arguments(experiment: Experiment, subcommand: str, base: int = 1) -> list[str]:
    """The words after `cellmates`. Only chosen settings are named, so that defaults still follow in a sweep."""
    vary = experiment.sweep if subcommand == "sweep" else None
    if subcommand == "sweep" and vary is None:
        raise Refusal("There is no sweep to repeat. Choose a setting to vary first.")
    if vary and (needs := catalog.setting(experiment.puzzle, vary.name).needs):
        experiment = experiment.with_settings(dict([needs]))
    words = [subcommand, experiment.key, *_setting_flags(experiment), *_strategy_flags(experiment)]
    if base != 1:
        words += ["--count-from", str(base)]
    if subcommand == "prove":
        return words if experiment.plot in ("convergence", "proof", "sweep") else [*words, "--chart", experiment.plot]
    if subcommand == "show":
        words += _trial_flags(experiment, base)
    else:
        words += _run_flags(experiment, vary)
    return [*words, "--seed", str(experiment.seed)]


def _flag(name: str, value: object) -> list[str]:
    """The words that give a flag this value."""
    if isinstance(value, bool):
        return [f"--{name}" if value else f"--no-{name}"]
    return [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]


def _setting_flags(experiment: Experiment) -> list[str]:
    settings = dict(experiment.settings)
    table, rules = experiment.table, experiment.rules
    if table and table.fits(rules):  # Or --table would take away the openings that it has to spare.
        settings |= {
            name: getattr(rules, name) for name, own in table.size._asdict().items() if own != getattr(rules, name)
        }
    return [word for name, value in settings.items() for word in _flag(name, value)]


def _strategy_flags(experiment: Experiment) -> list[str]:
    words = []
    for strategy in experiment.strategies:
        words += ["--strategy", f"./{strategy}" if strategy.startswith("-") else strategy]
    if experiment.table and TABLE_KEY in experiment.strategies:
        words += ["--table", experiment.table.one_word()]
    return words


def _trial_flags(experiment: Experiment, base: int) -> list[str]:
    if experiment.deal is None:
        words = ["--trial", str(experiment.trial)]
    else:
        words = ["--deal", " ".join(map(str, experiment.deal))]
        if experiment.trial != 1:
            words += ["--luck-of", str(experiment.trial)]
    for prisoner in sorted(experiment.forced):
        words += ["--force-mistake", str(prisoner + base)]
    return words


def _run_flags(experiment: Experiment, vary: Vary | None) -> list[str]:
    words = []
    if vary:
        words += ["--vary", str(vary)]
    elif experiment.plot != "convergence" and source_of(experiment.puzzle, experiment.plot) in ("run", "team"):
        words += ["--chart", experiment.plot]
    if vary and experiment.swept_measure:
        words += ["--chart", experiment.swept_measure.key]
    if experiment.shown_statistic != experiment.puzzle.extras.statistic:
        words += ["--figure", experiment.shown_statistic]
    if experiment.band != "wilson":
        words += ["--band", experiment.band]
    trials = experiment.sweep_trials if vary else experiment.trials
    return [*words, "--trials", str(trials)]


def style_flags(style: Style) -> list[str]:
    """The flags for whatever differs from a figure's own style."""
    words = []
    for field in fields(style):
        value = getattr(style, field.name)
        if value != field.default:
            words += _flag(field.name.replace("_", "-"), value if isinstance(value, bool) else flag_text(value))
    return words


def command_line(experiment: Experiment, subcommand: str, base: int = 1, more: Sequence[str] = ()) -> str:
    """The command that repeats an experiment. Refuses a hand-made deal or a table that is too long for the shell."""
    words = ["cellmates", *arguments(experiment, subcommand, base), *more]
    line = join(words)
    longest = 8000 if sys.platform == "win32" else 130_000
    if len(line) > longest:
        what = "table" if experiment.table and max(words, key=len) == experiment.table.one_word() else "deal"
        advice = f"Save the experiment, then run: cellmates {subcommand} FILE"
        raise Refusal(f"This {what} is too long for a command line. {advice}")
    if sys.platform == "win32" and any(map(_ACTIVE_IN_QUOTES.search, words)):
        return f"& {line}"  # cmd refuses this line, rather than act on what it takes to be unquoted.
    return line


def join(words: Iterable[str]) -> str:
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(map(quote, words))


def _quote_for_windows(word: str) -> str:
    """Quote a word if need be: in double quotes, which suit both cmd and PowerShell, or else for PowerShell alone."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    if not _ACTIVE_IN_QUOTES.search(word):
        return f'"{word}"'
    doubled = _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word)
    return f"'{doubled}'"
