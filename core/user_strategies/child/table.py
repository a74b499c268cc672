"""Playing a file's function under the puzzle's referee, with the board kept up to date."""

import math
import time
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, NamedTuple

from core.model.game import Game
from core.model.randomness import Randomness
from core.model.record import Deal, Outcome, Play, Record, Turn
from core.model.referee import Referee
from core.model.strategy import with_chance
from core.user_strategies.child.generators import Globals, Tripwire
from core.user_strategies.child.loading import Copy, Files, check_signature, silenced
from core.user_strategies.messages import LOADING, PHASE, PLAYING, PRISONER, REPLAYING, ROUND, TRIAL
from core.user_strategies.source import Source, parameters

SLOW_LOAD_SECONDS = 0.02


class Player(NamedTuple):
    """One loading of the file, with whatever it has come to remember."""

    copy: Copy
    function: Play


class Dealt(NamedTuple):
    deal: Deal
    randomness: Randomness


class Table:
    def __init__(self, source: Source, game: Game, board: "memoryview[int]") -> None:
        self.game, self.board = game, board
        self.referee: Referee[Any, Turn] = game.puzzle.referee
        self.globals = Globals()
        self.files = Files(source, self.globals.notice)
        self.wanted: tuple[str, ...] = ()  # Of `rng` and `team_rng`.
        self._spare: Player | None = None
        self._loads, self._fastest_load = 0, math.inf

    @property
    def slow_to_load(self) -> bool:
        """The first load does not tell, as it may import large libraries."""
        return self._loads > 1 and self._fastest_load > SLOW_LOAD_SECONDS

    def load(self, quiet: bool = True) -> Player:
        self.board[PHASE] = LOADING
        self.board[ROUND] += 1
        # What is drawn while loading is the same in every child. In a proof it differs, so that audits notice.
        self.globals.randomness, self.globals.prisoner = (
            Randomness(self.game.seed, 0),
            self._loads * self.game.exhaustive,
        )
        self.globals.seed()
        copy, began = Copy(self.files), time.perf_counter()
        with silenced(quiet):
            copy.run()
        self._fastest_load = min(self._fastest_load, time.perf_counter() - began)
        function = copy.function()
        if not self._loads:
            self.wanted = check_signature(function, self.files.source, parameters(self.game.puzzle.template))
        self._loads += 1
        return Player(copy, function)

    def load_spare(self) -> Player:
        """A fresh copy that lasts until the next is asked for."""
        if self._spare:
            self._spare.copy.discard()
        self._spare = self.load()
        return self._spare

    def outcome(self, player: Player, dealt: Dealt, phase: int = PLAYING) -> Outcome:
        """For a trial that is only being counted."""
        play = self._begin(player, dealt.randomness, phase)
        if self.referee.shortcuts:
            return self.referee.shortcuts.outcome(self.game.rules, play, dealt.deal)
        turns = self.referee.turns(self.game.rules, play, *dealt)
        return Outcome(self.referee.wins(turns), tuple([turn.succeeded for turn in turns]))

    def record(
        self, player: Player, dealt: Dealt, wanted: Container[int], note: Callable[[Turn], None] | None = None
    ) -> Record[Any]:
        """A large game's turns would not all fit in memory: it keeps those `wanted`, and shows each to `note`."""
        play = self._begin(player, dealt.randomness, PLAYING)
        if not (self.referee.shortcuts and self.game.is_large):
            return self.referee.record(self.game.rules, play, *dealt)
        succeeded = []
        kept = {}
        for turn in self._turns(play, dealt):
            succeeded.append(turn.succeeded)
            if turn.prisoner in wanted:
                kept[turn.prisoner] = turn
            if note:
                note(turn)
        return Record(self.game.rules, *dealt, self.referee.shortcuts.wins(succeeded), tuple(succeeded), kept)

    def replay_up_to(self, player: Player, dealt: Dealt, prisoner: int, counted: Mapping[int, Turn]) -> Turn:
        """One prisoner's turn, after the turns of those before."""
        play = _only(range(prisoner + 1), self._begin(player, dealt.randomness, REPLAYING), counted)
        return next(turn for turn in self._turns(play, dealt) if turn.prisoner == prisoner)

    def alone(
        self, player: Player, dealt: Dealt, prisoner: int, counted: Mapping[int, Turn], phase: int = REPLAYING
    ) -> Turn:
        """One prisoner's turn, with the function not called for anyone else."""
        play = _only(range(prisoner, prisoner + 1), self._begin(player, dealt.randomness, phase), counted)
        if self.referee.shortcuts:
            return self.referee.shortcuts.one_turn(self.game.rules, play, dealt.deal, prisoner)
        return self.referee.turns(self.game.rules, play, *dealt)[prisoner]

    def _turns(self, play: Play, dealt: Dealt) -> Iterable[Turn]:
        rules, shortcuts = self.game.rules, self.referee.shortcuts
        if shortcuts:
            return (shortcuts.one_turn(rules, play, dealt.deal, prisoner) for prisoner in range(len(dealt.deal)))
        return self.referee.turns(rules, play, *dealt)

    def _begin(self, player: Player, randomness: Randomness, phase: int) -> Play:
        board, generators = self.board, self.globals
        exhaustive = self.game.exhaustive
        board[PHASE], board[TRIAL] = phase, randomness.trial
        board[ROUND] += 1
        generators.randomness = randomness
        player.copy.use()
        function = with_chance(player.function, self.wanted, Tripwire if exhaustive else randomness.stream)

        def play(prisoner: int, *view: Any) -> Any:
            board[PRISONER] = generators.prisoner = prisoner
            if (generators.python or generators.numpy) and not exhaustive:
                generators.seed()
            return function(prisoner, *view)

        return play


def _only(playing: range, play: Play, counted: Mapping[int, Turn]) -> Play:
    """The other prisoners answer as they did before."""

    def some_play(prisoner: int, *view: Any) -> Any:
        if prisoner in playing:
            return play(prisoner, *view)
        return counted[prisoner].answer if prisoner in counted else None

    return some_play
