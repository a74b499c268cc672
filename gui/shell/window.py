"""The main window: a tab for each puzzle, presentation mode, and what is remembered between launches."""

import contextlib
from dataclasses import replace

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QTabWidget

from core.experiments.experiment import Experiment
from core.files import experiment_file
from core.model.errors import Refusal
from core.model.randomness import new_seed
from core.puzzles import catalog
from gui.common import theme
from gui.common.preferences import Preferences
from gui.common.widgets import button, holding, label, retitle, row
from gui.models.document import first_experiment
from gui.models.worker import Worker
from gui.shell import about
from gui.shell.documents import Documents
from gui.shell.menus import Menus
from gui.shell.tab import Tab


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        QApplication.setWindowIcon(about.icon())
        self.preferences = preferences
        self._presenting = False
        # Connected before the tabs are, so that they measure the new type and not the old.
        preferences.changed.connect(self._apply_theme)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Puzzles")
        self.all_tabs = [Tab(self._remembered(puzzle.key), preferences) for puzzle in catalog.PUZZLES]
        for tab in self.all_tabs:
            self.tabs.addTab(tab, tab.document.puzzle.title)
            tab.setup.full_speed.setChecked(preferences.recall(f"full_speed/{tab.document.puzzle.key}", False))
        self.setCentralWidget(self.tabs)
        self.documents = Documents(self)
        self.menus = Menus(self)
        self._add_presenter_controls()
        for tab in self.all_tabs:
            tab.document.changed.connect(self._refresh)
            tab.run.changed.connect(self._show_run)
            tab.setup.full_speed.toggled.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        self._apply_theme()  # Last, or each widget would be styled anew whenever it was put in another.
        self.setMinimumSize(780, 460)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        self.restoreGeometry(QByteArray.fromHex(preferences.recall("geometry", "").encode(errors="ignore")))
        self.tabs.setCurrentIndex(preferences.recall("tab", 0) % len(self.all_tabs))
        self._refresh()
        self.tab.setup.start.setFocus()

    @property
    def tab(self) -> Tab:
        return self.all_tabs[self.tabs.currentIndex()]

    def show_on_screen(self) -> None:
        """A window as large as the screen would have its foot pushed off by the title bar."""
        spare = self.screen().availableSize() - self.size()
        self.showMaximized() if spare.height() < 50 or spare.width() < 0 else self.show()

    def go_to(self, key: str) -> Tab:
        self.tabs.setCurrentIndex([tab.document.puzzle.key for tab in self.all_tabs].index(key))
        return self.tab

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        theme.apply(app, self.preferences.look)

    def _add_presenter_controls(self) -> None:
        """With the settings and menus hidden, these few stay beside the tabs."""
        self.heading = label(role="muted", wrap=False)
        self.run = button("Run", "Play many trials, or pause (Ctrl+R)", lambda: self.tab.toggle_run(), "link")
        self.hide_answer = button("Hide the answer", "Ctrl+B", lambda: self.preferences.toggle("hidden"), "link")
        self.leave = button(
            "Leave", "Leave presentation mode (F5)", lambda: self.preferences.toggle("presenting"), "link"
        )
        self._presenter = holding(row(self.heading, self.run, self.hide_answer, self.leave, spacing=14))
        self._presenter.setContentsMargins(0, 0, 10, 0)
        self.tabs.setCornerWidget(self._presenter)

    def _show_run(self) -> None:
        retitle(self.run, self.tab.run.next_action)

    def _refresh(self) -> None:
        document, presenting = self.tab.document, self.preferences.presenting
        self.setWindowTitle(f"{document.path.name} – Cellmates" if document.path else "Cellmates")
        self.menus.refresh()
        self.heading.setText(document.puzzle.heading(document.experiment.rules))
        retitle(self.hide_answer, "Reveal the answer" if self.preferences.hidden else "Hide the answer")
        self._show_run()
        self._presenter.setVisible(presenting)
        if presenting != self._presenting:
            self._presenting = presenting
            self.menuBar().setVisible(not presenting)
            if presenting:
                self.preferences.remember("geometry", self._geometry())
                self.tab.watch.view.setFocus()  # A spin box would take the clicker's keys for itself.
            full = Qt.WindowState.WindowFullScreen
            self.setWindowState(self.windowState() | full if presenting else self.windowState() & ~full)

    def back_out(self) -> None:
        """Esc undoes the innermost thing: a search, a message, a prisoner's view, then presentation mode."""
        tab = self.tab
        if tab.deals.sought is not None:
            tab.deals.stop_search()
        elif tab.watch.notice.isVisible():
            tab.watch.notice.hide()
        elif tab.playback.prisoner is not None or tab.playback.moment.held is not None:
            tab.playback.go(None)
        else:
            self.preferences.choose("presenting", False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.take(event.mimeData())

    def _remembered(self, key: str) -> Experiment:
        """The last settings, with a new seed. Never a strategy file, which must not run unasked."""
        with contextlib.suppress(Refusal):
            experiment = experiment_file.loads(self.preferences.recall(f"experiment/{key}", ""))
            if experiment.key == key and not any(map(catalog.is_file, experiment.strategies)):
                return replace(experiment, seed=new_seed())
        return first_experiment(key)

    def _geometry(self) -> str:
        return bytes(self.saveGeometry().data()).hex()

    def remember(self) -> None:
        remember = self.preferences.remember
        if not self._presenting:
            remember("geometry", self._geometry())
        remember("tab", self.tabs.currentIndex())
        for tab in self.all_tabs:
            now = tab.document.experiment
            built_in = tuple(key for key in now.strategies if not catalog.is_file(key))
            kept = Experiment(
                now.key, now.settings, built_in, now.trials, plot=now.plot, figure=now.figure, band=now.band
            )
            remember(
                f"experiment/{now.key}",
                experiment_file.dumps(replace(kept, plot="convergence") if now.plot == "sweep" else kept),
            )
            remember(f"full_speed/{now.key}", tab.run.full_speed)
            if tab.strategy_files.opened:
                tab.strategy_files.opened.keep_draft()
        self.preferences.flush()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(tab.strategy_files.opened.close() for tab in self.all_tabs if tab.strategy_files.opened):
            event.ignore()
            return
        for worker in self.findChildren(Worker):
            worker.cancel()
        for tab in self.all_tabs:
            tab.playback.play(False)
        self.remember()
