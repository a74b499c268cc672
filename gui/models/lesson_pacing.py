"""A lesson at the pace of a clicker. While presenting, a press does the next thing in a step before it leaves it."""

import functools
from collections import defaultdict, deque
from collections.abc import Callable, Generator
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from core.experiments.drawables import Drawable, Findings, Picture
from core.experiments.lessons.lesson import REVEALED, Step
from core.experiments.lessons.worked import stages_of
from core.experiments.tables import TableChart
from core.model.trial import Trial
from gui.models.lesson_player import AsLeft, LessonPlayer
from gui.models.stepping import is_time_to_finish
from gui.models.worker import Worker


class Press(NamedTuple):
    """What the next press would do."""

    words: str
    run: Callable[[], object]
    once: bool = False  # It may fail or take long, and must not then keep the lecturer at this step.
    can_be_taken_back: bool = True


def _sample(step: Step, trial: Trial | None, base: int, stop: Event) -> Generator[Drawable | None, None, None]:
    for stage in stages_of(step, Findings(trial), base, stop)[1:]:
        yield stage.drawable


class Pacer(QObject):
    """Carries out Next and Back, and remembers each press within a step so that Back can take it back."""

    changed = Signal()

    def __init__(self, player: LessonPlayer) -> None:
        super().__init__(player)
        self._player = player
        self._before: dict[int, list[tuple[AsLeft, int | None]]] = defaultdict(list)  # Each press, with the bet.
        self._tried: set[str] = set()
        self._waiting: deque[Callable[[], None]] = deque()  # Presses that came before the picture did.
        self._pressing = False
        self._was_paced = player.is_paced
        self._sampler = Worker(self)
        self._sampler.yielded.connect(self._take_sample)
        self._sampler.ended.connect(self._follow)
        player.moved.connect(self._begin_step)
        player.restarted.connect(lambda: self._before.pop(player.place, None))
        player.changed.connect(self._follow)
        player.preferences.changed.connect(self._follow_presenting)

    @property
    def next_press(self) -> Press | None:
        """What is left to do in this step, if the lesson is being presented."""
        if not self._player.is_paced:
            return None
        presses = (self._turn(), self._playback(), self._edit(), self._plot(), self._bet())
        return next((press for press in presses if press and press.words not in self._tried), None)

    @property
    def can_go_on(self) -> bool:
        return not self._player.is_last or self.next_press is not None

    @property
    def can_go_back(self) -> bool:
        return self._player.place > 0 or bool(self._before[0])

    def go_on(self) -> None:
        self._waiting.append(self._go_on)
        self._follow()

    def go_back(self) -> None:
        self._waiting.append(self._go_back)
        self._follow()

    def forget_presses(self) -> None:
        """Drop any that are still waiting for the picture."""
        self._waiting.clear()

    def _go_on(self) -> None:
        player, press = self._player, self.next_press
        if press is None:
            player.go(player.place + 1)
            return
        if press.can_be_taken_back:
            self._before[player.place].append((player.as_it_is(), player.choices.get(player.place)))
        if press.once:
            self._tried.add(press.words)
        press.run()

    def _go_back(self) -> None:
        player = self._player
        if self._before[player.place]:
            left, choice = self._before[player.place].pop()
            if player.choices.get(player.place) == REVEALED:
                player.choose(choice)
            player.restore(left)
        else:
            player.go(player.place - 1)

    @property
    def _must_wait(self) -> bool:
        playback = self._player.state.playback
        return self._player.is_paced and (self._sampler.busy or (playback.busy and not playback.overdue))

    def _follow(self) -> None:
        if self._pressing:
            return
        self._pressing = True
        try:
            while self._waiting and not self._must_wait:
                self._waiting.popleft()()
        finally:
            self._pressing = False
        self.changed.emit()

    def _begin_step(self) -> None:
        self._sampler.cancel()
        self._tried.clear()
        self._follow()

    def _follow_presenting(self) -> None:
        """Stop whatever is going on as a presentation begins, and let it go on by itself once that ends."""
        player = self._player
        if player.is_paced == self._was_paced:
            return
        self._was_paced = player.is_paced
        self._before.clear()
        self._tried.clear()
        if player.is_paced:
            player.state.halt()
        elif self._playback():
            player.state.playback.resume(one_turn=player.step.shown.prisoner is not None)
        elif plot := player.unfinished_plot:
            plot.carry_on()
        self._follow()

    # What a step may have left to do, in the order that it is done.

    def _turn(self) -> Press | None:
        playback = self._player.state.playback
        attempt, planned = playback.moment.attempt, playback.planned_moves
        if not attempt or not planned:
            return None
        if is_time_to_finish(len(attempt.moves), len(planned)):
            return Press("finish the turn", functools.partial(playback.make_moves, planned))
        return Press("make the plan’s move", functools.partial(playback.make_moves, planned[:1]))

    def _playback(self) -> Press | None:
        step, playback = self._player.step, self._player.state.playback
        scene, moment = playback.scene, playback.moment
        if step.task.action != "watch" or not scene or not moment.in_playback:
            return None
        if step.shown.prisoner is not None:
            left = scene.last_step(moment.turn) - moment.step if moment.turn else 0
            words = "finish the turn" if is_time_to_finish(moment.step, left) else "show one move"
            return Press(words, functools.partial(playback.step_by_hand, 1)) if left else None
        done = scene.order().index(moment.turn.prisoner) + 1 if moment.turn else 0
        has_had_a_search = scene.turns_have_steps and moment.turn and moment.step == scene.last_step(moment.turn)
        if has_had_a_search or done == scene.count or is_time_to_finish(done, scene.count - done):
            return Press("show the outcome", functools.partial(playback.go, None))
        return Press("show one move", functools.partial(playback.step_by_hand, 1))

    def _edit(self) -> Press | None:
        player, playback = self._player, self._player.state.playback
        is_table = player.state.filled == "table"
        is_done = player.succeeded if is_table else player.is_edited
        if player.step.task.action != "edit" or is_done or not (is_table or playback.ready):
            return None
        trial = playback.scene.trial if playback.scene and not is_table else None
        work = functools.partial(_sample, player.step, trial, player.lesson.base)
        return Press("fill in the table" if is_table else "make a change", lambda: self._sampler.start(work), once=True)

    def _take_sample(self, sample: Drawable | None) -> None:
        state = self._player.state
        if isinstance(sample, Picture):
            state.deals.edit(sample.trial.deal, "Sample Change")
        elif isinstance(sample, TableChart):
            state.document.set_table("Sample Table", sample.table)

    def _plot(self) -> Press | None:
        run, plot = self._player.state.run, self._player.unfinished_plot
        if plot is None:
            return None
        if plot.running:
            hurry = run.hurry if plot is run else lambda: None  # A sweep is always at full speed.
            return Press("finish the run", hurry, once=True, can_be_taken_back=False)
        return Press("start the run", plot.carry_on, once=True)

    def _bet(self) -> Press | None:
        player, bet = self._player, self._player.step.bet
        is_open = player.choices.get(player.place) is None and not player.lesson.is_settled_later(player.place)
        if bet and bet.right is not None and is_open:
            return Press("show the answer", functools.partial(player.choose, REVEALED))
        return None
