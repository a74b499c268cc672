"""Vary one setting, and run the strategies at each of its values."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from core.engine.runner import Runner
from core.experiments.experiment import Experiment, Vary
from core.experiments.results import Result, results_of
from core.model.errors import Refusal
from core.model.puzzle import Puzzle
from core.model.settings import quoted
from core.model.strategy import Strategy
from core.puzzles import catalog


@dataclass(frozen=True)
class Point:
    value: Any
    results: list[Result]  # Of the strategies that fit.
    skipped: dict[str, str]  # Why each of the others does not, by key.

    def as_json(self) -> dict[str, Any]:
        return {
            "value": self.value,
            "results": [one.as_json() for one in self.results],
            "skipped": self.skipped,
        }


def make_vary(puzzle: Puzzle[Any], name: str, first: object, last: object, step: object = None) -> Vary:
    """Without a step, whole numbers go up by one and chances by a tenth of the range."""
    setting = catalog.setting(puzzle, name)
    if not setting.numeric:
        numeric = ", ".join(one.name for one in puzzle.settings if one.numeric)
        raise Refusal(f"{setting.name} is not a number, so it cannot be varied. Choose from: {numeric}.")
    if callable(setting.high):  # Its limit moves with other settings: points past it are skipped.
        low, high = setting.parse(first), setting.parse(last)
    else:
        low, high = setting.read(first), setting.read(last)
    if step is None:
        step = 1 if setting.kind is int else float(f"{abs(high - low) / 10:.12g}") or 1
    vary = Vary(setting.name, low, high, replace(setting, name="the step").parse(step))
    vary.values()
    return vary


def parse_vary(puzzle: Puzzle[Any], text: str) -> Vary:
    name, _, numbers = text.partition("=")
    parts = numbers.split(":")
    if len(parts) not in (2, 3):
        raise Refusal(f"Write a sweep as NAME=FIRST:LAST[:STEP], such as prisoners=2:100:2, not {quoted(text)}.")
    return make_vary(puzzle, name, *parts)


def suggest_vary(experiment: Experiment, name: str) -> Vary:
    """A range of about 25 points that shows this setting's effect."""
    setting = catalog.setting(experiment.puzzle, name)
    values = experiment.rules._asdict()
    if setting.kind is float:
        return Vary(name, 0.0, 0.5, 0.025)
    last = int(setting.high_for(values) if callable(setting.high) else max(values[name], 20))
    step = max(1, math.ceil(last / 25))
    return Vary(name, max(step, int(setting.low)) if setting.low else 0, last, step)


def sweep(
    experiment: Experiment,
    strategies: Sequence[Strategy],
    threads: int | None = None,
    stop: Event | None = None,
) -> Generator[Point, None, None]:
    """Each point as it finishes. A point that is stopped part of the way is left out."""
    vary, stop = experiment.sweep, stop or Event()
    if vary is None:
        raise Refusal("Say what to vary, such as --vary prisoners=2:100:2.")
    for value in vary.values():
        try:
            game = experiment.with_settings({vary.name: value}).game
        except Refusal as refusal:
            yield Point(value, [], {strategy.key: str(refusal) for strategy in strategies})
            continue
        reasons = {strategy: strategy.unfit_reason(game.rules) for strategy in strategies}
        fitting = [strategy for strategy, reason in reasons.items() if not reason]
        tallies = Runner(game, fitting, threads, stop).finish(experiment.sweep_trials) if fitting else ()
        if stop.is_set():
            return
        skipped = {one.key: f"'{one.key}' {reason}." for one, reason in reasons.items() if reason}
        yield Point(value, results_of(game, fitting, tallies), skipped)
