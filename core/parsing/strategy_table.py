"""A strategy's table as people type it: rows such as "0 2: 1 - 0", or "red blue -> white pass red"."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.settings import Setting, quoted
from core.model.sight import ALL, SEES
from core.model.table import BLANK, DIGITS, MOST_DEALS, NEVER, Said, Seen, Size, Table, written

_EXAMPLE = 'Write the hats seen, a colon, and what each prisoner then says, such as "0 1: 1 0 -".'
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_BLANKS = {BLANK, "_", ".", "?", "\u2013", "\u2014", "\u2212", "pass", "blank", "none"}

_COMMENT = re.compile(r"#.*")
_BETWEEN_ROWS = re.compile(r"[\r\n;/]")
BETWEEN_HALVES = re.compile(r"[-=]+>|[:=|\u2192]")
_CELL = re.compile(r"[^\W\d_]+|[^\s,()\[\]\u200b]")  # A word, or else one character, so that "012" is three.
_WHOLE_CELL = re.compile(rf"[0-9]+|{_CELL.pattern}")
_STATEMENT = re.compile(r"(sees|colou?rs)\b\s*[:=]?(.*)")
_COLOURS = Setting("colours", "", "", int, 1, 1, MOST_DEALS)


class _Row(NamedTuple):
    line: str
    seen: list[str]
    says: list[str]

    @property
    def name(self) -> str:
        return f"the table's row {quoted(self.line)}"


def read_table(text: str, colour_names: Sequence[str], sees: object = ALL, colours: object = None) -> Table:
    """The table in a text. Its rows must all be there, in any order.

    They tell its size, with any lines such as "sees: ring" and "colours: 12". The game's own `sees` and `colours`
    count only for what the text leaves open.
    """
    return _read(text, tuple(colour_names), SEES.parse(sees), None if colours is None else str(colours))


@functools.lru_cache(maxsize=2)  # Each save and recovery copy is read back, and a large table is slow.
def _read(text: str, names: tuple[str, ...], sees: str, colours: str | None) -> Table:
    stated, lines = _statements(text)
    count = _COLOURS.read(stated["colours"]) if "colours" in stated else 0
    rows = [_split(line, names, _WHOLE_CELL if count > DIGITS else _CELL) for line in lines]
    if not rows:
        raise Refusal(f"The table has no rows. {_EXAMPLE}")
    all_see_all = all(len(row.says) == len(row.seen) + 1 and NEVER not in row.says for row in rows)
    sees = SEES.parse(stated.get("sees", ALL if all_see_all else sees))
    prisoners = len(rows[0].seen) + 1 if sees == ALL else max(1, len(rows[0].says))
    size = Size(prisoners, count, SEES.read(sees, {"prisoners": prisoners}))
    by_seen = _by_seen(rows, size, names)
    hats = {hat for seen in by_seen for hat in seen}
    if not (count or hats or colours):
        raise Refusal('No row of the table sees a hat, so begin it with a line such as "colours: 3".')
    size = size._replace(colours=count or (1 + max(hats) if hats else _COLOURS.read(colours)))
    size.check()
    _check_complete(by_seen, size)
    return Table(size, _columns(by_seen, size, names))


def rows_in(text: str) -> list[str]:
    """A table's rows, without comments or empty lines."""
    lines = _BETWEEN_ROWS.split(_COMMENT.sub("", unicodedata.normalize("NFKC", text)))
    return [line.strip() for line in lines if line.strip()]


def _statements(text: str) -> tuple[dict[str, str], list[str]]:
    """What a text states of its size, and its other lines."""
    stated: dict[str, str] = {}
    lines = []
    for line in rows_in(text):
        if match := _STATEMENT.fullmatch(line.lower()):
            name, value = "sees" if match[1] == "sees" else "colours", match[2].strip(" \t\"'")
            if stated.setdefault(name, value) != value:
                raise Refusal(f"The table has two lines for {name}. Keep one of them.")
        else:
            lines.append(line)
    return stated, lines


def _split(line: str, names: tuple[str, ...], cell: re.Pattern[str]) -> _Row:
    halves = BETWEEN_HALVES.split(line.lower())
    if len(halves) != 2:
        raise Refusal(f"Cannot read the table's row {quoted(line)}. {_EXAMPLE}")
    seen, says = (_cells(cell.findall(half), names) for half in halves)
    return _Row(line, seen, says)


def _cells(words: list[str], names: tuple[str, ...]) -> list[str]:
    """The cells in half a row. A word of initials, such as "rww", is a cell for each."""
    if len("".join(words)) == len(words):
        return words
    initials = {NEVER, *(name[0] for name in names)}
    cells = []
    for word in words:
        is_initials = set(word) <= initials and word not in _spellings(names, len(names))
        cells += list(word) if is_initials else [word]
    return cells


@functools.lru_cache(maxsize=16)
def _spellings(names: tuple[str, ...], colours: int) -> dict[str, int]:
    """The colour that each cell gives: by its value, or by its name in full or cut short."""
    named = reversed(list(enumerate(names[:colours])))
    starts = {name[:length]: value for value, name in named for length in range(1, len(name) + 1)}
    return starts | {str(value): value for value in range(colours)}


def _by_seen(rows: list[_Row], size: Size, names: tuple[str, ...]) -> dict[Seen, _Row]:
    """The rows, by the hats seen. The size has 0 colours if they are yet to be found."""
    colours = size.colours or DIGITS
    spellings, counts = _spellings(names, colours), sorted({len(seen) for seen in size.sight})
    by_seen: dict[Seen, _Row] = {}
    for row in rows:
        _check_lengths(row, size, counts)
        try:
            seen = tuple([spellings[cell] for cell in row.seen])
        except KeyError as error:
            cell = quoted(error.args[0])
            raise Refusal(f"In {row.name}, {cell} is not a hat's colour. {_choices(names, colours)}.") from None
        if seen in by_seen:
            raise Refusal(f"The table has two rows for seeing {written(seen) or 'no hat'}. Keep one of them.")
        by_seen[seen] = row
    return by_seen


def _check_lengths(row: _Row, size: Size, counts: list[int]) -> None:
    if len(row.seen) not in counts:
        where = "in the first" if size.sees == ALL else f"with sees {quoted(size.sees)} a prisoner sees"
        fault = f"{plural(len(row.seen), 'hat')} can be seen, but {where} {' or '.join(map(str, counts))}."
        may_be_ten = not size.colours and re.match(r"(\d )*10\b", row.line)
        advice = ' For over 10 colours, begin with a line such as "colours: 12".' if may_be_ten else ""
        raise Refusal(f"In {row.name}, {fault}{advice}")
    if len(row.says) != size.prisoners:
        is_limited = size.sees == ALL and len(row.says) > size.prisoners
        advice = ' If not all see each other, begin with a line such as "sees: ring".' if is_limited else ""
        raise Refusal(
            f"In {row.name}, write one answer for each of the {plural(size.prisoners, 'prisoner')}, "
            f"not {len(row.says):,}. A blank is {BLANK}.{advice}"
        )


def _check_complete(by_seen: dict[Seen, _Row], size: Size) -> None:
    one_of_each = {len(seen): prisoner for prisoner, seen in enumerate(size.sight)}
    views = [seen for prisoner in one_of_each.values() for seen in size.rows_of(prisoner)]
    if missing := [seen for seen in views if seen not in by_seen]:
        raise Refusal(
            f"The table has no row for seeing {written(missing[0]) or 'no hat'}. "
            f"With {size}, counted from 0, it needs {plural(len(views), 'row')}."
        )


def _columns(by_seen: dict[Seen, _Row], size: Size, names: tuple[str, ...]) -> tuple[tuple[Said, ...], ...]:
    """What each prisoner says. In a row that is not theirs, they must have no colour."""
    answers: dict[str, Said] = {**dict.fromkeys(_BLANKS), **_spellings(names, size.colours)}
    counts = [len(seen) for seen in size.sight]
    columns: list[list[Said]] = [[] for _ in counts]
    for seen, row in sorted(by_seen.items()):
        for prisoner, cell in enumerate(row.says):
            if counts[prisoner] != len(seen):
                if cell != NEVER and cell not in _BLANKS:
                    sees = plural(counts[prisoner], "hat")
                    raise Refusal(f"In {row.name}, {_who(prisoner)} sees {sees}, so write {NEVER} for them.")
            elif cell in answers:
                columns[prisoner].append(answers[cell])
            else:
                raise Refusal(
                    f"In {row.name}, {_who(prisoner)} says {quoted(cell)}, which is not a colour in play. "
                    f"{_choices(names, size.colours)}, or {BLANK} for a blank."
                )
    return tuple(map(tuple, columns))


def _who(prisoner: int) -> str:
    return f"the {_ORDINALS[prisoner]} prisoner" if prisoner < len(_ORDINALS) else f"the one in place {prisoner + 1}"


def _choices(names: Sequence[str], colours: int) -> str:
    if colours > DIGITS:
        return f"Write 0 to {colours - 1:,}"
    named = [f"{value} ({name})" for value, name in enumerate(names[:colours])]
    return "Write " + ", ".join([*named, *map(str, range(len(names), colours))])
