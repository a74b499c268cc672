"""Seeded random actions on the real window. For many more: python -m tests.support.monkey ACTIONS [SEED]"""

import random
import sys
import tempfile
import threading
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QComboBox, QDialog, QMessageBox

from core.engine.runner import Runner
from core.experiments.style import Style
from core.files import examples, experiment_file
from core.puzzles import catalog
from gui.diagrams.view import DiagramView
from gui.export import animation_files, files
from gui.panels.figure_tools import FigureTools
from gui.panels.sight_choice import SightChoice
from gui.plots.view import ChartView
from gui.shell.tab_figures import moving_figure, moving_figures, still_figure, still_figures
from gui.shell.window_commands import BlankScreen
from gui.startup import process_settings
from tests.support.lesson_monkey import LessonMonkey
from tests.support.user import CTRL, LEFT, PLAIN, SHIFT, User, pause

DEALS = ["2 3 1 5 4 6", "(1 2 3)(4 5)", "0", "1 1 0", "WBRW", "", "2 x", "0 2 2 4 5 5 6"]
SIZES = [1, 2, 3, 4, 6, 7, 10, 25, 99, 100, 100, 256, 1000]
CHANCES = ["0", "0", "10%", "1", "2,5"]
LINES = ["1-2 2-3 3>1", "0>1", "1-2 3-4 7>1", "2-2", "ring", "", "1-", "1-999"]
KEYS = ["Left", "Right", "Up", "Down", "Return", "S", "Shift+S", "C", "Shift+C", "PgDown", "PgUp", "Esc"]
PLOT_KEYS = ["+", "+", "-", "0", "Right", "Return", "Shift+Left", "Shift+Up"]
TABLE_KEYS = ["Left", "Right", "Up", "Down", "End", "Space", "Del", "0", "1", "5"]
OWN = """\
import random
def strategy(prisoner, *view):
    return random.choice(view[0]) if len(view) == 1 else 0
"""


class Monkey:
    def __init__(self, user, seed, folder):
        self.user, self.rng, self.folder = user, random.Random(seed), folder
        (folder / "mine.py").write_text(OWN)
        self.weights = {
            self.press_a_button: 25,
            self.use_a_menu: 20,
            self.change_a_setting: 10,
            self.handle_the_picture: 16,
            self.press_a_key: 10,
            self.click_a_plot: 4,
            self.zoom_a_plot: 6,
            self.use_a_figures_menu: 1,
            self.fill_in_a_table: 4,
            self.find_the_best_plan: 0.5,
            self.paste: 3,
            self.wait: 8,
            self.resize: 1,
            self.export: 1,
            self.animate: 1,
            self.open_something: 1.5,
            self.add_a_file: 0.2,
            self.take_a_lesson: 0.5,
        }
        self.in_lesson = LessonMonkey(self)

    def act(self):
        weights = self.in_lesson.weights if self.user.window.lessons.page else self.weights
        self.rng.choices(list(weights), list(weights.values()))[0]()
        pause(1)
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QMessageBox) and dialog.isVisible():
                self.rng.choice(dialog.buttons()).click()
            elif isinstance(dialog, QDialog) and dialog.isVisible():
                dialog.reject()
            elif dialog is not self.user.window and dialog.isVisible():
                dialog.close()
        for blank in self.user.window.findChildren(BlankScreen):
            if blank.isVisible():  # A person could reach nothing behind it, and so could not pile up more.
                QTest.keyClick(blank, Qt.Key.Key_Space)
                assert not blank.isVisible()
        self.check()
        if self.user.window.lessons.page:
            self.in_lesson.check()

    def check(self):
        """Nothing on show belongs to other settings, and now and then, that the counts are right."""
        for tab in self.user.window.tabs.all:
            experiment, playing = tab.state.document.experiment, tab.state.document.fitting
            assert all(result.game == experiment.game for result in tab.state.run.results)
            assert [result.strategy for result in tab.state.run.results] in ([], playing)
            assert all(proof.game.rules == experiment.rules for proof in tab.state.proof.proofs)
            for point in tab.state.sweep.findings[-1:]:
                for result in point.results:
                    assert result.game == experiment.with_settings({experiment.sweep.name: point.value}).game
            if tab.state.playback.ready:
                trial = tab.state.playback.scene.trial
                shown = (trial.game, trial.number, trial.strategy)
                asked = (experiment.game, experiment.trial, tab.state.document.watched)
                assert shown == asked, f"{shown} is shown for {asked}"
                assert experiment.deal == (trial.deal if trial.hand_made else None)
            if 0 < tab.state.run.trials * experiment.rules.prisoners**2 < 3e6 and self.rng.random() < 0.05:
                tallies = Runner(experiment.game, playing[:1]).finish(tab.state.run.trials)
                assert np.array_equal(tallies[0].successes, tab.state.run.results[0].tally.successes)

    def press_a_button(self):
        buttons = [one for one in self.user.tab.findChildren(QAbstractButton) if one.isVisible() and one.isEnabled()]
        opens_a_menu = self.user.tab.table and self.user.tab.table.buttons.start
        self.user.click(self.rng.choice([one for one in buttons if one is not opens_a_menu]))

    def use_a_menu(self):
        actions = [action for name, action in self.user.menu_items.items() if name != "Quit"]
        if (action := self.rng.choice(actions)).isEnabled() and action.isVisible():
            action.trigger()

    def change_a_setting(self):
        control = self.rng.choice(list(self.user.tab.setup.form.controls.values()))
        if isinstance(control, QCheckBox):
            control.toggle()
        elif isinstance(control, SightChoice) and control.field.isVisible() and self.rng.random() < 0.6:
            self.user.type(control.field, self.rng.choice(LINES))
            control.field.revert()
        elif isinstance(control, QComboBox):
            control.setCurrentIndex(self.rng.randrange(control.count()))
        elif control.isVisible():
            texts = CHANCES if control.setting.kind is float else SIZES
            self.user.type(control, 100_000 if self.rng.random() < 0.02 else self.rng.choice(texts))
            if self.rng.random() < 0.9:  # Text that was refused holds up every run.
                control.revert()

    def somewhere(self, widget):
        return QPoint(self.rng.randint(0, widget.width()), self.rng.randint(0, widget.height()))

    def handle_the_picture(self):
        user, view, scene = self.user, self.user.tab.watch.view, self.user.tab.state.playback.scene
        one, other = (
            user.spot(self.rng.randrange(scene.count), self.rng.choice([0, 0, 0.55]))
            if scene and self.rng.random() < 0.8
            else self.somewhere(view)
            for _ in range(2)
        )
        match self.rng.randrange(5):
            case 0:
                user.drag(one, other, modifier=self.rng.choice([PLAIN, SHIFT]))
            case 1:
                user.wheel(one, self.rng.randint(-6, 12))
            case 2:
                user.move(view, one)
            case 3:
                user.tab.watch.playback_bar.slider.setValue(self.rng.randrange(60))
            case _:
                QTest.mouseClick(view, LEFT, PLAIN, one)

    def press_a_key(self):
        self.user.window.activateWindow()
        self.user.tab.watch.view.setFocus()
        self.user.press(self.rng.choice(KEYS))

    def click_a_plot(self):
        plots = [view.plot.viewport() for view in self.user.window.findChildren(ChartView) if view.chart]
        in_sight = [view for view in plots + self.user.window.findChildren(DiagramView) if view.isVisible()]
        if in_sight:
            view = self.rng.choice(in_sight)
            QTest.mouseClick(view, LEFT, PLAIN, self.somewhere(view))

    def zoom_a_plot(self):
        plots = [view for view in self.user.window.findChildren(ChartView) if view.chart and view.isVisible()]
        if not plots:
            return
        view = self.rng.choice(plots)
        port = view.plot.viewport()
        self.user.wheel(self.somewhere(port), self.rng.randint(-10, 30), port, self.rng.choice([PLAIN, CTRL]))
        self.user.drag(self.somewhere(port), self.somewhere(port), port)
        QTest.keySequence(view, QKeySequence(self.rng.choice(PLOT_KEYS)))
        for (low, high), is_log in ((view.chart.x_range, view.chart.log_x), (view.chart.y_range, view.chart.log_y)):
            assert low < high and (low > 0 or not is_log)

    def use_a_figures_menu(self):
        views = [tools.parent() for tools in self.user.window.findChildren(FigureTools)]
        with_menus = [view for view in views if view.contextMenuPolicy() == Qt.ContextMenuPolicy.CustomContextMenu]
        if in_sight := [view for view in with_menus if view.isVisible()]:
            self.user.use_menu_of(self.rng.choice(in_sight), self.rng.choice(["Copy", "Export"]))

    def fill_in_a_table(self):
        tab = self.user.tab
        if not tab.commands.fill_in_table.isVisible():
            return
        tab.commands.fill_in_table.trigger()
        if tab.state.filled != "table":  # Some text was refused.
            return
        if tab.table.offer.isVisible():
            self.user.click(tab.table.offer.accept)
        elif tab.table.editor.kind.holds_any_plan and self.rng.random() < 0.2:
            tab.table.editor.start_from(self.rng.choice(tab.table.editor.sources))
        for _ in range(self.rng.randrange(4)):
            QTest.mouseClick(tab.table.cells.viewport(), LEFT, PLAIN, self.somewhere(tab.table.cells))
            QTest.keySequence(tab.table.cells, QKeySequence(self.rng.choice(TABLE_KEYS)))

    def find_the_best_plan(self):
        """Starts or stops the search, which goes on through whatever is done next."""
        if (find := self.user.tab.commands.find_best).isVisible():
            find.trigger()

    def paste(self):
        QApplication.clipboard().setText(self.rng.choice(DEALS))
        self.user.choose("Paste Deal")

    def wait(self):
        pause(self.rng.randrange(60))

    def resize(self):
        self.user.window.resize(self.rng.randint(800, 1600), self.rng.randint(500, 900))

    def export(self):
        figure = still_figure(self.user.tab.state, self.rng.choice(list(still_figures(self.user.tab.state))))
        files.save(figure, figure.page._replace(dpi=72), self.folder / f"figure{self.rng.choice(list(files.WRITERS))}")

    def animate(self):
        """Only the first frames, as if cancelled."""
        state = self.user.tab.state
        if offered := list(moving_figures(state)):
            animation = moving_figure(state, self.rng.choice(offered), Style())
            path = self.folder / f"animation{self.rng.choice(animation_files.ENDINGS)}"
            with closing(animation_files.saving(animation, animation.page._replace(dpi=48), path)) as saving:
                list(islice(saving, 3))

    def open_something(self):
        if self.rng.random() < 0.5:
            self.user.window.documents.open_example(self.rng.choice(examples.names()))
        else:
            text = experiment_file.dumps(self.user.tab.state.snapshot(), self.folder)
            (self.folder / "saved.toml").write_text(text, "utf-8")
            self.user.window.documents.open_file(self.folder / "saved.toml")

    def take_a_lesson(self):
        self.user.window.lessons.open_built_in(self.rng.choice(list(catalog.LESSONS)))

    def add_a_file(self):
        self.user.tab.state.document.add_file(str(self.folder / "mine.py"))


def main(actions, seed=1):
    app = QApplication(["monkey"])
    app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    errors, process = [], psutil.Process()
    process_settings.apply(app, lambda *error: (errors.append(error), sys.__excepthook__(*error)))
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(User(Path(folder), calm=True), seed, Path(folder))
        for done in range(1, actions + 1):
            monkey.act()
            if done % 1000 == 0:
                print(f"{done:,} actions: {process.memory_info().rss / 1e6:.0f} MB, {len(errors)} errors", flush=True)
        monkey.user.leave()
    left = [
        thread for thread in threading.enumerate() if thread.name.startswith(("worker", "batch"))
    ] + process.children()
    print(f"{len(errors)} errors; {len(left)} threads and processes left")
    return int(bool(errors or left))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
