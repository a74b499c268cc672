"""The name of a user's strategy: FILE.py, or FILE.py:FUNCTION."""

import re
from typing import NamedTuple

DEFAULT_FUNCTION = "strategy"
# The colon of a Windows drive belongs to the path.
_NAME = re.compile(r"(.*\.py)(?::([^:/\\]*))?", re.IGNORECASE | re.DOTALL)


class StrategyFile(NamedTuple):
    path: str
    function: str = ""  # Empty if none was named.

    @classmethod
    def named(cls, name: str) -> "StrategyFile":
        found = _NAME.fullmatch(name.strip())
        if found is None:
            raise ValueError(f"{name!r} does not name a strategy file")
        return cls(found[1], (found[2] or "").strip())

    def __str__(self) -> str:
        return f"{self.path}:{self.function}" if self.function else self.path


def is_file(name: str) -> bool:
    """Whether a strategy's name is that of a file, rather than the key of one that is built in."""
    return _NAME.fullmatch(name.strip()) is not None


def path_of(name: str) -> str:
    return StrategyFile.named(name).path
