"""What is drawn over the boxes to point at some of them: outlines, arrows and notes."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from gui.common.canvas import Canvas, text_width
from gui.scenes.boxes.ring_labels import beside, clearance
from gui.scenes.boxes.ring_shapes import NODE
from gui.scenes.boxes.rings import Rings

LONGEST_DASHED = 20_000  # Pixels. Dashes are slow to draw by the million.


class Pointers:
    """For one painting. `rings` is None in the room."""

    def __init__(self, canvas: Canvas, places: Numbers, pitch: float, rings: Rings | None) -> None:
        self._canvas = canvas
        self._places = places
        self._pitch = pitch * canvas.zoom
        self._rings = rings

    def outline(self, box: int, colour: str, dashed: bool = False) -> None:
        canvas = self._canvas
        x, y = canvas.pixels(self._places[box])
        canvas.style(None, colour, 2.2, dashed)
        if self._rings:
            canvas.circle(x, y, max(5, NODE * self._pitch + 1.5))
        else:
            half = max(4, 0.49 * self._pitch)
            canvas.painter.drawRoundedRect(QRectF(x - half, y - half, 2 * half, 2 * half), 4, 4)

    def arrow(self, box: int, other: int, colour: str, dashed: bool = False) -> None:
        start, end = self._canvas.pixels(self._places[[box, other]])
        if not dashed or math.dist(start, end) < LONGEST_DASHED:
            self._canvas.arrow(start, end, 0.44 * self._pitch, colour, 1.6, dashed)

    def note(self, box: int, words: str, colour: str) -> None:
        canvas, size = self._canvas, self._canvas.look.text - 1
        spot = canvas.pixels(self._places[box])
        if not canvas.shows(spot[None], 0)[0]:
            return
        if self._rings is None:  # Over the edge between two rows, where it hides no number.
            canvas.pill(spot[0], spot[1] + max(0.5 * self._pitch, 4) + 0.5 * size, words, size, colour)
            return
        half = np.array([text_width(words, size) / 2 + size / 2, 0.8 * size])
        middle = self._clearest_spot(spot, half, self._rings)
        rim = spot + (middle - spot) * 0.46 * self._pitch / math.dist(middle, spot)
        canvas.style(None, colour)
        canvas.lines(middle[None], rim[None])
        canvas.pill(middle[0], middle[1], words, size, colour)

    def _clearest_spot(self, spot: Numbers, half: Numbers, rings: Rings) -> Numbers:
        """Where a note near this spot covers the least. `half` is half of its width and height."""
        canvas, pitch = self._canvas, self._pitch
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        ways = np.column_stack([np.sin(angles), np.cos(angles)])
        gaps = (0.5 * pitch + 4, pitch + 12, 1.6 * pitch + 20, 2.6 * pitch + 20)
        middles = np.concatenate([beside(spot, ways, gap, half) for gap in gaps])

        spots = canvas.pixels(self._places)
        near = spots[(np.abs(spots - spot) < 3 * pitch + 160).all(axis=1)]
        others = np.concatenate([near[:: max(1, len(near) // 200)], canvas.pixels(rings.lettering)])
        window = canvas.window
        room = clearance(middles, half, others, (window.left(), window.top(), window.right(), window.bottom()))
        return np.asarray(middles[np.minimum(room, NODE * pitch + 1).argmax()])
