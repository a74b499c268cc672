"""One puzzle's tab: its three panels, and the messages and dialogs that belong to it."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from core.experiments.drawables import refusal_words
from core.experiments.experiment import Experiment
from core.model.errors import Refusal, StrategyFault
from core.model.strategy_file import is_file
from gui.common.number_field import NumberField, commit_fields
from gui.common.preferences import Preferences
from gui.common.widgets import Notice, column, give_ring, holding, row, scroll_area
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.deal_dialog import DealDialog
from gui.panels.setup import SetupPanel
from gui.panels.side import SidePanel
from gui.panels.watch import WatchPanel
from gui.shell.strategy_files import StrategyFiles

if TYPE_CHECKING:
    from gui.panels.measure import MeasurePanel
    from gui.panels.table_panel import TablePanel


class Widths(NamedTuple):
    """The least that each panel needs. Its words grow with the type, but its margins do not."""

    setup: int
    watch: int
    side: int

    @classmethod
    def for_type(cls, size: int) -> "Widths":
        return cls(round(18.6 * size), 20 * size + 156, 20 * size + 90)


DIVIDER_AND_SCROLL_BAR = 20  # Pixels.


class Tab(QWidget):
    """One puzzle's tab. It has a state and commands from the start, and panels once `build` has been called."""

    built = Signal(QWidget)  # With the tab itself.

    def __init__(self, experiment: Experiment, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.state = state = TabState(self, experiment, preferences)
        self.commands = commands = Commands(state)
        self.addActions(commands.all)  # Their keys work while this tab is in front, even with the menus hidden.
        self.strategy_files = StrategyFiles(self, state)
        self.is_built = False
        state.playback.first_look = True
        state.document.told.connect(lambda text: self.notice.say(text))
        state.document.refused.connect(self._refuse)

    def build(self) -> "Tab":
        """Make the panels, unless they are made already. To make every tab's at once would slow the launch."""
        if not self.is_built:
            self.is_built = True
            self._make_panels(self.state, self.commands)
            self._connect_panels(self.state, self.commands)
            self._restyle()
            self.built.emit(self)
        return self

    def setVisible(self, visible: bool) -> None:
        if visible and self.window().isVisible():  # Before Qt looks for a control to give the focus to.
            self.build()
        super().setVisible(visible)

    def _make_panels(self, state: TabState, commands: Commands) -> None:
        self.banner = Notice()
        self.banner.setObjectName("banner")
        self._strip = Notice()  # For messages, while the picture and its own are out of sight.
        self.setup = SetupPanel(state, commands)
        self.watch = WatchPanel(state, commands)
        self.side = SidePanel(state, commands)
        self._settings_asked = False  # Where they are put away unless they are.
        self.table: TablePanel | None = None  # Until it is first opened.
        self.splitter = splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.watch)
        splitter.addWidget(self.side)
        splitter.setSizes([6800, 4400])
        scroller = scroll_area()  # Under a long banner, or in very large type, the panels would otherwise overlap.
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        scroller.setWidget(splitter)
        self._banner_place = holding(column(self.banner))  # Hiding this does not dismiss it.
        right = column(self._banner_place, scroller, self._strip, spacing=0)
        right.setStretchFactor(scroller, 1)
        self._panels, self._right = scroller, right
        self.setLayout(row(self.setup, right, spacing=0))

    def _connect_panels(self, state: TabState, commands: Commands) -> None:
        commands.settings.triggered.connect(self._toggle_settings)
        self.side.asked.connect(self._make_way_for_the_side)
        self.side.dropped_focus.connect(self.take_focus)
        self.side.plots_first_shown.connect(state.playback.end_first_look)
        self.side.plots_first_shown.connect(self.setup.strategies.start_explaining)
        commands.enter_deal.triggered.connect(self._ask_for_deal)
        commands.new_strategy.triggered.connect(self.strategy_files.new)
        commands.back_out.triggered.connect(self._back_out)
        commands.fill_tab.triggered.connect(self._fill_or_shrink)
        for shows_results in (commands.run, commands.one_more, commands.hundred_more, commands.prove):
            shows_results.triggered.connect(self._leave_table)
            shows_results.triggered.connect(self._move_focus_to_picture)
        self.setup.strategies.edit_asked.connect(self.strategy_files.edit)
        self.setup.strategies.ranking_asked.connect(self.strategy_files.show_ranking)

        self._troubled: object = None  # What the last refusal was about.
        self._refusal: Refusal | None = None
        state.document.typing.append(self._finish_typing)
        state.opened.connect(self._drop_typing)
        state.opened.connect(self._introduce)
        state.document.changed.connect(self._clear_stale_messages)
        commands.hide_answer.toggled.connect(self._hide_message)
        # The user is looking into the trial, so its sentence must not stay covered.
        state.deals.picked.connect(self.watch.notice.hide)
        state.playback.touched.connect(self.watch.notice.hide)
        state.arranged.connect(self._restyle)
        self.preferences.changed.connect(self._restyle)

    @property
    def notice(self) -> Notice:
        self.build()
        return self._strip if self.watch.isHidden() else self.watch.notice

    @property
    def measure(self) -> "MeasurePanel":
        return self.side.measure

    @property
    def _is_wide(self) -> bool:
        return self.width() >= sum(Widths.for_type(self.preferences.look.text)) + DIVIDER_AND_SCROLL_BAR

    def take_focus(self) -> None:
        """Put the focus on the likeliest next step, and never in a field, which would take a clicker's keys."""
        self._show_panels()
        in_sight = [one for one in (self.side.rules.lesson, self.setup.start) if one.isVisibleTo(self)]
        usable = [one for one in in_sight if one.isEnabled() and not self.preferences.presenting]
        (usable[0] if usable else self.watch.view).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.state.follower.in_sight = True

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.follower.in_sight = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.is_built:
            self._show_panels()

    def _show_panels(self) -> None:
        """Show the panels that fit. With room for only two, the settings take turns with the rules and plots."""
        filled, is_wide = self.state.filled_in_sight, self._is_wide
        are_docked = is_wide and not self.preferences.presenting
        if are_docked:
            self._settings_asked = False
        has_room = not filled or (filled == "table" and is_wide)  # Beside a table, so that the game can be changed.
        shows_setup = has_room and (are_docked or self._settings_asked)
        shows_side = filled != "picture" and (is_wide or not shows_setup)
        self.setup.stand_beside_the_rules(shows_side and not self.side.shows_plots)
        self.setup.setVisible(shows_setup)
        self.watch.setVisible(filled in ("", "picture"))
        self.side.setVisible(shows_side)
        self.commands.settings.setChecked(shows_setup)
        self.commands.settings.setEnabled(not are_docked)

    def _toggle_settings(self) -> None:
        self._settings_asked = self.setup.isHidden()
        self.state.fill("")
        self._show_panels()
        if self._settings_asked:
            next(iter(self.setup.form.controls.values())).setFocus()
        else:
            self.watch.view.setFocus()  # A spin box would take the clicker's keys for itself.

    def _make_way_for_the_side(self) -> None:
        if self._settings_asked and not self._is_wide:
            self._toggle_settings()
        self._show_panels()

    def _show_table(self, wanted: bool) -> None:
        if wanted != self._panels.isHidden():
            table = self.table or self._build_table()
            self._panels.setVisible(not wanted)
            table.setVisible(wanted)
            (table if wanted else self.watch.view).setFocus()

    def _build_table(self) -> "TablePanel":
        from gui.panels.table_panel import TablePanel

        self.table = TablePanel(self.state, self.commands)
        give_ring(self.table.cells)
        self.table.buttons.finished.connect(self._leave_table)
        self._right.insertWidget(self._right.indexOf(self._panels), self.table, stretch=1)
        return self.table

    def _move_focus_to_picture(self) -> None:
        """While presenting, take the focus from any field, which would take a clicker's keys for typing."""
        if self.preferences.presenting and self.state.document.finish_typing():
            self.watch.view.setFocus()

    def _leave_table(self) -> None:
        if self.state.filled == "table":
            self.state.fill("")

    def _restyle(self) -> None:
        widths = Widths.for_type(self.preferences.look.text)
        self.setup.setFixedWidth(widths.setup)
        self.watch.setMinimumWidth(widths.watch)
        self.side.setMinimumWidth(widths.side)
        self._show_panels()
        self._show_table(self.state.filled_in_sight == "table")
        if self.notice is not self._strip:
            self._strip.hide()
        self._banner_place.setVisible(not self.preferences.hidden)

    def _fill_or_shrink(self) -> None:
        """Fill the tab with whichever part has the focus, or else the picture. If it is filled, shrink that part."""
        focus = self.focusWidget() or self
        if self.state.filled:
            self.state.fill("")
        elif not self.side.shows_plots or not self.side.isAncestorOf(focus):
            self.state.fill("picture")
        else:
            self.state.fill("convergence" if self.measure.convergence.isAncestorOf(focus) else "page")

    def _finish_typing(self) -> bool:
        refused = commit_fields(self)
        if refused and refused.typed:  # Its cause may be scrolled out of sight.
            self.notice.say(f"Mend “{refused.setting.label}” first, or press Esc to put it back.")
        return refused is None

    def _drop_typing(self) -> None:
        for field in self.findChildren(NumberField):
            field.revert()
        self._drop_sweep_typing()

    def _drop_sweep_typing(self) -> bool:
        return self.side.has_shown_plots and self.measure.sweep.drop_typing()

    def _introduce(self) -> None:
        experiment = self.state.experiment
        self.banner.say(experiment.description, experiment.title, lasting=True)
        self.notice.hide()  # It was about what has been replaced.
        self.watch.view.setFocus()
        self._restyle()

    def _refuse(self, refusal: Refusal) -> None:
        hidden = self.preferences.hidden
        action, heading = None, ""
        if isinstance(refusal, StrategyFault):
            action = self.strategy_files.report(refusal)
            heading = "" if hidden else self.strategy_files.heading(refusal)
        self.notice.say(refusal_words(refusal, hidden), heading, problem=True, action=action)
        self._troubled = self._subject()
        self._refusal = refusal

    def _hide_message(self, answer_is_hidden: bool) -> None:
        """Hide a message from before, which may name a strategy. A lasting one is an offer, and names none."""
        if answer_is_hidden and not self.notice.lasting:
            self.notice.hide()

    def _subject(self) -> object:
        experiment = self.state.experiment
        return experiment.game, experiment.deal, self.state.document.chosen

    def _clear_stale_messages(self) -> None:
        """Hide a message about a game, a deal or a version of a file, once that has changed."""
        document = self.state.document
        is_still_set_aside = any(document.files.get(key) is self._refusal for key in filter(is_file, document.ticked))
        if self._troubled not in (None, self._subject()) and not is_still_set_aside:
            self._troubled = None
            if self.notice.problem:
                self.notice.hide()
        if self.state.past_example:
            self.banner.hide()

    def _ask_for_deal(self) -> None:
        DealDialog(self, self.state.deals, self.preferences).open()

    def _back_out(self) -> None:
        """Esc undoes the innermost thing: typing, a search, a message, a prisoner's view, a filled tab, and so on."""
        deals, playback = self.state.deals, self.state.playback
        if self._drop_sweep_typing():
            return
        if deals.sought is not None:
            deals.stop_search()
        elif self.notice.isVisible():
            self.notice.hide()
        elif self.watch.isVisible() and (playback.prisoner is not None or playback.moment.held is not None):
            playback.go(None)
        elif self.state.filled:
            self.state.fill("")
        elif self._settings_asked:
            self._toggle_settings()
        else:
            self.preferences.choose("presenting", False)
