"""Drawing cycles as rings: numbered boxes and arrows from close up, and plain lines from afar."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.model.batch import Numbers
from gui.common.canvas import Canvas, text_width
from gui.scenes.boxes.ring_layout import lay_out
from gui.scenes.boxes.ring_shapes import NODE
from gui.scenes.boxes.styles import BAD, LIT, Marking, inks, label_size

MOST_NODES = 1200  # Drawn one by one. Past this, a frame would take too long.
MOST_LABELLED_RINGS = 40


class _Label(NamedTuple):
    ring: int
    spot: Numbers | None  # Clear of everything, for a ring whose middle is taken or too small.
    middle_free: bool


def beside(spots: Numbers, ways: Numbers, gap: float, half: Numbers) -> Numbers:
    """The middles of labels that stand a gap away from these spots, in these directions."""
    return np.asarray(spots + ways * (gap + np.abs(ways) @ half)[:, None])


def clearance(middles: Numbers, half: Numbers, others: Numbers, edges: tuple[float, ...]) -> Numbers:
    """How far a label at each middle would be from the nearest other thing. It must stay within the edges."""
    gaps = np.hypot(*np.maximum(np.abs(middles[:, None] - others) - half, 0).transpose(2, 0, 1))
    inside = ((middles - half > edges[:2]) & (middles + half < edges[2:])).all(axis=1)
    return np.where(inside, gaps.min(axis=1, initial=np.inf), -np.inf)


def node_text_size(label: str, pitch: float) -> float:
    return label_size(label, 1.94 * NODE * pitch, 0.48 * pitch)


class Rings:
    """A slot is a box's place in the cycles laid end to end."""

    def __init__(self, boxes: Numbers, lengths: list[int], opens: int, area: tuple[float, float, float]) -> None:
        width, top, bottom = area
        layout = lay_out(lengths, width - 4, bottom - top - 4)
        self.boxes, self.lengths, self.pitch, self.holes = boxes, np.array(lengths), layout.pitch, layout.holes
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.ring_of_slot = np.repeat(np.arange(len(lengths)), lengths)
        self.slot_of = np.argsort(boxes)
        self.ring_of = self.ring_of_slot[self.slot_of]
        corner = np.array([2, top + 2])
        self.spots, self.centres = layout.places + corner, layout.centres + corner
        self.places: Numbers = self.spots[self.slot_of]
        self._area, self._opens = area, opens
        self._labels: list[_Label] = []
        labelled = min(MOST_LABELLED_RINGS, int((self.lengths > (2 if self.pitch > 12 else 0)).sum()))
        for ring in range(labelled if len(lengths) <= 200 else int(self.holes[0] > 20)):
            self._labels.append(self._label(ring))

    @property
    def lettering(self) -> Numbers:
        """Points that the rings' lengths are written over."""
        middles = [self.centres[one.ring] if one.middle_free or one.spot is None else one.spot for one in self._labels]
        spread: Numbers = np.reshape(middles, (-1, 1, 2)) + np.array([(-28, 0), (0, -8), (0, 8), (28, 0)])
        return spread.reshape(-1, 2)

    def path(self, box: int) -> Numbers:
        """The boxes of a cycle, starting from this one."""
        ring = self.ring_of[box]
        cycle = self.boxes[self.starts[ring] : self.starts[ring] + self.lengths[ring]]
        return np.roll(cycle, self.starts[ring] - self.slot_of[box])

    def _label(self, ring: int) -> _Label:
        centre, length = self.centres[ring], self.lengths[ring]
        hosts = bool((np.hypot(*(self.centres[ring + 1 :] - centre).T) < self.holes[ring]).any())
        words = len(f"{length:,}") + (10 if length > self._opens else 6) * hosts
        half = np.array([4.2 * words + 1, 8.0])
        # Beside each of some of its boxes, outside and then inside, starting from the upper right.
        slots = np.roll(np.arange(length), -length // 8)[:: max(1, length // 60)] + self.starts[ring]
        own = self.spots[slots]
        ways = (own - centre) / np.hypot(*(own - centre).T)[:, None]
        spots = np.concatenate([beside(own, way, NODE * self.pitch + 2, half) for way in (ways, -ways)[: 1 + hosts]])
        count = len(self.spots)
        sample = np.union1d(np.arange(0, count, max(1, count // 600)), np.arange(max(0, count - 200), count))
        taken = [label.spot for label in self._labels if label.spot is not None and self.holes[label.ring] < 12]
        others = np.concatenate([self.spots[sample[self.ring_of_slot[sample] != ring]], np.reshape(taken, (-1, 2))])
        width, top, bottom = self._area
        edges, radius = (0, top, width, bottom), NODE * self.pitch
        # Well away from other rings, so that it is plain whose it is.
        room = np.minimum(clearance(spots, half, others, edges) - radius, 40)
        room[clearance(spots, half, own, edges) < radius - 1] = -np.inf
        return _Label(ring, spots[room.argmax()] if room.max() > -2 else None, not hosts)

    def paint(self, canvas: Canvas, marking: Marking) -> None:
        pitch, spots = self.pitch * canvas.zoom, canvas.pixels(self.spots)
        styles = marking.styles[self.boxes]
        shown = np.flatnonzero(canvas.shows(spots, 1.5 * pitch + 6))
        if pitch >= 7 and len(shown) <= MOST_NODES:
            if pitch >= 13:
                self._arrows(canvas, spots, styles, shown, pitch)
            draw_nodes(canvas, self.boxes[shown], spots[shown], marking, pitch)
        else:
            self._outlines(canvas, spots, styles, shown, pitch)
        self._lengths(canvas, pitch)

    def _onward(self, slots: Numbers, by: int) -> Numbers:
        """The slots this far on, stopping at their ring's first."""
        rings = self.ring_of_slot[slots]
        return np.where(slots + by < self.starts[rings] + self.lengths[rings], slots + by, self.starts[rings])

    def _arrows(self, canvas: Canvas, spots: Numbers, styles: Numbers, shown: Numbers, pitch: float) -> None:
        radius, head, width = NODE * pitch, min(0.19 * pitch, 11), min(2.2, max(1, pitch / 26))
        sizes = self.lengths[self.ring_of_slot[shown]]
        for style in np.unique(styles[shown]):
            line, alike = inks(canvas.theme)[style].line, styles[shown] == style
            slots = shown[alike & (sizes > 1)]
            starts, ends = spots[slots], spots[self._onward(slots, 1)]
            along = (ends - starts) / np.hypot(*(ends - starts).T)[:, None]
            # A pair's two arrows would lie on top of each other.
            aside = (sizes[alike & (sizes > 1)] == 2)[:, None] * along[:, ::-1] * (1, -1) * 0.4 * radius
            tips = ends + aside - along * radius * np.where(aside.any(axis=1), 0.92, 1)[:, None]
            lone = spots[shown[alike & (sizes == 1)]]
            canvas.style(None, line, width)
            canvas.lines(starts + aside, tips - along * head / 2)
            for x, y in lone.tolist():
                canvas.circle(x, y - 1.2 * radius, 0.58 * radius)
            canvas.style(line)
            if pitch >= 18:
                for (x, y), (dx, dy) in zip(tips.tolist(), along.tolist(), strict=True):
                    canvas.arrowhead(x, y, math.atan2(dy, dx), head)
                for x, y in lone.tolist():
                    canvas.arrowhead(x + 0.5 * radius, y - 0.85 * radius, 0.52 * math.pi, head)

    def _outlines(self, canvas: Canvas, spots: Numbers, styles: Numbers, shown: Numbers, pitch: float) -> None:
        stride, rings = max(1, round(5 / pitch)), self.ring_of_slot[shown]
        tiny = self.lengths[rings] < max(4, 3 * stride)
        slots = shown[~tiny & ((shown - self.starts[rings]) % stride == 0)]
        specks = shown[tiny] if pitch > 1 else shown[tiny & (shown == self.starts[rings])]
        for style, ink in enumerate(inks(canvas.theme)):
            alike = slots[styles[slots] == style]
            canvas.style(None, ink.line, (5 if style % 3 == LIT else 2.5) if len(slots) < 3000 else 1)
            canvas.lines(spots[alike], spots[self._onward(alike, stride)])
            draw_dots(canvas, spots[specks[styles[specks] == style]], ink.line, pitch)

    def _lengths(self, canvas: Canvas, pitch: float) -> None:
        theme, text = canvas.theme, canvas.look.text
        centres = canvas.pixels(self.centres)
        roomy = np.flatnonzero((self.holes * canvas.zoom > 12) & canvas.shows(centres, 40))[:100]
        labels = {ring: _Label(ring, None, True) for ring in roomy.tolist()} | {one.ring: one for one in self._labels}
        for ring, spot, middle_free in labels.values():
            length, hole = int(self.lengths[ring]), self.holes[ring] * canvas.zoom
            too_long = length > self._opens and not canvas.look.hidden
            colour, number = theme.bad if too_long else theme.muted, f"{length:,}"
            size = label_size(number, 1.3 * hole, min(2 * text, max(text, 0.4 * hole)))
            if middle_free and size >= 10 and hole > 9:
                x, y = centres[ring]
                worded = too_long and 2 * hole > text_width("too long", text) + 1.5 * text
                canvas.text(x, y - worded * 0.6 * text, number, size, colour, too_long)
                if worded:
                    canvas.text(x, y + size / 2 + 0.2 * text, "too long", text, colour)
                elif too_long and hole > 2 * size:
                    canvas.mark(x, y + size, size * 0.4, False)
            elif spot is not None and (pitch < 13 or length > 2):
                x, y = canvas.pixels(spot)
                words = number if middle_free else f"{number}: too long" if too_long else f"{number} boxes"
                canvas.text(x, y, words, 13 if not middle_free else 11, colour, too_long)


def draw_nodes(
    canvas: Canvas, boxes: Numbers, spots: Numbers, marking: Marking, pitch: float, round_: float = 1
) -> None:
    """Numbered discs, which square off as `round_` falls to 0."""
    radius, styles = NODE * pitch, marking.styles[boxes]
    for style in np.unique(styles):
        ink, alike = inks(canvas.theme)[style], styles == style
        canvas.style(ink.fill, ink.line, min(2, max(1, pitch / 28)), marking.dashed and style // 3 == BAD)
        corner = radius * (0.2 + 0.8 * round_)
        for x, y in spots[alike].tolist():
            if round_ == 1:
                canvas.circle(x, y, radius)
            else:
                canvas.painter.drawRoundedRect(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), corner, corner)
        for box, (x, y) in zip(boxes[alike].tolist(), spots[alike].tolist(), strict=True):
            label = str(box + canvas.look.base)
            canvas.text(x, y, label, node_text_size(label, pitch), ink.text)


def draw_dots(canvas: Canvas, spots: Numbers, colour: str, pitch: float) -> None:
    if len(spots) <= MOST_NODES:
        canvas.style(colour)
        for x, y in spots.tolist():
            canvas.circle(x, y, max(1.8, min(4, NODE * pitch)))
        return
    # Wide or smoothed points are slow by the thousand, so larger dots are several single pixels.
    canvas.style(None, colour, 1)
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    x, y = np.ascontiguousarray(spots.T)
    for dx, dy in np.ndindex(*[max(1, min(4, round(pitch * 0.7)))] * 2):
        canvas.painter.drawPointsNp(x + dx, y + dy)
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
