"""The line of hats: each hears the calls behind and sees the hats ahead. Prisoner 0 is at the back."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.dealer import Edits
from core.model.errors import Refusal
from core.model.puzzle import Ceiling, Extras, Puzzle, Words
from core.model.settings import Setting
from core.model.story import Verdict, VerdictKind
from core.puzzles.hat_games.colours import MAX_HATS
from core.puzzles.hat_games.dealer import CHANGE_HAT, HatDealer, dealing_rule, heading
from core.puzzles.hat_games.referee import HatReferee, HatTurn, hats_ahead
from core.puzzles.hat_games.story import HINT, PICTURE, HatStory, Reasoning, Row, Working, spaced

MOST_DEAD_NAMED = 3


class Rules(NamedTuple):
    prisoners: int
    colours: int
    mistakes: float


SETTINGS = (
    Setting("prisoners", "Prisoners", "How many prisoners stand in the line.", int, 10, 1, MAX_HATS),
    Setting("colours", "Colours", "How many colours a hat can have.", int, 3, 2, MAX_HATS, aliases=("colors",)),
    Setting("mistakes", "Mistakes", "The chance that a call comes out as another colour.", float, 0.0, 0, 1),
)


REFEREE = HatReferee(sees=hats_ahead, hears=True, may_miscall=True, needed=lambda rules: rules.prisoners)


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


def ceiling(rules: Rules) -> Ceiling:
    """The best possible: nobody sees the back hat, so its wearer is right one time in q whatever they do."""
    n, q, mistakes = rules
    return Ceiling(1 / q, n - 1 + 1 / q, reached=() if mistakes else ("wins", "mean"))


class LineStory(HatStory):
    calls = "calls"

    @property
    def in_sight(self) -> str:
        return "the hats ahead, and hears the calls behind"

    # What a strategy may tell in its own way.

    def reasoning(self, turn: HatTurn) -> Reasoning:
        hears = Row("Hears", spaced(self.heard(turn.prisoner), "nothing yet"), given=True)
        return Reasoning([hears, self.sees_row(turn.prisoner)])

    def protected(self) -> Sequence[int] | None:
        """Those who survive every deal, if nobody makes a mistake. None if that is not known."""
        return None

    def summing_up(self) -> list[Row]:
        return [Row("Survivors", f"{self.record.successes:,} of {len(self.deal):,}")]

    # The same for every strategy.

    def heard(self, prisoner: int) -> list[int]:
        calls = (self.record.turns[earlier].call for earlier in range(prisoner))
        return [call for call in calls if call is not None]

    def seen(self, prisoner: int) -> list[int]:
        return list(self.deal[prisoner + 1 :])

    def mistaken(self) -> list[int]:
        return [turn.prisoner for turn in self.record.turns.values() if turn.mistaken]

    def fate(self, turn: HatTurn) -> str:
        fate = "survives" if turn.succeeded else "dies"
        return f"{fate} (a mistake)" if turn.mistaken else fate

    def _dead(self, among: Sequence[int]) -> list[int]:
        return [prisoner for prisoner in among if not self.record.succeeded[prisoner]]

    def team_verdict(self) -> Verdict:
        dead = self._dead(range(len(self.deal)))
        wrong = f"{self.prisoners_named(dead, MOST_DEAD_NAMED)} called the wrong colour, and died"
        return Verdict.on_team(self.record.won, wrong if dead else "every call was right, so everyone survived")

    def verdict(self) -> Verdict:
        """Judge a plan by those whom it promises to save, since none can promise to save everyone."""
        size, protected = len(self.deal), self.protected()
        survived = f"{self.record.successes:,} of {size:,} survived"
        if self.record.won:
            return Verdict(VerdictKind.WON, self.reason(), f"All {size:,} survived" if size > 1 else survived)
        if not protected:
            return Verdict(VerdictKind.NO_PLAN, self.reason(), survived)
        kind = VerdictKind.SHORT_OF_PLAN if self._dead(protected) else VerdictKind.AS_PLANNED
        return Verdict(kind, self.reason(), survived)

    def reason(self) -> str:
        size, protected = len(self.deal), self.protected()
        if protected is None:
            return f"{self.prisoners_named(self._dead(range(size)), MOST_DEAD_NAMED)} died"
        if not protected:
            return "the plan protects nobody"
        if dead := self._dead(protected):
            return f"the plan protects {len(protected):,}, but lost {self.prisoners_named(dead, MOST_DEAD_NAMED)}"
        everyone = {1: "the one", 2: "both"}.get(len(protected), f"all {len(protected):,}")
        lucky = self.record.successes - len(protected)
        by_luck = f", and {lucky:,} by luck" if lucky else ""
        return f"{everyone} whom the plan protects{by_luck}"

    def overview(self) -> Working:
        rows = self.summing_up()
        if mistaken := self.mistaken():
            rows.append(Row("Mistakes by", self.prisoners_named(mistaken, most=8)))
        return Working(self.strategy_label, rows, f"Calls go from the back of the line to the front. {HINT}")

    def working(self, turn: HatTurn, hidden: bool) -> Working:
        reasoning = self.reasoning(turn)
        call, meant = self.name(turn.call), self.name(turn.meant)
        if turn.mistaken:
            row = Row("Calls", f"{call} by mistake, meaning {meant}")
            does = f"means {meant} but calls {call}"
        else:
            row = Row("Calls", call)
            does = f"calls {call}"
        if not hidden:
            hat = self.name(self.deal[turn.prisoner])
            does += " and survives" if turn.succeeded else f" and dies: the hat is {hat}"
        return self.through_eyes(turn, [*reasoning.rows, row], reasoning.words + does)


PUZZLE = Puzzle(
    key="line",
    title="Line of hats",
    words=Words(
        heading=heading,
        summary=lambda rules: SUMMARY,
        rules=_rules,
        question="With the best plan, how many can be saved?",
        picture=PICTURE,
        won="saved everyone",
        succeeded="survived",
        new_deal="New hats",
        typing="Type or paste each hat from the back of the line, such as 1 2 0 1, or white blue red white, or WBRW.",
        exercise="Write down each prisoner’s call, and mark who survives. Does everyone survive?",
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=LineDealer(),
    referee=REFEREE,
    story=LineStory,
    edits=Edits(step=CHANGE_HAT, mistakes=True),
    template=TEMPLATE,
    extras=Extras(
        statistic="mean",
        ceiling=ceiling,
        fewest_to_win=REFEREE.needed,
        has_mishaps=lambda rules: rules.mistakes > 0,
        views=("people", "clock"),
    ),
)
