"""The values of a lesson's keys, spelt as a person would."""

import re
import textwrap
from typing import Any

from core.files.experiment_file.writing import toml_value

WIDTH = 116
_SPACE_BEFORE_A_DASH = re.compile(r" (?=-(?: |$))")
_UNBROKEN_SPACE = "\0"  # It cannot be in a line that has been escaped.


def spelt_value(name: str, value: Any) -> str:
    if isinstance(value, str):
        return _string(name, value)
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return _strings(name, [toml_value(item) for item in value])
    if type(value) is int and name.endswith("trials"):
        return f"{value:_}"
    return toml_value(value)


def _fits(name: str, spelt: str) -> bool:
    return len(f"{name} = {spelt}") <= WIDTH


def _strings(name: str, items: list[str]) -> str:
    on_one_line = f"[{', '.join(items)}]"
    if _fits(name, on_one_line):
        return on_one_line
    return "\n".join(["[", *(f"    {item}," for item in items), "]"])


def _string(name: str, text: str) -> str:
    if name == "formula" and text.isascii() and text.isprintable() and "'" not in text:
        return f"'{text}'"  # Its backslashes then need no doubling.
    on_one_line = toml_value(text)
    lines_run_on = name in ("text", "question", "prompt", "success", "failure")
    if not lines_run_on or ("\n" not in text and _fits(name, on_one_line)):
        return on_one_line
    return '"""\n' + "\n".join(map(_wrapped, text.split("\n"))) + '"""'


def _wrapped(paragraph: str) -> str:
    """No new line may begin with a dash, which would make it an item of a list."""
    escaped = _SPACE_BEFORE_A_DASH.sub(_UNBROKEN_SPACE, toml_value(paragraph)[1:-1])
    lines = textwrap.wrap(escaped, WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace(_UNBROKEN_SPACE, " ")
