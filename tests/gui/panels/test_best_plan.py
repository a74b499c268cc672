"""Finding the best plan in the window, and tables under the rules that it takes."""

import pytest
from PySide6.QtTest import QTest

from core.model.table import Cell, Size
from core.model.table_strategy import TABLE_KEY
from gui.models import worker
from gui.shell.copying import command_for
from gui.shell.tab_figures import still_figure
from tests.support.solvers import solvers
from tests.support.user import LEFT, PLAIN, wait_until

pytestmark = pytest.mark.window(puzzle="hats", plots=False)
HARD = Size(5, 3, "ring")


def open_table(user, size):
    user.choose("Fill In a Table")
    user.tab.table.editor.resize_game(size)
    user.settle()
    return user.tab.table, user.tab.state.search


def test_seven_hats_are_refused_and_a_smaller_game_is_solved(user):
    state = user.tab.state
    user.click(user.tab.setup.strategies.find_best)
    panel = user.tab.table
    assert "823,543" in panel.offer.words.text() and not state.search.running
    assert panel.offer.accept.text() == "Find it for 4 prisoners and 4 colours"
    user.click(panel.offer.accept)
    wait_until(lambda: not state.search.running)
    assert panel.score.text() == "Wins 256 of 256 deals: best possible."
    assert state.document.watched.key == TABLE_KEY and not user.notice
    assert still_figure(state, "table").chart.grid.teams[0].wins == 256
    assert "--chart team" in command_for(state, "table")


def test_a_stopped_search_keeps_its_best_as_one_change(user):
    panel, search = open_table(user, HARD)
    panel.editor.say(Cell(0, 0), 1)
    state, mine, place = user.tab.state, panel.editor.table, panel.find_best.geometry()
    user.click(panel.find_best)
    wait_until(lambda: search.best and search.best.wins > 220)
    assert state.experiment.table == mine and panel.cells.table == search.best.table
    assert (panel.find_best.text(), panel.find_best.geometry()) == ("Stop searching", place)
    user.click(panel.find_best)
    found = search.best
    assert state.experiment.table == found.table and "Undo brings yours back" in panel.sentence.text()
    assert panel.bar.parts == (found.wins, found.at_most - found.wins, 243 - found.at_most)
    user.settle()
    assert (panel.find_best.text(), panel.find_best.geometry()) == ("Search longer", place)

    user.click(panel.find_best)
    wait_until(lambda: search.findings)
    assert search.best.wins >= found.wins and search.best.game.seed != found.game.seed
    state.undo()
    assert state.experiment.table == mine and not search.running


def test_leaving_the_table_keeps_the_best_and_says_what_it_replaced(user):
    panel, search = open_table(user, HARD)
    panel.editor.say(Cell(0, 0), 1)
    user.click(panel.find_best)
    wait_until(lambda: search.findings)
    user.click(panel.buttons.done)
    assert not search.running and user.tab.state.experiment.table.blanks == 0
    assert "Undo brings yours back" in user.notice


def test_a_change_of_rules_abandons_the_search_and_its_process(user):
    panel, search = open_table(user, HARD)
    user.choose("Find the Best Plan")
    wait_until(solvers)
    user.set(prisoners=4)
    assert not search.running and user.tab.state.experiment.table is None
    wait_until(lambda: not worker.any_running())
    assert not solvers() and panel.score.text().startswith("0 of 81")


def test_a_hidden_answer_offers_no_search(user):
    user.choose("Hide the Answer")
    assert "Find the Best Plan" not in user.menu_items
    assert not user.tab.setup.strategies.find_best.isVisible()


def test_each_prisoner_has_cells_for_their_own_views(user):
    panel, _search = open_table(user, Size(3, 3, "ahead"))
    assert panel.cells.places.rows == [9, 3, 1]
    for cell in (Cell(1, 2), Cell(2, 0)):
        QTest.mouseClick(panel.cells.viewport(), LEFT, PLAIN, panel.cells.spot(cell).toPoint())
    assert panel.cells.sentence(Cell(1, 2)) == "Prisoner 2 sees blue (2) on 3, and says red (0)."
    assert panel.cells.sentence(Cell(2, 0)) == "Prisoner 3 sees no hat, and says red (0)."
    assert panel.score.text().startswith("12 of 27 deals won")


def test_a_table_too_large_to_click_keeps_its_score_and_buttons(user):
    panel, _search = open_table(user, Size(5, 5))
    assert "3,125 cells" in panel.too_large.text() and panel.too_large.isVisible()
    assert panel.score.text() == "0 of 3,125 deals won; the best possible is 3,125."
    assert panel.buttons.save.isEnabled()
    panel.view.chosen.emit(0, "")
    assert panel.cells.marked == []
