"""The right of a tab: the rules, until something is run or asked for, and then the plots."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QLabel, QScrollArea, QWidget

from core.experiments.drawables import pages_of
from core.experiments.experiment import Plot
from gui.common.actions import action_button
from gui.common.theme import font
from gui.common.widgets import button, column, holding, label, row, scroll_area, set_sheet
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.buttons import short_run_button

NEED_NO_RUN: tuple[Plot, ...] = ("team", "proof", "sweep")
# In sizes of type.
NUMERAL_WIDTH = 1.6
LARGEST_TYPE = 1.35
ROOMY_HEIGHT = 42


def _gap(size: int, usual: int) -> int:
    """The room between two rules, which grows where there is room for larger type."""
    return round(size * (0.9 if size > usual else 0.4))


class RulesPage(QFrame):
    page_asked = Signal(str)

    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self._state = state
        self.setProperty("role", "panel")
        self.title = label(role="title")
        self.back = button("Back to the plots", "Show the plots again", commands.rules.trigger, "link")
        self.back.hide()
        self._eyebrow = label("THE RULES", "eyebrow", wrap=False)
        top = column(row(self._eyebrow, None, self.back), self.title, spacing=2)
        self._column = column(top, self._list(), self._card(commands), self._links())
        self._column.setStretchFactor(self._scroller, 1)
        self.setLayout(self._column)
        self._shown: object = None
        state.document.changed.connect(self._refresh)
        state.preferences.changed.connect(self._refresh)
        self._refresh()

    def _list(self) -> QScrollArea:
        self._rows: list[tuple[QLabel, QLabel]] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(0)
        self._grid.setColumnStretch(1, 1)
        self._body = holding(column(self._grid, None, spacing=0))
        self._body.setProperty("role", "panel")
        self._scroller = scroll_area()
        self._scroller.setWidget(self._body)
        self._scroller.installEventFilter(self)
        return self._scroller

    def _card(self, commands: Commands) -> QFrame:
        self.question = label(self._state.puzzle.words.question, "heading")
        self.lesson = action_button(commands.lesson, "primary")
        self.run = short_run_button(self._state.run, commands)
        choices = row(self.lesson, self.run, spacing=8)
        choices.setStretch(0, 3)
        choices.setStretch(1, 2)
        layout = column(self.question, choices, spacing=10)
        layout.setContentsMargins(12, 10, 12, 12)
        card = QFrame()
        card.setProperty("role", "card")
        card.setLayout(layout)
        return card

    def _links(self) -> QWidget:
        words = pages_of(self._state.puzzle)
        self.pages = {
            plot: button(words[plot].title, words[plot].tip, functools.partial(self.page_asked.emit, plot), "link")
            for plot in NEED_NO_RUN
        }
        self._page_links = holding(row(None, *self.pages.values(), None))
        return self._page_links

    @property
    def sentences(self) -> list[str]:
        return self._state.puzzle.words.in_full(self._state.experiment.rules, self._state.preferences.look.base)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._refresh()
        return False

    def _refresh(self) -> None:
        look, rules = self._state.preferences.look, self._state.experiment.rules
        if (shown := (rules, look, self._scroller.size())) == self._shown:
            return
        self._shown = shown
        self.title.setText(self._state.puzzle.words.heading(rules))
        self._page_links.setVisible(not look.hidden)
        margin = 24 if self.height() > ROOMY_HEIGHT * look.text else 8
        self._column.setContentsMargins(max(14, margin), margin, max(14, margin), margin // 2)
        self._column.setSpacing(margin // 2 + 2)
        self._write(self.sentences, self._type_size(look.text), look.text)

    def _type_size(self, usual: int) -> int:
        """The largest size of type in which all the rules are in sight."""
        sizes = range(round(LARGEST_TYPE * usual), usual, -1)
        return next((size for size in sizes if self._height_in(size, usual) < self._scroller.height()), usual)

    def _height_in(self, size: int, usual: int) -> int:
        metrics = QFontMetrics(font(size))
        width = self._scroller.width() - round(NUMERAL_WIDTH * size) - 2
        areas = [metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, one) for one in self.sentences]
        return sum(area.height() + _gap(size, usual) for area in areas)

    def _write(self, sentences: list[str], size: int, usual: int) -> None:
        for place in range(len(self._rows), len(sentences)):
            self._rows.append((label(str(place + 1), "numeral", wrap=False), label()))
            for across, part in enumerate(self._rows[place]):
                part.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._grid.addWidget(part, place, across)
        for place, (numeral, words) in enumerate(self._rows):
            is_used = place < len(sentences)
            words.setText(sentences[place] if is_used else "")
            words.setVisible(is_used)
            numeral.setVisible(is_used)
        self._grid.setColumnMinimumWidth(0, round(NUMERAL_WIDTH * size))
        self._grid.setVerticalSpacing(_gap(size, usual))
        sheet = f"QLabel {{ font-size: {size}px; }}"
        set_sheet(self._body, sheet)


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
        """Show the plots, or else the rules."""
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
        """Scroll down to the lower page, keeping the list that chooses it in sight."""
        selector = self.measure.selector
        self._scroller.verticalScrollBar().setValue(selector.mapTo(self.measure, selector.rect().topLeft()).y())

    def _follow_command(self) -> None:
        run = self._state.run
        if run.worker.busy or run.trials:  # Neither, if some typing was refused.
            self.show_plots()

    def _follow_work(self) -> None:
        """Bring up the plots as work begins, and only then, so that the rules can be read while it goes on."""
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
        """Go back to the rules. A file or an example then goes on to run, which brings the plots."""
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
