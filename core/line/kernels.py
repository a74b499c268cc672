"""The strategies for the line, compiled. Each kernel takes (batch, colours, mistakes)."""

from numba import uint64

from core.batch import Batch
from core.chance import MISTAKES
from core.chance_kernels import GAMMA, Word, below, key, mix, prisoner_key
from core.hats.kernels import deal, judge, list_deals, minus, total_of
from core.jit import inner, kernel

__all__ = ["call_at_random", "call_in_pairs", "call_the_sum", "deal", "list_deals"]


@inner
def _mistakes_key(batch: Batch, row: int, mistakes: float) -> Word:
    return key(batch.seed, batch.first + row, MISTAKES) if mistakes else uint64(0)


@inner
def _spoken(state: Word, meant: int, colours: int, mistakes: float) -> tuple[Word, int]:
    if mistakes:
        state += GAMMA
        if (mix(state) >> uint64(11)) / 2.0**53 < mistakes:
            state, shift = below(state, colours - 1)
            return state, minus(meant + 1 + shift, colours, colours)
    return state, meant


@kernel
def call_the_sum(batch: Batch, colours: int, mistakes: float) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        ahead = minus(total_of(batch.deals, row, colours), batch.deals[row, 0], colours)
        state, left = _spoken(_mistakes_key(batch, row, mistakes), ahead, colours, mistakes)
        right = judge(batch, row, 0, left)
        for prisoner in range(1, prisoners):
            ahead = minus(ahead, batch.deals[row, prisoner], colours)
            state, call = _spoken(state, minus(left, ahead, colours), colours, mistakes)
            left = minus(left, call, colours)  # The first call, less the later ones.
            right += judge(batch, row, prisoner, call)
        batch.successes[row] = right


@kernel
def call_in_pairs(batch: Batch, colours: int, mistakes: float) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        state, call, right = _mistakes_key(batch, row, mistakes), 0, 0
        for prisoner in range(prisoners):
            if prisoner % 2 == 0:
                call = batch.deals[row, prisoner + 1] if prisoner + 1 < prisoners else 0
            state, call = _spoken(state, call, colours, mistakes)
            right += judge(batch, row, prisoner, call)
        batch.successes[row] = right


@kernel
def call_at_random(batch: Batch, colours: int, mistakes: float) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        state, right = _mistakes_key(batch, row, mistakes), 0
        for prisoner in range(prisoners):
            _, meant = below(prisoner_key(batch.seed, batch.first + row, prisoner), colours)
            state, call = _spoken(state, meant, colours, mistakes)
            right += judge(batch, row, prisoner, call)
        batch.successes[row] = right
