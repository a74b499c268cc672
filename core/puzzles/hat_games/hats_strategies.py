"""The strategies for the seven hats. Each has its function for one prisoner's turn, its theory and its story."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

import numpy as np

from core.model.exact import ALWAYS, Chance, Exact, binomial
from core.model.randomness import Randomness
from core.model.referee import Channel, Deal, Play
from core.model.strategy import BuiltIn
from core.puzzles.hat_games import plans
from core.puzzles.hat_games.dealer import HatRules
from core.puzzles.hat_games.hats import REFEREE, HatsStory, Rules, Signal
from core.puzzles.hat_games.referee import HatReferee, Hats, HatTurn, checked_colour
from core.puzzles.hat_games.seeing import is_limited, needs_every_hat
from core.puzzles.hat_games.story import (
    HINT,
    Clock,
    Reasoning,
    Row,
    Working,
    counting,
    counts,
    gap,
    how_sums_wrap,
    landed,
    summed,
)


def say_the_sum(prisoner: int, hats: Hats, colours: int) -> int:
    return sum(hat for hat in hats if hat is not None) % colours


def say_the_sum_theory(rules: Rules) -> Exact:
    """A prisoner is right when twice their hat is the total. Roots of unity count the deals with none."""
    n, q = rules.prisoners, rules.colours
    if is_limited(rules) or rules.needed > 1:
        return Exact(mean=n / q)
    if q % 2:
        losses = (q - 1) ** n + (-1) ** n * (math.gcd(n - 2, q) - 1)
    else:
        losses = (q**n + (q - 2) ** n + (-2) ** n * (math.gcd(n - 2, q // 2) - 1)) // 2
    return Exact(Chance.of(1 - Fraction(losses, q**n)), n / q)


class SumSeenStory(HatsStory):
    def remark(self) -> str:
        only = " Each adds up only the hats that they see." if is_limited(self.rules) else ""
        return how_sums_wrap(self.rules.colours) + only

    def sees_row(self, prisoner: int) -> Row:
        return Row("Sees", landed(self.seen(prisoner), self.rules.colours), given=True)

    def hats_seen(self, prisoner: int) -> Clock:
        return counting("The hats seen", self.rules.colours, self.seen(prisoner))

    def all_hats(self) -> Clock:
        return counting("All the hats", self.rules.colours, self.deal)

    def clock(self, turn: HatTurn) -> Clock:
        ending = f"That hour is the guess: {self.name(turn.call)}."
        return self.hats_seen(turn.prisoner)._replace(guess=turn.call, ending=ending)

    def team_clock(self) -> Clock:
        return self.all_hats()._replace(ending="Nobody sees them all. Choose a prisoner to see their own sum.")

    def reasoning(self, turn: HatTurn) -> Reasoning:
        return Reasoning([self.sees_row(turn.prisoner)], counts("the hats seen", self.clock(turn)))

    def closing(self, clock: Clock, turn: HatTurn) -> Clock:
        return clock._replace(guess=turn.call, ending=f"The guess closes the gap: {self.name(turn.call)}.")


SAY_THE_SUM = BuiltIn(
    "say-the-sum",
    "Write the sum you see",
    "Announcing, but within the rules: everyone writes the sum that they see, and nobody hears it.",
    say_the_sum,
    say_the_sum_theory,
    SumSeenStory,
    in_full=plans.say_the_sum,
)


def assume_a_total(prisoner: int, hats: Hats, colours: int) -> int:
    seen = sum(hat for hat in hats if hat is not None)
    return (prisoner - seen) % colours


def assumed_total_theory(rules: Rules) -> Exact:
    """Those are right whose assumed total is the true one."""
    n, q = rules.prisoners, rules.colours
    if is_limited(rules):
        return Exact(mean=n / q)
    successes = np.zeros(n + 2)
    successes[n // q : n // q + 2] = 1 - n % q / q, n % q / q
    winning_totals = min(q, max(0, n - (rules.needed - 1) * q))  # Those that enough prisoners assume.
    return Exact(Chance.of(Fraction(winning_totals, q)), n / q, successes[: n + 1])


class AssumedTotalStory(SumSeenStory):
    aim = "their own hour"
    owning = "owns"
    sharing = "Each prisoner owns one hour, and assumes that all the hats land there."
    unowned = "There are more hours than prisoners, and nobody owns that one."

    def assumed(self, prisoner: int) -> int:
        return int(prisoner % self.rules.colours)

    def note(self, prisoner: int, answered: bool) -> str:
        return f"assumes {self.assumed(prisoner)}"

    def clock(self, turn: HatTurn) -> Clock:
        aim = self.assumed(turn.prisoner)
        hats = "these hats and their own" if is_limited(self.rules) else "all the hats"
        aiming = f"Prisoner {self.number(turn.prisoner)} {self.owning} hour {aim}, and assumes that {hats} land there."
        return self.closing(self.hats_seen(turn.prisoner)._replace(aim=aim, aiming=aiming), turn)

    def team_clock(self) -> Clock:
        if is_limited(self.rules):  # Each has a sum of their own, so no one total decides.
            return super().team_clock()
        owners: dict[int, list[int]] = {}
        for prisoner in range(len(self.deal)):
            owners.setdefault(self.assumed(prisoner), []).append(prisoner)
        ending = self.owned() if self.record.successes else self.unowned
        return self.all_hats()._replace(owners=owners, aiming=self.sharing, ending=ending)

    def owned(self) -> str:
        return f"That hour belongs to {self._named_right()}, and nobody else is right."

    def _named_right(self) -> str:
        right = [prisoner for prisoner, succeeded in enumerate(self.record.succeeded) if succeeded]
        return self.prisoners_named(right, most=4)

    def reasoning(self, turn: HatTurn) -> Reasoning:
        clock = self.clock(turn)
        assumes = Row("Assumes", f"a total at hour {clock.aim}", given=True)
        rows = [self.sees_row(turn.prisoner), assumes, Row("Gap", gap(clock))]
        return Reasoning(rows, counts("the hats seen", clock, aim=self.aim))

    def hindsight(self, turn: HatTurn) -> list[Row]:
        hour = (sum(self.seen(turn.prisoner)) + self.deal[turn.prisoner]) % self.rules.colours
        return [Row("True total", f"hour {hour}, so {self.name(turn.call)} is {self.fate(turn)}")]

    def overview(self) -> Working:
        if is_limited(self.rules):
            return super().overview()
        clock = self.all_hats()
        rows = [Row("All hats", summed(self.deal)), Row("Assumed by", self._named_right()), *self.needed_rows()]
        lands = (
            f"Round a clock with an hour for each colour, the hats’ total of {clock.total:,} lands on {clock.reached}"
        )
        return Working(f"The total lands on hour {clock.reached}", rows, f"{lands}. {HINT}")


ASSUME_A_TOTAL = BuiltIn(
    "sum",
    "Assume a total",
    "Each prisoner assumes a different total for all the hats, and guesses the colour that makes it so.",
    assume_a_total,
    assumed_total_theory,
    AssumedTotalStory,
    in_full=plans.assume_a_total,
)


def assume_the_same_total(prisoner: int, hats: Hats, colours: int) -> int:
    seen = sum(hat for hat in hats if hat is not None)
    return -seen % colours


def same_total_theory(rules: Rules) -> Exact:
    """All are right if the total is 0, and otherwise all are wrong."""
    n, q = rules.prisoners, rules.colours
    if is_limited(rules):
        return Exact(mean=n / q)
    successes = np.zeros(n + 1)
    successes[[0, n]] = 1 - 1 / q, 1 / q
    return Exact(Chance.of(Fraction(1, q)), n / q, successes)


class SameTotalStory(AssumedTotalStory):
    aim = "the agreed hour"
    owning = "has agreed on"
    sharing = "Everyone assumes that all the hats land on hour 0."
    unowned = "They do not, so all are wrong together."

    def assumed(self, prisoner: int) -> int:
        return 0

    def owned(self) -> str:
        return "They do, so all are right together."


SAME_TOTAL = BuiltIn(
    "same-total",
    "Assume the same total",
    "Everyone assumes that the hats add up to 0, and guesses the colour that makes it so.",
    assume_the_same_total,
    same_total_theory,
    SameTotalStory,
    in_full=plans.same_total,
)


def guess_at_random(prisoner: int, hats: Hats, colours: int, rng: Random) -> int:
    return rng.randrange(colours)


def _at_least(needed: int, guesses: int, colours: int) -> Chance:
    """The chance that enough of some blind guesses are right."""
    losses = sum(math.comb(guesses, right) * (colours - 1) ** (guesses - right) for right in range(needed))
    return Chance.of(1 - Fraction(losses, colours**guesses))


def random_theory(rules: Rules) -> Exact:
    n, q = rules.prisoners, rules.colours
    return Exact(_at_least(rules.needed, n, q), n / q, binomial(n, 1 / q))


class RandomStory(HatsStory):
    def reasoning(self, turn: HatTurn) -> Reasoning:
        return super().reasoning(turn)._replace(words="picks a colour at random and ")


RANDOM = BuiltIn(
    "random",
    "Guess at random",
    "Each prisoner writes any colour.",
    guess_at_random,
    random_theory,
    RandomStory,
)


def look_up_the_table(prisoner: int, hats: Hats, colours: int) -> int:
    one, other = (hat for hat in hats if hat is not None)
    if one == other:
        return (one + prisoner) % 3
    # Two different colours are some colour and the next one round.
    lower = one if (one + 1) % 3 == other else other
    return [(lower + 2) % 3, lower, (lower + 1) % 3][prisoner]


class TableStory(HatsStory):
    @staticmethod
    def table() -> dict[tuple[int, ...], list[int]]:
        """For each pair of hats seen, what each of the three prisoners says."""
        pairs = combinations_with_replacement(range(3), 2)
        return {pair: [look_up_the_table(prisoner, (None, *pair), 3) for prisoner in range(3)] for pair in pairs}

    def pair_seen(self, prisoner: int) -> tuple[int, ...]:
        return tuple(sorted(self.seen(prisoner)))

    def reasoning(self, turn: HatTurn) -> Reasoning:
        pair = " and ".join(map(self.name, self.pair_seen(turn.prisoner)))
        return Reasoning([Row("Sees", pair, given=True)], f"sees {pair}, finds that row in the table and ")


TABLE = BuiltIn(
    "table",
    "Look up a table",
    "With three prisoners and three colours, look up the two hats that you see in an agreed table.",
    look_up_the_table,
    assumed_total_theory,
    TableStory,
    needs=lambda rules: needs_every_hat(rules) if rules[:2] == (3, 3) else "needs exactly 3 prisoners and 3 colours",
    in_full=lambda rules, base: plans.table(TableStory.table(), base),
)


class Paper(NamedTuple):
    """An answer when the order of handing in can be seen."""

    guess: int
    hurries: bool


@dataclass(frozen=True)
class PaperTurn(HatTurn):
    first_in: int | None  # Who had handed in first, if anyone had.
    hurried: bool


def handing_in_order(prisoners: int) -> list[int]:
    """The order of the turns. Prisoner 0 waits, to see who hands in first."""
    return [*range(1, prisoners), 0]


class _HandingInReferee(HatReferee):
    """Also tells each prisoner who has handed in first, if anyone has."""

    def turns(
        self, rules: HatRules, play: Play, deal: Deal, randomness: Randomness, earlier: Sequence[HatTurn] = ()
    ) -> list[HatTurn]:
        turns: list[HatTurn] = []
        first_in = None
        for prisoner in handing_in_order(len(deal)):
            paper = play(prisoner, self.sees(rules, deal, prisoner), rules.colours, first_in)
            guess = checked_colour(paper.guess, rules.colours)
            turns.append(PaperTurn(prisoner, guess == deal[prisoner], guess, guess, first_in, paper.hurries))
            if paper.hurries and first_in is None:
                first_in = prisoner
        return sorted(turns, key=lambda turn: turn.prisoner)


def hand_in_first(prisoner: int, hats: Hats, colours: int, first_in: int | None) -> Paper:
    if prisoner == 0:
        return Paper(colours - 1 if first_in is None else first_in - 1, hurries=False)
    return Paper(0, hurries=hats[0] == prisoner - 1 and prisoner < colours)


def hand_in_theory(rules: Rules) -> Exact:
    n, q = rules.prisoners, rules.colours
    return Exact(
        _at_least(rules.needed - 1, n - 1, q), 1 + (n - 1) / q, np.concatenate([[0.0], binomial(n - 1, 1 / q)])
    )


class HandInStory(HatsStory):
    def _paper_turn(self, prisoner: int) -> PaperTurn:
        turn = self.record.turns[prisoner]
        assert isinstance(turn, PaperTurn)
        return turn

    def order(self) -> Sequence[int]:
        return handing_in_order(len(self.deal))

    def note(self, prisoner: int, answered: bool) -> str:
        return "in first" if answered and self._paper_turn(prisoner).hurried else ""

    def signal(self, watched: HatTurn | None) -> Signal | None:
        first_in = self._paper_turn(0).first_in
        if first_in is None:
            return None
        too_soon = watched is not None and 0 < watched.prisoner < first_in
        return None if too_soon else Signal(first_in, 0)

    def reasoning(self, turn: HatTurn) -> Reasoning:
        if turn.prisoner == 0:
            first_in = self._paper_turn(0).first_in
            first = "nobody" if first_in is None else f"prisoner {self.number(first_in)}"
            return Reasoning([Row("First in", first, given=True)], f"sees that {first} hands in early, and so ")
        sees = f"{self.name(self.deal[0])} on prisoner {self.number(0)}"
        act = "hands in first" if self._paper_turn(turn.prisoner).hurried else "waits"
        return Reasoning([Row("Sees", sees, given=True), Row("So", act)], f"sees {sees}, so {act}, and ")


def _one_for_each_colour(rules: Rules) -> str | None:
    return needs_every_hat(rules) if rules.prisoners >= rules.colours else "needs at least as many prisoners as colours"


HAND_IN = BuiltIn(
    "hand-in",
    "Hand in first",
    "Who hands in their paper first tells the first prisoner the colour of their hat.",
    hand_in_first,
    hand_in_theory,
    HandInStory,
    needs=_one_for_each_colour,
    channel=Channel("everyone sees who hands in their paper first", _HandingInReferee(needed=REFEREE.needed)),
    in_full=plans.hand_in,
)


def announce_the_sum(prisoner: int, heard: tuple[int, ...], hats: Hats, colours: int) -> int:
    if prisoner < len(hats) - 1:
        return say_the_sum(prisoner, hats, colours)
    # Prisoner 0 added up my hat and all those between us.
    return (heard[0] - sum(hat for hat in hats[1:] if hat is not None)) % colours


def announce_theory(rules: Rules) -> Exact:
    n, q = rules.prisoners, rules.colours
    return Exact(ALWAYS if rules.needed == 1 else None, 1 + (n - 1) / q)


class AnnounceStory(SumSeenStory):
    def signal(self, watched: HatTurn | None) -> Signal | None:
        return Signal(0, len(self.deal) - 1)

    def clock(self, turn: HatTurn) -> Clock:
        if turn.prisoner < len(self.deal) - 1:
            return super().clock(turn)
        heard = self.record.turns[0].call
        first = self.number(0)
        between = counting(f"Leaving out prisoner {first}’s, the hats seen", self.rules.colours, self.deal[1:-1])
        aiming = f"Prisoner {first} counted one hat more, and reached hour {heard}."
        return self.closing(between._replace(aim=heard, aiming=aiming), turn)

    def reasoning(self, turn: HatTurn) -> Reasoning:
        if turn.prisoner < len(self.deal) - 1:
            silently = super().reasoning(turn)
            return silently._replace(words=f"{silently.words}aloud ")
        clock = self.clock(turn)
        rows = [
            Row("Hears", f"{clock.aim} from prisoner {self.number(0)}", given=True),
            Row("Between", landed(self.deal[1:-1], clock.hours), given=True),
            Row("Gap", gap(clock)),
        ]
        return Reasoning(rows, counts("the hats between", clock, aim=f"prisoner {self.number(0)}’s guess"))


ANNOUNCE = BuiltIn(
    "announce",
    "Announce the sum",
    "All but the last say the sum that they see. The last works out their own hat from what was said.",
    announce_the_sum,
    announce_theory,
    AnnounceStory,
    needs=lambda rules: needs_every_hat(rules) if rules.prisoners >= 2 else "needs at least 2 prisoners",
    channel=Channel("guesses are heard as they are made", replace(REFEREE, hears=True)),
    in_full=plans.announce,
)

STRATEGIES = (ASSUME_A_TOTAL, RANDOM, TABLE, HAND_IN, ANNOUNCE, SAY_THE_SUM, SAME_TOTAL)
