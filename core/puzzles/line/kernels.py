"""The strategies for the line, compiled."""

from numba import uint16, uint64

from core.engine.jit import inner
from core.engine.random_kernels import GAMMA, below, key, mix
from core.model.randomness import MISTAKES
from core.puzzles.hat_games.kernels import Block, block_by_block, call_any_colour, deal, judge, list_deals, minus, plus

__all__ = ["deal", "list_deals"]

LAYOUT = "F"


@inner
def _everyone_right(block: Block, trial: int) -> bool:
    return block.right[trial] == uint16(len(block.hats))  # type: ignore[no-any-return]


strategy_kernel = block_by_block(_everyone_right)


@inner
def _make_mistakes(block: Block, prisoner: int) -> None:
    """`referee.mistakes`, one prisoner at a time."""
    for trial in range(block.trials):
        state = block.spare_states[trial] if prisoner else key(block.seed, block.first + trial, MISTAKES)
        state += GAMMA
        if (mix(state) >> uint64(11)) / 2.0**53 < block.rules.mistakes:
            state, shift = below(state, block.colours - 1)
            block.calls[trial] = plus(block.calls[trial], 1 + shift, block.colours)
        block.spare_states[trial] = state


@inner
def _speak(block: Block, prisoner: int) -> None:
    """Turn the calls that were meant into those that are made, and judge them."""
    if block.rules.mistakes:
        _make_mistakes(block, prisoner)
    judge(block, prisoner)


@strategy_kernel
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


@strategy_kernel
def call_in_pairs(block: Block) -> None:
    prisoners = len(block.hats)
    for prisoner in range(prisoners):
        if prisoner % 2 == 0:  # The next prisoner repeats whatever this one calls.
            for trial in range(block.trials):
                block.calls[trial] = block.hats[prisoner + 1, trial] if prisoner + 1 < prisoners else 0
        _speak(block, prisoner)


@strategy_kernel
def call_at_random(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        call_any_colour(block, prisoner)
        _speak(block, prisoner)
