"""How the body of a typed deal is laid out: in named columns, as R prints it, in labelled rows, or in pairs."""

import re
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import Row, cells, text_of, words
from core.parsing.entries import Entries
from core.parsing.header import read_named_columns
from core.parsing.sheet import Sheet
from core.parsing.spec import DealSpec
from core.parsing.table import check_equal_length, read_table

_MOST_CELLS_IN_LABEL = 4  # "Slip in the box"
_VALUES_AFTER_LABEL = 3  # So many in a row tell a list from "box 1, slip 2".
_ROOM_FOR_FIRST_WORD = 40  # In characters.
_CELLS_IN_PAIR = 3  # A place, an arrow and a value.

_R_POSITION = re.compile(r" *+\[(\d{1,7})\](?= +[^\s\[])")  # The "[4]" of "[4] 5 4 6".
_ARROW = re.compile(r"[-=|]{0,3}>|[:=]")
_VERBS = frozenset({"has", "is"})


class _LabelledRow(NamedTuple):
    label: set[str]  # Its words.
    values: list[str]


def read_entries(rows: list[Row], sheet: Sheet, spec: DealSpec, prisoners: int | None) -> Entries:
    """Try each form in turn. A reader gives None for text in another form, and refuses a faulty one of its own."""
    named_columns = read_named_columns(rows, sheet.header, spec) if sheet.header else None
    entries = (
        named_columns
        or _read_r_printout(rows)
        or _read_labelled_rows(rows, spec)
        or _read_pairs(text_of(rows), spec)
        or read_table(rows, spec, prisoners, titled=bool(sheet.above))
    )
    if not entries.values:
        raise Refusal("The deal is empty.")
    spec.check_size(len(entries.values))
    return entries


def _read_r_printout(rows: list[Row]) -> Entries | None:
    """R starts each line with the position of its first value: "[1] 2 3 1", then "[4] 5 4 6"."""
    if not _R_POSITION.match(text_of(rows)):
        return None
    values: list[str] = []
    for row in rows:
        text = row.text
        if position := _R_POSITION.match(text):
            due = len(values) + 1
            if int(position[1]) != due:
                raise Refusal(
                    f"Line {row.line:,} starts at [{position[1]}], where [{due}] is due. Was the whole printout copied?"
                )
            text = text[position.end() :]
        values += cells(text)
    return Entries(values)


def _read_labelled_rows(rows: list[Row], spec: DealSpec) -> Entries | None:
    """A table on its side, with the names in front: "slip,2,3,1", alone or with "box,1,2,3"."""
    if len(rows) > 2:
        return None
    labelled = []
    for row in rows:
        split = _split_off_label(row.text, spec)
        if split is None:
            return None
        labelled.append(split)
    if len(labelled) == 2:
        return _read_two_labelled_rows(labelled[0], labelled[1], spec)
    label, values = labelled[0]
    # Any other word may be a mistyped value, as in "x 2 1".
    names_the_values = label <= spec.known_words and label & spec.value_words
    return Entries(values) if names_the_values else None


def _split_off_label(text: str, spec: DealSpec) -> _LabelledRow | None:
    """None unless the row is a few words and then values."""
    if ">" in text:  # Pairs.
        return None
    found = cells(re.sub("[:=]", " ", text, count=1))
    front = found[: _MOST_CELLS_IN_LABEL + 1]
    first_value = next((index for index, cell in enumerate(front) if spec.is_value(cell)), 0)
    label = set(words(" ".join(found[:first_value])))
    values = found[first_value:]
    if not label or not all(map(spec.is_value, values[:_VALUES_AFTER_LABEL])):
        return None
    return _LabelledRow(label, values)


def _read_two_labelled_rows(upper: _LabelledRow, lower: _LabelledRow, spec: DealSpec) -> Entries | None:
    if upper.label == lower.label:  # "Box 1: 2" above "Box 2: 1" is two pairs.
        return None
    has_known_label = (upper.label | lower.label) & spec.known_words
    if spec.values_repeat and not has_known_label:  # "A: red" above "D: blue" is two pairs as well.
        return None
    check_equal_length(upper.values, lower.values)
    upper_names_values = upper.label & spec.value_words
    lower_names_places = lower.label & spec.place_words and not lower.label & spec.value_words
    if upper_names_values or lower_names_places:
        return Entries(upper.values, places=lower.values, form=f"two rows, {spec.value} above {spec.place}")
    return Entries(lower.values, places=upper.values, form=f"two rows, {spec.place} above {spec.value}")


def _read_pairs(text: str, spec: DealSpec) -> Entries | None:
    """With arrows, as in "1->2, 2->1" and "{0: 1, 1: 0}", or in sentences, as in "Prisoner 1 wears red"."""
    has_arrows = any(mark in text for mark in ">:=")
    in_sentences = cells(text[:_ROOM_FOR_FIRST_WORD].lower())[:1] == [spec.place]
    if not has_arrows and not in_sentences:
        return None
    found = cells(_ARROW.sub(" > ", text))
    if in_sentences:
        wording = spec.known_words | _VERBS
        found = [cell for cell in found if cell.lower() not in wording]
        if ">" not in found:
            found = _with_arrows(found)

    pairs = _in_groups(found, _CELLS_IN_PAIR)
    for number, pair in enumerate(pairs, 1):
        well_formed = len(pair) == _CELLS_IN_PAIR and pair[1] == ">" and pair.count(">") == 1
        if not well_formed:
            shown = quoted(" ".join(pair).replace(">", "->"))
            raise Refusal(f"Pair {number:,} is not of the form {spec.place} -> {spec.value}: {shown}.")
    places = [place for place, _, _ in pairs]
    values = [value for _, _, value in pairs]
    return Entries(values, places, form=f"pairs of {spec.place} and {spec.value}")


def _with_arrows(found: list[str]) -> list[str]:
    """1 2 2 1 becomes 1 > 2 2 > 1. The last place may lack its value."""
    joined = []
    for place, *value in _in_groups(found, 2):
        joined += [place, ">", *value]
    return joined


def _in_groups(found: list[str], size: int) -> list[list[str]]:
    return [found[start : start + size] for start in range(0, len(found), size)]
