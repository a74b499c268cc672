"""A command is one `QAction`. Its menu item, its keys and any button all trigger that, and show its state."""

import sys
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QInputEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QWidget

from gui.common.widgets import Button, button, named

# On a Mac these keys need fn. Qt's "Ctrl" is Cmd there, and its "Meta" is Control.
MAC_KEYS = {
    "F1": "Ctrl+Shift+H",
    "F2": "Ctrl+Shift+U",
    "F3": "Ctrl+K",
    "Shift+F3": "Ctrl+L",
    "F5": "Ctrl+Shift+P",
    "F11": "Ctrl+Meta+F",
    "PgDown": "Ctrl+Right",
    "PgUp": "Ctrl+Left",
}
SHOW_DESKTOP = "F11"  # On a Mac.


def keys_on(platform: str, keys: Sequence[str]) -> list[str]:
    """Returns a command's keys, the one to show first. A Mac keeps the plain keys too, since a clicker sends them."""
    if platform != "darwin":
        return list(keys)
    with_cmd = [MAC_KEYS[key] for key in keys if key in MAC_KEYS]
    return with_cmd + [key for key in keys if key != SHOW_DESKTOP]


def key_name(key: QKeySequence) -> str:
    """Returns a key's name as it is printed on this platform's keyboards."""
    return key.toString(QKeySequence.SequenceFormat.NativeText)


def action(
    parent: QObject, text: str, run: Callable[[], object] | None = None, *keys: str, short: str = "", tip: str = ""
) -> QAction:
    """Makes a command. `text` is for a menu, `short` for a button, and `{key}` in the tip is the shortcut."""
    made = QAction(text, parent)
    made.setIconText(short)
    made.setShortcuts([QKeySequence(key) for key in keys_on(sys.platform, keys)])
    made.setToolTip(tip.replace("{key}", key_name(made.shortcut())))
    if run:
        made.triggered.connect(lambda: run())
    return made


def switch(
    parent: QObject, text: str, choose: Callable[[bool], object], *keys: str, short: str = "", tip: str = ""
) -> QAction:
    """Makes a command with a tick. Whoever owns the state keeps the tick in step."""
    made = action(parent, text, None, *keys, short=short, tip=tip)
    made.setCheckable(True)
    made.triggered.connect(lambda: choose(made.isChecked()))
    return made


def is_shifted(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def literal(text: str) -> str:
    """Escapes text for a menu or button, so that an ampersand is not taken to mark a shortcut."""
    return text.replace("&", "&&")


def action_button(command: QAction, role: str = "") -> Button:
    made = button("", "", command.trigger, role)

    def follow() -> None:
        text = command.iconText()
        made.setText(text)
        is_symbol = not any(map(str.isalnum, text))
        named(made, command.toolTip() if is_symbol else text, command.toolTip())
        made.setEnabled(command.isEnabled())

    command.changed.connect(follow)
    follow()
    return made


def action_check_box(command: QAction) -> QCheckBox:
    made = named(QCheckBox(command.iconText()), command.iconText(), command.toolTip())
    made.setChecked(command.isChecked())
    made.toggled.connect(lambda _: command.trigger())

    def follow() -> None:
        with QSignalBlocker(made):
            made.setChecked(command.isChecked())

    command.toggled.connect(lambda _: follow())
    return made


class OwnKeys(QObject):
    """Keys that a window keeps for itself. On macOS, the main menu would otherwise take them in every window.

    Make it once the window has all its widgets. Each is watched, as the one with the focus might use a key up.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._commands: list[tuple[QKeySequence, Callable[[], object]]] = []
        for widget in (window, *window.findChildren(QWidget)):
            widget.installEventFilter(self)

    def add(self, keys: QKeySequence.StandardKey | str, run: Callable[[], object]) -> None:
        sequences = [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
        self._commands += [(sequence, run) for sequence in sequences]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        pressed = QKeySequence(modifiers.value | event.key())
        for sequence, run in self._commands:
            if sequence == pressed:
                event.accept()  # To accept a ShortcutOverride is to ask for the key as a plain press.
                if event.type() == QEvent.Type.KeyPress:
                    run()
                return True
        return False
