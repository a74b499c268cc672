"""Under a strategy file's name: how it was read, and ways to have it read otherwise."""

import functools
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.model.errors import Refusal
from core.model.strategy import Strategy
from core.model.strategy_file import StrategyFile, counting_from, path_of
from core.model.warnings import WarningKind, Warnings
from gui.common.actions import literal
from gui.common.widgets import button, column, holding, label, plain_tip, row, show_text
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
        self.question = label("Seems to count from 1", "problem")
        for text in (self.words, self.question):
            text.setMinimumWidth(1)  # A file's names may be of any length.
        tip = "Play it with prisoners, slips and colours numbered from {}. The file is not changed."
        self.from_one = button("Count from 1", tip.format(1), functools.partial(self._settle, 1), "link")
        self.from_zero = button("Keep 0", tip.format(0), functools.partial(self._settle, 0), "link")
        self._asking = holding(column(self.question, row(self.from_one, self.from_zero, None), spacing=0))
        self.choose = button("Choose a function", "Which of its functions is one prisoner's turn", self._offer, "link")
        self._choosing = holding(row(self.choose, None))
        self.flags = label(role="problem")
        self.setLayout(column(self.flags, self._choosing, self._asking, self.words, spacing=0))
        self.setContentsMargins(22, 0, 0, 1)
        self.hide()

    def refresh(self, cheating: Warnings) -> None:
        """Most of it is known only once the file has played."""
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
        warnings = as_read.warnings if as_read else ()
        doubt = next((one for one in warnings if one.kind is WarningKind.COUNTS_FROM_ONE), None)
        show_text(self.words, f"Read as {as_read.brief:.80}" if as_read and not as_read.is_plain else "")
        self.words.setToolTip(plain_tip(f"Read as {as_read.words}.") if as_read else "")
        self.question.setToolTip(plain_tip(doubt.detail) if doubt else "")
        self._asking.setVisible(doubt is not None)
        self.setVisible(must_choose or doubt is not None or bool(cheating or self.words.text()))

    def _settle(self, base: int) -> None:
        self._reread(f"Count from {base}", counting_from(self._key, base))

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
