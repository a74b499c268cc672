"""The lines of a typed deal: which are titles, headers or notes, and which columns a header names."""

import csv
import re
from itertools import islice
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.text import Kind, cells, whole

_MOST_HEADINGS = 40
_LONGEST_HEADING = 2000

_FILLED = re.compile(r'^[ \t,;"|]*+(?:[-=+_:][-=+_:| ]*+(?!$)|[^-=+_:\n]).*', re.M)  # Neither empty nor a rule.
_WORD = re.compile(r"[^\W\d_]+")
_NO_VALUE = re.compile(r"#?(n/?a|nan|null|none|inf|ref!|value!|div/0!|name\?)", re.I)
_TITLE = re.compile(
    r'"?(#(?!\S*[!?/])|//|sep=|\d+[ -](prisoner|box|slip|hat|colou?r)|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})', re.I
)
_NOTE = re.compile(r'[ \t,;"]*+(# |// |(total|sum|notes?|source|generated|exported|printed|page|end)\b)', re.I)
_COUNTERS = frozenset({"index", "i", "n", "no", "nr", "number", "id", "row", "x", "unnamed"})


class Row(NamedTuple):
    line: int
    text: str


class Header(NamedTuple):
    separator: str
    width: int
    value: int
    place: int | None
    unknown: list[int]  # Columns with other names.


class Entries(NamedTuple):
    """A deal's values in the order written, still as text."""

    values: list[str]
    lines: list[int]  # Of each value, or empty where its position says more.
    places: list[str] | None = None  # The box or prisoner written beside each.
    how: str = ""
    maybe_row_numbers: bool = False  # Nothing says that the places are boxes.


class Sheet(NamedTuple):
    body: list[Row]
    header: Header | None
    above: list[Row]
    below: list[Row]

    @property
    def skipped(self) -> str:
        """What was left out, so that a value taken for a title does not go unnoticed."""
        rows = (self.above[:-1] if self.header else self.above) + self.below
        more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
        return "skipped the line " + quoted(rows[0].text.strip(' \t,;"')) + more if rows else ""


def words(text: str) -> list[str]:
    return _WORD.findall(text[:_LONGEST_HEADING].lower())


def read_sheet(text: str, kind: Kind) -> Sheet:
    rows, line, last = [], 1, 0
    most = 4 * kind.limit + 100  # Indented JSON gives a pair four lines.
    for found in islice(_FILLED.finditer(text), most):
        line += text.count("\n", last, found.start())
        last = found.start()
        rows.append(Row(line, found[0]))
    if len(rows) == most:
        raise kind.too_many()
    if not rows:
        raise Refusal("The deal is empty.")
    end = len(rows)
    while end > max(1, len(rows) - _MOST_HEADINGS) and _NOTE.match(rows[end - 1].text):
        end -= 1
    start, header = _first_header(rows[: min(end, _MOST_HEADINGS)], kind), None
    while start < min(end, _MOST_HEADINGS):
        text = rows[start].text
        named = _header(text, kind)
        if not named and (start == end - 1 or _is_under(header, text, kind) or not _is_title(text, kind)):
            break
        start, header = start + 1, named
    if start == end:
        raise Refusal(f"The deal is empty: it has a header, but no {kind.value}s below it.")
    if start and rows[start - 1].text.strip(' \t,;"').lower() == kind.place and len(cells(rows[start].text)) == 1:
        raise Refusal(f"There is a column '{kind.place}', but no column '{kind.value}'.")
    return Sheet(rows[start:end], header, rows[:start], rows[end:])


def _first_header(rows: list[Row], kind: Kind) -> int:
    """Whatever stands above a header of several columns is a title, unless it is plainly data."""
    for index, row in enumerate(rows):
        if len(row.text) > _LONGEST_HEADING or (index and all(map(kind.is_value, cells(row.text)))):
            break
        header = _header(row.text, kind)
        if header and header.width > 1:
            return index
        found = cells(row.text.lower())
        if sum(map(kind.is_value, found)) > 1 and (found[0] == kind.place or all(map(kind.is_value, found))):
            break
    return 0


def _is_under(header: Header | None, text: str, kind: Kind) -> bool:
    """Below a header, a row of the same shape is data, however bad."""
    if header is None:
        return False
    found = cells(text[:_LONGEST_HEADING])
    return len(found) == 1 or any(map(kind.is_value, found)) if header.width == 1 else header.separator in text


def _is_title(text: str, kind: Kind) -> bool:
    text = text.strip(" \t,;|")
    if len(text) > _LONGEST_HEADING or re.match(r"(Permutation|Cycles)? ?[\[({]", text):
        return False
    if _TITLE.match(text):
        return True
    found = cells(text)
    prose = [c for c in found if _WORD.match(c) and not kind.is_value(c) and not _NO_VALUE.fullmatch(c)]
    values = [c for c in found if c not in prose and any(map(str.isalnum, c))]
    if not prose or (values and values[0] == found[0]):
        return False
    if not values:
        return True
    entry = words(found[0])[:1] in [[word] for word in kind.place_words] and len(values) == 2 and len(prose) <= 3
    return len(prose) >= len(values) and max(map(len, prose)) >= 3 and not entry


def _header(text: str, kind: Kind) -> Header | None:
    if len(text) > _LONGEST_HEADING or re.match(r"\W*(Permutation|Cycles)[\[(]", text):
        return None
    separator = next((mark for mark in "\t;|," if mark in text), " ")
    written = [name.strip(' "') for name in _split(text.lstrip("# ") if separator == " " else text, separator)]
    if any(kind.is_value(name) for name in written if name != "y"):
        return None
    if all(any(map(kind.is_value, cells(name))) for name in written if name):  # "box 1, slip 2" is data.
        return None
    names = [words(name) for name in written]
    if separator == " " and (len(names) > 3 or not set(words(text)) <= kind.value_words | kind.place_words | _COUNTERS):
        return None
    if separator == " " and len(names) == 2 and names[1] in (["number"], ["no"], ["colour"], ["color"]):
        names = names[:1] if set(names[0]) & kind.value_words else names  # "slip number" is one name.
    values: list[int] = []
    places: list[int] = []
    for column, name in enumerate(names):
        # The first telling word decides: "slip in box" names slips. "Box contents" does too.
        telling = [word for word in name if word in kind.value_words or word in kind.place_words]
        if telling and len(name) <= 5:
            is_value = telling[0] in kind.value_words or (telling[-1] in kind.value_words and len(name) == 2)
            (values if is_value else places).append(column)
    if len(values) > 1 and separator != " ":
        raise Refusal(f"More than one column of {quoted(text)} could hold the {kind.value}s. Keep only one.")
    counters = [column for column, name in enumerate(names) if name and set(name) <= _COUNTERS]
    unknown = [column for column, name in enumerate(names) if name and column not in values + places + counters]
    if not values and len(places) == len(unknown) == 1 and len(names[places[0]]) + len(names[unknown[0]]) <= 6:
        values, unknown = unknown, []
    if len(values) != 1:
        return None
    exact = [column for column in places if kind.place in names[column]]
    return Header(separator, len(names), values[0], next(iter(exact or places or counters[-1:]), None), unknown)


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.replace('"', " ").split()
    if '"' not in text or len(text) > csv.field_size_limit():
        return text.split(separator, _LONGEST_HEADING)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def named_columns(rows: list[Row], header: Header, kind: Kind) -> Entries | None:
    """The columns that the header names. None if the rows are not laid out as it is."""
    separator = header.separator
    if header.width == 1 or (separator != " " and separator not in rows[0].text):
        return None
    kind.check_size(len(rows), None)
    # R and pandas print row numbers with no name above them.
    shift = separator == " " and len(rows[0].text.split()) == header.width + 1

    def cell(row: Row, found: list[str], column: int, noun: str) -> str:
        text = found[column].strip(' \t"') if column < len(found) else ""
        if not text:
            raise Refusal(f"Line {row.line:,} has no {noun}.")
        return re.sub(r",0+$", "", text) if "," in text and len(text) < 30 and not text.endswith(",000") else text

    place = header.place
    if place is None:  # A column of numbers under an unknown name must not be passed over.
        first = _split(rows[0].text, separator)[shift:]
        numeric = (at for at in header.unknown if at < len(first) and whole(first[at].strip(' "')) is not None)
        place = next(numeric, None)
    values, places = [], []
    for row in rows:
        found = _split(row.text, separator)[shift:]
        if len(found) > header.width and "".join(found[header.width :]).strip():
            raise Refusal(f"Line {row.line:,} has more columns than the header: {quoted(row.text)}.")
        values.append(cell(row, found, header.value, kind.value))
        if place is not None:
            places.append(cell(row, found, place, kind.place))
    how = "columns as the header names them"
    return Entries(values, [row.line for row in rows], places or None, how)
