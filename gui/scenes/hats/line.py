"""The picture of the line: prisoners on a stair, all facing forward, each with their call."""

import numpy as np
from PySide6.QtCore import QRectF

from core.model.puzzle import Turn
from core.model.trial import Trial
from core.puzzles.hat_games.story import Working
from core.puzzles.line import story
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.scenes.hats.people import Person, Stance
from gui.scenes.hats.scene import BOARD_SHARE, CROWDED, HattedScene
from gui.scenes.scene import Moment

MOST_IN_ONE_ROW = 16
ON_A_STAIR = Stance((0, -1.1), (0, 1.13), (-0.4, -1.36, 0.4, 1.36), sideways=True, legs=True)
FLOOR = 0.88
HEADER = 22


class LineScene(HattedScene):
    can_force = True

    def __init__(self, trial: Trial, width: float, height: float) -> None:
        super().__init__(trial, width, height)
        if self.count > MOST_IN_ONE_ROW:
            self.stand_in_rows(CROWDED._replace(sideways=True), HEADER)
            return
        room = height * (1 - BOARD_SHARE) - HEADER - 8
        self.stance, self.unit = ON_A_STAIR, min((width - 4) / (0.8 * self.count), room / 3.2)
        rise = min(0.24 * self.unit, (room - 2.72 * self.unit) / max(1, self.count - 1))
        along = np.arange(self.count) - (self.count - 1) / 2
        self.spots = np.column_stack([width / 2 + along * 0.8 * self.unit, HEADER + room / 2 + along * rise])

    def working(self, turn: Turn | None, look: Look) -> Working:
        if turn is None:
            return story.overview(self.trial, look.base, look.hidden)
        return story.working(self.trial, turn, look.base, look.hidden)

    def person(self, prisoner: int, watched: int | None, moment: Moment, look: Look) -> Person:
        turn, called = self.trial.turn(prisoner), watched is None or prisoner <= watched
        judged = called and not look.hidden and not moment.users_turn
        return Person(
            prisoner,
            self.trial.deal[prisoner] if watched is None or prisoner > watched else None,
            turn.call if called else None,
            turn.succeeded if judged else None,
            mistaken=judged and turn.meant != turn.call,
        )

    def paint(self, canvas: Canvas, moment: Moment) -> None:
        theme, unit, spots = canvas.theme, self.unit * canvas.zoom, canvas.pixels(self.spots)
        if self.stance is ON_A_STAIR:
            canvas.style(theme.tint(theme.muted, 0.12))
            ground = spots[-1, 1] + 1.4 * unit
            for x, y in spots.tolist():
                top = y + FLOOR * unit
                canvas.painter.drawRect(QRectF(x - 0.4 * unit, top, 0.8 * unit + 0.6, ground - top))
        x, y = canvas.pixels(np.array([self.width / 2, HEADER / 2]))
        rows = "" if self.stance is ON_A_STAIR else ", row after row"
        words = f"The back is on the left. Everyone faces right{rows}."
        canvas.text(x, y, words, min(canvas.look.text, HEADER - 4, self.width / 34) * canvas.zoom, theme.muted)
        super().paint(canvas, moment)
