"""The wardens, who put one slip in each box. `deal[box]` is the slip in that box."""

import math
from collections.abc import Callable, Sequence

from core.model.dealer import Dealer, DealForm, Edit, TypedDeal
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.randomness import WARDEN, Randomness
from core.model.record import Deal
from core.model.settings import Values
from core.puzzles.boxes.rules import Rules, cycles, swapped

SWAP_SLIPS = Edit("Swap Slips", lambda rules, deal, one, other: swapped(deal, one, other))


def write_list(deal: Sequence[int], base: int) -> str:
    return "[" + ", ".join(str(slip + base) for slip in deal) + "]"


def write_cycles(deal: Sequence[int], base: int) -> str:
    """With spaces and with every fixed point, so that the form, the size and the base all show."""
    return "".join("(" + " ".join(str(box + base) for box in cycle) + ")" for cycle in cycles(deal))


class BoxesDealer(Dealer[Rules]):
    forms = (DealForm("a List", write_list), DealForm("Cycles", write_cycles))

    def values(self, rules: Rules) -> int:
        return rules.prisoners

    def first_value(self, base: int) -> int:
        return base

    def deal(self, rules: Rules, randomness: Randomness) -> Deal:
        stream, size = randomness.stream(WARDEN), rules.prisoners
        if rules.warden != "lazy":
            return tuple(stream.order(size, one_cycle=rules.warden == "malicious"))
        slips = list(range(size))
        for _ in range(rules.swaps):
            one, other = stream.below_each((size, size))
            slips[one], slips[other] = slips[other], slips[one]
        return tuple(slips)

    def count(self, rules: Rules) -> int:
        if rules.warden == "lazy":
            raise Refusal("The lazy warden's deals are not equally likely, so counting them gives no probability.")
        if rules.warden == "malicious":
            return math.factorial(rules.prisoners - 1)
        return math.factorial(rules.prisoners)

    def read(self, text: str, given: Values, rules_for: Callable[[Values], Rules]) -> TypedDeal:
        from core.puzzles.boxes.notation import read_boxes  # Its patterns would slow the launch.

        return read_boxes(text, given.get("prisoners"))

    def check(self, rules: Rules, deal: Sequence[int]) -> None:
        if len(deal) != rules.prisoners:
            raise Refusal(f"The deal has {plural(len(deal), 'box')}, but prisoners is {rules.prisoners:,}.")
        if sorted(deal) != list(range(len(deal))):
            raise Refusal(f"The deal must hold each number from 0 to {len(deal) - 1:,} once.")
