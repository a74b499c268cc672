"""The buttons that go with a table. A lesson can do without them."""

import functools
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.experiments.tabulate import why_no_table
from core.files import disk
from core.files.table_file import source_of
from core.model.errors import Refusal
from gui.common import dialogs
from gui.common.actions import literal
from gui.common.widgets import button, row
from gui.models.tab_state import TabState
from gui.models.table_editor import TableEditor


class TableButtons(QWidget):
    finished = Signal()

    def __init__(self, state: TabState, editor: TableEditor) -> None:
        super().__init__()
        self._state = state
        self._editor = editor
        self.sources = QMenu(self)
        self.sources.aboutToShow.connect(self._list_sources)
        self.start = button("Start from…", "Fill in the table with what another strategy says, or clear it")
        self.start.setMenu(self.sources)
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
            source = source_of(self._state.puzzle, self._editor.table)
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
