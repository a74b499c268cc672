"""Picking out those who are right from a crowd. Everything here is in pixels."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gui.common.canvas import Canvas
from gui.scenes.hats.standing import Standing

EASILY_SEEN = 32  # Among narrower prisoners a frame is not enough.
VEIL = 0.7  # How much a distant crowd fades.


def _cell(standing: Standing, spot: Sequence[float]) -> QRectF:
    left, top, right, bottom = np.array(standing.stance.extent) * standing.unit
    return QRectF(left, top, right - left, bottom - top).translated(QPointF(*spot))


def draw_spotlight(canvas: Canvas, standing: Standing, lit: Sequence[int]) -> None:
    """Over the rest of the crowd, and under those who are lit."""
    theme, painter = canvas.theme, canvas.painter
    spots = standing.spots
    if standing.unit < EASILY_SEEN:
        crowd = _cell(standing, spots.min(axis=0).tolist()).united(_cell(standing, spots.max(axis=0).tolist()))
        painter.setOpacity(VEIL)
        painter.fillRect(crowd, theme.paper)
        painter.setOpacity(1)
    canvas.style(theme.tint(theme.good, 0.12), theme.good, min(3, 0.09 * standing.unit))
    for spot in spots[list(lit)].tolist():
        painter.drawRoundedRect(_cell(standing, spot), 0.12 * standing.unit, 0.12 * standing.unit)


def point_out(canvas: Canvas, standing: Standing, lit: Sequence[int]) -> None:
    """Ring and name a lone prisoner who is too small to find at a glance."""
    if len(lit) > 1 or standing.unit >= EASILY_SEEN:
        return
    middle = _cell(standing, standing.spots[lit[0]].tolist()).center()
    if not canvas.window.contains(middle):
        return
    size, radius = canvas.look.text, 1.1 * standing.unit + 5
    canvas.style(None, canvas.theme.good, 3)
    canvas.circle(middle.x(), middle.y(), radius)
    above = middle.y() - radius - size
    y = above if above > canvas.window.top() + size else middle.y() + radius + size
    canvas.pill(middle.x(), y, f"Prisoner {lit[0] + canvas.look.base} is right", size, canvas.theme.good)
