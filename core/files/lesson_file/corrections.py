"""The keys that a step must state, or stop stating, to be read as it should. A value of None removes its key."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.lessons.lesson import Bet, Step
from core.experiments.shown import Shown
from core.files.experiment_file.values import values_of
from core.files.experiment_file.writing import written_strategy
from core.files.lesson_file import showing
from core.files.lesson_file.layout import EXPERIMENT_KEYS, name_of
from core.model.errors import Refusal

Values = dict[str, Any]


def experiment_values(experiment: Experiment, folder: str | Path | None) -> Values:
    values = {name_of(key): value for key, value in values_of(experiment).items()}
    values["strategies"] = [written_strategy(name, folder) for name in experiment.strategies]
    if experiment.watch:
        values["watch"] = written_strategy(experiment.watch, folder)
    if experiment.sweep:
        values["vary"] = str(experiment.sweep)
    return {name: value for name, value in values.items() if name in EXPERIMENT_KEYS}


def of_experiment(read: Experiment, wanted: Experiment, folder: str | Path | None) -> Values:
    values = experiment_values(wanted, folder)
    changes = _differences(experiment_values(read, folder), values)
    # An inherited key cannot be taken back, but some are dropped when another is stated.
    for unwanted, outdating in (("deal", "trial"), ("forced_mistakes", "trial"), ("watch", "strategies")):
        if unwanted in changes and unwanted not in values:
            changes[outdating] = values[outdating]
    return changes


def of_shown(own: Values, inherited: Shown, step: Step, base: int) -> Values:
    """`own` are the keys that the step states so far."""
    wanted = _shown_values(step.shown, step.experiment, base)

    def misread(keys: Values) -> Values:
        read = showing.shown_by(keys, inherited, step.experiment, base)
        return _differences(_shown_values(read, step.experiment, base), wanted)

    # The moment comes last, since it is a moment of whoever is followed.
    without_moment = {name: value for name, value in own.items() if name != "moment"}
    changes = {name: value for name, value in misread(without_moment).items() if name != "moment"}
    if "moment" in misread(own | changes):
        changes["moment"] = wanted["moment"]
    return changes


def sight_of(shown: Shown, experiment: Experiment) -> str:
    """The name in a file of the thing shown. Of two names, the later is the more telling."""
    sight = replace(showing.PICTURE, view=shown.view, plot=shown.plot, filled=shown.filled)
    names = [name for name, one in showing.sights(experiment).items() if one == sight]
    if not names:
        raise Refusal("A step must show the picture, one plot or the table.")
    return names[-1]


def _shown_values(shown: Shown, experiment: Experiment, base: int) -> Values:
    moment: str | int
    if shown.prisoner is None:
        moment = _word_for(shown.step, showing.PRELUDE) or "end"
    else:
        moment = _word_for(shown.step, showing.MOMENTS) or shown.step
    return {
        "show": sight_of(shown, experiment),
        "follow": showing.NOBODY if shown.prisoner is None else shown.prisoner + base,
        "moment": moment,
        "hidden": shown.hidden,
        "sorted": shown.sorted,
    }


def _word_for(step: int, words: dict[str, int]) -> str:
    return next((word for word, meant in words.items() if meant == step), "")


def of_words(read: Step, wanted: Step) -> Values:
    return _differences(_word_values(read), _word_values(wanted))


def _word_values(step: Step) -> Values:
    bet, task = step.bet or Bet("", ()), step.task
    values = {
        "title": step.title,
        "text": step.text,
        "formula": step.formula,
        "do": task.action,
        "speed": None if task.speed == 1 else task.speed,
        "prompt": task.prompt,
        "success": task.success,
        "failure": task.failure,
        "question": bet.question,
        "answers": bet.answers,
        "right": None if bet.right is None else bet.answers[bet.right],
        "replies": bet.replies,
        "recall": step.recalls,
    }
    # A chapter is inherited, so even an empty one may have to be stated.
    return {"chapter": step.chapter} | {name: value for name, value in values.items() if value}


def _differences(read: Values, wanted: Values) -> Values:
    return {name: wanted.get(name) for name in wanted | read if read.get(name) != wanted.get(name)}
