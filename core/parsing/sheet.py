"""The lines of a typed deal, sorted into titles, a header, the body and the notes below it."""

import re
from itertools import islice
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import LONGEST_HEADING, Row, cells, starts_with_letter, text_of, words
from core.parsing.header import Header, read_header
from core.parsing.spec import DealSpec

_MOST_HEADINGS = 40  # Lines of titles and header above the body, and again of notes below it.
_LINES_PER_ENTRY = 4  # Indented JSON gives a pair four lines.
_SPARE_LINES = 100
_SHORTEST_TITLE_WORD = 3  # The x of "x 2" is a slip of the hand, not a title.
_MOST_WORDS_IN_ENTRY = 3  # "Box 1 holds slip 2"
_PADDING = ' \t,;"'  # What a spreadsheet saves around a lone cell.

# A line that is neither empty, like ",,", nor a rule, like "|---|---|".
_FILLED_LINE = re.compile(r'^[ \t,;"|]*+(?:[-=+_:][-=+_:| ]*+(?!$)|[^-=+_:\n]).*', re.M)
_NOTE = re.compile(r'[ \t,;"]*+(# |// |(total|sum|notes?|source|generated|exported|printed|page|end)\b)', re.I)
_SURE_TITLE = re.compile(
    r""" "? (
          \#(?!\S*[!?/]) | //                              # A comment, but not a spreadsheet's #REF! or #N/A.
        | sep=                                             # Excel's line that names the separator.
        | \d+[ -](prisoner|box|slip|hat|colou?r)           # "100 prisoners"
        | \d{4}-\d\d-\d\d | \d\d?[/.]\d\d?[/.]\d{4}        # A date.
    )""",
    re.I | re.X,
)
_MISSING_VALUE = re.compile(r"#?(n/?a|nan|null|none|inf|ref!|value!|div/0!|name\?)", re.I)
_OPENING_BRACKET = re.compile(r"(Permutation|Cycles)? ?[\[({]")

_LABEL = re.compile(r' *+"?[^\W\d][\w ()]{0,40}+"? ?(?::=|<-|=|:)(?!>)')  # "Deal:" or "x <-"
_LIST_NUMBER = re.compile(r"^( *+\d++)\)")  # The "1)" of "1) red".
# How numpy, Julia, Mathematica, R and JavaScript show that they left values out.
_SHORTENED = re.compile(r"\.\.|[…⋮⋯]|<< ?\d+ ?>>|reached getOption|more (?:items|rows)")


class Sheet(NamedTuple):
    above: list[Row]  # The titles, and then the header's own row.
    header: Header | None
    body: list[Row]
    below: list[Row]

    @property
    def skipped(self) -> str:
        """What was left out, so that a value taken for a title does not go unnoticed."""
        titles = self.above[:-1] if self.header else self.above
        rows = titles + self.below
        if not rows:
            return ""
        first = quoted(rows[0].text.strip(_PADDING))
        more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
        return f"skipped the line {first}{more}"


def read_sheet(text: str, spec: DealSpec) -> Sheet:
    rows = _filled_rows(text, spec)
    end = _end_of_body(rows)
    start, header = _start_of_body(rows[:end], spec)
    sheet = Sheet(above=rows[:start], header=header, body=rows[start:end], below=rows[end:])
    if not sheet.body:
        raise Refusal(f"The deal is empty: it has a header, but no {spec.value}s below it.")
    if _has_only_places(sheet, spec):
        raise Refusal(f"There is a column '{spec.place}', but no column '{spec.value}'.")
    return sheet


def _filled_rows(text: str, spec: DealSpec) -> list[Row]:
    too_many = _LINES_PER_ENTRY * spec.max_size + _SPARE_LINES
    rows = []
    line = 1
    counted_to = 0
    for filled in islice(_FILLED_LINE.finditer(text), too_many):
        line += text.count("\n", counted_to, filled.start())
        counted_to = filled.start()
        rows.append(Row(line, filled[0]))
    if len(rows) == too_many:
        raise spec.over_limit()
    if not rows:
        raise Refusal("The deal is empty.")
    return rows


def _end_of_body(rows: list[Row]) -> int:
    """Before notes such as "Total,21". The first row is never one."""
    earliest = max(1, len(rows) - _MOST_HEADINGS)
    end = len(rows)
    while end > earliest and _NOTE.match(rows[end - 1].text):
        end -= 1
    return end


def _start_of_body(rows: list[Row], spec: DealSpec) -> tuple[int, Header | None]:
    """After the titles and the header. A header counts only if it stands directly above the body."""
    top = rows[:_MOST_HEADINGS]
    header = None
    for index in range(_rows_above_wide_header(top, spec), len(top)):
        text = top[index].text
        is_last = index == len(rows) - 1
        if new_header := read_header(text, spec):
            header = new_header
        elif is_last or _fits_under(header, text, spec) or not _is_title(text, spec):
            return index, header
        else:
            header = None
    return len(top), header


def _rows_above_wide_header(rows: list[Row], spec: DealSpec) -> int:
    """Whatever stands above a header of several columns is a title, even "Seed,7", unless it is plainly data."""
    for index, row in enumerate(rows):
        if len(row.text) > LONGEST_HEADING:
            break
        only_values = all(map(spec.is_value, cells(row.text)))
        if only_values and index > 0:  # At the very top, a lone "2024" may be a title.
            break
        header = read_header(row.text, spec)
        if header and header.width > 1:
            return index
        if _is_plainly_data(row.text, spec):
            break
    return 0


def _is_plainly_data(text: str, spec: DealSpec) -> bool:
    """Several values, either alone, as in "2 3 1", or after the word for a place, as in "box 1, slip 2"."""
    found = cells(text.lower())
    values = [cell for cell in found if spec.is_value(cell)]
    return len(values) > 1 and (values == found or found[0] == spec.place)


def _fits_under(header: Header | None, text: str, spec: DealSpec) -> bool:
    """Below a header, a row of the same shape is data, however bad: "about 3" below "slip"."""
    if header is None:
        return False
    if header.width > 1:
        return header.separator in text
    found = cells(text[:LONGEST_HEADING])
    return len(found) == 1 or any(map(spec.is_value, found))


def _is_title(text: str, spec: DealSpec) -> bool:
    text = text.strip(" \t,;|")
    if len(text) > LONGEST_HEADING or _OPENING_BRACKET.match(text):
        return False
    if _SURE_TITLE.match(text):
        return True

    found = cells(text)
    prose = [cell for cell in found if _is_prose(cell, spec)]
    values = [cell for cell in found if cell not in prose and any(map(str.isalnum, cell))]
    if not prose:
        return False
    if not values:  # "My deal"
        return True
    if values[0] == found[0]:  # "2 x 1" is a list with a mistake in it.
        return False

    # Words and then numbers: "Trial 7, Monday" is a title, but "Box 1 holds slip 2" is an entry.
    mostly_prose = len(prose) >= len(values) and max(map(len, prose)) >= _SHORTEST_TITLE_WORD
    starts_with_place = any(word in spec.place_words for word in words(found[0])[:1])
    is_entry = starts_with_place and len(values) == 2 and len(prose) <= _MOST_WORDS_IN_ENTRY
    return mostly_prose and not is_entry


def _is_prose(cell: str, spec: DealSpec) -> bool:
    """A word, but neither a value, like "red", nor a stand-in for one, like "NaN"."""
    return starts_with_letter(cell) and not spec.is_value(cell) and not _MISSING_VALUE.fullmatch(cell)


def _has_only_places(sheet: Sheet, spec: DealSpec) -> bool:
    """A single column under "box" would otherwise be read as slips under a title."""
    if not sheet.above:
        return False
    heading = sheet.above[-1].text.strip(_PADDING).lower()
    return heading == spec.place and len(cells(sheet.body[0].text)) == 1


def bare_body(sheet: Sheet, spec: DealSpec) -> list[Row]:
    """The body without a label in front, once it is known to be complete."""
    header = sheet.header
    if header and header.width > 1 and header.separator != " ":
        return list(sheet.body)  # Other columns may hold any text, such as "see (a, b...".
    rows = _without_label(sheet.body, spec)
    text = text_of(rows)
    _check_not_shortened(text)
    is_numbered_list = ")" in text and "(" not in text
    if is_numbered_list:
        return [Row(row.line, _LIST_NUMBER.sub(r"\1 ", row.text)) for row in rows]
    _check_brackets_pair_up(text)
    return rows


def _without_label(rows: list[Row], spec: DealSpec) -> list[Row]:
    """Drop the "Deal:" of "Deal: 2 3 1"."""
    first, *rest = rows
    if label := _LABEL.match(first.text):
        tells_two_rows_apart = len(rest) == 1 and _LABEL.match(rest[0].text)  # "Box: 1 2" above "Slip: 2 1"
        holds_a_value = any(map(spec.is_value, cells(label[0].rstrip(":=<-"))))  # "Box 1: slip 2"
        if not tells_two_rows_apart and not holds_a_value:
            first = Row(first.line, first.text[label.end() :])
    return [first, *rest]


def _check_not_shortened(text: str) -> None:
    if sign := _SHORTENED.search(text):
        raise Refusal(
            f"The printout was shortened at {quoted(sign[0])}, so some of the deal is missing. "
            "Print all of it (in numpy, with .tolist()) or save it to a file."
        )


def _check_brackets_pair_up(text: str) -> None:
    for opening, closing in ("()", "[]", "{}"):
        if text.count(opening) != text.count(closing):
            raise Refusal(f"The brackets {opening} and {closing} do not pair up. Was the whole deal copied?")
