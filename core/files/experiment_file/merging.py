"""Joining the user's changes to those made in the file meanwhile."""

from collections.abc import Collection

from core.experiments.experiment import Experiment
from core.files.experiment_file.keys import Key
from core.files.experiment_file.reading import loads
from core.files.experiment_file.values import WATCH, differences, experiment_of, following, values_of
from core.files.experiment_file.writing import dumps
from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.settings import quoted


class ChangedElsewhere(Refusal):
    """The file was changed since it was opened, in a way that saving would undo."""


def merge(opened: Experiment, now: Experiment, on_disk: Experiment, stated: Collection[Key], name: str) -> Experiment:
    """`stated` are the keys that the file spells out."""
    if on_disk == opened:
        return now
    old = values_of(opened)
    mine = values_of(now)
    theirs = values_of(on_disk)
    my_changes = differences(old, mine)
    only_followed = {key for key, value in following(opened).items() if key not in stated and old.get(key) == value}
    their_changes = set(differences(old, theirs)) - only_followed
    clashes = [str(key) for key in my_changes if key in their_changes and mine.get(key) != theirs.get(key)]
    if clashes:
        raise ChangedElsewhere(f"{name} was changed elsewhere, and you have also changed {listed(clashes)}.")

    values = {key: value for key, value in theirs.items() if key not in my_changes}
    values |= {key: mine[key] for key in my_changes if key in mine}
    try:
        merged = experiment_of(values)
        if WATCH in values and values[WATCH] not in merged.strategies:
            raise Refusal(f"watch names {quoted(values[WATCH])}, which is not among the strategies.")
        return loads(dumps(merged), "the two together")  # Only reading checks that a sweep suits its puzzle.
    except Refusal as refusal:
        raise ChangedElsewhere(f"{name} was changed elsewhere, in a way that does not fit yours: {refusal}") from None
