"""A lesson, in the place of the tabs. It holds the focus itself, so that plain keys move through the steps."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLayout, QWidget

from core.experiments.lessons.lesson import Lesson
from gui.common.preferences import Preferences
from gui.common.widgets import application, row
from gui.lessons.commands import LessonCommands
from gui.lessons.side import Side
from gui.lessons.stage import Stage
from gui.models.lesson_player import Bookmark, LessonPlayer
from gui.models.worker import Worker
from gui.panels.attempt_bar import ENTER, answer_by_key

SIDE_SHARE, PRESENTED_SIDE_SHARE = 0.31, 0.36  # Of the width. The type grows with it.
NARROWEST_SIDE = 300  # Pixels.
DIGITS = 10

Key = Qt.Key
FORWARD = (Key.Key_Right, Key.Key_Down, Key.Key_Space, *ENTER)  # Some clickers send arrows.
BACKWARD = (Key.Key_Left, Key.Key_Up, Key.Key_Backspace)


class LessonPage(QWidget):
    escaped = Signal()

    def __init__(self, lesson: Lesson, preferences: Preferences, bookmark: Bookmark) -> None:
        super().__init__()
        self.player = LessonPlayer(self, lesson, preferences, bookmark)
        self.player.moved.connect(self._share_out)  # First, so that the step is laid out for its own widths.
        self.commands = LessonCommands(self.player)
        self.addActions(self.commands.all)
        self.side = Side(self.player, self.commands)
        self.stage = Stage(self.player, self.commands)
        self._row = row(self.side, self.stage, spacing=0)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(f"Lesson: {lesson.title}")
        self.player.moved.connect(self.setFocus)
        self._preferences = preferences
        preferences.changed.connect(self._share_out)
        application().focusChanged.connect(self._keep_focus)

    def _keep_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """While presenting, take the focus back from a picture that is clicked, which would take a clicker's arrows."""
        if self.player.is_paced and QApplication.mouseButtons() and new and self.stage.isAncestorOf(new):
            self.setFocus()

    def minimumSizeHint(self) -> QSize:
        """The least size. It is not the side's, since that may fill the page and would keep it from shrinking."""
        return QSize(NARROWEST_SIDE, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _share_out(self) -> None:
        share = PRESENTED_SIDE_SHARE if self._preferences.presenting else SIDE_SHARE
        usual = max(NARROWEST_SIDE, round(share * self.width()))
        has_picture = self.player.step.shown.filled != "words"
        self.stage.setVisible(has_picture)
        self.side.fit(usual, usual if has_picture else self.width())
        self._row.activate()

    def close_down(self) -> None:
        self.commands.pacer.forget_presses()
        self.player.stop()
        for worker in self.findChildren(Worker):
            worker.cancel()
        self.deleteLater()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Move the focus. The first Tab goes to whatever the step asks the reader to use."""
        if forward and self.hasFocus():
            answers = [answer for card in self.side.words.cards for answer in card.answers if answer.isVisible()]
            first = answers[0] if answers else self.stage.pane
            if first.isVisible():
                first.setFocus(Qt.FocusReason.TabFocusReason)
                return True
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Act on the keys that the widget with the focus had no use for."""
        key, focus = event.key(), self.focusWidget()
        playback = self.player.state.playback
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif key in ENTER and isinstance(focus, QAbstractButton):
            focus.click()
        elif key in ENTER and playback.choices and (playback.considering or not self.player.is_paced):
            self._answer(event)
        elif key in ENTER and not self.commands.next.isEnabled():
            self.commands.leave.trigger()
        elif key in FORWARD:
            self.commands.next.trigger()
        elif key in BACKWARD:
            self.commands.back.trigger()
        elif key in (Key.Key_Home, Key.Key_End):
            self.player.go(0 if key == Key.Key_Home else len(self.player.lesson.steps) - 1)
        elif key == Key.Key_Escape:
            self._back_out()
        elif event.text().isalnum():
            self._answer(event)
        else:
            event.ignore()

    def _back_out(self) -> None:
        """Let go of the picture, or else leave the lesson."""
        if self.hasFocus():
            self.escaped.emit()
        else:
            playback = self.player.state.playback
            playback.show(playback.moment._replace(held=None, pointed=None))
            self.setFocus()

    def _answer(self, event: QKeyEvent) -> None:
        """Take a digit as a colour, as one of a few boxes, or as a bet."""
        playback = self.player.state.playback
        if answer_by_key(playback, event) or not event.text().isdecimal():
            return
        digit = int(event.text())
        if self.player.state.filled == "lengths" and not self.player.step.bet:
            self.player.state.light(digit)
        elif not playback.moment.users_turn:
            if digit in self.player.step.digits:
                self.player.choose(self.player.step.digits.index(digit))
        elif playback.scene and not playback.choices:
            place = digit - self.player.lesson.base
            if 0 <= place < playback.scene.count < DIGITS:
                playback.move(place)
