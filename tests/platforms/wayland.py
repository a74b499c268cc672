"""The window under Weston with no screen, at a scale of 2."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.platforms.installing import CACHE, debian_packages
from tests.platforms.running import PYTEST, run_in, with_default_tests

SOCKET = "wayland-cellmates"
WESTON = ["weston", "--backend=headless-backend.so", "--use-pixman", "--idle-time=0", f"--socket={SOCKET}"]
SCREEN = ["--width=1600", "--height=1000", "--scale=2"]
START_SECONDS = 30


def run(arguments):
    debian_packages("weston")
    with _compositor() as variables:
        # With no keyboard, no window ever gets the focus, which the other tests of the window wait for.
        command = [sys.executable, *PYTEST, *with_default_tests(arguments, "tests/gui/startup")]
        return run_in(CACHE / "wayland", command, QT_QPA_PLATFORM="wayland", **variables)


@contextlib.contextmanager
def _compositor():
    """Gives the environment variables that lead to it."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {"XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder}
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*WESTON, *SCREEN], env=os.environ | variables, **silent) as weston:
            try:
                _wait_for(Path(folder, SOCKET))
                yield variables | {"WAYLAND_DISPLAY": SOCKET}
            finally:
                weston.terminate()


def _wait_for(socket):
    deadline = time.monotonic() + START_SECONDS
    while not socket.exists():
        if time.monotonic() > deadline:
            raise TimeoutError("Weston did not start.")
        time.sleep(0.1)
