"""Ticking the boxes that each prisoner opens."""

import shlex

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.table import Cell
from core.model.table_strategy import TABLE_KEY
from tests.support.user import LEFT, PLAIN

pytestmark = pytest.mark.window(plots=False)


def open_table(user):
    user.choose("Fill In a Table")
    panel = user.tab.table
    assert panel.offer.accept.text() == "Use 4 boxes with 2 openings each"
    user.click(panel.offer.accept)
    return panel


def test_a_plan_is_typed_scored_and_played(user):
    panel = open_table(user)
    assert panel.score.text() == "0 of 24 deals won; the best table wins 4."
    assert not panel.find_best.isVisible() and not user.tab.setup.strategies.find_best.isVisible()
    assert "Find the Best Plan" not in user.menu_items
    user.press(*"12123434")
    assert panel.score.text() == "4 of 24 deals won: no table can do better."
    user.click(panel.buttons.done)
    user.settle()
    assert user.trial.strategy.key == TABLE_KEY
    assert user.run(500)[-1].exact.win == pytest.approx(1 / 6)


def test_one_tick_too_many_replaces_the_oldest_and_says_so(user):
    panel = open_table(user)
    for box in (2, 0, 3):
        QTest.mouseClick(panel.cells.viewport(), LEFT, PLAIN, panel.cells.spot(Cell(1, box)).toPoint())
    assert panel.editor.table.opened[1] == (0, 3)
    assert panel.sentence.text() == "Each may open only 2 boxes, so box 3 is now unticked."
    user.press("Ctrl+Z", "Left", "Del")
    assert panel.editor.table.opened[1] == (0,) and "unticked" not in panel.sentence.text()
    user.settle()
    user.window.commands.copy_command.trigger()
    words = " ".join(shlex.split(QApplication.clipboard().text()))
    assert "--opens 2" in words and "--table 1:-/2:1/3:-/4:-" in words


def test_a_quick_second_click_counts(user):
    panel = open_table(user)
    spot = panel.cells.viewport().mapTo(user.window, panel.cells.spot(Cell(0, 0)).toPoint())
    before = user.tab.state.document.history.count()
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, PLAIN, spot)
    assert user.tab.state.document.history.count() == before + 2
    assert panel.editor.table.is_blank
