"""What the two hat pictures share: people in places, and a board with the working."""

import math
from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.model.batch import Numbers
from core.model.puzzle import Deal, Turn
from core.puzzles.hat_games import colours as palette
from core.puzzles.hat_games.story import Working, attempt_sentence
from gui.common.canvas import Canvas, text_width
from gui.common.theme import Look
from gui.scenes.hats.people import BRIM, Person, Stance, draw_person, hat_colours
from gui.scenes.scene import Moment, Scene, Target

CROWDED = Stance((0.58, -0.22), (0.56, 0.3), (-0.4, -0.82, 0.86, 0.58))
BOARD_SHARE = 0.235  # Of the height, for a board below the prisoners.


class HattedScene(Scene):
    """A subclass sets `spots`, `unit`, and `stance`."""

    tip = "Click a prisoner to see through their eyes. Click a hat to change it, or Shift+click to change it back."
    spots: Numbers
    unit: float
    stance: Stance

    @abstractmethod
    def working(self, turn: Turn | None, look: Look) -> Working: ...

    @abstractmethod
    def person(self, prisoner: int, watched: int | None, moment: Moment, look: Look) -> Person:
        """How a prisoner appears while `watched` takes their turn."""

    def stand_in_rows(self, stance: Stance, top: float = 0) -> None:
        """For more prisoners than one circle or one row can show."""
        left, up, right, down = stance.extent
        cell, room = np.array([right - left, down - up]), np.array([self.width, self.height * (1 - BOARD_SHARE) - top])

        def unit_with(columns: int) -> float:
            return float((room / cell / (columns, math.ceil(self.count / columns))).min())

        columns = max(range(1, self.count + 1), key=lambda one: unit_with(one) * (1 + 0.05 * (self.count % one == 0)))
        self.unit, self.stance = unit_with(columns), stance
        rows, places = np.divmod(np.arange(self.count), columns)
        corner = (room - self.unit * cell * (columns, rows[-1] + 1)) / 2 + (0, top)
        self.spots = corner + (np.column_stack([places, rows]) * cell - (left, up)) * self.unit

    def places(self, view: int) -> Numbers:
        return self.spots

    def pitch(self, view: int) -> float:
        return self.unit

    def target_at(self, x: float, y: float, view: int, zoom: float) -> Target | None:
        across, down = ((np.array([x, y]) - self.spots) / self.unit).T
        left, top, right, bottom = self.stance.extent
        for prisoner in np.flatnonzero((left < across) & (across < right) & (top < down) & (down < bottom)).tolist():
            return Target(prisoner, bool(abs(across[prisoner]) < 0.33 and -0.8 < down[prisoner] < BRIM + 0.04))
        return None

    def changed(self, number: int, by: int) -> Deal:
        deal = self.trial.deal
        return (*deal[:number], (deal[number] + by) % self.trial.rules.colours, *deal[number + 1 :])

    def choices(self) -> Sequence[tuple[str, str]]:
        colours = self.trial.rules.colours
        return [(palette.name(colour, colours), hat_colours(colour)[0]) for colour in range(colours)]

    def sentence(self, moment: Moment, look: Look) -> str:
        if moment.attempt:
            return attempt_sentence(self.trial, moment.attempt, look.base)
        return self.working(moment.turn, look).sentence

    def key(self, moment: Moment, look: Look) -> str:
        named = self.trial.rules.colours <= len(palette.NAMES)
        values = (
            f" ({', '.join(f'{one} {value}' for value, one in enumerate(palette.NAMES[: self.trial.rules.colours]))})"
        )
        marks = "" if look.hidden else " A tick marks a right answer, and a cross a wrong one."
        if not look.hidden and any(turn.meant not in (None, turn.call) for turn in self.trial.record.turns.values()):
            marks += " Dashes mark a call made by mistake."
        if self.trial.strategy.key == "sum":
            marks += f" Sums are modulo {self.trial.rules.colours:,}."
        return f"Hats and answers bear their colour's value{values if named else ''}.{marks}"

    def watched(self, moment: Moment) -> Turn | None:
        return self.trial.turn(moment.attempt.turn.prisoner) if moment.attempt else moment.turn

    def paint(self, canvas: Canvas, moment: Moment) -> None:
        turn, unit, spots = self.watched(moment), self.unit * canvas.zoom, canvas.pixels(self.spots)
        watched = turn.prisoner if turn else None
        self.paint_board(canvas, moment)
        for prisoner in np.flatnonzero(canvas.shows(spots, 1.5 * unit)).tolist():
            person = self.person(prisoner, watched, moment, canvas.look)
            if prisoner == watched and moment.attempt:
                mine, done = moment.attempt
                hat = self.trial.deal[prisoner] if done else None
                person = person._replace(
                    hat=hat, call=mine.call, right=mine.succeeded if done else None, mistaken=False
                )
            person = person._replace(watched=prisoner == watched, pointed=prisoner == moment.pointed)
            draw_person(canvas, spots[prisoner, 0], spots[prisoner, 1], unit, person, self.stance)

    def board(self, aspect: float) -> tuple[Numbers, float]:
        """The middle of the board, and the greatest height that it can have in this shape."""
        height = self.height * BOARD_SHARE - 4
        return np.array([self.width / 2, self.height - height / 2 - 1]), min(height, (self.width - 4) / aspect)

    def draw_card(self, canvas: Canvas, width: float, height: float, most: float) -> tuple[QRectF, float]:
        """A card this many lines wide and high, as large as fits with lines of up to `most`; and their size."""
        middle, room = self.board(width / height)
        size = min(most, room / height) * canvas.zoom
        card = QRectF(0, 0, width * size, height * size)
        card.moveCenter(QPointF(*canvas.pixels(middle)))
        canvas.style(canvas.theme.panel, canvas.theme.rule)
        canvas.painter.drawRoundedRect(card, 8, 8)
        return card, size

    def paint_board(self, canvas: Canvas, moment: Moment) -> None:
        turn, theme = self.watched(moment), canvas.theme
        title, rows, _ = self.working(turn, canvas.look)
        if moment.users_turn:
            title, rows = "Your turn", [row for row in rows if row[0] in ("Hears", "Sees", "Assumes", "First in")]
        elif moment.attempt:
            title = "What the strategy would do"
        # Measure at one size, then take the largest that fits.
        names = max((text_width(name, 20) + 14 for name, _ in rows), default=0)
        widest = max([text_width(title, 20, bold=True), *(names + text_width(figures, 20) for _, figures in rows)])
        most = max(canvas.look.text + 2, self.height / 34)
        card, size = self.draw_card(canvas, widest / 20 + 2, 1.42 * len(rows) + 2, most)
        if not card.intersects(canvas.window):
            return
        left, y = card.left() + size, card.top() + size
        canvas.text(left, y, title, size, theme.ink, bold=True, anchor=0)
        for name, figures in rows:
            y += 1.42 * size
            canvas.text(left, y, name, size, theme.muted, anchor=0)
            canvas.text(left + names * size / 20, y, figures, size, theme.ink, anchor=0)
