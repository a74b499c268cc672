"""How the strategies for the line explain themselves."""

from core.puzzles.hat_games.story import Reasoning, Row
from core.puzzles.hat_games.sums import remainder, summed
from core.puzzles.line.referee import LineTurn
from core.puzzles.line.story import LineStory


class SumStory(LineStory):
    def remark(self) -> str:
        return f"Sums are modulo {self.rules.colours:,}."

    def summing_up(self) -> list[Row]:
        return [Row("The first sees", summed(self.ahead(0), self.rules.colours)), *super().summing_up()]

    def reasoning(self, turn: LineTurn) -> Reasoning:
        colours, ahead = self.rules.colours, self.ahead(turn.prisoner)
        sees = Row("Sees", summed(ahead, colours) if ahead else "nobody: 0", given=True)
        if turn.prisoner == 0:
            hears = Row("Hears", "nothing yet", given=True)
            return Reasoning([hears, sees], f"sees a sum of {remainder(sum(ahead), colours)}, so ")

        first, *later = self.heard(turn.prisoner)
        hears = Row("Hears", f"{first} first, then {summed(later, colours)}" if later else f"{first} first", given=True)
        since, seen = sum(later) % colours, sum(ahead) % colours
        left = f"{first} − {since} − {seen} = {remainder(first - since - seen, colours)}"
        words = f"takes the later calls and the hats ahead from the first call: {left}, so "
        return Reasoning([hears, sees, Row("Subtracts", left)], words)


class PairsStory(LineStory):
    def reasoning(self, turn: LineTurn) -> Reasoning:
        if turn.prisoner % 2:
            words = "repeats the last call: "
        elif self.ahead(turn.prisoner):
            words = "names the hat ahead: "
        else:
            words = "is left over and "
        return super().reasoning(turn)._replace(words=words)


class RandomStory(LineStory):
    def reasoning(self, turn: LineTurn) -> Reasoning:
        return super().reasoning(turn)._replace(words="picks at random and ")
