"""Results go to standard output, and messages and progress to standard error. Either may be broken."""

import contextlib
import errno
import json
import math
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, TextIO

_RAISED = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_PLAINER = {"×": "x", "−": "-", "–": "-", "’": "'", "“": '"', "”": '"', "→": "->"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # A file's title must not steer the terminal.


class Console:
    """A failure to write is kept, not raised, so that the files asked for are still written."""

    def __init__(self) -> None:
        self.failure: OSError | None = None
        self._bar: Any = None

    @property
    def watched(self) -> bool:
        return sys.stderr is not None and sys.stderr.isatty()

    def say(self, *lines: str) -> None:
        if self.failure is None:
            self.failure = self._write(sys.stdout, "\n".join(lines))

    def say_part(self, text: str) -> None:
        """Part of a line, which `say` will end."""
        if self.failure is None:
            self.failure = self._write(sys.stdout, text, end="")

    def say_json(self, document: dict[str, Any]) -> None:
        self.say(json.dumps(_finite(document), allow_nan=False))

    def note(self, message: str) -> None:
        self._write(sys.stderr, message)

    @contextlib.contextmanager
    def progress(self, total: int, unit: str) -> Iterator[Callable[[int], object]]:
        """Gives a function to call with the number done so far."""
        if not self.watched:
            yield lambda done: None
            return
        from tqdm import tqdm

        with tqdm(total=total, unit=f" {unit}", unit_scale=total > 1000, leave=False, delay=0.3) as bar:
            self._bar = bar
            try:
                yield lambda done: bar.update(done - bar.n)
            finally:
                self._bar = None

    def _write(self, stream: TextIO | None, text: str, end: str = "\n") -> OSError | None:
        if stream is None:
            return OSError(errno.EBADF, "It is closed")
        try:
            if self._bar is not None:
                self._bar.clear()
            stream.write(printable(text, stream.encoding or "utf-8") + end)
            stream.flush()
        except OSError as error:
            # Python flushes once more as it exits, and would complain again.
            with contextlib.suppress(OSError), open(os.devnull, "w") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
            return error
        return None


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
        text = _RAISED.sub(lambda power: "^" + unicodedata.normalize("NFKD", power[0]), text)
    return re.sub(r"[^\x00-\x7f]", lambda found: plainer(found[0]), text)


def _finite(value: Any) -> Any:
    """JSON has no word for infinity or for not-a-number."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value
