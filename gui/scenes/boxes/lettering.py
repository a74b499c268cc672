"""The lettering among the boxes, and finding room for it: the tags with secret labels, and each ring's length."""

import math
from typing import NamedTuple

import numpy as np

from core.model.batch import Numbers
from gui.common.canvas import Canvas
from gui.common.theme import Theme
from gui.scenes.boxes.ring_layout import Layout
from gui.scenes.boxes.ring_packing import NODE, disc_radius


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def compass(count: int) -> Numbers:
    """Returns so many directions, evenly spread."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _beside(spots: Numbers, ways: Numbers, gap: float, half: Numbers) -> Numbers:
    """Returns the middles of labels that stand a gap away from these spots, in these directions."""
    distances = gap + np.abs(ways) @ half
    return np.asarray(spots + ways * distances[:, None])


def discs(spots: Numbers, radius: float) -> Numbers:
    """Returns things to keep clear of, as rows of x, y and radius."""
    return np.column_stack([np.reshape(spots, (-1, 2)), np.full(len(spots), radius)])


def discs_over(middle: Numbers, half: Numbers) -> Numbers:
    """Returns a row of discs that covers a line of lettering. `half` is half of its width and height."""
    across, down = half
    reach = max(0, across - down / 2)
    offsets = np.linspace(-reach, reach, 2 + int(2 * reach / down))
    return discs(middle + offsets[:, None] * (1, 0), 1.15 * down)


def clearance(middles: Numbers, half: Numbers, obstacles: Numbers, area: Area) -> Numbers:
    """Returns how far a label at each middle would be from the nearest disc. It must stay within the area."""
    x, y, radii = obstacles.T
    across = np.maximum(np.abs(middles[:, :1] - x) - half[0], 0)  # By middle and disc.
    down = np.maximum(np.abs(middles[:, 1:] - y) - half[1], 0)
    nearest = (np.sqrt(across**2 + down**2) - radii).min(axis=1, initial=np.inf)
    inside = ((middles - half > area[:2]) & (middles + half < area[2:])).all(axis=1)
    return np.where(inside, nearest, -np.inf)


def free_runs(spot: Numbers, ways: Numbers, start: float, obstacles: Numbers) -> Numbers:
    """Returns how far from a spot a line can go each way before it meets a disc, if it begins `start` away."""
    offsets, radii = obstacles[:, :2] - spot, obstacles[:, 2]
    along = ways @ offsets.T  # By way and disc.
    squared_half_chords = radii**2 - ((offsets**2).sum(axis=1) - along**2)
    half_chords = np.sqrt(np.maximum(squared_half_chords, 0))
    meets = (squared_half_chords > 0) & (along + half_chords > start)
    return np.asarray(np.where(meets, along - half_chords, np.inf).min(axis=1, initial=np.inf))


# Tags.
TAGS_PITCH = 21  # Closer together than this, boxes have no room for tags.
MOST_FITTED = 300  # With more boxes, rings are plain circles, and every tag goes outside its own.
TUCKED = 1  # How many pixels of a tag lie over its box.
# From a box to its tag. Level with each other, their two numbers would read as one.
WAYS = np.array([way for way in compass(20) if abs(way[1]) > 0.5])


def tag_colour(theme: Theme) -> str:
    return theme.series[4]


def tag_size(pitch: float) -> float:
    """Returns the size of a tag's lettering."""
    return min(18, max(9, 0.2 * pitch + 3.6))


def half_tag(digits: int, size: float) -> Numbers:
    return np.array([(0.32 * digits + 0.18) * size, 0.56 * size])


def draw_tags(canvas: Canvas, spots: Numbers, labels: Numbers, size: float) -> None:
    for (x, y), label in zip(spots.tolist(), labels.tolist(), strict=True):
        words = canvas.number(label)
        across, down = half_tag(len(words), size).tolist()
        canvas.style(tag_colour(canvas.theme))
        canvas.rounded(x, y, 2 * across, 2 * down, 2.5)
        canvas.text(x, y, words, size, canvas.theme.paper)


class RingTags:
    """The tags on rings. Each touches its box, on the side that has most room. Arrays are by slot."""

    def __init__(self, labels: Numbers, spots: Numbers, outwards: Numbers, pitch: float) -> None:
        self._labels = labels
        self._spots = spots
        self._ways = WAYS[(outwards @ WAYS.T).argmax(axis=1)]
        self._pitch = pitch
        self._digits = len(str(len(labels) - 1))

    def turn_clear_of(self, obstacles: Numbers, area: Area) -> None:
        if len(self._spots) > MOST_FITTED or self._pitch < TAGS_PITCH:
            return
        half = self._half(self._pitch)
        for slot, spot in enumerate(self._spots):
            middles = self._middles(spot, WAYS, self._pitch)
            distances = np.hypot(*(obstacles[:, :2] - spot).T)
            near = obstacles[(distances > 0) & (distances < 2.5 * self._pitch)]
            room = np.minimum(clearance(middles, half, near, area), 3)
            best = (room + 0.5 * WAYS @ self._ways[slot]).argmax()  # Outwards, if that is as good.
            self._ways[slot] = WAYS[best]
            obstacles = np.concatenate([obstacles, discs_over(middles[best], half)])

    def _half(self, pitch: float) -> Numbers:
        return half_tag(self._digits, tag_size(pitch))

    def _middles(self, spots: Numbers, ways: Numbers, pitch: float) -> Numbers:
        return _beside(spots, ways, disc_radius(pitch) - TUCKED, 0.9 * self._half(pitch))

    def obstacles(self, spots: Numbers, slots: Numbers, pitch: float) -> Numbers:
        """Returns discs that cover the tags of these slots, whose boxes are drawn at these spots."""
        if pitch < TAGS_PITCH:
            return np.empty((0, 3))
        return discs(self._middles(spots, self._ways[slots], pitch), self._half(pitch).max() + 1)

    def paint(self, canvas: Canvas, spots: Numbers, slots: Numbers, pitch: float) -> None:
        if pitch >= TAGS_PITCH:
            draw_tags(canvas, self._middles(spots, self._ways[slots], pitch), self._labels[slots], tag_size(pitch))


# Rings' lengths.
MOST_LABELLED_BESIDE = 14
MOST_LABELLED_MIDDLES = 100
COUNTED_AT_A_GLANCE = 4  # So short a ring needs no label beside it, unless it is the longest or too long.
GROWTH = 0.4  # A label's size goes as this power of its ring's length.
LINE = 1.1  # A line's height, against its size.

# In pixels.
SMALLEST, LARGEST = 9, 30
SMALLEST_NUMBER = 11
ROOMY_PAIR = 90  # From this pitch up, a pair's label grows with it.
AMPLE_ROOM = 30  # A label further than this from other things is no better for it.


class _Line(NamedTuple):
    words: str
    size: float


class Label(NamedTuple):
    ring: int
    middle: Numbers
    lines: list[_Line]

    def line_middles(self) -> Numbers:
        heights = LINE * np.array([line.size for line in self.lines])
        downs = np.cumsum(heights) - heights / 2 - heights.sum() / 2
        return np.asarray(self.middle + downs[:, None] * (0, 1))

    def obstacles(self) -> Numbers:
        lines = zip(self.line_middles(), self.lines, strict=True)
        return np.concatenate([discs_over(middle, _half([line])) for middle, line in lines])


def _half(lines: list[_Line]) -> Numbers:
    """Estimates half the width and height, as a layout is made in a thread that cannot use fonts."""
    width = max(0.62 * len(line.words) * line.size for line in lines)
    height = sum(LINE * line.size for line in lines)
    return np.array([width / 2, height / 2])


def _reach(lines: list[_Line]) -> float:
    """Estimates the radius of the circle that holds these lines."""
    top, reach = -sum(LINE * line.size for line in lines) / 2, 0.0
    for words, size in lines:
        furthest = abs(top + LINE * size / 2) + 0.36 * size
        reach = max(reach, math.hypot(0.31 * len(words) * size, furthest))
        top += LINE * size
    return reach


class RingLabels:
    """Each ring's length: in its middle if that is large enough, or else beside it.

    A length always comes with the word "boxes", so that it cannot be taken for a box's number. Its size depends on
    the length alone, and smoothly, so that rings of like length have like labels.
    """

    def __init__(self, layout: Layout, lengths: Numbers, opens: int, area: Area, tags: Numbers) -> None:
        """Places the labels, clear of the boxes and of the discs in `tags`."""
        self._layout = layout
        self._lengths = lengths
        self._opens = opens
        self._area = area
        self._rings = np.flatnonzero(lengths > max(1, min(opens, 2, lengths[0] - 1)))
        first_few = self._rings[:MOST_LABELLED_BESIDE].tolist()
        self._holes = np.where(lengths == 2, 0, layout.holes)  # A pair's arrows run through its middle.
        for ring in first_few:
            to_tags = np.hypot(*(tags[:, :2] - layout.centres[ring]).T) - tags[:, 2]
            self._holes[ring] = to_tags.min(initial=self._holes[ring])
        inside = [ring for ring in first_few if self._fits(ring, self._lines(ring, 0), 1)]
        self._largest = next(
            size
            for size in range(LARGEST, -1, -1)
            if all(self._fits(ring, self._lines(ring, size), 1) for ring in inside)
        )
        self._beside: dict[int, Label] = {}
        taken = [tags]
        for ring in first_few:  # One by one, as each keeps clear of those before it.
            is_needed = ring not in inside and lengths[ring] > min(opens, COUNTED_AT_A_GLANCE, lengths[0] - 1)
            if is_needed and (label := self._place_beside(ring, np.concatenate(taken))):
                self._beside[ring] = label
                taken.append(label.obstacles())

    def _lines(self, ring: int, largest: float, judged: bool = True) -> list[_Line]:
        """Returns a ring's label, given the size of the longest ring's."""
        length = int(self._lengths[ring])
        size = max(SMALLEST_NUMBER, round(largest * (length / self._lengths[0]) ** GROWTH))
        small_print = SMALLEST + 0.3 * (size - SMALLEST_NUMBER)
        words = ["boxes", "too long"] if judged and length > self._opens else ["boxes"]
        return [_Line(f"{length:,}", size), *(_Line(word, small_print) for word in words)]

    def _fits(self, ring: int, lines: list[_Line], zoom: float) -> bool:
        breath = 0.3 * (lines[0].size - SMALLEST_NUMBER)
        return bool(_reach(lines) + breath <= self._holes[ring] * zoom)

    def _place_beside(self, ring: int, taken: Numbers) -> Label | None:
        layout, length = self._layout, self._lengths[ring]
        growth = max(1, layout.pitch / ROOMY_PAIR) if length == 2 else 1
        lines = [_Line(f"{length:,} boxes", SMALLEST_NUMBER * growth)]
        lines += [_Line("too long", SMALLEST * growth)] if length > self._opens else []
        half = _half(lines)
        if length == 2 and disc_radius(layout.pitch) + 2 * half[1] < layout.radii[ring] + NODE * layout.pitch:
            # A pair lies side by side, which leaves room below it within its own circle.
            return Label(ring, layout.centres[ring] + (0, disc_radius(layout.pitch) + half[1]), lines)
        reaches = layout.radii + max(2, NODE * layout.pitch)
        ways = np.roll(compass(16), -4, axis=0)  # From below, which is taken if it is as good.
        middles = _beside(layout.centres[ring], ways, reaches[ring] + 2, half)
        others = np.delete(np.column_stack([layout.centres, reaches]), ring, axis=0)
        # Well away from other rings, so that it is plain whose it is.
        room = np.minimum(clearance(middles, half, np.concatenate([others, taken]), self._area), AMPLE_ROOM)
        return Label(ring, middles[room.argmax()], lines) if room.max() >= 2 else None

    def written(self, canvas: Canvas, judged: bool = True) -> list[Label]:
        """Returns the labels to draw, in pixels. Unless `judged`, none says that its ring is too long."""
        centres = self._layout.centres
        # Zooming in makes room in rings that had no label.
        roomy = self._holes[self._rings] * canvas.zoom > SMALLEST
        roomy &= canvas.shows(canvas.pixels(centres[self._rings]), 80)
        labels = []
        for ring in sorted({*self._rings[roomy][:MOST_LABELLED_MIDDLES].tolist(), *self._beside}):
            if self._fits(ring, self._lines(ring, self._largest), canvas.zoom):
                labels.append(Label(ring, canvas.pixels(centres[ring]), self._lines(ring, self._largest, judged)))
            elif beside := self._beside.get(ring):
                labels.append(Label(ring, canvas.pixels(beside.middle), beside.lines if judged else beside.lines[:1]))
        return labels

    def paint(self, canvas: Canvas, judged: bool) -> None:
        theme = canvas.theme
        for label in self.written(canvas, judged):
            is_too_long = judged and self._lengths[label.ring] > self._opens
            for (x, y), line in zip(label.line_middles().tolist(), label.lines, strict=True):
                is_number = line.words.replace(",", "").isdigit()
                colour = theme.ink if is_number else theme.muted
                canvas.text(x, y, line.words, line.size, theme.bad if is_too_long else colour, bold=is_number)
