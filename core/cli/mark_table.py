"""A class's marks as plain text: a line for each file, and then the warnings in full."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from core.experiments.experiment import Experiment
from core.experiments.marking import Marked, Standing
from core.files.strategy_folders import short_names
from core.model.numerals import percent, rate_interval

WIDTH = 100
WIDEST_NAME = 28  # A longer one has a line to itself.
_LEAST_FOR_WORDS = 30

_HEADINGS = {
    Standing.OUT_OF_TIME: "Out of time, so not ranked. Raise --time-limit, or lower --trials:",
    Standing.FLAGGED: "Flagged for breaking the rules, so not ranked:",
    Standing.FAILED: "Failed:",
}


def table(experiment: Experiment, rows: Sequence[tuple[int | None, Marked]]) -> list[str]:
    if not rows:
        return []
    files = [marked for _, marked in rows]
    names = dict(zip(experiment.strategies, short_names(experiment.strategies), strict=True))
    figures = _figures(experiment, [marked for marked in files if marked.standing is not Standing.FAILED])
    name_width = max(len(name) for name in ["file", *names.values()] if len(name) <= WIDEST_NAME)

    def lines_of(rank: object, name: str, numbers: str, words: str) -> list[str]:
        start = f"{rank or '':>4}  "
        lines = []
        if len(name) > name_width:
            lines.append(start + name)
            start, name = " " * len(start), ""
        return lines + _hanging(f"{start}{name:<{name_width}}  {numbers}", words)

    lines = ["", *lines_of("rank", "file", figures[None], "")] if len(figures) > 1 else []
    for standing, group in groupby(rows, lambda row: row[1].standing):
        if standing in _HEADINGS:
            lines += ["", _HEADINGS[standing]]
        for rank, marked in group:
            lines += lines_of(rank, names[marked.file], figures.get(marked.file, ""), _remark(marked))
    if any(marked.proof and not marked.proof.complete for marked in files):
        lines += ["", "A ? is a proof that would not finish in the time limit. Fewer prisoners would be quicker."]
    for marked in files:
        if notes := _notes(marked):
            lines += ["", names[marked.file], *notes]
    return lines


def _notes(marked: Marked) -> list[str]:
    as_read = marked.result.strategy.as_read(marked.result.game)
    lines = _hanging("  ", f"Read as {as_read.words}.") if as_read and not as_read.is_plain else []
    return lines + [line for warning in marked.warnings for line in _hanging("  ! ", str(warning))]


def _figures(experiment: Experiment, files: Sequence[Marked]) -> dict[str | None, str]:
    """Each file's numbers in columns, and under None their headings. The interval follows what is ranked."""
    by_wins = experiment.shown_statistic == "wins"
    first, second = ("won", "mean") if by_wins else ("mean", "won")
    cells: dict[str | None, list[str]] = {None: [first, "95% interval", second, "exact"]}
    for marked in files:
        result = marked.result
        rate, mean = percent(result.tally.rate), f"{result.tally.mean:,.2f}"
        low, high = result.interval(experiment.shown_statistic)
        if by_wins:
            cells[marked.file] = [rate, rate_interval(low, high), mean, _exact(marked)]
        else:
            cells[marked.file] = [mean, f"{low:,.2f} to {high:,.2f}", rate, _exact(marked)]
    if not any(marked.proof for marked in files):
        cells = {file: row[:-1] for file, row in cells.items()}
    widths = [max(map(len, column)) for column in zip(*cells.values(), strict=True)]
    return {
        file: "".join(f"{cell:>{width}}  " for cell, width in zip(row, widths, strict=True))
        for file, row in cells.items()
    }


def _exact(marked: Marked) -> str:
    if marked.probability is not None:
        return str(marked.probability)
    return "?" if marked.proof else ""


def _remark(marked: Marked) -> str:
    if marked.standing is Standing.FAILED:
        return marked.error or ""
    remarks = [f"after {marked.result.tally.trials:,} trials"] if marked.out_of_time else []
    remarks += [f"! {warning.kind.value.lower()}" for warning in marked.warnings]
    return " ".join(remark.replace(" ", "\N{NO-BREAK SPACE}") for remark in remarks)  # Each stays on one line.


def _hanging(start: str, words: str) -> list[str]:
    """The words beside the start, in as many lines as they need."""
    indent = min(len(start), WIDTH - _LEAST_FOR_WORDS)
    wrapped = textwrap.wrap(words, WIDTH - indent, break_on_hyphens=False)
    rest = [line.replace("\N{NO-BREAK SPACE}", " ") for line in wrapped]
    if rest and len(start) + len(rest[0]) <= WIDTH:
        start += rest.pop(0)
    return [start.rstrip(), *(" " * indent + line for line in rest)]
