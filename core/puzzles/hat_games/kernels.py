"""What the kernels of the hat puzzles share: dealing, and playing a block of trials side by side.

A trial has too few hats to fill a vector register, so the innermost loop is always over trials.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import uint16, uint64

from core.engine.jit import inner, kernel
from core.engine.random_kernels import draw_words, start_streams, take_digits
from core.model.batch import Batch, Numbers
from core.model.randomness import FIRST_PRISONER, WARDEN, draws_per_word
from core.puzzles.hat_games.dealer import HatRules

BLOCK = 1024  # Trials whose working fits the fastest cache.
Colour = Any
Kernel = Callable[[Batch, HatRules], None]


def deal(batch: Batch, rules: HatRules) -> None:
    hats = np.ascontiguousarray(batch.deals.T)
    states, words = np.empty((2, BLOCK), np.uint64)
    _deal(hats, batch.seed, batch.first, rules.colours, draws_per_word(rules.colours), states, words)
    batch.deals[:] = hats.T  # Neither this nor the first line copies if the batch lies prisoner by prisoner.


@kernel
def _deal(hats: Numbers, seed: int, first: int, colours: int, share: int, states: Numbers, words: Numbers) -> None:
    """`Stream.several` for each trial."""
    prisoners, all_trials = hats.shape
    for start in range(0, all_trials, BLOCK):
        trials = min(BLOCK, all_trials - start)
        start_streams(states, trials, seed, first + start, WARDEN)
        for prisoner in range(prisoners):
            if prisoner % share == 0:
                span = uint64(1)
                for _ in range(min(share, prisoners - prisoner)):
                    span *= uint64(colours)
                draw_words(states, words, trials, span)
            take_digits(words, trials, colours, hats[prisoner, start:])


def list_deals(batch: Batch, rules: HatRules) -> None:
    """Deal number N is N - 1 written in base `colours`."""
    rest = np.arange(batch.first - 1, batch.first - 1 + len(batch.deals))
    for prisoner in reversed(range(rules.prisoners)):
        ahead = rest // rules.colours
        batch.deals[:, prisoner] = rest - ahead * rules.colours
        rest = ahead


class Block(NamedTuple):
    """Consecutive trials. Each array has an entry for each trial, and `hats` a row for each prisoner."""

    trials: int
    seed: int
    first: int
    colours: int
    rules: Any
    hats: Numbers
    calls: Numbers  # Of the prisoner whose turn it is.
    totals: Numbers  # Of all the hats, modulo the colours, to begin with.
    notes: Numbers  # For the strategy's own use.
    right: Numbers  # How many have been right so far.
    spare: Numbers  # For the referee's own use, and 0 to begin with.
    states: Numbers  # The prisoner's stream.
    words: Numbers
    spare_states: Numbers  # For any stream of the referee's.
    succeeded: Numbers  # For each prisoner, whether they were right in the first trial.


@inner
def minus(colour: Colour, other: Colour, colours: int) -> Colour:
    """Subtraction modulo `colours`, in 16 bits and without a division. Below zero wraps round to a large number."""
    difference = uint16(colour - other)
    return min(difference, uint16(difference + colours))


@inner
def plus(colour: Colour, other: Colour, colours: int) -> Colour:
    return minus(uint16(colour + other), uint16(colours), colours)


@inner
def call_any_colour(block: Block, prisoner: int) -> None:
    start_streams(block.states, block.trials, block.seed, block.first, FIRST_PRISONER + prisoner)
    draw_words(block.states, block.words, block.trials, uint64(block.colours))
    take_digits(block.words, block.trials, block.colours, block.calls)


@inner
def judge(block: Block, prisoner: int) -> None:
    for trial in range(block.trials):
        block.right[trial] += block.calls[trial] == block.hats[prisoner, trial]
    block.succeeded[prisoner] = block.calls[0] == block.hats[prisoner, 0]


@inner
def _set_out(block: Block, hats: Numbers, start: Any) -> None:
    for trial in range(block.trials):
        block.totals[trial] = block.right[trial] = block.spare[trial] = 0
    for prisoner in range(len(hats)):
        for trial in range(block.trials):
            hat = block.hats[prisoner, trial] = hats[prisoner, start + uint64(trial)]
            block.totals[trial] = plus(block.totals[trial], hat, block.colours)


def block_by_block(wins: Callable[[Block, int], bool]) -> Callable[[Callable[[Block], None]], Kernel]:
    """A puzzle's decorator, for a strategy that has each prisoner of a block call and be judged.

    `wins(block, trial)` is the puzzle's compiled rule for the team, asked once everyone has called.
    """

    def make_kernel(strategy: Callable[[Block], None]) -> Kernel:
        play = inner(strategy)

        def play_blocks(hats: Numbers, won: Numbers, successes: Numbers, seed: int, first: int, rest: Any) -> None:
            for start in range(0, len(successes), BLOCK):
                block = Block(min(BLOCK, len(successes) - start), seed, first + start, *rest)
                _set_out(block, hats, uint64(start))
                play(block)
                for trial in range(block.trials):
                    successes[uint64(start + trial)] = block.right[trial]
                for trial in range(block.trials):
                    won[uint64(start + trial)] = wins(block, trial)

        # numba names the cache files after this, and two puzzles may give their strategies one name.
        play_blocks.__qualname__ = f"{strategy.__module__}.{strategy.__qualname__}"
        compiled = kernel(play_blocks)

        def score(batch: Batch, rules: HatRules) -> None:
            hats = np.ascontiguousarray(batch.deals.T)
            rest = (rules.colours, rules, *_working_arrays(batch), batch.succeeded)
            compiled(hats, batch.won, batch.successes, batch.seed, batch.first, rest)

        return score

    return make_kernel


def _working_arrays(batch: Batch) -> tuple[Numbers, ...]:
    """For a `Block`, in its order."""
    trials, prisoners = batch.deals.shape
    room = min(BLOCK, trials)
    hats = np.empty((prisoners, room), np.uint16)
    calls, totals, notes, right, spare = np.empty((5, room), np.uint16)
    states, words, spare_states = np.empty((3, room), np.uint64)
    return hats, calls, totals, notes, right, spare, states, words, spare_states
