"""One file in one game, for one run, inside a child."""

import contextlib
import sys
import time
from collections.abc import Mapping
from types import FrameType

from core.model.errors import IllegalMove
from core.model.game import Game
from core.model.randomness import Randomness
from core.model.record import Outcome, Turn
from core.model.warnings import ResultWarning, WarningKind, first_of_each_kind
from core.user_strategies import faults
from core.user_strategies.child import generators
from core.user_strategies.child.audit import OWN_GENERATOR, Auditor, Case, chosen_prisoners
from core.user_strategies.child.generators import NOTICED
from core.user_strategies.child.loading import first_line, silenced
from core.user_strategies.child.table import Dealt, Table
from core.user_strategies.messages import (
    OPENING_TRIALS,
    PLAYING,
    PRISONER,
    Failed,
    Score,
    Scored,
    Watch,
    Watched,
    digest,
    is_audited,
)
from core.user_strategies.source import Source

_OWN = "it has a generator of its own"
_OPENING_SECONDS = 2.0  # After this, the opening trials stop emptying a cache that is slow to fill.


class ChanceFound(Exception):
    """In a game that plays every deal once. The text says how."""


class Session:
    def __init__(self, source: Source, game: Game, board: "memoryview[int]") -> None:
        self.game, self.path = game, source.path
        self.table = Table(source, game, board)
        self.auditor = Auditor(self.table)
        self._dealt: Dealt | None = None  # The latest, if anything has been played.
        self._played = 0.0  # Seconds.
        self._used = False
        self._drawing_from_kept = False  # From a generator that it keeps between turns.
        self._warned_at = sys.maxsize  # Audits after this trial would add nothing.

    def open(self, quiet: bool) -> None:
        self.player = self.table.load(quiet)
        self._kept = generators.kept_in(self.player.copy.namespaces())

    def score(self, request: Score) -> Scored:
        won: list[bool] = []
        successes: list[int] = []
        succeeded: tuple[bool, ...] = ()
        doubts: list[ResultWarning] = []
        earlier = (
            Dealt(request.deal_before, Randomness(self.game.seed, request.first - 1)) if request.deal_before else None
        )
        with silenced(request.quiet):
            for trial, row in enumerate(request.deals, request.first):
                dealt = Dealt(tuple(row.tolist()), Randomness(self.game.seed, trial))
                # Memory then lasts for one trial, so that the count does not depend on who played which batch.
                if request.afresh or (trial <= OPENING_TRIALS and self._played < _OPENING_SECONDS):
                    self._forget()
                outcome, warning = self._count(dealt, earlier, request.base)
                succeeded = outcome.succeeded
                won.append(outcome.won)
                successes.append(sum(succeeded))
                if warning:
                    self._warned_at = min(self._warned_at, trial)
                    doubts.append(warning)
                earlier = dealt
        return Scored(won, successes, succeeded, first_of_each_kind(doubts))

    def watch(self, request: Watch) -> Watched | Turn:
        self._forget()
        self._dealt = dealt = Dealt(request.deal, request.randomness)
        self._used = True
        if request.alone:
            return self.table.alone(self.player, dealt, request.prisoner, {}, PLAYING)
        digests: list[int] = []
        record = self.table.record(self.player, dealt, [request.prisoner], lambda turn: digests.append(digest(turn)))
        return Watched(record, digests)

    def explain(self, error: BaseException) -> Failed:
        failed = faults.explain(error, self.path, self.table.files.code)
        if failed.line is None and isinstance(error, IllegalMove) and self._dealt:
            return failed._replace(line=self._line_of_return(self._dealt))
        return failed

    def _forget(self) -> None:
        """Load the file afresh, unless that is too slow or would set its own generator back each time."""
        if self._used and not self.table.slow_to_load and not self._drawing_from_kept:
            self.player.copy.discard()
            self.open(quiet=True)
            self._used = False

    def _count(self, dealt: Dealt, earlier: Dealt | None, base: int) -> tuple[Outcome, ResultWarning | None]:
        trial, exhaustive = dealt.randomness.trial, self.game.exhaustive
        audited = trial <= self._warned_at and is_audited(trial)
        shared = self.table.globals.in_use() if exhaustive else []
        watched = [] if self._drawing_from_kept else self._kept
        before = (shared or watched) and (generators.states(shared), generators.states(watched))
        unseeded, drawn, libraries, began = NOTICED.unseeded, NOTICED.drawn, len(sys.modules), time.perf_counter()

        self._dealt, self._used = dealt, True
        outcome, counted = self._play(dealt, audited)

        self._played += time.perf_counter() - began
        if NOTICED.drawn != drawn:
            raise ChanceFound("it draws from `rng` or `team_rng`")
        if before and generators.states(shared) != before[0]:
            raise ChanceFound("it draws from `random` or `numpy.random`")
        # A library that is imported during a turn may seed a generator for its own ends.
        if exhaustive and NOTICED.unseeded != unseeded and len(sys.modules) <= libraries:
            raise ChanceFound(_OWN)
        if before and generators.states(watched) != before[1]:
            self._drawing_from_kept = True
        warning = None
        if self._drawing_from_kept:
            warning = OWN_GENERATOR
        elif audited:
            with silenced():
                warning = self.auditor.audit(Case(self.player, dealt, counted, earlier), self._played, base)
        if exhaustive and warning and warning.kind is WarningKind.UNREPEATABLE:
            raise ChanceFound(_OWN if warning is OWN_GENERATOR else "it does not repeat")
        return outcome, warning

    def _play(self, dealt: Dealt, audited: bool) -> tuple[Outcome, Mapping[int, Turn]]:
        """The outcome, and the turns that an audit needs."""
        if not audited:
            return self.table.outcome(self.player, dealt), {}
        record = self.table.record(self.player, dealt, chosen_prisoners(self.game.prisoners, dealt.randomness.trial))
        return Outcome(record.won, record.succeeded), record.turns

    def _line_of_return(self, dealt: Dealt) -> int | None:
        """An answer is refused after the function has returned. Play again to see where it returned from."""
        prisoner, line = self.table.board[PRISONER], None

        def note(frame: FrameType, event: str, value: object) -> None:
            nonlocal line
            if event == "return" and frame.f_code.co_filename == str(self.path):
                line = frame.f_lineno

        refused_again = False
        with silenced(), contextlib.suppress(BaseException):
            sys.setprofile(note)
            try:
                self.table.outcome(self.player, dealt)
            except IllegalMove:
                refused_again = self.table.board[PRISONER] == prisoner
            finally:
                sys.setprofile(None)
        self.table.board[PRISONER] = prisoner
        return line if refused_again else first_line(self.player.function, self.path)
