"""The settings of the boxes, the win rule, the cycles in a deal, and the spy. `deal[box]` is the slip in that box."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from core.model.referee import Deal
from core.model.settings import Setting

MAX_BOXES = 100_000
MAX_SEARCHED_BOXES = 10_000  # For strategies in which every prisoner's search must be played out.


class Rules(NamedTuple):
    prisoners: int
    opens: int
    warden: str
    swaps: int
    riffles: int
    spy: bool
    needed: int


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners, and so how many boxes.", int, 100, 1, MAX_BOXES),
    Setting(
        "opens",
        "May open",
        "How many boxes each prisoner may open. Half of them, unless you choose.",
        int,
        lambda values: max(1, values["prisoners"] // 2),
        1,
        lambda values: values["prisoners"],
        why_high="the number of boxes",
        noun="boxes each may open",
        follows="half of the boxes",
    ),
    Setting(
        "warden",
        "Warden",
        "How the slips are placed: every order alike, a few swaps from sorted, or one long cycle.",
        str,
        "fair",
        choices={
            "fair": "Shuffles fairly",
            "lazy": "Is lazy",
            "malicious": "Is malicious",
            "riffle": "Riffles the deck",
        },
    ),
    Setting("swaps", "Swaps", "How many swaps the lazy warden makes.", int, 3, 0, 10**6, needs=("warden", "lazy")),
    Setting(
        "riffles",
        "Riffles",
        "How many times the warden cuts the slips and interleaves them, like cards.",
        int,
        1,
        1,
        100,
        needs=("warden", "riffle"),
    ),
    Setting(
        "spy",
        "A spy swaps two slips",
        "A friend sees all the boxes first, and may swap two slips.",
        bool,
        False,
    ),
    Setting(
        "needed",
        "Needed",
        "How many must find their number for all to go free. Everyone, unless you choose.",
        int,
        lambda values: values["prisoners"],
        1,
        lambda values: values["prisoners"],
        why_high="the number of prisoners",
        noun="prisoners who must succeed",
        variant=True,
    ),
)


def may_fail(rules: Rules) -> int:
    """How many can fail in a trial that is won."""
    return rules.prisoners - rules.needed


def team_wins(rules: Rules, successes: Any) -> Any:
    """Whether enough found their number. It is given one count, or an array of them."""
    return successes >= rules.needed


def unfit_with_spy(rules: Rules) -> str | None:
    return "cannot play with the spy" if rules.spy else None


def unfit_to_search(rules: Rules) -> str | None:
    """Why a strategy cannot play under these rules, if it has no short cut through the cycles."""
    if rules.prisoners > MAX_SEARCHED_BOXES:
        return f"is limited to {MAX_SEARCHED_BOXES:,} boxes"
    return unfit_with_spy(rules)


def cycles(deal: Sequence[int]) -> list[list[int]]:
    """The cycles of a deal, longest first and then by their lowest box, from which each starts."""
    seen = bytearray(len(deal))
    found = []
    for box in range(len(deal)):
        if not seen[box]:
            cycle = []
            while not seen[box]:
                seen[box] = True
                cycle.append(box)
                box = deal[box]
            found.append(cycle)
    return sorted(found, key=len, reverse=True)


@functools.cache
def cycle_types(size: int, longest: int | None = None) -> list[tuple[int, ...]]:
    """Every way to share the boxes among cycles, each with its longest first. Those with short cycles come first."""
    if not size:
        return [()]
    firsts = range(1, min(size, longest or size) + 1)
    return [(first, *rest) for first in firsts for rest in cycle_types(size - first, first)]


def swapped(deal: Sequence[int], one: int, other: int) -> Deal:
    slips = list(deal)
    slips[one], slips[other] = slips[other], slips[one]
    return tuple(slips)


def spy_swap(rules: Rules, deal: Sequence[int]) -> tuple[int, int] | None:
    """The two boxes whose slips the spy swaps, to cut a too-long cycle in half."""
    if not rules.spy:
        return None
    longest = cycles(deal)[0]
    return (longest[0], longest[len(longest) // 2]) if len(longest) > rules.opens else None


def after_spy(rules: Rules, deal: Deal) -> Deal:
    swap = spy_swap(rules, deal)
    return swapped(deal, *swap) if swap else deal
