"""The lines of a typed deal, sorted into titles, a header, the body and the notes below it."""

import re
from itertools import islice
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import LONGEST_HEADING, Row, cells, starts_with_letter, text_of, words
from core.parsing.header import Header, read_header
from core.parsing.indexed import indexed_name
from core.parsing.labelled import are_places_and_values
from core.parsing.named import are_named_alike, read_named
from core.parsing.notes import without_notes, without_prose
from core.parsing.spec import DealSpec

_MOST_HEADINGS = 40  # Lines of titles and header above the body.
_LINES_PER_ENTRY = 4  # Indented JSON gives a pair four lines.
_SPARE_LINES = 100
_SHORTEST_TITLE_WORD = 3  # The x of "x 2" is a slip of the hand, not a title.
_MOST_WORDS_IN_ENTRY = 3  # "Box 1 holds slip 2"
_PADDING = ' \t,;"'  # What a spreadsheet saves around a lone cell.

# A line that is neither empty, like ",,", nor a rule, like "|---|---|".
_FILLED_LINE = re.compile(r'^[ \t,;"|]*+(?:[-=+_:][-=+_:| ]*+(?!$)|[^-=+_:\n]).*', re.M)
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
    upper = _without_log_below(without_notes(rows), spec)
    start, header = _start_of_body(upper, spec)
    body = upper[start:]
    if labelled := _with_labels_in_front(upper, spec):
        start = len(upper) - 2 * len(labelled)
        header = None
        body = labelled
    sheet = Sheet(above=rows[:start], header=header, body=body, below=rows[len(upper) :])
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


def _without_log_below(rows: list[Row], spec: DealSpec) -> list[Row]:
    """Prose is dropped only from below a deal: "Result: 231" may be the deal itself, below its titles."""
    upper = without_prose(rows, spec)
    if len(upper) == len(rows):
        return rows
    start, header = _start_of_body(upper, spec)
    if start == len(upper):
        return rows
    last = upper[-1].text
    if header and header.width > 1:  # Its rows may hold any words, but they have its shape.
        table_ends = _is_table_row(last, header) and not _is_table_row(rows[len(upper)].text, header)
        return upper if table_ends else rows
    has_several_rows = start < len(upper) - 1
    is_deal = has_several_rows or _has_unusual_values(last, spec) or _is_labelled_deal(last, spec)
    return upper if is_deal or not _is_title(last, spec) else rows


def _is_table_row(text: str, header: Header) -> bool:
    if header.separator == " ":
        has_its_width = len(text.split()) in (header.width, header.width + 1)  # Perhaps with a row number.
        return has_its_width and not text.rstrip().endswith((":", "!", "."))
    return header.separator in text


def _is_labelled_deal(text: str, spec: DealSpec) -> bool:
    """As "Hats: WBRW" is, though it has the look of a title."""
    label, _, rest = text.partition(":")
    return label.strip().lower() in (f"{spec.value}s", "deal") and len(cells(rest)) == 1


def _with_labels_in_front(rows: list[Row], spec: DealSpec) -> list[Row]:
    """Two rows from the last four, if they are such as "Boxes:", "1 2 3", "Slips:" and "2 3 1". Else none."""
    if len(rows) < 4:
        return []
    pairs = (rows[-4:-2], rows[-2:])
    if not all(label.text.rstrip().endswith(":") for label, _ in pairs):
        return []
    upper, lower = (Row(values.line, f"{label.text} {values.text}") for label, values in pairs)
    only_titles_above = len(rows) <= _MOST_HEADINGS and all(_is_title(row.text, spec) for row in rows[:-4])
    return [upper, lower] if only_titles_above and are_places_and_values(upper.text, lower.text, spec) else []


def _start_of_body(rows: list[Row], spec: DealSpec) -> tuple[int, Header | None]:
    """After the titles and the header. A header counts only if it stands directly above the body."""
    top = rows[:_MOST_HEADINGS]
    header = None
    for index in range(_rows_above_wide_header(top, spec), len(top)):
        text = top[index].text
        is_last = index == len(rows) - 1
        if new_header := read_header(text, spec):
            header = new_header
            continue
        is_data = is_last or _fits_under(header, text, spec) or not _is_title(text, spec)
        if is_data or _goes_with_last_row(index, rows, spec):
            return index, header
        header = None
    return len(top), header


def _goes_with_last_row(index: int, rows: list[Row], spec: DealSpec) -> bool:
    """A wordy row is no title if the deal ends with its like, as "Al: red" above "Di: blue", or with its other half."""
    text = rows[index].text
    last = rows[-1].text
    if len(last) > LONGEST_HEADING or _SURE_TITLE.match(text):
        return False
    ends_in_names = any(spec.may_be_value(cell) and starts_with_letter(cell) for cell in _parts(last))
    if ends_in_names and _has_unusual_values(text, spec):
        return True
    array = indexed_name(text, spec)
    if array is not None and array == indexed_name(last, spec):
        return True
    is_last_but_one = index == len(rows) - 2
    return are_named_alike(text, last, spec) or (is_last_but_one and are_places_and_values(text, last, spec))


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


def _has_unusual_values(text: str, spec: DealSpec) -> bool:
    """As in "black black" or "Prisoner 1 wears black", but not in "Black hats" or the key "Colours: black, white"."""
    found = _parts(text.lower())
    if not any(map(spec.is_unusual_value, found)) or not spec.may_be_value(found[-1]):
        return False
    wording = {cell for cell in found if not spec.may_be_value(cell)}
    return wording <= spec.entry_words - {"colours", "colors"}


def _parts(text: str) -> list[str]:
    return cells(re.sub("[-:=>]", " ", text))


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
    if indexed_name(first.text, spec) is not None or read_named(rows, spec):  # "a_1 = 2" and "Al: red" are entries.
        return rows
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
