"""The plans for the boxes, in enough detail to play them by hand. `base` is the number of the first prisoner."""

from core.model.numerals import plural
from core.puzzles.boxes.rules import Rules


def loop(rules: Rules, base: int) -> list[str]:
    steps = ["Each prisoner opens the box with their own number, then the box named by each slip that they find."]
    if rules.spy:
        steps.append(
            f"Followed from box to box, the slips make cycles. If the longest has more boxes than {rules.opens}, "
            "the spy’s swap cuts that one in two, as evenly as it can be. Otherwise the spy does nothing."
        )
    return steps


def halves(rules: Rules, base: int) -> list[str]:
    first_high, last = rules.prisoners // 2 + base, rules.prisoners - 1 + base
    return [
        f"A prisoner whose number is below {first_high} opens the boxes in order, from box {base} up.",
        f"Any other opens them from box {last} down.",
    ]


def timing(rules: Rules, base: int) -> list[str]:
    half, last = rules.prisoners // 2, rules.prisoners - 1 + base
    less_one = ", taking 1 from each slip" if base else ""
    return [
        f"The prisoners go in order. Each searches from the front (box {base} up) or from the back (box {last} down), "
        "and stops at their own slip.",
        f"Numbers below {half + base} are low, and the rest high. Each searches from the end where they believe that "
        "their own kind is. The first believes that the low ones are at the front, and the high at the back.",
        f"Each stays for as many seconds as the slips that they saw add up to{less_one}.",
        f"The next believes that the low ones are at the front if that was at most {sum(range(half))} s at the front, "
        f"or at least {rules.prisoners - 1} s at the back. Otherwise they believe the opposite.",
    ]


def relay(rules: Rules, base: int) -> list[str]:
    return [
        f"The prisoners go in order. The first opens the front half: every box below {rules.opens + base}.",
        "Each signals which half holds the next prisoner’s number, and the next opens that half.",
    ]


def _left_open(rules: Rules, search: str) -> list[str]:
    return [
        "The prisoners go in order, and every box that is opened stays open.",
        "A prisoner whose slip is already showing succeeds, and opens nothing.",
        f"Any other opens {search}, until they find their own.",
        f"They fail if that takes more than {plural(rules.opens, 'opening')}.",
    ]


def open_lowest(rules: Rules, base: int) -> list[str]:
    return _left_open(rules, "the lowest closed box and reads its slip, again and again")


def open_loop(rules: Rules, base: int) -> list[str]:
    return _left_open(rules, "the box with their own number, then the box named by each slip")
