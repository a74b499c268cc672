"""A strategy from a user's file. None of its code runs in the app's own process."""

import ast
import contextlib
import functools
import itertools
import threading
from collections.abc import Iterator
from dataclasses import replace
from threading import Event
from typing import Any, Self

from core import user_strategies
from core.engine.runner import cores
from core.model.batch import Batch
from core.model.errors import Stopped, StrategyFault, WarningKind, Warnings
from core.model.exact import Exact
from core.model.game import Game
from core.model.pure_function import Compiled
from core.model.puzzle import Puzzle
from core.model.randomness import Randomness
from core.model.referee import Deal, Record
from core.model.strategy import Strategy, remembered
from core.model.strategy_file import DEFAULT_FUNCTION, AsRead, StrategyFile
from core.model.tally import Tally
from core.user_strategies import faults, source
from core.user_strategies.app import ceiling, children
from core.user_strategies.app.children import OUTPUT, Child, ChildDied
from core.user_strategies.messages import (
    OPENING_TRIALS,
    Choice,
    Examine,
    Failed,
    HasLeftovers,
    Open,
    Score,
    Scored,
    SentGame,
    UsedChance,
    Watch,
    Watched,
    digest,
    is_audited,
)
from core.user_strategies.written.players import contenders, may_define
from core.user_strategies.written.syntax import definitions

_numbers = itertools.count(1)
_MOST_GAMES = 64
_TURNS_TO_TRY = 256
_FEWEST_DEALS_TO_TRY = 6
_MOST_DEALS_TO_TRY = 64


class _GameState:
    """What is known of the file in one game. A session's number stands for its state in the children."""

    def __init__(self) -> None:
        self.run_session = next(_numbers)
        self.playback_session = next(_numbers)
        self.choice: Choice | None = None
        self.deals_to_try = _MOST_DEALS_TO_TRY  # At most. Fewer, once a later one has killed a child.
        self.unplayed = frozenset(range(1, OPENING_TRIALS + 1))  # Of the opening trials.
        self.shares_memory = False  # Whether they showed that it does.
        self.watched: Watched | None = None  # The last large trial that was.
        self.examined = False
        self.compiled: Compiled | None = None


def _split(batch: Batch, after: int) -> tuple[Batch, Batch]:
    """Views of the trials up to a number, and of those past it. Either may be empty."""
    cut = max(0, after + 1 - batch.first)
    return batch.rows(0, cut), batch.rows(cut, len(batch.deals))


def _deal_before(game: Game, trial: int) -> Deal | None:
    """The deal of the trial before, if an audit will need it."""
    if trial > 1 and is_audited(trial):
        batch = game.fill(game.empty_batch(1, trial - 1))
        return tuple(batch.deals[0].tolist())
    return None


def _deals_to_try(game: Game, most: int) -> tuple[Deal, ...]:
    """The first few deals, for the tryouts. A proof's own are all much alike, so it gets random ones."""
    if game.exhaustive:
        game = Game(game.puzzle, game.rules, seed=0)
    count = min(most, max(_FEWEST_DEALS_TO_TRY, _TURNS_TO_TRY // game.prisoners))
    return tuple(game.deal(trial) for trial in range(1, count + 1))


def _definition(puzzle: Puzzle[Any], snapshot: source.Source) -> ast.FunctionDef | None:
    """The definition of the function that will play, where that can be told without running the file."""
    tree = source.parse(snapshot)
    if may_define(tree, snapshot.function) or snapshot.function != DEFAULT_FUNCTION:
        return definitions(tree).get(snapshot.function)
    found = contenders(tree, source.parameters(puzzle.template))
    return found[0].node if len(found) == 1 else None


class FileStrategy(Strategy):
    batch_seconds = 0.1  # Each batch costs a trip to a child, which can be stopped in the middle of one.

    def __init__(self, puzzle: Puzzle[Any], key: str, title: str, snapshot: source.Source) -> None:
        function = _definition(puzzle, snapshot)
        docstring = ast.get_docstring(function) if function else None
        self.key = key
        self.title = title
        self.path = snapshot.path
        self.explanation = " ".join(docstring.split()) if docstring else f"Your own strategy, from {self.path.name}."
        self._is_explained = bool(docstring)
        self._puzzle = puzzle
        self._source = snapshot
        self._takes_chance = function is not None and source.takes_chance(function)
        self._number = next(_numbers)
        self._states: dict[Game, _GameState] = {}
        self._as_read: dict[Game | None, AsRead] = {}  # Under None, the latest.
        self._lock = threading.Lock()
        self._cores = threading.Semaphore(cores())

    @classmethod
    def load(cls, puzzle: Puzzle[Any], name: str) -> Self:
        """Read FILE.py or FILE.py:FUNCTION as it is now, and run none of it. Raises `StrategyFault`."""
        file = StrategyFile.named(name)
        snapshot = source.read(file.path, file.function)._replace(base=file.base)
        title = str(file._replace(path=snapshot.path.name))
        return cls(puzzle, name, title, snapshot)

    @property
    def uses_chance(self) -> bool:
        return self._takes_chance

    @functools.cached_property
    def may_use_chance(self) -> bool:
        return self._takes_chance or "random" in source.words(source.parse(self._source))

    def plan(self, rules: Any, base: int) -> list[str]:
        return [self.explanation] if self._is_explained else []

    def unfit_reason(self, rules: Any) -> str | None:
        return self._puzzle.extras.files_unfit_reason(rules)

    def exact(self, rules: Any) -> Exact:
        return remembered(self._puzzle.extras.deal_theory, rules)

    def doubts(self, game: Game, tally: Tally) -> Warnings:
        as_read = self.as_read(game)
        return (as_read.advice if as_read else ()) + tally.doubts + ceiling.doubts(game, tally)

    def as_read(self, game: Game | None = None) -> AsRead | None:
        return self._as_read.get(game)

    def prepare(self, game: Game, threads: int, stop: Event) -> None:
        """Begin a run, with the file loaded afresh in a child for each thread."""
        OUTPUT.renew(self._number)
        state = self._state(game)
        state.run_session = next(_numbers)
        state.choice = None  # Its neighbours may have changed.
        quiet = False
        while not all(opened := self._open_in_several(game, state.run_session, quiet, min(threads, cores()), stop)):
            quiet |= opened[0]  # What the file prints as it loads has then been shown.

    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        game.measure(batch)
        state = self._state(game)
        opening, later = _split(batch, OPENING_TRIALS)
        doubts: Warnings = ()
        with self._core(stop):
            if len(opening.deals):
                doubts += self._score(game, opening, stop)
            if len(later.deals):
                self._finish_opening(game, state, stop)
                if compiled := self._compiled(game, state.run_session, stop):
                    later = later.rows(compiled(later, game.rules, stop), len(later.deals))
            if len(later.deals):
                doubts += self._score(game, later, stop)
        return doubts

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        OUTPUT.renew(self._number)
        state = self._state(game)
        request = Watch(state.playback_session, deal, randomness, prisoner, alone=False)
        if game.is_large and (record := self._watch_compiled(game, request, stop)):
            return record
        last = state.watched
        if last and last.record.deal == deal and last.record.randomness == randomness:
            # A large trial takes seconds. One turn will do, if it comes out as it did among the rest.
            with contextlib.suppress(StrategyFault):
                turn = self._ask(game, request._replace(alone=True), stop)
                if digest(turn) == last.digests[prisoner]:
                    return replace(last.record, turns={prisoner: turn})
        watched: Watched = self._ask(game, request, stop)
        if game.is_large:
            state.watched = watched
        return watched.record

    def _watch_compiled(self, game: Game, request: Watch, stop: Event) -> Record[Any] | None:
        """A large trial in which the kernel plays everyone, and Python only the prisoner who is watched."""
        compiled = self._compiled(game, request.session, stop)
        batch = game.empty_batch(1)
        batch.deals[0] = request.deal
        if not (compiled and compiled(batch, game.rules, stop)):
            return None
        turns = {request.prisoner: self._ask(game, request._replace(alone=True), stop)}
        succeeded = tuple(map(bool, batch.succeeded))
        return Record(game.rules, request.deal, request.randomness, bool(batch.won[0]), succeeded, turns)

    def _compiled(self, game: Game, session: int, stop: Event) -> Compiled | None:
        """The function as a kernel, if it can be compiled.

        That runs here: it is our own code, which can do nothing but count, and which gives up on a long turn.
        """
        state = self._state(game)
        shortcuts = game.puzzle.referee.shortcuts
        if shortcuts and not state.examined:
            function = self._ask(game, Examine(session), stop)
            state.compiled = shortcuts.compiled(function, stop) if function else None
            state.examined = True
        return state.compiled

    def _state(self, game: Game) -> _GameState:
        with self._lock:
            state = self._states.pop(game, None) or _GameState()
            self._states[game] = state  # Last, as the most recently used.
            if len(self._states) > _MOST_GAMES:
                oldest = next(iter(self._states))
                del self._states[oldest]
            return state

    def _open(self, game: Game, session: int, quiet: bool) -> Open:
        state = self._state(game)
        deals = () if state.choice else _deals_to_try(game, state.deals_to_try)
        return Open(session, self._source, SentGame.of(game), quiet, state.choice, deals)

    def _open_in_several(self, game: Game, session: int, quiet: bool, count: int, stop: Event) -> list[bool]:
        """Open the session in each child that lacks it, and say whether it opened. Only the first may print."""
        request = self._open(game, session, quiet)
        with contextlib.ExitStack() as stack:
            borrowed = [stack.enter_context(children.borrowed(session)) for _ in range(count)]
            lacking = [child for child in borrowed if session not in child.sessions]
            for child in lacking:
                child.send(request)
                request = request._replace(quiet=True)
            game.measure(game.empty_batch(0))  # Compiles while they start.
            return [self._opened(game, child, session, stop) for child in lacking]

    def _finish_opening(self, game: Game, state: _GameState, stop: Event) -> None:
        """Play any opening trials that are left to another thread, since they decide how the rest are played."""
        unplayed = state.unplayed
        if unplayed and not state.shares_memory:
            first = min(unplayed)
            rest = game.empty_batch(OPENING_TRIALS + 1 - first, first)
            self._score(game, game.fill(rest), stop, quiet=True)

    def _score(self, game: Game, batch: Batch, stop: Event, quiet: bool = False) -> Warnings:
        state = self._state(game)
        first = batch.first
        request = Score(
            session=state.run_session,
            first=first,
            deals=batch.deals,
            deal_before=_deal_before(game, first),
            afresh=state.shares_memory,
            quiet=quiet,
            base=user_strategies.base,
        )
        scored: Scored = self._ask(game, request, stop)
        batch.won[:] = scored.won
        batch.successes[:] = scored.successes
        batch.succeeded[:] = scored.last_succeeded
        if first <= OPENING_TRIALS:
            with self._lock:
                if any(doubt.kind is WarningKind.SHARES_MEMORY for doubt in scored.doubts):
                    state.shares_memory = True
                state.unplayed -= set(range(first, first + len(batch.deals)))
        return scored.doubts

    def _ask(self, game: Game, request: Score | Watch | Examine, stop: Event) -> Any:
        session = request.session
        quiet = session != self._state(game).playback_session
        while not stop.is_set():
            with children.borrowed(session) as child:
                if session not in child.sessions:
                    child.send(self._open(game, session, quiet))
                    if not self._opened(game, child, session, stop):
                        continue
                child.send(request)
                return self._reply(game, child, session, stop)
        raise Stopped

    def _opened(self, game: Game, child: Child, session: int, stop: Event) -> bool:
        """Whether the child now holds the session. If not, it is ended, and another must be asked."""
        state = self._state(game)
        try:
            reply = self._reply(game, child, session, stop)
        except StrategyFault as fault:
            if child.ready or not fault.trial:
                raise
            # A tryout killed the child. The run will meet that too, and keep the trials and the printing before it.
            state.deals_to_try = fault.trial - 1
            return False
        with self._lock:
            state.choice = state.choice or (reply.choice if isinstance(reply, HasLeftovers) else reply)
        # A slow file's tryouts may come out differently in two children, and then the first stands.
        if isinstance(reply, HasLeftovers) or (state.choice and reply.convention != state.choice.convention):
            child.close()
            return False
        child.sessions.append(session)
        self._as_read[game] = self._as_read[None] = reply.as_read
        return True

    def _reply(self, game: Game, child: Child, session: int, stop: Event) -> Any:
        try:
            reply = child.reply(stop)
        except ChildDied as death:
            reply = Failed(str(death), faults.line_in_report(death.report, self.path))
        if not isinstance(reply, Failed | UsedChance):
            return reply
        if session in child.sessions:  # The child has dropped it too.
            child.sessions.remove(session)
        if isinstance(reply, UsedChance):
            raise self.refusal(f"uses chance ({reply.how}), so playing each deal once would prove nothing")
        if choice := self._state(game).choice:
            reply = reply.with_hint(choice.hint)
        raise faults.fault(reply, self._source, child.status.tolist(), user_strategies.base)

    @contextlib.contextmanager
    def _core(self, stop: Event) -> Iterator[None]:
        """Wait for a free core: however many threads there are, there is one child for each core."""
        while not self._cores.acquire(timeout=0.02):
            if stop.is_set():
                raise Stopped
        try:
            yield
        finally:
            self._cores.release()
