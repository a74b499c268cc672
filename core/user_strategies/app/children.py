"""The child processes that play strategy files. Idle ones are kept, as starting one takes a moment."""

import atexit
import codecs
import contextlib
import io
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from threading import Event
from typing import IO, Any, cast

import psutil

from core.engine.runner import cores
from core.model.errors import Refusal, Stopped
from core.user_strategies import faults, messages
from core.user_strategies.messages import LOADING, MAX_SESSIONS, PHASE, PID, STARTING, STATUS_BYTES, Status, open_status

TURN_SECONDS = 5.0
LOAD_SECONDS = 10.0
START_SECONDS = 60.0
# Less on a machine where one runaway on every core would take over half of its memory.
MAX_MEGABYTES = min(1000, max(250, psutil.virtual_memory().total // (2 * cores() * 10**6)))

MAX_CHARACTERS = 50_000  # Of what a run prints.
CUT = "\n[The strategy printed more than this. The rest is not shown.]\n"
_QUIET_SECONDS = 1.0

_BOOT = Path(__file__).parents[1] / "child" / "boot.py"
_POLL_SECONDS = 0.04

# For `Popen`. A group of its own keeps the terminal's Ctrl-C away from a child.
if sys.platform == "win32":
    APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
else:
    APART: dict[str, Any] = {"start_new_session": True}

# These must be set before Python starts. The child makes its other settings itself, in `child.process_settings`.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # A set of strings has the same order in every child.
    "PYTHONIOENCODING": "utf-8:backslashreplace",  # Any text can be printed, and the app reads it as UTF-8.
    "MPLBACKEND": "Agg",  # A script's plt.show() does not wait for a window to close.
    # There is already a child for each core.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


class ChildDied(Exception):
    """The child died or had to be killed. `report` is Python's account of where it was."""

    def __init__(self, what: str, report: bytes) -> None:
        super().__init__(what)
        self.report = report


class _StallTimer:
    """How long a child's status has stayed the same."""

    def __init__(self, status: Status) -> None:
        self._status = status
        self._cells = status.tolist()
        self._looked_at = time.monotonic()
        self._seconds = 0.0

    def seconds(self) -> float:
        now = time.monotonic()
        cells = self._status.tolist()
        if cells == self._cells:
            # A long gap means that the machine slept, which is not the strategy's doing.
            self._seconds += min(now - self._looked_at, 0.5)
        else:
            self._seconds = 0.0
        self._cells = cells
        self._looked_at = now
        return self._seconds


class Child:
    """One child process: started fresh, watched while it works, and killed if need be.

    One thread uses it at a time, but any may kill it.
    """

    def __init__(self) -> None:
        self.sessions: deque[int] = deque(maxlen=MAX_SESSIONS)  # Those that it holds, oldest first.
        self.dismissed = False  # The app is ending, so its death is no fault of the file.
        self._requests: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._report = b""
        self._last_words = ""  # Of Python's start-up.
        self._working = False
        self._measured: psutil.Process | None = None
        self._memory_checked_at = 0.0
        self._threads: list[threading.Thread] = []
        started: Future[None] = Future()
        self._start_thread(self._start_and_send, started)
        try:
            started.result()
        except OSError as error:
            raise Refusal(f"Cannot start a process for the strategy file: {error.strerror or error}.") from None
        self._start_thread(self._read_replies)
        self._start_thread(self._read_output)

    @property
    def ready(self) -> bool:
        return not self._working and not self.dismissed and self._process.poll() is None

    @property
    def heavy(self) -> bool:
        return self._megabytes() > MAX_MEGABYTES / 4

    def await_start(self, stop: Event) -> None:
        """Wait until it is up. One that fails to start says so when first asked for something. Raises `Stopped`."""
        give_up_at = time.monotonic() + START_SECONDS
        while self.ready and not self.status[PID] and time.monotonic() < give_up_at:
            if stop.is_set():
                raise Stopped
            time.sleep(_POLL_SECONDS / 4)

    def send(self, request: object) -> None:
        self._working = True
        self._requests.put(request)

    def reply(self, stop: Event) -> Any:
        """Wait for the answer to the last request. Raises `Stopped` or `ChildDied`, and the child is then dead."""
        stall = _StallTimer(self.status)
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if stop.is_set() or self.dismissed:
                    self.kill()
                    raise Stopped from None
                if self._process.poll() is not None:  # Something that it started holds the pipe open.
                    raise self._died() from None
                self._check_time(stall.seconds())
                self._check_memory()
                continue
            if isinstance(reply, bytes):
                raise self._died()
            self._check_memory()
            self._working = False
            return reply

    def kill(self) -> None:
        self._requests.put(None)
        if sys.platform != "win32" and self._process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)  # With anything that it started.
        self._process.kill()

    def close(self) -> None:
        """Kill it, and wait for the last of what it printed."""
        self.kill()
        self._process.wait()
        for thread in self._threads:
            thread.join(0.5)

    def _check_time(self, stalled: float) -> None:
        phase = self.status[PHASE]
        if phase == STARTING:
            if stalled > START_SECONDS:
                raise self._kill_for(f"Python did not start within {START_SECONDS:g} s.")
        elif phase == LOADING:
            if stalled > LOAD_SECONDS:
                raise self._kill_for(
                    f'it took over {LOAD_SECONDS:g} s. Put any long work under `if __name__ == "__main__":`.'
                )
        elif stalled > TURN_SECONDS:
            hoard = f" and {self._megabytes():,.0f} MB of memory" if self.heavy else ""
            raise self._kill_for(f"the turn took over {TURN_SECONDS:g} s{hoard}. Is there a loop that never ends?")

    def _check_memory(self) -> None:
        if time.monotonic() - self._memory_checked_at >= _POLL_SECONDS:
            self._memory_checked_at = time.monotonic()
            if self._megabytes() > MAX_MEGABYTES:
                raise self._kill_for(f"it used over {MAX_MEGABYTES:,} MB of memory.")

    def _megabytes(self) -> float:
        # The child gives its own id, since on Windows a virtual environment starts it through a launcher.
        try:
            if not self._measured and self.status[PID]:
                self._measured = psutil.Process(self.status[PID])
            return self._measured.memory_info().rss / 10**6 if self._measured else 0
        except psutil.Error:
            return 0

    def _kill_for(self, what: str) -> ChildDied:
        """Have it say which line it is on, then kill it."""
        messages.request_line(self._handle, self._process)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.close()
        return ChildDied(what, self._report)

    def _died(self) -> Exception:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.close()
        if self.dismissed:
            return Stopped()
        if not self.status[PID]:
            return Refusal(f"Python could not start a process for the strategy file. {self._last_words}".strip())
        return ChildDied(faults.death(self._process.returncode), self._report)

    def _start_thread(self, work: Any, *arguments: Any) -> None:
        thread = threading.Thread(target=work, args=arguments, name="strategy file", daemon=True)
        self._threads.append(thread)
        thread.start()

    def _start_and_send(self, started: Future[None]) -> None:
        """Start the child and send it requests. Linux kills it when the thread that started it ends."""
        try:
            self._start()
        except Exception as error:
            started.set_exception(error)
            return
        started.set_result(None)
        with contextlib.suppress(OSError), cast(IO[bytes], self._process.stdin) as stream:
            while (request := self._requests.get()) is not None:
                messages.send(stream, request)
        self._process.wait()

    def _start(self) -> None:
        with contextlib.ExitStack() as stack:
            options = dict(APART)
            if sys.platform == "win32":
                handle = f"cellmates-{uuid.uuid4()}"
            else:
                file = stack.enter_context(_nameless_file())
                file.truncate(STATUS_BYTES)
                handle = str(file.fileno())
                options["pass_fds"] = [file.fileno()]
            self._handle = handle
            self.status = open_status(handle)
            # Not multiprocessing, which would import the app's main module again. -P leaves folders off the path.
            self._process = subprocess.Popen(
                [python(), "-P", str(_BOOT), handle, __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment() | _ENVIRONMENT,
                **options,
            )

    def _read_replies(self) -> None:
        with cast(IO[bytes], self._process.stdout) as stream:
            messages.skip_start_up(stream)
            while not isinstance(reply := messages.receive(stream), bytes):
                self._replies.put(reply)
        self._report = reply
        self._replies.put(reply)

    def _read_output(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with cast(io.BufferedReader, self._process.stderr) as stream:
            self._last_words = messages.skip_start_up(stream)
            while data := stream.read1(65536):
                OUTPUT.write(decoder.decode(data))
                time.sleep(0.002)  # Lets lines gather, so that a flood does not keep taking the window's GIL.


def python() -> str:
    """The Python to start. Not Windows' pythonw, in which what a file starts would not print to the app."""
    running = Path(sys.executable)
    if running.name.lower() == "pythonw.exe":
        return str(running.with_name("python.exe"))
    return sys.executable


def environment() -> dict[str, str]:
    """The variables for a child, which ignores whatever of the user's Python this process ignores, as under -I.

    To give it -I as well would make it ignore the fixed hash seed.
    """
    variables = dict(os.environ)
    if sys.flags.ignore_environment:
        variables = {name: value for name, value in variables.items() if not name.startswith("PYTHON")}
    if sys.flags.no_user_site:
        variables["PYTHONNOUSERSITE"] = "1"
    return variables


def _nameless_file() -> IO[bytes]:
    """A temporary file, in memory where the system allows, so that a full disk does not matter."""
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("cellmates"), "r+b")
    return tempfile.TemporaryFile()


class Output:
    """Where the text that strategies print goes, and how much of it."""

    def __init__(self) -> None:
        self.sink: Callable[[str], None] | None = None
        self._lock = threading.RLock()
        self._left = MAX_CHARACTERS
        self._speaker: object = None
        self._last_heard = 0.0

    def renew(self, speaker: object) -> None:
        """Give a new run its allowance of text. Runs that follow with no pause, as in a sweep, share one."""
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


# The pool.

_lock = threading.Lock()
_idle: list[Child] = []
_busy: set[Child] = set()


def set_output(sink: Callable[[str], None] | None) -> None:
    """Set where what strategies print goes; None is standard error. `sink` is called from other threads."""
    OUTPUT.sink = sink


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
