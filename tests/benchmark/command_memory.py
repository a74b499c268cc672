"""The peak memory of a command."""

import contextlib
import subprocess
import sys
import tempfile
import time

import psutil

from tests.support import ROOT


def peak_megabytes(words, with_children=False):
    command = [sys.executable, str(ROOT / "main.py"), *words.split()]
    peak = 0
    with tempfile.TemporaryDirectory() as folder, psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [run, *run.children(recursive=True)] if with_children else [run]
                peak = max(peak, sum(one.memory_info().rss for one in family))
            time.sleep(0.005)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
    return peak / 1e6
