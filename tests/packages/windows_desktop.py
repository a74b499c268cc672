"""A new Windows under Wine, on a screen of its own."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from PIL import ImageGrab

from tests.platforms import wine
from tests.platforms.installing import debian_packages

PATIENCE_SECONDS = 600


class Desktop:
    def __init__(self, prefix, display):
        self.drive = prefix / "drive_c"
        self.variables = os.environ | wine.VARIABLES | {"WINEPREFIX": str(prefix), "DISPLAY": display}
        for name in ("WINEPATH", "NUMBA_CACHE_DIR"):
            self.variables.pop(name, None)

    def spell(self, path):
        """The path as Windows writes it."""
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def status_of(self, *command):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.call(["wine", *command], env=self.variables, timeout=PATIENCE_SECONDS, **quiet)

    def output_of(self, *command, folder=None):
        """For a short output. It does not wait for the pipe to close, since a console of Wine's may keep it."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(["wine", *command], env=self.variables, cwd=folder, **pipes) as process:
            try:
                status = process.wait(PATIENCE_SECONDS)
            finally:
                process.kill()
            os.set_blocking(process.stdout.fileno(), False)
            output = (process.stdout.read() or b"").decode(errors="replace")
        assert status == 0, f"{command} ended with {status}: {output}"
        return output

    def is_running(self, program):
        processes = [process.info for process in psutil.process_iter(["name", "environ"], ad_value={})]
        prefixes = [process["environ"].get("WINEPREFIX") for process in processes if process["name"] == program]
        return self.variables["WINEPREFIX"] in prefixes

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *arguments], env=self.variables, capture_output=True, text=True).stdout

    def windows(self, title):
        return self.xdotool("search", "--onlyvisible", "--name", title).split()

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.variables["DISPLAY"])


@contextlib.contextmanager
def new_desktop():
    wine.install()
    debian_packages("xdotool")
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with tempfile.TemporaryDirectory() as prefix, subprocess.Popen(screen, **pipes) as xvfb:
        desktop = Desktop(Path(prefix), f":{xvfb.stdout.readline().strip()}")
        try:
            wine.set_up_windows(desktop.status_of)
            _keep_documents_inside(desktop.drive)
            yield desktop
        finally:
            subprocess.call(["wineserver", "--kill"], env=desktop.variables)
            xvfb.terminate()


def _keep_documents_inside(drive):
    """Wine links such folders to the real home."""
    for folder in drive.glob("users/*/*"):
        if folder.is_symlink():
            folder.unlink()
            folder.mkdir()


def wait_until(is_so, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        assert time.monotonic() < deadline, f"Waited in vain until {what}."
        time.sleep(0.5)
