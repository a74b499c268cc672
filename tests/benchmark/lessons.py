"""How soon each step of a lesson appears. It is measured in a fresh process, as the window's targets are."""

import time

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import main
from core.puzzles import catalog
from gui.shell.window import Window
from tests.benchmark import window_scenarios
from tests.benchmark.row import Row
from tests.benchmark.window import run
from tests.support.user import pause, wait_until


def steps(window, key):
    """The milliseconds from each key until the words and the picture are painted. A plot goes on growing after."""
    window.activateWindow()
    window.lessons.open_built_in(key)
    page = window.lessons.page
    wait_until(lambda: not page.player.preparing.busy)
    pause(2000)
    milliseconds = []
    while not page.player.is_last:
        place, began = page.player.place, time.perf_counter()
        QTest.keyClick(page, Qt.Key.Key_Right)
        wait_until(lambda: page.stage.pane.ready)
        page.stage.pane.draw()
        page.repaint()
        milliseconds.append(1000 * (time.perf_counter() - began))
        assert page.player.place == place + 1
        reads_first = not page.player.is_last and page.player.lesson.steps[place + 2].shown.filled != "picture"
        pause(1300 if reads_first else 400)  # A reader is slower still, and a plot is made ready meanwhile.
    return milliseconds


def measure():
    for key in catalog.LESSONS:
        milliseconds = run("-m", "tests.benchmark.lessons", "steps", key)[0]
        slowest = int(np.argmax(milliseconds)) + 2
        detail = f"step {slowest}; median {np.median(milliseconds):.0f} ms, of {len(milliseconds)} steps"
        yield Row(f"A step of the lesson appears, {key}, slowest", max(milliseconds), 150, "ms", True, detail)


if __name__ == "__main__":
    window_scenarios.steps = steps  # Scenarios are looked up there by name.
    Window.show_on_screen = window_scenarios.show
    main.main([])
