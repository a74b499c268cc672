"""Cellmates: the command line and the window. Imports wait until needed, as strategy processes load this file too."""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would put off the moment from which Ctrl-C is quiet.
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from pathlib import Path

    from core.cli.outputs import Deck, Studio
    from core.experiments.experiment import Experiment
    from core.experiments.lessons.lesson import Lesson
    from core.experiments.worksheet import Worksheet

INTERRUPTED = 130


class Qt:
    """All that the command line asks of `gui`, which `core` may not import."""

    def load(self) -> None:
        from gui.startup.launch import require_qt

        require_qt()

    def open_window(self, experiment: Experiment | None, path: Path | None) -> int:
        from gui.startup.launch import open_window

        return open_window(experiment, path)

    def open_lesson(self, lesson: Lesson, source: str | Path) -> int:
        from gui.startup.launch import open_lesson

        return open_lesson(lesson, source)

    def deck(self, lesson: Lesson, as_web_page: bool) -> Deck:
        from gui.startup.launch import deck

        return deck(lesson, as_web_page)

    def worksheet(self, sheet: Worksheet, paper: str, paths: Sequence[Path]) -> Generator[float, None, None]:
        from gui.startup.launch import worksheet

        return worksheet(sheet, paper, paths)

    def studio(self, base: int, heading: str) -> Studio:
        from gui.startup.launch import studio

        return studio(base, heading)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # Otherwise the process is the caller's, and so are its signals.
        _end_quietly_on_ctrl_c()
        _collect_garbage_seldom()
        arguments = sys.argv[1:]
    from core.cli.app import run
    from core.cli.console import Console

    return run(arguments, Qt(), Console())


def main_without_console() -> int:
    """What would have been printed, such as the reason for not opening a file, is shown in a message box."""
    _end_quietly_on_ctrl_c()
    from core.cli.app import run
    from core.cli.console import Transcript
    from gui.startup.launch import show_message

    transcript = Transcript()
    status = run(sys.argv[1:], Qt(), transcript)
    if transcript.lines:
        show_message("\n".join(transcript.lines))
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
