"""The hat puzzles, compiled: dealing, and each strategy playing a block of trials side by side.

A trial has too few hats to fill a vector register, so the innermost loop is always over trials.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import uint16, uint64

from core.engine.jit import inner, kernel
from core.engine.random_kernels import GAMMA, below, draw_words, key, mix, start_streams, take_digits
from core.model.batch import Batch, Numbers
from core.model.randomness import FIRST_PRISONER, MISTAKES, WARDEN, draws_per_word
from core.model.sight import ALL, sees_all, sight_of
from core.puzzles.hat_games import hats as seven_hats
from core.puzzles.hat_games import line, passing
from core.puzzles.hat_games.dealer import HatRules
from core.puzzles.hat_games.referee import HatReferee, team_wins

LAYOUT = "F"
BLOCK = 1024  # Trials whose working fits the fastest cache.
PASS = 2**16 - 1  # A call that is no colour.
Colour = Any
Kernel = Callable[[Batch, HatRules], None]

_team_wins = inner(team_wins)


def deal(batch: Batch, rules: HatRules) -> None:
    hats = np.ascontiguousarray(batch.deals.T)
    states, words = np.empty((2, BLOCK), np.uint64)
    _deal(hats, batch.seed, batch.first, rules.colours, draws_per_word(rules.colours), states, words)
    batch.deals[:] = hats.T  # Neither this nor the first line copies if the batch lies prisoner by prisoner.


@kernel
def _deal(hats: Numbers, seed: int, first: int, colours: int, share: int, states: Numbers, words: Numbers) -> None:
    """Deal the hats of each trial, as `Stream.several` does."""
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
    """Fill a batch with consecutive deals: the Nth has the digits of N - 1, written with a digit for each colour."""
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
    needed: int
    wrong_loses: bool
    mistake_chance: float
    sight: Numbers  # Whether the prisoner of each row sees that of each column. Empty if all see all.
    hats: Numbers
    calls: Numbers  # Of the prisoner whose turn it is.
    totals: Numbers  # Of all the hats, modulo the colours, to begin with.
    notes: Numbers  # For the strategy's own use.
    right: Numbers  # How many have been right so far.
    blunders: Numbers  # Not 0 once a wrong guess has lost the game.
    states: Numbers  # The prisoner's stream.
    words: Numbers
    mistake_states: Numbers  # The referee's stream.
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
    """Count this prisoner's calls as right, or as blunders."""
    if block.wrong_loses:
        for trial in range(block.trials):
            call, hat = block.calls[trial], block.hats[prisoner, trial]
            block.right[trial] += call == hat
            block.blunders[trial] |= (call != hat) & (call != uint16(PASS))
    else:
        for trial in range(block.trials):
            block.right[trial] += block.calls[trial] == block.hats[prisoner, trial]
    block.succeeded[prisoner] = block.calls[0] == block.hats[prisoner, 0]


@inner
def _set_out(block: Block, hats: Numbers, start: Any) -> None:
    for trial in range(block.trials):
        block.totals[trial] = block.right[trial] = block.blunders[trial] = 0
    for prisoner in range(len(hats)):
        for trial in range(block.trials):
            hat = block.hats[prisoner, trial] = hats[prisoner, start + uint64(trial)]
            block.totals[trial] = plus(block.totals[trial], hat, block.colours)


def kernel_under(referee: HatReferee) -> Callable[[Callable[[Block], None]], Kernel]:
    """A decorator that makes a kernel of a function in which each prisoner of a block calls and is judged."""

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
                    won[uint64(start + trial)] = _team_wins(block.right[trial], block.blunders[trial], block.needed)

        # numba names the cache files after this, so each strategy needs its own.
        play_blocks.__qualname__ = f"{strategy.__module__}.{strategy.__qualname__}"
        compiled = kernel(play_blocks)

        def score(batch: Batch, rules: HatRules) -> None:
            hats = np.ascontiguousarray(batch.deals.T)
            parameters = np.uint16(referee.needed(rules)), referee.wrong_loses, referee.mistake_chance(rules)
            sight = _sight_grid(getattr(rules, "sees", ALL), rules.prisoners)
            rest = (rules.colours, *parameters, sight, *_working_arrays(batch), batch.succeeded)
            compiled(hats, batch.won, batch.successes, batch.seed, batch.first, rest)

        return score

    return make_kernel


@functools.lru_cache(maxsize=4)
def _sight_grid(sees: str, prisoners: int) -> Numbers:
    if sees_all(sees, prisoners):
        return np.zeros((0, 0), np.bool_)
    grid = np.zeros((prisoners, prisoners), np.bool_)
    for prisoner, seen in enumerate(sight_of(sees, prisoners)):
        grid[prisoner, list(seen)] = True
    return grid


def _working_arrays(batch: Batch) -> tuple[Numbers, ...]:
    """The arrays of a `Block`, in its order."""
    trials, prisoners = batch.deals.shape
    room = min(BLOCK, trials)
    hats = np.empty((prisoners, room), np.uint16)
    calls, totals, notes, right, blunders = np.empty((5, room), np.uint16)
    states, words, mistake_states = np.empty((3, room), np.uint64)
    return hats, calls, totals, notes, right, blunders, states, words, mistake_states


# The seven hats.


@inner
def _call_the_sum_seen(block: Block, prisoner: int) -> None:
    for trial in range(block.trials):
        block.calls[trial] = minus(block.totals[trial], block.hats[prisoner, trial], block.colours)


@inner
def _limit_total(block: Block, prisoner: int) -> None:
    """With limited sight, make each total that of this prisoner's hat and those that they see."""
    if len(block.sight):
        for trial in range(block.trials):
            block.totals[trial] = block.hats[prisoner, trial]
        for other in range(len(block.sight)):
            if block.sight[prisoner, other]:
                for trial in range(block.trials):
                    block.totals[trial] = plus(block.totals[trial], block.hats[other, trial], block.colours)


@inner
def _assume(block: Block, prisoner: int, total: int) -> None:
    _limit_total(block, prisoner)
    for trial in range(block.trials):
        seen = minus(block.totals[trial], block.hats[prisoner, trial], block.colours)
        block.calls[trial] = minus(total, seen, block.colours)
    judge(block, prisoner)


@kernel_under(seven_hats.REFEREE)
def say_the_sum(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        _limit_total(block, prisoner)
        _call_the_sum_seen(block, prisoner)
        judge(block, prisoner)


@kernel_under(seven_hats.REFEREE)
def assume_a_total(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        _assume(block, prisoner, prisoner % block.colours)


@kernel_under(seven_hats.REFEREE)
def assume_the_same_total(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        _assume(block, prisoner, 0)


@kernel_under(seven_hats.REFEREE)
def guess_at_random(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        call_any_colour(block, prisoner)
        judge(block, prisoner)


@kernel_under(seven_hats.REFEREE)
def look_up_the_table(block: Block) -> None:
    for prisoner in range(3):
        for trial in range(block.trials):
            one, other = block.hats[(prisoner + 1) % 3, trial], block.hats[(prisoner + 2) % 3, trial]
            lower = one if plus(one, 1, 3) == other else other
            block.calls[trial] = plus(one, prisoner, 3) if one == other else plus(lower, (prisoner + 2) % 3, 3)
        judge(block, prisoner)


@kernel_under(seven_hats.REFEREE)
def hand_in_first(block: Block) -> None:
    first_in = block.notes
    for trial in range(block.trials):
        block.calls[trial], first_in[trial] = 0, block.colours
    for prisoner in range(1, len(block.hats)):
        for trial in range(block.trials):
            first_in[trial] = prisoner if block.hats[0, trial] == prisoner - 1 else first_in[trial]
        judge(block, prisoner)
    for trial in range(block.trials):
        block.calls[trial] = first_in[trial] - 1
    judge(block, 0)


@kernel_under(seven_hats.REFEREE)
def announce_the_sum(block: Block) -> None:
    last, first_heard = len(block.hats) - 1, block.notes
    for prisoner in range(last):
        _call_the_sum_seen(block, prisoner)
        judge(block, prisoner)
        if prisoner == 0:
            for trial in range(block.trials):
                first_heard[trial] = block.calls[trial]
    _call_the_sum_seen(block, last)
    for trial in range(block.trials):
        between = minus(block.calls[trial], block.hats[0, trial], block.colours)
        block.calls[trial] = minus(first_heard[trial], between, block.colours)
    judge(block, last)


# The line.


@inner
def _make_mistakes(block: Block, prisoner: int) -> None:
    """Change some of this prisoner's calls, with the same draws as the referee makes."""
    for trial in range(block.trials):
        state = block.mistake_states[trial] if prisoner else key(block.seed, block.first + trial, MISTAKES)
        state += GAMMA
        if (mix(state) >> uint64(11)) / 2.0**53 < block.mistake_chance:
            state, shift = below(state, block.colours - 1)
            block.calls[trial] = plus(block.calls[trial], 1 + shift, block.colours)
        block.mistake_states[trial] = state


@inner
def _speak(block: Block, prisoner: int) -> None:
    """Turn the calls that were meant into those that are made, and judge them."""
    if block.mistake_chance:
        _make_mistakes(block, prisoner)
    judge(block, prisoner)


@kernel_under(line.REFEREE)
def call_the_sum(block: Block) -> None:
    ahead, left = block.totals, block.notes  # `left` is the first call, less the later ones.
    for prisoner in range(len(block.hats)):
        for trial in range(block.trials):
            seen = ahead[trial] = minus(ahead[trial], block.hats[prisoner, trial], block.colours)
            block.calls[trial] = minus(left[trial], seen, block.colours) if prisoner else seen
        _speak(block, prisoner)
        for trial in range(block.trials):
            call = block.calls[trial]
            left[trial] = minus(left[trial], call, block.colours) if prisoner else call


@kernel_under(line.REFEREE)
def call_in_pairs(block: Block) -> None:
    prisoners = len(block.hats)
    for prisoner in range(prisoners):
        if prisoner % 2 == 0:  # The next prisoner repeats whatever this one calls.
            for trial in range(block.trials):
                block.calls[trial] = block.hats[prisoner + 1, trial] if prisoner + 1 < prisoners else 0
        _speak(block, prisoner)


@kernel_under(line.REFEREE)
def call_at_random(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        call_any_colour(block, prisoner)
        _speak(block, prisoner)


# Hats with passing.


@inner
def _pass_from(block: Block, first: int) -> None:
    for trial in range(block.trials):
        block.calls[trial] = PASS
    for prisoner in range(first, len(block.hats)):
        judge(block, prisoner)


@kernel_under(passing.REFEREE)
def use_a_hamming_code(block: Block) -> None:
    labelled = 1
    while 2 * labelled + 1 <= len(block.hats):
        labelled = 2 * labelled + 1

    all_white = block.notes  # The XOR of the labels under white hats.
    for trial in range(block.trials):
        all_white[trial] = 0
    for prisoner in range(labelled):
        label = uint16(prisoner + 1)
        for trial in range(block.trials):
            all_white[trial] ^= label * block.hats[prisoner, trial]

    for prisoner in range(labelled):
        label = uint16(prisoner + 1)
        for trial in range(block.trials):
            seen = uint16(all_white[trial] ^ label * block.hats[prisoner, trial])
            unless_zero = 0 if seen == label else PASS
            block.calls[trial] = 1 if seen == 0 else unless_zero
        judge(block, prisoner)
    _pass_from(block, labelled)


@kernel_under(passing.REFEREE)
def let_one_guess(block: Block) -> None:
    for trial in range(block.trials):
        block.calls[trial] = 0
    judge(block, 0)
    _pass_from(block, 1)


@kernel_under(passing.REFEREE)
def toss_a_coin(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        call_any_colour(block, prisoner)
        judge(block, prisoner)
