"""From arguments to an exit status. Every failure becomes a message here."""

import traceback
from collections.abc import Sequence
from pathlib import Path

from core import user_strategies
from core.cli import listing, prove, show, simulate, sweep
from core.cli.console import Console, Interrupt
from core.cli.drawing import Gui
from core.cli.flags import SUBCOMMANDS, Answered, parse
from core.cli.job import Job
from core.cli.outputs import Outputs
from core.cli.request import NotAnExperiment, experiment_from, look_up
from core.model.errors import Refusal, Stopped

# Exit statuses. The last two are what a shell reports for SIGINT and SIGPIPE.
FAILED = 1
REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def _mark(job: Job) -> None:
    from core.cli import mark  # It would slow the other commands.

    mark.run(job)


_PLAYERS = {"simulate": simulate.run, "show": show.run, "prove": prove.run, "sweep": sweep.run, "mark": _mark}


def run(arguments: Sequence[str], gui: Gui, console: Console) -> int:
    try:
        status = _dispatch(arguments, gui, console)
    except Answered as answer:
        console.say(str(answer))
        status = 0
    except Refusal as refusal:
        console.note(f"cellmates: {refusal}")
        status = REFUSED
    except (Stopped, KeyboardInterrupt):
        console.note("cellmates: Interrupted.")
        status = INTERRUPTED
    except MemoryError:
        console.note("cellmates: There is not enough memory. Try fewer prisoners, or fewer --threads.")
        status = FAILED
    except Exception:
        console.note("cellmates: An unexpected error, which is not your fault. Please report these details:")
        console.note(traceback.format_exc().rstrip())
        status = FAILED
    finally:
        user_strategies.end_children()
    if isinstance(console.failure, BrokenPipeError):
        return status or PIPE_CLOSED
    if console.failure:
        console.note(f"cellmates: Cannot write to standard output: {console.failure.strerror}.")
        return status or REFUSED
    return status


def _dispatch(arguments: Sequence[str], gui: Gui, console: Console) -> int:
    options = parse(arguments)
    if options.subcommand is None:
        return _open_window(options.what, gui)
    if options.subcommand == "list":
        listing.run(console, options.json)
        return 0
    if options.subcommand == "lesson":
        from core.cli import lesson  # It would slow the other commands.

        return lesson.run(options, gui, console)
    if options.subcommand == "worksheet":
        from core.cli import worksheet

        return worksheet.run(options, gui, console)
    if options.subcommand == "solve":
        from core.cli import solve

        return solve.run(options, gui, console)
    with Interrupt() as stop:
        experiment, source, understood = experiment_from(options, console)
        outputs = Outputs(options, experiment, source, gui, console, stop)
        job = Job(experiment, options, console, outputs, stop, understood)
        user_strategies.base = job.base
        _PLAYERS[options.subcommand](job)
    problems = job.outputs.problems + ([job.fault] if job.fault and not stop.is_set() else [])
    for problem in problems:
        console.note(f"cellmates: {problem}")
    if stop.is_set():
        raise Stopped
    return REFUSED if problems else 0


def _open_window(what: str | None, gui: Gui) -> int:
    if what is None:
        return gui.open_window(None, None)
    try:
        experiment, path = look_up(what, SUBCOMMANDS)
    except NotAnExperiment:
        from core.cli import lesson

        return lesson.open_in_window(what, gui)
    return gui.open_window(experiment, Path(path).absolute() if path else None)
