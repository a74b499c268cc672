"""`cellmates mark`: a ranked row for each of a class's strategy files."""

import textwrap
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from typing import Any

from core.cli.job import Job
from core.experiments.charts.labels import first_columns, last_columns
from core.experiments.experiment import Experiment
from core.experiments.marking import mark, unplayed
from core.experiments.marks import Group, Marked, Row, headings, legend, ranked
from core.files import strategy_folders
from core.files.strategy_folders import short_names
from core.model.numerals import plural
from core.model.puzzle import Statistic
from core.model.strategy_file import path_of
from core.user_strategies.app import children


def run(job: Job) -> None:
    experiment = job.experiment
    others = strategy_folders.other_work(job.options.files)
    files = _play(job) + [unplayed(experiment.game, name, strategy_folders.NOT_A_STRATEGY) for name in others]
    rows = ranked(files, experiment.shown_statistic)
    names = [*experiment.strategies, *others]
    if job.options.json:
        job.say_json({"results": [row.as_json() for row in rows]}, complete=len(rows) == len(names))
    else:
        caption = f"{experiment.caption()}, {plural(experiment.trials, 'trial')} a file"
        job.console.say(*job.heading(caption), *table(rows, names, experiment.shown_statistic))
        if len(rows) < len(names):
            job.console.say("", f"Stopped after {len(rows):,} of {plural(len(names), 'file')}.")
    if rows:
        job.outputs.table([_csv_row(experiment, row) for row in rows])


def _play(job: Job) -> list[Marked]:
    files: list[Marked] = []
    children.set_output(lambda printed: None)  # It would bury the table.
    try:
        with (
            job.keeping_results(),
            job.console.progress(len(job.experiment.strategies), "files", at_once=True) as reach,
            closing(mark(job.experiment, job.options.time_limit, job.options.threads, job.stop)) as play,
        ):
            for marked in play:
                files.append(marked)
                reach(len(files))
    finally:
        children.shut_down()
        children.set_output(None)
    return files


def _csv_row(experiment: Experiment, row: Row) -> dict[str, Any]:
    marked = row.marked
    result, tally = marked.result, marked.result.tally
    low, high = result.interval() if tally.trials else (None, None)
    exact = marked.probability
    return {
        **first_columns(experiment, result.game, result.strategy),
        "file": path_of(marked.file),
        "rank": row.rank,
        "trials": tally.trials,
        "wins": tally.wins,
        "rate": tally.rate,
        "low": low,
        "high": high,
        "mean_successes": tally.mean,
        # A spreadsheet takes 1/2 for a date, so the fraction is also given as a number.
        "probability": exact,
        "exact": None if exact is None else float(exact),
        "error": marked.error,
        "read_as": row.as_json()["read_as"],
        "verdict": row.verdict,
        **last_columns(marked.warnings),
    }


WIDTH = 100
WIDEST_NAME = 28  # A longer one has a line to itself.
_LEAST_FOR_WORDS = 30

_HEADINGS = {
    Group.OUT_OF_TIME: "Out of time, so not ranked. Raise --time-limit, or lower --trials:",
    Group.FLAGGED: "Flagged for breaking the rules, so not ranked:",
    Group.FAILED: "Failed:",
}


def table(rows: Sequence[Row], handed_in: Sequence[str], statistic: Statistic) -> list[str]:
    if not rows:
        return []
    names = dict(zip(handed_in, short_names(handed_in), strict=True))
    figures = _figures([row for row in rows if row.marked.group is not Group.FAILED], statistic)
    name_width = max(len(name) for name in ["file", *names.values()] if len(name) <= WIDEST_NAME)

    def lines_of(rank: object, name: str, numbers: str, words: str) -> list[str]:
        start = f"{rank or '':>4}  "
        lines = []
        if len(name) > name_width:
            lines.append(start + name)
            start, name = " " * len(start), ""
        return lines + _hanging(f"{start}{name:<{name_width}}  {numbers}", words)

    lines = ["", *lines_of("rank", "file", figures[None], "")] if len(figures) > 1 else []
    for group, members in groupby(rows, lambda row: row.marked.group):
        if group in _HEADINGS:
            lines += ["", _HEADINGS[group]]
        for rank, _, marked in members:
            lines += lines_of(rank, names[marked.file], figures.get(marked.file, ""), _remark(marked))
    if key := legend(rows):
        lines += ["", *key]
    for _, _, marked in rows:
        notes = _hanging("  ", marked.reading) if marked.reading else []
        notes += [line for warning in marked.warnings for line in _hanging("  ! ", str(warning))]
        if notes:
            lines += ["", names[marked.file], *notes]
    return lines


def _figures(rows: Sequence[Row], statistic: Statistic) -> dict[str | None, str]:
    """Each file's cells in columns, and under None their headings. A column that is empty throughout is left out."""
    cells = [headings(statistic), *(row.cells(statistic) for row in rows)]
    widths = [max(map(len, column)) if any(column[1:]) else 0 for column in zip(*cells, strict=True)]
    lines = ["".join(f"{cell:>{width}}  " for cell, width in zip(line, widths, strict=True) if width) for line in cells]
    return dict(zip([None, *(row.marked.file for row in rows)], lines, strict=True))


def _remark(marked: Marked) -> str:
    if marked.group is Group.FAILED:
        return marked.error or ""
    remarks = [f"after {marked.result.tally.trials:,} trials"] if marked.out_of_time else []
    remarks += [f"! {warning.kind.value.lower()}" for warning in marked.warnings]
    return " ".join(remark.replace(" ", "\N{NO-BREAK SPACE}") for remark in remarks)  # Each stays on one line.


def _hanging(start: str, words: str) -> list[str]:
    """The words beside the start, in as many lines as they need."""
    indent = min(len(start), WIDTH - _LEAST_FOR_WORDS)
    wrapped = textwrap.wrap(words, WIDTH - indent, break_on_hyphens=False)
    rest = [line.replace("\N{NO-BREAK SPACE}", " ") for line in wrapped]
    lines_up = len(start) == indent or len(rest) == 1
    if rest and lines_up and len(start) + len(rest[0]) <= WIDTH:
        start += rest.pop(0)
    return [start.rstrip(), *(" " * indent + line for line in rest)]
