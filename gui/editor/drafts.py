"""Unsaved strategies, each in a file beside the preferences, so that they outlive the program.

A running copy of Cellmates holds a lock on the draft in its editor. A draft that nobody holds is an orphan.
"""

import contextlib
import json
import os
import time
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from core.files import disk
from core.model.errors import Refusal
from gui.common.preferences import Preferences


class Draft(NamedTuple):
    text: str
    path: str = ""  # Of the file that it is an edit of.
    original: str = ""  # The text before the edit, to tell whether that file has changed since.


class Drafts:
    """One puzzle's drafts, of which its editor holds one at most."""

    def __init__(self, preferences: Preferences, puzzle_key: str) -> None:
        self.folder = Path(preferences.store.fileName()).parent / "drafts"
        self._preferences = preferences
        self._puzzle_key = puzzle_key
        self._preference_key = f"draft/{puzzle_key}"  # Where release 1 kept its draft.
        self._holds_preference = False
        self._file: Path | None = None
        self._lock: QLockFile | None = None
        self._taken: set[Path] = set()  # In a read-only folder, these can be neither locked nor deleted.

    def count_orphans(self) -> int:
        count = int(bool(self._in_preferences()))
        for file in self._files():
            if lock := _claim(file):
                lock.unlock()
                count += 1
        return count

    def take_orphan(self) -> Draft | None:
        """The oldest. The draft that was held before is dropped."""
        self.drop()
        self._preferences.store.sync()  # Another copy may have taken it.
        if text := self._in_preferences():
            self._holds_preference = True
            return Draft(text)
        for file in self._files():
            if lock := _claim(file):
                self._taken.add(file)
                try:
                    draft = _read(file)
                except OSError:
                    lock.unlock()
                    continue
                self._file, self._lock = file, lock
                return draft
        return None

    def keep(self, draft: Draft) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot write {self.folder}: {error.strerror or error}.") from None
        if self._file is None:
            self._file = self.folder / f"{self._puzzle_key}-{time.time_ns()}-{os.getpid()}.json"
            self._taken.add(self._file)
        if not (self._lock and self._lock.isLocked()):
            self._lock = _claim(self._file)
        disk.write_whole(self._file, json.dumps(draft._asdict()).encode())
        self._forget_preference()

    def drop(self) -> None:
        if self._file:
            with contextlib.suppress(OSError):
                self._file.unlink()
        if self._lock:
            self._lock.unlock()
        self._file = self._lock = None
        self._forget_preference()

    def _files(self) -> list[Path]:
        with contextlib.suppress(OSError):
            return sorted(set(self.folder.glob(f"{self._puzzle_key}-*.json")) - self._taken)
        return []

    def _in_preferences(self) -> str:
        return "" if self._holds_preference else self._preferences.recall(self._preference_key, "")

    def _forget_preference(self) -> None:
        if self._holds_preference:
            self._holds_preference = False
            self._preferences.store.remove(self._preference_key)
            self._preferences.store.sync()


def _claim(file: Path) -> QLockFile | None:
    """None if a running copy holds it. Qt breaks the lock of one that has ended."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    is_held = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if is_held else lock


def _read(file: Path) -> Draft:
    """A damaged file is shown as it is, since some of the strategy may still be in it."""
    stored = file.read_text("utf-8", errors="replace")
    with contextlib.suppress(ValueError, TypeError):
        draft = Draft(**json.loads(stored))
        if all(isinstance(field, str) for field in draft):
            return draft
    return Draft(stored)
