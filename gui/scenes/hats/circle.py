"""The pictures of the seven hats and of hats with passing: a circle, with the board in its middle."""

import bisect
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from core.model.batch import Numbers
from core.model.sight import ALL, lines_in, sight_of
from core.puzzles.hat_games.hats import HatsStory
from core.puzzles.hat_games.hats_strategies import TableStory
from core.puzzles.hat_games.referee import HatTurn
from core.puzzles.hat_games.story import HatStory
from gui.common.canvas import Canvas
from gui.scenes.hats.clock import ClockScene
from gui.scenes.hats.people import BUBBLE_WIDTH, WORD_BUBBLE_WIDTH, Person, Speech, Stance, hat_colours
from gui.scenes.hats.scene import BOARD_SHARE, CROWDED, HatScene
from gui.scenes.hats.sight_lines import draw_lines, placed_lines
from gui.scenes.scene import Choice, Moment

MOST_IN_A_CIRCLE = 20
NOTE_HEIGHT = 0.26
BOARD_GAP = 4  # Pixels.
SIDE_SHARE = 0.34  # Of a wide picture, for a board that lines of sight keep out of the middle.


class _Shape(NamedTuple):
    """The shape of the circle, and how much of the picture it takes."""

    across: float = 3.75  # How many prisoners the picture's width could hold, at the least,
    down: float = 3.75  # and its height.
    flatness: float = 1.5  # Its width against its height, at the most.
    turns: tuple[float, ...] = ()  # Where each stands, clockwise from the top, if not at even steps.
    board_drop: float = 0  # How far below the middle the board is, as a share of the way to the edge.
    spacing: float = 1  # From one prisoner to the next, at the least, in the room that each takes.


# In a wide picture so few can be larger, with the board between two of them.
WIDE = 1.3
SMALL_SHAPES = {
    2: _Shape(4, 1.8, flatness=2.4, turns=(-0.25, 0.25)),
    3: _Shape(4.6, 2.5, flatness=2.2, turns=(0, 0.33, 0.67), board_drop=0.5),
}
# With lines of sight, which need room between neighbours.
VERY_WIDE = 1.45
NARROWEST_BESIDE = 500  # Pixels. In a narrower picture, a board beside the circle could not be read.
SIGHTED_SHAPES = {
    2: _Shape(3.6, 1.6, flatness=9, turns=(-0.25, 0.25)),
    3: _Shape(3.6, 2.6, turns=(0, 0.36, 0.64), spacing=1.4),
}
MOST_SPACED_OUT = 10


class CircleScene(HatScene):
    @property
    def in_a_circle(self) -> bool:
        return self.count <= MOST_IN_A_CIRCLE

    @property
    def _has_lines(self) -> bool:
        return self.in_a_circle and self.trial.rules.sees != ALL

    @property
    def _board_is_beside(self) -> bool:
        return self.width >= max(VERY_WIDE * self.height, NARROWEST_BESIDE)

    def shows_sight(self, view: int) -> bool:
        return self.in_a_circle and self.count > 1

    def arrange(self) -> None:
        self._rank = np.argsort(self.order())
        if self.in_a_circle:
            self._stand_in_a_circle()
        else:
            self.stand_in_rows(self.plain_stance)

    def _stand_in_a_circle(self) -> None:
        """Places the prisoners in a circle, as large as they can be without touching."""
        left, top, right, bottom = self.plain_stance.extent
        left, right = left - 0.02, right + 0.02
        bottom += NOTE_HEIGHT
        self.stance = self.plain_stance._replace(extent=(left, top, right, bottom))
        cell, room = np.array([right - left, bottom - top]), np.array([self.width, self.height])
        is_wide = self.width >= WIDE * self.height
        shape = SMALL_SHAPES.get(self.count, _Shape()) if is_wide else _Shape()
        if self._has_lines:
            room = room * ((1 - SIDE_SHARE, 1) if self._board_is_beside else (1, 1 - BOARD_SHARE))
            spacing = 1.45 if self.count <= MOST_SPACED_OUT else 1.05
            shape = SIGHTED_SHAPES.get(self.count, _Shape(3.4, 3.2, spacing=spacing))
        for unit in (room / cell / (shape.across, shape.down)).min() * 0.97 ** np.arange(60):
            reach = (room - cell * unit) / 2 - 2
            reach = np.minimum(reach, (shape.flatness * reach[1], 1.5 * reach[0]))
            centres = _on_an_ellipse(shape.turns, reach) if shape.turns else _round_an_ellipse(self.count, reach, cell)
            gaps = (np.abs(centres - np.roll(centres, 1, 0)) / cell).max(axis=1)
            if self.count == 1 or gaps.min() >= shape.spacing * unit:
                break
        self.unit = float(unit)
        self._middle, self._reach = room / 2, reach
        drop = np.array([0, shape.board_drop * reach[1]])
        self._board_middle = room / 2 + drop
        self._clearance = np.abs(centres - drop) - cell * unit / 2 - BOARD_GAP
        self.spots = room / 2 + centres - np.array([left + right, top + bottom]) / 2 * unit
        lines = lines_in(sight_of(self.trial.rules.sees, self.count)) if self._has_lines else set()
        self._lines = placed_lines(lines, self.placement(self.plain_view), self._middle)

    def board(self, aspect: float) -> tuple[Numbers, float]:
        if self._has_lines and self._board_is_beside:
            width = SIDE_SHARE * self.width
            middle = np.array([self.width - width / 2, self.height / 2])
            return middle, min(self.height, (width - 2 * BOARD_GAP) / aspect)
        if self._has_lines or not self.in_a_circle:
            return super().board(aspect)
        clear_of_everyone = 2 * (self._clearance / (aspect, 1)).max(axis=1).min()
        above_the_edge = 2 * (self.height - self._board_middle[1] - BOARD_GAP)
        return self._board_middle, min(clear_of_everyone, above_the_edge, 0.9 * self.width / aspect)

    @property
    def all_at_once(self) -> bool:
        """Whether no answer is known until all are, as it is within the rules."""
        return not self.trial.strategy.bends_rules

    def _at_the_end(self, moment: Moment) -> bool:
        return moment.attempt.finished if moment.attempt else moment.turn is None

    def judges(self, moment: Moment) -> bool:
        return super().judges(moment) and (self._at_the_end(moment) or not self.all_at_once)

    def trial_key(self, story: HatStory, moment: Moment) -> str:
        frames = " Whoever is right is framed." if self.spotlit(moment) else ""
        return super().trial_key(story, moment) + frames + self._key_to_sight(moment)

    def puzzle_key(self, story: HatStory, moment: Moment) -> str:
        return super().puzzle_key(story, moment) + self._key_to_sight(moment)

    def _key_to_sight(self, moment: Moment) -> str:
        if self.trial.rules.sees == ALL:
            return ""
        if not self.in_a_circle:
            return " With so many, who sees whom is not drawn."
        if not (any(sight_of(self.trial.rules.sees, self.count)) and self.shows_sight(moment.view)):
            return ""
        bold = ", and this prisoner’s are bold" if self.watched(moment) else ""
        return f" Arrows point from each prisoner to those whom they see{bold}."

    def hat_seen(self, prisoner: int, watched: int | None) -> int | None:
        if watched is None or self.trial.rules.sees == ALL:
            return super().hat_seen(prisoner, watched)
        seen = sight_of(self.trial.rules.sees, self.count)[watched]
        place = bisect.bisect_left(seen, prisoner)
        return self.trial.deal[prisoner] if prisoner in seen[place : place + 1] else None

    def spotlit(self, moment: Moment) -> Sequence[int]:
        record = self.record(moment)
        if self.in_a_circle or not (record.won and self._at_the_end(moment) and self.judges(moment)):
            return ()
        return [prisoner for prisoner, right in enumerate(record.succeeded) if right]

    def person(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        record = self.record(moment)
        turn = record.turns[prisoner]
        answered = watched is None or (not self.all_at_once and self._rank[prisoner] <= self._rank[watched])
        judged = answered and self.judges(moment)
        has_room_for_a_note = self.placement(moment.view).stance is not self.plain_stance
        return Person(
            prisoner,
            hat=self.hat_seen(prisoner, watched),
            says=self.speech(turn) if answered else None,
            right=self.mark(turn) if judged else None,
            note=self.story.note(prisoner, answered) if has_room_for_a_note else "",
            glad=record.won if judged and watched is None else None,
        )

    def paint_floor(self, canvas: Canvas, moment: Moment) -> None:
        if self.in_a_circle and self._lines:
            turn = self.watched(moment)
            draw_lines(canvas, self._lines, self.unit, turn.prisoner if turn else None)
        elif self.in_a_circle:
            canvas.style(None, canvas.theme.panel, 0.5 * self.unit * canvas.zoom)
            middle = canvas.pixels(self._middle)
            canvas.painter.drawEllipse(QPointF(*middle), *(self._reach * canvas.zoom))


def _on_an_ellipse(turns: Sequence[float] | Numbers, reach: Numbers) -> Numbers:
    angles = 2 * np.pi * np.asarray(turns)
    return np.asarray(np.column_stack([np.sin(angles), -np.cos(angles)]) * reach)


def _round_an_ellipse(count: int, reach: Numbers, cell: Numbers) -> Numbers:
    """Returns places clockwise from the top. Even steps in cells, not in angle, keep tall people apart at the sides."""
    outline = _on_an_ellipse(np.linspace(0, 1, 721), reach)
    travelled = np.cumsum([0, *np.abs(np.diff(outline / cell, axis=0)).max(axis=1)])
    return np.asarray(outline[np.searchsorted(travelled, np.arange(count) * travelled[-1] / count)])


class HatsScene(ClockScene, CircleScene):
    """The seven hats, with any signal between prisoners, and a strategy's table if it has one."""

    story: HatsStory

    def paint_board(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        if signal := self.story.signal(self.watched(moment)):
            start, end = canvas.pixels(self.spots[list(signal)] + np.array([0.2 * self.unit, 0]))
            canvas.arrow(start, end, 0.8 * self.unit * canvas.zoom, canvas.theme.series[1], 2.5)
        if isinstance(story, TableStory):
            self._paint_table(canvas, story, moment)
        else:
            super().paint_board(canvas, story, moment)

    def _paint_table(self, canvas: Canvas, story: TableStory, moment: Moment) -> None:
        """Draws the table, with the entries in use picked out: the watched prisoner's, or else everyone's."""
        theme, turn = canvas.theme, self.watched(moment)
        card, row = self.draw_card(canvas, 9.5, 8.4, self.height / 14)
        seen_columns = card.left() + row * np.array([1.2, 2.4])
        said_columns = card.left() + row * np.array([4.9, 6.5, 8.1])
        canvas.text(said_columns[1], card.top() + 0.65 * row, "Prisoner says", 0.58 * row, theme.muted)
        canvas.text(seen_columns.mean(), card.top() + 1.55 * row, "Sees", 0.58 * row, theme.muted)
        for prisoner, x in enumerate(said_columns):
            canvas.text(x, card.top() + 1.55 * row, canvas.number(prisoner), 0.58 * row, theme.ink, True)

        looking = [turn.prisoner] if turn else range(self.count)
        for number, (pair, guesses) in enumerate(story.table().items()):
            y = card.top() + (2.6 + number) * row
            users = [prisoner for prisoner in looking if story.pair_seen(prisoner) == pair]
            if users:
                canvas.style(theme.tint(theme.good, 0.25))
                canvas.rounded(card.center().x(), y, card.width() - 8, row, 4)
            for x, colour in zip(seen_columns, pair, strict=True):
                _paint_entry(canvas, x, y, row, colour, used=False)
            for prisoner, (x, colour) in enumerate(zip(said_columns, guesses, strict=True)):
                _paint_entry(canvas, x, y, row, colour, used=prisoner in users)


def _paint_entry(canvas: Canvas, x: float, y: float, row: float, colour: int, used: bool) -> None:
    fill, ink = hat_colours(colour)
    canvas.style(fill, canvas.theme.ink if used else canvas.theme.muted, 2.5 if used else 0.8)
    canvas.rounded(x, y, row, 0.8 * row, 4)
    canvas.text(x, y, str(colour), 0.56 * row, ink, True)


def _with_room_for_a_word(stance: Stance) -> Stance:
    left, top, _, bottom = stance.extent
    end_of_word = stance.bubble[0] - BUBBLE_WIDTH / 2 + WORD_BUBBLE_WIDTH
    return stance._replace(extent=(left, top, end_of_word + 0.01, bottom))


class PassingScene(CircleScene):
    """Hats with passing, in which a pass is said as plainly as a guess."""

    plain_stance = _with_room_for_a_word(CROWDED)

    def speech(self, turn: HatTurn) -> Speech:
        return Speech("pass") if turn.call is None else super().speech(turn)

    def mark(self, turn: HatTurn) -> bool | None:
        return None if turn.call is None else super().mark(turn)

    def choices(self) -> Sequence[Choice]:
        return [*super().choices(), Choice(None, "P", "pass (P)", None)]

    def key_to_marks(self) -> str:
        return "A tick marks a right guess, and a cross a wrong one. A pass has neither."
