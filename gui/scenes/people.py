"""Drawing a prisoner in a hat. Shapes are in units of a prisoner's width, around the neck."""

import functools
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF, QTransform

from gui.canvas import Canvas
from gui.scenes.box_styles import label_size

NAMED_HATS = ("#d9452b", "#ffffff", "#0072b2", "#009e73", "#f0e442", "#dd8fba", "#e69f00", "#7fcdf7")
SKINS = ("#f3cfae", "#c68e63", "#e8b88f", "#9b6a47", "#f7dcc3")
DARK_INK = "#1c2733"
HAT_TOP, BRIM = -0.76, -0.33
DETAILED_UNIT = 22  # Smaller than this, a prisoner has no face or stripes.


class Person(NamedTuple):
    number: int
    hat: int | None  # None if it cannot be seen.
    call: int | None  # None until it is made.
    right: bool | None  # None while that is unknown.
    watched: bool = False
    pointed: bool = False
    mistaken: bool = False
    note: str = ""


class Stance(NamedTuple):
    """Where the parts go, and how much room the whole takes: left, top, right, bottom."""

    bubble: tuple[float, float]
    mark: tuple[float, float]
    extent: tuple[float, float, float, float]
    sideways: bool = False
    legs: bool = False


@functools.lru_cache(maxsize=1024)
def hat_colours(colour: int) -> tuple[str, str]:
    """A hat's fill, and an ink that can be read on it. Hues past the named ones go by the golden angle."""
    fill = QColor.fromHslF(colour * 0.381966 % 1, 0.62, (0.38, 0.72, 0.56)[colour % 3])
    fill = QColor(NAMED_HATS[colour]) if colour < len(NAMED_HATS) else fill
    bright = 0.3 * fill.redF() + 0.59 * fill.greenF() + 0.11 * fill.blueF() > 0.52
    return fill.name(), DARK_INK if bright else "#ffffff"


@functools.cache
def hat_shape() -> QPainterPath:
    hat = QPainterPath(QPointF(-0.19, BRIM - 0.05))
    hat.lineTo(-0.225, HAT_TOP + 0.04)
    hat.quadTo(0, HAT_TOP - 0.04, 0.225, HAT_TOP + 0.04)
    hat.lineTo(0.19, BRIM - 0.05)
    hat.lineTo(0.31, BRIM - 0.06)
    hat.cubicTo(0.37, BRIM - 0.05, 0.36, BRIM + 0.03, 0.27, BRIM + 0.03)
    hat.lineTo(-0.27, BRIM + 0.03)
    hat.cubicTo(-0.36, BRIM + 0.03, -0.37, BRIM - 0.05, -0.31, BRIM - 0.06)
    hat.closeSubpath()
    return hat


@functools.cache
def _torso(half: float) -> tuple[QPainterPath, QPainterPath]:
    """The shirt, and its stripes."""
    shirt = QPainterPath(QPointF(-half, 0.52))
    shirt.lineTo(-half, 0.27)
    shirt.cubicTo(-half, 0.08, -half / 2, 0.04, 0, 0.04)
    shirt.cubicTo(half / 2, 0.04, half, 0.08, half, 0.27)
    shirt.lineTo(half, 0.52)
    shirt.closeSubpath()
    stripes = QPainterPath()
    for top, reach in ((0.135, half * 0.8), (0.25, half), (0.365, half), (0.47, half)):
        stripes.addRect(-reach, top, 2 * reach, 0.05)
    return shirt, stripes


@functools.cache
def _mouth(right: bool | None, sideways: bool) -> QPainterPath:
    bend = 0 if right is None else 0.06 if right else -0.05
    left, end, y = (0.07, 0.17, -0.055) if sideways else (-0.07, 0.07, -0.06)
    mouth = QPainterPath(QPointF(left, y - bend / 3))
    mouth.quadTo((left + end) / 2, y + bend, end, y - bend / 3 * (not sideways))
    return mouth


@functools.cache
def _bubble(x: float, y: float) -> QPainterPath:
    body, tail = QPainterPath(), QPainterPath()
    body.addRoundedRect(QRectF(x - 0.23, y - 0.19, 0.46, 0.38), 0.12, 0.12)
    corners = [(x - 0.2, y + 0.02), (x - 0.1, y + 0.16), (x - 0.35, y + 0.24)]
    if y < HAT_TOP:
        corners = [(x - 0.02, y + 0.15), (x + 0.13, y + 0.15), (x + 0.1, y + 0.3)]
    tail.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    tail.closeSubpath()
    return _united(body, tail)


def _united(one: QPainterPath, other: QPainterPath) -> QPainterPath:
    """Qt flattens curves when it unites them, so do that at a large size."""
    grow = QTransform.fromScale(400, 400)
    return grow.inverted()[0].map(grow.map(one).united(grow.map(other)))


def draw_person(canvas: Canvas, x: float, y: float, unit: float, person: Person, stance: Stance) -> None:
    theme = canvas.theme
    hat = (theme.panel, theme.muted) if person.hat is None else hat_colours(person.hat)
    line = min(1.8, max(0.8, unit / 60)) / unit
    with canvas.placed(x, y, unit) as painter:
        if person.watched or person.pointed:
            left, top, right, bottom = stance.extent
            canvas.style(theme.tint(theme.good, 0.12 * person.watched), theme.tint(theme.good, 0.6), line)
            painter.drawRoundedRect(QRectF(left, top, right - left, bottom - top), 0.12, 0.12)
        _draw_body(canvas, person, stance, line, unit >= DETAILED_UNIT)
        canvas.style(hat[0], theme.muted, line, dashed=person.hat is None)
        painter.drawPath(hat_shape())
        if person.call is not None:
            canvas.style(
                hat_colours(person.call)[0],
                theme.ink if person.mistaken else theme.muted,
                line * (1 + person.mistaken),
                person.mistaken,
            )
            painter.drawPath(_bubble(*stance.bubble))

    def write(at: tuple[float, float], text: str, width: float, most: float, ink: str, bold: bool = True) -> None:
        canvas.text(x + at[0] * unit, y + at[1] * unit, text, label_size(text, width * unit, most * unit), ink, bold)

    write((0, -0.555), "?" if person.hat is None else str(person.hat), 0.36, 0.27, hat[1])
    write((0, 0.335), str(person.number + canvas.look.base), 0.47, 0.25 if unit < 60 else 0.2, DARK_INK, bold=False)
    if person.call is not None:
        write(stance.bubble, str(person.call), 0.38, 0.27, hat_colours(person.call)[1])
    if person.right is not None:
        canvas.mark(x + stance.mark[0] * unit, y + stance.mark[1] * unit, 0.15 * unit, person.right)
    if person.note:
        ink = theme.good if person.right else theme.muted
        middle = (stance.extent[0] + stance.extent[2]) / 2
        write(
            (middle, stance.extent[3] - 0.14),
            person.note,
            1.3,
            min(0.24, (canvas.look.text + 1) * canvas.zoom / unit),
            ink,
            bool(person.right),
        )


def _draw_body(canvas: Canvas, person: Person, stance: Stance, line: float, detailed: bool) -> None:
    painter, edge = canvas.painter, canvas.theme.muted
    shirt, stripes = _torso(0.27 if stance.sideways else 0.32)
    if stance.legs:
        canvas.style("#66727f")
        for left in (-0.18, 0.03):
            painter.drawRect(QRectF(left, 0.5, 0.14, 0.36))
            painter.drawRoundedRect(QRectF(left, 0.8, 0.21, 0.08), 0.04, 0.04)
    canvas.style("#f4f6f8" if detailed else "#aab4be", edge if detailed else None, line)
    painter.drawPath(shirt)
    if detailed:
        canvas.style("#8793a0")
        painter.drawPath(stripes)
        canvas.style("#ffffff")
        half = 0.08 + 0.06 * min(3, len(str(person.number + canvas.look.base)))
        painter.drawRoundedRect(QRectF(-half, 0.21, 2 * half, 0.25), 0.04, 0.04)
    canvas.style(SKINS[person.number % len(SKINS)], edge if detailed else None, line)
    if stance.sideways and detailed:
        canvas.polygon((0.17, -0.23), (0.27, -0.12), (0.17, -0.1))
    canvas.circle(0, -0.15, 0.2)
    if detailed:
        canvas.style(DARK_INK)
        for eye in (0.105,) if stance.sideways else (-0.075, 0.075):
            canvas.circle(eye, -0.19, 0.023)
        canvas.style(None, DARK_INK, line)
        painter.drawPath(_mouth(person.right, stance.sideways))
