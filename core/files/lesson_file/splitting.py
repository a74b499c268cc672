"""A lesson's text, cut at each step's heading. Each piece is read alone, so that any fault can name its step."""

import itertools
import re
from typing import NamedTuple

from core.parsing.encoding import plain_lines

LONGEST_FILE = 1_000_000  # Characters.

_HEADING = r"^[^\S\n]*+\[\[?[^\S\n]*+steps?(?:[ _-]?\d++)?[^\S\n]*+\]\]?[^\S\n]*+(?:#[^\n]*+)?$"
_IN_DOUBLE_QUOTES = r'"{3}(?:[^\\"]++|\\.|"(?!""))*+"{3}'
_IN_CURLY_QUOTES = r"[“”„]{3}(?:[^“”„]++|(?![“”„]{3}).|[“”](?=[“”]{3}))*+[“”]{3}"
# Only a long string can hold a line that looks like a heading. It begins where a value does.
LONG_STRING = rf"^(?P<key>[^\n#=:]*+)[=:][^\S\n]*+(?P<long>{_IN_DOUBLE_QUOTES}|{_IN_CURLY_QUOTES}|'{{3}}.*?'{{3}})"
_HEADING_OR_LONG_STRING = re.compile(f"(?P<heading>{_HEADING})|{LONG_STRING}", re.MULTILINE | re.DOTALL | re.IGNORECASE)


class Piece(NamedTuple):
    source: str  # As typed, with its heading and the comments just above that.
    body: str  # Without them, but after as many empty lines as stood above it, so that a fault has the right line.


def _headings(text: str, most: int) -> list[re.Match[str]]:
    headings = (found for found in _HEADING_OR_LONG_STRING.finditer(text) if found["heading"])
    return list(itertools.islice(headings, most))


def is_lesson(text: str) -> bool:
    """Rather than an experiment."""
    return bool(_headings(plain_lines(text[:LONGEST_FILE]), 1))


def pieces_of(text: str, most: int) -> list[Piece]:
    """What stands above the first step, and then up to `most` steps."""
    text = plain_lines(text)
    headings = _headings(text, most)
    starts = [0, *(_with_comments_above(text, heading.start()) for heading in headings)]
    body_starts = [0, *(heading.end() for heading in headings)]
    ends = [*starts[1:], len(text)]
    return [
        Piece(text[start:end], "\n" * text.count("\n", 0, body) + text[body:end])
        for start, body, end in zip(starts, body_starts, ends, strict=True)
    ]


def _with_comments_above(text: str, start: int) -> int:
    while start:
        line_above = text.rfind("\n", 0, start - 1) + 1
        line = text[line_above:start]
        ends_a_string = '"""' in line or "'''" in line
        if not line.lstrip().startswith("#") or ends_a_string:
            break
        start = line_above
    return start
