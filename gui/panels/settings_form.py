"""A control for each of a puzzle's settings, made from their declarations."""

import functools
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from core.model.errors import Refusal
from core.model.settings import Setting, Value
from gui.common.number_field import NumberField
from gui.common.preferences import Preferences
from gui.common.widgets import form_layout, named
from gui.models.deals import Deals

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
        if setting.kind is str:
            control = QComboBox()
            control.addItems(list(setting.choices.values()))
            control.currentIndexChanged.connect(lambda index: choose(list(setting.choices)[index]))
            self.form.addRow(setting.label, named(control, setting.label, setting.help))
            return control
        return self._add_number(setting)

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
        if (rules, hidden) == self._shown:
            return
        self._shown, values = (rules, hidden), rules._asdict()
        is_open = self._preferences.is_open("choices")
        for place, setting in enumerate(self.document.puzzle.settings):
            control, value = self.controls[setting.name], values[setting.name]
            if place < ALWAYS_SHOWN or setting.needs or value != setting.default:
                self._on_show.add(setting.name)
            self.form.setRowVisible(control, setting.applies(values) and (is_open or setting.name in self._on_show))
            with QSignalBlocker(control):
                if isinstance(control, QCheckBox):
                    control.setChecked(value)
                elif isinstance(control, QComboBox):
                    control.setCurrentIndex(list(setting.choices).index(value))
                    control.setToolTip(setting.label if hidden else setting.help)  # It says what each choice does.
                elif isinstance(control, NumberField):
                    low, high = setting.low, setting.high_for(values)
                    control.set_range(low, high)
                    control.set_value(value)
                    control.setToolTip(f"{setting.help} From {control.written(low)} to {control.written(high)}.")
