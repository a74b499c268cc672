"""The choices that hold for the whole window, and what it remembers between launches."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from PySide6.QtCore import QObject, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication

from gui.common.theme import DARK, LIGHT, Look, ordinary_text_size

T = TypeVar("T")
THEMES = ("system", "light", "dark")
MOST_RECENT = 8
Fold = Literal["choices", "running", "trial", "figure"]  # The groups of controls that are put away at first.
FOLDS: tuple[Fold, ...] = get_args(Fold)


def screen_size() -> QSize:
    return QGuiApplication.primaryScreen().size()


class Preferences(QObject):
    changed = Signal()
    folded = Signal()  # A fold has been opened or closed.

    def __init__(self, store: QSettings | None = None) -> None:
        super().__init__()
        self.store = store or QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Cellmates", "Cellmates")
        theme = self.recall("theme", "system")
        self.theme = theme if theme in THEMES else "system"
        self.from_zero = self.recall("from_zero", False)
        self._open = {fold for fold in FOLDS if self.recall(f"open/{fold}", False)}
        self.hidden = False
        self.presenting = False
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.changed)

    @property
    def look(self) -> Look:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.theme == "dark" or (self.theme == "system" and system_dark)
        text = ordinary_text_size()
        if self.presenting:
            screen = screen_size()
            fitting = min(screen.height() // 42, screen.width() // 68)
            text = max(text + 2, fitting)
        base = 0 if self.from_zero else 1
        return Look(DARK if dark else LIGHT, base, self.hidden, text)

    def choose(self, name: str, value: object) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            if name in ("theme", "from_zero"):
                self.remember(name, value)
            self.changed.emit()

    def is_open(self, fold: Fold) -> bool:
        return fold in self._open

    def set_open(self, fold: Fold, is_open: bool) -> None:
        self._open = self._open | {fold} if is_open else self._open - {fold}
        self.remember(f"open/{fold}", is_open)
        self.folded.emit()

    def recall(self, key: str, default: T) -> T:
        """Returns a stored value, or the default if that is missing, damaged or of the wrong type."""
        with contextlib.suppress(TypeError, ValueError, RuntimeError, RecursionError, EOFError):
            value = json.loads(str(self.store.value(key, "")))
            if type(value) is type(default):
                return value
        return default

    def remember(self, key: str, value: Any) -> None:
        self.store.setValue(key, json.dumps(value))

    def flush(self) -> None:
        self.store.sync()
        if self.store.status() == QSettings.Status.AccessError:
            print(f"cellmates: could not save the preferences in {self.store.fileName()}.", file=sys.stderr)

    @property
    def recent(self) -> list[str]:
        none: list[object] = []
        return [path for path in self.recall("recent", none) if isinstance(path, str)]

    def add_recent(self, path: Path) -> None:
        newest_first = list(dict.fromkeys([str(path), *self.recent]))
        self.remember("recent", newest_first[:MOST_RECENT])

    @property
    def recovery_folder(self) -> Path:
        return Path(self.store.fileName()).parent / "recovery"

    @property
    def folder(self) -> str:
        """Where a file dialog starts."""
        return self.recall("folder", "")
