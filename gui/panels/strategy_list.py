"""The strategies that can be ticked, why any cannot, and which one the picture shows."""

import functools
import textwrap
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from core.experiments.results import Result
from core.model.errors import CHEATING, Refusal, StrategyFault, Warnings
from core.model.strategy import Strategy
from core.model.strategy_file import StrategyFile, counting_from, is_notebook, path_of
from core.model.table_strategy import TABLE_KEY, has_solver
from gui.common.actions import action_button, literal
from gui.common.preferences import Preferences
from gui.common.widgets import button, column, holding, label, named, plain_tip, retitle, row, show_text
from gui.models.commands import Commands
from gui.models.document import Document
from gui.models.strategy_shelf import functions_in, needs_choice


class FileReading(QWidget):
    settled = Signal()

    def __init__(self, document: Document, key: str) -> None:
        super().__init__()
        self._document = document
        self._key = key
        self._shown: object = None
        self._functions: list[str] = []
        self.words = label(role="small")
        self.words.setMinimumWidth(1)  # A file's names may be of any length.
        tip = "Play it with prisoners, slips and colours numbered from 0 instead. The file is not changed."
        self.from_zero = button("Count from 0", tip, self._count_from_zero, "link")
        self._overruling = holding(row(self.from_zero, None))
        self.choose = button("Choose a function", "Which of its functions is one prisoner's turn", self._offer, "link")
        self._choosing = holding(row(self.choose, None))
        self.flags = label(role="problem")
        self.setLayout(column(self.flags, self._choosing, self.words, self._overruling, spacing=0))
        self.setContentsMargins(22, 0, 0, 1)
        self.hide()

    def refresh(self, cheating: Warnings) -> None:
        """Show how the file was read, most of which is known only once it has played."""
        strategy = self._document.files.get(self._key)
        as_read = strategy.as_read() if isinstance(strategy, Strategy) else None
        if self._shown == (strategy, as_read, cheating):
            return
        self._shown = (strategy, as_read, cheating)
        is_set_aside = isinstance(strategy, Refusal)
        self._functions = functions_in(Path(path_of(self._key)), self._document.puzzle.template) if is_set_aside else []
        must_choose = needs_choice(self._functions)
        self._choosing.setVisible(must_choose)
        show_text(self.flags, " · ".join(warning.kind.value for warning in cheating))
        show_text(self.words, f"Read as {as_read.brief:.80}" if as_read and not as_read.is_plain else "")
        self.words.setToolTip(plain_tip(f"Read as {as_read.words}.") if as_read else "")
        self._overruling.setVisible(bool(as_read and as_read.counting_was_chosen))
        self.setVisible(must_choose or bool(cheating or self.words.text()))

    def _count_from_zero(self) -> None:
        self._reread("Count from 0", counting_from(self._key, 0))

    def _offer(self) -> None:
        menu = QMenu(self.choose)
        file = StrategyFile.named(self._key)
        for name in self._functions:
            key = str(file._replace(function=name))
            menu.addAction(literal(name), functools.partial(self._reread, "Choose Function", key))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.choose.mapToGlobal(self.choose.rect().bottomLeft()))

    def _reread(self, text: str, key: str) -> None:
        self._document.reread_file(text, self._key, key)
        self.settled.emit()


LONGEST_ERROR = 140  # Characters. The tooltip and the editor have it whole.
FEW_FILES = 3  # With more, only the one in the picture is explained.


class _ElidedCheckBox(QCheckBox):
    """A check box that shows an ellipsis where its text does not fit."""

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        room = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxContents, option, self).width()
        option.text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, room)
        QStylePainter(self).drawControl(QStyle.ControlElement.CE_CheckBox, option)


class _Row(QWidget):
    def __init__(self, owner: "StrategyList", key: str) -> None:
        super().__init__(owner)
        self.box = _ElidedCheckBox()
        self.note = label(role="small")
        self.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.box.toggled.connect(functools.partial(owner.document.tick, key))
        self.explanation = label(role="small")  # Its owner shows it below the list.
        self.error = label(role="problem")
        for words in (self.note, self.error):
            words.setContentsMargins(22, 0, 0, 1)
            words.setMinimumWidth(1)  # A file's words may be of any length.
        self.explanation.setMinimumWidth(1)
        top = row(self.box, spacing=0)
        top.setStretch(0, 1)
        self.edit: QPushButton | None = None
        if key in owner.document.files:
            self.edit = button("Edit", "Open this file in the editor", lambda: owner.edit_asked.emit(key), "link")
            remove = button("×", "", lambda: owner.document.remove_file(key), "link")
            top.addWidget(self.edit)
            top.addWidget(named(remove, "Take this file off the list"))
        elif key == TABLE_KEY:
            top.addWidget(named(button("×", "", owner.document.remove_table, "link"), "Remove this table"))
        self.reading = FileReading(owner.document, key)
        self.reading.settled.connect(owner.run_asked)
        self.setLayout(column(top, self.note, self.reading, self.error, spacing=0))

    def describe(self, strategy: Strategy, rules: Any, explained: bool) -> None:
        reason = strategy.unfit_reason(rules)
        tip = " ".join([strategy.explanation, *map(str, strategy.warnings)])
        self._show(strategy.title, tip, reason)
        is_explained = explained and strategy.explanation and not reason
        show_text(self.explanation, f"{strategy.title}: {strategy.explanation:.400}" if is_explained else "")
        if strategy.bends_rules and not reason:
            show_text(self.note, "bends the rules")
        self._show_error("", None)

    def describe_set_aside(self, title: str, refusal: Refusal) -> None:
        self._show(title, f"{refusal} Tick it to try again.", None)
        self.explanation.hide()
        line = refusal.line if isinstance(refusal, StrategyFault) and not is_notebook(refusal.path) else None
        self._show_error(textwrap.shorten(f"Set aside: {refusal}", LONGEST_ERROR, placeholder="…"), line)

    def _show_error(self, words: str, line: int | None) -> None:
        show_text(self.error, words)
        if self.edit:
            retitle(self.edit, f"Line {line}" if line else "Edit")

    def _show(self, title: str, tip: str, unfit_reason: str | None) -> None:
        self.box.setText(literal(title))
        named(self.box, title, plain_tip(tip))
        self.box.setEnabled(not unfit_reason)
        show_text(self.note, unfit_reason or "")


class StrategyList(QWidget):
    edit_asked = Signal(str)
    run_asked = Signal()
    ranking_asked = Signal()

    def __init__(self, document: Document, commands: Commands, preferences: Preferences) -> None:
        super().__init__()
        self.document = document
        self._preferences = preferences
        self._explains = False
        self._on_show: set[str] = set()  # While folded. One that is unticked must not vanish.
        self.rows: dict[str, _Row] = {}
        self._rows = column(spacing=2)
        self.new = action_button(commands.new_strategy, "link")
        self.fill_in = action_button(commands.fill_in_table, "link")
        self.find_best = action_button(commands.find_best, "link")
        self.watched = named(QComboBox(), "Strategy in the picture", "The ticked strategy that the picture shows")
        self.watched.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.watched.activated.connect(lambda _: document.watch(self.watched.currentData()))
        watching = row(label("Watch", wrap=False), self.watched)
        watching.setStretch(1, 1)
        self._watching = holding(watching)
        self.none_ticked = label("Tick a strategy to run.", "problem")
        self._links = holding(column(row(self.new, None), row(self.fill_in, None), spacing=0))
        self.count = label(role="small")
        self.remove_all = button("Remove all", "Take every file off the list", self._remove_files, "link")
        self.ranking = button("Ranking", "A table of the files, the best first", self.ranking_asked.emit, "link")
        self._counted = holding(column(self.count, row(self.ranking, None, self.remove_all), spacing=0))
        heading = label("Strategies", "heading")
        self._finding = holding(row(self.find_best, None))  # Above the rows, which its result adds to.
        self.setLayout(column(heading, self._finding, self._counted, self._rows, self._links, spacing=4))
        # All that a tick brings. The list's owner finds it a place where it moves no control.
        self._explanations = column()
        self.about = holding(column(self.none_ticked, self._watching, self._explanations))
        self.fill_in.setVisible(document.puzzle.extras.tables is not None)
        self._shown: object = None
        document.strategies_changed.connect(self._refresh)
        preferences.folded.connect(self._fold)
        self._refresh()

    def start_explaining(self) -> None:
        """Describe the strategies from now on. On the first screen that would give the answer away."""
        if not self._explains:
            self._explains = True
            self._shown = None
            self._refresh()

    def show_readings(self, results: Sequence[Result]) -> None:
        files = self.document.files
        warnings = {result.strategy.key: result.warnings for result in results if result.strategy.key in files}
        for key, listed in self.rows.items():
            listed.reading.refresh(tuple(one for one in warnings.get(key, ()) if one.kind in CHEATING))

    def _remove_files(self) -> None:
        self.document.remove_files(list(self.document.files))

    def _fold(self) -> None:
        self._on_show.clear()
        self._shown = None
        self._refresh()

    def _refresh(self) -> None:
        document, rules = self.document, self.document.experiment.rules
        if (shown := (rules, document.offered, document.ticked, document.watched)) == self._shown:
            return
        self._shown = shown
        self._on_show |= {*document.ticked, *document.files, TABLE_KEY}
        is_open = self._preferences.is_open("choices")
        for key in set(self.rows) - set(document.offered):
            gone = self.rows.pop(key)
            for part in (gone, gone.explanation):
                part.hide()
                part.deleteLater()
        for place, (key, strategy) in enumerate(document.offered.items()):
            if key not in self.rows:
                self.rows[key] = _Row(self, key)
                self._rows.insertWidget(place, self.rows[key])
                self._explanations.insertWidget(place, self.rows[key].explanation)
                self._put_in_tab_order()
            listed = self.rows[key]
            listed.setVisible(is_open or key in self._on_show)
            if isinstance(strategy, Strategy):
                listed.describe(strategy, rules, self._explains and self._is_explained(strategy))
            else:
                listed.describe_set_aside(document.file_titles[key], strategy)
            with QSignalBlocker(listed.box):
                listed.box.setChecked(key in document.ticked and isinstance(strategy, Strategy))
        self._count_files()
        self.watched.clear()
        for strategy in document.fitting:
            self.watched.addItem(strategy.title, strategy.key)
        self.watched.setCurrentIndex(self.watched.findData(document.watched.key))
        self._watching.setVisible(len(document.fitting) > 1)
        self.none_ticked.setVisible(not document.fitting)
        self._links.setVisible(is_open)
        self._finding.setVisible(is_open and has_solver(document.puzzle))

    def _is_explained(self, strategy: Strategy) -> bool:
        document = self.document
        if strategy.key in document.files and len(document.files) > FEW_FILES:
            return strategy is document.watched
        return strategy.key in document.ticked

    def _count_files(self) -> None:
        files = self.document.files.values()
        aside = sum(isinstance(file, Refusal) for file in files)
        self.count.setText(f"{len(files)} files, {aside} set aside" if aside else f"{len(files)} files")
        self._counted.setVisible(len(files) > 1)

    def _put_in_tab_order(self) -> None:
        """Put the rows in the order of Tab, or one added later would come last in the whole window."""
        rows = sorted(self.rows.values(), key=self._rows.indexOf)
        controls = [one for row in rows for one in row.findChildren(QAbstractButton)]
        in_order = [self.find_best, self.ranking, self.remove_all, *controls, self.new, self.fill_in]
        for earlier, later in pairwise(in_order):
            if earlier.window() is later.window():
                self.setTabOrder(earlier, later)
