"""Zooming and panning a plot, and exporting or copying whatever is on screen."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.experiments.drawables import pages_of
from core.experiments.style import Style
from gui.plots.zoom import DEEPEST, Span
from gui.shell.export_dialog import ExportDialog
from gui.shell.tab_figures import still_figures
from tests.support.user import CTRL, LEFT, PLAIN, RIGHT, pause, wait_until

pytestmark = pytest.mark.window(puzzle="hats")


def ranges(user, subject):
    style = user.tab.state.styles.of(subject)
    return style.x_range, style.y_range


@pytest.mark.parametrize("span", [Span((0, 1.04), (0, 1.04), False), Span((1, 1e6), (1, 1e6), True, True)])
@pytest.mark.parametrize("around", [-9, 0.3, 5.9])
def test_zooming_stays_within_the_whole_stops_and_comes_back(span, around):
    for _ in range(80):
        span = span._replace(shown=span.zoomed(1.5, around))
        for low, high in (span.shown, span.panned(-50), span.panned(50)):
            assert span.whole[0] <= low < high <= span.whole[1]
    assert span.shown[1] - span.shown[0] > (2 if span.counts else 1 / DEEPEST)
    assert span.zoomed(1e-6, around) is None


def test_the_wheel_zooms_about_the_pointer_a_drag_pans_and_one_click_goes_back(user):
    user.run(1000)
    state, view = user.tab.state, user.tab.measure.convergence
    port, whole = view.plot.viewport(), view.chart
    spot = view.plot.position_of(100, sum(whole.y_range) / 2).toPoint()
    assert not view.fit.isVisible()
    user.wheel(spot, 5, port)
    assert ranges(user, "convergence") == (view.chart.x_range, view.chart.y_range)
    assert 10 < view.chart.x_range[0] < 100 < view.chart.x_range[1] < 500
    assert view.plot.value_at(spot.toPointF()) == pytest.approx(100, rel=0.05)

    trial, before = state.experiment.trial, view.chart.x_range
    user.drag(spot, spot + QPoint(40, 0), port)
    assert view.chart.x_range[0] < before[0] and state.experiment.trial == trial
    QTest.mouseClick(port, LEFT, PLAIN, spot + QPoint(40, 0))
    assert state.experiment.trial == pytest.approx(100, rel=0.1) and view.readout.isVisible()

    before = view.chart.x_range
    user.click(user.tab.setup.hundred)
    user.settle()
    assert view.chart.x_range == before
    user.click(view.fit)
    assert ranges(user, "convergence") == (None, None) and not view.fit.isVisible()

    user.wheel(QPoint(10, spot.y()), 2, port)
    assert [bool(one) for one in ranges(user, "convergence")] == [False, True]
    user.press("0")
    user.wheel(QPoint(spot.x(), port.height() - 5), 2, port)
    assert [bool(one) for one in ranges(user, "convergence")] == [True, False]
    user.press("Ctrl+0", "+", "+")
    before = view.chart.x_range
    user.press("Shift+Right")
    assert view.chart.x_range[0] > before[0]
    user.press("-", "-")
    assert ranges(user, "convergence") == (None, None)


def test_a_style_is_drawn_and_lasts_as_long_as_its_figure(user):
    state = user.tab.state
    style = Style(title="Mine", y_range=(0, 1.2))
    for subject in ("convergence", "picture"):
        state.styles.choose(subject, style)
    assert user.tab.measure.convergence.chart.y_range == (0, 1.2)
    assert user.tab.measure.distribution.chart.y_range != (0, 1.2)
    state.deals.go_to(5)
    state.document.update(seed=8)
    assert (state.styles.of("convergence"), state.styles.of("picture")) == (style, Style())
    for change in (lambda: user.set(prisoners=5), lambda: state.document.update(statistic="mean")):
        state.styles.choose("convergence", style)
        change()
        assert state.styles.of("convergence") == Style()


def test_the_style_of_a_moving_plot_goes_with_the_plot_and_not_with_the_trial(user):
    state = user.tab.state
    state.styles.choose("converging", Style(title="Wins"))
    state.deals.go_to(5)
    assert state.styles.of("converging").title == "Wins"
    state.document.update(statistic="mean")
    assert state.styles.of("converging") == Style()


@pytest.mark.window(size=(800, 460))
def test_where_the_panel_scrolls_the_wheel_scrolls_it_and_zooms_with_ctrl(user):
    user.open_page("sweep")
    port = user.tab.measure.sweep.view.plot.viewport()
    bar = user.tab.side._scroller.verticalScrollBar()
    wait_until(bar.value)
    before = bar.value()
    user.wheel(port.rect().center(), 1, port)
    assert bar.value() < before and ranges(user, "sweep") == (None, None)
    user.wheel(port.rect().center(), 1, port, CTRL)
    assert all(ranges(user, "sweep"))


def exported_by(user, act):
    act()
    dialog = user.dialog(ExportDialog)
    subject = dialog.subject.currentData()
    dialog.reject()
    return subject


def test_each_button_and_menu_exports_its_own_figure_if_there_is_one(user):
    user.run(20)
    state, measure, watch = user.tab.state, user.tab.measure, user.tab.watch
    assert exported_by(user, watch.export.click) == "picture"
    assert exported_by(user, measure.export_convergence.click) == "convergence"
    for page in pages_of(state.puzzle):
        user.open_page(page)
        assert measure.export_page.isEnabled() == (page in still_figures(state))
    user.open_page("team")
    assert exported_by(user, lambda: user.use_menu_of(measure.team.view, "Export")) == "team"

    QTest.mouseClick(watch.view, RIGHT, PLAIN, user.spot(2))
    assert state.playback.prisoner is None
    for view in (watch.view, measure.convergence.plot.viewport()):
        QApplication.clipboard().clear()
        user.use_menu_of(view, "Copy")
        assert not QApplication.clipboard().image().isNull()


def test_a_lesson_has_the_menu_too(user):
    user.window.lessons.open_built_in("hats")
    pane = user.window.lessons.page.stage.pane
    wait_until(lambda: pane.ready)
    pause(1)
    assert exported_by(user, lambda: user.use_menu_of(pane.view, "Export")) == "picture"
    assert pane.state.can_export("successes") != pane.state.preferences.hidden


def test_a_picture_that_is_given_a_title_stays_through_a_run(user):
    state = user.tab.state
    state.document.update(trials=100)
    state.follower._timer.setInterval(1)
    state.start_run()
    state.styles.choose("picture", Style(title="Mine"))
    user.settle()
    assert state.run.finished and state.styles.of("picture").title == "Mine"
