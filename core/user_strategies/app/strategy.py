"""A strategy from a user's file. None of its code runs in the app's own process."""

import ast
import contextlib
import itertools
import threading
from collections.abc import Iterator
from threading import Event
from typing import Any, Self

from core.engine.runner import cores
from core.model.batch import Batch
from core.model.errors import Refusal, StrategyFault
from core.model.exact import Exact
from core.model.puzzle import Deal, Game, Puzzle
from core.model.randomness import Randomness
from core.model.strategy import Record, Stopped, Strategy, remembered
from core.model.tally import Tally
from core.user_strategies import faults, source
from core.user_strategies.app import ceiling, children
from core.user_strategies.app.output import OUTPUT
from core.user_strategies.app.process import Child, Lost
from core.user_strategies.messages import (
    MEMORY,
    OPENING_TRIALS,
    Failed,
    Open,
    Score,
    Scored,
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
        self.watched: tuple[Deal, Randomness, Watched] | None = None


def _split(batch: Batch, after: int) -> tuple[Batch, Batch]:
    """Views of the trials up to a number, and of those past it. Either may be empty."""
    cut = max(0, after + 1 - batch.first)
    return (
        batch._replace(deals=batch.deals[:cut], successes=batch.successes[:cut]),
        batch._replace(deals=batch.deals[cut:], successes=batch.successes[cut:], first=batch.first + cut),
    )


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
        file, function = source.split_name(name)
        snapshot = source.read(file, function)
        return cls(puzzle, name, snapshot.path.name + (f":{function}" if function else ""), snapshot)

    @property
    def uses_chance(self) -> bool:
        return self._takes_chance

    def unfit_reason(self, rules: Any) -> str | None:
        return self._puzzle.misfit_for_own(rules)

    def exact(self, rules: Any) -> Exact:
        return remembered(self._puzzle.exact_of_deals, rules)

    def doubts(self, game: Game, tally: Tally) -> tuple[str, ...]:
        return ceiling.doubts(game, tally)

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
                    child.send(Open(session, self._source, game, quiet or child is not team[0]))
                game.puzzle.measure(game.rules, game.empty_batch(0))  # Compiles while they start.
                opened = [self._opened(child, session, stop) for child in team]
                quiet, ready = quiet or any(opened[:1]), all(opened)

    def score(self, game: Game, batch: Batch, stop: Event) -> tuple[str, ...]:
        game.puzzle.measure(game.rules, batch)
        play, (opening, later) = self._play(game), _split(batch, OPENING_TRIALS)
        with self._core(stop):
            warnings = self._score(game, opening, stop) if len(opening.deals) else ()
            if not len(later.deals):
                return warnings
            if (unplayed := play.unplayed) and not play.remembers:
                # The opening trials decide how the rest are played, and another thread may still be on them.
                opening = game.empty_batch(OPENING_TRIALS + 1 - min(unplayed), min(unplayed))
                self._score(game, game.fill(opening), stop, quiet=True)
            return warnings + self._score(game, later, stop)

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record:
        OUTPUT.renew(self._number)
        play = self._play(game)
        request = Watch(play.playback, deal, randomness, prisoner, alone=False)
        last = play.watched
        if last and last[:2] == (deal, randomness):
            # A large trial takes seconds. One turn will do, if it comes out as it did among the rest.
            with contextlib.suppress(StrategyFault):
                turns = self._ask(game, request._replace(alone=True), stop).turns
                if digest(turns[prisoner]) == last[2].digests[prisoner]:
                    return Record(last[2].succeeded, turns)
        watched: Watched = self._ask(game, request, stop)
        if len(watched.turns) < len(deal):
            play.watched = deal, randomness, watched
        return Record(watched.succeeded, watched.turns)

    def _play(self, game: Game) -> _Play:
        with self._lock:
            play = self._plays.pop(game) if game in self._plays else _Play()
            self._plays[game] = play  # Last, as the most recently used.
            if len(self._plays) > _MOST_GAMES:
                del self._plays[next(iter(self._plays))]
            return play

    def _score(self, game: Game, batch: Batch, stop: Event, quiet: bool = False) -> tuple[str, ...]:
        play, first, before = self._play(game), batch.first, None
        if first > 1 and is_audited(first):
            before = tuple(game.fill(game.empty_batch(1, first - 1)).deals[0].tolist())
        request = Score(play.run, first, batch.deals, before, play.remembers, quiet, children.base())
        scored: Scored = self._ask(game, request, stop)
        batch.successes[:], batch.marks[:] = scored.successes, scored.last_marks
        if first <= OPENING_TRIALS:
            with self._lock:
                play.remembers |= any(warning.startswith(MEMORY) for warning in scored.warnings)
                play.unplayed -= set(range(first, first + len(batch.deals)))
        return scored.warnings

    def _ask(self, game: Game, request: Score | Watch, stop: Event) -> Any:
        session = request.session
        while not stop.is_set():
            with children.borrowed(session) as child:
                if session not in child.sessions:
                    child.send(Open(session, self._source, game, quiet=isinstance(request, Score)))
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
            raise Refusal(f"'{self.key}' uses chance ({reply.how}), so playing each deal once would prove nothing.")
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
