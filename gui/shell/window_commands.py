"""The commands that belong to the whole window, with their keys. Any that needs a tab takes the one in front."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QPainter, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from gui.common.actions import action, switch
from gui.common.preferences import THEMES
from gui.models.tab_state import TabState
from gui.shell import about, copying
from gui.shell.lessons import Lessons
from gui.shell.tabs import Documents, Tabs


class WindowCommands(QObject):
    def __init__(self, window: QMainWindow, tabs: Tabs, documents: Documents, lessons: Lessons) -> None:
        super().__init__(window)
        self._lessons = lessons
        self._tabs = tabs
        self._preferences = tabs.preferences
        self._add_file_commands(window, tabs, documents)
        self._add_copy_commands()
        self._add_view_commands(tabs)
        self.blank = action(self, "Blan&k the Screen", lambda: BlankScreen(window), "B", ".")
        self.shortcuts = action(self, "&Keyboard Shortcuts", lambda: about.show_shortcuts(window), "Ctrl+/")
        self.about = action(self, "&About Cellmates", lambda: about.show_about(window))
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        window.addActions(self.findChildren(QAction))  # Their keys must work while the menu bar is hidden.
        self._preferences.changed.connect(self._refresh)
        lessons.changed.connect(self._refresh)
        self._refresh()

    def _add_file_commands(self, window: QMainWindow, tabs: Tabs, documents: Documents) -> None:
        add = functools.partial(action, self)
        self.open = add("&Open…", documents.browse, "Ctrl+O")
        self.save = add("&Save", lambda: tabs.front_saver.save(), "Ctrl+S")
        self.save_as = add("Save &As…", lambda: tabs.front_saver.save_as(), "Ctrl+Shift+S")
        self.close = add("&Close", documents.close, "Ctrl+W")
        self.recover = add("Reco&ver Unsaved Work…")
        self.open_strategy = add("Open S&trategy…", lambda: tabs.front.strategy_files.browse())
        self.open_deal = add("Open &Deal…", documents.browse_deal)
        self.paste = add("&Paste Deal", documents.paste, "Ctrl+V")
        # On X11 a text field keeps Ctrl+E for itself.
        export = self._in_front(self._export)
        self.export = add("&Export…", export, "Ctrl+Shift+E", "Ctrl+E")
        self.export_worksheet = add("Export &Worksheet…", self._in_front(self._export_worksheet))
        self.export_slides = add("&Export Slides…", self._export_lesson, "Ctrl+Shift+E")
        self.export_web_page = add("Export &Web Page…", lambda: self._export_lesson(as_web_page=True))
        self.quit = add("&Quit", window.close, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _export(self, state: TabState) -> None:
        from gui.shell.export_dialog import ExportDialog  # With pyqtgraph, which would slow the launch.

        ExportDialog(self._tabs.front, state).open()

    def _export_worksheet(self, state: TabState) -> None:
        from gui.shell.worksheet_dialog import WorksheetDialog

        WorksheetDialog(self._tabs.front, state).open()

    def _export_lesson(self, as_web_page: bool = False) -> None:
        from gui.shell.slides_dialog import SLIDES, WEB_PAGE, export_lesson

        if page := self._lessons.page:
            export_lesson(self._lessons, self._preferences, page.player.lesson, WEB_PAGE if as_web_page else SLIDES)

    def _add_copy_commands(self) -> None:
        add, in_front = functools.partial(action, self), self._in_front
        self.copy_picture = add("Copy P&icture", in_front(copying.copy_figure, "picture"))
        self.copy_plot = add("Copy Convergence P&lot", in_front(copying.copy_figure, "convergence"))
        self.copy_command = add("Copy as Co&mmand", in_front(copying.copy_plot_command), "Ctrl+Shift+C")
        self.copy_trial_command = add("Copy &Trial as Command", in_front(copying.copy_trial_command))

    def _in_front(self, run: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """Makes a command that runs on the tab in front, once what is typed there has been taken and drawn."""

        def command() -> None:
            state = self._tabs.front.state
            if state.document.finish_typing():
                state.playback.when_ready(lambda: run(state, *arguments))

        return command

    def _add_view_commands(self, tabs: Tabs) -> None:
        choose = self._preferences.choose
        self.go_to_tab = [
            action(self, tab.state.puzzle.title, functools.partial(self._go_to_tab, place), f"Ctrl+{place + 1}")
            for place, tab in enumerate(tabs.all)
        ]
        self.present = switch(
            self,
            "&Presentation Mode",
            functools.partial(choose, "presenting"),
            "F5",
            "F11",
            short="Leave",
            tip="Leave presentation mode ({key})",
        )
        self.examples = action(
            self, "Choose an E&xample…", None, "Ctrl+Shift+X", short="Examples", tip="Open an example ({key})"
        )
        self.count_from_zero = switch(self, "Count from &0", functools.partial(choose, "from_zero"))
        self.themes = {}
        group = QActionGroup(self)
        for theme in THEMES:
            self.themes[theme] = action(self, f"&{theme.capitalize()}", functools.partial(choose, "theme", theme))
            self.themes[theme].setCheckable(True)
            group.addAction(self.themes[theme])

    def _go_to_tab(self, place: int) -> None:
        self._lessons.leave()
        self._tabs.setCurrentIndex(place)

    def _refresh(self) -> None:
        in_lesson = self._lessons.page is not None
        of_files = (self.save, self.save_as, self.close, self.open_strategy, self.open_deal, self.paste)
        of_copying = (self.copy_picture, self.copy_plot, self.copy_command, self.copy_trial_command)
        for needs_a_tab in (*of_files, *of_copying, self.export, self.export_worksheet):
            needs_a_tab.setEnabled(not in_lesson)
        self.export_slides.setVisible(in_lesson)
        self.export_web_page.setVisible(in_lesson)
        self.blank.setEnabled(in_lesson or self._preferences.presenting)
        self.present.setChecked(self._preferences.presenting)
        self.count_from_zero.setChecked(self._preferences.from_zero)
        self.themes[self._preferences.theme].setChecked(True)


class BlankScreen(QWidget):
    """Blacks out the window, for a clicker's blank key. Any key or click ends it, and does nothing else."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName("Blank screen")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._had_focus = window.focusWidget()
        self.resize(window.size())
        self.show()
        self.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            if self._had_focus:
                self._had_focus.setFocus()
            self.close()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True
