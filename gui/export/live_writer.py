"""Writing a long file while the window stays live."""

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from core.files.disk import Writing
from core.model.errors import Refusal


class LiveWriter(QObject):
    """Does the work a page at a time, between events, since pages must be drawn in the window's thread."""

    advanced = Signal(int)  # In per cent.
    ended = Signal(object)  # With a refusal, or None once it is saved. Cancelling is silent.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Writing | None = None
        self._clock = QTimer(self, singleShot=True, interval=0)
        self._clock.timeout.connect(self._advance)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.cancel)  # Or the unfinished file would be left behind.

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Writing) -> None:
        self._work = work
        self._clock.start()

    def cancel(self) -> None:
        self._clock.stop()
        if self._work:
            self._work.close()
        self._work = None

    def _advance(self) -> None:
        assert self._work
        try:
            share = next(self._work)
        except (StopIteration, Refusal) as ending:
            self._work = None
            self.ended.emit(ending if isinstance(ending, Refusal) else None)
        else:
            self.advanced.emit(round(100 * share))
            self._clock.start()
