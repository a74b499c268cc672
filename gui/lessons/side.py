"""The left of a lesson: the chapter, the step's words, and the way on."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from gui.common.actions import action_button, literal
from gui.common.widgets import button, column, row
from gui.lessons.commands import LessonCommands
from gui.lessons.dots import Dots
from gui.lessons.words import Words
from gui.models.lesson_player import LessonPlayer

MARGIN = 0.06  # Of the width.


class Side(QFrame):
    def __init__(self, player: LessonPlayer, commands: LessonCommands) -> None:
        super().__init__()
        self._player = player
        self.setProperty("role", "panel")
        self.chapter = button("", "Go to another chapter", role="quiet")
        self.chapter.setObjectName("chapter")
        self.chapter.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chapters = QMenu(self)
        self.chapters.addActions(commands.chapters)
        self.chapter.setMenu(self.chapters)
        self.leave = action_button(commands.leave, "link")
        self.words = Words(player)
        self.dots = Dots(player)
        self.back = action_button(commands.back)
        self.next = action_button(commands.next, "primary")
        self.finish = button("To the simulator", "Leave the lesson (Enter)", commands.leave.trigger, "primary")
        self.explore = action_button(commands.explore, "link")
        for large in (self.back, self.next, self.finish):
            large.setObjectName("large")

        top, way_on = row(self.chapter, self.leave), row(self.back, self.next, self.finish, spacing=8)
        top.setStretch(0, 1)
        for place, share in enumerate((1, 2, 2)):
            way_on.setStretch(place, share)
        self._column = column(top, self.words, self.dots, way_on, row(None, self.explore, None), spacing=6)
        self._column.setStretchFactor(self.words, 1)
        self.setLayout(self._column)
        player.moved.connect(self._name_chapter)
        player.moved.connect(self._show_way_on)
        player.preferences.changed.connect(self._restyle)
        self._show_way_on()

    def _show_way_on(self) -> None:
        self.next.setVisible(not self._player.is_last)
        self.finish.setVisible(self._player.is_last)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        margin = round(MARGIN * self.width())
        self._column.setContentsMargins(margin, 2 * margin // 3, margin, margin // 3)
        size = max(13, self.width() // 27)
        muted = self._player.preferences.look.theme.muted
        sheet = f"""
            QPushButton {{ font-size: {size - 1}px; }}
            QPushButton#large {{ font-size: {size + 1}px; padding: {size // 2}px; }}
            QPushButton#chapter {{ color: {muted}; font-weight: bold; text-align: left; padding-left: 0; }}
        """
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)
        self._column.activate()
        self._name_chapter()

    def _name_chapter(self) -> None:
        name = self._player.step.chapter or self._player.lesson.title or "Lesson"
        self.chapter.ensurePolished()
        metrics = self.chapter.fontMetrics()
        fitting = metrics.elidedText(name, Qt.TextElideMode.ElideRight, self.chapter.width() - 2 * metrics.height())
        self.chapter.setText(f"{literal(fitting)} ▾")
        self.chapter.setAccessibleName(f"Chapter: {name}")
