"""The boxes as the shared code sees them: the wardens who deal, and the puzzle's words."""

import math
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from core.model.batch import Batch
from core.model.dealer import Dealer, DealForm, Edit, Edits, TypedDeal
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.puzzle import Extras, Measure, Puzzle, Threshold, Words
from core.model.randomness import WARDEN, Randomness, Stream
from core.model.referee import Deal
from core.model.settings import Values
from core.puzzles.boxes import laws, theory
from core.puzzles.boxes.referee import BoxesReferee
from core.puzzles.boxes.rules import SETTINGS, Rules, cycle_types, cycles, may_fail, swapped, unfit_to_search
from core.puzzles.boxes.story import BoxesStory
from core.puzzles.boxes.table import BoxKind

SWAP_SLIPS = Edit("Swap Slips", lambda rules, deal, one, other: swapped(deal, one, other))


def write_list(deal: Sequence[int], base: int) -> str:
    return "[" + ", ".join(str(slip + base) for slip in deal) + "]"


def write_cycles(deal: Sequence[int], base: int) -> str:
    """A deal as cycles, with spaces and every fixed point, so that the form, the size and the base all show."""
    return "".join("(" + " ".join(str(box + base) for box in cycle) + ")" for cycle in cycles(deal))


def riffled(slips: Sequence[int], stream: Stream) -> list[int]:
    """The slips after one Gilbert-Shannon-Reeds riffle: a coin for each place says which packet drops into it."""
    coins = stream.several(len(slips), 2)
    cut = coins.count(0)
    packets = iter(slips[:cut]), iter(slips[cut:])
    return [next(packets[coin]) for coin in coins]


class BoxesDealer(Dealer[Rules]):
    """The wardens, who put one slip in each box."""

    forms = (DealForm("a List", write_list), DealForm("Cycles", write_cycles))

    def values(self, rules: Rules) -> int:
        return rules.prisoners

    def first_value(self, base: int) -> int:
        return base

    def deal(self, rules: Rules, randomness: Randomness) -> Deal:
        stream, size = randomness.stream(WARDEN), rules.prisoners
        if rules.warden in ("fair", "malicious"):
            return tuple(stream.order(size, one_cycle=rules.warden == "malicious"))
        slips = list(range(size))
        if rules.warden == "riffle":
            for _ in range(rules.riffles):
                slips = riffled(slips, stream)
            return tuple(slips)
        for _ in range(rules.swaps):
            one, other = stream.below_each((size, size))
            slips[one], slips[other] = slips[other], slips[one]
        return tuple(slips)

    def count(self, rules: Rules) -> int:
        if rules.warden == "lazy":
            raise Refusal("The lazy warden's deals are not equally likely, so counting them gives no probability.")
        if rules.warden == "riffle":
            raise Refusal("Riffled deals are not equally likely, so counting them gives no probability.")
        if rules.warden == "malicious":
            return math.factorial(rules.prisoners - 1)
        return math.factorial(rules.prisoners)

    def different(self, rules: Rules) -> int:
        if rules.warden not in ("lazy", "riffle"):
            return self.count(rules)
        # Entry k counts the orders that take k swaps (Stirling numbers), or have k + 1 rising runs (Eulerian numbers).
        is_lazy, counts = rules.warden == "lazy", [1]
        for size in range(2, rules.prisoners + 1):
            pairs = enumerate(zip([*counts, 0], [0, *counts], strict=True))
            if is_lazy:
                counts = [same + (size - 1) * fewer for _, (same, fewer) in pairs]
            else:
                counts = [(k + 1) * same + (size - k) * fewer for k, (same, fewer) in pairs]
        return sum(counts[: rules.swaps + 1 if is_lazy else 2**rules.riffles])

    def read(self, text: str, given: Values, rules_for: Callable[[Values], Rules]) -> TypedDeal:
        from core.puzzles.boxes.notation import read_boxes  # Its patterns would slow the launch.

        return read_boxes(text, given.get("prisoners"))

    def check(self, rules: Rules, deal: Sequence[int]) -> None:
        if len(deal) != rules.prisoners:
            raise Refusal(f"The deal has {plural(len(deal), 'box')}, but prisoners is {rules.prisoners:,}.")
        if sorted(deal) != list(range(len(deal))):
            raise Refusal(f"The deal must hold each number from 0 to {len(deal) - 1:,} once.")


TEMPLATE = '''\
def strategy(prisoner, boxes):
    """Start at my own box, and work along the row."""
    # prisoner     my number, counted from 0
    # boxes[i]     opens box i and gives the slip inside
    # len(boxes)   how many boxes there are
    # boxes.opens  how many I may open; one more ends my turn
    for step in range(boxes.opens):
        box = (prisoner + step) % len(boxes)
        if boxes[box] == prisoner:
            return  # The referee saw what I opened, so there is nothing to report.
'''


def _heading(rules: Rules) -> str:
    return f"{plural(rules.prisoners, 'prisoner')}, {plural(rules.prisoners, 'box')}"


def _summary(rules: Rules) -> str:
    task = f"Each may open {plural(rules.opens, 'box')} to find their own number."
    if not may_fail(rules):
        return f"{task} All go free only if all succeed."
    return f"{task} All go free if {_enough(rules, 'succeed')}."


def _enough(rules: Rules, verb: str) -> str:
    return f"anyone {verb}s" if rules.needed == 1 else f"at least {rules.needed:,} {verb}"


def _winning(rules: Rules) -> str:
    if not may_fail(rules):
        return "All go free if everyone finds their number. If even one fails, nobody does."
    return f"All go free if {_enough(rules, 'find')} their number. Otherwise nobody does."


def _warden(rules: Rules) -> str:
    if rules.warden == "lazy":
        return f"The warden is lazy: the slips start in order, and get only {plural(rules.swaps, 'random swap')}."
    if rules.warden == "riffle":
        return f"The slips start in order, and the warden gives them {plural(rules.riffles, 'riffle')}, like cards."
    if rules.warden == "malicious":
        return "The warden is malicious, and places the slips to defeat the best-known plan."
    return "The warden shuffles the slips fairly."


def _rules(rules: Rules) -> list[str]:
    spy = ["A spy looks in every box first and may swap two slips, but can tell the prisoners nothing."]
    return [
        f"Each prisoner has a number. A room holds {plural(rules.prisoners, 'closed box')}, "
        "each hiding a slip with a different prisoner’s number.",
        _warden(rules),
        *(spy if rules.spy else []),
        f"Each prisoner goes in alone, and may open {plural(rules.opens, 'box')} to find their own number.",
        "They close the boxes again, move nothing and leave no message.",
        "They may agree a plan beforehand.",
        _winning(rules),
    ]


def _longest_safe_cycle(rules: Rules) -> Threshold:
    """Where the longest cycle starts to defeat the loop. It does not decide alone if two can be too long."""
    has_room_for_two = rules.prisoners >= 2 * (rules.opens + 1)
    if has_room_for_two and may_fail(rules) > rules.opens:
        return Threshold(rules.opens, f"Up to {rules.opens:,}: the loop wins", "Longer: it may lose")
    most = max(rules.opens, may_fail(rules))
    return Threshold(most, f"Up to {most:,}: the loop wins", "Longer: it loses")


def _kernel(name: str) -> Callable[[Batch, Rules], Any]:
    """A function of `measure_kernels`, which is imported only once it is called, as numba is slow to import."""
    return lambda batch, rules: getattr(import_module(f"{__package__}.measure_kernels"), name)(batch, rules)


def _type_names(rules: Rules) -> list[str]:
    return [" + ".join(map(str, lengths)) for lengths in cycle_types(rules.prisoners)]


DEAL_MEASURES = (
    Measure(laws.CYCLES, "Number of cycles", "Cycles in a deal", kernel=_kernel("count_cycles")),
    Measure(
        laws.FIXED_POINTS,
        "Fixed points",
        "Boxes that hold their own slip",
        kernel=_kernel("count_fixed_points"),
        least=0,
        with_none="Derangements",
    ),
    Measure(laws.OWN_CYCLE, "The first box’s cycle", "Boxes in its cycle", kernel=_kernel("measure_own_cycle")),
    Measure(laws.LENGTHS, "Cycle lengths", "Length of a cycle, L", kernel=_kernel("count_lengths"), each="Cycles"),
    Measure("cycle-types", "Cycle type", "", kernel=_kernel("rank_cycle_types"), kinds=_type_names),
)


PUZZLE = Puzzle(
    key="boxes",
    title="Boxes",
    words=Words(
        heading=_heading,
        summary=_summary,
        rules=_rules,
        question="How often can a good plan free them?",
        picture="An arrow leads from each box to the box that its slip names, making rings, called cycles.",
        won="went free",
        succeeded="found their number",
        new_deal="New shuffle",
        typing="Type or paste the slip in each box, such as 2 3 1 5 4 6, or cycles such as\n(1 2 3)(4 5)(6). "
        "Lists from Python, numpy, R or a spreadsheet work too.",
        exercise="Work out who finds their number. Do they all go free?",
        warden=_warden,
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=BoxesDealer(),
    referee=BoxesReferee(),
    story=BoxesStory,
    edits=Edits(swap=SWAP_SLIPS),
    template=TEMPLATE,
    extras=Extras(
        ceiling=theory.ceiling,
        measures=(Measure(laws.LONGEST, "Longest cycle", "Boxes in the longest cycle", _longest_safe_cycle),),
        deal_theory=theory.of_deal,
        deal_measures=DEAL_MEASURES,
        sweep_limit=theory.sweep_limit,
        files_unfit_reason=unfit_to_search,
        tables=BoxKind(),
        fewest_to_win=lambda rules: rules.needed,
        views=("cycles", "room"),
    ),
)
