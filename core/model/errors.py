"""What can go wrong: refusals that are shown to the user, and warnings that go beside a result."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class Refusal(Exception):
    """Bad input, or a request past a limit. The message is for the user, and names the cause."""

    def for_window(self) -> str:
        return str(self)


class BadSetting(Refusal):
    def __init__(self, message: str, setting: str) -> None:
        super().__init__(message)
        self.setting = setting


class TooManyDeals(Refusal):
    """There are too many deals to play every one. A smaller game would do."""


class TooLargeForTable(Refusal):
    """The game is too large for a table. `offered` is the size of one that would do."""

    def __init__(self, cause: str, offered: tuple[int | str, ...]) -> None:
        super().__init__(f"{cause} Try {offered}.")
        self.cause = cause
        self.offered = offered


class UnfitStrategy(Refusal):
    """A strategy cannot do what was asked. The command line names it by its key, and the window by its title."""

    def __init__(self, key: str, title: str, reason: str) -> None:
        super().__init__(f"'{key}' {reason}.")
        self.key = key
        self.title = title
        self.reason = reason

    def for_window(self) -> str:
        return f"“{self.title}” {self.reason}."


class StrategyFault(Refusal):
    """A strategy file failed, at this line and in this trial where there is one."""

    def __init__(self, message: str, path: str, line: int | None = None, trial: int | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.line = line
        self.trial = trial


class IllegalMove(Exception):
    """A strategy did what its referee does not allow, such as naming a colour that does not exist."""


class MissingLibrary(BaseException):
    """A strategy used a library that is not installed. Not an `Exception`, so that its own handlers let this by."""

    def __init__(self, name: str) -> None:
        super().__init__(f"this needs the module `{name}`, which is neither installed nor beside the file")
        self.name = name


class Stopped(Exception):
    """Work that was asked to stop did so, with nothing to show."""


class WarningKind(Enum):
    BENDS_RULES = "Bends the rules"
    SHARES_MEMORY = "Shares memory"
    UNREPEATABLE = "Cannot be replayed"
    TOO_GOOD = "Too good to be true"
    WRITTEN_IN = "A size is written in"


CHEATING = {WarningKind.SHARES_MEMORY, WarningKind.TOO_GOOD}


class ResultWarning(NamedTuple):
    kind: WarningKind
    detail: str

    def __str__(self) -> str:
        return f"{self.kind.value}: {self.detail}"


Warnings = tuple[ResultWarning, ...]


def first_of_each_kind(warnings: Iterable[ResultWarning]) -> Warnings:
    kinds: dict[WarningKind, ResultWarning] = {}
    for warning in warnings:
        kinds.setdefault(warning.kind, warning)
    return tuple(kinds.values())
