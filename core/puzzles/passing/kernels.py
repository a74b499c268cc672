"""The strategies for hats with passing, compiled."""

from numba import uint16

from core.engine.jit import inner
from core.puzzles.hat_games.kernels import Block, block_by_block, call_any_colour, deal, judge, list_deals

__all__ = ["deal", "list_deals"]
LAYOUT = "F"
PASS = 2  # A call that is no colour.


@inner
def _someone_right_and_nobody_wrong(block: Block, trial: int) -> bool:
    anyone_wrong = block.spare[trial]
    return (block.right[trial] > 0) & (anyone_wrong == 0)  # type: ignore[no-any-return]


strategy_kernel = block_by_block(_someone_right_and_nobody_wrong)


@inner
def _answer(block: Block, prisoner: int) -> None:
    anyone_wrong = block.spare
    for trial in range(block.trials):
        other_colour = block.hats[prisoner, trial] ^ uint16(1)
        anyone_wrong[trial] |= block.calls[trial] == other_colour
    judge(block, prisoner)


@inner
def _pass_from(block: Block, first: int) -> None:
    for trial in range(block.trials):
        block.calls[trial] = PASS
    for prisoner in range(first, len(block.hats)):
        _answer(block, prisoner)


@strategy_kernel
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
        _answer(block, prisoner)
    _pass_from(block, labelled)


@strategy_kernel
def let_one_guess(block: Block) -> None:
    for trial in range(block.trials):
        block.calls[trial] = 0
    _answer(block, 0)
    _pass_from(block, 1)


@strategy_kernel
def guess_at_random(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        call_any_colour(block, prisoner)
        _answer(block, prisoner)
