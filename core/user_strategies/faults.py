"""What went wrong in a strategy file, in plain words and with its line."""

import re
import signal
import traceback
from collections.abc import Container
from pathlib import Path

from core.model.errors import IllegalMove, MissingLibrary, StrategyFault
from core.user_strategies.messages import LOADING, PHASE, PLAYING, PRISONER, REPLAYING, TRIAL, Failed
from core.user_strategies.source import Source
from core.user_strategies.written.players import CannotPlay

_LONGEST = 300


def explain(error: BaseException, path: Path, own_files: Container[str]) -> Failed:
    """An error in words, with the innermost line in the file itself. A line in a neighbour is named in the words."""
    if isinstance(error, CannotPlay):
        return Failed(str(error), error.line)
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [(file, line) for file, line in places if file in own_files]
    lines = [line for file, line in places if file == str(path)]
    what = _for_a_script(error, own_files) or words(error)
    if places:
        innermost_file, innermost_line = places[-1]
        if innermost_file != str(path):
            what += f" (in {Path(innermost_file).name}, line {innermost_line})"
    return Failed(what, lines[-1] if lines else None)


def _for_a_script(error: BaseException, own_files: Container[str]) -> str | None:
    """Advice, if the error comes from what is natural in a program that runs alone."""
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    codes = [code for code in codes if code.co_filename in own_files]
    loading = bool(codes) and codes[0].co_name == "<module>"
    move = 'Move it, and the code that needs it, under `if __name__ == "__main__":`, which does not run here.'
    if isinstance(error, EOFError) and codes and "input" in codes[-1].co_names:
        mend = move if loading else "A prisoner must decide alone: put a value or a rule in its place."
        return f"`input()` cannot be answered here. {mend}"
    if isinstance(error, SystemExit) and loading:
        return f"it called sys.exit(). {move}"
    return None


def words(error: BaseException) -> str:
    """What an error says, in one short line."""
    if isinstance(error, IllegalMove | MissingLibrary):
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


def fault(failed: Failed, source: Source, status: list[int], base: int) -> StrategyFault:
    """The fault to show, as in "mine.py, line 7, prisoner 3, trial 12: ZeroDivisionError: division by zero"."""
    place = [source.path.name]
    if failed.line:
        place.append(source.place(failed.line))
    trial = None
    if status[PHASE] == LOADING:
        place.append("while loading")
    elif status[PHASE] in (PLAYING, REPLAYING):
        trial = status[TRIAL]
        place += [f"prisoner {status[PRISONER] + base}", f"trial {trial:,}"]
        if status[PHASE] == REPLAYING:
            place.append("replayed to check for shared memory")
    return StrategyFault(f"{', '.join(place)}: {failed.what}", str(source.path), failed.line, trial)


def line_in_report(report: bytes, path: Path) -> int | None:
    """The innermost line of the file in what `faulthandler` wrote."""
    name = re.escape(str(path).encode("ascii", "backslashreplace"))
    found = re.search(b'File "' + name + rb'", line (\d+)', report)
    return int(found[1]) if found else None


def death(exit_code: int) -> str:
    if exit_code < 0:
        cause = signal.strsignal(-exit_code) or f"signal {-exit_code}"
        return f"it crashed Python ({cause})."
    if exit_code > 255:  # A Windows exception code.
        return f"it crashed Python (code {exit_code:#x})."
    return f"it ended the Python process (exit status {exit_code})."
