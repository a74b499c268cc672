"""The line of hats, as the shared code sees it."""

from typing import Any

from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.puzzle import Ceiling, Deal, Play, Turn, Words
from core.model.randomness import Randomness
from core.model.trial import Trial
from core.puzzles.hat_games.dealer import HatPuzzle
from core.puzzles.line.rules import SETTINGS, Rules, referee
from core.puzzles.line.strategies import STRATEGIES

WHY_IT_WORKS = """\
**Give the colours numbers:** red 0, white 1, blue 2. The prisoner at the back adds up all the hats ahead,
and calls the colour of the remainder after dividing by 3. That call is only right by luck.

**The next prisoner sees the same hats but one:** their own. So the difference between the sum that they
heard and the sum that they see is their own colour.

**Each right call is one more known hat.** Every later prisoner takes the first call, subtracts the calls
since and the hats ahead, and is left with their own. All but the back prisoner are certain to survive.

**A mistake does not run down the line.** It misleads the next prisoner by just as much the other way, so
the two wrong calls cancel and everyone after them is safe.
"""


class LinePuzzle(HatPuzzle[Rules]):
    key = "line"
    title = "Line of hats"
    words = Words(
        "saved everyone",
        "survived",
        "New hats",
        "Type or paste each hat from the back of the line, such as 1 2 0 1, or white blue red white, or WBRW.",
    )
    settings = SETTINGS
    strategies = STRATEGIES
    rules_type = Rules
    figure = "mean"
    view_names = ("heard", "ahead", "colours")
    why_it_works = WHY_IT_WORKS
    call_word = "calls"
    outcomes = ("dies", "survives")

    def needed(self, rules: Rules) -> int:
        return rules.prisoners

    def referee(
        self, rules: Rules, play: Play, deal: Deal, randomness: Randomness, channel: str | None = None
    ) -> list[Turn]:
        return referee(rules, play, deal, randomness)

    def kernel_arguments(self, rules: Rules) -> tuple[Any, ...]:
        return rules.colours, rules.mistakes

    def count_deals(self, rules: Rules) -> int:
        if rules.mistakes:
            raise Refusal("Mistakes happen by chance, so playing each deal once would prove nothing. Set them to 0.")
        return super().count_deals(rules)

    def ceiling(self, rules: Rules) -> Ceiling:
        return Ceiling(1 / rules.colours, rules.prisoners - 1 + 1 / rules.colours)

    def summary(self, rules: Rules) -> str:
        return "From the back, each calls a colour, seeing only the hats ahead. A right call survives."

    def verdict(self, trial: Trial, base: int) -> str:
        size = len(trial.deal)
        if trial.won:
            return f"all {size:,} survived" if size > 1 else "the one prisoner survived"
        dead = [str(prisoner + base) for prisoner, alive in enumerate(trial.succeeded) if not alive]
        but = f", all but prisoner{'s' * (len(dead) > 1)} {listed(dead)}" if len(dead) <= 3 < size else ""
        return f"{trial.successes:,} of {size:,} survived{but}"
