"""Every setting of a whole child process, with its reason: its streams, its patches and its tie to the app.

The environment variables and the process group must be set before Python starts, so they are in `app.children`.
While a file is in use, `loading` also sets `sys.path` and `sys.argv`, and `generators` seeds the global generators.
"""

import contextlib
import ctypes
import faulthandler
import gc
import io
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, NoReturn

from core.user_strategies import messages
from core.user_strategies.child import generators, loading

_STDIN, _STDOUT, _STDERR = range(3)
_PR_SET_PDEATHSIG = 1
_FROZEN_SECONDS = 15  # Longer than the app ever waits.


class Pipes(NamedTuple):
    requests: IO[bytes]
    replies: IO[bytes]


def apply(status_handle: str) -> Pipes:
    """Make every setting. Call it once, before any file is loaded."""
    global _silence
    pipes = _take_pipes()
    _print_whole_lines()
    _report_line_on_death(status_handle, pipes.replies)
    _leave_no_core_dump()
    _die_with_the_app(pipes.replies)
    generators.patch_libraries()  # Or sampling the boxes would open them all, and unseeded chance would go unnoticed.
    _silence = _Silence()  # Lets reloads and replays point standard output and error at nothing.
    loading.install_finder()  # A file's neighbours are imported afresh with each copy of it.
    return pipes


def freeze_heap() -> None:
    """Spare the collector from searching the libraries again and again. Call it when all is set up."""
    gc.freeze()


def _take_pipes() -> Pipes:
    """Keep the messages out of the file's reach: it is left no input, and prints to standard error."""
    flush_output()
    pipes = Pipes(requests=os.fdopen(os.dup(_STDIN), "rb"), replies=os.fdopen(os.dup(_STDOUT), "wb"))
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), _STDIN)
    for stream in (_STDOUT, _STDERR):
        os.write(stream, messages.STARTED)
    os.dup2(_STDERR, _STDOUT)
    return pipes


class _Unclosable(io.FileIO):
    """A stream that stays open. A script may wrap `sys.stdout.buffer`, and a dropped wrapper closes what it wraps."""

    def close(self) -> None:
        pass


def _print_whole_lines() -> None:
    """Print a line at a time, so that those of several children do not mingle. The app adds any carriage returns."""

    def line_buffered(descriptor: int) -> io.TextIOWrapper:
        file = _Unclosable(descriptor, "w", closefd=False)
        return io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n", line_buffering=True)

    sys.stdout = line_buffered(_STDOUT)
    sys.stderr = line_buffered(_STDERR)


def _report_line_on_death(status_handle: str, replies: IO[bytes]) -> None:
    """Let the app name the line that crashed, or the one that was running when it gave up."""
    faulthandler.enable(replies)
    messages.await_line_request(status_handle, replies)


def _leave_no_core_dump() -> None:
    """Turn off core dumps. A crash is reported as a fault in the file, and should not litter the user's folder."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _die_with_the_app(replies: IO[bytes]) -> None:
    """End with the app even while one long operation, such as 9**9**9, holds the GIL and blocks `listen`."""
    if not _set_parent_death_signal():
        threading.Thread(target=_end_if_frozen, args=[replies], daemon=True).start()


def _set_parent_death_signal() -> bool:
    """Whether the system agreed to kill this process when its parent ends."""
    if sys.platform != "linux":
        return False
    error: int = ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    return not error


def _end_if_frozen(replies: IO[bytes]) -> None:
    """Keep putting off a timer that needs no GIL to end the process."""
    while True:
        faulthandler.dump_traceback_later(_FROZEN_SECONDS, exit=True, file=replies)
        time.sleep(1)


def listen(incoming: IO[bytes]) -> "queue.SimpleQueue[Any]":
    """Start a thread that receives the app's requests, and ends the process when they stop."""
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=[incoming, requests], daemon=True).start()
    return requests


def exit_now() -> NoReturn:
    """End this process at once: the file's threads and exit handlers get no say."""
    os._exit(1)


def _receive(incoming: IO[bytes], requests: "queue.SimpleQueue[Any]") -> None:
    try:
        while not isinstance(request := messages.receive(incoming), bytes):
            requests.put(request)
    finally:
        exit_now()


class _Silence:
    """Drops what a file prints, so that reloads and replays do not say everything again."""

    def __init__(self) -> None:
        self.on = False
        self._nowhere = os.open(os.devnull, os.O_WRONLY)
        self._output = os.dup(2)

    def switch(self, on: bool) -> None:
        if on != self.on:
            self.on = on
            flush_output()
            for descriptor in (1, 2):
                os.dup2(self._nowhere if on else self._output, descriptor)


_silence: _Silence  # Once `apply` has been called.


def flush_output() -> None:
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
