"""Notes about boxes on rings, placed so that neither they nor their leader lines cross anything."""

from itertools import product

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from gui.common.canvas import Canvas, text_width
from gui.scenes.boxes.clearance import Area, clearance, compass, discs, discs_over, free_runs

WAYS = compass(72)
LEADERS = (4, 10, 18, 28, 40, 55, 70, 90, 110, 135, 160, 190, 230)  # The lengths to try, in pixels.
SMALLEST = 9  # The size of a note that has no room at the usual one.
LINE = 1.15  # A line's height, against its size.
BREATH = 1.5  # Left between a note and anything else.


def _half(lines: list[str], size: float) -> Numbers:
    """Half of a note's width and height."""
    width = max(text_width(line, size) for line in lines) + 0.7 * size
    height = (LINE * len(lines) + 0.35) * size
    return np.array([width / 2, height / 2])


class Notes:
    """For one painting. Each note keeps clear of those before it."""

    def __init__(self, canvas: Canvas, obstacles: Numbers, area: Area) -> None:
        self._canvas = canvas
        self._obstacles = obstacles
        self._area = area

    def write(self, spot: Numbers, rim: float, words: str, colour: str) -> None:
        """`rim` is the radius of the box's outline. With no room anywhere, the sentence below must do alone."""
        for size in (self._canvas.look.text - 1, SMALLEST):
            forms = [(lines, _half(lines, size)) for lines in ([words], words.split(" ", 1))]
            for leader, (lines, half) in product(LEADERS, forms):
                if found := self._find_room(spot, rim, leader, half):
                    way, middle = found
                    self._draw(spot + way * rim, middle, lines, size, colour)
                    return

    def _draw(self, start: Numbers, middle: Numbers, lines: list[str], size: float, colour: str) -> None:
        canvas, half = self._canvas, _half(lines, size)
        canvas.style(canvas.theme.paper, colour)
        canvas.lines(start[None], middle[None])
        canvas.painter.drawRoundedRect(QRectF(*(middle - half), *(2 * half)), 5, 5)
        x, y = middle.tolist()
        for row, line in enumerate(lines):
            canvas.text(x, y + (row - (len(lines) - 1) / 2) * LINE * size, line, size, colour)
        leader = discs(np.linspace(start, middle, 40), 3)
        self._obstacles = np.concatenate([self._obstacles, discs_over(middle, half), leader])

    def _find_room(self, spot: Numbers, rim: float, leader: float, half: Numbers) -> tuple[Numbers, Numbers] | None:
        """The way that a leader of this length can go, and the middle of its note."""
        distances = np.hypot(*(self._obstacles[:, :2] - spot).T) - self._obstacles[:, 2]
        near = self._obstacles[distances < rim + leader + 2 * np.hypot(*half) + BREATH]
        # Each note is moved out until its own edge is at the end of the leader.
        reaches = rim + leader + 1 / (np.abs(WAYS) / half).max(axis=1)
        open_ways = free_runs(spot, WAYS, rim, near) > reaches
        ways = WAYS[open_ways]
        middles = spot + ways * reaches[open_ways, None]
        room = clearance(middles, half, near, self._area)
        if room.max(initial=0) <= BREATH:
            return None
        best = room.argmax()
        return ways[best], middles[best]
