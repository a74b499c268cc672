"""A child's tie to the app: a thread that receives the requests, and ends the process when they stop."""

import faulthandler
import os
import queue
import threading
from typing import IO, Any, NoReturn

from core.user_strategies import messages


def listen(incoming: IO[bytes], replies: IO[bytes]) -> "queue.SimpleQueue[Any]":
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=[incoming, requests, replies], daemon=True).start()
    return requests


def end() -> NoReturn:
    """At once: the file's threads and exit handlers get no say."""
    os._exit(1)


def _receive(incoming: IO[bytes], requests: "queue.SimpleQueue[Any]", replies: IO[bytes]) -> None:
    try:
        while not isinstance(request := messages.receive(incoming), bytes):
            if isinstance(request, messages.ReportLine):
                faulthandler.dump_traceback(replies)
                break
            requests.put(request)
    finally:
        end()
