"""A plot's axes: ticks that suit their room at any range, and titles that may hold maths."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.experiments.chart import Range
from core.model.numerals import power_of_ten
from gui.common.canvas import Canvas, text_width
from gui.common.maths_text import Line, lines_of
from gui.common.theme import Look

ROUNDING = 1e-9  # Keeps a value that should be whole from falling just the wrong side.
MOST_ZEROS = 6  # A log axis with more is labelled in powers of ten.
FEWEST_DECADES = 2  # One with fewer is labelled between its powers of ten too.
LEAST_DECADE = 3  # In sizes of type. A shorter one has no room for small ticks.
SQUEEZE = 1.6  # How much closer an upright axis's labels may stand, rather than be too few.
# In pixels.
TICK = 4
NO_BREAK = 100_000  # A width that holds any title on one line.


class Ticks(NamedTuple):
    labelled: dict[float, str]
    small: Sequence[float] = ()


class Axis(pg.GraphicsWidget):
    """An axis. A log one is linear over the logarithms, as half of pyqtgraph's items ignore log mode.

    pyqtgraph's own reads its title as HTML, drops labels in a font with tall lines, and knows its width only once
    it has been painted, which is too late for an export.
    """

    def __init__(self, is_upright: bool) -> None:
        super().__init__()
        self.log = self.percent = self.whole = False
        self.ends: Range = (0, 1)
        self._is_upright = is_upright
        self._look = Look()
        self._title = Line([], 1)

    @property
    def _size(self) -> int:
        return self._look.text - 1

    def restyle(self, title: str, look: Look) -> None:
        self._look = look
        self._title = next(iter(lines_of(title, self._size, NO_BREAK)), Line([], 1))

    def set_ends(self, ends: Range, length: float) -> None:
        """Sets the range, and makes room for its labels. The axis will be about `length` long."""
        self.ends = ends
        if self._is_upright:
            widest = max(text_width(label, self._size) for label in ["100%", *self.ticks(length).labelled.values()])
            self.setFixedWidth(round(self._title.height + widest + 2.5 * TICK))
        else:
            self.setFixedHeight(round(TICK + 1.3 * self._size + self._title.height))
        self.update()

    def ticks(self, length: float) -> Ticks:
        low, high = self.ends
        if self.log:
            return self._log_ticks(low, high, length)
        roomy = self._even_ticks(low, high, length)
        return Ticks(roomy if len(roomy) > 2 or not self._is_upright else self._even_ticks(low, high, SQUEEZE * length))

    def _even_ticks(self, low: float, high: float, length: float) -> dict[float, str]:
        """Returns the multiples of the least round step whose labels have room."""
        least = math.floor(math.log10((high - low) / length))
        steps = (times * 10.0**exponent for exponent in itertools.count(least) for times in (1, 2, 5))
        step = next(
            step
            for step in steps
            if (step >= 1 or not self.whole)
            and step / (high - low) * length >= self._room_for(self._written(high, step))
        )
        highest = min(high, 1) if self.percent else high
        first = math.ceil(max(0, low) / step - ROUNDING)
        last = math.floor(highest / step + ROUNDING)
        return {step * number: self._written(step * number, step) for number in range(first, last + 1)}

    def _log_ticks(self, low: float, high: float, length: float) -> Ticks:
        def at(*multiples: int) -> list[float]:
            exponents = range(math.floor(low), math.ceil(high) + 1)
            places = (exponent + math.log10(times) for exponent in exponents for times in multiples)
            return [place for place in places if low - ROUNDING <= place <= high + ROUNDING]

        if high - low < math.log10(5):  # It may hold only one of 1, 2 and 5.
            crowding = 10 ** ((high - low) / 2)  # At the high end.
            even = self._even_ticks(10**low, 10**high, length / crowding)
            return Ticks({math.log10(value): label for value, label in even.items() if value > 0})
        decade = length / (high - low)
        small = at(*range(1, 10)) if decade >= LEAST_DECADE * self._size else at(1)
        if max(-low, high) < MOST_ZEROS + 1:
            for multiples in [(1, 2, 5), (1, 3), (1,)] if high - low < FEWEST_DECADES else [(1,)]:
                labelled = {place: self._written(10**place, 10**place) for place in at(*multiples)}
                if all(self._room_for(label) <= decade / len(multiples) for label in labelled.values()):
                    return Ticks(labelled, small)
        apart = math.ceil(self._room_for(power_of_ten(10)) / decade)
        powers = [round(place) for place in at(1) if place % apart == 0]
        return Ticks({power: str(10**power) if power in (0, 1) else power_of_ten(power) for power in powers}, small)

    def _room_for(self, label: str) -> float:
        """Returns the room that a label needs along the axis, in pixels."""
        return 2 * self._size if self._is_upright else text_width(label, self._size) + self._size

    def _written(self, value: float, step: float) -> str:
        factor, sign = (100, "%") if self.percent else (1, "")
        decimals = max(0, -math.floor(math.log10(step * factor) + ROUNDING))
        return f"{value * factor:,.{decimals}f}{sign}"

    def boundingRect(self) -> QRectF:
        """Returns its room, and that of the labels which overhang its ends."""
        across, down = (1, self._size) if self._is_upright else (5 * self._size, 1)
        return QRectF(self.rect()).adjusted(-across, -down, across, down)

    def paint(self, painter: QPainter, *style: Any) -> None:
        area = QRectF(self.rect())
        canvas, length = Canvas(painter, self._look, area), area.height() if self._is_upright else area.width()
        if length > 1:
            self._paint_ticks(canvas, length)
            self._paint_title(canvas, length)

    def _paint_ticks(self, canvas: Canvas, length: float) -> None:
        low, high = self.ends
        ticks, colour = self.ticks(length), canvas.theme.muted

        def point(value: float, outwards: float) -> tuple[float, float]:
            along = (value - low) / (high - low) * length
            return (canvas.window.right() - outwards, length - along) if self._is_upright else (along, outwards)

        canvas.style(None, colour, canvas.hairline)
        canvas.line(*point(low, 0), *point(high, 0))
        for values, reach in ((ticks.labelled, TICK), (ticks.small, TICK / 2)):
            for value in values:
                canvas.line(*point(value, 0), *point(value, reach))
        outwards, anchor = (1.7 * TICK, 1) if self._is_upright else (TICK + 0.7 * self._size, 0.5)
        for value, label in ticks.labelled.items():
            canvas.text(*point(value, outwards), label, self._size, colour, anchor=anchor)

    def _paint_title(self, canvas: Canvas, length: float) -> None:
        """Paints the title along the outer edge, smaller if it is longer than the axis."""
        area, title = canvas.window, self._title
        if self._is_upright:
            x, y = area.left() + title.height / 2, area.center().y()
        else:
            x, y = area.center().x(), area.bottom() - title.height / 2
        with canvas.placed(x, y, min(1, (length + self._size) / max(1, title.width))) as painter:
            painter.rotate(-90 if self._is_upright else 0)
            title.draw(canvas, -title.width / 2, 0, canvas.theme.ink)
