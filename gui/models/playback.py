"""The trial on screen: playing it in a worker, stepping through it, and letting the user take a turn."""

import functools
from collections.abc import Callable, Generator, Sequence
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from core.experiments.experiment import Experiment
from core.experiments.shown import LAST
from core.model.errors import Refusal
from core.model.referee import Move, Turn
from core.model.strategy import Strategy
from core.model.trial import Trial, play_trial
from gui.common.preferences import Preferences
from gui.common.theme import Look
from gui.models.document import Document
from gui.models.stepping import FIRST_FEW, PrisonerAndStep, is_time_to_finish, stepped
from gui.models.worker import Worker
from gui.scenes.catalog import SCENES, scene_of
from gui.scenes.scene import Choice, Moment, Scene

Size = tuple[int, int]
SHORTEST_TICK = 40  # Milliseconds. Faster playback takes several steps at a time.
PRELUDE_SLOWNESS = 5  # A step of the prelude moves the whole picture, and needs time to be taken in.


def _laid_out(
    experiment: Experiment, strategy: Strategy, played: Trial | None, prisoner: int | None, size: Size, stop: Event
) -> Generator[tuple[Scene, Turn | None], None, None]:
    trial = played or play_trial(
        experiment.game, strategy, experiment.trial, experiment.deal, experiment.forced, prisoner or 0, stop
    )
    scene = scene_of(trial)
    scene.lay_out(*size)
    yield scene, None if prisoner is None else trial.turn(prisoner, stop)


def _replayed(trial: Trial, prisoner: int, stop: Event) -> Generator[Turn, None, None]:
    yield trial.turn(prisoner, stop)


@functools.lru_cache(maxsize=1)  # In a large game, a turn is played again each time that it is asked for.
def _planned_turn(trial: Trial, prisoner: int) -> Any:
    return trial.turn(prisoner)


class Playback(QObject):
    changed = Signal()
    touched = Signal()  # The user is looking into this trial.
    answer_begun = Signal(str)  # They have typed the first digit of an answer that may have more.

    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document)
        self.document = document
        self._preferences = preferences
        self.scene_type = SCENES[document.puzzle.key]
        self.scene: Scene | None = None
        self.moment = Moment()
        self.speed = 1.0
        self.first_look = False  # The picture shows the deal, and nothing of how it came out.
        self.keeps_to_plan = False  # The user's move is made only if it is the strategy's.
        self.corrected = 0  # How many of their moves in this turn were not.
        self.correction = ""  # Of the move just tried.
        self.considering = True  # One of the choices is marked, for Enter to say.
        self._size: Size | None = None  # Until the picture is first shown, no trial is played for it.
        self._subject: object = None
        self._stale = True  # The scene is not yet of the document's trial.
        self._awaited: PrisonerAndStep | None = None  # To be shown once its scene or its turn has come.
        self._awaited_attempt: int | None = None  # Whom the user will play, once the scene has come.
        self.one_turn = False  # Whether playing stops at the end of this prisoner's turn.
        self._waiting: list[Callable[[], object]] = []

        self._builder = Worker(self, 4)
        self._builder.yielded.connect(self._take_scene)
        self._builder.ended.connect(self._end)
        self._replayer = Worker(self, 4)
        self._replayer.yielded.connect(self._take_turn)
        self._replayer.ended.connect(self._end)
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._tick)
        self._patience = QTimer(self, singleShot=True, interval=400)
        self._patience.timeout.connect(self.changed)
        self.changed.connect(self._run_waiting)
        document.changed.connect(self._follow)
        self._follow()

    @property
    def ready(self) -> bool:
        """Whether the scene is of the trial last asked for. It is unsafe to edit one that is not."""
        return self.scene is not None and not self._stale

    @property
    def overdue(self) -> bool:
        """Whether the trial asked for is slow in coming, so that the old one must not pass for it."""
        return self._stale and self._builder.busy and not self._patience.isActive()

    @property
    def busy(self) -> bool:
        return self._builder.busy or self._replayer.busy

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    @property
    def prisoner(self) -> int | None:
        turn = self.moment.attempt.turn if self.moment.attempt else self.moment.turn
        return turn.prisoner if turn else None

    @property
    def look(self) -> Look:
        look = self._preferences.look
        return look._replace(hidden=True) if self.first_look and self.scene_type.first_look_hides else look

    @property
    def shown(self) -> Moment:
        """The moment as it is drawn. `moment` keeps the view that was chosen, for when the answer is revealed."""
        return self.scene_type.as_shown(self.moment, self.look.hidden)._replace(first_look=self.first_look)

    @property
    def can_be_watched(self) -> bool:
        return not (self._preferences.hidden and self.scene_type.playback_tells)

    @property
    def position(self) -> PrisonerAndStep:
        """The prisoner and step that are shown, or are on their way."""
        return self._awaited or (self.prisoner, self.moment.step)

    # Keeping the scene in step with the document.

    def when_ready(self, run: Callable[[], object]) -> None:
        """Call `run` as soon as the trial last asked for has come, has failed or is overdue."""
        self._waiting.append(run)
        self._run_waiting()

    def _run_waiting(self) -> None:
        coming = self._stale and self._builder.busy and not self.overdue
        while self._waiting and not coming:
            self._waiting.pop(0)()

    def resize(self, size: Size) -> None:
        if size != self._size:
            self._size = size
            self._build()

    def _follow(self) -> None:
        experiment = self.document.experiment
        subject = (experiment.game, self.document.watched, experiment.trial, experiment.deal, experiment.forced)
        if subject != self._subject:
            self._subject = subject
            self._stale = True
            self._awaited_attempt = None
            self._stop()
            self._build()
            self.changed.emit()

    def _stop(self) -> None:
        self._clock.stop()
        self._replayer.cancel()
        self._awaited = None
        self.corrected, self.correction = 0, ""

    def _build(self) -> None:
        if self._size is None:
            return
        experiment = self.document.experiment
        shown = self.scene.trial if self.scene else None
        prisoner = None
        if self._stale:
            self._patience.start()
            # An edit, or another strategy, keeps the same prisoner in view. Another trial starts afresh.
            if shown and self.moment.turn and (shown.number, shown.game) == (experiment.trial, experiment.game):
                prisoner = self.moment.turn.prisoner
        played = None if self._stale else shown
        self._builder.start(
            functools.partial(_laid_out, experiment, self.document.watched, played, prisoner, self._size)
        )

    def _take_scene(self, laid_out: tuple[Scene, Turn | None]) -> None:
        scene, turn = laid_out
        is_new = self._stale
        if is_new:
            same_size = self.scene is not None and self.scene.count == scene.count
            pointed = self.moment.pointed if same_size else None
            self.moment = Moment(turn, scene.last_step(turn) if turn else 0, self.moment.view, pointed=pointed)
        self.scene = scene
        self._stale = False
        self._patience.stop()
        if self._awaited_attempt is not None:
            self.begin_attempt(self._awaited_attempt)
        elif is_new and self._awaited:
            self.go(*self._awaited)
        self.changed.emit()

    def _end(self, refusal: Refusal | None) -> None:
        if refusal:
            self._stop()
            if self._stale:
                self.scene = None
                self.moment = Moment(view=self.moment.view)
            self.document.refused.emit(refusal)
        self.changed.emit()

    # Moving through the trial.

    def show(self, moment: Moment) -> None:
        if moment != self.moment:
            self.moment = moment
            self.changed.emit()

    def end_first_look(self) -> None:
        if self.first_look:
            self.first_look = False
            self.changed.emit()

    def choose_view(self, view: int) -> None:
        """Change the view, but not during the user's turn, when another might give the game away."""
        if not self.moment.users_turn:
            self.show(self.moment._replace(view=view % max(1, len(self.scene_type.views))))

    def go_when_ready(self, prisoner: int | None, step: int = 0) -> None:
        """Like `go`, but in the trial last asked for, and not the one that the user is looking at."""
        self._stop()
        self._awaited_attempt = None
        if self.ready:
            self.go(prisoner, step)
        else:
            self._awaited = prisoner, step
            self.moment = self.moment._replace(attempt=None)
        self.changed.emit()

    def go(self, prisoner: int | None, step: int = 0) -> None:
        if not self.scene or self._stale:
            return
        self.touched.emit()
        self._replayer.cancel()
        if prisoner is None or not 0 <= prisoner < self.scene.count:
            in_prelude = prisoner is None and 0 < step <= self.scene.prelude
            self._awaited = None
            if not in_prelude:
                self._stop()
            self.moment = self.moment._replace(turn=None, step=step if in_prelude else 0, attempt=None, held=None)
            self.changed.emit()
            return
        self._awaited = prisoner, step
        if self.moment.turn and self.moment.turn.prisoner == prisoner:
            self._take_turn(self.moment.turn)
        elif prisoner in self.scene.trial.record.turns:
            self._take_turn(self.scene.trial.turn(prisoner))
        else:
            self.moment = self.moment._replace(attempt=None)
            self._replayer.start(functools.partial(_replayed, self.scene.trial, prisoner))

    def _take_turn(self, turn: Turn) -> None:
        assert self.scene and self._awaited
        _, wanted = self._awaited
        last = self.scene.last_step(turn)
        self._awaited = None
        step = last if wanted == LAST else min(wanted, last)
        self.show(self.moment._replace(turn=turn, step=step, attempt=None, held=None))

    def step(self, by: int) -> None:
        if self.scene:
            self.go(*stepped(self.scene, self.moment, by))

    def step_by_hand(self, by: int) -> None:
        """Take a step. While presenting, all but the first few of a long search are one, forward or back."""
        self.play(False)
        turn, made = self.moment.turn, self.moment.step
        if self._preferences.presenting and self.scene and turn:
            left = self.scene.last_step(turn) - made
            if is_time_to_finish(made, left) and by > 0:
                by = max(1, left)
            elif is_time_to_finish(made, left) and not left:
                by = FIRST_FEW - made
        self.step(by)

    def play(self, playing: bool) -> None:
        self._clock.stop()
        self.one_turn = False
        if playing and self.scene and self.ready:
            turn = self.moment.turn
            if turn is None and not self.moment.in_prelude:
                self.step(1)
            elif turn and self.moment.step == self.scene.last_step(turn):
                self.go(turn.prisoner)
            self._clock.start(self._tick_milliseconds())
        self.changed.emit()

    def play_turn(self) -> None:
        """Play the turn of the prisoner who is shown, or is on the way, from its start, and stop at its end."""
        prisoner, _ = self.position
        if prisoner is not None and not self.moment.attempt:
            self.go_when_ready(prisoner)
            self.resume(one_turn=True)

    def resume(self, one_turn: bool) -> None:
        """Play on from the moment shown, to the end of the turn or of the trial."""
        self.one_turn = one_turn
        self._clock.start(self._tick_milliseconds())
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._clock.setInterval(self._tick_milliseconds())

    def _step_milliseconds(self) -> float:
        slowness = PRELUDE_SLOWNESS if self.moment.in_prelude else 1
        return 1000 * slowness / (self.speed * self.scene_type.steps_a_second)

    def _tick_milliseconds(self) -> int:
        return max(SHORTEST_TICK, round(self._step_milliseconds()))

    def _tick(self) -> None:
        if self._replayer.busy or self._stale:
            return
        if not self._played_its_turn():
            self.step(max(1, round(SHORTEST_TICK / self._step_milliseconds())))
            self._clock.setInterval(self._tick_milliseconds())
        if self._played_its_turn():
            self.play(False)

    def _played_its_turn(self) -> bool:
        turn = self.moment.turn
        return bool(self.one_turn and self.scene and turn and self.moment.step == self.scene.last_step(turn))

    # Playing it yourself.

    def begin_attempt(self, prisoner: int) -> None:
        """Give the user a turn. If a new trial is on its way, it starts with that, so that they never see its deal."""
        self.touched.emit()
        self._stop()
        self._awaited_attempt = prisoner if self._stale else None
        if self.scene and not self._stale:
            prisoner = min(prisoner, self.scene.count - 1)  # They may have been chosen in a larger game.
            attempt, view = self.scene.trial.attempt(prisoner), self.scene.view_to_play_in(self.moment.view)
            self.show(Moment(view=view, attempt=attempt, pointed=self.moment.pointed))

    @property
    def choices(self) -> Sequence[Choice]:
        """What the user may say just now."""
        return self.scene.choices() if self.scene and self.moment.users_turn else ()

    def consider(self, choice: int) -> None:
        if not self.considering:
            self.considering = True
            self.changed.emit()
        self.show(self.moment._replace(considered=choice))

    @property
    def planned_moves(self) -> list[Move]:
        """What the strategy would still do in the user's turn."""
        attempt = self.moment.attempt
        if not self.scene or not attempt or attempt.finished:
            return []
        made = set(attempt.moves)
        moves = self.scene.story.moves(_planned_turn(self.scene.trial, attempt.turn.prisoner))
        return [move for move in moves if move not in made]

    def move(self, move: Move) -> None:
        """Make the user's move, or correct it if it had to be the plan's and is not."""
        planned = self.planned_moves if self.keeps_to_plan else []
        if not planned or move == planned[0]:
            self.make_moves([move])
            return
        assert self.scene and self.prisoner is not None
        story, turn = self.scene.trial.story(self.look.base), _planned_turn(self.scene.trial, self.prisoner)
        self.correction = story.correction(turn, story.moves(turn).index(planned[0]))
        self.corrected += 1
        self.changed.emit()

    def make_moves(self, moves: Sequence[Move]) -> None:
        attempt = self.moment.attempt
        if self.scene and attempt and not attempt.finished:
            self.correction = ""
            later = self.scene.trial.attempt(attempt.turn.prisoner, (*attempt.moves, *moves))
            self.show(self.moment._replace(attempt=later))
