"""The boxes, as the shared code sees them."""

import math
from collections.abc import Sequence
from typing import Any

from core.model.batch import Batch
from core.model.errors import Refusal
from core.model.exact import Exact
from core.model.numerals import plural
from core.model.puzzle import Attempt, Ceiling, Deal, Play, Puzzle, Turn, TypedDeal, Words
from core.model.randomness import Randomness
from core.model.settings import Values
from core.model.trial import Trial
from core.puzzles.boxes import referee, story, theory
from core.puzzles.boxes import rules as boxes
from core.puzzles.boxes.rules import Rules
from core.puzzles.boxes.strategies import STRATEGIES, searchable

WHY_IT_WORKS = """\
**Every box is on a cycle.** Each slip names a box, and each box is named by just one slip. So if you keep
going to the box that the last slip names, you must come back to where you began.

**Your own slip closes your cycle.** Begin at the box with your number. The slip that would send you back
there is your number. You find it in time if your cycle has at most 50 boxes.

**So you all stand or fall together.** Each prisoner still has an even chance. But the team now loses only
if some cycle is longer than 50, and there is room for just one of those.

**That is less likely than it sounds.** Of all shuffles, exactly 1 in L has a cycle of length L, for each L
above 50. The team wins with chance
1&nbsp;−&nbsp;(1/51&nbsp;+&nbsp;…&nbsp;+&nbsp;1/100), about 31%. With more prisoners this
falls only to 1&nbsp;−&nbsp;ln&nbsp;2, about 30.7%.
"""


class BoxesPuzzle(Puzzle[Rules]):
    key = "boxes"
    title = "Boxes"
    words = Words(
        "went free",
        "found their number",
        "New shuffle",
        "Type or paste the slip in each box, such as 2 3 1 5 4 6, or cycles such as\n(1 2 3)(4 5)(6). "
        "Lists from Python, numpy, R or a spreadsheet work too.",
        "Longest cycle",
        "Boxes in the longest cycle",
    )
    settings = boxes.SETTINGS
    strategies = STRATEGIES
    rules_type = Rules
    view_names = ("boxes",)
    why_it_works = WHY_IT_WORKS

    def values(self, rules: Rules) -> int:
        return rules.prisoners

    def needed(self, rules: Rules) -> int:
        return rules.prisoners

    def deal(self, rules: Rules, randomness: Randomness) -> Deal:
        return boxes.deal(rules, randomness)

    def referee(
        self, rules: Rules, play: Play, deal: Deal, randomness: Randomness, channel: str | None = None
    ) -> list[Turn]:
        return referee.referee(rules, play, deal, channel)

    def misfit_for_own(self, rules: Rules) -> str | None:
        return searchable(rules)

    def quick_to_referee(self, rules: Rules) -> bool:
        return rules.prisoners <= 200 and (rules.warden != "lazy" or rules.swaps <= 5000)

    def referee_one(
        self,
        rules: Rules,
        play: Play,
        deal: Deal,
        randomness: Randomness,
        prisoner: int,
        channel: str | None,
        signal: int | None,
    ) -> Turn:
        return referee.referee_one(rules, play, deal, prisoner, channel, signal)

    def attempt(self, trial: Trial, prisoner: int, moves: Sequence[int]) -> Attempt:
        slips = story.loops(trial).slips
        turn = referee.visit(trial.rules, lambda _, room: [room[box] for box in moves], slips, prisoner)
        return Attempt(turn, turn.succeeded or len(turn.opened) == trial.rules.opens)

    def kernel_arguments(self, rules: Rules) -> tuple[Any, ...]:
        return rules.opens, rules.spy

    def measure(self, rules: Rules, batch: Batch) -> None:
        self.kernels.score_cycles(batch, rules.opens)

    def exact_of_deals(self, rules: Rules) -> Exact:
        return theory.of_the_deal(rules, Exact())

    def winning_measure(self, rules: Rules) -> tuple[int, str, str]:
        return rules.opens, f"Up to {rules.opens:,}: the loop wins", "Longer: it loses"

    def count_deals(self, rules: Rules) -> int:
        if rules.warden == "lazy":
            raise Refusal("The lazy warden's deals are not equally likely, so counting them gives no probability.")
        return math.factorial(rules.prisoners - (rules.warden == "malicious"))

    def ceiling(self, rules: Rules) -> Ceiling:
        if rules.warden != "fair" or rules.spy:
            return Ceiling()
        return Ceiling(theory.loop(rules).win, rules.opens)

    def limit(self, given: Values, varied: str) -> tuple[float, str] | None:
        rules = self.rules(given)
        if varied == "prisoners" and "opens" not in given and rules.warden == "fair" and not rules.spy:
            return 1 - math.log(2), "1 − ln 2"
        return None

    def heading(self, rules: Rules) -> str:
        return f"{plural(rules.prisoners, 'prisoner')}, {plural(rules.prisoners, 'box')}"

    def summary(self, rules: Rules) -> str:
        return f"Each may open {plural(rules.opens, 'box')} to find their own number. All go free only if all succeed."

    def verdict(self, trial: Trial, base: int) -> str:
        return story.verdict(trial)

    def describe(self, trial: Trial, base: int) -> list[str]:
        return story.describe(trial, base)

    def facts(self, trial: Trial) -> dict[str, Any]:
        room = story.loops(trial)
        return {
            "cycles": boxes.cycles(trial.deal),
            "followed_cycles": room.cycles if room.followed else None,
            "spy_swap": list(room.swap) if room.swap else None,
        }

    def read_deal(self, text: str, given: Values) -> TypedDeal:
        from core.puzzles.boxes.notation import read_boxes

        return read_boxes(text, given.get("prisoners"))

    def write_deal(self, deal: Sequence[int], base: int) -> dict[str, str]:
        from core.puzzles.boxes.notation import write_cycles, write_list

        return {"a list": write_list(deal, base), "cycles": write_cycles(deal, base)}

    def check_deal(self, rules: Rules, deal: Sequence[int]) -> None:
        if len(deal) != rules.prisoners:
            raise Refusal(f"The deal has {plural(len(deal), 'box')}, but prisoners is {rules.prisoners:,}.")
        if sorted(deal) != list(range(len(deal))):
            raise Refusal(f"The deal must hold each number from 0 to {len(deal) - 1:,} once.")
