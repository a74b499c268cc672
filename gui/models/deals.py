"""Choosing the trial on screen, and changing its deal by hand, with undo."""

import functools
import math
from collections.abc import Generator
from dataclasses import replace
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.engine.runner import MAX_TRIALS, Runner
from core.experiments.experiment import Experiment
from core.model.errors import BadSetting, Refusal
from core.model.game import Game
from core.model.record import Deal
from core.model.settings import Values
from core.model.strategy import Strategy
from gui.models.document import Document
from gui.models.worker import Worker


def _edited(experiment: Experiment) -> bool:
    return experiment.deal is not None or bool(experiment.forced)


def _with_settings(experiment: Experiment, changes: Values) -> Experiment:
    """A chosen setting that the changes put past its limit goes back to its default."""
    try:
        return experiment.with_settings(changes)
    except BadSetting as refusal:
        if refusal.setting in changes or refusal.setting not in experiment.settings:
            raise
        kept = {name: value for name, value in experiment.settings.items() if name != refusal.setting}
        return replace(experiment, settings=kept).with_settings(changes)


class _Change(QUndoCommand):
    """Moves between two deals. The settings go too, but only if the deal needs them to."""

    def __init__(self, document: Document, after: Experiment, text: str) -> None:
        super().__init__(text)
        self._document = document
        self._before, self._after = document.experiment, after

    def redo(self) -> None:
        self._show(self._after, self._before)

    def undo(self) -> None:
        self._show(self._before, self._after)

    def _show(self, wanted: Experiment, other: Experiment) -> None:
        now = self._document.experiment
        resized = wanted.deal is not None and wanted.rules.prisoners != now.rules.prisoners
        shown = functools.partial(replace, now, trial=wanted.trial, deal=wanted.deal, forced=wanted.forced)
        try:
            experiment = shown(settings=wanted.settings if resized or wanted.rules != other.rules else now.settings)
        except Refusal:
            experiment = shown(settings=wanted.settings)
        self._document.become(experiment)


def _search(
    game: Game, strategy: Strategy, won: bool, after: int, stop: Event
) -> Generator[tuple[int, int | None], None, None]:
    log_win = strategy.exact(game.rules).log_win
    if won and log_win == -math.inf:
        raise strategy.refusal("never wins with these settings")
    if not won and log_win == 0:
        raise strategy.refusal("never loses with these settings")
    yield from Runner(game, [strategy], stop=stop).find(won, after)


class Deals(QObject):
    searched = Signal()
    picked = Signal()  # The user chose what is on screen, so a run should leave it there.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(100)  # A deal can be 100,000 numbers.
        self.sought: bool | None = None  # A win or a loss, while a search goes on.
        self.reached = 0
        self._subject: object = None
        self._search = Worker(self, 30)
        self._search.yielded.connect(self._take)
        self._search.ended.connect(self._end)
        document.changed.connect(self._follow)

    @property
    def edited(self) -> bool:
        return _edited(self.document.experiment)

    def go_to(self, trial: int) -> None:
        self.stop_search()
        self._move(
            replace(self.document.experiment, trial=trial, deal=None, forced=frozenset()), f"Go to Trial {trial:,}"
        )
        self.picked.emit()

    def deal_again(self) -> None:
        self.go_to(self.document.experiment.trial % MAX_TRIALS + 1)

    def change_settings(self, changes: Values) -> None:
        self._move(_with_settings(self.document.experiment, changes), "Change Settings")

    def make_way(self) -> None:
        """For an experiment that is being opened."""
        if self.edited:
            self._push(replace(self.document.experiment, deal=None, forced=frozenset()), "Open")
        self.stop_search()

    def undo(self) -> None:
        """A deal that came with a file has no history, so then this goes back to the trial's own."""
        if self.undo_stack.canUndo():
            self.undo_stack.undo()
            self.picked.emit()
        else:
            self.go_to(self.document.experiment.trial)

    def redo(self) -> None:
        self.undo_stack.redo()
        self.picked.emit()

    def edit(self, deal: Deal, text: str, afresh: bool = False) -> None:
        """A deal of another size sets the number of prisoners. `afresh` also drops any forced mistakes."""
        experiment = replace(self.document.experiment, forced=frozenset()) if afresh else self.document.experiment
        if len(deal) != experiment.rules.prisoners:
            experiment = _with_settings(experiment, {"prisoners": len(deal)})
        self._push(replace(experiment, deal=deal), text)

    def enter(self, text: str) -> None:
        """Raises `Refusal`, and then the deal on screen stays."""
        given = {name: value for name, value in self.document.experiment.settings.items() if name != "prisoners"}
        typed = self.document.puzzle.read_deal(text, given)
        self.edit(typed.deal, "Enter Deal", afresh=True)
        self.document.told.emit(f"Your deal: {typed.understood.rstrip('.')}.")

    def toggle_mistake(self, prisoner: int) -> None:
        experiment = self.document.experiment
        self._push(replace(experiment, forced=experiment.forced ^ {prisoner}), "Wrong Call")

    def _push(self, after: Experiment, text: str) -> None:
        self.stop_search()
        self.undo_stack.push(_Change(self.document, after, text))
        self.picked.emit()

    def _move(self, after: Experiment, text: str) -> None:
        """Whatever takes a hand-made deal off the screen can be undone."""
        if self.edited and not _edited(after):
            self._push(after, text)
        else:
            self.document.become(after)

    def seek(self, won: bool) -> None:
        experiment = self.document.experiment
        self.sought = won
        self.reached = experiment.trial
        self._subject = (experiment.game, self.document.watched)
        self._search.start(functools.partial(_search, experiment.game, self.document.watched, won, experiment.trial))
        self.picked.emit()
        self.searched.emit()

    def stop_search(self) -> None:
        self._search.cancel()
        self.sought = None
        self.searched.emit()

    def _follow(self) -> None:
        if self.sought is not None and self._subject != (self.document.experiment.game, self.document.watched):
            self.stop_search()

    def _take(self, progress: tuple[int, int | None]) -> None:
        self.reached, found = progress
        if found is None:
            self.searched.emit()
        else:
            self.go_to(found)

    def _end(self, refusal: Refusal | None) -> None:
        self.stop_search()
        self.document.refused.emit(refusal or Refusal("The search reached the last trial without finding one."))
