"""A dialog that stands over a file while it is made, with a bar and a way to cancel."""

from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from gui.common import dialogs
from gui.common.widgets import button, column, label, progress_bar, retitle, row, set_role
from gui.models.worker import Worker


class WritingDialog(dialogs.Dialog):
    """Shows the progress, and then the outcome. Its worker plays the trials, and a subclass draws the pages."""

    def __init__(self, parent: QWidget, title: str, bar_name: str) -> None:
        super().__init__(parent, title)
        self._worker = Worker(self)
        self._worker.ended.connect(self._end)

        self.status = label()
        self.bar = progress_bar(bar_name)
        self.bar.setRange(0, 100)
        self.button = button("Cancel", "Close this dialog", self.reject)
        self.fill(column(self.status, self.bar, row(None, self.button), spacing=12))
        self.setMinimumWidth(24 * self.fontMetrics().height())
        self.finished.connect(self._stop)

    def _end(self, refusal: Refusal | None) -> None:
        if refusal:
            set_role(self.status, "problem")
            self._conclude(refusal.for_window())

    def _conclude(self, words: str) -> None:
        self._stop()
        self.status.setText(words)
        self.bar.hide()
        retitle(self.button, "Close")
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _stop(self) -> None:
        self._worker.cancel()
