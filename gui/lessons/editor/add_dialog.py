"""Making a new step from what a tab shows. A fault in its words is shown in place, so that they can be mended."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QWidget

from core.experiments.drawables import pages_of, source_of
from core.experiments.experiment import Experiment
from core.experiments.lessons.lesson import Step
from core.experiments.shown import Shown
from core.model.errors import Refusal
from gui.common.dialogs import Dialog
from gui.common.widgets import column, form_layout, label, named
from gui.lessons.editor.fields import HINT, TextField, optional_line, problem_label, show_cause, subject_title
from gui.models.lesson_document import LessonDocument
from gui.models.tab_state import TabState
from gui.models.typed_step import with_typed


def steps_of(state: TabState) -> list[Step]:
    """Returns a step with no words for each thing that the tab can show. The picture is first."""
    experiment, shown = state.snapshot(), replace(state.shown, plot="convergence")
    is_untold = state.playback.look.hidden or state.playback.moment.users_turn
    views = [replace(shown, filled="picture", hidden=is_untold), replace(shown, view="", filled="convergence")]
    views += [replace(shown, view="", plot=plot, filled="page") for plot in pages_of(state.puzzle)]
    if state.puzzle.extras.tables and (experiment.table or state.filled == "table"):
        views.append(replace(shown, view="", filled="table"))
    return [Step(_experiment_for(view, experiment, state), view) for view in views]


def place_on_screen(state: TabState, steps: list[Step]) -> int:
    """Returns the place of the step that shows whatever fills the tab, or else the picture."""
    subject: str = state.filled_in_sight or "picture"
    if subject == "page":
        subject = "convergence" if state.preferences.hidden else state.page  # The pages hold the answer.
    return [step.shown.subject for step in steps].index(subject)


def _experiment_for(view: Shown, experiment: Experiment, state: TabState) -> Experiment:
    experiment = replace(experiment, title="", description="", plot="convergence")
    run = state.run
    is_of_the_run = source_of(state.puzzle, view.subject) == "run"
    if is_of_the_run and run.trials and not run.running:
        experiment = replace(experiment, trials=run.trials)
    return replace(experiment, strategies=_strategies_in(view, state) or experiment.strategies)


def _strategies_in(view: Shown, state: TabState) -> tuple[str, ...]:
    """Returns the ticked strategies that can play in what is shown. Unlike a tab, a step may have no others."""
    document = state.document
    if view.filled == "picture":
        strategies = document.fitting or [document.watched]
    elif view.filled == "table" or view.plot == "sweep":
        strategies = document.chosen
    elif source_of(state.puzzle, view.plot) == "proof":
        strategies = state.proof.provable().strategies or document.fitting
    else:
        strategies = document.fitting
    return tuple(strategy.key for strategy in strategies)


class AddDialog(Dialog):
    def __init__(self, parent: QWidget, state: TabState, document: LessonDocument) -> None:
        super().__init__(parent, f"Add this view as step {len(document.lesson.steps) + 1}")
        self._document = document
        self._base = state.preferences.look.base
        self._steps = steps_of(state)  # Now, since a run carries on behind the dialog.
        self.text = TextField(enter_finishes=True)
        self.text.setPlaceholderText("What would you say about this view?")
        self.title = optional_line("The step’s title", "A heading above the text")
        self.subject = named(QComboBox(), "What the step shows")
        self.subject.addItems([subject_title(step) for step in self._steps])
        self.subject.setCurrentIndex(place_on_screen(state, self._steps))
        self.problem = problem_label()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = buttons.addButton("Add the step", QDialogButtonBox.ButtonRole.AcceptRole)
        self.add.setProperty("role", "primary")
        self._lay_out(buttons)

        buttons.accepted.connect(self._add)
        buttons.rejected.connect(self.reject)
        self.text.entered.connect(self._add)
        self.text.textChanged.connect(self._check_again)
        self.title.textChanged.connect(self._check_again)
        self.subject.currentIndexChanged.connect(self._check)
        self._check()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        choices = QWidget()
        form = form_layout(choices)
        form.addRow("Title", self.title)
        form.addRow("Show", self.subject)
        layout = column(self.text, self.problem, label(HINT, "small"), choices, buttons, spacing=8)
        layout.setStretchFactor(self.text, 1)
        self.fill(layout)
        self.text.setFocus()
        line = self.fontMetrics().height()
        self.resize(30 * line, 15 * line)

    def _step(self) -> Step:
        step = self._steps[self.subject.currentIndex()]
        return with_typed(step, {"title": self.title.text(), "text": self.text.toPlainText()}, self._base)

    def _check(self) -> None:
        try:
            self._step()
        except Refusal as refusal:
            show_cause(self.problem, refusal)
        else:
            show_cause(self.problem, None)

    def _check_again(self) -> None:
        """Takes a cause away once it is mended. None interrupts the first typing."""
        if not self.problem.isHidden():
            self._check()

    def _add(self) -> None:
        try:
            self._document.add(self._step(), self._base)
        except Refusal as refusal:
            show_cause(self.problem, refusal)
        else:
            self.accept()
