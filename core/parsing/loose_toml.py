"""TOML as people type it. A line that is not TOML but can mean only one thing is mended, and the rest refused.

The text goes to `tomllib`. The line that it stops at is mended, and the whole text goes to it again, until it is read
or a line cannot be mended. So valid TOML is never touched.
"""

import json
import re
import tomllib
from typing import Any, NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.encoding import plain_lines

# Each mended line costs another reading of the whole text.
_MOST_MENDED_LINES = 200
_MOST_CHARACTERS_READ_AGAIN = 2_000_000

_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_PLAIN_SPACES = str.maketrans("\u00a0\u202f\u3000", "   ", "\u200b\ufeff")

_ERROR_AT_LINE = re.compile(r" \(at line (\d+), column \d+\)$")
_MARKDOWN_FENCE = re.compile(r"\s*```\w*\s*")
_PAIR = re.compile(r"(?P<key>\s*[\w-]+)\s*[=:](?P<value>.*)")  # "seed = 7" or "seed: 7"
_COMMENT_START = re.compile(r"(?:^|\s)#")
_IN_CURLY_QUOTES = re.compile(r"[\u201c\u201d\u201e\u2018](?P<inside>.*)[\u201c\u201d\u2019\"](\s+#.*)?")
_ONE_IN_QUOTES = r"[\u201c\u201d\u201e][^\u201c\u201d\"]*+[\u201c\u201d\"]|\u2018[^\u2019]*+\u2019"
_SEVERAL_IN_CURLY_QUOTES = re.compile(rf"(?P<names>(?:{_ONE_IN_QUOTES})(?:\s*+,\s*+(?:{_ONE_IN_QUOTES}))++),?(\s+#.*)?")
_LIST_WITHOUT_QUOTES = re.compile(r"\[(?P<inside>[\w\s,./:-]+)\](\s+#.*)?")
_LIST_WITHOUT_BRACKETS = re.compile(r'^("[^"]*"(\s*,\s*"[^"]*")+)')


class _Fault(NamedTuple):
    line_index: int
    cause: str  # In tomllib's words.

    @property
    def is_repeat(self) -> bool:
        return self.cause.startswith("Cannot")  # "Cannot overwrite a value", "Cannot declare ('sweep',) twice"

    @property
    def is_bad_escape(self) -> bool:
        return "scaped" in self.cause or "hex" in self.cause  # "Unescaped", "Escaped character", "Invalid hex value"


def parse(text: str) -> dict[str, Any]:
    """Floats stay as they were typed, so that 10.000 can be told from 10."""
    document, _lines = parse_and_mend(text)
    return document


def parse_and_mend(text: str) -> tuple[dict[str, Any], list[str]]:
    """Also gives a line of strict TOML for each line of the text."""
    typed = plain_lines(text).split("\n")
    lines = list(typed)
    mends_left = min(_MOST_MENDED_LINES, _MOST_CHARACTERS_READ_AGAIN // (len(text) + 1))
    while True:
        try:
            return _read_strictly(lines), lines
        except tomllib.TOMLDecodeError as error:
            fault = _locate(str(error), len(lines))
        except (RecursionError, ValueError):
            raise Refusal("It holds a number that is far too long, or far too many brackets.") from None

        line = typed[fault.line_index]
        mended = _mend(line)
        is_new_attempt = lines[fault.line_index] == line and mended != line
        # A bad backslash may be inside a long description, whose lines only look like pairs.
        can_be_mended = is_new_attempt and not fault.is_repeat and not fault.is_bad_escape
        if not can_be_mended or not mends_left:
            raise Refusal(f"Line {fault.line_index + 1}, {quoted(line.strip())}, {_explain(line, fault)}")
        lines[fault.line_index] = mended
        mends_left -= 1


def _read_strictly(lines: list[str]) -> dict[str, Any]:
    document = tomllib.loads("\n".join(lines) + "\n", parse_float=str)
    repr(document)  # Fails now for a value that no later message could quote.
    return document


def _locate(message: str, line_count: int) -> _Fault:
    """tomllib gives the line only in its message, and gives none if it ran off the end of the text."""
    at_line = _ERROR_AT_LINE.search(message)
    if not at_line:
        raise Refusal("A quotation mark or a bracket is opened and never closed.") from None
    line = min(int(at_line[1]), line_count)
    return _Fault(line - 1, cause=message[: at_line.start()])


def _mend(line: str) -> str:
    line = line.translate(_PLAIN_SPACES)
    if _MARKDOWN_FENCE.fullmatch(line):
        return ""
    if pair := _PAIR.fullmatch(line):
        value = _mend_value(pair["key"], pair["value"].strip())
        return f"{pair['key']} = {value}"
    return line.translate(_STRAIGHT_QUOTES)


def _mend_value(key: str, value: str) -> str:
    """What is in doubt becomes a string, which the reader of each key can take apart."""
    names_strategies = key.strip().lower() in ("strategy", "strategies")
    if names_strategies and (several := _SEVERAL_IN_CURLY_QUOTES.fullmatch(value)):  # “sum”, “pairs”
        names = [_toml_string(name[1:-1]) for name in re.findall(_ONE_IN_QUOTES, several["names"])]
        return f"[{', '.join(names)}]"
    if curly := _IN_CURLY_QUOTES.fullmatch(value):
        if key.strip().lower() == "strategies":  # What follows the name is left for tomllib to judge.
            return value.translate(_STRAIGHT_QUOTES)
        return _toml_string(curly["inside"])  # Only the outer quotes, for the sake of “Don’t look”.
    if bare_list := _LIST_WITHOUT_QUOTES.fullmatch(value):  # [sum, pairs]
        return _toml_string(bare_list["inside"])
    if value.startswith(("[", "{", '"', "'")):  # [“sum”, “pairs”], or "sum", "pairs"
        return _LIST_WITHOUT_BRACKETS.sub(r"[\1]", value.translate(_STRAIGHT_QUOTES))
    if bare := _COMMENT_START.split(value)[0].strip():  # boxes, 10% or 1,000,000
        return _toml_string(bare)
    return value


def _toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _explain(line: str, fault: _Fault) -> str:
    if fault.is_repeat:
        return "gives again what an earlier line gave. Keep one of them."
    if "\\" in line:
        return "has a backslash, which is special between double quotes. Write / in a path, or use single quotes."
    if fault.cause == r"Illegal character '\n'":
        return 'opens a quotation and does not close it. Text of several lines goes between three marks: """.'
    if fault.cause == "Unclosed array":
        return "is in a list that lacks a comma, or its closing ]."
    cause = fault.cause[0].lower() + fault.cause[1:]
    return f'cannot be read ({cause}). Write lines such as puzzle = "boxes".'
