"""TOML as people type it. A line that is not TOML but can mean only one thing is mended, and the rest refused."""

import json
import re
import tomllib
from typing import Any

from core.model.errors import Refusal
from core.model.settings import quoted

MOST_MENDED_CHARACTERS = 2_000_000  # Each mended line costs another reading of the whole text.

_CURLY = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_ODD_SPACES = str.maketrans("\u00a0\u202f\u3000", "   ", "\u200b\ufeff")
_PAIR = re.compile(r"(\s*[\w-]+)\s*[=:](.*)")


def parse(text: str) -> dict[str, Any]:
    """Floats stay as they were typed, so that 10.000 can be told from 10."""
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    typed = list(lines)
    for _ in range(min(200, MOST_MENDED_CHARACTERS // (len(text) + 1)) + 1):
        try:
            document = tomllib.loads("\n".join(lines) + "\n", parse_float=str)
            repr(document)  # Fails now for a value that no later message could quote.
            return document
        except tomllib.TOMLDecodeError as error:
            place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
            if not place or not place[1]:
                raise Refusal("A quotation mark or a bracket is opened and never closed.") from None
            row, cause = min(int(place[1]), len(lines)) - 1, str(error)[: place.start()]
        except (RecursionError, ValueError):
            raise Refusal("It holds a number that is far too long, or far too many brackets.") from None
        mended = _mend(lines[row])
        # A bad backslash may be inside a long description, whose lines only look like pairs.
        if lines[row] != typed[row] or mended == lines[row] or re.search("^Cannot|scaped|hex", cause):
            break
        lines[row] = mended
    raise Refusal(f"Line {row + 1}, {quoted(typed[row].strip())}, {_explain(typed[row], cause)}")


def _mend(line: str) -> str:
    line = line.translate(_ODD_SPACES)
    if re.fullmatch(r"\s*```\w*\s*", line):  # Copied from Markdown with its fence.
        return ""
    pair = _PAIR.fullmatch(line)
    if not pair:
        return line.translate(_CURLY)
    key, value = pair[1], pair[2].strip()
    if wrapped := re.fullmatch(r"[\u201c\u201d\u201e\u2018](.*)[\u201c\u201d\u2019\"](\s+#.*)?", value):
        value = _text(wrapped[1]) if key.strip().lower() != "strategies" else value.translate(_CURLY)
    elif bare_list := re.fullmatch(r"\[([\w\s,./:-]+)\](\s+#.*)?", value):
        value = _text(bare_list[1])
    elif value.startswith(("[", "{", '"', "'")):
        value = re.sub(r'^("[^"]*"(\s*,\s*"[^"]*")+)', r"[\1]", value.translate(_CURLY))
    elif bare := re.split(r"(?:^|\s)#", value)[0].strip():
        value = _text(bare)
    return f"{key} = {value}"


def _text(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _explain(line: str, cause: str) -> str:
    if cause.startswith("Cannot"):
        return "gives again what an earlier line gave. Keep one of them."
    if "\\" in line:
        return "has a backslash, which is special between double quotes. Write / in a path, or use single quotes."
    return f'cannot be read ({cause[0].lower()}{cause[1:]}). Write lines such as puzzle = "boxes".'
