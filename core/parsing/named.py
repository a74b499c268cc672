"""Hats beside the names of those who wear them, with no header: "Alice: red" above "Dan: blue"."""

import re
import string
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import LONGEST_HEADING, Row, is_whole_number, words
from core.parsing.entries import Entries
from core.parsing.spec import DealSpec

_MOST_DIGITS_IN_HAT = 2  # "Mine: 120" is a label and three hats.

_WORD = r"(?:[^\W\d_][\u0300-\u036f]*+){1,30}+"  # An accent may be a character of its own.
_NAME = rf"""[ "]*+(?P<name>{_WORD}(?:(?:\. |[ "-]){_WORD}){{0,2}}?)"""  # "Al", "Mr. Brown"
_VALUE = r"""[ "]*+(?P<value>\w++)[."]*+"""
_MARKED = re.compile(
    rf'{_NAME}"?\s*+(?P<mark>[-=]?>|[:=]|- |(?<= )(?:wears|has|is) (?:an? )?)\s*+{_VALUE}(?: hat\.?)?[\s,;]*+'
)
_IN_COLUMNS = re.compile(rf'[\s|]*+{_NAME}"?(?P<mark> *+[,;|\t]| )\s*+{_VALUE}[\s,;|]*+')

# What a log says of a run, in the shape of a name and a hat: "Seed: 7".
_NOT_NAMES = frozenset(
    {"seed", "trial", "trials", "run", "round", "game", "puzzle", "strategy", "size", "count", "total", "result"}
    | {"title", "date", "author", "prisoners", "hat", "hats", "colour", "colours", "color", "colors", "value", "deal"}
)


class _Wearer(NamedTuple):
    name: str
    mark: str  # What stands between the name and the hat.
    value: str


def are_named_alike(text: str, last: str, spec: DealSpec) -> bool:
    """Whether a line has the shape of the deal's last line, which names a prisoner. One hat may be mistyped."""
    wearers = _wearers(text, spec)
    last_wearers = _wearers(last, spec)
    if not wearers or not last_wearers:
        return False
    one, other = wearers[0], last_wearers[0]
    if one.mark != other.mark or is_whole_number(one.value) != is_whole_number(other.value):
        return False
    if is_whole_number(other.value):
        return len(other.value) <= _MOST_DIGITS_IN_HAT
    if not one.mark and " " in one.name:  # "The whole team"
        return spec.may_be_value(one.value)
    return spec.may_be_value(one.value) or spec.may_be_value(other.value)


def read_named(rows: list[Row], spec: DealSpec) -> Entries | None:
    """The names are given as the places."""
    wearers = []
    lines = []
    for row in rows:
        found = _wearers(row.text, spec)
        if not found:
            _check_not_amid_names(row, rows, spec)
            return None
        wearers += found
        lines += [row.line] * len(found)
    names = [wearer.name for wearer in wearers]
    values = [wearer.value for wearer in wearers]
    if len(names) < 2:  # "Mine: red" is a label.
        return None
    if not _MARKED.match(rows[0].text) and _may_be_hats_two_to_a_line(names, values, spec):
        return None
    return Entries(values, places=names, lines=lines)


def _check_not_amid_names(row: Row, rows: list[Row], spec: DealSpec) -> None:
    first = rows[0].text
    last = rows[-1].text
    if not are_named_alike(first, last, spec):
        return
    names = [_wearers(text, spec)[0].name for text in (first, last)]
    if _MARKED.match(first) or not any(map(spec.may_be_value, names)):
        raise Refusal(f"Line {row.line:,} is not a name and one hat: {quoted(row.text.strip())}.")


def _wearers(text: str, spec: DealSpec) -> list[_Wearer]:
    """Empty unless they fill the line. Boxes have no names."""
    if not spec.values_repeat:
        return []
    matches = []
    end = 0
    while match := _MARKED.match(text, end):
        matches.append(match)
        end = match.end()
    if end < len(text):
        in_columns = _IN_COLUMNS.fullmatch(text) if len(text) < LONGEST_HEADING else None
        matches = [in_columns] if in_columns else []
    wearers = [_Wearer(match["name"], match["mark"].strip(" ").partition(" ")[0], match["value"]) for match in matches]
    return wearers if all(_may_be_a_wearer(wearer, spec) for wearer in wearers) else []


def _may_be_a_wearer(wearer: _Wearer, spec: DealSpec) -> bool:
    """Not "Seed: 7", "My hats", "Prisoner 1" or "Al red blue"."""
    name = words(wearer.name)
    if _NOT_NAMES.intersection(name) or wearer.value.lower() in spec.known_words:
        return False
    if not wearer.mark and len(name) > 1 and spec.may_be_value(name[-1]):
        return False
    return not set(name) <= spec.known_words


def _may_be_hats_two_to_a_line(names: list[str], values: list[str], spec: DealSpec) -> bool:
    """Only a space or a comma parts the columns. "W B" above "X R" has a mistake, but "Al red" above "Cy red" none."""
    if "".join(names) == string.ascii_uppercase[: len(names)]:  # Prisoners A, B and C.
        return False
    like_hats = [name for name in names if spec.may_be_value(name)]
    if not all(name.istitle() and len(name) > 1 for name in like_hats):
        return True
    if any(map(spec.is_unusual_value, like_hats)) and len(names) == 2:  # "Black White" above "Blak White"
        return True
    repeats = len(set(names)) < len(names)
    return repeats or 2 * len(like_hats) > len(names) or not any(map(spec.may_be_value, values))
