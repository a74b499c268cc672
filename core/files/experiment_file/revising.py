"""Changing the fewest keys of a file that make it read as another experiment."""

from dataclasses import replace
from pathlib import Path

from core.experiments.experiment import Experiment
from core.files.experiment_file.keys import Key
from core.files.experiment_file.layout import Layout
from core.files.experiment_file.reading import items_of, loads, read_strategy
from core.files.experiment_file.stored_text import StoredText
from core.files.experiment_file.values import (
    DEAL,
    FIGURE,
    PLOT,
    SEED,
    STRATEGIES,
    SWEEP_RANGE,
    SWEEP_TRIALS,
    VARY,
    WATCH,
    differences,
    values_of,
)
from core.files.experiment_file.writing import written_strategy
from core.model.errors import Refusal
from core.model.table import TABLE_KEY
from core.parsing import loose_toml
from core.parsing.encoding import decode
from core.puzzles import catalog

_MOST_ROUNDS = 5  # Of reading back and correcting.


def revise(stored: StoredText, on_disk: Experiment, wanted: Experiment, target: Path, needs_seed: bool) -> bytes:
    """`stored` now reads as `on_disk`. The result reads as `wanted` once it is at `target`."""
    revision = _Revision(stored, wanted, target, needs_seed)
    keys = revision.first_keys(on_disk)
    for _ in range(_MOST_ROUNDS):
        for key in keys:
            revision.state(key)
        keys = revision.misread_keys()
        if not keys:
            return revision.data
    raise Refusal(f"Cannot write {target}, as it would not read back the same. {revision.fault}".strip())


class _Revision:
    def __init__(self, stored: StoredText, wanted: Experiment, target: Path, needs_seed: bool) -> None:
        self._stored = stored
        self._layout = Layout(stored.text)
        self._wanted = wanted
        self._values = values_of(wanted)
        self._target = target
        self._needs_seed = needs_seed
        self.fault = ""

    @property
    def data(self) -> bytes:
        return self._stored.encode(self._layout.text)

    def first_keys(self, on_disk: Experiment) -> list[Key]:
        stated = self._layout.stated
        may_still_follow = {PLOT, FIGURE, SWEEP_TRIALS} - stated.keys()
        keys = [key for key in differences(values_of(on_disk), self._values) if key not in may_still_follow]
        # In another folder, the same words name other files.
        return keys + [key for key in (STRATEGIES, WATCH) if key in stated]

    def misread_keys(self) -> list[Key]:
        stated = self._layout.stated
        try:
            read = loads(decode(self.data, self._target.name), self._target.name, self._target.parent)
        except Refusal as refusal:
            self.fault = str(refusal)
            self._keep_parsable()
            # A deal that was typed as text supplies some settings, and is read in the light of others.
            unstated = [key for key in self._values if key.section == "settings" and key not in stated]
            return unstated or [DEAL]
        if SEED not in stated and not self._needs_seed:
            read = replace(read, seed=self._wanted.seed)
        keys = differences(values_of(read), self._values)
        supplied_by_deal = any(key.section == "settings" and key not in self._values for key in keys)
        return [*keys, DEAL] if supplied_by_deal else keys

    def _keep_parsable(self) -> None:
        try:
            loose_toml.parse(self._layout.text)
        except Refusal:
            self._layout.make_strict()

    def state(self, key: Key) -> None:
        if key == STRATEGIES:
            self._state_strategies()
        elif key == WATCH:
            self._state_watch()
        elif key in SWEEP_RANGE and self._wanted.sweep and "=" in str(self._layout.stated.get(VARY)):
            self._state_part_of_range(key)
        else:
            self._layout.set(key, self._values.get(key))

    def _state_strategies(self) -> None:
        typed = self._layout.stated.get(STRATEGIES, [])
        spellings = {self._strategy_named(name): name for name in items_of(typed)}
        default = TABLE_KEY if self._wanted.table else catalog.default_strategy(self._wanted.puzzle).key
        meant = tuple(spellings) or (default,)
        if meant == self._wanted.strategies:
            return
        names = [spellings.get(key) or written_strategy(key, self._target.parent) for key in self._wanted.strategies]
        if isinstance(typed, str) and not any("," in name for name in names):
            self._layout.set(STRATEGIES, ", ".join(name.strip() for name in names))
        else:
            self._layout.set(STRATEGIES, names)

    def _state_watch(self) -> None:
        typed = self._layout.stated.get(WATCH)
        watched = self._wanted.watch or self._wanted.strategies[0]
        if typed is None or self._strategy_named(typed) != watched:
            self._layout.set(WATCH, written_strategy(self._wanted.watch, self._target.parent) or None)

    def _strategy_named(self, name: str) -> str:
        try:
            return catalog.strategy_key(self._wanted.puzzle, read_strategy(name, self._target.parent))
        except Refusal:
            return ""  # It is another puzzle's.

    def _state_part_of_range(self, key: Key) -> None:
        """In the short form, NAME=FIRST:LAST[:STEP]."""
        name, _, numbers = self._layout.stated[VARY].partition("=")
        parts = dict(zip(SWEEP_RANGE, [name, *numbers.split(":")], strict=False))
        parts[key] = str(self._values[key])
        name, *ends_and_step = parts.values()
        self._layout.set(VARY, f"{name}={':'.join(ends_and_step)}")
