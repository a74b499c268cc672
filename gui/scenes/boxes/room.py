"""Drawing the room: a grid of numbered boxes, whose lids open to show the slips."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from core.model.referee import Deal
from gui.common.canvas import Canvas, label_size
from gui.common.theme import Theme
from gui.scenes.boxes.grid import Grid
from gui.scenes.boxes.lettering import Area, draw_tags, half_tag, tag_size
from gui.scenes.boxes.marking import FAINT, GOOD, LIT, PLAIN, Marking, inks, strength_of, style_of

WIDEST_PITCH = 210
FEW = 20  # Among so few boxes, a short last row is most conspicuous.
DETAILED_PITCH = 24  # Closer together than this, boxes are plain squares.
NUMBERED_PITCH = 18  # From here up, those bear their numbers.
MOST_SQUARES = 2500  # Past this they are the pixels of an image.
TAGS_PITCH = 34  # Closer together than this, a tag would hide its box's number.
# A box with a tag is smaller and higher, so that the tag hangs within its place, clear of frames and arrows.
TAGGED_SIZE = 0.84
# Down from the middle of a place, in pitches.
TAGGED_MIDDLE = -0.125
HIGHEST_TAG, LOWEST_TAG = 0.23, 0.455
NUMBER_FOOT = 0.36
MARGIN = 4
# Of the colour of a box's line, which is already pale if faint. A square has no outline to dash, so the tones differ.
SQUARE_TINTS = {FAINT: 0.3, PLAIN: 0.3, LIT: 1}
GOOD_SQUARE_TINT = 0.62
SLIP_PAPER, SLIP_INK = "#fffdf5", "#1c2733"  # In both themes.
RUN_SQUARE = "#ebe8de"  # For white slips, where there is no outline to part them from the page.


class Paper(NamedTuple):
    """How the slips of one rising run look. No two differ by colour alone."""

    name: str
    fill: str
    ink: str
    corner: float = 0


PAPERS = (
    Paper("white", SLIP_PAPER, SLIP_INK),
    Paper("dark", "#3d2c80", SLIP_PAPER),
    Paper("pale, round", "#f5cf65", SLIP_INK, 0.42),
    Paper("dark, round", "#00785a", SLIP_PAPER, 0.42),
)


def _draw_box(canvas: Canvas, unit: float, style: int, lift: float, dashed: bool, paper: Paper) -> None:
    """Draws a box in units of half a pitch. The lid swings up from the back, and the slip rises in front of it."""
    theme = canvas.theme
    ink = inks(theme)[style]
    line_width = min(2, max(1, unit / 25)) / unit
    rim = 0.08  # The top of the box's front.

    lid_tint = 0.75 if strength_of(style) == LIT else 0.35
    canvas.style(theme.tint(ink.line, lid_tint), ink.line, line_width)
    if lift:
        _draw_lid(canvas, rim, height=0.64 * lift, lower_reach=0.8, upper_reach=0.88)
        canvas.style(paper.fill, theme.muted, 0.8 * line_width)
        slip_height = 0.86 * lift
        canvas.painter.drawRoundedRect(QRectF(-0.62, rim - slip_height, 1.24, slip_height), paper.corner, paper.corner)
    else:
        _draw_lid(canvas, rim, height=0.4, lower_reach=0.86, upper_reach=0.66)

    canvas.style(ink.fill, ink.line, line_width, dashed)
    canvas.painter.drawRect(QRectF(-0.8, rim, 1.6, 0.8))


def _draw_lid(canvas: Canvas, rim: float, height: float, lower_reach: float, upper_reach: float) -> None:
    """Draws a trapezium on the rim, whose edges reach this far to each side."""
    top = rim - height
    canvas.polygon((-lower_reach, rim), (lower_reach, rim), (upper_reach, top), (-upper_reach, top))


def _lift(marking: Marking, box: int, settled: float) -> float:
    """Returns how far a box's lid is up, from 0 to 1."""
    if not marking.open[box]:
        return 0
    return settled if box == marking.latest else 1


def _best_columns(count: int, width: float, height: float) -> tuple[int, float]:
    """Returns how many columns the boxes stand in, and their pitch."""

    def pitch(columns: int) -> float:
        return min(WIDEST_PITCH, (width - 2 * MARGIN) / columns, (height - 2 * MARGIN) / math.ceil(count / columns))

    def merit(columns: int) -> tuple[float, int]:
        # Full rows, and tens above all, make a box easy to find, and are worth a little size.
        worth = 1.0
        if count % columns == 0:
            worth += 0.4 if count <= FEW else 0.1
        if columns % 10 == 0:
            worth += 0.12
        return pitch(columns) * worth, columns

    same_shape = math.ceil(math.sqrt(count * width / height))
    fewest = max(1, same_shape - 12)
    most = min(count, same_shape + 12)
    best = max(range(fewest, most + 1), key=merit)
    return best, pitch(best)


def _square_fills(theme: Theme) -> list[str]:
    """Returns the fill of each style, for boxes that are plain squares."""
    fills = [theme.tint(ink.line, SQUARE_TINTS[strength_of(style)]) for style, ink in enumerate(inks(theme))]
    fills[style_of(GOOD, PLAIN)] = theme.tint(theme.good, GOOD_SQUARE_TINT)
    return fills


class _Tag(NamedTuple):
    """Where a tag hangs, in pixels down from the middle of its box's place."""

    middle: float
    foot: float
    lettering: float


def _tag_at(pitch: float) -> _Tag:
    lettering = max(0.8 * tag_size(pitch), 0.12 * pitch)
    _, half_height = half_tag(1, lettering).tolist()
    foot = min(HIGHEST_TAG * pitch + 2 * half_height, LOWEST_TAG * pitch)
    return _Tag(foot - half_height, foot, lettering)


def _tags(marking: Marking, pitch: float) -> Numbers | None:
    return marking.labels if pitch >= TAGS_PITCH else None


class Room:
    def __init__(self, slips: Deal, area: Area) -> None:
        count = len(slips)
        self.slips = np.array(slips)
        self.columns, self.pitch = _best_columns(count, area.width, area.height)
        middle = np.add(area[:2], area[2:]) / 2
        corner = middle - self.pitch * np.array([self.columns, math.ceil(count / self.columns)]) / 2
        self._grid = Grid(count, self.columns, corner, cell=np.full(2, self.pitch))
        self.places = self._grid.places

    def paint(self, canvas: Canvas, marking: Marking, settled: float) -> None:
        pitch = self.pitch * canvas.zoom
        shown = self._grid.shown(canvas)
        if pitch < DETAILED_PITCH:
            self._paint_squares(canvas, marking, shown, pitch)
            return
        spots = canvas.pixels(self.places[shown])
        tags = _tags(marking, pitch)
        size, drop = (pitch, 0) if tags is None else (TAGGED_SIZE * pitch, TAGGED_MIDDLE * pitch)
        for box, (x, y) in zip(shown.tolist(), spots.tolist(), strict=True):
            self._paint_box(canvas, marking, box, x, y + drop, size, _lift(marking, box, settled))
        if tags is not None:
            tag = _tag_at(pitch)
            draw_tags(canvas, spots + np.array([0, tag.middle]), tags[shown], tag.lettering)

    def note_drop(self, canvas: Canvas, marking: Marking) -> float:
        """Returns how many pixels below the middle of its place a box's note may start, and hide no number."""
        pitch = self.pitch * canvas.zoom
        if pitch < DETAILED_PITCH:
            return max(0.5 * pitch, 4)
        return NUMBER_FOOT * pitch if _tags(marking, pitch) is None else _tag_at(pitch).foot

    def _paint_box(
        self, canvas: Canvas, marking: Marking, box: int, x: float, y: float, pitch: float, lift: float
    ) -> None:
        style = int(marking.styles[box])
        coarse_lift = round(float(lift), 1)  # So that a few stamps serve for the whole movement.
        paper = PAPERS[0 if marking.runs is None else marking.runs[self.slips[box]]]
        canvas.stamp(_draw_box, x, y, pitch / 2, style, coarse_lift, marking.dashes(style), paper)
        largest_text = 0.28 * pitch
        if lift > 0.8:
            slip = canvas.number(int(self.slips[box]))
            size = label_size(slip, 0.52 * pitch, largest_text)
            canvas.text(x, y - 0.17 * pitch, slip, size, paper.ink, bold=True)
        label = canvas.number(box)
        size = label_size(label, 0.72 * pitch, largest_text)
        canvas.text(x, y + 0.24 * pitch, label, size, inks(canvas.theme)[style].text)

    def _paint_squares(self, canvas: Canvas, marking: Marking, shown: Numbers, pitch: float) -> None:
        """Draws boxes too small for lids. Any rising runs colour them, unless a search or a cycle is picked out."""
        fills = _square_fills(canvas.theme)
        texts = [ink.text for ink in inks(canvas.theme)]
        kinds = marking.styles
        picks_out = marking.first is not None or marking.latest is not None or (strength_of(kinds) == FAINT).any()
        if marking.runs is not None and marking.open.all() and not picks_out:
            fills, texts = [RUN_SQUARE, *(paper.fill for paper in PAPERS[1:])], [paper.ink for paper in PAPERS]
            kinds = marking.runs[self.slips]
        if len(shown) > MOST_SQUARES:
            self._grid.paint_as_image(canvas, fills, kinds)
            return
        spots, side = canvas.pixels(self.places[shown]), 0.84 * pitch
        for kind in set(kinds[shown].tolist()):
            corners = spots[kinds[shown] == kind] - side / 2
            canvas.style(fills[kind])
            canvas.painter.drawRects([QRectF(x, y, side, side) for x, y in corners.tolist()])
        if pitch >= NUMBERED_PITCH:
            for box, (x, y) in zip(shown.tolist(), spots.tolist(), strict=True):
                label = canvas.number(box)
                canvas.text(x, y, label, label_size(label, 0.8 * pitch, 0.45 * pitch), texts[kinds[box]])
