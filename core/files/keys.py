"""The keys of experiment and lesson files: the one name that each goes by, and how it is spelt as TOML.

A line added at the end of a file lands under whichever heading came last, so a key is known by its name and not by
its place. Only the sweep's keys need their heading, and they are named with it, as in `sweep.trials`.
"""

import re
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from core.model.errors import Refusal
from core.model.settings import Setting, closest, quoted, suggestion
from core.model.table_kind import AnyTable
from core.parsing.loose_toml import toml_string
from core.puzzles import catalog

Keys = dict[str, Any]  # Values by the proper names of their keys.
Namer = Callable[[str, str], str]  # From a key as typed, and the heading above it, to its proper name.

FORMAT = 1
EXPERIMENT_KEYS = (
    *("format", "title", "description", "puzzle", "strategies", "trials", "seed"),
    *("plot", "figure", "band", "watch", "trial", "deal", "forced_mistakes", "table", "settings", "sweep"),
)
SWEEP_KEYS = ("vary", "first", "last", "step", "trials")
SWEEP_RANGE = ("vary", "sweep.first", "sweep.last", "sweep.step")

LESSON_KEYS = ("format", "title", "count_from")
WORD_KEYS = ("chapter", "title", "text", "formula")
SHOWN_KEYS = ("show", "follow", "moment", "hidden", "sorted", "lit", "count")
TASK_KEYS = ("do", "speed", "prompt", "success", "failure")
BET_KEYS = ("question", "answers", "right", "replies", "recall")
STEP_KEYS = ("experiment", *WORD_KEYS, *SHOWN_KEYS, *TASK_KEYS, *BET_KEYS)  # Besides those of an experiment.

_HEADINGS = ("settings", "sweep")
_ALIASES = {alias: one.name for one in catalog.SETTINGS.values() for alias in one.aliases}
_ALIASES |= {"strategy": "strategies"}
_STEP_ALIASES = {"description": "text", "plot": "show", "chart": "show", "view": "show", "example": "experiment"}
_STEP_ALIASES |= {"hide": "hidden", "sort": "sorted", "prisoner": "follow", "answer": "right"}

FROM_ZERO = "# Counted from 0."

_WIDTH = 116
_NUMBERS_WIDTH = 90
_PROSE = ("text", "question", "prompt", "success", "failure")  # A step's keys whose lines run on when they are read.
_SPACE_BEFORE_A_DASH = re.compile(r" (?=-(?: |$))")
_UNBROKEN_SPACE = "\0"  # It cannot be in a line that has been escaped.


# Reading.


def experiment_keys(document: dict[str, Any]) -> Keys:
    """The keys of an experiment file, from its parsed TOML."""
    check_format(document)
    keys = _once_each(_named(document, name_in_experiment, _HEADINGS))
    check_format(keys)  # It may have stood under a heading.
    return keys


def step_keys(document: dict[str, Any]) -> Keys:
    """The keys of one step, in which a heading such as [step.settings] means the same as [settings]."""
    return _once_each(_named(document, name_in_step, (*_HEADINGS, "step", "steps")))


def _named(
    table: dict[str, Any], name_of: Namer, headings: tuple[str, ...], heading: str = ""
) -> Iterator[tuple[str, Any]]:
    for typed, value in table.items():
        if isinstance(value, dict) and spelt(typed) in headings:
            yield from _named(value, name_of, headings, spelt(typed))
        else:
            yield name_of(typed, heading), value


def _once_each(pairs: Iterator[tuple[str, Any]]) -> Keys:
    keys: Keys = {}
    for name, value in pairs:
        if name in keys:
            raise Refusal(f"{name.removeprefix('sweep.')} is given twice. Keep one of them.")
        keys[name] = value
    return keys


def spelt(typed: str) -> str:
    """A key in its usual spelling: lower case, with underscores, and not an alias."""
    key = re.sub(r"[\s-]+", "_", typed.strip().lower())
    return _ALIASES.get(key, key)


def name_in_experiment(typed: str, heading: str) -> str:
    name = spelt(typed)
    if name == "settings":
        raise Refusal("Write [settings] on a line of its own, with one setting a line below it.")
    if name in ("sweep", "vary"):
        return "vary"
    if heading == "sweep" and name in SWEEP_KEYS:
        return f"sweep.{name}"
    if name in EXPERIMENT_KEYS or name in catalog.SETTINGS:
        return name
    if name in SWEEP_KEYS:
        raise Refusal(f"{name} belongs under the heading [sweep].")
    usual = {"settings": tuple(catalog.SETTINGS), "sweep": SWEEP_KEYS}.get(heading, EXPERIMENT_KEYS)
    hint = suggestion(name, [*usual, *EXPERIMENT_KEYS, *catalog.SETTINGS], otherwise=suggestion(name, usual))
    raise Refusal(f"There is no key {quoted(typed)}. {hint}")


def name_in_step(typed: str, heading: str) -> str:
    name = _STEP_ALIASES.get(spelt(typed), spelt(typed))
    if name in STEP_KEYS:
        return name
    if name == "format":
        raise Refusal("format belongs at the top of the file, above the first step.")
    meant = closest(name, [*STEP_KEYS, *EXPERIMENT_KEYS, *catalog.SETTINGS, *SWEEP_KEYS])
    if meant in STEP_KEYS:
        raise Refusal(f"There is no key {quoted(typed)}. Did you mean '{meant}'?")
    if meant is None:
        raise Refusal(f"There is no key {quoted(typed)}. A step has an experiment's keys, and {', '.join(STEP_KEYS)}.")
    return name_in_experiment(typed, heading)


def name_in_lesson(typed: str, heading: str) -> str:
    """The name of a key anywhere in a lesson, even above its first step."""
    return spelt(typed) if spelt(typed) in LESSON_KEYS else name_in_step(typed, heading)


def heading_of(name: str) -> str:
    """The heading that a key belongs under, if any."""
    if name in catalog.SETTINGS:
        return "settings"
    return "sweep" if name == "vary" or name.startswith("sweep.") else ""


def check_format(table: dict[str, Any]) -> None:
    """Refuses another format. Call it first, since a newer one may have other keys."""
    for typed, value in table.items():
        if spelt(typed) != "format":
            continue
        number = Setting("format", "", "", int, FORMAT).parse(value)
        if number < FORMAT:
            raise Refusal(f"There is no format {number}. Write format = {FORMAT}.")
        if number > FORMAT:
            raise Refusal(f"This is format {number}, and this Cellmates reads only format {FORMAT}. Get a newer one.")


def as_text(name: str, value: object) -> str:
    """A value that must be text. A number is taken for its digits."""
    if isinstance(value, list | dict | bool):
        raise Refusal(f"{name} must be text between quotation marks, not {quoted(value)}.")
    return str(value)


def items_of(value: object) -> list[Any]:
    """The items of a list, of one text with commas between them, or of a single value."""
    if isinstance(value, str):
        return [item for item in value.split(",") if item.strip()]
    return value if isinstance(value, list) else [value]


# Writing.


def differences(old: Keys, new: Keys) -> Keys:
    """The changes that turn `old` into `new`. None stands for a key to remove."""
    return {name: new.get(name) for name in new | old if old.get(name) != new.get(name)}


def toml_lines(keys: Keys) -> str:
    """A line for each key, under the heading that it belongs to."""
    text = ""
    for heading in ("", "settings", "sweep"):
        names = [name for name in keys if heading_of(name) == heading]
        if heading and names:
            text += f"\n[{heading}]\n"
        text += "".join(toml_line(name.removeprefix("sweep."), keys[name]) for name in names)
    return text


def toml_line(key: str, value: Any) -> str:
    comment = f"  {FROM_ZERO}" if key in ("deal", "forced_mistakes") else ""
    return f"{key} = {toml_value(key, value)}{comment}\n"


def toml_value(key: str, value: Any) -> str:
    """A value spelt as TOML, and laid out as a person would type it."""
    if isinstance(value, AnyTable):
        return "\n".join(['"""', value.heading, *value.lines(), '"""'])
    if isinstance(value, str):
        return _string(key, value)
    if not isinstance(value, list | tuple):
        return str(value).lower()
    if all(isinstance(item, str) for item in value):
        items = list(map(toml_string, value))
        on_one_line = f"[{', '.join(items)}]"
        return on_one_line if _fits(key, on_one_line) else _long_list([f"{item}," for item in items])
    rows = textwrap.wrap(", ".join(map(str, value)), _NUMBERS_WIDTH)
    return f"[{rows[0]}]" if len(rows) == 1 else _long_list(rows)


def _fits(key: str, spelling: str) -> bool:
    return len(f"{key} = {spelling}") <= _WIDTH


def _long_list(rows: list[str]) -> str:
    return "\n".join(["[", *(f"    {row}" for row in rows), "]"])


def _string(key: str, text: str) -> str:
    if key == "formula" and text.isprintable() and "'" not in text:
        return f"'{text}'"  # Its backslashes then need no doubling.
    on_one_line = toml_string(text)
    if key not in _PROSE or ("\n" not in text and _fits(key, on_one_line)):
        return on_one_line
    return '"""\n' + "\n".join(map(_wrapped, text.split("\n"))) + '"""'


def _wrapped(paragraph: str) -> str:
    """A paragraph over several lines. None may begin with a dash, which would make it an item of a list."""
    escaped = _SPACE_BEFORE_A_DASH.sub(_UNBROKEN_SPACE, toml_string(paragraph)[1:-1])
    lines = textwrap.wrap(escaped, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace(_UNBROKEN_SPACE, " ")
