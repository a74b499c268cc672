"""Hats with passing and its strategies, as the shared code sees them."""

from core.model.dealer import Edits
from core.model.puzzle import Extras, Puzzle, Words
from core.model.strategy import BuiltIn
from core.puzzles.hat_games.dealer import CHANGE_HAT, HatDealer, heading
from core.puzzles.passing import strategies, theory
from core.puzzles.passing.explanations import HammingStory, OneGuessesStory, RandomStory
from core.puzzles.passing.referee import PassingReferee
from core.puzzles.passing.rules import SETTINGS, Rules
from core.puzzles.passing.story import PassingStory
from core.puzzles.passing.table import TABLES

TEMPLATE = '''\
def strategy(prisoner, hats, colours):
    """Guess white if every hat that I see is red. Otherwise pass."""
    # prisoner  my place in the circle, counted from 0
    # hats      everyone's colour, 0 for red or 1 for white, with None at my own place
    # colours   always 2; return 0 or 1 to guess, or None to pass
    if 1 not in hats:
        return 1
    return None
'''

SUMMARY = (
    "A coin gives each a red or white hat. Each sees every hat but their own, and guesses theirs or passes, "
    "all at once. "
    "All go free if someone is right and nobody is wrong."
)

RULES = [
    "A fair coin gives each prisoner a red or a white hat.",
    "Each sees every hat but their own.",
    "All at once, each either guesses the colour of their own hat, or passes.",
    "They may agree a plan beforehand. Once the hats are on, no signals are allowed.",
    "All go free if someone guesses right and nobody guesses wrong. If all pass, they lose.",
]

PUZZLE = Puzzle(
    key="passing",
    title="Hats with passing",
    words=Words(
        heading=heading,
        summary=lambda rules: SUMMARY,
        rules=lambda rules: list(RULES),
        question="Can any plan free them more than half the time?",
        picture="Each hat bears its colour’s number. Click a prisoner to see through their eyes.",
        won="went free",
        succeeded="guessed right",
        new_deal="New hats",
        typing="Type or paste each prisoner's hat, such as 0 1 1, or red white white, or RWW.",
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=HatDealer(),
    referee=PassingReferee(),
    story=PassingStory,
    edits=Edits(step=CHANGE_HAT),
    template=TEMPLATE,
    extras=Extras(ceiling=theory.ceiling, tables=TABLES),
)

STRATEGIES = (
    BuiltIn(
        "hamming",
        "Use a Hamming code",
        "With three: if you see two hats alike, name the other colour, and otherwise pass. "
        "With 7, 15 or 31: XOR the labels under the white hats that you see. "
        "If that is 0, say white; if it is your own label, say red; otherwise pass.",
        strategies.use_a_hamming_code,
        theory.hamming,
        HammingStory,
    ),
    BuiltIn(
        "one-guesses",
        "Let one guess",
        "The first prisoner guesses red, and everyone else passes.",
        strategies.let_one_guess,
        theory.one_guesses,
        OneGuessesStory,
    ),
    BuiltIn(
        "random",
        "Guess at random",
        "Nobody passes: each prisoner tosses a coin.",
        strategies.guess_at_random,
        theory.random,
        RandomStory,
    ),
)
