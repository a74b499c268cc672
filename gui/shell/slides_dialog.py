"""File > Export Slides, or Web Page: a lesson is run and drawn, behind a bar that can be cancelled."""

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from core.experiments.lessons.lesson import Lesson
from core.experiments.lessons.playing import Progress, play_steps
from core.files import disk
from core.model.errors import Refusal
from core.model.numerals import plural
from gui.common import dialogs
from gui.common.preferences import Preferences
from gui.lessons.slides import write_slides
from gui.lessons.web.document import write_web_page
from gui.shell.writing_dialog import WritingDialog


class Form(NamedTuple):
    title: str
    name: str
    ending: str
    part: str  # What a step becomes.
    write: Callable[[Lesson, Sequence[Any], Path], disk.Writing]


SLIDES = Form("Export Slides", "PDF", "pdf", "slide", write_slides)
WEB_PAGE = Form("Export Web Page", "Web page", "html", "step", write_web_page)


def export_lesson(parent: QWidget, preferences: Preferences, lesson: Lesson, form: Form) -> None:
    """Ask where to save a lesson in this form, and make it. Its strategy files must have been agreed to."""
    name = "-".join(re.findall(r"\w+", lesson.title.lower()))[:60] or "lesson"

    def make(path: Path) -> None:
        SlidesDialog(parent, lesson, path, form).open()

    file_filter = f"{form.name} (*.{form.ending})"
    dialogs.ask_for_path(parent, preferences, form.title, file_filter, make, f"{name}.{form.ending}")


class SlidesDialog(WritingDialog):
    """Plays a lesson's steps, and then writes them as slides or a web page."""

    def __init__(self, parent: QWidget, lesson: Lesson, path: Path, form: Form) -> None:
        super().__init__(parent, form.title, "Playing the steps…")
        self._form = form
        self._lesson = lesson
        self._path = path
        self.player.yielded.connect(self._take)
        try:
            disk.check_writable(path)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.player.start(functools.partial(play_steps, lesson, worked=form is WEB_PAGE))

    def _take(self, progress: Progress) -> None:
        played, steps = len(progress.drawables), len(self._lesson.steps)
        if played < steps:
            self.bar.setValue(progress.percent)
            self.status.setText(f"Playing step {played + 1} of {steps}…")
        else:
            writing = self._form.write(self._lesson, progress.drawables, self._path)
            self.write(writing, f"Saved {plural(steps, self._form.part)} as {self._path.name}.")
