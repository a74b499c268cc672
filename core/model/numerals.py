"""Numbers as people read them. A chance that is not 0 or 1 never prints as either."""

import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + ('es' if noun.endswith('x') else 's')}"


def listed(items: list[str]) -> str:
    """ "a", "a and b", "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def percent(chance: float, decimals: int = 2) -> str:
    if chance <= 0 or chance >= 1:
        return "100%" if chance >= 1 else "0%"
    if chance < 1e-6:
        return tiny(math.log10(chance))
    nearest_end = 100 * min(chance, 1 - chance)
    decimals = max(decimals, 1 - math.floor(math.log10(nearest_end)))
    return f"{100 * chance:.{decimals}f}%" if decimals <= 8 else "over 99.999999%"


def tiny(log10: float) -> str:
    exponent = math.floor(log10)
    mantissa, carry = f"{10 ** (log10 - exponent):.1e}".split("e")  # 9.97 rounds to 1.0, and carries.
    return f"{mantissa} × {power_of_ten(exponent + int(carry))}"


def chance_text(log_chance: float, decimals: int = 2) -> str:
    """From a natural logarithm, so that chances below the smallest float still print."""
    if -math.inf < log_chance < math.log(1e-6):
        return tiny(log_chance / math.log(10))
    return percent(math.exp(log_chance), decimals)


def decimals_for(width: float) -> int:
    """Enough decimals to tell apart the ends of an interval this wide."""
    return min(6, max(2, math.ceil(-math.log10(width)))) if width > 0 else 2


def rate_interval(low: float, high: float) -> str:
    if low <= 0:
        unit = 10 ** (math.floor(math.log10(high)) - 1)  # Rounded up to two figures, so that it stays true.
        return f"below {percent(math.ceil(high / unit - 1e-9) * unit if high < 0.01 else high)}"
    if high >= 1:
        return f"above {percent(low)}"
    decimals = decimals_for(100 * (high - low))
    return f"{percent(low, decimals)} to {percent(high, decimals)}"
