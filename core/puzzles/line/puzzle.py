"""The line of hats and its strategies, as the shared code sees them."""

from core.model.dealer import Edits
from core.model.errors import Refusal
from core.model.puzzle import Extras, Puzzle, Words
from core.model.strategy import BuiltIn
from core.puzzles.hat_games.dealer import CHANGE_HAT, HatDealer, dealing_rule, heading
from core.puzzles.line import strategies, theory
from core.puzzles.line.explanations import PairsStory, RandomStory, SumStory
from core.puzzles.line.referee import LineReferee
from core.puzzles.line.rules import SETTINGS, Rules
from core.puzzles.line.story import LineStory

TEMPLATE = '''\
def strategy(prisoner, heard, ahead, colours):
    """Call the colour of the hat just in front."""
    # prisoner  my place in the line; 0 is at the back and calls first
    # heard     the calls so far; heard[0] is the back prisoner's
    # ahead     the hats that I see; ahead[0] is just in front
    # colours   how many colours there are; return one from 0 to colours - 1
    return ahead[0] if ahead else 0
'''

SUMMARY = "From the back, each calls a colour, seeing only the hats ahead. A right call survives."


def _rules(rules: Rules) -> list[str]:
    mistakes = [f"Each call has a {100 * rules.mistakes:.10g}% chance of coming out as another colour, by mistake."]
    return [
        dealing_rule(rules),
        "They stand in a line. Each sees the hats ahead, but not their own or those behind.",
        "From the back, each in turn calls one colour and says nothing else. Everyone hears every call.",
        *(mistakes if rules.mistakes else []),
        "They may agree a plan beforehand.",
        "Whoever calls the colour of their own hat survives. Nobody is told who has until the end.",
    ]


class LineDealer(HatDealer[Rules]):
    def count(self, rules: Rules) -> int:
        if rules.mistakes:
            raise Refusal("Mistakes happen by chance, so playing each deal once would prove nothing. Set them to 0.")
        return super().count(rules)


PUZZLE = Puzzle(
    key="line",
    title="Line of hats",
    words=Words(
        heading=heading,
        summary=lambda rules: SUMMARY,
        rules=_rules,
        question="With the best plan, how many can be saved?",
        picture="Each hat bears its colour’s number. Click a prisoner to see through their eyes.",
        won="saved everyone",
        succeeded="survived",
        new_deal="New hats",
        typing="Type or paste each hat from the back of the line, such as 1 2 0 1, or white blue red white, or WBRW.",
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=LineDealer(),
    referee=LineReferee(),
    story=LineStory,
    edits=Edits(step=CHANGE_HAT, mistakes=True),
    template=TEMPLATE,
    extras=Extras(
        statistic="mean",
        ceiling=theory.ceiling,
        fewest_to_win=lambda rules: rules.prisoners,
        has_mishaps=lambda rules: rules.mistakes > 0,
        views=("people", "clock"),
    ),
)

STRATEGIES = (
    BuiltIn(
        "sum",
        "Call the sum",
        "The back prisoner calls the sum of the hats ahead. Each other takes away what they hear and see.",
        strategies.call_the_sum,
        theory.summed,
        SumStory,
    ),
    BuiltIn(
        "pairs",
        "Work in pairs",
        "Every other prisoner calls the hat just ahead, and its wearer repeats the call.",
        strategies.call_in_pairs,
        theory.pairs,
        PairsStory,
    ),
    BuiltIn(
        "random",
        "Call at random",
        "Each prisoner calls any colour.",
        strategies.call_at_random,
        theory.random,
        RandomStory,
    ),
)
