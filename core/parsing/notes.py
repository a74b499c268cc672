"""What stands below a deal: a spreadsheet's total, or the rest of a program's log."""

import re
from itertools import pairwise

from core.parsing.cells import LONGEST_HEADING, Row, cells, starts_with_letter, words
from core.parsing.indexed import indexed_name
from core.parsing.spec import DealSpec

_MOST_NOTES = 40
_FEWEST_WORDS_IN_SENTENCE = 3  # Two may be mistyped hats.

_NOTE = re.compile(r'[ \t,;"]*+(# |// |(total|sum|notes?|source|generated|exported|printed|page|end)\b)', re.I)
_OUTCOME = re.compile(
    r"""\W*+ ( results? | outcome | success\w* | fail\w* | w[io]n | wins | lost | done | finished | escaped
             | surviv\w+ | every(one|body) | nobody | all | longest | cycles? | elapsed | time ) \b""",
    re.I | re.X,
)
_TELLS_OF_A_TURN = re.compile(r"\W*+prisoner #?\d++:? (open|f[io]u?nd|fail|succe|tri|say|said|call|guess|pass)", re.I)
_CUT_SHORT = re.compile(r"^\W*?(\.\.|…)|more (items|rows)|omitted|truncated", re.I)  # Part of the deal is missing.
_TELLS_OF_CYCLES = re.compile(r"\W*+(cycles ?:|cycle (lengths|sizes|type)|longest)", re.I)
_SCORE = re.compile(r"\W*+\d++(/\d+| (out )?of \d+| prisoners) ", re.I)  # "3 of 6 escaped"


def without_notes(rows: list[Row]) -> list[Row]:
    """Those before notes such as "Total,21". The first row is never one."""
    earliest = max(1, len(rows) - _MOST_NOTES)
    end = len(rows)
    while end > earliest and _NOTE.match(rows[end - 1].text):
        end -= 1
    return rows[:end]


def without_prose(body: list[Row], spec: DealSpec) -> list[Row]:
    """The rows before a log goes on in words. No data may follow, or half of a deal could pass for all of it."""
    start = len(body)
    while start > 1 and _may_be_prose(body[start - 1].text, spec):
        start -= 1
    for index in range(start, len(body)):
        if _opens_prose(body[index].text, body[index - 1].text, spec):
            return body[:index]
    return body


def _may_be_prose(text: str, spec: DealSpec) -> bool:
    """Words, perhaps with a number here and there, as in "3 of 6 escaped". A list must be of a turn or a result."""
    if _NOTE.match(text) or _TELLS_OF_A_TURN.match(text) or _TELLS_OF_CYCLES.match(text):
        return True
    if len(text) > LONGEST_HEADING or _CUT_SHORT.search(text) or indexed_name(text, spec) is not None:
        return False
    found = cells(re.sub("[:=>]", " ", text))
    if not any(_is_word(cell, spec) for cell in found):
        return False
    has_bracketed_number = re.search(r"[(\[{]\d++[)\]}]", text)  # "Cycle: (6)"
    has_list = any(spec.may_be_value(one) and spec.may_be_value(other) for one, other in pairwise(found))
    return not (has_list or has_bracketed_number or _is_entry(found, spec) or _gives_more_values(text, spec))


def _is_entry(found: list[str], spec: DealSpec) -> bool:
    """It starts with our word for a place or a value, and holds a value: "Box 3 holds slip 1", "Deal: 231"."""
    return found[0].lower() in spec.known_words and any(map(spec.may_be_value, found))


def _gives_more_values(text: str, spec: DealSpec) -> bool:
    """As in "More hats: WBRW"."""
    label, _, rest = text.partition(":")
    return bool(spec.value_words.intersection(words(label))) and len(cells(rest)) == 1


def _opens_prose(text: str, above: str, spec: DealSpec) -> bool:
    """A line that cannot be the deal's last entry with a mistake in it, as "Eve: bleu" below "Dan: red" can."""
    is_heading = text.rstrip().endswith(":") or text.lstrip().startswith(("==", "**", "--"))  # "=== Result ==="
    if _OUTCOME.match(text) or _TELLS_OF_A_TURN.match(text) or _SCORE.match(text):
        return True
    if is_heading:  # But "Eve:" below "Dan: red" lacks her hat.
        return ":" not in above or bool(set(words(above)) & spec.value_words)
    # Below entries that have words themselves, a sentence may be one more of them.
    unlabelled = above.rpartition(":")[2] if set(words(above)) & spec.value_words else above
    if any(_is_word(cell, spec) for cell in cells(unlabelled[:LONGEST_HEADING])):
        return False
    if any(map(spec.is_plainly_value, cells(text))):  # "and the last is red"
        return False
    return len(text.split()) >= _FEWEST_WORDS_IN_SENTENCE or text.rstrip().endswith("!")


def _is_word(cell: str, spec: DealSpec) -> bool:
    return starts_with_letter(cell) and not spec.may_be_value(cell)
