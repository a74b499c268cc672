"""Hats with passing, played from the user's table. Where it is blank the prisoner passes."""

from core.model.table import Tables
from core.puzzles.hat_games.colours import NAMES
from core.puzzles.hat_games.story import Reasoning
from core.puzzles.hat_games.table import looking_up
from core.puzzles.passing.referee import PassingReferee, PassingTurn
from core.puzzles.passing.story import PassingStory


class _LookingUpStory(PassingStory):
    def reasoning(self, turn: PassingTurn) -> Reasoning:
        return looking_up(self, turn)


TABLES = Tables(PassingReferee(), _LookingUpStory, NAMES[:2], may_pass=True)
