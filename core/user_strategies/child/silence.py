"""Dropping what a file prints, so that reloads and replays do not say everything again."""

import contextlib
import os
import sys
from collections.abc import Iterator


class _Silence:
    def __init__(self) -> None:
        self.on = False
        self._nowhere = os.open(os.devnull, os.O_WRONLY)
        self._output = os.dup(2)

    def switch(self, on: bool) -> None:
        if on != self.on:
            self.on = on
            flush()
            for descriptor in (1, 2):
                os.dup2(self._nowhere if on else self._output, descriptor)


_silence: _Silence


def install() -> None:
    global _silence
    _silence = _Silence()


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(Exception):  # The file may have closed or replaced it.
            if stream:
                stream.flush()


@contextlib.contextmanager
def silenced(wanted: bool = True) -> Iterator[None]:
    before = _silence.on
    _silence.switch(before or wanted)
    try:
        yield
    finally:
        _silence.switch(before)
