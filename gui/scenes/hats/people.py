"""Drawing a prisoner in a hat. Shapes are in units of a prisoner's width, around the neck."""

import functools
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF, QTransform

from gui.common.canvas import Canvas
from gui.scenes.boxes.styles import label_size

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
def _bubble(above: bool) -> QPainterPath:
    """Around its own middle, with its tail towards a speaker who is below it, or else to its left."""
    body, tail = QPainterPath(), QPainterPath()
    body.addRoundedRect(QRectF(-0.23, -0.19, 0.46, 0.38), 0.12, 0.12)
    corners = [(-0.02, 0.15), (0.13, 0.15), (0.1, 0.3)] if above else [(-0.2, 0.02), (-0.1, 0.16), (-0.35, 0.24)]
    tail.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    tail.closeSubpath()
    return _united(body, tail)


def _united(one: QPainterPath, other: QPainterPath) -> QPainterPath:
    """Qt flattens curves when it unites them, so do that at a large size."""
    grow = QTransform.fromScale(400, 400)
    return grow.inverted()[0].map(grow.map(one).united(grow.map(other)))


def _line(unit: float) -> float:
    return min(1.8, max(0.8, unit / 60)) / unit


def _draw_hat(canvas: Canvas, unit: float, colour: int | None) -> None:
    theme = canvas.theme
    canvas.style(theme.panel if colour is None else hat_colours(colour)[0], theme.muted, _line(unit), colour is None)
    canvas.painter.drawPath(hat_shape())


def _draw_call(canvas: Canvas, unit: float, colour: int, mistaken: bool, above: bool) -> None:
    outline = canvas.theme.ink if mistaken else canvas.theme.muted
    canvas.style(hat_colours(colour)[0], outline, _line(unit) * (1 + mistaken), mistaken)
    canvas.painter.drawPath(_bubble(above))


def _draw_mark(canvas: Canvas, unit: float, right: bool) -> None:
    canvas.mark(0, 0, 0.95, right)


def _draw_distant(canvas: Canvas, x: float, y: float, unit: float, person: Person, stance: Stance) -> None:
    """A hat and a call as plain patches, as a crowd can have a thousand colours."""
    across, down = stance.bubble
    patches = [(person.hat, -0.24, HAT_TOP, 0.48, 0.46), (person.call, across - 0.22, down - 0.18, 0.44, 0.36)]
    for colour, left, top, width, height in patches:
        if colour is not None:
            fill = "#d5dade" if colour == 1 else hat_colours(colour)[0]  # White would vanish with no outline.
            canvas.painter.fillRect(QRectF(x + left * unit, y + top * unit, width * unit, height * unit), fill)


def draw_person(canvas: Canvas, x: float, y: float, unit: float, person: Person, stance: Stance) -> None:
    theme, label = canvas.theme, str(person.number + canvas.look.base)
    if person.watched or person.pointed:
        left, top, right, bottom = stance.extent
        with canvas.placed(x, y, unit) as painter:
            wash = theme.tint(theme.good, 0.12) if person.watched else None
            canvas.style(wash, theme.tint(theme.good, 0.6), 1.5 / unit)
            painter.drawRoundedRect(QRectF(left, top, right - left, bottom - top), 0.12, 0.12)
    canvas.stamp(_draw_body, x, y, unit, SKINS[person.number % len(SKINS)], person.right, len(label), stance)
    if person.right is not None:
        canvas.stamp(_draw_mark, x + stance.mark[0] * unit, y + stance.mark[1] * unit, 0.16 * unit, person.right)
    if unit < DETAILED_UNIT:
        _draw_distant(canvas, x, y, unit, person, stance)
        return
    canvas.stamp(_draw_hat, x, y, unit, person.hat)
    if person.call is not None:
        across, down = stance.bubble
        canvas.stamp(_draw_call, x + across * unit, y + down * unit, unit, person.call, person.mistaken, down < HAT_TOP)

    def write(at: tuple[float, float], text: str, width: float, most: float, ink: str, bold: bool = True) -> None:
        canvas.text(x + at[0] * unit, y + at[1] * unit, text, label_size(text, width * unit, most * unit), ink, bold)

    hat = ("?", theme.muted) if person.hat is None else (str(person.hat), hat_colours(person.hat)[1])
    write((0, -0.555), hat[0], 0.36, 0.27, hat[1])
    write((0, 0.335), label, 0.47, 0.25 if unit < 60 else 0.2, DARK_INK, bold=False)
    if person.call is not None:
        write(stance.bubble, str(person.call), 0.38, 0.27, hat_colours(person.call)[1])
    if person.note:
        below = ((stance.extent[0] + stance.extent[2]) / 2, stance.extent[3] - 0.14)
        size = min(0.24, (canvas.look.text + 1) * canvas.zoom / unit)
        write(below, person.note, 1.3, size, theme.good if person.right else theme.muted, bool(person.right))


def _draw_body(canvas: Canvas, unit: float, skin: str, right: bool | None, digits: int, stance: Stance) -> None:
    painter, edge, line, detailed = canvas.painter, canvas.theme.muted, _line(unit), unit >= DETAILED_UNIT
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
        half = 0.08 + 0.06 * min(3, digits)
        painter.drawRoundedRect(QRectF(-half, 0.21, 2 * half, 0.25), 0.04, 0.04)
    canvas.style(skin, edge if detailed else None, line)
    if stance.sideways and detailed:
        canvas.polygon((0.17, -0.23), (0.27, -0.12), (0.17, -0.1))
    canvas.circle(0, -0.15, 0.2)
    if detailed:
        canvas.style(DARK_INK)
        for eye in (0.105,) if stance.sideways else (-0.075, 0.075):
            canvas.circle(eye, -0.19, 0.023)
        canvas.style(None, DARK_INK, line)
        painter.drawPath(_mouth(right, stance.sideways))
