"""The lesson's title and the chosen step's words. Each keystroke goes to the document, unless that refuses it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from core.experiments.lessons.lesson import Lesson
from core.model.errors import Refusal
from core.model.numerals import listed
from gui.common.widgets import column, form_layout, label, named, show_text
from gui.lessons.editor.fields import HINT, TextField, optional_line, problem_label, show_cause
from gui.models.lesson_document import LessonDocument


class _Form(QWidget):
    typed = Signal()

    def __init__(self, document: LessonDocument) -> None:
        super().__init__()
        self._document = document
        self._is_busy = False  # The fields or the document are being brought into line with the other.
        self.problem: QLabel = problem_label()
        self._filled_from: object = None
        document.changed.connect(self._follow_document)
        document.opened.connect(self.revert)

    @property
    def is_refused(self) -> bool:
        return not self.problem.isHidden()

    def revert(self) -> None:
        self._alone(self._fill)

    def _follow_document(self) -> None:
        """Text that was refused stays, while the change is to something else."""
        if not self.is_refused or self._subject() != self._filled_from:
            self.revert()

    def _follow_typing(self) -> None:
        self._alone(self._take)

    def _alone(self, run: Callable[[], None]) -> None:
        if self._is_busy:
            return
        self._is_busy = True
        try:
            run()
        except Refusal as refusal:
            show_cause(self.problem, refusal)
        else:
            show_cause(self.problem, None)
        finally:
            self._is_busy = False
        self._filled_from = self._subject()
        self.typed.emit()

    def _subject(self) -> object:
        raise NotImplementedError

    def _fill(self) -> None:
        raise NotImplementedError

    def _take(self) -> None:
        raise NotImplementedError


class TitleForm(_Form):
    def __init__(self, document: LessonDocument) -> None:
        super().__init__(document)
        self.title = named(QLineEdit(), "The lesson’s title")
        self.title.textEdited.connect(self._follow_typing)
        form = form_layout(self)
        form.addRow("Lesson", self.title)
        form.addRow(self.problem)
        self.setFocusProxy(self.title)

    def _subject(self) -> object:
        return self._document.lesson.title

    def _fill(self) -> None:
        _put(self.title, self._document.lesson.title)

    def _take(self) -> None:
        self._document.retitle(self.title.text())


class StepForm(_Form):
    def __init__(self, document: LessonDocument) -> None:
        super().__init__(document)
        self.chapter = optional_line("The step’s chapter", "It lasts from this step until the next chapter begins")
        self.title = optional_line("The step’s title", "A heading above the text")
        self.text = TextField()
        self.extras = label(role="muted")
        lines = QWidget()
        form = form_layout(lines)
        form.addRow("Chapter", self.chapter)
        form.addRow("Title", self.title)
        hint = label(HINT, "small")
        self.typed.connect(lambda: hint.setVisible(not self.is_refused))  # The cause takes its room.
        layout = column(lines, self.text, self.problem, hint, self.extras)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.text)
        for edited in (self.chapter.textEdited, self.title.textEdited, self.text.textChanged):
            edited.connect(self._follow_typing)

    def _subject(self) -> object:
        return self._document.place, self._document.step

    def _fill(self) -> None:
        document = self._document
        if step := document.step:
            _put(self.chapter, step.chapter)
            _put(self.title, step.title)
            if self.text.toPlainText() != step.text:
                self.text.setPlainText(step.text)
            show_text(self.extras, _extras(document.lesson, document.place))

    def _take(self) -> None:
        self._document.reword(self.chapter.text(), self.title.text(), self.text.words)


def _put(field: QLineEdit, text: str) -> None:
    if field.text() != text:
        field.setText(text)
        field.setCursorPosition(0)


def _extras(lesson: Lesson, place: int) -> str:
    """What the step has that cannot be edited here."""
    step, recalled = lesson.steps[place], lesson.bet_recalled_at(place)
    has = {"a formula": step.formula, "a task": step.task.action or step.task.prompt, "a bet": step.bet}
    names = [name for name, present in has.items() if present]
    sentences = [f"It also has {listed(names)}, which you can change in the file."] if names else []
    if recalled is not None:
        sentences.append(f"It settles the bet of step {recalled + 1}.")
    elif step.recalls:
        sentences.append(f"It no longer settles the bet “{step.recalls}”, which must come before it.")
    return " ".join(sentences)
