"""A deal of the boxes, read from text as people write it, and written so that it reads back."""

from collections.abc import Sequence

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.puzzle import TypedDeal
from core.parsing.cycle_notation import read_cycles
from core.parsing.layout import body_of, check_each_once, in_order, read_entries, understood
from core.parsing.sheet import Entries, read_sheet
from core.parsing.text import Kind, numbers, tidy, whole
from core.puzzles.boxes.rules import MAX_BOXES, cycles

BOXES = Kind(
    noun="box",
    place="box",
    value="slip",
    limit=MAX_BOXES,
    place_words=frozenset({"box", "boxes", "drawer", "locker", "position", "from"}),
    value_words=frozenset(
        {"slip", "slips", "ticket", "card", "paper", "content", "contents", "contains", "holds", "inside", "value"}
        | {"to", "deal", "permutation"}
    ),
    is_value=lambda cell: whole(cell) is not None,
    repeats=False,
)


def read_boxes(text: str, prisoners: int | None) -> TypedDeal:
    sheet = read_sheet(tidy(text, BOXES), BOXES)
    rows = body_of(sheet, BOXES)
    body = "\n".join(row.text for row in rows).strip(' \t\n"')
    typed = read_cycles(body, "array(" in text or "tensor(" in text, BOXES, prisoners)
    if typed is None:
        if body.startswith("Permutation"):  # Around a plain list.
            rows[0] = rows[0]._replace(text=rows[0].text.replace("Permutation", ""))
        entries = read_entries(rows, sheet, BOXES, prisoners)
        if body.startswith("(") and not entries.how:
            entries = entries._replace(how="read as a list, not as a cycle")
        typed = _from_entries(entries, prisoners)
    return TypedDeal(typed.deal, understood(typed.understood, sheet.skipped))


def _from_entries(entries: Entries, prisoners: int | None) -> TypedDeal:
    only = entries.values[0]
    run_together = len(only) > 1 and "".join(sorted(only)) in ("0123456789"[: len(only)], "123456789"[: len(only)])
    if run_together and len(entries.values) == 1 and entries.places is None:
        entries = Entries(list(only), [], how="one digit a box")
    slips = numbers(entries.values, BOXES, entries.lines)
    order, first_box = in_order(entries, BOXES)
    base, how = 0 if 0 in slips else 1, entries.how
    check_each_once(slips, base, "slip")
    if first_box not in (None, base):
        if not entries.maybe_row_numbers or order != sorted(order):
            raise Refusal(f"The boxes are counted from {first_box}, but the slips from {base}. Count both alike.")
        how = "the first column taken as row numbers"
    BOXES.check_size(len(slips), prisoners)
    deal = tuple(slips[index] - base for index in order)
    return TypedDeal(deal, understood(plural(len(deal), "box"), f"counted from {base}", how))


def write_list(deal: Sequence[int], base: int) -> str:
    return "[" + ", ".join(str(slip + base) for slip in deal) + "]"


def write_cycles(deal: Sequence[int], base: int) -> str:
    """With spaces and with every fixed point, so that the form, the size and the base all show."""
    return "".join("(" + " ".join(str(box + base) for box in cycle) + ")" for cycle in cycles(deal))
