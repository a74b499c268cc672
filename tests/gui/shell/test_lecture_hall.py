"""Themes, presenting, the keyboard, and what the window remembers."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QTextBrowser

from gui.common.theme import DARK, LIGHT
from gui.models.worker import Worker
from gui.startup.app import ErrorDialog, ErrorReporter


def test_the_theme_colours_the_widgets_the_picture_and_the_plots(user):
    for name, theme in (("Dark", DARK), ("Light", LIGHT)):
        user.choose(name)
        user.settle()
        for widget in (user.tab.watch, user.tab.watch.view, user.tab.measure.convergence.plot):
            assert widget.grab().toImage().pixelColor(1, 1).name() == theme.paper


def test_presenting_hides_the_settings_and_a_clicker_steps(user):
    size = user.tab.watch.sentence.fontMetrics().height()
    user.press("F5")
    user.settle()
    assert user.window.isFullScreen() and not user.tab.setup.isVisible()
    assert user.tab.watch.sentence.fontMetrics().height() > size
    user.press("PgDown", "PgDown", "PgDown", "PgUp")
    assert (user.tab.state.playback.prisoner, user.tab.state.playback.moment.step) == (0, 1)
    user.press("Esc", "Esc")
    user.settle()
    assert not user.window.isFullScreen() and user.tab.setup.isVisible()


def test_hiding_the_answer_conceals_exact_values_and_verdicts(user, tab):
    def on_show():
        user.settle()
        charts = [view.chart for view in (tab.measure.convergence, tab.measure.distribution) if view.isVisible()]
        words = tab.watch.view.accessibleDescription() + tab.measure.headline.accessibleDescription()
        exact = [series for chart in charts for series in chart.series if series.kind in ("level", "exact-bars")]
        return "exact" in words, any(lead in words for lead in ("Won:", "Lost:", "survived:")), bool(exact)

    user.run(100)
    user.press("Ctrl+B", "F2")
    assert on_show() == (False, False, False)
    user.click(tab.watch.reveal)
    assert on_show() == (True, True, True)


@pytest.mark.window(plots=False)
def test_counting_from_zero(user):
    user.paste("2 3 1 5 4 6")
    user.choose("Count from 0")
    user.press("PgDown", "PgDown")
    assert user.sentence.startswith("Prisoner 0 opens box 0 and finds slip 1")
    assert user.tab.watch.playback_bar.prisoner.value == 0


def test_tab_reaches_the_controls_from_left_to_right(user):
    tab, reached = user.tab, []
    for _ in range(80):
        user.press("Tab")
        reached.append(QApplication.focusWidget())
    reached = reached[reached.index(tab.setup.form.controls["prisoners"]) :]
    wanted = [
        tab.setup.strategies.rows["loop"].box,
        tab.setup.lesson,
        tab.setup.start,
        tab.watch.new_deal,
        tab.watch.view,
    ]
    wanted += [tab.watch.playback_bar.play, tab.measure.convergence, tab.measure.distribution]
    places = [reached.index(widget) for widget in wanted]
    assert places == sorted(places)


def test_no_shortcut_is_bound_twice_and_help_lists_them_all(user):
    for tab in user.each_tab():
        actions = [action for action in user.window.actions() + tab.actions() if action.isVisible()]
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        assert len(keys) == len(set(keys)) > 25
        user.choose("Keyboard Shortcuts")
        listed = user.dialog(QDialog).findChild(QTextBrowser).toPlainText()
        assert not [key for key in keys if key not in listed]
        user.dialog(QDialog).reject()


def test_settings_are_remembered(open_window):
    user = open_window()
    user.go_to("line")
    user.set(prisoners=12)
    user.tick("pairs")
    user.choose("Dark")
    user.window.close()
    later = open_window(seed=None)
    assert (later.tab.state.document.experiment.rules.prisoners, later.tab.state.document.ticked) == (
        12,
        ("sum", "pairs"),
    )
    assert later.preferences.look.theme is DARK


@pytest.mark.parametrize(
    "contents",
    [
        bytes(range(256)) * 9,
        b'[General]\ntheme=7\ntab="\\"x\\""\ngeometry="\\"zz\\""\nrecent=@Variant(\\0\\0)\n[experiment]\nboxes="\\"puzzle=1\\""\n',
    ],
    ids=["binary", "wrong types"],
)
def test_damaged_preferences_give_the_defaults(open_window, tmp_path, contents):
    (tmp_path / "preferences.ini").write_bytes(contents)
    user = open_window()
    assert len(user.trial.deal) == 100 and user.preferences.recent == []


@pytest.mark.window(plots=False)
def test_an_unexpected_error_in_a_worker_is_shown_with_details_to_copy(user, monkeypatch, capsys):
    def faulty(stop):
        yield 1 / 0

    reporter = ErrorReporter(user.window)
    monkeypatch.setattr(sys, "excepthook", reporter.report)
    Worker(user.window).start(faulty)
    dialog = user.dialog(ErrorDialog)
    user.click(dialog.copy)
    assert "ZeroDivisionError" in QApplication.clipboard().text() and "in faulty" in capsys.readouterr().err
    dialog.close()


@pytest.mark.window(plots=False)
def test_the_theme_follows_the_system_unless_one_is_chosen(user, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert QApplication.palette().window().color().name() == DARK.paper
    user.choose("Light")
    assert QApplication.palette().window().color().name() == LIGHT.paper
