"""The grid of cycle lengths, with its two counts and one of its deals as rings. In a narrow room the grid wraps."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.experiments.charts.lengths import LengthsChart
from core.experiments.shown import Counting
from core.model.batch import Numbers
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.theme import Look

# In sizes of type.
LINE = 1.35
LEAST_WIDTH, LEAST_HEIGHT = 25, 27  # Type is as large as leaves this much room.
ONE_BAND_WIDTH = 42  # Or a little smaller, if the grid then need not wrap.
READABLE_CELL, LARGEST_CELL = 1.2, 3
UNDER_A_BAND = 1.5  # For the columns' counts.
LEAST_RINGS, MOST_RINGS = 5, 7.5  # In height.

RING_WIDTH = 7.2  # With its margins, in radii of a box.


class LengthsDiagram:
    def __init__(self, chart: LengthsChart) -> None:
        self.chart = chart
        self.places: Numbers = np.argsort(chart.order)  # Of each deal's column.
        self.came_from = self.places
        self.settled = 1.0  # How far the columns have come.
        telling = chart.lengths == (chart.counting.length or chart.boxes - 1)
        self.example = int(telling.sum(axis=0).argmax())  # The deal that is drawn as rings.

    def least_size(self) -> tuple[float, float]:
        """Returns the size in pixels at which nothing is left out."""
        return (320, 360) if len(self.chart.deals) <= 24 else (360, 520)

    def lay_out(self, area: QRectF, look: Look) -> None:
        """Leaves room for the whole argument, so that nothing moves as it goes on."""
        chart, width = self.chart, area.width()
        largest = look.text if len(chart.deals) > 24 else max(look.text, width / ONE_BAND_WIDTH)
        self._size = size = max(1, min(largest, width / LEAST_WIDTH, area.height() / LEAST_HEIGHT))
        self._area = QRectF(area)
        self._key = wrapped(chart.key, 0.9 * size, width)
        endings = [replace(chart, counting=Counting(length, "columns")) for length in (1, chart.boxes)]
        lines = max(len(self._lines(ending)) for ending in endings)
        above, below = (len(self._key) * LINE + 0.5) * size, (lines * LINE + 0.5) * size
        room = area.height() - above - below
        self._fit_cells(room - LEAST_RINGS * size)
        grid = len(chart.deals) // self._across * self._band
        rings = min(room - grid, MOST_RINGS * size)
        self._area.setTop(area.top() + 0.4 * (room - grid - rings))
        self._top = self._area.top() + above
        self._words_top = self._top + grid
        self._rings = QRectF(area.left(), self._words_top + below, width, rings)

    def _lines(self, chart: LengthsChart) -> list[tuple[str, bool]]:
        """Returns each line of the argument, and whether it is of the latest sentence."""
        sentences, width = chart.sentences, self._area.width()
        return [(line, one == sentences[-1]) for one in sentences for line in wrapped(one, self._size, width, True)]

    def _fit_cells(self, height: float) -> None:
        """Wraps the grid into the fewest bands that can be read, or else into those with the largest cells."""
        size = self._size
        deals, rows = len(self.chart.deals), self.chart.boxes
        right = text_width(f"{deals // rows} of {deals}", size, bold=True) + size
        left = text_width("Prisoner 0", 0.9 * size) + 0.5 * size
        cells = {}
        for across in (count for count in range(deals, 0, -1) if deals % count == 0):
            wide = min((self._area.width() - left - right) / across, LARGEST_CELL * size)
            tall = min((height * across / deals - UNDER_A_BAND * size) / rows, 1.6 * wide, LARGEST_CELL * size)
            cells[across] = max(1, wide), max(1, tall)
        self._across = max(cells, key=lambda across: min(*cells[across], READABLE_CELL * size))
        self._wide, self._tall = cells[self._across]
        self._band = rows * self._tall + UNDER_A_BAND * size
        self._left = self._area.center().x() + (left - right - self._across * self._wide) / 2

    def _column_at(self, place: int) -> QRectF:
        band, along = divmod(int(place), self._across)
        corner = self._left + along * self._wide, self._top + band * self._band
        return QRectF(*corner, self._wide, self.chart.boxes * self._tall)

    # Painting.

    def paint(self, canvas: Canvas) -> None:
        size, theme = self._size, canvas.theme
        middle = self._area.center().x()
        for place, line in enumerate(self._key):
            canvas.text(middle, self._area.top() + (place + 0.5) * LINE * size, line, 0.9 * size, theme.muted)
        for deal in np.argsort(self.chart.lit.any(axis=0)):  # Lit columns glide over the others.
            self._draw_column(canvas, deal)
        for first in range(0, len(self.chart.deals), self._across):
            self._label_rows(canvas, first)
        for place, (line, is_latest) in enumerate(self._lines(self.chart)):
            y = self._words_top + (place + 0.7) * LINE * size
            canvas.text(middle, y, line, size, theme.bad if is_latest else theme.ink, bold=is_latest)
        self._draw_example(canvas)

    def _draw_column(self, canvas: Canvas, deal: int) -> None:
        chart, theme = self.chart, canvas.theme
        (column,) = self.outlines(deal)
        x, size = column.center().x(), min(0.85 * self._wide, 0.8 * self._tall)
        for row, (length, lit) in enumerate(zip(chart.lengths[:, deal], chart.lit[:, deal], strict=True)):
            y = column.top() + (row + 0.5) * self._tall
            canvas.style(theme.bad if lit else theme.tint(theme.rule, 0.5))
            canvas.rounded(x, y, 0.88 * self._wide, self._tall - 1, 0)  # The wider gap sets each deal apart.
            canvas.text(x, y, str(length), size, theme.paper if lit else theme.ink, bold=bool(lit))
        if chart.by_columns and (count := chart.lit[:, deal].sum()):
            size = min(size, 0.9 * self._size)
            canvas.text(x, column.bottom() + 0.7 * self._size, str(count), size, theme.bad, bold=True)

    def _label_rows(self, canvas: Canvas, first: int) -> None:
        """Names the rows of the band that starts at a place, counts them to its end, and says if more follow."""
        chart, theme = self.chart, canvas.theme
        size = min(self._size, self._tall)
        end, right = first + self._across, self._left + self._across * self._wide
        is_last = end == len(chart.deals)
        if not is_last:
            y = self._column_at(first).bottom() + 0.7 * self._size
            canvas.text(right + size / 2, y, "more ↓", size, theme.ink, anchor=0)
        for row, count in enumerate(chart.lit[:, chart.order[:end]].sum(axis=1)):
            y = self._column_at(first).top() + (row + 0.5) * self._tall
            canvas.text(self._left - size / 2, y, f"Prisoner {canvas.number(row)}", 0.9 * size, theme.ink, anchor=1)
            if chart.by_rows:
                words, colour = (f"{count} of {end}", theme.bad) if is_last else (f"{count} so far", theme.muted)
                canvas.text(right + size / 2, y, words, size, colour, bold=is_last, anchor=0)

    def _draw_example(self, canvas: Canvas) -> None:
        """Frames one column, and shows its deal in words and as rings."""
        chart, theme = self.chart, canvas.theme
        area = self._rings
        canvas.style(None, theme.ink, 2.5)
        canvas.painter.drawRoundedRect(self.outlines(self.example)[0].adjusted(0, -1, 0, 1), 2, 2)
        lines, size = ["The framed deal", *chart.readout(self.example, canvas.look.base)], 0.9 * self._size
        words_width = text_width(lines[1], size) + size
        widest = RING_WIDTH * chart.boxes / 2  # When all the boxes are in pairs.
        radius = min(area.height() / RING_WIDTH, (area.width() - words_width) / widest)
        x, y = area.center().x() + (words_width - widest * radius) / 2, area.center().y()
        for place, line in enumerate(lines):
            canvas.text(x - words_width, y + (place - 1) * LINE * size, line, size, theme.ink, place == 0, anchor=0)
        for cycle in chart.cycles(self.example):
            half = RING_WIDTH * radius / (4 if len(cycle) == 1 else 2)
            _draw_ring(canvas, cycle, np.array([x + half, y]), radius, len(cycle) == chart.counting.length)
            x += 2 * half

    # Pointing. An item is a deal.

    def rows(self) -> list[list[int]]:
        """Returns the items as they stand, for the arrow keys."""
        return [band.tolist() for band in self.chart.order.reshape(-1, self._across)]

    def outlines(self, item: int) -> list[QRectF]:
        now, before = self._column_at(self.places[item]), self._column_at(self.came_from[item])
        return [before.translated((now.topLeft() - before.topLeft()) * self.settled)]

    def item_at(self, point: QPointF) -> int | None:
        return next((deal for deal in range(len(self.places)) if self.outlines(deal)[0].contains(point)), None)

    def length_at(self, point: QPointF) -> int | None:
        if (deal := self.item_at(point)) is None:
            return None
        row = int((point.y() - self.outlines(deal)[0].top()) / self._tall)
        return int(self.chart.lengths[min(row, self.chart.boxes - 1), deal])

    def strategy_at(self, point: QPointF) -> str:
        return ""

    def readout(self, item: int, base: int) -> list[str]:
        return self.chart.readout(item, base)


def _draw_ring(canvas: Canvas, cycle: list[int], middle: Numbers, radius: float, lit: bool) -> None:
    """Draws a cycle's boxes, each with an arrow to the box that its slip names."""
    theme = canvas.theme
    angles = math.tau * (np.arange(len(cycle)) - 0.5) / len(cycle)
    spots = middle + np.column_stack([np.sin(angles), -np.cos(angles)]) * (2.3 * radius if len(cycle) > 1 else 0)
    for box, spot, following in zip(cycle, spots, np.roll(spots, -1, axis=0), strict=True):
        canvas.arrow(spot, following, radius, theme.ink, radius / 14)
        canvas.style(theme.bad if lit else theme.paper, theme.bad if lit else theme.ink, 1.2)
        canvas.circle(spot[0], spot[1], radius)
        canvas.text(spot[0], spot[1], canvas.number(box), 1.35 * radius, theme.paper if lit else theme.ink, bold=lit)
