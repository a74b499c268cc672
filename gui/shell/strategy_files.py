"""A tab's strategy files: asking before one runs, and the editor. All that is loaded only when first needed."""

from __future__ import annotations

import functools
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from core import user_strategies
from core.files import strategy_folders
from core.model.errors import Refusal, StrategyFault
from core.model.numerals import plural
from core.model.strategy_file import DEFAULT_FUNCTION, StrategyFile, is_notebook, path_of
from gui.common import dialogs
from gui.models.strategy_shelf import functions_in, needs_choice
from gui.models.tab_state import TabState

if TYPE_CHECKING:
    from gui.editor.window import Editor
    from gui.models.ranking import Ranking
    from gui.panels.ranking import RankingWindow

MOST_FILES = 60  # At once. A child process holds few more, and would keep loading them again.


def _listing(files: Sequence[str]) -> list[str]:
    """Lists the files, briefly enough for the question's buttons to stay on the screen."""
    folder = strategy_folders.shared_folder(files)
    how_many = plural(len(files), "file")
    heading = f"{how_many} in {folder}:" if folder else f"{how_many}:"
    return [heading, textwrap.shorten(", ".join(strategy_folders.short_names(files)), 900, placeholder=" …")]


def _can_play(key: str, names: list[str]) -> bool:
    function = StrategyFile.named(key).function
    return function in names if function else DEFAULT_FUNCTION in names or len(names) == 1


class StrategyFiles(QObject):
    def __init__(self, tab: QWidget, state: TabState) -> None:
        super().__init__(tab)
        self.tab = tab
        self.state = state
        self.document = state.document
        self.preferences = state.preferences
        self.opened: Editor | None = None
        self._versions: object = {}
        self.document.strategies_changed.connect(self._follow)
        self.preferences.changed.connect(self._connect_children)

    @property
    def editor(self) -> Editor:
        if self.opened is None:
            from gui.editor.window import Editor

            self.opened = Editor(self.tab, self.document.puzzle, self.preferences)
            self.opened.saver.saved.connect(self._add)
        return self.opened

    @functools.cached_property
    def ranking(self) -> Ranking:
        from gui.models.ranking import Ranking

        return Ranking(self.state.run)

    @functools.cached_property
    def ranking_window(self) -> RankingWindow:
        from gui.panels.ranking import RankingWindow

        return RankingWindow(self.tab, self.ranking, self.preferences)

    def show_ranking(self) -> None:
        self.ranking_window.show()
        self.ranking_window.raise_()

    def _connect_children(self) -> None:
        if self.document.files:
            from core.user_strategies.app import children
            from gui.editor.code import printed

            user_strategies.base = self.preferences.look.base
            children.set_output(printed().waiting.append)

    def _follow(self) -> None:
        if self._versions != self.document.files:
            self._versions = dict(self.document.files)
            self._connect_children()
            if self.opened:
                self.opened.follow_disk()

    def new(self) -> None:
        self.editor.new()

    def edit(self, key: str, fault: StrategyFault | None = None) -> None:
        path = Path(path_of(key))
        if is_notebook(path.name):
            self.document.told.emit(f"Edit {path.name} in Jupyter. It is reloaded here whenever you save it.")
            return
        loaded = self.document.files.get(key)
        if fault is None and isinstance(loaded, StrategyFault):
            fault = loaded
        self.editor.open(path, functools.partial(self.editor.show_fault, fault) if fault else dialogs.do_nothing)

    def browse(self) -> None:
        kinds = "Python files and notebooks (*.py *.ipynb)"
        dialogs.ask_for_paths(self.tab, self.preferences, "Open one or more strategies", kinds, self.offer_all)

    def offer(self, path: Path) -> None:
        dialogs.ask_to_run(self.tab, [str(path)], functools.partial(self._add, path), lambda: None)

    def offer_all(self, places: Sequence[Path]) -> None:
        """Offers to run these files, and those in these folders, with one question."""
        try:
            files = [str(Path(file)) for file in strategy_folders.find(map(str, places))]
            others = strategy_folders.other_work(map(str, places))
            if len(files) > MOST_FILES:
                raise Refusal(
                    f"That is {len(files):,} files, and the window opens up to {MOST_FILES} at once. "
                    "The command “cellmates mark” takes any number."
                )
        except Refusal as refusal:
            self.document.refused.emit(refusal)
            return
        if len(files) == 1 and not others:
            self.offer(Path(files[0]))
        else:
            add_all = functools.partial(self._add_all, files, others)
            dialogs.ask_to_run(self.tab, _listing(files), add_all, lambda: None)

    def _add_all(self, files: Sequence[str], others: list[str]) -> None:
        """Loads and runs them with no more questions. A file whose function cannot be found is set aside."""
        keys = [key for file in files for key in self._keys_for(Path(file)) or [file]]
        if self.document.add_files(keys):
            self.state.start_run()
        self.ranking.other_work = list(dict.fromkeys([*self.ranking.other_work, *others]))
        self.show_ranking()

    def _keys_for(self, path: Path) -> list[str]:
        return [key for key in self.document.files if Path(path_of(key)) == path]

    def _add(self, path: Path) -> None:
        """Loads and runs a file. If it has no `strategy`, the user chooses among its functions."""
        names = functions_in(path, self.document.puzzle.template)
        keys = [key for key in self._keys_for(path) if _can_play(key, names) or not names]
        if keys:
            self._load(keys, path)
        elif needs_choice(names):
            self._ask_for_function(path, names)
        else:
            self._load([str(path)], path)

    def _visible_editor(self) -> Editor | None:
        return self.opened if self.opened and self.opened.isVisible() else None

    def _ask_for_function(self, path: Path, names: list[str]) -> None:
        chooser = QInputDialog(self._visible_editor() or self.tab)
        chooser.setWindowTitle("Choose a function")
        chooser.setLabelText("This file has no function named strategy. Which is one prisoner's turn?")
        chooser.setComboBoxItems(names)
        chooser.textValueSelected.connect(lambda name: self._load([f"{path}:{name}"], path))
        chooser.finished.connect(chooser.deleteLater)
        chooser.open()

    def _load(self, keys: list[str], path: Path) -> None:
        for key in set(self._keys_for(path)) - set(keys):
            self.document.remove_file(key)  # Its function is gone.
        self.preferences.add_recent(path)
        loaded = [self.document.add_file(key) for key in keys]
        if all(loaded):
            self.state.start_run()

    def heading(self, fault: StrategyFault) -> str:
        """Returns a heading for a fault's message, which names the file but not whose it is."""
        key = next((key for key, loaded in self.document.files.items() if loaded is fault), None)
        return f"{self.document.file_titles[key]} is set aside" if key else ""

    def report(self, fault: StrategyFault) -> tuple[str, Callable[[], None]]:
        """Takes an editor that is open on the file to the line. Returns the words and action that would open one."""
        editor = self._visible_editor()
        if editor and editor.document.path == Path(fault.path):
            editor.show_fault(fault)
        words = f"Show line {fault.line}" if fault.line and not is_notebook(fault.path) else "Edit"
        return words, functools.partial(self.edit, fault.path, fault)
