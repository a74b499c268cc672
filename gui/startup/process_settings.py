"""Every setting that the window changes for its whole process, each with its reason."""

import ctypes
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

import shiboken6
from PySide6.QtCore import QCoreApplication, QTimer

from gui.models.worker import any_running

GIL_SWITCH_SECONDS = 0.0005
M_ARENA_MAX = -8  # From glibc's malloc.h.
TICK_MILLISECONDS = 100
SLOW_COLLECTION_SECONDS = 0.03
INTERRUPTED = 130


def choose_qt_binding() -> None:
    """Makes pyqtgraph use PySide6 even if PyQt6 is installed. Call it before pyqtgraph is imported."""
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"


def apply(app: QCoreApplication, report_error: Callable[..., Any]) -> None:
    _collect_garbage_in_this_thread(app)
    _share_the_gil_promptly()
    _keep_one_heap()
    _report_errors(report_error)
    _end_on_signals(app)


def _collect_garbage_in_this_thread(app: QCoreApplication) -> None:
    """Collects garbage on a timer. A collection in a worker would destroy Qt objects there, and crash."""
    gc.disable()
    timer = QTimer(app, interval=TICK_MILLISECONDS)
    timer.timeout.connect(_collect_garbage)
    timer.start()


def _collect_garbage() -> None:
    """Collects as Python would, but with the slow full collections kept for idle moments."""
    new_objects, young_collections, middle_collections = gc.get_count()
    if middle_collections >= (100 if any_running() else 3):
        began = time.perf_counter()
        gc.collect()
        if time.perf_counter() - began > SLOW_COLLECTION_SECONDS:  # Libraries have been loaded since.
            keep_what_exists()
    elif new_objects > 2000:
        gc.collect(1 if young_collections >= 5 else 0)


def keep_what_exists() -> None:
    """Spares later collections from searching all that exists now, which must last until the end."""
    gc.freeze()


def _share_the_gil_promptly() -> None:
    """Shortens the window's wait for the GIL, which comes at every need of it while a worker compiles."""
    sys.setswitchinterval(GIL_SWITCH_SECONDS)


def _keep_one_heap() -> None:
    """Stops glibc giving each thread a heap. Each would keep its freed batches: 400 MB after long use."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)


def _report_errors(report: Callable[..., Any]) -> None:
    """Sends uncaught errors to `report`, and not only to a terminal, which most users do not have."""
    sys.excepthook = report
    threading.excepthook = lambda failed: report(failed.exc_type, failed.exc_value, failed.exc_traceback)


def _end_on_signals(app: QCoreApplication) -> None:
    """Ends the event loop on a signal, so that work is kept. The collector's timer lets the handlers run."""

    def end(status: int) -> None:
        QTimer.singleShot(0, lambda: app.exit(status))  # Before the event loop begins, `exit` does nothing.

    signal.signal(signal.SIGINT, lambda *_: end(INTERRUPTED))
    signal.signal(signal.SIGTERM, lambda *_: end(0))
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, lambda *_: end(0))  # The terminal was closed.


def exit_at_once(app: QCoreApplication, status: int) -> NoReturn:
    """Ends the process. Python's own exit would wait for any kernel that is compiling."""
    # Only as it is destroyed does Qt hand what was copied to the system. A copied figure needs Python alive for that.
    shiboken6.delete(app)
    for stream in (sys.stdout, sys.stderr):
        if stream:  # There are none without a console.
            stream.flush()
    end_process(status)


def end_process(status: int) -> NoReturn:
    if sys.platform == "win32":  # There even `_exit` tidies each library, and can hang if a worker is loading one.
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, status)
    os._exit(status)
