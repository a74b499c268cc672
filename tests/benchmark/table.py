"""How soon a click in a table shows its result. It is measured in a fresh process, as the window's targets are."""

import time

import numpy as np

from tests.benchmark.row import Row

GAMES = (("hats", 3, 3), ("hats", 4, 4), ("hats", 5, 3), ("passing", 6, 2))
CLICKS = 60


def clicks(window, key, prisoners, colours):
    """The milliseconds from each click until the table, the count and the grid have been painted."""
    from PySide6.QtTest import QTest

    from core.model.table import Cell, Size
    from tests.support.user import LEFT, PLAIN, pause

    tab = window.tabs.go_to(key)
    tab.commands.fill_in_table.trigger()
    panel = tab.table
    panel.editor.resize_game(Size(int(prisoners), int(colours)))
    pause(3000)  # The app loads its kernels after it opens.
    milliseconds = []
    for click in range(CLICKS):
        spot, before = panel.cells.spot(Cell(0, click % 4)).toPoint(), panel.grid
        began = time.perf_counter()
        QTest.mouseClick(panel.cells.viewport(), LEFT, PLAIN, spot)
        window.repaint()
        milliseconds.append(1000 * (time.perf_counter() - began))
        assert panel.grid is not before
        pause(60)
    return milliseconds


def table():
    from tests.benchmark.window import scenario

    for key, prisoners, colours in GAMES:
        milliseconds = scenario("clicks", key, prisoners, colours)[0]
        what = f"Click in a table, {key}, {colours**prisoners} deals, 95th percentile"
        detail = f"median {np.median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms"
        yield Row(what, np.percentile(milliseconds, 95), 50, "ms", True, detail)
