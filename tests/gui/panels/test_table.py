"""Filling in a table in the window."""

import random
import shlex

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.experiments.charts.team import team_grid
from core.experiments.tables import table_chart
from core.files import experiment_file
from core.model.table import Cell, Size
from core.model.table_strategy import TABLE_KEY
from core.model.trial import play_trial
from gui.panels.table_cells import HAT_PITCH, SAID_AT, SEEN_AT
from gui.scenes.hats.people import hat_colours
from tests.support.tables import random_table, with_table
from tests.support.user import LEFT, PLAIN

pytestmark = pytest.mark.window(plots=False)


def open_table(user, key="hats"):
    user.go_to(key)
    user.set(prisoners=3)
    user.click(user.tab.setup.strategies.fill_in)
    user.settle()
    return user.tab.table


def click(panel, cell, button=LEFT, modifier=PLAIN):
    QTest.mouseClick(panel.cells.viewport(), button, modifier, panel.cells.spot(cell).toPoint())


def sources(panel):
    panel.buttons.sources.aboutToShow.emit()
    return {item.text(): item for item in panel.buttons.sources.actions()}


def start_from(user, name):
    sources(user.tab.table)[name].trigger()
    user.settle()


@pytest.mark.parametrize(("puzzle", "size"), [("hats", Size(4, 4)), ("passing", Size(6, 3, "ring"))])
def test_the_quick_grid_is_the_team_grid(puzzle, size):
    experiment = with_table(puzzle, random_table(random.Random(3), size))
    quick, usual = (
        table_chart(experiment, experiment.table).team.grid,
        team_grid(experiment.game, experiment.load_strategies()),
    )
    assert (quick.game, quick.deals, quick.complete) == (usual.game, usual.deals, True)
    for part in ("marks", "won", "successes"):
        assert np.array_equal(getattr(quick.teams[0], part), getattr(usual.teams[0], part))


def test_only_puzzles_with_hat_kind_offer_one(user):
    for tab in user.each_tab():
        expected = tab.state.puzzle.key in ("boxes", "hats", "passing")
        assert tab.setup.strategies.fill_in.isVisible() == expected
        assert ("Fill In a Table" in user.menu_items) == expected
        assert tab.table is None


@pytest.mark.window(puzzle="hats")
def test_seven_hats_are_refused_and_three_offered(user):
    user.go_to("hats")
    user.choose("Fill In a Table")
    panel = user.tab.table
    assert "make 823,543" in panel.offer.words.text() and not panel.cells.isVisible()
    user.click(panel.offer.accept)
    assert panel.score.text() == "0 of 27 deals won; the best possible is 27."
    assert panel.cells.hasFocus() and not panel.offer.isVisible()
    assert not user.tab.state.document.modified


def test_clicks_go_round_the_colours_and_are_undone(user):
    panel, cell = open_table(user), Cell(1, 5)
    said = []
    for _ in range(4):
        click(panel, cell)
        said.append(user.tab.state.experiment.table[cell])
    click(panel, cell, Qt.MouseButton.RightButton)
    click(panel, cell, modifier=Qt.KeyboardModifier.ShiftModifier)
    assert (said, panel.editor.table[cell]) == ([0, 1, 2, None], 1)
    assert panel.score.text().startswith("1 of 27")
    assert [panel.chart.deals[won] for won in np.flatnonzero(panel.view.diagram.chart.grid.teams[0].won)] == [(1, 1, 2)]
    user.press("Ctrl+Z")
    assert panel.editor.table[cell] == 2
    user.click(panel.buttons.redo)
    assert panel.editor.table[cell] == 1
    user.click(panel.buttons.done)
    user.settle()
    assert user.trial.strategy.key == TABLE_KEY and user.tab.watch.isVisible() and not panel.isVisible()
    assert user.run(500)[-1].exact.win == pytest.approx(1 / 27)


@pytest.mark.window(puzzle="passing")
def test_the_keyboard_fills_in_the_best_table_for_passing(user):
    panel = open_table(user, "passing")
    user.press(*["1", "Right", "Right", "0"] * 2, "Up", "Down", "End", "Space", "Home", "Shift+Space")
    assert panel.score.text() == "6 of 8 deals won: no plan can do better."
    assert panel.cells.accessibleDescription() == "Prisoner 3 sees red (0) and red (0), and says white (1)."
    user.press("7", "Del")
    assert panel.cells.accessibleDescription().endswith("and passes.")
    user.press("Esc")
    assert not panel.isVisible()


def test_each_cell_is_painted_with_what_the_referee_recorded(user):
    panel = open_table(user)
    start_from(user, "Assume a total")
    image, places = panel.cells.viewport().grab().toImage(), panel.cells.places

    def colour_at(cell, across, down):
        rect = places.rect(cell)
        return image.pixelColor(
            (QPointF(rect.center().x(), rect.top()) + QPointF(across, down) * places.unit).toPoint()
        )

    game, strategy = user.tab.state.experiment.game, user.tab.state.document.table_strategy
    for record in (play_trial(game, strategy, deal=deal).record for deal in panel.chart.deals):
        for prisoner, turn in record.turns.items():
            cell = panel.editor.table.cell_for(prisoner, record.deal)
            assert turn.call == (prisoner - sum(record.deal) + record.deal[prisoner]) % 3
            assert colour_at(cell, 2.2, SAID_AT).name() == hat_colours(turn.call)[0]
            for other in {0, 1, 2} - {prisoner}:
                brim = colour_at(cell, (other - 1) * HAT_PITCH, SEEN_AT + 0.5)
                assert brim.name() == hat_colours(record.deal[other])[0]


def test_cells_and_deals_point_at_each_other(user):
    panel = open_table(user)
    before = panel.view.grab().toImage()
    user.move(panel.cells.viewport(), panel.cells.spot(Cell(1, 5)))
    after = panel.view.grab().toImage()

    def is_outlined(column):
        (outline,) = panel.view.diagram.outlines(column)
        top = QPointF(outline.center().x(), outline.top() - 1).toPoint()
        return before.pixelColor(top) != after.pixelColor(top)

    assert [deal for column, deal in enumerate(panel.chart.deals) if is_outlined(column)] == [
        (1, 0, 2),
        (1, 1, 2),
        (1, 2, 2),
    ]
    QTest.mouseClick(panel.view, LEFT, PLAIN, panel.view.diagram.outlines(5)[0].center().toPoint())
    assert panel.cells.marked == [Cell(0, 5), Cell(1, 2), Cell(2, 1)]


def test_it_starts_from_a_file_and_is_written_as_one(user, tmp_path):
    panel = open_table(user)
    user.click(panel.buttons.save)
    assert "27 blank cells" in user.notice
    refused = {name for name, item in sources(panel).items() if not item.isEnabled()}
    assert {"Guess at random (uses chance)", "Hand in first (bends the rules)"} <= refused
    start_from(user, "Write the sum you see")
    table = panel.editor.table
    user.click(panel.buttons.save)
    user.pick_file(tmp_path / "mine.py")
    start_from(user, "A blank table")
    assert panel.editor.table.is_blank
    user.tab.state.document.add_file(str(tmp_path / "mine.py"))
    user.tab.state.run.pause()
    start_from(user, "mine.py")
    assert panel.editor.table == table


def test_a_click_is_not_overwritten_by_a_table_that_comes_late(user):
    panel = open_table(user)
    sources(panel)["Assume a total"].trigger()
    click(panel, Cell(0, 0))
    user.settle()
    assert panel.editor.table.blanks == 26


def test_filling_in_the_same_table_again_brings_it_back_to_the_picture(user):
    open_table(user)
    start_from(user, "Assume a total")
    document = user.tab.state.document
    document.watch(next(key for key in document.ticked if key != TABLE_KEY))
    user.settle()
    start_from(user, "Assume a total")
    assert user.trial.strategy.key == TABLE_KEY


def test_a_table_is_kept_when_the_game_changes(user):
    panel = open_table(user)
    click(panel, Cell(0, 0))
    table = panel.editor.table
    user.set(prisoners=4)
    assert "Your table is kept" in panel.offer.words.text()
    assert user.tab.setup.strategies.rows[TABLE_KEY].note.text() == "needs 3 prisoners and 3 colours"
    user.click(panel.offer.afresh)
    assert panel.score.text().startswith("0 of 256")
    user.click(panel.buttons.undo)
    user.click(panel.offer.accept)
    assert panel.editor.table == table


def test_a_table_is_work_that_is_saved_and_copied(user, tmp_path, cellmates):
    panel = open_table(user)
    start_from(user, "Assume a total")
    table = panel.editor.table
    user.window.commands.copy_command.trigger()
    ran = cellmates("", *shlex.split(QApplication.clipboard().text())[1:], "--trials", 100, "--json")
    assert [result["wins"] for result in ran.json["results"]] == [100, 100]
    user.window.documents.close()
    assert user.question == "Save the table that you made?"
    user.answer("Save…")
    user.pick_file(tmp_path / "mine.toml")
    assert user.tab.state.experiment.table is None
    assert experiment_file.read(tmp_path / "mine.toml").table == table


def test_running_puts_the_table_away_to_show_the_results(user):
    panel = open_table(user)
    click(panel, Cell(0, 0))
    user.run(100)
    assert user.tab.measure.isVisible() and not panel.isVisible()
    user.tab.state.document.remove_table()
    assert TABLE_KEY not in user.tab.setup.strategies.rows
    user.tab.state.undo()
    assert user.tab.state.experiment.table.blanks == 26


def test_a_hidden_answer_hides_the_best_possible(user):
    panel = open_table(user)
    user.choose("Hide the Answer")
    panel.show()  # A tab puts its table away.
    assert panel.score.text() == "0 of 27 deals won."
