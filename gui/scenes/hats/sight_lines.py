"""The arrows that show who sees whom in a circle, each placed so that it passes clear of everyone."""

import math
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from core.model.sight import Line
from gui.common.canvas import Canvas
from gui.scenes.hats.people import Placement

# In prisoners' widths.
MARGIN = 0.06
SHORTEST = 0.62
DEPTHS = np.array([0, *np.arange(0.5, 4.5, 0.25)])  # How far a curve may be pulled towards the middle.
HEAD_ROOM = 0.3  # An arrow keeps its middle this far from those whom it passes, for their own arrows.
_SHARES = np.linspace(0, 1, 100)[:, None]
BEZIER = (1, 3, 3, 1) * _SHARES ** np.arange(4) * (1 - _SHARES) ** np.arange(3, -1, -1)
ALONG = np.array([[0], [0.1], [0.9], [1]])  # Where its four control points lie, from one prisoner to the other.
MANY = 30  # More lines than this are drawn thinner.


class SightLine(NamedTuple):
    seer: int
    seen: int
    both_ways: bool
    points: Numbers


def placed_lines(lines: set[Line], placement: Placement, middle: Numbers) -> list[SightLine]:
    """Gives each pair one arrow, as direct as it can be. One that is blocked or too short curves towards the middle."""
    spots, unit, stance = placement
    corners = np.reshape(stance.extent, (2, 2)) * unit
    centres, half = spots + corners.mean(axis=0), (corners[1] - corners[0]) / 2 + MARGIN * unit

    def place(one: int, other: int) -> Numbers:
        chord = centres[other] - centres[one]
        straight, aside = centres[one] + ALONG * chord, chord[::-1] * (-1, 1) * unit / max(1, np.hypot(*chord))
        pull = np.outer([0, 1, 1, 0], aside if aside @ (middle - centres[one]) >= 0 else -aside)
        for depth in DEPTHS:
            points = BEZIER @ (straight + depth * pull)
            clearance = (np.abs(points[:, None] - centres) - half).max(axis=2)  # Of each point, from each prisoner.
            is_outside = clearance[:, [one, other]].min(axis=1) > 0
            shaft, passing = points[is_outside], np.delete(clearance[is_outside], [one, other], axis=1)
            halfway = passing[len(passing) // 2 :][:1]
            is_clear = (passing > 0).all() and (halfway > HEAD_ROOM * unit).all()
            if is_clear and _length(shaft) >= (1.4 if depth else 1) * SHORTEST * unit:
                break
        if len(shaft) < 2:  # The picture is too small to leave any room.
            return np.asarray(straight[1:3])
        return np.asarray(shaft if depth else shaft[[0, -1]])

    pairs = [(one, other) for one, other in sorted(lines) if one < other or (other, one) not in lines]
    return [SightLine(one, other, (other, one) in lines, place(one, other)) for one, other in pairs]


def draw_lines(canvas: Canvas, lines: list[SightLine], unit: float, watched: int | None) -> None:
    """Draws the arrows. Those along which `watched` looks are bold, and the rest are faint."""
    theme = canvas.theme
    width = float(np.clip(unit / 30, 1.2, 2.2)) * (0.7 if len(lines) > MANY else 1) * canvas.zoom**0.5

    def is_own(line: SightLine) -> bool:
        return watched == line.seer or (line.both_ways and watched == line.seen)

    for line in sorted(lines, key=is_own):
        others = theme.muted if watched is None else theme.tint(theme.muted, 0.4)
        colour, thickness = (theme.good, 1.6 * width) if is_own(line) else (others, width)
        _draw_arrow(canvas, canvas.pixels(line.points), line.both_ways, colour, thickness)


def _draw_arrow(canvas: Canvas, points: Numbers, both_ways: bool, colour: str, width: float) -> None:
    """Draws an arrow along some points, with a head at the last, and perhaps at the first too."""
    head = min(4 + 3.5 * width, 0.38 * _length(points))
    if head < 1:
        return
    canvas.style(colour)
    for _ in range(1 + both_ways):
        tip = points[-1]
        behind = points[:-1][np.hypot(*(points[:-1] - tip).T) > head]
        behind = behind if len(behind) else points[:1]
        span = (tip - behind[-1]) * head / max(1, math.dist(tip, behind[-1]))
        canvas.arrowheads(tip[None], span[None])
        points = np.vstack([behind, tip - 0.8 * span])[::-1]  # The shaft stops within the head, to keep it sharp.
    canvas.style(None, colour, width)
    canvas.polyline(points)


def _length(points: Numbers) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum())
