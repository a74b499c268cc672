"""A new value, spelt in the manner of the one that it replaces."""

import contextlib
import difflib
import re
import tomllib
from decimal import Decimal
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from core.files.experiment_file.writing import toml_value

_PERCENTAGE = re.compile(r"(?P<quote>[\"']?)[\d.,]+(?P<sign>\s*%)")
_GROUPED = re.compile(r"(?P<quote>[\"']?)\d{1,3}(?P<separator>[_, ])\d{3}")


def spelt_like(old: str, value: Any) -> str:
    """`old` is the text of the old value."""
    if isinstance(value, str):
        return _string_like(old, value)
    if isinstance(value, float) and (found := _PERCENTAGE.match(old)):
        percent = (Decimal(repr(value)) * 100).normalize()
        if len(f"{percent:f}") <= len(repr(value)) + 1:  # A tiny chance would be a long row of zeros.
            return f"{found['quote']}{percent:f}{found['sign']}{found['quote']}"
    if type(value) is int and (found := _GROUPED.match(old)):
        digits = f"{value:_}".replace("_", found["separator"])
        return f"{found['quote']}{digits}{found['quote']}"
    return toml_value(value)


def _string_like(old: str, text: str) -> str:
    literal = old.startswith("'") and text.isascii()  # Other letters may need escapes, in the file's encoding.
    multiline = old.startswith(('"""', "'''"))
    with contextlib.suppress(TOMLKitError, tomllib.TOMLDecodeError):
        spelt = tomlkit.string(text, literal=literal, multiline=multiline).as_string()
        if tomllib.loads(f"text = {spelt}") == {"text": text}:
            return spelt
    return toml_value(text)


def list_like(old: str, names: list[str]) -> str:
    """`old` is a list in strict TOML. The names that stay keep their quotes, lines and comments."""
    array: Any = tomlkit.parse(f"names = {old}")["names"]
    changes = difflib.SequenceMatcher(a=array.unwrap(), b=names).get_opcodes()
    for kind, start, end, new_start, new_end in reversed(changes):
        if kind == "equal":
            continue
        new = [tomlkit.value(toml_value(name)) for name in names[new_start:new_end]]
        for offset, item in enumerate(new):
            if start + offset < end:
                array[start + offset] = item
            else:
                array.insert(start + offset, item)
        for index in reversed(range(start + len(new), end)):
            del array[index]
    return str(array.as_string())


def inline_table_with(old: str, name: str, value: Any) -> str:
    """`old` is such as {prisoners = 10}. None takes the name out."""
    table: Any = tomlkit.parse(f"table = {old}")["table"]
    spellings = {key.as_string().strip(): item.as_string() for key, item in table.value.body if key}
    typed = next((key.as_string().strip() for key, _ in table.value.body if key and key.key == name), name)
    if value is None:
        del spellings[typed]
    elif typed in spellings:
        table[name] = tomlkit.value(toml_value(value))
        return str(table.as_string())
    else:
        spellings[typed] = toml_value(value)
    # tomlkit leaves stray commas when a table grows or shrinks.
    padding = " " if old.startswith("{ ") else ""
    pairs = ", ".join(f"{key} = {spelling}" for key, spelling in spellings.items())
    return f"{{{padding}{pairs}{padding}}}"
