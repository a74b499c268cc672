"""A dot for each step, in a group for each chapter. A click goes to that step."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from core.model.batch import Numbers
from gui.common.canvas import Canvas
from gui.common.widgets import Painted, plain_tip
from gui.models.lesson_player import LessonPlayer

CHAPTER_GAP = 0.7  # In steps.
WIDEST_PITCH = 22  # Pixels.


class Dots(Painted):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__(self._draw)
        self._player = player
        self.setAccessibleName("Progress")
        self.setFixedHeight(WIDEST_PITCH)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        player.moved.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.setAccessibleDescription(f"Step {self._player.place + 1} of {len(self._player.lesson.steps)}")
        self.update()

    def places(self) -> tuple[Numbers, float]:
        """How far across each dot is, and the pitch."""
        chapters = self._player.lesson.chapters
        along = np.array([step + CHAPTER_GAP * before for before, one in enumerate(chapters) for step in one.steps])
        pitch = min(WIDEST_PITCH, self.width() / (along[-1] + 1.5))
        return self.width() / 2 + (along - along[-1] / 2) * pitch, pitch

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        canvas = Canvas(painter, self._player.preferences.look, area)
        xs, pitch = self.places()
        for place, x in enumerate(xs.tolist()):
            is_now = place == self._player.place
            canvas.style(canvas.theme.good if place <= self._player.place else canvas.theme.rule)
            canvas.circle(x, area.center().y(), min(7, 0.6 * pitch) if is_now else min(4.5, 0.33 * pitch))

    def _place_at(self, event: QMouseEvent) -> int:
        xs, _pitch = self.places()
        return int(np.abs(xs - event.position().x()).argmin())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Not the step's title, which might give an answer away."""
        place = self._place_at(event)
        chapter = self._player.lesson.steps[place].chapter
        self.setToolTip(plain_tip(f"{chapter}: step {place + 1}" if chapter else f"Step {place + 1}"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._player.go(self._place_at(event))
