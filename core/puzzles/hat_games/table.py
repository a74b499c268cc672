"""What the tables of the hat puzzles share: how a prisoner's turn is told."""

from typing import Any

from core.model.numerals import listed
from core.puzzles.hat_games.referee import HatTurn
from core.puzzles.hat_games.story import HatStory, Reasoning, Row, spaced


def looking_up(story: HatStory[Any], turn: HatTurn) -> Reasoning:
    others = story.others(turn.prisoner)
    seen = listed([story.name(hat) for hat in others])
    finds = "finds that the table is blank there" if turn.call is None else "looks that up in the table"
    entry = "blank" if turn.call is None else story.name(turn.call)
    rows = [Row("Sees", spaced(others, "nobody"), given=True), Row("Table", entry)]
    return Reasoning(rows, f"sees {seen}, {finds}, and ")
