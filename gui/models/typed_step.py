"""A step as the text in the lesson editor's fields. It is read by the reader of files, so both refuse alike."""

import re
from collections.abc import Mapping

from core.experiments.formula import check_maths
from core.experiments.lessons.facts import Facts
from core.experiments.lessons.lesson import MOST_ANSWERS, Step
from core.files import lesson_file
from core.files.keys import SHOWN_KEYS, TASK_KEYS, Keys
from core.files.lesson_step import ANSWERED, NOBODY, PRELUDE
from core.model.errors import Refusal

Typed = Mapping[str, str]  # By the names of a file's keys, but for a bet's rows. `right` is the name of a row.

ANSWERS = tuple(f"answer {number}" for number in range(1, MOST_ANSWERS + 1))
REPLIES = tuple(f"reply {number}" for number in range(1, MOST_ANSWERS + 1))
PARTS = {
    "Words": ("chapter", "title", "text", "formula"),
    "Shows": SHOWN_KEYS,
    "Bet": ("question", *ANSWERS, *REPLIES, "right", "recall"),
    "Task": TASK_KEYS,
}
# In the order of a recovery file, where a new field must come last.
FIELDS = tuple(dict.fromkeys(("chapter", "title", "text", "recall", *(key for one in PARTS.values() for key in one))))
_PARAGRAPHS = ("text", "question", "prompt", "success", "failure")
_LONE_LINE_END = re.compile(r"(?<!\n)\n(?!\n|- )")


def typed_for(step: Step, base: int) -> Typed:
    """Returns what the fields hold for a step."""
    keys = lesson_file.word_keys(step) | lesson_file.shown_keys(step.shown, step.experiment, base)
    if bet := step.bet:
        keys |= dict(zip(ANSWERS, bet.answers, strict=False)) | dict(zip(REPLIES, bet.replies, strict=False))
        keys["right"] = "" if bet.right is None else ANSWERS[bet.right]
    if keys["follow"] == NOBODY:
        del keys["follow"]
    return {name: str(keys.get(name, "")) for name in FIELDS}


def with_typed(step: Step, typed: Typed, base: int) -> Step:
    """Returns the step as the fields have it, or refuses. Any field that is left out stays as it is."""
    own = typed_for(step, base)
    typed = {**own, **typed}
    plain = (*PARTS["Words"], *TASK_KEYS, "recall")
    keys = {name: typed[name] for name in plain if typed[name].strip()} | _bet_keys(typed)
    for name in keys.keys() & _PARAGRAPHS:  # In a file a line runs on, but in a field each is meant as a paragraph.
        keys[name] = _LONE_LINE_END.sub("\n\n", keys[name])
    if any(typed[name] != own[name] for name in SHOWN_KEYS):
        keys |= _shown_keys(typed)
    if keys.keys() & {"success", "failure"} and typed["do"] not in ANSWERED:
        raise Refusal("Replies answer what the reader does. Choose a task for the reader, or clear them.")
    if typed["show"] == "sweep" and step.experiment.sweep is None:
        raise Refusal("There is no sweep to show yet. Make one in the simulator first.")
    return lesson_file.with_keys(step, keys | {"chapter": typed["chapter"]}, base)


def _shown_keys(typed: Typed) -> Keys:
    """Returns the keys for what is shown, without a moment that is left over from following another."""
    keys = {name: typed[name].strip() for name in SHOWN_KEYS}
    if not keys["moment"] or bool(keys["follow"]) == (keys["moment"] in PRELUDE):
        keys["moment"] = "end"
    return keys | {"lit": keys["lit"] or "none"}


def _bet_keys(typed: Typed) -> Keys:
    rows = [row for row in zip(ANSWERS, REPLIES, strict=True) if any(typed[name].strip() for name in row)]
    answers, replies = [typed[answer] for answer, _ in rows], [typed[reply] for _, reply in rows]
    if not rows and not typed["question"].strip():
        return {}
    if not typed["question"].strip() or len(rows) < 2:
        raise Refusal("The bet still needs its question and at least two answers.")
    if not all(map(str.strip, answers)):
        raise Refusal("The bet has a reply with no answer beside it.")
    keys = {"question": typed["question"], "answers": answers, "replies": replies if any(replies) else []}
    if typed["right"] and not typed[typed["right"]].strip():
        raise Refusal("The answer that is marked as right is empty.")
    return keys | ({"right": " ".join(typed[typed["right"]].split())} if typed["right"] else {})


def half_names(typed: Typed) -> int:
    """Counts the figures whose closing brace is still to come."""
    return sum(max(0, text.count("{") - text.count("}")) for text in typed.values())


def broken_maths(step: Step, typed: Typed) -> str:
    """Says why some maths is shown as it was typed, if any is. That is allowed, since it may be a price."""
    facts = Facts(step.experiment)
    try:
        for name in ("title", *_PARAGRAPHS, *ANSWERS, *REPLIES):
            check_maths(" ".join(typed[name].split()), facts.find)
    except Refusal as refusal:
        return f"This is shown as it was typed. {refusal}"
    return ""
