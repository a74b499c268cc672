"""Under a strategy file's name: how it was read, and a way to say what its code counts from."""

import functools

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.model.strategy import Strategy
from core.model.strategy_file import AsRead, counting_from
from core.model.warnings import WarningKind
from gui.common.widgets import button, column, holding, label, plain_tip, row, show_text
from gui.models.document import Document


class FileReading(QWidget):
    settled = Signal()

    def __init__(self, document: Document, key: str) -> None:
        super().__init__()
        self._document = document
        self._key = key
        self._shown: AsRead | None = None
        self.words = label(role="small")
        self.question = label("Seems to count from 1", "problem")
        for text in (self.words, self.question):
            text.setMinimumWidth(1)  # A file's names may be of any length.
        tip = "Play it with prisoners, slips and colours numbered from {}. The file is not changed."
        self.from_one = button("Count from 1", tip.format(1), functools.partial(self._settle, 1), "link")
        self.from_zero = button("Keep 0", tip.format(0), functools.partial(self._settle, 0), "link")
        self._asking = holding(column(self.question, row(self.from_one, self.from_zero, None), spacing=0))
        self.setLayout(column(self._asking, self.words, spacing=0))
        self.setContentsMargins(22, 0, 0, 1)
        self.hide()

    def refresh(self) -> None:
        """It is known only once the file has played."""
        strategy = self._document.files.get(self._key)
        as_read = strategy.as_read() if isinstance(strategy, Strategy) else None
        if as_read is self._shown:
            return
        self._shown = as_read
        warnings = as_read.warnings if as_read else ()
        doubt = next((one for one in warnings if one.kind is WarningKind.COUNTS_FROM_ONE), None)
        show_text(self.words, f"Read as {as_read.brief:.80}" if as_read and not as_read.is_plain else "")
        self.words.setToolTip(plain_tip(f"Read as {as_read.words}.") if as_read else "")
        self.question.setToolTip(plain_tip(doubt.detail) if doubt else "")
        self._asking.setVisible(doubt is not None)
        self.setVisible(doubt is not None or bool(self.words.text()))

    def _settle(self, base: int) -> None:
        document = self._document
        key = counting_from(self._key, base)
        ticked = [key if one == self._key else one for one in document.ticked]
        document.edit(f"Count from {base}", strategies=tuple(dict.fromkeys([*ticked, key])))
        document.watch(key)
        document.remove_file(self._key)
        self.settled.emit()
