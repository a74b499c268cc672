"""What is drawn over the boxes to point at some of them: outlines, arrows and notes."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from gui.common.canvas import Canvas, text_width
from gui.scenes.boxes.lettering import Area, clearance, compass, discs, discs_over, free_runs
from gui.scenes.boxes.marking import Marking
from gui.scenes.boxes.ring_packing import disc_radius
from gui.scenes.boxes.rings import Rings
from gui.scenes.boxes.room import DETAILED_PITCH, Room

# Arrows across the room, in pitches.
AISLE = np.array([0, 0.025])  # A box stands low in its place, so the gap between rows is a little below their edge.
INSET = 0.56  # An arrow ends this share of the way from a box's middle to the corner of its place.
BEND = 0.22

# Arcs, which cross the boxes.
BOW = 0.16  # How far an arc's handle lies aside, against its length.
LOOP = 0.4  # The radius of one that leads back to its own box, against the gap.
CLEAR = 0.42  # In pitches from a box's middle. An arc that comes nearer crosses its number.
ARC_PIECES = 10
MOST_ARCS = 300
MOST_WIDE_ARCS = 60  # Past this they are hairlines, which are quicker and hide less.

# Notes beside rings.
WAYS = compass(72)
LEADERS = (4, 10, 18, 28, 40, 55, 70, 90, 110, 135, 160, 190, 230)  # The lengths to try, in pixels.
SMALLEST = 9  # The size of a note that has no room at the usual one.
LINE = 1.15  # A line's height, against its size.
BREATH = 1.5  # Left between a note and anything else.


def _route(start: Numbers, end: Numbers, pitch: float) -> Numbers:
    """Returns a way round the boxes: out by a corner, between two rows, between two columns, and in by a corner."""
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


def _draw_aisle_arrow(canvas: Canvas, start: Numbers, end: Numbers, pitch: float, colour: str, both_ways: bool) -> None:
    points = _route(start, end, pitch)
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


def draw_arcs(
    canvas: Canvas, starts: Numbers, ends: Numbers, gap: float, colour: str, bow: float, drawn: float, wide: bool
) -> None:
    """Draws a share of each of many curved arrows, which stop `gap` short of both boxes.

    With a `bow` of 0 they are straight. One that leads back to its own box is a small loop.
    """
    is_loop = (starts == ends).all(axis=1)
    width = min(3, max(1.4, gap / 18)) if wide else canvas.hairline
    canvas.style(None, colour, width)
    # A loop swings from the side of its box, where it has room, up to where a ring has it.
    loops = starts[is_loop] + gap * np.array([math.sin(bow * math.pi / 2), -math.cos(bow * math.pi / 2)])
    for x, y in loops.tolist():
        canvas.circle(x, y, LOOP * gap * drawn)
    starts, ends = starts[~is_loop], ends[~is_loop]
    spans = ends - starts
    handles = (starts + ends) / 2 + spans[:, ::-1] * (1, -1) * BOW * bow
    short = np.minimum(0.42, gap / np.maximum(np.hypot(*spans.T), 1e-9))[:, None]
    along = (short + (1 - 2 * short) * drawn * np.linspace(0, 1, ARC_PIECES + 1)).T[..., None]  # By piece and arc.
    points = (1 - along) ** 2 * starts + 2 * along * (1 - along) * handles + along**2 * ends
    headings = points[-1] - points[-2]
    head = min(14, max(5, 0.42 * gap)) * min(1, 4 * drawn)
    heads = headings * head / np.maximum(np.hypot(*headings.T), 1e-9)[:, None]
    canvas.lines(points[:-1].reshape(-1, 2), points[1:].reshape(-1, 2))
    canvas.style(colour)
    canvas.arrowheads(points[-1] + 0.3 * heads, heads)
    for x, y in loops.tolist():
        canvas.arrowhead(x - 0.5 * head, y + LOOP * gap * drawn, math.pi, 0.8 * head)


def _clearer_flipped(starts: Numbers, ends: Numbers, boxes: Numbers, pitch: float) -> Numbers:
    """Returns a mask of the arcs that cross one of these boxes, but would not if they bowed the other way."""
    aside = (ends - starts)[:, ::-1] * (1, -1) * BOW / 2

    def crosses(middles: Numbers) -> Numbers:
        return np.asarray((np.abs(middles[:, None] - boxes).max(axis=2) < CLEAR * pitch).any(axis=1))

    middles = (starts + ends) / 2
    return np.asarray(crosses(middles + aside) & ~crosses(middles - aside))


def _half(lines: list[str], size: float) -> Numbers:
    """Returns half of a note's width and height."""
    width = max(text_width(line, size) for line in lines) + 0.7 * size
    height = (LINE * len(lines) + 0.35) * size
    return np.array([width / 2, height / 2])


class _Notes:
    """Places notes beside rings, for one painting, so that neither they nor their leader lines cross anything."""

    def __init__(self, canvas: Canvas, obstacles: Numbers, area: Area) -> None:
        self._canvas = canvas
        self._obstacles = obstacles
        self._area = area

    def write(self, spot: Numbers, rim: float, words: str, colour: str) -> None:
        """Writes a note beside a box whose outline has radius `rim`. With no room anywhere, it is left out."""
        for size in (self._canvas.look.text - 1, SMALLEST):
            forms = [(lines, _half(lines, size)) for lines in ([words], words.split(" ", 1))]
            for leader, (lines, half) in product(LEADERS, forms):
                if found := self._find_room(spot, rim, leader, half):
                    way, middle = found
                    self._draw(spot + way * rim, middle, lines, size, colour)
                    return

    def _draw(self, start: Numbers, middle: Numbers, lines: list[str], size: float, colour: str) -> None:
        canvas, half = self._canvas, _half(lines, size)
        canvas.style(canvas.theme.paper, colour)
        canvas.line(*start, *middle)
        canvas.painter.drawRoundedRect(QRectF(*(middle - half), *(2 * half)), 5, 5)
        x, y = middle.tolist()
        for row, line in enumerate(lines):
            canvas.text(x, y + (row - (len(lines) - 1) / 2) * LINE * size, line, size, colour)
        leader = discs(np.linspace(start, middle, 40), 3)
        self._obstacles = np.concatenate([self._obstacles, discs_over(middle, half), leader])

    def _find_room(self, spot: Numbers, rim: float, leader: float, half: Numbers) -> tuple[Numbers, Numbers] | None:
        """Returns the way that a leader of this length can go, and the middle of its note."""
        distances = np.hypot(*(self._obstacles[:, :2] - spot).T) - self._obstacles[:, 2]
        near = self._obstacles[distances < rim + leader + 2 * np.hypot(*half) + BREATH]
        # Each note is moved out until its own edge is at the end of the leader.
        reaches = rim + leader + 1 / (np.abs(WAYS) / half).max(axis=1)
        open_ways = free_runs(spot, WAYS, rim, near) > reaches
        ways = WAYS[open_ways]
        middles = spot + ways * reaches[open_ways, None]
        room = clearance(middles, half, near, self._area)
        if room.max(initial=0) <= BREATH:
            return None
        best = room.argmax()
        return ways[best], middles[best]


class Pointers:
    """Points at boxes, for one painting."""

    def __init__(self, canvas: Canvas, boxes: Rings | Room, area: Area, marking: Marking) -> None:
        self._marking = marking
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
            side = max(8, 0.98 * self._pitch)
            canvas.rounded(x, y, side, side, 4)

    def arrow(self, box: int, other: int, colour: str, both_ways: bool = False) -> None:
        canvas = self._canvas
        start, end = canvas.pixels(self._places[[box, other]])
        if box == other:
            return
        if isinstance(self._boxes, Room) and self._pitch >= DETAILED_PITCH:
            _draw_aisle_arrow(canvas, start, end, self._pitch, colour, both_ways)
            return
        canvas.arrow(start, end, 0.44 * self._pitch, colour, 1.6)
        if both_ways:
            canvas.arrow(end, start, 0.44 * self._pitch, colour, 1.6)

    def trail(self, boxes: Sequence[int], colour: str) -> None:
        """Joins each box to the next. Of a very long trail, only the end is drawn."""
        spots = self._canvas.pixels(self._places[list(boxes[-MOST_ARCS:])])
        wide = len(spots) <= MOST_WIDE_ARCS and self._pitch >= DETAILED_PITCH
        if self._pitch < DETAILED_PITCH:  # It would hide the small boxes that it joins.
            self._canvas.painter.setOpacity(0.4)
        starts, ends = spots[:-1], spots[1:]
        flipped = _clearer_flipped(starts, ends, spots, self._pitch) if wide else np.zeros(len(starts), bool)
        for bow, alike in ((1, ~flipped), (-1, flipped)):
            draw_arcs(self._canvas, starts[alike], ends[alike], 0.4 * self._pitch, colour, bow, drawn=1, wide=wide)
        self._canvas.painter.setOpacity(1)

    def note(self, box: int, words: str, colour: str) -> None:
        canvas, size = self._canvas, self._canvas.look.text - 1
        spot = canvas.pixels(self._places[box])
        if not canvas.shows(spot[None], 0)[0]:
            return
        if isinstance(self._boxes, Room):
            top = spot[1] + self._boxes.note_drop(canvas, self._marking)
            canvas.pill(spot[0], top + 0.8 * size, words, size, colour)
        else:
            self._notes.write(spot, self._rim, words, colour)

    @cached_property
    def _notes(self) -> _Notes:
        """The notes, which stay in the window, and off the team and the band."""
        assert isinstance(self._boxes, Rings)
        canvas = self._canvas
        left, top = canvas.pixels(np.array(self._area[:2]))
        window = canvas.window.adjusted(2, 2, -2, -2)
        area = Area(max(left, window.left()), max(top, window.top()), window.right(), window.bottom())
        return _Notes(canvas, self._boxes.obstacles(canvas), area)
