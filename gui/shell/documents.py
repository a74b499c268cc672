"""What comes into the window and goes out of it: experiments, deals, commands and figures."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from core.experiments.command import command_line
from core.experiments.experiment import Experiment
from core.files import disk, examples, experiment_file
from core.model.errors import Refusal
from core.puzzles import catalog
from gui.common import dialogs
from gui.models.document import file_of
from gui.shell import export_dialog as export

if TYPE_CHECKING:
    from gui.shell.window import Window

EXPERIMENT_FILES = "Experiments (*.toml);;All files (*)"


class Documents:
    def __init__(self, window: Window) -> None:
        self.window, self.preferences = window, window.preferences

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.window.tab.refuse(refusal)

    def _tell(self, news: str) -> None:
        self.window.tab.document.told.emit(news)

    # Experiments.

    def browse(self) -> None:
        dialogs.ask_for_path(self.window, self.preferences, "Open an experiment", EXPERIMENT_FILES, self.open_file)

    def open_file(self, path: Path) -> None:
        with self._reporting():
            self.open(experiment_file.read(path), path)

    def open_any(self, path: Path, otherwise: Callable[[Path], None] | None = None) -> None:
        openers = {".toml": self.open_file, ".py": self.window.tab.strategy_files.offer}
        openers.get(path.suffix.lower(), otherwise or self.open_file)(path)

    def open_example(self, name: str) -> None:
        self.open(examples.load(name), None)

    def open(self, experiment: Experiment, path: Path | None) -> None:
        """Code that it names is loaded only if the user agrees."""
        own = [key for key in experiment.strategies if catalog.is_file(key)]
        without = replace(experiment, strategies=tuple(key for key in experiment.strategies if key not in own))
        if not own:
            self._show(experiment, path)
            return
        # Without its files it is another experiment, which Save must not write over the original.
        agreed, declined = functools.partial(self._show, experiment, path), functools.partial(self._show, without, None)
        dialogs.ask_to_run(self.window, list(dict.fromkeys(map(file_of, own))), agreed, declined)

    def _show(self, experiment: Experiment, path: Path | None) -> None:
        self.window.go_to(experiment.key).open(experiment, path)
        if path:
            self.preferences.add_recent(path)

    def save(self) -> None:
        path = self.window.tab.document.path
        self._write(path) if path else self.save_as()

    def save_as(self) -> None:
        document = self.window.tab.document
        name = document.path.name if document.path else f"{document.puzzle.key}.toml"
        dialogs.ask_for_path(self.window, self.preferences, "Save the experiment", EXPERIMENT_FILES, self._write, name)

    def _write(self, path: Path) -> None:
        tab = self.window.tab
        with self._reporting():
            experiment_file.write(path, tab.snapshot())
            tab.document.path = path
            tab.document.changed.emit()
            self.preferences.add_recent(path)
            self._tell(f"Saved {path.name}.")

    def copy_command(self, subcommand: str = "") -> None:
        """By default, the command for the plot that is chosen."""
        tab = self.window.tab
        experiment, page = tab.snapshot(), tab.measure.page
        if not subcommand:
            ready = {"sweep": experiment.sweep and "sweep", "proof": tab.proof.split()[0] and "prove"}
            subcommand = str(ready.get(page) or "simulate")
        played = {"show": [tab.document.watched], "prove": tab.proof.split()[0], "sweep": tab.document.chosen}
        keys = tuple(strategy.key for strategy in played.get(subcommand) or tab.document.fitting)
        with self._reporting():
            line = command_line(replace(experiment, strategies=keys), subcommand)
            QGuiApplication.clipboard().setText(line)
            self._tell(f"Copied: {line[:300]}")

    # Deals.

    def browse_deal(self) -> None:
        dialogs.ask_for_path(self.window, self.preferences, "Open a deal", dialogs.DEAL_FILES, self.open_deal)

    def open_deal(self, path: Path) -> None:
        with self._reporting():
            self.window.tab.deals.enter(disk.read_text(path))

    def copy_deal(self, form: str) -> None:
        if scene := self.window.tab.playback.scene:
            forms = scene.trial.game.puzzle.write_deal(scene.trial.deal, self.preferences.look.base)
            QGuiApplication.clipboard().setText(forms[form])
            self._tell(f"Copied the deal as {form}.")

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Whatever was pasted or dropped: a deal's text, or a deal, experiment or strategy file."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if paths:
            self.open_any(paths[0], self.open_deal)
        else:
            with self._reporting():
                self.window.tab.deals.enter(data.text() if data else "")

    # Figures.

    def export(self) -> None:
        export.ExportDialog(self.window.tab).open()

    def copy_figure(self, subject: str) -> None:
        tab = self.window.tab
        if subject in export.subjects(tab):
            figure = export.figure_of(tab, subject, tab.snapshot().title)
            export.copy(figure, figure.page)
            self._tell("Copied the figure.")
