"""The strategies for the seven hats, compiled."""

from core.engine.jit import inner
from core.puzzles.hat_games.kernels import Block, block_by_block, call_any_colour, deal, judge, list_deals, minus, plus

__all__ = ["deal", "list_deals"]

LAYOUT = "F"


@inner
def _anyone_right(block: Block, trial: int) -> bool:
    return block.right[trial] > 0  # type: ignore[no-any-return]


strategy_kernel = block_by_block(_anyone_right)


@inner
def _call_the_sum_seen(block: Block, prisoner: int) -> None:
    for trial in range(block.trials):
        block.calls[trial] = minus(block.totals[trial], block.hats[prisoner, trial], block.colours)


@strategy_kernel
def assume_a_total(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        assumed = prisoner % block.colours
        for trial in range(block.trials):
            seen = minus(block.totals[trial], block.hats[prisoner, trial], block.colours)
            block.calls[trial] = minus(assumed, seen, block.colours)
        judge(block, prisoner)


@strategy_kernel
def guess_at_random(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        call_any_colour(block, prisoner)
        judge(block, prisoner)


@strategy_kernel
def look_up_the_table(block: Block) -> None:
    for prisoner in range(3):
        for trial in range(block.trials):
            one, other = block.hats[(prisoner + 1) % 3, trial], block.hats[(prisoner + 2) % 3, trial]
            lower = one if plus(one, 1, 3) == other else other
            block.calls[trial] = plus(one, prisoner, 3) if one == other else plus(lower, (prisoner + 2) % 3, 3)
        judge(block, prisoner)


@strategy_kernel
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


@strategy_kernel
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


@strategy_kernel
def say_the_sum(block: Block) -> None:
    for prisoner in range(len(block.hats)):
        _call_the_sum_seen(block, prisoner)
        judge(block, prisoner)
