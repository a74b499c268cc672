"""Finding memory that prisoners share.

An honest turn depends only on what the prisoner may know and on their seeded chance. So it comes out the
same alone in a freshly loaded file, or out of order after another deal. A cache passes that test.
"""

import contextlib
import math
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from core.model.randomness import mix
from core.model.record import Turn
from core.model.warnings import ResultWarning, WarningKind
from core.user_strategies.child import generators
from core.user_strategies.child.table import Dealt, Player, Table
from core.user_strategies.messages import REPLAYING

# How many prisoners an audit replays: many in the first few trials, and then fewer, as most memory shows at once.
THOROUGH_TRIALS, MANY_PRISONERS, FEW_PRISONERS = 4, 200, 16
ROUNDS = 12  # A coin comes down one way this often, and then the other way as often, once in 8 million times.

# Fresh loads may take this long, plus this share of the time played. Only a slow file ever runs short.
SPARE_SECONDS, SPARE_SHARE = 2.0, 0.25

ADVICE = "Use `rng`, `team_rng` or the functions of `random` and `numpy.random`, which the referee seeds."
OWN_GENERATOR = ResultWarning(
    WarningKind.UNREPEATABLE,
    "the file draws from a generator of its own, so playback may differ from the trial that was "
    f"counted, and shared memory cannot be checked. {ADVICE}",
)

Replayed = Turn | str  # Or the name of the exception that ended the turn.


def chosen_prisoners(prisoners: int, trial: int) -> list[int]:
    """The last has had most to learn from, so goes first. A large game's sample moves with the trial."""
    stride = math.ceil(prisoners / (MANY_PRISONERS if trial <= THOROUGH_TRIALS else FEW_PRISONERS))
    spread = range(prisoners - 1 - mix(trial) % stride, -1, -stride)
    return list(dict.fromkeys([prisoners - 1, min(1, prisoners - 1), *spread, 0]))


class Case(NamedTuple):
    """A trial that was counted, and what to replay it with."""

    player: Player
    dealt: Dealt
    counted: Mapping[int, Turn]
    earlier: Dealt | None  # The trial before. A made-up deal might crash a strategy that no real one does.


class Auditor:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._spent = 0.0  # Seconds, on turns in fresh copies.

    def audit(self, case: Case, seconds_played: float, base: int) -> ResultWarning | None:
        """A warning, if any prisoner's turn depends on more than it should."""
        allowed, unseeded = SPARE_SECONDS + SPARE_SHARE * seconds_played, generators.NOTICED.unseeded
        prisoners = chosen_prisoners(self.table.game.prisoners, case.dealt.randomness.trial)
        suspects = self._differ_afresh(case, prisoners, allowed) or self._differ_out_of_order(case, prisoners)
        if not suspects:
            return None
        if self._draws_from_own_generator(case):
            return OWN_GENERATOR
        prisoner = min(suspects)
        who = f"in trial {case.dealt.randomness.trial:,}, prisoner {prisoner + base}"
        if found := self._steady_difference(case, prisoner):
            (one, when_one), (other, when_other) = found
            did_one, did_other = _contrast(one, other, base), _contrast(other, one, base)
            return ResultWarning(
                WarningKind.SHARES_MEMORY,
                f"{who} {did_one} {when_one}, but {did_other} {when_other}. Something is kept from one "
                "turn to another, such as a global, a default argument or a function attribute, and the rules "
                "forbid that.",
            )
        if generators.NOTICED.unseeded != unseeded:
            return OWN_GENERATOR
        return ResultWarning(
            WarningKind.UNREPEATABLE,
            f"{who} did not always act the same way when the turn was played again. The file may "
            f"use the clock, a generator of its own or something kept from earlier turns. {ADVICE}",
        )

    def _differ_afresh(self, case: Case, prisoners: list[int], allowed: float) -> list[int]:
        suspects = []
        for prisoner in prisoners:
            if self._spent > allowed:
                break
            began = time.perf_counter()
            if self._alone(self.table.load_spare(), case, prisoner) != case.counted[prisoner]:
                suspects.append(prisoner)
            self._spent += time.perf_counter() - began
        return suspects

    def _differ_out_of_order(self, case: Case, prisoners: list[int]) -> list[int]:
        """This needs no load, and also finds what a load does not clear: a note in a library or on disk."""
        self._play_earlier(case.player, case)
        backwards = sorted(prisoners, reverse=True)
        return [who for who in backwards if self._alone(case.player, case, who) != case.counted[who]]

    def _draws_from_own_generator(self, case: Case) -> bool:
        """It may have made one since it was loaded."""
        kept = generators.kept_in(case.player.copy.namespaces())
        if not kept:
            return False
        before = generators.states(kept)
        self._in_order(case.player, case, self.table.game.prisoners - 1)
        return generators.states(kept) != before

    def _steady_difference(self, case: Case, prisoner: int) -> list[tuple[Replayed, str]]:
        """Two histories that each always lead to the same turn, but not to the same as each other.

        Chance would vary within a history too, so it is not mistaken for memory.
        """
        load, after = self.table.load_spare, self._play_earlier
        histories: dict[str, Callable[[], Replayed]] = {
            "when the trial was played in order": lambda: self._in_order(load(), case, prisoner),
            "when playing alone in a fresh copy of the file": lambda: self._alone(load(), case, prisoner),
        }
        if case.earlier:
            histories["when playing alone after another deal"] = lambda: self._alone(
                after(load(), case), case, prisoner
            )
        clocked = self.table.globals.words & {"time", "datetime"}
        if not clocked:  # Else an old copy may differ from a new one only in when it was loaded.
            histories["after many earlier turns"] = lambda: self._in_order(case.player, case, prisoner)
        steady: dict[str, Replayed] = {}
        began, unseeded = time.perf_counter(), generators.NOTICED.unseeded
        for played in range(ROUNDS):
            for when, history in list(histories.items()):
                outcome = history()
                if steady.setdefault(when, outcome) != outcome:
                    del steady[when], histories[when]
            if len(set(steady.values())) < 2:
                return []
            # A slow file gets fewer rounds, if it has nothing that chance could come from.
            chanceless = not clocked and generators.NOTICED.unseeded == unseeded
            if played and chanceless and time.perf_counter() - began > SPARE_SECONDS:
                break
        first, *rest = ((outcome, when) for when, outcome in steady.items())
        return [first, next(other for other in rest if other[0] != first[0])]

    def _play_earlier(self, player: Player, case: Case) -> Player:
        if case.earlier and not self.table.game.is_large:
            with contextlib.suppress(Exception, SystemExit):
                self.table.outcome(player, case.earlier, REPLAYING)
        return player

    def _alone(self, player: Player, case: Case, prisoner: int) -> Replayed:
        try:
            return self.table.alone(player, case.dealt, prisoner, case.counted)
        except (Exception, SystemExit) as error:
            return type(error).__name__

    def _in_order(self, player: Player, case: Case, prisoner: int) -> Replayed:
        try:
            return self.table.replay_up_to(player, case.dealt, prisoner, case.counted)
        except (Exception, SystemExit) as error:
            return type(error).__name__


def _contrast(one: Replayed, other: Replayed, base: int) -> str:
    """What `one` did that `other` did not."""
    if isinstance(one, str):
        return f"raised {one}"
    return one.contrast(None if isinstance(other, str) else other, base)
