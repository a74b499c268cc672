"""The right of a tab: the headline figures, the convergence plot, and a second view of the user's choice."""

import functools
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QWidget

from core.experiments import charts
from core.experiments.chart import Chart
from gui.common import dialogs
from gui.common.preferences import Preferences
from gui.common.widgets import button, column, label, row, show_text
from gui.models.deals import Deals
from gui.models.run import Run
from gui.models.tasks import ProofTask, SweepTask
from gui.panels.headline import Headline
from gui.panels.proof import ProofPage
from gui.panels.sweep import SweepPage
from gui.plots.view import ChartView


def _switch(text: str, tip: str, action: Callable[[], object]) -> QPushButton:
    made = button(text, tip, action, "quiet")
    made.setCheckable(True)
    return made


class _Pages(QStackedWidget):
    def hasHeightForWidth(self) -> bool:
        """Or a page with a wrapped label would claim all the height that it likes, from the plot above."""
        return False


class MeasurePanel(QWidget):
    def __init__(self, run: Run, sweep: SweepTask, check: ProofTask, deals: Deals, preferences: Preferences) -> None:
        super().__init__()
        self.run, self.document, self.deals, self.preferences = run, run.document, deals, preferences
        words = self.document.puzzle.words
        self.headline, self.warnings = Headline(run, preferences), label(role="problem")
        self.details = button("Why?", "See an example, and the figures", self._explain_warnings, "link")
        warnings = row(self.warnings, self.details)
        warnings.setStretch(0, 1)
        self.convergence = ChartView("Convergence plot")
        self.convergence.chosen.connect(lambda trial: deals.go_to(round(trial)))
        figures = {
            "wins": ("Wins", "Plot how often the team wins"),
            "mean": ("Mean", f"Plot the mean number who {words.succeeded}"),
        }
        self.figures = {
            key: _switch(*text, functools.partial(self._choose, figure=key)) for key, text in figures.items()
        }
        self.convergence.header.setLayout(row(None, *self.figures.values(), spacing=2))
        pages = {
            "measure": (words.measure, f"The distribution of the {words.measure.lower()}"),
            "successes": ("Successes", f"The distribution of how many {words.succeeded}"),
            "sweep": ("Sweep", "Vary a setting"),
            "proof": ("Every deal", "Check every possible deal"),
        }
        self.selector = {
            key: _switch(*text, functools.partial(self._choose, plot=key)) for key, text in pages.items() if text[0]
        }
        self.distribution = ChartView("Distribution plot")
        self.distribution.chosen.connect(self._show_example)
        self.sweep, self.proof = SweepPage(sweep, deals), ProofPage(check, deals)
        self._pages = _Pages()
        for page in (self.distribution, self.sweep, self.proof):
            self._pages.addWidget(page)
        for part in (self.convergence, self._pages):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        selector = row(*self.selector.values(), None, spacing=2)
        self._column = column(self.headline, warnings, self.convergence, selector, self._pages, spacing=4)
        self.setLayout(self._column)
        self.setContentsMargins(8, 8, 8, 4)
        # Many changes can come at once, and a tab out of sight need draw none.
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self.draw)
        self._lower_due = QTimer(self, singleShot=True, interval=65)
        self._lower_due.timeout.connect(self._draw_lower)
        self._lower = ""
        self._drawn: dict[object, object] = {}
        for source in (run, sweep, check, self.document, preferences):
            source.changed.connect(self._draw_soon)

    @property
    def page(self) -> str:
        plot = self.document.experiment.plot
        return plot if plot in self.selector else next(iter(self.selector))

    def _choose(self, **field: str) -> None:
        self.document.update(**field)
        self._draw_soon()

    def _explain_warnings(self) -> None:
        flagged = [result for result in self.run.results if result.doubts]
        text = "\n\n".join(part for result in flagged for part in (result.strategy.title, *result.doubts))
        dialogs.show_page(self, "Why this result is flagged", text, markdown=False)

    def _show_example(self, x: float) -> None:
        """A trial of the kind in that bar: under the watched strategy if it has one, and else another."""
        experiment, measure, results = self.document.experiment, self.page == "measure", self.run.results
        watched = [result for result in results if result is self.run.watched]
        for result in watched if measure else watched + results:
            if trial := charts.example_trial(experiment, result, measure, x, results):
                self.document.watch(result.strategy.key)
                self.deals.go_to(trial)
                return
        self.document.told.emit("No trial of that kind has come up yet.")

    def chart(self, name: str, table: bool = False) -> Chart:
        experiment, results, exact = self.document.experiment, self.run.results, not self.preferences.hidden
        if name == "sweep":
            return self.sweep.chart(exact, table)
        if name == "convergence":
            # An endless run has no end to make room for, so the axis grows a power of ten at a time.
            reach = 10 ** len(str(self.run.trials)) if self.run.endless else experiment.trials
            return charts.convergence(replace(experiment, trials=min(reach, 10**12), deal=None), results, exact, table)
        if name == "measure":
            results = [result for result in results if result is self.run.watched]
        return charts.distribution(experiment, results, name == "measure", exact, table)

    def _draw_soon(self) -> None:
        if not self._due.isActive():
            self._due.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_soon()

    def draw(self) -> None:
        if not self.isVisible():
            return
        experiment, look, page = self.document.experiment, self.preferences.look, self.page
        for controls, chosen in ((self.figures, experiment.shown_figure), (self.selector, page)):
            for key, control in controls.items():
                control.setChecked(key == chosen)
        self._column.setStretch(2, 5)
        self._column.setStretch(4, 8 if page == "sweep" else 5)
        self.headline.refresh()
        flagged = [result for result in self.run.results if result.doubts]
        kinds = [(result.strategy.title, [doubt.partition(":")[0] for doubt in result.doubts]) for result in flagged]
        show_text(
            self.warnings, "\n".join(f"{title} is flagged: {'; '.join(found).lower()}." for title, found in kinds)
        )
        self.details.setVisible(bool(flagged))
        if self._is_new(self.convergence, self._content()):
            band = "any-time 95% band" if experiment.band == "robbins" and experiment.figure == "wins" else "95% band"
            self.convergence.draw(self.chart("convergence"), look, f"with its {band}", False, self.run.running)
        # During a run the two plots take turns, which halves the longest wait for a click.
        if not (self.run.running and self.run.trials) or self._lower != page:
            self._draw_lower()
        elif not self._lower_due.isActive():
            self._lower_due.start()

    def _content(self) -> tuple[object, ...]:
        """Flipping through trials changes the experiment often, but not the plots."""
        experiment, run = self.document.experiment, self.run
        shown = (experiment.figure, experiment.band, experiment.trials, experiment.rules)
        return run.results, run.running, run.endless, self.preferences.look, shown

    def _draw_lower(self) -> None:
        look, page = self.preferences.look, self.page
        self._lower = page
        if page in ("sweep", "proof"):
            task = self.sweep if page == "sweep" else self.proof
            self._pages.setCurrentWidget(task)
            task.draw(look)
        else:
            self._pages.setCurrentWidget(self.distribution)
            if self._is_new(self.distribution, (self._content(), page, self.document.watched)):
                # With many strategies a legend would squeeze the plot, and the headline has their colours.
                crowded = page == "successes" and len(self.run.results) > 2
                note = "with exact values as ticks" if crowded and not look.hidden else ""
                self.distribution.draw(self.chart(page), look, note, not crowded, self.run.running)

    def _is_new(self, view: ChartView, content: object) -> bool:
        old, self._drawn[view] = self._drawn.get(view), content
        return old != content
