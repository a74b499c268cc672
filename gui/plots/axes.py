"""Axes whose ticks suit the room that they have."""

import math
from typing import Any

import pyqtgraph as pg

from core.model.numerals import power_of_ten

ROUNDING = 1e-9  # Keeps a value that should be whole from falling just the wrong side.
LONGEST_IN_FULL = 3  # On a log axis, higher powers of ten are written as powers.


class Axis(pg.AxisItem):
    """A log axis is drawn as a linear one over the logarithms, as half of pyqtgraph's items ignore log mode."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.log = self.percent = self.whole = False
        self.text_size = 12
        self.enableAutoSIPrefix(False)  # Or a probability axis is silently rescaled by 1000.
        self.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 9)], tickAlpha=255)

    def tickValues(self, low: float, high: float, length: float) -> list[tuple[float, list[float]]]:
        if high <= low:
            return []
        least_step = (high - low) * self._room_for_label(high) * self.text_size / max(1, length)
        step = self._round_step(least_step)
        highest = min(high, 1) if self.percent else high
        first = max(0, math.ceil(low / step - ROUNDING))
        last = math.floor(highest / step + ROUNDING)
        return [(step, [step * number for number in range(first, last + 1)])]

    def _room_for_label(self, high: float) -> float:
        """Along the axis, in sizes of type."""
        if self.log:
            return 3.4
        if self.orientation == "left":
            return 2.2
        return 2.6 + 0.65 * len(f"{high:,.0f}")

    def _round_step(self, least: float) -> float:
        if self.log:
            return float(math.ceil(least))
        power = 10 ** math.floor(math.log10(least))
        step: float = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
        return max(1, step) if self.whole else step

    def tickStrings(self, values: list[float], scale: Any, step: float) -> list[str]:
        if self.log:
            return [_power_label(round(value)) for value in values]
        factor = 100 if self.percent else 1
        sign = "%" if self.percent else ""
        decimals = max(0, -math.floor(math.log10(step * factor) + ROUNDING))
        return [f"{value * factor:,.{decimals}f}{sign}" for value in values]


def _power_label(exponent: int) -> str:
    return f"{10**exponent:,}" if exponent <= LONGEST_IN_FULL else power_of_ten(exponent)
