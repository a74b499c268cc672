"""The lesson that the user is making, as a document: its edits, its chosen step and its file."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.experiments.lessons.lesson import LONGEST_LINE, MOST_STEPS, Lesson, Step
from core.files import lesson_file
from core.model.errors import Refusal
from gui.models.history import Change, Fields, History

NEW = Lesson("My lesson", ())


class LessonDocument(QObject):
    """A step keeps a recall whose bet has been removed or comes later, so that moving it back loses nothing."""

    changed = Signal()
    opened = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History(self)
        self.lesson = NEW
        self.place = 0
        self.path: Path | None = None
        self.known_text = ""  # Of that file, when it was last opened or saved.
        self.typed_in: Path | None = None  # The folder that the lesson's typed text names its files from.
        self._saved: Lesson | None = NEW
        self._before_typing: Lesson | None = None

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.place] if self.lesson.steps else None

    def choose(self, place: int) -> None:
        self._apply({"lesson": self.lesson, "place": place})
        self.changed.emit()

    # Changes.

    def add(self, step: Step, base: int) -> None:
        """The first step of a new lesson fixes its `base`, since its words may name prisoners."""
        steps = self.lesson.steps
        if len(steps) >= MOST_STEPS:
            raise Refusal(f"The lesson already has {MOST_STEPS} steps, which is the limit.")
        step = replace(step, chapter=steps[-1].chapter if steps else "")
        base = self.lesson.base if steps else base
        self._edit("Add Step", replace(self.lesson, steps=(*steps, step), base=base), len(steps))

    def remove(self) -> None:
        self._edit("Remove Step", replace(self.lesson, steps=tuple(self._others())), self.place)

    def move(self, place: int) -> None:
        """A step that lands within a chapter joins it, rather than cut it in two."""
        step, others = self.step, self._others()
        if step is None or place == self.place or not 0 <= place <= len(others):
            return
        if 0 < place < len(others) and others[place - 1].chapter == others[place].chapter:
            step = replace(step, chapter=others[place].chapter)
        self._edit("Move Step", replace(self.lesson, steps=(*others[:place], step, *others[place:])), place)

    def _others(self) -> list[Step]:
        return [step for place, step in enumerate(self.lesson.steps) if place != self.place]

    def retitle(self, title: str) -> None:
        title = " ".join(title.split())
        if len(title) > LONGEST_LINE:
            raise Refusal(f"The lesson’s title has {len(title):,} characters, and the limit is {LONGEST_LINE}.")
        self._edit("Change the Title", replace(self.lesson, title=title), self.place, gradual=True)

    def reword(self, chapter: str, title: str, text: str) -> None:
        """Each keystroke starts from the lesson before the first, so a half-typed name is never taken for another."""
        start = self._before_typing or self.lesson
        step = lesson_file.with_words(start.steps[self.place], chapter, title, text)
        self._edit(f"Reword Step {self.place + 1}", _with_step(start, self.place, step), self.place, gradual=True)
        self._before_typing = start

    def _edit(self, text: str, lesson: Lesson, place: int, gradual: bool = False) -> None:
        if lesson != self.lesson or not gradual:
            before, after = {"lesson": self.lesson, "place": self.place}, {"lesson": lesson, "place": place}
            self.history.push(Change(text, self._apply, before, after, gradual))
            self.changed.emit()

    def _apply(self, fields: Fields) -> None:
        self.lesson = fields["lesson"]
        self.place = max(0, min(fields["place"], len(self.lesson.steps) - 1))
        self._before_typing = None

    def undo(self) -> None:
        self.history.undo()
        self.changed.emit()

    def redo(self) -> None:
        self.history.redo()
        self.changed.emit()

    # The file.

    @property
    def modified(self) -> bool:
        """Whether closing it would lose work. A lesson with no steps is nothing that a file could keep."""
        return bool(self.lesson.steps) and self.lesson != self._saved

    def open(self, lesson: Lesson, path: Path | None = None, known_text: str = "", is_saved: bool = True) -> None:
        self.history.clear()
        self.path = path
        self.known_text = known_text
        self.typed_in = path.parent if path else None
        self._saved = lesson if is_saved else None
        self._apply({"lesson": lesson, "place": 0})
        self.opened.emit()
        self.changed.emit()

    def save(self, path: Path, over_changes: bool = False) -> None:
        """Unless `over_changes`, it refuses to replace its own file if that was changed elsewhere."""
        known = "" if over_changes else self.known_text
        self.known_text = lesson_file.save(self.lesson, path, self.path, self.typed_in, known)
        self.path = path
        self._saved = self.lesson
        self.changed.emit()


def _with_step(lesson: Lesson, place: int, step: Step) -> Lesson:
    """As in a file, its chapter lasts until the next begins. Any step that recalls its bet follows its title."""
    steps = list(lesson.steps)
    steps[place] = step
    chapter = next(chapter for chapter in lesson.chapters if place in chapter.steps)
    for later in range(place + 1, len(steps)):
        if later in chapter.steps and step.chapter != chapter.title:
            steps[later] = replace(steps[later], chapter=step.chapter)
        if step.title and step.title != lesson.steps[place].title and lesson.bet_recalled_at(later) == place:
            steps[later] = replace(steps[later], recalls=step.title)
    return replace(lesson, steps=tuple(steps))
