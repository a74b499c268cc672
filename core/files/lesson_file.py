"""Reads and writes lesson files. Whatever format 1 reads today, every later release must read alike.

A step keeps the lines that it was read from. To write it, they are mended into strict TOML and read again after the
step that now comes before, and corrected only where they would be misread.
"""

import contextlib
import functools
from dataclasses import dataclass, replace
from pathlib import Path

from core.experiments.experiment import Experiment
from core.experiments.lessons.lesson import MOST_STEPS, Bet, Lesson, Step
from core.experiments.shown import Shown
from core.files import disk, examples, lesson_step
from core.files.experiment_file import (
    MOST_CORRECTIONS,
    Folder,
    read_path,
    read_strategy,
    to_keys,
    with_whole_range,
    written_path,
    written_strategy,
)
from core.files.keys import (
    BET_KEYS,
    EXPERIMENT_KEYS,
    FORMAT,
    LESSON_KEYS,
    SHOWN_KEYS,
    SWEEP_RANGE,
    TASK_KEYS,
    Keys,
    check_format,
    differences,
    items_of,
    name_in_lesson,
    spelt,
    step_keys,
)
from core.model.errors import Refusal
from core.model.settings import Setting, quoted
from core.parsing.loose_toml import Piece, mend_piece, parse_piece, pieces_of, plain_lines, step_headings
from core.puzzles import catalog

FOLDER = examples.FOLDER / "lessons"
LONGEST_FILE = 1_000_000  # Characters.

_BASE = Setting("count_from", "", "", int, 1, 0, 1)
_NOT_OF_A_STEP = ("format", "title", "description", "plot", "puzzle", "settings", "sweep")
_STEP_EXPERIMENT_KEYS = (
    *("experiment", "puzzle", *catalog.SETTINGS),
    *(key for key in EXPERIMENT_KEYS if key not in _NOT_OF_A_STEP),
    *(*SWEEP_RANGE, "sweep.trials"),
)
# The order in which new keys are written.
_ORDER = (
    *("format", "chapter", "title", "count_from", "text", "formula"),
    *(*_STEP_EXPERIMENT_KEYS, *SHOWN_KEYS, *TASK_KEYS, *BET_KEYS),
)


# Reading.


@functools.cache
def built_in(key: str) -> Lesson:
    """The lesson in seeds/lessons/ with this name, which is one of `catalog.LESSONS`."""
    path = FOLDER / f"{key}.toml"
    return loads(path.read_text("utf-8"), str(path), FOLDER)


def is_lesson(text: str) -> bool:
    """Whether a file's text has steps, and so is a lesson rather than an experiment."""
    return bool(step_headings(plain_lines(text[:LONGEST_FILE]), 1))


def read(path: str | Path) -> Lesson:
    return loads(disk.read_text(path), str(path), Path(path).parent)


def loads(text: str, name: str = "the file", folder: Folder = None) -> Lesson:
    """The lesson in a file's text. Files are named relative to `folder`, and strategy files are not opened."""
    if len(text) > LONGEST_FILE:
        raise Refusal(f"In {name}: There are more characters than a lesson's limit of {LONGEST_FILE:,}.")
    head, *pieces = pieces_of(text, MOST_STEPS + 1)
    try:
        lesson, before = _read_head(head.body, folder, len(pieces))
    except Refusal as refusal:
        raise Refusal(f"In {name}: {refusal}") from None
    steps: list[Step] = []
    for number, piece in enumerate(pieces, 1):
        try:
            step = _read_step(piece.body, before, lesson.base, folder)
            if step.recalls and Lesson("", (*steps, step)).bet_recalled_at(len(steps)) is None:
                raise Refusal(
                    f"recall must be the title of an earlier step with a question, not {quoted(step.recalls)}."
                )
        except Refusal as refusal:
            raise Refusal(f"In {name}, step {number}{_title_of(piece)}: {refusal}") from None
        steps.append(replace(step, source=piece.source))
        before = lesson_step.passed_on(step, before)
    return replace(lesson, steps=tuple(steps), source=head.source)


def _title_of(piece: Piece) -> str:
    with contextlib.suppress(Refusal, KeyError):
        return f" ({quoted(parse_piece(piece.body)['title'])})"
    return ""


def _read_head(text: str, folder: Folder, steps: int = 1) -> tuple[Lesson, Step | None]:
    """The lesson with no steps, and what the first inherits, if an experiment stands above it."""
    document = parse_piece(text)
    check_format(document)
    if not steps:
        raise Refusal("There are no steps. Begin each with a line that says [[step]].")
    if steps > MOST_STEPS:
        raise Refusal(f"There are more steps than the limit of {MOST_STEPS}.")
    top = {spelt(key): value for key, value in document.items() if spelt(key) in LESSON_KEYS}
    lesson = Lesson(lesson_step.read_line(top, "title"), (), _BASE.read(top.get("count_from", 1)))
    rest = {key: value for key, value in document.items() if spelt(key) not in LESSON_KEYS}
    if len(top) + len(rest) < len(document):
        raise Refusal("A key is given twice above the first step. Keep one of them.")
    if not rest:
        return lesson, None
    keys = step_keys(rest)
    if "experiment" not in keys and "puzzle" not in keys:
        raise Refusal(f"{quoted(next(iter(rest)))} stands above the first step, with no puzzle. Move it into a step.")
    return lesson, lesson_step.from_keys(keys, None, lesson.base, folder)


def _read_step(body: str, before: Step | None, base: int, folder: Folder) -> Step:
    return _checked(lesson_step.from_keys(step_keys(parse_piece(body)), before, base, folder))


def _checked(step: Step) -> Step:
    lesson_step.check_shown(step.experiment, step.shown)
    step.as_json()  # Refuses a figure or a formula that cannot be worked out.
    return step


def with_keys(step: Step, keys: Keys, base: int = 1) -> Step:
    """The step with only these words, bet and task, showing what it did unless they say. Refuses as a file would."""
    keys = {name: plain_lines(value) if isinstance(value, str) else value for name, value in keys.items()}
    return replace(_checked(lesson_step.from_keys(keys, step, base, folder=None)), source=step.source)


# Writing.


def dumps(lesson: Lesson, folder: Folder = None, typed_in: Folder = None) -> str:
    """The text of a file in `folder`, for a lesson whose paths start from `typed_in`.

    Refuses unless it reads back the same.
    """
    lesson = without_lost_recalls(lesson)
    try:
        text = _Writer(lesson.base, folder, typed_in).lesson(lesson)
        disk.check_text(text)
        if loads(text, "the lesson", folder) != lesson:
            raise Refusal("It would not read back the same.")
    except Refusal as refusal:
        raise Refusal(f"The lesson cannot be saved, as it could not be opened again. {refusal}") from None
    return text


def check_target(lesson: Lesson, path: Path, typed_in: Folder) -> None:
    """Refuses to save a lesson over an experiment file that one of its steps starts from."""
    for source in (lesson.source, *(step.source for step in lesson.steps)):
        _heading, body = mend_piece(source)
        file = _named_file(_keys_in(body), typed_in)
        if file and disk.same_file(file, path):
            uses = f"The lesson uses the experiment in {path.name}"
            raise Refusal(f"{uses}, so it cannot replace it. Choose another name.")


def without_lost_recalls(lesson: Lesson) -> Lesson:
    """The lesson without any recall of a bet that has been removed, or that now comes later."""
    steps = list(lesson.steps)
    for place, step in enumerate(steps):
        if step.recalls and lesson.bet_recalled_at(place) is None:
            steps[place] = replace(step, recalls="")
    return replace(lesson, steps=tuple(steps))


def _keys_in(body: str) -> Keys:
    """The keys that a step states, or that stand above the first. Of the lesson's own, only a title is among them."""
    document = parse_piece(body)
    return step_keys({key: value for key, value in document.items() if spelt(key) not in ("format", "count_from")})


def _named_file(keys: Keys, folder: Folder) -> str:
    """The path of the experiment file that a step starts from, if any."""
    name = str(keys.get("experiment", "")).strip()
    return read_path(name, folder) if name.lower().endswith(".toml") else ""


def _edit(body: str, changes: Keys) -> str:
    if not changes:
        return body
    from core.files.toml_editor import edit  # tomlkit is slow to import.

    return edit(body, changes, name_in_lesson, _ORDER)


def _joined(texts: list[str], sources: list[str]) -> str:
    """The pieces as one text, with an empty line above each step, unless the file was typed without them."""
    is_spaced = sum(not source.endswith("\n\n") for source in sources if source) <= 1  # The last needs none.
    parts = []
    for text, source, next_source in zip(texts, sources, sources[1:], strict=False):
        if text and not text.endswith("\n"):  # It used to end the file.
            text += "\n"
        wants_gap = text and (is_spaced or not source or not next_source)
        parts.append(text + "\n" if wants_gap and not text.endswith("\n\n") else text)
    return "".join(parts) + texts[-1]


@dataclass
class _Writer:
    base: int
    folder: Folder
    typed_in: Folder

    def lesson(self, lesson: Lesson) -> str:
        head, before = self._head(lesson)
        texts = [head]
        for number, step in enumerate(lesson.steps, 1):
            heading, body = mend_piece(step.source or "[[step]]\n")
            try:
                texts.append(heading + self._step(self._with_paths_moved(body), step, before))
            except Refusal as refusal:
                raise Refusal(f"Step {number}: {refusal}") from None
            before = lesson_step.passed_on(step, before)
        return _joined(texts, [lesson.source, *(step.source for step in lesson.steps)])

    def _head(self, lesson: Lesson) -> tuple[str, Step | None]:
        """The lines above the first step, and what that step inherits from them."""
        _heading, text = mend_piece(lesson.source or f"format = {FORMAT}\n")
        text = self._with_paths_moved(text)
        try:
            read, opening = _read_head(text, self.folder)
        except Refusal:  # It names a file that has gone. The steps can do without.
            text = _edit(text, dict.fromkeys(_keys_in(text).keys() - LESSON_KEYS))
            read, opening = _read_head(text, self.folder)
        stated = {"title": read.title or None, "count_from": read.base}
        return _edit(text, differences(stated, {"title": lesson.title or None, "count_from": lesson.base})), opening

    def _step(self, body: str, step: Step, before: Step | None) -> str:
        """The lines below a step's heading. Each attempt keeps less, of the step before and of what was typed."""
        with contextlib.suppress(Refusal):
            if _read_step(body, before, self.base, self.folder) == step:
                return body
        key = step.experiment.key
        is_new_puzzle = before is None or before.experiment.key != key
        must_name_puzzle = is_new_puzzle and not _keys_in(body).keys() & {"experiment", "puzzle"}
        afresh = {"puzzle": None, "experiment": key}
        for changes in ({"puzzle": key} if must_name_puzzle else {}, afresh):
            with contextlib.suppress(Refusal):
                return self._corrected(_edit(body, changes), step, before)
        cleared = dict.fromkeys((*_STEP_EXPERIMENT_KEYS, *SHOWN_KEYS))
        return self._corrected(_edit(body, cleared | afresh), step, before)

    def _corrected(self, body: str, step: Step, before: Step | None) -> str:
        for _ in range(MOST_CORRECTIONS):
            keys = _keys_in(body)
            experiment, shown = lesson_step.inherited(keys, before, self.folder)
            changes = _experiment_changes(keys, experiment, step.experiment, self.folder)
            changes = changes or _shown_changes(keys, shown, step, self.base)
            if not changes:
                break
            body = _edit(body, changes)
        read = lesson_step.from_keys(_keys_in(body), before, self.base, self.folder)
        body = _edit(body, differences(word_keys(read), word_keys(step)))
        if _read_step(body, before, self.base, self.folder) != step:
            raise Refusal("It would not read back the same.")
        return body

    def _with_paths_moved(self, body: str) -> str:
        """The lines with their paths respelt, since in another folder the same words would name other files."""
        if self.typed_in is None or read_path(".", self.typed_in) == read_path(".", self.folder):
            return body
        keys = _keys_in(body)
        changes: Keys = {}
        if file := _named_file(keys, self.typed_in):
            changes["experiment"] = written_path(file, self.folder)
        names = items_of(keys.get("strategies", []))
        if (moved := list(map(self._moved, names))) != names:
            changes["strategies"] = moved
        if (watch := keys.get("watch")) and self._moved(watch) != watch:
            changes["watch"] = self._moved(watch)
        return _edit(body, changes)

    def _moved(self, strategy: str) -> str:
        return written_strategy(read_strategy(strategy, self.typed_in), self.folder)


def _experiment_changes(stated: Keys, read: Experiment, wanted: Experiment, folder: Folder) -> Keys:
    """The changes to a step's keys that make it read as `wanted`."""
    keys = to_keys(wanted, folder, defaults=True)
    changes = differences(to_keys(read, folder, defaults=True), keys)
    changes = {name: value for name, value in changes.items() if name in _STEP_EXPERIMENT_KEYS}
    # An inherited key cannot be taken back, but some are dropped when another is stated.
    for unwanted, outdating in (("deal", "trial"), ("forced_mistakes", "trial"), ("watch", "strategies")):
        if unwanted in changes and unwanted not in keys:
            changes[outdating] = keys[outdating]
    return with_whole_range(changes, keys, stated)


def _shown_changes(stated: Keys, inherited: Shown, step: Step, base: int) -> Keys:
    """The changes to a step's keys that make it show what it should."""
    wanted = shown_keys(step.shown, step.experiment, base)

    def misread(keys: Keys) -> Keys:
        read = lesson_step.shown_by(keys, inherited, step.experiment, base)
        return differences(shown_keys(read, step.experiment, base), wanted)

    # The moment comes last, since it is a moment of whoever is followed.
    without_moment = {name: value for name, value in stated.items() if name != "moment"}
    changes = {name: value for name, value in misread(without_moment).items() if name != "moment"}
    if "moment" in misread(stated | changes):
        changes["moment"] = wanted["moment"]
    return changes


def _name_of_shown(shown: Shown, experiment: Experiment) -> str:
    """The value of `show` for the thing shown. Of two names, the later is the more telling."""
    part = replace(lesson_step.PICTURE, view=shown.view, plot=shown.plot, filled=shown.filled)
    names = [name for name, one in lesson_step.showable(experiment).items() if one == part]
    if not names:
        raise Refusal("A step must show the picture, one plot or the table.")
    return names[-1]


def shown_keys(shown: Shown, experiment: Experiment, base: int) -> Keys:
    """The keys that say all of what is shown."""
    moment: str | int
    if shown.prisoner is None:
        moment = _word_for(shown.step, lesson_step.PRELUDE) or "end"
    else:
        moment = _word_for(shown.step, lesson_step.MOMENTS) or shown.step
    return {
        "show": _name_of_shown(shown, experiment),
        "follow": lesson_step.NOBODY if shown.prisoner is None else shown.prisoner + base,
        "moment": moment,
        "hidden": shown.hidden,
        "sorted": shown.sorted,
        "lit": shown.counting.length or "none",
        "count": shown.counting.by,
    }


def _word_for(step: int, words: dict[str, int]) -> str:
    return next((word for word, meant in words.items() if meant == step), "")


def word_keys(step: Step) -> Keys:
    """The keys of a step's words, task and bet."""
    bet, task = step.bet or Bet("", ()), step.task
    keys = {
        "title": step.title,
        "text": step.text,
        "formula": step.formula,
        "do": task.action,
        "speed": None if task.speed == 1 else task.speed,
        "prompt": task.prompt,
        "success": task.success,
        "failure": task.failure,
        "question": bet.question,
        "answers": bet.answers,
        "right": None if bet.right is None else bet.answers[bet.right],
        "replies": bet.replies,
        "recall": step.recalls,
    }
    # A chapter is inherited, so even an empty one may have to be stated.
    return {"chapter": step.chapter} | {name: value for name, value in keys.items() if value}
