"""Cells that nothing names: a list on one line or several, two rows, or two or three columns."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.settings import quoted
from core.parsing.cells import Row, bracket_groups, cells, check_no_gap, is_whole_number, text_of, whole_number
from core.parsing.entries import Entries
from core.parsing.spec import DealSpec

# In a list all the slips differ, and beside their boxes half of the cells do. Between those is room for mistakes.
_DISTINCT_SHARE_OF_A_LIST = 0.75

_USUAL_HATS = frozenset({0, 1, 2})

_QUOTED_BEFORE_BRACKET = 10  # In characters.
_QUOTED_FROM_BRACKET = 40

_OPENING_BRACKET = re.compile(r"[\[({]")
_SEPARATING_COMMA = re.compile(r',(?!00?(?![^;\t\n"]))')  # Any but that of a cell such as "2,0" or "2,00".
_BETWEEN_SEMICOLONS = re.compile(r'[^;\s,"][^;]*')
_DECIMAL_COMMA_NUMBER = re.compile(r"(?<!\d)\d++,\d+")


class _Grid(NamedTuple):
    rows: list[list[str]]
    lines: Sequence[int] = ()  # Of each row, or empty where brackets or semicolons made the rows.

    def flat(self) -> list[str]:
        return [cell for row in self.rows for cell in row]

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def widths(self) -> Counter[int]:
        return Counter(map(len, self.rows))


def read_table(rows: list[Row], spec: DealSpec, prisoners: int | None, *, title: str) -> Entries:
    """Try each shape in turn. What has none of them is a list that runs over several lines."""
    grid = _without_pandas_header(_split_into_grid(rows, spec))
    if len(grid.rows) < 2 or not any(grid.rows):
        return Entries(grid.flat())
    if set(grid.widths()) == {1}:
        return Entries(grid.column(0), lines=grid.lines)
    if _is_plainly_a_list(grid, spec, prisoners):
        return _read_row_by_row(grid)
    if len(grid.widths()) > 1:
        _check_not_a_damaged_table(grid, spec)
        return _read_row_by_row(grid)
    if _is_two_hats_or_four(grid, spec) and prisoners != 2 and not title:
        raise Refusal("Two rows of two numbers could be two hats or four. Write the hats on one line.")
    if table := _read_two_rows(grid, spec) or _read_two_columns(grid, spec):
        return table
    has_a_prisoner_a_row = prisoners == len(grid.rows)
    if _may_be_hats_three_to_a_line(grid, spec) and not has_a_prisoner_a_row and not _names_three_columns(title):
        return _read_row_by_row(grid)
    return _read_three_columns(grid, spec) or _read_row_by_row(grid)


def _split_into_grid(rows: list[Row], spec: DealSpec) -> _Grid:
    """Inner brackets make the rows, or else semicolons on a single line, or else the lines."""
    text = text_of(rows)
    groups = bracket_groups(text)
    if groups is None:
        _check_no_bracket(text)
    if len(rows) == 1 or groups:
        check_no_gap(text)

    if _has_decimal_commas(text):
        without_decimals = [cells(re.sub(",0+", "", row.text)) for row in rows]
        return _Grid(without_decimals, [row.line for row in rows])
    if groups and len(groups) > 1:  # "[[1, 2], [2, 1]]"
        return _Grid(groups)
    if len(rows) == 1 and (matlab_rows := _matlab_rows(text)):
        return _Grid(matlab_rows)
    # Inside one bracket a line may break anywhere, unless it is a textbook's "(1 2 3" above "2 3 1)".
    may_be_textbook_rows = len(rows) == 2 and not spec.values_repeat and "," not in text
    if groups and not may_be_textbook_rows:
        return _Grid(groups)
    filled = {row.line: found for row in rows if (found := cells(row.text))}
    return _Grid(list(filled.values()), lines=list(filled))


def _check_no_bracket(text: str) -> None:
    if bracket := _OPENING_BRACKET.search(text):
        start = max(0, bracket.start() - _QUOTED_BEFORE_BRACKET)
        end = bracket.start() + _QUOTED_FROM_BRACKET
        raise Refusal(f"Part of the deal is inside brackets and part is outside: {quoted(text[start:end])}.")


def _has_decimal_commas(text: str) -> bool:
    """Much of Europe saves 2 3 1 as "2,0;3,0;1,0"."""
    has_other_separator = ";" in text or "\t" in text
    return has_other_separator and ",0" in text and not _SEPARATING_COMMA.search(text)


def _matlab_rows(text: str) -> list[list[str]] | None:
    """The rows of "[1 2 3; 2 3 1]". None for "2; 3; 1", which is a plain list."""
    if ";" not in text.strip(" ;"):
        return None
    parts = map(cells, _BETWEEN_SEMICOLONS.findall(text))
    rows = [part for part in parts if part]
    widths = set(map(len, rows))
    if widths <= {1}:
        return None
    if len(widths) > 1 and (decimal := _DECIMAL_COMMA_NUMBER.search(text)):  # "1,5;2;3"
        raise Refusal(f"{quoted(decimal[0])} is not a whole number. Use one kind of separator.")
    return rows


def _without_pandas_header(grid: _Grid) -> _Grid:
    """pandas calls an unnamed column 0, and counts the rows from 0: ",0" above "0,2" and "1,1"."""
    if len(grid.rows) <= 2 or grid.rows[0] != ["0"]:
        return grid
    rest = _Grid(grid.rows[1:], grid.lines[1:])
    is_numbered_column = set(rest.widths()) == {2} and rest.rows[0][0] == "0"
    return rest if is_numbered_column else grid


def _is_plainly_a_list(grid: _Grid, spec: DealSpec, prisoners: int | None) -> bool:
    """No cells are left to be places: there is one for each prisoner, or they differ, as in "2 3 1" above "5 4 6"."""
    found = grid.flat()
    if spec.values_repeat:
        return len(found) == prisoners
    return len(set(found)) > _DISTINCT_SHARE_OF_A_LIST * len(found)


def _check_not_a_damaged_table(grid: _Grid, spec: DealSpec) -> None:
    """Rows of several widths may be a wrapped list, or else a table with a cell too few or too many."""
    usual_width = grid.widths().most_common(1)[0][0]
    has_numbered_rows = usual_width == 2 and any(is_whole_number(row[0]) for row in grid.rows if row)
    if usual_width == 1 or has_numbered_rows:  # "1,2" above "2" and "3,1"
        index = next(index for index, row in enumerate(grid.rows) if len(row) != usual_width)
        odd_row = grid.rows[index]
        which = f"Line {grid.lines[index]:,}" if grid.lines else f"Row {index + 1:,}"
        raise Refusal(f"{which} has {plural(len(odd_row), 'value')}, not {usual_width}: {quoted(' '.join(odd_row))}.")
    if len(grid.rows) == 2 and not spec.values_repeat:  # "1 2 3" above "2 1"
        check_equal_length(*grid.rows)


def check_equal_length(upper: list[str], lower: list[str]) -> None:
    if len(upper) != len(lower):
        raise Refusal(f"The two rows differ in length: {len(upper):,} and {len(lower):,}.")


def _is_two_hats_or_four(grid: _Grid, spec: DealSpec) -> bool:
    """As in "0 1" above "1 0". Only a title or the number of prisoners makes these two columns."""
    is_two_by_two = len(grid.rows) == 2 and len(grid.rows[0]) == 2
    return spec.values_repeat and is_two_by_two and all(map(str.isdecimal, grid.flat()))


def _read_two_rows(grid: _Grid, spec: DealSpec) -> Entries | None:
    """The places above their values: "1 2 3" above "2 3 1"."""
    if len(grid.rows) != 2 or _is_two_hats_or_four(grid, spec):
        return None
    upper, lower = grid.rows
    if spec.values_repeat:
        places_are_above = _counts_up(upper)  # Any other row may be hats too.
    else:
        may_be_two_columns = len(upper) == 2 and upper != lower  # As columns, "1 2" twice would give box 1 twice.
        places_are_above = not may_be_two_columns
    if not places_are_above:
        return None
    return Entries(lower, places=upper, form=f"two rows, {spec.place} above {spec.value}")


def _read_two_columns(grid: _Grid, spec: DealSpec) -> Entries | None:
    """Rows such as "1,red". The place comes first, unless only the second can be one, as in "red,1"."""
    if len(grid.rows[0]) != 2:
        return None
    left = grid.column(0)
    right = grid.column(1)
    if is_whole_number(left[0]) or not spec.values_repeat:
        form = f"two columns, {spec.place} then {spec.value}"
        return Entries(right, left, grid.lines, form, form_with_row_numbers="the first column taken as row numbers")
    if is_whole_number(right[0]):
        return Entries(left, places=right, lines=grid.lines, form=f"two columns, {spec.value} then {spec.place}")
    return None


def _may_be_hats_three_to_a_line(grid: _Grid, spec: DealSpec) -> bool:
    """In "1 2 0" above "2 1 1", what would number the rows and the prisoners is no larger than the usual hats."""
    if not spec.values_repeat or len(grid.rows[0]) != 3 or not all(map(is_whole_number, grid.flat())):
        return False
    if len(grid.rows) > 2 and _counts_up(grid.column(1)):  # Too orderly for chance.
        return False
    return {whole_number(cell) for cell in grid.column(0) + grid.column(1)} <= _USUAL_HATS


def _names_three_columns(title: str) -> bool:
    """A header in words that we do not know: "Nr,Wer,Hut"."""
    return len(re.split("[,;\t]", title)) == 3 and len(cells(title)) > 1


def _read_three_columns(grid: _Grid, spec: DealSpec) -> Entries | None:
    """Two columns behind one that counts the rows: "0,2,1" above "1,1,3" and "2,3,2"."""
    if len(grid.rows[0]) != 3 or not _counts_up(grid.column(0)):
        return None
    places = grid.column(1)
    if spec.values_repeat and len(set(places)) < len(places):  # Hats, three to a line, that count up by chance.
        return None
    form = f"three columns: row number, {spec.place}, {spec.value}"
    return Entries(grid.column(2), places, lines=grid.lines, form=form)


def _read_row_by_row(grid: _Grid) -> Entries:
    lines = []
    for index, line in enumerate(grid.lines):
        lines += [line] * len(grid.rows[index])
    return Entries(grid.flat(), lines=lines, form="read row by row")


def _counts_up(found: list[str]) -> bool:
    """Whether these run 0, 1, 2... or 1, 2, 3..."""
    first = whole_number(found[0])
    if first is None or first not in (0, 1):
        return False
    return all(whole_number(cell) == number for number, cell in enumerate(found, first))
