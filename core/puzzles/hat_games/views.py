"""Refereeing many trials at once, for a strategy that always gives the same answer to the same view."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

import numpy as np

from core.model.batch import Batch, Numbers
from core.model.record import Deal, Play
from core.puzzles.hat_games.dealer import H

MOST_VIEWS = 2**22  # Of two bytes each.

# A call is kept as its colour plus `_FIRST_COLOUR`.
_NOT_ASKED, _PASS, _FIRST_COLOUR = range(3)


def are_few(rules: H) -> bool:
    return bool(rules.prisoners * rules.colours ** (rules.prisoners - 1) <= MOST_VIEWS)


class Views(ABC, Generic[H]):
    """The calls so far. A view is a colour for everyone else, and its number has those colours as digits."""

    hears_calls = False  # Whether a prisoner knows the calls of those before, in place of their hats.

    def __init__(self, rules: H) -> None:
        self.rules = rules
        self._calls = np.zeros((rules.prisoners, rules.colours ** (rules.prisoners - 1)), np.uint16)

    @abstractmethod
    def ask(self, play: Play, known: Deal, prisoner: int) -> int | None:
        """As the referee would. `known` has the prisoner's own hat too, which must not be shown."""

    @abstractmethod
    def won(self, right: Numbers, wrong: Numbers) -> Numbers:
        """From how many were right, and how many wrong, in each trial."""

    def __call__(self, batch: Batch, play: Play, begin: Callable[[int], None]) -> None:
        prisoners, colours = self.rules.prisoners, self.rules.colours
        known = batch.deals.astype(np.int16, order="F")
        right, wrong, behind = np.zeros((3, len(known)), np.int32)
        ahead = known @ colours ** np.arange(prisoners - 1, -1, -1)
        for prisoner, calls in enumerate(self._calls):
            place = colours ** (prisoners - 1 - prisoner)
            ahead %= place
            views = behind * place + ahead
            unasked = np.flatnonzero(calls[views] == _NOT_ASKED)
            _, firsts = np.unique(views[unasked], return_index=True)
            rows = unasked[np.sort(firsts)]
            answers = []
            for row, deal in zip(rows.tolist(), known[rows].tolist(), strict=True):
                begin(batch.first + row)
                call = self.ask(play, tuple(deal), prisoner)
                answers.append(_PASS if call is None else _FIRST_COLOUR + call)
            calls[views[rows]] = answers

            called = calls[views].astype(np.int16) - _FIRST_COLOUR
            succeeded = called == known[:, prisoner]
            right += succeeded
            wrong += ~succeeded & (called >= 0)
            batch.succeeded[prisoner] = succeeded[-1]
            if self.hears_calls:
                known[:, prisoner] = called
            behind = behind * colours + known[:, prisoner]
        batch.successes[:] = right
        batch.won[:] = self.won(right, wrong)
