"""What is drawn over the boxes to point at some of them: outlines, arrows and notes."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from gui.common.canvas import Canvas
from gui.scenes.boxes import aisles
from gui.scenes.boxes.clearance import Area
from gui.scenes.boxes.notes import Notes
from gui.scenes.boxes.ring_shapes import disc_radius
from gui.scenes.boxes.rings import Rings
from gui.scenes.boxes.room import DETAILED_PITCH, Room


class Pointers:
    """For one painting."""

    def __init__(self, canvas: Canvas, boxes: Rings | Room, area: Area) -> None:
        self._canvas = canvas
        self._boxes = boxes
        self._places = boxes.places
        self._pitch = boxes.pitch * canvas.zoom
        self._area = area
        self._rim = max(7, disc_radius(self._pitch) + 1.5)  # Of the outline of a box on a ring.

    def outline(self, box: int, colour: str, dashed: bool = False) -> None:
        canvas = self._canvas
        x, y = canvas.pixels(self._places[box])
        canvas.style(None, colour, 2.2, dashed)
        if isinstance(self._boxes, Rings):
            canvas.circle(x, y, self._rim)
        else:
            half = max(4, 0.49 * self._pitch)
            canvas.painter.drawRoundedRect(QRectF(x - half, y - half, 2 * half, 2 * half), 4, 4)

    def arrow(self, box: int, other: int, colour: str, both_ways: bool = False) -> None:
        canvas = self._canvas
        start, end = canvas.pixels(self._places[[box, other]])
        if box == other:
            return
        if isinstance(self._boxes, Room) and self._pitch >= DETAILED_PITCH:
            aisles.draw_arrow(canvas, start, end, self._pitch, colour, both_ways)
            return
        canvas.arrow(start, end, 0.44 * self._pitch, colour, 1.6)
        if both_ways:
            canvas.arrow(end, start, 0.44 * self._pitch, colour, 1.6)

    def note(self, box: int, words: str, colour: str) -> None:
        canvas, size = self._canvas, self._canvas.look.text - 1
        spot = canvas.pixels(self._places[box])
        if not canvas.shows(spot[None], 0)[0]:
            return
        if isinstance(self._boxes, Room):
            top = spot[1] + self._boxes.note_drop(canvas)
            canvas.pill(spot[0], top + 0.8 * size, words, size, colour)
        else:
            self._notes.write(spot, self._rim, words, colour)

    @cached_property
    def _notes(self) -> Notes:
        """They stay in the window, and off the team and the band."""
        assert isinstance(self._boxes, Rings)
        canvas = self._canvas
        left, top = canvas.pixels(np.array(self._area[:2]))
        window = canvas.window.adjusted(2, 2, -2, -2)
        area = Area(max(left, window.left()), max(top, window.top()), window.right(), window.bottom())
        return Notes(canvas, self._boxes.obstacles(canvas), area)
