"""The controls for who sees whom: a choice of the named arrangements, and a field for the user's own lines."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from core.model.settings import Setting
from core.model.sight import ALL, MOST_LINES, NONE, as_list, lines_in, sight_of
from gui.common.number_field import NumberField, Step
from gui.common.widgets import label, named

OWN = "Your own lines"
HOW = "Such as 1-2 2-3 3>1, where - is both ways and 3>1 means that 3 sees 1. Or drag between two in the picture."


class LinesField(NumberField):
    """A field for a list of lines. It is taken, refused and put back just as a number is."""

    def written(self, value: Any) -> str:
        return "" if value == NONE else str(value)

    def read(self, text: str) -> Any:
        return self.setting.parse(text.strip() or NONE)

    def stepEnabled(self) -> Step:
        return Step.StepNone

    def stepBy(self, steps: int) -> None:
        """A list has no next value."""


class SightChoice(QComboBox):
    """The choice. Its owner places `heading`, and `field`, which is needed while `is_own`."""

    def __init__(self, setting: Setting, take: Callable[[str], object]) -> None:
        super().__init__(minimumContentsLength=6)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems([*setting.choices.values(), OWN])
        self.heading = label(setting.label, wrap=False)
        self.field = named(LinesField(setting, take).without_arrows(), OWN, HOW)
        self.field.lineEdit().setPlaceholderText("1-2 2-3 3>1")
        self._names, self._take = list(setting.choices), take
        self._sees = ALL
        self._prisoners = 0
        self._base = 1
        self.currentIndexChanged.connect(self._choose)

    @property
    def is_own(self) -> bool:
        return self.currentIndex() == len(self._names)

    def show_sight(self, sees: str, prisoners: int, base: int) -> None:
        if sees != self._sees:
            self.field.revert()
            with QSignalBlocker(self):
                self.setCurrentIndex(self._names.index(sees) if sees in self._names else len(self._names))
        self._sees = sees
        self._prisoners = prisoners
        self._base = base
        self._fill_field()

    def _fill_field(self) -> None:
        """Spells out a named arrangement, as a start for the user's own."""
        sees = self._sees
        if sees in self._names and self.is_own:
            sight = sight_of(sees, self._prisoners)
            sees = as_list(lines_in(sight), self._base) if sum(map(len, sight)) <= MOST_LINES else NONE
        self.field.set_value(sees)

    def _choose(self, index: int) -> None:
        if not self.is_own:
            self._take(self._names[index])
        elif self._sees == ALL:  # There are no lines to start from.
            self._take(NONE)
            with QSignalBlocker(self):
                self.setCurrentIndex(index)
        self._fill_field()
