"""The picture of hats with passing: a circle, in which a pass is said as plainly as a guess."""

from collections.abc import Sequence

from core.puzzles.hat_games.referee import HatTurn
from gui.scenes.hats.circle import CircleScene
from gui.scenes.hats.people import BUBBLE_WIDTH, WORD_BUBBLE_WIDTH, Speech, Stance
from gui.scenes.hats.scene import CROWDED
from gui.scenes.scene import Choice


def _with_room_for_a_word(stance: Stance) -> Stance:
    left, top, _, bottom = stance.extent
    end_of_word = stance.bubble[0] - BUBBLE_WIDTH / 2 + WORD_BUBBLE_WIDTH
    return stance._replace(extent=(left, top, end_of_word + 0.01, bottom))


class PassingScene(CircleScene):
    plain_stance = _with_room_for_a_word(CROWDED)

    def speech(self, turn: HatTurn) -> Speech:
        return Speech("pass") if turn.call is None else super().speech(turn)

    def mark(self, turn: HatTurn) -> bool | None:
        return None if turn.call is None else super().mark(turn)

    def choices(self) -> Sequence[Choice]:
        return [*super().choices(), Choice(None, "P", "pass (P)", None)]

    def key_to_marks(self) -> str:
        return "A tick marks a right guess, and a cross a wrong one. A pass has neither."
