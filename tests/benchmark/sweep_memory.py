"""Peak memory in a sweep of a thousand points in the largest room, on the command line."""

import contextlib
import subprocess
import sys
import tempfile
import time

import psutil

from tests.benchmark.row import Row
from tests.support import ROOT

PRISONERS = 100_000
OPENS = (100, 100_000, 100)  # First, last and step.
MOST_MEGABYTES = 400


def _peak_megabytes(*flags):
    vary = "opens=" + ":".join(map(str, OPENS))
    words = f"sweep boxes --prisoners {PRISONERS} --vary {vary} --trials 1".split()
    command = [sys.executable, str(ROOT / "main.py"), *words, *flags]
    peak = 0
    with tempfile.TemporaryDirectory() as folder, psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, run.memory_info().rss)
            time.sleep(0.005)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
    return peak / 1e6


def sweep_memory():
    outputs = {"table": [], "JSON, CSV and plot": ["--json", "--csv", "sweep.csv", "--plot", "sweep.png"]}
    for name, flags in outputs.items():
        yield Row(f"Largest sweep, {name}: memory", _peak_megabytes(*flags), MOST_MEGABYTES, "MB", True)
