"""Prisoners who all see each other, and answer at once: in a circle, with the board in its middle."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from core.model.batch import Numbers
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.scenes.hats.people import Person
from gui.scenes.hats.scene import HatScene
from gui.scenes.scene import Moment

MOST_IN_A_CIRCLE = 20
NOTE_HEIGHT = 0.26
BOARD_GAP = 4  # Pixels.


class _Ring(NamedTuple):
    """How a circle is drawn."""

    across: float = 3.75  # How many prisoners the picture's width could hold, at the least,
    down: float = 3.75  # and its height.
    flatness: float = 1.5  # Its width against its height, at the most.
    turns: tuple[float, ...] = ()  # Where each stands, clockwise from the top, if not at even steps.
    board_drop: float = 0  # How far below the middle the board is, as a share of the way to the edge.


# In a wide picture so few can be larger, with the board between two of them.
WIDE = 1.3
SMALL_RINGS = {
    2: _Ring(4, 1.8, flatness=2.4, turns=(-0.25, 0.25)),
    3: _Ring(4.6, 2.5, flatness=2.2, turns=(0, 0.33, 0.67), board_drop=0.5),
}


class CircleScene(HatScene):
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
        is_wide = self.width >= WIDE * self.height
        ring = SMALL_RINGS.get(self.count, _Ring()) if is_wide else _Ring()
        for unit in (room / cell / (ring.across, ring.down)).min() * 0.97 ** np.arange(60):
            reach = (room - cell * unit) / 2 - 2
            reach = np.minimum(reach, (ring.flatness * reach[1], 1.5 * reach[0]))
            centres = _on_an_ellipse(ring.turns, reach) if ring.turns else _round_an_ellipse(self.count, reach, cell)
            gaps = (np.abs(centres - np.roll(centres, 1, 0)) / cell).max(axis=1)
            if self.count == 1 or gaps.min() >= unit:
                break
        self.unit = float(unit)
        self._reach = reach
        drop = np.array([0, ring.board_drop * reach[1]])
        self._board_middle = room / 2 + drop
        self._clearance = np.abs(centres - drop) - cell * unit / 2 - BOARD_GAP
        self.spots = room / 2 + centres - np.array([left + right, top + bottom]) / 2 * unit

    def board(self, aspect: float) -> tuple[Numbers, float]:
        if not self.in_a_circle:
            return super().board(aspect)
        clear_of_everyone = 2 * (self._clearance / (aspect, 1)).max(axis=1).min()
        above_the_edge = 2 * (self.height - self._board_middle[1] - BOARD_GAP)
        return self._board_middle, min(clear_of_everyone, above_the_edge, 0.9 * self.width / aspect)

    @property
    def all_at_once(self) -> bool:
        """Within the rules, no answer is known until all are."""
        return not self.trial.strategy.bends_rules

    def _at_the_end(self, moment: Moment) -> bool:
        return moment.attempt.finished if moment.attempt else moment.turn is None

    def judges(self, moment: Moment, look: Look) -> bool:
        return super().judges(moment, look) and (self._at_the_end(moment) or not self.all_at_once)

    def key(self, moment: Moment, look: Look) -> str:
        frames = " Whoever is right is framed." if self.standing_out(moment, look) else ""
        return super().key(moment, look) + frames

    def standing_out(self, moment: Moment, look: Look) -> Sequence[int]:
        record = self.record(moment)
        if self.in_a_circle or not (record.won and self._at_the_end(moment) and self.judges(moment, look)):
            return ()
        return [prisoner for prisoner, right in enumerate(record.succeeded) if right]

    def person(self, prisoner: int, watched: int | None, moment: Moment, look: Look) -> Person:
        record = self.record(moment)
        turn = record.turns[prisoner]
        answered = watched is None or (not self.all_at_once and self._rank[prisoner] <= self._rank[watched])
        judged = answered and self.judges(moment, look)
        has_room_for_a_note = self.standing(moment.view).stance is not self.plain_stance
        return Person(
            prisoner,
            hat=None if prisoner == watched else self.trial.deal[prisoner],
            says=self.speech(turn) if answered else None,
            right=self.mark(turn) if judged else None,
            note=self.story.note(prisoner, answered) if has_room_for_a_note else "",
            glad=record.won if judged and watched is None else None,
        )

    def paint_floor(self, canvas: Canvas, moment: Moment) -> None:
        if self.in_a_circle:
            canvas.style(None, canvas.theme.panel, 0.5 * self.unit * canvas.zoom)
            middle = canvas.pixels(np.array([self.width, self.height]) / 2)
            canvas.painter.drawEllipse(QPointF(*middle), *(self._reach * canvas.zoom))


def _on_an_ellipse(turns: Sequence[float] | Numbers, reach: Numbers) -> Numbers:
    angles = 2 * np.pi * np.asarray(turns)
    return np.asarray(np.column_stack([np.sin(angles), -np.cos(angles)]) * reach)


def _round_an_ellipse(count: int, reach: Numbers, cell: Numbers) -> Numbers:
    """Clockwise from the top. Even steps in cells, not in angle, keep tall people apart at the sides."""
    outline = _on_an_ellipse(np.linspace(0, 1, 721), reach)
    travelled = np.cumsum([0, *np.abs(np.diff(outline / cell, axis=0)).max(axis=1)])
    return np.asarray(outline[np.searchsorted(travelled, np.arange(count) * travelled[-1] / count)])
