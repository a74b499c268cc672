"""Drives the app, started as users start it, and prints what was measured as JSON."""

import json
import os
import statistics
import sys
import threading
import time
import traceback
from itertools import pairwise

import psutil
from PySide6.QtCore import QPointF, Qt, QTimer

import main
from core.puzzles import catalog
from gui.shell.window import Window
from tests.benchmark.sweep_memory import OPENS, PRISONERS
from tests.support.user import pause, wait_until


def since(began):
    return time.perf_counter() - began


def warmed(tab):
    tab.state.run.step(1)
    wait_until(lambda: tab.state.run.trials)
    tab.state.run.reset()
    pause(1500)


def full_speed(window, trials):
    tab = window.tab
    warmed(tab)
    tab.state.document.update(trials=int(trials))
    tab.setup.full_speed.setChecked(True)
    began, ended = time.perf_counter(), []
    tab.state.run.worker.ended.connect(lambda _: ended.append(since(began)))
    tab.setup.start.click()
    while not ended:
        pause(500)
    return ended[0]


def gaps(window, key):
    """A paced run of two strategies, and then one at full speed."""
    tab, ticks = window.tabs.go_to(key), []
    wait_until(lambda: tab.state.playback.ready)
    tab.side.show_plots()
    tab.state.document.tick("random", True)
    pause(200)
    timer = QTimer(interval=10, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    tab.setup.endless.setChecked(True)
    tab.setup.start.click()
    while tab.state.run.trials < 300_000:
        pause(200)
    tab.setup.full_speed.setChecked(True)
    pause(2000)
    return [1000 * (later - earlier) for earlier, later in pairwise(ticks)]


def stopping(window, key, prisoners):
    """From the click until the window has painted and no batch is being played."""
    tab, milliseconds = window.tabs.go_to(key), []
    tab.state.deals.change_setting("prisoners", int(prisoners))
    for strategy in catalog.STRATEGIES[tab.state.document.puzzle]:
        tab.state.document.tick(strategy.key, True)
    warmed(tab)
    tab.setup.endless.setChecked(True)
    for control in (tab.setup.start, tab.setup.reset, None):
        tab.setup.start.click()
        pause(2300)
        if control:
            began = time.perf_counter()
            control.click()
            pause(1)
            wait_until(lambda: not any(thread.name.startswith("batch") for thread in threading.enumerate()))
            milliseconds.append(1000 * since(began))
    return [*milliseconds, time.time()]


def largest_room(window):
    tab, frames = window.tab, []
    for prisoners in (99_999, 100_000):  # The first loads the kernels.
        began = time.perf_counter()
        tab.state.deals.change_setting("prisoners", prisoners)
        wait_until(lambda: tab.state.playback.ready)
        tab.watch.view.repaint()
        seconds = since(began)
        warmed(tab)
    view = tab.watch.view
    for place in range(2):
        tab.state.playback.choose_view(place)
        pause(1100)
        for _ in range(40):
            for move in (lambda: view.zoom_by(1.3, view.spot(50_000)), lambda: view.pan(QPointF(3, 2))):
                began = time.perf_counter()
                move()
                view.repaint()
                frames.append(1000 * since(began))
    return seconds, frames, psutil.Process().memory_info().rss / 1e6


def largest_sweep(window):
    """The most memory at any moment, in megabytes."""
    tab, page = window.tab, window.tab.measure.sweep
    tab.state.deals.change_setting("prisoners", PRISONERS)
    tab.state.document.update(sweep_trials=1)
    wait_until(lambda: tab.state.playback.ready)
    tab.state.document.update(plot="sweep")
    wait_until(page.isVisible)
    page.setting.setCurrentIndex(page.setting.findData("opens"))
    for field, value in zip(page.fields, OPENS, strict=True):
        field.setText(str(value))
    page.start.click()
    peak = 0
    while tab.state.sweep.worker.busy:
        pause(20)
        peak = max(peak, psutil.Process().memory_info().rss)
    assert len(tab.state.sweep.findings) == 1000
    return peak / 1e6


def team_grid(window):
    """Filling the tab, from a new seed until the last column is on screen."""
    state = window.tab.state
    state.document.update(plot="team")
    state.fill("page")
    view, rounds = window.tab.measure.team.view, []

    def drawn():
        grid = view.diagram and view.diagram.chart.grid
        return grid and grid.complete and grid.game == state.experiment.game

    for seed in range(10):
        began = time.perf_counter()
        state.document.update(seed=seed)
        wait_until(drawn)
        view.repaint()
        whole = since(began)
        view.draw(view.diagram.chart, view.look)
        began = time.perf_counter()
        view.repaint()
        rounds.append((1000 * whole, 1000 * since(began)))
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]  # The first may have compiled.


def drive(window):
    try:
        wait_until(lambda: window.tab.state.playback.ready)
        window.tab.side.show_plots()  # They are loaded only when first needed.
        print(json.dumps(globals()[sys.argv[1]](window, *sys.argv[2:])), flush=True)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    window.close_without_asking()


def show(window, shown=Window.show):
    window.resize(1366, 768)
    shown(window)
    QTimer.singleShot(0, lambda: drive(window))


if __name__ == "__main__":
    Window.show_on_screen = show
    main.main([])
