"""Where each command stands in the menus: the window's own, among those of the tab in front."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from core.files import examples
from core.puzzles import catalog
from gui.common.actions import action, literal
from gui.common.preferences import Preferences
from gui.shell.lessons import Lessons, MyLesson
from gui.shell.tabs import Documents, Tabs
from gui.shell.window_commands import WindowCommands

if TYPE_CHECKING:
    from gui.lessons.commands import LessonCommands

Group = list[QAction]  # A line parts each from the next.


class Menus:
    def __init__(
        self,
        bar: QMenuBar,
        tabs: Tabs,
        commands: WindowCommands,
        documents: Documents,
        lessons: Lessons,
        mine: MyLesson,
    ) -> None:
        self._mine = mine
        self._lessons = lessons
        self._tabs = tabs
        self._commands = commands
        self._documents = documents
        self.file = bar.addMenu("&File")
        self.edit = bar.addMenu("&Edit")
        self.trial = bar.addMenu("&Trial")
        self.run = bar.addMenu("&Run")
        self.lesson = bar.addMenu("&Lesson")
        self.examples = ExamplesMenu(bar, tabs.preferences, documents.open_example)
        bar.addMenu(self.examples)
        commands.examples.triggered.connect(
            lambda: self.examples.drop_from_the_top_of(lessons, tabs.front.state.puzzle.key)
        )
        self.view = bar.addMenu("&View")
        self.help = bar.addMenu("&Help")

        self.all_lessons = QMenu("All Lesson&s", bar)
        for name, title in catalog.LESSONS.items():
            self.all_lessons.addAction(action(bar, title, functools.partial(lessons.open_built_in, name)))
        self.recent = QMenu("Open &Recent", bar)
        self.recent.aboutToShow.connect(self._list_recent)
        self.themes = QMenu("&Theme", bar)
        self.themes.addActions(list(commands.themes.values()))
        # Not only when it is opened: macOS hides a menu that is empty.
        self._list_recent()
        tabs.currentChanged.connect(lambda _: self._fill())
        lessons.changed.connect(self._fill)
        self._fill()

    def _groups_in_lesson(self, lesson: "LessonCommands") -> dict[QMenu, list[Group]]:
        window = self._commands
        return {
            self.file: [
                [window.open, self.recent.menuAction()],
                [window.export_slides, window.export_web_page],
                [window.quit],
            ],
            self.edit: [],
            self.trial: [],
            self.run: [],
            self.lesson: [
                [lesson.next, lesson.back, lesson.again, lesson.deal_again],
                lesson.chapters,
                [self.all_lessons.menuAction(), self._mine.edit_this],
                [lesson.explore, lesson.leave],
            ],
            self.view: [window.go_to_tab, [window.present, window.blank, self.themes.menuAction()]],
            self.help: [[window.shortcuts, window.about]],
        }

    def _groups(self) -> dict[QMenu, list[Group]]:
        if self._lessons.page:
            return self._groups_in_lesson(self._lessons.page.commands)
        window, tab = self._commands, self._tabs.front.commands
        return {
            self.file: [
                [window.open, self.recent.menuAction(), window.save, window.save_as, window.close, window.recover],
                [tab.new_strategy, tab.fill_in_table, window.open_strategy, window.open_deal],
                [window.export, window.export_worksheet],
                [window.quit],
            ],
            self.edit: [
                [tab.undo, tab.redo],
                [tab.enter_deal, window.paste, *tab.copy_deal],
                [window.copy_picture, window.copy_plot, window.copy_command, window.copy_trial_command],
            ],
            self.trial: [
                [tab.new_deal, tab.go_to_trial, tab.next_win, tab.next_loss, tab.find],
                [tab.play, tab.step_forward, tab.step_back, tab.back_out],
                [tab.play_yourself, tab.call_wrongly],
            ],
            self.run: [
                [tab.run, tab.one_more, tab.hundred_more, tab.reset, tab.full_speed],
                [tab.prove, tab.find_best],
            ],
            self.lesson: [[tab.lesson, self.all_lessons.menuAction()], [self._mine.add_view, self._mine.edit]],
            self.view: [
                window.go_to_tab,
                [tab.rules, tab.settings, window.examples],
                [tab.switch_view, tab.zoom_in, tab.zoom_out, tab.fit, tab.fill_tab, tab.sort],
                [window.present, window.blank, tab.hide_answer],
                [window.count_from_zero, tab.robbins, self.themes.menuAction()],
            ],
            self.help: [[window.shortcuts, window.about]],
        }

    def _fill(self) -> None:
        for menu, groups in self._groups().items():
            # Not `clear`, after which PySide takes the actions for dead.
            for old in menu.actions():
                menu.removeAction(old)
                if old.isSeparator():
                    old.deleteLater()
            for group in groups:
                if not menu.isEmpty():
                    menu.addSeparator()
                menu.addActions(group)
            menu.menuAction().setVisible(bool(groups))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._tabs.preferences.recent:
            self.recent.addAction(literal(path), functools.partial(self._documents.open_any, Path(path)))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)


_load_once = functools.cache(examples.load)  # For every window of the process.


class ExamplesMenu(QMenu):
    """A submenu for each puzzle, with its examples under their topics."""

    def __init__(self, parent: QWidget, preferences: Preferences, open_example: Callable[[str], object]) -> None:
        super().__init__("E&xamples", parent)
        self._preferences = preferences
        self.items: dict[str, QAction] = {}
        self._headings: list[QAction] = []
        self._titles: dict[QAction, tuple[str, str]] = {}  # As it is, and while the answer is hidden.
        self.submenus: dict[str, QMenu] = {}
        last_topic = None
        for name, topic in examples.topics().items():
            example = _load_once(name)
            if example.key not in self.submenus:
                self.submenus[example.key] = self.addMenu(example.puzzle.title)
            submenu = self.submenus[example.key]
            if (example.key, topic) != last_topic:
                last_topic = (example.key, topic)
                self._add_heading(submenu, topic)
            item = submenu.addAction("", functools.partial(open_example, name))
            self.items[name] = item
            number = sum(one in submenu.actions() for one in self.items.values())
            self._titles[item] = (f"{number}. {example.title}", f"{number}. {example.caption(without='seed')}")
        preferences.changed.connect(self._refresh)
        self._refresh()

    def _add_heading(self, submenu: QMenu, topic: str) -> None:
        """Adds a topic as a disabled item. macOS would leave out the words of `addSection`."""
        if not submenu.isEmpty():
            submenu.addSeparator()
        heading = submenu.addAction(literal(topic))
        heading.setEnabled(False)
        bold = heading.font()
        bold.setBold(True)
        heading.setFont(bold)
        self._headings.append(heading)

    def _refresh(self) -> None:
        hidden = self._preferences.hidden
        for heading in self._headings:
            heading.setVisible(not hidden)
        for item, (title, secret_title) in self._titles.items():
            item.setText(literal(secret_title if hidden else title))

    def drop_from_the_top_of(self, window: QWidget, puzzle: str) -> None:
        """Pops up with no menu bar: that puzzle’s examples, above the other puzzles."""
        menu = QMenu(window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.submenus[puzzle].actions())
        menu.addSeparator()
        menu.addActions([submenu.menuAction() for key, submenu in self.submenus.items() if key != puzzle])
        top_middle = window.rect().center()
        top_middle.setY(3 * window.fontMetrics().height())
        menu.popup(window.mapToGlobal(top_middle))
