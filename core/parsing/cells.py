"""The pieces of a typed deal: rows, the cells between separators, and the words or the number in a cell."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.model.errors import Refusal

LONGEST_HEADING = 2000  # In characters. A longer line is data, which bounds the work of guessing.

_HUGE = 10**15  # Stands for a number too large to be worth reading.
_TOO_MANY_DIGITS = 60

_CELL = re.compile(r'[^\s,;"|&()\[\]{}]+')
_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?", re.I)
_INNERMOST_BRACKET = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_GAP = re.compile(r'[\w.][\s"]*+[,;][\s"]*+[,;][\s,;"]*+[\w.]')  # "2,,1"
_ONE_TAB = re.compile(r"\w\t\w")
_SEVERAL_TABS = re.compile(r"\w\t\t++\w")


class Row(NamedTuple):
    line: int  # Counted from 1, as an editor shows it.
    text: str


def text_of(rows: Iterable[Row]) -> str:
    return "\n".join(row.text for row in rows)


def cells(text: str) -> list[str]:
    """What stands between spaces, separators, quotes and brackets."""
    return _CELL.findall(text)


def words(text: str) -> list[str]:
    """The runs of letters in a heading, in lower case."""
    return _WORD.findall(text[:LONGEST_HEADING].lower())


def starts_with_letter(cell: str) -> bool:
    return _WORD.match(cell) is not None


def whole_number(cell: str) -> int | None:
    """The whole number in 3, 3., 3.0e+00 or R's 3L."""
    if cell.isdecimal():
        return int(cell) if len(cell) < _TOO_MANY_DIGITS else _HUGE
    cell = cell.removesuffix("L")
    if len(cell) >= _TOO_MANY_DIGITS or not _NUMBER.fullmatch(cell):
        return None
    number = float(cell)
    if abs(number) >= _HUGE:
        return _HUGE if number > 0 else -_HUGE
    return int(number) if number.is_integer() else None


def is_whole_number(cell: str) -> bool:
    return whole_number(cell) is not None


def bracket_groups(text: str) -> list[list[str]] | None:
    """The cells of each innermost bracket. None unless the text is all brackets, as "[[1, 2], [0]]" is."""
    if not text.lstrip(' \t\n"').startswith(("(", "[", "{")):
        return None
    outside = _INNERMOST_BRACKET.sub("", text).strip(' \t\n,;."()[]{}')
    if outside:
        return None
    return [cells(group) for group in _INNERMOST_BRACKET.findall(text)]


def check_no_gap(text: str) -> None:
    """An empty place in a list would move every later value."""
    gap = _GAP.search(text)
    # Two tabs are a gap only where one tab parts the other values.
    if not gap and "\t\t" in text and _ONE_TAB.search(text):
        gap = _SEVERAL_TABS.search(text)
    if gap:
        before = cells(text[: gap.start() + 1])
        raise Refusal(f"A value is missing after position {len(before):,}.")
