"""A deal of hats, read from values, names or initials as people write them."""

import difflib
import re
from collections.abc import Callable

from core.model.errors import Refusal
from core.model.numerals import listed, plural
from core.model.puzzle import TypedDeal
from core.model.settings import quoted
from core.parsing.layout import body_of, in_order, read_entries, understood
from core.parsing.sheet import Entries, Sheet, read_sheet, words
from core.parsing.text import Kind, cells, tidy, where, whole
from core.puzzles.hat_games.colours import MAX_HATS, NAMES

_INITIALS = "".join(name[0] for name in NAMES)
_SHOWN = re.compile("|".join(rf"{name} \({value}\)" for value, name in enumerate(NAMES)), re.I)  # "blue (2)"

_FILLER = re.compile(r"\b(?:colou?r (?=\d)|and (?=\w+\.?\s*+$))", re.I)  # "colour 12", "red and blue"


def _named(cell: str, colours: int = len(NAMES)) -> list[int]:
    """The colours whose names begin so."""
    start = cell.lower().removesuffix(".")
    return [value for value, name in enumerate(NAMES[:colours]) if start and name.startswith(start)]


def _is_run(cell: str) -> bool:
    """Initials run together."""
    return not cell.lower().strip(_INITIALS) and not _named(cell)


HATS = Kind(
    noun="hat",
    place="prisoner",
    value="hat",
    limit=MAX_HATS,
    place_words=frozenset({"prisoner", "prisoners", "person", "player", "position", "place", "seat", "name"}),
    value_words=frozenset({"hat", "hats", "colour", "colours", "color", "colors", "wears", "value", "deal"}),
    is_value=lambda cell: whole(cell) is not None or bool(_named(cell)),
    repeats=True,
)


def read_hats(text: str, prisoners: int | None, colours_for: Callable[[int], int]) -> TypedDeal:
    """`colours_for` gives the number of colours in play with so many prisoners."""
    text = tidy(text, HATS)
    if "(" in text:
        text = _SHOWN.sub(lambda shown: shown[0].partition(" ")[0], text)
    sheet = read_sheet(_FILLER.sub("", text), HATS)
    entries = read_entries(body_of(sheet, HATS), sheet, HATS, prisoners)
    if entries.places is None:
        entries = _spread(entries, "[" in text, prisoners, colours_for)
    elif not any(cell[:1].isdecimal() for cell in entries.places):  # Prisoners with names stand in the order given.
        if any(map(_named, entries.places)) and sheet.header is None:
            raise Refusal(f"Each pair must give the prisoner first, not {quoted(entries.places[0])}.")
        entries = entries._replace(places=None, how="in the order written")
    size = len(entries.values)
    HATS.check_size(size, None)
    colours = colours_for(prisoners or size)
    _check_titles(sheet, entries, colours)
    hats = [_colour(cell, colours, where(index, entries.lines)) for index, cell in enumerate(entries.values)]
    order, base = in_order(entries, HATS)
    HATS.check_size(size, prisoners)
    by_name = sum(whole(cell) is None for cell in entries.values)
    form = "by name" if by_name == size else "by name and by value" if by_name else "by value"
    counted = "" if base is None else f"prisoners counted from {base}"
    return TypedDeal(
        tuple(hats[index] for index in order),
        understood(plural(size, "hat"), f"{plural(colours, 'colour')} {form}", entries.how, counted, sheet.skipped),
    )


def _spread(entries: Entries, bracketed: bool, prisoners: int | None, colours_for: Callable[[int], int]) -> Entries:
    """Take apart WBRW, WBRW RRBW, W-B-R-W and 1201."""
    values = entries.values
    if sum(map(len, values)) > 40 * MAX_HATS:
        raise HATS.too_many()
    if len(values) == 1:
        only = values[0]
        if re.fullmatch(r"\w+([-/]\w+){2,}|[^\W\d]+[-/][^\W\d]+", only):
            return Entries(re.split("[-/]", only), [])
        if only.isdecimal() and not bracketed and len(only) == (prisoners or max(3, len(only))) > 1:
            HATS.check_size(len(only), None)
            if colours_for(len(only)) <= 10:
                return Entries(list(only), [], how="one digit a hat")
    if any(map(_is_run, values)) and all(len(cell) == 1 or _is_run(cell) for cell in values):
        return Entries(list("".join(values)), [], how="one letter a hat")
    return entries


def _check_titles(sheet: Sheet, entries: Entries, colours: int) -> None:
    """A line that looks like those below it is more likely a wrong colour than a title."""
    if not sheet.above or sheet.header or entries.places is not None:
        return
    row = sheet.above[-1]
    found = cells(row.text)
    if set(words(row.text)) & (HATS.place_words | HATS.value_words) or found == ["x"]:
        return
    alike = len(found) == len(cells(sheet.body[0].text)) and whole(entries.values[0]) is None
    near = any(difflib.get_close_matches(cell.lower(), NAMES, cutoff=0.75) for cell in found)
    wrong = [cell for cell in found if not HATS.is_value(cell)]
    if wrong and (alike or near):
        raise Refusal(f"{quoted(wrong[0])} on line {row.line:,} is not a colour. {_in_play(colours)}")


def _colour(cell: str, colours: int, place: str) -> int:
    value = whole(cell)
    matches = _named(cell, colours) if value is None else [value] * (0 <= value < colours)
    if len(matches) == 1:
        return matches[0]
    if matches:
        fault = "could be " + " or ".join(NAMES[match] for match in matches)
    else:
        fault = "is not a colour in play" if HATS.is_value(cell) else "is not a colour"
    raise Refusal(f"{quoted(cell)} {place} {fault}. {_in_play(colours)}")


def _in_play(colours: int) -> str:
    names = [f"{name} ({value})" for value, name in enumerate(NAMES[:colours])]
    if colours > len(NAMES):
        names.append(f"the values up to {colours - 1}")
    return f"The {'colour in play is' if colours == 1 else 'colours in play are'} {listed(names)}."
