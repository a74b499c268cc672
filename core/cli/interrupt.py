"""Ctrl-C as a request to stop, so that the trials so far can be reported."""

import signal
import time
from threading import Event
from typing import Self


class Interrupt(Event):
    """Set by Ctrl-C while it is open. Pressing again gives up on the report."""

    _pressed_at: float | None = None
    _given_up = False

    def __enter__(self) -> Self:
        self._before = signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *error: object) -> None:
        signal.signal(signal.SIGINT, self._before)
        if self._given_up:  # A library that was being imported may have made another error of it.
            raise KeyboardInterrupt

    def is_set(self) -> bool:
        return self._pressed_at is not None or super().is_set()

    def _press(self, *_: object) -> None:
        # Not `set`, whose lock the interrupted code may hold.
        if self._pressed_at is None:
            self._pressed_at = time.monotonic()
        elif time.monotonic() - self._pressed_at > 1:  # A launcher may pass on the same press at once.
            self._given_up = True
            raise KeyboardInterrupt
