"""Opening and saving: experiments, and whatever is pasted or dropped on the window."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from core.experiments.experiment import Experiment
from core.files import disk, examples, experiment_file
from core.model.errors import Refusal
from core.model.strategy_file import is_file, path_of
from gui.common import dialogs
from gui.panels.deal_dialog import DEAL_FILES
from gui.shell.tabs import Tabs

EXPERIMENT_FILES = "Experiments (*.toml);;All files (*)"


class Documents:
    def __init__(self, tabs: Tabs) -> None:
        self.tabs, self.preferences = tabs, tabs.preferences

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.tabs.front.state.document.refused.emit(refusal)

    # Experiments.

    def browse(self) -> None:
        dialogs.ask_for_path(self.tabs, self.preferences, "Open an experiment", EXPERIMENT_FILES, self.open_file)

    def open_file(self, path: Path) -> None:
        with self._reporting():
            self.open(experiment_file.read(path), path)

    def open_any(self, path: Path, otherwise: Callable[[Path], None] | None = None) -> None:
        openers = {".toml": self.open_file, ".py": self.tabs.front.strategy_files.offer}
        opener = openers.get(path.suffix.lower()) or otherwise or self.open_file
        opener(path)

    def open_example(self, name: str) -> None:
        self.open(examples.load(name), None)

    def open(self, experiment: Experiment, path: Path | None) -> None:
        """Code that it names is loaded only if the user agrees."""
        files = list(dict.fromkeys(path_of(key) for key in experiment.strategies if is_file(key)))
        if not files:
            self._show(experiment, path)
            return
        agreed = functools.partial(self._show, experiment, path)
        # Without its files it is another experiment, which Save must not write over the original.
        built_in = tuple(key for key in experiment.strategies if not is_file(key))
        declined = functools.partial(self._show, replace(experiment, strategies=built_in), None)
        dialogs.ask_to_run(self.tabs, files, agreed, declined)

    def _show(self, experiment: Experiment, path: Path | None) -> None:
        self.tabs.go_to(experiment.key).state.open(experiment, path)
        if path:
            self.preferences.add_recent(path)

    def save(self) -> None:
        if path := self.tabs.front.state.document.path:
            self._write(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        document = self.tabs.front.state.document
        name = document.path.name if document.path else f"{document.puzzle.key}.toml"
        dialogs.ask_for_path(self.tabs, self.preferences, "Save the experiment", EXPERIMENT_FILES, self._write, name)

    def _write(self, path: Path) -> None:
        state = self.tabs.front.state
        with self._reporting():
            experiment_file.write(path, state.snapshot())
            state.document.path = path
            state.document.changed.emit()
            self.preferences.add_recent(path)
            state.document.told.emit(f"Saved {path.name}.")

    # Deals.

    def browse_deal(self) -> None:
        dialogs.ask_for_path(self.tabs, self.preferences, "Open a deal", DEAL_FILES, self.open_deal)

    def open_deal(self, path: Path) -> None:
        with self._reporting():
            self.tabs.front.state.deals.enter(disk.read_text(path))

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Whatever was pasted or dropped: a deal's text, or a deal, experiment or strategy file."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if paths:
            self.open_any(paths[0], self.open_deal)
        else:
            with self._reporting():
                self.tabs.front.state.deals.enter(data.text() if data else "")
