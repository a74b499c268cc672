"""The terminal: what is printed, progress bars, questions, and Ctrl-C."""

import contextlib
import errno
import io
import json
import math
import os
import re
import signal
import stat
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from threading import Event
from typing import Any, Self, TextIO, TypeGuard

from core.files.disk import Writing

_RAISED = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_PLAINER = {"×": "x", "−": "-", "–": "-", "’": "'", "“": '"', "”": '"', "→": "->", "…": "..."}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # A file's title must not steer the terminal.


class Console:
    """Prints results and notes. A failure to write is kept, not raised, so that files are still written."""

    def __init__(self) -> None:
        self.failure: OSError | None = None
        self._bar: Any = None

    @property
    def watched(self) -> bool:
        return sys.stderr is not None and sys.stderr.isatty()

    @property
    def can_ask(self) -> bool:
        return self.watched and sys.stdin is not None and sys.stdin.isatty()

    def agrees(self, question: str) -> bool:
        self._write(sys.stderr, f"{question} [y/N] ", end="")
        return sys.stdin.buffer.readline().strip().lower() in (b"y", b"yes")

    def say(self, *lines: str) -> None:
        if self.failure is None:
            self.failure = self._write(sys.stdout, "\n".join(lines))

    def say_part(self, text: str) -> None:
        """Print part of a line, which `say` will end."""
        if self.failure is None:
            self.failure = self._write(sys.stdout, text, end="")

    def say_json(self, document: dict[str, Any]) -> None:
        self.say(json.dumps(_finite(document), allow_nan=False))

    def note(self, message: str) -> None:
        self._write(sys.stderr, message)

    def see_through(self, work: Writing, stop: Event) -> bool:
        """Do work that yields its share done, under a progress bar. Returns whether it ended before any `stop`."""
        with self.progress(100, "%") as reach, contextlib.closing(work):
            for share in work:
                if stop.is_set():
                    return False
                reach(round(100 * share))
        return True

    @contextlib.contextmanager
    def progress(self, total: int, unit: str, at_once: bool = False) -> Iterator[Callable[..., object]]:
        """Gives a function to call with the number done, and any news. Unless `at_once`, quick work shows no bar."""
        if not self.watched:
            yield lambda done, news="": None
            return
        from tqdm import tqdm

        delay = 0 if at_once else 0.3
        with tqdm(total=total, unit=f" {unit}", unit_scale=total > 1000, leave=False, delay=delay) as bar:

            def reach(done: int, news: str = "") -> None:
                bar.set_description_str(news, refresh=False)
                bar.update(done - bar.n)

            self._bar = bar
            try:
                yield reach
            finally:
                self._bar = None

    def _write(self, stream: TextIO | None, text: str, end: str = "\n") -> OSError | None:
        if stream is None:
            return OSError(errno.EBADF, "It is closed")
        try:
            if self._bar is not None:
                self._bar.clear()
            if _is_redirected_on_windows(stream):
                stream.reconfigure(encoding="utf-8", errors="replace")
                text = _with_plain_symbols(text)
            stream.write(printable(text, stream.encoding or "utf-8") + end)
            stream.flush()
        except OSError as error:
            failure = BrokenPipeError() if _is_closed_pipe_on_windows(stream, error) else error
            # Python flushes once more as it exits, and would complain again.
            with contextlib.suppress(OSError), open(os.devnull, "w") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
            return failure
        return None


class Transcript(Console):
    """Keeps what would have been printed, for a process with no console."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []

    def _write(self, stream: TextIO | None, text: str, end: str = "\n") -> None:
        self.lines.append(printable(text, "utf-8"))


def _is_closed_pipe_on_windows(stream: TextIO, error: OSError) -> bool:
    """Whether an error means a closed pipe on Windows, which calls it "Invalid argument"."""
    return os.name == "nt" and error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)


def _is_redirected_on_windows(stream: TextIO) -> TypeGuard[io.TextIOWrapper]:
    """Whether output on Windows goes to a file or pipe, whose reader may assume any of three encodings."""
    if os.name != "nt" or os.environ.get("PYTHONIOENCODING"):
        return False
    return stream in (sys.__stdout__, sys.__stderr__) and not stream.isatty()


def _with_plain_symbols(text: str) -> str:
    """The text with our own symbols in ASCII, which every reader agrees on. A title's letters are left alone."""
    return _with_plain_powers(text).translate(str.maketrans(_PLAINER))


def _with_plain_powers(text: str) -> str:
    return _RAISED.sub(lambda power: "^" + unicodedata.normalize("NFKD", power[0]), text)


def printable(text: str, encoding: str) -> str:
    """The nearest text that the encoding can hold: 7.9 x 10^-31."""

    def fits(part: str) -> bool:
        return part.encode(encoding, "replace").decode(encoding) == part

    def plainer(letter: str) -> str:
        if fits(letter):
            return letter
        if letter in _PLAINER:
            return _PLAINER[letter]
        unaccented = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        return unaccented or "?"

    text = _CONTROLS.sub("?", text)
    if fits(text):
        return text
    if not fits("⁻⁰"):
        text = _with_plain_powers(text)
    return re.sub(r"[^\x00-\x7f]", lambda found: plainer(found[0]), text)


def _finite(value: Any) -> Any:
    """The value with None for infinity and not-a-number, for which JSON has no word."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


class Interrupt(Event):
    """An event that Ctrl-C sets while it is open. Pressing again gives up on the report."""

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
