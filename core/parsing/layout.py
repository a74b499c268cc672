"""How the body of a typed deal is laid out: which of the forms it has, and the plainest of them, R's and pairs."""

import re

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import Row, cells, text_of
from core.parsing.entries import Entries
from core.parsing.header import read_named_columns
from core.parsing.indexed import read_indexed
from core.parsing.labelled import read_labelled_rows
from core.parsing.named import read_named
from core.parsing.sheet import Sheet
from core.parsing.spec import DealSpec
from core.parsing.table import read_table

_ROOM_FOR_FIRST_WORD = 40  # In characters.
_CELLS_IN_PAIR = 3  # A place, an arrow and a value.

_R_POSITION = re.compile(r" *+\[(\d{1,7})\](?= +[^\s\[])")  # The "[4]" of "[4] 5 4 6".
_ARROW = re.compile(r"[-=|]{0,3}>|[:=]")


def read_entries(rows: list[Row], sheet: Sheet, spec: DealSpec, prisoners: int | None) -> Entries:
    """Try each form in turn. A reader gives None for text in another form, and refuses a faulty one of its own."""
    named_columns = read_named_columns(rows, sheet.header, spec) if sheet.header else None
    entries = (
        named_columns
        or read_indexed(rows, spec)
        or _read_r_printout(rows)
        or read_named(rows, spec)
        or read_labelled_rows(rows, spec)
        or _read_pairs(text_of(rows), spec)
        or read_table(rows, spec, prisoners, title=sheet.above[-1].text if sheet.above else "")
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


def _read_pairs(text: str, spec: DealSpec) -> Entries | None:
    """With arrows, as in "1->2, 2->1" and "{0: 1, 1: 0}", or in sentences, as in "Prisoner 1 wears red"."""
    has_arrows = any(mark in text for mark in ">:=")
    in_sentences = cells(text[:_ROOM_FOR_FIRST_WORD].lower())[:1] == [spec.place]
    if not has_arrows and not in_sentences:
        return None
    found = cells(_ARROW.sub(" > ", text))
    if in_sentences:
        wording = spec.entry_words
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
