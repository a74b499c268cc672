"""`cellmates mark`: a ranked row for each of a class's strategy files."""

from contextlib import closing
from typing import Any

from core.cli.job import Job
from core.cli.mark_table import table
from core.experiments.charts.labels import first_columns, last_columns
from core.experiments.experiment import Experiment
from core.experiments.marking import Marked, mark, ranked
from core.files import strategy_folders
from core.model.numerals import plural
from core.model.strategy_file import path_of
from core.user_strategies.app import children


def run(job: Job) -> None:
    experiment = job.experiment
    if others := strategy_folders.passed_over(job.options.files):
        job.console.note(f"Not marked, since only .py files are: {', '.join(others)}")
    rows = ranked(_play(job), experiment.shown_statistic)
    total = len(experiment.strategies)
    if job.options.json:
        job.say_json({"results": _results(rows)}, complete=len(rows) == total)
    else:
        caption = f"{experiment.caption()}, {plural(experiment.trials, 'trial')} a file"
        job.console.say(*job.heading(caption), *table(experiment, rows))
        if len(rows) < total:
            job.console.say("", f"Stopped after {len(rows):,} of {plural(total, 'file')}.")
    if rows:
        job.outputs.table([_csv_row(experiment, rank, marked) for rank, marked in rows])


def _play(job: Job) -> list[Marked]:
    files: list[Marked] = []
    children.set_base(job.base)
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


def _results(rows: list[tuple[int | None, Marked]]) -> list[dict[str, Any]]:
    """All have the same fields, even that of a file which could not be read."""
    return [{"read_as": None, **marked.as_json(), "rank": rank} for rank, marked in rows]


def _csv_row(experiment: Experiment, rank: int | None, marked: Marked) -> dict[str, Any]:
    result, tally = marked.result, marked.result.tally
    low, high = result.interval() if tally.trials else (None, None)
    exact = marked.probability
    return {
        **first_columns(experiment, result.game, result.strategy),
        "file": path_of(marked.file),
        "rank": rank,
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
        "read_as": marked.as_json().get("read_as"),
        **last_columns(marked.warnings),
    }
