"""The wardens and the strategies, compiled. Each strategy's kernel takes (batch, opens, spy)."""

import numpy as np
from numba import uint64

from core.batch import Batch, Numbers
from core.boxes.rules import Rules
from core.chance import TEAM, WARDEN
from core.chance_kernels import below, high_half, key, prisoner_key, shuffle, shuffle_spans, word_for
from core.jit import inner, kernel

LANES = 4


def deal(batch: Batch, rules: Rules) -> None:
    if rules.warden == "lazy":
        _deal_lazily(batch, rules.swaps)
    else:
        one_cycle = rules.warden == "malicious"
        _deal_shuffled(batch, shuffle_spans(rules.prisoners, one_cycle), one_cycle)


def list_deals(batch: Batch, rules: Rules) -> None:
    _list_orders(batch, int(rules.warden == "malicious"))


@kernel
def _deal_shuffled(batch: Batch, spans: Numbers, one_cycle: bool) -> None:
    _shuffle_rows(batch.deals, batch.seed, batch.first, spans, one_cycle)


@inner
def _shuffle_rows(deals: Numbers, seed: int, first: int, spans: Numbers, one_cycle: bool) -> None:
    for row in range(len(deals)):
        shuffle(deals[row], key(seed, first + row, WARDEN), spans, one_cycle)


@kernel
def _deal_lazily(batch: Batch, swaps: int) -> None:
    deals = batch.deals
    size = uint64(deals.shape[1])
    for row in range(len(deals)):
        for box in range(size):
            deals[row, box] = box
        state = key(batch.seed, batch.first + row, WARDEN)
        for _ in range(swaps):
            state, word = word_for(state, size * size)
            one, other = high_half(word, size), high_half(word * size, size)
            deals[row, one], deals[row, other] = deals[row, other], deals[row, one]


@kernel
def _list_orders(batch: Batch, one_cycle: int) -> None:
    """The shuffle, with its draws taken from the digits of the deal's number."""
    deals = batch.deals
    for row in range(len(deals)):
        rest = batch.first + row - 1
        deals[row, 0] = 0
        for place in range(1, deals.shape[1]):
            bound = place + 1 - one_cycle
            other = bound - 1 - rest % bound
            rest //= bound
            deals[row, place] = deals[row, other]
            deals[row, other] = place


@inner
def _walk(slips: Numbers, start: int, seen: Numbers, mark: int) -> int:
    box, length = uint64(start), 0
    while True:
        seen[box] = mark
        box = uint64(slips[box])
        length += 1
        if box == uint64(start):
            return length


@inner
def _walk_the_rest(slips: Numbers, opens: int, seen: Numbers, longest: int) -> tuple[int, int]:
    """Successes and longest cycle, when one cycle of length `longest` (or none) is seen already."""
    unseen = len(slips) - longest
    successes = unseen if longest > opens else len(slips)
    start = 0
    # The last few boxes can hold neither a longer cycle nor one that is too long.
    while unseen > min(longest, opens):
        while seen[uint64(start)]:
            start += 1
        length = _walk(slips, start, seen, 1)
        unseen -= length
        longest = max(longest, length)
        successes -= length * (length > opens)
    return successes, longest


@inner
def _clear(seen: Numbers) -> None:
    for box in range(len(seen)):
        seen[box] = 0


@inner
def _mark(slips: Numbers, opens: int, seen: Numbers, marks: Numbers) -> None:
    _clear(seen)
    for start in range(len(slips)):
        if not seen[start]:
            _walk(slips, start, marks, int(_walk(slips, start, seen, 1) <= opens))


@inner
def _score_cycles(deals: Numbers, opens: int, successes: Numbers, longest: Numbers, seen: Numbers) -> None:
    """Each step round a cycle waits for the last, so four deals walk their first cycles side by side."""
    trials, size = deals.shape
    for row in range(0, trials, LANES):
        for lane in range(LANES):
            _clear(seen[lane])
        last = trials - 1
        a, b, c, d = (
            deals[row],
            deals[min(row + 1, last)],
            deals[min(row + 2, last)],
            deals[min(row + 3, last)],
        )
        seen_a, seen_b, seen_c, seen_d = seen[0], seen[1], seen[2], seen[3]
        box_a = box_b = box_c = box_d = uint64(0)
        for _ in range(size):  # Going round a short cycle again is cheaper than testing for its end.
            seen_a[box_a] = seen_b[box_b] = seen_c[box_c] = seen_d[box_d] = 1
            box_a, box_b, box_c, box_d = (
                uint64(a[box_a]),
                uint64(b[box_b]),
                uint64(c[box_c]),
                uint64(d[box_d]),
            )
        for lane in range(min(LANES, trials - row)):
            length = 0
            for box in range(size):
                length += seen[lane, box]
            successes[row + lane], longest[row + lane] = _walk_the_rest(deals[row + lane], opens, seen[lane], length)


@kernel
def score_cycles(batch: Batch, opens: int) -> None:
    """What following the loop gives. Other kernels call it for the longest cycle."""
    seen = np.empty((LANES, batch.deals.shape[1]), np.uint8)
    _score_cycles(batch.deals, opens, batch.successes, batch.measures, seen)
    if len(batch.deals) == 1:
        _mark(batch.deals[0], opens, seen[0], batch.marks)


def follow_the_loop(batch: Batch, opens: int, spy: bool) -> None:
    score_cycles(batch._replace(deals=_after_spy(batch.deals, opens)) if spy else batch, opens)


@kernel
def _after_spy(deals: Numbers, opens: int) -> Numbers:
    cut = np.empty(deals.shape, deals.dtype)
    seen = np.empty(deals.shape[1], np.uint8)
    for row in range(len(deals)):
        slips = deals[row]
        _clear(seen)
        longest = one = 0
        for start in range(len(slips)):
            cut[row, start] = slips[start]
            if not seen[start]:
                length = _walk(slips, start, seen, 1)
                if length > longest:
                    longest, one = length, start
        if longest > opens:
            other = one
            for _ in range(longest // 2):
                other = slips[other]
            cut[row, one], cut[row, other] = slips[other], slips[one]
    return cut


def follow_relabelled_loop(batch: Batch, opens: int, spy: bool) -> None:
    followed = np.empty_like(batch.deals)
    _relabel(batch, shuffle_spans(followed.shape[1], False), followed)
    score_cycles(batch._replace(deals=followed), opens)


@kernel
def _relabel(batch: Batch, spans: Numbers, followed: Numbers) -> None:
    for row in range(len(followed)):
        shuffle(followed[row], key(batch.seed, batch.first + row, TEAM), spans, False)
        for label in range(followed.shape[1]):
            followed[row, label] = batch.deals[row, followed[row, label]]


def open_at_random(batch: Batch, opens: int, spy: bool) -> None:
    score_cycles(batch, opens)
    _open_at_random(batch, opens)


@kernel
def _open_at_random(batch: Batch, opens: int) -> None:
    """`Chance.sample`, following only the place of the box that holds the prisoner's slip."""
    trials, size = batch.deals.shape
    for row in range(trials):
        successes = 0
        for box in range(size):
            prisoner = np.int64(batch.deals[row, box])
            state = prisoner_key(batch.seed, batch.first + row, prisoner)  # type: ignore[arg-type]
            place, found = box, False
            for pick in range(opens):
                state, ahead = below(state, size - pick)
                if pick + ahead == place:
                    found = True
                    break
                place = pick + ahead if place == pick else place
            batch.marks[prisoner] = found
            successes += found
        batch.successes[row] = successes


def search_own_half(batch: Batch, opens: int, spy: bool) -> None:
    score_cycles(batch, opens)
    _search_own_half(batch, opens)


@kernel
def _search_own_half(batch: Batch, opens: int) -> None:
    trials, size = batch.deals.shape
    for row in range(trials):
        successes = 0
        for box in range(size):
            prisoner = batch.deals[row, box]
            found = (box if prisoner < size // 2 else size - 1 - box) < opens
            batch.marks[prisoner] = found
            successes += found
        batch.successes[row] = successes


def time_the_visit(batch: Batch, opens: int, spy: bool) -> None:
    score_cycles(batch, opens)
    _time_the_visit(batch, opens)


@kernel
def _time_the_visit(batch: Batch, half: int) -> None:
    trials, size = batch.deals.shape
    box_of = np.empty(size, np.int64)
    before = np.zeros(size + 1, np.int64)  # The total of the slips in front of each box.
    for row in range(trials):
        for box in range(size):
            box_of[batch.deals[row, box]] = box
            before[box + 1] = before[box] + batch.deals[row, box]
        successes, low_in_front = 0, True
        for prisoner in range(size):
            from_front, own = low_in_front == (prisoner < half), box_of[prisoner]
            if from_front:
                seconds = before[min(own + 1, half)]
                low_in_front = seconds <= half * (half - 1) // 2
            else:
                seconds = before[size] - before[max(own, half)]
                low_in_front = seconds >= size - 1
            found = (own < half) == from_front
            batch.marks[prisoner] = found
            batch.signals[prisoner] = 2 * seconds + from_front
            successes += found
        batch.successes[row] = successes


def relay_one_bit(batch: Batch, opens: int, spy: bool) -> None:
    score_cycles(batch, opens)
    _relay_one_bit(batch, opens)


@kernel
def _relay_one_bit(batch: Batch, half: int) -> None:
    trials, size = batch.deals.shape
    in_front = np.zeros(size + 1, np.bool_)
    for row in range(trials):
        for box in range(size):
            in_front[batch.deals[row, box]] = box < half
        successes, told_front = 0, True
        for prisoner in range(size):
            found = in_front[prisoner] == told_front
            told_front = in_front[prisoner + 1]
            batch.marks[prisoner] = found
            batch.signals[prisoner] = told_front
            successes += found
        batch.successes[row] = successes
