"""Cycle notation, as textbooks, GAP, SymPy and Mathematica write it."""

import re
from collections import Counter

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.puzzle import TypedDeal
from core.parsing.layout import check_no_gap, groups, understood
from core.parsing.text import Kind, numbers

_PROGRAM = re.compile(r"(Permutation|Cycles?) ?(?=[\[(])")
_SIZE = re.compile(r"size ?= ?(\d+)")
_LIST = re.compile(r"\(\s*+\[\s*+[^\[\s]")  # Permutation([1, 2, 0])


def read_cycles(text: str, from_array: bool, kind: Kind, prisoners: int | None) -> TypedDeal | None:
    """None if the text is in some other form."""
    program = _PROGRAM.match(text)
    sympy = program is not None and program[1] != "Cycles"
    if program:
        text = text[program.end() :]
        if sympy and _LIST.match(text):
            return None
        if size := _SIZE.search(text):
            stated = numbers([size[1]], kind)[0]
            kind.check_size(stated, prisoners)
            prisoners, text = stated, text.replace(size[0], "")
    if ">" in text or ":" in text or (written := groups(text)) is None:
        return None
    how = "read as cycles" if len(written) > 1 else "read as one cycle"
    if not program and _is_compact(text, written):
        written, how = [list(cycle[0]) for cycle in written], how + ", one digit a box"
    if not program and not text.startswith("(") and (len(written) == 1 or from_array or "," not in text):
        return None
    boxes = numbers([cell for cycle in written for cell in cycle], kind)
    if not program and not _are_cycles(text, written, boxes, prisoners):
        return None
    check_no_gap(text)
    base = 0 if sympy or 0 in boxes else 1
    if len(set(boxes)) < len(boxes):
        twice = Counter(boxes).most_common(1)[0][0]
        raise Refusal(f"{twice} appears more than once, but each box is on just one cycle.")
    if not boxes and not prisoners:
        raise Refusal("The cycles are empty, so they give no size. Set the number of prisoners.")
    needed = max(boxes, default=0) + 1 - base
    kind.check_size(needed, prisoners if prisoners is not None and needed > prisoners else None)
    deal = list(range(prisoners or needed))
    start = 0
    for cycle in written:
        ring = boxes[start : start + len(cycle)]
        start += len(cycle)
        for box, slip in zip(ring, ring[1:] + ring[:1], strict=True):
            deal[box - base] = slip - base
    unnamed = len(deal) - len(boxes)
    rest = f"{plural(unnamed, 'box')} not named left in place" if unnamed else ""
    return TypedDeal(tuple(deal), understood(plural(len(deal), "box"), f"counted from {base}", how, rest))


def _is_compact(text: str, written: list[list[str]]) -> bool:
    """Algebra books write (123)(45)."""
    if not text.startswith("(") or "," in text or any(len(cycle) != 1 for cycle in written):
        return False
    digits = "".join(cycle[0] for cycle in written)
    return digits.isdecimal() and len(written) < len(digits) <= 10 and len(digits) == len(set(digits))


def _are_cycles(text: str, written: list[list[str]], boxes: list[int], prisoners: int | None) -> bool:
    """Brackets also hold lists, pairs and the rows of a table."""
    distinct = len(set(boxes)) == len(boxes)
    alike = len(set(map(len, written))) == 1
    if len(written) > 1:
        if not distinct:
            is_table = alike and 2 * len(set(boxes)) == len(boxes) and not re.search(r"\) *+\(", text)
            return not is_table and text.startswith("(")
        if alike and "(" not in text:
            raise Refusal(
                "These brackets could be cycles or the rows of a grid. "
                "Write cycles as (1 2)(3 4), or the slips as one list."
            )
        return True
    if text.count("(") > 1 and "[" in text:
        return False
    if "," not in text:
        return distinct or text.count("\n") != 1  # Or else a textbook's two rows.
    if not distinct or 0 in boxes:  # GAP has no 0, so this is a tuple.
        return distinct and max(boxes) >= len(boxes) and prisoners != len(boxes)
    return not boxes or (max(boxes) > len(boxes) and prisoners != len(boxes)) or (prisoners or 0) > len(boxes)
