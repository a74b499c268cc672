"""The main window: its tabs and menus, presentation mode, and what is kept from one launch to the next."""

import functools

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from core.model.errors import Refusal
from gui.common import theme
from gui.common.dialogs import Then
from gui.common.preferences import Preferences
from gui.common.recovery import LeftWork, claim_left_work
from gui.common.saving import Saver
from gui.common.widgets import FocusRings, application, holding, row, with_unsaved_mark
from gui.models.tab_state import TabState
from gui.models.worker import Worker
from gui.panels.figure_tools import FigureRequest
from gui.panels.presenter_bar import PresenterBar
from gui.shell import about, copying
from gui.shell.lessons import Lessons, MyLesson
from gui.shell.menus import Menus
from gui.shell.recovery_dialog import RecoveryDialog
from gui.shell.resting_buttons import RestingButtons
from gui.shell.tab import Tab
from gui.shell.tabs import Documents, Tabs
from gui.shell.window_commands import BlankScreen, WindowCommands

TITLE_BAR_HEIGHT = 50  # At most.


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        QApplication.setWindowIcon(about.icon())
        self.preferences = preferences
        self._presenting = False
        self._may_close = False  # Once the user has answered for any unsaved work.
        # Connected before the tabs are, so that they measure the new type and not the old.
        preferences.changed.connect(self._apply_theme)
        self.tabs = Tabs(preferences)
        self.documents = Documents(self.tabs)
        self.lessons = Lessons(self.tabs, self.documents)
        self.setCentralWidget(self.lessons)
        self.commands = WindowCommands(self, self.tabs, self.documents, self.lessons)
        self.my_lesson = MyLesson(self, self.tabs, self.lessons)
        self.menus = Menus(self.menuBar(), self.tabs, self.commands, self.documents, self.lessons, self.my_lesson)
        self.presenter_bars: dict[Tab, PresenterBar] = {}
        self._buttons = RestingButtons(self)
        self._bars = row()
        self._corner = holding(self._bars)
        self.tabs.setCornerWidget(self._corner)

        for tab in self.tabs.all:
            tab.built.connect(self._add_presenter_bar)
            if tab.is_built:
                self._add_presenter_bar(tab)
            tab.state.document.edited.connect(self._refresh)
            tab.commands.settings.enabledChanged.connect(self._refresh)
        self.commands.recover.triggered.connect(self._show_left_work)
        self.commands.blank.triggered.connect(self._pause_while_blank)
        self.tabs.currentChanged.connect(self._refresh)
        self.lessons.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        self._apply_theme()  # Last, or each widget would be styled anew whenever it was put in another.
        self.setMinimumSize(780, 460)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        self.restoreGeometry(QByteArray.fromHex(preferences.recall("geometry", "").encode(errors="ignore")))
        self._refresh()
        FocusRings(self)
        self.tab.take_focus()
        QTimer.singleShot(0, self, self._offer_left_work)

    @property
    def tab(self) -> Tab:
        return self.tabs.front

    def show_on_screen(self) -> None:
        """Shows the window, maximised if the title bar would otherwise push its foot off the screen."""
        spare = self.screen().availableSize() - self.size()
        if spare.height() < TITLE_BAR_HEIGHT or spare.width() < 0:
            self.showMaximized()
        else:
            self.show()

    def _add_presenter_bar(self, tab: Tab) -> None:
        """Add it after the tab's panels are made, so that the Tab key reaches it after them."""
        bar = PresenterBar(tab.state, tab.commands, self.commands.examples, self.commands.present)
        self.presenter_bars[tab] = bar
        self._bars.addWidget(bar)
        bar.setVisible(tab is self.tab)

    def _apply_theme(self) -> None:
        theme.apply(application(), self.preferences.look)

    def _refresh(self) -> None:
        presenting = self.preferences.presenting
        self._show_title()
        for tab, bar in self.presenter_bars.items():
            bar.setVisible(tab is self.tab)
        self._corner.setVisible(self.tab.commands.settings.isEnabled())  # That is, while they are put away.
        if presenting != self._presenting:
            self._present(presenting)
        self._buttons.refresh()

    def _pause_while_blank(self) -> None:
        state = self.lessons.page.player.state if self.lessons.page else self.tab.state
        state.hold()
        self.findChildren(BlankScreen)[-1].destroyed.connect(state.release)

    def _show_title(self) -> None:
        document = self.tab.state.document
        name = document.path.name if document.path and not self.preferences.hidden else ""
        if self.lessons.page:
            name = self.lessons.page.player.lesson.title
        self.setWindowTitle(f"{with_unsaved_mark(name)} – Cellmates" if name else with_unsaved_mark("Cellmates"))
        self.setWindowModified(document.modified and not self.lessons.page)

    def _present(self, presenting: bool) -> None:
        self._remember_geometry()
        self._presenting = presenting
        self.menuBar().setVisible(not presenting)
        self._buttons.set_presenting(presenting)
        full_screen = Qt.WindowState.WindowFullScreen
        if presenting:
            # A spin box would take the clicker's keys for itself.
            (self.lessons.page or self.tab.watch.view).setFocus()
            self.setWindowState(self.windowState() | full_screen)
        else:
            self.setWindowState(self.windowState() & ~full_screen)

    def customEvent(self, event: QEvent) -> None:
        if isinstance(event, FigureRequest) and event.state.document.finish_typing():
            event.state.playback.when_ready(functools.partial(self._export, event.state, event.subject, event.copy))

    def _export(self, state: TabState, subject: str, copy: bool) -> None:
        from gui.shell.export_dialog import ExportDialog  # With pyqtgraph, which would slow the launch.

        if copy:
            copying.copy_figure(state, subject)
        elif state.can_export(subject):  # What was typed may have cleared it.
            ExportDialog(self.lessons.page or self.tab, state, subject).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.lessons.leave()
        self.documents.take(event.mimeData())

    def _remember_geometry(self) -> None:
        if not self._presenting:
            self.preferences.remember("geometry", bytes(self.saveGeometry().data()).hex())

    # Unsaved work.

    def _offer_left_work(self) -> bool:
        """Offers any work that was unsaved when a copy stopped, and says whether there is any."""
        for earlier in self.findChildren(RecoveryDialog):
            earlier.close()
        left = claim_left_work(self.preferences.recovery_folder)
        if left:
            RecoveryDialog(self, left, self._saver_for).show()
        return bool(left)

    def _show_left_work(self) -> None:
        if not self._offer_left_work():
            self.tab.notice.say("There is no unsaved work to recover.")

    def _saver_for(self, work: LeftWork) -> Saver:
        if work.kind == "lesson":
            return self.my_lesson.editor.saver
        if work.puzzle not in self.tabs.savers:
            raise Refusal("The recovery file is damaged.")
        tab = self.tabs.of(work.puzzle)
        return tab.strategy_files.editor.saver if work.kind == "strategy" else self.tabs.savers[work.puzzle]

    def remember(self) -> None:
        """Stores the preferences, and any unsaved work that the user has not given up."""
        self._remember_geometry()
        self.tabs.remember()
        self.preferences.flush()
        for saver in self.findChildren(Saver):
            if self._may_close:
                saver.recovery.delete()
            else:
                saver.recovery.write()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Asks about each document with unsaved work in turn. Cancelling any leaves them all open."""
        savers = self.findChildren(Saver)
        for saver in savers:
            saver.document.finish_typing()
        if not self._may_close and any(saver.document.unsaved for saver in savers):
            event.ignore()
            then: Then = self.close_without_asking
            for saver in reversed(savers):
                then = functools.partial(saver.ask_before_losing, then)
            then()
            return
        self.lessons.leave()
        for dialog in self.findChildren(RecoveryDialog):
            dialog.close()
        for child in self.findChildren(QWidget):
            if child.isWindow():
                child.hide()
        for worker in self.findChildren(Worker):
            worker.cancel()
        for tab in self.tabs.all:
            tab.state.playback.play(False)
        self.remember()
