"""The values found in a typed deal, and the way from their text to numbers in order."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.settings import quoted
from core.parsing.cells import whole_number
from core.parsing.spec import DealSpec

_MOST_NUMBERS_NAMED = 3  # For each kind of fault in a message.


class Entries(NamedTuple):
    """A deal's values in the order written, still as text."""

    values: list[str]
    places: list[str] | None = None  # The box or prisoner written beside each.
    lines: Sequence[int] = ()  # Of each value, or empty where its position says more.
    form: str = ""  # For the user: "pairs of box and slip". A plain list needs no words.
    form_with_row_numbers: str = ""  # If the places may only count the rows, the form when they do.


def understood(*remarks: str) -> str:
    """What the user is told about the reading: "6 boxes, counted from 1"."""
    return ", ".join(remark for remark in remarks if remark)


def where(index: int, lines: Sequence[int]) -> str:
    return f"on line {lines[index]:,}" if lines else f"at position {index + 1:,}"


def read_numbers(written: Sequence[str], spec: DealSpec, lines: Sequence[int] = ()) -> list[int]:
    """Numbers of boxes, slips or prisoners. `lines` has the line of each, if they stand on several."""
    numbers = []
    for index, cell in enumerate(written):
        number = whole_number(cell)
        if number is None or number < 0:
            fault = "not a whole number" if number is None else "negative"
            raise Refusal(f"{quoted(cell)} {where(index, lines)} is {fault}.")
        if number > spec.max_size:
            raise spec.over_limit(f"{quoted(cell)} {where(index, lines)} is too large")
        numbers.append(number)
    return numbers


def base_of(numbers: list[int]) -> int:
    """Programs count from 0 and people from 1."""
    return 0 if 0 in numbers else 1


def order_by_place(entries: Entries, spec: DealSpec) -> tuple[list[int], int | None]:
    """Which entry belongs to each place in turn, and the number of the first place if they were written."""
    order = list(range(len(entries.values)))
    if entries.places is None:
        return order, None
    places = read_numbers(entries.places, spec, entries.lines)
    base = base_of(places)
    check_each_once(places, base, spec.place)
    return sorted(order, key=places.__getitem__), base


def check_each_once(numbers: list[int], base: int, noun: str) -> None:
    """Refuse unless these are the numbers from `base` on, in some order."""
    wanted = range(base, base + len(numbers))
    present = set(numbers)
    missing = [number for number in wanted if number not in present]
    if not missing:
        return
    faults = _describe_repeats(numbers)
    if outside := present.difference(wanted):
        faults.append(f"{min(outside)} is out of range")
    faults.append(_describe_missing(missing))
    raise Refusal(f"The deal must have each {noun} from {base} to {wanted[-1]} once, but {listed(faults)}.")


def _describe_repeats(numbers: list[int]) -> list[str]:
    repeats = [(number, times) for number, times in Counter(numbers).items() if times > 1]
    faults = []
    for number, times in repeats[:_MOST_NUMBERS_NAMED]:
        how_often = "twice" if times == 2 else f"{times:,} times"
        faults.append(f"{number} appears {how_often}")
    return faults


def _describe_missing(missing: list[int]) -> str:
    named = [str(number) for number in missing[:_MOST_NUMBERS_NAMED]]
    if unnamed := len(missing) - len(named):
        named.append(f"{unnamed:,} more")
    verb = "is" if len(missing) == 1 else "are"
    return f"{listed(named)} {verb} missing"
