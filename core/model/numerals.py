"""Numbers as people read them. A chance that is not 0 or 1 never prints as either."""

import math
from collections.abc import Sequence
from decimal import Decimal

from core.model.exact import Chance

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TINY = 1e-6  # A smaller chance is written with a power of ten.
_MOST_DECIMALS = 8
_NEARLY_ALL = "over 99.999999%"


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"{count:,} {noun}"
    ending = "es" if noun.endswith("x") else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Sequence[str], last_word: str = "and") -> str:
    """Join words as a list in a sentence: "a", "a and b", "a, b and c"."""
    if not items:
        return ""
    *others, last = items
    parts = [", ".join(others), last]
    return f" {last_word} ".join(part for part in parts if part)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def percent(chance: float, decimals: int = 2) -> str:
    """Write a share, such as of trials, that is 0 or 1 only if it is exactly that. Theory has `chance_text`.

    A share and the rest add up to 100% as written: they get as many decimals, and a tie goes to the even digit.
    """
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    if chance < _TINY:
        return tiny(math.log10(chance))
    to_nearest_end = 100 * min(chance, 1 - chance)
    for_two_digits = 1 - math.floor(math.log10(to_nearest_end) + 1e-7)
    decimals = max(decimals, for_two_digits)
    if decimals > _MOST_DECIMALS:
        return _NEARLY_ALL
    without_noise = Decimal(f"{100 * chance:.12f}")  # Or a float's last bit would decide a tie.
    return f"{without_noise:.{decimals}f}%"


def tiny(log10: float) -> str:
    exponent = math.floor(log10)
    mantissa, carry = f"{10 ** (log10 - exponent):.1e}".split("e")  # 9.97 rounds to 1.0, and carries.
    return f"{mantissa} × {power_of_ten(exponent + int(carry))}"


def chance_text(chance: Chance, decimals: int = 2) -> str:
    nearest = math.exp(chance.log)
    if chance.certain:
        return percent(nearest)
    if nearest < _TINY:
        return tiny(chance.log / math.log(10))
    if nearest >= 1:
        return _NEARLY_ALL
    return percent(nearest, decimals)


def decimals_for(width: float) -> int:
    """Enough decimals to tell apart the ends of an interval this wide."""
    needed = math.ceil(-math.log10(width)) if width > 0 else 0
    return min(6, max(2, needed))


def _rounded_up(bound: float) -> float:
    """Round to two significant digits, upwards so that an upper bound stays true."""
    unit: float = 10 ** (math.floor(math.log10(bound)) - 1)
    return math.ceil(bound / unit - 1e-9) * unit


def rate_interval(low: float, high: float) -> str:
    if low <= 0:
        bound = _rounded_up(high) if high < 0.01 else high
        return f"below {percent(bound)}"
    if percent(low) == _NEARLY_ALL:
        return _NEARLY_ALL
    if high >= 1:
        return f"above {percent(low)}"
    decimals = decimals_for(100 * (high - low))
    return f"{percent(low, decimals)} to {percent(high, decimals)}"
