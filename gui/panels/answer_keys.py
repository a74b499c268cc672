"""The keys with which the user answers in a game of hats. The picture and the attempt bar both take them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gui.models.playback import Playback

MOST_BY_ONE_KEY = 10  # With more choices than digits, the number is typed and then entered.
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def answer_by_key(playback: Playback, event: QKeyEvent) -> bool:
    """Says whether the key was one of these."""
    choices = playback.choices
    if not choices or event.modifiers() & COMMAND_MODIFIERS:
        return False
    key, typed = Qt.Key(event.key()), event.text().upper()
    moves = {choice.key: choice.move for choice in choices}
    if key in STEPS:
        playback.consider((playback.moment.considered + STEPS[key]) % len(choices))
    elif key in ENTER:
        if not event.isAutoRepeat():  # It may still be held from starting the turn.
            playback.move(choices[playback.moment.considered].move)
    elif typed not in moves:
        return False
    elif len(choices) <= MOST_BY_ONE_KEY:
        playback.move(moves[typed])
    else:
        playback.answer_begun.emit(typed)
    return True
