"""The commands of a lesson that is being read, with their keys."""

import functools

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from gui.common.actions import action, literal
from gui.models.lesson_pacing import Pacer
from gui.models.lesson_player import LessonPlayer


class LessonCommands(QObject):
    """The commands of a lesson. `explore`, `leave` and `next_lesson` are for the window to carry out."""

    def __init__(self, player: LessonPlayer) -> None:
        super().__init__(player)
        self._player = player
        add = functools.partial(action, self)
        self.pacer = pacer = Pacer(player)
        self.next = add("&Next Step", pacer.go_on, "PgDown", short="Next", tip="Go on ({key} or Space)")
        self.back = add("&Back", pacer.go_back, "PgUp", short="Back", tip="Go back ({key})")
        self.again = add(
            "Start This Step &Again", player.start_again, "Ctrl+R", short="Start again", tip="Reset this step ({key})"
        )
        self.deal_again = add(
            "Try Another &Deal", player.deal_again, "Ctrl+N", short="Try another deal", tip="Deal afresh ({key})"
        )
        self.next_lesson = add("Next Lesson", None, short="Next lesson", tip="Take the next lesson")
        self.next_lesson.setVisible(False)
        self.explore = add(
            "&Explore This on Your Own",
            None,
            "Ctrl+Return",
            short="Explore this on your own",
            tip="Open these settings in the simulator ({key})",
        )
        self.leave = add("&Leave the Lesson", None, "Ctrl+W", short="Leave", tip="Go back to the simulator (Esc)")
        self.chapters = [
            add(literal(chapter.title or "Start"), functools.partial(player.go, chapter.steps[0]))
            for chapter in player.lesson.chapters
        ]
        for chapter in self.chapters:
            chapter.setCheckable(True)
            chapter.triggered.connect(self._refresh)  # Choosing the one that is ticked has unticked it.
        pacer.changed.connect(self._refresh)
        self._refresh()

    @property
    def all(self) -> list[QAction]:
        return self.findChildren(QAction)

    def _refresh(self) -> None:
        player = self._player
        self.next.setEnabled(self.pacer.can_go_on)  # One click too many must not drop a class into the simulator.
        self.back.setEnabled(self.pacer.can_go_back)
        self.again.setEnabled(player.can_start_again)
        self.deal_again.setEnabled(player.can_deal_again)
        self.explore.setEnabled(player.step.shown.filled != "words")
        for command, chapter in zip(self.chapters, player.lesson.chapters, strict=True):
            command.setChecked(player.place in chapter.steps)
