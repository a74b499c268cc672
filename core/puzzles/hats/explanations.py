"""How the strategies for the seven hats explain themselves."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from core.puzzles.hat_games.story import HINT, Reasoning, Row, Working, prisoners_named
from core.puzzles.hat_games.sums import remainder, summed
from core.puzzles.hats.referee import HatsTurn, handing_in_order
from core.puzzles.hats.story import HatsStory, Signal
from core.puzzles.hats.strategies import look_up_the_table


class RandomStory(HatsStory):
    def reasoning(self, turn: HatsTurn, base: int) -> Reasoning:
        return super().reasoning(turn, base)._replace(words="picks a colour at random and ")


class SumSeenStory(HatsStory):
    def sum_seen(self, prisoner: int) -> int:
        return int(sum(self.others(prisoner)) % self.rules.colours)

    def sees(self, prisoner: int) -> Row:
        return Row("Sees", summed(self.others(prisoner), self.rules.colours), given=True)

    def reasoning(self, turn: HatsTurn, base: int) -> Reasoning:
        return Reasoning([self.sees(turn.prisoner)], f"sees a sum of {self.sum_seen(turn.prisoner)}, and so ")


class AssumedTotalStory(SumSeenStory):
    def remark(self) -> str:
        return f"Sums are modulo {self.rules.colours:,}."

    def assumed(self, prisoner: int) -> int:
        return int(prisoner % self.rules.colours)

    def true_total(self) -> int:
        return int(sum(self.deal) % self.rules.colours)

    def note(self, prisoner: int, answered: bool) -> str:
        return f"assumes {self.assumed(prisoner)}"

    def reasoning(self, turn: HatsTurn, base: int) -> Reasoning:
        seen, assumed = self.sum_seen(turn.prisoner), self.assumed(turn.prisoner)
        left = f"{assumed} − {seen} = {remainder(assumed - seen, self.rules.colours)}"
        rows = [self.sees(turn.prisoner), Row("Assumes", f"a total of {assumed}", given=True), Row("Subtracts", left)]
        return Reasoning(rows, f"sees a sum of {seen} and assumes a total of {assumed}; {left}, so ")

    def hindsight(self, turn: HatsTurn) -> list[Row]:
        return [Row("True total", f"{self.true_total()}, so this is {self.fate(turn)}")]

    def summing_up(self, base: int) -> Working:
        colours, total = self.rules.colours, self.true_total()
        right = [prisoner for prisoner, succeeded in enumerate(self.record.succeeded) if succeeded]
        rows = [Row("All hats", summed(self.deal, colours)), Row("Assumed by", prisoners_named(right, base, most=4))]
        adds_up = f"The hats add up to {remainder(sum(self.deal), colours)}"
        sentence = f"{adds_up}, so only an assumed total of {total} is right. {HINT}"
        return Working(f"The true total is {total} (mod {colours})", rows, sentence)


class TableStory(HatsStory):
    @staticmethod
    def table() -> dict[tuple[int, ...], list[int]]:
        """For each pair of hats seen, what each of the three prisoners says."""
        pairs = combinations_with_replacement(range(3), 2)
        return {pair: [look_up_the_table(prisoner, (None, *pair), 3) for prisoner in range(3)] for pair in pairs}

    def pair_seen(self, prisoner: int) -> tuple[int, ...]:
        return tuple(sorted(self.others(prisoner)))

    def reasoning(self, turn: HatsTurn, base: int) -> Reasoning:
        pair = " and ".join(map(self.name, self.pair_seen(turn.prisoner)))
        return Reasoning([Row("Sees", pair, given=True)], f"sees {pair}, finds that row in the table and ")


class HandInStory(HatsStory):
    def order(self) -> Sequence[int]:
        return handing_in_order(len(self.deal))

    def note(self, prisoner: int, answered: bool) -> str:
        return "in first" if answered and self.record.turns[prisoner].hurried else ""

    def signal(self, watched: HatsTurn | None) -> Signal | None:
        first_in = self.record.turns[0].received
        if first_in is None:
            return None
        too_soon = watched is not None and 0 < watched.prisoner < first_in
        return None if too_soon else Signal(first_in, 0)

    def reasoning(self, turn: HatsTurn, base: int) -> Reasoning:
        if turn.prisoner == 0:
            first = "nobody" if turn.received is None else f"prisoner {turn.received + base}"
            return Reasoning([Row("First in", first, given=True)], f"sees that {first} hands in early, and so ")
        sees = f"{self.name(self.deal[0])} on prisoner {base}"
        act = "hands in first" if turn.hurried else "waits"
        return Reasoning([Row("Sees", sees, given=True), Row("So", act)], f"sees {sees}, so {act}, and ")


class AnnounceStory(SumSeenStory):
    def signal(self, watched: HatsTurn | None) -> Signal | None:
        return Signal(0, len(self.deal) - 1)

    def reasoning(self, turn: HatsTurn, base: int) -> Reasoning:
        if turn.prisoner < len(self.deal) - 1:
            silently = super().reasoning(turn, base)
            return silently._replace(words=f"{silently.words}aloud ")
        colours, heard = self.rules.colours, turn.received[0]
        between = self.deal[1:-1]
        seen = sum(between) % colours
        left = f"{heard} − {seen} = {remainder(heard - seen, colours)}"
        rows = [
            Row("Hears", f"{heard} from prisoner {base}", given=True),
            Row("Between", summed(between, colours), given=True),
            Row("Subtracts", left),
        ]
        return Reasoning(rows, f"heard {heard} from prisoner {base} and sees {seen} on those between them; {left}, so ")
