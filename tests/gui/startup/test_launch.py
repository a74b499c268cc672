"""The window as a process of its own."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.support import ROOT

# Ends the app in the middle of a run with a strategy file, and names its children first.
CLOSE_MID_RUN = """
import os, signal, sys, psutil
from PySide6.QtCore import QTimer
from gui.shell.window import Window
import main

def show(window, shown=Window.show):
    shown(window)
    window.tab.state.document.add_file(sys.argv[2])
    window.tab.state.start_run()
    timer = QTimer(window, interval=20)
    def close():
        if window.tab.state.run.trials:
            timer.stop()
            print(*[child.pid for child in psutil.Process().children()])
            window.close() if sys.argv[1] == "close" else os.kill(os.getpid(), signal.SIGTERM)
    timer.timeout.connect(close)
    timer.start()

Window.show_on_screen = show
sys.exit(main.main([]))
"""


def launch(tmp_path, *arguments, **environment):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    inherited = {name: value for name, value in os.environ.items() if name not in unset}
    environment = inherited | {"XDG_CONFIG_HOME": str(tmp_path)} | environment
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_simulate(tmp_path):
    ended = launch(tmp_path, "main.py")
    assert ended.returncode == 2
    assert "no display" in ended.stderr and "simulate" in ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="keeps its preferences out of the way as Linux does")
@pytest.mark.parametrize("how", ["close", "signal"])
def test_ending_mid_run_exits_cleanly_and_leaves_no_child(tmp_path, how):
    (tmp_path / "mine.py").write_text("def strategy(prisoner, boxes):\n    boxes[prisoner]\n")
    ended = launch(tmp_path, "-c", CLOSE_MID_RUN, how, str(tmp_path / "mine.py"), QT_QPA_PLATFORM="offscreen")
    assert ended.returncode == 0 and "Traceback" not in ended.stderr
    children = [int(pid) for pid in ended.stdout.split()]
    assert children and not any(map(psutil.pid_exists, children))
    assert (tmp_path / "Cellmates" / "Cellmates.ini").exists()
