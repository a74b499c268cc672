"""The right of a tab: the rules, until something is run or asked for, and then the plots."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.experiments.experiment import Plot
from gui.common.widgets import column, scroll_area
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.rules import RulesPage

if TYPE_CHECKING:
    from gui.panels.measure import MeasurePanel


class SidePanel(QWidget):
    asked = Signal()  # For the rules or for the plots, whether or not they were on show already.
    dropped_focus = Signal()  # What had it has gone out of sight.
    plots_first_shown = Signal()

    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self._state = state
        self._commands = commands
        self.rules = RulesPage(state, commands)
        self._scroller = scroll_area()  # In a low window the plots keep a height that can be read.
        self._scroller.hide()
        self._scroll_due = QTimer(self, singleShot=True, interval=50)  # Once the new page has been laid out.
        self._scroll_due.timeout.connect(self._scroll_to_the_page)
        self.setLayout(column(self.rules, self._scroller, spacing=0))
        self.has_shown_plots = False
        self._wanted = False
        self._wanted_while_hidden = False  # Apart, since even a curve gives the answer away unless it is asked for.
        self._at_work: set[str] = set()
        self._plot = state.experiment.plot

        self.rules.page_asked.connect(self._open_page)
        commands.rules.triggered.connect(lambda: self.show_plots(not self.shows_plots))
        for runs in (commands.run, commands.one_more, commands.hundred_more):
            runs.triggered.connect(self._follow_command)
        for model in (state.run, state.sweep, state.proof, state.document):
            model.changed.connect(self._follow_work)
        state.opened.connect(self._start_afresh)
        state.arranged.connect(self._refresh)
        state.preferences.changed.connect(self._refresh)
        self._refresh()

    @functools.cached_property
    def measure(self) -> "MeasurePanel":
        from gui.panels.measure import MeasurePanel  # With pyqtgraph, which would slow the launch.

        panel = MeasurePanel(self._state, self._commands)
        self._scroller.setWidget(panel)
        panel.page_changed.connect(lambda: self._scroll_due.start())
        return panel

    @property
    def shows_plots(self) -> bool:
        if self._state.filled in ("convergence", "page"):
            return True
        return self._wanted_while_hidden if self._state.preferences.hidden else self._wanted

    def show_plots(self, wanted: bool = True) -> None:
        """Or else the rules."""
        if not wanted:
            self._state.fill("")
        self._wanted_while_hidden = wanted
        if wanted or not self._state.preferences.hidden:
            self._wanted = wanted
        self._refresh()
        self.asked.emit()

    def _open_page(self, plot: Plot) -> None:
        self._state.document.update(plot=plot)
        self.show_plots()

    def _scroll_to_the_page(self) -> None:
        """It is at the foot, and the list that chooses it must stay in sight."""
        selector = self.measure.selector
        self._scroller.verticalScrollBar().setValue(selector.mapTo(self.measure, selector.rect().topLeft()).y())

    def _follow_command(self) -> None:
        run = self._state.run
        if run.worker.busy or run.trials:  # Neither, if some typing was refused.
            self.show_plots()

    def _follow_work(self) -> None:
        """Only as it begins, so that the rules can be read while it goes on."""
        state = self._state
        busy = {"run": state.run.running, "sweep": state.sweep.worker.busy, "proof": state.proof.worker.busy}
        at_work = {name for name in busy if busy[name]}
        is_news = bool(at_work - self._at_work) or state.experiment.plot != self._plot
        self._at_work, self._plot = at_work, state.experiment.plot
        if is_news and state.preferences.hidden:
            self._wanted = True
        elif is_news:
            self.show_plots()

    def _start_afresh(self) -> None:
        """A file or an example goes on to run, which brings the plots. A closed tab does not."""
        self._wanted = self._wanted_while_hidden = False
        self._refresh()
        self.asked.emit()

    def _refresh(self) -> None:
        if not self._state.preferences.hidden:
            self._wanted_while_hidden = False
        plots = self.shows_plots
        self._commands.rules.setChecked(not plots)
        self._commands.rules.setIconText("Rules" if plots else "Plots")
        self.rules.back.setVisible(self.has_shown_plots and not self._state.preferences.hidden)
        if plots == self.rules.isHidden():
            return
        had_focus = self.isAncestorOf(QApplication.focusWidget() or self.window())
        if plots:
            self.measure.show()
        self._scroller.setVisible(plots)
        self.rules.setVisible(not plots)
        if had_focus:
            self.dropped_focus.emit()
        if plots and not self.has_shown_plots:
            self.has_shown_plots = True
            self.plots_first_shown.emit()
