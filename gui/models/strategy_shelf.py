"""The strategy files that a tab has loaded, kept in step with the disk."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from core.experiments.experiment import load_strategy
from core.model.errors import Refusal, StrategyFault
from core.model.puzzle import Puzzle
from core.model.strategy import Strategy
from core.model.strategy_file import path_of


def _contents(path: str) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except OSError:
        return None


class StrategyShelf(QObject):
    reloaded = Signal()
    told = Signal(str)
    refused = Signal(object)

    def __init__(self, parent: QObject, puzzle: Puzzle[Any]) -> None:
        super().__init__(parent)
        self.files: dict[str, Strategy | Refusal] = {}
        self._puzzle = puzzle
        self._loaded: dict[str, bytes | None] = {}
        self._watcher = QFileSystemWatcher(self)
        # Editors save in several steps, and often by replacing the file, which ends a watch on it.
        self._settling = QTimer(self, singleShot=True, interval=150)
        self._settling.timeout.connect(self.reload)
        self._watcher.fileChanged.connect(lambda _: self._settling.start())
        self._watcher.directoryChanged.connect(lambda _: self._settling.start())

    def load(self, key: str) -> bool:
        """Says whether it could be read."""
        self._loaded[key] = _contents(path_of(key))
        self._watch(key)
        try:
            self.files[key] = load_strategy(self._puzzle, key)
        except Refusal as refusal:
            fault = refusal if isinstance(refusal, StrategyFault) else StrategyFault(str(refusal), path_of(key))
            self.files[key] = fault
            self.refused.emit(fault)
        return isinstance(self.files[key], Strategy)

    def remove(self, key: str) -> None:
        del self.files[key], self._loaded[key]

    def reload(self) -> None:
        stale = [key for key, contents in self._loaded.items() if _contents(path_of(key)) != contents]
        for key in stale:
            if self.load(key):
                self.told.emit(f"{Path(path_of(key)).name} changed, so it was reloaded and its results cleared.")
        for key in self._loaded:
            self._watch(key)
        if stale:
            self.reloaded.emit()

    def _watch(self, key: str) -> None:
        path = Path(path_of(key))
        for one in (path, path.parent):
            if one.exists() and str(one) not in self._watcher.files() + self._watcher.directories():
                self._watcher.addPath(str(one))
