"""A second view for the puzzles of sums: a clock and its legend, with the prisoners in a row below."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.puzzles.hat_games.story import Clock, HatStory
from gui.common.canvas import Canvas
from gui.scenes.hats.people import Placement, in_rows
from gui.scenes.hats.scene import HatScene
from gui.scenes.scene import Moment, View

PEOPLE, CLOCK = range(2)
MOST_IN_A_LOW_ROW = 16
ROW_SHARE, CROWD_SHARE = 0.17, 0.25  # Of the height.
DIAL_SHARE = 0.66  # Of the width, at most.
TALL = 1.1  # With this much height for its width, as on a phone, the legend goes below the dial.
MARGIN = 4
NARROW_LEGEND = 220  # Pixels.


class ClockScene(HatScene):
    views = (
        View("people", "People", "Show the prisoners where they stand"),
        View("clock", "Clock", "Show the hats adding up round a clock"),
    )

    def lay_out(self, width: float, height: float) -> None:
        super().lay_out(width, height)
        band = self.height * (ROW_SHARE if self.count <= MOST_IN_A_LOW_ROW else CROWD_SHARE)
        top = self.height - band - MARGIN
        self._clock_height = top - MARGIN
        self._row = in_rows(self.count, self.plain_stance, (self.width, band), top)

    def placement(self, view: int) -> Placement:
        return self._row if view == CLOCK else super().placement(view)

    def shows_sight(self, view: int) -> bool:
        return view != CLOCK and super().shows_sight(view)

    def clock(self, story: HatStory, moment: Moment) -> Clock | None:
        turn = self.watched(moment)
        clock = story.clock(turn) if turn else story.team_clock()
        return clock._replace(guess=None, ending="") if clock and moment.users_turn else clock

    def _no_sums(self) -> str:
        return f"“{self.story.strategy_label}” has no sums to show on the clock."

    def overview(self, story: HatStory, moment: Moment, room: float) -> str:
        if moment.view == CLOCK and self.clock(story, moment):
            return f"{story.remark()} In the row, click a prisoner to see their sum, or a hat to change it."
        return super().overview(story, moment, room)

    def trial_key(self, story: HatStory, moment: Moment) -> str:
        people = super().trial_key(story, moment)
        if moment.view != CLOCK:
            return people
        clock = self.clock(story, moment)
        if clock is None:
            return f"{self._no_sums()} {people}"
        spiral = "Each stretch of the spiral moves the hand on by one hat." if clock.adding else ""
        sentences = [clock.adding, clock.aiming, clock.ending]
        return " ".join(filter(None, [*sentences, spiral, people]))

    def paint_scenery(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        if moment.view != CLOCK:
            super().paint_scenery(canvas, story, moment)
            return
        from gui.scenes.hats.dial import Dial, draw_legend, draw_notice

        dial, legend = (self._in_pixels(canvas, area) for area in self.clock_areas())
        size = min(legend.width() / 14, max(canvas.look.text + 2, self.height / 34) * canvas.zoom)
        clock = self.clock(story, moment)
        if clock is None:
            Dial(canvas, dial, Clock(self.trial.rules.colours, ())).draw()
            draw_notice(canvas, legend, size, self._no_sums())
            return
        turn = self.watched(moment)
        title = f"Prisoner {story.number(turn.prisoner)}’s sum" if turn else "The whole team"
        if moment.attempt and moment.attempt.finished:  # Its guess may not be the user's.
            title = "The strategy’s sum"
        Dial(canvas, dial, clock).draw()
        draw_legend(canvas, legend, size, title, clock)

    def clock_areas(self) -> tuple[QRectF, QRectF]:
        """Returns the dial's square, and the legend's area beside or below it."""
        height = self._clock_height
        if height > TALL * self.width:
            side = min(self.width, DIAL_SHARE * height)
            below = QRectF(MARGIN, side, self.width - 2 * MARGIN, height - side)
            return QRectF((self.width - side) / 2, 0, side, side), below
        side = min(height, DIAL_SHARE * self.width)
        legend_width = min(self.width - side - 3 * MARGIN, max(0.7 * side, NARROW_LEGEND))
        left = (self.width - side - legend_width - 2 * MARGIN) / 2
        return QRectF(left, (height - side) / 2, side, side), QRectF(left + side + 2 * MARGIN, 0, legend_width, height)

    @staticmethod
    def _in_pixels(canvas: Canvas, area: QRectF) -> QRectF:
        corner = canvas.pixels(np.array([area.left(), area.top()]))
        return QRectF(QPointF(*corner), area.size() * canvas.zoom)
