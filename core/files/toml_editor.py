"""Changes some keys of an experiment or a step with tomlkit, and leaves every comment and other line as it was."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.items import InlineTable, Item, Key, Table, Trivia

from core.files.keys import FROM_ZERO, Keys, Namer, heading_of, spelt, toml_line, toml_lines, toml_value
from core.model.table_kind import AnyTable
from core.parsing.loose_toml import toml_string

_STRING = r"\"{3}.*?\"{3}|'{3}.*?'{3}|\"(?:\\.|[^\"\\\n])*\"|'[^'\n]*'"
_STRING_OR_COMMENT = re.compile(_STRING + r"|(#[^\n]*)", re.DOTALL)


class _Text(Item):
    """TOML that is already spelt. tomlkit would take seconds to parse a large deal."""

    def __init__(self, text: str, trivia: Trivia | None = None) -> None:
        super().__init__(trivia or Trivia(trail=""))
        self._text = text

    def as_string(self) -> str:
        return self._text


class _Place(NamedTuple):
    container: Container
    position: int

    def put(self, key: Key | None, item: Item) -> None:
        self.container.body[self.position] = key, item


class _Pair(NamedTuple):
    key: Key
    item: Item
    heading: str
    place: _Place
    line: _Place  # Of its whole line, which is more than the pair in `sweep.last = 9` and `sweep = {last = 9}`.
    inline_table: InlineTable | None


def edit(text: str, changes: Keys, name_of: Namer, order: Sequence[str] = ()) -> str:
    """Strict TOML with `changes` made to it. None removes a key.

    A new key follows the last that comes before it in `order`. With no order, it comes last under its own heading.
    """
    document = tomlkit.parse(text.removesuffix("\n") + "\n" if text else "")
    pairs = {name_of(pair.key.key, pair.heading): pair for pair in _pairs(document) if not _is_table(pair.item)}
    new = {name: value for name, value in changes.items() if name not in pairs and value is not None}
    if "sweep.trials" in new and "vary" in pairs and spelt(pairs["vary"].key.key) == "sweep":
        # TOML cannot have both `sweep = "opens=1:9"` and a table called sweep.
        pairs["vary"] = pairs["vary"]._replace(key=tomlkit.key("vary"))
        pairs["vary"].place.put(pairs["vary"].key, pairs["vary"].item)
    for name, value in changes.items():
        if name in pairs and value is None:
            _remove(pairs[name])
        elif name in pairs:
            _change(pairs[name], name, value)

    headings = {heading_of(name) for name in pairs} | {spelt(pair.key.key) for pair in _pairs(document)}
    under_new_headings = {} if order else {name: new[name] for name in new if heading_of(name) not in {"", *headings}}
    # Each goes straight after a key that was there, so the last must go in first.
    for name in reversed(sorted(new, key=order.index) if order else new):
        if name not in under_new_headings:
            _add(document, name, new[name], name_of, later=order[order.index(name) :] if order else ())
    return document.as_string() + toml_lines(under_new_headings)


def _is_table(item: Item) -> bool:
    return isinstance(item, Table | InlineTable)


def _pairs(container: Container, outer: _Pair | None = None) -> Iterator[_Pair]:
    """Every key at any depth, with tables before their contents."""
    heading = spelt(outer.key.key) if outer else ""
    inline_table = outer.item if outer and isinstance(outer.item, InlineTable) else None
    for position, (key, item) in enumerate(container.body):
        if key is None:
            continue
        place = _Place(container, position)
        line = outer.line if outer and (inline_table is not None or outer.key.is_dotted()) else place
        pair = _Pair(key, item, heading, place, line, inline_table)
        yield pair
        if isinstance(item, Table | InlineTable):
            yield from _pairs(item.value, pair)


def _comments_inside(item: Item) -> str:
    """The comments among the lines of a long list, each on a line of its own."""
    return "".join(f"{comment}\n" for comment in _STRING_OR_COMMENT.findall(item.as_string()) if comment)


def _table_comments(rows: str, heading: str) -> Iterator[str]:
    """The comments within a table's text, fit to go in a TOML string. One beside a row gains the hats of that row."""
    for line in rows.split("\n"):
        row, mark, words = line.partition("#")
        if mark and line.strip() != heading:
            seen = row.partition(":")[0].strip()
            yield toml_string(f"# {seen}:{words}" if seen else f"#{words}")[1:-1]


def _change(pair: _Pair, name: str, value: object) -> None:
    trivia = pair.item.trivia
    if pair.inline_table is None:
        trivia.indent = _comments_inside(pair.item) + trivia.indent
        if name == "deal" and not trivia.comment:  # It may have been typed from 1.
            trivia.comment_ws, trivia.comment = "  ", FROM_ZERO
    text = toml_value(name, value)
    if isinstance(value, AnyTable) and isinstance(pair.item, str):
        text = text.replace(value.heading, "\n".join([*_table_comments(pair.item, value.heading), value.heading]))
    pair.place.put(pair.key, _Text(text, trivia))


def _remove(pair: _Pair) -> None:
    if pair.inline_table is not None:
        pair.inline_table.remove(pair.key)
        return
    comment = pair.item.trivia.comment
    kept = "" if comment in ("", FROM_ZERO) else f"{comment}\n"
    pair.line.put(None, _Text(_comments_inside(pair.item) + kept))


def _add(document: Container, name: str, value: object, name_of: Namer, later: Sequence[str]) -> None:
    """Adds a key to the table that it belongs in, or else above all headings."""
    heading = heading_of(name)
    tables = (pair for pair in _pairs(document) if _is_table(pair.item) and not pair.key.is_dotted())
    table = next((pair.item for pair in tables if spelt(pair.key.key) == heading), None)
    key = name if table is None else name.removeprefix("sweep.")
    if isinstance(table, InlineTable):
        table.append(key, tomlkit.value(toml_value(name, value)))
        return
    container = document if table is None else table.value
    beside = (pair for pair in _pairs(document) if pair.line.container is container and not _is_table(pair.item))
    earlier = [pair.line.position for pair in beside if name_of(pair.key.key, pair.heading) not in later]
    container.body.insert(max(earlier, default=-1) + 1, (None, _Text(toml_line(key, value))))
