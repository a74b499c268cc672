"""The form for the chosen step: a page each for its words, what it shows, its bet and its task."""

import functools
from collections.abc import Mapping
from typing import TypeVar, get_args

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSizePolicy, QTabWidget, QWidget

from core.experiments.lessons.lesson import Lesson, Step
from core.experiments.shown import CountedBy
from core.files.lesson_step import ANSWERED, MOMENTS, PRELUDE, showable
from gui.common.actions import action_button
from gui.common.widgets import column, form_layout, holding, label, named, row, scroll_area, show_text
from gui.lessons.editor.fields import HINT, TextField, optional_line, problem_label, show_cause, subject_title
from gui.models.lesson_document import LessonDocument
from gui.models.typed_step import ANSWERS, PARTS, REPLIES, Typed, broken_maths

TASKS = {
    "": "None",
    "play": "The reader plays a turn",
    "follow": "The reader follows the plan",
    "edit": "The reader changes the deal or table",
    "watch": "The reader watches it play",
}
Field = QLineEdit | TextField | QComboBox | QCheckBox
F = TypeVar("F", bound=Field)


def _choice(name: str, tip: str, editable: bool = False) -> QComboBox:
    made = named(QComboBox(editable=editable, minimumContentsLength=10), name, tip)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    return made


def _paragraph(name: str, tip: str) -> TextField:
    made = named(TextField(), name, tip)
    made.setFixedHeight(round(3.6 * made.fontMetrics().height()))
    return made


class LessonForm(QTabWidget):
    """Its fields follow the document. The window places `lesson_title`, `problem` and `remarks`."""

    def __init__(self, document: LessonDocument, take_view: QAction) -> None:
        super().__init__()
        self._document = document
        self.fields: dict[str, Field] = {}
        self._rows: dict[str, tuple[QFormLayout, QWidget]] = {}
        self.lesson_title = self._bind("lesson_title", named(QLineEdit(), "The lesson’s title"))
        self.text = self._bind("text", TextField())
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # It takes what is left.
        self.text.setMinimumHeight(4 * self.fontMetrics().height())
        self.problem = problem_label()
        self.remarks = label(role="muted")
        self.game = label(role="muted")
        self._add_words()
        self._add_shows(take_view)
        self._add_bet()
        self._add_task()
        self.setDocumentMode(True)
        self.tabBar().setDrawBase(False)
        self.setUsesScrollButtons(False)
        self.tabBar().setAccessibleName("The parts of the step")

    def _add_words(self) -> None:
        heading = self._form(
            chapter=("Chapter", optional_line("The step’s chapter", "It lasts until the next chapter begins")),
            title=("Title", optional_line("The step’s title", "A heading above the text")),
        )
        formula = optional_line("The step’s formula", r"One line of LaTeX, such as \frac{1}{opens + 1}")
        self._add_page("Words", heading, self.text, self._form(formula=("Formula", formula)), label(HINT, "small"))

    def _add_shows(self, take_view: QAction) -> None:
        follow = named(QLineEdit(placeholderText="Nobody"), "Whom it follows", "A prisoner’s number")
        form = self._form(
            show=("Show", _choice("What the step shows", "")),
            follow=("Follow prisoner", follow),
            moment=("Moment", _choice("The moment shown", "Or type how many boxes are open", editable=True)),
            hidden=("", named(QCheckBox("Hide the answer"), "Hide the answer", "Show only the puzzle")),
            sorted=("", named(QCheckBox("Sort the deals"), "Sort the deals", "By how many succeed")),
            lit=("Light length", named(QLineEdit(), "The length that is lit", "A cycle’s length, or none")),
            count=("Count by", _choice("How the lit cells are counted", "")),
        )
        change = holding(row(action_button(take_view), None))
        self._add_page("Shows", form, label("The game", "heading"), self.game, change, None)

    def _add_bet(self) -> None:
        question = _paragraph("The bet’s question", "What the reader is asked to guess")
        self._answer_rows = []
        for answer, reply in zip(ANSWERS, REPLIES, strict=True):
            offered = self._bind(answer, named(QLineEdit(placeholderText=answer.capitalize()), answer.capitalize()))
            said = self._bind(reply, named(QLineEdit(placeholderText="Optional"), f"The reply to {answer}"))
            below = row(label("Reply", "muted", wrap=False), said)
            below.setContentsMargins(self.fontMetrics().height(), 0, 0, 4)
            self._answer_rows.append(holding(column(offered, below, spacing=2)))
        question.setPlaceholderText("What should the reader guess?")
        marking = self._form(
            right=("Right answer", _choice("The right answer", "")),
            recall=("Also settles", _choice("The earlier bet that it settles", "That bet is marked only here")),
        )
        self._add_page("Bet", self._bind("question", question), *self._answer_rows, marking, None)

    def _add_task(self) -> None:
        form = self._form(
            do=("Task", _choice("The task", "What happens in the picture")),
            prompt=("Prompt", _paragraph("The prompt", "What to do, on a card")),
            success=("If it succeeds", _paragraph("The reply to success", "")),
            failure=("If it fails", _paragraph("The reply to failure", "")),
            speed=("Speed", named(QLineEdit(placeholderText="1"), "The speed", "In times the usual")),
        )
        self._add_page("Task", form, None)

    def _form(self, **rows: tuple[str, Field]) -> QWidget:
        widget = QWidget()
        form = form_layout(widget)
        for name, (caption, field) in rows.items():
            form.addRow(caption, self._bind(name, field))
            self._rows[name] = form, field
        return widget

    def _add_page(self, part: str, *widgets: QWidget | None) -> None:
        layout = column(*widgets)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.setStretchFactor(self.text, 1)
        page = scroll_area()
        page.setWidget(holding(layout))
        self.addTab(page, part)

    def _bind(self, name: str, field: F) -> F:
        """Makes each change to a field an edit of the document."""
        self.fields[name] = field
        take = functools.partial(self._document.type, name)
        if isinstance(field, QLineEdit):
            field.textEdited.connect(take)
        elif isinstance(field, TextField):
            field.setUndoRedoEnabled(False)  # The document has the history.
            field.textChanged.connect(lambda: take(field.toPlainText()))
        elif isinstance(field, QCheckBox):
            field.toggled.connect(lambda ticked: take(str(ticked)))
        elif field.isEditable():
            field.editTextChanged.connect(take)
        else:
            field.currentIndexChanged.connect(lambda _: take(field.currentData()))
        return field

    def go_to_problem(self) -> None:
        name = self._document.refused_field
        for place, names in enumerate(PARTS.values()):
            if name in names:
                self.setCurrentIndex(place)
        self.fields[name].setFocus()

    def refresh(self) -> None:
        document = self._document
        step, typed = document.step, document.typed
        choices = _choices(document.lesson, document.place, typed) if step else {}
        for name, text in typed.items():
            with QSignalBlocker(self.fields[name]):
                _fill(self.fields[name], text, choices.get(name, {}))
        show_cause(self.problem, document.problem)
        has_remarks = step and not document.problem  # The cause takes their room.
        show_text(self.remarks, _remarks(document) if has_remarks else "")
        if step:
            self.game.setText(step.experiment.caption())
            self._show_what_applies(step, typed, can_recall=len(choices["recall"]) > 1)

    def _show_what_applies(self, step: Step, typed: Typed, can_recall: bool) -> None:
        """Hides the fields that would do nothing, unless they hold text or the focus."""
        subject, is_answered = step.shown.subject, typed["do"] in ANSWERED
        applies = {
            "follow": subject == "picture",
            "moment": subject == "picture",
            "hidden": subject != "words",
            "sorted": subject == "team",
            "lit": subject == "lengths",
            "count": subject == "lengths",
            "recall": can_recall,
            "success": is_answered or typed["success"],
            "failure": is_answered or typed["failure"],
            "speed": typed["do"] == "watch" or typed["speed"],
        }
        for name, is_wanted in applies.items():
            form, field = self._rows[name]
            form.setRowVisible(field, bool(is_wanted) or field.hasFocus() or name == self._document.refused_field)
        used = [place for place, row in enumerate(zip(ANSWERS, REPLIES, strict=True)) if any(map(typed.get, row))]
        for place, widget in enumerate(self._answer_rows):
            widget.setVisible(place <= max([0, *used]) + 1)
        for place, (part, names) in enumerate(PARTS.items()):
            is_marked = part in ("Bet", "Task") and any(map(typed.get, names))
            self.setTabText(place, f"{part} •" if is_marked else part)


def _choices(lesson: Lesson, place: int, typed: Typed) -> dict[str, Mapping[str, str]]:
    """Returns the titles that each drop-down list offers, by their values."""
    experiment = lesson.steps[place].experiment
    names = {shown: name for name, shown in showable(experiment).items()}  # Of two, a file is given the later.
    bets = [step.title for step in lesson.steps[:place] if step.bet and step.title]
    moments = [*MOMENTS] if typed["follow"] else ["end", *PRELUDE]
    return {
        "show": {name: subject_title(Step(experiment, shown), with_view=True) for shown, name in names.items()},
        "moment": {moment: moment for moment in moments},
        "right": {"": "None"} | {name: typed[name] for name in ANSWERS if typed[name] or name == typed["right"]},
        "recall": {"": "No earlier bet"} | {title: title for title in (*bets, typed["recall"]) if title},
        "count": {way: way.capitalize() for way in get_args(CountedBy)},
        "do": TASKS,
    }


def _fill(field: Field, text: str, choices: Mapping[str, str]) -> None:
    if isinstance(field, TextField):
        field.show_text(text)
    elif isinstance(field, QCheckBox):
        field.setChecked(text == str(True))
    elif isinstance(field, QLineEdit):
        if field.text() != text:
            field.setText(text)
            field.setCursorPosition(len(text) if field.hasFocus() else 0)
    else:
        if [(field.itemData(place), field.itemText(place)) for place in range(field.count())] != [*choices.items()]:
            field.clear()
            for value, title in choices.items():
                field.addItem(title, value)
        if not field.isEditable():
            field.setCurrentIndex(field.findData(text))
        elif field.currentText() != text:
            field.setEditText(text)


def _remarks(document: LessonDocument) -> str:
    """Says what is amiss with the chosen step, though it can be used."""
    step = document.lesson.steps[document.place]
    if step.recalls and document.lesson.bet_recalled_at(document.place) is None:
        return f"It no longer settles the bet “{step.recalls}”, which must come before it."
    return broken_maths(step, document.typed)
