"""What strategy files print, kept within bounds for the editors' output panes."""

import functools
from collections import deque

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication, QPlainTextDocumentLayout

MOST_CHARACTERS = 20_000
LONG_LINE = 1000  # Characters. A shorter line is dropped whole, not cut.


class Printed(QObject):
    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self.document = QTextDocument(self, undoRedoEnabled=False)
        self.document.setDocumentLayout(QPlainTextDocumentLayout(self.document))
        self.waiting: deque[str] = deque(maxlen=2000)  # Filled from other threads.
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._take)
        self._timer.start()

    def _take(self) -> None:
        text = "".join(self.waiting.popleft() for _ in range(len(self.waiting)))
        if text:
            cursor = QTextCursor(self.document)
            cursor.movePosition(QTextCursor.MoveOperation.End)
            cursor.insertText(text[-2 * MOST_CHARACTERS :])
            self._drop_excess()

    def _drop_excess(self) -> None:
        excess = self.document.characterCount() - MOST_CHARACTERS
        if excess <= 0:
            return
        cursor = QTextCursor(self.document)
        cursor.setPosition(excess)
        if cursor.block().length() < LONG_LINE:
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText("… (earlier output dropped)")


@functools.cache
def printed() -> Printed:
    return Printed()
