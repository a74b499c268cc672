"""Finds the best table for a game of hats, and says exactly how much is known of it."""

import contextlib
import json
import pickle
import queue
import subprocess
import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
import psutil

from core.experiments.tables import why_no_table
from core.model.batch import Numbers
from core.model.errors import Refusal
from core.model.game import Game
from core.model.numerals import plural
from core.model.table import Size, Table, lookups
from core.model.table_kind import AnyTable
from core.model.table_strategy import has_solver, hat_kind_of
from core.puzzles import catalog
from core.user_strategies.app.children import APART, environment, python

HEAD_START = 0.3  # Seconds. HiGHS is far quicker when it has only to show that a good table cannot be beaten.
NEWS_SECONDS = 0.1
MOST_MEGABYTES = 500  # For HiGHS. Past that it is ended, and the annealing goes on alone.
_PROGRAM = Path(__file__).with_name("program.py")


@dataclass(frozen=True)
class Solution:
    """The best table so far, and how many deals no table can win more than."""

    game: Game
    table: Table
    wins: int  # As the referee counts them.
    at_most: int
    seconds: float = 0

    @property
    def deals(self) -> int:
        return self.table.size.deals

    @property
    def proved(self) -> bool:
        return self.wins == self.at_most

    @property
    def sentence(self) -> str:
        known = "best possible" if self.proved else f"best found; none can beat {self.at_most:,}"
        if self.wins < self.at_most == self.deals:
            known += ", and a sure win is not ruled out"
        return f"Wins {self.wins:,} of {plural(self.deals, 'deal')}: {known}."

    def as_json(self) -> dict[str, Any]:
        return {
            "deals": self.deals,
            "wins": self.wins,
            "probability": str(Fraction(self.wins, self.deals)),
            "at_most": self.at_most,
            "proved": self.proved,
            "seconds": self.seconds,
        }


def check_solvable(game: Game) -> None:
    """Refuse a game whose plans are not tables, or that is too large."""
    if not has_solver(game.puzzle):
        owners = " and ".join(puzzle.key for puzzle in catalog.PUZZLES if has_solver(puzzle))
        raise Refusal(f"The best plan can be found for {owners}, but not for {game.puzzle.key}.")
    Size.of(game.rules).check()


def solve(
    game: Game, seconds: float, stop: threading.Event, start: AnyTable | None = None
) -> Generator[Solution, None, None]:
    """Yields what is known, at once and then often, until it is proved, time is up or `stop` is set.

    The result is never worse than any built-in strategy, or than the `start`, if that fits the game.
    """
    check_solvable(game)
    began = time.monotonic()
    best = _first_solution(game, start)
    yield _remembered(best)
    if best.proved:
        return
    told_at = 0.0
    with contextlib.closing(_improvements(best)) as improvements:
        for better in improvements:
            elapsed = time.monotonic() - began
            is_over = better.proved or elapsed >= seconds or stop.is_set()
            if is_over or elapsed - told_at >= NEWS_SECONDS:
                told_at = elapsed
                yield _remembered(replace(better, seconds=elapsed))
            if is_over:
                return


def _first_solution(game: Game, start: AnyTable | None) -> Solution:
    """The best of the tables that are at hand, with the bound that counting gives."""
    puzzle, rules = game.puzzle, game.rules
    size = Size.of(rules)
    at_most = puzzle.ceiling(rules).most_in(size.deals) or size.deals
    best = Solution(game, Table.blank(size), -1, at_most)
    fitting = [strategy for strategy in catalog.built_in(puzzle).values() if not why_no_table(game, strategy)]
    tables = [Table.of_function(size, lambda *view: 0)]
    if fitting:
        likeliest = max(fitting, key=lambda strategy: strategy.exact(rules).win or 0)
        tables.insert(0, Table.of_function(size, likeliest.function))
    if isinstance(start, Table) and start.fits(rules):
        tables.insert(0, start)
    for table in tables:
        best = _better(best, table.calls if hat_kind_of(puzzle).may_pass else table.calls.clip(0))
    return best


def _better(best: Solution, calls: Numbers) -> Solution:
    """The solution with these calls in place of its table, if the referee finds that they win more."""
    wins = int(hat_kind_of(best.game.puzzle).judge(best.game.rules, calls).won.sum())
    return replace(best, table=Table.of_calls(best.table.size, calls), wins=wins) if wins > best.wins else best


def _remembered(solution: Solution) -> Solution:
    """Make what is known the game's ceiling, for tables, marks and the audit of strategy files."""
    puzzle, rules = solution.game.puzzle, solution.game.rules
    ceiling = puzzle.ceiling(rules)
    reached = tuple({*ceiling.reached, "wins"}) if solution.proved else ceiling.reached
    puzzle.solved[rules] = ceiling._replace(win=solution.at_most / solution.deals, reached=reached)
    return solution


def _improvements(best: Solution) -> Generator[Solution, None, None]:
    """Yields the best that is known after each short turn of annealing, without end."""
    from core.experiments.solving.annealing import annealed  # numba is slow to import.

    game, size = best.game, best.table.size
    tables = hat_kind_of(game.puzzle)
    verdicts = tables.wins(game.rules, *np.indices((size.prisoners + 1, size.prisoners + 1)))
    turns = annealed(lookups(size), size.colours, verdicts, tables.may_pass, game.seed)
    best = _better(best, next(turns))
    began = time.monotonic()
    with contextlib.closing(_Prover()) as prover:
        for calls in turns:
            best = _better(best, calls)
            if not prover.talking and time.monotonic() - began > HEAD_START:
                prover.give(best)
            for news in prover.news():
                if "calls" in news:
                    best = _better(best, np.array(news["calls"]))
                elif news["at_most"] >= best.wins:  # Any lower would be HiGHS's mistake.
                    best = replace(best, at_most=min(best.at_most, news["at_most"]))
            yield best


class _Prover:
    """HiGHS, in its own process."""

    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        try:
            self._process = subprocess.Popen([python(), "-P", str(_PROGRAM)], env=environment(), **pipes, **APART)
        except OSError as error:
            raise Refusal(f"Cannot start a process for the solver: {error.strerror or error}.") from None
        self.talking: threading.Thread | None = None  # Once it has been given the game.
        self._pid = 0  # Until it says.

    def give(self, best: Solution) -> None:
        game, size = best.game, best.table.size
        hats, cells, _starts = lookups(size)
        needed, may_pass = game.puzzle.extras.fewest_to_win(game.rules), hat_kind_of(game.puzzle).may_pass
        question = {"cells": cells, "hats": hats, "colours": size.colours, "needed": needed, "may_pass": may_pass}
        self.talking = threading.Thread(target=self._talk, args=[question | {"wins": best.wins}], daemon=True)
        self.talking.start()

    def _talk(self, question: dict[str, Any]) -> None:
        to_it, from_it = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with contextlib.suppress(OSError), to_it, from_it:
            pickle.dump(question, to_it)
            to_it.flush()
            for line in from_it:
                if line.startswith(b"{") and line.endswith(b"\n"):
                    self._lines.put(line)

    def news(self) -> Iterator[dict[str, Any]]:
        """Yields whatever it has found since it was last asked."""
        while not self._lines.empty():
            news = json.loads(self._lines.get())
            if "pid" in news:  # Not always the one that was started: on Windows that may be a launcher.
                self._pid = news["pid"]
            else:
                yield news
        with contextlib.suppress(psutil.Error):
            if self._pid and psutil.Process(self._pid).memory_info().rss > MOST_MEGABYTES * 10**6:
                self._process.kill()

    def close(self) -> None:
        self._process.kill()
        if self.talking:  # It closes the pipes. They can outlast the process, so it is not waited for long.
            self._process.wait()
            self.talking.join(0.5)
        else:
            with self._process:
                pass
