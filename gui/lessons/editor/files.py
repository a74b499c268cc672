"""Opening and saving the editor's lesson, asking before it is lost, and keeping it when there is no time to ask."""

import functools
import sys
import time
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from core.experiments.lessons.lesson import Lesson
from core.files import disk, lesson_file
from core.files.experiment_file import ChangedElsewhere
from core.model.errors import Refusal
from gui.common import dialogs
from gui.common.dialogs import Then, do_nothing
from gui.common.preferences import Preferences
from gui.common.widgets import Notice
from gui.editor.drafts import Draft, Drafts
from gui.models.lesson_document import NEW, LessonDocument

LESSON_FILES = "Lessons (*.toml);;All files (*)"


class Typing(Protocol):
    @property
    def has_refused_text(self) -> bool: ...

    def finish_typing(self) -> bool: ...


class LessonFiles:
    """None of this runs a strategy file. Playing the lesson asks first."""

    def __init__(
        self, window: QWidget, typing: Typing, document: LessonDocument, preferences: Preferences, drafts: Drafts
    ) -> None:
        self._window = window
        self._typing = typing
        self._document = document
        self._preferences = preferences
        self._drafts = drafts
        self._draft_is_unread = False  # It is then left for the next launch.
        self.notice = Notice()

    @property
    def unsaved(self) -> bool:
        return self._document.modified or self._typing.has_refused_text

    def ask_before_losing(self, then: Then) -> None:
        """Only if there is something to lose."""
        if self.unsaved:
            dialogs.ask_to_save(self._window, self._document.path, "lesson", functools.partial(self.save, then), then)
        else:
            then()

    # Opening.

    def new(self) -> None:
        self.ask_before_losing(functools.partial(self._show, NEW))

    def copy(self, lesson: Lesson, place: int, then: Then) -> None:
        def go_on() -> None:
            self._show(lesson, place=place)
            self.notice.say("This is a copy. Save it to keep your changes; the built-in lesson stays as it is.")
            then()

        self.ask_before_losing(go_on)

    def browse(self) -> None:
        dialogs.ask_for_path(self._window, self._preferences, "Open a lesson to edit", LESSON_FILES, self.open)

    def open(self, path: Path, place: int = 0, then: Then = do_nothing) -> None:
        def go_on() -> None:
            if read := self._read(path):  # Again, as it may just have been saved.
                lesson, text = read
                self._show(lesson, path, text, place)
                self._preferences.add_recent(path)
                then()

        if self._read(path):
            self.ask_before_losing(go_on)

    def _read(self, path: Path) -> tuple[Lesson, str] | None:
        try:
            text = disk.read_text(path)
            return lesson_file.loads(text, path.name, path.parent), text
        except Refusal as refusal:
            self.notice.say(refusal.for_window(), problem=True)
            return None

    def _show(self, lesson: Lesson, path: Path | None = None, text: str = "", place: int = 0) -> None:
        self.notice.hide()
        self._document.open(lesson, path, text)
        self._document.choose(place)
        self.drop_draft()

    # Saving.

    def save(self, then: Then = do_nothing) -> None:
        if self._document.path is None:
            self.save_as(then)
        elif self._typing.finish_typing():
            self._write(then, self._document.path)

    def save_as(self, then: Then = do_nothing) -> None:
        if self._typing.finish_typing():
            name = str(self._document.path or "lesson.toml")
            write = functools.partial(self._write, then)
            dialogs.ask_for_path(self._window, self._preferences, "Save the lesson", LESSON_FILES, write, name)

    def _write(self, then: Then, path: Path, over_changes: bool = False) -> None:
        try:
            self._document.save(path, over_changes)
        except ChangedElsewhere as clash:
            replace = functools.partial(self._write, then, path, over_changes=True)
            dialogs.ask_to_replace(self._window, str(clash), "lesson", functools.partial(self.save_as, then), replace)
        except Refusal as refusal:
            self.notice.say(refusal.for_window(), problem=True)
        else:
            self._preferences.add_recent(path)
            self.drop_draft()
            self.notice.say(f"Saved {path.name}.")
            then()

    # The draft.

    def keep_draft(self) -> None:
        document = self._document
        if not document.modified:
            self.drop_draft()
            return
        try:
            text = lesson_file.dumps(document.lesson, document.path and document.path.parent, document.typed_in)
            self._drafts.keep(Draft(text, str(document.path or ""), document.known_text))
        except Refusal as refusal:
            print(f"cellmates: could not keep the unsaved lesson. {refusal}", file=sys.stderr)

    def drop_draft(self) -> None:
        if not self._draft_is_unread:
            self._drafts.drop()

    def restore_draft(self) -> None:
        draft = self._drafts.take_orphan()
        if draft is None:
            return
        path = Path(draft.path) if draft.path else None
        try:
            lesson = lesson_file.loads(draft.text, "that lesson", path and path.parent)
        except Refusal as refusal:
            self._set_aside(draft, refusal)
            return
        self._document.open(lesson, path, draft.original, is_saved=False)
        self.notice.say("This lesson was still unsaved when Cellmates was stopped.", lasting=True)

    def _set_aside(self, draft: Draft, refusal: Refusal) -> None:
        """As a file that can be mended by hand, since an experiment that it names may only have been moved."""
        file = self._drafts.folder / f"unsaved-lesson-{time.time_ns()}.toml"
        cause = f"A lesson was unsaved when Cellmates was stopped, and cannot be opened. {refusal}"
        try:
            disk.write_whole(file, draft.text.encode(errors="replace"))
        except Refusal:
            self._draft_is_unread = True
            self.notice.say(cause, problem=True)
        else:
            self._drafts.drop()
            self.notice.say(f"{cause} Its text is in {file}.", problem=True)
