"""A lesson's words and formulas as people type them, which takes more mending than an experiment's values do.

No line is added or removed, so that a fault still has the right one. Only in a formula is valid TOML touched.
"""

import json
import re
import tomllib
from typing import Any

from core.experiments.lessons.lesson import LONGEST_TEXT
from core.files.lesson_file.splitting import LONG_STRING
from core.model.errors import Refusal
from core.parsing import loose_toml

_WORDS = ("chapter", "title", "text", "prompt", "success", "failure", "question", "right", "recall", "formula")
_LISTS = ("answers", "replies")
_LONGEST_MENDED = 10 * LONGEST_TEXT  # A longer line is past every limit in any case.

_STATEMENT = re.compile(rf"{LONG_STRING}|^[^\n]++", re.MULTILINE | re.DOTALL)
_FORMULA_IN_DOUBLE_QUOTES = re.compile(r'formula\s*+=\s*+"', re.IGNORECASE)
_PAIR = re.compile(r"\s*+(?P<key>\w++)\s*+[=:]\s*+(?P<value>.*)")
_COMMENT = r"(?:\s++#.*)?\s*+"
_ITEM = r'“[^“”]*+”|„[^„“”]*+[“”]|"[^"\\]*+"'
_ITEMS = re.compile(rf"\s*+(?P<open>\[?)(?P<items>(?:\s*+(?:{_ITEM})\s*+,?)++)\s*+(?P<close>\]?)\s*+(?:#.*)?")
_BARE_ITEMS = re.compile(rf"(?:\[(?P<inside>[^\]\"“]++)\]|(?P<alone>[^\[\]\"“#]++)(?:#.*)?){_COMMENT}")
_QUOTED = re.compile(rf'["“„](?P<inside>.*)["“”]{_COMMENT}')
_REMARK = re.compile(r"\s#(?:\s|$)")  # But not "box #3".
_BACKSLASH = re.compile(r'(?P<escape>\\(?:[\\"\n]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[nrt](?![a-zA-Z])))|\\')


def parse(body: str) -> dict[str, Any]:
    try:
        return loose_toml.parse(mended(body.lstrip("\n")))
    except Refusal:  # The empty lines above are slow to read, and only a fault needs them.
        return loose_toml.parse(mended(body))


def mended(body: str) -> str:
    if any(line.count(".") > LONGEST_TEXT for line in body.split("\n")):  # Such a key would take minutes to read.
        raise Refusal(f"A line has far too many full stops. The limit of a text is {LONGEST_TEXT:,} characters.")
    is_sound = not _FORMULA_IN_DOUBLE_QUOTES.search(body) and _is_toml(body)
    return body if is_sound else _STATEMENT.sub(_statement, body)


def _statement(found: re.Match[str]) -> str:
    if found["long"]:
        return _long_string(found["key"], found["long"])
    line = found[0]
    if len(line) > _LONGEST_MENDED:
        return line
    pair = _PAIR.fullmatch(line)
    if pair is None:
        return _straightened(line) or line  # It may be part of a list.
    key, value = pair["key"].lower(), pair["value"].rstrip()
    if key not in (*_WORDS, *_LISTS):
        return line
    if key == "formula" and value.startswith('"'):
        value = _with_commands_kept(value)
    if not _is_toml(f"{key} = {value}"):
        value = _list(value) if key in _LISTS else _words(pair["value"].rstrip())
    return f"{pair['key']} = {value}"


def _long_string(key: str, value: str) -> str:
    if not value.startswith("'"):
        inside = _with_commands_kept(value[3:-3]) if key.strip().lower() == "formula" else value[3:-3]
        value = f'"""{inside}"""'
    return f"{key}= {value}"


def _with_commands_kept(formula: str) -> str:
    """Between double quotes, TOML would refuse \\approx, and make a control character of the start of \\frac."""
    return _BACKSLASH.sub(lambda found: found["escape"] or r"\\", formula)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _string(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _words(value: str) -> str:
    """They may hold quotation marks of their own, or begin with a figure in braces."""
    if value.startswith(('"""', "“““")):  # It is never closed.
        return '"""'
    if quoted := _QUOTED.fullmatch(value):
        return _string(quoted["inside"])
    if not value or value.startswith(('"', "'", "“", "„", "\u2018", "[")):
        return value
    return _string(_REMARK.split(value)[0].strip())


def _list(value: str) -> str:
    if items := _straightened(value):
        return items if items.startswith("[") else f"[{items}]"
    if bare := _BARE_ITEMS.fullmatch(value):
        words = re.split(r",(?!\d{3})", bare["inside"] or bare["alone"])  # But not within 1,000.
        return f"[{', '.join(_string(one.strip()) for one in words if one.strip())}]"
    return value


def _straightened(line: str) -> str | None:
    """For items of a list. Only their outer marks change, for the sake of “Don’t look”."""
    found = _ITEMS.fullmatch(line)
    if found is None:
        return None
    items = re.sub(_ITEM, lambda item: _string(item[0][1:-1]), found["items"])
    return f"{found['open']}{items}{found['close']}"
