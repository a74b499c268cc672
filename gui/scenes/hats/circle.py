"""Prisoners who all see each other, and answer at once: in a circle, with the board in its middle."""

import numpy as np
from PySide6.QtCore import QPointF

from core.model.batch import Numbers
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.scenes.hats.people import Person
from gui.scenes.hats.scene import CROWDED, HatScene
from gui.scenes.scene import Moment

MOST_IN_A_CIRCLE = 20
NOTE_HEIGHT = 0.26
BOARD_GAP = 4  # Pixels.


class CircleScene(HatScene):
    plain_stance = CROWDED  # In the circle, room is added below it for a note.

    @property
    def in_a_circle(self) -> bool:
        return self.count <= MOST_IN_A_CIRCLE

    def arrange(self) -> None:
        self._rank = np.argsort(self.order())
        if self.in_a_circle:
            self._stand_in_a_circle()
        else:
            self.stand_in_rows(self.plain_stance)

    def _stand_in_a_circle(self) -> None:
        """As large as they can be without touching."""
        left, top, right, bottom = self.plain_stance.extent
        left, right = left - 0.02, right + 0.02
        bottom += NOTE_HEIGHT
        self.stance = self.plain_stance._replace(extent=(left, top, right, bottom))
        cell, room = np.array([right - left, bottom - top]), np.array([self.width, self.height])
        for unit in (room / cell).min() / 3.75 * 0.97 ** np.arange(60):
            reach = (room - cell * unit) / 2 - 2
            reach = np.minimum(reach, 1.5 * reach[::-1])
            centres = _round_an_ellipse(self.count, reach, cell)
            gaps = (np.abs(centres - np.roll(centres, 1, 0)) / cell).max(axis=1)
            if self.count == 1 or gaps.min() >= unit:
                break
        self.unit = float(unit)
        self._reach = reach
        self._clearance = np.abs(centres) - cell * unit / 2 - BOARD_GAP
        self.spots = room / 2 + centres - np.array([left + right, top + bottom]) / 2 * unit

    def board(self, aspect: float) -> tuple[Numbers, float]:
        if not self.in_a_circle:
            return super().board(aspect)
        clear_of_everyone = 2 * (self._clearance / (aspect, 1)).max(axis=1).min()
        return np.array([self.width, self.height]) / 2, min(clear_of_everyone, 0.9 * self.width / aspect)

    def person(self, prisoner: int, watched: int | None, moment: Moment, look: Look) -> Person:
        turn = self.trial.turn(prisoner)
        answered = watched is None or self._rank[prisoner] <= self._rank[watched]
        if moment.users_turn and not self.trial.strategy.bends_rules:  # Within the rules, no answer is seen.
            answered = False
        judged = answered and not look.hidden and not moment.users_turn
        return Person(
            prisoner,
            hat=None if prisoner == watched else self.trial.deal[prisoner],
            says=self.speech(turn) if answered else None,
            right=self.mark(turn) if judged else None,
            note=self.story.note(prisoner, answered) if self.in_a_circle else "",
        )

    def paint(self, canvas: Canvas, moment: Moment) -> None:
        self.paint_floor(canvas, moment)
        super().paint(canvas, moment)

    def paint_floor(self, canvas: Canvas, moment: Moment) -> None:
        if self.in_a_circle:
            canvas.style(None, canvas.theme.panel, 0.5 * self.unit * canvas.zoom)
            middle = canvas.pixels(np.array([self.width, self.height]) / 2)
            canvas.painter.drawEllipse(QPointF(*middle), *(self._reach * canvas.zoom))


def _round_an_ellipse(count: int, reach: Numbers, cell: Numbers) -> Numbers:
    """Clockwise from the top. Even steps in cells, not in angle, keep tall people apart at the sides."""
    angles = np.linspace(0, 2 * np.pi, 721)
    outline = np.column_stack([np.sin(angles), -np.cos(angles)]) * reach
    travelled = np.cumsum([0, *np.abs(np.diff(outline / cell, axis=0)).max(axis=1)])
    return np.asarray(outline[np.searchsorted(travelled, np.arange(count) * travelled[-1] / count)])
