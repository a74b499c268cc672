"""The left of a tab: the puzzle, its settings and strategies, and the buttons that run it."""

import functools
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLayout, QLineEdit, QSizePolicy, QSpacerItem, QWidget

from core.experiments.drawables import SECRET_PLAN
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.randomness import new_seed
from core.model.settings import SEED, TRIALS, Setting, Value
from core.model.sight import SightSetting
from gui.common.actions import action_button, action_check_box
from gui.common.number_field import NumberField
from gui.common.preferences import Preferences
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
from gui.models.deals import Deals
from gui.models.tab_state import TabState
from gui.panels.buttons import fold_button
from gui.panels.sight_choice import SightChoice
from gui.panels.strategy_list import StrategyList

ALWAYS_SHOWN = 2  # A puzzle lists the size of its game first.


class SettingsForm(QWidget):
    def __init__(self, deals: Deals, preferences: Preferences) -> None:
        super().__init__()
        self.deals, self.document = deals, deals.document
        self._preferences = preferences
        self._on_show: set[str] = set()  # While folded. One that is put back to its usual value must not vanish.
        self.form = form_layout(self)
        self.controls = {setting.name: self._add(setting) for setting in self.document.puzzle.settings}
        self._shown: object = None
        self.document.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        preferences.folded.connect(self._fold)
        self._refresh()

    def _add(self, setting: Setting) -> QWidget:
        choose = functools.partial(self._choose, setting)
        control: QWidget
        if setting.kind is bool:
            control = QCheckBox(setting.label)
            control.toggled.connect(choose)
            self.form.addRow(named(control, setting.label, setting.help))
            return control
        if isinstance(setting, SightSetting):
            return self._add_sight(setting)
        if setting.kind is str:
            control = QComboBox()
            control.addItems(list(setting.choices.values()))
            control.currentIndexChanged.connect(lambda index: choose(list(setting.choices)[index]))
            self.form.addRow(setting.label, named(control, setting.label, setting.help))
            return control
        return self._add_number(setting)

    def _add_sight(self, setting: Setting) -> SightChoice:
        choice = SightChoice(setting, functools.partial(self.deals.change_setting, setting.name))
        choice.currentIndexChanged.connect(lambda: self.form.setRowVisible(choice.field, choice.is_own))
        self.form.addRow(choice.heading)  # Above it, as its choices need the whole width.
        self.form.addRow(named(choice, setting.label, setting.help))
        self.form.addRow(choice.field)
        self.form.addRow(choice.field.problem)
        return choice

    def _add_number(self, setting: Setting) -> NumberField:
        def take(value: Value) -> None:
            self.deals.change_setting(setting.name, value, gradual=field.stepping)

        field = NumberField(replace(setting, high=setting.low), take)  # The top of its range follows the others.
        self.form.addRow(setting.label, field)
        self.form.addRow(field.problem)
        return field

    def _choose(self, setting: Setting, value: Value) -> None:
        try:
            self.deals.change_setting(setting.name, value)
        except Refusal as refusal:
            self._shown = None
            self._refresh()
            self.document.refused.emit(refusal)

    def _fold(self) -> None:
        self._on_show.clear()
        self._shown = None
        self._refresh()

    def _refresh(self) -> None:
        rules, hidden = self.document.experiment.rules, self._preferences.hidden
        base = self._preferences.look.base
        if (rules, hidden, base) == self._shown:
            return
        self._shown = rules, hidden, base
        values = rules._asdict()
        is_open = self._preferences.is_open("choices")
        for place, setting in enumerate(self.document.puzzle.settings):
            control, value = self.controls[setting.name], values[setting.name]
            if (place < ALWAYS_SHOWN and not setting.variant) or setting.needs or value != setting.default_for(values):
                self._on_show.add(setting.name)
            self.form.setRowVisible(control, setting.applies(values) and (is_open or setting.name in self._on_show))
            with QSignalBlocker(control):
                if isinstance(control, QCheckBox):
                    control.setChecked(value)
                elif isinstance(control, SightChoice):
                    control.show_sight(value, rules.prisoners, base)
                    self.form.setRowVisible(control.heading, self.form.isRowVisible(control))
                    self.form.setRowVisible(control.field, control.is_own and self.form.isRowVisible(control))
                elif isinstance(control, QComboBox):
                    control.setCurrentIndex(list(setting.choices).index(value))
                    control.setToolTip(setting.label if hidden else setting.help)  # It says what each choice does.
                elif isinstance(control, NumberField):
                    low, high = setting.low, setting.high_for(values)
                    control.set_range(low, high)
                    control.set_value(value)
                    control.setToolTip(f"{setting.help} From {control.written(low)} to {control.written(high)}.")


class SetupPanel(QFrame):
    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.document, self.run = state.document, state.run
        self.preferences = state.preferences
        self._beside_the_rules = True
        self.setProperty("role", "panel")
        self.heading = label(role="heading")
        self.form = SettingsForm(state.deals, self.preferences)
        self.strategies = StrategyList(self.document, commands, self.preferences)
        self.strategies.run_asked.connect(state.start_run)
        for model in (self.document, state.playback, state.run, state.proof, state.sweep):
            model.changed.connect(self._show_readings)
        self.secret = label(role="muted")
        self.choices = fold_button(self.preferences, "choices", "More choices", "Every strategy and every setting")
        self.choices.clicked.connect(self.strategies.start_explaining)
        # Whatever a run or a tick brings goes where it pushes no control aside: last here, and first in the foot.
        choices = row(self.choices, None)
        parts = column(self.heading, self.form, self.strategies, self.secret, choices, self.strategies.about, spacing=8)
        # A margin that can give way, as Qt may leave wrapped text a few pixels short.
        parts.addItem(QSpacerItem(0, 8, vData=QSizePolicy.Policy.Expanding))
        parts.setStretch(parts.count() - 1, 1)
        body = holding(parts)
        body.setContentsMargins(12, 12, 12, 0)
        body.setProperty("role", "panel")
        self.scroller = scroll_area()
        self.scroller.setWidget(body)
        self.fold = fold_button(self.preferences, "running", "Seed, trials and more", "How the trials are run")
        self.rules = action_button(commands.rules, "link")
        self.rules.wordings = ("Rules", "Plots")
        self.lesson = action_button(commands.lesson, "link")
        self._links = holding(row(self.rules, self.lesson, None))
        self._runner = holding(self._buttons(commands))
        foot = column(self._links, self._runner, self._more(), row(self.fold, None), spacing=5)
        foot.setContentsMargins(12, 2, 12, 10)
        self.setLayout(column(self.scroller, foot, spacing=0))
        self.document.changed.connect(self._refresh)
        self.run.changed.connect(self._show_run)
        self.preferences.changed.connect(self._arrange)
        self.preferences.folded.connect(self._arrange)
        self._refresh()
        self._arrange()

    def _show_readings(self) -> None:
        self.strategies.show_readings(self.run.results)

    def stand_beside_the_rules(self, beside: bool) -> None:
        """Say whether the rules are in sight, with their own buttons for the lesson and for Run."""
        self._beside_the_rules = beside
        self._arrange()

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
        form = self._more_form = form_layout(self.more)
        form.addRow("Seed", row(self.seed, reseed, spacing=2))
        form.addRow(self.seed.problem)
        form.addRow("Trials", self.trials)
        form.addRow(self.trials.problem)
        form.addRow(self.endless)
        form.addRow("Title", self.title)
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

    def _arrange(self) -> None:
        hidden, is_open = self.preferences.hidden, self.preferences.is_open("running")
        self._links.setVisible(not self._beside_the_rules)
        self.strategies.setVisible(not hidden)
        self.strategies.about.setVisible(not hidden)
        self.secret.setVisible(hidden)
        self.more.setVisible(is_open)
        self._more_form.setRowVisible(self.title, not hidden)
        self._runner.setVisible(is_open or not self._beside_the_rules)

    def _reseed(self) -> None:
        self.seed.revert()
        self.document.edit("New Seed", seed=new_seed())

    def _refresh(self) -> None:
        experiment = self.document.experiment
        self.heading.setText(experiment.puzzle.words.heading(experiment.rules))
        playing = len(self.document.fitting)
        self.secret.setText(SECRET_PLAN if playing == 1 else plural(playing, "secret plan"))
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
