"""The window as a process of its own."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support import ROOT

# Each script defines `use(window)`, which is called as the window is shown. Its files are in FOLDER.
BEFORE = """
import os, signal, sys, threading, psutil
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from gui.shell.window import Window
import main

FOLDER = Path(sys.argv.pop())
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(FOLDER))
Window.show_on_screen = lambda window: (window.show(), use(window))

def when(window, condition, action):
    def look():
        if condition():
            timer.stop()
            action()
    timer = QTimer(window, interval=20)
    timer.timeout.connect(look)
    timer.start()
"""

# Ends the app in the middle of a run with a strategy file, and names its children first.
END_MID_RUN = """
def use(window):
    earlier = set(psutil.Process().children())  # Such as Wine's explorer.
    def end():
        children = set(psutil.Process().children()) - earlier
        (FOLDER / "children").write_text(" ".join(str(child.pid) for child in children))
        {ending}
    (FOLDER / "mine.py").write_text("def strategy(prisoner, boxes): print(boxes[prisoner])")
    window.tab.state.document.add_file(str(FOLDER / "mine.py"))
    window.tab.state.start_run()
    when(window, lambda: window.tab.state.run.trials, end)
"""

# The thread stands for a compile, which Python's own exit would wait for.
COPY_AND_QUIT = """
from gui.shell import copying
def use(window):
    def copy_and_quit():
        {copy}
        window.close()
    threading.Thread(target=threading.Event().wait).start()
    QApplication.instance().destroyed.connect(lambda: print("Qt was torn down"))
    when(window, lambda: window.tab.state.playback.scene, copy_and_quit)
"""
COPY_FIGURE = "copying.copy_figure(window.tab.state, 'picture')"
COPY_COMMAND = "copying.copy_plot_command(window.tab.state)"
PASTE = """
from PySide6.QtWidgets import QApplication
data = QApplication([]).clipboard().mimeData()
print(data.hasImage(), data.text(), data.data("image/svg+xml").data()[:5].decode())
"""

NOTE_THE_MESSAGE = """
QMessageBox.exec = lambda box: (FOLDER / "message").write_text(box.text())
"""


def run_python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


def open_window(folder, script):
    return run_python("-c", f"{BEFORE}{script}\nsys.exit(main.main())", folder)


def open_without_console(folder, script, *arguments):
    """As the installed launcher does. Gives the exit status."""
    if sys.platform == "win32":
        python = Path(sys.executable).with_name("pythonw.exe")
        streams = "assert sys.stdout is sys.stderr is None"
        options = {"creationflags": subprocess.DETACHED_PROCESS}
    else:
        python = sys.executable
        streams = "sys.stdin = sys.stdout = sys.stderr = None"
        options = {}
    program = f"import sys\n{streams}{BEFORE}{script}\nsys.exit(main.main_without_console())"
    return subprocess.call([python, "-c", program, *arguments, folder], cwd=ROOT, **options)


def children_have_ended(folder):
    children = [int(pid) for pid in (folder / "children").read_text().split()]
    return children and not any(map(psutil.pid_exists, children))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("entry", ["main", "main_without_console"])
def test_with_no_display_it_points_to_simulate(monkeypatch, entry):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    ended = run_python("-c", f"import main, sys; sys.exit(main.{entry}())")
    assert ended.returncode == 2
    assert "no display" in ended.stderr and "simulate" in ended.stderr


@pytest.mark.parametrize("ending", ["window.close()", "signal.raise_signal(signal.SIGTERM)"])
def test_ending_mid_run_exits_cleanly_and_leaves_no_child(tmp_path, ending):
    ended = open_window(tmp_path, END_MID_RUN.format(ending=ending))
    assert ended.returncode == 0 and "Traceback" not in ended.stderr
    assert children_have_ended(tmp_path)
    assert (tmp_path / "Cellmates" / "Cellmates.ini").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no signal when a terminal is closed")
def test_closing_the_terminal_keeps_a_hand_made_deal(tmp_path):
    hang_up = "def use(window): window.tab.state.deals.enter('2 1 4 3'); signal.raise_signal(signal.SIGHUP)"
    assert open_window(tmp_path, hang_up).returncode == 0
    (kept,) = tmp_path.glob("Cellmates/recovery/*.json")
    assert "[1, 0, 3, 2]" in kept.read_text()


def test_ctrl_c_before_the_event_loop_begins_is_not_lost(tmp_path):
    ended = open_window(tmp_path, "def use(window): signal.raise_signal(signal.SIGINT)")
    assert ended.returncode == 130 and "Traceback" not in ended.stderr


def test_quitting_tears_qt_down_but_waits_for_no_thread(tmp_path):
    ended = open_window(tmp_path, COPY_AND_QUIT.format(copy=COPY_FIGURE))
    assert (ended.returncode, ended.stdout) == (0, "Qt was torn down\n")
    assert "Traceback" not in ended.stderr


@pytest.mark.skipif(sys.platform == "linux", reason="the clipboard outlasts a program only with a clipboard manager")
@pytest.mark.parametrize(
    ("copy", "pasted"),
    [(COPY_FIGURE, ["True", "<?xml"]), (COPY_COMMAND, ["False", "cellmates"])],
    ids=["figure", "command"],
)
def test_what_was_copied_can_be_pasted_after_quitting(tmp_path, copy, pasted):
    assert open_window(tmp_path, COPY_AND_QUIT.format(copy=copy)).returncode == 0
    assert run_python("-c", PASTE).stdout.split()[:2] == pasted


def test_with_no_console_a_strategy_file_plays_and_the_window_closes(tmp_path):
    assert open_without_console(tmp_path, END_MID_RUN.format(ending="window.close()")) == 0
    assert children_have_ended(tmp_path)


def test_with_no_console_a_refusal_is_shown_in_a_message_box(tmp_path):
    assert open_without_console(tmp_path, NOTE_THE_MESSAGE, "missing.toml") == 2
    assert "Cannot read missing.toml" in (tmp_path / "message").read_text()
