"""Choosing a sweep's setting and range, and its plot."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from core.experiments.charts.sweep import sweep_chart
from core.experiments.sweep import Point
from core.experiments.vary import Vary, make_vary, suggest_vary
from core.model.errors import Refusal
from core.model.settings import TRIALS
from gui.common.theme import Look
from gui.common.widgets import (
    NumberField,
    button,
    column,
    label,
    named,
    plain_tip,
    progress_bar,
    retitle,
    row,
    set_role,
    show_text,
)
from gui.models.deals import Deals
from gui.models.tasks import SweepTask
from gui.plots.view import ChartView


class SweepPage(QWidget):
    def __init__(self, sweep: SweepTask, deals: Deals) -> None:
        super().__init__()
        self.sweep, self.document = sweep, sweep.document
        self.deals = deals
        self.setting = named(QComboBox(), "Setting to vary")
        for setting in self.document.puzzle.settings:
            if setting.numeric:
                self.setting.addItem(setting.label, setting.name)
        self.setting.activated.connect(self._suggest)
        self.fields = [named(QLineEdit(), name) for name in ("First value", "Last value", "Step between values")]
        for field in self.fields:
            field.setMinimumWidth(36)
            field.returnPressed.connect(self._start)
        self.trials = NumberField(replace(TRIALS, label="Trials at each point", help="How many trials at each point"))
        self.trials.entered.connect(lambda trials: self.document.update(sweep_trials=trials))
        self.trials.rejected.connect(self._complain)
        self.start = button("Sweep", "Run the ticked strategies at each value, or cancel", self.toggle)
        self.progress, self.note = progress_bar("Points done"), label(role="small")
        self.view = ChartView("Sweep plot")
        self.view.chosen.connect(self._load_point)
        first, last, step = self.fields
        to, by, each = (label(text, wrap=False) for text in ("to", "by", "trials each"))
        bottom = row(self.trials, each, self.progress, self.start)
        bottom.setStretch(2, 1)
        self.trials.setMaximumWidth(110)
        layout = column(row(self.setting, first, to, last, by, step), bottom, self.note, self.view, spacing=4)
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)
        self._vary: Vary | None = None
        self._started: Vary | None = None  # From these fields, rather than by opening a file.
        self._problem = ""
        self._suggest()
        self.document.changed.connect(self._follow)

    def _suggest(self) -> None:
        self._suggested = suggest_vary(
            self.document.experiment.puzzle, self.document.experiment.rules, self.setting.currentData()
        )
        self._fill(self._suggested)
        self.document.update(sweep=None)
        self.sweep.changed.emit()

    def _follow(self) -> None:
        """A range that the user never typed follows the settings, once it has no points to keep."""
        experiment, typed = self.document.experiment, any(field.isModified() for field in self.fields)
        untouched = self._vary == self._suggested and experiment.sweep in (None, self._started) and not typed
        idle = not self.sweep.findings and not self.sweep.worker.busy
        if (
            untouched
            and idle
            and suggest_vary(experiment.puzzle, experiment.rules, self._suggested.name) != self._suggested
        ):
            self._suggest()

    def _fill(self, vary: Vary) -> None:
        self._vary, self._problem = vary, ""
        self.setting.setCurrentIndex(self.setting.findData(vary.name))
        for field, value in zip(self.fields, vary[1:], strict=True):
            field.setText(f"{value:.12g}")

    def toggle(self) -> None:
        if self.sweep.worker.busy:
            self.sweep.cancel()
        else:
            self._start()

    def _start(self) -> None:
        self.trials.commit()
        first, last, step = (field.text() for field in self.fields)
        try:
            vary = make_vary(self.document.puzzle, self.setting.currentData(), first, last, step.strip() or None)
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self._fill(vary)
        self.document.update(sweep=vary)
        self.sweep.start()
        self._started = vary

    def _complain(self, message: str) -> None:
        self._problem = message
        self.sweep.changed.emit()

    def _load_point(self, x: float) -> None:
        if vary := self.document.experiment.sweep:
            value = min(vary.values(), key=lambda value: abs(value - x))
            self.deals.change_settings({vary.name: value})

    def draw(self, look: Look) -> None:
        experiment, points = self.document.experiment, self.sweep.findings
        busy = self.sweep.worker.busy
        if experiment.sweep and experiment.sweep != self._vary:
            self._fill(experiment.sweep)
        self.trials.set_value(experiment.sweep_trials)
        self.start.setEnabled(bool(self.document.chosen))
        retitle(self.start, "Cancel" if busy else "Sweep")
        total = len(experiment.sweep.values()) if experiment.sweep else 1
        self.progress.setValue(1000 * len(points) // total)
        self._show_note(points, total)
        if experiment.sweep is None:  # The axes are then those of the range that is suggested.
            experiment = replace(experiment, sweep=self._vary)
        self.view.draw(sweep_chart(experiment, points, exact=not look.hidden), look, busy=busy)

    def _show_note(self, points: list[Point], total: int) -> None:
        skipped: dict[str, list[Refusal]] = {}
        for point in points:
            for key, refusal in point.skipped.items():
                skipped.setdefault(key, []).append(refusal)
        sentences = (f"Skipped {len(why)} of {total} points: {why[0].for_window()}" for why in skipped.values())
        skips = list(dict.fromkeys(sentences))
        doubts = [str(doubt) for point in points for result in point.results for doubt in result.doubts]
        set_role(self.note, "problem" if self._problem or doubts else "small")
        show_text(self.note, self._problem or " ".join(doubts[:1] + skips[:2]))
        self.note.setToolTip(plain_tip(" ".join(skips)))
