"""A plot's axes: ticks that suit their room at any range, and titles that may hold maths."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.model.numerals import power_of_ten
from gui.common.canvas import Canvas, text_width
from gui.common.maths_text import Line, lines_of
from gui.common.theme import Look, font

ROUNDING = 1e-9  # Keeps a value that should be whole from falling just the wrong side.
MOST_ZEROS = 6  # A log axis with more is labelled in powers of ten.
NO_BREAK = 100_000  # A width, in pixels, that holds any title on one line.
AS_POWERS = -1  # In place of a step between labels.
TICK = 4  # Pixels.
LEAST_DECADE = 3  # In sizes of type. A shorter one has no room for small ticks.
FEWEST_DECADES = 2  # An axis with fewer is labelled between its powers of ten too.


class Axis(pg.AxisItem):
    """An axis. A log one is linear over the logarithms, as half of pyqtgraph's items ignore log mode."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=TICK)
        self.log = self.percent = self.whole = False
        self._look = Look()
        self._title = Line([], 1)
        self.enableAutoSIPrefix(False)  # Or a probability axis is silently rescaled by 1000.
        self.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 9)], tickAlpha=255, maxTextLevel=0)

    @property
    def text_size(self) -> int:
        return self._look.text - 1

    @property
    def _is_upright(self) -> bool:
        return bool(self.orientation == "left")

    def restyle(self, title: str, look: Look, sharpness: float) -> None:
        self._look = look
        self._title = next(iter(lines_of(title, self.text_size, NO_BREAK)), Line([], 1))
        self.setPen(pg.mkPen(look.theme.muted, width=sharpness))
        self.setTextPen(pg.mkPen(look.theme.muted))
        self.setTickFont(font(self.text_size))
        if not self._is_upright:
            self.setHeight(round(TICK + 1.5 * self.text_size + self._title.height))

    def labels(self, low: float, high: float, length: float) -> list[str]:
        (step, values), *_ = self.tickValues(low, high, length)
        return self.tickStrings(values, 1, step)

    def fit_width(self, low: float, high: float, length: float) -> None:
        """Sets an upright axis's width now. pyqtgraph finds it only after painting, which is too late for an export."""
        labels = ["100%", *self.labels(low, high, length)]
        widest = max(text_width(label, self.text_size) for label in labels)
        width = round(self._title.height + widest + 3 * TICK)
        if width != self.fixedWidth:
            self.setWidth(width)

    # Ticks. The first level is labelled.

    def tickValues(self, low: float, high: float, length: float) -> list[tuple[float, list[float]]]:
        if high <= low or length <= 0:
            return [(1, [])]
        if self.log:
            return self._log_ticks(low, high, length)
        return [self._even_ticks(low, high, length)]

    def _even_ticks(self, low: float, high: float, length: float) -> tuple[float, list[float]]:
        """Returns the least round step whose labels have room, and its multiples."""
        power = 10.0 ** math.floor(math.log10((high - low) / length))
        steps = (power * tens * times for tens in (10, 100, 1000, 10_000, 100_000) for times in (1, 2, 5))
        for step in (max(1, step) if self.whole else step for step in steps):
            has_room = step / (high - low) * length >= self._room_for(self._written(high, step))
            if has_room or step > high - low:
                break
        highest = min(high, 1) if self.percent else high
        first = math.ceil(max(0, low) / step - ROUNDING)
        last = math.floor(highest / step + ROUNDING)
        return step, [step * number for number in range(first, last + 1)]

    def _log_ticks(self, low: float, high: float, length: float) -> list[tuple[float, list[float]]]:
        def at(*multiples: int) -> list[float]:
            exponents = range(math.floor(low), math.ceil(high) + 1)
            places = (exponent + math.log10(times) for exponent in exponents for times in multiples)
            return [place for place in places if low - ROUNDING <= place <= high + ROUNDING]

        decade = length / (high - low)
        small = at(*range(1, 10)) if decade >= LEAST_DECADE * self.text_size else at(1)
        if len(at(1, 2, 5)) < 3:
            step, values = self._even_ticks(10**low, 10**high, length * 10 ** ((low - high) / 2))
            return [(step, [math.log10(value) for value in values if value > 0])]
        if high - low < FEWEST_DECADES:
            has_room = math.log10(2) * decade >= self._room_for(self._written(10**high, 10**low))
            return [(0, at(1, 2, 5) if has_room else at(1, 3)), (0, small)]
        is_short = max(-low, high) < MOST_ZEROS + 1 and (low > -1 or self.percent)
        if is_short and decade >= self._room_for(self._written(10 ** (high - 0.5), 10**low)):
            return [(0, at(1)), (0, small)]
        apart = math.ceil(self._room_for(power_of_ten(10)) / decade)
        return [(AS_POWERS, [place for place in at(1) if place % apart == 0]), (0, small)]

    def _room_for(self, label: str) -> float:
        """Returns the room that a label needs along the axis, in pixels."""
        size = self.text_size
        return 1.9 * size if self._is_upright else text_width(label, size) + 1.2 * size

    def tickStrings(self, values: list[float], scale: Any, step: float) -> list[str]:
        """Writes the labels. On a log axis with a `step` of 0, each has the decimals that it needs."""
        if not self.log:
            return [self._written(value, step) for value in values]
        if step == AS_POWERS:
            return [power_of_ten(round(value)) for value in values]
        return [self._written(10**value, step or 10**value) for value in values]

    def _written(self, value: float, step: float) -> str:
        factor, sign = (100, "%") if self.percent else (1, "")
        decimals = max(0, -math.floor(math.log10(step * factor) + ROUNDING))
        return f"{value * factor:,.{decimals}f}{sign}"

    def paint(self, painter: QPainter, *style: Any) -> None:
        """Paints the ticks, and the title along the outer edge, smaller if it is longer than the axis."""
        painter.save()
        super().paint(painter, *style)
        painter.restore()
        area, title = QRectF(self.mapRectFromParent(self.geometry())), self._title
        canvas = Canvas(painter, self._look, area)
        if self._is_upright:
            x, y, length = area.left() + title.height / 2, area.center().y(), area.height()
        else:
            x, y, length = area.center().x(), area.bottom() - title.height / 2, area.width()
        with canvas.placed(x, y, min(1, (length + self.text_size) / max(1, title.width))):
            painter.rotate(-90 if self._is_upright else 0)
            title.draw(canvas, -title.width / 2, 0, self._look.theme.ink)
