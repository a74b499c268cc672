"""What the advice on every kind of puzzle shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from core.model.strategy_file import AsRead
from core.model.warnings import ResultWarning, WarningKind, Warnings
from core.user_strategies.child.reader import Reader
from core.user_strategies.written import signs

Doubt = ResultWarning | None


class Adviser(ABC):
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._reading = reader.reading
        self._function = reader.function
        self._code = reader.code
        self._tree = reader.harness.files.tree
        self._expected = reader.harness.expected
        self._rules = reader.harness.game.rules

    def as_read(self) -> AsRead:
        reader = self._reader
        brief = f"{self._reading.name}, {reader.counting()}"
        warnings = tuple(filter(None, self._doubts()))
        return AsRead(reader.words(), brief, reader.is_plain, warnings, self._if_idle())

    @abstractmethod
    def notes(self, error: BaseException) -> list[str]:
        """What may explain a failure in a turn. Each is to follow "Note that"."""

    @abstractmethod
    def _doubts(self) -> Iterable[Doubt]: ...

    def _if_idle(self) -> Warnings:
        return ()

    def _seems_from_one(self, sign: str) -> ResultWarning:
        how = "use --code-counts-from 1. If not, --code-counts-from 0"
        if not signs.reads(self._tree, "COUNT_FROM"):
            how = "add the line `COUNT_FROM = 1` to the file, or use --code-counts-from 1. If not, `COUNT_FROM = 0`"
        detail = f"{sign} This result counts from 0. If the code counts from 1, {how} ends this warning."
        return ResultWarning(WarningKind.COUNTS_FROM_ONE, detail)
