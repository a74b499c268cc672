"""How soon a click in a table shows its result. It is measured in a fresh process, as the window's targets are."""

import time

import numpy as np
from PySide6.QtTest import QTest

import main
from core.model.table import Cell, Size
from gui.shell.window import Window
from tests.benchmark import window_scenarios
from tests.benchmark.row import Row
from tests.benchmark.window import run
from tests.support.user import LEFT, PLAIN, pause

GAMES = (("hats", 3, 3), ("hats", 4, 4), ("hats", 5, 3), ("passing", 6, 2))
CLICKS = 60


def clicks(window, key, prisoners, colours):
    """The milliseconds from each click until the table, the count and the grid have been painted."""
    tab = window.tabs.go_to(key)
    tab.commands.fill_in_table.trigger()
    panel = tab.table
    panel.editor.resize_game(Size(int(prisoners), int(colours)))
    pause(3000)  # The app loads its kernels after it opens.
    milliseconds = []
    for click in range(CLICKS):
        spot, before = panel.cells.spot(Cell(0, click % 4)).toPoint(), panel.chart
        began = time.perf_counter()
        QTest.mouseClick(panel.cells.viewport(), LEFT, PLAIN, spot)
        window.repaint()
        milliseconds.append(1000 * (time.perf_counter() - began))
        assert panel.chart is not before
        pause(60)
    return milliseconds


def measure():
    for key, prisoners, colours in GAMES:
        milliseconds = run("-m", "tests.benchmark.table", "clicks", key, prisoners, colours)[0]
        what = f"Click in a table, {key}, {colours**prisoners} deals, 95th percentile"
        detail = f"median {np.median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms"
        yield Row(what, np.percentile(milliseconds, 95), 50, "ms", True, detail)


if __name__ == "__main__":
    window_scenarios.clicks = clicks  # Scenarios are looked up there by name.
    Window.show_on_screen = window_scenarios.show
    main.main([])
