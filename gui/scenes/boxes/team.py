"""The prisoners, beside the boxes: each gets a tick or a cross once their turn is over."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from core.experiments.shown import BEFORE_SWAP
from core.model.batch import Numbers
from core.puzzles.boxes.left_open import OpenTurn
from core.puzzles.boxes.story import BoxesStory
from gui.common.canvas import Canvas, by_digits, label_size, text_width
from gui.common.theme import Theme
from gui.scenes.boxes.grid import Grid
from gui.scenes.boxes.marking import BAD, GOOD, NEUTRAL
from gui.scenes.scene import Moment

NARROWEST, WIDEST = 0.165, 0.21  # Shares of the picture's width.
TALLNESS = 1.24  # Of a prisoner's place, against its width.
HEAD, BODY = -0.27, 0.3  # How far down from the middle of that place, in widths.
MOST_HEADING_GROWTH = 1.45
SAMPLE = 100  # At most so many are drawn, of a team that is too large to draw whole.

# In pixels.
HEADING = 38
FOOT = 16  # For the note under a sample.
USUAL_WIDTH, USUAL_HEIGHT = 680, 460  # Of the picture. In a larger one the heading grows.
GAP = 5  # Shared between its two sides.
WIDEST_PITCH = 68
NUMBERS_PITCH = 17  # From here up, prisoners bear their numbers,
FIGURES_PITCH = 10  # from here they have a head and a body,
MARKS_PITCH = 5  # and from here, a tick or a cross.

# Strokes from (x, y) to (x, y), in widths.
_STROKES = {
    GOOD: [(-0.33, 0, -0.1, 0.28), (-0.1, 0.28, 0.33, -0.3)],
    BAD: [(-0.27, -0.27, 0.27, 0.27), (-0.27, 0.27, 0.27, -0.27)],
    NEUTRAL: [(0, -0.05, 0, 0.05)],
}
_BODY_TINTS = {GOOD: 0.36, BAD: 0.1, NEUTRAL: 0.4}  # So that the successes stand out in grey.


def _colours(theme: Theme) -> list[str]:
    """Returns the colour of each tone."""
    return [theme.good, theme.bad, theme.tint(theme.muted, 0.45)]


def _draw_figure(canvas: Canvas, unit: float, tone: int) -> None:
    """Draws a prisoner one unit wide. The head bears the tick or cross, as there is no room for both."""
    theme = canvas.theme
    colour = _colours(theme)[tone]
    canvas.style(theme.tint(colour, _BODY_TINTS[tone]))
    canvas.painter.drawRoundedRect(QRectF(-0.46, 0.02, 0.92, 0.52), 0.2, 0.2)
    if tone == NEUTRAL:
        canvas.style(colour)
        canvas.circle(0, HEAD + 0.03, 0.23)
    else:
        canvas.mark(0, HEAD, 0.29, good=tone == GOOD)


def _pitch_with(columns: int, count: int, width: float, height: float) -> float:
    rows = math.ceil(count / columns)
    return min(WIDEST_PITCH, width / columns, height / rows / TALLNESS)


def _best_columns(count: int, width: float, height: float) -> int:
    same_shape = math.ceil(math.sqrt(count * TALLNESS * width / height))

    def merit(columns: int) -> float:
        worth = 1.1 if columns % 5 == 0 else 1  # Rows of five or ten make a prisoner easy to find.
        return _pitch_with(columns, count, width, height) * worth

    return max(range(max(1, same_shape - 3), same_shape + 3), key=merit)


class Team:
    """The prisoners. They stand at the left, in the room that a round picture leaves, and take `width` of it."""

    def __init__(self, story: BoxesStory, width: float, top: float, bottom: float) -> None:
        self._story = story
        count = len(story.deal)
        spare = width - (bottom - top)
        across = min(max(spare, NARROWEST * width), WIDEST * width) - GAP
        growth = min(width / USUAL_WIDTH, (bottom - top) / USUAL_HEIGHT, MOST_HEADING_GROWTH)
        self._heading_scale = max(1, growth)
        heading = HEADING * self._heading_scale
        down = bottom - top - heading - 1
        self._stride = 1  # From one prisoner who is drawn to the next.
        if _pitch_with(_best_columns(count, across, down), count, across, down) < MARKS_PITCH:
            self._stride = next(
                stride for stride in (2, 5, 10, 20, 50, 100, 200, 500, 1000) if count <= stride * SAMPLE
            )
            count = math.ceil(count / self._stride)
            down -= FOOT
        columns = _best_columns(count, across, down)
        self.pitch = _pitch_with(columns, count, across, down)
        self.width = max(columns * self.pitch, NARROWEST * width - GAP) + GAP

        cell = self.pitch * np.array([1, TALLNESS])
        middle = self.width / 2 - 1
        unused = down - math.ceil(count / columns) * cell[1]
        self._heading = np.array([middle, top + unused / 2 + heading])
        self._grid = Grid(count, columns, corner=self._heading - (columns * self.pitch / 2, 0), cell=cell)
        self._outcomes = np.where(story.record.succeeded, GOOD, BAD).astype(np.uint8)

    @property
    def places(self) -> Numbers:
        return self._grid.places

    def prisoner_at(self, x: float, y: float) -> int | None:
        place = self._grid.number_at(x, y)
        return None if place is None else place * self._stride

    def waiting(self) -> Numbers:
        """Returns the tones of a team in which nobody has had a turn."""
        return np.full_like(self._outcomes, NEUTRAL)

    def tones(self, moment: Moment) -> Numbers:
        """Returns each prisoner's tone, which is neutral until their turn is over."""
        tones = self.waiting()
        if moment.attempt and isinstance(turn := moment.attempt.turn, OpenTurn):
            # The user plays everyone, and each is safe once their slip is showing.
            tones[[self._story.slips[box] for box in (*turn.found_open, *turn.opened)]] = GOOD
        if moment.users_turn or (moment.in_prelude and moment.step == BEFORE_SWAP):
            return tones
        if moment.attempt:
            turn = moment.attempt.turn
            tones[turn.prisoner] = GOOD if turn.succeeded else BAD
            return tones
        if moment.turn is None:
            return self._outcomes
        over = moment.step == len(moment.turn.opened)
        done = moment.turn.prisoner + over
        tones[:done] = self._outcomes[:done]
        return tones

    def paint(self, canvas: Canvas, moment: Moment, tones: Numbers, pointed: int | None) -> None:
        pitch = self.pitch * canvas.zoom
        if pitch >= FIGURES_PITCH:
            self._paint_figures(canvas, tones[:: self._stride], pitch, numbered=not moment.first_look)
        else:
            self._paint_marks(canvas, tones[:: self._stride], pitch)
        if self._stride > 1:
            self._paint_foot(canvas)
        self._paint_heading(canvas, tones)
        turn = moment.attempt.turn if moment.attempt else moment.turn
        if pointed is not None:
            self._outline(canvas, pointed, canvas.theme.muted, 1)
        if turn:
            self._outline(canvas, turn.prisoner, canvas.theme.ink, 2)

    def _paint_figures(self, canvas: Canvas, tones: Numbers, pitch: float, numbered: bool) -> None:
        shown = self._grid.shown(canvas)
        spots = canvas.pixels(self.places[shown]).round()  # As a stamp is, so that a number stays in the middle.
        for (x, y), tone in zip(spots.tolist(), tones[shown].tolist(), strict=True):
            canvas.stamp(_draw_figure, x, y, pitch, tone)
        if numbered and pitch >= NUMBERS_PITCH * (2 if self._stride > 1 else 1):  # A sample's numbers are long.
            numbers, bodies = shown * self._stride + canvas.look.base, spots + np.array([0, BODY * pitch])
            for label, alike in by_digits(numbers):
                size = label_size(label, 0.9 * pitch, min(0.47 * pitch, 0.2 * pitch + 7))
                canvas.numbers(bodies[alike], numbers[alike], size, canvas.theme.ink)

    def _paint_marks(self, canvas: Canvas, tones: Numbers, pitch: float) -> None:
        shown = self._grid.shown(canvas)
        for tone, colour in enumerate(_colours(canvas.theme)):
            spots = canvas.pixels(self.places[shown[tones[shown] == tone]])
            canvas.style(None, colour, 0.4 * pitch if tone == NEUTRAL else 1)
            for stroke in np.array(_STROKES[tone]) * pitch:
                canvas.lines(spots + stroke[:2], spots + stroke[2:])

    def _paint_heading(self, canvas: Canvas, tones: Numbers) -> None:
        x, y = canvas.pixels(self._heading)
        room = (self.width - GAP) * canvas.zoom
        scale = self._heading_scale
        size = min(canvas.look.text, 14) * scale
        title_y, counts_y = y - 29 * scale, y - 12 * scale
        is_whole = tones is self._outcomes
        all_free = self._story.record.won if is_whole else bool((tones == GOOD).all())
        title, colour = ("All go free", canvas.theme.good) if all_free else ("Prisoners", canvas.theme.muted)
        canvas.text(x, title_y, title, label_size(title, room, size), colour, bold=all_free)
        counts = {tone: f"{np.count_nonzero(tones == tone):,}" for tone in (GOOD, BAD)}
        if (tones == NEUTRAL).all():
            return
        size = min(size, room / (0.64 * len(counts[GOOD] + counts[BAD]) + 2.9))
        widths = {tone: 1.2 * size + text_width(count, size) for tone, count in counts.items()}
        space = 0.5 * size
        left = x - (sum(widths.values()) + space) / 2
        for tone, count in counts.items():
            canvas.mark(left + size / 2, counts_y, size / 2, good=tone == GOOD)
            canvas.text(left + 1.2 * size, counts_y, count, size, _colours(canvas.theme)[tone], anchor=0)
            left += widths[tone] + space

    def _paint_foot(self, canvas: Canvas) -> None:
        x, y = canvas.pixels(self._heading + np.array([0, self._grid.rows * self._grid.cell[1] + FOOT / 2]))
        words = f"1 in {self._stride:,} drawn"
        canvas.text(x, y, words, label_size(words, self.width * canvas.zoom, 11), canvas.theme.muted)

    def _outline(self, canvas: Canvas, prisoner: int, colour: str, width: float) -> None:
        if prisoner % self._stride:
            return
        x, y = canvas.pixels(self.places[prisoner // self._stride])
        across, down = np.maximum(self._grid.cell * canvas.zoom, 7)
        canvas.style(None, colour, width)
        canvas.rounded(x, y, across, down, 4)
