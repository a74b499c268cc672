"""A child's main loop: answer each request in turn."""

import contextlib
import gc
import os
import sys
import threading
from collections import OrderedDict
from typing import Any

from core.user_strategies import messages
from core.user_strategies.child import generators, lifeline, loading
from core.user_strategies.child.session import ChanceFound, Session
from core.user_strategies.messages import MAX_SESSIONS, PID, Open, Score, Spoiled, UsedChance, Watch


class Surroundings:
    """The state outside a file's own modules, which loading it afresh does not reset."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, Any]] = {}
        self._settings = self._read_settings()
        self.note_libraries()

    def note_libraries(self) -> None:
        loading.put_away()
        for name in sys.modules.keys() - self._names.keys():
            self._names[name] = self._read_names(name)

    def changed(self) -> bool:
        loading.put_away()
        for name, then in self._names.items():
            now = self._read_names(name)
            if now.keys() != then.keys() or any(value is not then[key] for key, value in now.items()):
                return True
        return self._read_settings() != self._settings

    @staticmethod
    def _read_names(module: str) -> dict[str, Any]:
        """Importing a submodule, or giving a warning, adds a name and does no harm."""
        names = getattr(sys.modules.get(module), "__dict__", {})
        return {
            name: value
            for name, value in names.items()
            if type(value) is not type(sys) and name != "__warningregistry__"
        }

    @staticmethod
    def _read_settings() -> tuple[Any, ...]:
        folder = None
        with contextlib.suppress(OSError):
            folder = os.getcwd()
        return dict(os.environ), folder, threading.active_count(), sys.getrecursionlimit()


class Worker:
    def __init__(self, board: "memoryview[int]") -> None:
        self.board = board
        self.sessions: OrderedDict[int, Session] = OrderedDict()
        self.surroundings = Surroundings()
        self.used = False

    def answer(self, request: Open | Score | Watch) -> object:
        if isinstance(request, Open):
            if self.used and self.surroundings.changed():
                return Spoiled()
            self.used = True
            self.sessions[request.session] = Session(request.source, request.game.received(), self.board)
        session = self.sessions[request.session]
        try:
            if isinstance(request, Open):
                session.open(request.quiet)
                self.surroundings.note_libraries()
                if len(self.sessions) > MAX_SESSIONS:
                    self.sessions.popitem(last=False)
                return None
            return session.score(request) if isinstance(request, Score) else session.watch(request)
        except BaseException as error:
            del self.sessions[request.session]
            return UsedChance(str(error)) if isinstance(error, ChanceFound) else session.explain(error)


def serve(board_handle: str) -> None:
    requests, replies = lifeline.connect()
    board = messages.open_board(board_handle)
    board[PID] = os.getpid()
    generators.install()
    loading.install()
    worker = Worker(board)
    gc.freeze()  # The collector need not search the libraries again and again.
    while True:
        reply = worker.answer(requests.get())
        loading.flush()
        try:
            messages.send(replies, reply)
        except OSError:
            lifeline.end()
