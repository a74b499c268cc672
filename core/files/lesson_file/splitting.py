"""A lesson's text, cut at each step's heading. Each piece is read alone, so that any fault can name its step."""

import re
from typing import NamedTuple

from core.parsing.encoding import plain_lines

_HEADING = r"^[^\S\n]*\[\[?[^\S\n]*steps?(?:[ _-]?\d+)?[^\S\n]*\]\]?[^\S\n]*(?:#[^\n]*)?$"
# Only a long string can hold a line that looks like a heading. It begins where a value does.
_LONG_STRING = r"^[^\n#=]*=[^\S\n]*(?:\"{3}(?:\\.|[^\\])*?\"{3}|'{3}.*?'{3})"
_HEADING_OR_LONG_STRING = re.compile(
    f"(?P<heading>{_HEADING})|{_LONG_STRING}", re.MULTILINE | re.DOTALL | re.IGNORECASE
)


class Piece(NamedTuple):
    source: str  # As typed, with its heading and the comments just above that.
    body: str  # Without them, but after as many empty lines as stood above it, so that a fault has the right line.


def _headings(text: str) -> list[re.Match[str]]:
    return [found for found in _HEADING_OR_LONG_STRING.finditer(text) if found["heading"]]


def is_lesson(text: str) -> bool:
    """Rather than an experiment."""
    return bool(_headings(plain_lines(text)))


def pieces_of(text: str, most: int) -> list[Piece]:
    """What stands above the first step, and then up to `most` steps."""
    text = plain_lines(text)
    headings = _headings(text)[:most]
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
