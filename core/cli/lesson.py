"""`cellmates lesson`: open a lesson in the window, print it, or write it as slides or a web page."""

import os
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from core import user_strategies
from core.cli.console import Console, Interrupt
from core.cli.drawing import Gui
from core.cli.outputs import destinations
from core.experiments import command
from core.experiments.lessons.lesson import Lesson
from core.files import disk, examples, experiment_file, lesson_file
from core.model.errors import Refusal, Stopped
from core.model.settings import quoted, suggestion
from core.model.strategy_file import is_file
from core.puzzles import catalog

_ENDINGS = {"pdf": (".pdf",), "html": (".html", ".htm")}


def run(options: Namespace, gui: Gui, console: Console) -> int:
    is_written = options.pdf is not None or options.html is not None
    if options.run_files and not is_written:
        raise Refusal("--run-files goes with --pdf or --html. The window asks for itself, and --json runs no file.")
    if not is_written and not options.json:
        return open_in_window(options.what, gui)
    lesson, source = _look_up(options.what)
    paths = destinations(options, _ENDINGS, [source, *lesson.strategy_files], _ENDINGS)
    if paths:
        gui.require_qt()
        if lesson.strategy_files and not options.run_files:
            _ask_to_run(lesson.strategy_files, console)
    for flag, path in paths.items():
        _write(lesson, path, flag == "html", gui, console)
    if options.json:
        console.say_json(lesson.as_json())
    return 0


def open_in_window(what: str, gui: Gui) -> int:
    lesson, source = _look_up(what)
    return gui.open_lesson(lesson, _built_in(what) or source.absolute())


def _built_in(what: str) -> str | None:
    key = what.strip().lower()
    return key if key in catalog.LESSONS else None


def _look_up(what: str) -> tuple[Lesson, Path]:
    """Find a built-in lesson or else a file, and return it with its path."""
    if key := _built_in(what):
        return lesson_file.built_in(key), lesson_file.FOLDER / f"{key}.toml"
    names = f"The lessons are {', '.join(catalog.LESSONS)}."
    if is_file(what):
        raise Refusal(f"{what} is a strategy file, not a lesson. {names}")
    if examples.find(what) and not os.path.isfile(what):
        raise _not_a_lesson(what)
    if not os.path.exists(what) and not any(mark in what for mark in "./\\"):
        raise Refusal(f"There is no lesson or file {quoted(what)}. {suggestion(what, catalog.LESSONS, names)}")
    path = Path(what)
    text = disk.read_text(path)
    if not lesson_file.is_lesson(text) and _is_experiment(text):
        raise _not_a_lesson(what)
    return lesson_file.loads(text, str(path), path.parent), path


def _is_experiment(text: str) -> bool:
    try:
        experiment_file.loads(text)
    except Refusal:
        return False
    return True


def _not_a_lesson(what: str) -> Refusal:
    return Refusal(
        f"{what} is an experiment, not a lesson, whose steps each begin with [[step]]. To open it, or to run it:\n"
        f"  cellmates {command.join([what])}\n"
        f"  cellmates {command.join(['simulate', what])}"
    )


def _ask_to_run(files: list[str], console: Console) -> None:
    listed = "".join(f"  {file}\n" for file in files)
    warning = f"This lesson names strategy files:\n{listed}"
    warning += "They are Python code, and can do whatever you can: there is no sandbox."
    if not console.can_ask:
        raise Refusal(f"{warning} If you trust them, add --run-files.")
    if not console.agrees(f"{warning}\nRun them?"):
        raise Refusal("Nothing was run, and nothing was written.")


def _write(lesson: Lesson, path: Path, as_web_page: bool, gui: Gui, console: Console) -> None:
    from core.experiments.lessons.playing import play_steps

    user_strategies.base = lesson.base
    with Interrupt() as stop:
        with console.progress(100, "%") as reach, closing(play_steps(lesson, stop, as_web_page)) as work:
            for progress in work:
                reach(progress.percent, "Playing")
        if not console.see_through(gui.studio().write_lesson(lesson, progress.drawables, path, as_web_page), stop):
            raise Stopped
