"""Looks for a good table by simulated annealing: each cell in turn is filled afresh, likelier the more it wins."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import uint64

from core.engine.jit import inner, kernel
from core.engine.random_kernels import GAMMA, mix
from core.model.batch import Numbers
from core.model.table import NO_CALL, Lookups

WORK_A_TURN = 3_000_000  # Deals looked at between two yields: a few hundredths of a second.
FIRST_SWEEPS = 20
HOTTEST, COLDEST = 0.5, 0.12  # Times the root of a cell's deals for each colour, which is how much its wins vary.
HEATS = (1, 0.5, 2)  # Tried in turn, since games differ in what suits them.


class Board(NamedTuple):
    """A table being changed, with what follows from it."""

    calls: Numbers  # By cell.
    best: Numbers  # The calls that have won most so far.
    right: Numbers  # By deal: how many are.
    wrong: Numbers
    wins: Numbers  # The referee's verdict, by how many are right and how many wrong.
    starts: Numbers  # By cell: where its uses begin in the next two.
    deals: Numbers  # By use of a cell.
    hats: Numbers  # By use: the hat of the one who looks it up.
    weights: Numbers  # Scratch, with a place for each colour and a last for a pass.
    counts: Numbers  # The deals won now, the most ever won, and the random state.


def annealed(table: Lookups, colours: int, wins: Numbers, may_pass: bool, seed: int) -> Iterator[Numbers]:
    """Yields the best calls so far, often and without end. Each cooling is longer than the one before."""
    board = _board(table, colours, wins, seed)
    uses, cells = len(board.deals), len(board.calls)
    scale = math.sqrt(uses / cells / colours)
    sweeps_a_turn = max(1, WORK_A_TURN // (uses + 8 * cells * colours))
    for count, heat in enumerate(itertools.cycle(HEATS)):
        sweeps = round(FIRST_SWEEPS * 1.25 ** min(count, 45))
        temperatures = np.geomspace(HOTTEST * scale * heat, COLDEST, sweeps)
        for first in range(0, sweeps, sweeps_a_turn):
            _sweep(board, temperatures[first : first + sweeps_a_turn], colours + may_pass)
            yield board.best


def _board(table: Lookups, colours: int, wins: Numbers, seed: int) -> Board:
    """A blank table, with each cell's uses listed together."""
    deals, prisoners = table.hats.shape
    order = np.argsort(table.cells, axis=None, kind="stable")
    starts = np.searchsorted(table.cells.ravel()[order], np.arange(table.starts[-1] + 1))
    calls, best = np.full((2, table.starts[-1]), NO_CALL, np.int32)
    right, wrong = np.zeros((2, deals), np.int32)
    uses = (order // prisoners).astype(np.int32), table.hats.ravel()[order].astype(np.int32)
    counts = np.array([0, -1, seed], np.int64)
    return Board(calls, best, right, wrong, wins.astype(np.int32), starts, *uses, np.empty(colours + 1), counts)


@inner
def _count_call(board: Board, cell: int, by: int) -> None:
    """Adds a cell's call to its deals' counts, or with -1 takes it away."""
    call = board.calls[cell]
    if call == NO_CALL:
        return
    for use in range(board.starts[cell], board.starts[cell + 1]):
        deal = board.deals[use]
        before = board.wins[board.right[deal], board.wrong[deal]]
        board.right[deal] += by * (board.hats[use] == call)
        board.wrong[deal] += by * (board.hats[use] != call)
        board.counts[0] += board.wins[board.right[deal], board.wrong[deal]] - before


@inner
def _weigh_calls(board: Board, cell: int) -> None:
    """Finds how many more of a blank cell's deals each call would win than a wrong guess would."""
    weights = board.weights
    for call in range(len(weights)):
        weights[call] = 0
    for use in range(board.starts[cell], board.starts[cell + 1]):
        right, wrong = board.right[board.deals[use]], board.wrong[board.deals[use]]
        if_wrong = board.wins[right, wrong + 1]
        weights[board.hats[use]] += board.wins[right + 1, wrong] - if_wrong
        weights[-1] += board.wins[right, wrong] - if_wrong


@inner
def _draw_call(board: Board, temperature: float, choices: int) -> int:
    weights = board.weights
    most = total = 0.0
    for call in range(choices):
        most = max(most, weights[call])
    for call in range(choices):
        total += math.exp((weights[call] - most) / temperature)
        weights[call] = total
    board.counts[2] = uint64(board.counts[2]) + GAMMA
    drawn = (mix(uint64(board.counts[2])) >> uint64(11)) / 2.0**53 * total
    call = 0
    while call < choices - 1 and weights[call] <= drawn:
        call += 1
    return NO_CALL if call == len(weights) - 1 else call


@kernel
def _sweep(board: Board, temperatures: Numbers, choices: int) -> None:
    """Fills every cell afresh at each temperature, and keeps the best table that any sweep ends with."""
    for temperature in temperatures:
        for cell in range(len(board.calls)):
            _count_call(board, cell, -1)
            _weigh_calls(board, cell)
            board.calls[cell] = _draw_call(board, temperature, choices)
            _count_call(board, cell, 1)
        if board.counts[0] > board.counts[1]:
            board.counts[1] = board.counts[0]
            for cell in range(len(board.calls)):
                board.best[cell] = board.calls[cell]
