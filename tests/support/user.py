"""Someone at the window: real clicks, drags and keys, and waiting as a person would."""

import gc
import sys
import time

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QLineEdit, QMenu, QMessageBox
from shiboken6 import isValid

from core import user_strategies
from core.puzzles import catalog
from gui.common.preferences import Preferences
from gui.models.worker import Worker, stop_all
from gui.shell.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
RIGHT, CTRL = Qt.MouseButton.RightButton, Qt.KeyboardModifier.ControlModifier
TRIALS_BY_THE_FIRST_FLIP = 4  # Of a paced run. Tests should meet the picture as a run leaves it.


def pause(milliseconds):
    """A real event loop, which lets go of the GIL as the app's does."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition, seconds=90):
    began = time.monotonic()
    while not condition():
        waited = time.monotonic() - began
        assert waited < seconds, "waited in vain"
        pause(3 if waited < 0.3 else 15)  # Each look takes the GIL from the work that is awaited.


class User:
    def __init__(self, folder, size=(1366, 768), seed=7, calm=False, puzzle=None, plots=True):
        """Unless `calm`, they have been here before: the folds are open, and the plots are on show.

        A tab and its plots are slow to make, so a test names its `puzzle`, and may do without `plots`.
        """
        self.preferences = Preferences(QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat))
        for fold in () if calm else ("choices", "trial"):
            self.preferences.set_open(fold, True)
        if puzzle:
            self.preferences.remember("tab", catalog.KEYS.index(puzzle))
        QApplication.instance().setStyleSheet("")  # As at a launch. Under the last test's, a window is slow to build.
        self.window = Window(self.preferences)
        if not calm:
            for tab in self.window.tabs.all:
                if tab.is_built:
                    tab.state.playback.end_first_look()
                tab.built.connect(lambda tab: tab.state.playback.end_first_look())
        if plots and not calm:
            self.window.tabs.currentChanged.connect(lambda _: self._ask_for_plots())
            self._ask_for_plots()
        for tab in self.window.tabs.all if seed else ():
            tab.state.document.update(seed=seed)
        if size:
            self.window.resize(*size)
        self.window.show()
        pause(0)  # Any offer to recover work comes now, and takes the focus.
        self.focus()
        self.settle()

    def _ask_for_plots(self):
        """Only as a tab comes to the front, since they are slow to make."""
        if not self.tab.side.has_shown_plots and not self.preferences.hidden:
            self.tab.side.show_plots()

    @property
    def tab(self):
        return self.window.tab

    @property
    def trial(self):
        return self.tab.state.playback.scene.trial

    @property
    def sentence(self):
        return self.tab.watch.sentence.text()

    @property
    def notice(self):
        return self.tab.notice.text.text() if self.tab.notice.isVisible() else ""

    def focus(self, window=None):
        window = window or self.window
        window.activateWindow()
        wait_until(lambda: QApplication.activeWindow() is window)

    def go_to(self, key):
        self.window.tabs.go_to(key)
        self.settle()
        return self.tab

    def each_tab(self):
        """Brings them to the front in turn."""
        for key in catalog.KEYS:
            yield self.go_to(key)

    def settle(self):
        """Until the picture is drawn and the tab in front has no work in hand. A paced run is not sat through."""
        playback, run = self.tab.state.playback, self.tab.state.run
        pause(1)
        wait_until(lambda: self._is_idle() or (run.running and run.trials >= TRIALS_BY_THE_FIRST_FLIP))
        with pytest.MonkeyPatch.context() as patch:
            if run.running and not run.full_speed:
                patch.setattr("gui.models.run.TENFOLD_SECONDS", 0.01)
            wait_until(self._is_idle)
        assert playback.ready or playback.scene is None
        pause(1)

    def _is_idle(self):
        """The search for workers is slow, so it comes last."""
        tab = self.tab
        if not tab.watch.view.laid_out or tab.state.run.worker.busy or tab.state.sweep.worker.busy:
            return False
        return not any(worker.busy for worker in tab.findChildren(Worker))

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        spot = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
        QTest.mouseClick(widget, LEFT, PLAIN, spot)

    def type(self, field, text, enter=True):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def set(self, **settings):
        for name, value in settings.items():
            self.type(self.tab.setup.form.controls[name], value)
        self.settle()

    def tick(self, *keys):
        for key in keys:
            self.click(self.tab.setup.strategies.rows[key].box)
        self.settle()

    def open_page(self, plot):
        selector = self.tab.measure.selector
        by = selector.findData(plot) - selector.currentIndex()
        assert selector.isVisible() and selector.findData(plot) >= 0
        for _ in range(abs(by)):
            QTest.keyClick(selector, Qt.Key.Key_Down if by > 0 else Qt.Key.Key_Up)
        self.settle()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))

    @property
    def menu_items(self):
        """By name, but for the examples and the recent files."""
        examples = self.window.menus.examples
        others = {examples, *examples.findChildren(QMenu), self.window.menus.recent}
        menus = set(self.window.menuBar().findChildren(QMenu)) - others
        items = [item for menu in menus for item in menu.actions() if item.isVisible() and not item.isSeparator()]
        named = {item.text().replace("&", "").rstrip("…"): item for item in items if not QMenu.menuInAction(item)}
        return dict(sorted(named.items()))

    def choose(self, name):
        self.menu_items[name].trigger()

    def run(self, trials):
        self.tab.state.document.update(trials=trials)
        if not self.tab.setup.start.isVisible():  # Beside the rules, which have a button of their own.
            self._ask_for_plots()
        self.tab.setup.full_speed.setChecked(True)
        self.click(self.tab.setup.start)
        self.settle()
        return self.tab.state.run.results

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.tab.watch.view.setFocus()
        self.press("Ctrl+V")
        self.settle()

    def move(self, widget, point, buttons=Qt.MouseButton.NoButton):
        point = QPointF(point)
        event = QMouseEvent(
            QEvent.Type.MouseMove, point, widget.mapToGlobal(point), Qt.MouseButton.NoButton, buttons, PLAIN
        )
        QApplication.sendEvent(widget, event)

    def spot(self, number, above=0.0):
        """A box or prisoner; `above` is in prisoners' widths, and 0.55 is the hat."""
        view, playback = self.tab.watch.view, self.tab.state.playback
        return (view.spot(number) - QPointF(0, above * playback.scene.pitch(playback.shown.view) * view.zoom)).toPoint()

    def click_on(self, number, above=0.0, modifier=PLAIN):
        QTest.mouseClick(self.tab.watch.view, LEFT, modifier, self.spot(number, above))

    def drag(self, start, end, view=None, modifier=PLAIN):
        view = view or self.tab.watch.view
        QTest.mousePress(view, LEFT, PLAIN, start)
        for point in ((start + end) / 2, end):
            self.move(view, point, LEFT)
        QTest.mouseRelease(view, LEFT, modifier, end)

    def wheel(self, point, notches, view=None, modifier=PLAIN):
        view, at = view or self.tab.watch.view, QPointF(point)
        turn, still = QPoint(0, 120 * notches), (Qt.MouseButton.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(view, QWheelEvent(at, view.mapToGlobal(at), QPoint(), turn, *still))

    def use_menu_of(self, view, name):
        """Opens a picture's or a plot's own menu, and chooses an item if that is enabled."""
        spot = view.rect().center()
        QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, view.mapToGlobal(spot)))
        menu = QApplication.activePopupWidget()
        item = next(item for item in menu.actions() if name in item.text())
        menu.close()
        if item.isEnabled():
            item.trigger()

    def click_plot(self, view, x):
        spot = view.plot.position_of(x, sum(view.chart.y_range) / 2).toPoint()
        QTest.mouseClick(view.plot.viewport(), LEFT, PLAIN, spot)

    def dialog(self, kind):
        def showing():
            return [one for one in QApplication.topLevelWidgets() if isinstance(one, kind) and one.isVisible()]

        wait_until(showing, 10)
        return showing()[0]

    @property
    def question(self):
        boxes = [one for one in QApplication.topLevelWidgets() if isinstance(one, QMessageBox) and one.isVisible()]
        return boxes[0].text() if boxes else ""

    def answer(self, words):
        buttons = {one.text(): one for one in self.dialog(QMessageBox).buttons()}
        self.click(buttons[words])
        pause(1)

    def pick_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        pause(1)

    def leave(self, keep_children=False):
        """Returns whether every thread ended. Idle children may be kept for the next window, as they start slowly."""
        if not isValid(self.window):
            return True
        self.window.close_without_asking()
        QApplication.clipboard().clear()  # A figure left there would crash Qt as Python exits.
        ended = stop_all(60)
        if children := sys.modules.get("core.user_strategies.app.children"):
            if not keep_children:
                children.shut_down()
            children.set_output(None)
            user_strategies.base = 1
        self.window.deleteLater()
        self.preferences.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect(1)
        return ended
