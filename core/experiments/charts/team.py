"""The team grid: how each prisoner fared on each of a few hundred deals, with its words and its rows for CSV."""

import contextlib
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from core.experiments.charts.colours import colour_of
from core.experiments.charts.labels import first_columns, flagged, last_columns
from core.experiments.experiment import Experiment
from core.model.batch import Numbers
from core.model.errors import Refusal, Stopped, Warnings
from core.model.game import Game
from core.model.numerals import plural
from core.model.randomness import Randomness
from core.model.referee import Deal
from core.model.strategy import BuiltIn, Strategy

MOST_COLUMNS = 300
MOST_ROWS = 200


class Mark(IntEnum):
    NOTHING = 0
    SUCCEEDED = 1
    BLUNDERED = 2  # See `Referee.blunder`.


@dataclass(frozen=True, eq=False)
class Team:
    """The prisoners under one strategy."""

    strategy: Strategy
    marks: Numbers  # A row for each prisoner shown, and a column for each deal.
    won: Numbers
    successes: Numbers  # Among all the prisoners, shown or not.

    @property
    def wins(self) -> int:
        return int(self.won.sum())

    def totals(self, mark: Mark = Mark.SUCCEEDED) -> Numbers:
        """How many deals have this mark, for each row."""
        return np.asarray((self.marks == mark).sum(axis=1))

    def sorted_columns(self) -> Numbers:
        """The columns in order: the deals won, and then those with the most successes. Ties keep their order."""
        return np.lexsort((-self.successes, ~self.won))


@dataclass(frozen=True, eq=False)
class TeamGrid:
    game: Game  # It is `exhaustive` if the columns are all the deals that there are. Column c is its trial c + 1.
    columns: int  # Once all are played.
    deals: Sequence[Deal]  # Of an exhaustive game only, as another's may be large.
    teams: Sequence[Team]

    @property
    def rows(self) -> int:
        return min(self.game.prisoners, MOST_ROWS)

    @property
    def played(self) -> int:
        return len(self.teams[0].won)

    @property
    def complete(self) -> bool:
        return self.played == self.columns


class _Column(NamedTuple):
    marks: Numbers
    won: bool


def _few_deals(game: Game) -> int | None:
    """How many deals there are, if they are equally likely and can all be drawn."""
    with contextlib.suppress(Refusal):
        deals = game.puzzle.dealer.count(game.rules)
        if deals <= MOST_COLUMNS:
            return deals
    return None


def _play(game: Game, strategy: Strategy, deal: Numbers, number: int, stop: Event) -> _Column:
    """Play one deal: by the quick kernel, unless the referee must tell a blunder from a mere failure."""
    referee = game.puzzle.referee
    if isinstance(strategy, BuiltIn) and not referee.blunder:
        batch = game.empty_batch(1, number)
        batch.deals[0] = deal
        strategy.score(game, batch, stop)
        return _Column(batch.succeeded, bool(batch.won[0]))
    record = strategy.watch(game, tuple(deal.tolist()), Randomness(game.seed, number), 0, stop)
    marks = np.array(record.succeeded, np.uint8)
    marks[[turn.prisoner for turn in record.turns.values() if referee.blundered(turn)]] = Mark.BLUNDERED
    return _Column(marks, record.won)


def growing_team_grid(
    game: Game, strategies: Sequence[Strategy], stop: Event, trials: int = MOST_COLUMNS
) -> Generator[TeamGrid, None, None]:
    """The grid so far, after each column. With too many deals to draw, its columns are the first `trials`."""
    few = _few_deals(game)
    dealt = replace(game, exhaustive=few is not None)
    columns = few or min(trials, MOST_COLUMNS)
    rows = min(game.prisoners, MOST_ROWS)
    marks = np.zeros((len(strategies), rows, columns), np.uint8)
    won = np.zeros((len(strategies), columns), np.bool_)
    successes = np.zeros((len(strategies), columns), np.int64)
    deals: tuple[Deal, ...] = ()
    for column in range(columns):
        number = column + 1
        deal = dealt.fill(dealt.empty_batch(1, number)).deals[0]
        if few:
            deals += (tuple(deal.tolist()),)
        teams = []
        for place, strategy in enumerate(strategies):
            if stop.is_set():
                raise Stopped
            played = _play(game, strategy, deal, number, stop)
            marks[place, :, column] = played.marks[:rows]
            won[place, column] = played.won
            successes[place, column] = np.count_nonzero(played.marks == Mark.SUCCEEDED)
            # Only later columns are written from now on, so these views never change.
            teams.append(Team(strategy, marks[place, :, :number], won[place, :number], successes[place, :number]))
        yield TeamGrid(dealt, columns, deals, teams)


def team_grid(
    game: Game, strategies: Sequence[Strategy], stop: Event | None = None, trials: int = MOST_COLUMNS
) -> TeamGrid:
    """Play the whole grid. Raises `Stopped`."""
    *_, whole = growing_team_grid(game, strategies, stop or Event(), trials)
    return whole


@dataclass(frozen=True, eq=False)
class TeamChart:
    experiment: Experiment
    grid: TeamGrid
    sorted: bool = False  # Each strategy's deals, by its own successes.
    doubts: Mapping[str, Warnings] = field(default_factory=dict)  # By key. They come from a run, which is audited.
    title = "The whole team"

    @property
    def column_noun(self) -> str:
        return "deal" if self.grid.game.exhaustive else "trial"

    @property
    def key(self) -> str:
        return f"A row is a prisoner, and a column is a {self.column_noun}."

    @property
    def legend(self) -> dict[Mark, str]:
        puzzle = self.experiment.puzzle
        legend = {Mark.SUCCEEDED: puzzle.words.succeeded}
        if puzzle.referee.blunder:
            legend[Mark.BLUNDERED] = puzzle.referee.blunder
        return legend

    @property
    def extent(self) -> str:
        """Which deals and prisoners these are."""
        grid = self.grid
        first = "All" if grid.game.exhaustive and grid.complete else "The first"
        parts = [f"{first} {plural(grid.played, self.column_noun)}"]
        if grid.rows < grid.game.prisoners:
            parts.append(f"the first {grid.rows:,} of {grid.game.prisoners:,} prisoners")
        if self.sorted:
            parts.append("sorted by successes")
        return ", ".join(parts) + "."

    @property
    def caption(self) -> str:
        grid = self.grid
        uses_seed = not grid.game.exhaustive or any(team.strategy.uses_chance for team in grid.teams)
        return f"{self.experiment.caption(without='' if uses_seed else 'seed')}."

    def name(self, team: Team) -> str:
        name = flagged(team.strategy, bool(self.doubts.get(team.strategy.key)))
        if self.grid.game.exhaustive and team.strategy.uses_chance:  # Or its counts would pass for exact.
            return f"{name}, with one throw of its luck"
        return name

    def colour(self, team: Team) -> int:
        return colour_of(self.experiment, team.strategy)

    def summary(self, team: Team) -> str:
        each = [f"{words} in {_span(team.totals(mark), self.column_noun)}" for mark, words in self.legend.items()]
        return f"{team.wins:,} of {self.grid.played:,} won. Each prisoner {', and '.join(each)}."

    @property
    def description(self) -> str:
        teams = [f"{self.name(team)}: {self.summary(team)}" for team in self.grid.teams]
        return " ".join([self.key, self.extent, *teams])

    def readout(self, column: int, base: int) -> list[str]:
        grid, puzzle = self.grid, self.experiment.puzzle
        if grid.game.exhaustive:
            lines = [f"Deal {puzzle.dealer.forms[0].write(grid.deals[column], base)}"]
        else:
            lines = [f"Trial {column + 1:,}"]
        for team in grid.teams:
            outcome = "won" if team.won[column] else "lost"
            lines.append(f"{team.strategy.title}: {team.successes[column]:,} {puzzle.words.succeeded}, {outcome}")
        return lines

    def rows_for_csv(self, base: int) -> list[dict[str, Any]]:
        """A row for each strategy and deal. A prisoner's cell is 1 for a success, -1 for a blunder, and else 0."""
        grid, rows = self.grid, []
        cells = {Mark.NOTHING: 0, Mark.SUCCEEDED: 1, Mark.BLUNDERED: -1}
        write = self.experiment.puzzle.dealer.forms[0].write
        for team in grid.teams:
            start = first_columns(self.experiment, grid.game, team.strategy)
            end = last_columns(team.strategy.warnings + self.doubts.get(team.strategy.key, ()))
            for column, marks in enumerate(team.marks.T.tolist()):
                which = write(grid.deals[column], base) if grid.game.exhaustive else column + 1
                outcome = {self.column_noun: which, "won": team.won[column], "successes": team.successes[column]}
                prisoners = {f"prisoner_{prisoner}": cells[mark] for prisoner, mark in enumerate(marks, base)}
                rows.append(start | outcome | prisoners | end)
        return rows


def _span(totals: Numbers, noun: str) -> str:
    least, most = int(totals.min()), int(totals.max())
    return plural(most, noun) if least == most else f"{least:,} to {plural(most, noun)}"
