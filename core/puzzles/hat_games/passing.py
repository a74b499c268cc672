"""Hats with passing: the team wins if someone guesses right and nobody guesses wrong."""

from typing import NamedTuple

from core.model.dealer import Edits
from core.model.puzzle import Ceiling, Extras, Puzzle, Words
from core.model.settings import Setting
from core.model.sight import ALL, SEES, sees_all
from core.model.story import Verdict, VerdictKind
from core.puzzles.hat_games.colours import MAX_HATS, NAMES
from core.puzzles.hat_games.dealer import CHANGE_HAT, HatDealer, dealing_rule, heading
from core.puzzles.hat_games.referee import HatReferee, HatTurn
from core.puzzles.hat_games.seeing import in_sight, who_sees_whom
from core.puzzles.hat_games.story import HINT, PICTURE, HatStory, Reasoning, Row, Working

MOST_NAMED = 3


# The size of the smallest binary covering code of radius 1, by its length, where that is known (OEIS A000983).
SMALLEST_COVERING_CODE = {1: 1, 2: 2, 3: 2, 4: 4, 5: 7, 6: 12, 7: 16, 8: 32, 9: 62}


class Rules(NamedTuple):
    prisoners: int
    colours: int = 2
    sees: str = ALL


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners stand in the circle.", int, 3, 1, MAX_HATS),
    Setting(
        "colours", "Colours", "How many colours a hat can have.", int, 2, 2, MAX_HATS, aliases=("colors",), variant=True
    ),
    SEES,
)

REFEREE = HatReferee(may_pass=True, wrong_loses=True)


TEMPLATE = '''\
def strategy(prisoner, hats, colours):
    """Guess white if I see no white hat. Otherwise pass."""
    # prisoner  my place in the circle, counted from 0
    # hats      everyone's colour, 0 for red and 1 for white, with None for each hat that I cannot see
    # colours   how many there are; return one from 0 to colours - 1 to guess, or None to pass
    if 1 not in hats:
        return 1
    return None
'''


def _summary(rules: Rules) -> str:
    dealing = "A coin gives each a red or white hat." if rules.colours == 2 else dealing_rule(rules)
    return (
        f"{dealing} Each sees {in_sight(rules)}, and guesses theirs or passes, all at once. "
        "All go free if someone is right and nobody is wrong."
    )


def _rules(rules: Rules) -> list[str]:
    return [
        "A fair coin gives each prisoner a red or a white hat." if rules.colours == 2 else dealing_rule(rules),
        f"Each sees {in_sight(rules)}.",
        "All at once, each either guesses the colour of their own hat, or passes.",
        "They may agree a plan beforehand. Once the hats are on, no signals are allowed.",
        "All go free if someone guesses right and nobody guesses wrong. If all pass, they lose.",
    ]


def ceiling(rules: Rules) -> Ceiling:
    """A bound on any plan, which with two colours is from the size of a covering code.

    Change the hat of someone who guessed right, and the deal is lost. So each won deal has q - 1 lost ones beside
    it, and a lost deal is beside at most n won ones in this way. And each prisoner is right at most one time in q.
    """
    n, q = rules.prisoners, rules.colours
    is_known = q == 2 and n in SMALLEST_COVERING_CODE
    win = 1 - SMALLEST_COVERING_CODE[n] / 2**n if is_known else n / (n + q - 1)
    has_hamming_code = q == 2 and (n + 1).bit_count() == 1
    is_reached = sees_all(rules.sees, n) and (is_known or has_hamming_code)
    return Ceiling(win, n / q, reached=("wins", "mean") if is_reached else ("mean",))


class PassingStory(HatStory):
    calls = "says"
    question = "Guess the colour of your hat, or pass."

    # What a strategy may tell in its own way.

    def moral(self) -> str:
        """Why the trial came out as it did."""
        return "One right guess wins, unless another is wrong."

    # The same for every strategy.

    def name(self, colour: int | None) -> str:
        return "pass" if colour is None else super().name(colour)

    def fate(self, turn: HatTurn) -> str:
        return "" if turn.passed else super().fate(turn)

    def reason(self) -> str:
        guesses = [turn for turn in self.record.turns.values() if not turn.passed]
        if not guesses:
            return "everyone passed"
        if wrong := [turn.prisoner for turn in guesses if turn.wrong]:
            return f"{self.prisoners_named(wrong, MOST_NAMED)} guessed wrong"
        right = [turn.prisoner for turn in guesses]
        return f"{self.prisoners_named(right, MOST_NAMED)} guessed right, and nobody wrong"

    def overview(self) -> Working:
        turns = self.record.turns.values()
        rows = [
            Row("Right", f"{self.record.successes:,}"),
            Row("Wrong", f"{sum(turn.wrong for turn in turns):,}"),
            Row("Passed", f"{sum(turn.passed for turn in turns):,}"),
        ]
        return Working(self.strategy_label, rows, f"{self.moral()} {HINT}")

    def working(self, turn: HatTurn, hidden: bool) -> Working:
        reasoning = self.reasoning(turn)
        does = "passes" if turn.passed else f"guesses {self.name(turn.call)}"
        rows = [*reasoning.rows, Row("So", does)]
        if not (hidden or turn.passed):
            does += f": {self.right_or_wrong(turn)}"
        return self.through_eyes(turn, rows, reasoning.words + does)

    def own_outcome(self, turn: HatTurn) -> str:
        if turn.passed:
            return f"You passed, and your hat is {self.name(self.deal[turn.prisoner])}."
        return super().own_outcome(turn)

    def own_verdict(self, turn: HatTurn) -> Verdict:
        if turn.passed:
            return Verdict(VerdictKind.NO_PLAN, "that is neither right nor wrong", "You passed")
        return super().own_verdict(turn)


class _LookingUpStory(PassingStory):
    def reasoning(self, turn: HatTurn) -> Reasoning:
        return self.looking_up(turn)


PUZZLE = Puzzle(
    key="passing",
    title="Hats with passing",
    words=Words(
        heading=heading,
        summary=_summary,
        rules=_rules,
        question="Can any plan free them more than half the time?",
        picture=PICTURE,
        won="went free",
        succeeded="guessed right",
        new_deal="New hats",
        typing="Type or paste each prisoner's hat, such as 0 1 1, or red white white, or RWW.",
        exercise="Write down what each prisoner says. Do they go free?",
        by_name=who_sees_whom,
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=HatDealer(deal_sets_colours=False),
    referee=REFEREE,
    story=PassingStory,
    edits=Edits(step=CHANGE_HAT),
    template=TEMPLATE,
    extras=Extras(
        ceiling=ceiling,
        views=("people", "circles"),
        tables=REFEREE.tables(_LookingUpStory, NAMES),
        fewest_to_win=REFEREE.needed,
    ),
)
