"""Draws a clock and its legend: the hats as a spiral, the hand at their sum, and the gap or the hours' owners.

The face and the legend share their marks. A mark's `radius` is half of its height, in pixels.
"""

import functools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from core.model.batch import Numbers
from core.puzzles.hat_games.story import Clock, Step
from gui.common.canvas import SMALLEST_TEXT, Canvas, label_size, pen, text_width, wrapped
from gui.scenes.hats.people import BUBBLE_WIDTH, DARK_INK, SKINS, bubble_shape, hat_colours


class Hour(Enum):
    PLAIN = auto()
    REACHED = auto()  # Solid.
    AIMED_AT = auto()  # Ringed.
    BOTH = auto()


def _draw_hour(canvas: Canvas, x: float, y: float, radius: float, hour: int, kind: Hour) -> None:
    theme = canvas.theme
    solid, ringed = kind in (Hour.REACHED, Hour.BOTH), kind in (Hour.AIMED_AT, Hour.BOTH)
    if ringed:
        canvas.style(theme.paper, theme.good, 0.16 * radius)
        canvas.circle(x, y, 1.24 * radius)
    canvas.style(theme.ink if solid else theme.paper, theme.good if ringed else theme.muted)
    canvas.circle(x, y, radius)
    size = label_size(str(hour), 1.6 * radius, 1.15 * radius)
    canvas.text(x, y, str(hour), size, theme.paper if solid else theme.ink, bold=True)


def _draw_speech(canvas: Canvas, x: float, y: float, radius: float, colour: int) -> None:
    """Draws a call that was heard. It is edged with paper, or its tail would be lost on a band of its colour."""
    fill, ink = hat_colours(colour)
    unit = 5.8 * radius
    with canvas.placed(x, y, unit) as painter:
        for edge, width in ((canvas.theme.paper, 4), (canvas.theme.ink, 1)):
            canvas.style(fill, edge, width / unit)
            painter.drawPath(bubble_shape(False, BUBBLE_WIDTH))
    canvas.text(x, y, str(colour), label_size(str(colour), 2.1 * radius, 1.3 * radius), ink, bold=True)


def _draw_call(canvas: Canvas, x: float, y: float, radius: float, colour: int, sign: str = "") -> None:
    fill, ink = hat_colours(colour)
    text = f"{sign}{colour}"
    half = (1.35 if sign else 1.15) * radius
    canvas.style(fill, canvas.theme.ink)
    canvas.rounded(x, y, 2 * half, 2 * radius, 0.6 * radius)
    canvas.text(x, y, text, label_size(text, 1.65 * half, 1.25 * radius), ink, bold=True)


def _draw_owner(
    canvas: Canvas, x: float, y: float, radius: float, label: str, prisoner: int, lit: bool = False
) -> None:
    """Draws a head, over a shirt that bears the label."""
    theme = canvas.theme
    size = min(0.8 * radius, label_size(label or "0", 2.2 * radius, radius))
    half = max(0.72 * radius, text_width(label, size, lit) / 2 + 0.15 * radius)
    canvas.style(theme.good if lit else "#f4f6f8", theme.muted)
    canvas.painter.drawRoundedRect(QRectF(x - half, y - 0.1 * radius, 2 * half, 1.1 * radius), radius / 3, radius / 3)
    canvas.style(SKINS[prisoner % len(SKINS)], theme.muted)
    canvas.circle(x, y - 0.54 * radius, 0.44 * radius)
    canvas.text(x, y + 0.47 * radius, label, size, theme.paper if lit else DARK_INK, bold=lit)


# Distances from the middle, as shares of half the dial's width.
HUB = 0.12
SPIRAL_START, SPIRAL_END = 0.21, 0.58
RIM = 0.73
OUTSIDE = 0.91
HOUR_RADIUS = 0.075
SMALL_HOUR = 9  # Pixels. Three digits need this radius.
SMALL_HAT = 6  # Likewise, for one digit.
FACE_SHADE = 0.22  # Enough for a white stretch to stand out.
MOST_HOURS_DRAWN = 24  # With more, only some are numbered.
MOST_STEPS, MOST_LAPS = 16, 6
CROWDED_LAPS = 3  # For the end of a sum that is too long to draw.


def _drawn_part(clock: Clock) -> Clock:
    """Returns all of a short sum, and the end of a long one."""
    if len(clock.steps) <= MOST_STEPS and clock.total <= MOST_LAPS * clock.hours:
        return clock
    part = clock.last(MOST_STEPS)
    while part.total - part.start > CROWDED_LAPS * clock.hours:
        part = part.last(len(part.steps) - 1)
    return part


class Dial:
    def __init__(self, canvas: Canvas, area: QRectF, clock: Clock) -> None:
        self.canvas, self.theme = canvas, canvas.theme
        self.clock = _drawn_part(clock)
        self.middle = np.array([area.center().x(), area.center().y()])
        self.radius = area.width() / 2
        self._marks: list[Numbers] = []  # Where steps have been labelled.

    def at(self, hour: float | Numbers, out: float | Numbers) -> Numbers:
        """Returns the point at an hour and a share of the way out, or one point for each of many hours."""
        angle = 2 * np.pi * np.asarray(hour) / self.clock.hours
        direction = np.stack([np.sin(angle), -np.cos(angle)], axis=-1)
        return np.asarray(self.middle + direction * np.asarray(out)[..., None] * self.radius)

    def draw(self) -> None:
        clock = self.clock
        self._draw_face()
        if clock.adding:
            self._draw_hand()
            self._draw_spiral()
        if clock.aim is not None and clock.guess is not None:
            self._draw_gap(clock.guess)
        if clock.owners:
            self._draw_owners(clock.owners)
        self._draw_hours()

    # The face.

    def _numbered_hours(self) -> range:
        hours = self.clock.hours
        if hours <= MOST_HOURS_DRAWN:
            return range(hours)
        every = next(one for one in (5, 10, 20, 25, 50, 100) if hours <= 12 * one)
        return range(0, hours - every // 2, every)

    def _draw_face(self) -> None:
        canvas, theme = self.canvas, self.theme
        canvas.style(theme.tint(theme.muted, FACE_SHADE), theme.muted, 0.012 * self.radius)
        canvas.circle(self.middle[0], self.middle[1], RIM * self.radius)
        canvas.style(None, theme.tint(theme.muted, 2 * FACE_SHADE))
        numbered = np.array(self._numbered_hours())
        canvas.lines(self.at(numbered, 0), self.at(numbered, RIM))
        if MOST_HOURS_DRAWN < self.clock.hours <= 120:
            every = np.arange(self.clock.hours)
            canvas.style(None, theme.muted)
            canvas.lines(self.at(every, RIM - 0.03), self.at(every, RIM))

    def _draw_hours(self) -> None:
        clock = self.clock
        spacing = 2 * np.pi * RIM / len(self._numbered_hours())
        radius = min(max(HOUR_RADIUS * self.radius, SMALL_HOUR), 0.36 * spacing * self.radius)
        kinds = {clock.reached: Hour.REACHED} if clock.adding else {}
        if clock.aim is not None:
            kinds[clock.aim] = Hour.BOTH if clock.aim in kinds else Hour.AIMED_AT
        spots = {hour: self.at(hour, RIM) for hour in kinds}
        if len(spots) == 2 and math.dist(*spots.values()) < 2.2 * radius:
            spots[clock.reached] = self.at(clock.reached, RIM - 2.3 * radius / self.radius)
        for hour in self._numbered_hours():
            spot = self.at(hour, RIM)
            if all(math.dist(spot, other) > 2.2 * radius for other in spots.values()):
                _draw_hour(self.canvas, spot[0], spot[1], radius, hour, Hour.PLAIN)
        for hour, (x, y) in spots.items():
            _draw_hour(self.canvas, x, y, radius, hour, kinds[hour])

    def _draw_hand(self) -> None:
        canvas, clock = self.canvas, self.clock
        quarter = clock.hours / 4
        left, right = self.at(clock.reached - quarter, 0.04), self.at(clock.reached + quarter, 0.04)
        tip = self.at(clock.reached, RIM - HOUR_RADIUS / 2)
        canvas.style(self.theme.ink)
        canvas.polygon(*((x, y) for x, y in (left, tip, right)))
        x, y = self.middle
        canvas.circle(x, y, HUB * self.radius)
        total = f"{clock.total:,}"
        size = label_size(total, 1.6 * HUB * self.radius, HUB * self.radius)
        canvas.text(x, y, total, size, self.theme.paper, bold=True)

    # The sum.

    def _on_spiral(self, count: float | Numbers) -> Numbers:
        """Returns where the sum has got to at this count. It ends at the edge, however short it is."""
        clock = self.clock
        length = max(clock.total - clock.start, 2 * clock.hours)
        return self.at(count, SPIRAL_END - (SPIRAL_END - SPIRAL_START) * (clock.total - count) / length)

    def _draw_spiral(self) -> None:
        clock = self.clock
        laps = max(2, (clock.total - clock.start) / clock.hours)
        between_laps = (SPIRAL_END - SPIRAL_START) * self.radius / laps
        width = min(0.045 * self.radius, 0.45 * between_laps)
        ends = clock.start + np.cumsum([step.size for step in clock.steps], dtype=int)
        moves = [(step, end - step.size) for step, end in zip(clock.steps, ends.tolist(), strict=True) if step.size]
        for step, start in moves:
            self._draw_band(self._on_spiral(self._along(start, step.size)), width, step.size)
        self.canvas.style(self.theme.paper, self.theme.ink, 1.2)
        for x, y in self._on_spiral(np.array([clock.start, *ends])):
            self.canvas.circle(x, y, 0.62 * width)
        radius = float(np.clip(0.46 * between_laps, 0.042 * self.radius, 0.055 * self.radius))
        for step, start in moves:
            self._label(step, start, max(radius, SMALL_HAT))

    def _along(self, start: float, size: float) -> Numbers:
        """Returns counts close enough together to draw as a curve."""
        return np.linspace(start, start + size, 2 + int(120 * size / self.clock.hours))

    def _draw_band(self, points: Numbers, width: float, colour: int) -> None:
        """Draws a stretch in a hat's colour. It is edged, as a hat may be the colour of the paper."""
        line = QPolygonF([QPointF(x, y) for x, y in points.tolist()])
        for ink, thickness in ((self.theme.ink, width + 3), (hat_colours(colour)[0], width)):
            stroke = pen(ink, thickness)
            stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
            self.canvas.painter.setPen(stroke)
            self.canvas.painter.drawPolyline(line)

    def _label(self, step: Step, start: int, radius: float) -> None:
        """Draws a step's size near the middle of its stretch. It is no hat, which would ask to be clicked."""
        for share in (0.5, 0.35, 0.65, 0.2, 0.8):
            spot = self._on_spiral(start + share * step.size)
            if all((np.abs(spot - other) > (2.8 * radius, 2 * radius)).any() for other in self._marks):
                self._marks.append(spot)
                draw = _draw_speech if step.heard else functools.partial(_draw_call, sign="+")
                draw(self.canvas, spot[0], spot[1], radius, step.size)
                return

    # Round the outside.

    def _draw_gap(self, guess: int) -> None:
        canvas, clock = self.canvas, self.clock
        hours_a_share = clock.hours / (2 * np.pi * OUTSIDE)
        head = min(0.1 * hours_a_share, guess)
        end = clock.reached + guess
        if guess:
            canvas.style(None, self.theme.muted, 1.2)
            both_ends = np.array([clock.reached, end])
            canvas.lines(self.at(both_ends, RIM), self.at(both_ends, OUTSIDE + 0.05))
            self._draw_band(self.at(self._along(clock.reached, guess - head), OUTSIDE), 0.055 * self.radius, guess)
            canvas.style(hat_colours(guess)[0], self.theme.ink, 1.5)
            corners = self.at(np.array([end - head, end, end - head]), OUTSIDE + np.array([-0.06, 0, 0.06]))
            canvas.polygon(*((x, y) for x, y in corners))
        # A short arrow has its label behind it, so as not to be covered.
        is_short = 0 < guess < 0.36 * hours_a_share
        label_hour = clock.reached - 0.11 * hours_a_share if is_short else clock.reached + (guess - head) / 2
        x, y = self.at(label_hour, OUTSIDE)
        _draw_call(canvas, x, y, 0.064 * self.radius, guess, sign="+")

    def _draw_owners(self, owners: Mapping[int, Sequence[int]]) -> None:
        clock, radius = self.clock, 0.085 * self.radius
        hours = list(self._numbered_hours())
        if clock.adding:
            lit = self.at(clock.reached, OUTSIDE)
            hours = [hour for hour in hours if math.dist(self.at(hour, OUTSIDE), lit) > 2.4 * radius]
            hours.append(clock.reached)
        for hour in hours:
            if prisoners := owners.get(hour):
                x, y = self.at(hour, OUTSIDE)
                is_lit = bool(clock.adding) and hour == clock.reached
                _draw_owner(self.canvas, x, y, radius, self._owners_label(prisoners), prisoners[0], is_lit)

    def _owners_label(self, prisoners: Sequence[int]) -> str:
        numbers = [self.canvas.number(prisoner) for prisoner in prisoners[:2]]
        return ", ".join(numbers) if len(prisoners) <= 2 else f"{numbers[0]}, …"


# In sizes of type.
LINE = 1.35
BETWEEN = 1.0
INDENT = 2.9
TITLE = 2.4

Mark = Callable[[Canvas, float, float, float], None]


class _Entry(NamedTuple):
    words: str
    mark: Mark | None = None  # A remark has none.


def _entries(clock: Clock) -> list[_Entry]:
    entries = []
    if clock.owners:
        entries.append(_Entry(clock.aiming, functools.partial(_draw_owner, label="", prisoner=0)))
    if clock.adding:
        entries.append(_Entry(clock.adding, functools.partial(_draw_hour, hour=clock.reached, kind=Hour.REACHED)))
    if clock.aim is not None:
        entries.append(_Entry(clock.aiming, functools.partial(_draw_hour, hour=clock.aim, kind=Hour.AIMED_AT)))
    if clock.ending:
        entries.append(_Entry(clock.ending, _ending_mark(clock)))
    part = _drawn_part(clock)
    if len(part.steps) < len(clock.steps):
        entries.append(_Entry(f"The spiral shows the last {len(part.steps)} of {len(clock.steps):,} hats."))
    return entries


def _ending_mark(clock: Clock) -> Mark | None:
    if clock.guess is not None:
        return functools.partial(_draw_call, colour=clock.guess, sign="" if clock.aim is None else "+")
    if clock.owners and (owners := clock.owners.get(clock.reached)):
        return functools.partial(_draw_owner, label="", prisoner=owners[0], lit=True)
    return None


def _lines(words: str, size: float, width: float) -> list[str]:
    """Wraps words, keeping a number with the word before it. The dot that joins them is as wide as a space."""
    joined = re.sub(r" (?=[\d(])", "·", words)
    return [line.replace("·", " ") for line in wrapped(joined, size, width)]


def draw_legend(canvas: Canvas, area: QRectF, most: float, title: str, clock: Clock) -> None:
    """Draws the words beside a clock, each with its mark, in the largest type that fits, up to `most`."""
    entries, theme = _entries(clock), canvas.theme
    for size in range(max(SMALLEST_TEXT, round(most)), SMALLEST_TEXT - 1, -1):
        paragraphs = [_lines(entry.words, size, area.width() - INDENT * size) for entry in entries]
        height = size * (TITLE + sum(LINE * len(lines) + BETWEEN for lines in paragraphs) - BETWEEN)
        if height <= area.height():
            break
    y = area.center().y() - height / 2 + 0.7 * size
    canvas.text(area.left(), y, title, 1.1 * size, theme.ink, bold=True, anchor=0)
    y += TITLE * size
    for entry, lines in zip(entries, paragraphs, strict=True):
        if entry.mark:
            entry.mark(canvas, area.left() + 1.25 * size, y + 0.4 * size, 0.9 * size)
        for line in lines:
            canvas.text(area.left() + INDENT * size, y, line, size, theme.ink if entry.mark else theme.muted, anchor=0)
            y += LINE * size
        y += BETWEEN * size


def draw_notice(canvas: Canvas, area: QRectF, size: float, words: str) -> None:
    lines = wrapped(words, size, area.width())
    top = area.center().y() - LINE * size * (len(lines) - 1) / 2
    for place, line in enumerate(lines):
        canvas.text(area.left(), top + place * LINE * size, line, size, canvas.theme.ink, anchor=0)
