"""While a run goes on, the picture flips through its trials, until the user takes hold of one."""

from PySide6.QtCore import QObject, QTimer

from gui.models.deals import Deals
from gui.models.playback import Playback
from gui.models.run import Run

MILLISECONDS = 500


class Flipper(QObject):
    def __init__(self, run: Run, deals: Deals, playback: Playback) -> None:
        super().__init__(run)
        self._run = run
        self._deals = deals
        self._playback = playback
        self.in_sight = False
        self.flipped_from: int | None = None  # The user's own trial, while one of the run's stands in its place.
        self._timer = QTimer(self, interval=MILLISECONDS)
        self._timer.timeout.connect(self._flip)
        run.stepped.connect(self._show_latest)
        deals.picked.connect(self.leave_to_user)
        playback.touched.connect(self.leave_to_user)

    def start(self) -> None:
        if not self._playback.moment.attempt and not self._playback.playing:
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def leave_to_user(self) -> None:
        self.stop()
        self.flipped_from = None

    def _flip(self) -> None:
        if not self._run.running:
            self.stop()
        elif self.in_sight and not self._run.full_speed and not self._playback.busy:
            self._show_latest()

    def _show_latest(self) -> None:
        if self._run.trials and not self._deals.edited:
            self.flipped_from = self.flipped_from or self._run.document.experiment.trial
            self._run.document.update(trial=self._run.trials)
