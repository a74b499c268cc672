"""Drawing a formula: fractions over a bar, raised powers, italic letters, and brackets as tall as what they hold."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from core.experiments.lessons.formula import Brackets, Row, Script, Stack, Symbol
from gui.common.canvas import Canvas, pen
from gui.common.theme import font

# In sizes of type.
HALF_HEIGHT = 0.55
SIGN_SPACE = 0.28
BAR_GAP = 0.12
BRACKET_WIDTH = 0.42
SCRIPT_SIZE = 0.68
SUM_SIZE = 1.9

SUM = "Σ"


class _Box(NamedTuple):
    """Measured from the left end of its axis, which is the line that a minus sign or a fraction's bar lies on."""

    width: float
    above: float
    below: float
    draw: Callable[[QPainter, float, float], None]


def draw_formula(canvas: Canvas, row: Row, area: QRectF, largest: float) -> None:
    """In the middle of `area`, and as large as fits."""
    box = _row(row, largest)
    if not box.width:
        return
    scale = min(1, area.width() / box.width, area.height() / (box.above + box.below))
    with canvas.placed(area.center().x(), area.center().y(), scale) as painter:
        painter.setPen(pen(canvas.theme.ink, largest / 16))
        painter.setBrush(QColor(canvas.theme.ink))
        box.draw(painter, -box.width / 2, (box.above - box.below) / 2)


def _row(row: Row, size: float) -> _Box:
    boxes: list[_Box] = []
    for before, part in pairwise([None, *row]):
        match part:
            case Symbol():
                boxes.append(_symbol(part, size))
            case Stack():
                boxes.append(_stack(part, size))
            case Brackets():
                boxes.append(_bracketed(_row(part.row, size), size))
            case Script() if isinstance(before, Script) and before.raised != part.raised and len(boxes) > 1:
                boxes[-1] = _overlaid(boxes[-1], _script(part, boxes[-2], size))
            case Script():
                boxes.append(_script(part, boxes[-1] if boxes else _row([], size), size))

    def draw(painter: QPainter, x: float, y: float) -> None:
        for box in boxes:
            box.draw(painter, x, y)
            x += box.width

    above = max((box.above for box in boxes), default=HALF_HEIGHT * size)
    below = max((box.below for box in boxes), default=HALF_HEIGHT * size)
    return _Box(sum(box.width for box in boxes), above, below, draw)


def _symbol(symbol: Symbol, size: float) -> _Box:
    if symbol.text == SUM:
        size *= SUM_SIZE
    face = font(size)
    face.setItalic(symbol.kind == "variable")
    metrics = QFontMetricsF(face)
    space = SIGN_SPACE * size if symbol.kind == "sign" else 0

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(face)
        painter.drawText(QPointF(x + space, y + 0.43 * metrics.capHeight()), symbol.text)

    return _Box(metrics.horizontalAdvance(symbol.text) + 2 * space, HALF_HEIGHT * size, HALF_HEIGHT * size, draw)


def _stack(stack: Stack, size: float) -> _Box:
    top, bottom = _row(stack.above, size), _row(stack.below, size)
    gap = BAR_GAP * size
    width = max(top.width, bottom.width) + 4 * gap

    def draw(painter: QPainter, x: float, y: float) -> None:
        top.draw(painter, x + (width - top.width) / 2, y - gap - top.below)
        bottom.draw(painter, x + (width - bottom.width) / 2, y + 2 * gap + bottom.above)
        if stack.bar:
            painter.drawLine(QLineF(x + gap, y, x + width - gap, y))

    return _Box(width, gap + top.above + top.below, 2 * gap + bottom.above + bottom.below, draw)


def _script(script: Script, base: _Box, size: float) -> _Box:
    inside = _row(script.row, SCRIPT_SIZE * size)
    down = -(base.above - 0.2 * size) if script.raised else base.below - 0.2 * size

    def draw(painter: QPainter, x: float, y: float) -> None:
        inside.draw(painter, x, y + down)

    return _Box(inside.width, inside.above - down, inside.below + down, draw)


def _overlaid(one: _Box, other: _Box) -> _Box:
    """For an upper and a lower limit."""

    def draw(painter: QPainter, x: float, y: float) -> None:
        one.draw(painter, x, y)
        other.draw(painter, x, y)

    return _Box(max(one.width, other.width), max(one.above, other.above), max(one.below, other.below), draw)


def _bracketed(inside: _Box, size: float) -> _Box:
    side = BRACKET_WIDTH * size
    width = inside.width + 2 * side

    def crescent(tips: float, outwards: int, y: float) -> QPainterPath:
        top, bottom = y - inside.above, y + inside.below
        path = QPainterPath(QPointF(tips, top))
        path.quadTo(tips + outwards * 1.5 * side, (top + bottom) / 2, tips, bottom)
        path.quadTo(tips + outwards * 1.05 * side, (top + bottom) / 2, tips, top)
        return path

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.fillPath(crescent(x + 0.9 * side, -1, y), painter.brush())
        inside.draw(painter, x + side, y)
        painter.fillPath(crescent(x + width - 0.9 * side, 1, y), painter.brush())

    return _Box(width, inside.above, inside.below, draw)
