"""The picture of the seven hats: prisoners in a circle, each with their guess."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.model.batch import Numbers
from core.model.puzzle import Turn
from core.model.trial import Trial
from core.puzzles.hat_games.story import Working
from core.puzzles.hats import story
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.scenes.hats.people import Person, hat_colours
from gui.scenes.hats.scene import CROWDED, HattedScene
from gui.scenes.scene import Moment

MOST_IN_A_CIRCLE = 20
IN_A_CIRCLE = CROWDED._replace(extent=(-0.42, -0.82, 0.88, 0.84))


class HatsScene(HattedScene):
    def __init__(self, trial: Trial, width: float, height: float) -> None:
        super().__init__(trial, width, height)
        self._order = story.order(trial)
        self._rank = np.argsort(self._order)
        if self.count <= MOST_IN_A_CIRCLE:
            self._stand_in_a_circle()
        else:
            self.stand_in_rows(CROWDED)

    def _stand_in_a_circle(self) -> None:
        """As large as they can be without touching. The board takes the middle."""
        left, top, right, bottom = IN_A_CIRCLE.extent
        cell, room = np.array([right - left, bottom - top]), np.array([self.width, self.height])
        # Even steps in cells, not in angle, keep tall figures apart at the sides.
        angles = np.linspace(0, 2 * np.pi, 721)
        outline = np.column_stack([np.sin(angles), -np.cos(angles)])
        for unit in (room / cell).min() / 3.75 * 0.97 ** np.arange(60):
            reach = (room - cell * unit) / 2 - 2
            reach = np.minimum(reach, 1.5 * reach[::-1])
            travelled = np.cumsum([0, *np.abs(np.diff(outline * reach / cell, axis=0)).max(axis=1)])
            steps = np.searchsorted(travelled, np.arange(self.count) * travelled[-1] / self.count)
            centres = outline[steps] * reach
            if self.count == 1 or (np.abs(centres - np.roll(centres, 1, 0)) / cell).max(axis=1).min() >= unit:
                break
        self.unit, self.stance = float(unit), IN_A_CIRCLE
        self._reach = reach
        self._clearance = np.abs(centres) - cell * unit / 2
        self.spots = room / 2 + centres - np.array([left + right, top + bottom]) / 2 * unit

    def board(self, aspect: float) -> tuple[Numbers, float]:
        if self.stance is not IN_A_CIRCLE:
            return super().board(aspect)
        clear_of_everyone = 2 * (self._clearance / (aspect, 1)).max(axis=1).min()
        return np.array([self.width, self.height]) / 2, min(clear_of_everyone, 0.9 * self.width / aspect)

    def order(self) -> Sequence[int]:
        return self._order

    def working(self, turn: Turn | None, look: Look) -> Working:
        if turn is None:
            return story.overview(self.trial, look.base, look.hidden)
        return story.working(self.trial, turn, look.base, look.hidden)

    def person(self, prisoner: int, watched: int | None, moment: Moment, look: Look) -> Person:
        turn, assumed = self.trial.turn(prisoner), story.assumed_total(self.trial, prisoner)
        answered = watched is None or self._rank[prisoner] <= self._rank[watched]
        answered = answered and (not moment.users_turn or self.trial.strategy.channel is not None)
        note = "in first" if turn.sent and answered else "" if assumed is None else f"assumes {assumed}"
        return Person(
            prisoner,
            None if prisoner == watched else self.trial.deal[prisoner],
            turn.call if answered else None,
            turn.succeeded if answered and not look.hidden and not moment.users_turn else None,
            note=note if self.stance is IN_A_CIRCLE else "",
        )

    def paint(self, canvas: Canvas, moment: Moment) -> None:
        if self.stance is IN_A_CIRCLE:
            canvas.style(None, canvas.theme.panel, 0.5 * self.unit * canvas.zoom)
            middle = canvas.pixels(np.array([self.width, self.height]) / 2)
            canvas.painter.drawEllipse(QPointF(*middle), *(self._reach * canvas.zoom))
        if signal := story.signaller(self.trial, self.watched(moment)):
            start, end = canvas.pixels(self.spots[list(signal)] + np.array([0.2 * self.unit, 0]))
            canvas.arrow(start, end, 0.8 * self.unit * canvas.zoom, canvas.theme.series[1], 2.5)
        super().paint(canvas, moment)

    def paint_board(self, canvas: Canvas, moment: Moment) -> None:
        if self.trial.strategy.key != "table":
            super().paint_board(canvas, moment)
            return
        theme, table, turn = canvas.theme, story.table(), self.watched(moment)
        card, row = self.draw_card(canvas, 9.5, 8.4, self.height / 14)
        columns = card.left() + row * np.array([1.2, 2.4, 4.9, 6.5, 8.1])
        canvas.text(columns[3], card.top() + 0.65 * row, "Prisoner says", 0.58 * row, theme.muted)
        canvas.text(columns[:2].mean(), card.top() + 1.55 * row, "Sees", 0.58 * row, theme.muted)
        for prisoner, x in enumerate(columns[2:]):
            canvas.text(x, card.top() + 1.55 * row, str(prisoner + canvas.look.base), 0.58 * row, theme.ink, True)
        in_use = [one for one in range(3) if turn is None or one == turn.prisoner]
        for number, (pair, guesses) in enumerate(table.items()):
            y = card.top() + (2.6 + number) * row
            users = [one for one in in_use if tuple(sorted(story.seen_by(self.trial, one))) == pair]
            if users:
                canvas.style(theme.tint(theme.good, 0.25))
                canvas.painter.drawRoundedRect(QRectF(card.left() + 4, y - row / 2, card.width() - 8, row), 4, 4)
            for column, (x, colour) in enumerate(zip(columns, [*pair, *guesses], strict=True)):
                used = column - 2 in users
                canvas.style(hat_colours(colour)[0], theme.ink if used else theme.muted, 2.5 if used else 0.8)
                canvas.painter.drawRoundedRect(QRectF(x - 0.5 * row, y - 0.4 * row, row, 0.8 * row), 4, 4)
                canvas.text(x, y, str(colour), 0.56 * row, hat_colours(colour)[1], True)
