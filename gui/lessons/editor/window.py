"""The lesson editor's window. Closing it only puts it away: the lesson stays until another replaces it."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from core.experiments.lessons.lesson import Lesson
from core.files import lesson_file
from core.files.lesson_step import PICTURE, showable, with_subject
from core.model.errors import Refusal
from gui.common import dialogs
from gui.common.actions import OwnKeys, action, action_button, key_name
from gui.common.dialogs import Then, do_nothing
from gui.common.file_document import StoredFile
from gui.common.preferences import Preferences
from gui.common.saving import Saver
from gui.common.theme import ordinary_text_size
from gui.common.widgets import Notice, column, holding, label, resize_within_screen, row, with_unsaved_mark
from gui.lessons.editor.add_dialog import AddDialog, place_on_screen, steps_of
from gui.lessons.editor.fields import StepList
from gui.lessons.editor.form import LessonForm
from gui.lessons.editor.preview import Preview
from gui.models.lesson_document import NEW, LessonDocument
from gui.models.tab_state import TabState

HELD_UP = "Mend the text first, or press Esc to put it back."
WIDE = 75  # In sizes of type: from this width, the preview has a column of its own.


class EditorCommands(QObject):
    """The editor's commands, with their keys. The windows carry out `new`, `open`, `take_view` and `play`."""

    def __init__(self, document: LessonDocument, saver: Saver, preferences: Preferences) -> None:
        super().__init__(document)
        self._document = document

        def typed(run: Callable[..., object], *arguments: object) -> Callable[[], object]:
            return functools.partial(self.carry_out, run, *arguments)

        add = functools.partial(action, self)
        self.new = add("New", None, "Ctrl+N", tip="Begin another lesson ({key})")
        self.open = add("Open", None, "Ctrl+O", short="Open…", tip="Open a lesson to edit ({key})")
        self.save = add("Save", saver.save, "Ctrl+S", tip="Save the lesson ({key})")
        self.save_as = add(
            "Save As", saver.save_as, "Ctrl+Shift+S", short="Save as…", tip="Save it under another name ({key})"
        )
        self.undo = add("Undo", document.undo, "Ctrl+Z", tip="Undo the last change ({key})")
        self.redo = add("Redo", document.redo, "Ctrl+Shift+Z", "Ctrl+Y", tip="Redo it ({key})")
        self.up = add("Up", typed(self._move, -1), "Alt+Up", tip="Move this step earlier ({key}), or drag it")
        self.down = add("Down", typed(self._move, 1), "Alt+Down", tip="Move this step later ({key}), or drag it")
        self.remove = add("Remove", document.remove, tip="Remove this step (Delete, in the list)")
        add_blank = typed(lambda: document.add_blank(preferences.look.base))
        self.blank = add("New step", add_blank, "Ctrl+M", tip="Add a step of words alone, after this one ({key})")
        self.duplicate = add("Duplicate", typed(document.duplicate), "Ctrl+D", tip="Add a copy of this step ({key})")
        self.take_view = add("Take the simulator’s game", tip="Use the settings, deal and view that its tab has now")
        self.play = add("Play from here", None, "Ctrl+Return", tip="Read the lesson from this step ({key})")

    @property
    def all(self) -> list[QAction]:
        return self.findChildren(QAction)

    def carry_out(self, run: Callable[..., object], *arguments: object) -> None:
        """Makes a change once all that is typed can be used, or says why it cannot be made."""
        try:
            if self._document.finish_typing():
                run(*arguments)
        except Refusal as refusal:
            self._document.refused.emit(refusal)

    def _move(self, by: int) -> None:
        self._document.move(self._document.place + by)

    def refresh(self) -> None:
        document = self._document
        count = len(document.lesson.steps)
        for needs_a_step in (self.save, self.save_as, self.remove, self.duplicate, self.take_view, self.play):
            needs_a_step.setEnabled(count > 0)
        self.up.setEnabled(document.place > 0)
        self.down.setEnabled(document.place < count - 1)
        self.undo.setEnabled(document.history.canUndo())
        self.redo.setEnabled(document.history.canRedo())


class LessonEditor(QWidget):
    """The window, which never runs a strategy file. Playing the lesson asks first."""

    def __init__(self, parent: QWidget, preferences: Preferences, add_view: QAction) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._main_window = parent
        self._preferences = preferences
        self.document = document = LessonDocument(self)
        self.saver = Saver(self, document, preferences)
        self.commands = commands = EditorCommands(document, self.saver, preferences)
        self.notice = Notice()
        self.steps = StepList()
        self.form = LessonForm(document, commands.take_view)
        self.preview = Preview(document)
        self._lay_out(add_view)
        self._add_keys(add_view)

        self.steps.chosen.connect(self.choose)
        self.steps.dropped.connect(self._drop)
        self.steps.removal_asked.connect(commands.remove.trigger)
        commands.new.triggered.connect(lambda: self.saver.ask_before_losing(functools.partial(self._show, NEW)))
        commands.open.triggered.connect(self._browse)
        self.saver.wanted.connect(self.present)
        document.typing.append(self._check_text)
        document.told.connect(lambda text: self.notice.say(text))
        document.refused.connect(self._refuse)
        document.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self, add_view: QAction) -> None:
        commands = self.commands

        def buttons(*actions: QAction | None) -> QHBoxLayout:
            return row(*(action_button(command) if command else None for command in actions))

        top = buttons(commands.new, commands.open, commands.save, commands.save_as, None, commands.undo, commands.redo)
        adding = buttons(add_view, commands.blank, None)
        moving = buttons(commands.up, commands.down, commands.duplicate, commands.remove, None)
        self._left = column(self.steps, adding, moving)
        self._left.setStretchFactor(self.steps, 1)
        self._how_to_begin = label(
            "Set up the simulator to show what you want to talk about, and choose “Add this view” "
            f"({key_name(add_view.shortcut())}). Each view becomes a step. “New step” begins with words alone.",
            "muted",
        )
        self._how_to_begin.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(self.form, self._how_to_begin, self.form.problem, self.form.remarks)
        middle.setStretchFactor(self.form, 1)
        middle.setStretchFactor(self._how_to_begin, 1)
        words = holding(middle)
        self._columns = row(holding(self._left), words, spacing=14)
        self._columns.setStretch(0, 5)
        self._columns.setStretch(1, 7)
        title = row(label("Lesson", wrap=False), self.form.lesson_title, action_button(commands.play, "primary"))
        layout = column(top, title, self._columns, self.notice, spacing=10)
        layout.setStretchFactor(self._columns, 1)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.setLayout(layout)
        size = ordinary_text_size()  # Not the present size, which may be that of presentation mode.
        words.setMinimumSize(24 * size, 21 * size)
        resize_within_screen(self, QSize(98 * size, 46 * size))
        self._place_preview()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_preview()

    def _place_preview(self) -> None:
        """Puts the preview beside the form, or above the list where there is no room for that."""
        is_wide = self.width() >= WIDE * ordinary_text_size()
        home, place, share = (self._columns, 2, 10) if is_wide else (self._left, 0, 1)
        if home.indexOf(self.preview) < 0:
            for layout in (self._columns, self._left):
                layout.removeWidget(self.preview)
            home.insertWidget(place, self.preview, share)

    def _add_keys(self, add_view: QAction) -> None:
        keys = OwnKeys(self)
        for command in (*self.commands.all, add_view):
            for key in command.shortcuts():
                keys.add(key.toString(), command.trigger)
        keys.add("Ctrl+W", self.close)
        keys.add("Esc", lambda: self.document.put_text_back() if self.document.problem else self.close())

    def present(self) -> None:
        if self.isHidden():
            self.steps.setFocus()
        self.show()
        self.raise_()
        self.activateWindow()

    def add_view(self, state: TabState) -> None:
        if self.document.finish_typing():
            dialog = AddDialog(self if self.isActiveWindow() else self._main_window, state, self.document)
            dialog.accepted.connect(lambda: self._tell_added(state))
            dialog.open()

    def take_view(self, state: TabState) -> None:
        """Gives the chosen step the tab's game. It keeps its subject if it can, unless another fills the tab."""
        shown, views = self.document.lesson.steps[self.document.place].shown, steps_of(state)
        view = views[place_on_screen(state, views)]
        can_stay = with_subject(PICTURE, shown) in showable(view.experiment).values()
        if can_stay and not state.filled_in_sight:
            as_it_was = replace(view, shown=replace(shown, prisoner=None, step=0))  # No tab shows words alone.
            view = next((one for one in views if one.shown.subject == shown.subject), as_it_was)
        self.commands.carry_out(self.document.take_view, view)

    def _tell_added(self, state: TabState) -> None:
        if self.isHidden():
            where = "" if state.preferences.presenting else " To play or save it, choose Lesson > Edit My Lesson."
            state.document.told.emit(f"Added step {self.document.place + 1} to your lesson.{where}")

    def choose(self, place: int) -> None:
        if self.document.finish_typing():
            self.document.choose(place)
        else:
            QTimer.singleShot(0, self, self._refresh)  # Once the list has finished choosing.

    def _drop(self, place: int) -> None:
        if self.document.finish_typing():
            self.document.move(place)
        self._refresh()

    def _check_text(self) -> bool:
        """Says whether the text can be used. If not, it holds up any command that would go on without it."""
        if self.document.problem:
            self.present()
            self.form.go_to_problem()
            self.notice.say(HELD_UP)
        return not self.document.problem

    # Opening.

    def open_copy(self, lesson: Lesson, place: int, then: Then) -> None:
        def go_on() -> None:
            self._show(lesson, place=place)
            self.notice.say("This is a copy. Save it to keep your changes; the built-in lesson stays as it is.")
            then()

        self.saver.ask_before_losing(go_on)

    def _browse(self) -> None:
        dialogs.ask_for_path(self, self._preferences, "Open a lesson to edit", self.document.file_types, self.open)

    def open(self, path: Path, place: int = 0, then: Then = do_nothing) -> None:
        def go_on() -> None:
            try:
                file = StoredFile.read(path)  # Only now, as it may just have been saved.
                self._show(lesson_file.loads(file.text, path.name, path.parent), file, place)
            except Refusal as refusal:
                self._refuse(refusal)
            else:
                self._preferences.add_recent(path)
                then()

        self.saver.ask_before_losing(go_on)

    # Showing the document.

    def _show(self, lesson: Lesson, file: StoredFile | None = None, place: int = 0) -> None:
        self.notice.hide()
        self.document.open(lesson, file, place)

    def _refuse(self, refusal: Refusal) -> None:
        self.notice.say(refusal.for_window(), problem=True)

    def _refresh(self) -> None:
        document = self.document
        self.steps.show_steps(document.lesson, document.place)
        self.form.refresh()
        self.form.setVisible(bool(document.step))
        self.preview.setVisible(bool(document.step))
        self._how_to_begin.setVisible(not document.step)
        name = document.path.name if document.path else "New lesson"
        self.setWindowTitle(f"{with_unsaved_mark(name)} – Edit My Lesson")
        self.setWindowModified(document.modified)
        self.commands.refresh()
        if not document.problem and self.notice.text.text() == HELD_UP:
            self.notice.hide()
