"""The range of an axis as it is zoomed and panned."""

import math
from typing import NamedTuple

from core.experiments.chart import Chart, Range

DEEPEST = 5000  # Times the whole.
FEWEST_COUNTS = 3  # Across an axis of whole numbers.
DIGITS = 3  # Of the span, kept in each end. More would move nothing, and would clutter a copied command.


class Span(NamedTuple):
    """The part of an axis that is on show. Its methods give a new range, or None for the whole."""

    shown: Range
    whole: Range
    log: bool
    counts: bool = False

    def _drawn(self, ends: Range) -> Range:
        return (math.log10(ends[0]), math.log10(ends[1])) if self.log else ends

    def zoomed(self, factor: float, around: float) -> Range | None:
        """Zooms about a place as it is drawn, which on a log axis is a logarithm."""
        low, high = self._drawn(self.shown)
        first, last = self._drawn(self.whole)
        around = min(max(around, low), high)
        length = (high - low) / factor
        too_few = self.counts and (self.shown[1] - self.shown[0]) / factor < FEWEST_COUNTS
        if factor > 1 and (too_few or length < (last - first) / DEEPEST):
            return self.panned(0)
        return self._placed(around - (around - low) / factor, length)

    def panned(self, share: float) -> Range | None:
        """Moves along by a share of what is on show."""
        low, high = self._drawn(self.shown)
        return self._placed(low + share * (high - low), high - low)

    def _placed(self, low: float, length: float) -> Range | None:
        # A range that was typed may reach beyond the chart's own.
        bounds = min(self.whole[0], self.shown[0]), max(self.whole[1], self.shown[1])
        first, last = self._drawn(bounds)
        if length >= (last - first) * (1 - 10**-DIGITS):
            return None if bounds == self.whole else bounds
        low = min(max(low, first), last - length)
        return max(bounds[0], self._end(low, length)), min(bounds[1], self._end(low + length, length))

    def _end(self, drawn: float, length: float) -> float:
        value, scale = (10**drawn, 10**drawn * min(1, length)) if self.log else (drawn, length)
        return float(round(value, DIGITS - math.floor(math.log10(scale))))


def spans_of(shown: Chart, whole: Chart) -> tuple[Span, Span]:
    across = Span(shown.x_range, whole.x_range, whole.log_x, whole.whole_x)
    return across, Span(shown.y_range, whole.y_range, whole.log_y)
