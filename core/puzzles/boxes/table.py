"""How a table of the boxes that each prisoner opens fares on every deal."""

import functools
import itertools
import math

import numpy as np

from core.model.batch import Numbers
from core.model.box_table import BoxSize, BoxTable
from core.model.referee import Deal
from core.model.table_kind import Outcomes, TableKind
from core.puzzles.boxes.referee import BoxesReferee
from core.puzzles.boxes.rules import Rules, after_spy, may_fail, team_wins


@functools.cache
def _orders(size: int) -> Numbers:
    """Every deal, in the order of a dictionary."""
    return np.array(list(itertools.permutations(range(size))), np.uint8)


def _as_numbers(deals: Numbers) -> Numbers:
    """Each deal read as one number, with three bits for each slip."""
    return np.asarray(deals @ 8 ** np.arange(deals.shape[1] - 1, -1, -1))


@functools.cache
def _order_numbers(size: int) -> Numbers:
    return _as_numbers(_orders(size))


@functools.cache
def _in_proof_order(size: int, one_cycle: bool) -> Numbers:
    """The deals as `kernels.list_deals` gives them. It needs numba, for which a click cannot wait."""
    rest = np.arange(math.factorial(size - one_cycle))
    rows = np.arange(len(rest))
    deals = np.zeros((len(rest), size), np.uint8)
    for place in range(1, size):
        bound = place + 1 - one_cycle
        rest, digit = np.divmod(rest, bound)
        other = bound - 1 - digit
        deals[:, place] = deals[rows, other]
        deals[rows, other] = place
    return deals


@functools.lru_cache(maxsize=4)
def _own_boxes(rules: Rules) -> Numbers:
    """By deal and prisoner, the box that holds their slip once any spy has been."""
    slips = _orders(rules.prisoners)
    if rules.spy:
        slips = np.array([after_spy(rules, deal) for deal in slips.tolist()])
    return slips.argsort(axis=1).astype(np.uint8)


class BoxKind(TableKind):
    referee = BoxesReferee()
    story = None
    colour_names = ()
    explanation = "Each prisoner opens the boxes that you tick for them, whatever they find."
    holds_any_plan = False

    def size(self, rules: Rules) -> BoxSize:
        return BoxSize(rules.prisoners, rules.opens)

    def deals(self, rules: Rules) -> Numbers:
        return _orders(rules.prisoners)

    def places(self, rules: Rules, deals: Numbers) -> Numbers:
        return np.searchsorted(_order_numbers(rules.prisoners), _as_numbers(deals))

    def counted(self, rules: Rules) -> Numbers | None:
        if rules.warden not in ("fair", "malicious"):
            return None
        return self.places(rules, _in_proof_order(rules.prisoners, rules.warden == "malicious"))

    def outcomes(self, rules: Rules, table: BoxTable) -> Outcomes:
        everyone = range(rules.prisoners)
        ticked = np.array([[box in boxes for box in everyone] for boxes in table.opened])
        succeeded = ticked[np.array(everyone), _own_boxes(rules)]
        successes = succeeded.sum(1, np.uint32)
        return Outcomes(team_wins(rules, successes), successes, succeeded, ~succeeded)

    def row_used(self, rules: Rules, table: BoxTable, prisoner: int, deal: Deal) -> int:
        return after_spy(rules, deal).index(prisoner)

    def best(self, rules: Rules) -> float | None:
        """The deals won are a permanent, so none beats groups who each share a group of boxes (Bregman)."""
        if rules.needed <= rules.opens:  # All open the same boxes.
            return 1.0
        groups, left_over = divmod(rules.prisoners, rules.opens)
        if left_over or may_fail(rules) or rules.spy or rules.warden != "fair":
            return None
        return float(math.factorial(rules.opens) ** groups / math.factorial(rules.prisoners))
