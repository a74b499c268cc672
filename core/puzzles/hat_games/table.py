"""What the tables of the hat puzzles share: how a prisoner's turn is told."""

from typing import Any

from core.model.numerals import listed
from core.puzzles.hat_games.referee import HatTurn
from core.puzzles.hat_games.story import HatStory, Reasoning, Row


def looking_up(story: HatStory[Any], turn: HatTurn) -> Reasoning:
    seen = listed([story.name(hat) for hat in story.others(turn.prisoner)])
    finds = "finds that the table is blank there" if turn.call is None else "looks that up in the table"
    entry = "blank" if turn.call is None else story.name(turn.call)
    rows = [story.others_row(turn.prisoner), Row("Table", entry)]
    return Reasoning(rows, f"sees {seen}, {finds}, and ")
