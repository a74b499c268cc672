"""Playing a file's function under the puzzle's referee, with the status kept up to date."""

import math
import time
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, NamedTuple

from core.model.batch import Batch
from core.model.game import Game
from core.model.randomness import Randomness
from core.model.referee import ByViews, Deal, Outcome, Play, Record, Referee, Turn
from core.model.sight import sees_all
from core.model.strategy import with_chance
from core.user_strategies.child.conventions import adapted
from core.user_strategies.child.generators import GlobalGenerators, Tripwire
from core.user_strategies.child.loading import CompiledFiles, LoadedCopy
from core.user_strategies.child.process_settings import silenced
from core.user_strategies.messages import HEARTBEAT, LOADING, PHASE, PLAYING, PRISONER, REPLAYING, TRIAL, TRYING, Status
from core.user_strategies.source import Source, parameters
from core.user_strategies.written.meanings import Convention

SLOW_LOAD_SECONDS = 0.02


class DealtTrial(NamedTuple):
    deal: Deal
    randomness: Randomness


class Harness:
    def __init__(self, source: Source, game: Game, status: Status) -> None:
        self.game = game
        self.status = status
        self.referee: Referee[Any, Turn] = game.puzzle.referee
        self.global_generators = GlobalGenerators()
        self.expected = parameters(game.puzzle.template)
        self.files = CompiledFiles(source, self.expected, self.global_generators.notice)
        self.convention: Convention | None = None  # Once it is chosen, each copy is read so.
        self._spare: LoadedCopy | None = None
        self._loads = 0
        self._fastest_load = math.inf

    @property
    def slow_to_load(self) -> bool:
        """Whether every load has been slow. The first does not tell, as it may import large libraries."""
        return self._loads > 1 and self._fastest_load > SLOW_LOAD_SECONDS

    @property
    def hides_hats(self) -> bool:
        """Whether anyone in a circle cannot see some hat besides their own."""
        return "hats" in self.expected and not sees_all(self.game.rules.sees, self.game.prisoners)

    def load(self, quiet: bool = True) -> LoadedCopy:
        self.status[PHASE] = LOADING
        self.status[HEARTBEAT] += 1
        self._seed_for_loading()
        copy = LoadedCopy(self.files)
        began = time.perf_counter()
        with silenced(quiet):
            copy.run()
        self._fastest_load = min(self._fastest_load, time.perf_counter() - began)
        if self.convention:
            with silenced(quiet):
                self.adapt(copy, self.convention)
        self._loads += 1
        return copy

    def adapt(self, copy: LoadedCopy, convention: Convention) -> None:
        """Make the copy ready for the referee to call."""
        self.status[PHASE] = LOADING
        copy.use()
        if "." in convention.name:  # Its object may draw as it is made.
            self._seed_for_loading()
        copy.convention = convention
        copy.chance = convention.chance
        copy.own_function, copy.function = adapted(convention, vars(copy.module), self.expected, self.game.rules)

    def load_spare(self) -> LoadedCopy:
        """A fresh copy that lasts until the next is asked for."""
        if self._spare:
            self._spare.discard()
        self._spare = self.load()
        return self._spare

    def outcome(self, copy: LoadedCopy, dealt: DealtTrial, phase: int = PLAYING) -> Outcome:
        """Play a trial that is only being counted."""
        play = self._begin(copy, dealt.randomness, phase)
        if self.referee.shortcuts:
            return self.referee.shortcuts.outcome(self.game.rules, play, dealt.deal)
        turns = self.referee.turns(self.game.rules, play, *dealt)
        return Outcome(self.referee.wins(self.game.rules, turns), tuple([turn.succeeded for turn in turns]))

    def score(self, copy: LoadedCopy, batch: Batch, by_views: ByViews) -> None:
        """Score a batch by views, for a pure function, which draws on no trial's chance."""

        def begin(trial: int) -> None:
            self.status[TRIAL] = trial

        by_views(batch, self._begin(copy, Randomness(batch.seed, batch.first), PLAYING), begin)

    def record(
        self, copy: LoadedCopy, dealt: DealtTrial, wanted: Container[int], note: Callable[[Turn], None] | None = None
    ) -> Record[Any]:
        """Play and record a trial. A large game keeps only the turns `wanted`, and shows each to `note`."""
        play = self._begin(copy, dealt.randomness, PLAYING)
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
        won = self.referee.shortcuts.wins(self.game.rules, succeeded)
        return Record(self.game.rules, *dealt, won, tuple(succeeded), kept)

    def replay_up_to(self, copy: LoadedCopy, dealt: DealtTrial, prisoner: int, counted: Mapping[int, Turn]) -> Turn:
        """One prisoner's turn, after the turns of those before."""
        play = self._begin(copy, dealt.randomness, REPLAYING)
        play = _only(range(prisoner + 1), play, counted)
        return next(turn for turn in self._turns(play, dealt) if turn.prisoner == prisoner)

    def alone(
        self, copy: LoadedCopy, dealt: DealtTrial, prisoner: int, counted: Mapping[int, Turn], phase: int = REPLAYING
    ) -> Turn:
        """One prisoner's turn, with the function not called for anyone else."""
        play = self._begin(copy, dealt.randomness, phase)
        play = _only(range(prisoner, prisoner + 1), play, counted)
        if self.referee.shortcuts:
            return self.referee.shortcuts.one_turn(self.game.rules, play, dealt.deal, prisoner)
        return self.referee.turns(self.game.rules, play, *dealt)[prisoner]

    def some_turns(self, copy: LoadedCopy, dealt: DealtTrial, prisoners: Iterable[int], phase: int) -> list[Turn]:
        """These prisoners' turns for a tryout, or everyone's if the referee cannot play one alone."""
        play = self._begin(copy, dealt.randomness, phase)
        rules = self.game.rules
        if shortcuts := self.referee.shortcuts:
            return [shortcuts.one_turn(rules, play, dealt.deal, prisoner) for prisoner in prisoners]
        if self.game.puzzle.extras.has_mishaps(rules):  # They would hide how well the code does.
            rules = rules._replace(mistakes=0)
        return self.referee.turns(rules, play, *dealt)

    def _seed_for_loading(self) -> None:
        """Seed what is drawn while loading, alike in every child. In a proof it differs, so that audits notice."""
        self.global_generators.randomness = Randomness(self.game.seed, 0)
        self.global_generators.prisoner = self._loads if self.game.exhaustive else 0
        self.global_generators.seed()

    def _turns(self, play: Play, dealt: DealtTrial) -> Iterable[Turn]:
        rules = self.game.rules
        shortcuts = self.referee.shortcuts
        if shortcuts:
            return (shortcuts.one_turn(rules, play, dealt.deal, prisoner) for prisoner in range(len(dealt.deal)))
        return self.referee.turns(rules, play, *dealt)

    def _begin(self, copy: LoadedCopy, randomness: Randomness, phase: int) -> Play:
        status = self.status
        generators = self.global_generators
        exhaustive = self.game.exhaustive and phase != TRYING
        status[PHASE] = phase
        status[TRIAL] = randomness.trial
        status[HEARTBEAT] += 1
        generators.randomness = randomness
        copy.use()
        function = with_chance(copy.function, copy.chance, Tripwire if exhaustive else randomness.stream)

        def play(prisoner: int, *view: Any) -> Any:
            status[PRISONER] = generators.prisoner = prisoner
            if (generators.python or generators.numpy) and not exhaustive:
                generators.seed()
            return function(prisoner, *view)

        return play


def _only(playing: range, play: Play, counted: Mapping[int, Turn]) -> Play:
    """A strategy in which only those `playing` are asked, and the others answer as they did before."""

    def some_play(prisoner: int, *view: Any) -> Any:
        if prisoner in playing:
            return play(prisoner, *view)
        return counted[prisoner].answer if prisoner in counted else None

    return some_play
