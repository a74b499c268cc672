"""What a file leaves behind outside its own modules, which loading it afresh does not reset."""

import contextlib
import os
import sys
import threading
from types import ModuleType
from typing import Any

from core.user_strategies.child import loading


class LeftoverDetector:
    """Compares the libraries and the process with how they were when first seen."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, Any]] = {}  # Of each library.
        self._process = _process_state()
        self.note_libraries()

    def note_libraries(self) -> None:
        loading.put_away()
        for library in sys.modules.keys() - self._names.keys():
            self._names[library] = _names_in(library)

    def found(self) -> bool:
        loading.put_away()
        for library, then in self._names.items():
            now = _names_in(library)
            if now.keys() != then.keys() or any(value is not then[name] for name, value in now.items()):
                return True
        return _process_state() != self._process


def _names_in(library: str) -> dict[str, Any]:
    """Importing a submodule, or giving a warning, adds a name and does no harm."""
    names = getattr(sys.modules.get(library), "__dict__", {})
    return {
        name: value for name, value in names.items() if type(value) is not ModuleType and name != "__warningregistry__"
    }


def _process_state() -> tuple[Any, ...]:
    folder = None
    with contextlib.suppress(OSError):
        folder = os.getcwd()
    return dict(os.environ), folder, threading.active_count(), sys.getrecursionlimit()
