"""A deal of hats, read from values, names or initials as people write them."""

import difflib
import re
import string
from collections.abc import Callable

from core.model.dealer import TypedDeal
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.settings import quoted
from core.parsing.cells import cells, is_whole_number, words
from core.parsing.cleaning import clean
from core.parsing.entries import Entries, order_by_place, understood
from core.parsing.layout import read_entries
from core.parsing.sheet import Sheet, bare_body, read_sheet
from core.parsing.spec import DealSpec
from core.puzzles.hat_games.colours import MAX_HATS, NAMES
from core.puzzles.hat_games.palette import (
    OTHER_INITIALS,
    OTHER_NAMES,
    Painted,
    colours_in_play,
    is_other_colour,
    is_our_colour,
    paint,
)

_MOST_CHARACTERS_PER_HAT = 40
_FEWEST_DIGITS_RUN_TOGETHER = 3  # "12" is more likely one hat than two.
_MISSPELLING_LIKENESS = 0.75  # On difflib's scale, where "bleu" is just so like "blue".

_OF_NAMED_PRISONERS = "in the order written"

_INITIALS = "".join(name[0] for name in NAMES)
_NAME_WITH_VALUE = re.compile("|".join(rf"{name} \({value}\)" for value, name in enumerate(NAMES)), re.I)  # "blue (2)"
_FILLER = re.compile(r"\b(?:colou?r (?=\d)|and (?=\w+\.?\s*+$))", re.I)  # "colour 12", "red and blue"
_NUMBERS_WITH_NAMES = re.compile(r"\d+ [a-z]+(?:(?:,|,? and) \d+ [a-z]+)+\.?", re.I)
_JOINED_BY_DASHES = re.compile(r"\w+([-/]\w+){2,}|[^\W\d]+[-/][^\W\d]+")  # "1-2-0" and "W/B", but not "1/2".


HATS = DealSpec(
    unit="hat",
    place="prisoner",
    value="hat",
    max_size=MAX_HATS,
    place_words=frozenset({"prisoner", "prisoners", "person", "player", "position", "place", "seat", "name"}),
    value_words=frozenset({"hat", "hats", "colour", "colours", "color", "colors", "wears", "value", "deal"}),
    vague_value_words=frozenset(),
    is_value=lambda cell: is_whole_number(cell) or is_our_colour(cell),
    is_unusual_value=is_other_colour,
    values_repeat=True,
)


def read_hats(
    text: str, prisoners: int | None, colours_for: Callable[[int], int], *, may_set_colours: bool = False
) -> TypedDeal:
    """`colours_for` gives the number of colours in play with so many prisoners. The deal may set another."""
    text = _drop_values_after_names(clean(text, HATS))
    sheet = read_sheet(_FILLER.sub("", text), HATS)
    entries = read_entries(bare_body(sheet, HATS), sheet, HATS, prisoners)
    if entries.places is None:
        _check_not_counts(text)
        entries = _split_joined_hats(entries, prisoners, colours_for, bracketed="[" in text)
    elif _are_names(entries.places):
        if sheet.header is None:
            _check_not_colours(entries.places, entries.values)
        entries = entries._replace(places=None, form=_OF_NAMED_PRISONERS)

    size = len(entries.values)
    HATS.check_size(size)  # Before `colours_for` is asked about it.
    colours = colours_for(prisoners or size)
    _check_title_is_not_a_hat(sheet, entries, colours)
    painted = paint(entries, colours, may_set_colours=may_set_colours)
    order, base = order_by_place(entries, HATS)
    HATS.check_size(size, prisoners)

    palette = f"{plural(painted.colours, 'colour')} {_by_name_or_value(entries.values)}"
    advice = _how_to_play_with_two(entries.values, painted) if may_set_colours else ""
    counted = "" if base is None else f"prisoners counted from {base}"
    deal = tuple(painted.hats[index] for index in order)
    said = understood(plural(size, "hat"), palette, painted.remark, advice, entries.form, counted, sheet.skipped)
    return TypedDeal(deal, said, colours=None if painted.colours == colours else painted.colours)


def _how_to_play_with_two(written: list[str], painted: Painted) -> str:
    """Whoever writes "W B B W" may well mean white and black."""
    uses_two_of_more = len(set(painted.hats)) == 2 < painted.colours
    if uses_two_of_more and not any(map(is_whole_number, written)):
        return "only two of them worn (to play with two, set colours to 2 and give the deal again)"
    return ""


def _drop_values_after_names(text: str) -> str:
    """Cellmates itself shows a hat as "blue (2)"."""
    if "(" not in text:
        return text
    return _NAME_WITH_VALUE.sub(lambda shown: shown[0].partition(" ")[0], text)


def _check_not_counts(text: str) -> None:
    """The numbers in "2 red, 1 blue" count hats or prisoners. They are not hats themselves."""
    if _NUMBERS_WITH_NAMES.fullmatch(text.strip()):
        raise Refusal("Those numbers could count hats or prisoners. Give each hat in turn, as in: red, red, blue.")


def _are_names(places: list[str]) -> bool:
    """Prisoners called Al and Bo have no numbers to be sorted by."""
    return not any(place[:1].isdecimal() for place in places)


def _check_not_colours(places: list[str], values: list[str]) -> None:
    """Pairs such as "red: 1, blue: 2" and "R: 1, B: 2" are the wrong way round. But Cy and Mr Brown are people."""
    in_full = [place for place in places if place.lower() in NAMES]
    if any(map(is_whole_number, values)):
        in_full += [place for place in places if place.lower() in OTHER_NAMES and not place.istitle()]
    wear_colours = all(len(value) > 1 and not is_whole_number(value) for value in values)  # "B: red, C: blue"
    if in_full or (all(map(HATS.may_be_value, places)) and not wear_colours):
        raise Refusal(f"Each pair must give the prisoner first, not {quoted((in_full or places)[0])}.")


def _split_joined_hats(
    entries: Entries, prisoners: int | None, colours_for: Callable[[int], int], *, bracketed: bool
) -> Entries:
    """Take apart W-B-R-W, 1201, WBRW and WBRW RRBW."""
    values = entries.values
    if sum(map(len, values)) > _MOST_CHARACTERS_PER_HAT * MAX_HATS:
        raise HATS.over_limit()
    if len(values) == 1:
        only = values[0]
        if _JOINED_BY_DASHES.fullmatch(only):
            return Entries(re.split("[-/]", only))
        if not bracketed and _may_be_a_digit_each(only, prisoners):  # A program's "[120]" is one hat.
            HATS.check_size(len(only))
            each_colour_is_one_digit = colours_for(len(only)) <= len(string.digits)
            if each_colour_is_one_digit:
                return Entries(list(only), form="one digit a hat")
    only_initials = all(len(cell) == 1 or _is_run_of_initials(cell) for cell in values)
    if only_initials and any(map(_is_run_of_initials, values)):
        return Entries(list("".join(values)), form="one letter a hat")
    return entries


def _may_be_a_digit_each(cell: str, prisoners: int | None) -> bool:
    if not cell.isdecimal() or len(cell) == 1:
        return False
    if prisoners:
        return len(cell) == prisoners
    return len(cell) >= _FEWEST_DIGITS_RUN_TOGETHER


def _is_run_of_initials(cell: str) -> bool:
    """Such as "WBRW", but not "or", which is the start of orange."""
    initials = _INITIALS + OTHER_INITIALS if cell.isupper() else _INITIALS  # "pik" is a misspelling.
    return not cell.lower().strip(initials) and not HATS.may_be_value(cell)


def _check_title_is_not_a_hat(sheet: Sheet, entries: Entries, colours: int) -> None:
    """A line that looks like those below it is more likely a wrong colour than a title: "purple" above "red"."""
    if not sheet.above or sheet.header or entries.places is not None:
        return
    title = sheet.above[-1]
    found = cells(title.text)
    speaks_of_the_puzzle = any(word in HATS.known_words for word in words(title.text))  # "My hats"
    is_r_column_name = found == ["x"]
    names_no_hat = entries.form == _OF_NAMED_PRISONERS and not any(map(HATS.may_be_value, found))
    if speaks_of_the_puzzle or is_r_column_name or names_no_hat:
        return
    as_wide_as_body = len(found) == len(cells(sheet.body[0].text))
    looks_like_body = as_wide_as_body and not is_whole_number(entries.values[0])
    wrong = [cell for cell in found if not HATS.may_be_value(cell)]
    if wrong and (looks_like_body or any(map(_resembles_a_colour, found))):
        raise Refusal(f"{quoted(wrong[0])} on line {title.line:,} is not a colour. {colours_in_play(colours)}")


def _resembles_a_colour(cell: str) -> bool:
    return bool(difflib.get_close_matches(cell.lower(), NAMES, cutoff=_MISSPELLING_LIKENESS))


def _by_name_or_value(values: list[str]) -> str:
    if all(map(is_whole_number, values)):
        return "by value"
    if any(map(is_whole_number, values)):
        return "by name and by value"
    return "by name"
