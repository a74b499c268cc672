"""Drawing cycles as rings: numbered boxes and arrows from close up, and plain lines from afar."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.model.batch import Numbers
from gui.common.canvas import Canvas, label_size
from gui.scenes.boxes.ring_labels import ARROWS_PITCH, RingLabels
from gui.scenes.boxes.ring_layout import lay_out
from gui.scenes.boxes.ring_shapes import NODE
from gui.scenes.boxes.styles import LIT, Marking, inks, strength_of

MOST_NODES = 1200  # Drawn one by one. Past this, a frame would take too long.
MOST_WIDE_SEGMENTS = 3000  # Past this, outlines are a pixel wide, which is quicker.

# In pixels.
MARGIN = 2
NODES_PITCH = 7  # From here up, boxes are discs.
ARROWHEADS_PITCH = 18
SEGMENT = 5  # How long the straight pieces of an outline should be.


def node_text_size(label: str, pitch: float) -> float:
    return label_size(label, 1.94 * NODE * pitch, 0.48 * pitch)


class Rings:
    """A slot is a box's place in the cycles laid end to end."""

    def __init__(self, boxes: Numbers, lengths: list[int], opens: int, area: tuple[float, float, float]) -> None:
        width, top, bottom = area
        layout = lay_out(lengths, width - 2 * MARGIN, bottom - top - 2 * MARGIN).moved(MARGIN, top + MARGIN)
        self.pitch = layout.pitch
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

        self._labels = RingLabels(layout, self.lengths, opens, edges=(0, top, width, bottom))

    @property
    def lettering(self) -> Numbers:
        """Points that the rings' lengths are written over."""
        return self._labels.lettering

    def path(self, box: int) -> Numbers:
        """The boxes of a cycle, starting from this one."""
        ring = self.ring_of[box]
        start = self.starts[ring]
        cycle = self.boxes[start : start + self.lengths[ring]]
        return np.roll(cycle, start - self.slot_of[box])

    def paint(self, canvas: Canvas, marking: Marking) -> None:
        pitch = self.pitch * canvas.zoom
        spots = canvas.pixels(self.spots)
        styles = marking.styles[self.boxes]
        shown = np.flatnonzero(canvas.shows(spots, 1.5 * pitch + 6))
        if pitch >= NODES_PITCH and len(shown) <= MOST_NODES:
            if pitch >= ARROWS_PITCH:
                self._paint_arrows(canvas, spots, styles, shown, pitch)
            draw_nodes(canvas, self.boxes[shown], spots[shown], marking, pitch)
        else:
            self._paint_outlines(canvas, spots, styles, shown, pitch)
        self._labels.paint(canvas)

    def _onward(self, slots: Numbers, by: int) -> Numbers:
        """The slots this far on, stopping at their ring's first."""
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
                colour=inks(canvas.theme)[style].line,
                pitch=pitch,
            )

    def _paint_outlines(self, canvas: Canvas, spots: Numbers, styles: Numbers, shown: Numbers, pitch: float) -> None:
        """A line through every few boxes of each ring, or dots for a ring too small to have a shape."""
        stride = max(1, round(SEGMENT / pitch))
        rings = self.ring_of_slot[shown]
        steps_round = shown - self.starts[rings]
        tiny = self.lengths[rings] < max(4, 3 * stride)
        corners = shown[~tiny & (steps_round % stride == 0)]
        dots = shown[tiny] if pitch > 1 else shown[tiny & (steps_round == 0)]
        for style, ink in enumerate(inks(canvas.theme)):
            alike = corners[styles[corners] == style]
            canvas.style(None, ink.line, _outline_width(style, len(corners)))
            canvas.lines(spots[alike], spots[self._onward(alike, stride)])
            draw_dots(canvas, spots[dots[styles[dots] == style]], ink.line, pitch)


def _outline_width(style: int, segments: int) -> float:
    if segments >= MOST_WIDE_SEGMENTS:
        return 1
    return 5 if strength_of(style) == LIT else 2.5


def _draw_arrows(
    canvas: Canvas, starts: Numbers, ends: Numbers, paired: Numbers, lone: Numbers, colour: str, pitch: float
) -> None:
    """From box to box, and in a loop above each `lone` box. `paired` says which arrows are in rings of two."""
    radius = NODE * pitch
    head = min(0.19 * pitch, 11)
    along = (ends - starts) / np.hypot(*(ends - starts).T)[:, None]
    leftwards = along[:, ::-1] * (1, -1)
    # A pair's two arrows would lie on top of each other. Moved aside, they meet their discs further in.
    aside = np.where(paired[:, None], leftwards * 0.4 * radius, 0)
    stop_short = np.where(paired[:, None], 0.92, 1)
    tips = ends + aside - along * radius * stop_short

    canvas.style(None, colour, min(2.2, max(1, pitch / 26)))
    canvas.lines(starts + aside, tips - along * head / 2)
    for x, y in lone.tolist():
        canvas.circle(x, y - 1.2 * radius, 0.58 * radius)

    canvas.style(colour)
    if pitch >= ARROWHEADS_PITCH:
        for (x, y), (dx, dy) in zip(tips.tolist(), along.tolist(), strict=True):
            canvas.arrowhead(x, y, math.atan2(dy, dx), head)
        for x, y in lone.tolist():
            canvas.arrowhead(x + 0.5 * radius, y - 0.85 * radius, 0.52 * math.pi, head)


def draw_nodes(
    canvas: Canvas, boxes: Numbers, spots: Numbers, marking: Marking, pitch: float, round_: float = 1
) -> None:
    """Numbered discs, which square off as `round_` falls to 0."""
    radius = NODE * pitch
    corner = radius * (0.2 + 0.8 * round_)
    line_width = min(2, max(1, pitch / 28))
    styles = marking.styles[boxes]
    for style in np.unique(styles):
        ink = inks(canvas.theme)[style]
        alike = styles == style
        canvas.style(ink.fill, ink.line, line_width, marking.dashes(style))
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
