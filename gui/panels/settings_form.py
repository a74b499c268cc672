"""A control for each of a puzzle's settings, made from their declarations."""

import functools

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from core.model.errors import Refusal
from core.model.settings import Setting, Value
from gui.common.widgets import ENGLISH, form_layout, named, spin_box
from gui.models.deals import Deals


class SettingsForm(QWidget):
    def __init__(self, deals: Deals) -> None:
        super().__init__()
        self.deals, self.document = deals, deals.document
        self.form = form_layout(self)
        self.controls = {setting.name: self._add(setting) for setting in self.document.puzzle.settings}
        self._shown: object = None
        self.document.changed.connect(self._refresh)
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
        elif setting.kind is float:
            control = QDoubleSpinBox(suffix="%", decimals=2, maximum=100)
            control.setKeyboardTracking(False)
            control.setLocale(ENGLISH)
            control.valueChanged.connect(lambda percent: choose(round(percent / 100, 6)))
        else:
            control = spin_box("", "", int(setting.low), int(setting.low))
            control.valueChanged.connect(choose)
        self.form.addRow(setting.label, named(control, setting.label, setting.help))
        return control

    def _choose(self, setting: Setting, value: Value) -> None:
        try:
            self.deals.change_settings({setting.name: value})
        except Refusal as refusal:
            self._shown = None
            self._refresh()
            self.document.refused.emit(refusal)

    def _refresh(self) -> None:
        rules = self.document.experiment.rules
        if rules == self._shown:
            return
        self._shown, values = rules, rules._asdict()
        for setting in self.document.puzzle.settings:
            control, value = self.controls[setting.name], values[setting.name]
            self.form.setRowVisible(control, setting.applies(values))
            with QSignalBlocker(control):
                if isinstance(control, QCheckBox):
                    control.setChecked(value)
                elif isinstance(control, QComboBox):
                    control.setCurrentIndex(list(setting.choices).index(value))
                elif isinstance(control, QDoubleSpinBox):
                    control.setValue(100 * value)
                elif isinstance(control, QSpinBox):
                    control.setMaximum(int(setting.high_for(values)))
                    control.setValue(value)
                    control.setToolTip(f"{setting.help} From {control.minimum():,} to {control.maximum():,}.")
