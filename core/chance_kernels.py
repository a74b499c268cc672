"""`chance`, compiled. A stream is its 64-bit state, which each draw takes and returns.

Indices are unsigned wherever speed matters: numba checks every signed one for wrapping round.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types, uint64
from numba.extending import intrinsic

from core import chance
from core.batch import Batch, Numbers
from core.chance import EIGHTS_BELOW, FIRST_PRISONER, FOURS_BELOW, WARDEN
from core.jit import inner, kernel

GAMMA = np.uint64(chance.GAMMA)
Word = Any


@intrinsic
def high_half(context: Any, left: Any, right: Any) -> Any:
    """The upper 64 bits of a product, which numba has no operator for."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), generate


@inner
def mix(word: Word) -> Word:
    word = (word ^ word >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> uint64(27)) * uint64(0x94D049BB133111EB)
    return word ^ word >> uint64(31)


@inner
def key(seed: int, trial: int, who: int) -> Word:
    stream = mix(mix(uint64(seed) + GAMMA) + uint64(who) * GAMMA)
    return mix(stream + uint64(trial) * GAMMA)


@inner
def prisoner_key(seed: int, trial: int, prisoner: int) -> Word:
    return key(seed, trial, FIRST_PRISONER + prisoner)


@inner
def word_for(state: Word, span: Word) -> tuple[Word, Word]:
    while True:
        state += GAMMA
        word = mix(state)
        left_over = word * span
        # The first test nearly always settles it, and saves a division.
        if left_over >= span or left_over >= (uint64(0) - span) % span:
            return state, word


@inner
def below(state: Word, bound: int) -> tuple[Word, int]:
    state, word = word_for(state, uint64(bound))
    return state, np.int64(high_half(word, uint64(bound)))  # type: ignore[return-value]


@kernel
def shuffle_spans(size: int, one_cycle: bool) -> Numbers:
    """For each place where a shuffle draws a word, the product of the bounds that share it."""
    spans = np.ones(size, np.uint64)
    place = int(one_cycle)
    while place < size:
        share = 8 if place < EIGHTS_BELOW else 4 if place < FOURS_BELOW else 3
        for later in range(place, min(place + share, size)):
            spans[place] *= uint64(later + 1 - one_cycle)
        place += share
    return spans


@inner
def _insert(order: Numbers, state: Word, spans: Numbers, place: Word, share: int, reach: Word) -> Word:
    state, word = word_for(state, spans[place])
    for step in range(share):
        here = place + uint64(step)
        other = high_half(word, here + reach)
        word *= here + reach
        order[here] = order[other]
        order[other] = here
    return state


@inner
def shuffle(order: Numbers, state: Word, spans: Numbers, one_cycle: bool) -> None:
    """Fill `order`. A loop for each share lets the compiler unroll it."""
    size, place, reach = uint64(len(order)), uint64(one_cycle), uint64(not one_cycle)
    order[0] = 0
    while place < uint64(EIGHTS_BELOW) and place + uint64(8) <= size:
        state = _insert(order, state, spans, place, 8, reach)
        place += uint64(8)
    while uint64(EIGHTS_BELOW) <= place < uint64(FOURS_BELOW) and place + uint64(4) <= size:
        state = _insert(order, state, spans, place, 4, reach)
        place += uint64(4)
    while place >= uint64(FOURS_BELOW) and place + uint64(3) <= size:
        state = _insert(order, state, spans, place, 3, reach)
        place += uint64(3)
    if place < size:
        _insert(order, state, spans, place, np.int64(size - place), reach)  # type: ignore[arg-type]


@kernel
def deal_hats(batch: Batch, colours: int, share: int) -> None:
    """`Chance.several` for each trial; `share` is `chance.draws_per_word(colours)`."""
    deals, bound = batch.deals, uint64(colours)
    trials, prisoners = deals.shape
    full_span = last_span = uint64(1)
    for place in range(share):
        full_span *= bound
        if place <= (prisoners - 1) % share:
            last_span *= bound
    for row in range(trials):
        state = key(batch.seed, batch.first + row, WARDEN)
        start = 0
        while start < prisoners:
            end = min(start + share, prisoners)
            state, word = word_for(state, full_span if end < prisoners else last_span)
            for place in range(start, end):
                deals[row, uint64(place)] = high_half(word, bound)
                word *= bound
            start = end


@kernel
def list_hats(batch: Batch, colours: int) -> None:
    """Deal number N is N - 1 written in base `colours`."""
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        rest = uint64(batch.first + row - 1)
        for place in range(prisoners - 1, -1, -1):
            batch.deals[row, place] = rest % uint64(colours)
            rest //= uint64(colours)
