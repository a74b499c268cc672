"""Keys that a window keeps for itself. On macOS, the main menu would otherwise take them in every window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget


class OwnKeys(QObject):
    """Make it once the window has all its widgets. Each is watched, as the one with the focus might use a key up."""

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
