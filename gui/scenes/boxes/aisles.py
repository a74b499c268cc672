"""Arrows across the room, which go round the boxes between their ends."""

import math
from itertools import pairwise

import numpy as np

from core.model.batch import Numbers
from gui.common.canvas import Canvas

# In pitches.
AISLE = np.array([0, 0.025])  # A box stands low in its place, so the gap between rows is a little below their edge.
INSET = 0.56  # An arrow ends this share of the way from a box's middle to the corner of its place.
BEND = 0.22


def route(start: Numbers, end: Numbers, pitch: float) -> Numbers:
    """Out by a corner of one box, along the gap between two rows, then between two columns, and in by a corner."""
    heading = np.sign(np.round((end - start) / pitch))
    # Within a row it arcs over the top, and within a column round the right.
    leaving = np.where(heading == 0, (1, -1), heading) * pitch / 2
    arriving = np.where(heading == 0, (1, -1), -heading) * pitch / 2
    first, last = start + leaving + AISLE * pitch, end + arriving + AISLE * pitch
    elbow = np.array([last[0], first[1]])
    corners = [start + INSET * leaving, first, elbow, last, end + INSET * arriving]
    distinct = [corners[0], *(later for earlier, later in pairwise(corners) if math.dist(earlier, later) > 0.01)]
    return _rounded(distinct, BEND * pitch)


def _rounded(corners: list[Numbers], reach: float) -> Numbers:
    along = np.linspace(0, 1, 7)[:, None]
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        into, out = (_towards(corner, other, reach) for other in (before, after))
        points.extend((1 - along) ** 2 * into + 2 * along * (1 - along) * corner + along**2 * out)
    return np.array([*points, corners[-1]])


def _towards(corner: Numbers, other: Numbers, reach: float) -> Numbers:
    share = min(0.35, reach / math.dist(corner, other))
    return np.asarray(corner + (other - corner) * share)


def draw_arrow(canvas: Canvas, start: Numbers, end: Numbers, pitch: float, colour: str, both_ways: bool) -> None:
    points = route(start, end, pitch)
    head = min(25, max(7, 0.19 * pitch))
    width = min(4.5, max(2, 0.025 * pitch))
    heads = []
    for tip, behind in [(-1, -2), (0, 1)] if both_ways else [(-1, -2)]:
        along = (points[tip] - points[behind]) / math.dist(points[tip], points[behind])
        heads.append((*points[tip], math.atan2(along[1], along[0])))
        points[tip] -= along * 0.6 * head
    # Edged with paper, as a slip or a frame may be of its own colour.
    canvas.style(None, canvas.theme.paper, 1.8 * width)
    canvas.polyline(points)
    canvas.style(colour, canvas.theme.paper, 0.4 * width)
    for x, y, angle in heads:
        canvas.arrowhead(x, y, angle, head)
    canvas.style(None, colour, width)
    canvas.polyline(points)
