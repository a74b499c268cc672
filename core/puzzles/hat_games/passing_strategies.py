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
from core.puzzles.hat_games.passing import PassingStory, Rules
from core.puzzles.hat_games.referee import Hats, HatTurn
from core.puzzles.hat_games.story import (
    Reasoning,
    Row,
)

WHITE = 1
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


def _in_powers_of_two(label: int) -> str:
    powers = [str(1 << place) for place in reversed(range(label.bit_length())) if label >> place & 1]
    return powers[0] if len(powers) == 1 else f"({'+'.join(powers)})"


class HammingStory(PassingStory):
    """Teams of one and of three have a plainer way to put the same rule, so they do without the labels."""

    @property
    def team(self) -> int:
        return _team_size(len(self.deal))

    def white_labels(self, unseen: int | None = None) -> list[int]:
        return [prisoner + 1 for prisoner in range(self.team) if prisoner != unseen and self.deal[prisoner] == WHITE]

    def remark(self) -> str:
        return "XOR adds in binary, without carrying." if self.team > 3 else ""

    def note(self, prisoner: int, answered: bool) -> str:
        if prisoner >= self.team:
            return "sits out"
        return f"label {prisoner + 1}" if self.team > 3 else ""

    def reasoning(self, turn: HatTurn) -> Reasoning:
        if turn.prisoner >= self.team:
            return Reasoning([Row("Team", f"the first {self.team:,} only", given=True)], "sits out, and so ")
        if self.team == 1:
            return Reasoning(
                [Row("Team", "of one, who ignores any other hat", given=True)], "is a team of one, and so "
            )
        if self.team == 3:
            return self._among_three(turn)
        return self._by_labels(turn)

    def _among_three(self, turn: HatTurn) -> Reasoning:
        one, other = self.seen(turn.prisoner)[:2]
        name = "Sees" if len(self.deal) == 3 else "Sees in the team"
        sees = Row(name, f"{self.name(one)} and {self.name(other)}", given=True)
        if one == other:
            return Reasoning([sees, Row("They are", "alike")], "sees two hats alike, bets on the other colour, and ")
        return Reasoning([sees, Row("They are", "different")], "sees two different hats, and so ")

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
            Row("Their XOR", self._worked_out(labels)),
        ]
        return Reasoning(rows, f"sees white hats whose labels XOR to {total}{which}, and so ")

    def _worked_out(self, labels: list[int]) -> str:
        """The XOR of some labels. While it is short, each is shown as its powers of two, which cancel in pairs."""
        total = _xor(labels)
        if not 2 <= len(labels) <= 3 or self.team > MOST_LABELS_LISTED:
            return str(total)
        return f"{' xor '.join(map(_in_powers_of_two, labels))} = {total}"

    def moral(self) -> str:
        total = _xor(self.white_labels())
        if self.team == 1:
            return "With fewer than three prisoners, one guess is the best plan."
        if self.team == 3 and total:
            return "Only the odd one out of the three sees two hats alike, and is right."
        if self.team == 3:
            return "All three hats are alike, so all three guess, and are wrong together."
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
