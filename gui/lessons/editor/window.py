"""The lesson editor's window. Closing it only puts it away: the lesson stays until another replaces it."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from gui.common.actions import action_button, key_name
from gui.common.preferences import Preferences
from gui.common.theme import ordinary_text_size
from gui.common.widgets import column, holding, label, resize_within_screen, row, with_unsaved_mark
from gui.editor.drafts import Drafts
from gui.editor.keys import OwnKeys
from gui.lessons.editor.add_dialog import AddDialog
from gui.lessons.editor.commands import EditorCommands
from gui.lessons.editor.files import LessonFiles
from gui.lessons.editor.form import StepForm, TitleForm
from gui.lessons.editor.step_list import StepList
from gui.models.lesson_document import LessonDocument
from gui.models.tab_state import TabState

HELD_UP = "Mend the text first, or press Esc to put it back."


class LessonEditor(QWidget):
    def __init__(self, parent: QWidget, preferences: Preferences, drafts: Drafts, add_view: QAction) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._main_window = parent
        self.document = document = LessonDocument(self)
        self.files = LessonFiles(self, self, document, preferences, drafts)
        self.notice = self.files.notice
        self.commands = commands = EditorCommands(document, self.files, self.finish_typing)
        self.heading = TitleForm(document)
        self.steps = StepList()
        self.form = StepForm(document)
        self._forms = (self.heading, self.form)
        self._lay_out(add_view)
        self._add_keys(add_view)

        self.steps.chosen.connect(self.choose)
        self.steps.dropped.connect(self._drop)
        self.steps.removal_asked.connect(commands.remove.trigger)
        commands.undo.triggered.connect(self._undo)
        commands.redo.triggered.connect(document.redo)
        document.changed.connect(self._refresh)
        for form in self._forms:
            form.typed.connect(self._show_state)
            form.revert()
        self._refresh()

    def _lay_out(self, add_view: QAction) -> None:
        commands = self.commands

        def buttons(*actions: QAction | None) -> QHBoxLayout:
            return row(*(action_button(command) if command else None for command in actions))

        top = buttons(commands.new, commands.open, commands.save, commands.save_as, None, commands.undo, commands.redo)
        left = column(self.steps, buttons(add_view, None, commands.up, commands.down, commands.remove))
        self._how_to_begin = label(
            "Set up the simulator to show what you want to talk about, and choose “Add this view” "
            f"({key_name(add_view.shortcut())}). Each view becomes a step.",
            "muted",
        )
        self._how_to_begin.setAlignment(Qt.AlignmentFlag.AlignCenter)
        right = column(self.form, self._how_to_begin, row(None, action_button(commands.play, "primary")))
        right.setStretchFactor(self.form, 1)
        right.setStretchFactor(self._how_to_begin, 1)
        halves = row(holding(left), holding(right), spacing=14)
        for half in (0, 1):
            halves.setStretch(half, 1)
        layout = column(top, self.heading, halves, self.notice, spacing=10)
        layout.setStretchFactor(halves, 1)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.setLayout(layout)
        size = ordinary_text_size()  # Not the present size, which may be that of presentation mode.
        self.form.setMinimumSize(24 * size, 18 * size)
        resize_within_screen(self, QSize(55 * size, 33 * size))

    def _add_keys(self, add_view: QAction) -> None:
        keys = OwnKeys(self)
        for command in (*self.commands.all, add_view):
            for key in command.shortcuts():
                keys.add(key.toString(), command.trigger)
        keys.add("Ctrl+W", self.close)
        keys.add("Esc", lambda: self._revert() or self.close())

    def present(self) -> None:
        if self.isHidden():
            self.steps.setFocus()
        self.show()
        self.raise_()
        self.activateWindow()

    def add_view(self, state: TabState) -> None:
        if self.finish_typing():
            dialog = AddDialog(self if self.isActiveWindow() else self._main_window, state, self.document)
            dialog.accepted.connect(lambda: self._tell_added(state))
            dialog.open()

    def _tell_added(self, state: TabState) -> None:
        if self.isHidden():
            where = "" if state.preferences.presenting else " To play or save it, choose Lesson > Edit My Lesson."
            state.document.told.emit(f"Added step {self.document.place + 1} to your lesson.{where}")

    def choose(self, place: int) -> None:
        if self.finish_typing():
            self.document.choose(place)
        else:
            QTimer.singleShot(0, self, self._refresh)  # Once the list has finished choosing.

    def _drop(self, place: int) -> None:
        if self.finish_typing():
            self.document.move(place)
        self._refresh()

    # Text that cannot be used.

    @property
    def has_refused_text(self) -> bool:
        return any(form.is_refused for form in self._forms)

    def finish_typing(self) -> bool:
        """For a command that would lose such text, or go on without it. Says whether it can."""
        for form in self._forms:
            if form.is_refused:
                self.present()
                form.setFocus()
                self.notice.say(HELD_UP)
                return False
        return True

    def _undo(self) -> None:
        if not self._revert():
            self.document.undo()

    def _revert(self) -> bool:
        """Says whether there was any."""
        refused = [form for form in self._forms if form.is_refused]
        for form in refused:
            form.revert()
        return bool(refused)

    # Showing the document.

    def _refresh(self) -> None:
        lesson = self.document.lesson
        self.steps.show_steps(lesson, self.document.place)
        self.form.setVisible(bool(lesson.steps))
        self._how_to_begin.setVisible(not lesson.steps)
        self._show_state()

    def _show_state(self) -> None:
        path = self.document.path
        name = path.name if path else "New lesson"
        self.setWindowTitle(f"{with_unsaved_mark(name)} – Edit My Lesson")
        self.setWindowModified(self.files.unsaved)
        self.commands.refresh(self.has_refused_text)
        if not self.has_refused_text and self.notice.text.text() == HELD_UP:
            self.notice.hide()
