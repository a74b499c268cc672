"""File > Export Slides, or Web Page: a lesson is run and drawn, behind a bar that can be cancelled."""

import functools
import re
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.experiments.lessons.lesson import Lesson
from core.experiments.lessons.playing import Progress, play_steps
from core.files import disk
from core.model.errors import Refusal
from core.model.numerals import plural
from gui.common import dialogs
from gui.common.preferences import Preferences
from gui.lessons.slides import Deck
from gui.lessons.web.document import WebPage
from gui.shell.writing_dialog import WritingDialog


class Form(NamedTuple):
    title: str
    name: str
    ending: str
    part: str  # What a step becomes.


SLIDES = Form("Export Slides", "PDF", "pdf", "slide")
WEB_PAGE = Form("Export Web Page", "Web page", "html", "step")


def export_lesson(parent: QWidget, preferences: Preferences, lesson: Lesson, form: Form) -> None:
    """Ask where to save a lesson in this form, and make it. Its strategy files must have been agreed to."""
    name = "-".join(re.findall(r"\w+", lesson.title.lower()))[:60] or "lesson"

    def make(path: Path) -> None:
        SlidesDialog(parent, lesson, path, form).open()

    file_filter = f"{form.name} (*.{form.ending})"
    dialogs.ask_for_path(parent, preferences, form.title, file_filter, make, f"{name}.{form.ending}")


class SlidesDialog(WritingDialog):
    """Makes a lesson's slides, or the steps of its web page, one at a time, in the window's thread."""

    def __init__(self, parent: QWidget, lesson: Lesson, path: Path, form: Form) -> None:
        super().__init__(parent, form.title, f"{form.part.capitalize()}s made")
        self._form = form
        self._lesson = lesson
        self._path = path
        self._progress = Progress((), 0)
        self._deck = WebPage(lesson) if form is WEB_PAGE else Deck(lesson)
        self._drawing = QTimer(self, singleShot=True, interval=0)
        self._drawing.timeout.connect(self._draw)
        self._worker.yielded.connect(self._take)
        self._start()

    def _start(self) -> None:
        try:
            disk.check_writable(self._path)
        except Refusal as refusal:
            self._end(refusal)
        else:
            self._worker.start(functools.partial(play_steps, self._lesson, worked=self._form is WEB_PAGE))
            self._show_progress()

    def _show_progress(self) -> None:
        steps, drawn = len(self._lesson.steps), self._deck.pages
        is_behind = drawn < len(self._progress.drawables)
        self.bar.setValue(100 * drawn // steps if is_behind else self._progress.percent)
        self.status.setText(f"Making {self._form.part} {drawn + 1} of {steps}…")

    def _take(self, progress: Progress) -> None:
        self._progress = progress
        self._show_progress()
        self._drawing.start()

    def _draw(self) -> None:
        deck, drawables = self._deck, self._progress.drawables
        if deck.pages < len(drawables):
            deck.add(drawables[deck.pages])
            if deck.pages == len(self._lesson.steps):
                self._save()
            else:
                self._take(self._progress)

    def _save(self) -> None:
        try:
            disk.write_whole(self._path, self._deck.finish())
        except Refusal as refusal:
            self._end(refusal)
        else:
            self._conclude(f"Saved {plural(self._deck.pages, self._form.part)} as {self._path.name}.")

    def _stop(self) -> None:
        super()._stop()
        self._drawing.stop()
        self._deck.close()
