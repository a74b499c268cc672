"""Which change to a tab clears which of its results, and which leaves them."""

import dataclasses
import gc
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, QSettings

from core.experiments.experiment import Experiment
from core.experiments.shown import Shown
from core.experiments.vary import Vary
from core.model.table import Cell, Size, Table
from core.model.table_strategy import TABLE_KEY
from core.puzzles import catalog
from gui.common.preferences import Preferences
from gui.models.tab_state import TabState
from gui.models.worker import Worker, stop_all
from tests.support.user import wait_until

TABLE = Table(Size(2, 2), ((0, 1), (1, 0)))
OTHER_TABLE = TABLE.with_cell(Cell(0, 0), 1)


def small(puzzle, strategies, varied, prisoners=3, **fields):
    sweep = Vary(varied, 2, 3, 1)
    return Experiment(puzzle, {"prisoners": prisoners}, strategies, 20, 1, sweep=sweep, sweep_trials=20, **fields)


STARTS = {
    "boxes": small("boxes", ("loop", "halves"), "prisoners"),
    "boxes, sweeping opens": small("boxes", ("loop",), "opens"),
    "boxes, sweeping swaps": small("boxes", ("loop",), "swaps"),
    "hats": small("hats", ("sum",), "prisoners", prisoners=2, table=TABLE),
    "hats, table ticked": small("hats", ("sum", TABLE_KEY), "prisoners", prisoners=2, table=TABLE),
    "hats, table watched": small("hats", (TABLE_KEY,), "prisoners", prisoners=2, table=TABLE),
    "hats, sweeping colours": small("hats", ("sum",), "colours"),
    "line": small("line", ("sum",), "prisoners"),
    "line, sweeping colours": small("line", ("sum",), "colours"),
    "passing": small("passing", (), "prisoners"),
}

# The start, what is changed, its new value, and the results that this clears. It must leave all the others.
CHANGES = [
    # A proof plays every deal, whatever the seed.
    ("boxes", "seed", 2, "run sweep team trial"),
    # Settings. A sweep outlasts those that it sets for itself.
    ("boxes", "prisoners", 4, "run proof team trial"),
    ("boxes", "opens", 2, "run sweep proof team trial"),
    ("boxes", "warden", "malicious", "run sweep proof team trial"),
    ("boxes", "swaps", 5, "run sweep proof team trial"),
    ("boxes", "riffles", 2, "run sweep proof team trial"),
    ("boxes", "spy", True, "run sweep proof team trial"),
    ("boxes, sweeping opens", "prisoners", 4, "run sweep proof team trial"),
    ("boxes, sweeping opens", "opens", 2, "run proof team trial"),
    ("boxes, sweeping swaps", "swaps", 2, "run proof team trial"),
    ("boxes, sweeping swaps", "riffles", 2, "run proof team trial"),
    ("boxes, sweeping swaps", "warden", "malicious", "run proof team trial"),
    ("hats", "colours", 3, "run sweep proof team trial"),
    ("hats, sweeping colours", "prisoners", 2, "run sweep proof team trial"),
    ("line", "colours", 2, "run sweep proof team trial"),
    ("line", "mistakes", 0.5, "run sweep proof team trial"),
    ("line, sweeping colours", "prisoners", 2, "run sweep proof team trial"),
    ("passing", "prisoners", 2, "run proof team trial"),
    ("hats", "sees", "path", "run sweep proof team trial"),
    ("hats", "needed", 2, "run sweep proof team trial"),
    # The value that it had, but no longer following the prisoners through the sweep.
    ("boxes", "opens", 1, "sweep"),
    # Strategies. The picture is of the first. "relay" does not fit 3 prisoners, but fits other points of a sweep.
    ("boxes", "strategies", ("loop", "halves", "random"), "run sweep proof team"),
    ("boxes", "strategies", ("loop",), "run sweep proof team"),
    ("boxes", "strategies", ("halves",), "run sweep proof team trial"),
    ("boxes", "strategies", ("loop", "halves", "relay"), "sweep"),
    ("boxes", "watch", "halves", "trial"),
    # The table.
    ("hats", "table", OTHER_TABLE, ""),
    ("hats, table ticked", "table", OTHER_TABLE, "run sweep proof team"),
    ("hats, table watched", "table", OTHER_TABLE, "run sweep proof team trial"),
    ("hats, table watched", "title", "Mine", ""),
    # How much is played. A run carries on to its new goal.
    ("boxes", "trials", 50, ""),
    ("boxes", "trials", 5, ""),
    ("boxes", "endless", True, ""),
    ("boxes", "sweep_trials", 50, "sweep"),
    ("boxes", "sweep", Vary("prisoners", 2, 4, 1), "sweep"),
    ("boxes", "sweep", None, "sweep"),
    # The trial on screen.
    ("boxes", "trial", 2, "trial"),
    ("boxes", "deal", (1, 2, 0), "trial"),
    ("line", "forced", frozenset({1}), "trial"),
    # Words, and ways of looking.
    ("boxes", "title", "Mine", ""),
    ("boxes", "description", "Mine", ""),
    ("boxes", "plot", "successes", ""),
    ("boxes", "statistic", "mean", ""),
    ("boxes", "band", "robbins", ""),
    ("boxes", "view", Shown("room", prisoner=1, hidden=True, filled="picture", sorted=True), ""),
]

FIELDS = {field.name for field in dataclasses.fields(Experiment)}


def change(state, what, value):
    if what == "watch":
        state.document.watch(value)
    elif what == "view":
        state.show(value)
    elif what == "endless":
        state.run.set_endless(value)
    elif what in FIELDS:
        state.document.edit("Change", **{what: value})
    else:
        state.deals.change_setting(what, value)


def results(state):
    """Each is None while there is nothing to show."""
    return {
        "run": state.run.results if state.run.trials else None,
        "sweep": state.sweep.findings or None,
        "proof": state.proof.findings or None,
        "team": state.team.grid,
        "trial": state.playback.scene.trial if state.playback.ready else None,
    }


def missing(state):
    return {name for name, result in results(state).items() if result is None}


def settle(state):
    workers = state.findChildren(Worker)
    wait_until(lambda: not any(worker.busy for worker in workers))


def start_everything(state):
    state.playback.resize((400, 300))
    state.run.set_full_speed(True)
    state.run.start()
    for task in (state.sweep, state.proof, state.team):
        task.start()


@pytest.fixture
def open_tab(qapp, tmp_path):
    """Makes a tab's state, with no widgets, and sets all its work going."""
    owner = QObject()
    preferences = Preferences(QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat))
    preferences.setParent(owner)

    def make(experiment):
        state = TabState(owner, experiment, preferences)
        start_everything(state)
        return state

    gc.disable()  # As in the app: a collection in a worker would destroy Qt objects there.
    yield make
    ended = stop_all(60)
    owner.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    assert ended


def assert_clears(state, cleared, act):
    settle(state)
    assert not missing(state)
    before = results(state)
    act()
    assert missing(state) == cleared

    settle(state)
    after = results(state)
    assert missing(state) == cleared - {"trial"}  # Only the picture comes back unasked.
    assert {name for name in before if after[name] is not before[name]} == cleared


@pytest.mark.parametrize(("start", "what", "value", "cleared"), CHANGES)
def test_a_change_clears_only_what_depends_on_it(open_tab, start, what, value, cleared):
    state = open_tab(STARTS[start])
    assert_clears(state, set(cleared.split()), lambda: change(state, what, value))


def test_the_table_has_every_field_of_an_experiment_and_every_setting():
    changed = {what for _, what, _, _ in CHANGES}
    settings = {setting.name for puzzle in catalog.PUZZLES for setting in puzzle.settings}
    assert changed >= (FIELDS - {"key", "settings"}) | settings


def test_undoing_a_change_clears_what_making_it_did(open_tab):
    state = open_tab(STARTS["boxes"])
    change(state, "seed", 2)
    start_everything(state)
    assert_clears(state, {"run", "sweep", "team", "trial"}, state.undo)


def test_a_strategy_file_that_is_loaded_again_clears_everything(open_tab, own):
    path = str(own("def strategy(prisoner, boxes): boxes[prisoner]").path)
    state = open_tab(replace(STARTS["boxes"], strategies=("loop",)))
    state.document.add_file(path)
    start_everything(state)
    assert_clears(state, {"run", "sweep", "proof", "team", "trial"}, lambda: state.document.add_file(path))


def test_work_in_hand_is_dropped_with_its_results_and_a_run_starts_again(open_tab):
    state = open_tab(STARTS["boxes"])
    change(state, "opens", 2)
    settle(state)
    assert missing(state) == {"sweep", "proof", "team"}
    assert state.run.results[0].game == state.playback.scene.trial.game == state.experiment.game
