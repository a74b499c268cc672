"""A child's tie to the app: a thread that receives the requests, and ends the process when they stop."""

import os
import queue
import threading
from typing import IO, Any, NoReturn

from core.user_strategies import messages


def listen(incoming: IO[bytes]) -> "queue.SimpleQueue[Any]":
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=[incoming, requests], daemon=True).start()
    return requests


def end() -> NoReturn:
    """At once: the file's threads and exit handlers get no say."""
    os._exit(1)


def _receive(incoming: IO[bytes], requests: "queue.SimpleQueue[Any]") -> None:
    try:
        while not isinstance(request := messages.receive(incoming), bytes):
            requests.put(request)
    finally:
        end()
