"""What keeps a window with worker threads sound: safe garbage collection, signals, and errors that are seen."""

import ctypes
import gc
import signal
import sys
import threading
import time
import traceback
from collections import deque
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from gui.common.dialogs import Dialog
from gui.common.widgets import button, column, label, named, row
from gui.models.worker import any_running
from gui.shell import about

M_ARENA_MAX = -8


def _collect_garbage() -> None:
    """As Python would, but in this thread, and with the slow full collections kept for idle moments."""
    new, young, old = gc.get_count()
    if old >= (100 if any_running() else 3):
        began = time.perf_counter()
        gc.collect()
        if time.perf_counter() - began > 0.03:  # Libraries were loaded, which need not be searched again.
            gc.freeze()
    elif new > 2000:
        gc.collect(int(young >= 5))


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


class Safeguards(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.dialog: ErrorDialog | None = None
        self._errors: deque[str] = deque(maxlen=20)
        self._seen: set[str] = set()
        self.timer = QTimer(self, interval=100)
        self.timer.timeout.connect(self._tick)

    def install(self) -> None:
        # A collection that began in a worker would destroy discarded Qt objects there, and crash.
        gc.disable()
        # While a worker compiles, the window waits this long for the GIL each time that it needs it.
        sys.setswitchinterval(0.0005)
        # glibc gives each new thread a heap, and each keeps the batches freed in it: 400 MB after long use.
        if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
            mallopt(M_ARENA_MAX, 1)
        sys.excepthook = self.report
        threading.excepthook = lambda failed: self.report(failed.exc_type, failed.exc_value, failed.exc_traceback)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _: QApplication.exit(130 if number == signal.SIGINT else 0))
        self.timer.start()

    def report(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        """From any thread, or in the middle of painting, so the dialog waits for the timer."""
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        self._errors.append(details)

    def _tick(self) -> None:
        """Running any Python also lets a signal's handler run, which Qt's own loop would not."""
        _collect_garbage()
        while self._errors:
            details = self._errors.popleft()
            if self.dialog is None:
                self.dialog, self._seen = ErrorDialog(), set()
                self.dialog.destroyed.connect(lambda: setattr(self, "dialog", None))
                self.dialog.show()
            if details not in self._seen:
                self._seen.add(details)
                self.dialog.details.appendPlainText("\n" + details)
