"""A tab for each puzzle, set up as at the last launch, and opening things into them."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTabWidget

from core.experiments.experiment import Experiment
from core.files import disk, examples, experiment_file
from core.model.errors import Refusal
from core.model.randomness import new_seed
from core.model.strategy_file import is_file
from core.puzzles import catalog
from gui.common import dialogs
from gui.common.file_document import StoredFile
from gui.common.number_field import NumberField
from gui.common.preferences import Preferences
from gui.common.saving import Saver
from gui.models.document import Document, first_experiment
from gui.panels.deal_dialog import DEAL_FILES
from gui.shell.tab import Tab


class Tabs(QTabWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.tabBar().setAccessibleName("Puzzles")
        self.all: list[Tab] = []
        self.savers: dict[str, Saver] = {}
        for puzzle in catalog.PUZZLES:
            tab = Tab(self._remembered(puzzle.key), preferences)
            self.savers[puzzle.key] = saver = Saver(tab, tab.state.document, preferences, puzzle.key)
            saver.wanted.connect(functools.partial(self.setCurrentWidget, tab))
            tab.state.document.edited.connect(self._mark_unsaved)
            tab.state.run.set_full_speed(preferences.recall(f"full_speed/{puzzle.key}", False))
            self.all.append(tab)
            self.addTab(tab, puzzle.title)
        self.setCurrentIndex(preferences.recall("tab", 0) % len(self.all))
        self.currentChanged.connect(self._keep_focus_out_of_fields)

    @property
    def front(self) -> Tab:
        return self.all[self.currentIndex()].build()

    @property
    def front_saver(self) -> Saver:
        return self.savers[self.front.state.puzzle.key]

    def of(self, key: str) -> Tab:
        return self.all[catalog.KEYS.index(key)].build()

    def go_to(self, key: str) -> Tab:
        self.setCurrentWidget(self.of(key))
        return self.front

    def _keep_focus_out_of_fields(self) -> None:
        """Moves the focus on from a tab's first control, where Qt puts it."""
        focus = self.window().focusWidget()
        if isinstance(focus, NumberField) and not focus.typed:
            self.front.take_focus()

    def _mark_unsaved(self) -> None:
        for place, tab in enumerate(self.all):
            text = tab.state.puzzle.title + ("*" if tab.state.document.modified else "")
            if text != self.tabText(place):
                self.setTabText(place, text)

    def _remembered(self, key: str) -> Experiment:
        """Returns the last settings, with a new seed. Never a strategy file, which must not run unasked."""
        with contextlib.suppress(Refusal):
            experiment = experiment_file.loads(self.preferences.recall(f"experiment/{key}", ""))
            if experiment.key == key and not any(map(is_file, experiment.strategies)):
                return replace(experiment, seed=new_seed())
        return first_experiment(key)

    def remember(self) -> None:
        remember = self.preferences.remember
        remember("tab", self.currentIndex())
        for tab in self.all:
            now = tab.state.experiment
            built_in = tuple(key for key in now.strategies if not is_file(key))
            plot = "convergence" if now.plot == "sweep" else now.plot  # The sweep's range is not kept.
            kept = Experiment(
                now.key, now.settings, built_in, now.trials, plot=plot, statistic=now.statistic, band=now.band
            )
            remember(f"experiment/{now.key}", experiment_file.dumps(kept))
            remember(f"full_speed/{now.key}", tab.state.run.full_speed)


class Documents(QObject):
    """Opens and closes experiments, and takes whatever is pasted or dropped on the window."""

    lesson_read = Signal(object, object)  # With its path.
    refused = Signal()

    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self.tabs, self.preferences = tabs, tabs.preferences

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refused.emit()
            self.tabs.front.state.document.refused.emit(refusal)

    # Experiments.

    def browse(self) -> None:
        dialogs.ask_for_path(
            self.tabs, self.preferences, "Open an experiment or a lesson", Document.file_types, self.open_file
        )

    def open_file(self, path: Path) -> None:
        from core.files import lesson_file  # It would slow the launch.

        with self._reporting():
            if lesson_file.is_lesson(disk.read_text(path)):
                self.lesson_read.emit(lesson_file.read(path), path)
            else:
                self.open(experiment_file.read(path), path)

    def open_any(self, path: Path, otherwise: Callable[[Path], None] | None = None) -> None:
        if is_file(path.name):
            self.tabs.front.strategy_files.offer(path)
        elif otherwise and path.suffix.lower() != ".toml":
            otherwise(path)
        else:
            self.open_file(path)

    def open_example(self, name: str) -> None:
        self.open(examples.load(name), None)

    def open(self, experiment: Experiment, path: Path | None) -> None:
        def go_on() -> None:
            with self._reporting():
                if path and path.is_file():  # It is read again, as it may have changed while the user was asked.
                    file = StoredFile.read(path)
                    self._ask_about_code(experiment_file.loads(file.text, str(path), path.parent), file)
                else:
                    self._ask_about_code(experiment, None)

        self.tabs.savers[experiment.key].ask_before_losing(go_on)

    def open_agreed(self, experiment: Experiment, then: Callable[[], object]) -> None:
        """Opens an experiment whose strategy files the user has already agreed to run."""

        def go_on() -> None:
            self._show(experiment, None)
            then()

        self.tabs.savers[experiment.key].ask_before_losing(go_on)

    def _ask_about_code(self, experiment: Experiment, file: StoredFile | None) -> None:
        """Shows the experiment. Code that it names is loaded only if the user agrees."""
        code = experiment.strategy_files
        if not code:
            self._show(experiment, file)
            return
        agreed = functools.partial(self._show, experiment, file)
        # Without its files it is another experiment, which Save must not write over the original.
        built_in = tuple(key for key in experiment.strategies if not is_file(key))
        declined = functools.partial(self._show, replace(experiment, strategies=built_in), None)
        dialogs.ask_to_run(self.tabs, code, agreed, declined)

    def _show(self, experiment: Experiment, file: StoredFile | None) -> None:
        self.tabs.go_to(experiment.key).state.open(experiment, file)
        if file:
            self.preferences.add_recent(file.path)

    def close(self) -> None:
        self.tabs.front_saver.ask_before_losing(self.tabs.front.state.close)

    # Deals.

    def browse_deal(self) -> None:
        dialogs.ask_for_path(self.tabs, self.preferences, "Open a deal", DEAL_FILES, self.open_deal)

    def open_deal(self, path: Path) -> None:
        with self._reporting():
            self.tabs.front.state.deals.enter(disk.read_text(path))

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Opens what was pasted or dropped: a deal's text, a deal or experiment file, or strategy files and folders."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        has_strategies = any(is_file(path.name) or os.path.isdir(path) for path in paths)
        if has_strategies and paths[0].suffix.lower() != ".toml":
            self.tabs.front.strategy_files.offer_all(paths)
        elif paths:
            self.open_any(paths[0], self.open_deal)
        else:
            with self._reporting():
                self.tabs.front.state.deals.enter(data.text() if data else "")
