"""The experiment that a command line asks for: WHAT, overridden by the flags."""

import os
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from core.cli.console import Console
from core.experiments import command
from core.experiments.drawables import source_of
from core.experiments.experiment import Experiment, measure_named
from core.experiments.vary import Vary, parse_vary
from core.files import disk, examples, experiment_file, strategy_folders
from core.model.errors import Refusal
from core.model.settings import TRIALS, Setting, quoted, suggestion
from core.model.strategy_file import counting_from, is_file
from core.model.table import Table
from core.model.table_strategy import TABLE_KEY
from core.puzzles import catalog


class Request(NamedTuple):
    experiment: Experiment
    source: str | None  # The user's experiment file.
    understood: str | None  # How a typed deal was read.


class NotAnExperiment(Refusal):
    """The file is a lesson."""


def look_up(what: str, other_words: Iterable[str] = ()) -> tuple[Experiment, str | None]:
    """Find a puzzle, a file or an example, in that order, and return it with its path if it was a file."""
    keys = catalog.KEYS
    if what.strip().lower() in keys:
        return Experiment(what), None
    if is_file(what):
        raise Refusal(f"{what} is a strategy file. Name its puzzle too: cellmates simulate PUZZLE --strategy {what}")
    if examples.find(what) and not os.path.isfile(what):
        return examples.load(what), None
    if os.path.exists(what) or any(mark in what for mark in "./\\"):
        return _read(what), what
    otherwise = f"The puzzles are {', '.join(keys)}, and 'cellmates list' names the examples."
    hint = suggestion(what, [*other_words, *keys, *examples.names()], otherwise)
    raise Refusal(f"There is no puzzle, example or file {quoted(what)}. {hint}")


def _read(path: str) -> Experiment:
    text = disk.read_text(path)
    try:
        return experiment_file.loads(text, path, Path(path).parent)
    except Refusal:
        from core.files import lesson_file  # Only now, as it would slow the launch.

        if not lesson_file.is_lesson(text):
            raise
    words = command.join(["lesson", path])
    raise NotAnExperiment(f"{path} is a lesson, not an experiment. To open it:\n  cellmates {words}")


def typed_settings(options: Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in catalog.SETTINGS if getattr(options, name) is not None}


def experiment_from(options: Namespace, console: Console) -> Request:
    opened, source = look_up(options.what)
    changes = typed_settings(options)
    experiment = _with_flags(opened, options)
    if options.figure is not None and experiment.swept_measure and options.subcommand != "sweep":
        raise Refusal(f"--figure takes wins or mean here, not {quoted(options.figure)}.")
    if options.table is not None:
        experiment = _with_table(experiment, changes, options)
    understood = None
    if options.subcommand == "show":
        experiment, understood = _to_show(experiment, changes, options, console)
    elif options.subcommand == "sweep":
        experiment = _to_sweep(experiment, changes, options)
    elif options.subcommand == "prove":
        experiment = _to_prove(experiment.with_settings(changes), options)
    elif options.subcommand in ("mark", "worksheet"):
        experiment = replace(experiment.with_settings(changes), plot="convergence")
    else:
        experiment = _to_simulate(experiment.with_settings(changes), options, console)
    if options.what.strip().lower() in catalog.KEYS and not (_typed_strategies(options) or options.table):
        experiment = _with_fitting_default(experiment)
    return Request(experiment, source, understood)


def _with_fitting_default(experiment: Experiment) -> Experiment:
    """The experiment with the first built-in strategy that fits its rules, which for a sweep are those at its end."""
    rules = experiment.rules
    if vary := experiment.sweep:
        with suppress(Refusal):
            rules = experiment.with_settings({vary.name: vary.values()[-1]}).rules
    return replace(experiment, strategies=(catalog.default_strategy(experiment.puzzle, rules).key,))


def _with_flags(opened: Experiment, options: Namespace) -> Experiment:
    """The experiment with the flags applied, but for the settings, which each subcommand applies itself."""
    trials_field = "sweep_trials" if options.subcommand == "sweep" else "trials"
    fields = {
        "seed": options.seed,
        "title": options.title,
        "band": options.band,
        "statistic": options.figure,
        "strategies": _strategies(options, opened),
        trials_field: options.trials,
    }
    return replace(opened, **{name: value for name, value in fields.items() if value is not None})


def _with_table(experiment: Experiment, changes: dict[str, Any], options: Namespace) -> Experiment:
    """The experiment with --table among its strategies. The table sets the game's size, but not in a sweep of hats."""
    experiment = experiment.with_typed_table(options.table, changes)
    others = experiment.strategies if options.strategy or TABLE_KEY in experiment.strategies else ()
    experiment = replace(experiment, strategies=(*others, TABLE_KEY))
    assert experiment.table is not None
    keeps_size = options.subcommand == "sweep" and isinstance(experiment.table, Table)
    return experiment if keeps_size else experiment.with_size(experiment.table.size)


def _names_in(typed: str) -> list[str]:
    """The strategies in one flag, split at commas unless those may be part of a file's name."""
    return [typed] if ".py" in typed.lower() or is_file(typed) else typed.split(",")


def _typed_strategies(options: Namespace) -> tuple[str, ...]:
    if options.subcommand == "mark":
        return tuple(strategy_folders.find(options.files))
    return tuple(os.path.expanduser(name) for typed in options.strategy or () for name in _names_in(typed))


def _strategies(options: Namespace, opened: Experiment) -> tuple[str, ...] | None:
    if names := _typed_strategies(options):
        base = options.code_counts_from
        return names if base is None else tuple(counting_from(name, int(base)) for name in names)
    if named := [name for name in opened.strategies if is_file(name)]:
        flags = command.join(word for name in opened.strategies for word in ("--strategy", name))
        raise Refusal(
            f"{options.what} names the strategy file {named[0]}. That is Python code, and can do whatever you can: "
            f"there is no sandbox. If you trust it, add:\n  {flags}"
        )
    return None


def _to_simulate(experiment: Experiment, options: Namespace, console: Console) -> Experiment:
    if options.chart is not None:
        experiment = replace(experiment, plot=options.chart)
    if other := {"sweep": "sweep", "proof": "prove"}.get(source_of(experiment.puzzle, experiment.plot)):
        if options.chart is not None:
            raise Refusal(f"That is a subcommand of its own: cellmates {other} ...")
        console.note(f"To run this as the window does: cellmates {command.join([other, options.what])}")
        experiment = replace(experiment, plot="convergence")
    if options.animation is not None and experiment.plot not in ("convergence", "team"):
        raise Refusal(f"The {experiment.plot} plot has no animation. Use --chart convergence or --chart team.")
    return experiment


def _to_prove(experiment: Experiment, options: Namespace) -> Experiment:
    if options.chart is None:
        measure = experiment.plotted_measure
        keeps_its_plot = experiment.plot in ("team", "together") or (measure and measure.kernel)
        return experiment if keeps_its_plot else replace(experiment, plot="proof")
    experiment = replace(experiment, plot=options.chart)
    if experiment.plot in ("convergence", "error", "sweep"):
        raise Refusal(f"A proof has no {experiment.plot} plot. Try --chart team, or leave --chart out.")
    return experiment


def _to_sweep(experiment: Experiment, changes: dict[str, Any], options: Namespace) -> Experiment:
    vary = experiment.sweep if options.vary is None else parse_vary(experiment.puzzle, options.vary)
    if vary is None:
        raise Refusal("Say what to vary, such as --vary prisoners=2:100:2.")
    if options.chart is not None:
        measure = measure_named(experiment.puzzle, options.chart)
        if not measure or measure.kinds:
            means = [one.flag_name for one in experiment.puzzle.measures.values() if not one.kinds]
            choice = f"Choose from: {', '.join(means)}." if means else "Use --figure wins or --figure mean."
            raise Refusal(f"A sweep of {experiment.key} cannot plot the mean of {quoted(options.chart)}. {choice}")
        experiment = replace(experiment, statistic=measure.key)
    sweep_trials_chosen = options.trials is not None or experiment.sweep_trials != TRIALS.default
    if not experiment.sweep and not sweep_trials_chosen:
        experiment = replace(experiment, sweep_trials=experiment.trials)
    return replace(_swept(experiment, changes, vary), sweep=vary, plot="sweep")


def _swept(experiment: Experiment, changes: dict[str, Any], vary: Vary) -> Experiment:
    if needs := catalog.setting(experiment.puzzle, vary.name).needs:
        parent, choice = needs
        chosen = changes.setdefault(parent, choice)
        if chosen.strip().lower() != choice:
            raise Refusal(f"{vary.name} applies only to the {choice} {parent}, not the {chosen} one.")
    try:
        return experiment.with_settings(changes)
    except Refusal:  # A setting may fit the values of the sweep, though not the default that they replace.
        return experiment.with_settings({vary.name: vary.values()[-1], **changes})


def _to_show(
    opened: Experiment, changes: dict[str, Any], options: Namespace, console: Console
) -> tuple[Experiment, str | None]:
    text = options.deal if options.deal_file is None else disk.read_text(options.deal_file)
    understood = None
    if text is not None:
        experiment, understood = opened.with_typed_deal(text, changes)
        console.note(f"Read the deal as {understood}.")
    elif options.trial is not None:
        experiment = replace(opened.with_settings(changes), trial=options.trial, deal=None, forced=frozenset())
    else:
        experiment = opened.with_settings(changes)
        if (experiment.deal, experiment.forced) != (opened.deal, opened.forced):
            console.note(f"The file's edited deal does not fit these settings, so this is trial {opened.trial:,}.")
    if options.luck_of is not None:
        if experiment.deal is None:
            raise Refusal("--luck-of goes with a deal of your own. To see a trial as it was dealt, use --trial.")
        experiment = replace(experiment, trial=options.luck_of)
    if options.force_mistake:
        experiment = replace(experiment, forced=_forced(options, experiment.rules.prisoners))
    return experiment, understood


def _forced(options: Namespace, prisoners: int) -> frozenset[int]:
    """The prisoners to be made to call wrongly, counted from 0."""
    base = int(options.count_from)
    return frozenset(read_prisoner("--force-mistake", typed, prisoners, base) for typed in options.force_mistake)


def read_prisoner(flag: str, typed: str, prisoners: int, base: int) -> int:
    """The prisoner that a flag names, counted from 0."""
    setting = Setting(flag, "", "", int, default=base, low=base, high=prisoners - 1 + base)
    return int(setting.read(typed)) - base
