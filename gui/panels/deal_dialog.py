"""Typing or pasting a deal. A fault is shown in place, so that the text can be mended."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from core.files import disk
from core.model.errors import Refusal
from gui.common.dialogs import Dialog, ask_for_path
from gui.common.preferences import Preferences
from gui.common.widgets import button, column, label, named, row, show_text
from gui.models.deals import Deals

DEAL_FILES = "Deals (*.txt *.csv *.tsv *.json);;All files (*)"


class DealDialog(Dialog):
    def __init__(self, parent: QWidget, deals: Deals, preferences: Preferences) -> None:
        super().__init__(parent, "Enter a deal")
        self.deals, self.preferences = deals, preferences
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "The deal")
        self.problem = label(role="problem")
        self.problem.hide()
        browse = button("Open a file…", "Read the deal from a text or CSV file", self._browse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = buttons.addButton("Use this deal", QDialogButtonBox.ButtonRole.AcceptRole)
        self.use.setShortcut("Ctrl+Return")
        buttons.accepted.connect(lambda: self._enter(self.text.toPlainText))
        buttons.rejected.connect(self.reject)
        self.fill(column(label(deals.document.puzzle.words.typing), self.text, self.problem, row(browse, buttons)))
        self.resize(36 * self.fontMetrics().height(), 18 * self.fontMetrics().height())

    def _browse(self) -> None:
        def read(path: Path) -> None:
            self._enter(lambda: disk.read_text(path))

        ask_for_path(self, self.preferences, "Open a deal", DEAL_FILES, read)

    def _enter(self, text: Callable[[], str]) -> None:
        try:
            self.deals.enter(text())
        except Refusal as refusal:
            show_text(self.problem, str(refusal))
        else:
            self.accept()
