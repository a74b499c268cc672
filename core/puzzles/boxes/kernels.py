"""The wardens and the strategies, compiled."""

from collections.abc import Callable

import numpy as np
from numba import uint32, uint64

from core.engine.jit import high_half, kernel
from core.engine.random_kernels import draw_words, key, shuffle, take_digits, word_for
from core.model.batch import Batch, Numbers
from core.model.randomness import FIRST_PRISONER, TEAM, WARDEN, draws_per_word
from core.puzzles.boxes.cycle_kernels import score_cycles, walk
from core.puzzles.boxes.rules import Rules, team_wins

LAYOUT = "C"
COINS_PER_WORD = draws_per_word(2)

Kernel = Callable[[Batch, Rules], Numbers | None]  # One that passes a signal on returns what each prisoner sent.


def judged(strategy: Kernel) -> Kernel:
    """A decorator that applies the win rule, once a strategy has counted who found their number."""

    def play_and_judge(batch: Batch, rules: Rules) -> Numbers | None:
        signals = strategy(batch, rules)
        batch.won[:] = team_wins(rules, batch.successes)
        return signals

    return play_and_judge


def measure(batch: Batch, rules: Rules) -> None:
    """The longest cycle. This overwrites the successes, so it comes first."""
    score_cycles(batch, rules.opens)


def deal(batch: Batch, rules: Rules) -> None:
    if rules.warden == "lazy":
        _deal_lazily(batch.deals, batch.seed, batch.first, rules.swaps)
    elif rules.warden == "riffle":
        coins, before = np.empty((2, rules.prisoners), np.uint32)
        _deal_by_riffles(batch.deals, batch.seed, batch.first, rules.riffles, coins, before)
    else:
        shuffle(batch.deals, batch.seed, batch.first, WARDEN, one_cycle=rules.warden == "malicious")


@kernel
def _deal_lazily(deals: Numbers, seed: int, first: int, swaps: int) -> None:
    size = uint64(deals.shape[1])
    for row in range(len(deals)):
        for box in range(size):
            deals[row, box] = box
        state = key(seed, first + row, WARDEN)
        for _ in range(swaps):
            state, word = word_for(state, size * size)
            one, other = high_half(word, size), high_half(word * size, size)
            deals[row, one], deals[row, other] = deals[row, other], deals[row, one]


@kernel
def _deal_by_riffles(deals: Numbers, seed: int, first: int, riffles: int, coins: Numbers, before: Numbers) -> None:
    size = uint64(deals.shape[1])
    for row in range(len(deals)):
        for box in range(size):
            deals[row, box] = box
        state = key(seed, first + row, WARDEN)
        for _ in range(riffles):
            for start in range(0, deals.shape[1], COINS_PER_WORD):
                state, word = word_for(state, uint64(2))
                for toss in range(min(COINS_PER_WORD, deals.shape[1] - start)):
                    coins[uint64(start + toss)] = word << uint64(toss) >> uint64(63)
            top, bottom = uint64(0), size  # The next slip of each packet.
            for box in range(size):
                before[box] = deals[row, box]
                bottom -= coins[box]
            for box in range(size):
                coin = uint64(coins[box])
                deals[row, box] = before[top + coin * (bottom - top)]  # A branch would be guessed wrong half the time.
                top += uint64(1) - coin
                bottom += coin


def list_deals(batch: Batch, rules: Rules) -> None:
    _list_orders(batch.deals, batch.first, int(rules.warden == "malicious"))


@kernel
def _list_orders(deals: Numbers, first: int, one_cycle: int) -> None:
    """Shuffle each deal, with the draws taken from the digits of the deal's number."""
    for row in range(len(deals)):
        rest = first + row - 1
        deals[row, 0] = 0
        for place in range(1, deals.shape[1]):
            bound = place + 1 - one_cycle
            other = bound - 1 - rest % bound
            rest //= bound
            deals[row, place] = deals[row, other]
            deals[row, other] = place


@judged
def follow_the_loop(batch: Batch, rules: Rules) -> None:
    if rules.spy:
        batch = batch._replace(deals=batch.deals.copy())
        _let_the_spy_in(batch.deals, rules.opens, np.empty_like(batch.succeeded))
    score_cycles(batch, rules.opens)


@kernel
def _let_the_spy_in(deals: Numbers, opens: int, seen: Numbers) -> None:
    for row in range(len(deals)):
        slips = deals[row]
        for box in range(len(slips)):
            seen[box] = 0
        longest = one = 0
        for start in range(len(slips)):
            if not seen[start]:
                length = walk(slips, start, seen)
                if length > longest:
                    longest, one = length, start
        if longest > opens:
            other = uint64(one)
            for _ in range(longest // 2):
                other = uint64(slips[other])
            slips[one], slips[other] = slips[other], slips[one]


@judged
def follow_relabelled_loop(batch: Batch, rules: Rules) -> None:
    followed = np.empty_like(batch.deals)
    shuffle(followed, batch.seed, batch.first, TEAM)
    _look_in(batch.deals, followed)
    score_cycles(batch._replace(deals=followed), rules.opens)


@kernel
def _look_in(deals: Numbers, boxes: Numbers) -> None:
    """Replace each box's number by the slip in it."""
    for row in range(len(boxes)):
        for label in range(boxes.shape[1]):
            boxes[row, label] = deals[row, boxes[row, label]]


@judged
def open_at_random(batch: Batch, rules: Rules) -> None:
    measure(batch, rules)
    states, words = np.empty((2, rules.prisoners), np.uint64)
    draws, places = np.empty((2, rules.prisoners), np.uint32)
    _open_at_random(batch, rules.opens, states, words, draws, places)


@kernel
def _open_at_random(batch: Batch, opens: int, states: Numbers, words: Numbers, draws: Numbers, places: Numbers) -> None:
    """Do `Stream.sample` for all the prisoners side by side, following only the place of each one's own slip."""
    trials, size = batch.deals.shape
    for row in range(trials):
        for box in range(size):
            places[batch.deals[row, box]] = box
        for prisoner in range(size):
            states[prisoner] = key(batch.seed, batch.first + row, FIRST_PRISONER + prisoner)
        for pick in range(opens):
            if batch.unwanted[0]:  # One trial of 10,000 boxes takes 50 million draws.
                return
            draw_words(states, words, size, uint64(size - pick))
            take_digits(words, size, size - pick, draws)
            for prisoner in range(size):
                one, other = uint32(pick), uint32(pick + draws[prisoner])  # The two places that this pick swaps.
                place = places[prisoner]
                unless_drawn = other if place == one else place
                places[prisoner] = one if place == other else unless_drawn
        successes = 0
        for prisoner in range(size):
            found = batch.succeeded[prisoner] = places[prisoner] < opens
            successes += found
        batch.successes[row] = successes


@judged
def search_own_half(batch: Batch, rules: Rules) -> None:
    measure(batch, rules)
    _search_own_half(batch, rules.opens)


@kernel
def _search_own_half(batch: Batch, opens: int) -> None:
    trials, size = batch.deals.shape
    for row in range(trials):
        successes = 0
        for box in range(size):
            prisoner = batch.deals[row, box]
            found = (box if prisoner < size // 2 else size - 1 - box) < opens
            batch.succeeded[prisoner] = found
            successes += found
        batch.successes[row] = successes


@judged
def time_the_visit(batch: Batch, rules: Rules) -> Numbers:
    measure(batch, rules)
    signals = np.zeros(rules.prisoners, np.int64)
    box_of, before = np.zeros((2, rules.prisoners + 1), np.int64)
    _time_the_visit(batch, rules.opens, signals, box_of, before)
    return signals


@kernel
def _time_the_visit(batch: Batch, half: int, signals: Numbers, box_of: Numbers, before: Numbers) -> None:
    """Play the timed visits. `before` is for the total of the slips in front of each box."""
    trials, size = batch.deals.shape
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
            batch.succeeded[prisoner] = found
            signals[prisoner] = 2 * seconds + from_front
            successes += found
        batch.successes[row] = successes


@judged
def relay_one_bit(batch: Batch, rules: Rules) -> Numbers:
    measure(batch, rules)
    signals = np.zeros(rules.prisoners, np.int64)
    _relay_one_bit(batch, rules.opens, signals, np.zeros(rules.prisoners + 1, np.bool_))
    return signals


@kernel
def _relay_one_bit(batch: Batch, half: int, signals: Numbers, in_front: Numbers) -> None:
    trials, size = batch.deals.shape
    for row in range(trials):
        for box in range(size):
            in_front[batch.deals[row, box]] = box < half
        successes, told_front = 0, True
        for prisoner in range(size):
            found = in_front[prisoner] == told_front
            told_front = in_front[prisoner + 1]
            batch.succeeded[prisoner] = found
            signals[prisoner] = told_front
            successes += found
        batch.successes[row] = successes


@judged
def open_lowest_closed(batch: Batch, rules: Rules) -> None:
    measure(batch, rules)
    _leave_open(batch, rules.opens, False, np.empty(rules.prisoners, np.bool_))


@judged
def loop_and_leave_open(batch: Batch, rules: Rules) -> None:
    measure(batch, rules)
    _leave_open(batch, rules.opens, True, np.empty(rules.prisoners, np.bool_))


@kernel
def _leave_open(batch: Batch, opens: int, follows_slips: bool, showing: Numbers) -> None:
    """Play with the boxes left open, either following the slips or taking the lowest closed box."""
    trials, size = batch.deals.shape
    for row in range(trials):
        for slip in range(size):
            showing[slip] = False
        successes = all_opened = 0
        for prisoner in range(size):
            opened, slip = 0, prisoner
            while not showing[prisoner]:
                slip = int(batch.deals[row, slip if follows_slips else all_opened + opened])
                showing[slip] = True
                opened += 1
            all_opened += opened
            batch.succeeded[prisoner] = opened <= opens
            successes += opened <= opens
        batch.successes[row] = successes
