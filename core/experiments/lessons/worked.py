"""A step for a reader who has no app. A task that changes a deal or a table is done for them."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import replace
from threading import Event
from typing import Any, NamedTuple

from core.experiments.drawables import Drawable, Findings, drawable
from core.experiments.lessons.lesson import Step
from core.experiments.solving.solver import solve
from core.experiments.tables import has_best_table
from core.model.box_table import BoxTable
from core.model.referee import Deal
from core.model.table_strategy import has_solver
from core.model.trial import Trial, play_trial

MOST_TRIES = 60  # Of edits to a deal.


class Stage(NamedTuple):
    """One state of what a step shows."""

    drawable: Drawable | None
    change: str = ""  # How it came from the one before.
    succeeded: bool | None = None  # At the step's task.
    choice: str = ""  # Its name, if the reader picks among the stages.


def stages_of(step: Step, found: Findings, base: int, stop: Event) -> list[Stage]:
    """What a step shows at first, and then after any change that its task asks for."""
    if step.shown.filled == "words":
        return []
    if step.shown.filled == "lengths":
        return _each_length(step)
    first = Stage(drawable(step.experiment, step.shown, found))
    if step.task.action != "edit":
        return [first]
    last = _edited_deal(step, found.trial, base, stop) if found.trial else _filled_table(step, stop)
    return [first, last] if last else [first]


def _each_length(step: Step) -> list[Stage]:
    """The grid of lengths as the step lights it, and then with each other length lit."""
    shown, stages = step.shown, []
    for length in dict.fromkeys([shown.counting.length, *range(1, step.experiment.game.prisoners + 1)]):
        lit = replace(shown, counting=shown.counting._replace(length=length))
        stages.append(Stage(drawable(step.experiment, lit, Findings()), choice=f"{length}s" if length else "None"))
    return stages


def _filled_table(step: Step, stop: Event) -> Stage | None:
    """The best table that is known without a search."""
    game = step.experiment.game
    if step.shown.filled != "table":
        return None
    table = next(solve(game, 0, stop)).table if has_solver(game.puzzle) else _in_groups(game.rules)
    filled = replace(step.experiment, table=table)
    chart = drawable(filled, step.shown, Findings())
    return Stage(chart, "Here is one way to fill it in.", succeeded=has_best_table(filled) or None)


def _in_groups(rules: Any) -> BoxTable:
    """The table in which each group of prisoners shares a group of boxes."""
    everyone = range(rules.prisoners)
    groups = [prisoner // rules.opens for prisoner in everyone]
    return BoxTable(tuple(tuple(box for box in everyone if groups[box] == own) for own in groups))


def _edited_deal(step: Step, trial: Trial, base: int, stop: Event) -> Stage | None:
    """The first edit that turns a loss into a win or a win into a loss, or else the first of all."""
    prisoner, stages = step.shown.prisoner, []
    for deal, change in itertools.islice(_edits(trial, base), MOST_TRIES):
        after = play_trial(trial.game, trial.strategy, trial.number, deal, step.experiment.forced, prisoner or 0, stop)
        found = Findings(after, None if prisoner is None else after.turn(prisoner, stop))
        stages.append(Stage(drawable(step.experiment, step.shown, found), change, after.story(base).verdict().good))
        if after.won != trial.won:
            return stages[-1]
    return stages[0] if stages else None


def _pairs(places: range) -> Iterator[tuple[int, ...]]:
    """Every pair, or if they are too many to try, pairs from all over the room. They are the same each time."""
    if math.comb(len(places), 2) <= MOST_TRIES:
        return itertools.combinations(places, 2)
    luck = random.Random(0)
    return (tuple(sorted(luck.sample(places, 2))) for _ in range(MOST_TRIES))


def _edits(trial: Trial, base: int) -> Iterator[tuple[Deal, str]]:
    """Each deal that one edit makes, with that edit in words."""
    edits, places = trial.game.puzzle.edits, range(len(trial.deal))
    if edits.swap:
        for one, other in _pairs(places):
            change = f"The slips in boxes {one + base} and {other + base} have been swapped."
            yield edits.swap.apply(trial.rules, trial.deal, one, other), change
    if edits.step:
        for one in places:
            yield edits.step.apply(trial.rules, trial.deal, one, 1), f"Prisoner {one + base}’s hat has been changed."
