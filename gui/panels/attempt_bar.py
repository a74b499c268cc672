"""The controls that take the playback bar's place while the user plays."""

import functools

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from core.model.settings import Setting
from gui.common.number_field import PlaceField
from gui.common.widgets import button, focus_on, named, row, swatch
from gui.models.commands import Commands
from gui.models.playback import Playback
from gui.scenes.scene import Choice

MOST_BY_ONE_KEY = 10  # With more choices than digits, the number is typed and then entered.
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def answer_by_key(playback: Playback, event: QKeyEvent) -> bool:
    """Give the answer that a key stands for, and say whether it stood for one."""
    choices = playback.choices
    if not choices or event.modifiers() & COMMAND_MODIFIERS:
        return False
    key, typed = Qt.Key(event.key()), event.text().upper()
    moves = {choice.key: choice.move for choice in choices}
    if not playback.considering and (key in STEPS or key in ENTER):
        playback.consider(0)
    elif key in STEPS:
        playback.consider((playback.moment.considered + STEPS[key]) % len(choices))
    elif key in ENTER:
        if not event.isAutoRepeat():  # It may still be held from starting the turn.
            playback.move(choices[playback.moment.considered].move)
    elif typed not in moves:
        return False
    elif len(choices) <= MOST_BY_ONE_KEY or not typed.isdigit():
        playback.move(moves[typed])
    else:
        playback.answer_begun.emit(typed)
    return True


COLOUR = Setting("The colour", "Colour", "The value of the colour to say", int, 0)
MOST_SWATCHES = 8
MOST_NAMED_BUTTONS = 4


class AttemptBar(QWidget):
    def __init__(self, playback: Playback, commands: Commands, answers_only: bool = False) -> None:
        """Make the bar, which with `answers_only` leaves out Play again and Done."""
        super().__init__()
        self.playback = playback
        self._answers_only = answers_only
        self._typed_from: QWidget | None = None  # It gets the focus back once the number is said.
        places = range(MOST_BY_ONE_KEY)
        self.buttons = [button("", "Say this", functools.partial(self._choose, place)) for place in places]
        self.number = PlaceField(COLOUR, playback.consider, playback.document.refused.emit)
        self.say = button("Say this colour", "Give your answer", self._choose_by_number, "primary")
        self.word = button("", "Say this", functools.partial(self._choose, -1))  # Such as a pass, which has no number.
        self.again = button("Play again", "Take another turn, on a new deal", commands.play_yourself.trigger)
        self.done = button("Done", "Stop playing (Esc)", lambda: playback.go(None))
        self.setLayout(row(*self.buttons, self.number, self.say, self.word, None, self.again, self.done, spacing=4))
        for control in (*self.buttons, self.word):
            control.setCheckable(True)
        for child in (*self.buttons, self.number, self.say, self.word, self.again, self.done):
            child.installEventFilter(self)
        playback.answer_begun.connect(self._begin_typing)
        playback.changed.connect(self._refresh)
        self._refresh()

    def _choose(self, place: int) -> None:
        if choices := self.playback.choices:
            self.playback.move(choices[place].move)

    def _begin_typing(self, digit: str) -> None:
        if self.number.isVisible():
            self._typed_from = QApplication.focusWidget()
            focus_on(self.number)
            self.number.lineEdit().insert(digit)

    def _choose_by_number(self) -> None:
        if self.number.commit():
            if self._typed_from:
                self._typed_from.setFocus()
            self._typed_from = None
            self._choose(self.number.value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(answer_by_key(self.playback, event))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and watched in self.buttons and self.playback.choices:
            self.playback.consider(self.buttons.index(watched))
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() not in ENTER:
            return watched in self.buttons and answer_by_key(self.playback, event)
        if not event.isAutoRepeat():
            (watched if isinstance(watched, QPushButton) else self.say).click()
        return True

    def _refresh(self) -> None:
        moment, choices = self.playback.moment, self.playback.choices
        # First, so that the focus passes to them from an answer that is put away.
        self.again.setVisible(not (moment.users_turn or self._answers_only))
        self.done.setVisible(not self._answers_only)
        few = len(choices) <= MOST_BY_ONE_KEY
        offered = choices if few else ()
        for place, control in enumerate(self.buttons):
            control.setChecked(self.playback.considering and place == moment.considered)
            control.setVisible(place < len(offered))
        for control, choice in zip(self.buttons, offered, strict=False):
            _offer(control, choice, among=len(offered))
        if offered and QApplication.focusWidget() in self.buttons:
            self.buttons[moment.considered].setFocus()
        has_a_word = not few and not choices[-1].key.isdigit()
        if not few:
            highest = len(choices) - 1 - has_a_word
            self.number.set_range(0, highest)
            self.number.set_value(min(moment.considered, highest))
            self.word.setChecked(moment.considered > highest)
            _offer(self.word, choices[-1], among=1)
        self.word.setVisible(has_a_word)
        self.number.setVisible(not few)
        self.say.setVisible(not few)


def _offer(control: QPushButton, choice: Choice, among: int) -> None:
    control.setText(choice.name if among <= MOST_NAMED_BUTTONS else choice.key)
    control.setIcon(swatch(choice.fill) if choice.fill and among <= MOST_SWATCHES else QIcon())
    named(control, choice.name, f"Say {choice.name}, or press {choice.key}")
