"""A tab's experiment as a document: its edits, its file, and the strategies that can be ticked in it."""

import dataclasses
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.experiments.experiment import Experiment
from core.files import experiment_file
from core.model.errors import Refusal, StrategyFault
from core.model.numerals import listed
from core.model.strategy import Strategy
from core.model.strategy_file import is_file
from core.model.table_kind import AnyTable
from core.model.table_strategy import TABLE_KEY, TableStrategy
from core.puzzles import catalog
from gui.common.file_document import Change, Fields, FileDocument, StoredFile
from gui.models.strategy_shelf import StrategyShelf

WINDOW_TRIALS = 1_000_000
MOST_EDITS = 200  # That can be undone. A deal can be 100,000 numbers.
DEAL_FIELDS = ("settings", "trial", "deal", "forced")


def first_experiment(key: str) -> Experiment:
    return Experiment(key, trials=WINDOW_TRIALS)


def _fields_of(experiment: Experiment) -> dict[str, Any]:
    return {field.name: getattr(experiment, field.name) for field in dataclasses.fields(experiment)}


def _made_in(fields: Fields) -> list[str]:
    table = fields.get("table")
    present = {"deal": fields.get("deal") is not None, "table": table is not None and not table.is_blank}
    return [name for name in present if present[name]]


def _about_the_deal(fields: Fields) -> bool:
    return "deal" in fields or "forced" in fields


class Document(FileDocument):
    """A tab's experiment. Each model compares what it needs after `changed`, and starts again if that differs."""

    narrowed = Signal()  # Files were set aside. It comes before `changed`, so that the others' results can be kept.
    strategies_changed = Signal()  # Those that are offered, ticked or watched, or the rules that they must fit.
    saved = Signal()
    recovering = Signal()  # It is about to be replaced by recovered work.

    kind = "experiment"
    file_types = "Experiments (*.toml);;All files (*)"

    def __init__(self, parent: QObject, experiment: Experiment) -> None:
        super().__init__(parent)
        self.new_name = f"{experiment.key}.toml"
        self.puzzle = experiment.puzzle
        self.experiment = experiment
        self.ticked = experiment.strategies  # Unlike an experiment's, these may be none.
        self.wish_to_watch = ""  # It may be unable to play just now.
        self.to_save: Callable[[], Experiment] = lambda: self.experiment  # A tab adds what it knows of its run.
        self.history.setUndoLimit(MOST_EDITS)
        self._stored = experiment  # As it was last opened or saved.
        self._made: dict[str, Experiment] = {}  # As its "deal" and its "table" were last made by hand, newest last.
        self._worked_on: set[str] = set()
        self._unchanged = self._fields()
        self._strategies: object = None
        self.changed.connect(self._compare_strategies)
        self._table_strategy: TableStrategy | None = None
        self._shelf = StrategyShelf(self, self.puzzle)
        self._shelf.reloaded.connect(self.changed)
        self._shelf.told.connect(self.told)
        self._shelf.refused.connect(self.refused)

    # Strategies.

    @property
    def files(self) -> dict[str, Strategy | Refusal]:
        return self._shelf.files

    @property
    def file_titles(self) -> dict[str, str]:
        return self._shelf.titles

    @property
    def offered(self) -> dict[str, Strategy | Refusal]:
        has_table = self.experiment.table is not None or TABLE_KEY in self.ticked
        table = {TABLE_KEY: self.table_strategy} if has_table else {}
        return {**catalog.built_in(self.puzzle), **table, **self.files}

    @property
    def table_strategy(self) -> TableStrategy:
        """The strategy that plays the table. It stays one object until that changes, as results are known by it."""
        if self._table_strategy is None or self._table_strategy.table != self.experiment.table:
            self._table_strategy = TableStrategy(self.puzzle, self.experiment.table)
        return self._table_strategy

    @property
    def chosen(self) -> list[Strategy]:
        """The ticked strategies that could be loaded, whether or not they fit the settings."""
        return [strategy for key in self.ticked if isinstance(strategy := self.offered.get(key), Strategy)]

    @property
    def fitting(self) -> list[Strategy]:
        """The ticked strategies that can play under the settings."""
        return [strategy for strategy in self.chosen if not strategy.unfit_reason(self.experiment.rules)]

    @property
    def watched(self) -> Strategy:
        """The strategy in the picture."""
        fitting = self.fitting or [catalog.default_strategy(self.puzzle, self.experiment.rules)]
        return next((strategy for strategy in fitting if strategy.key == self.wish_to_watch), fitting[0])

    def _compare_strategies(self) -> None:
        strategies = (self.experiment.rules, self.offered, self.ticked, self.wish_to_watch)
        if strategies != self._strategies:
            self._strategies = strategies
            self.strategies_changed.emit()

    def tick(self, key: str, ticked: bool) -> None:
        """Ticks or unticks a strategy. A file that was set aside gets another try."""
        if ticked and isinstance(self.files.get(key), Refusal):
            self._shelf.load(key)
            self.changed.emit()
        self._tick(key, ticked)

    def _tick(self, key: str, ticked: bool) -> None:
        if ticked != (key in self.ticked):
            others = tuple(one for one in self.ticked if one != key)
            self.edit("Tick Strategy" if ticked else "Untick Strategy", strategies=(*others, key) if ticked else others)

    def watch(self, key: str) -> None:
        self.wish_to_watch = key
        self.changed.emit()

    def add_file(self, key: str) -> bool:
        """Load, tick and watch a strategy file. Says whether it could be read."""
        loaded = self._shelf.load(key)
        self._tick(key, True)
        self.watch(key)
        return loaded

    def add_files(self, keys: Sequence[str]) -> bool:
        """Load and tick them as one change. Says whether any could be read."""
        loaded = self._shelf.load(*keys)
        self.edit("Open Strategies", strategies=tuple(dict.fromkeys([*self.ticked, *keys])))
        self.changed.emit()
        return loaded

    def reread_file(self, text: str, old: str, new: str) -> None:
        """Tick and watch another reading of a file, in place of the one listed."""
        ticked = [new if key == old else key for key in self.ticked]
        self._shelf.replace(old, new)
        self.wish_to_watch = new
        self.edit(text, strategies=tuple(dict.fromkeys([*ticked, new])))

    def remove_file(self, key: str) -> None:
        self.remove_files([key])

    def remove_files(self, keys: Collection[str]) -> None:
        text = "Untick Strategy" if len(keys) == 1 else "Untick Strategies"
        self.edit(text, strategies=tuple(key for key in self.ticked if key not in keys))
        for key in keys:
            self._shelf.remove(key)
        self.changed.emit()

    def set_aside(self, refusal: Refusal | None) -> bool:
        """Take a file out of play, if this is its failure, and say whether it was. It stays in the experiment."""
        if not isinstance(refusal, StrategyFault) or not self._shelf.set_aside(refusal):
            return False
        self.narrowed.emit()
        self.changed.emit()
        return True

    def set_table(self, text: str, table: AnyTable) -> None:
        """Sets the table, and ticks and watches its strategy."""
        self.wish_to_watch = TABLE_KEY
        self.edit(text, table=table, strategies=tuple(dict.fromkeys([*self.ticked, TABLE_KEY])))
        self.changed.emit()  # Perhaps only what is watched has changed, which is no edit.

    def remove_table(self) -> None:
        self.edit("Remove Table", table=None, strategies=tuple(key for key in self.ticked if key != TABLE_KEY))
        self._tell_put_aside()

    # Changes.

    def update(self, **fields: Any) -> None:
        """Changes the view, such as the trial or the plot, which is nothing to undo or to ask about."""
        experiment = replace(self.experiment, **fields)
        if experiment != self.experiment:
            self.experiment = experiment
            self.changed.emit()

    def edit(self, text: str, *, idle: bool = False, gradual: bool = False, **fields: Any) -> None:
        """Makes a change that can be undone. An `idle` one is not work to ask about. `gradual` ones go together."""
        edited = replace(self.experiment, **fields)  # Refuses what cannot be, before it is in the history.
        now = self._fields()
        after = {name: value for name, value in fields.items() if value != now[name]}
        if not after:
            return
        if "settings" in after and "strategies" not in after:
            after |= self._with_one_that_fits(edited)
        if not idle:
            self._worked_on |= {name for name in after.keys() - {"trial"} if after[name] != self._unchanged[name]}
            newest = dict.fromkeys(_made_in(after), edited)
            after["made"] = {name: old for name, old in self._made.items() if name not in newest} | newest
        if _about_the_deal(after):  # An edited deal belongs to the trial that it was made in.
            after.setdefault("trial", now["trial"])
        before = {name: now[name] for name in after}
        self.history.push(Change(text, self._apply, before, after, run=text if gradual else None))
        self._announce_edit()

    def _with_one_that_fits(self, edited: Experiment) -> Fields:
        """Ticks the strategy that the picture would fall back on, if new rules leave none of those ticked in play."""
        none_fits = self.fitting and all(strategy.unfit_reason(edited.rules) for strategy in self.chosen)
        if not none_fits or edited.table != self.experiment.table:
            return {}
        fallback = catalog.default_strategy(self.puzzle, edited.rules)
        return {"strategies": tuple(dict.fromkeys([*self.ticked, fallback.key]))}

    def edit_deal(self, text: str, experiment: Experiment, idle: bool = False, gradual: bool = False) -> None:
        """Takes that experiment's deal, with its trial and settings, as one `edit`."""
        self.edit(text, idle=idle, gradual=gradual, **{name: getattr(experiment, name) for name in DEAL_FIELDS})

    @property
    def last_changed_the_deal(self) -> bool:
        last = self.history.command(self.history.index() - 1)
        return isinstance(last, Change) and _about_the_deal(last.after)

    def _fields(self) -> dict[str, Any]:
        return _fields_of(self.experiment) | {"strategies": self.ticked, "made": self._made}

    def _apply(self, fields: Fields) -> None:
        fields = dict(fields)
        self._made = fields.pop("made", self._made)
        self.experiment = replace(self.experiment, **fields)
        self.ticked = fields.get("strategies", self.ticked)
        for key in self.ticked:
            if is_file(key) and key not in self.files:  # Its removal is being undone.
                self._shelf.put_back(key)

    # Unsaved work.

    @property
    def modified(self) -> bool:
        """Whether the screen holds unsaved work. With no file, only what was made by hand counts as that."""
        if self.file is None:
            return len(self._unsaved_made()) > len(self._made_aside())
        now = self._fields()
        return any(now[name] != self._unchanged[name] for name in self._worked_on)

    @property
    def work(self) -> str:
        return listed(sorted(self._unsaved_made()))

    @property
    def put_aside(self) -> str:
        return " and ".join(sorted(self._made_aside()))

    def _unsaved_made(self) -> dict[str, Experiment]:
        return {name: made for name, made in self._made.items() if getattr(made, name) != self._unchanged[name]}

    def _made_aside(self) -> dict[str, Experiment]:
        unsaved = self._unsaved_made().items()
        return {name: made for name, made in unsaved if getattr(made, name) != getattr(self.experiment, name)}

    def _tell_put_aside(self) -> None:
        if self.put_aside:
            self.told.emit(f"You put aside the {self.put_aside} that you made. Edit > Undo brings it back.")

    def bring_back(self) -> None:
        aside = self._made_aside()
        if "deal" in aside:
            self.edit_deal("Bring Back Deal", aside["deal"])
        if "table" in aside and (table := aside["table"].table):
            self.set_table("Bring Back Table", table)

    # The file.

    def open(self, experiment: Experiment, file: StoredFile | None) -> None:
        """Starts afresh from this experiment. Any strategy files that it names must have been agreed to."""
        self._shelf.load(*filter(is_file, experiment.strategies))
        self._start_from(experiment, file)
        self._announce_edit()

    def _start_from(self, experiment: Experiment, file: StoredFile | None) -> None:
        self.file = file
        self.experiment = self._stored = experiment
        self.ticked = experiment.strategies
        self.wish_to_watch = experiment.watch
        self.history.clear()
        self._made = {}
        self._worked_on.clear()
        self._unchanged = self._fields()

    def save(self, path: Path) -> str:
        experiment, file = self.to_save(), self.file
        original, typed_in = (file.text, file.path.parent) if file else ("", None)
        self._write(path, experiment_file.dumps(experiment, path.parent, original, typed_in, self._stored.seed))
        # Exploring marks nothing as unsaved, yet is saved, so the user must see what was.
        changed = experiment_file.changed_keys(self._stored, experiment) if file else []
        self._stored = experiment
        self.experiment = replace(self.experiment, title=experiment.title, description=experiment.description)
        self._unchanged = self._fields()
        self.saved.emit()
        self._announce_edit()
        return f"Saved {path.name}, with changes to {listed(changed)}." if changed else f"Saved {path.name}."

    def recovery_data(self) -> dict[str, Any]:
        """Returns the versions to go through: each that holds something put aside, and then the one on screen."""
        versions = [*self._made_aside().values(), *([self.experiment] if self.modified else [])]
        # A large deal is slow to write as TOML.
        return {"versions": [[experiment_file.dumps(replace(one, deal=None)), one.deal] for one in versions]}

    def recover(self, file: StoredFile | None, data: dict[str, Any]) -> None:
        versions = [replace(experiment_file.loads(text), deal=deal and tuple(deal)) for text, deal in data["versions"]]
        start = replace(versions[0], deal=None, table=None, forced=frozenset())
        if file:
            start = experiment_file.loads(file.text, file.path.name, file.path.parent)
        self.recovering.emit()
        self._shelf.hold([key for one in (start, *versions) for key in one.strategies if is_file(key)])
        self._start_from(start, file)
        if versions[-1].table:
            self.wish_to_watch = TABLE_KEY
        for version in versions:
            self.edit("Recover", **_fields_of(version))
        self._announce_edit()
        self._tell_put_aside()
