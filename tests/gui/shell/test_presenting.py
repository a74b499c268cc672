"""Presentation mode shows little, and reaches everything without leaving full screen."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.files import examples
from gui.common import preferences
from tests.support.user import LEFT, PLAIN


@pytest.fixture
def bar(user):
    user.press("F5")
    user.settle()
    yield user.window.presenter_bars[user.tab]
    assert user.window.isFullScreen()


def test_it_hides_what_a_class_need_not_see(user, bar):
    watch = user.tab.watch
    rare = (watch.trials.number, watch.trials.finder, watch.enter, watch.playback_bar.speed, watch.fold)
    assert not [one for one in rare if one.isVisible()]
    assert watch.new_deal.isVisible() and watch.playback_bar.forward.isVisible()


def test_the_settings_come_and_go_and_leave_the_clicker_working(user, bar):
    for show, hide in (
        (lambda: user.click(bar.settings),) * 2,
        (lambda: user.press("Ctrl+,"), lambda: user.press("Esc")),
    ):
        show()
        assert user.tab.setup.isVisible() and user.tab.setup.form.controls["prisoners"].hasFocus()
        hide()
        assert not user.tab.setup.isVisible() and user.tab.watch.view.hasFocus()


def test_an_example_is_opened_with_the_mouse(user, bar):
    user.click(bar.examples)
    menu, item = QApplication.activePopupWidget(), user.window.menus.examples.items["spy"]
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(item).center())
    assert user.tab.state.experiment == examples.load("spy")


def test_an_example_is_opened_with_the_keyboard(user, bar):
    user.press("Ctrl+Shift+X")
    for key in ("Up", "Up", "Up", "Right", "Return"):
        QTest.keySequence(QApplication.activePopupWidget(), key)
    assert user.tab.state.experiment == examples.load("three-colour-table")


def test_the_lesson_is_a_click_or_a_key_away(user, bar):
    asked = []
    lesson = user.tab.commands.lesson
    lesson.triggered.disconnect()
    lesson.triggered.connect(lambda: asked.append(True))
    user.click(bar.lesson)
    user.press("F1")
    assert len(asked) == 2


@pytest.mark.window(size=(1024, 768), plots=False)
def test_every_tab_is_whole_on_a_narrow_projector(user, monkeypatch):
    monkeypatch.setattr(preferences, "screen_size", lambda: QSize(1024, 768))
    user.press("F5")
    user.settle()
    tabs = user.window.tabs
    assert tabs.tabBar().sizeHint().width() + tabs.cornerWidget().sizeHint().width() <= 1024
