"""A plot's numbers as tidy CSV, for spreadsheets and for scripts."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from core.files.disk import write_whole
from core.model.errors import Refusal

# Where a cell can begin: in some countries a spreadsheet also splits at semicolons or tabs.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@])")


def write_table(path: str | Path, rows: Sequence[Mapping[str, Any]]) -> None:
    if not rows:
        raise Refusal(f"There are no results to write to {path}.")
    columns = list(dict.fromkeys(name for row in rows for name in row))
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    text = out.getvalue()
    # Excel needs the mark to read UTF-8. It trips some scripts, so plain ASCII goes without.
    encoding = "ascii" if text.isascii() else "utf-8-sig"
    write_whole(path, text.encode(encoding, "replace"))


def _cell(value: object) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value)
    return _FORMULA.sub(r"\1'", str(value))
