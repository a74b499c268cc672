"""The right of a tab: the headline numbers, the convergence plot, and a second view of the user's choice."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QPushButton, QSizePolicy, QStackedWidget, QWidget

from core.experiments.chart import Chart
from core.experiments.charts.histograms import trial_in_bar
from core.experiments.drawables import pages_of, source_of
from core.experiments.experiment import Plot
from core.experiments.results import Result
from gui.common import dialogs
from gui.common.actions import action_check_box
from gui.common.widgets import button, column, holding, label, named, row, show_text
from gui.models.commands import Commands
from gui.models.figure_styles import AGAINST_TRIALS
from gui.models.tab_state import TabState
from gui.panels.buttons import fill_button, short_run_button
from gui.panels.deal_pages import ProofPage, TeamPage
from gui.panels.figure_tools import FigureTools, keep_zoom
from gui.panels.headline import HeadlineView
from gui.panels.sweep import SweepPage
from gui.plots.view import ChartView


def _switch(text: str, tip: str, action: Callable[[], object]) -> QPushButton:
    made = button(text, tip, action, "quiet")
    made.setCheckable(True)
    return made


class _Pages(QStackedWidget):
    def hasHeightForWidth(self) -> bool:
        """Say no, or a page with a wrapped label would claim all the height that it likes, from the plot above."""
        return False

    def minimumSizeHint(self) -> QSize:
        """The least size of the page on show, and not of the tallest."""
        page = self.currentWidget()
        return page.minimumSizeHint() if page else QSize()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class MeasurePanel(QWidget):
    page_changed = Signal()  # To one that was asked for.

    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.state = state
        self.run, self.document = state.run, state.document
        self.preferences = state.preferences
        self.headline = HeadlineView(self.run, self.preferences)
        self.warnings = label(role="problem")
        self.details = button("Why?", "See an example, and the numbers", self._explain_doubts, "link")
        warnings = row(self.warnings, self.details)
        warnings.setStretch(0, 1)
        self._add_upper_plot(commands)
        self._add_lower_pages(commands)
        for part in (self.convergence, self._pages):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._column = column(self.headline, warnings, self.convergence, self._page_bar, self._pages, spacing=2)
        # The same for every page, so that the list which chooses one stays under the pointer.
        self._column.setStretchFactor(self.convergence, 5)
        self._column.setStretchFactor(self._pages, 7)
        self.setLayout(self._column)
        self.setContentsMargins(6, 8, 6, 2)

        # Many changes can come at once, and a tab out of sight need draw none.
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self.draw)
        self._paint_due = QTimer(self, singleShot=True, interval=1)
        self._paint_due.timeout.connect(lambda: self.setUpdatesEnabled(True))
        self._lower = ""
        self._drawn: dict[object, object] = {}
        for source in (self.run, state.sweep, state.proof, state.team, self.document, self.preferences):
            source.changed.connect(self._draw_soon)
        state.arranged.connect(self.draw)

    def _add_upper_plot(self, commands: Commands) -> None:
        self.convergence = ChartView("Convergence plot")
        self.convergence.chosen.connect(self._show_trial)
        keep_zoom(self.convergence, self.state, lambda: "convergence")
        tools = FigureTools(self.convergence, self.state, lambda: "convergence")
        mean = f"Plot the mean number who {self.state.puzzle.words.succeeded}"
        self.statistics = {
            "wins": _switch("Wins", "Plot how often the team wins", lambda: self._choose(statistic="wins")),
            "mean": _switch("Mean", mean, lambda: self._choose(statistic="mean")),
        }
        self.export_convergence = tools.export_button("this plot")
        self.fill_with_convergence = fill_button(self.state, "convergence", "this plot")
        self._run_above = short_run_button(self.run, commands, "link")
        buttons = (self._run_above, *self.statistics.values(), self.export_convergence, self.fill_with_convergence)
        self.convergence.header.setLayout(row(None, *buttons, spacing=2))

    def _add_lower_pages(self, commands: Commands) -> None:
        self.selector = named(QComboBox(maxVisibleItems=20), "Second plot", "Choose what to show here")
        for place, (plot, words) in enumerate(pages_of(self.state.puzzle).items()):
            self.selector.addItem(words.title, plot)
            self.selector.setItemData(place, words.tip, Qt.ItemDataRole.ToolTipRole)
        self.selector.activated.connect(lambda _: self._choose(plot=self.selector.currentData()))
        self.sort = action_check_box(commands.sort)
        self._run_below = short_run_button(self.run, commands, "link")
        self._pages = _Pages()
        self.export_page = FigureTools(self._pages, self.state, lambda: self.page).export_button("this page")
        self.fill_with_page = fill_button(self.state, "page", "this page")
        buttons = row(self._run_below, self.export_page, self.fill_with_page, spacing=2)
        self._page_bar = holding(row(self.selector, self.sort, None, buttons, spacing=4))

        self.distribution = ChartView("Distribution plot")
        self.distribution.chosen.connect(self._show_trial_in_bar)
        self.sweep = SweepPage(self.state.sweep, self.state.deals)
        self.proof = ProofPage(self.state)
        keep_zoom(self.distribution, self.state, lambda: self._lower)
        keep_zoom(self.sweep.view, self.state, lambda: "sweep")
        for page in (self.distribution, self.sweep, self.proof):
            self._pages.addWidget(page)
        self._pages.currentChanged.connect(lambda _: self._pages.updateGeometry())

    @functools.cached_property
    def team(self) -> TeamPage:
        page = TeamPage(self.state)
        self._pages.addWidget(page)
        return page

    @property
    def page(self) -> Plot:
        return self.state.page

    def _choose(self, **field: str) -> None:
        self.document.update(**field)
        self._draw_soon()  # A click on the button that is already chosen has unticked it.

    def _flagged(self) -> list[Result]:
        return [result for result in self.run.results if result.doubts]

    def _explain_doubts(self) -> None:
        paragraphs = [str(part) for result in self._flagged() for part in (result.strategy.title, *result.doubts)]
        dialogs.show_page(self, "Why this result is flagged", "\n\n".join(paragraphs), markdown=False)

    def _show_trial(self, trial: float) -> None:
        self.state.show_deal(self.state.experiment.game, round(trial))

    def _show_trial_in_bar(self, x: float) -> None:
        if self.page in AGAINST_TRIALS:
            self._show_trial(x)
            return
        if self.page == "together":
            return  # A point there stands for no trial.
        found = self.state.findings
        if example := trial_in_bar(self.document.experiment, self.page, found.results, found.watched, x):
            result, trial = example
            self.state.show_deal(result.game, trial, result.strategy.key)
        else:
            self.document.told.emit("No trial of that kind has come up yet.")

    def _draw_soon(self) -> None:
        if not self._due.isActive():
            self._due.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_soon()

    def draw(self) -> None:
        """Draw the headline and both plots at once, so that they are always of the same trials."""
        if not self.isVisible():
            return
        experiment, page = self.document.experiment, self.page
        for statistic, control in self.statistics.items():
            control.setChecked(statistic == experiment.shown_statistic)
        self._arrange(page)
        self.headline.refresh()
        self._show_doubts()
        if self._is_new(self.convergence, self._content()):
            any_time = experiment.band == "robbins" and experiment.shown_statistic == "wins"
            note = "with its any-time 95% band" if any_time else "with its 95% band"
            self._draw_chart(self.convergence, "convergence", note, legend=False)
        self._draw_lower()

    def _arrange(self, page: Plot) -> None:
        filled, hidden = self.state.filled, self.preferences.hidden
        only_the_page = filled == "page" and not hidden
        page_is_of_the_run = source_of(self.state.puzzle, page) == "run"
        self.selector.setCurrentIndex(self.selector.findData(page))
        self.sort.setVisible(page == "team")
        measure = self.state.puzzle.measures.get(page)
        is_of_play = page_is_of_the_run and not (measure and measure.kernel)
        self.headline.setVisible(not only_the_page or is_of_play)
        self.convergence.setVisible(not only_the_page)
        self.sweep.is_under_the_key = not only_the_page
        for lower in (self._page_bar, self._pages):
            lower.setVisible(filled != "convergence" and not hidden)
        for control in self.statistics.values():
            control.setVisible(not hidden)
        # The usual Run button is out of sight while a plot fills the tab.
        self._run_above.setVisible(bool(filled))
        self._run_below.setVisible(bool(filled) and page_is_of_the_run)

    def _show_doubts(self) -> None:
        lines = []
        for result in self._flagged():
            kinds = "; ".join(doubt.kind.value.lower() for doubt in result.doubts)
            name = "A plan" if self.preferences.hidden else result.strategy.title
            lines.append(f"{name} is flagged: {kinds}.")
        show_text(self.warnings, "\n".join(lines))
        self.details.setVisible(bool(lines) and not self.preferences.hidden)

    def _content(self) -> tuple[object, ...]:
        """What the plots depend on. Following a run's trials changes the experiment often, but not these."""
        experiment, run = self.document.experiment, self.run
        shown = (experiment.statistic, experiment.band, experiment.trials, experiment.rules)
        return run.results, run.running, run.endless, self.preferences.look, self.state.filled, shown

    def _draw_lower(self) -> None:
        look, page = self.preferences.look, self.page
        if page != self._lower and page == self.document.experiment.plot:
            self.page_changed.emit()
        self._lower = page
        if look.hidden:
            return
        if source_of(self.state.puzzle, page) != "run":
            task = getattr(self, source_of(self.state.puzzle, page))
            self._pages.setCurrentWidget(task)
            task.draw(look)
        else:
            self._pages.setCurrentWidget(self.distribution)
            if self._is_new(self.distribution, (self._content(), page, self.document.watched)):
                # With many strategies a legend would squeeze the plot, and the headline has their colours.
                crowded = page in ("successes", "together", "error") and len(self.run.results) > 2
                note = "beside lines of σ/√n" if page == "error" else "with exact values as lines"
                self._draw_chart(self.distribution, page, note if crowded else "", legend=not crowded)
                if self.run.running and self.convergence.isVisible() and self.distribution.isVisible():
                    self._paint_in_two_turns()

    def _paint_in_two_turns(self) -> None:
        """Paint the lower plot now and the rest in a moment, to be shown together. It halves the wait for a click."""
        self.distribution.paint_ahead()
        self.setUpdatesEnabled(False)
        self._paint_due.start()

    def _draw_chart(self, view: ChartView, plot: Plot, note: str, legend: bool) -> None:
        chart = self.state.drawable(plot)
        assert isinstance(chart, Chart)
        view.draw(chart, self.preferences.look, note, legend, self.run.running and not self.run.trials)

    def _is_new(self, view: ChartView, content: object) -> bool:
        old = self._drawn.get(view)
        self._drawn[view] = content
        return old != content
