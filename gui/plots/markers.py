"""A marker for each strategy, so that colour does not tell strategies apart alone."""

import functools

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from gui.common.canvas import Canvas

RADIUS = 0.46  # In sizes of type. Everything below is in these radii.
_GROWTH = 100  # Qt flattens curves when it cuts them, so that is done at a large size.
_EDGE = 0.2

# Five shapes in five inkings, against eight colours: no marker repeats in 25 strategies, nor with its colour in 200.
_SHAPES = (
    (),  # A circle.
    ((-0.66, -0.66), (0.66, -0.66), (0.66, 0.66), (-0.66, 0.66)),
    ((0, -0.86), (0.84, 0.62), (-0.84, 0.62)),
    ((0, -0.88), (0.76, 0), (0, 0.88), (-0.76, 0)),
    ((0, 0.86), (0.84, -0.62), (-0.84, -0.62)),
)
_WHOLE, _HOLLOW = (-1, -1, 2, 2), (0, 0, 0, 0)
_LEFT, _LOWER, _RIGHT = (-1, -1, 1, 2), (-1, 0, 2, 1), (0, -1, 1, 2)
_INKINGS = (_HOLLOW, _WHOLE, _LEFT, _LOWER, _RIGHT)


@functools.cache
def _paths(place: int) -> tuple[QPainterPath, QPainterPath]:
    """The outline, and the part of it that is inked."""
    lap, shape = divmod(place, len(_SHAPES))
    inking = _INKINGS[lap % len(_INKINGS)]
    if shape == 0:  # The first strategy's is solid. The next few are hollow, since they often fall on top of it.
        inking = {_HOLLOW: _WHOLE, _WHOLE: _HOLLOW}.get(inking, inking)
    outline = QPainterPath()
    if corners := _SHAPES[shape]:
        outline.addPolygon(QPolygonF([QPointF(*corner) * _GROWTH for corner in corners]))
        outline.closeSubpath()
    else:
        radius = (0.5 if place == 0 else 0.72) * _GROWTH
        outline.addEllipse(QPointF(), radius, radius)
    part = QPainterPath()
    part.addRect(QRectF(*(length * _GROWTH for length in inking)))
    return outline, outline.intersected(part)


def _draw(canvas: Canvas, unit: float, place: int, opaque: bool) -> None:
    outline, inked = _paths(place)
    colour = canvas.theme.colour(place)
    canvas.painter.scale(1 / _GROWTH, 1 / _GROWTH)
    canvas.style(canvas.theme.paper if opaque else None, colour, _EDGE * _GROWTH)
    canvas.painter.drawPath(outline)
    if not inked.isEmpty():
        canvas.style(colour)
        canvas.painter.drawPath(inked)


def draw_marker(canvas: Canvas, x: float, y: float, place: int, opaque: bool = True) -> None:
    """Of the strategy in this place. Unless it is opaque, whatever lies behind shows through its hollow."""
    canvas.stamp(_draw, x, y, RADIUS * canvas.look.text, place, opaque)
