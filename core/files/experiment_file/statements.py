"""A file's text cut into statements: headings, pairs of key and value, and the lines between them."""

import contextlib
import re
import tomllib
from dataclasses import dataclass
from typing import Any

from core.files.experiment_file.keys import Key, key_of, spelt
from core.model.errors import Refusal
from core.parsing import loose_toml

LINE_END = re.compile(r"\r\n|\r|\n")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)")
_MAY_CLOSE_A_VALUE = re.compile(r"[\]}]|\"{3}|'{3}")
_UP_TO_VALUE = re.compile(r"[^=:]*[=:][^\S\r\n]*")
_COMMENT_START = re.compile(r"[^\S\r\n]*#")
_STRING = r"\"{3}.*?\"{3}|'{3}.*?'{3}|\"(?:\\.|[^\"\\\n])*\"|'[^'\n]*'"
_STRING_OR_COMMENT = re.compile(_STRING + r"|(?P<comment>#[^\n]*)", re.DOTALL)


@dataclass(eq=False)
class Statement:
    lines: list[str]  # As typed, each with its line end.
    strict: str  # The same lines as strict TOML.
    data: dict[str, Any]
    heading: str  # The one that it is, or stands under.

    @property
    def typed(self) -> str:
        return "".join(self.lines).rstrip("\r\n")

    @property
    def is_heading(self) -> bool:
        return self.strict.lstrip().startswith("[")

    @property
    def table(self) -> str:
        """The section that it names, as in `[sweep]`, `sweep.last = 9` or `sweep = {last = 9}`."""
        return next((spelt(name) for name, value in self.data.items() if isinstance(value, dict)), "")

    @property
    def is_inline_table(self) -> bool:
        return bool(self.table) and not self.is_heading and self.strict_value.startswith("{")

    @property
    def pairs(self) -> dict[str, Any]:
        """With the keys as they were typed."""
        return next(iter(self.data.values())) if self.table else self.data

    @property
    def names(self) -> dict[Key, str]:
        return {key_of(typed, self.table or self.heading): typed for typed in self.pairs}

    @property
    def lead(self) -> str:
        """All that was typed before the value."""
        return _lead_of(self.typed)

    @property
    def strict_lead(self) -> str:
        return _lead_of(self.strict)

    @property
    def strict_value(self) -> str:
        """With any comment that follows it."""
        return self.strict.removeprefix(self.strict_lead)

    @property
    def remark(self) -> str:
        """The comment and spaces after the value. A # begins it if the line means the same without the rest."""
        typed = self.typed
        last_line_start = sum(map(len, self.lines[:-1]))
        for found in _COMMENT_START.finditer(typed, last_line_start):
            with contextlib.suppress(Refusal):
                if loose_toml.parse(typed[: found.start()]) == self.data:
                    return typed[found.start() :]
        return typed.removeprefix(typed.rstrip())

    @property
    def inner_comments(self) -> list[str]:
        """Those among the lines of a long list."""
        last_line_start = self.strict.rfind("\n")
        found = _STRING_OR_COMMENT.finditer(self.strict)
        return [one["comment"] for one in found if one["comment"] and one.start() < last_line_start]


def _lead_of(text: str) -> str:
    found = _UP_TO_VALUE.match(text)
    return found[0] if found else ""


def statements_of(text: str, heading: str = "") -> list[Statement]:
    """`text` must end with a line end."""
    _document, strict_lines = loose_toml.parse_and_mend(text)
    typed_lines = _LINE.findall(text)
    statements = []
    start = 0
    for end in range(1, len(typed_lines) + 1):
        is_first_line = end == start + 1
        if not is_first_line and not _MAY_CLOSE_A_VALUE.search(strict_lines[end - 1]):
            continue
        strict = "\n".join(strict_lines[start:end])
        try:
            data = tomllib.loads(strict, parse_float=str)
        except tomllib.TOMLDecodeError:
            continue  # The value goes on in the next line.
        statement = Statement(typed_lines[start:end], strict, data, heading)
        if statement.is_heading:
            heading = statement.heading = statement.table
        statements.append(statement)
        start = end
    return statements
