"""An error that nothing expected is shown, with details to copy, and the window carries on."""

import sys
import traceback
from collections import deque
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from gui.common.dialogs import Dialog
from gui.common.widgets import button, column, label, named, row
from gui.shell import about


class ErrorDialog(Dialog):
    def __init__(self) -> None:
        super().__init__(QApplication.activeWindow(), "Something went wrong")
        self.details = named(QPlainTextEdit(about.versions(), readOnly=True, maximumBlockCount=500), "Details")
        self.copy = button("Copy details", "Copy all this, for a report", self._copy)
        intro = label("Cellmates met an error that it did not expect. Your work is still open, and can be saved.")
        self.fill(column(intro, self.details, row(self.copy, None, button("Close", "Carry on", self.close))))
        self.resize(680, 380)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())


class ErrorReporter(QObject):
    def __init__(self, app: QObject) -> None:
        super().__init__(app)
        self.dialog: ErrorDialog | None = None
        self._errors: deque[str] = deque(maxlen=20)
        self._seen: set[str] = set()
        self.timer = QTimer(self, interval=100)
        self.timer.timeout.connect(self._show)
        self.timer.start()

    def report(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        """From any thread, or in the middle of painting, so the dialog waits for the timer."""
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        self._errors.append(details)

    def _show(self) -> None:
        while self._errors:
            details = self._errors.popleft()
            if self.dialog is None:
                self.dialog, self._seen = ErrorDialog(), set()
                self.dialog.destroyed.connect(lambda: setattr(self, "dialog", None))
                self.dialog.show()
            if details not in self._seen:
                self._seen.add(details)
                self.dialog.details.appendPlainText("\n" + details)
