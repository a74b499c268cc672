"""Writing each ring's length: in its middle if that is free and large enough, or else beside it."""

from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from gui.common.canvas import Canvas, label_size, text_width
from gui.scenes.boxes.ring_layout import Layout
from gui.scenes.boxes.ring_shapes import NODE

MOST_LABELLED_RINGS = 40
CROWD_OF_RINGS = 200  # With more, only the longest has a label that can stand beside it.
MOST_LABELLED_MIDDLES = 100
ARROWS_PITCH = 13  # From here up, arrows are drawn, and a ring of one or two boxes is counted at a glance.
ROOMY_HOLE = 12  # The radius, in pixels, that holds a number.
AMPLE_ROOM = 40  # A label further than this from other things is no better for it.


class _Label(NamedTuple):
    ring: int
    spot: Numbers | None  # Clear of everything, for a ring whose middle is taken or too small.
    middle_free: bool


def beside(spots: Numbers, ways: Numbers, gap: float, half: Numbers) -> Numbers:
    """The middles of labels that stand a gap away from these spots, in these directions."""
    distances = gap + np.abs(ways) @ half
    return np.asarray(spots + ways * distances[:, None])


def clearance(middles: Numbers, half: Numbers, others: Numbers, edges: tuple[float, ...]) -> Numbers:
    """How far a label at each middle would be from the nearest other thing. It must stay within the edges."""
    gaps = np.maximum(np.abs(middles[:, None] - others) - half, 0)  # By middle, other thing and axis.
    nearest = np.hypot(gaps[..., 0], gaps[..., 1]).min(axis=1, initial=np.inf)
    top_left, bottom_right = edges[:2], edges[2:]
    inside = ((middles - half > top_left) & (middles + half < bottom_right)).all(axis=1)
    return np.where(inside, nearest, -np.inf)


class RingLabels:
    def __init__(self, layout: Layout, lengths: Numbers, opens: int, edges: tuple[float, ...]) -> None:
        self._layout = layout
        self._lengths = lengths
        self._starts = np.cumsum(lengths) - lengths
        self._opens = opens
        self._edges = edges
        self._labels: list[_Label] = []
        for ring in range(self._rings_to_label()):
            self._labels.append(self._place(ring))  # One by one, as each keeps clear of those before it.

    @property
    def lettering(self) -> Numbers:
        """Points that the lengths are written over."""
        middles = np.reshape([self._middle(label) for label in self._labels], (-1, 1, 2))
        extremes = np.array([(-28, 0), (0, -8), (0, 8), (28, 0)])
        points: Numbers = middles + extremes
        return points.reshape(-1, 2)

    def _middle(self, label: _Label) -> Numbers:
        if label.middle_free or label.spot is None:
            return np.asarray(self._layout.centres[label.ring])
        return label.spot

    def _rings_to_label(self) -> int:
        """How many, from the longest down."""
        if len(self._lengths) > CROWD_OF_RINGS:
            return 1 if self._layout.holes[0] > 20 else 0
        shortest = 3 if self._layout.pitch > 12 else 1
        return min(MOST_LABELLED_RINGS, int(np.count_nonzero(self._lengths >= shortest)))

    def _place(self, ring: int) -> _Label:
        middle_free = not self._holds_others(ring)
        half = self._half_size(self._lengths[ring], middle_free)
        box_radius = NODE * self._layout.pitch
        boxes = self._some_boxes(ring)
        offsets = boxes - self._layout.centres[ring]
        outwards = offsets / np.hypot(*offsets.T)[:, None]
        directions = [outwards] if middle_free else [outwards, -outwards]
        spots = np.concatenate([beside(boxes, ways, box_radius + 2, half) for ways in directions])
        # Well away from other rings, so that it is plain whose it is.
        room = np.minimum(clearance(spots, half, self._obstacles(ring), self._edges) - box_radius, AMPLE_ROOM)
        covers_its_ring = clearance(spots, half, boxes, self._edges) < box_radius - 1
        room[covers_its_ring] = -np.inf
        fits = room.max() > -2  # It may graze a box.
        return _Label(ring, spots[room.argmax()] if fits else None, middle_free)

    def _holds_others(self, ring: int) -> bool:
        centres = self._layout.centres
        to_smaller_rings = centres[ring + 1 :] - centres[ring]
        return bool((np.hypot(*to_smaller_rings.T) < self._layout.holes[ring]).any())

    def _half_size(self, length: int, middle_free: bool) -> Numbers:
        """Half a label's width and height. An estimate, as a layout is made in a thread that cannot use fonts."""
        letters = len(_words(length, length > self._opens, middle_free))
        return np.array([4.2 * letters + 1, 8.0])

    def _some_boxes(self, ring: int) -> Numbers:
        """The places of enough of a ring's boxes to try a label beside, starting from the upper right."""
        length = self._lengths[ring]
        from_upper_right = np.roll(np.arange(length), -length // 8)
        stride = max(1, length // 60)
        return np.asarray(self._layout.places[self._starts[ring] + from_upper_right[::stride]])

    def _obstacles(self, ring: int) -> Numbers:
        """A sample of the other rings' boxes, and the labels that already stand beside rings."""
        places, holes = self._layout.places, self._layout.holes
        count = len(places)
        evenly_spread = np.arange(0, count, max(1, count // 600))
        on_smallest_rings = np.arange(max(0, count - 200), count)
        slots = np.union1d(evenly_spread, on_smallest_rings)
        start = self._starts[ring]
        elsewhere = (slots < start) | (slots >= start + self._lengths[ring])
        labels = [label.spot for label in self._labels if label.spot is not None and holes[label.ring] < ROOMY_HOLE]
        return np.concatenate([places[slots[elsewhere]], np.reshape(labels, (-1, 2))])

    def paint(self, canvas: Canvas) -> None:
        centres = canvas.pixels(self._layout.centres)
        holes = self._layout.holes * canvas.zoom
        # Zooming in makes room in rings that had no label.
        roomy = np.flatnonzero((holes > ROOMY_HOLE) & canvas.shows(centres, 40))[:MOST_LABELLED_MIDDLES]
        labels = {ring: _Label(ring, None, middle_free=True) for ring in roomy.tolist()}
        labels |= {label.ring: label for label in self._labels}
        for ring, label in labels.items():
            self._paint_label(canvas, label, centres[ring], holes[ring])

    def _paint_label(self, canvas: Canvas, label: _Label, centre: Numbers, hole: float) -> None:
        length = int(self._lengths[label.ring])
        too_long = length > self._opens and not canvas.look.hidden
        number = f"{length:,}"
        largest = min(2 * canvas.look.text, max(canvas.look.text, 0.4 * hole))
        size = label_size(number, 1.3 * hole, largest)
        plain_to_see = length <= 2 and self._layout.pitch * canvas.zoom >= ARROWS_PITCH
        if label.middle_free and size >= 10 and hole > 9:
            _write_in_middle(canvas, centre, hole, number, size, too_long)
        elif label.spot is not None and not plain_to_see:
            x, y = canvas.pixels(label.spot)
            words = _words(length, too_long, label.middle_free)
            colour = canvas.theme.bad if too_long else canvas.theme.muted
            canvas.text(x, y, words, 11 if label.middle_free else 13, colour, bold=too_long)


def _words(length: int, too_long: bool, middle_free: bool) -> str:
    """For a label beside its ring."""
    if middle_free:
        return f"{length:,}"
    return f"{length:,}: too long" if too_long else f"{length:,} boxes"


def _write_in_middle(canvas: Canvas, centre: Numbers, hole: float, number: str, size: float, too_long: bool) -> None:
    x, y = centre
    theme, text_size = canvas.theme, canvas.look.text
    if not too_long:
        canvas.text(x, y, number, size, theme.muted)
    elif 2 * hole > text_width("too long", text_size) + 1.5 * text_size:
        canvas.text(x, y - 0.6 * text_size, number, size, theme.bad, bold=True)
        canvas.text(x, y + size / 2 + 0.2 * text_size, "too long", text_size, theme.bad)
    else:
        canvas.text(x, y, number, size, theme.bad, bold=True)
        if hole > 2 * size:
            canvas.mark(x, y + size, size * 0.4, good=False)
