"""Draws cycles as rings: numbered boxes and arrows from close up, plain lines from afar, and a deal in miniature."""

import math
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.model.batch import Numbers
from core.model.referee import Record
from core.puzzles.boxes.rules import after_spy, cycles
from gui.common.canvas import SMALLEST_TEXT, Canvas, by_digits, label_size
from gui.scenes.boxes.lettering import Area, RingLabels, RingTags, discs
from gui.scenes.boxes.marking import BAD, GOOD, LIT, NEUTRAL, PLAIN, Inks, Marking, inks, strength_of, style_of, tone_of
from gui.scenes.boxes.ring_layout import lay_out
from gui.scenes.boxes.ring_packing import NODE, disc_radius

MOST_NODES = 1200  # Drawn one by one. Past this, a frame would take too long.
MOST_WIDE_SEGMENTS = 3000  # Past this, outlines are a pixel wide, which is quicker.
FEWEST_SEGMENTS = 10  # With fewer, a ring's outline has corners.
MOST_WASHED, MOST_WASH_CORNERS = 30, 200
WASH = 0.07  # The tint inside a ring.

# In pixels.
MARGIN = 2
NODES_PITCH = 7  # From here up, boxes are discs.
ARROWS_PITCH = 12  # Below the narrowest at which a ring is wound, which could not be followed without them.
READABLE_TEXT = 10
TAGS_MARGIN = 9
LARGEST_HEAD = 15
COARSE_CELL = 3  # Distant boxes within one such square count as one obstacle.
SEGMENT = 5  # How long the straight pieces of an outline should be.


def node_text_size(label: str, pitch: float) -> float:
    """Returns the size of a box's number. One too small to read stretches its disc, as far as there is room."""
    radius = disc_radius(pitch)
    stretched = label_size(label, 1.94 * NODE * pitch, min(READABLE_TEXT, 1.3 * radius))
    return max(stretched, label_size(label, 1.94 * radius, 1.3 * radius))


class Rings:
    """The cycles' view of the boxes. A slot is a box's place in the cycles laid end to end."""

    def __init__(self, boxes: Numbers, lengths: list[int], opens: int, area: Area, labels: Numbers | None) -> None:
        """Lays the rings out. `labels` are the boxes' secret ones, if they have any."""
        margin = MARGIN if labels is None else TAGS_MARGIN
        layout = lay_out(lengths, area.width - 2 * margin, area.height - 2 * margin)
        layout = layout.moved(area.left + margin, area.top + margin)
        self.pitch = layout.pitch
        self.any_is_wavy = bool(layout.wavy.any())
        # By ring.
        self.lengths = np.array(lengths)
        self.starts = np.cumsum(self.lengths) - self.lengths
        # By slot.
        self.boxes = boxes
        self.spots = layout.places
        self.ring_of_slot = np.repeat(np.arange(len(lengths)), lengths)
        # By box.
        self.slot_of = np.argsort(boxes)
        self.ring_of = self.ring_of_slot[self.slot_of]
        self.places: Numbers = self.spots[self.slot_of]

        self._tags = None
        tags = np.empty((0, 3))
        if labels is not None:
            slots = np.arange(len(boxes))
            outwards = self.spots - layout.centres[self.ring_of_slot]
            self._tags = RingTags(labels[boxes], self.spots, outwards / np.hypot(*outwards.T)[:, None], self.pitch)
            self._tags.turn_clear_of(self._boxes_and_arrows(self.spots, slots, self.pitch), area)
            tags = self._tags.obstacles(self.spots, slots, self.pitch)
        self._labels = RingLabels(layout, self.lengths, opens, area, tags)

    def path(self, box: int) -> Numbers:
        """Returns the boxes of a cycle, starting from this one."""
        ring = self.ring_of[box]
        start = self.starts[ring]
        cycle = self.boxes[start : start + self.lengths[ring]]
        return np.roll(cycle, start - self.slot_of[box])

    def paint(self, canvas: Canvas, marking: Marking) -> None:
        pitch = self.pitch * canvas.zoom
        spots = canvas.pixels(self.spots)
        shown = np.flatnonzero(canvas.shows(spots, 1.5 * pitch + 6))
        self._paint_insides(canvas, spots, marking)
        if pitch >= NODES_PITCH and len(shown) <= MOST_NODES:
            if pitch >= ARROWS_PITCH:
                self._paint_arrows(canvas, canvas.as_stamped(spots), marking.styles[self.boxes], shown, pitch)
            else:  # With no room for heads, lines still show which boxes are neighbours.
                canvas.style(None, canvas.theme.ink, canvas.hairline)
                canvas.lines(spots[shown], spots[self._onward(shown, 1)])
            draw_nodes(canvas, self.boxes[shown], spots[shown], marking, pitch)
            if self._tags:
                self._tags.paint(canvas, spots[shown], shown, pitch)
        else:
            self._paint_outlines(canvas, spots, marking, shown, pitch)
        self._labels.paint(canvas, marking.judged)

    def _paint_insides(self, canvas: Canvas, spots: Numbers, marking: Marking) -> None:
        """Washes the inside of the longer rings, so that each reads as one closed loop however it winds."""
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # The ring covers the edge.
        for start, length in zip(self.starts[:MOST_WASHED].tolist(), self.lengths[:MOST_WASHED].tolist(), strict=True):
            corners = slice(start, start + length, 1 + length // MOST_WASH_CORNERS)
            styles = marking.styles[self.boxes[corners]]
            if length > 2:
                is_one_tone = tone_of(styles.min()) == tone_of(styles.max())
                style = styles.min() if is_one_tone else style_of(NEUTRAL, PLAIN)
                canvas.style(canvas.theme.tint(inks(canvas.theme)[style].line, WASH))
                canvas.polygon(*spots[corners].tolist())
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def obstacles(self, canvas: Canvas) -> Numbers:
        """Returns discs that cover all that is painted, in pixels."""
        pitch = self.pitch * canvas.zoom
        spots = canvas.pixels(self.spots)
        shown = np.flatnonzero(canvas.shows(spots, 1.5 * pitch + 6))
        found = [label.obstacles() for label in self._labels.written(canvas)]
        if pitch < NODES_PITCH:
            return np.concatenate([*found, discs(_thinned(spots[shown]), 1.5 * COARSE_CELL)])
        if self._tags:
            found.append(self._tags.obstacles(spots[shown], shown, pitch))
        return np.concatenate([*found, self._boxes_and_arrows(spots, shown, pitch)])

    def _boxes_and_arrows(self, spots: Numbers, slots: Numbers, pitch: float) -> Numbers:
        radius = disc_radius(pitch)
        onward = self._onward(slots, 1)
        arrows = (spots[slots] + spots[onward]) / 2
        arrows[onward == slots] -= (0, 1.2 * radius)
        return np.concatenate([discs(spots[slots], radius + 1), discs(arrows, 0.6 * radius)])

    def _onward(self, slots: Numbers, by: int | Numbers) -> Numbers:
        """Returns the slots this far on, stopping at their ring's first."""
        rings = self.ring_of_slot[slots]
        starts = self.starts[rings]
        return np.where(slots + by < starts + self.lengths[rings], slots + by, starts)

    def _paint_arrows(self, canvas: Canvas, spots: Numbers, styles: Numbers, shown: Numbers, pitch: float) -> None:
        for style in np.unique(styles[shown]):
            alike = shown[styles[shown] == style]
            lengths = self.lengths[self.ring_of_slot[alike]]
            slots = alike[lengths > 1]
            _draw_arrows(
                canvas,
                starts=spots[slots],
                ends=spots[self._onward(slots, 1)],
                paired=lengths[lengths > 1] == 2,
                lone=spots[alike[lengths == 1]],
                # Between filled boxes, an arrow of their own colour would be lost.
                colour=canvas.theme.ink if strength_of(style) == LIT else inks(canvas.theme)[style].line,
                pitch=pitch,
            )

    def _is_corner(self, strides: Numbers) -> Numbers:
        """Returns a mask of the slots that an outline passes through, given each ring's stride."""
        is_corner = np.repeat(strides == 1, self.lengths)
        for ring in np.flatnonzero(strides > 1).tolist():
            start = self.starts[ring]
            is_corner[start : start + self.lengths[ring] : strides[ring]] = True
        return is_corner

    def _paint_outlines(self, canvas: Canvas, spots: Numbers, marking: Marking, shown: Numbers, pitch: float) -> None:
        """Draws a line through every few boxes of each ring, or dots for a ring too small to have a shape."""
        styles = marking.styles[self.boxes]
        stride = max(1, round(SEGMENT / pitch))
        rings = self.ring_of_slot[shown]
        tiny = (self.lengths < max(4, 3 * stride))[rings]
        strides = np.clip(self.lengths // FEWEST_SEGMENTS, 1, stride)
        corners = shown[~tiny & self._is_corner(strides)[shown]]
        dots = shown[tiny] if pitch > 1 else shown[tiny & (shown == self.starts[rings])]
        for style in np.union1d(styles[corners], np.flatnonzero(np.bincount(styles[dots]))).tolist():
            ink = inks(canvas.theme)[style]
            alike = corners[styles[corners] == style]
            # Its pieces are too short to dash, so pale ones make the gaps.
            colour = canvas.theme.tint(ink.line, 0.4) if marking.dashes(style) else ink.line
            canvas.style(None, colour, _outline_width(style, len(corners)))
            canvas.lines(spots[alike], spots[self._onward(alike, strides[self.ring_of_slot[alike]])])
            draw_dots(canvas, spots[dots[styles[dots] == style]], colour, pitch)


def _thinned(spots: Numbers) -> Numbers:
    """Returns the middle of each small square that holds any of these."""
    if not len(spots):
        return spots
    columns, rows = np.floor(spots.T / COARSE_CELL).astype(int)
    left, top = columns.min(), rows.min()
    taken = np.zeros((columns.max() - left + 1, rows.max() - top + 1), bool)
    taken[columns - left, rows - top] = True
    return np.asarray((np.argwhere(taken) + np.array([left, top]) + 0.5) * COARSE_CELL)


def _outline_width(style: int, segments: int) -> float:
    if segments >= MOST_WIDE_SEGMENTS:
        return 1
    return 5 if strength_of(style) == LIT else 2.5


def _draw_arrows(
    canvas: Canvas, starts: Numbers, ends: Numbers, paired: Numbers, lone: Numbers, colour: str, pitch: float
) -> None:
    """Draws arrows from box to box, and a loop above each `lone` box. `paired` marks those in rings of two."""
    radius = disc_radius(pitch)
    head = min(0.39 * pitch, 6.5 + 0.08 * pitch, LARGEST_HEAD)  # Where boxes are close, it fills the gap between them.
    along = (ends - starts) / np.hypot(*(ends - starts).T)[:, None]
    leftwards = along[:, ::-1] * (1, -1)
    # A pair's two arrows would lie on top of each other. Moved aside, they meet their discs further in.
    aside = np.where(paired[:, None], leftwards * 0.5 * radius, 0)
    stop_short = np.where(paired[:, None], 0.87, 1)
    tips = ends + aside - along * radius * stop_short

    canvas.style(None, colour, min(2.2, max(1, pitch / 26)))
    canvas.lines(starts + aside + along * 0.8 * radius, tips - along * head / 2)
    for x, y in lone.tolist():
        canvas.circle(x, y - 1.2 * radius, 0.58 * radius)

    canvas.style(colour)
    canvas.arrowheads(tips, along * np.where(paired[:, None], 0.75 * head, head))
    for x, y in lone.tolist():
        canvas.arrowhead(x + 0.5 * radius, y - 0.85 * radius, 0.52 * math.pi, min(head, 0.62 * radius))


def draw_nodes(
    canvas: Canvas, boxes: Numbers, spots: Numbers, marking: Marking, pitch: float, roundness: float = 1
) -> None:
    """Draws numbered discs, which square off as `roundness` falls to 0."""
    radius = disc_radius(pitch)
    line_width = min(2, max(1, pitch / 28))
    styles, numbers = marking.styles[boxes], boxes + canvas.look.base
    stamped = pitch >= ARROWS_PITCH  # On whole pixels, a ring of smaller discs would look ragged.
    in_transit = 0 < roundness < 1
    spots = canvas.as_stamped(spots) if stamped else spots
    for label, as_long in by_digits(numbers):
        size = node_text_size(label, pitch)
        if len(label) > len(str(len(marking.styles) - 1)):  # Box 100 alone has a third digit, and stretches to keep it.
            size = max(size, min(SMALLEST_TEXT, node_text_size(label[1:], pitch)))
        across = max(radius, 0.319 * len(label) * size)
        for style in set(styles[as_long].tolist()):
            alike, ink = as_long & (styles == style), inks(canvas.theme)[style]
            disc = _Disc(across, radius, roundness, ink, line_width, marking.dashes(style))
            batches = np.flatnonzero(alike)[:, np.newaxis] if stamped and in_transit else [alike]
            for batch in batches:  # Those that pass over others must cover their numbers too.
                if stamped:
                    for x, y in spots[batch].tolist():
                        canvas.stamp(_draw_stamp, x, y, across + line_width, disc)
                else:
                    disc.draw(canvas, spots[batch])
                canvas.numbers(spots[batch], numbers[batch], size, ink.text)


class _Disc(NamedTuple):
    """The shape of a box on a ring, in pixels."""

    half_width: float
    half_height: float
    roundness: float
    ink: Inks
    line_width: float
    dashed: bool

    def draw(self, canvas: Canvas, spots: Numbers) -> None:
        across, down = self.half_width, self.half_height
        corner = down * (0.2 + 0.8 * self.roundness)
        canvas.style(self.ink.fill, self.ink.line, self.line_width, self.dashed)
        for x, y in spots.tolist():
            outline = QRectF(x - across, y - down, 2 * across, 2 * down)
            if self.roundness == 1:
                canvas.painter.drawEllipse(outline)
            else:
                canvas.painter.drawRoundedRect(outline, corner, corner)


def _draw_stamp(canvas: Canvas, unit: float, disc: _Disc) -> None:
    canvas.painter.scale(1 / unit, 1 / unit)
    disc.draw(canvas, np.zeros((1, 2)))


def draw_dots(canvas: Canvas, spots: Numbers, colour: str, pitch: float) -> None:
    if len(spots) <= MOST_NODES:
        radius = max(1.8, min(4, NODE * pitch))
        canvas.style(colour)
        for x, y in spots.tolist():
            canvas.circle(x, y, radius)
        return
    # Wide or smoothed points are slow by the thousand, so larger dots are several single pixels.
    side = max(1, min(4, round(pitch * 0.7)))
    canvas.style(None, colour, 1)
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    x, y = np.ascontiguousarray(spots.T)
    for dx, dy in np.ndindex(side, side):
        canvas.painter.drawPointsNp(x + dx, y + dy)
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def draw_miniature(canvas: Canvas, square: QRectF, record: Record[Any]) -> None:
    """Draws a few boxes round a circle, cycle by cycle, so that no two arrows cross."""
    rings = cycles(after_spy(record.rules, record.deal))
    boxes = [box for ring in rings for box in ring]
    radius = square.width() * (0.135 if len(boxes) <= 4 else 0.12)
    places = dict(zip(boxes, _corners(square, len(boxes), radius), strict=True))
    theme = canvas.theme
    colours = [theme.good if succeeded else theme.bad for succeeded in record.succeeded]
    for ring in rings:
        if len(ring) > 1:
            for box, following in zip(ring, [*ring[1:], ring[0]], strict=True):
                _draw_small_arrow(canvas, places[box], places[following], radius, colours[box], two_way=len(ring) == 2)
    for box, (x, y) in places.items():
        ink = inks(theme)[style_of(GOOD if record.succeeded[box] else BAD, PLAIN)]
        canvas.style(ink.fill, ink.line, max(0.8, radius / 10))
        canvas.circle(x, y, radius)
        canvas.text(x, y, canvas.number(box), 1.4 * radius, theme.ink)


def _corners(square: QRectF, count: int, radius: float) -> Numbers:
    """Returns places clockwise, with a level side at the top, and as far apart as the square allows."""
    angles = math.tau * (np.arange(count) - 0.5) / count
    corners = np.column_stack([np.sin(angles), -np.cos(angles)])
    corners -= (corners.min(axis=0) + corners.max(axis=0)) / 2
    reach = square.width() / 2 - 1.4 * radius
    scale = reach / np.abs(corners).max() if count > 1 else 0
    return np.asarray(corners * scale + square.center().toTuple())


def _draw_small_arrow(canvas: Canvas, start: Numbers, end: Numbers, radius: float, colour: str, two_way: bool) -> None:
    along = (end - start) / math.dist(start, end)
    aside = np.array([along[1], -along[0]]) * (0.42 * radius if two_way else 0)
    tail = start + along * radius + aside
    tip = end - along * radius + aside
    head = 0.62 * radius
    canvas.style(None, colour, max(0.8, radius / 9))
    canvas.line(*tail, *(tip - along * head / 2))
    canvas.style(colour)
    canvas.arrowhead(tip[0], tip[1], math.atan2(along[1], along[0]), head)
