"""Drawing the room: a grid of numbered boxes, whose lids open to show the slips."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from core.model.batch import Numbers
from core.model.puzzle import Deal
from gui.common.canvas import Canvas
from gui.scenes.boxes.styles import BAD, LIT, Marking, inks, label_size

WIDEST_PITCH = 130
DETAILED_PITCH = 24  # Closer together than this, boxes are plain squares.
MOST_SQUARES = 2500  # Past this they are the pixels of an image.


def _draw_box(canvas: Canvas, unit: float, style: int, lift: float, dashed: bool) -> None:
    """In units of half a pitch. The lid swings up from the back, and the slip rises in front of it."""
    theme, ink, line = canvas.theme, inks(canvas.theme)[style], min(2, max(1, unit / 25)) / unit
    rim = 0.08  # The top of the box's front.
    canvas.style(theme.tint(ink.line, 0.75 if style % 3 == LIT else 0.35), ink.line, line)
    near, far, edge = (0.8, 0.88, rim - 0.64 * lift) if lift else (0.86, 0.66, rim - 0.4)
    canvas.polygon((-near, rim), (near, rim), (far, edge), (-far, edge))
    if lift:
        canvas.style("#fffdf5", theme.muted, 0.8 * line)
        canvas.painter.drawRect(QRectF(-0.62, rim - 0.86 * lift, 1.24, 0.86 * lift))
    canvas.style(ink.fill, ink.line, line, dashed)
    canvas.painter.drawRect(QRectF(-0.8, rim, 1.6, 0.8))


class Room:
    def __init__(self, slips: Deal, area: tuple[float, float, float]) -> None:
        width, top, bottom = area
        self.slips, count, height = slips, len(slips), bottom - top

        def pitch_with(columns: int) -> float:
            return min(WIDEST_PITCH, (width - 8) / columns, (height - 8) / math.ceil(count / columns))

        def merit(columns: int) -> tuple[float, int]:
            """Full rows, and tens above all, make a box easy to find, and are worth a little size."""
            return pitch_with(columns) * (1 + 0.1 * (count % columns == 0) + 0.12 * (columns % 10 == 0)), columns

        near = math.ceil(math.sqrt(count * width / height))
        self.columns = max(range(max(1, near - 12), min(count, near + 12) + 1), key=merit)
        self.rows, self.pitch = math.ceil(count / self.columns), pitch_with(self.columns)
        self.corner = (np.array([width, top + bottom]) - self.pitch * np.array([self.columns, self.rows])) / 2
        boxes = np.arange(count)
        self.places: Numbers = (
            self.corner + (np.column_stack([boxes % self.columns, boxes // self.columns]) + 0.5) * self.pitch
        )

    def paint(self, canvas: Canvas, marking: Marking, settled: float) -> None:
        pitch, spots = self.pitch * canvas.zoom, canvas.pixels(self.places)
        shown = np.flatnonzero(canvas.shows(spots, pitch))
        if pitch >= DETAILED_PITCH:
            for box, (x, y) in zip(shown.tolist(), spots[shown].tolist(), strict=True):
                lift = marking.open[box] * (settled if box == marking.latest else 1)
                self._box(canvas, marking, box, x, y, pitch, lift)
        elif len(shown) <= MOST_SQUARES:
            self._squares(canvas, marking, shown, spots, pitch)
        else:
            self._image(canvas, marking, shown, pitch)

    def _box(self, canvas: Canvas, marking: Marking, box: int, x: float, y: float, pitch: float, lift: float) -> None:
        style, base = int(marking.styles[box]), canvas.look.base
        canvas.stamp(_draw_box, x, y, pitch / 2, style, round(float(lift), 1), marking.dashed and style // 3 == BAD)
        if lift > 0.8:
            slip = str(self.slips[box] + base)
            canvas.text(x, y - 0.17 * pitch, slip, label_size(slip, 0.52 * pitch, 0.28 * pitch), "#1c2733", True)
        label, ink = str(box + base), inks(canvas.theme)[style].text
        canvas.text(x, y + 0.24 * pitch, label, label_size(label, 0.72 * pitch, 0.28 * pitch), ink)

    def _fills(self, canvas: Canvas) -> list[str]:
        return [canvas.theme.tint(ink.line, (0.5, 0.45, 1)[style % 3]) for style, ink in enumerate(inks(canvas.theme))]

    def _squares(self, canvas: Canvas, marking: Marking, shown: Numbers, spots: Numbers, pitch: float) -> None:
        for style, fill in enumerate(self._fills(canvas)):
            corners = spots[shown[marking.styles[shown] == style]] - 0.42 * pitch
            if len(corners):
                canvas.style(fill)
                canvas.painter.drawRects([QRectF(x, y, 0.84 * pitch, 0.84 * pitch) for x, y in corners.tolist()])

    def _image(self, canvas: Canvas, marking: Marking, shown: Numbers, pitch: float) -> None:
        colours = np.array([QColor(fill).rgb() for fill in self._fills(canvas)], np.uint32)
        pixels = np.full(self.rows * self.columns, QColor(canvas.theme.paper).rgb(), np.uint32)
        pixels[: len(self.slips)] = colours[marking.styles]
        image = QImage(pixels.data, self.columns, self.rows, QImage.Format.Format_RGB32)
        rows, columns = np.divmod(shown, self.columns)
        low, high = np.array([columns.min(), rows.min()]), np.array([columns.max(), rows.max()]) + 1
        (left, top), (right, bottom) = canvas.pixels(self.corner + np.array([low, high]) * self.pitch).tolist()
        part = image.copy(*low.tolist(), *(high - low).tolist())
        canvas.painter.drawImage(QRectF(left, top, right - left, bottom - top), part)
        if pitch > 4:
            paper, gap = QColor(canvas.theme.paper), 0.16 * pitch
            for x in np.arange(left, right, pitch).tolist():
                canvas.painter.fillRect(QRectF(x - gap / 2, top, gap, bottom - top), paper)
            for y in np.arange(top, bottom, pitch).tolist():
                canvas.painter.fillRect(QRectF(left, y - gap / 2, right - left, gap), paper)
