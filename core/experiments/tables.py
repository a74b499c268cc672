"""A strategy table in play: how it fares on all its deals, and filling it in from another strategy."""

from dataclasses import replace
from threading import Event
from typing import NamedTuple

import numpy as np

from core.engine.proof import prove
from core.experiments.charts.team import Mark, Team, TeamChart, TeamGrid
from core.model.errors import Stopped
from core.model.game import Game
from core.model.numerals import plural
from core.model.strategy import BuiltIn, Strategy
from core.model.table import Cell, Said, Size, Table, TableStrategy, all_deals
from core.model.trial import play_trial


def table_grid(game: Game, table: Table) -> TeamGrid:
    """Play a table on every deal."""
    strategy = TableStrategy(game.puzzle, table)
    won, successes, succeeded, wrong = strategy.outcomes(game.rules)
    marks = np.where(wrong & bool(game.puzzle.referee.blunder), Mark.BLUNDERED, succeeded).astype(np.uint8)
    team = Team(strategy, marks.T, won, successes.astype(np.int64))
    return TeamGrid(replace(game, exhaustive=True), len(won), tuple(all_deals(table.size)), [team])


class TableChart(NamedTuple):
    """A table, with the team grid of all its deals."""

    table: Table
    team: TeamChart
    best: float | None  # The best chance of winning, if it is known and may be told.

    @property
    def score(self) -> str:
        grid = self.team.grid
        wins = grid.teams[0].wins
        won = f"{wins:,} of {plural(grid.columns, 'deal')} won"
        if self.best is None:
            return f"{won}."
        most = round(self.best * grid.columns)
        return f"{won}: no plan can do better." if wins == most else f"{won}; the best possible is {most:,}."


_INCONSISTENT = "does not go only by what a prisoner sees, so no table can hold it"


def why_no_table(game: Game, strategy: Strategy) -> str | None:
    """Why no table can hold a strategy, as words that follow its name. A file may be found out only in play."""
    if strategy.uses_chance:
        return "uses chance"
    if strategy.bends_rules:
        return "bends the rules"
    return strategy.unfit_reason(game.rules)


def tabulate(game: Game, strategy: Strategy, stop: Event | None = None) -> Table:
    """The table of what a strategy says. It plays every deal, and so runs a file's code. May raise `Stopped`."""
    stop = stop or Event()
    blank = Table.blank(Size.of(game.rules))
    if reason := why_no_table(game, strategy):
        raise strategy.refusal(f"{reason}, so it cannot fill in this table")
    if isinstance(strategy, BuiltIn):
        return Table.of_function(blank.size, strategy.function)
    _audit(game, strategy, stop)
    says: dict[Cell, Said] = {}
    for number, deal in enumerate(all_deals(blank.size), start=1):
        trial = play_trial(game, strategy, number, deal, stop=stop)
        for prisoner, turn in trial.record.turns.items():
            if says.setdefault(blank.cell_for(prisoner, deal), turn.answer) != turn.answer:
                raise strategy.refusal(_INCONSISTENT)
    columns = (tuple(says[Cell(one, row)] for row in range(len(rows))) for one, rows in enumerate(blank.says))
    return replace(blank, says=tuple(columns))


def _audit(game: Game, strategy: Strategy, stop: Event) -> None:
    """Refuse a file if a proof finds chance that it does not declare, or notes that its prisoners share."""
    *_, (proof,) = prove(game, [strategy], threads=1, stop=stop)
    if not proof.complete:
        raise Stopped
    if proof.doubts:
        raise strategy.refusal(_INCONSISTENT)
