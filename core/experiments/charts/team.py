"""The team grid as a chart: its words, and its numbers for CSV."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from core.experiments.charts.labels import first_columns, flagged, last_columns
from core.experiments.experiment import Experiment
from core.experiments.team import Mark, Team, TeamGrid
from core.model.batch import Numbers
from core.model.numerals import plural
from core.model.warnings import Warnings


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
