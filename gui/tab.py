"""One puzzle's tab: its state, its three panels, and what joins them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from core.chance import new_seed
from core.errors import Refusal, StrategyFault
from core.experiment import Experiment
from gui import dialogs
from gui.models.deals import Deals
from gui.models.inquiries import Check, Sweep
from gui.models.run import Run
from gui.models.stage import Stage
from gui.models.study import Study
from gui.own_files import OwnFiles
from gui.panels.measure import MeasurePanel
from gui.panels.setup import SetupPanel
from gui.panels.watch import WatchPanel
from gui.preferences import Preferences
from gui.widgets import Notice, column, row

FLIP_MILLISECONDS = 500


class Tab(QWidget):
    def __init__(self, experiment: Experiment, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.study = study = Study(self, experiment)
        self.deals, self.stage, self.run = Deals(study), Stage(study), Run(study)
        self.sweep, self.check = Sweep(study), Check(study)
        self.banner = Notice()
        self.setup = SetupPanel(self.deals, self.run)
        self.watch = WatchPanel(self.stage, self.deals, preferences)
        self.measure = MeasurePanel(self.run, self.sweep, self.check, self.deals, preferences)
        self.own = OwnFiles(self, study, preferences, self.start)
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
        study.told.connect(self.watch.notice.say)
        study.refused.connect(self.refuse)
        study.changed.connect(self._clear_stale_messages)
        self.setup.run_asked.connect(self.toggle_run)
        self.setup.why_asked.connect(self.explain)
        self.setup.strategies.new_asked.connect(self.own.new)
        self.setup.strategies.edit_asked.connect(self.own.edit)
        self.watch.enter_asked.connect(self.ask_for_deal)
        self.run.stepped.connect(self._show_latest)
        self.deals.picked.connect(self._make_way)
        self.stage.touched.connect(self._make_way)
        self._troubled: object = None
        preferences.changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setup.setVisible(not self.preferences.presenting)
        self.setup.setFixedWidth(round(18.6 * self.preferences.look.text))
        self.banner.text.setVisible(bool(self.banner.text.text()) and not self.preferences.hidden)

    def refuse(self, refusal: Refusal) -> None:
        action = self.own.report(refusal) if isinstance(refusal, StrategyFault) else None
        self.watch.notice.say(str(refusal), problem=True, action=action)
        self._troubled = self._subject()

    def _subject(self) -> object:
        experiment = self.study.experiment
        return experiment.game, experiment.deal, self.study.chosen

    def _clear_stale_messages(self) -> None:
        """A message about one game, deal or version of a file is stale once that has changed."""
        if self._troubled not in (None, self._subject()) and not self.study.broken:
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
        dialogs.show_page(self, f"Why it works: {self.study.puzzle.title}", self.study.puzzle.why_it_works)

    def ask_for_deal(self) -> None:
        dialogs.DealDialog(self, self.deals, self.preferences).open()

    # Running.

    def start(self) -> None:
        self.run.start()
        if not self.stage.moment.attempt and not self.stage.playing:
            self._flipper.start()

    def toggle_run(self) -> None:
        if self.run.finished:  # The same seed would only draw the same curve again.
            self.study.update(seed=new_seed())
        self.run.pause() if self.run.running else self.start()

    def check_every_deal(self) -> None:
        self.study.update(plot="proof")
        self.check.start()

    def _flip(self) -> None:
        if not self.run.running:
            self._flipper.stop()
        elif not self.run.full_speed and not self.stage.busy and self.isVisible():
            self._show_latest()

    def _show_latest(self) -> None:
        if self.run.trials and not self.deals.edited:
            self.study.update(trial=self.run.trials)

    # Experiments.

    def open(self, experiment: Experiment, path: Path | None) -> None:
        """Show it and run it. With no path it is an example."""
        self._flipper.stop()
        self._example = None
        self.run.pause()
        self.deals.make_way()
        self.study.open(experiment, path)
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
            self.check.start()

    def snapshot(self) -> Experiment:
        """What is on screen, with the trials reached."""
        study, example = self.study, self._example
        experiment = study.experiment
        if example and self._past_example():
            title = "" if example.title == experiment.title else experiment.title
            experiment = replace(experiment, description="", title=title)
        playing = study.chosen if experiment.sweep else study.playing or [study.watched]
        keys = tuple(strategy.key for strategy in playing)
        return replace(
            experiment, strategies=keys, watch=study.watched.key, trials=self.run.trials or experiment.trials
        )

    def _past_example(self) -> bool:
        """An example's words would be wrong about another game. Loading a point of its sweep is not one."""
        example, now = self._example, self.study.experiment
        if example is None or (example.sweep and self.sweep.findings and now.sweep == example.sweep):
            return False
        return (example.rules, example.strategies) != (now.rules, now.strategies)
