"""The window's commands for making a lesson. The editor is not loaded until one is used, or a draft is waiting."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from core.puzzles import catalog
from gui.common.actions import action
from gui.editor.drafts import Drafts
from gui.shell.lessons import Lessons
from gui.shell.tabs import Tabs

if TYPE_CHECKING:  # These would slow the launch.
    from core.experiments.lessons.lesson import Lesson
    from gui.lessons.editor.window import LessonEditor

UNSAVED_NAME = "my lesson"


class MyLesson(QObject):
    def __init__(self, window: QWidget, tabs: Tabs, lessons: Lessons) -> None:
        super().__init__(window)
        self._window = window
        self._tabs = tabs
        self._lessons = lessons
        self._drafts = Drafts(tabs.preferences, "lesson")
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
        QTimer.singleShot(0, self, self._restore)

    @property
    def editor(self) -> "LessonEditor":
        if self._editor is None:
            from gui.lessons.editor.window import LessonEditor

            self._editor = LessonEditor(self._window, self._tabs.preferences, self._drafts, self.add_view)
            self._editor.commands.play.triggered.connect(self._play)
        return self._editor

    def _restore(self) -> None:
        if not self._drafts.count_orphans():
            return
        self.editor.files.restore_draft()
        self._editor_made_way = self._lessons.page is not None
        self.editor.setVisible(not self._editor_made_way)
        self._window.activateWindow()

    def _add_view(self) -> None:
        state = self._tabs.front.state
        if state.document.finish_typing():
            self.editor.add_view(state)

    def _play(self) -> None:
        document = self.editor.document
        if self.editor.finish_typing():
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
        elif name in catalog.KEYS:
            editor.files.copy(player.lesson, player.place, then=self._leave_for_the_editor)
        else:
            editor.files.open(Path(name).absolute(), player.place, then=self._leave_for_the_editor)

    def _leave_for_the_editor(self) -> None:
        self._lessons.leave()
        self.editor.present()

    def _follow(self) -> None:
        """The editor would cover the lesson that it plays, so it makes way until that is left."""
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

    # Closing.

    @property
    def unsaved(self) -> bool:
        return self._editor is not None and self._editor.files.unsaved

    def ask_before_losing(self, then: Callable[[], object]) -> None:
        if self.unsaved:
            self.editor.present()
            self.editor.files.ask_before_losing(then)
        else:
            then()

    def put_away(self, with_draft: bool) -> None:
        """`with_draft` is for an end that leaves no time to ask about unsaved work."""
        if self._editor is None:
            return
        self._editor.hide()
        if with_draft:
            self._editor.files.keep_draft()
        else:
            self._editor.files.drop_draft()
