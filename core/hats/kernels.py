"""The strategies for the seven hats, compiled. Each kernel takes (batch, colours)."""

from core.batch import Batch, Numbers
from core.chance import draws_per_word
from core.chance_kernels import below, deal_hats, list_hats, prisoner_key
from core.hat_puzzle import HatRules
from core.jit import inner, kernel


def deal(batch: Batch, rules: HatRules) -> None:
    deal_hats(batch, rules.colours, draws_per_word(rules.colours))


def list_deals(batch: Batch, rules: HatRules) -> None:
    list_hats(batch, rules.colours)


@inner
def minus(colour: int, other: int, colours: int) -> int:
    """Subtraction modulo `colours`, without a division."""
    difference = colour - other
    return difference + (colours if difference < 0 else 0)


@inner
def total_of(deals: Numbers, row: int, colours: int) -> int:
    total = 0
    for prisoner in range(deals.shape[1]):
        total = minus(total + deals[row, prisoner], colours, colours)
    return total


@inner
def judge(batch: Batch, row: int, prisoner: int, call: int) -> int:
    """1 if the call is right."""
    right = int(call == batch.deals[row, prisoner])
    batch.marks[prisoner] = right
    return right


@kernel
def assume_a_total(batch: Batch, colours: int) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        total, assumed, right = total_of(batch.deals, row, colours), 0, 0
        for prisoner in range(prisoners):
            seen = minus(total, batch.deals[row, prisoner], colours)
            right += judge(batch, row, prisoner, minus(assumed, seen, colours))
            assumed = minus(assumed + 1, colours, colours)
        batch.successes[row] = right


@kernel
def guess_at_random(batch: Batch, colours: int) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        right = 0
        for prisoner in range(prisoners):
            _, guess = below(prisoner_key(batch.seed, batch.first + row, prisoner), colours)
            right += judge(batch, row, prisoner, guess)
        batch.successes[row] = right


@kernel
def look_up_the_table(batch: Batch, colours: int) -> None:
    for row in range(len(batch.deals)):
        right = 0
        for prisoner in range(3):
            one, other = batch.deals[row, (prisoner + 1) % 3], batch.deals[row, (prisoner + 2) % 3]
            lower = one if (one + 1) % 3 == other else other
            right += judge(batch, row, prisoner, (one + prisoner if one == other else lower + prisoner + 2) % 3)
        batch.successes[row] = right


@kernel
def hand_in_first(batch: Batch, colours: int) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        first_in, right = colours, 0
        for prisoner in range(1, prisoners):
            if batch.deals[row, 0] == prisoner - 1:
                first_in = prisoner
            right += judge(batch, row, prisoner, 0)
        batch.successes[row] = right + judge(batch, row, 0, first_in - 1)


@kernel
def announce_the_sum(batch: Batch, colours: int) -> None:
    trials, last = len(batch.deals), batch.deals.shape[1] - 1
    for row in range(trials):
        total, right = total_of(batch.deals, row, colours), 0
        for prisoner in range(last):
            right += judge(batch, row, prisoner, minus(total, batch.deals[row, prisoner], colours))
        heard = minus(total, batch.deals[row, 0], colours)
        between = minus(heard, batch.deals[row, last], colours)
        batch.successes[row] = right + judge(batch, row, last, minus(heard, between, colours))


@kernel
def say_the_sum(batch: Batch, colours: int) -> None:
    trials, prisoners = batch.deals.shape
    for row in range(trials):
        total, right = total_of(batch.deals, row, colours), 0
        for prisoner in range(prisoners):
            right += judge(batch, row, prisoner, minus(total, batch.deals[row, prisoner], colours))
        batch.successes[row] = right
