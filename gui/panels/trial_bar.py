"""The row above the picture that chooses which trial it shows."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.model.errors import Refusal
from core.model.settings import TRIALS
from gui.common.actions import action_button
from gui.common.number_field import PlaceField
from gui.common.widgets import button, focus_on, label, named, row
from gui.models.commands import Commands
from gui.models.tab_state import TabState

TRIAL = replace(TRIALS, name="trial", label="Trial", help="The trial on screen. Type a number to go to it.")


class TrialBar(QWidget):
    """Its owner finds a place for `finder`, if there is room."""

    found = Signal(int)
    arranged = Signal()

    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.state = state
        self.name = label("Trial", wrap=False)
        self.number = PlaceField(TRIAL, state.deals.go_to, state.document.refused.emit).without_arrows()
        self.win = action_button(commands.next_win, "link")
        self.loss = action_button(commands.next_loss, "link")

        self.edited = label("Edited deal, not counted", "problem", wrap=False)
        self.edited.setToolTip("This deal was changed by hand, so no run counts it")
        self.undo = action_button(commands.undo, "link")
        self.restore = button("Restore", "Go back to this trial's own deal", state.deals.restore, "link")

        self.searching = label(role="muted", wrap=False)
        self.searching.setMinimumWidth(1)
        self.cancel = button("Cancel", "Stop searching", state.deals.stop_search, "link")

        self._findable = state.playback.scene_type.findable
        self.finder = QLineEdit(placeholderText=f"Find {self._findable}")
        named(self.finder, f"Find a {self._findable} by its number")
        self.finder.returnPressed.connect(self._find)

        edits = (self.edited, self.undo, self.restore)
        parts = (self.name, self.number, *edits, self.win, self.loss, self.searching, self.cancel)
        self.setLayout(row(*parts, None, spacing=4))
        commands.go_to_trial.triggered.connect(lambda: focus_on(self.number))
        commands.find.triggered.connect(lambda: focus_on(self.finder))
        state.document.changed.connect(self._refresh)
        state.deals.searched.connect(self._refresh)
        state.preferences.changed.connect(self._refresh)
        state.preferences.folded.connect(self._refresh)
        for field in (self.number, self.finder):
            field.installEventFilter(self)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field that is put away comes out for its key, and stays while it has the focus."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            QTimer.singleShot(0, self, self._refresh)
        return False

    def _find(self) -> None:
        first = self.state.preferences.look.base
        last = first + self.state.experiment.rules.prisoners - 1
        place = replace(TRIALS, name=f"The {self._findable}", low=first, high=last)
        try:
            number = place.read(self.finder.text())
        except Refusal as refusal:
            self.state.document.refused.emit(refusal)
        else:
            self.finder.clear()
            self.found.emit(number - first)

    def _refresh(self) -> None:
        deals, preferences = self.state.deals, self.state.preferences
        text = preferences.look.text
        is_open = preferences.is_open("trial")
        wants_number = (is_open and not preferences.presenting) or self.number.hasFocus()
        wants_searches = (is_open or preferences.presenting) and not preferences.hidden
        searching = deals.sought is not None
        edited = deals.edited and not searching
        plain = not searching and not deals.edited
        just_edited = self.state.document.history.last_changed_the_deal
        self.number.set_value(self.state.experiment.trial)
        self.number.setFixedWidth(round(6.4 * text))
        self.finder.setFixedWidth(round(5.4 * text))
        for widgets, shown in (
            ((self.name, self.number), plain and wants_number),
            ((self.win, self.loss), plain and wants_searches),
            ((self.edited,), edited),
            ((self.undo,), edited and just_edited),
            ((self.restore,), edited and not just_edited),
            ((self.searching, self.cancel), searching),
        ):
            for widget in widgets:
                widget.setVisible(shown)
        self.searching.setText(f"No {'win' if deals.sought else 'loss'} up to trial {deals.reached:,}…")
        self.arranged.emit()
