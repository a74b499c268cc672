"""A painter that works in pixels, with the few marks that pictures and figures are made of."""

import functools
import math
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QStaticText,
)
from PySide6.QtWidgets import QWidget

from core.model.batch import Numbers
from gui.common.theme import Look, font, is_serif

LARGEST_STAMP = 100  # Larger shapes are few, and quick enough to draw afresh.
SMALLEST_TEXT = 7  # Anything smaller is left out rather than drawn as a smudge.

# Strokes from (x, y) to (x, y), on a disc whose radius is 10.
_TICK = [(-5, 0.5, -1.5, 4), (-1.5, 4, 5, -3.5)]
_CROSS = [(-4, -4, 4, 4), (-4, 4, 4, -4)]


def _face(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    return _cached_face(size, bold, is_serif())


@functools.lru_cache(maxsize=256)
def _cached_face(size: int, bold: bool, serif: bool) -> tuple[QFont, QFontMetricsF]:
    face = font(size, bold)
    return face, QFontMetricsF(face)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _cached_width(text, round(size), bold, is_serif())


@functools.lru_cache(maxsize=4096)  # A picture measures the same few hundred numbers in every frame.
def _cached_width(text: str, size: int, bold: bool, serif: bool) -> float:
    _, metrics = _cached_face(size, bold, serif)
    return metrics.horizontalAdvance(text)


def cap_height(size: float, bold: bool = False) -> float:
    _, metrics = _face(round(size), bold)
    return metrics.capHeight()


@functools.lru_cache(maxsize=4096)
def _typeset(number: int, size: int) -> tuple[QStaticText, float]:
    """Returns a number ready to draw, and half its width."""
    return QStaticText(str(number)), text_width(str(number), size) / 2


def label_size(label: str, width: float, most: float) -> float:
    """Returns the size, up to `most`, at which a number fits. A digit is nearly two thirds as wide as its size."""
    return min(most, width / (0.62 * len(label)))


def by_digits(numbers: Numbers) -> Iterator[tuple[str, Numbers]]:
    """Yields, for each length of number, a label as long and a mask of the numbers that have that length."""
    digits = np.log10(np.maximum(numbers, 1)).astype(int) + 1
    for length in set(digits.tolist()):
        yield "0" * length, digits == length


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Breaks text into lines that fit, which are then the same on screen and in every kind of file."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and text_width(longer, size, bold) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    _, metrics = _face(round(size), bold)
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width + 1) for line in lines if line]


def first_line(text: str, size: float, width: float, bold: bool = False) -> str:
    """Returns as much as fits on one line, with an ellipsis if there is more."""
    line, *cut_off = wrapped(text, size, width, bold)
    return f"{line}…" if cut_off else line


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def pen(colour: str | None, width: float = 1, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setCapStyle(Qt.PenCapStyle.FlatCap)
        made.setDashPattern([3.5, 2.5])
    return made


class Canvas:
    """A painter that works in pixels. `pixels` takes a scene's point p to `origin + p * zoom`."""

    def __init__(
        self, painter: QPainter, look: Look, window: QRectF, zoom: float = 1, origin: QPointF | None = None
    ) -> None:
        self.painter = painter
        self.look = look
        self.theme = look.theme
        self.window = window
        self.zoom = zoom
        origin = window.topLeft() if origin is None else origin
        self._origin = np.array([origin.x(), origin.y()])
        device = painter.device()
        self._sharpness = device.devicePixelRatioF() if isinstance(device, QWidget) else None
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def hairline(self) -> float:
        """The width of one of the screen's own pixels. Qt draws any wider line many times more slowly."""
        return 1 / (self._sharpness or 1)

    def number(self, place: int) -> str:
        """Returns the number of a prisoner, box or slip, as people read it."""
        return str(place + self.look.base)

    def pixels(self, points: Numbers) -> Numbers:
        return np.asarray(points * self.zoom + self._origin)

    def shows(self, pixels: Numbers, margin: float) -> Numbers:
        """Returns a mask of the points that are in the window, or within a margin of it."""
        window = self.window.adjusted(-margin, -margin, margin, margin)
        x, y = pixels[:, 0], pixels[:, 1]
        return np.asarray((x > window.left()) & (x < window.right()) & (y > window.top()) & (y < window.bottom()))

    def style(self, fill: str | None, outline: str | None = None, width: float = 1, dashed: bool = False) -> None:
        self.painter.setPen(pen(outline, width, dashed))
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))

    @contextmanager
    def placed(self, x: float, y: float, unit: float) -> Iterator[QPainter]:
        """Draw shapes in units of their own, around a point."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(unit, unit)
        try:
            yield self.painter
        finally:
            self.painter.restore()

    def stamp(self, shape: Callable[..., None], x: float, y: float, unit: float, *details: Hashable) -> None:
        """Call `shape(canvas, unit, *details)`, which draws within one unit of the origin.

        Crowds repeat a few shapes, so on screen each is drawn once and then copied. A file gets vectors.
        """
        if self._sharpness and unit <= LARGEST_STAMP:
            reach, pixmap = _stamp(shape, unit, details, self.look, self._sharpness)
            self.painter.drawPixmap(round(x) - reach, round(y) - reach, pixmap)
        else:
            with self.placed(x, y, unit):
                shape(self, unit, *details)

    def as_stamped(self, spots: Numbers) -> Numbers:
        """Returns where stamps at these spots would fall, for whatever must line up with them."""
        return spots.round() if self._sharpness else spots

    def text(
        self, x: float, y: float, text: str, size: float, colour: str, bold: bool = False, anchor: float = 0.5
    ) -> None:
        """Writes one line, centred on `y`. `anchor` is the share of it that lies left of `x`."""
        if round(size) >= SMALLEST_TEXT:
            face, metrics = _face(round(size), bold)
            self.painter.setFont(face)
            self.painter.setPen(QColor(colour))
            corner = QPointF(x - anchor * text_width(text, round(size), bold), y + metrics.capHeight() / 2)
            if _has_right_to_left(text) and self.painter.paintEngine().type() == QPaintEngine.Type.SVG:
                self._outline_text(corner, text, face, colour)
            else:
                self.painter.drawText(corner, text)

    def numbers(self, spots: Numbers, numbers: Numbers, size: float, colour: str) -> None:
        """Writes many numbers as `text` would. On screen it is far quicker, since each is typeset only once."""
        pairs = zip(spots.tolist(), numbers.tolist(), strict=True)
        if not self._sharpness:
            for (x, y), number in pairs:
                self.text(x, y, str(number), size, colour)
        elif (size := round(size)) >= SMALLEST_TEXT:
            face, metrics = _face(size, False)
            self.painter.setFont(face)
            self.painter.setPen(QColor(colour))
            rise = metrics.ascent() - metrics.capHeight() / 2
            for (x, y), number in pairs:
                typeset, half = _typeset(number, size)
                self.painter.drawStaticText(QPointF(x - half, y - rise), typeset)

    def _outline_text(self, corner: QPointF, text: str, face: QFont, colour: str) -> None:
        """Draws text as outlines, since Qt's SVG drops the direction of right-to-left text."""
        outlines = QPainterPath()
        outlines.setFillRule(Qt.FillRule.WindingFill)  # Joined letters overlap.
        outlines.addText(corner, face, text)
        self.painter.fillPath(outlines, QColor(colour))

    def pill(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        """Writes text on a patch of its own, moved if need be to stay in the window."""
        half = text_width(text, size) / 2 + size / 2
        x = min(max(x, self.window.left() + half + 1), self.window.right() - half - 1)
        y = min(max(y, self.window.top() + size), self.window.bottom() - size)
        self.style(self.theme.paper, colour)
        self.rounded(x, y, 2 * half, 1.6 * size, 5)
        self.text(x, y, text, size, colour)

    def line(self, x: float, y: float, end_x: float, end_y: float) -> None:
        self.painter.drawLine(QLineF(x, y, end_x, end_y))

    def rounded(self, x: float, y: float, width: float, height: float, corner: float) -> None:
        """Draws a rounded rectangle with its middle at the point."""
        self.painter.drawRoundedRect(QRectF(x - width / 2, y - height / 2, width, height), corner, corner)

    def circle(self, x: float, y: float, radius: float) -> None:
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def lines(self, starts: Numbers, ends: Numbers) -> None:
        if len(starts):
            self.painter.drawLines([QLineF(*row) for row in np.hstack([starts, ends]).tolist()])

    def polyline(self, points: Numbers) -> None:
        self.painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in points.tolist()]))

    def polygon(self, *corners: tuple[float, float]) -> None:
        self.painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def arrowhead(self, x: float, y: float, angle: float, size: float) -> None:
        """Draws an arrow's head in the current style, with its tip at the point."""
        dx, dy = size * math.cos(angle), size * math.sin(angle)
        base_x, base_y = x - dx, y - dy
        self.polygon((x, y), (base_x - dy / 2, base_y + dx / 2), (base_x + dy / 2, base_y - dx / 2))

    def arrowheads(self, tips: Numbers, spans: Numbers) -> None:
        """Draws many heads quickly. Each span leads from the middle of a head's base to its tip."""
        bases, aside = tips - spans, spans[:, ::-1] * (-0.5, 0.5)
        for xs, ys in np.stack([tips, bases + aside, bases - aside], axis=2).tolist():
            self.painter.drawPolygon(list(map(QPointF, xs, ys)))

    def arrow(self, start: Numbers, end: Numbers, gap: float, colour: str, width: float, dashed: bool = False) -> None:
        """Draws an arrow that stops `gap` short at each end."""
        distance = math.dist(start, end)
        if distance > 2 * gap:
            along = (end - start) / distance
            head = 4 + 2.5 * width
            tip = end - along * gap
            self.style(None, colour, width, dashed)
            self.line(*(start + along * gap), *(tip - along * head / 2))
            self.style(colour)
            self.arrowhead(tip[0], tip[1], math.atan2(along[1], along[0]), head)

    def mark(self, x: float, y: float, radius: float, good: bool) -> None:
        """Draws a tick or a cross on a disc, as paths because a font may lack them."""
        self.style(self.theme.good if good else self.theme.bad)
        self.circle(x, y, radius)
        self.style(None, self.theme.paper, radius * 0.27)
        strokes = np.array(_TICK if good else _CROSS) * radius / 10 + (x, y, x, y)
        self.lines(starts=strokes[:, :2], ends=strokes[:, 2:])


@functools.lru_cache(maxsize=400)
def _stamp(
    shape: Callable[..., None], unit: float, details: tuple[Hashable, ...], look: Look, sharpness: float
) -> tuple[int, QPixmap]:
    reach = math.ceil(unit)
    side = math.ceil(2 * reach * sharpness)
    pixmap = QPixmap(side, side)
    pixmap.setDevicePixelRatio(sharpness)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        Canvas(painter, look, QRectF()).stamp(shape, reach, reach, unit, *details)
    return reach, pixmap
