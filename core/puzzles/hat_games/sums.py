"""Sums of hats, written out to be followed."""

from collections.abc import Sequence

MOST_TERMS = 10


def remainder(value: int, colours: int) -> str:
    """A number, and what it leaves modulo the colours if that differs."""
    text = f"{value:,}".replace("-", "−")
    return text if 0 <= value < colours else f"{text} ≡ {value % colours} (mod {colours})"


def summed(values: Sequence[int], colours: int) -> str:
    """Such as "2+0+1 = 3 ≡ 0". The terms are left out if they are too many to read."""
    total = sum(values)
    terms = f"{'+'.join(map(str, values))} = " if 2 <= len(values) <= MOST_TERMS else ""
    left_over = f" ≡ {total % colours}" if total >= colours else ""
    return f"{terms}{total:,}{left_over}"
