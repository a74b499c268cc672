"""Cycle notation, as textbooks, GAP, SymPy and Mathematica write it."""

import re
import string
from collections import Counter
from itertools import islice

from core.model.dealer import TypedDeal
from core.model.errors import Refusal
from core.model.numerals import plural
from core.parsing.cells import bracket_groups, check_no_gap
from core.parsing.entries import base_of, read_numbers, understood
from core.parsing.spec import DealSpec

_CALL = re.compile(r"(?:(?P<sympy>Permutation|Cycle)|Cycles) ?(?=[\[(])")  # "Cycles" is Mathematica's.
_SYMPY_SIZE = re.compile(r"size ?= ?(\d+)")
_SYMPY_LIST = re.compile(r"\(\s*+\[\s*+[^\[\s]")  # Permutation([1, 2, 0])
_BRACKETS_SIDE_BY_SIDE = re.compile(r"\) *+\(")

_Groups = list[list[str]]  # The cells of each bracket.


def read_cycles(text: str, spec: DealSpec, prisoners: int | None, *, from_array: bool) -> TypedDeal | None:
    """None if the text is in some other form. `from_array` says that it was printed as numpy's or torch's array."""
    if call := _CALL.match(text):
        return _read_call(text[call.end() :], spec, prisoners, from_sympy=bool(call["sympy"]))

    groups = _groups_without_pairs(text)
    if groups is None or _is_list_or_array(text, groups, from_array):
        return None
    form = _form(groups)
    if _has_digits_run_together(text, groups):
        groups = [list(digits) for (digits,) in groups]
        form += ", one digit a box"
    boxes = _boxes(groups, spec)
    if len(groups) > 1:
        are_cycles = _several_brackets_are_cycles(text, groups, boxes)
    else:
        are_cycles = _one_bracket_is_a_cycle(text, boxes, prisoners)
    if not are_cycles:
        return None
    check_no_gap(text)
    return _deal(groups, boxes, base_of(boxes), form, spec, prisoners)


def _read_call(text: str, spec: DealSpec, prisoners: int | None, *, from_sympy: bool) -> TypedDeal | None:
    """What follows the name in "Permutation(5)(0, 1, 2)" or "Cycles[{{1,2,3}}]", which leaves little to guess."""
    if from_sympy and _SYMPY_LIST.match(text):
        return None
    if size := _SYMPY_SIZE.search(text):
        (stated_size,) = read_numbers([size[1]], spec)
        spec.check_size(stated_size, prisoners)
        prisoners = stated_size
        text = text.replace(size[0], "")
    groups = _groups_without_pairs(text)
    if groups is None:
        return None
    boxes = _boxes(groups, spec)
    check_no_gap(text)
    base = 0 if from_sympy else base_of(boxes)
    return _deal(groups, boxes, base, _form(groups), spec, prisoners)


def _groups_without_pairs(text: str) -> _Groups | None:
    if ">" in text or ":" in text:  # "{0: 1, 1: 0}"
        return None
    return bracket_groups(text)


def _boxes(groups: _Groups, spec: DealSpec) -> list[int]:
    return read_numbers([cell for group in groups for cell in group], spec)


def _form(groups: _Groups) -> str:
    return "read as cycles" if len(groups) > 1 else "read as one cycle"


def _is_list_or_array(text: str, groups: _Groups, from_array: bool) -> bool:
    """Square and curly brackets hold cycles only as a list of lists, such as "[[0, 1, 2], [3, 4]]"."""
    if text.startswith("("):
        return False
    printed_by_numpy = from_array or "," not in text  # "[[1 2 0] [4 3 5]]"
    return len(groups) == 1 or printed_by_numpy


def _has_digits_run_together(text: str, groups: _Groups) -> bool:
    """Algebra books write (123)(45)."""
    if "," in text or any(len(group) != 1 for group in groups):
        return False
    digits = "".join(group[0] for group in groups)
    some_run_together = len(digits) > len(groups)
    each_digit_once = len(set(digits)) == len(digits) <= len(string.digits)
    return digits.isdecimal() and some_run_together and each_digit_once


def _several_brackets_are_cycles(text: str, groups: _Groups, boxes: list[int]) -> bool:
    """Brackets also hold pairs, and the rows of a table."""
    same_length = len(set(map(len, groups))) == 1
    distinct = len(set(boxes))
    if distinct == len(boxes):
        if same_length and "(" not in text:  # "[[0, 1], [2, 3]]"
            raise Refusal(
                "These brackets could be cycles or the rows of a grid. "
                "Write cycles as (1 2)(3 4), or the slips as one list."
            )
        return True
    # A table such as "(1, 2), (2, 1)" has each number twice. "(1 2)(2 3)" is cycles, to be refused for its repeat.
    is_table = same_length and 2 * distinct == len(boxes) and not _BRACKETS_SIDE_BY_SIDE.search(text)
    return text.startswith("(") and not is_table


def _one_bracket_is_a_cycle(text: str, boxes: list[int], prisoners: int | None) -> bool:
    """A round bracket also holds a tuple of slips, and a textbook's two rows."""
    is_wrapped_list = text.count("(") > 1 and "[" in text  # "(([1, 2, 0]))"
    if is_wrapped_list:
        return False
    has_repeats = len(set(boxes)) < len(boxes)
    if "," not in text:
        is_two_rows = has_repeats and text.count("\n") == 1  # "(1 2 3" above "2 3 1)"
        return not is_two_rows

    # With commas it is Python's tuple or GAP's cycle, and a cycle only where it cannot be the whole deal.
    if has_repeats:
        return False
    if not boxes:
        return True
    base = base_of(boxes)
    skips_a_number = max(boxes) >= base + len(boxes)
    if skips_a_number:  # "(1,3)", unless there are just two prisoners.
        return len(boxes) != prisoners
    too_short = prisoners is not None and len(boxes) < prisoners  # "(1,2)" with three prisoners.
    return too_short and base == 1  # GAP has no 0.


def _deal(groups: _Groups, boxes: list[int], base: int, form: str, spec: DealSpec, prisoners: int | None) -> TypedDeal:
    """Each box holds the slip of the next on its cycle. A box on no cycle holds its own."""
    if len(set(boxes)) < len(boxes):
        repeated = Counter(boxes).most_common(1)[0][0]
        raise Refusal(f"{repeated} appears more than once, but each box is on just one cycle.")
    deal = list(range(_size(boxes, base, spec, prisoners)))
    remaining = iter(boxes)
    for group in groups:
        cycle = list(islice(remaining, len(group)))
        for box, slip in zip(cycle, cycle[1:] + cycle[:1], strict=True):
            deal[box - base] = slip - base
    unnamed = len(deal) - len(boxes)
    left_in_place = f"{plural(unnamed, 'box')} not named left in place" if unnamed else ""
    return TypedDeal(tuple(deal), understood(plural(len(deal), "box"), f"counted from {base}", form, left_in_place))


def _size(boxes: list[int], base: int, spec: DealSpec, prisoners: int | None) -> int:
    """The number of prisoners, or else as many boxes as the largest number needs."""
    if not boxes and not prisoners:
        raise Refusal("The cycles are empty, so they give no size. Set the number of prisoners.")
    needed = max(boxes, default=0) + 1 - base
    spec.check_size(needed)
    if prisoners is not None and needed > prisoners:  # Fewer will do, as cycles may leave boxes out.
        spec.check_size(needed, prisoners)
    return prisoners or needed
