"""A table with its score and its grid, and the buttons that go with it, which a lesson does without."""

import functools
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from core.experiments.drawables import Findings, drawable
from core.experiments.tables import TableChart, why_no_table
from core.files import disk
from core.files.table_file import python_of
from core.model.errors import Refusal
from core.model.numerals import plural
from gui.common import dialogs
from gui.common.actions import action_button, literal
from gui.common.widgets import button, column, holding, label, retitle, row, set_role, show_text
from gui.diagrams.view import DiagramView
from gui.models.commands import SEARCH_WORDS, Commands
from gui.models.tab_state import TabState
from gui.models.table_editor import TableEditor
from gui.panels.figure_tools import FigureTools
from gui.panels.table_score import ScoreBar
from gui.panels.table_view import TableCells


class TableButtons(QWidget):
    finished = Signal()

    def __init__(self, state: TabState, editor: TableEditor) -> None:
        super().__init__()
        self._state = state
        self._editor = editor
        self.sources = QMenu(self)
        self.sources.aboutToShow.connect(self._list_sources)
        if editor.kind.holds_any_plan:
            self.start = button("Start from…", "Fill in the table with what another strategy says, or clear it")
            self.start.setMenu(self.sources)
        else:
            self.start = button("Clear", "Start again from a blank table", editor.clear)
        self.undo = button("Undo", "Undo the last change", state.undo)
        self.redo = button("Redo", "Make the last change again", state.redo)
        self.save = button("Save as strategy file…", "Write the table out in Python", self._ask_for_path)
        self.done = button("Done", "Go back to the puzzle, keeping the table", self.finished.emit, "primary")
        self.setLayout(row(self.start, self.undo, self.redo, self.save, None, self.done))
        editor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        history = self._state.document.history
        self.undo.setEnabled(history.canUndo())
        self.redo.setEnabled(history.canRedo())
        for control in (self.start, self.save):
            control.setEnabled(self._editor.table is not None)

    def _list_sources(self) -> None:
        editor = self._editor
        self.sources.clear()
        self.sources.addAction("A blank table", editor.clear)
        self.sources.addSeparator()
        for strategy in editor.sources:
            reason = why_no_table(self._state.experiment.game, strategy)
            words = f"{strategy.title} ({reason})" if reason else strategy.title
            item = self.sources.addAction(literal(words), functools.partial(editor.start_from, strategy))
            item.setEnabled(not reason)

    def _ask_for_path(self) -> None:
        assert self._editor.table is not None
        try:
            source = python_of(self._state.puzzle, self._editor.table)
        except Refusal as refusal:
            self._state.document.refused.emit(refusal)
            return
        write = functools.partial(self._write, source)
        dialogs.ask_for_path(self, self._state.preferences, "Save the table", "Python (*.py)", write, "my_table.py")

    def _write(self, source: str, path: Path) -> None:
        try:
            disk.write_whole(path, source.encode())
        except Refusal as refusal:
            self._state.document.refused.emit(refusal)
        else:
            self._state.preferences.add_recent(path)
            self._state.document.told.emit(f"Saved {path.name}. File > Open Recent plays it.")


FEW_DEALS = 32  # For a first table to fill in by hand.
TOO_LARGE_TO_SEARCH = "The best plan can be found only for a smaller game, since every deal must be weighed."


class SizeOffer(QWidget):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self._offered = editor.size
        self.words = label(role="verdict")
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.accept = button("", "Change the game", self._accept, "primary")
        self.afresh = button("Start a blank table", "Replace your table with one for this game", editor.clear)
        self.setLayout(column(None, self.words, row(None, self.accept, self.afresh, None), None, spacing=14))
        editor.changed.connect(self._refresh)
        self._refresh()

    def _accept(self) -> None:
        search = self._editor.search
        wants_the_best = search.was_refused
        self._editor.resize_game(self._offered)
        if wants_the_best:
            search.start()

    def _refresh(self) -> None:
        too_large, set_aside = self._editor.too_large, self._editor.set_aside
        self.afresh.setVisible(not too_large)
        if too_large and self._editor.search.was_refused:
            self._offered = self._editor.size.smaller(lambda size: size.can_be_drawn)
            self.words.setText(f"{TOO_LARGE_TO_SEARCH}\n{too_large.cause}")
            retitle(self.accept, f"Find it for {self._offered}")
            return
        sentences = []
        if too_large:
            self._offered = self._editor.size.smaller(lambda size: size.deals <= FEW_DEALS)
            sentences.append(too_large.cause)
        if set_aside:
            self._offered = set_aside.size
            sentences.append(f"Your table is kept, and is for {set_aside.size}.")
        self.words.setText("\n".join(sentences))
        retitle(self.accept, f"{'Go back to' if set_aside else 'Use'} {self._offered}")


LARGE_SCORE = 1.8  # Times the ordinary type, where no solver needs the room for its news.
TOO_LARGE_TO_CLICK = "This table has {:,} cells, which is too large to show.\nIt can still be played and saved."


class TablePanel(QWidget):
    """The table and its grid, and if there are `commands` its buttons. Messages go to the document."""

    def __init__(self, state: TabState, commands: Commands | None = None) -> None:
        super().__init__()
        self.state = state
        self.editor = TableEditor(state.document, state.search)
        self.chart: TableChart | None = None
        self.buttons = TableButtons(state, self.editor)
        self.offer = SizeOffer(self.editor)
        self.cells = TableCells(self.editor, state.preferences)
        self.too_large = label(role="muted")
        self.too_large.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.cells.viewport().setLayout(column(self.too_large))
        self.bar = ScoreBar(state)
        self.score = label(role="verdict", wrap=commands is None)  # In a tab, a search must move nothing.
        self.sentence = label("", "muted", wrap=False)  # One line, so that pointing never moves the cells.
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.view = DiagramView("Team grid")

        scoring = row(self.score)
        scoring.setStretch(0, 1)
        parts = column(self.sentence, self.cells, scoring, self.bar, self.view, spacing=4)
        parts.setStretchFactor(self.cells, 6)
        parts.setStretchFactor(self.view, 5)
        self._body = holding(parts)
        self.setLayout(column(self.buttons, self.offer, self._body, spacing=8))
        self.setContentsMargins(12, 10, 12, 6)
        for part in (self.offer, self._body):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

        if commands:
            self.score.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.find_best = action_button(commands.find_best)
            self.find_best.wordings = SEARCH_WORDS
            self.export = FigureTools(self.view, state, lambda: "table").export_button("this grid")
            if self.editor.kind.holds_any_plan:
                scoring.addWidget(self.find_best)
            scoring.addWidget(self.export)
        else:
            self.buttons.hide()
        if not (commands and self.editor.kind.holds_any_plan):
            self.bar.hide()

        self._shown: object = None
        self.editor.changed.connect(self._refresh)
        state.preferences.changed.connect(self._refresh)
        self.cells.pointed_changed.connect(self._point)
        self.view.chosen.connect(self._mark_cells)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        state, table = self.state, self.editor.table
        game, look = state.experiment.game, state.preferences.look
        if (shown := (table, game, look, state.puzzle.ceiling(game.rules))) != self._shown:
            self._shown = shown
            self._show_offer(table is None)
            large = "" if self.editor.kind.holds_any_plan else f"font-size: {round(LARGE_SCORE * look.text)}px"
            self.score.setStyleSheet(f"font-weight: bold; {large}")
            self.chart = None
            if table:
                chart = drawable(replace(state.experiment, table=table), state.shown.of("table"), Findings())
                assert isinstance(chart, TableChart)
                self.chart = chart
                self.view.draw(chart.team, look)
                cells = sum(table.size.column_lengths)
                show_text(self.too_large, "" if table.size.can_be_drawn else TOO_LARGE_TO_CLICK.format(cells))
        if self.chart:
            best = None if look.hidden else state.search.best
            self.score.setText(best.sentence if best else self.chart.score)
            self.bar.draw(self.chart)
        self._point()

    def _show_offer(self, offered: bool) -> None:
        """Show the offer of another size or the table, passing the focus from one to the other."""
        coming, going = (self.offer, self._body) if offered else (self._body, self.offer)
        target = self.offer.accept if offered else self.cells
        had_focus = going.isAncestorOf(self.window().focusWidget() or self)
        coming.show()
        self.setFocusProxy(target)
        if had_focus:
            target.setFocus()
        going.hide()

    def _point(self) -> None:
        cell, places = self.cells.pointed, self.cells.places
        governed = []
        warning = self.state.search.warning  # Here, since a notice would move the buttons.
        words = warning or (places.hint if places else "")
        if cell and places and self.chart:
            deals = enumerate(self.chart.deals)
            governed = [place for place, deal in deals if self.editor.cell_used(cell.prisoner, deal) == cell]
            words = f"{self.cells.sentence(cell)} Those deals are outlined below."
        if (dropped := self.editor.dropped) and cell and cell.prisoner == dropped.prisoner:
            base, opens = self.state.preferences.look.base, self.state.experiment.rules.opens
            words = warning = f"Each may open only {plural(opens, 'box')}, so box {dropped.row + base} is now unticked."
        self.view.mark(governed)
        source = self.editor.source
        set_role(self.sentence, "problem" if words == warning else "muted")
        self.sentence.setText(f"Filling in the table from “{source.title}”…" if source else words)

    def _mark_cells(self, column: int, _strategy: str) -> None:
        if self.chart:
            self.cells.show_cells_of(self.chart.deals[column])
