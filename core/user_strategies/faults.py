"""What went wrong in a strategy file, in plain words and with its line."""

import re
import signal
import traceback
from collections.abc import Container
from pathlib import Path

from core.model.errors import IllegalMove, StrategyFault
from core.user_strategies.messages import LOADING, PHASE, PLAYING, PRISONER, REPLAYING, TRIAL, Failed

_LONGEST = 300


class Unfit(Exception):
    """The file has no function that can take a turn."""

    def __init__(self, what: str, line: int | None = None) -> None:
        super().__init__(what)
        self.line = line


def explain(error: BaseException, path: Path, own_files: Container[str]) -> Failed:
    """The line is the innermost in the file itself. A line in a neighbour is named in the words."""
    if isinstance(error, Unfit):
        return Failed(str(error), error.line)
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [place for place in places if place[0] in own_files]
    lines = [line for file, line in places if file == str(path)]
    what = _words(error)
    if places and places[-1][0] != str(path):
        what += f" (in {Path(places[-1][0]).name}, line {places[-1][1]})"
    return Failed(what, lines[-1] if lines else None)


def _words(error: BaseException) -> str:
    if isinstance(error, IllegalMove):
        return f"{error}."
    if isinstance(error, SystemExit):
        return "it called sys.exit(). Use `return` to end a turn."
    if isinstance(error, MemoryError):
        return "it ran out of memory."
    try:
        text = " ".join(str(error)[: 2 * _LONGEST].split())
    except Exception:  # The file's own exception may have a broken __str__.
        text = ""
    if len(text) > _LONGEST:
        text = text[:_LONGEST] + "..."
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def fault(failed: Failed, path: Path, board: list[int], base: int) -> StrategyFault:
    """As in "mine.py, line 7, prisoner 3, trial 12: ZeroDivisionError: division by zero"."""
    place, trial = [path.name, *([f"line {failed.line}"] if failed.line else [])], None
    if board[PHASE] == LOADING:
        place.append("while loading")
    elif board[PHASE] in (PLAYING, REPLAYING):
        trial = board[TRIAL]
        place += [f"prisoner {board[PRISONER] + base}", f"trial {trial:,}"]
        if board[PHASE] == REPLAYING:
            place.append("replayed to check for shared memory")
    return StrategyFault(f"{', '.join(place)}: {failed.what}", str(path), failed.line, trial)


def line_in_report(report: bytes, path: Path) -> int | None:
    """The innermost line of the file in what `faulthandler` wrote."""
    name = re.escape(str(path).encode("ascii", "backslashreplace"))
    found = re.search(b'File "' + name + rb'", line (\d+)', report)
    return int(found[1]) if found else None


def death(status: int) -> str:
    if status < 0:
        return f"it crashed Python ({signal.strsignal(-status) or f'signal {-status}'})."
    if status > 255:  # A Windows exception code.
        return f"it crashed Python (code {status:#x})."
    return f"it ended the Python process (exit status {status})."
