"""A table on its side, with the names in front: "slip,2,3,1", alone or with "box,1,2,3"."""

import re
from typing import NamedTuple

from core.parsing.cells import Row, cells, words
from core.parsing.entries import Entries
from core.parsing.spec import DealSpec
from core.parsing.table import check_equal_length

_MOST_CELLS_IN_LABEL = 5  # "The slip in the box"
_VALUES_AFTER_LABEL = 3  # So many in a row tell a list from "box 1, slip 2".


class _LabelledRow(NamedTuple):
    label: set[str]  # Its words.
    values: list[str]


def are_places_and_values(upper_text: str, lower_text: str, spec: DealSpec) -> bool:
    """Two rows whose labels say what they are, however wordy: "Slip in the box 2 1" above "Box 1 2"."""
    upper = _split_off_label(upper_text, spec)
    lower = _split_off_label(lower_text, spec)
    if upper is None or lower is None or not len(upper.values) == len(lower.values) > 1:
        return False
    if upper.label & spec.value_words:
        return _names_only_places(lower, spec)
    return _names_only_places(upper, spec) and bool(lower.label & spec.value_words)


def _names_only_places(row: _LabelledRow, spec: DealSpec) -> bool:
    return bool(row.label & spec.place_words) and not row.label & spec.value_words


def read_labelled_rows(rows: list[Row], spec: DealSpec) -> Entries | None:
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
    first_value = next((index for index, cell in enumerate(front) if spec.is_plainly_value(cell)), 0)
    label = set(words(" ".join(found[:first_value])))
    values = found[first_value:]
    if not label or not all(map(spec.may_be_value, values[:_VALUES_AFTER_LABEL])):
        return None
    return _LabelledRow(label, values)


def _read_two_labelled_rows(upper: _LabelledRow, lower: _LabelledRow, spec: DealSpec) -> Entries | None:
    if upper.label == lower.label:  # "Box 1: 2" above "Box 2: 1" is two pairs.
        return None
    has_known_label = (upper.label | lower.label) & spec.known_words
    if spec.values_repeat and not has_known_label:  # "A: red" above "D: blue" is two pairs as well.
        return None
    check_equal_length(upper.values, lower.values)
    if upper.label & spec.value_words or _names_only_places(lower, spec):
        return Entries(upper.values, places=lower.values, form=f"two rows, {spec.value} above {spec.place}")
    return Entries(lower.values, places=upper.values, form=f"two rows, {spec.place} above {spec.value}")
