"""Nothing moves under the pointer, and the figures on show together are of the same trials."""

import pytest
from PySide6.QtCore import QPoint

from core.experiments.style import Style
from core.puzzles import catalog
from tests.support.geometry import CONTROLS, in_sight, name_of
from tests.support.user import pause, wait_until


def places(user):
    for _ in range(3):  # One layout leads to the next.
        pause(1)
    return {one: one.mapTo(user.window, QPoint()) for one in in_sight(user.window, CONTROLS)}


def moved(before, after):
    return [one for one in before if one in after and before[one] != after[one]]


def running(user):
    """Leads the tab in front through a run, naming each stage."""
    state, commands = user.tab.state, user.tab.commands
    commands.run.trigger()
    yield "Run"
    wait_until(lambda: state.run.trials)
    yield "the first results"
    commands.run.trigger()
    yield "Pause"
    state.document.update(trials=state.run.trials + 1)
    commands.run.trigger()
    user.settle()
    yield "the finish"
    user.tab.notice.say("Some news.")
    yield "a notice"
    state.styles.choose("convergence", Style(y_range=(0.1, 0.2)))
    yield "a zoom"
    commands.reset.trigger()
    yield "Reset"


@pytest.mark.parametrize("size", [(1366, 768), (800, 500)])
def test_a_run_moves_no_control_and_a_tick_none_of_the_settings(open_window, size):
    user = open_window(size=size, calm=True)
    for tab in user.each_tab():
        before = places(user)
        for stage in running(user):
            after = places(user)
            assert not list(map(name_of, moved(before, after))), stage
            before = after
        if not tab.setup.isVisible():
            tab.commands.settings.trigger()
        user.click(tab.setup.choices)
        for strategy in catalog.STRATEGIES[tab.state.puzzle][:2]:
            before = places(user)
            tab.setup.strategies.rows[strategy.key].box.toggle()
            assert not [name_of(one) for one in moved(before, places(user)) if tab.setup.isAncestorOf(one)]
        user.click(tab.setup.choices)


@pytest.mark.window(puzzle="hats")
def test_the_headline_and_both_plots_are_always_of_the_same_trials(user):
    measure, run = user.tab.measure, user.tab.state.run
    user.tab.commands.run.trigger()
    seen = set()
    while len(seen) < 4:
        pause(1)
        if run.trials > 2 and (headline := measure.convergence.chart.headline):
            trials = int(max(series.x[-1] for series in measure.convergence.chart.series if series.kind == "curve"))
            assert measure.headline.words == headline[0]
            assert trials == 1 or f"{trials:,} trials" in measure.distribution.chart.caption
            seen.add(trials)
