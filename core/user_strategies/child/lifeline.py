"""A child's ties to the app: it ends when the app does, and says where it was when it dies."""

import ctypes
import faulthandler
import io
import os
import queue
import signal
import sys
import threading
import time
from typing import IO, Any, NoReturn

from core.user_strategies import messages

_PR_SET_PDEATHSIG = 1
_FROZEN_SECONDS = 15  # Longer than the app ever waits.


class _Unclosable(io.FileIO):
    """A script may wrap `sys.stdout.buffer` on each load, and a wrapper that is dropped closes what it wraps."""

    def close(self) -> None:
        pass


def connect() -> tuple["queue.SimpleQueue[Any]", IO[bytes]]:
    """The requests, and the stream for replies. The file is left no input, and prints to standard error."""
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    # Whole lines at a time, so that those of several children do not mingle.
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(_Unclosable(number, "w", closefd=False), "utf-8", "backslashreplace", line_buffering=True)
        for number in (1, 2)
    )

    faulthandler.enable(replies)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        faulthandler.register(signal.SIGUSR1, replies, chain=True)  # Reports, then dies of the signal.

    # `_listen` sees the app go, but cannot run while one long operation, such as 9**9**9, holds the GIL.
    if sys.platform != "linux" or ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL):
        threading.Thread(target=_end_if_frozen, args=[replies], daemon=True).start()
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[incoming, requests, replies], daemon=True).start()
    return requests, replies


def end() -> NoReturn:
    """At once: the file's threads and exit handlers get no say."""
    os._exit(1)


def _listen(incoming: IO[bytes], requests: "queue.SimpleQueue[Any]", replies: IO[bytes]) -> None:
    try:
        while not isinstance(request := messages.receive(incoming), bytes):
            if isinstance(request, messages.Where):
                faulthandler.dump_traceback(replies)
                break
            requests.put(request)
    finally:
        end()


def _end_if_frozen(replies: IO[bytes]) -> None:
    """Keep putting off a timer that needs no GIL to end the process."""
    while True:
        faulthandler.dump_traceback_later(_FROZEN_SECONDS, exit=True, file=replies)
        time.sleep(1)
