"""A dialog that stands over a document while it is made, with a bar and a way to cancel."""

from PySide6.QtWidgets import QWidget

from core.files.disk import Writing
from core.model.errors import Refusal
from gui.common import dialogs
from gui.common.widgets import button, column, label, progress_bar, retitle, row, set_role
from gui.export.live_writer import LiveWriter
from gui.models.worker import Worker


class WritingDialog(dialogs.Dialog):
    """Shows the progress, and then the outcome. A subclass starts `player`, and calls `write` with what that gives."""

    def __init__(self, parent: QWidget, title: str, words: str) -> None:
        super().__init__(parent, title)
        self.status = label(words)
        self.bar = progress_bar("Progress")
        self.bar.setRange(0, 100)
        self.button = button("Cancel", "Close this dialog", self.reject)
        self.fill(column(self.status, self.bar, row(None, self.button), spacing=12))
        self.setMinimumWidth(24 * self.fontMetrics().height())

        self._saved = ""
        self.player = Worker(self)
        self.player.ended.connect(self.refuse)
        self._writer = LiveWriter(self)
        self._writer.advanced.connect(self.bar.setValue)
        self._writer.ended.connect(self._end)
        self.finished.connect(self._stop)

    def write(self, writing: Writing, saved: str) -> None:
        """Draw and save the document, and then say `saved`."""
        self._saved = saved
        self.status.setText("Drawing the pages…")
        self._writer.start(writing)

    def refuse(self, refusal: Refusal | None) -> None:
        if refusal:
            self._end(refusal)

    def _end(self, refusal: Refusal | None) -> None:
        self._stop()
        set_role(self.status, "problem" if refusal else "")
        self.status.setText(refusal.for_window() if refusal else self._saved)
        self.bar.hide()
        retitle(self.button, "Close")
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _stop(self) -> None:
        self.player.cancel()
        self._writer.cancel()
