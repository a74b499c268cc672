"""The seven hats, as the shared code sees them."""

from typing import Any

from core.model.puzzle import Ceiling, Deal, Play, Turn, Words
from core.model.randomness import Randomness
from core.model.trial import Trial
from core.puzzles.hat_games.dealer import HatPuzzle
from core.puzzles.hats.rules import SETTINGS, Rules, referee
from core.puzzles.hats.strategies import STRATEGIES

WHY_IT_WORKS = """\
**Give the colours numbers,** 0 to 6. Add up all seven hats and keep the remainder after dividing by 7. That
total is one of 0 to 6, but nobody knows which, because nobody sees their own hat.

**Share out the seven possibilities.** The first prisoner assumes that the total is 0, the next that it is 1,
and so on. Each then guesses the one colour that would bring the hats they see up to their total.

**One of them has assumed the truth.** That prisoner's guess must be right, and every other must be wrong.

**Nobody guesses better than chance.** Each is right 1 time in 7, as with any strategy. The trick is that no
two are ever right together, so the seven chances add up to certainty.
"""


class HatsPuzzle(HatPuzzle[Rules]):
    key = "hats"
    title = "Seven hats"
    words = Words(
        "went free",
        "guessed right",
        "New hats",
        "Type or paste each prisoner's hat, as values such as 0 2 2 4 5 5 6, or as names or initials of colours.",
    )
    settings = SETTINGS
    strategies = STRATEGIES
    rules_type = Rules
    view_names = ("hats", "colours")
    why_it_works = WHY_IT_WORKS
    call_word = "guesses"
    outcomes = ("wrong", "right")

    def needed(self, rules: Rules) -> int:
        return 1

    def referee(
        self, rules: Rules, play: Play, deal: Deal, randomness: Randomness, channel: str | None = None
    ) -> list[Turn]:
        return referee(rules, play, deal, channel)

    def kernel_arguments(self, rules: Rules) -> tuple[Any, ...]:
        return (rules.colours,)

    def ceiling(self, rules: Rules) -> Ceiling:
        mean = rules.prisoners / rules.colours
        return Ceiling(min(1, mean), mean)

    def summary(self, rules: Rules) -> str:
        return "Each sees every hat but their own, and all guess at once. All go free if anyone is right."

    def verdict(self, trial: Trial, base: int) -> str:
        if trial.successes == 1:
            return f"prisoner {trial.succeeded.index(True) + base} guessed right"
        return f"{trial.successes:,} prisoners guessed right" if trial.won else "nobody guessed right"
