"""Keeping the picture on a run's latest trial."""

from PySide6.QtCore import QObject, QTimer

from gui.models.deals import Deals
from gui.models.playback import Playback
from gui.models.run import Run

FOLLOW_MILLISECONDS = 500


class TrialFollower(QObject):
    """Keeps the picture on a run's latest trial, until the user takes hold of one."""

    def __init__(self, run: Run, deals: Deals, playback: Playback) -> None:
        super().__init__(run)
        self._run = run
        self._deals = deals
        self._playback = playback
        self.in_sight = False
        self._moved_from = 1
        self._moved_to: int | None = None
        self._timer = QTimer(self, interval=FOLLOW_MILLISECONDS)
        self._timer.timeout.connect(self._follow)
        run.stepped.connect(self._show_latest)
        deals.picked.connect(self.stop)
        playback.touched.connect(self.stop)

    def start(self) -> None:
        if not self._playback.moment.attempt and not self._playback.playing:
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    @property
    def following(self) -> bool:
        return self._timer.isActive()

    def forget(self) -> None:
        self.stop()
        self._moved_to = None

    @property
    def users_trial(self) -> int:
        """The trial on screen, unless that is only where a run left the picture."""
        trial = self._run.document.experiment.trial
        return self._moved_from if trial == self._moved_to and not self._deals.edited else trial

    def _follow(self) -> None:
        if not self._run.running:
            self.stop()
        elif self.in_sight and not self._run.full_speed and not self._playback.busy:
            self._show_latest()

    def _show_latest(self) -> None:
        if self._run.trials and not self._deals.edited:
            self._moved_from = self.users_trial
            self._moved_to = self._run.trials
            self._run.document.update(trial=self._run.trials)
