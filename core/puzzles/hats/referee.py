"""The referee of the seven hats, and two who bend its rules. The team wins if anyone is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.model.batch import Numbers
from core.model.randomness import Randomness
from core.model.record import Deal, Play
from core.model.referee import ByViews, Channel
from core.puzzles.hat_games.colours import checked
from core.puzzles.hat_games.referee import HatReferee, HatTurn, HeardReferee, seen_in_a_circle
from core.puzzles.hat_games.views import Views, are_few
from core.puzzles.hats.rules import Rules


@dataclass(frozen=True)
class HatsTurn(HatTurn):
    # Through a channel that bends the rules.
    received: Any = None
    hurried: bool = False


class Paper(NamedTuple):
    """An answer when the order of handing in can be seen."""

    guess: int
    hurries: bool


class _HatsViews(Views[Rules]):
    def ask(self, play: Play, known: Deal, prisoner: int) -> int:
        return checked(play(prisoner, seen_in_a_circle(known, prisoner), self.rules.colours), self.rules.colours)

    def won(self, right: Numbers, wrong: Numbers) -> Numbers:
        return right > 0


class HatsReferee(HatReferee[Rules, HatsTurn]):
    def turns(self, rules: Rules, play: Play, deal: Deal, randomness: Randomness) -> list[HatsTurn]:
        turns = []
        for prisoner, hat in enumerate(deal):
            guess = checked(play(prisoner, seen_in_a_circle(deal, prisoner), rules.colours), rules.colours)
            turns.append(HatsTurn(prisoner, guess == hat, guess))
        return turns

    def wins(self, turns: Sequence[HatsTurn]) -> bool:
        return any(turn.succeeded for turn in turns)

    def by_views(self, rules: Rules) -> ByViews | None:
        return _HatsViews(rules) if are_few(rules) else None


class _AloudReferee(HeardReferee[Rules, HatsTurn], HatsReferee):
    """Also tells each prisoner the guesses so far."""

    def turns_after(
        self, rules: Rules, play: Play, deal: Deal, randomness: Randomness, earlier: Sequence[HatsTurn]
    ) -> list[HatsTurn]:
        turns = list(earlier)
        for prisoner in range(len(earlier), len(deal)):
            heard = tuple(turn.call for turn in turns)
            guess = checked(play(prisoner, seen_in_a_circle(deal, prisoner), rules.colours, heard), rules.colours)
            turns.append(HatsTurn(prisoner, guess == deal[prisoner], guess, received=heard))
        return turns


def handing_in_order(prisoners: int) -> list[int]:
    """Prisoner 0 waits, to see who hands in first."""
    return [*range(1, prisoners), 0]


class _HandingInReferee(HatsReferee):
    """Also tells each prisoner who has handed in first, if anyone has."""

    def turns(self, rules: Rules, play: Play, deal: Deal, randomness: Randomness) -> list[HatsTurn]:
        turns = []
        first_in = None
        for prisoner in handing_in_order(len(deal)):
            paper = play(prisoner, seen_in_a_circle(deal, prisoner), rules.colours, first_in)
            guess = checked(paper.guess, rules.colours)
            turns.append(HatsTurn(prisoner, guess == deal[prisoner], guess, first_in, paper.hurries))
            if paper.hurries and first_in is None:
                first_in = prisoner
        return sorted(turns, key=lambda turn: turn.prisoner)


ALOUD = Channel("guesses are heard as they are made", _AloudReferee())
HANDING_IN = Channel("everyone sees who hands in their paper first", _HandingInReferee())
