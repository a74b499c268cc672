"""One puzzle's tab: its state, its three panels, and what joins them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from core.experiments.experiment import Experiment
from core.model.errors import Refusal, StrategyFault
from core.model.randomness import new_seed
from gui.common import dialogs
from gui.common.preferences import Preferences
from gui.common.widgets import Notice, column, row
from gui.models.deals import Deals
from gui.models.document import Document
from gui.models.playback import Playback
from gui.models.run import Run
from gui.models.tasks import ProofTask, SweepTask
from gui.panels.measure import MeasurePanel
from gui.panels.setup import SetupPanel
from gui.panels.watch import WatchPanel
from gui.shell.strategy_files import StrategyFiles

FLIP_MILLISECONDS = 500


class Tab(QWidget):
    def __init__(self, experiment: Experiment, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.document = document = Document(self, experiment)
        self.deals, self.playback, self.run = Deals(document), Playback(document), Run(document)
        self.sweep, self.proof = SweepTask(document), ProofTask(document)
        self.banner = Notice()
        self.setup = SetupPanel(self.deals, self.run)
        self.watch = WatchPanel(self.playback, self.deals, preferences)
        self.measure = MeasurePanel(self.run, self.sweep, self.proof, self.deals, preferences)
        self.strategy_files = StrategyFiles(self, document, preferences, self.start)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.watch)
        splitter.addWidget(self.measure)
        splitter.setSizes([6800, 4400])
        right = column(self.banner, splitter, spacing=0)
        right.setStretch(1, 1)
        self.setLayout(row(self.setup, right, spacing=0))
        self.banner.setObjectName("banner")
        self._example: Experiment | None = None
        self._flipper = QTimer(self, interval=FLIP_MILLISECONDS)
        self._flipper.timeout.connect(self._flip)
        document.told.connect(self.watch.notice.say)
        document.refused.connect(self.refuse)
        document.changed.connect(self._clear_stale_messages)
        self.setup.run_asked.connect(self.toggle_run)
        self.setup.why_asked.connect(self.explain)
        self.setup.strategies.new_asked.connect(self.strategy_files.new)
        self.setup.strategies.edit_asked.connect(self.strategy_files.edit)
        self.watch.enter_asked.connect(self.ask_for_deal)
        self.run.stepped.connect(self._show_latest)
        self.deals.picked.connect(self._make_way)
        self.playback.touched.connect(self._make_way)
        self._troubled: object = None
        preferences.changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setup.setVisible(not self.preferences.presenting)
        self.setup.setFixedWidth(round(18.6 * self.preferences.look.text))
        self.banner.text.setVisible(bool(self.banner.text.text()) and not self.preferences.hidden)

    def refuse(self, refusal: Refusal) -> None:
        action = self.strategy_files.report(refusal) if isinstance(refusal, StrategyFault) else None
        self.watch.notice.say(str(refusal), problem=True, action=action)
        self._troubled = self._subject()

    def _subject(self) -> object:
        experiment = self.document.experiment
        return experiment.game, experiment.deal, self.document.chosen

    def _clear_stale_messages(self) -> None:
        """A message about one game, deal or version of a file is stale once that has changed."""
        if self._troubled not in (None, self._subject()) and not self.document.broken:
            self._troubled = None
            if self.watch.notice.property("role") == "alarm":
                self.watch.notice.hide()
        if self._past_example():
            self.banner.hide()

    def _make_way(self) -> None:
        """The user is looking into the trial: leave it on screen, and uncover its sentence."""
        self._flipper.stop()
        self.watch.notice.hide()

    def explain(self) -> None:
        dialogs.show_page(self, f"Why it works: {self.document.puzzle.title}", self.document.puzzle.why_it_works)

    def ask_for_deal(self) -> None:
        dialogs.DealDialog(self, self.deals, self.preferences).open()

    # Running.

    def start(self) -> None:
        self.run.start()
        if not self.playback.moment.attempt and not self.playback.playing:
            self._flipper.start()

    def toggle_run(self) -> None:
        if self.run.finished:  # The same seed would only draw the same curve again.
            self.document.update(seed=new_seed())
        self.run.pause() if self.run.running else self.start()

    def check_every_deal(self) -> None:
        self.document.update(plot="proof")
        self.proof.start()

    def _flip(self) -> None:
        if not self.run.running:
            self._flipper.stop()
        elif not self.run.full_speed and not self.playback.busy and self.isVisible():
            self._show_latest()

    def _show_latest(self) -> None:
        if self.run.trials and not self.deals.edited:
            self.document.update(trial=self.run.trials)

    # Experiments.

    def open(self, experiment: Experiment, path: Path | None) -> None:
        """Show it and run it. With no path it is an example."""
        self._flipper.stop()
        self._example = None
        self.run.pause()
        self.deals.make_way()
        self.document.open(experiment, path)
        self.watch.choose_view(0)
        self.watch.view.setFocus()
        self._example = None if path else experiment
        self.setup.endless.setChecked(False)
        self.banner.say(experiment.description, experiment.title, lasting=True)
        self._restyle()
        self.run.reset()
        self.run.start()
        if experiment.sweep:
            self.sweep.start()
        if experiment.plot == "proof":
            self.proof.start()

    def snapshot(self) -> Experiment:
        """What is on screen, with the trials reached."""
        document, example = self.document, self._example
        experiment = document.experiment
        if example and self._past_example():
            title = "" if example.title == experiment.title else experiment.title
            experiment = replace(experiment, description="", title=title)
        playing = document.chosen if experiment.sweep else document.fitting or [document.watched]
        keys = tuple(strategy.key for strategy in playing)
        return replace(
            experiment, strategies=keys, watch=document.watched.key, trials=self.run.trials or experiment.trials
        )

    def _past_example(self) -> bool:
        """An example's words would be wrong about another game. Loading a point of its sweep is not one."""
        example, now = self._example, self.document.experiment
        if example is None or (example.sweep and self.sweep.findings and now.sweep == example.sweep):
            return False
        return (example.rules, example.strategies) != (now.rules, now.strategies)
