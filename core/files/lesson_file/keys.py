"""The keys that a step may have: its own, and those of an experiment file."""

from typing import Any, NamedTuple

from core.files.experiment_file.keys import KEYS, Sections, sections_of, spelt
from core.model.errors import Refusal
from core.model.settings import closest, quoted
from core.puzzles import catalog

FORMAT = 1
LESSON_KEYS = ("format", "title", "count_from")
WORD_KEYS = ("chapter", "title", "text", "formula")
SHOWN_KEYS = ("show", "follow", "moment", "hidden", "sorted")
TASK_KEYS = ("do", "speed", "prompt", "success", "failure")
BET_KEYS = ("question", "answers", "right", "replies", "recall")
STEP_KEYS = ("experiment", *WORD_KEYS, *SHOWN_KEYS, *TASK_KEYS, *BET_KEYS)

_SPELLINGS = {"description": "text", "plot": "show", "chart": "show", "view": "show", "example": "experiment"}
_SPELLINGS |= {"hide": "hidden", "sort": "sorted", "prisoner": "follow", "answer": "right"}


class StepKeys(NamedTuple):
    own: dict[str, Any]
    experiment: Sections


def step_keys(document: dict[str, Any]) -> StepKeys:
    own: dict[str, Any] = {}
    return StepKeys(own, sections_of(_without_own(_unwrapped(document), own)))


def _unwrapped(document: dict[str, Any]) -> dict[str, Any]:
    """A heading such as [step.settings] means the same as [settings]."""
    unwrapped: dict[str, Any] = {}
    for typed, value in document.items():
        is_wrapper = spelt(typed) in ("step", "steps") and isinstance(value, dict)
        unwrapped |= value if is_wrapper else {typed: value}
    return unwrapped


def _without_own(table: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Moves the step's own keys to `own`, even those that landed under a heading."""
    rest = {}
    for typed, value in table.items():
        key = _SPELLINGS.get(spelt(typed), spelt(typed))
        if key in own:
            raise Refusal(f"{key} is given twice. Keep one of them.")
        if key in STEP_KEYS:
            own[key] = value
        elif key == "format":
            raise Refusal("format belongs at the top of the file, above the first step.")
        elif key in ("settings", "sweep") and isinstance(value, dict):
            rest[typed] = _without_own(value, own)
        else:
            _refuse_misspelling(typed, key)
            rest[typed] = value
    return rest


def _refuse_misspelling(typed: str, key: str) -> None:
    """The reader of experiments would not think of a step's own keys."""
    meant = closest(key, [*STEP_KEYS, *KEYS, *catalog.SETTINGS, "vary", "first", "last", "step"])
    if meant in STEP_KEYS:
        raise Refusal(f"There is no key {quoted(typed)}. Did you mean '{meant}'?")
    if meant is None:
        raise Refusal(f"There is no key {quoted(typed)}. A step has an experiment's keys, and {', '.join(STEP_KEYS)}.")
