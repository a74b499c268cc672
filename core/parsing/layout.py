"""How the values of a typed deal are laid out: as a list, as pairs, or in rows and columns."""

import re
from collections import Counter

from core.model.errors import Refusal
from core.model.numerals import listed, plural
from core.model.settings import quoted
from core.parsing.sheet import Entries, Row, Sheet, named_columns, words
from core.parsing.text import Kind, cells, numbers, whole

_SHORTENED = re.compile(r"\.\.|[…⋮⋯]|<< ?\d+ ?>>|reached getOption|more (?:items|rows)")
_LABEL = re.compile(r' *+"?[^\W\d][\w ()]{0,40}+"? ?(?::=|<-|=|:)(?!>)')
_R_LABEL = re.compile(r" *+\[(\d{1,7})\](?= +[^\s\[])")
_ARROW = re.compile(r"[-=|]{0,3}>|[:=]")
_GAP = re.compile(r'[\w.][\s"]*+[,;][\s"]*+[,;][\s,;"]*+[\w.]')
_TAB_GAP = re.compile(r"\w\t\t++\w")
_GROUP = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")


def body_of(sheet: Sheet, kind: Kind) -> list[Row]:
    """The rows without a label in front, once they are known to be whole."""
    rows = list(sheet.body)
    if sheet.header and sheet.header.width > 1 and sheet.header.separator != " ":
        return rows  # Other columns may hold any text.
    if len(rows) != 2 or not _LABEL.match(rows[1].text):
        label = _LABEL.match(rows[0].text)
        if label and not any(map(kind.is_value, cells(label[0].rstrip(":=<-")))):
            rows[0] = Row(rows[0].line, rows[0].text[label.end() :])
    text = "\n".join(row.text for row in rows)
    if found := _SHORTENED.search(text):
        raise Refusal(
            f"The printout was shortened at {quoted(found[0])}, so some of the deal is missing. "
            "Print all of it (in numpy, with .tolist()) or save it to a file."
        )
    if "(" not in text and ")" in text:  # A numbered list: "1) red".
        return [Row(row.line, re.sub(r"^( *+\d++)\)", r"\1 ", row.text)) for row in rows]
    for opening, closing in ("()", "[]", "{}"):
        if text.count(opening) != text.count(closing):
            raise Refusal(f"The brackets {opening} and {closing} do not pair up. Was the whole deal copied?")
    return rows


def groups(text: str) -> list[list[str]] | None:
    """The cells of each innermost bracket, if nothing stands outside those."""
    if text.lstrip(' \t\n"')[:1] not in ("(", "[", "{") or _GROUP.sub("", text).strip(' \t\n,;."()[]{}'):
        return None
    return [cells(group) for group in _GROUP.findall(text)]


def check_no_gap(text: str) -> None:
    """An empty place in a list would move every later value."""
    gap = _GAP.search(text)
    if not gap and "\t\t" in text and re.search(r"\w\t\w", text):
        gap = _TAB_GAP.search(text)
    if gap:
        raise Refusal(f"A value is missing after position {len(cells(text[: gap.start() + 1])):,}.")


def read_entries(rows: list[Row], sheet: Sheet, kind: Kind, prisoners: int | None) -> Entries:
    entries = sheet.header and named_columns(rows, sheet.header, kind)
    if not entries:
        text = "\n".join(row.text for row in rows)
        if _R_LABEL.match(text):
            entries = _r_printout(rows)
        elif labelled := _labelled_rows(rows, kind):
            entries = labelled
        elif ">" in text or ":" in text or "=" in text or _in_sentences(text, kind):
            entries = _pairs(text, kind)
        else:
            entries = _table(_grid(rows, text, kind), bool(sheet.above), kind, prisoners)
    if not entries.values:
        raise Refusal("The deal is empty.")
    kind.check_size(len(entries.values), None)
    return entries


def _r_printout(rows: list[Row]) -> Entries:
    values: list[str] = []
    for row in rows:
        label = _R_LABEL.match(row.text)
        if label and int(label[1]) != len(values) + 1:
            raise Refusal(
                f"Line {row.line:,} starts at [{label[1]}], where [{len(values) + 1}] is due. "
                "Was the whole printout copied?"
            )
        values += cells(row.text[label.end() if label else 0 :])
    return Entries(values, [])


def _labelled_rows(rows: list[Row], kind: Kind) -> Entries | None:
    """A table on its side, with the names in front."""
    if len(rows) > 2:
        return None
    known = kind.place_words | kind.value_words
    labels, grid = [], []
    for row in rows:
        found = cells(re.sub("[:=]", " ", row.text, count=1))
        start = next((index for index, cell in enumerate(found[:5]) if kind.is_value(cell)), 0)
        labels.append(set(words(" ".join(found[:start]))))
        grid.append(found[start:])
        if not labels[-1] or ">" in row.text or not all(map(kind.is_value, found[start : start + 3])):
            return None
    if len(rows) == 1:
        return Entries(grid[0], []) if labels[0] <= known and labels[0] & kind.value_words else None
    if labels[0] == labels[1] or (kind.repeats and not (labels[0] | labels[1]) & known):
        return None
    if len(grid[0]) != len(grid[1]):
        raise Refusal(f"The two rows differ in length: {len(grid[0]):,} and {len(grid[1]):,}.")
    if labels[0] & kind.value_words or (labels[1] & kind.place_words and not labels[1] & kind.value_words):
        return Entries(grid[0], [], grid[1], f"two rows, {kind.value} above {kind.place}")
    return Entries(grid[1], [], grid[0], f"two rows, {kind.place} above {kind.value}")


def _in_sentences(text: str, kind: Kind) -> bool:
    """ "Box 1: slip 2", or "Prisoner 1 wears red"."""
    return cells(text[:40].lower())[:1] == [kind.place]


def _pairs(text: str, kind: Kind) -> Entries:
    found = cells(_ARROW.sub(" > ", text))
    if _in_sentences(text, kind):
        known = kind.place_words | kind.value_words | {"has", "is"}
        found = [cell for cell in found if cell.lower() not in known]
        if ">" not in found:
            found = [cell for at in range(0, len(found), 2) for cell in (found[at], ">", *found[at + 1 : at + 2])]
    for start in range(0, len(found), 3):
        pair = found[start : start + 3]
        if len(pair) < 3 or pair[1] != ">" or pair.count(">") > 1:
            near = quoted(" ".join(pair).replace(">", "->"))
            raise Refusal(f"Pair {start // 3 + 1:,} is not of the form {kind.place} -> {kind.value}: {near}.")
    return Entries(found[2::3], [], found[::3], f"pairs of {kind.place} and {kind.value}")


def _grid(rows: list[Row], text: str, kind: Kind) -> list[tuple[int, list[str]]]:
    """The cells of each row, with its line."""
    nested = groups(text)
    if nested is None and (bracket := re.search(r"[\[({]", text)):
        near = quoted(text[max(0, bracket.start() - 10) : bracket.start() + 40])
        raise Refusal(f"Part of the deal is inside brackets and part is outside: {near}.")
    if len(rows) == 1 or nested:
        check_no_gap(text)
    if (";" in text or "\t" in text) and ",0" in text and not re.search(r',(?!00?(?![^;\t\n"]))', text):
        return [(row.line, cells(re.sub(",0+", "", row.text))) for row in rows]  # A decimal comma.
    if nested and len(nested) > 1:
        return [(0, group) for group in nested]
    if len(rows) == 1 and ";" in text.strip(" ;"):
        parts = [cells(part) for part in re.findall(r'[^;\s,"][^;]*', text)]
        if any(len(part) > 1 for part in parts):  # MATLAB's rows, or else decimal commas.
            if len({len(part) for part in parts if part}) > 1 and (odd := re.search(r"(?<!\d)\d++,\d+", text)):
                raise Refusal(f"{quoted(odd[0])} is not a whole number. Use one kind of separator.")
            return [(0, part) for part in parts if part]
    if nested:  # Inside one bracket, a line may break anywhere; only a textbook's two rows mean more.
        textbook = len(rows) == 2 and not kind.repeats and "," not in text
        if not textbook:
            return [(0, nested[0])]
    return [(row.line, found) for row in rows if (found := cells(row.text))]


def _counts(column: list[str]) -> bool:
    """Whether these run 0, 1, 2... or 1, 2, 3..."""
    first = whole(column[0])
    return first in (0, 1) and all(whole(cell) == number for number, cell in enumerate(column, first or 0))


def _table(grid: list[tuple[int, list[str]]], titled: bool, kind: Kind, prisoners: int | None) -> Entries:
    """Rows that nothing names: two columns, two rows, or a list that runs over several lines."""
    if len(grid) > 2 and grid[0][1] == ["0"] and grid[1][1][:1] == ["0"] and {len(r) for _, r in grid[1:]} == {2}:
        grid = grid[1:]  # pandas calls an unnamed column 0.
    rows = [row for _, row in grid]
    lines = [line for line, _ in grid] if len(grid) > 1 and grid[0][0] else []
    flat = [cell for row in rows for cell in row]
    widths = Counter(map(len, rows))
    if len(rows) < 2 or len(rows) == widths[1]:
        return Entries(flat, lines)
    as_list = Entries(flat, [line for line, row in grid for _ in row] if lines else [], how="read row by row")
    # As a list, the slips would all differ; in pairs, nearly every number comes twice.
    if prisoners == len(flat) if kind.repeats else 4 * len(set(flat)) > 3 * len(flat):
        return as_list
    width = widths.most_common(1)[0][0]
    if len(widths) > 1:
        if width == 1 or (width == 2 and any(whole(row[0]) is not None for row in rows if row)):
            odd = next(index for index, row in enumerate(rows) if len(row) != width)
            place = f"Line {lines[odd]:,}" if lines else f"Row {odd + 1:,}"
            raise Refusal(f"{place} has {plural(len(rows[odd]), 'value')}, not {width}: {quoted(' '.join(rows[odd]))}.")
        if len(rows) == 2 and not kind.repeats:
            raise Refusal(f"The two rows differ in length: {len(rows[0]):,} and {len(rows[1]):,}.")
        return as_list
    if width == 0:
        return as_list
    columns = [list(column) for column in zip(*rows, strict=True)] if width <= 3 else []
    if width == 2 and len(rows) == 2 and kind.repeats and all(map(str.isdecimal, flat)):
        if prisoners != 2 and not titled:
            raise Refusal("Two rows of two numbers could be two hats or four. Write the hats on one line.")
    elif len(rows) == 2 and (_counts(rows[0]) if kind.repeats else width != 2 or rows[0] == rows[1]):
        return Entries(rows[1], [], rows[0], f"two rows, {kind.place} above {kind.value}")
    if width == 2:
        if whole(columns[0][0]) is not None or not kind.repeats:
            return Entries(columns[1], lines, columns[0], f"two columns, {kind.place} then {kind.value}", True)
        if whole(columns[1][0]) is not None:
            return Entries(columns[0], lines, columns[1], f"two columns, {kind.value} then {kind.place}")
    if width == 3 and _counts(columns[0]) and (not kind.repeats or len(set(columns[1])) == len(rows)):
        return Entries(columns[2], lines, columns[1], f"three columns: row number, {kind.place}, {kind.value}")
    return as_list


def check_each_once(found: list[int], base: int, noun: str = "") -> None:
    """Refuse unless these are the numbers from `base` on, in some order."""
    wanted = range(base, base + len(found))
    present = set(found)
    missing = [number for number in wanted if number not in present]
    if not missing:
        return
    repeated = [(number, times) for number, times in Counter(found).items() if times > 1]
    faults = [f"{number} appears {'twice' if times == 2 else f'{times:,} times'}" for number, times in repeated[:3]]
    if outside := present.difference(wanted):
        faults.append(f"{min(outside)} is out of range")
    named = [*map(str, missing[:3]), *([f"{len(missing) - 3:,} more"] if len(missing) > 3 else [])]
    faults.append(f"{listed(named)} {'is' if len(missing) == 1 else 'are'} missing")
    raise Refusal(f"The deal must have each {noun} from {base} to {wanted[-1]} once, but {listed(faults)}.")


def in_order(entries: Entries, kind: Kind) -> tuple[list[int], int | None]:
    """Which entry belongs to each place in turn, and the number of the first place if they were written."""
    order = list(range(len(entries.values)))
    if entries.places is None:
        return order, None
    places = numbers(entries.places, kind, entries.lines)
    base = 0 if 0 in places else 1
    check_each_once(places, base, kind.place)
    return sorted(order, key=places.__getitem__), base


def understood(*parts: str) -> str:
    return ", ".join(filter(None, parts))
