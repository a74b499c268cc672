"""A strategy table in play: how it fares on all its deals, and filling it in from another strategy."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import NamedTuple

import numpy as np

from core.engine.proof import prove
from core.experiments.charts.team import MOST_COLUMNS, MOST_ROWS, Mark, Team, TeamChart, TeamGrid
from core.experiments.experiment import Experiment
from core.model.errors import Stopped
from core.model.game import Game
from core.model.numerals import plural
from core.model.puzzle import Ceiling
from core.model.referee import Deal
from core.model.strategy import BuiltIn, Strategy
from core.model.table import Cell, Said, Size, Table, lookups
from core.model.table_kind import AnyTable
from core.model.table_strategy import TableStrategy, kind_of
from core.model.trial import play_trial


@functools.lru_cache(maxsize=2)
def _first_deals(game: Game) -> Sequence[Deal]:
    return [game.deal(place + 1) for place in range(MOST_COLUMNS)]


class TableChart(NamedTuple):
    """A table, with its team grid and its score."""

    table: AnyTable
    team: TeamChart
    deals: Sequence[Deal]  # The grid's.
    wins: int
    out_of: int  # All the deals that there are, or if they are not equally likely the grid's trials.
    is_exact: bool
    ceiling: Ceiling  # On any table. As much of it as may be told.

    @property
    def at_most(self) -> int | None:
        """How many deals no table can win more than."""
        return self.ceiling.most_in(self.out_of)

    @property
    def bound_is_reached(self) -> bool:
        return self.ceiling.best("wins") is not None

    @property
    def score(self) -> str:
        if not self.is_exact:
            return f"{self.wins:,} of the first {self.out_of:,} trials won."
        won, most = f"{self.wins:,} of {plural(self.out_of, 'deal')} won", self.at_most
        of_any_plan = kind_of(self.team.experiment.puzzle).holds_any_plan
        if self.wins == most:
            return f"{won}: no {'plan' if of_any_plan else 'table'} can do better."
        if self.bound_is_reached:
            return f"{won}; the best {'possible is' if of_any_plan else 'table wins'} {most:,}."
        return f"{won}." if most in (None, self.out_of) else f"{won}; none can beat {most:,}."


def table_ceiling(game: Game) -> Ceiling:
    """What no table can beat."""
    kind = kind_of(game.puzzle)
    return game.puzzle.ceiling(game.rules) if kind.holds_any_plan else Ceiling(kind.best(game.rules))


def has_best_table(experiment: Experiment) -> bool:
    """Whether its table is known to win as often as any can."""
    win = TableStrategy(experiment.puzzle, experiment.table).exact(experiment.rules).win
    if win is None:
        return False
    deals = experiment.table_size.deals
    return round(win * deals) in (deals, table_ceiling(experiment.game).most_in(deals))


def table_chart(experiment: Experiment, table: AnyTable) -> TableChart:
    """Play a table on every deal. The grid has them all, or else the first trials."""
    game, kind = experiment.game, kind_of(experiment.puzzle)
    strategy = TableStrategy(game.puzzle, table)
    outcomes = strategy.outcomes(game.rules)
    counted = kind.counted(game.rules)
    has_all = counted is not None and len(counted) <= MOST_COLUMNS
    deals = list(map(tuple, kind.deals(game.rules)[counted].tolist())) if has_all else _first_deals(game)
    places = kind.places(game.rules, np.array(deals))
    won, successes, succeeded, wrong = (part[places] for part in outcomes)
    marks = np.where(wrong & bool(game.puzzle.referee.blunder), Mark.BLUNDERED, succeeded).astype(np.uint8)
    team = Team(strategy, marks.T[:MOST_ROWS], won, successes.astype(np.int64))
    grid = TeamGrid(replace(game, exhaustive=has_all), len(deals), tuple(deals) if has_all else (), [team])
    scored = won if counted is None else outcomes.won[counted]
    chart = TeamChart(experiment, grid)
    return TableChart(table, chart, deals, int(scored.sum()), len(scored), counted is not None, table_ceiling(game))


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
    for number, deal in enumerate(map(tuple, lookups(blank.size).hats.tolist()), start=1):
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
