"""A trial of the line in words: what each prisoner heard, saw and worked out."""

from core.puzzles.hat_games.story import HINT, HatStory, Reasoning, Row, Working, prisoners_named, spaced
from core.puzzles.line.referee import LineTurn

MOST_DEAD_NAMED = 3


class LineStory(HatStory[LineTurn]):
    calls = "calls"

    # What a strategy may tell in its own way.

    def reasoning(self, turn: LineTurn) -> Reasoning:
        hears = Row("Hears", spaced(self.heard(turn.prisoner), "nothing yet"), given=True)
        sees = Row("Sees", spaced(self.ahead(turn.prisoner), "nobody"), given=True)
        return Reasoning([hears, sees])

    def summing_up(self) -> list[Row]:
        return [Row("Survivors", f"{self.record.successes:,} of {len(self.deal):,}")]

    # The same for every strategy.

    def heard(self, prisoner: int) -> list[int]:
        calls = (self.record.turns[earlier].call for earlier in range(prisoner))
        return [call for call in calls if call is not None]

    def ahead(self, prisoner: int) -> list[int]:
        return list(self.deal[prisoner + 1 :])

    def mistaken(self) -> list[int]:
        return [turn.prisoner for turn in self.record.turns.values() if turn.mistaken]

    def fate(self, turn: LineTurn) -> str:
        fate = "survives" if turn.succeeded else "dies"
        return f"{fate} (a mistake)" if turn.mistaken else fate

    def reason(self, base: int) -> str:
        size = len(self.deal)
        if self.record.won:
            return f"all {size:,} survived" if size > 1 else "the one prisoner survived"
        survived = f"{self.record.successes:,} of {size:,} survived"
        dead = [prisoner for prisoner, alive in enumerate(self.record.succeeded) if not alive]
        if len(dead) <= MOST_DEAD_NAMED < size:
            return f"{survived}, all but {prisoners_named(dead, base, MOST_DEAD_NAMED)}"
        return survived

    def overview(self, base: int, hidden: bool) -> Working:
        if hidden:
            return Working("Who survives?", [], HINT)
        rows = self.summing_up()
        if mistaken := self.mistaken():
            rows.append(Row("Mistakes by", prisoners_named(mistaken, base, most=8)))
        return Working(self.strategy_label, rows, f"Calls go from the back of the line to the front. {HINT}")

    def working(self, turn: LineTurn, base: int, hidden: bool) -> Working:
        reasoning = self.reasoning(turn)
        call, meant = self.name(turn.call), self.name(turn.meant)
        if turn.mistaken:
            row = Row("Calls", f"{call} by mistake, meaning {meant}")
            does = f"means {meant} but calls {call}"
        else:
            row = Row("Calls", call)
            does = f"calls {call}"
        if not hidden:
            hat = self.name(self.deal[turn.prisoner])
            does += " and survives" if turn.succeeded else f" and dies: the hat is {hat}"
        return self.through_eyes(turn, base, [*reasoning.rows, row], reasoning.words + does)
