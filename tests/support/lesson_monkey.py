"""The random actions that apply while a lesson is open."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.support.user import LEFT, PLAIN

KEYS = [*["PgDown"] * 6, "PgUp", "PgUp", "Right", "Left", "Return", "Tab", "Ctrl+R", "S", "C", "P", "B", *"012345"]
KEYS += ["Space", "Ctrl+N", "F5", "F5"]


class LessonMonkey:
    def __init__(self, monkey):
        self.user, self.rng, self.somewhere = monkey.user, monkey.rng, monkey.somewhere
        self.weights = {
            self.press_a_key: 40,
            self.jump: 8,
            self.press_a_button: 8,
            self.handle_the_stage: 20,
            monkey.use_a_menu: 4,
            monkey.zoom_a_plot: 3,
            monkey.use_a_figures_menu: 1,
            monkey.wait: 15,
            monkey.resize: 1,
        }

    @property
    def page(self):
        return self.user.window.lessons.page

    def check(self):
        """Whatever the reader did, the stage is of the step's game."""
        player = self.page.player
        state, game = player.state, player.step.experiment.game
        assert state.experiment.game == game
        assert self.page.side.words.title.text == player.step.finished.title
        assert all(result.game == game for result in state.run.results)
        assert not state.playback.ready or state.playback.scene.trial.game == game
        assert not state.run.running or player.step.shown.filled in ("convergence", "page")
        assert not (player.is_paced and state.playback.playing)
        assert self.page.stage.isHidden() == (player.step.shown.filled == "words")
        attempt = state.playback.moment.attempt
        if attempt and state.playback.ready and player.step.task.action == "follow":
            trial = state.playback.scene.trial
            plan = trial.story(1).moves(trial.turn(player.step.shown.prisoner or 0))
            assert attempt.moves == plan[: len(attempt.moves)]

    def press_a_key(self):
        self.user.window.activateWindow()
        if QApplication.focusWidget() is not self.page.side.chapter:  # Its menu would wait for an answer.
            self.user.press(self.rng.choice(KEYS))
        else:
            self.page.setFocus()

    def jump(self):
        QTest.mouseClick(self.page.side.dots, LEFT, PLAIN, self.somewhere(self.page.side.dots))

    def press_a_button(self):
        buttons = [one for one in self.page.findChildren(QAbstractButton) if one.isVisible() and one.isEnabled()]
        self.user.click(self.rng.choice([one for one in buttons if one is not self.page.side.chapter]))

    def handle_the_stage(self):
        view = self.page.stage.pane.focusProxy() or self.page.side.words
        view = view.viewport() if hasattr(view, "viewport") else view
        start = self.somewhere(view)
        end = self.rng.choice([start, self.somewhere(view)])
        QTest.mousePress(view, LEFT, PLAIN, start)
        self.user.move(view, end, LEFT)
        QTest.mouseRelease(view, LEFT, PLAIN, end)
