"""`cellmates solve`: the best plan for a game of hats."""

import re
import zlib
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from core.cli.console import Console, Interrupt
from core.cli.drawing import Gui
from core.cli.outputs import Outputs
from core.cli.request import look_up, typed_settings
from core.experiments.experiment import Experiment
from core.experiments.solving.solver import Solution, check_solvable, solve
from core.model.errors import Refusal, Stopped, TooLargeForTable
from core.model.numerals import percent
from core.model.table import BLANK, NEVER
from core.model.table_strategy import TABLE_KEY

MOST_ROWS_PRINTED = 32
# The last line of a saved description. By it, a table that the solver wrote can be told from a person's.
_NOTE = re.compile(r"\n?The solver’s table (?P<code>[0-9a-f]{8})\. Wins .*\Z")


def run(options: Namespace, gui: Gui, console: Console) -> int:
    asked, source = _asked_for(options)
    experiment = replace(_persons_part(asked), table=None, strategies=(), plot="proof")
    with Interrupt() as stop:
        outputs = Outputs(options, experiment, source, gui, console, stop, persons_part=_persons_part)
        start = asked.table or (outputs.held.table if outputs.held else None)
        with console.progress(100, "%") as reach, closing(solve(asked.game, options.time_limit, stop, start)) as found:
            for best in found:
                reach(min(100, round(100 * best.seconds / options.time_limit)), best.sentence)
    experiment = replace(experiment, table=best.table, strategies=(TABLE_KEY,))
    if options.json:
        ending = {"complete": not stop.is_set(), "error": None}
        console.say_json({"experiment": experiment.as_json(), **best.as_json(), **ending})
    else:
        console.say(*_report(experiment, best, is_saved=options.save is not None))
    description = f"{experiment.description}\nThe solver’s table {_code_of(experiment)}. {best.sentence}".strip()
    outputs.save(replace(experiment, description=description))
    if outputs.problems:
        raise outputs.problems[0]
    if stop.is_set():
        raise Stopped
    return 0


def _asked_for(options: Namespace) -> tuple[Experiment, str | None]:
    """The game with the flags applied, and its file if it is the user's. Refuses a game that cannot be solved."""
    opened, source = look_up(options.what)
    if not source:  # An example's words are about its own plan.
        opened = replace(opened, title="", description="")
    fields = {name: value for name in ("seed", "title") if (value := getattr(options, name)) is not None}
    experiment = replace(opened.with_settings(typed_settings(options)), **fields)
    try:
        check_solvable(experiment.game)
    except TooLargeForTable as refusal:
        prisoners, colours, _sees = refusal.offered
        raise Refusal(f"{refusal.cause} Try --prisoners {prisoners} --colours {colours}.") from None
    return experiment, source


def _code_of(experiment: Experiment) -> str:
    """A checksum of the experiment's table."""
    rows = experiment.table.lines() if experiment.table else []
    return f"{zlib.crc32(' '.join(rows).encode()):08x}"


def _persons_part(experiment: Experiment) -> Experiment:
    """The experiment without the solver's note, and without its table unless that has been changed since."""
    note = _NOTE.search(experiment.description)
    if not note:
        return experiment
    kept = None if note["code"] == _code_of(experiment) else experiment.table
    return replace(experiment, description=experiment.description[: note.start()], table=kept, strategies=())


def _report(experiment: Experiment, best: Solution, is_saved: bool) -> list[str]:
    lines = [experiment.caption(without="seed"), "", f"{best.sentence} That is {percent(best.wins / best.deals)}."]
    if not best.proved:
        lines.append("A longer --time-limit may find a better plan, or rule one out.")
    rows = best.table.lines()
    if len(rows) <= MOST_ROWS_PRINTED:
        lines += ["", "The hats seen, and what each prisoner then says:", *(f"  {row}" for row in rows)]
        if best.table.blanks:
            lines.append(f"A {BLANK} is a pass.")
        if any(NEVER in says for _seen, says in best.table.rows()):
            lines.append(f"An {NEVER} stands for a prisoner who sees another number of hats.")
    if not is_saved:
        lines += ["", "To watch it, add --save plan.toml, and then run: cellmates plan.toml"]
    return lines
