"""The strategies for the line. Each has its function for one prisoner's turn, its theory and its story."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from core.model.exact import Chance, Exact, binomial, log
from core.model.strategy import BuiltIn
from core.puzzles.hat_games import plans
from core.puzzles.hat_games.line import LineStory, Rules
from core.puzzles.hat_games.referee import HatTurn
from core.puzzles.hat_games.story import Clock, Reasoning, Row, counting, counts, how_sums_wrap, landed, summed

Colours = tuple[int, ...]
ODD_OR_EVEN = ("even", "odd")  # By the colour that says so.


def _log_power(chance: float, times: int) -> float:
    return times * log(chance) if times else 0.0


def _cancelling(rules: Rules) -> float:
    """The chance that two calls have no mistake, or two that cancel."""
    return (1 - rules.mistakes) ** 2 + rules.mistakes**2 / (rules.colours - 1)


def call_the_sum(prisoner: int, heard: Colours, ahead: Colours, colours: int) -> int:
    if prisoner == 0:
        return sum(ahead) % colours
    # The first call added up every hat but one. Take away those that are known; mine is left.
    return (heard[0] - sum(heard[1:]) - sum(ahead)) % colours


def sum_theory(rules: Rules) -> Exact:
    """The back prisoner is right by luck. Each other is right if their mistake cancels the last one."""
    n, q, e = rules
    one_mistake = e / (q - 1)
    # The chance of each number of survivors so far, when the last call was sound and when it was not.
    first = np.zeros(n + 1)
    first[:2] = 1 - 1 / q, 1 / q
    sound, mistaken = (1 - e) * first, e * first
    for _ in range(n - 1):
        sound, mistaken = (
            (1 - e) * (np.roll(sound, 1) + mistaken),
            e * sound + one_mistake * (np.roll(mistaken, 1) + (q - 2) * mistaken),
        )
    log_win = np.logaddexp(_log_power(1 - e, n), math.log(q - 1) + _log_power(one_mistake, n)) - math.log(q)
    return Exact(Chance(float(log_win)), 1 / q + (n - 1) * _cancelling(rules), sound + mistaken)


def _whites(count: int) -> str:
    return f"{count:,} white: {ODD_OR_EVEN[count % 2]}"


class SumStory(LineStory):
    def protected(self) -> Sequence[int]:
        return range(1, len(self.deal))

    def remark(self) -> str:
        return how_sums_wrap(self.rules.colours)

    def summing_up(self) -> list[Row]:
        ahead = self.seen(0)
        seen = _whites(sum(ahead)) if self.rules.colours == 2 else f"{landed(ahead, self.rules.colours)} on the clock"
        return [Row("The first sees", seen), *super().summing_up()]

    def clock(self, turn: HatTurn) -> Clock:
        colours, ahead = self.rules.colours, self.seen(turn.prisoner)
        meant = self.name(turn.meant)
        if turn.prisoner == 0:
            clock = counting("The hats ahead", colours, ahead)
            return clock._replace(guess=turn.meant, ending=f"That hour is the one to call: {meant}.")
        first, *later = self.heard(turn.prisoner)
        return counting("The calls heard since the first and the hats ahead", colours, ahead, later)._replace(
            aim=first,
            aiming=f"By the first call, these and this prisoner’s own hat must land on hour {first}.",
            guess=turn.meant,
            ending=f"The hat must close the gap: {meant}.",
        )

    def team_clock(self) -> Clock:
        clock = counting(f"The hats ahead of prisoner {self.number(0)}", self.rules.colours, self.seen(0))
        ending = "The first call is meant to name that hour. Each of the others finds the hat that is missing from it."
        return clock._replace(guess=self.record.turns[0].meant, ending=ending)

    def reasoning(self, turn: HatTurn) -> Reasoning:
        return self._by_odd_or_even(turn) if self.rules.colours == 2 else self._by_the_clock(turn)

    def _by_odd_or_even(self, turn: HatTurn) -> Reasoning:
        """The reasoning with two colours, which needs no clock."""
        seen = sum(self.seen(turn.prisoner))
        if turn.prisoner == 0:
            rows = [Row("Hears", "nothing yet", given=True), Row("Sees", _whites(seen), given=True)]
            return Reasoning(rows, f"sees an {ODD_OR_EVEN[seen % 2]} number of white hats, and so ")
        first, *later = self.heard(turn.prisoner)
        known = sum(later) + seen
        agreement = "as the first call said" if known % 2 == first else "unlike the first call"
        rows = [
            Row("First call", f"{self.name(first)}, meaning {ODD_OR_EVEN[first]}", given=True),
            Row("Whites", f"{sum(later):,} called since, and {seen:,} ahead", given=True),
            Row("In all", f"{_whites(known)}, {agreement}"),
        ]
        return Reasoning(rows, f"has heard and seen an {ODD_OR_EVEN[known % 2]} number of whites, {agreement}, and so ")

    def _by_the_clock(self, turn: HatTurn) -> Reasoning:
        clock, ahead = self.clock(turn), self.seen(turn.prisoner)
        sees = Row("Sees", summed(ahead) if ahead else "nobody: 0", given=True)
        if turn.prisoner == 0:
            rows = [Row("Hears", "nothing yet", given=True), sees, Row("Clock", landed([clock.total], clock.hours))]
            return Reasoning(rows, counts("the hats ahead", clock))

        first, *later = self.heard(turn.prisoner)
        hears = Row("Hears", f"{first} first, then {summed(later)}" if later else f"{first} first", given=True)
        known = landed([sum(later), sum(ahead)], clock.hours)
        rows = [hears, sees, Row("Clock", f"{known}, which is {clock.guess} short of hour {first}")]
        return Reasoning(
            rows, counts("the calls heard since the first and the hats ahead", clock, aim="the first call")
        )


SUM = BuiltIn(
    "sum",
    "Call the sum",
    "The back prisoner calls the sum of the hats ahead. Each other takes away what they hear and see.",
    call_the_sum,
    sum_theory,
    SumStory,
    in_full=plans.call_the_sum,
)


def call_in_pairs(prisoner: int, heard: Colours, ahead: Colours, colours: int) -> int:
    if prisoner % 2 == 1:
        return heard[-1]
    return ahead[0] if ahead else 0


def pairs_theory(rules: Rules) -> Exact:
    n, q, _ = rules
    told, guessing = n // 2, n - n // 2
    repeats_right = _cancelling(rules)
    return Exact(
        Chance(_log_power(repeats_right, told) - guessing * math.log(q)),
        told * repeats_right + guessing / q,
        np.convolve(binomial(told, repeats_right), binomial(guessing, 1 / q)),
    )


class PairsStory(LineStory):
    def protected(self) -> Sequence[int]:
        return range(1, len(self.deal), 2)

    def reasoning(self, turn: HatTurn) -> Reasoning:
        if turn.prisoner % 2:
            words = "repeats the last call: "
        elif self.seen(turn.prisoner):
            words = "names the hat ahead: "
        else:
            words = "is left over and "
        return super().reasoning(turn)._replace(words=words)


PAIRS = BuiltIn(
    "pairs",
    "Work in pairs",
    "Every other prisoner calls the hat just ahead, and its wearer repeats the call.",
    call_in_pairs,
    pairs_theory,
    PairsStory,
    in_full=plans.pairs,
)


def call_at_random(prisoner: int, heard: Colours, ahead: Colours, colours: int, rng: Random) -> int:
    return rng.randrange(colours)


def random_theory(rules: Rules) -> Exact:
    n, q, _ = rules
    return Exact(Chance(-n * math.log(q)), n / q, binomial(n, 1 / q))


class RandomStory(LineStory):
    def protected(self) -> Sequence[int]:
        return ()

    def reasoning(self, turn: HatTurn) -> Reasoning:
        return super().reasoning(turn)._replace(words="picks at random and ")


RANDOM = BuiltIn(
    "random",
    "Call at random",
    "Each prisoner calls any colour.",
    call_at_random,
    random_theory,
    RandomStory,
)

STRATEGIES = (SUM, PAIRS, RANDOM)
