"""The one game behind the hat puzzles: who is seen, who is heard, whether one may pass, and what wins."""

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from core.model.batch import Batch, Numbers
from core.model.errors import IllegalMove
from core.model.randomness import MISTAKES, Randomness
from core.model.referee import Attempt, ByViews, Deal, Move, Play, Record, Referee, Turn
from core.model.sight import ALL, Sight, sight_of
from core.model.story import Story
from core.model.table import HatKind
from core.puzzles.hat_games.dealer import HatRules

Hats = tuple[int | None, ...]  # As one prisoner sees them, with None for any that is hidden.

MOST_VIEWS = 2**22  # Of two bytes each.

# `_CallsByView` keeps a call as its colour plus `_FIRST_COLOUR`.
_NOT_ASKED, _PASS, _FIRST_COLOUR = range(3)


def team_wins(right: Any, blunders: Any, needed: int) -> Any:
    """Whether enough prisoners were right, and none made a wrong guess that loses the game.

    It is given numbers, or arrays of them, and the kernels compile it.
    """
    return (right >= needed) & (blunders == 0)


def other_hats(rules: Any, deal: Deal, prisoner: int) -> Hats:
    """What a prisoner sees in a circle: everyone's place, with None for each hat that is out of their sight."""
    if rules.sees == ALL:
        return (*deal[:prisoner], None, *deal[prisoner + 1 :])
    hats: list[int | None] = [None] * len(deal)
    for other in sight_of(rules.sees, len(deal))[prisoner]:
        hats[other] = deal[other]
    return tuple(hats)


def hats_ahead(rules: HatRules, deal: Deal, prisoner: int) -> Hats:
    """What a prisoner sees in a line."""
    return deal[prisoner + 1 :]


def checked_colour(call: Any, colours: int) -> int:
    """A strategy's answer as a colour. Raises `IllegalMove` if it is none."""
    try:
        colour = int(operator.index(call))
    except TypeError:
        hint = " (is a `return` missing?)" if call is None else ""
        if isinstance(call, str):
            hint = " (hats are numbers here, so use a number for each colour's name)"
        raise IllegalMove(f"a strategy must return a colour's value, not {call!r:.60}{hint}") from None
    if not 0 <= colour < colours:
        named = colour if abs(colour) < 10**20 else "with so large a value"
        raise IllegalMove(f"there is no colour {named}: colours count from 0 to {colours - 1}")
    return colour


@dataclass(frozen=True)
class HatTurn(Turn):
    """One call, which succeeds if it names the prisoner's own hat."""

    call: int | None  # None if no colour was named.
    meant: int | None  # The call before any mistake.

    @property
    def answer(self) -> int | None:
        return self.meant

    @property
    def passed(self) -> bool:
        return self.call is None

    @property
    def idle(self) -> bool:
        return self.passed

    @property
    def wrong(self) -> bool:
        return not self.passed and not self.succeeded

    @property
    def mistaken(self) -> bool:
        return self.call != self.meant

    def contrast(self, other: Self | None, base: int) -> str:
        return "passed" if self.passed else f"chose colour {self.meant}"


@dataclass(frozen=True, eq=False)
class HatReferee(Referee[Any, HatTurn]):
    """The fields are the game's parameters. Those that are given the rules can follow a setting.

    A strategy is called as play(prisoner, seen, colours), or with `hears` as play(prisoner, heard, seen, colours).
    """

    sees: Callable[[Any, Deal, int], Hats] = other_hats
    hears: bool = False  # Calls are made in order, and each prisoner hears those before their own.
    may_pass: bool = False
    may_miscall: bool = False  # The rules then have `mistakes`: the chance that a call comes out as another colour.
    needed: Callable[[Any], int] = lambda rules: 1  # How many must be right.
    wrong_loses: bool = False  # One wrong guess loses, however many are right.

    @property
    def blunder(self) -> str:
        return "guessed wrong" if self.wrong_loses else ""

    def blundered(self, turn: HatTurn) -> bool:
        return self.wrong_loses and turn.wrong

    def wins(self, rules: HatRules, turns: Sequence[HatTurn]) -> bool:
        right = sum(turn.succeeded for turn in turns)
        return bool(self.wins_with(rules, right, sum(turn.wrong for turn in turns)))

    def wins_with(self, rules: HatRules, right: Any, wrong: Any) -> Any:
        """Whether the team wins with so many right guesses and wrong ones. They may be arrays."""
        return team_wins(right, wrong * self.wrong_loses, self.needed(rules))

    def ask(self, rules: HatRules, play: Play, deal: Deal, prisoner: int, heard: Hats) -> int | None:
        """Show a prisoner what they may know, and return the call that they mean to make."""
        seen, colours = self.sees(rules, deal, prisoner), rules.colours
        answer = play(prisoner, heard, seen, colours) if self.hears else play(prisoner, seen, colours)
        if not self.may_pass:
            return checked_colour(answer, colours)
        try:
            return None if answer is None else checked_colour(answer, colours)
        except IllegalMove as error:
            guesses = "0 or 1" if colours == 2 else f"a colour from 0 to {colours - 1}"
            raise IllegalMove(f"{error}. Return {guesses} to guess, or None to pass") from None

    def turns(
        self, rules: HatRules, play: Play, deal: Deal, randomness: Randomness, earlier: Sequence[HatTurn] = ()
    ) -> list[HatTurn]:
        """Give a turn to everyone after the `earlier` ones, and list all the turns."""
        turns = list(earlier)
        heard = tuple([turn.call for turn in turns])
        shifts = self._mistakes(rules, randomness)
        for prisoner in range(len(earlier), len(deal)):
            call = meant = self.ask(rules, play, deal, prisoner, heard)
            if prisoner in shifts and meant is not None:
                call = (meant + shifts[prisoner]) % rules.colours
            if self.hears:
                heard += (call,)
            turns.append(HatTurn(prisoner, call == deal[prisoner], call, meant))
        return turns

    def mistake_chance(self, rules: Any) -> float:
        return float(rules.mistakes) if self.may_miscall else 0.0

    def _mistakes(self, rules: HatRules, randomness: Randomness) -> dict[int, int]:
        """For each prisoner who miscalls, by how many colours. Every strategy meets the same mistakes."""
        shifts = dict.fromkeys(randomness.forced, 1) if self.may_miscall else {}
        if chance := self.mistake_chance(rules):
            stream = randomness.stream(MISTAKES)
            for prisoner in range(rules.prisoners):
                if stream.random() < chance:
                    shifts[prisoner] = 1 + stream.below(rules.colours - 1)
        return shifts

    def record(self, rules: HatRules, play: Play, deal: Deal, randomness: Randomness) -> Record[HatTurn]:
        record = super().record(rules, play, deal, randomness)
        if not self.hears:
            return record
        return replace(record, resume=functools.partial(self.turns, rules, play, deal, randomness))

    def attempt(self, record: Record[HatTurn], prisoner: int, moves: tuple[Move, ...]) -> Attempt[HatTurn]:
        """Judge the user's call, made in this prisoner's place with all that they knew, and with no mistake."""
        call = moves[0] if moves else None
        turn = replace(record.turns[prisoner], succeeded=call == record.deal[prisoner], call=call, meant=call)
        turns = self._turns_with(record, turn) if moves else None
        if turns is None:
            return Attempt(moves, turn, finished=bool(moves))
        succeeded = tuple(one.succeeded for one in turns)
        team = replace(record, won=self.wins(record.rules, turns), succeeded=succeeded, turns=dict(enumerate(turns)))
        return Attempt(moves, turn, finished=True, team=team)

    def _turns_with(self, record: Record[HatTurn], users: HatTurn) -> list[HatTurn] | None:
        """Everyone's turn, had the user's been among them. None if that cannot be known."""
        turns = [record.turns[prisoner] for prisoner in range(len(record.deal))]
        earlier, later = turns[: users.prisoner], turns[users.prisoner + 1 :]
        if record.resume:
            return record.resume([*earlier, users])
        others_hear_a_change = self.hears and later and users.call != turns[users.prisoner].call
        return None if others_hear_a_change else [*earlier, users, *later]

    def by_views(self, rules: HatRules) -> ByViews | None:
        sees = getattr(rules, "sees", ALL)
        sight = None if sees == ALL else sight_of(sees, rules.prisoners)
        views = rules.colours ** (max(map(len, sight)) if sight else rules.prisoners - 1)
        if rules.prisoners * views > MOST_VIEWS or self.mistake_chance(rules):
            return None
        return _CallsByView(self, rules, sight, views)

    def tables(self, story: type[Story[Any]], colour_names: Sequence[str]) -> HatKind:
        """How this game is played from the user's table, which may have blanks.

        Where nobody may pass, a blank still bends no rule, since any guess would do at least as well.
        """
        return HatKind(replace(self, may_pass=True), story, colour_names, self.may_pass, self.wins_with)


class _CallsByView:
    """Referees many trials at once, for a strategy that always gives the same answer to the same view.

    A view is a colour for everyone else: their call if it was heard, and otherwise their hat.
    Its number has those colours as digits. So whoever is heard must not also be seen, and must not pass.
    With a limited `sight`, the digits are only the hats that are seen.
    """

    def __init__(self, referee: HatReferee, rules: HatRules, sight: Sight | None, views: int) -> None:
        self._referee = referee
        self._rules = rules
        self._sight = sight
        self._calls = np.zeros((rules.prisoners, views), np.uint16)

    def __call__(self, batch: Batch, play: Play, begin: Callable[[int], None]) -> None:
        referee, rules = self._referee, self._rules
        known = batch.deals.astype(np.int16, order="F")
        right, blunders = np.zeros((2, len(known)), np.int32)
        for prisoner, views in enumerate(self._views(known)):
            calls = self._calls[prisoner]
            unasked = np.flatnonzero(calls[views] == _NOT_ASKED)
            _, firsts = np.unique(views[unasked], return_index=True)
            rows = unasked[np.sort(firsts)]
            answers = []
            for row, deal in zip(rows.tolist(), map(tuple, known[rows].tolist()), strict=True):
                begin(batch.first + row)
                call = referee.ask(rules, play, deal, prisoner, heard=deal[:prisoner])
                answers.append(_PASS if call is None else _FIRST_COLOUR + call)
            calls[views[rows]] = answers

            called = calls[views].astype(np.int16) - _FIRST_COLOUR
            succeeded = called == known[:, prisoner]
            right += succeeded
            if referee.wrong_loses:
                blunders += ~succeeded & (called >= 0)
            batch.succeeded[prisoner] = succeeded[-1]
            if referee.hears:
                known[:, prisoner] = called
        batch.successes[:] = right
        batch.won[:] = team_wins(right, blunders, referee.needed(rules))

    def _views(self, known: Numbers) -> Iterator[Numbers]:
        """Each prisoner's view in every trial. It reads `known` as it goes, so a call can take a hat's place."""
        prisoners, colours = self._rules.prisoners, self._rules.colours
        if self._sight:
            for seen in self._sight:
                yield known[:, list(seen)] @ colours ** np.arange(len(seen))
            return
        behind = np.zeros(len(known), np.int32)
        ahead = known @ colours ** np.arange(prisoners - 1, -1, -1)
        for prisoner in range(prisoners):
            place = colours ** (prisoners - 1 - prisoner)
            ahead %= place
            yield behind * place + ahead
            behind = behind * colours + known[:, prisoner]
