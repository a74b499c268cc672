"""Choosing the trial on screen, and changing its deal by hand."""

import functools
import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from core.engine.runner import MAX_TRIALS, Runner
from core.experiments.experiment import Experiment
from core.model.errors import BadSetting, Refusal
from core.model.game import Game
from core.model.referee import Deal
from core.model.settings import Value
from core.model.sight import ALL, NAMED, NONE, SEES, Line, as_list, lines_in, sight_of
from core.model.strategy import Strategy
from core.puzzles import catalog
from gui.models.document import Document
from gui.models.worker import Worker

T = TypeVar("T")
PUT_ASIDE = "The edited deal is put aside. Edit > Undo brings it back."


def _making_room(experiment: Experiment, name: str, change: Callable[[Experiment], T]) -> T:
    """Makes a change to `name`. Another chosen setting that this puts past its limit goes back to its default."""
    try:
        return change(experiment)
    except BadSetting as refusal:
        if refusal.setting == name or refusal.setting not in experiment.settings:
            raise
        kept = {other: value for other, value in experiment.settings.items() if other != refusal.setting}
        return _making_room(replace(experiment, settings=kept), name, change)


def _keeping_lines(before: Experiment, after: Experiment) -> Experiment:
    """Returns `after`, with the lines of sight between those who remain if it had to give up a list of them."""
    if SEES.name not in before.settings or SEES.name in after.settings:
        return after
    sees = before.rules.sees
    lines = {line for line in lines_in(sight_of(sees, before.rules.prisoners)) if max(line) < after.rules.prisoners}
    base = 0 if re.search(r"\b0\b", sees) else 1
    return after.with_settings({SEES.name: as_list(lines, base)})


def _named_if_possible(lines: set[Line], prisoners: int, base: int) -> str:
    """Returns lines as a value of the setting. `all` is the last resort, as its lines are not drawn."""
    names = sorted(NAMED, key=lambda name: (name == ALL, name != NONE))
    return next((name for name in names if lines_in(sight_of(name, prisoners)) == lines), as_list(lines, base))


def with_setting(experiment: Experiment, name: str, value: Value) -> Experiment:
    """Returns the experiment as the user's change to this setting would leave it."""
    return _keeping_lines(experiment, _making_room(experiment, name, lambda one: one.with_settings({name: value})))


def _search(
    game: Game, strategy: Strategy, won: bool, after: int, stop: Event
) -> Generator[tuple[int, int | None], None, None]:
    exact = strategy.exact(game.rules)
    if won and exact.never_wins:
        raise strategy.refusal("never wins with these settings")
    if not won and exact.always_wins:
        raise strategy.refusal("never loses with these settings")
    yield from Runner(game, [strategy], stop=stop).find(won, after)


class Deals(QObject):
    searched = Signal()
    picked = Signal()  # The user chose what is on screen, so a run should leave it there.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.sought: bool | None = None  # A win or a loss, while a search goes on.
        self.reached = 0
        self._subject: object = None
        self._search = Worker(self, 30)
        self._search.yielded.connect(self._take)
        self._search.ended.connect(self._end)
        document.changed.connect(self._follow)

    @property
    def edited(self) -> bool:
        experiment = self.document.experiment
        return experiment.deal is not None or bool(experiment.forced)

    def place_among(self, deals: Sequence[Deal]) -> int | None:
        """Returns the place of the deal on screen in a list of small ones, if it is there."""
        experiment = self.document.experiment
        shown = experiment.deal or experiment.game.deal(experiment.trial)
        return deals.index(shown) if shown in deals else None

    def go_to(self, trial: int) -> None:
        self.stop_search()
        before = self.document.experiment
        if self.edited:  # Whatever takes a hand-made deal off the screen can be undone.
            self.document.edit(f"Go to Trial {trial:,}", trial=trial, deal=None, forced=frozenset())
        else:
            self.document.update(trial=trial)
        self.picked.emit()
        self._tell_losses(before)

    def deal_again(self) -> None:
        self.go_to(self.document.experiment.trial % MAX_TRIALS + 1)

    def restore(self) -> None:
        """Go back to the trial's own deal."""
        self.go_to(self.document.experiment.trial)

    def change_setting(self, name: str, value: Value, idle: bool = False, gradual: bool = False) -> None:
        before = self.document.experiment
        changed = with_setting(before, name, value)
        text = f"Change {catalog.setting(changed.puzzle, name).label}"
        self.document.edit_deal(text, changed, idle, gradual)
        self._tell_losses(before)

    def toggle_line(self, seer: int, seen: int, both_ways: bool, base: int) -> None:
        """Takes away the line of sight between two prisoners, or adds it if there is none."""
        experiment = self.document.experiment
        rules = experiment.rules
        lines = lines_in(sight_of(rules.sees, rules.prisoners))
        drawn = {(seer, seen), (seen, seer)} if both_ways else {(seer, seen)}
        text, lines = ("Remove Line", lines - drawn) if lines & drawn else ("Add Line", lines | drawn)
        self._pick(text, with_setting(experiment, SEES.name, _named_if_possible(lines, rules.prisoners, base)))

    def edit(self, deal: Deal, text: str) -> None:
        self._pick(text, replace(self.document.experiment, deal=deal))

    def show_losing_deal(self, deal: Deal) -> None:
        self._pick("Show Losing Deal", replace(self.document.experiment, deal=deal, forced=frozenset()), idle=True)

    def show_listed_deal(self, deal: Deal, number: int) -> None:
        """Shows one of all possible deals, played with the random choices of the trial of the same number."""
        listed = replace(self.document.experiment, deal=deal, trial=number, forced=frozenset())
        self._pick("Show Deal", listed, idle=True)

    def enter(self, text: str) -> None:
        """Shows a typed deal, or raises `Refusal`. A deal of another size sets the prisoners."""
        before = self.document.experiment
        entered, understood = _making_room(before, "prisoners", lambda one: one.with_typed_deal(text, {}))
        self._pick("Enter Deal", _keeping_lines(before, entered))
        self._tell_losses(before, f"Your deal: {understood.rstrip('.')}.")

    def toggle_mistake(self, prisoner: int) -> None:
        experiment = self.document.experiment
        self._pick("Wrong Call", replace(experiment, forced=experiment.forced ^ {prisoner}))

    def _pick(self, text: str, after: Experiment, idle: bool = False) -> None:
        self.stop_search()
        was_aside = self.document.put_aside
        self.document.edit_deal(text, after, idle)
        self.picked.emit()
        if self.document.put_aside not in ("", was_aside) and idle:
            self.document.told.emit(PUT_ASIDE)

    def _tell_losses(self, before: Experiment, *news: str) -> None:
        """Tells the user any news, and what a change took away on the side."""
        now = self.document.experiment
        sentences = list(news)
        if before.deal is not None and now.deal is None:
            sentences.append(PUT_ASIDE)
        for name in (before.settings.keys() - now.settings.keys()) & now.applied.keys():
            label = catalog.setting(now.puzzle, name).label
            sentences.append(f"“{label}” no longer fitted, so it is back to its default.")
        sight_changed = now.settings.get(SEES.name) != before.settings.get(SEES.name)
        if sight_changed and now.rules.prisoners < before.rules.prisoners:
            sentences.append("The lines of those who left are gone. Edit > Undo brings them back.")
        if sentences:
            self.document.told.emit(" ".join(sentences))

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
