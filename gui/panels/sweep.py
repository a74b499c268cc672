"""Choosing a sweep's setting and range, and its plot."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from core.experiments.chart import Chart
from core.experiments.drawables import Findings, drawable
from core.experiments.shown import Shown
from core.experiments.sweep import Point
from core.experiments.vary import Vary, make_vary, suggest_vary
from core.model.errors import Refusal
from core.model.settings import TRIALS
from gui.common.number_field import NumberField
from gui.common.theme import Look
from gui.common.widgets import (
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

TRIALS_EACH = replace(TRIALS, label="Trials at each point", help="How many trials at each point")


class SweepPage(QWidget):
    def __init__(self, sweep: SweepTask, deals: Deals) -> None:
        super().__init__()
        self.sweep, self.document = sweep, sweep.document
        self.deals = deals
        self.is_under_the_key = False  # The headline's rows, which give each strategy's colour.
        self.setting = named(QComboBox(), "Setting to vary")
        for setting in self.document.puzzle.settings:
            if setting.numeric:
                self.setting.addItem(setting.label, setting.name)
        self.setting.activated.connect(self._choose_setting)
        self.fields = [named(QLineEdit(), name) for name in ("First value", "Last value", "Step between values")]
        for field in self.fields:
            field.setMinimumWidth(36)
            field.returnPressed.connect(self._start)
            field.textEdited.connect(lambda _: self._complain(""))
        self.trials = NumberField(TRIALS_EACH, self._take_trials).without_arrows()
        self.start = button("Sweep", "Run the ticked strategies at each value, or cancel", self.toggle)
        self.start.wordings = ("Sweep", "Cancel")
        self.progress, self.note = progress_bar("Points done"), label(role="small")
        self.view = ChartView("Sweep plot")
        self.view.chosen.connect(self._load_point)
        self.plotted = named(QComboBox(), "What the sweep plots")
        self.plotted.addItem("Plot the team’s success", "")
        for key, measure in self.document.puzzle.measures.items():
            if not measure.kinds:
                self.plotted.addItem(f"Plot the mean: {measure.name.lower()}", key)
        self.plotted.activated.connect(self._choose_plotted)
        first, last, step = self.fields
        to, by, each = (label(text, wrap=False) for text in ("to", "by", "trials each"))
        bottom = row(self.trials, each, self.progress, self.start)
        bottom.setStretch(2, 1)
        self.trials.setMaximumWidth(110)
        top = row(self.setting, first, to, last, by, step)
        layout = column(top, self.plotted, bottom, self.trials.problem, self.note, self.view, spacing=4)
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)
        self.plotted.setVisible(self.plotted.count() > 1)
        self._chosen: Vary | None = None  # In these fields, rather than by opening a file.
        self._filled: list[str] = []
        self._problem = ""
        self._suggested = self._suggestion()
        self._vary = self._suggested  # What the fields were last filled with.
        self._fill(self._vary)
        self.document.changed.connect(self._follow)
        self.document.typing.append(self._finish_typing)

    def _suggestion(self) -> Vary:
        experiment = self.document.experiment
        return suggest_vary(experiment.puzzle, experiment.rules, self.setting.currentData())

    def _choose_plotted(self) -> None:
        """Plot another figure, sweeping again if there were points, since they do not hold it."""
        was_swept = self.sweep.findings or self.sweep.worker.busy
        self.document.update(statistic=self.plotted.currentData() or None)
        if was_swept and not self.sweep.findings and not self.sweep.worker.busy:
            self._start()

    def _choose_setting(self) -> None:
        self._suggested = self._suggestion()
        self._use(self._suggested, idle=True)

    def _follow(self) -> None:
        """Show the document's range. One that was never typed follows the settings, once it has no points to keep."""
        sweep = self.document.experiment.sweep
        if sweep and sweep != self._vary:  # It was opened, or an edit was undone.
            self._fill(sweep)
        untouched = sweep is None or sweep == self._chosen == self._suggested
        idle = not self.sweep.findings and not self.sweep.worker.busy
        if not untouched or not idle or self._typed:
            return
        suggestion = self._suggestion()
        if suggestion == self._vary:
            return
        self._suggested = suggestion
        self._fill(suggestion)
        if sweep:
            self._chosen = suggestion
            self.document.update(sweep=suggestion)

    @property
    def _typed(self) -> bool:
        return [field.text() for field in self.fields] != self._filled

    def drop_typing(self) -> bool:
        """Put the range back as it was, and say whether anything had been typed."""
        typed = self._typed
        self._fill(self._vary)
        self.sweep.changed.emit()
        return typed

    def _take_trials(self, trials: int) -> None:
        self.document.edit("Change Sweep", sweep_trials=trials)

    def _finish_typing(self) -> bool:
        if not self._typed or self.document.experiment.plot != "sweep":
            self._complain("")
            return True
        first, last, step = (field.text() for field in self.fields)
        try:
            vary = make_vary(self.document.puzzle, self.setting.currentData(), first, last, step.strip() or None)
        except Refusal as refusal:
            self._complain(f"In the range, {refusal} Esc puts it back.")
            return False
        self._use(vary)
        return True

    def _use(self, vary: Vary, idle: bool = False) -> None:
        self._fill(vary)
        self._chosen = vary
        self.document.edit("Change Sweep", sweep=vary, idle=idle)
        self.sweep.changed.emit()

    def _fill(self, vary: Vary) -> None:
        self._vary, self._problem = vary, ""
        self.setting.setCurrentIndex(self.setting.findData(vary.name))
        self._filled = [f"{value:.12g}" for value in vary[1:]]
        for field, text in zip(self.fields, self._filled, strict=True):
            field.setText(text)

    def toggle(self) -> None:
        if self.sweep.worker.busy:
            self.sweep.cancel()
        else:
            self._start()

    def _start(self) -> None:
        if self.document.finish_typing():
            if self.document.experiment.sweep is None:
                self._use(self._suggested, idle=True)
            self.sweep.start()

    def _complain(self, message: str) -> None:
        self._problem = message
        self.sweep.changed.emit()

    def _load_point(self, x: float) -> None:
        if vary := self.document.experiment.sweep:
            value = min(vary.values(), key=lambda value: abs(value - x))
            self.deals.change_setting(vary.name, value, idle=True)

    def draw(self, look: Look) -> None:
        experiment, points = self.document.experiment, self.sweep.findings
        busy = self.sweep.worker.busy
        self.trials.set_value(experiment.sweep_trials)
        self.plotted.setCurrentIndex(max(0, self.plotted.findData(experiment.statistic)))
        self.start.setEnabled(bool(self.document.chosen))
        retitle(self.start, "Cancel" if busy else "Sweep")
        total = len(experiment.sweep.values()) if experiment.sweep else 1
        self.progress.setValue(1000 * len(points) // total)
        self._show_note(points, total)
        if experiment.sweep is None:  # The axes are then those of the range that is suggested.
            experiment = replace(experiment, sweep=self._vary)
        chart = drawable(experiment, Shown(hidden=look.hidden).of("sweep"), Findings(points=points))
        assert isinstance(chart, Chart)
        is_crowded = self.is_under_the_key and len(experiment.strategies) > 2  # A legend would squeeze the plot.
        self.view.draw(chart, look, "keyed above" if is_crowded else "", not is_crowded, busy)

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
