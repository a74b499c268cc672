import gc
import os
import signal

import pytest

from gui.startup.launch import OFFSCREEN

# Before Qt is imported. Set it to xcb to watch the tests.
os.environ.setdefault("QT_QPA_PLATFORM", OFFSCREEN)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each child process would compile the app again.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin as each process imports numpy.
gc.set_threshold(20_000)  # numba and hypothesis make objects so fast that, at 700, collecting is much of their time.

pytest.register_assert_rewrite("tests.core.files.example_claims")
pytest_plugins = ["tests.support.command_line", "tests.support.folders", "tests.support.strategy_files"]


def pytest_configure():
    """Under nohup or `&` these signals are ignored, as they would be by each process that a test sends them to."""
    for name in ("SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)  # A handler, unlike ignoring, is not inherited.


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported and collected lasts until the end, so the garbage collector need never search it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
