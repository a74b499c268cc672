"""The left of a tab: the puzzle, its settings and strategies, and the buttons that run it."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QLineEdit, QWidget

from core.model.numerals import plural
from core.model.randomness import new_seed
from core.model.settings import SEED, TRIALS
from gui.common.actions import action_button, action_check_box
from gui.common.number_field import NumberField
from gui.common.widgets import (
    button,
    column,
    form_layout,
    holding,
    label,
    named,
    progress_bar,
    row,
    scroll_area,
)
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.settings_form import SettingsForm
from gui.panels.strategy_list import StrategyList

MORE = "Seed, trials and more"


class SetupPanel(QFrame):
    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.document, self.run = state.document, state.run
        self.setProperty("role", "panel")
        self.heading, self.summary = label(role="heading"), label()
        self.why = action_button(commands.why, "link")
        self.form = SettingsForm(state.deals)
        self.strategies = StrategyList(self.document, commands)
        top = column(self.heading, self.summary, row(self.why, None), spacing=3)
        body = holding(column(top, self.form, self.strategies, None, spacing=8))
        body.setContentsMargins(12, 12, 12, 0)
        body.setProperty("role", "panel")
        self.scroller = scroll_area()
        self.scroller.setWidget(body)
        foot = column(row(self._fold(), None), self._more(), self._buttons(commands), spacing=5)
        foot.setContentsMargins(12, 2, 12, 10)
        self.setLayout(column(self.scroller, foot, spacing=0))
        self.document.changed.connect(self._refresh)
        self.run.changed.connect(self._show_run)
        self._refresh()

    def _fold(self) -> QWidget:
        self.fold = button(f"▸ {MORE}", "Show or hide the rarer settings", self._unfold, "quiet")
        self.fold.setAccessibleName(MORE)
        return self.fold

    def _more(self) -> QWidget:
        self.more = QWidget()
        edit = self.document.edit
        self.seed = NumberField(SEED, lambda seed: edit("Change Seed", seed=seed), grouped=False).without_arrows()
        self.trials = NumberField(TRIALS, lambda trials: edit("Change Trials", trials=trials)).without_arrows()
        reseed = button("New", "Draw a new seed", self._reseed, "link")
        self.endless = named(QCheckBox("Run until stopped"), "Run until stopped", "Ignore the number of trials")
        self.endless.toggled.connect(self.run.set_endless)
        self.title = named(QLineEdit(maxLength=500), "Title", "A title for the saved experiment and its figures")
        self.title.textEdited.connect(lambda text: edit("Change Title", title=text, gradual=True))
        form = form_layout(self.more)
        form.addRow("Seed", row(self.seed, reseed, spacing=2))
        form.addRow(self.seed.problem)
        form.addRow("Trials", self.trials)
        form.addRow(self.trials.problem)
        form.addRow(self.endless)
        form.addRow("Title", self.title)
        self.more.hide()
        return self.more

    def _buttons(self, commands: Commands) -> QLayout:
        self.full_speed = action_check_box(commands.full_speed)
        self.one = action_button(commands.one_more)
        self.hundred = action_button(commands.hundred_more)
        self.reset = action_button(commands.reset)
        self.start = action_button(commands.run, "primary")
        self.progress = progress_bar("Trials played")
        self.status = label(role="small", wrap=False)
        self.status.setMinimumWidth(1)
        steps = row(self.one, self.hundred, self.reset)
        return column(self.full_speed, steps, self.start, self.progress, self.status, spacing=5)

    def _unfold(self) -> None:
        self.more.setHidden(not self.more.isHidden())
        self.fold.setText(f"{'▸' if self.more.isHidden() else '▾'} {MORE}")

    def _reseed(self) -> None:
        self.seed.revert()
        self.document.edit("New Seed", seed=new_seed())

    def _refresh(self) -> None:
        experiment = self.document.experiment
        self.heading.setText(experiment.puzzle.words.heading(experiment.rules))
        self.summary.setText(experiment.puzzle.words.summary(experiment.rules))
        self.seed.set_value(experiment.seed)
        self.trials.set_value(experiment.trials)
        if self.title.text() != experiment.title:
            self.title.setText(experiment.title)
            self.title.setCursorPosition(0)
        self._show_run()

    def _show_run(self) -> None:
        run = self.run
        with QSignalBlocker(self.endless):
            self.endless.setChecked(run.endless)
        self.trials.setEnabled(not run.endless)
        self.progress.setValue(0 if run.endless else min(1000, 1000 * run.trials // run.goal))
        if run.preparing:
            self.status.setText("Preparing: slow only the first time")
        elif run.endless or run.trials >= run.goal:
            self.status.setText(plural(run.trials, "trial"))
        else:
            self.status.setText(f"{run.trials:,} of {plural(run.goal, 'trial')}")
