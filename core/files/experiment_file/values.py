"""An experiment as one value for each key, so that two can be compared key by key."""

from typing import Any

from core.experiments.experiment import Experiment
from core.experiments.vary import Vary
from core.files.experiment_file.keys import Key

KeyValues = dict[Key, Any]

STRATEGIES = Key("top", "strategies")
SEED = Key("top", "seed")
PLOT = Key("top", "plot")
FIGURE = Key("top", "figure")
WATCH = Key("top", "watch")
DEAL = Key("top", "deal")
FORCED_MISTAKES = Key("top", "forced_mistakes")
PRISONERS = Key("settings", "prisoners")
VARY = Key("sweep", "vary")
SWEEP_RANGE = (VARY, Key("sweep", "first"), Key("sweep", "last"), Key("sweep", "step"))
SWEEP_TRIALS = Key("sweep", "trials")

_FIELDS = {
    Key("top", "title"): "title",
    Key("top", "description"): "description",
    Key("top", "puzzle"): "key",
    STRATEGIES: "strategies",
    Key("top", "trials"): "trials",
    SEED: "seed",
    PLOT: "plot",
    FIGURE: "statistic",
    Key("top", "band"): "band",
    WATCH: "watch",
    Key("top", "trial"): "trial",
    DEAL: "deal",
    Key("top", "table"): "table",
    SWEEP_TRIALS: "sweep_trials",
}


def values_of(experiment: Experiment) -> KeyValues:
    """A key with nothing to say, such as an empty title, is left out."""
    values = {key: getattr(experiment, field) for key, field in _FIELDS.items()}
    values[FORCED_MISTAKES] = tuple(sorted(experiment.forced))
    values |= {Key("settings", name): value for name, value in experiment.settings.items()}
    if experiment.sweep:
        values.update(zip(SWEEP_RANGE, experiment.sweep, strict=True))
    return {key: value for key, value in values.items() if value not in (None, "", ())}


def experiment_of(values: KeyValues) -> Experiment:
    fields = {field: values[key] for key, field in _FIELDS.items() if key in values}
    settings = {key.name: value for key, value in values.items() if key.section == "settings"}
    sweep = Vary(*(values[key] for key in SWEEP_RANGE)) if VARY in values else None
    return Experiment(settings=settings, sweep=sweep, forced=frozenset(values.get(FORCED_MISTAKES, ())), **fields)


def differences(old: KeyValues, new: KeyValues) -> list[Key]:
    return [key for key in new | old if old.get(key) != new.get(key)]


def following(experiment: Experiment) -> KeyValues:
    """The keys whose defaults follow other keys, each as it would be read if the file left it out."""
    values: KeyValues = {
        PLOT: "sweep" if experiment.sweep else "convergence",
        FIGURE: experiment.puzzle.extras.statistic,
        SWEEP_TRIALS: experiment.trials if experiment.sweep else Experiment.sweep_trials,
    }
    if experiment.deal:
        values[PRISONERS] = len(experiment.deal)
    return values


def changed_keys(old: Experiment, new: Experiment) -> list[str]:
    """By the names that a file gives them."""
    return [str(key) for key in differences(values_of(old), values_of(new))]
