"""A table for the boxes as people type it: rows such as "1: 1 2", or "Prisoner 3 -> boxes 3 and 4"."""

import re

from core.model.box_table import BoxSize, BoxTable
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.settings import quoted
from core.parsing.strategy_table import BETWEEN_HALVES, rows_in

_EXAMPLE = 'Write each prisoner, a colon, and the boxes that they open, such as "1: 1 2/2: 1 2/3: 3 4/4: 3 4".'
_RANGE = re.compile(r"([0-9])\s*(?:-|\u2013|\.\.|to)\s*([0-9])")
_FILLER = re.compile(r"prisoner|box(es)?|opens?|and|none|[-\u2013\u2014\s,&()\[\]{}\u200b]")
_ROW = re.compile(r"(?:([0-9]):)?([0-9]*)")  # No number has two digits, so they may be run together.


def read_box_table(text: str) -> BoxTable:
    """The table in a text, which counts from 0 if it has a 0. Rows that name no prisoner are taken in order."""
    lines = rows_in(text)
    if not lines:
        raise Refusal(f"The table has no rows. {_EXAMPLE}")
    BoxSize(len(lines), 1).check()
    rows = [_split(line) for line in lines]
    base = 0 if any(0 in (who, *boxes) for who, boxes in rows) else 1
    numbers = range(base, base + len(rows))
    counting = f"With {plural(len(rows), 'row')} and {'no' if base else 'a'} 0, it counts from {base} to {numbers[-1]}."
    opened: dict[int, tuple[int, ...]] = {}
    for place, line, (who, boxes) in zip(numbers, lines, rows, strict=True):
        prisoner = place if who is None else who
        for noun, number in [("prisoner", prisoner), *(("box", box) for box in boxes)]:
            if number not in numbers:
                raise Refusal(f"The table has no {noun} {number}, which its row {quoted(line)} names. {counting}")
        if len(set(boxes)) < len(boxes):
            raise Refusal(f"The table's row {quoted(line)} opens box {max(boxes, key=boxes.count)} twice.")
        if prisoner in opened:
            raise Refusal(f"The table has two rows for prisoner {prisoner}. Keep one of them.")
        opened[prisoner] = tuple(box - base for box in boxes)
    return BoxTable(tuple(opened[prisoner] for prisoner in numbers))


def _split(line: str) -> tuple[int | None, list[int]]:
    """A row's prisoner, if it names one, and its boxes."""
    plain = _RANGE.sub(_spelt_out, BETWEEN_HALVES.sub(":", line.lower()))
    if ":" not in plain:
        plain = plain.replace("open", ":open")
    if not (row := _ROW.fullmatch(_FILLER.sub("", plain))):
        raise Refusal(f"Cannot read the table's row {quoted(line)}. {_EXAMPLE}")
    return int(row[1]) if row[1] else None, list(map(int, row[2]))


def _spelt_out(span: re.Match[str]) -> str:
    first, last = int(span[1]), int(span[2])
    step = 1 if first <= last else -1
    return "".join(map(str, range(first, last + step, step)))
