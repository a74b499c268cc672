"""A document's edits, to undo and redo."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

Fields = Mapping[str, Any]  # Some of an experiment's, by name.
MOST_EDITS = 200  # A deal can be 100,000 numbers.
NEVER_MERGED = -1


class Change(QUndoCommand):
    """It holds only the fields that it changed, so undoing it leaves the others as they are now."""

    def __init__(
        self, text: str, apply: Callable[[Fields], None], before: Fields, after: Fields, gradual: bool
    ) -> None:
        super().__init__(text)
        self.before = before
        self.after = after
        self._apply = apply
        self._gradual = gradual

    def redo(self) -> None:
        self._apply(self.after)

    def undo(self) -> None:
        self._apply(self.before)

    def id(self) -> int:
        return 0 if self._gradual else NEVER_MERGED

    def mergeWith(self, other: QUndoCommand) -> bool:
        """A run of keystrokes, or of clicks on one arrow, is undone as one."""
        assert isinstance(other, Change)
        if other.text() != self.text():
            return False
        self.before = {**other.before, **self.before}
        self.after = {**self.after, **other.after}
        return True


class History(QUndoStack):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setUndoLimit(MOST_EDITS)

    @property
    def last_changed_the_deal(self) -> bool:
        last = self.command(self.index() - 1)
        return isinstance(last, Change) and about_the_deal(last.after)


def about_the_deal(fields: Fields) -> bool:
    return "deal" in fields or "forced" in fields
