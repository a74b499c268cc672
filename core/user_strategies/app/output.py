"""Where the text that strategies print goes, and how much of it."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable

MAX_CHARACTERS = 50_000
CUT = "\n[The strategy printed more than this. The rest is not shown.]\n"
_QUIET_SECONDS = 1.0


class Output:
    def __init__(self) -> None:
        self.sink: Callable[[str], None] | None = None
        self._lock = threading.RLock()
        self._left = MAX_CHARACTERS
        self._speaker: object = None
        self._last_heard = 0.0

    def renew(self, speaker: object) -> None:
        """A run begins. Runs that follow with no pause, like the points of a sweep, share one allowance."""
        with self._lock:
            paused = time.monotonic() - self._last_heard > _QUIET_SECONDS
            if paused or speaker != self._speaker:
                self._speaker = speaker
                self._left = MAX_CHARACTERS

    def write(self, text: str) -> None:
        with self._lock:
            self._last_heard = time.monotonic()
            if self._left < 0 or not text:
                return
            shown = text if len(text) <= self._left else text[: self._left] + CUT
            self._left -= len(text)
            # A closed stream or pane must not end the reading, or the child would block on a full pipe.
            with contextlib.suppress(OSError, ValueError, RuntimeError):
                sink = self.sink or _to_standard_error
                sink(shown)


def _to_standard_error(text: str) -> None:
    if sys.stderr:
        sys.stderr.write(text)
        sys.stderr.flush()


OUTPUT = Output()
