"""A header such as "box,slip": whether a line is one, and the columns below it that it names."""

import csv
import re
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import LONGEST_HEADING, Row, cells, is_whole_number, words
from core.parsing.entries import Entries
from core.parsing.spec import DealSpec

_SEPARATORS = "\t;|,"  # The comma is last, because it also turns up inside names and numbers.
_MOST_SPACED_COLUMNS = 3  # Row number, place and value.
_MOST_WORDS_IN_NAME = 5  # A longer name is a remark, whatever it mentions.
_MOST_WORDS_IN_GUESSED_PAIR = 6
_TOO_LONG_FOR_A_NUMBER = 30
_FORM = "columns as the header names them"

_COUNTER_WORDS = frozenset({"index", "i", "n", "no", "nr", "number", "id", "row", "x", "unnamed"})
_REMARK_WORDS = frozenset({"notes", "comment", "comments", "remark", "remarks"})  # But a "note" may be a slip.
_NUMBER_SIGNS = ("#", "№")
_SECOND_WORDS = (["number"], ["no"], ["id"], ["colour"], ["color"])  # As in "slip number" and "hat colour".
# Where spaces part the columns, these are no columns of their own: "Slip #  In box", "Slip no.  Box".
_SPARE_WORD = re.compile(r"(?<=\w) #(?!\S)|(?<=  )in (?=box)|(?<=slip) (?:number|no\.?)(?=  )", re.I)
_CYCLES_CALL = re.compile(r"\W*(Permutation|Cycles)[\[(]")

_Name = list[str]  # The words above one column.


class Header(NamedTuple):
    separator: str
    width: int
    value_column: int
    place_column: int | None
    unknown_columns: list[int]  # Their names say nothing to us.


def read_header(text: str, spec: DealSpec) -> Header | None:
    """None unless the line names exactly one column of values."""
    if len(text) > LONGEST_HEADING or _CYCLES_CALL.match(text):
        return None
    separator = next((mark for mark in _SEPARATORS if mark in text), " ")
    names = _column_names(text, separator, spec)
    if names is None:
        return None

    values = [column for column, name in enumerate(names) if _names_values(name, spec)]
    places = [column for column, name in enumerate(names) if _names_places(name, spec)]
    counters = [column for column, name in enumerate(names) if name and set(name) <= _COUNTER_WORDS]
    known = {*values, *places, *counters}
    unknown = [column for column, name in enumerate(names) if name and column not in known]

    if len(values) > 1 and separator != " ":
        raise Refusal(f"More than one column of {quoted(text)} could hold the {spec.value}s. Keep only one.")
    if not values and len(places) == 1:
        values = _guess_values(names, places[0], unknown, spec, spaced=separator == " ")
        unknown = [column for column in unknown if column not in values]
    if len(values) != 1:
        return None
    return Header(separator, len(names), values[0], _place_column(names, places, counters, spec), unknown)


def _column_names(text: str, separator: str, spec: DealSpec) -> list[_Name] | None:
    """None if the line is data or prose."""
    if separator == " ":
        text = text.lstrip("# ")  # numpy saves a header as "# box slip".
        text = _SPARE_WORD.sub("", text)
    written = [name.strip(' "') for name in _split(text, separator)]
    if _is_data(written, spec):
        return None
    names = [["number"] if name in _NUMBER_SIGNS and separator != " " else words(name) for name in written]
    if separator != " ":
        return names

    # Any title has spaces in it, so they part columns only among a few words that we know.
    said = set(words(text))
    if not said & spec.value_words:  # "Prisoner Box"
        said -= spec.vague_value_words
    only_known_words = said <= spec.known_words | _COUNTER_WORDS
    if len(names) == 4 and names[1] in _SECOND_WORDS and names[3] in _SECOND_WORDS:  # "Slip number  Box number"
        names = names[::2]
    if len(names) > _MOST_SPACED_COLUMNS or not only_known_words:
        return None
    is_one_name = len(names) == 2 and _mentions_values(names[0], spec) and names[1] in _SECOND_WORDS
    return names[:1] if is_one_name else names


def _is_data(written: list[str], spec: DealSpec) -> bool:
    """As in "slip,2,3,1", or in "box 1, slip 2", where each cell has a value inside it."""
    if any(spec.is_plainly_value(name) for name in written if name != "y"):  # A column y is not a yellow hat.
        return True
    return all(any(map(spec.is_plainly_value, cells(name))) for name in written if name)


def _mentions_values(name: _Name, spec: DealSpec) -> bool:
    return any(word in spec.value_words for word in name)


def _telling_words(name: _Name, spec: DealSpec) -> list[str]:
    if len(name) > _MOST_WORDS_IN_NAME:
        return []
    return [word for word in name if word in spec.known_words]


def _names_values(name: _Name, spec: DealSpec) -> bool:
    """The first telling word decides, as in "slip in box", but of just two words either does: "box contents"."""
    telling = _telling_words(name, spec)
    deciding = telling if len(name) == 2 else telling[:1]
    return _mentions_values(deciding, spec)


def _names_places(name: _Name, spec: DealSpec) -> bool:
    return bool(_telling_words(name, spec)) and not _names_values(name, spec)


def _guess_values(names: list[_Name], place: int, unknown: list[int], spec: DealSpec, *, spaced: bool) -> list[int]:
    """The column of values, or none, where only the places have a name that we know."""
    vague = [column for column, name in enumerate(names) if name and set(name) <= spec.vague_value_words]
    if vague:  # "Number,Box,Remarks"
        unknown = [column for column in unknown if not _REMARK_WORDS.intersection(names[column])]
    if len(unknown) == 1 and not spaced:  # "Zettel,box". Many words are rather a title with a comma.
        is_short = len(names[place]) + len(names[unknown[0]]) <= _MOST_WORDS_IN_GUESSED_PAIR
        return unknown if is_short else []
    if unknown:  # "Prisoner,Box,Tries", where "No." could well count the rows.
        vague = [column for column in vague if column in unknown]
    if not vague or "boxes" in names[place]:  # In "n,boxes" the second is the array, and the first its index.
        return []
    # "Box number" may be one name. If it is two, the columns come as they would with no header.
    may_be_one_name = place < vague[-1] and (spaced or len(names) == 2)
    return [] if may_be_one_name else vague[-1:]


def _place_column(names: list[_Name], places: list[int], counters: list[int], spec: DealSpec) -> int | None:
    """Best is "box" itself, then another word for it, such as "drawer", then a counter such as "id"."""
    for column in places:
        if spec.place in names[column]:
            return column
    if places:
        return places[0]
    return counters[-1] if counters else None  # In "row,id,slip", the first only counts the rows.


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.replace('"', " ").split()
    if '"' not in text or len(text) > csv.field_size_limit():
        return text.split(separator, LONGEST_HEADING)  # No header has more columns than that.
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def read_named_columns(rows: list[Row], header: Header, spec: DealSpec) -> Entries | None:
    """The columns that the header names. None if the rows are not laid out as it is."""
    separator = header.separator
    if header.width == 1:
        return None
    if separator != " " and separator not in rows[0].text:
        return _read_values_then_places(rows, header, spec)
    spec.check_size(len(rows))

    # R and pandas print row numbers with no name above them.
    has_row_numbers = separator == " " and len(rows[0].text.split()) == header.width + 1
    first_named = 1 if has_row_numbers else 0
    place_column = header.place_column
    if place_column is None:
        first_row = _split(rows[0].text, separator)[first_named:]
        place_column = _unknown_column_of_numbers(header, first_row)

    values = []
    places = []
    for row in rows:
        fields = _split(row.text, separator)[first_named:]
        if "".join(fields[header.width :]).strip():
            raise Refusal(f"Line {row.line:,} has more columns than the header: {quoted(row.text)}.")
        values.append(_field(fields, header.value_column, row.line, spec.value))
        if place_column is not None:
            places.append(_field(fields, place_column, row.line, spec.place))
    return Entries(values, places or None, lines=[row.line for row in rows], form=_FORM)


def _read_values_then_places(rows: list[Row], header: Header, spec: DealSpec) -> Entries | None:
    """Rows such as "2 1" below "slip, box", which without their header would be read the other way round."""
    if (header.width, header.value_column, header.place_column) != (2, 0, 1) or len(rows) == 1:
        return None
    pairs = [cells(row.text) for row in rows]
    if any(len(pair) != 2 for pair in pairs):
        return None
    values = [value for value, _ in pairs]
    places = [place for _, place in pairs]
    return Entries(values, places, lines=[row.line for row in rows], form=_FORM)


def _unknown_column_of_numbers(header: Header, fields: list[str]) -> int | None:
    """Numbers such as those under "Kiste" in "Kiste,slip" may be the places, and must not be passed over."""
    for column in header.unknown_columns:
        if column < len(fields) and is_whole_number(fields[column].strip(' "')):
            return column
    return None


def _field(fields: list[str], column: int, line: int, noun: str) -> str:
    text = fields[column].strip(' \t"') if column < len(fields) else ""
    if not text:
        raise Refusal(f"Line {line:,} has no {noun}.")
    # "3,0" and "3,00" are 3, but "3,000" may be three thousand.
    may_have_decimal_comma = "," in text and len(text) < _TOO_LONG_FOR_A_NUMBER and not text.endswith(",000")
    return re.sub(r",0+$", "", text) if may_have_decimal_comma else text
