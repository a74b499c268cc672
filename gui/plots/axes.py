"""Axes whose ticks suit the room that they have."""

import math
from typing import Any

import pyqtgraph as pg

from core.model.numerals import power_of_ten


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
        room = 3.4 if self.log else 2.2 if self.orientation == "left" else 2.6 + 0.65 * len(f"{high:,.0f}")
        least = (high - low) * room * self.text_size / max(1, length)
        if self.log:
            step = float(math.ceil(least))
        else:
            power = 10 ** math.floor(math.log10(least))
            step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
            step = max(1, step) if self.whole else step
        first, last = (
            max(0, math.ceil(low / step - 1e-9)),
            math.floor(min(high, 1 if self.percent else high) / step + 1e-9),
        )
        return [(step, [step * number for number in range(first, last + 1)])]

    def tickStrings(self, values: list[float], scale: Any, step: float) -> list[str]:
        if self.log:
            return [f"{10 ** round(value):,}" if value < 3.5 else power_of_ten(round(value)) for value in values]
        factor, sign = (100, "%") if self.percent else (1, "")
        decimals = max(0, -math.floor(math.log10(step * factor) + 1e-9))
        return [f"{value * factor:,.{decimals}f}{sign}" for value in values]
