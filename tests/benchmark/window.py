"""The window's targets. Each is measured in a fresh process, on the display if there is one."""

import json
import os
import subprocess
import sys
import tempfile
import time

import numpy as np

from core.puzzles import catalog
from tests.benchmark.limits import LARGEST
from tests.benchmark.row import Row
from tests.benchmark.sweep_memory import MOST_MEGABYTES
from tests.benchmark.timing import per_second
from tests.support import ROOT

FULL_SPEED_TRIALS = 30_000_000

# Both print the time of their first real painting.
BARE = """
import os, time
from PySide6.QtWidgets import QApplication
import pyqtgraph
class Plot(pyqtgraph.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print(time.time(), flush=True)
        os._exit(0)
app = QApplication([])
plot = Plot()
plot.resize(1366, 768)
plot.show()
app.exec()
"""
LAUNCH = """
import os, time, main
from gui.panels.scene_view import SceneView
def paint(view, event, painted=SceneView.paintEvent):
    painted(view, event)
    if view.playback.scene:
        print(time.time(), flush=True)
        os._exit(0)
SceneView.paintEvent = paint
main.main([])
"""


def run(*arguments, cold=False):
    """What the process printed, as JSON, and the times at which it began and ended."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder} | ({"NUMBA_CACHE_DIR": folder} if cold else {})
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A second launch finds its bytecode.
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            environment["QT_QPA_PLATFORM"] = "offscreen"
        began = time.time()
        printed = subprocess.check_output([sys.executable, *map(str, arguments)], cwd=ROOT, env=environment)
        return json.loads(printed), began, time.time()


def scenario(*arguments, cold=False):
    return run("-m", "tests.benchmark.window_scenarios", *arguments, cold=cold)


def launching():
    rounds = [[run("-c", script) for script in (LAUNCH, BARE)] for _ in range(6)][1:]
    ours, bare = np.min([[painted - began for painted, began, _ in pair] for pair in rounds], axis=0)
    detail = f"{ours:.2f} s against {bare:.2f} s"
    yield Row("Launch to a drawn shuffle, over a bare window", ours / bare, 2, at_most=True, detail=detail)


def full_speed():
    command = ("main.py", "simulate", "boxes", "--trials", FULL_SPEED_TRIALS, "--json")
    rounds = [(scenario("full_speed", FULL_SPEED_TRIALS)[0], run(*command)[0]["seconds"]) for _ in range(8)]
    window, terminal = FULL_SPEED_TRIALS / np.min(rounds, axis=0)
    yield Row(
        "Full speed in the window, over the command line", window / terminal, 0.8, detail=per_second(window, terminal)
    )


def gaps():
    for key in catalog.KEYS:
        milliseconds = scenario("gaps", key, cold=True)[0]
        detail = f"{len(milliseconds):,} turns of a 10 ms timer, first compile included"
        yield Row(f"Event-loop gap, {key}, 99th percentile", np.percentile(milliseconds, 99), 35, "ms", True, detail)
        yield Row(f"Event-loop gap, {key}, longest", max(milliseconds), 200, "ms", True)


def stopping():
    for key, prisoners in [("boxes", 10_000), *LARGEST]:
        (pause, reset, closing), _, ended = scenario("stopping", key, prisoners)
        close = 1000 * (ended - closing)
        detail = f"pause {pause:.0f}, reset {reset:.0f}, close {close:.0f}"
        yield Row(f"Pause, Reset and close, {prisoners:,} {key}", max(pause, reset, close), 200, "ms", True, detail)


def largest_room():
    seconds, frames, megabytes = scenario("largest_room")[0]
    yield Row("100,000 boxes: drawn in", seconds, 1, "s", True)
    detail = f"median {np.median(frames):.0f} ms, of {len(frames)} frames in both views"
    yield Row("100,000 boxes: zoom and pan, 95th percentile", np.percentile(frames, 95), 35, "ms", True, detail)
    yield Row("100,000 boxes: memory", megabytes, 500, "MB", True)


def largest_sweep():
    megabytes = scenario("largest_sweep")[0]
    yield Row("Largest sweep, in the window: memory", megabytes, MOST_MEGABYTES, "MB", True)


def team_grid():
    whole, painting = scenario("team_grid")[0]
    detail = f"of which painting {painting:.0f} ms; median of 9 seeds"
    yield Row("Team grid, 100 prisoners by 300 trials: played and drawn in", whole, 200, "ms", True, detail)


def measure():
    for part in (launching, full_speed, gaps, stopping, largest_room, largest_sweep, team_grid):
        yield from part()
