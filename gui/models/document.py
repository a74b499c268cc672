"""A tab's experiment, and the strategies that can be ticked in it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from core.experiments.experiment import Experiment, load_strategy
from core.model.errors import Refusal, StrategyFault
from core.model.strategy import Strategy
from core.model.strategy_file import is_file, path_of
from core.puzzles import catalog

WINDOW_TRIALS = 1_000_000


def first_experiment(key: str) -> Experiment:
    return Experiment(key, trials=WINDOW_TRIALS)


def _contents(path: str) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except OSError:
        return None


class Document(QObject):
    """Whatever depends on it compares what it needs after each `changed`, and starts again if that differs."""

    changed = Signal()
    told = Signal(str)
    refused = Signal(object)

    def __init__(self, parent: QObject, experiment: Experiment) -> None:
        super().__init__(parent)
        self.puzzle = experiment.puzzle
        self.experiment = experiment
        self.ticked = experiment.strategies  # Unlike an experiment's, these may be none.
        self.files: dict[str, Strategy | Refusal] = {}
        self.path: Path | None = None
        self._watched = ""
        self._loaded: dict[str, bytes | None] = {}
        self._watcher = QFileSystemWatcher(self)
        # Editors save in several steps, and often by replacing the file, which ends a watch on it.
        self._settling = QTimer(self, singleShot=True, interval=150)
        self._settling.timeout.connect(self.reload_files)
        self._watcher.fileChanged.connect(lambda _: self._settling.start())
        self._watcher.directoryChanged.connect(lambda _: self._settling.start())

    @property
    def offered(self) -> dict[str, Strategy | Refusal]:
        return {**catalog.built_in(self.puzzle), **self.files}

    @property
    def chosen(self) -> list[Strategy]:
        """The ticked strategies that could be loaded, whether or not they fit the settings."""
        return [strategy for key in self.ticked if isinstance(strategy := self.offered.get(key), Strategy)]

    @property
    def fitting(self) -> list[Strategy]:
        """Those of them that can play under the settings."""
        return [strategy for strategy in self.chosen if not strategy.unfit_reason(self.experiment.rules)]

    @property
    def broken(self) -> bool:
        """Whether a ticked file cannot be loaded."""
        return len(self.chosen) < len(self.ticked)

    @property
    def watched(self) -> Strategy:
        """The one in the picture."""
        fitting = self.fitting or [catalog.default_strategy(self.puzzle)]
        return next((strategy for strategy in fitting if strategy.key == self._watched), fitting[0])

    def update(self, **fields: Any) -> None:
        self.become(replace(self.experiment, **fields))

    def become(self, experiment: Experiment) -> None:
        if experiment != self.experiment:
            self.experiment = experiment
            self.changed.emit()

    def open(self, experiment: Experiment, path: Path | None) -> None:
        """Any strategy files that it names must have been agreed to."""
        for key in filter(is_file, experiment.strategies):
            self._load(key)
        self.experiment = experiment
        self.ticked = experiment.strategies
        self.path = path
        self._watched = experiment.watch
        self.changed.emit()

    def tick(self, key: str, ticked: bool) -> None:
        others = tuple(one for one in self.ticked if one != key)
        self.ticked = (*others, key) if ticked else others
        self.experiment = replace(self.experiment, strategies=self.ticked)
        self.changed.emit()

    def watch(self, key: str) -> None:
        self._watched = key
        self.changed.emit()

    def add_file(self, key: str) -> bool:
        """Load, tick and watch a strategy file. Says whether it could be read."""
        self._load(key)
        self._watched = key
        if key in self.ticked:
            self.changed.emit()
        else:
            self.tick(key, True)
        return isinstance(self.files[key], Strategy)

    def remove_file(self, key: str) -> None:
        del self.files[key], self._loaded[key]
        self.tick(key, False)

    def reload_files(self) -> None:
        stale = [key for key, contents in self._loaded.items() if _contents(path_of(key)) != contents]
        for key in stale:
            if self._load(key):
                self.told.emit(f"{Path(path_of(key)).name} changed, so it was reloaded and its results cleared.")
        for key in self._loaded:
            self._watch_file(key)
        if stale:
            self.changed.emit()

    def _load(self, key: str) -> bool:
        self._loaded[key] = _contents(path_of(key))
        self._watch_file(key)
        try:
            self.files[key] = load_strategy(self.puzzle, key)
        except Refusal as refusal:
            fault = refusal if isinstance(refusal, StrategyFault) else StrategyFault(str(refusal), path_of(key))
            self.files[key] = fault
            self.refused.emit(fault)
        return isinstance(self.files[key], Strategy)

    def _watch_file(self, key: str) -> None:
        path = Path(path_of(key))
        for one in (path, path.parent):
            if one.exists() and str(one) not in self._watcher.files() + self._watcher.directories():
                self._watcher.addPath(str(one))
