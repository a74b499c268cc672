"""A child's main loop, which answers each request in its session."""

import contextlib
import os
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import FrameType, ModuleType
from typing import Any

from core.model.errors import IllegalMove, ResultWarning, first_of_each_kind
from core.model.game import Game
from core.model.randomness import Randomness
from core.model.referee import ByViews, Deal, Outcome, Turn
from core.user_strategies import faults, messages
from core.user_strategies.child import generators, loading, process_settings
from core.user_strategies.child.audit import (
    OWN_GENERATOR,
    Auditor,
    Case,
    ChanceFound,
    ChanceGuard,
    chosen_prisoners,
    refuse_if_unrepeatable,
)
from core.user_strategies.child.choice import choose
from core.user_strategies.child.conventions import first_line
from core.user_strategies.child.harness import DealtTrial, Harness
from core.user_strategies.child.process_settings import silenced
from core.user_strategies.child.purity import Purity, examine
from core.user_strategies.messages import (
    MAX_SESSIONS,
    OPENING_TRIALS,
    PID,
    PLAYING,
    PRISONER,
    Choice,
    Examine,
    Failed,
    HasLeftovers,
    Open,
    Score,
    Scored,
    Status,
    UsedChance,
    Watch,
    Watched,
    digest,
    is_audited,
    open_status,
)
from core.user_strategies.source import Source
from core.user_strategies.written.players import CannotPlay

_OPENING_SECONDS = 2.0  # After this, the opening trials stop emptying a cache that is slow to fill.
_OUT_OF_SIGHT = (
    "In this game not everyone sees everyone, and each hat that is out of sight is None. "
    "Skip those with `if hat is not None`, or set `sees` to all."
)


class Session:
    """One file in one game, for one run."""

    def __init__(self, source: Source, game: Game, status: Status) -> None:
        self.game = game
        self.path = source.path
        self.harness = Harness(source, game, status)
        self.auditor = Auditor(self.harness)
        self._dealt: DealtTrial | None = None  # The latest, if anything has been played.
        self._missing: list[str] = []  # An `import *` from one of these libraries leaves its names undefined.
        self._seconds_played = 0.0
        self._used = False
        self._drawing_from_kept = False  # From a generator that it keeps between turns.
        self._warned_at = sys.maxsize  # Audits after this trial would add nothing.

    def load(self, quiet: bool) -> None:
        self.copy = self.harness.load(quiet)
        self._missing = self.copy.missing
        self._kept_generators = generators.kept_in(self.copy.namespaces())

    def settle(self, known: Choice | None, deals: Sequence[Deal], quiet: bool) -> Choice:
        """Settle how the file is read, before anything is counted."""
        with silenced():
            choice = known or choose(self.harness, self.copy, deals)
        self.harness.convention = choice.convention
        with silenced(quiet):
            self.harness.adapt(self.copy, choice.convention)
        return choice

    @cached_property
    def purity(self) -> Purity | None:
        return examine(self.copy)

    def score(self, request: Score) -> Scored:
        if request.first > OPENING_TRIALS and (scored := self._score_by_views(request)):
            return scored
        won: list[bool] = []
        successes: list[int] = []
        succeeded: tuple[bool, ...] = ()
        doubts: list[ResultWarning] = []
        earlier = None
        if request.deal_before:
            earlier = DealtTrial(request.deal_before, Randomness(self.game.seed, request.first - 1))
        with silenced(request.quiet):
            for trial, row in enumerate(request.deals, request.first):
                dealt = DealtTrial(tuple(row.tolist()), Randomness(self.game.seed, trial))
                opening = trial <= OPENING_TRIALS and self._seconds_played < _OPENING_SECONDS
                if request.afresh or opening:
                    # Memory then lasts for one trial, so that the count does not depend on who played which batch.
                    self._reload()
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
        self._reload()
        self._dealt = dealt = DealtTrial(request.deal, request.randomness)
        self._used = True
        if request.alone:
            return self.harness.alone(self.copy, dealt, request.prisoner, {}, PLAYING)
        digests: list[int] = []
        record = self.harness.record(self.copy, dealt, [request.prisoner], lambda turn: digests.append(digest(turn)))
        return Watched(record, digests)

    def explain(self, error: BaseException) -> Failed:
        failed = faults.explain(error, self.path, self.harness.files.code)
        lacks_a_name = isinstance(error, NameError) or (isinstance(error, CannotPlay) and not failed.line)
        if self._missing and lacks_a_name:
            failed = failed.with_hint(f"Note that `{self._missing[0]}` cannot be imported.")
        met_none = "None" in faults.words(error.__context__ or error)  # The referee's error follows Python's.
        if met_none and self._dealt and self.harness.hides_hats:
            failed = failed.with_hint(_OUT_OF_SIGHT)
        if failed.line is None and isinstance(error, IllegalMove) and self._dealt:
            return failed._replace(line=self._line_of_return(self._dealt))
        return failed

    @cached_property
    def _by_views(self) -> ByViews | None:
        """The way to ask once for each view, if the function is pure and has no `while`.

        Views are not asked in the order of the trials, so a turn that never ends would take longer to place.
        """
        by_views = self.harness.referee.by_views(self.game.rules)
        return by_views if by_views and self.purity and not self.purity.has_while else None

    def _score_by_views(self, request: Score) -> Scored | None:
        """The scores by views. None if anything fails, so that playing in order may find what fails first."""
        if not self._by_views:
            return None
        batch = self.game.empty_batch(len(request.deals), request.first)._replace(deals=request.deals)
        try:
            self.harness.score(self.copy, batch, self._by_views)
        except Exception:
            return None
        return Scored(batch.won, batch.successes, tuple(map(bool, batch.succeeded)), ())

    def _reload(self) -> None:
        """Load the file afresh, unless that is too slow or would set its own generator back each time."""
        if self._used and not self.harness.slow_to_load and not self._drawing_from_kept:
            self.copy.discard()
            self.load(quiet=True)
            self._used = False

    def _count(self, dealt: DealtTrial, earlier: DealtTrial | None, base: int) -> tuple[Outcome, ResultWarning | None]:
        trial = dealt.randomness.trial
        audited = trial <= self._warned_at and is_audited(trial)
        guard = ChanceGuard(self.harness.global_generators) if self.game.exhaustive else None
        outcome, counted = self._play(dealt, audited)
        if guard:
            guard.check_draws()
        warning = None
        if self._drawing_from_kept:
            warning = OWN_GENERATOR
        elif audited:
            with silenced():
                warning = self.auditor.audit(Case(self.copy, dealt, counted, earlier), self._seconds_played, base)
        if guard and warning:
            refuse_if_unrepeatable(warning)
        return outcome, warning

    def _play(self, dealt: DealtTrial, audited: bool) -> tuple[Outcome, Mapping[int, Turn]]:
        """The outcome, and the turns that an audit needs. Notices a draw from a generator that the file keeps."""
        self._dealt = dealt
        self._used = True
        states = None
        if self._kept_generators and not self._drawing_from_kept:
            states = generators.states(self._kept_generators)
        began = time.perf_counter()
        if audited:
            prisoners = chosen_prisoners(self.game.prisoners, dealt.randomness.trial)
            record = self.harness.record(self.copy, dealt, prisoners)
            outcome = Outcome(record.won, record.succeeded)
            turns = record.turns
        else:
            outcome = self.harness.outcome(self.copy, dealt)
            turns = {}
        self._seconds_played += time.perf_counter() - began
        if states and generators.states(self._kept_generators) != states:
            self._drawing_from_kept = True
        return outcome, turns

    def _line_of_return(self, dealt: DealtTrial) -> int | None:
        """The line that returned a refused answer. The function has ended by then, so the trial is played again."""
        prisoner = self.harness.status[PRISONER]
        line = None

        def note(frame: FrameType, event: str, value: object) -> None:
            nonlocal line
            if event == "return" and frame.f_code.co_filename == str(self.path):
                line = frame.f_lineno

        refused_again = False
        with silenced(), contextlib.suppress(BaseException):
            sys.setprofile(note)
            try:
                self.harness.outcome(self.copy, dealt)
            except IllegalMove:
                refused_again = self.harness.status[PRISONER] == prisoner
            finally:
                sys.setprofile(None)
        self.harness.status[PRISONER] = prisoner
        return line if refused_again else first_line(self.copy.own_function, self.path)


class LeftoverDetector:
    """Finds what a file leaves behind outside its own modules, which loading it afresh does not reset.

    It compares the libraries and the process with how they were when first seen.
    """

    def __init__(self) -> None:
        self._names: dict[str, dict[str, Any]] = {}  # Of each library.
        self._process = _process_state()
        self.note_libraries()

    def note_libraries(self) -> None:
        loading.put_away()
        for library in sys.modules.keys() - self._names.keys():
            self._names[library] = _names_in(library)

    def found(self) -> bool:
        loading.put_away()
        for library, then in self._names.items():
            now = _names_in(library)
            if now.keys() != then.keys() or any(value is not then[name] for name, value in now.items()):
                return True
        return _process_state() != self._process


def _names_in(library: str) -> dict[str, Any]:
    """A library's globals, but for the harmless ones that importing a submodule or giving a warning adds."""
    names = getattr(sys.modules.get(library), "__dict__", {})
    return {
        name: value for name, value in names.items() if type(value) is not ModuleType and name != "__warningregistry__"
    }


def _process_state() -> tuple[Any, ...]:
    folder = None
    with contextlib.suppress(OSError):
        folder = os.getcwd()
    return dict(os.environ), folder, threading.active_count(), sys.getrecursionlimit()


class Server:
    def __init__(self, status: Status) -> None:
        self._status = status
        self._sessions: OrderedDict[int, Session] = OrderedDict()
        self._leftovers = LeftoverDetector()
        self._used = False

    def answer(self, request: Open | Score | Watch | Examine) -> object:
        if isinstance(request, Open):
            if self._used and self._leftovers.found():
                return HasLeftovers()
            self._used = True
            self._sessions[request.session] = Session(request.source, request.game.received(), self._status)
        session = self._sessions[request.session]
        try:
            return self._carry_out(request, session)
        except BaseException as error:
            del self._sessions[request.session]
            if isinstance(error, ChanceFound):
                return UsedChance(str(error))
            return session.explain(error)

    def _carry_out(self, request: Open | Score | Watch | Examine, session: Session) -> object:
        if isinstance(request, Score):
            return session.score(request)
        if isinstance(request, Watch):
            return session.watch(request)
        if isinstance(request, Examine):
            return session.purity.function if session.purity else None
        session.load(request.quiet)
        self._leftovers.note_libraries()
        choice = session.settle(request.choice, request.deals, request.quiet)
        if not request.choice and self._leftovers.found():
            return HasLeftovers(choice)
        if len(self._sessions) > MAX_SESSIONS:
            self._sessions.popitem(last=False)
        return choice


def serve(status_handle: str) -> None:
    pipes = process_settings.apply(status_handle)
    requests = process_settings.listen(pipes.requests)
    status = open_status(status_handle)
    status[PID] = os.getpid()
    server = Server(status)
    process_settings.freeze_heap()
    while True:
        reply = server.answer(requests.get())
        process_settings.flush_output()
        try:
            messages.send(pipes.replies, reply)
        except OSError:
            process_settings.exit_now()
