"""The lines of one step, or those above the first, in which one key at a time can be changed. Comments always stay."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from core.files.experiment_file.keys import KEYS, Key, spelt
from core.files.experiment_file.statements import Statement, statements_of
from core.files.experiment_file.writing import FROM_ZERO, remark_on
from core.files.lesson_file import mending
from core.files.lesson_file.keys import BET_KEYS, SHOWN_KEYS, TASK_KEYS, StepKeys, step_keys
from core.files.lesson_file.spelling import spelt_value
from core.files.lesson_file.splitting import Piece
from core.puzzles import catalog

HEADING = "[[step]]\n"
_HEAD_ONLY = ("format", "count_from")
_NOT_OF_A_STEP = ("format", "title", "description", "plot", "puzzle", "settings", "sweep")
EXPERIMENT_KEYS = (
    *("experiment", "puzzle", *catalog.SETTINGS),
    *(key for key in KEYS if key not in _NOT_OF_A_STEP),
    *("vary", "sweep.trials"),
)
# In which new keys are written.
_ORDER = (
    *("format", "chapter", "title", "count_from", "text", "formula"),
    *(*EXPERIMENT_KEYS, *SHOWN_KEYS, *TASK_KEYS, *BET_KEYS),
)


def name_of(key: Key) -> str:
    """A key of an experiment, as a step writes it with no heading. A sweep's range is all in `vary`."""
    if key.section != "sweep":
        return key.name
    return "sweep.trials" if key.name == "trials" else "vary"


class _Entry(NamedTuple):
    statement: Statement
    pairs: dict[str, Any]  # Its keys by their proper names, with their values as they were typed.


class Layout:
    def __init__(self, heading: str, body: str) -> None:
        self._heading = heading
        self._entries = _entries_of(body if body.endswith("\n") or not body else body + "\n")

    @classmethod
    def of_step(cls, source: str) -> "Layout":
        """Only comments stand above a step's heading."""
        lines = (source or HEADING).split("\n")
        after = next(place for place, line in enumerate(lines, 1) if not line.lstrip().startswith("#"))
        return cls("\n".join(lines[:after]) + "\n", "\n".join(lines[after:]))

    @property
    def piece(self) -> Piece:
        body = "".join(line for entry in self._entries for line in entry.statement.lines)
        return Piece(self._heading + body, body)

    @property
    def keys(self) -> StepKeys:
        return step_keys(mending.parse(self.piece.body))

    @property
    def stated(self) -> dict[str, Any]:
        return {name: value for entry in self._entries for name, value in entry.pairs.items()}

    def experiment_file(self, folder: str | Path) -> str:
        """The path of the one that it names, if any."""
        name = str(self.stated.get("experiment", "")).strip().replace("\\", "/")
        return os.path.join(folder, os.path.expanduser(name)) if name.lower().endswith(".toml") else ""

    def update(self, values: Mapping[str, Any]) -> None:
        """None removes a key. Any that shared an inline table with one of them goes too."""
        for name, value in values.items():
            self._set(name, value)

    def remove(self, names: Collection[str]) -> None:
        """With every heading such as [settings], whose keys they must include."""
        for entry in list(self._entries):
            if entry.statement.is_heading or entry.pairs.keys() & names:
                self._remove(entry)

    def _set(self, name: str, value: Any) -> None:
        old = [entry for entry in self._entries if name in entry.pairs]
        if value is not None and len(old) == 1 and not old[0].statement.is_inline_table:
            self._change(old[0], name, value)
            return
        for entry in old:
            self._remove(entry)
        if value is not None:
            line = f"{name} = {spelt_value(name, value)}{remark_on(value) if value else ''}"
            place = self._place_for(name)
            self._entries[place:place] = _entries_of(line + "\n")

    def _change(self, entry: _Entry, name: str, value: Any) -> None:
        old = entry.statement
        remark = old.remark or (remark_on(value) if value else "")
        (new,) = statements_of(f"{old.strict_lead}{spelt_value(name, value)}{remark}\n", old.heading)
        self._replace(entry, old.inner_comments, [_Entry(new, {name: value})])

    def _remove(self, entry: _Entry) -> None:
        remark = entry.statement.remark.strip()
        remarks = [] if remark in ("", FROM_ZERO.strip()) else [remark]
        self._replace(entry, entry.statement.inner_comments + remarks, [])

    def _replace(self, entry: _Entry, comments: list[str], new: list[_Entry]) -> None:
        place = self._entries.index(entry)
        self._entries[place : place + 1] = _entries_of("".join(f"{comment}\n" for comment in comments)) + new

    def _place_for(self, name: str) -> int:
        """Above any heading, and after the last key that usually comes before this one."""
        earlier, place = _ORDER[: _ORDER.index(name)], 0
        for after, entry in enumerate(self._entries, 1):
            if entry.statement.is_heading:
                break
            if entry.pairs.keys() & earlier:
                place = after
        return place


def _entries_of(text: str) -> list[_Entry]:
    entries, section = [], ""
    typed = iter(text.split("\n"))
    for statement in statements_of(mending.mended(text)) if text else ():
        statement.lines = [next(typed) + "\n" for _ in statement.lines]
        if statement.is_heading:
            section = _innermost(statement.data)
        entries.append(_Entry(statement, {} if statement.is_heading else _pairs(statement.data, section)))
    return entries


def _innermost(heading: dict[str, Any]) -> str:
    """Of a heading such as [step.sweep]."""
    ((name, inner),) = heading.items()
    return _innermost(inner) if inner and isinstance(inner, dict) else name


def _pairs(data: dict[str, Any], section: str) -> dict[str, Any]:
    if any(spelt(typed) in _HEAD_ONLY for typed in data):
        return {spelt(typed): value for typed, value in data.items()}
    keys = step_keys({section: data} if section else data)
    pairs = dict(keys.own)
    for section_name, values in keys.experiment._asdict().items():
        pairs |= {name_of(Key(section_name, name)): value for name, value in values.items()}
    return pairs
