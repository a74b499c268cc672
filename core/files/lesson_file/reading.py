"""From a file's text to a `Lesson`."""

import contextlib
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from core.experiments.experiment import Experiment
from core.experiments.lessons.lesson import (
    LONGEST_LINE,
    LONGEST_TEXT,
    MOST_ANSWERS,
    MOST_STEPS,
    Action,
    Bet,
    Lesson,
    Step,
    Task,
)
from core.experiments.shown import Shown
from core.files import disk
from core.files.experiment_file.keys import check_format, spelt
from core.files.experiment_file.reading import words_of
from core.files.lesson_file import inheriting, mending, showing
from core.files.lesson_file.keys import FORMAT, LESSON_KEYS, StepKeys, step_keys
from core.files.lesson_file.splitting import LONGEST_FILE, Piece, pieces_of
from core.model.errors import Refusal
from core.model.settings import Setting, quoted

_LINE_RUNNING_ON = re.compile(r"(?<!\n)\n(?!\n|- )")
_BASE = Setting("count_from", "", "", int, 1, 0, 1)
_ACTION = Setting("do", "", "", str, "", choices=dict.fromkeys(get_args(Action), ""))
_SPEED = Setting("speed", "", "", float, 1, 0.1, 2000)


def read(path: str | Path) -> Lesson:
    return loads(disk.read_text(path), str(path), Path(path).parent)


def loads(text: str, name: str = "the file", folder: str | Path | None = None) -> Lesson:
    """Files are named relative to `folder`. Strategy files are not opened."""
    if len(text) > LONGEST_FILE:
        raise Refusal(f"In {name}: There are more characters than a lesson's limit of {LONGEST_FILE:,}.")
    head, *pieces = pieces_of(text, MOST_STEPS + 1)
    try:
        lesson, opening = read_head(head, len(pieces), folder or "")
    except Refusal as refusal:
        raise Refusal(f"In {name}: {refusal}") from None
    steps: list[Step] = []
    for number, piece in enumerate(pieces, 1):
        try:
            step = read_step(piece, steps[-1] if steps else opening, lesson.base, folder or "")
            if step.recalls and Lesson("", (*steps, step)).bet_recalled_at(len(steps)) is None:
                raise Refusal(
                    f"recall must be the title of an earlier step with a question, not {quoted(step.recalls)}."
                )
        except Refusal as refusal:
            raise Refusal(f"In {name}, step {number}{_title_of(piece)}: {refusal}") from None
        steps.append(step)
    return replace(lesson, steps=tuple(steps))


def _title_of(piece: Piece) -> str:
    with contextlib.suppress(Refusal, KeyError):
        return f" ({quoted(mending.parse(piece.body)['title'])})"
    return ""


def read_head(head: Piece, steps: int, folder: str | Path) -> tuple[Lesson, Step | None]:
    """The lesson with no steps, and what the first inherits, if an experiment stands above it."""
    document = mending.parse(head.body)
    check_format(document, FORMAT)
    if not steps:
        raise Refusal("There are no steps. Begin each with a line that says [[step]].")
    if steps > MOST_STEPS:
        raise Refusal(f"There are more steps than the limit of {MOST_STEPS}.")
    top = {spelt(key): value for key, value in document.items() if spelt(key) in LESSON_KEYS}
    lesson = Lesson(_line(top, "title"), (), _BASE.read(top.get("count_from", 1)), head.source)
    rest = {key: value for key, value in document.items() if spelt(key) not in LESSON_KEYS}
    if len(top) + len(rest) < len(document):
        raise Refusal("A key is given twice above the first step. Keep one of them.")
    if not rest:
        return lesson, None
    keys = step_keys(rest)
    if "experiment" not in keys.own and "puzzle" not in keys.experiment.top:
        raise Refusal(f"{quoted(next(iter(rest)))} stands above the first step, with no puzzle. Move it into a step.")
    return lesson, _step(keys, None, lesson.base, folder)


def read_step(piece: Piece, before: Step | None, base: int, folder: str | Path) -> Step:
    step = replace(_step(step_keys(mending.parse(piece.body)), before, base, folder), source=piece.source)
    showing.check(step.experiment, step.shown)
    step.as_json()  # Refuses a figure or a formula that cannot be worked out.
    return step


def _step(keys: StepKeys, before: Step | None, base: int, folder: str | Path) -> Step:
    own = keys.own
    experiment, shown = inherited(keys, before, folder)
    shown = showing.shown_by(own, shown, experiment, base)
    inherited_chapter = before.chapter if before else ""
    return Step(
        replace(experiment, plot="convergence") if experiment.plot != "convergence" else experiment,
        shown,
        title=_line(own, "title"),
        text=_text("text", own.get("text", "")),
        chapter=_line(own, "chapter") if "chapter" in own else inherited_chapter,
        formula=words_of("formula", own.get("formula", "")).strip().replace("\n", " "),
        bet=_bet(own),
        task=_task(own, shown),
        recalls=_line(own, "recall"),
    )


def inherited(keys: StepKeys, before: Step | None, folder: str | Path) -> tuple[Experiment, Shown]:
    start = inheriting.fresh_start(keys, before.experiment if before else None, folder)
    if start is None:
        assert before
        start, shown = before.experiment, before.shown
    else:
        shown = showing.PICTURE if start.plot == "convergence" else showing.sights(start)[start.plot]
    experiment = inheriting.changed(start, keys.experiment, folder)
    if "vary" in keys.experiment.sweep:
        shown = replace(shown, view="", plot="sweep", filled="page")
    return experiment, shown


def _text(key: str, value: object, longest: int = LONGEST_TEXT) -> str:
    """An empty line begins a paragraph, and a dash an item of a list. Any other line runs on."""
    text = words_of(key, value).strip()
    if len(text) > longest:
        raise Refusal(f"{key} has {len(text):,} characters, and the limit is {longest:,}.")
    tidy = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    return _LINE_RUNNING_ON.sub(" ", re.sub(r"\n{3,}", "\n\n", tidy))


def _line(own: dict[str, Any], key: str) -> str:
    return " ".join(_text(key, own.get(key, ""), LONGEST_LINE).split())


def _list(own: dict[str, Any], key: str, longest: int) -> tuple[str, ...]:
    items = own.get(key, [])
    if not isinstance(items, list):
        raise Refusal(f'{key} must be a list, such as {key} = ["Yes", "No"].')
    return tuple(_text(f"Each of the {key}", item, longest) for item in items)


def _bet(own: dict[str, Any]) -> Bet | None:
    if not own.keys() & {"question", "answers", "right", "replies"}:
        return None
    question = _text("question", own.get("question", ""))
    answers, replies = _list(own, "answers", LONGEST_LINE), _list(own, "replies", LONGEST_TEXT)
    if not question or not 2 <= len(answers) <= MOST_ANSWERS or not all(answers):
        raise Refusal(f'A bet needs a question, and 2 to {MOST_ANSWERS} answers, such as answers = ["Yes", "No"].')
    if replies and len(replies) != len(answers):
        raise Refusal(f"There are {len(answers)} answers, so there must be {len(answers)} replies, or none.")
    return Bet(question, answers, _right(own["right"], answers) if "right" in own else None, replies)


def _right(typed: object, answers: tuple[str, ...]) -> int:
    """By its words, since a number could be an answer or the place of one."""
    words = words_of("right", typed).strip().lower()
    for place, answer in enumerate(answers):
        if answer.lower() == words:
            return place
    raise Refusal(f"right must be one of the answers, word for word, not {quoted(typed)}.")


def _task(own: dict[str, Any], shown: Shown) -> Task:
    action = _ACTION.parse(own["do"]) if "do" in own else None
    can_be_done = shown.filled == "picture" or (shown.filled == "table" and action == "edit")
    if action and not can_be_done:
        raise Refusal(f'do = "{action}" needs a picture. Add show = "picture".')
    prompt, success, failure = (_text(key, own.get(key, "")) for key in ("prompt", "success", "failure"))
    if (success or failure) and action not in ("play", "edit"):
        raise Refusal('success and failure answer what the reader did. Add do = "play" or do = "edit".')
    return Task(action, prompt, success, failure, _SPEED.read(own.get("speed", 1)))
