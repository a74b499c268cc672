"""Hiding a window's buttons from the class. While presenting they show only just after the pointer has moved."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QGraphicsOpacityEffect, QPushButton, QWidget

from gui.common.widgets import application
from gui.panels.attempt_bar import AttemptBar

AWAKE_MILLISECONDS = 2500


class RestingButtons(QObject):
    """Makes buttons transparent, so that nothing moves when they come back. The answers in a turn always show."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._presenting = False
        self._awake = QTimer(self, singleShot=True, interval=AWAKE_MILLISECONDS)
        self._awake.timeout.connect(self.refresh)
        # The focus also changes while a widget is half destroyed, when a search of the window would crash.
        soon = QTimer(self, singleShot=True, interval=0)
        soon.timeout.connect(self.refresh)
        application().focusChanged.connect(soon.start)

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._awake.stop()
        if handle := self._window.windowHandle():  # It hears of the pointer whichever widget that is over.
            if presenting:
                handle.installEventFilter(self)
            else:
                handle.removeEventFilter(self)
        self._hide(presenting)

    def refresh(self) -> None:
        """Hide the buttons, with any made since, unless the pointer is moving or the Tab key has reached one."""
        if self._presenting:
            self._hide(not self._awake.isActive() and not isinstance(self._window.focusWidget(), QPushButton))

    def _hide(self, hidden: bool) -> None:
        for button in self._window.findChildren(QPushButton):
            is_needed = isinstance(button.parent(), AttemptBar) or button.window() is not self._window
            if hidden and not is_needed and not button.graphicsEffect():
                button.setGraphicsEffect(QGraphicsOpacityEffect(button, opacity=0))
            if effect := button.graphicsEffect():
                effect.setEnabled(hidden)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            if not self._awake.isActive():
                self._hide(False)
            self._awake.start()
        elif event.type() == QEvent.Type.KeyRelease:  # A panel is made only when a command first needs it.
            self.refresh()
        return False
