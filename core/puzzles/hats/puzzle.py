"""The seven hats and their strategies, as the shared code sees them."""

from core.model.dealer import Edits
from core.model.puzzle import Extras, Puzzle, Words
from core.model.strategy import BuiltIn
from core.puzzles.hat_games.dealer import CHANGE_HAT, HatDealer, dealing_rule, heading
from core.puzzles.hats import strategies, theory
from core.puzzles.hats.explanations import (
    AnnounceStory,
    AssumedTotalStory,
    HandInStory,
    RandomStory,
    SumSeenStory,
    TableStory,
)
from core.puzzles.hats.referee import ALOUD, HANDING_IN, HatsReferee
from core.puzzles.hats.rules import SETTINGS, Rules
from core.puzzles.hats.story import HatsStory
from core.puzzles.hats.table import TABLES

TEMPLATE = '''\
def strategy(prisoner, hats, colours):
    """Guess the lowest colour that I cannot see."""
    # prisoner  my place in the circle, counted from 0
    # hats      everyone's colour, with None at my own place
    # colours   how many colours there are; return one from 0 to colours - 1
    for colour in range(colours):
        if colour not in hats:
            return colour
    return 0
'''

SUMMARY = "Each sees every hat but their own, and all guess at once. All go free if anyone is right."


def _rules(rules: Rules) -> list[str]:
    return [
        dealing_rule(rules),
        "Each sees every hat but their own.",
        "All at once, each guesses the colour of their own hat.",
        "They may agree a plan beforehand. Once the hats are on, no signals are allowed.",
        "All go free if at least one guess is right.",
    ]


PUZZLE = Puzzle(
    key="hats",
    title="Seven hats",
    words=Words(
        heading=heading,
        summary=lambda rules: SUMMARY,
        rules=_rules,
        question="Is there a plan that is sure to free them?",
        picture="Each hat bears its colour’s number. Click a prisoner to see through their eyes.",
        won="went free",
        succeeded="guessed right",
        new_deal="New hats",
        typing="Type or paste each prisoner's hat, as values such as 0 2 2 4 5 5 6, "
        "or as names or initials of colours.",
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=HatDealer(),
    referee=HatsReferee(),
    story=HatsStory,
    edits=Edits(step=CHANGE_HAT),
    template=TEMPLATE,
    extras=Extras(ceiling=theory.ceiling, views=("people", "clock"), tables=TABLES),
)


def _one_for_each_colour(rules: Rules) -> str | None:
    return None if rules.prisoners >= rules.colours else "needs at least as many prisoners as colours"


STRATEGIES = (
    BuiltIn(
        "sum",
        "Assume a total",
        "Each prisoner assumes a different total for all the hats, and guesses the colour that makes it so.",
        strategies.assume_a_total,
        theory.assumed_totals,
        AssumedTotalStory,
    ),
    BuiltIn(
        "random",
        "Guess at random",
        "Each prisoner writes any colour.",
        strategies.guess_at_random,
        theory.random,
        RandomStory,
    ),
    BuiltIn(
        "table",
        "Look up a table",
        "With three prisoners and three colours, look up the two hats that you see in an agreed table.",
        strategies.look_up_the_table,
        theory.assumed_totals,
        TableStory,
        needs=lambda rules: None if rules == (3, 3) else "needs exactly 3 prisoners and 3 colours",
    ),
    BuiltIn(
        "hand-in",
        "Hand in first",
        "Who hands in their paper first tells the first prisoner the colour of their hat.",
        strategies.hand_in_first,
        theory.hand_in,
        HandInStory,
        needs=_one_for_each_colour,
        channel=HANDING_IN,
    ),
    BuiltIn(
        "announce",
        "Announce the sum",
        "All but the last say the sum that they see. The last works out their own hat from what was said.",
        strategies.announce_the_sum,
        theory.announce,
        AnnounceStory,
        needs=lambda rules: None if rules.prisoners >= 2 else "needs at least 2 prisoners",
        channel=ALOUD,
    ),
    BuiltIn(
        "say-the-sum",
        "Write the sum you see",
        "Announcing, but within the rules: everyone writes the sum that they see, and nobody hears it.",
        strategies.say_the_sum,
        theory.say_the_sum,
        SumSeenStory,
    ),
)
