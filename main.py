"""Cellmates: the command line and the window. Imports wait until needed, as strategy processes load this file too."""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would put off the moment from which Ctrl-C is quiet.
if TYPE_CHECKING:
    from collections.abc import Sequence

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # Otherwise the process is the caller's, and so are its signals.
        _end_quietly_on_ctrl_c()
        _collect_garbage_seldom()
        arguments = sys.argv[1:]
    from core.cli.app import run
    from core.cli.console import Console
    from gui.startup import launch

    return run(arguments, launch, Console())


def main_without_console() -> int:
    """What would have been printed, such as the reason for not opening a file, is shown in a message box."""
    _end_quietly_on_ctrl_c()
    from core.cli.app import run
    from core.cli.console import Transcript
    from gui.startup import launch

    transcript = Transcript()
    status = run(sys.argv[1:], launch, transcript)
    if transcript.lines:
        launch.show_message("\n".join(transcript.lines))
    return status


def _collect_garbage_seldom() -> None:
    """Searching numba's objects as they load, and again at exit, would take a fifth of a short command's time."""
    import atexit

    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def _end_quietly_on_ctrl_c() -> None:
    """Until a run or the window takes over, there is nothing to lose.

    Catching KeyboardInterrupt would not do. A library that is being imported may print it, or turn it into a crash.
    """
    try:
        import signal

        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)


if __name__ == "__main__":
    sys.exit(main())
