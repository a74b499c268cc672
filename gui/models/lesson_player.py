"""Going through a lesson. It has tab states of its own, so that nothing in the simulator is disturbed."""

import functools
from collections.abc import Callable
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from core.experiments.drawables import source_of
from core.experiments.experiment import Experiment
from core.experiments.lessons.lesson import Card, Choices, Effort, Lesson, Step, cards_at
from core.experiments.lessons.playing import prepare
from core.experiments.results import Result
from core.experiments.shown import Shown
from core.experiments.tables import has_best_table
from core.model.referee import Attempt
from gui.common.preferences import Preferences
from gui.common.theme import Look
from gui.models.tab_state import TabState
from gui.models.tasks import Task
from gui.models.worker import Worker

SMALLEST_TEXT = 15  # A lesson's one picture has room for larger type.
PRESENTED_TEXT = 1.25  # Times the window's.


class LessonPreferences(Preferences):
    """The window's theme and size of type, but the lesson's own counting and hiding."""

    def __init__(self, window: Preferences, base: int) -> None:
        super().__init__(window.store)
        self._window = window
        self._base = base
        self.presenting = window.presenting
        self.has_room = True  # For larger type. A table needs it all for its cells.
        window.changed.connect(self._follow)

    def _follow(self) -> None:
        self.presenting = self._window.presenting
        self.changed.emit()

    @property
    def look(self) -> Look:
        look = self._window.look
        text = round(PRESENTED_TEXT * look.text) if self.presenting and self.has_room else look.text
        return Look(look.theme, self._base, self.hidden, max(SMALLEST_TEXT, text))


class Bookmark(NamedTuple):
    place: int = 0
    choices: Choices = MappingProxyType({})


class AsLeft(NamedTuple):
    experiment: Experiment
    shown: Shown
    attempt: Attempt[Any] | None
    corrected: int
    was_playing: bool
    results: list[Result]
    points: list[Any]  # Of a sweep.


class LessonPlayer(QObject):
    leaving = Signal(object)  # The step that is about to be shown.
    moved = Signal()
    restarted = Signal()
    changed = Signal()  # The reader did something.
    refused = Signal(object)

    def __init__(self, parent: QObject, lesson: Lesson, preferences: Preferences, bookmark: Bookmark) -> None:
        """Start at the bookmark. Any strategy files that the lesson names must have been agreed to."""
        super().__init__(parent)
        self.lesson = lesson
        self.preferences = LessonPreferences(preferences, lesson.base)
        self.preferences.setParent(self)
        self.place = min(max(0, bookmark.place), len(lesson.steps) - 1)
        self._moving = False  # The state is then part of the way from one step to another.
        self.choices = dict(bookmark.choices)
        self._states: dict[str, TabState] = {}
        self._as_left: dict[int, AsLeft | None] = {}
        self._once_drawn: Callable[[], None] | None = None
        self._arrive()
        self.preparing = Worker(self, 200)
        self.preparing.start(functools.partial(prepare, lesson))

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.place, self.choices)

    @property
    def is_last(self) -> bool:
        return self.place == len(self.lesson.steps) - 1

    @property
    def is_paced(self) -> bool:
        """Whether playbacks and runs wait to be started, by a `Pacer`."""
        return self.preferences.presenting

    @property
    def state(self) -> TabState:
        """The step's tab state. There is one for each puzzle, so that a picture can move between steps."""
        experiment = self.step.experiment
        if experiment.key not in self._states:
            state = TabState(self, Experiment(experiment.key), self.preferences)
            state.document.refused.connect(self.refused)
            for signal in (state.document.changed, state.playback.changed, state.arranged):
                signal.connect(self._follow)
            for plot in (state.run, state.sweep):
                plot.changed.connect(self._follow)
            self._states[experiment.key] = state
        return self._states[experiment.key]

    # Moving.

    def go(self, place: int) -> None:
        if place != self.place and 0 <= place < len(self.lesson.steps):
            self.leaving.emit(self.lesson.steps[place])
            self._as_left[self.place] = self.as_it_is()
            self._moving = True
            self.stop()
            self.place = place
            self._arrive()

    def start_again(self) -> None:
        self.leaving.emit(self.step)
        self.restarted.emit()
        self.restore(None)

    def restore(self, left: AsLeft | None) -> None:
        """Put the step back as it once was, or with None as it is written."""
        self._as_left[self.place] = left
        self._moving = True
        self.stop()
        self.state.run.reset()
        self._arrive()

    def stop(self) -> None:
        state = self.state
        self._once_drawn = None
        state.halt()
        state.proof.cancel()

    def as_it_is(self) -> AsLeft:
        state, playback = self.state, self.state.playback
        experiment = replace(state.experiment, watch=state.document.wish_to_watch)
        was_playing = playback.playing or self._once_drawn is not None
        turn = playback.moment.attempt, playback.corrected
        return AsLeft(experiment, state.shown, *turn, was_playing, state.run.results, state.sweep.findings)

    def _arrive(self) -> None:
        state, step = self.state, self.step
        left = self._as_left.get(self.place)
        self._moving = True
        experiment, shown = (left.experiment, left.shown) if left else (step.experiment, step.shown)
        if step.bet:
            self.choices.setdefault(self.place, None)
        self.preferences.has_room = shown.filled != "table"
        state.document.open(experiment, None)
        state.show(shown)
        state.playback.keeps_to_plan = step.task.action == "follow"
        if shown.filled in ("convergence", "page"):
            self._start_plot(left)
        elif step.task.is_a_turn and (left is None or left.attempt or left.was_playing):
            self._start_turn(left)
        elif step.task.action == "watch" and (left is None or left.was_playing):
            self._start_playback()
        self._go_on_if_drawn()
        self._moving = False
        self.moved.emit()

    def _start_plot(self, left: AsLeft | None) -> None:
        """Play what the step's plot needs: only now, so that no plot gives its answer before its step."""
        state = self.state
        source = source_of(state.puzzle, state.experiment.plot)
        if source == "run":
            state.run.take_up(left.results if left else state.run.results)
        elif source == "sweep":
            state.sweep.take(left.points if left else [])
        elif source == "proof" and not state.proof.count:
            state.proof.start()
        if not self.is_paced and (plot := self.unfinished_plot):
            plot.carry_on()

    @property
    def unfinished_plot(self) -> Task | None:
        """The run or the sweep that the step shows, if there is more of it to play."""
        state, vary = self.state, self.state.experiment.sweep
        source = source_of(state.puzzle, state.experiment.plot) if state.filled in ("convergence", "page") else None
        if source == "sweep" and vary and len(state.sweep.findings) < len(vary.values()):
            return state.sweep
        return state.run if source == "run" and not state.run.finished else None

    def _start_turn(self, left: AsLeft | None) -> None:
        playback = self.state.playback
        playback.considering = False  # Or the first colour would look chosen.
        playback.begin_attempt(self.step.shown.prisoner or 0)

        def replay() -> None:
            if left and left.attempt:
                playback.corrected = left.corrected
                playback.make_moves(left.attempt.moves)

        self._once_drawn = replay

    def _start_playback(self) -> None:
        playback = self.state.playback
        playback.set_speed(self.step.task.speed)
        if self.step.shown.prisoner is None:
            self._once_drawn = lambda: playback.step(1) if self.is_paced else playback.play(True)
        elif self.is_paced:
            playback.go_when_ready(playback.position[0])
        else:
            playback.play_turn()

    def _follow(self) -> None:
        if not self._moving:
            self._go_on_if_drawn()
            self.changed.emit()

    def _go_on_if_drawn(self) -> None:
        if self._once_drawn and self.state.playback.ready:
            run, self._once_drawn = self._once_drawn, None
            run()

    # What the reader does.

    def choose(self, answer: int | None) -> None:
        self.choices[self.place] = answer
        self.changed.emit()

    @property
    def can_deal_again(self) -> bool:
        return self.step.task.is_a_turn and self.state.playback.ready and not self.state.playback.moment.users_turn

    def deal_again(self) -> None:
        """Give the reader the same prisoner's turn on a fresh deal."""
        self.state.deals.deal_again()
        self._start_turn(None)

    @property
    def is_edited(self) -> bool:
        now, given = self.state.experiment, self.step.experiment
        return (now.deal, now.table) != (given.deal, given.table)

    @property
    def _is_redealt(self) -> bool:
        return self.step.task.is_a_turn and self.state.experiment.trial != self.step.experiment.trial

    @property
    def can_start_again(self) -> bool:
        state, action = self.state, self.step.task.action
        attempt = state.playback.moment.attempt
        has_played = self.step.task.is_a_turn and (attempt is None or bool(attempt.moves) or self._is_redealt)
        return has_played or action == "watch" or self.is_edited or state.filled != self.step.shown.filled

    @property
    def succeeded(self) -> bool | None:
        """Whether the reader did the step's task, or kept to its plan. None until they have done something."""
        state, action = self.state, self.step.task.action
        attempt = state.playback.moment.attempt
        if self.step.task.is_a_turn and attempt and attempt.finished:
            return not state.playback.corrected if action == "follow" else bool(attempt.turn.succeeded)
        if action != "edit" or not self.is_edited:
            return None
        if state.filled == "table":
            return has_best_table(state.experiment)
        scene = state.playback.scene
        return scene.trial.story(self.lesson.base).verdict().good if scene else None

    @property
    def in_suspense(self) -> bool:
        """Whether the step's curve has yet to settle, so that nothing may say where it will."""
        return self.state.filled == "convergence" and not self.state.run.finished

    @property
    def cards(self) -> list[Card]:
        playback = self.state.playback
        effort = Effort(self.succeeded, playback.corrected, playback.correction, self._is_redealt)
        return cards_at(self.lesson, self.place, self.choices, effort, self.in_suspense)
