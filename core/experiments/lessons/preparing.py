"""Compiling or loading the kernels of a lesson's plots while its first steps are read, so that none is waited for."""

from collections.abc import Generator
from dataclasses import replace
from threading import Event

from core.engine.runner import Runner
from core.experiments.lessons.lesson import Lesson
from core.puzzles import catalog


def prepare(lesson: Lesson, stop: Event) -> Generator[None, None, None]:
    """It plays no trial, and opens no strategy file."""
    for step in lesson.steps:
        if step.shown.filled not in ("convergence", "page"):
            continue
        experiment = step.experiment
        built_in = catalog.built_in(experiment.puzzle)
        strategies = [built_in[key] for key in experiment.strategies if key in built_in]
        fitting = [strategy for strategy in strategies if not strategy.unfit_reason(experiment.rules)]
        if fitting:
            Runner(experiment.game, fitting, stop=stop).prepare()
        if step.shown.plot in ("proof", "team"):
            listed = replace(experiment.game, exhaustive=True)
            listed.fill(listed.empty_batch(0))
        yield
