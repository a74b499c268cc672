"""What the hat pictures share: people in places, and a board with the working."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.model.batch import Numbers
from core.model.numerals import plural
from core.model.referee import Attempt, Record
from core.puzzles.hat_games.colours import NAMES
from core.puzzles.hat_games.referee import HatTurn
from core.puzzles.hat_games.story import HatStory, Working
from gui.common.canvas import SMALLEST_TEXT, Canvas, label_size, text_width
from gui.scenes.hats.people import (
    Person,
    Placement,
    Speech,
    Stance,
    draw_lone_hat,
    draw_person,
    draw_spotlight,
    hat_colours,
    in_rows,
    point_out,
)
from gui.scenes.scene import Choice, Moment, Motion, Scene, Target

MOST_IN_A_ROW = 16
# The board of hats, in sizes of type.
MARGIN, TITLE = 0.9, 1.7
LINE, NAMED_LINE = 2.0, 2.9
PLACE, NAMED_PLACE = 2.4, 3.1
HAT_UNIT = 3.0
NAME_SIZE = 0.8


class HatRow(NamedTuple):
    heading: str
    colours: Sequence[int]
    nothing: str = ""  # Stands in an empty row.
    spoken: bool = False  # Calls, and not hats.
    names: Sequence[str] = ()  # To go under the hats.


def _width(text: str, bold: bool = False) -> float:
    return text_width(text, 20, bold) / 20


def _shortened(colours: Sequence[int]) -> list[int | None]:
    """Returns a row's colours, with None for the middle of a long one."""
    half = MOST_IN_A_ROW // 2
    return [*colours] if len(colours) <= MOST_IN_A_ROW else [*colours[:half], None, *colours[1 - half :]]


class HatRows:
    """A board with a title over rows of small hats or calls. A row of more than `columns` takes another line."""

    def __init__(self, title: str, rows: Sequence[HatRow], columns: int) -> None:
        self._title = title
        self._rows = rows
        self._columns = columns
        named = any(row.names for row in rows)
        self._place = NAMED_PLACE if named else PLACE
        self._line = NAMED_LINE if named else LINE
        self._indent = max(_width(row.heading) + 0.6 if row.heading else 0 for row in rows)
        longest = max(len(line) for row in rows for line in self._lines(row))
        widest_word = max(_width(row.nothing) for row in rows)
        self._body = self._indent + max(longest * self._place, widest_word)
        self.width = max(self._body, _width(title, bold=True)) + 2 * MARGIN
        self.height = TITLE + self._line * sum(len(self._lines(row)) for row in rows) + MARGIN

    def _lines(self, row: HatRow) -> list[list[int | None]]:
        colours = _shortened(row.colours)
        return [colours[start : start + self._columns] for start in range(0, max(1, len(colours)), self._columns)]

    def draw(self, canvas: Canvas, card: QRectF, size: float) -> None:
        middle, muted = card.center().x(), canvas.theme.muted
        canvas.text(middle, card.top() + 1.15 * size, self._title, size, canvas.theme.ink, bold=True)
        y = card.top() + (TITLE + 0.5 + LINE / 2) * size
        left = middle - self._body * size / 2
        start = left + self._indent * size
        for row in self._rows:
            canvas.text(left, y, row.heading, size, muted, anchor=0)
            if not row.colours:
                canvas.text(start, y, row.nothing, size, muted, anchor=0)
            for line in self._lines(row):
                first = start if row.heading else middle - len(line) * self._place * size / 2
                for place, colour in enumerate(line):
                    _draw_one(canvas, first + (place + 0.5) * self._place * size, y, size, row, colour)
                y += self._line * size


def _draw_one(canvas: Canvas, x: float, y: float, size: float, row: HatRow, colour: int | None) -> None:
    if colour is None:
        canvas.text(x, y, "…", size, canvas.theme.muted)
        return
    fill, ink = hat_colours(colour)
    if row.spoken:
        canvas.style(fill, canvas.theme.muted)
        canvas.rounded(x, y, 1.7 * size, 1.3 * size, 0.4 * size)
    else:
        draw_lone_hat(canvas, x, y, HAT_UNIT * size, colour)
    canvas.text(x, y, str(colour), label_size(str(colour), 1.15 * size, 0.85 * size), ink, bold=True)
    if row.names:
        canvas.text(x, y + 1.35 * size, row.names[colour], NAME_SIZE * size, canvas.theme.muted)


CROWDED = Stance((0.58, -0.22), (0.56, 0.3), (-0.4, -0.82, 0.86, 0.58))
BOARD_SHARE = 0.235  # Of the height, for a board below the prisoners.
BOARD_LINE = 1.42  # In sizes of type.


PersonOf = Callable[[int, int | None, Moment], Person]


@contextmanager
def _fading_in(canvas: Canvas, motion: Motion | None) -> Iterator[None]:
    canvas.painter.save()
    canvas.painter.setOpacity(motion.done**3 if motion else 1)
    yield
    canvas.painter.restore()


class HatScene(Scene):
    """A picture of prisoners in hats. A subclass's `arrange` sets `spots`, `unit` and `stance`."""

    story: HatStory
    tip = "Click a prisoner to see through their eyes. Click a hat to change it, or Shift+click to change it back."
    first_words = "The hats are on"
    plain_stance = CROWDED  # For standing in rows.
    spots: Numbers
    unit: float
    stance: Stance

    @abstractmethod
    def person(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        """Returns how a prisoner appears in the trial while `watched` takes their turn."""

    @classmethod
    def view_to_play_in(cls, chosen: int) -> int:
        return chosen

    def bare_person(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        """Returns how a prisoner appears in the puzzle alone: only what the rules give to `watched`."""
        return Person(prisoner, self.hat_seen(prisoner, watched), says=None, right=None)

    def hat_seen(self, prisoner: int, watched: int | None) -> int | None:
        """Returns a prisoner's hat, or None if it is out of the sight of `watched`."""
        return None if prisoner == watched else self.trial.deal[prisoner]

    def speech(self, turn: HatTurn) -> Speech:
        return Speech("–" if turn.call is None else str(turn.call), turn.call)  # A table may have a blank.

    def mark(self, turn: HatTurn) -> bool | None:
        """Returns True for a tick, False for a cross, or None for neither."""
        return turn.succeeded

    def stand_in_rows(self, stance: Stance, top: float = 0) -> None:
        """Places the prisoners in rows, for more than one circle or one row can show."""
        room = (self.width, self.height * (1 - BOARD_SHARE) - top)
        self.spots, self.unit, self.stance = in_rows(self.count, stance, room, top)

    def placement(self, view: int) -> Placement:
        return Placement(self.spots, self.unit, self.stance)

    def places(self, view: int) -> Numbers:
        return self.placement(view).spots

    def pitch(self, view: int) -> float:
        return self.placement(view).unit

    def target_at(self, x: float, y: float, view: int, zoom: float) -> Target | None:
        return self.placement(view).target_at(x, y)

    def order(self) -> Sequence[int]:
        return self.story.order()

    def choices(self) -> Sequence[Choice]:
        colours = range(self.trial.rules.colours)
        return [Choice(colour, str(colour), self.story.name(colour), hat_colours(colour)[0]) for colour in colours]

    # Words.

    def working(self, story: HatStory, moment: Moment) -> Working:
        turn = self.watched(moment)
        return story.working(turn, not self.judges(moment)) if turn else story.overview()

    def turn_sentence(self, story: HatStory, moment: Moment) -> str:
        return self.working(story, moment).sentence

    def step_heading(self, story: HatStory, moment: Moment) -> str:
        return story.turn_heading(moment.turn)

    def overview(self, story: HatStory, moment: Moment, room: float) -> str:
        return story.overview().sentence

    def key_to_marks(self) -> str:
        return "A tick marks a right answer, and a cross a wrong one."

    def _key_to_values(self, bearers: str) -> str:
        colours = self.trial.rules.colours
        values = ", ".join(f"{name} {value}" for value, name in enumerate(NAMES[:colours]))
        return f"{bearers} bear their colour's value" + (f" ({values})." if colours <= len(NAMES) else ".")

    def puzzle_key(self, story: HatStory, moment: Moment) -> str:
        return self._key_to_values("Hats")

    def trial_key(self, story: HatStory, moment: Moment) -> str:
        marks = self.key_to_marks() if self.judges(moment) else ""
        return " ".join(filter(None, [self._key_to_values("Hats and answers"), marks, story.remark()]))

    # Painting.

    def watched(self, moment: Moment) -> Any:
        """Returns the turn through whose eyes the picture is seen, if any. The user sees what that prisoner saw."""
        return self.trial.turn(moment.attempt.turn.prisoner) if moment.attempt else moment.turn

    def record(self, moment: Moment) -> Record[Any]:
        """Returns the trial's record, with the user's call in it once they have made one."""
        return (moment.attempt and moment.attempt.team) or self.trial.record

    def judges(self, moment: Moment) -> bool:
        """Whether the calls that have been made are shown to be right or wrong."""
        return not moment.users_turn

    def spotlit(self, moment: Moment) -> Sequence[int]:
        """Returns those who must not be lost in a crowd."""
        return ()

    def paint_puzzle(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        with _fading_in(canvas, moment.motion):
            self.paint_floor(canvas, moment)
            self._paint_given(canvas, story, moment)
        self._paint_people(canvas, moment, self._person_in_puzzle, lit=())

    def paint_trial(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        with _fading_in(canvas, moment.motion):
            self.paint_scenery(canvas, story, moment)
        self._paint_people(canvas, moment, self._person_in_trial, self.spotlit(moment))

    def paint_scenery(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        """Draws everything of a trial but the people."""
        self.paint_floor(canvas, moment)
        self.paint_board(canvas, story, moment)

    @abstractmethod
    def paint_floor(self, canvas: Canvas, moment: Moment) -> None: ...

    def _paint_people(self, canvas: Canvas, moment: Moment, person_of: PersonOf, lit: Sequence[int]) -> None:
        placement = self.placement(moment.view).during(moment.motion).on(canvas)
        spots, unit, stance = placement
        visible = set(np.flatnonzero(canvas.shows(spots, 1.5 * unit)).tolist())
        turn = moment.attempt.turn if moment.attempt else moment.turn
        watched = turn.prisoner if turn else None

        def draw(prisoners: set[int]) -> None:
            for prisoner in sorted(prisoners):
                person = person_of(prisoner, watched, moment)
                person = person._replace(watched=prisoner == watched, pointed=prisoner == moment.pointed)
                draw_person(canvas, spots[prisoner, 0], spots[prisoner, 1], unit, person, stance)

        draw(visible - set(lit))
        if lit:
            draw_spotlight(canvas, placement, lit)
            draw(visible & set(lit))
            point_out(canvas, placement, lit)

    def _person_in_puzzle(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        person = self.bare_person(prisoner, watched, moment)
        return self._as_the_user(person, moment.attempt) if moment.attempt and prisoner == watched else person

    def _person_in_trial(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        if moment.attempt and moment.attempt.team:  # The trial is over, with the user's call in it.
            return self.person(prisoner, None, moment)
        person = self.person(prisoner, watched, moment)
        return self._as_the_user(person, moment.attempt) if moment.attempt and prisoner == watched else person

    def _as_the_user(self, person: Person, attempt: Attempt[HatTurn]) -> Person:
        """Returns the user's own figure, while the team's result is not known."""
        if not attempt.finished:
            return person._replace(hat=None, says=None, right=None)
        right = self.mark(attempt.turn)
        return person._replace(
            hat=self.trial.deal[person.number], says=self.speech(attempt.turn), right=right, glad=right
        )

    def board(self, aspect: float) -> tuple[Numbers, float]:
        """Returns the middle of the board, and the greatest height that it can have in this shape."""
        height = self.height * BOARD_SHARE - 4
        return np.array([self.width / 2, self.height - height / 2 - 1]), min(height, (self.width - 4) / aspect)

    def draw_card(self, canvas: Canvas, width: float, height: float, most: float) -> tuple[QRectF, float]:
        """Draws a card so many sizes of type wide and high, in type of up to `most`. Returns it and that size."""
        middle, room = self.board(width / height)
        size = math.floor(min(most, room / height) * canvas.zoom)  # Type comes in whole sizes, and must not outgrow it.
        card = QRectF(0, 0, width * size, height * size)
        card.moveCenter(QPointF(*canvas.pixels(middle)))
        canvas.style(canvas.theme.panel, canvas.theme.rule)
        canvas.painter.drawRoundedRect(card, 8, 8)
        return card, size

    def given(self, story: HatStory, prisoner: int, moment: Moment) -> tuple[str, list[HatRow]]:
        """Returns a title and rows for the puzzle's board: what the rules give to a prisoner."""
        title = "You see" if moment.attempt else f"Prisoner {story.number(prisoner)} sees"
        return title, [HatRow("", story.seen(prisoner), "no hats")]

    def _paint_given(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        if turn := self.watched(moment):
            title, rows = self.given(story, turn.prisoner, moment)
        else:
            colours = self.trial.rules.colours
            title = plural(colours, "colour")
            rows = [HatRow("", range(colours), names=NAMES if colours <= len(NAMES) else ())]
        most = max(canvas.look.text + 2, self.height / 26)

        def size_of(board: HatRows) -> float:
            return min(most, self.board(board.width / board.height)[1] / board.height)

        longest = max(1, *(min(len(row.colours), MOST_IN_A_ROW) for row in rows))
        board = max((HatRows(title, rows, math.ceil(longest / lines)) for lines in (1, 2, 3)), key=size_of)
        board.draw(canvas, *self.draw_card(canvas, board.width, board.height, most))

    def paint_board(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        theme = canvas.theme
        title, rows, _ = self.working(story, moment)
        if moment.users_turn:
            title, rows = "Your turn", [row for row in rows if row.given]
        elif moment.attempt:
            title = "What the strategy would do"
            rows = story.rows_after(moment.attempt.turn)
        # Measure at one size, then take the largest that fits.
        names = max((text_width(row.name, 20) + 14 for row in rows), default=0)
        widest = max([text_width(title, 20, bold=True), *(names + text_width(row.text, 20) for row in rows)])
        most = max(canvas.look.text + 2, self.height / 30)
        width, height = widest / 20 + 2, BOARD_LINE * len(rows) + 2
        _, room = self.board(width / height)
        # In a small window the title gives way, so that the working can still be read.
        has_title = not rows or room / height * canvas.zoom >= SMALLEST_TEXT + 1
        card, size = self.draw_card(canvas, width, height if has_title else height - BOARD_LINE, most)
        if not card.intersects(canvas.window):
            return
        left, y = card.left() + size, card.top() + size
        if has_title:
            canvas.text(left, y, title, size, theme.ink, bold=True, anchor=0)
            y += BOARD_LINE * size
        for row in rows:
            canvas.text(left, y, row.name, size, theme.muted, anchor=0)
            canvas.text(left + names * size / 20, y, row.text, size, theme.ink, anchor=0)
            y += BOARD_LINE * size
