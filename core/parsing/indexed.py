"""An array that a program printed one element at a time: "boxes[0] = 2", "p(1) == 3" or "[0] => 2"."""

import re

from core.model.errors import Refusal
from core.model.settings import quoted
from core.parsing.cells import Row, words
from core.parsing.entries import Entries
from core.parsing.spec import DealSpec

_ELEMENT = re.compile(
    r""" [\s,;]*+
    (?P<name> \$? [^\W\d]{1,30}+ (?: (?:[ .]|->) [^\W\d]{1,30}+ ){0,3}+ )?    # "boxes", "self.boxes", "Value at index"
    (?:
          \d{0,3}+ [ ]? [\[({]{1,2}+ [ "]*+ (?P<bracketed>\d++) [ "]*+ [\])}]{1,2}+   # "[0]", "(1)", "[[1]]", "_{1}"
        | (?P<joined>\d++)                                                      # "a_1", "P1"
        | [ ]\#?[ ]? (?P<spaced>\d++)                                           # "Index 0", "Box #1"
    )
    \s*+ (?: [-=]?> | := | <- | ={1,3} | : | is\b ) \s*+
    "? (?P<value> [^\s,;"()\[\]{}]++ ) "?
    """,
    re.X,
)
_PUNCTUATION = ' \t,;."()[]{}'
_INVERSE_NAME = re.compile(r"box_?(of|for)|where|location|positions?$|pos$|inv(erse)?$")
_INDEX_WORDS = frozenset({"index", "element", "item"})


def indexed_name(text: str, spec: DealSpec) -> str | None:
    """The name of the array, which may be empty. None unless the line holds only its elements."""
    elements = _elements(text, spec)
    return _name(elements[0]) if elements else None


def read_indexed(rows: list[Row], spec: DealSpec) -> Entries | None:
    """Each index is a place. A program may count those from 0, and yet its slips from 1."""
    elements: list[re.Match[str]] = []
    lines = []
    for row in rows:
        if not row.text.strip(_PUNCTUATION):  # PHP gives its brackets lines of their own.
            continue
        found = _elements(row.text, spec)
        if not found:
            _check_no_array_is_interrupted(elements, row)
            return None
        elements += found
        lines += [row.line] * len(found)
    if not elements:
        return None
    _check_one_array(elements)
    _check_not_inverse(elements[0], spec)

    places = [element["bracketed"] or element["joined"] or element["spaced"] for element in elements]
    values = [element["value"].removesuffix(".") for element in elements]
    form = f"pairs of {spec.place} and {spec.value}"
    return Entries(values, places, lines, form, form_with_row_numbers=f"{form}, each index taken as a row number")


def _elements(text: str, spec: DealSpec) -> list[re.Match[str]]:
    """Empty unless they fill the line."""
    elements = []
    in_outer_bracket = re.match(r" *+[({] *+(?=\[|[^\W\d])", text)  # "( [0] => 2 [1] => 1 )"
    end = in_outer_bracket.end() if in_outer_bracket else 0
    while (element := _ELEMENT.match(text, end)) and _is_index(element, spec):
        elements.append(element)
        end = element.end()
    return [] if text[end:].strip(_PUNCTUATION) else elements


def _is_index(element: re.Match[str], spec: DealSpec) -> bool:
    """Without brackets, the name must say so: "Seed 7: 2" is no element, and "Slip 1: 2" may mean box 2."""
    if element["bracketed"]:
        return True
    name = _name(element)
    said = set(words(name))
    if not spec.values_repeat and said & (spec.value_words | spec.vague_value_words) and not said & _INDEX_WORDS:
        return False
    if element["joined"]:
        return name.endswith("_") or len(name) == 1 or name in spec.known_words
    last_word = name.rpartition(" ")[2]
    return last_word in _INDEX_WORDS or name in spec.known_words


def _name(element: re.Match[str]) -> str:
    return (element["name"] or "").lower()


def _check_no_array_is_interrupted(elements: list[re.Match[str]], row: Row) -> None:
    if len(elements) > 1 and elements[0]["bracketed"] and _name(elements[0]):
        example = quoted(elements[0][0].strip())
        raise Refusal(f"Line {row.line:,} is not of the form {example}: {quoted(row.text.strip())}.")


def _check_not_inverse(element: re.Match[str], spec: DealSpec) -> None:
    """An array such as "box_of[slip]" gives the box of each slip."""
    if element["bracketed"] and not spec.values_repeat and _INVERSE_NAME.match(_name(element)):
        raise Refusal(
            f"In {quoted(element[0].strip())}, the index may be the slip or the box. "
            "Write two columns under the header slip,box or box,slip."
        )


def _check_one_array(elements: list[re.Match[str]]) -> None:
    first = _name(elements[0])
    for name in map(_name, elements):
        if name != first:
            raise Refusal(f"Both {quoted(first)} and {quoted(name)} could be the deal. Keep only one.")
