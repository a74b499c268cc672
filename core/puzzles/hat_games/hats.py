"""The seven hats: all guess at once, and the team wins if anyone is right."""

from typing import NamedTuple

from core.model.dealer import Edits
from core.model.puzzle import Ceiling, Extras, Puzzle, Words
from core.model.settings import Setting
from core.model.sight import ALL, SEES, sees_all
from core.puzzles.hat_games.colours import MAX_HATS, NAMES
from core.puzzles.hat_games.dealer import CHANGE_HAT, HatDealer, dealing_rule, heading
from core.puzzles.hat_games.referee import HatReferee, HatTurn
from core.puzzles.hat_games.seeing import in_sight, who_sees_whom
from core.puzzles.hat_games.story import HINT, PICTURE, HatStory, Reasoning, Row, Working


class Rules(NamedTuple):
    prisoners: int
    colours: int
    sees: str = ALL
    needed: int = 1


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners stand in the circle.", int, 7, 1, MAX_HATS),
    Setting(
        "colours",
        "Colours",
        "How many colours a hat can have. As many as there are prisoners, unless you choose.",
        int,
        lambda values: values["prisoners"],
        1,
        MAX_HATS,
        aliases=("colors",),
        follows="as many as the prisoners",
    ),
    SEES,
    Setting(
        "needed",
        "Needed",
        "How many must guess right for all to go free.",
        int,
        1,
        1,
        lambda values: values["prisoners"],
        why_high="the number of prisoners",
        noun="right guesses needed",
        variant=True,
    ),
)


REFEREE = HatReferee(needed=lambda rules: int(rules.needed))


TEMPLATE = '''\
def strategy(prisoner, hats, colours):
    """Guess the lowest colour that I cannot see."""
    # prisoner  my place in the circle, counted from 0
    # hats      everyone's colour, with None at my own place and for each hat that I cannot see
    # colours   how many colours there are; return one from 0 to colours - 1
    for colour in range(colours):
        if colour not in hats:
            return colour
    return 0
'''


def _enough(rules: Rules) -> str:
    """What wins, where more than one must be right."""
    return "every guess is right" if rules.needed == rules.prisoners else f"at least {rules.needed:,} guesses are right"


def _summary(rules: Rules) -> str:
    enough = _enough(rules) if rules.needed > 1 else "anyone is right"
    return f"Each sees {in_sight(rules)}, and all guess at once. All go free if {enough}."


def _rules(rules: Rules) -> list[str]:
    return [
        dealing_rule(rules),
        f"Each sees {in_sight(rules)}.",
        "All at once, each guesses the colour of their own hat.",
        "They may agree a plan beforehand. Once the hats are on, no signals are allowed.",
        f"All go free if {_enough(rules) if rules.needed > 1 else 'at least one guess is right'}.",
    ]


def ceiling(rules: Rules) -> Ceiling:
    """A bound on any plan: each prisoner is right one time in q whatever they do, and a win needs K of them.

    When all see all, a plan that assumes a total reaches it if it is certain, or if one or all are needed.
    """
    n, q = rules.prisoners, rules.colours
    needed = rules.needed
    is_reached = sees_all(rules.sees, n) and (needed in (1, n) or needed <= n // q)
    return Ceiling(min(1, n / (q * needed)), n / q, reached=("wins", "mean") if is_reached else ("mean",))


class Signal(NamedTuple):
    """Who told whom something, through a channel that bends the rules."""

    sender: int
    receiver: int


class HatsStory(HatStory):
    # What a strategy may tell in its own way.

    def hindsight(self, turn: HatTurn) -> list[Row]:
        """What shows why a guess was right or wrong."""
        return []

    def overview(self) -> Working:
        right = Row("Right", f"{self.record.successes:,} of {len(self.deal):,}")
        return Working(self.strategy_label, [right, *self.needed_rows()], HINT)

    def signal(self, watched: HatTurn | None) -> Signal | None:
        """Who has told whom, by the watched prisoner's turn or else by the end."""
        return None

    # The same for every strategy.

    def needed_rows(self) -> list[Row]:
        return [Row("Needed", f"{self.rules.needed:,}")] if self.rules.needed > 1 else []

    def reason(self) -> str:
        successes, needed = self.record.successes, self.rules.needed
        if needed > 1:
            return f"{successes or 'nobody'} guessed right, {'and' if self.record.won else 'but'} {needed} were needed"
        if successes == 1:
            return f"prisoner {self.number(self.record.succeeded.index(True))} guessed right"
        return f"{successes:,} prisoners guessed right" if successes else "nobody guessed right"

    def working(self, turn: HatTurn, hidden: bool) -> Working:
        reasoning = self.reasoning(turn)
        guess = self.name(turn.call)
        rows = [*reasoning.rows, Row("Guesses", guess)]
        does = f"{reasoning.words}guesses {guess}"
        if not hidden:
            rows += self.hindsight(turn)
            does += f": {self.right_or_wrong(turn)}"
        return self.through_eyes(turn, rows, does)

    def rows_after(self, own: HatTurn) -> list[Row]:
        planned = self.record.turns[own.prisoner]
        return [
            *self.reasoning(planned).rows,
            Row("Strategy says", self.name(planned.call)),
            *self.hindsight(planned),
            Row("You said", f"{self.name(own.call)}, which is {self.fate(own)}"),
        ]


class _LookingUpStory(HatsStory):
    def reasoning(self, turn: HatTurn) -> Reasoning:
        return self.looking_up(turn)


PUZZLE = Puzzle(
    key="hats",
    title="Seven hats",
    words=Words(
        heading=heading,
        summary=_summary,
        rules=_rules,
        question="Is there a plan that is sure to free them?",
        picture=PICTURE,
        won="went free",
        succeeded="guessed right",
        new_deal="New hats",
        typing="Type or paste each prisoner's hat, as values such as 0 2 2 4 5 5 6, "
        "or as names or initials of colours.",
        exercise="Write down each prisoner’s guess, and mark any that is right. Do they go free?",
        by_name=who_sees_whom,
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=HatDealer(),
    referee=REFEREE,
    story=HatsStory,
    edits=Edits(step=CHANGE_HAT),
    template=TEMPLATE,
    extras=Extras(
        ceiling=ceiling,
        views=("people", "clock"),
        tables=REFEREE.tables(_LookingUpStory, NAMES),
        fewest_to_win=REFEREE.needed,
    ),
)
