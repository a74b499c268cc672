"""A deal of the boxes, read from text as people write it."""

import string

from core.model.dealer import TypedDeal
from core.model.errors import Refusal
from core.model.numerals import plural
from core.parsing.cells import Row, is_whole_number, text_of
from core.parsing.cleaning import clean
from core.parsing.cycle_notation import read_cycles
from core.parsing.entries import Entries, base_of, check_each_once, order_by_place, read_numbers, understood
from core.parsing.layout import read_entries
from core.parsing.sheet import Sheet, bare_body, read_sheet
from core.parsing.spec import DealSpec
from core.puzzles.boxes.rules import MAX_BOXES

BOXES = DealSpec(
    unit="box",
    place="box",
    value="slip",
    max_size=MAX_BOXES,
    place_words=frozenset({"box", "boxes", "drawer", "locker", "position", "from"}),
    value_words=frozenset(
        {"slip", "slips", "ticket", "card", "paper", "content", "contents", "contains", "holds", "inside", "value"}
        | {"to", "deal", "permutation"}
    ),
    vague_value_words=frozenset({"number", "num", "no", "nr", "n", "id", "prisoner", "name"}),
    is_value=is_whole_number,
    is_unusual_value=lambda cell: False,
    values_repeat=False,
)


def read_boxes(text: str, prisoners: int | None) -> TypedDeal:
    from_array = "array(" in text or "tensor(" in text  # Cleaning leaves no trace of these.
    sheet = read_sheet(clean(text, BOXES), BOXES)
    rows = bare_body(sheet, BOXES)
    body = text_of(rows).strip(' \t\n"')
    typed = read_cycles(body, BOXES, prisoners, from_array=from_array)
    if typed is None:
        typed = _deal(_read_slips(rows, body, sheet, prisoners), prisoners)
    return TypedDeal(typed.deal, understood(typed.understood, sheet.skipped))


def _read_slips(rows: list[Row], body: str, sheet: Sheet, prisoners: int | None) -> Entries:
    """The slips of a body that is not cycles."""
    if body.startswith("Permutation"):  # SymPy's name around a plain list: "Permutation([1, 2, 0])".
        first, *rest = rows
        rows = [Row(first.line, first.text.replace("Permutation", "")), *rest]
    entries = read_entries(rows, sheet, BOXES, prisoners)
    if _has_digits_run_together(entries):
        return Entries(list(entries.values[0]), form="one digit a box")
    if body.startswith("(") and not entries.form:  # "(1, 3, 2)" may have been meant either way.
        return entries._replace(form="read as a list, not as a cycle")
    return entries


def _has_digits_run_together(entries: Entries) -> bool:
    """A lone number such as 231546, whose digits are a deal."""
    if len(entries.values) != 1 or entries.places is not None:
        return False
    digits = "".join(sorted(entries.values[0]))
    counts_from_0 = string.digits.startswith(digits)
    counts_from_1 = string.digits[1:].startswith(digits)
    return len(digits) > 1 and (counts_from_0 or counts_from_1)


def _deal(entries: Entries, prisoners: int | None) -> TypedDeal:
    slips = read_numbers(entries.values, BOXES, entries.lines)
    order, first_box = order_by_place(entries, BOXES)
    base = base_of(slips)
    check_each_once(slips, base, "slip")
    form = entries.form
    if first_box is not None and first_box != base:
        # pandas numbers its rows from 0, whatever the slips count from.
        are_row_numbers = entries.form_with_row_numbers and order == sorted(order)
        if not are_row_numbers:
            raise Refusal(f"The boxes are counted from {first_box}, but the slips from {base}. Count both alike.")
        form = entries.form_with_row_numbers
    BOXES.check_size(len(slips), prisoners)
    deal = tuple(slips[index] - base for index in order)
    return TypedDeal(deal, understood(plural(len(deal), "box"), f"counted from {base}", form))
