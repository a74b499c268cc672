"""The left of a tab: the puzzle, its settings and strategies, and the buttons that run it."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget

from core.model.numerals import plural
from core.model.randomness import new_seed
from core.model.settings import SEED, TRIALS
from gui.common.widgets import (
    NumberField,
    button,
    column,
    holding,
    label,
    named,
    progress_bar,
    retitle,
    row,
    scroll_area,
    show_text,
)
from gui.models.deals import Deals
from gui.models.run import Run
from gui.panels.settings_form import SettingsForm, form_layout
from gui.panels.strategy_list import StrategyList

MORE = "Seed, trials and more"


class SetupPanel(QFrame):
    why_asked = Signal()
    run_asked = Signal()

    def __init__(self, deals: Deals, run: Run) -> None:
        super().__init__()
        self.document, self.run = deals.document, run
        self.setProperty("role", "panel")
        self.heading, self.summary = label(role="heading"), label()
        self.why = button("Why it works", "The argument, in a few lines", self.why_asked.emit, "link")
        self.form, self.strategies = SettingsForm(deals), StrategyList(self.document)
        top = column(self.heading, self.summary, row(self.why, None), spacing=3)
        body = holding(column(top, self.form, self.strategies, None, spacing=8))
        body.setContentsMargins(12, 12, 12, 0)
        body.setProperty("role", "panel")
        self.scroller = scroll_area()
        self.scroller.setWidget(body)
        foot = column(row(self._fold(), None), self._more(), *self._buttons(), spacing=5)
        foot.setContentsMargins(12, 2, 12, 10)
        self.setLayout(column(self.scroller, foot, spacing=0))
        self.document.changed.connect(self._refresh)
        run.changed.connect(self._show_run)
        self._refresh()

    def _fold(self) -> QWidget:
        self.fold = button(f"▸ {MORE}", "Show or hide the rarer settings", self._unfold, "quiet")
        self.fold.setAccessibleName(MORE)
        return self.fold

    def _more(self) -> QWidget:
        self.more = QWidget()
        self.seed, self.trials = NumberField(SEED, grouped=False), NumberField(TRIALS)
        self.problem = label(role="problem")
        for field in (self.seed, self.trials):
            field.entered.connect(lambda value, name=field.setting.name: self._enter(name, value))
            field.rejected.connect(lambda message: show_text(self.problem, message))
        reseed = button("New", "Draw a new seed", lambda: self._enter("seed", new_seed()), "link")
        self.endless = named(QCheckBox("Run until stopped"), "Run until stopped", "Ignore the number of trials")
        self.endless.toggled.connect(self._configure)
        self.title = named(QLineEdit(maxLength=500), "Title", "A title for the saved experiment and its figures")
        self.title.textEdited.connect(lambda text: self.document.update(title=text))
        form = form_layout(self.more)
        form.addRow("Seed", row(self.seed, reseed, spacing=2))
        form.addRow("Trials", self.trials)
        form.addRow(self.problem)
        form.addRow(self.endless)
        form.addRow("Title", self.title)
        self.problem.hide()
        self.more.hide()
        return self.more

    def _buttons(self) -> list[Any]:
        run = self.run
        self.full_speed = named(QCheckBox("Full speed"), "Full speed", "Do not slow the run down to be watched")
        self.full_speed.toggled.connect(self._configure)
        self.one = button("+1", "Play one more trial", lambda: run.step(1))
        self.hundred = button("+100", "Play a hundred more trials", lambda: run.step(100))
        self.reset = button("Reset", "Clear the results", run.reset)
        self.start = button("Run", "Play many trials, or pause", self.run_asked.emit, "primary")
        self.progress, self.status = progress_bar("Trials played"), label(role="small", wrap=False)
        self.status.setMinimumWidth(1)
        steps = row(self.one, self.hundred, self.reset)
        return [self.full_speed, steps, self.start, self.progress, self.status]

    def _unfold(self) -> None:
        self.more.setHidden(not self.more.isHidden())
        self.fold.setText(f"{'▸' if self.more.isHidden() else '▾'} {MORE}")

    def _enter(self, name: str, value: int) -> None:
        self.problem.hide()
        self.document.update(**{name: value})

    def _configure(self) -> None:
        self.trials.setEnabled(not self.endless.isChecked())
        self.run.configure(self.full_speed.isChecked(), self.endless.isChecked())

    def _refresh(self) -> None:
        experiment = self.document.experiment
        self.heading.setText(experiment.puzzle.heading(experiment.rules))
        self.summary.setText(experiment.puzzle.summary(experiment.rules))
        self.seed.set_value(experiment.seed)
        self.trials.set_value(experiment.trials)
        if self.title.text() != experiment.title:
            self.title.setText(experiment.title)
            self.title.setCursorPosition(0)
        self._show_run()

    def _show_run(self) -> None:
        run = self.run
        for control in (self.start, self.one, self.hundred):
            control.setEnabled(bool(self.document.fitting))
        retitle(self.start, run.next_action)
        self.progress.setValue(0 if run.endless else min(1000, 1000 * run.trials // run.goal))
        if run.preparing:
            self.status.setText("Preparing: slow only the first time")
        elif run.endless or run.trials >= run.goal:
            self.status.setText(plural(run.trials, "trial"))
        else:
            self.status.setText(f"{run.trials:,} of {plural(run.goal, 'trial')}")
