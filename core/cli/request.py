"""The experiment that a command line asks for: WHAT, overridden by the flags."""

import os
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from core.cli.console import Console
from core.experiments import command
from core.experiments.experiment import Experiment
from core.experiments.vary import Vary, parse_vary
from core.files import disk, examples, experiment_file
from core.model.errors import Refusal
from core.model.settings import TRIALS, Setting, quoted, suggestion
from core.model.strategy_file import is_file
from core.puzzles import catalog


class Request(NamedTuple):
    experiment: Experiment
    source: str | None  # The user's experiment file.
    understood: str | None  # How a typed deal was read.


def look_up(what: str, other_words: Iterable[str] = ()) -> tuple[Experiment, str | None]:
    """A puzzle, a file or an example, in that order; and the path, if it was a file."""
    keys = catalog.KEYS
    if what.strip().lower() in keys:
        return Experiment(what), None
    if is_file(what):
        raise Refusal(f"{what} is a strategy file. Name its puzzle too: cellmates simulate PUZZLE --strategy {what}")
    if examples.find(what) and not os.path.isfile(what):
        return examples.load(what), None
    if os.path.exists(what) or any(mark in what for mark in "./\\"):
        return experiment_file.read(os.path.expanduser(what)), os.path.expanduser(what)
    otherwise = f"The puzzles are {', '.join(keys)}, and 'cellmates list' names the examples."
    hint = suggestion(what, [*other_words, *keys, *examples.names()], otherwise)
    raise Refusal(f"There is no puzzle, example or file {quoted(what)}. {hint}")


def experiment_from(options: Namespace, console: Console) -> Request:
    opened, source = look_up(options.what)
    changes = {name: getattr(options, name) for name in catalog.SETTINGS if getattr(options, name) is not None}
    fields = {name: getattr(options, name) for name in ("seed", "title", "band")}
    fields["statistic"] = options.figure
    fields["strategies"] = _strategies(options, opened)
    fields["sweep_trials" if options.subcommand == "sweep" else "trials"] = options.trials
    experiment = replace(opened, **{name: value for name, value in fields.items() if value is not None})
    understood = None
    if options.subcommand == "show":
        experiment, understood = _to_show(experiment, changes, options, console)
    elif options.subcommand == "sweep":
        experiment = _to_sweep(experiment, changes, options)
    elif options.subcommand == "prove":
        experiment = replace(experiment.with_settings(changes), plot="proof")
    else:
        experiment = _to_simulate(experiment.with_settings(changes), options, console)
    return Request(experiment, source, understood)


def _strategies(options: Namespace, opened: Experiment) -> tuple[str, ...] | None:
    if options.strategy:
        names = (
            name for typed in options.strategy for name in ([typed] if ".py" in typed.lower() else typed.split(","))
        )
        return tuple(os.path.expanduser(name) for name in names)
    if named := [name for name in opened.strategies if is_file(name)]:
        flags = command.join(word for name in opened.strategies for word in ("--strategy", name))
        raise Refusal(
            f"{options.what} names the strategy file {named[0]}. That is Python code, and can do whatever you can: "
            f"there is no sandbox. If you trust it, add:\n  {flags}"
        )
    return None


def _to_simulate(experiment: Experiment, options: Namespace, console: Console) -> Experiment:
    others = {"sweep": "sweep", "proof": "prove"}
    if options.chart is not None:
        experiment = replace(experiment, plot=options.chart)
        if experiment.plot in others:
            raise Refusal(f"That is a subcommand of its own: cellmates {others[experiment.plot]} ...")
    if experiment.plot in others:
        console.note(
            f"To run this as the window does: cellmates {command.join([others[experiment.plot], options.what])}"
        )
        return replace(experiment, plot="convergence")
    return experiment


def _to_sweep(experiment: Experiment, changes: dict[str, Any], options: Namespace) -> Experiment:
    vary = experiment.sweep if options.vary is None else parse_vary(experiment.puzzle, options.vary)
    if vary is None:
        raise Refusal("Say what to vary, such as --vary prisoners=2:100:2.")
    if not experiment.sweep and options.trials is None and experiment.sweep_trials == TRIALS.default:
        experiment = replace(experiment, sweep_trials=experiment.trials)
    return replace(_swept(experiment, changes, vary), sweep=vary, plot="sweep")


def _swept(experiment: Experiment, changes: dict[str, Any], vary: Vary) -> Experiment:
    needs = catalog.setting(experiment.puzzle, vary.name).needs
    if needs and changes.setdefault(*needs).strip().lower() != needs[1]:
        raise Refusal(f"{vary.name} applies only to the {needs[1]} {needs[0]}, not the {changes[needs[0]]} one.")
    try:
        return experiment.with_settings(changes)
    except Refusal:  # A setting may fit the values of the sweep, though not the default that they replace.
        return experiment.with_settings({vary.name: vary.values()[-1], **changes})


def _to_show(
    opened: Experiment, changes: dict[str, Any], options: Namespace, console: Console
) -> tuple[Experiment, str | None]:
    text = options.deal if options.deal_file is None else disk.read_text(os.path.expanduser(options.deal_file))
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
        base = int(options.count_from)
        prisoner = Setting("--force-mistake", "", "", int, base, base, experiment.rules.prisoners - 1 + base)
        experiment = replace(experiment, forced=frozenset(prisoner.read(one) - base for one in options.force_mistake))
    return experiment, understood
