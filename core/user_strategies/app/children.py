"""The child processes that play strategy files. Idle ones are kept, as starting one takes a moment."""

import atexit
import contextlib
import threading
from collections.abc import Callable, Iterator

from core.engine.runner import cores
from core.user_strategies.app.output import OUTPUT
from core.user_strategies.app.process import Child

_lock = threading.Lock()
_idle: list[Child] = []
_busy: set[Child] = set()
_base = 1


def set_output(sink: Callable[[str], None] | None) -> None:
    """Where what strategies print goes; None is standard error. `sink` is called from other threads."""
    OUTPUT.sink = sink


def set_base(base: int) -> None:
    """The number that messages give to the first prisoner and the first box."""
    global _base
    _base = base


def base() -> int:
    return _base


@contextlib.contextmanager
def borrowed(session: int) -> Iterator[Child]:
    """An idle child, by preference one that holds this session, or else a new one."""
    with _lock:
        child = _take_idle(session) or Child()
        _busy.add(child)
    try:
        yield child
    finally:
        with _lock:
            _busy.discard(child)
            # One for each core, and one for playback during a run.
            kept = child.ready and len(_idle) <= cores()
            if kept:
                _idle.append(child)
        if not kept:
            child.close()


def start_afresh(count: int, stop: threading.Event) -> None:
    """Replace every child with ones that no file has touched, and wait until they are up. Raises `Stopped`."""
    shut_down()
    with contextlib.ExitStack() as stack:
        for child in [stack.enter_context(borrowed(session=0)) for _ in range(count)]:
            child.await_start(stop)


def _take_idle(session: int) -> Child | None:
    while _idle:
        child = next((child for child in _idle if session in child.sessions), _idle[-1])
        _idle.remove(child)
        # What earlier files still hold should not count against this one's memory.
        if child.ready and (session in child.sessions or not child.heavy):
            return child
        child.close()
    return None


@atexit.register
def shut_down() -> None:
    """End every child. Work in progress raises `Stopped`, and later work starts new children."""
    with _lock:
        everyone = [*_idle, *_busy]
        _idle.clear()
        for child in everyone:
            child.dismissed = True
            child.kill()
    for child in everyone:
        child.close()
