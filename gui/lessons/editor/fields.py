"""The lesson editor's widgets: the fields for a step's words, and the list of steps."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QHeaderView, QLabel, QLineEdit, QPlainTextEdit, QTreeWidget, QTreeWidgetItem

from core.experiments.drawables import subjects_of
from core.experiments.formula import plain_text
from core.experiments.lessons.lesson import Lesson, Step
from core.model.errors import Refusal
from gui.common.actions import is_shifted
from gui.common.widgets import give_ring, label, named, show_text
from gui.models.lesson_document import shared_start
from gui.panels.attempt_bar import ENTER

HINT = "Names such as {chance} become their figures, and $1/n$ is maths. Begin a line with “- ” for a list."
NUMBER, WORDS, SUBJECT = range(3)
ROW_HEIGHT = 1.45  # In lines.


class TextField(QPlainTextEdit):
    entered = Signal()

    def __init__(self, enter_finishes: bool = False) -> None:
        super().__init__(tabChangesFocus=True)
        self._enter_finishes = enter_finishes
        named(self, "The step’s text", "What is said beside the picture or plot")
        self.setStyleSheet("QPlainTextEdit { background: palette(base); }")  # Or in the dark it has no edge.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._enter_finishes and event.key() in ENTER and not is_shifted(event):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        """Fills the box. While the user is in it, as after Undo, the cursor goes to where the text changed."""
        old = self.toPlainText()
        if text == old:
            return
        self.setPlainText(text)
        if self.hasFocus():
            cursor = self.textCursor()
            cursor.movePosition(QTextCursor.MoveOperation.End)
            same_ending = shared_start(old[::-1], text[::-1])
            cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter, n=same_ending)
            self.setTextCursor(cursor)


def optional_line(name: str, tip: str) -> QLineEdit:
    return named(QLineEdit(placeholderText="Optional"), name, tip)


def problem_label() -> QLabel:
    made = label(role="problem")
    made.hide()
    return made


def show_cause(problem: QLabel, refusal: Refusal | None) -> None:
    """Shows why text was refused, with a capital: a file's messages begin with a key, in small letters."""
    cause = refusal.for_window() if refusal else ""
    show_text(problem, cause[:1].upper() + cause[1:])


def subject_title(step: Step, with_view: bool = False) -> str:
    shown = step.shown
    if shown.subject == "picture":
        return f"Picture: {shown.view}" if with_view and shown.view else "Picture"
    return "Words" if shown.subject == "words" else subjects_of(step.experiment.puzzle)[shown.subject].title


def first_words(step: Step) -> str:
    finished = step.finished
    return plain_text(finished.title or finished.text.partition("\n")[0].removeprefix("- ")) or "(no words)"


class StepList(QTreeWidget):
    """The list of steps, in which one can be chosen or dragged to another place."""

    chosen = Signal(int)
    dropped = Signal(int)  # The place to which the chosen step was dragged.
    removal_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setAccessibleName("Steps")
        self.setHeaderLabels(["", "Step", "Shows"])
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(WORDS, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(SUBJECT, QHeaderView.ResizeMode.Fixed)  # Or one long name would cut every title.
        header.resizeSection(SUBJECT, 5 * self.fontMetrics().height())
        give_ring(self)
        self.currentItemChanged.connect(lambda item, _: self.chosen.emit(self.indexOfTopLevelItem(item)))

    def show_steps(self, lesson: Lesson, place: int) -> None:
        with QSignalBlocker(self):
            while self.topLevelItemCount() > len(lesson.steps):
                self.takeTopLevelItem(self.topLevelItemCount() - 1)
            for row, step in enumerate(lesson.steps):
                item = self.topLevelItem(row) or self._add_row()
                for part, text in enumerate((str(row + 1), first_words(step), subject_title(step))):
                    item.setText(part, text)
                item.setToolTip(SUBJECT, step.experiment.caption())
                if row == place:
                    self.setCurrentItem(item)
                    self.scrollToItem(item)

    def _add_row(self) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self)
        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)  # Only between the rows.
        item.setTextAlignment(NUMBER, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        item.setSizeHint(WORDS, QSize(0, round(ROW_HEIGHT * self.fontMetrics().height())))
        return item

    def dropEvent(self, event: QDropEvent) -> None:
        dragged = self.currentItem()
        with QSignalBlocker(self):
            super().dropEvent(event)
        if dragged:
            self.dropped.emit(self.indexOfTopLevelItem(dragged))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_asked.emit()
        else:
            super().keyPressEvent(event)
