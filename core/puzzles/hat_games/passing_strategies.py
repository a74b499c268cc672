"""The strategies for hats with passing. Each has its function for one prisoner's turn, its theory and its story."""

import functools
import math
import operator
from random import Random

import numpy as np

from core.model.exact import Chance, Exact, binomial
from core.model.numerals import listed
from core.model.sight import ALL, sight_of
from core.model.strategy import BuiltIn
from core.puzzles.hat_games import plans
from core.puzzles.hat_games.circles import CIRCLE_NAMES, TEAM, Circles, circles_round, named
from core.puzzles.hat_games.colours import NAMES
from core.puzzles.hat_games.passing import PassingStory, Rules
from core.puzzles.hat_games.referee import Hats, HatTurn
from core.puzzles.hat_games.story import (
    Reasoning,
    Row,
)

RED, WHITE = range(2)
MOST_LABELS_LISTED = 7


def use_a_hamming_code(prisoner: int, hats: Hats, colours: int) -> int | None:
    # As many as can, of 1, 3, 7, 15..., bear the labels from 1 up. The rest sit out.
    labelled = 1
    while 2 * labelled + 1 <= len(hats):
        labelled = 2 * labelled + 1
    if prisoner >= labelled:
        return None

    seen = 0
    for label, hat in enumerate(hats[:labelled], start=1):
        if hat == 1:
            seen ^= label

    # Bet that all the labels under white hats, mine included, do not cancel out.
    if seen == 0:
        return 1
    if seen == prisoner + 1:
        return 0
    return None


def _team_size(prisoners: int) -> int:
    """How many take part in a Hamming code: the largest of 1, 3, 7, 15... that they can make up."""
    return (1 << (prisoners + 1).bit_length() - 1) - 1


def _one_right_or_none(win: float, rules: Rules) -> Exact:
    successes = np.zeros(rules.prisoners + 1)
    successes[:2] = 1 - win, win
    return Exact(Chance(math.log(win)), win, successes)


def hamming_theory(rules: Rules) -> Exact:
    """The XOR of the white hats' labels is any of m + 1 values alike. If it is a label, that prisoner alone guesses."""
    m = _team_size(rules.prisoners)
    return _one_right_or_none(m / (m + 1), rules)


def _xor(labels: list[int]) -> int:
    return functools.reduce(operator.xor, labels, 0)


class HammingStory(PassingStory):
    """Teams of one, three and seven have a plainer way to put the same rule, so they do without the labels."""

    @property
    def team(self) -> int:
        return _team_size(len(self.deal))

    def white_labels(self, unseen: int | None = None) -> list[int]:
        return [prisoner + 1 for prisoner in range(self.team) if prisoner != unseen and self.deal[prisoner] == WHITE]

    def remark(self) -> str:
        if self.team == TEAM:
            return "A deal is bad if circles A, B and C each hold an even number of white hats."
        return "XOR adds in binary, without carrying." if self.team > TEAM else ""

    def note(self, prisoner: int, answered: bool) -> str:
        if prisoner >= self.team:
            return "sits out"
        if self.team == TEAM:
            return f"in {' '.join(CIRCLE_NAMES[circle] for circle in circles_round(prisoner))}"
        return f"label {prisoner + 1}" if self.team > TEAM else ""

    def reasoning(self, turn: HatTurn) -> Reasoning:
        if turn.prisoner >= self.team:
            return Reasoning([Row("Team", f"the first {self.team:,} only", given=True)], "sits out, and so ")
        if self.team == 1:
            return Reasoning(
                [Row("Team", "of one, who ignores any other hat", given=True)], "is a team of one, and so "
            )
        if self.team == 3:
            return self._among_three(turn)
        return self._by_circles(turn) if self.team == TEAM else self._by_labels(turn)

    def _among_three(self, turn: HatTurn) -> Reasoning:
        one, other = self.seen(turn.prisoner)[:2]
        name = "Sees" if len(self.deal) == 3 else "Sees in the team"
        sees = Row(name, f"{self.name(one)} and {self.name(other)}", given=True)
        if one == other:
            return Reasoning([sees, Row("They are", "alike")], "sees two hats alike, bets on the other colour, and ")
        return Reasoning([sees, Row("They are", "different")], "sees two different hats, and so ")

    def circles(self) -> Circles:
        return Circles.of(self.deal)

    def both_colours(self, prisoner: int) -> list[Circles]:
        """The circles as they would be if this prisoner's hat were red, and if it were white."""
        return [Circles.of([*self.deal[:prisoner], hat, *self.deal[prisoner + 1 :]]) for hat in (RED, WHITE)]

    def circles_seen(self, prisoner: int) -> Circles:
        return self.both_colours(prisoner)[RED]

    def _by_circles(self, turn: HatTurn) -> Reasoning:
        seen = zip(CIRCLE_NAMES, self.circles_seen(turn.prisoner).whites, strict=True)
        cases = dict(zip(NAMES, self.both_colours(turn.prisoner), strict=False))
        rows = [
            Row("Stands in", named(circles_round(turn.prisoner)), given=True),
            Row("Sees white", ", ".join(f"{count} in {name}" for name, count in seen), given=True),
            *(Row(f"If {colour}", f"{case}: {case.quality}") for colour, case in cases.items()),
        ]
        bad = next((colour for colour, case in cases.items() if not case.odd), "neither colour")
        return Reasoning(rows, f"finds that {bad} would make all three circles even, and so ")

    def circles_in_words(self, turn: HatTurn | None, undecided: bool) -> tuple[str, str]:
        """A title and a sentence to go with the circles. While the user is `undecided`, they give no answer."""
        if turn is None:
            return f"A {self.circles().quality} deal", self.moral()
        if undecided:
            return "Try both colours", "If one makes all three even, say the other. If not, pass."
        title = f"Prisoner {self.number(turn.prisoner)} tries both"
        if turn.call is None:
            return title, "Neither is bad, so the plan is to pass."
        return title, f"The plan bets against bad, and says {NAMES[turn.call]}."

    def _moral_of_circles(self) -> str:
        circles = self.circles()
        if not circles.odd:
            return "All three circles are even, so all seven guess, and are wrong together."
        speakers = [turn.prisoner for turn in self.record.turns.values() if not turn.passed]
        odd = f"{named(circles.odd)} {'is' if len(circles.odd) == 1 else 'are'} odd"
        return f"{odd}. Only {self.prisoners_named(speakers, TEAM)} stands in just the odd circles, and so guesses."

    def _by_labels(self, turn: HatTurn) -> Reasoning:
        own, labels = turn.prisoner + 1, self.white_labels(unseen=turn.prisoner)
        total = _xor(labels)
        if len(labels) > MOST_LABELS_LISTED:
            white = f"{len(labels):,} labels"
        else:
            white = listed(list(map(str, labels))) or "no label"
        which = {0: "", own: ", their own label"}.get(total, ", another's label")
        rows = [
            Row("Label", str(own), given=True),
            Row("White on", white, given=True),
            Row("Their XOR", str(total)),
        ]
        return Reasoning(rows, f"sees white hats whose labels XOR to {total}{which}, and so ")

    def moral(self) -> str:
        total = _xor(self.white_labels())
        if self.team == 1:
            return "With fewer than three prisoners, one guess is the best plan."
        if self.team == 3 and total:
            return "Only the odd one out of the three sees two hats alike, and is right."
        if self.team == 3:
            return "All three hats are alike, so all three guess, and are wrong together."
        if self.team == TEAM:
            return self._moral_of_circles()
        white = f"Of labels 1 to {self.team:,}, those under white hats XOR to {total}"
        if total:
            return f"{white}, so only label {total} guesses."
        return f"{white}, so all guess, and are wrong together."


def _hamming_needs(rules: Rules) -> str | None:
    if rules.colours != 2:
        return "needs exactly 2 colours"
    if rules.sees == ALL:
        return None
    team = _team_size(rules.prisoners)
    sight = sight_of(rules.sees, rules.prisoners)[:team]
    if all(sum(other < team for other in seen) == team - 1 for seen in sight):
        return None
    return f"needs {'all' if team == rules.prisoners else 'the first'} {team:,} prisoners to see each other"


HAMMING = BuiltIn(
    "hamming",
    "Use a Hamming code",
    "With three: if you see two hats alike, name the other colour, and otherwise pass. "
    "With 7, 15 or 31: XOR the labels under the white hats that you see. "
    "If that is 0, say white; if it is your own label, say red; otherwise pass.",
    use_a_hamming_code,
    hamming_theory,
    HammingStory,
    needs=_hamming_needs,
    in_full=lambda rules, base: plans.hamming(rules, _team_size(rules.prisoners), base),
)


def let_one_guess(prisoner: int, hats: Hats, colours: int) -> int | None:
    return 0 if prisoner == 0 else None


def one_guesses_theory(rules: Rules) -> Exact:
    return _one_right_or_none(1 / rules.colours, rules)


class OneGuessesStory(PassingStory):
    def reasoning(self, turn: HatTurn) -> Reasoning:
        words = "leaves it to the first prisoner, and " if turn.prisoner else "was chosen to speak, and "
        return super().reasoning(turn)._replace(words=words)


ONE_GUESSES = BuiltIn(
    "one-guesses",
    "Let one guess",
    "The first prisoner guesses red, and everyone else passes.",
    let_one_guess,
    one_guesses_theory,
    OneGuessesStory,
)


def toss_a_coin(prisoner: int, hats: Hats, colours: int, rng: Random) -> int | None:
    return rng.randrange(colours)


def random_theory(rules: Rules) -> Exact:
    n, q = rules.prisoners, rules.colours
    return Exact(Chance(-n * math.log(q)), n / q, binomial(n, 1 / q))


class RandomStory(PassingStory):
    def reasoning(self, turn: HatTurn) -> Reasoning:
        words = "tosses a coin and " if self.rules.colours == 2 else "picks a colour at random and "
        return super().reasoning(turn)._replace(words=words)


RANDOM = BuiltIn(
    "random",
    "Guess at random",
    "Nobody passes: each prisoner tosses a coin.",
    toss_a_coin,
    random_theory,
    RandomStory,
)

STRATEGIES = (HAMMING, ONE_GUESSES, RANDOM)
