"""The trial on screen: playing it in a worker, stepping through it, and letting the user take a turn."""

import functools
from collections.abc import Generator
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from core.experiments.experiment import Experiment
from core.model.errors import Refusal
from core.model.puzzle import Turn
from core.model.strategy import Strategy
from core.model.trial import Trial, play_trial
from gui.models.document import Document
from gui.models.worker import Worker
from gui.scenes.catalog import SCENES, scene_of
from gui.scenes.scene import LAST, Moment, Scene

Size = tuple[int, int]
SHORTEST_TICK = 40  # Milliseconds. Faster playback takes several steps at a time.


def _laid_out(
    experiment: Experiment, strategy: Strategy, played: Trial | None, prisoner: int | None, size: Size, stop: Event
) -> Generator[tuple[Scene, Turn | None], None, None]:
    trial = played or play_trial(
        experiment.game, strategy, experiment.trial, experiment.deal, experiment.forced, prisoner or 0, stop
    )
    yield scene_of(trial, *size), None if prisoner is None else trial.trace(prisoner, stop)


def _traced(trial: Trial, prisoner: int, stop: Event) -> Generator[Turn, None, None]:
    yield trial.trace(prisoner, stop)


class Playback(QObject):
    changed = Signal()
    touched = Signal()  # The user is looking into this trial.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.kind = SCENES[document.puzzle.key]
        self.scene: Scene | None = None
        self.moment = Moment()
        self.speed = 1.0
        self._size: Size | None = None
        self._subject: object = None
        self._stale = True  # The scene is not yet of the document's trial.
        self._wanted_step = 0
        self._player: int | None = None  # Whom the user will play, once the scene is ready.
        self._builder, self._tracer = Worker(self, 4), Worker(self, 4)
        self._builder.yielded.connect(self._take_scene)
        self._tracer.yielded.connect(self._take_turn)
        self._builder.ended.connect(self._end)
        self._tracer.ended.connect(self._end)
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._tick)
        self._patience = QTimer(self, singleShot=True, interval=400)
        self._patience.timeout.connect(self.changed)
        document.changed.connect(self._follow)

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
        return self._builder.busy or self._tracer.busy

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    @property
    def prisoner(self) -> int | None:
        turn = self.moment.attempt.turn if self.moment.attempt else self.moment.turn
        return turn.prisoner if turn else None

    def resize(self, size: Size) -> None:
        if size != self._size:
            self._size = size
            self._follow() if self._subject is None else self._build()

    def _follow(self) -> None:
        experiment = self.document.experiment
        subject = (experiment.game, self.document.watched, experiment.trial, experiment.deal, experiment.forced)
        if subject != self._subject and self._size:
            self._subject, self._stale, self._player = subject, True, None
            self._clock.stop()
            self._tracer.cancel()
            self._patience.start()
            self._build()
            self.changed.emit()

    def _build(self) -> None:
        assert self._size
        experiment, old = self.document.experiment, self.scene.trial if self.scene else None
        # An edit, or another strategy, keeps the same prisoner in view. Another trial starts afresh.
        same = old is not None and (old.number, old.game) == (experiment.trial, experiment.game)
        prisoner = self.moment.turn.prisoner if same and self._stale and self.moment.turn else None
        played = None if self._stale else old
        self._builder.start(
            functools.partial(_laid_out, experiment, self.document.watched, played, prisoner, self._size)
        )

    def _take_scene(self, laid_out: tuple[Scene, Turn | None]) -> None:
        scene, turn = laid_out
        if self._stale:
            same_size = self.scene is not None and self.scene.count == scene.count
            pointed = self.moment.pointed if same_size else None
            self.moment = Moment(turn, scene.last_step(turn) if turn else 0, self.moment.view, pointed=pointed)
        self.scene, self._stale = scene, False
        self._patience.stop()
        if self._player is not None:
            self.begin_attempt(self._player)
        self.changed.emit()

    def _end(self, refusal: Refusal | None) -> None:
        if refusal:
            self._clock.stop()
            if self._stale:
                self.scene, self.moment = None, Moment(view=self.moment.view)
            self.document.refused.emit(refusal)
        self.changed.emit()

    def show(self, moment: Moment) -> None:
        if moment != self.moment:
            self.moment = moment
            self.changed.emit()

    # Playback.

    def go(self, prisoner: int | None, step: int = 0) -> None:
        if not self.scene or self._stale:
            return
        self.touched.emit()
        self._tracer.cancel()
        self._wanted_step, recorded = step, self.scene.trial.record.turns
        if prisoner is None:
            self._clock.stop()
            self.moment = self.moment._replace(turn=None, step=0, attempt=None, held=None)
            self.changed.emit()
        elif self.moment.turn and self.moment.turn.prisoner == prisoner:
            self._take_turn(self.moment.turn)
        elif prisoner in recorded:
            self._take_turn(recorded[prisoner])
        elif prisoner < self.scene.count:
            self._tracer.start(functools.partial(_traced, self.scene.trial, prisoner))

    def _take_turn(self, turn: Turn) -> None:
        assert self.scene
        last = self.scene.last_step(turn)
        step = last if self._wanted_step == LAST else min(self._wanted_step, last)
        self.show(self.moment._replace(turn=turn, step=step, attempt=None, held=None))

    def step(self, by: int) -> None:
        """Forward or back, and on to the next prisoner. The whole trial lies beyond both ends."""
        if not self.scene:
            return
        order, (turn, step) = self.scene.order(), self.moment[:2]
        if turn and step != (self.scene.last_step(turn) if by > 0 else 0):
            self.go(turn.prisoner, max(0, step + by))
            return
        place = order.index(turn.prisoner) + (1 if by > 0 else -1) if turn else 0 if by > 0 else len(order) - 1
        self.go(order[place] if 0 <= place < len(order) else None, 0 if by > 0 else LAST)

    def play(self, playing: bool) -> None:
        self._clock.stop()
        if playing and self.scene and self.ready:
            turn = self.moment.turn
            if turn is None:
                self.step(1)
            elif self.moment.step == self.scene.last_step(turn):
                self.go(turn.prisoner)
            self._clock.start(self._pace()[0])
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._clock.setInterval(self._pace()[0])

    def _pace(self) -> tuple[int, int]:
        """Milliseconds between ticks, and steps to each."""
        each = 1000 / (self.speed * self.kind.steps_a_second)
        return max(SHORTEST_TICK, round(each)), max(1, round(SHORTEST_TICK / each))

    def _tick(self) -> None:
        if not self._tracer.busy:
            self.step(self._pace()[1])

    # Playing it yourself.

    def begin_attempt(self, prisoner: int) -> None:
        """If a new trial is on its way, the user's turn starts with it, so that they never see its deal."""
        self.touched.emit()
        self._clock.stop()
        self._tracer.cancel()
        self._player = prisoner if self._stale else None
        if self.scene and not self._stale:
            prisoner = min(prisoner, self.scene.count - 1)  # They may have been chosen in a larger game.
            attempt = self.document.puzzle.attempt(self.scene.trial, prisoner, ())
            self.show(Moment(view=self.scene.attempt_view, attempt=attempt, pointed=self.moment.pointed))

    def move(self, choice: int) -> None:
        """Open a box, or say a colour."""
        if self.scene and self.moment.attempt and self.moment.users_turn:
            turn = self.moment.attempt.turn
            attempt = self.document.puzzle.attempt(self.scene.trial, turn.prisoner, (*turn.opened, choice))
            self.show(self.moment._replace(attempt=attempt))
