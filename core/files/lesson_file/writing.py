"""From a `Lesson` to the text of a file. What was typed is kept, and corrected only where it would be misread."""

import contextlib
import os
from dataclasses import dataclass, replace
from pathlib import Path

from core.experiments.lessons.lesson import Lesson, Step
from core.files.experiment_file.reading import items_of, read_strategy
from core.files.experiment_file.writing import written_path, written_strategy
from core.files.lesson_file import corrections
from core.files.lesson_file.keys import FORMAT, LESSON_KEYS, SHOWN_KEYS
from core.files.lesson_file.layout import EXPERIMENT_KEYS, Layout
from core.files.lesson_file.reading import inherited, read_head, read_step
from core.model.errors import Refusal

Folder = str | Path | None
_MOST_ROUNDS = 5  # Of reading back and correcting.


def dumps(lesson: Lesson, folder: Folder = None, typed_in: Folder = None) -> str:
    """For a file in `folder`. `typed_in` is that of the file which the lesson was read from, if it is another."""
    writer = _Writer(lesson.base, folder, typed_in)
    head, before = writer.head(lesson)
    texts = [head]
    for number, step in enumerate(without_lost_recalls(lesson).steps, 1):
        try:
            texts.append(writer.step(step, before))
        except Refusal as refusal:
            raise Refusal(f"Step {number}: {refusal}") from None
        before = step
    return _joined(texts, [lesson.source, *(step.source for step in lesson.steps)])


def without_lost_recalls(lesson: Lesson) -> Lesson:
    """A file cannot recall a bet that has been removed, or that now comes later."""
    steps = list(lesson.steps)
    for place, step in enumerate(steps):
        if step.recalls and lesson.bet_recalled_at(place) is None:
            steps[place] = replace(step, recalls="")
    return replace(lesson, steps=tuple(steps))


def with_words(step: Step, chapter: str, title: str, text: str) -> Step:
    """Tidied as a file's would be. Refuses whatever would be refused in a file."""
    layout = Layout.of_step("")
    layout.update({"chapter": chapter, "title": title, "text": text})
    read = read_step(layout.piece, step, base=1, folder="")
    return replace(step, chapter=read.chapter, title=read.title, text=read.text)


def _joined(texts: list[str], sources: list[str]) -> str:
    """With an empty line above each step, unless the file was typed without them."""
    is_spaced = sum(not source.endswith("\n\n") for source in sources if source) <= 1  # The last needs none.
    parts = []
    for text, source, next_source in zip(texts, sources, sources[1:], strict=False):
        wants_gap = text and (is_spaced or not source or not next_source)
        parts.append(text + "\n" if wants_gap and not text.endswith("\n\n") else text)
    return "".join(parts) + texts[-1]


@dataclass
class _Writer:
    base: int
    folder: Folder
    typed_in: Folder

    def head(self, lesson: Lesson) -> tuple[str, Step | None]:
        """The lines above the first step, and what that step inherits from them."""
        layout = self._with_files_found(Layout("", lesson.source))
        if not lesson.source:
            layout.update({"format": FORMAT})
        try:
            read, opening = read_head(layout.piece, 1, self.folder or "")
        except Refusal:  # It names a file that has gone. The steps can do without.
            layout.remove(layout.stated.keys() - LESSON_KEYS)
            read, opening = read_head(layout.piece, 1, self.folder or "")
        if read.title != lesson.title:
            layout.update({"title": lesson.title or None})
        if read.base != lesson.base:
            layout.update({"count_from": lesson.base})
        return layout.piece.source, opening

    def step(self, step: Step, before: Step | None) -> str:
        """Each way keeps less than the last, of what was typed and of the step before."""
        with contextlib.suppress(Refusal):
            layout = self._as_typed(step)
            if self._read(layout, before) == step:
                return layout.piece.source
        for start in (self._as_typed, self._afresh):
            with contextlib.suppress(Refusal):
                return self._corrected(start(step), step, before)
        return self._corrected(self._in_full(step), step, before)

    def _as_typed(self, step: Step) -> Layout:
        return self._with_files_found(Layout.of_step(step.source))

    def _afresh(self, step: Step) -> Layout:
        layout = self._as_typed(step)
        layout.update({"puzzle": None, "experiment": step.experiment.key})
        return layout

    def _in_full(self, step: Step) -> Layout:
        layout = Layout.of_step(step.source)
        layout.remove([*EXPERIMENT_KEYS, *SHOWN_KEYS])
        layout.update(corrections.experiment_values(step.experiment, self.folder))
        layout.update({"puzzle": None, "experiment": step.experiment.key})
        return layout

    def _read(self, layout: Layout, before: Step | None) -> Step:
        return read_step(layout.piece, before, self.base, self.folder or "")

    def _corrected(self, layout: Layout, step: Step, before: Step | None) -> str:
        is_new_puzzle = before is None or before.experiment.key != step.experiment.key
        if is_new_puzzle and not layout.stated.keys() & {"experiment", "puzzle"}:
            layout.update({"puzzle": step.experiment.key})
        for _ in range(_MOST_ROUNDS):
            keys = layout.keys
            experiment, shown = inherited(keys, before, self.folder or "")
            changes = corrections.of_experiment(experiment, step.experiment, self.folder)
            changes = changes or corrections.of_shown(keys.own, shown, step, self.base)
            if not changes:
                break
            layout.update(changes)
        layout.update(corrections.of_words(self._read(layout, before), step))
        if self._read(layout, before) != step:
            raise Refusal("It would not read back the same.")
        return layout.piece.source

    def _with_files_found(self, layout: Layout) -> Layout:
        """In another folder, the same words would name other files."""
        if self.typed_in is None or os.path.abspath(self.typed_in) == os.path.abspath(self.folder or ""):
            return layout
        stated = layout.stated
        if path := layout.experiment_file(self.typed_in):
            layout.update({"experiment": written_path(path, self.folder)})
        for key in ("strategies", "watch"):
            typed = stated.get(key, [])
            names = items_of(typed) if key == "strategies" or not typed else [typed]
            moved = [written_strategy(read_strategy(name, self.typed_in), self.folder) for name in names]
            if moved != names:
                layout.update({key: moved if key == "strategies" else moved[0]})
        return layout
