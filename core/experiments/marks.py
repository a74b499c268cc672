"""A class's marks: each file's verdict against the proven best, its rank, and its row of the table."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from core.engine.proof import Proof
from core.experiments.results import Result
from core.model.errors import CHEATING, Warnings
from core.model.numerals import percent, rate_interval
from core.model.puzzle import Statistic
from core.model.strategy_file import path_of
from core.user_strategies.app.ceiling import evidence

Verdict = Literal["optimal", "consistent", "below"]

_MEANINGS = {
    "optimal": "proved to equal the best that any strategy can do.",
    "consistent": "the trials cannot tell it from the best, so it shares first place. More trials might tell.",
    "below": "shown to fall short of the best.",
}

FALSE_ALARM = 1e-3  # The most often that the trials of an optimal file may be called `below`.


class Group(Enum):
    """The kinds of row, in the order of the table."""

    RANKED = auto()
    OUT_OF_TIME = auto()
    FLAGGED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Marked:
    result: Result  # Of the trials that it got through, which may be none.
    error: str | None = None
    out_of_time: bool = False  # In its trials, which is then the error.
    proof: Proof | None = None  # It may be unfinished.

    @property
    def file(self) -> str:
        return self.result.strategy.key

    @property
    def probability(self) -> Fraction | None:
        return self.exact("wins")

    @property
    def warnings(self) -> Warnings:
        """The warnings of the trials, with any kind that only the proof brought to light."""
        warnings = self.result.warnings
        if not self.proof or not self.proof.complete:
            return warnings
        kinds = {warning.kind for warning in warnings}
        return warnings + tuple(warning for warning in self.proof.warnings if warning.kind not in kinds)

    @property
    def group(self) -> Group:
        if not self.result.tally.trials or (self.error and not self.out_of_time):
            return Group.FAILED
        if any(warning.kind in CHEATING for warning in self.warnings):
            return Group.FLAGGED
        return Group.OUT_OF_TIME if self.out_of_time else Group.RANKED

    def exact(self, statistic: Statistic) -> Fraction | None:
        """The proof's figure, if it is finished."""
        if not self.proof or not self.proof.complete:
            return None
        if statistic == "wins":
            return self.proof.probability
        total = sum(successes * deals for successes, deals in enumerate(self.proof.tally.successes.tolist()))
        return Fraction(total, self.proof.deals)

    def figure(self, statistic: Statistic) -> float:
        """The exact figure where there is one, and otherwise that of the trials."""
        if self.group is Group.FAILED:
            return 0
        exact = self.exact(statistic)
        return self.result.estimate(statistic) if exact is None else float(exact)

    def verdict(self, statistic: Statistic) -> Verdict | None:
        """How it stands to the proven best. None if no best is known, or if its own figure cannot be trusted."""
        game, tally = self.result.game, self.result.tally
        ceiling = game.puzzle.ceiling(game.rules)
        best = ceiling.best(statistic)
        if self.group in (Group.FLAGGED, Group.FAILED):
            return None
        if self.proof and (exact := self.exact(statistic)) is not None:
            # A proof that meets a bound shows that it can be reached.
            if exact * self.proof.deals == ceiling.most_in(self.proof.deals, statistic):
                return "optimal"
            return None if best is None else "below"
        if best is None:
            return None
        if statistic == "wins":
            log_chance = _log_chance_of_at_most(tally.wins, tally.trials, best)
        else:  # Too many failed, for a team whose mean was the best.
            log_chance = -evidence(tally.successes[::-1], game.prisoners - best)
        return "below" if log_chance < math.log(FALSE_ALARM) else "consistent"

    @property
    def reading(self) -> str:
        """A sentence on how it was read, unless that is just as the template is."""
        as_read = self.result.strategy.as_read(self.result.game)
        return f"Read as {as_read.words}." if as_read and not as_read.is_plain else ""


def _log_chance_of_at_most(wins: int, trials: int, rate: float) -> float:
    """The logarithm of a close upper bound on the binomial tail: each term is at most `ratio` of the one above it."""
    if wins >= trials * rate:
        return 0.0
    if rate >= 1:
        return -math.inf
    losses = trials - wins
    ways = math.lgamma(trials + 1) - math.lgamma(wins + 1) - math.lgamma(losses + 1)
    ratio = wins * (1 - rate) / ((losses + 1) * rate)
    return ways + wins * math.log(rate) + losses * math.log1p(-rate) - math.log1p(-ratio)


class Row(NamedTuple):
    rank: int | None
    verdict: Verdict | None
    marked: Marked

    def as_json(self) -> dict[str, Any]:
        """The row's JSON fields, which are the same even for a file that could not be read."""
        marked = self.marked
        return {
            "read_as": None,
            **marked.result.as_json(),
            "warnings": list(map(str, marked.warnings)),
            "file": path_of(marked.file),
            "probability": None if marked.probability is None else str(marked.probability),
            "error": marked.error,
            "rank": self.rank,
            "verdict": self.verdict,
        }

    def cells(self, statistic: Statistic) -> list[str]:
        """Its figures as text, under `headings`."""
        marked, result = self.marked, self.marked.result
        if marked.group is Group.FAILED:
            return [""] * len(headings(statistic))
        rate, mean = percent(result.tally.rate), f"{result.tally.mean:,.2f}"
        low, high = result.interval(statistic)
        exact = marked.exact(statistic)
        unproved = "?" if marked.proof else ""
        ending = [unproved if exact is None else str(exact), self.verdict or ""]
        if statistic == "wins":
            return [rate, rate_interval(low, high), mean, *ending]
        return [mean, f"{low:,.2f} to {high:,.2f}", rate, *ending]


def headings(statistic: Statistic) -> list[str]:
    """The headings of a row's cells. The interval and the exact figure are of what is ranked."""
    if statistic == "wins":
        return ["won", "95% interval", "mean", "exact", "verdict"]
    return ["mean", "95% interval", "won", "exact mean", "verdict"]


def legend(rows: Sequence[Row]) -> list[str]:
    """A line for each verdict or sign that the table uses."""
    used = {row.verdict for row in rows}
    lines = [f"{verdict}: {words}" for verdict, words in _MEANINGS.items() if verdict in used]
    if any(row.marked.proof and not row.marked.proof.complete for row in rows):
        lines.append("?: its proof would not finish in the time limit. Fewer prisoners would be quicker.")
    return lines


def ranked(files: Iterable[Marked], statistic: Statistic) -> list[Row]:
    """A row for each file, the best first. Those that may be as good as the proven best share first place."""
    other: Statistic = "mean" if statistic == "wins" else "wins"
    rows = [Row(None, one.verdict(statistic), one) for one in files]
    rows.sort(key=lambda row: (row.marked.figure(statistic), row.marked.figure(other)), reverse=True)
    rows.sort(key=lambda row: (row.marked.group.value, not _may_be_best(row)))
    tiers: list[list[Row]] = []
    for row in rows:
        if tiers and _are_level(tiers[-1][0], row, statistic, other):
            tiers[-1].append(row)
        else:
            tiers.append([row])
    table: list[Row] = []
    for tier in tiers:
        rank = len(table) + 1 if tier[0].marked.group is Group.RANKED else None
        tier.sort(key=lambda row: (row.verdict != "optimal", len(row.marked.warnings), row.marked.file.casefold()))
        table += [row._replace(rank=rank) for row in tier]
    return table


def _may_be_best(row: Row) -> bool:
    return row.verdict in ("optimal", "consistent")


def _are_level(above: Row, below: Row, statistic: Statistic, other: Statistic) -> bool:
    """Whether two files share a place. The other figure breaks a tie only if it differs by more than luck."""
    if above.marked.group is not below.marked.group or _may_be_best(above) != _may_be_best(below):
        return False
    if _may_be_best(above) or above.marked.group is Group.FAILED:
        return True
    if above.marked.figure(statistic) != below.marked.figure(statistic):
        return False
    return _range_of(above.marked, other)[0] <= _range_of(below.marked, other)[1]


def _range_of(marked: Marked, statistic: Statistic) -> tuple[float, float]:
    exact = marked.exact(statistic)
    return marked.result.interval(statistic) if exact is None else (float(exact), float(exact))
