"""A file's text, in which one key at a time can be changed, added or removed. Other lines are never touched."""

import re
from typing import Any

from core.files.experiment_file import spelling
from core.files.experiment_file.keys import Key, spelt
from core.files.experiment_file.statements import LINE_END, Statement, statements_of
from core.files.experiment_file.writing import FROM_ZERO, remark_on, toml_value

# After "key:", a list of numbers would be read as text, and curly quotes in a list would be straightened.
_SURVIVES_MENDING = re.compile(r'(\[")?[\w "%.,/=:\]-]+', re.ASCII)


class Layout:
    def __init__(self, text: str) -> None:
        first_line_end = LINE_END.search(text)
        self._line_end = first_line_end[0] if first_line_end else "\n"
        self._lacks_last_line_end = not text.endswith(("\r", "\n"))
        self._statements = statements_of(text + self._line_end if self._lacks_last_line_end else text)

    @property
    def text(self) -> str:
        text = "".join(line for statement in self._statements for line in statement.lines)
        return text.removesuffix("\n").removesuffix("\r") if self._lacks_last_line_end else text

    @property
    def stated(self) -> dict[Key, Any]:
        """Each key that is spelt out, with its value as it was typed."""
        return {key: one.pairs[name] for one in self._statements for key, name in one.names.items()}

    def set(self, key: Key, value: Any) -> None:
        """None removes the key."""
        statement = next((one for one in self._statements if key in one.names), None)
        if statement is None:
            if value is not None:
                self._add(key, value)
        elif statement.is_inline_table:
            self._set_inline(statement, statement.names[key], value)
        elif value is None:
            self._remove(statement)
        else:
            self._change(statement, value)

    def make_strict(self) -> None:
        """A last resort, for when the text has grown too long for all its loose lines to be mended."""
        for index, statement in enumerate(self._statements):
            if LINE_END.sub("\n", statement.typed) != statement.strict:
                lost_remark = "" if statement.strict.endswith(statement.remark.strip()) else statement.remark
                text = LINE_END.sub(self._line_end, statement.strict + lost_remark + "\n")
                (self._statements[index],) = statements_of(text, statement.heading)

    def _change(self, statement: Statement, value: Any) -> None:
        is_list_of_names = isinstance(value, list) and isinstance(value[0], str)
        if is_list_of_names and statement.strict_value.startswith("["):
            spelt_value = spelling.list_like(statement.strict_value, value)
        else:
            spelt_value = spelling.spelt_like(statement.typed.removeprefix(statement.lead), value)
        self._replace_value(statement, spelt_value, statement.remark or remark_on(value))

    def _set_inline(self, statement: Statement, name: str, value: Any) -> None:
        table = spelling.inline_table_with(statement.strict_value, name, value)
        self._replace_value(statement, table, statement.remark)

    def _replace_value(self, statement: Statement, spelt_value: str, remark: str) -> None:
        lead = statement.lead
        is_loose = not lead.isascii() or ":" in lead
        if is_loose and not _SURVIVES_MENDING.fullmatch(spelt_value):
            lead = statement.strict_lead
        displaced = [comment for comment in statement.inner_comments if comment not in spelt_value]
        self._replace(statement, [*displaced, lead + spelt_value + remark])

    def _remove(self, statement: Statement) -> None:
        """Its comments stay."""
        comments = statement.inner_comments
        if statement.remark.strip() not in ("", FROM_ZERO.strip()):
            comments.append(statement.remark.lstrip())
        self._replace(statement, comments)
        self._drop_heading_if_bare(statement.heading)

    def _drop_heading_if_bare(self, heading: str) -> None:
        section = [one for one in self._statements if one.heading == heading and one.typed.strip()]
        if len(section) != 1 or not section[0].is_heading or "#" in section[0].typed:
            return
        index = self._statements.index(section[0])
        del self._statements[index]
        if index and not self._statements[index - 1].typed.strip():
            del self._statements[index - 1]

    def _add(self, key: Key, value: Any) -> None:
        pair = f"{key.name} = {toml_value(value)}{remark_on(value)}"
        neighbour = self._neighbour_for(key)
        if neighbour is None and key.section == "top":
            first_heading = next(one for one in self._statements if one.is_heading)
            self._insert(self._statements.index(first_heading), pair, heading="")
        elif neighbour is None:
            self._add_section(key.section, pair)
        elif neighbour.is_inline_table and key.section != "top":
            self._set_inline(neighbour, key.name, value)
        else:
            is_dotted = neighbour.table == key.section and not neighbour.is_heading
            table = f"{next(iter(neighbour.data))}." if is_dotted else ""
            indent = neighbour.strict.removesuffix(neighbour.strict.lstrip())
            self._insert(self._statements.index(neighbour) + 1, indent + table + pair, neighbour.heading)

    def _neighbour_for(self, key: Key) -> Statement | None:
        """The statement that a new key should follow or join."""
        written = [one for one in self._statements if one.data]
        if key.section == "top":
            fitting = [one for one in written if not one.heading]
        else:
            fitting = [one for one in written if key.section in (one.heading, one.table)]
        if key.section == "settings" and not fitting:  # The others may stand without their heading.
            fitting = [one for one in written if not one.table and _has_setting(one)]
        return fitting[-1] if fitting else None

    def _add_section(self, heading: str, pair: str) -> None:
        for statement in self._statements:
            if not statement.heading and heading in map(spelt, statement.data):
                self._rename_to_vary(statement)
        last = [one for one in self._statements if one.strict.strip()][-1]
        self._insert(self._statements.index(last) + 1, f"\n[{heading}]\n{pair}", last.heading)

    def _rename_to_vary(self, statement: Statement) -> None:
        """TOML cannot have both `sweep = "opens=1:9"` and a heading [sweep]."""
        self._replace(statement, [statement.typed.replace(next(iter(statement.data)), "vary", 1)])

    def _insert(self, index: int, text: str, heading: str) -> None:
        self._statements[index:index] = statements_of(LINE_END.sub(self._line_end, text + "\n"), heading)

    def _replace(self, statement: Statement, texts: list[str]) -> None:
        """The lines of a long value that are still the same stay as they were typed."""
        as_typed = dict(zip(statement.strict.split("\n"), statement.lines, strict=True))
        line_end = LINE_END.findall(statement.lines[-1])[0]
        lines = [line for text in texts for line in LINE_END.split(text)]
        text = "".join(as_typed.get(line, line + line_end) for line in lines)
        index = self._statements.index(statement)
        self._statements[index : index + 1] = statements_of(text, statement.heading)


def _has_setting(statement: Statement) -> bool:
    return any(key.section == "settings" for key in statement.names)
