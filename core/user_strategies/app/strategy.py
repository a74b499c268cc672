"""A strategy from a user's file. None of its code runs in the app's own process."""

import ast
import contextlib
import itertools
import threading
from collections.abc import Iterator
from dataclasses import replace
from threading import Event
from typing import Any, Self

from core.engine.runner import cores
from core.model.batch import Batch
from core.model.errors import Stopped, StrategyFault
from core.model.exact import Exact
from core.model.game import Game
from core.model.puzzle import Puzzle
from core.model.randomness import Randomness
from core.model.record import Deal, Record
from core.model.strategy import Strategy, remembered
from core.model.strategy_file import StrategyFile
from core.model.tally import Tally
from core.model.warnings import WarningKind, Warnings
from core.user_strategies import faults, source
from core.user_strategies.app import ceiling, children
from core.user_strategies.app.output import OUTPUT
from core.user_strategies.app.process import Child, Lost
from core.user_strategies.messages import (
    OPENING_TRIALS,
    Failed,
    Open,
    Score,
    Scored,
    SentGame,
    Spoiled,
    UsedChance,
    Watch,
    Watched,
    digest,
    is_audited,
)

_numbers = itertools.count(1)
_MOST_GAMES = 64


class _Play:
    """What is known of the file in one game. A session's number stands for its state in the children."""

    def __init__(self) -> None:
        self.run, self.playback = next(_numbers), next(_numbers)
        self.unplayed = frozenset(range(1, OPENING_TRIALS + 1))  # Of the opening trials.
        self.remembers = False  # Whether they showed shared memory.
        self.watched: Watched | None = None  # The last large trial that was.


def _split(batch: Batch, after: int) -> tuple[Batch, Batch]:
    """Views of the trials up to a number, and of those past it. Either may be empty."""
    cut = max(0, after + 1 - batch.first)
    return batch.rows(0, cut), batch.rows(cut, len(batch.deals))


def _measure(game: Game, batch: Batch) -> None:
    if game.puzzle.extras.measure:
        game.puzzle.kernels.measure(batch, game.rules)


class FileStrategy(Strategy):
    batch_seconds = 0.1  # Each batch costs a trip to a child, which can be stopped in the middle of one.

    def __init__(self, puzzle: Puzzle[Any], key: str, title: str, snapshot: source.Source) -> None:
        function = source.definition(source.parse(snapshot), snapshot.function)
        docstring = function and ast.get_docstring(function)
        self.key, self.title, self.path = key, title, snapshot.path
        self.explanation = " ".join(docstring.split()) if docstring else f"Your own strategy, from {self.path.name}."
        self._puzzle, self._source = puzzle, snapshot
        self._takes_chance = bool(function and source.takes_chance(function))
        self._number = next(_numbers)
        self._plays: dict[Game, _Play] = {}
        self._lock = threading.Lock()
        self._cores = threading.Semaphore(cores())

    @classmethod
    def load(cls, puzzle: Puzzle[Any], name: str) -> Self:
        """Read FILE.py or FILE.py:FUNCTION as it is now, and run none of it. Raises `StrategyFault`."""
        file = StrategyFile.named(name)
        snapshot = source.read(file.path, file.function)
        return cls(puzzle, name, str(file._replace(path=snapshot.path.name)), snapshot)

    @property
    def uses_chance(self) -> bool:
        return self._takes_chance

    def unfit_reason(self, rules: Any) -> str | None:
        return self._puzzle.extras.files_unfit_reason(rules)

    def exact(self, rules: Any) -> Exact:
        measure = self._puzzle.extras.measure
        return remembered(measure.theory, rules) if measure else Exact()

    def doubts(self, game: Game, tally: Tally) -> Warnings:
        return tally.doubts + ceiling.doubts(game, tally)

    def prepare(self, game: Game, threads: int, stop: Event) -> None:
        """Begin a run, with the file loaded afresh in a child for each thread."""
        OUTPUT.renew(self._number)
        session = self._play(game).run = next(_numbers)
        quiet, ready = False, False
        while not ready:
            with contextlib.ExitStack() as stack:
                team = [stack.enter_context(children.borrowed(session)) for _ in range(min(threads, cores()))]
                team = [child for child in team if session not in child.sessions]
                for child in team:
                    child.send(Open(session, self._source, SentGame.of(game), quiet or child is not team[0]))
                _measure(game, game.empty_batch(0))  # Compiles while they start.
                opened = [self._opened(child, session, stop) for child in team]
                quiet, ready = quiet or any(opened[:1]), all(opened)

    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        _measure(game, batch)
        play, (opening, later) = self._play(game), _split(batch, OPENING_TRIALS)
        with self._core(stop):
            doubts = self._score(game, opening, stop) if len(opening.deals) else ()
            if not len(later.deals):
                return doubts
            if (unplayed := play.unplayed) and not play.remembers:
                # The opening trials decide how the rest are played, and another thread may still be on them.
                opening = game.empty_batch(OPENING_TRIALS + 1 - min(unplayed), min(unplayed))
                self._score(game, game.fill(opening), stop, quiet=True)
            return doubts + self._score(game, later, stop)

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        OUTPUT.renew(self._number)
        play = self._play(game)
        request = Watch(play.playback, deal, randomness, prisoner, alone=False)
        last = play.watched
        if last and (last.record.deal, last.record.randomness) == (deal, randomness):
            # A large trial takes seconds. One turn will do, if it comes out as it did among the rest.
            with contextlib.suppress(StrategyFault):
                turn = self._ask(game, request._replace(alone=True), stop)
                if digest(turn) == last.digests[prisoner]:
                    return replace(last.record, turns={prisoner: turn})
        watched: Watched = self._ask(game, request, stop)
        if game.is_large:
            play.watched = watched
        return watched.record

    def _play(self, game: Game) -> _Play:
        with self._lock:
            play = self._plays.pop(game) if game in self._plays else _Play()
            self._plays[game] = play  # Last, as the most recently used.
            if len(self._plays) > _MOST_GAMES:
                del self._plays[next(iter(self._plays))]
            return play

    def _score(self, game: Game, batch: Batch, stop: Event, quiet: bool = False) -> Warnings:
        play, first, before = self._play(game), batch.first, None
        if first > 1 and is_audited(first):
            before = tuple(game.fill(game.empty_batch(1, first - 1)).deals[0].tolist())
        request = Score(play.run, first, batch.deals, before, play.remembers, quiet, children.base())
        scored: Scored = self._ask(game, request, stop)
        batch.won[:] = scored.won
        batch.successes[:] = scored.successes
        batch.succeeded[:] = scored.last_succeeded
        if first <= OPENING_TRIALS:
            with self._lock:
                play.remembers |= any(doubt.kind is WarningKind.SHARES_MEMORY for doubt in scored.doubts)
                play.unplayed -= set(range(first, first + len(batch.deals)))
        return scored.doubts

    def _ask(self, game: Game, request: Score | Watch, stop: Event) -> Any:
        session = request.session
        while not stop.is_set():
            with children.borrowed(session) as child:
                if session not in child.sessions:
                    child.send(Open(session, self._source, SentGame.of(game), quiet=isinstance(request, Score)))
                    if not self._opened(child, session, stop):
                        continue
                child.send(request)
                return self._reply(child, session, stop)
        raise Stopped

    def _opened(self, child: Child, session: int, stop: Event) -> bool:
        """A child that an earlier file spoiled is ended instead."""
        if isinstance(self._reply(child, session, stop), Spoiled):
            child.close()
            return False
        child.sessions.append(session)
        return True

    def _reply(self, child: Child, session: int, stop: Event) -> Any:
        try:
            reply = child.reply(stop)
        except Lost as lost:
            reply = Failed(str(lost), faults.line_in_report(lost.report, self.path))
        if not isinstance(reply, Failed | UsedChance):
            return reply
        if session in child.sessions:  # The child has dropped it too.
            child.sessions.remove(session)
        if isinstance(reply, UsedChance):
            raise self.refusal(f"uses chance ({reply.how}), so playing each deal once would prove nothing")
        raise faults.fault(reply, self.path, child.board.tolist(), children.base())

    @contextlib.contextmanager
    def _core(self, stop: Event) -> Iterator[None]:
        """However many threads there are, there is one child for each core."""
        while not self._cores.acquire(timeout=0.02):
            if stop.is_set():
                raise Stopped
        try:
            yield
        finally:
            self._cores.release()
