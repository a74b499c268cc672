"""The lesson that the user is making, as a document: its edits, its chosen step and its file."""

import itertools
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from core.experiments.lessons.lesson import LONGEST_LINE, MOST_STEPS, Lesson, Step
from core.files import lesson_file, lesson_step
from core.model.errors import Refusal
from gui.common.file_document import Change, Fields, FileDocument, StoredFile
from gui.models.typed_step import FIELDS, PARTS, Typed, half_names, typed_for, with_typed

NEW = Lesson("My lesson", ())


def shared_start(one: str, other: str) -> int:
    """Counts the characters with which both begin."""
    return sum(itertools.takewhile(bool, map(str.__eq__, one, other)))


class LessonDocument(FileDocument):
    """The lesson being made. A step keeps a recall whose bet is gone or later, so moving it back loses nothing."""

    kind = "lesson"
    file_types = "Lessons (*.toml);;All files (*)"
    new_name = "lesson.toml"

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson = NEW
        self.place = 0
        self.typed = _typed_for(NEW, 0)  # What the fields hold, to the letter, whether or not a lesson can take it.
        self.refused_field = ""  # Where the problem is.
        self._whole = NEW  # The last lesson in which no figure was half typed.
        self.problem: Refusal | None = None  # With what is typed. The lesson keeps the last words that it took.
        self._typed_in: Path | None = None  # The folder that the lesson's source names its files from.
        self._stored: Lesson | None = NEW
        self._before_typing: Lesson | None = None
        self._run: tuple[str, bool, object] | None = None  # Of keystrokes: their field, whether they delete, a token.
        self._outline: tuple[object, str] = (None, "")

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.place] if self.lesson.steps else None

    def choose(self, place: int) -> None:
        self._apply(_showing(self.lesson, place))
        self.changed.emit()

    # Changes.

    def add(self, step: Step, base: int, is_next: bool = False) -> None:
        """Adds a step, last or next. The first of a new lesson fixes its `base`, since its words may name prisoners."""
        steps = self.lesson.steps
        if len(steps) >= MOST_STEPS:
            raise Refusal(f"The lesson already has {MOST_STEPS} steps, which is the limit.")
        place = self.place + 1 if is_next and steps else len(steps)
        step = replace(step, chapter=steps[place - 1].chapter if steps else "")
        base = self.lesson.base if steps else base
        self._edit("Add Step", replace(self.lesson, steps=(*steps[:place], step, *steps[place:]), base=base), place)

    def add_blank(self, base: int) -> None:
        """Adds a step of words alone after the chosen one, with the same game."""
        experiment = self.step.experiment if self.step else lesson_step.opening()
        self.add(Step(experiment, lesson_step.WORDS), base, is_next=True)

    def duplicate(self) -> None:
        """Adds a copy after the chosen step. The first keeps any recall, and so its title must be its own."""
        step = self.lesson.steps[self.place]
        title = f"{step.title} (copy)"[-LONGEST_LINE:] if self.lesson.is_settled_later(self.place) else step.title
        self.add(replace(step, title=title, recalls="", source=""), self.lesson.base, is_next=True)

    def take_view(self, view: Step) -> None:
        """Gives the chosen step another's game and what it shows, or refuses if its words or task do not suit."""
        step = replace(self.lesson.steps[self.place], experiment=view.experiment, shown=view.shown)
        step = with_typed(step, {}, self.lesson.base)
        self._edit("Take View", _with_step(self.lesson, self.place, step), self.place)

    def remove(self) -> None:
        self._edit("Remove Step", replace(self.lesson, steps=tuple(self._others())), self.place)

    def move(self, place: int) -> None:
        """Moves the chosen step. One that lands within a chapter joins it, rather than cut it in two."""
        step, others = self.step, self._others()
        if step is None or place == self.place or not 0 <= place <= len(others):
            return
        if 0 < place < len(others) and others[place - 1].chapter == others[place].chapter:
            step = replace(step, chapter=others[place].chapter)
        self._edit("Move Step", replace(self.lesson, steps=(*others[:place], step, *others[place:])), place)

    def _others(self) -> list[Step]:
        return [step for place, step in enumerate(self.lesson.steps) if place != self.place]

    def type(self, field: str, text: str) -> None:
        """Takes the new text of a field. Text that the lesson refuses is an edit like any other."""
        old = self.typed[field]
        if text == old:
            return
        # Undoing a run of keystrokes must not skip over text that one of them removed.
        kept = shared_start(old, text) + shared_start(old[::-1], text[::-1])
        deletes, inserts = kept < len(old), kept < len(text)
        run = self._run
        if not run or run[:2] != (field, deletes) or (deletes and inserts) or text.count("\n") > old.count("\n"):
            run = (field, deletes and not inserts, object())
        # Each keystroke starts from the lesson before the first, so a half-typed name is never taken for another.
        start = self._before_typing or self.lesson
        self._push("Typing", self._with_typed(start, {**self.typed, field: text}, field), run)
        self._before_typing, self._run = start, run

    def _with_typed(self, start: Lesson, typed: Typed, field: str) -> Fields:
        """Returns the document's fields once it has taken all the parts of what is typed that it can."""
        lesson = self.lesson
        problem, refused = None, ""
        if start.steps:
            try:
                lesson = self._taking(start, typed)
            except Refusal:  # Half a bet must not keep the text from the preview.
                lesson, problem, refused = self._taking_parts(start, typed, field)
        title = " ".join(typed["lesson_title"].split())
        if len(title) > LONGEST_LINE:
            problem = Refusal(f"The lesson’s title has {len(title):,} characters, and the limit is {LONGEST_LINE}.")
            refused = "lesson_title"
        else:
            lesson = replace(lesson, title=title)
        is_whole = half_names(_typed_for(lesson, self.place)) <= half_names(_typed_for(self._whole, self.place))
        whole = lesson if is_whole else replace(self._whole, title=lesson.title)
        return _showing(lesson, self.place) | {
            "typed": typed,
            "problem": problem,
            "refused_field": refused,
            "_whole": whole,
        }

    def _taking(self, start: Lesson, typed: Typed) -> Lesson:
        step = with_typed(start.steps[self.place], typed, start.base)
        return replace(self.lesson, steps=_with_step(start, self.place, step).steps)

    def _taking_parts(self, start: Lesson, typed: Typed, field: str) -> tuple[Lesson, Refusal | None, str]:
        """Returns the lesson with each part that it can take, and any refusal with the field that caused it."""
        lesson = self.lesson
        problem, refused = None, ""
        for names in PARTS.values():
            taken = _typed_for(lesson, self.place)
            if changed := [name for name in names if typed[name] != taken[name]]:
                try:
                    lesson = self._taking(start, {**taken, **{name: typed[name] for name in changed}})
                except Refusal as refusal:
                    if field in changed or not problem:  # The one being typed is told first.
                        problem, refused = refusal, field if field in changed else changed[0]
        return lesson, problem, refused

    def put_text_back(self) -> None:
        """Replaces refused text with the last that the lesson took, from before any figure that is half typed."""
        self._edit("Put Text Back", self._whole, self.place)
        self.told.emit("The text is put back. Undo brings back what you typed.")

    def _edit(self, text: str, lesson: Lesson, place: int) -> None:
        self._push(text, _showing(lesson, place), None)

    def _push(self, text: str, after: Fields, run: object) -> None:
        before = {name: getattr(self, name) for name in after}
        self.history.push(Change(text, self._apply, before, after, run))
        self._announce_edit()

    def _apply(self, fields: Fields) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self._before_typing = self._run = None

    # The file.

    @property
    def modified(self) -> bool:
        """Whether closing it would lose work. A lesson with no steps is nothing that a file could keep."""
        return bool(self.lesson.steps) and (self.lesson != self._stored or self.problem is not None)

    def open(self, lesson: Lesson, file: StoredFile | None = None, place: int = 0) -> None:
        self.history.clear()
        self.file = file
        self._typed_in = file.path.parent if file else None
        self._stored = lesson
        self._outline = (None, "")
        self._apply(_showing(lesson, place))
        self._announce_edit()

    def save(self, path: Path) -> str:
        lesson_file.check_target(self.lesson, path, self._typed_in)
        self._write(path, lesson_file.dumps(self.lesson, path.parent, self._typed_in))
        self._stored = self.lesson
        self._announce_edit()
        return f"Saved {path.name}."

    def recovery_data(self) -> dict[str, Any]:
        """Returns a file's text, and the words apart from it: a long lesson is too slow to write at each keystroke."""
        lesson = self.lesson
        outline = self.path, lesson.base, [(step.experiment, step.source) for step in lesson.steps]
        if outline != self._outline[0]:
            self._outline = outline, lesson_file.dumps(lesson, self.path and self.path.parent, self._typed_in)
        words = [list(typed_for(step, lesson.base).values()) for step in lesson.steps]
        typed = list(self.typed.values())
        return {"typed": typed, "place": self.place, "title": lesson.title, "words": words, "text": self._outline[1]}

    def recover(self, file: StoredFile | None, data: dict[str, Any]) -> None:
        lesson = lesson_file.loads(data["text"], "the unsaved lesson", file.path.parent if file else None)
        worded = zip(lesson.steps, data["words"], strict=True)
        steps = tuple(with_typed(step, _named(FIELDS, words), lesson.base) for step, words in worded)
        self.open(replace(lesson, title=str(data["title"]), steps=steps), file, int(data["place"]))
        self._stored = None
        typed = {**self.typed, **_named(("lesson_title", *FIELDS), data["typed"])}
        self._apply(self._with_typed(self.lesson, typed, ""))
        self._announce_edit()


def _named(names: tuple[str, ...], texts: list[object]) -> Typed:
    return dict(zip(names, map(str, texts), strict=False))


def _typed_for(lesson: Lesson, place: int) -> Typed:
    return {"lesson_title": lesson.title, **(typed_for(lesson.steps[place], lesson.base) if lesson.steps else {})}


def _showing(lesson: Lesson, place: int) -> dict[str, Any]:
    """Returns a document's fields for showing this step, or the nearest that there is."""
    place = max(0, min(place, len(lesson.steps) - 1))
    return {
        "lesson": lesson,
        "place": place,
        "typed": _typed_for(lesson, place),
        "problem": None,
        "refused_field": "",
        "_whole": lesson,
    }


def _with_step(lesson: Lesson, place: int, step: Step) -> Lesson:
    """Replaces a step. Its chapter lasts until the next begins, and any step that recalls its bet follows its title."""
    steps = list(lesson.steps)
    steps[place] = step
    chapter = next(chapter for chapter in lesson.chapters if place in chapter.steps)
    for later in range(place + 1, len(steps)):
        if later in chapter.steps and step.chapter != chapter.title:
            steps[later] = replace(steps[later], chapter=step.chapter)
        if step.title and step.title != lesson.steps[place].title and lesson.bet_recalled_at(later) == place:
            steps[later] = replace(steps[later], recalls=step.title)
    changed = replace(lesson, steps=tuple(steps))
    for later in range(place + 1, len(steps)):
        if step.bet and lesson.bet_recalled_at(later) not in (None, changed.bet_recalled_at(later)):
            raise Refusal(f"Step {later + 1} finds its bet by the title, so this step needs a title of its own.")
    return changed
