"""A field for a number. It keeps every keystroke, and reads the text as the command line reads a flag."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLabel, QSizePolicy, QWidget

from core.model.errors import Refusal
from core.model.settings import Setting
from gui.common.widgets import named, show_text

PERCENT_STEP = 0.01
Step = QAbstractSpinBox.StepEnabledFlag


class _ProblemLabel(QLabel):
    """Says why a value was refused. It sets its own height, since a form gives wrapped text too little."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "problem")

    def say(self, text: str) -> None:
        show_text(self, text)
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def _fit_height(self) -> None:
        room = self.fontMetrics().boundingRect(0, 0, self.width(), 0, Qt.TextFlag.TextWordWrap, self.text())
        self.setMinimumHeight(room.height())


class NumberField(QAbstractSpinBox):
    """A spin box that gives each new value to `take`, which may refuse it.

    Refused text stays to be mended, with the cause in `problem`, a label for the owner to place.
    """

    def __init__(self, setting: Setting, take: Callable[[Any], object], unit: str = "", grouped: bool = True) -> None:
        super().__init__()
        self.setting = setting
        self.problem = _ProblemLabel()
        self.problem.hide()
        self.value: Any = setting.low
        self.typed = False  # Whether the text is the user's, and has not been taken yet.
        self.stepping = False  # Whether the value being taken came from an arrow.
        self._take = take
        self._unit = unit
        self._grouped = grouped
        named(self, setting.label, setting.help)
        self.lineEdit().textEdited.connect(self._note_typing)
        self.editingFinished.connect(self.commit)
        self.revert()

    def without_arrows(self) -> "NumberField":
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return self

    # From value to text, and back.

    def written(self, value: float) -> str:
        if self.setting.kind is float:
            percent = Decimal(str(value)) * 100
            return f"{percent.normalize():f}%"
        number = format(value, "," if self._grouped else "")
        return f"{number} {self._unit}".strip()

    def read(self, text: str) -> Any:
        return self.setting.read(text.strip().removesuffix(self._unit))

    @property
    def lowest(self) -> float:
        return self.setting.low

    # What the owner does.

    def set_value(self, value: float | str) -> None:
        """Sets the value, and leaves alone any text that the user is typing."""
        changed = value != self.value
        self.value = value
        if changed and not self.typed:
            self.revert()

    def set_range(self, low: float, high: float) -> None:
        if (low, high) == (self.setting.low, self.setting.high):
            return
        self.setting = replace(self.setting, low=low, high=high)
        self.updateGeometry()
        if self.problem.text():  # It may fit now.
            QTimer.singleShot(0, self, self.commit)
        elif not self.typed:
            self.revert()

    def commit(self) -> bool:
        """Take what was typed. Says whether the text on screen is now the value."""
        if not self.typed:
            return True
        try:
            self._choose(self.read(self.text()))
        except Refusal as refusal:
            self.refuse(refusal)
            return False
        return True

    def revert(self) -> None:
        self.typed = False
        self.lineEdit().setText(self.written(self.value))
        self._show_problem("")

    def refuse(self, refusal: Refusal) -> None:
        self.typed = True
        self._show_problem(refusal.for_window() + self._advice())

    def _note_typing(self) -> None:
        self.typed = True

    def _choose(self, value: float) -> None:
        self.typed = False  # Taking it may move the focus, which would commit again.
        self._take(value)
        self.value = value
        self.revert()

    def _advice(self) -> str:
        typed = self.text().strip()
        if self.setting.kind is not float:
            return ""
        try:
            self.read(f"{typed}%")
        except Refusal:
            return ""
        return f" For a percentage, type {typed}%."

    def _show_problem(self, message: str) -> None:
        self.problem.say(message[:1].upper() + message[1:])
        self.setAccessibleDescription(message)

    # What Qt asks.

    def stepEnabled(self) -> Step:
        up = Step.StepUpEnabled if self.value < self.setting.high_for({}) else Step.StepNone
        down = Step.StepDownEnabled if self.value > self.lowest else Step.StepNone
        return up | down

    def stepBy(self, steps: int) -> None:
        if not self.commit():
            return
        step = PERCENT_STEP if self.setting.kind is float else 1
        wanted = round(self.value + steps * step, 12)
        value = max(self.lowest, min(wanted, self.setting.high_for({})))
        self.stepping = True
        try:
            self._choose(self.setting.kind(value))
        except Refusal as refusal:
            self.refuse(refusal)
        finally:
            self.stepping = False

    def event(self, event: QEvent) -> bool:
        """Keeps Esc and Undo for the typing while there is any, and otherwise leaves them to the window."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _is_undo_or_escape(event):
            event.setAccepted(self.typed)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.typed and (event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo)):
            self.revert()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.typed:
            QTimer.singleShot(0, self, self._select_unless_typed)

    def _select_unless_typed(self) -> None:
        if self.hasFocus() and not self.typed:
            self.selectAll()

    def hideEvent(self, event: QHideEvent) -> None:
        """Drops refused text, which cannot be mended out of sight."""
        super().hideEvent(event)
        if not event.spontaneous() and self.problem.text():
            self.revert()

    def sizeHint(self) -> QSize:
        widest = self.written(self.setting.kind(min(self.setting.high_for({}), 1_000_000)))
        empty = super().sizeHint()
        return QSize(empty.width() + self.fontMetrics().horizontalAdvance(widest), empty.height())

    def minimumSizeHint(self) -> QSize:
        empty = super().minimumSizeHint()
        return QSize(empty.width() + self.fontMetrics().horizontalAdvance("000"), empty.height())


def _is_undo_or_escape(key: QKeyEvent) -> bool:
    keys = QKeySequence.StandardKey
    return key.key() == Qt.Key.Key_Escape or key.matches(keys.Undo) or key.matches(keys.Redo)


class PlaceField(NumberField):
    """A field that goes to a trial or a prisoner. With no room beside it, a refusal goes to `report`.

    `nobody` is a word for the value just below the range.
    """

    def __init__(
        self, setting: Setting, take: Callable[[Any], object], report: Callable[[Refusal], object], nobody: str = ""
    ) -> None:
        self._report = report
        self._nobody = nobody
        super().__init__(setting, take)

    @property
    def lowest(self) -> float:
        return self.setting.low - 1 if self._nobody else self.setting.low

    def written(self, value: float) -> str:
        return self._nobody if self._nobody and value == self.lowest else super().written(value)

    def read(self, text: str) -> Any:
        if self._nobody and text.strip().lower() in (self._nobody, ""):
            return self.lowest
        return super().read(text)

    def refuse(self, refusal: Refusal) -> None:
        self.revert()
        self._report(refusal)


def commit_fields(parent: QWidget) -> NumberField | None:
    """Take what was typed in each field on show. Returns the first that is refused, which gets the focus."""
    fields = [field for field in parent.findChildren(NumberField) if field.isVisibleTo(parent) and field.isEnabled()]
    refused = [field for field in fields if not field.commit()]
    if not refused:
        return None
    refused[0].setFocus()
    refused[0].selectAll()
    return refused[0]
