"""The picture of the line: prisoners on a stair, all facing forward, each with their call."""

import numpy as np
from PySide6.QtCore import QRectF

from core.puzzles.hat_games.line import LineStory
from core.puzzles.hat_games.story import HatStory
from gui.common.canvas import Canvas
from gui.scenes.hats.clock import ClockScene
from gui.scenes.hats.people import Person, Stance
from gui.scenes.hats.scene import BOARD_SHARE, CROWDED, HatRow
from gui.scenes.scene import Moment

MOST_IN_ONE_ROW = 16
ON_A_STAIR = Stance((0, -1.1), (0, 1.13), (-0.4, -1.36, 0.4, 1.36), sideways=True, legs=True)
FLOOR = 0.88
HEADER = 22


def _is_posed(moment: Moment) -> bool:
    """Whether someone must work out this turn. Only then does the puzzle alone show the plan's calls."""
    return moment.attempt is not None or moment.uncovered


class LineScene(ClockScene):
    story: LineStory
    plain_stance = CROWDED._replace(sideways=True)

    def arrange(self) -> None:
        if self.count > MOST_IN_ONE_ROW:
            self.stand_in_rows(self.plain_stance, HEADER)
            return
        room = self.height * (1 - BOARD_SHARE) - HEADER - 8
        self.stance = ON_A_STAIR
        self.unit = min((self.width - 4) / (0.8 * self.count), room / 3.2)
        rise = min(0.24 * self.unit, (room - 2.72 * self.unit) / max(1, self.count - 1))
        along = np.arange(self.count) - (self.count - 1) / 2
        self.spots = np.column_stack([self.width / 2 + along * 0.8 * self.unit, HEADER + room / 2 + along * rise])

    def key_to_marks(self) -> str:
        dashes = " Dashes mark a call made by mistake." if self.story.mistaken() else ""
        return super().key_to_marks() + dashes

    def person(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        turn = self.record(moment).turns[prisoner]
        ahead = watched is not None and prisoner > watched
        judged = not ahead and self.judges(moment)
        return Person(
            prisoner,
            hat=self.trial.deal[prisoner] if watched is None or ahead else None,
            says=None if ahead else self.speech(turn)._replace(dashed=judged and turn.mistaken),
            right=self.mark(turn) if judged else None,
            glad=turn.succeeded if judged else None,
        )

    def bare_person(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        if watched is None or prisoner >= watched:
            return super().bare_person(prisoner, watched, moment)
        says = self.speech(self.trial.turn(prisoner)) if _is_posed(moment) else None
        return Person(prisoner, hat=None, says=says, right=None)

    def given(self, story: HatStory, prisoner: int, moment: Moment) -> tuple[str, list[HatRow]]:
        if not _is_posed(moment):
            return super().given(story, prisoner, moment)
        hears, sees = ("You hear", "You see") if moment.attempt else ("Hears", "Sees")
        heard = HatRow(hears, self.story.heard(prisoner), "nothing yet", spoken=True)
        return f"Prisoner {story.number(prisoner)}", [heard, HatRow(sees, self.story.seen(prisoner), "no hats")]

    def paint_floor(self, canvas: Canvas, moment: Moment) -> None:
        theme = canvas.theme
        unit, spots = self.unit * canvas.zoom, canvas.pixels(self.spots)
        if self.stance is ON_A_STAIR:
            canvas.style(theme.tint(theme.muted, 0.12))
            ground = spots[-1, 1] + 1.4 * unit
            for x, y in spots.tolist():
                top = y + FLOOR * unit
                canvas.painter.drawRect(QRectF(x - 0.4 * unit, top, 0.8 * unit + 0.6, ground - top))
        x, y = canvas.pixels(np.array([self.width / 2, HEADER / 2]))
        rows = "" if self.stance is ON_A_STAIR else ", row after row"
        words = f"The back is on the left. Everyone faces right{rows}."
        size = min(max(canvas.look.text, self.height / 40), HEADER - 4, self.width / 34)
        canvas.text(x, y, words, size * canvas.zoom, theme.muted)
