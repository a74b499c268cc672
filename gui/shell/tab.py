"""One puzzle's tab: its three panels, and the messages and dialogs that belong to it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from core.experiments.experiment import Experiment
from core.model.errors import Refusal, StrategyFault
from gui.common import dialogs
from gui.common.number_field import NumberField, commit_fields
from gui.common.preferences import Preferences
from gui.common.widgets import Notice, column, row, scroll_area
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.deal_dialog import DealDialog
from gui.panels.measure import MeasurePanel
from gui.panels.setup import SetupPanel
from gui.panels.watch import WatchPanel
from gui.shell.strategy_files import StrategyFiles

if TYPE_CHECKING:
    from gui.panels.table.panel import TablePanel

ROOM_FOR_SETUP_AND_TABLE = 75  # In sizes of type.


class Tab(QWidget):
    def __init__(self, experiment: Experiment, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.state = state = TabState(self, experiment, preferences)
        self.commands = commands = Commands(state)
        self.addActions(commands.all)  # Their keys work while this tab is in front, even with the menus hidden.
        self.strategy_files = StrategyFiles(self, state)

        self.banner = Notice()
        self.banner.setObjectName("banner")
        self._strip = Notice()  # For messages, while the picture and its own are out of sight.
        self.setup = SetupPanel(state, commands)
        self.watch = WatchPanel(state, commands)
        self.measure = MeasurePanel(state, commands)
        self.table: TablePanel | None = None  # Until it is first opened.
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.watch)
        splitter.addWidget(self.measure)
        splitter.setSizes([6800, 4400])
        scroller = scroll_area()  # In a window too narrow for both panels, they would otherwise overlap.
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        scroller.setWidget(splitter)
        right = column(self.banner, scroller, self._strip, spacing=0)
        right.setStretchFactor(scroller, 1)
        self._panels, self._right = scroller, right
        self.setLayout(row(self.setup, right, spacing=0))

        commands.why.triggered.connect(self._explain)
        commands.enter_deal.triggered.connect(self._ask_for_deal)
        commands.new_strategy.triggered.connect(self.strategy_files.new)
        commands.back_out.triggered.connect(self._back_out)
        commands.fill_tab.triggered.connect(self._fill_or_shrink)
        for shows_results in (commands.run, commands.one_more, commands.hundred_more, commands.prove):
            shows_results.triggered.connect(self._leave_table)
        self.setup.strategies.edit_asked.connect(self.strategy_files.edit)

        self._troubled: object = None  # What the last refusal was about.
        state.document.typing.append(self._finish_typing)
        state.opened.connect(self._drop_typing)
        state.opened.connect(self._introduce)
        state.document.told.connect(lambda text: self.notice.say(text))
        state.document.refused.connect(self._refuse)
        state.document.changed.connect(self._clear_stale_messages)
        # The user is looking into the trial, so its sentence must not stay covered.
        state.deals.picked.connect(self.watch.notice.hide)
        state.playback.touched.connect(self.watch.notice.hide)
        state.arranged.connect(self._restyle)
        preferences.changed.connect(self._restyle)
        self._restyle()

    @property
    def notice(self) -> Notice:
        return self._strip if self.watch.isHidden() else self.watch.notice

    def showEvent(self, event: QShowEvent) -> None:
        self.state.flipper.in_sight = True

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.flipper.in_sight = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_setup()

    def _show_setup(self) -> None:
        """It stays beside a table if there is room, so that the game can be changed."""
        is_wide = self.width() >= ROOM_FOR_SETUP_AND_TABLE * self.preferences.look.text
        has_room = not self.state.filled or (self.state.filled == "table" and is_wide)
        self.setup.setVisible(has_room and not self.preferences.presenting)

    def _show_table(self, wanted: bool) -> None:
        if wanted != self._panels.isHidden():
            table = self.table or self._build_table()
            self._panels.setVisible(not wanted)
            table.setVisible(wanted)
            (table if wanted else self.watch.view).setFocus()

    def _build_table(self) -> "TablePanel":
        from gui.panels.table.panel import TablePanel

        self.table = TablePanel(self.state)
        self.table.buttons.finished.connect(self._leave_table)
        self._right.insertWidget(self._right.indexOf(self._panels), self.table, stretch=1)
        return self.table

    def _leave_table(self) -> None:
        if self.state.filled == "table":
            self.state.fill("")

    def _restyle(self) -> None:
        filled = self.state.filled
        self._show_setup()
        self.watch.setVisible(filled in ("", "picture"))
        self.measure.setVisible(filled in ("", "convergence", "page"))
        self._show_table(filled == "table")
        if self.notice is not self._strip:
            self._strip.hide()
        self.setup.setFixedWidth(round(18.6 * self.preferences.look.text))
        self.banner.text.setVisible(bool(self.banner.text.text()) and not self.preferences.hidden)

    def _fill_or_shrink(self) -> None:
        """With whichever part has the focus, or else the picture."""
        focus = self.focusWidget() or self
        if self.state.filled:
            self.state.fill("")
        elif self.measure.convergence.isAncestorOf(focus):
            self.state.fill("convergence")
        else:
            self.state.fill("page" if self.measure.isAncestorOf(focus) else "picture")

    def _finish_typing(self) -> bool:
        refused = commit_fields(self)
        if refused and refused.typed:  # Its cause may be scrolled out of sight.
            self.notice.say(f"Mend “{refused.setting.label}” first, or press Esc to put it back.")
        return refused is None

    def _drop_typing(self) -> None:
        for field in self.findChildren(NumberField):
            field.revert()
        self.measure.sweep.drop_typing()

    def _introduce(self) -> None:
        experiment = self.state.experiment
        self.banner.say(experiment.description, experiment.title, lasting=True)
        self.watch.view.setFocus()
        self._restyle()

    def _refuse(self, refusal: Refusal) -> None:
        action = self.strategy_files.report(refusal) if isinstance(refusal, StrategyFault) else None
        self.notice.say(refusal.for_window(), problem=True, action=action)
        self._troubled = self._subject()

    def _subject(self) -> object:
        experiment = self.state.experiment
        return experiment.game, experiment.deal, self.state.document.chosen

    def _clear_stale_messages(self) -> None:
        """A message about one game, deal or version of a file is stale once that has changed."""
        if self._troubled not in (None, self._subject()) and not self.state.document.broken:
            self._troubled = None
            if self.notice.problem:
                self.notice.hide()
        if self.state.past_example:
            self.banner.hide()

    def _explain(self) -> None:
        puzzle = self.state.puzzle
        dialogs.show_page(self, f"Why it works: {puzzle.title}", puzzle.words.why_it_works)

    def _ask_for_deal(self) -> None:
        DealDialog(self, self.state.deals, self.preferences).open()

    def _back_out(self) -> None:
        """Esc undoes the innermost thing: typing, a search, a message, a prisoner's view, a filled tab, presenting."""
        deals, playback = self.state.deals, self.state.playback
        if self.measure.sweep.drop_typing():
            return
        if deals.sought is not None:
            deals.stop_search()
        elif self.notice.isVisible():
            self.notice.hide()
        elif self.watch.isVisible() and (playback.prisoner is not None or playback.moment.held is not None):
            playback.go(None)
        elif self.state.filled:
            self.state.fill("")
        else:
            self.preferences.choose("presenting", False)
