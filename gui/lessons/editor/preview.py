"""The chosen step as its slide, which follows the typing."""

import functools

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from core.experiments.drawables import Drawable
from core.experiments.lessons.lesson import Lesson, Step, Task
from core.experiments.lessons.playing import Progress, play_steps
from core.model.errors import Refusal
from gui.common.theme import LIGHT, font
from gui.lessons.slides import PAGE, PANEL_WIDTH, TITLE, paint_panel, paint_subject
from gui.models.lesson_document import LessonDocument
from gui.models.worker import Worker

WAIT = 120  # Milliseconds, so that a held arrow key plays no step that it only passes.
NOT_RUN = "This step has a strategy file, which the preview does not run. Play from here asks first."


class Preview(QWidget):
    """Paints the slide. A worker plays its subject, which is kept as an image so a keystroke redraws only words."""

    def __init__(self, document: LessonDocument) -> None:
        super().__init__()
        self.drawable: Drawable | None = None
        self.note = ""  # Stands in for what has not been played.
        self._document = document
        self._played: Step | None = None  # With no words.
        self._image: tuple[object, QPixmap] = (None, QPixmap())
        self._worker = Worker(self)
        self._due = QTimer(self, singleShot=True, interval=WAIT)
        self.setAccessibleName("The step as a slide")
        self._due.timeout.connect(self._play)
        self._worker.yielded.connect(self._take)
        self._worker.ended.connect(self._end)
        document.changed.connect(self._follow)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._follow()
        return super().event(event)

    def _follow(self) -> None:
        step = self._document.step if self.isVisible() else None
        played = step and Step(step.experiment, step.shown, task=Task(step.task.action))
        if played != self._played:
            self._played = played
            self.drawable = None
            self.note = "Playing…"
            self._worker.cancel()
            self._due.start()
        self.update()

    def _play(self) -> None:
        if self._played and self._played.shown.filled != "words":
            lesson = Lesson("", (self._played,))
            if lesson.strategy_files:
                self._say(NOT_RUN)
            else:
                self._worker.start(functools.partial(play_steps, lesson))

    def _take(self, progress: Progress) -> None:
        if progress.drawables:
            self.drawable, self._image = progress.drawables[0], (None, QPixmap())
        self._say("" if progress.drawables else f"Playing… {progress.percent}%")

    def _end(self, refusal: Refusal | None) -> None:
        if refusal:
            self._say(refusal.for_window().removeprefix("In step 1: "))

    def _say(self, note: str) -> None:
        self.note = note
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step, scale = self._document.step, min(self.width() / PAGE.width, self.height() / PAGE.height)
        if step is None:
            return
        page = QRectF(0, 0, PAGE.width, PAGE.height)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - scale * PAGE.width) // 2, 0)
            painter.scale(scale, scale)
            paint_panel(painter, self._document.lesson, self._document.place)
            if step.shown.filled != "words":
                self._paint_subject(painter, step, page, scale * self.devicePixelRatioF())
            painter.setPen(LIGHT.muted)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(page.adjusted(1, 1, -1, -1))

    @property
    def _refusal_of_subject(self) -> str:
        """Why the step cannot show what the form asks for. Its old picture must not pass for that."""
        problem = self._document.problem
        return problem.for_window() if problem and self._document.refused_field == "show" else ""

    def _paint_subject(self, painter: QPainter, step: Step, page: QRectF, scale: float) -> None:
        if note := self._refusal_of_subject or self.note:
            painter.setFont(font(1.3 * TITLE))
            painter.setPen(LIGHT.muted)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(page.adjusted(PANEL_WIDTH + TITLE, 0, -TITLE, 0), centred, note)
            return
        base = self._document.lesson.base
        if (key := (scale, bool(step.formula), base)) != self._image[0]:
            image = QPixmap((page.size() * scale).toSize())
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as own:
                own.scale(scale, scale)
                paint_subject(own, step, base, self.drawable)
            self._image = key, image
        painter.drawPixmap(page, self._image[1], QRectF(self._image[1].rect()))
