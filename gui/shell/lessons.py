"""Lessons in the window: opening and leaving one, and the commands for making one."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.experiments.drawables import source_of
from core.puzzles import catalog
from gui.common import dialogs
from gui.common.actions import action, literal
from gui.shell.tabs import Documents, Tabs

if TYPE_CHECKING:  # These would slow the launch.
    from core.experiments.lessons.lesson import Lesson
    from gui.lessons.editor.window import LessonEditor
    from gui.lessons.page import LessonPage
    from gui.models.lesson_player import Bookmark

UNSAVED_NAME = "my lesson"


class Lessons(QStackedWidget):
    """Shows a lesson in place of the tabs, which are left just as they were."""

    changed = Signal()  # A lesson has been opened or left.

    def __init__(self, tabs: Tabs, documents: Documents) -> None:
        super().__init__()
        self.page: LessonPage | None = None
        self._tabs = tabs
        self._documents = documents
        self._preferences = tabs.preferences
        self.name = ""  # Under which the place in it is remembered: a built-in one's key, or a file's path.
        self._last: tuple[Lesson, Bookmark] | None = None  # So that a look at the simulator loses no bet.
        self.addWidget(tabs)
        tabs.currentChanged.connect(lambda _: self.leave())
        for tab in tabs.all:
            tab.commands.lesson.triggered.connect(functools.partial(self.open_built_in, tab.state.puzzle.key))
            tab.state.opened.connect(self.leave)
        documents.lesson_read.connect(self.open_file)
        documents.refused.connect(self.leave)  # Or the message would not be seen.

    def open_built_in(self, key: str) -> None:
        from core.files import lesson_file

        lesson = lesson_file.built_in(key)
        self._tabs.go_to(lesson.steps[0].experiment.key)
        self.open(lesson, key)

    def open_file(self, lesson: "Lesson", path: Path) -> None:
        self._preferences.add_recent(path)
        self.open(lesson, str(path))

    def open(self, lesson: "Lesson", name: str, place: int | None = None) -> None:
        """Opens a lesson at `place`, or where it was left. Code that it names runs only if the user agrees."""
        show = functools.partial(self._show, lesson, name, place)
        if lesson.strategy_files:
            dialogs.ask_to_run(self, lesson.strategy_files, show, declined=dialogs.do_nothing)
        else:
            show()

    def _show(self, lesson: "Lesson", name: str, place: int | None) -> None:
        from gui.lessons.page import LessonPage
        from gui.models.lesson_player import Bookmark

        self.leave()
        self.name = name
        bookmark = Bookmark(self._places.get(name, 0) if place is None else place)
        if place is None and self._last:
            last_lesson, as_left = self._last
            if last_lesson == lesson:
                bookmark = as_left
        self.page = page = LessonPage(lesson, self._preferences, bookmark)
        page.player.moved.connect(self._remember_place)
        page.commands.explore.triggered.connect(self._explore)
        page.commands.leave.triggered.connect(self.leave)
        page.escaped.connect(self._escape)
        if name in catalog.LESSONS:
            self._offer_next(page.commands.next_lesson, name)
        self.addWidget(page)
        self.setCurrentWidget(page)
        page.setFocus()
        self.changed.emit()

    def _offer_next(self, command: QAction, key: str) -> None:
        keys = list(catalog.LESSONS)
        following = keys[(keys.index(key) + 1) % len(keys)]
        command.setIconText(f"Next: {literal(catalog.LESSONS[following])}")
        command.setVisible(True)
        command.triggered.connect(functools.partial(self.open_built_in, following))

    def leave(self) -> None:
        page, self.page = self.page, None
        if page:
            self._last = (page.player.lesson, page.player.bookmark)
            self.removeWidget(page)
            page.close_down()
            self._tabs.front.take_focus()
            self.changed.emit()

    def _escape(self) -> None:
        if self._preferences.presenting:
            self._preferences.choose("presenting", False)
        else:
            self.leave()

    def _explore(self) -> None:
        assert self.page
        lesson_state = self.page.player.state
        shown = lesson_state.shown
        sweep = lesson_state.experiment.sweep if shown.plot == "sweep" else None
        experiment = replace(lesson_state.experiment, sweep=sweep, watch=lesson_state.document.wish_to_watch)

        def show_the_same() -> None:
            tab = self._tabs.of(experiment.key)
            tab.state.playback.end_first_look()
            state = tab.state
            state.show(replace(shown, filled="table" if shown.filled == "table" else ""))
            if source_of(state.puzzle, shown.subject) != "run":  # Its results may answer a question still to come.
                state.run.reset()

        self._documents.open_agreed(experiment, show_the_same)

    @property
    def _places(self) -> dict[str, int]:
        remembered: dict[str, object] = self._preferences.recall("lessons", {})
        return {name: place for name, place in remembered.items() if type(place) is int}

    def _remember_place(self) -> None:
        """Stores the step reached, for the next launch. A lesson that was finished begins again."""
        assert self.page
        player, places = self.page.player, self._places
        places[self.name] = 0 if player.is_last else player.place
        self._preferences.remember("lessons", places)


class MyLesson(QObject):
    """The commands for making a lesson. The editor is not loaded until one is used."""

    def __init__(self, window: QWidget, tabs: Tabs, lessons: Lessons) -> None:
        super().__init__(window)
        self._window = window
        self._tabs = tabs
        self._lessons = lessons
        self._editor: LessonEditor | None = None
        self._played: Lesson | None = None  # From the editor.
        self._editor_made_way = False
        self._was_presenting = False
        self.add_view = action(
            self,
            "&Add This View as a Step…",
            self._add_view,
            "Ctrl+Shift+N",
            short="Add this view…",
            tip="Add what the simulator shows, as the last step ({key})",
        )
        self.edit = action(self, "Edit &My Lesson", lambda: self.editor.present(), "Ctrl+Shift+L")
        self.edit_this = action(self, "E&dit This Lesson", self._edit_this, "Ctrl+Shift+L")
        window.addActions([self.add_view, self.edit, self.edit_this])  # For while the menu bar is hidden.
        lessons.changed.connect(self._follow)
        tabs.preferences.changed.connect(self._hide_from_the_class)
        self._follow()

    @property
    def editor(self) -> "LessonEditor":
        if self._editor is None:
            from gui.lessons.editor.window import LessonEditor

            self._editor = LessonEditor(self._window, self._tabs.preferences, self.add_view)
            self._editor.commands.play.triggered.connect(self._play)
            self._editor.commands.take_view.triggered.connect(self._take_view)
        return self._editor

    def _add_view(self) -> None:
        state = self._tabs.front.state
        if state.document.finish_typing():
            self.editor.add_view(state)

    def _take_view(self) -> None:
        state = self._tabs.front.state
        if state.document.finish_typing():
            self.editor.take_view(state)

    def _play(self) -> None:
        document = self.editor.document
        if document.finish_typing():
            self._played = replace(document.lesson)  # A copy, to tell it from the built-in one that it may be.
            self._lessons.open(self._played, str(document.path or UNSAVED_NAME), document.place)

    @property
    def _is_playing(self) -> bool:
        page = self._lessons.page
        return page is not None and page.player.lesson is self._played

    def _edit_this(self) -> None:
        assert self._lessons.page
        player, name = self._lessons.page.player, self._lessons.name
        editor = self.editor
        editor.present()
        if self._is_playing:
            editor.choose(player.place)
            self._lessons.leave()
        elif name in catalog.LESSONS:
            editor.open_copy(player.lesson, player.place, then=self._leave_for_the_editor)
        else:
            editor.open(Path(name).absolute(), player.place, then=self._leave_for_the_editor)

    def _leave_for_the_editor(self) -> None:
        self._lessons.leave()
        self.editor.present()

    def _follow(self) -> None:
        """Shows the commands that apply. The editor would cover a lesson that it plays, so it makes way."""
        is_reading = self._lessons.page is not None
        self.add_view.setEnabled(not is_reading)
        self.edit.setVisible(not is_reading)
        self.edit_this.setVisible(is_reading)
        if self._is_playing:
            self._editor_made_way = True
            self.editor.hide()
            self._window.activateWindow()
        elif self._editor_made_way:
            self._editor_made_way = False
            if not self._tabs.preferences.presenting:
                self.editor.present()

    def _hide_from_the_class(self) -> None:
        presenting = self._tabs.preferences.presenting
        if self._editor and presenting and not self._was_presenting:
            self._editor.hide()
        self._was_presenting = presenting
