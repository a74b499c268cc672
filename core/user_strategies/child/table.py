"""Playing a file's function under the puzzle's referee, with the board kept up to date."""

import math
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from core.model.puzzle import Deal, Game, Play, Turn
from core.model.randomness import FIRST_PRISONER, TEAM, Randomness
from core.user_strategies.child.generators import Globals, Tripwire
from core.user_strategies.child.loading import Copy, Files, check_signature, silenced
from core.user_strategies.messages import LOADING, PHASE, PLAYING, PRISONER, REPLAYING, ROUND, TRIAL
from core.user_strategies.source import Source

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
            self.wanted = check_signature(function, self.files.source, self.game.puzzle.view_names)
        self._loads += 1
        return Player(copy, function)

    def load_spare(self) -> Player:
        """A fresh copy that lasts until the next is asked for."""
        if self._spare:
            self._spare.copy.discard()
        self._spare = self.load()
        return self._spare

    def trial(self, player: Player, dealt: Dealt, phase: int = PLAYING, traced: bool = False) -> Iterable[Turn]:
        """Everyone's turn, in order. In a large game they come one by one, as all would not fit in memory."""
        play: Any = self._begin(player, dealt.randomness, phase)
        play.traced = traced  # A referee may save time by recording only who succeeded.
        return self._turns(play, dealt)

    def replay_up_to(self, player: Player, dealt: Dealt, prisoner: int, counted: dict[int, Turn]) -> Turn:
        """One prisoner's turn, after the turns of those before."""
        play = _only(range(prisoner + 1), self._begin(player, dealt.randomness, REPLAYING), counted)
        return next(turn for turn in self._turns(play, dealt) if turn.prisoner == prisoner)

    def alone(
        self, player: Player, dealt: Dealt, prisoner: int, counted: dict[int, Turn], phase: int = REPLAYING
    ) -> Turn:
        """One prisoner's turn, with the function not called for anyone else."""
        play = _only(range(prisoner, prisoner + 1), self._begin(player, dealt.randomness, phase), counted)
        return self.game.puzzle.referee_one(self.game.rules, play, dealt.deal, dealt.randomness, prisoner, None, None)

    def _turns(self, play: Play, dealt: Dealt) -> Iterable[Turn]:
        puzzle, rules, (deal, randomness) = self.game.puzzle, self.game.rules, dealt
        if puzzle.quick_to_referee(rules):
            return puzzle.referee(rules, play, deal, randomness)
        return (puzzle.referee_one(rules, play, deal, randomness, who, None, None) for who in range(len(deal)))

    def _begin(self, player: Player, randomness: Randomness, phase: int) -> Play:
        board, generators, function, wanted = self.board, self.globals, player.function, self.wanted
        exhaustive = self.game.exhaustive
        board[PHASE], board[TRIAL] = phase, randomness.trial
        board[ROUND] += 1
        generators.randomness = randomness
        player.copy.use()
        chance: Callable[[int], Any] = Tripwire if exhaustive else randomness.stream

        def play(prisoner: int, *view: Any) -> Any:
            board[PRISONER] = generators.prisoner = prisoner
            if (generators.python or generators.numpy) and not exhaustive:
                generators.seed()
            if not wanted:
                return function(prisoner, *view)
            drawers = {"rng": FIRST_PRISONER + prisoner, "team_rng": TEAM}
            return function(prisoner, *view, **{name: chance(drawers[name]) for name in wanted})

        return play


def _only(playing: range, play: Play, counted: dict[int, Turn]) -> Play:
    """The other prisoners answer as they did before."""

    def some_play(prisoner: int, *view: Any) -> Any:
        if prisoner in playing:
            return play(prisoner, *view)
        turn = counted.get(prisoner)
        return turn and (turn.call if turn.meant is None else turn.meant)

    return some_play
