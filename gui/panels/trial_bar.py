"""The row above the picture that chooses which trial it shows."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.model.errors import Refusal
from core.model.settings import TRIALS
from gui.common.preferences import Preferences
from gui.common.widgets import NumberField, button, label, named, row
from gui.models.deals import Deals

TRIAL = replace(TRIALS, name="trial", label="Trial", help="The trial on screen. Type a number to go to it.")


class TrialBar(QWidget):
    found = Signal(int)

    def __init__(self, deals: Deals, findable: str, preferences: Preferences) -> None:
        super().__init__()
        self.deals, self.document, self.preferences = deals, deals.document, preferences
        self.name, self.number = label("Trial", wrap=False), NumberField(TRIAL)
        self.number.entered.connect(deals.go_to)
        self.number.rejected.connect(lambda message: self.document.refused.emit(Refusal(message)))
        self.edited = label("Edited deal, not counted", "problem", wrap=False)
        self.edited.setToolTip("This deal was changed by hand, so no run counts it")
        self.undo = button("Undo", "Undo the last change to the deal", deals.undo, "link")
        self.win = button("Next win", "Go to the next trial that the team wins", lambda: deals.seek(True), "link")
        self.loss = button("Next loss", "Go to the next trial that the team loses", lambda: deals.seek(False), "link")
        self.searching = label(role="muted", wrap=False)
        self.searching.setMinimumWidth(1)
        self.cancel = button("Cancel", "Stop searching", deals.stop_search, "link")
        self.finder = named(QLineEdit(placeholderText=f"Find {findable}"), f"Find a {findable} by its number")
        self.finder.returnPressed.connect(self._find)
        self._findable = findable
        parts = (self.name, self.number, self.edited, self.undo, self.win, self.loss, self.searching, self.cancel)
        self.setLayout(row(*parts, None, self.finder, spacing=4))
        self.document.changed.connect(self._refresh)
        deals.searched.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        self._refresh()

    def _find(self) -> None:
        base, count = self.preferences.look.base, self.document.experiment.rules.prisoners
        try:
            number = replace(TRIALS, name=f"The {self._findable}", low=base, high=count - 1 + base).read(
                self.finder.text()
            )
        except Refusal as refusal:
            self.document.refused.emit(refusal)
        else:
            self.finder.clear()
            self.found.emit(number - base)

    def _refresh(self) -> None:
        deals, text = self.deals, self.preferences.look.text
        searching = deals.sought is not None
        self.number.set_value(self.document.experiment.trial)
        self.number.setFixedWidth(round(6.4 * text))
        self.finder.setFixedWidth(round(5.4 * text))
        for widgets, shown in (
            ((self.name, self.number), not deals.edited and not searching),
            ((self.edited, self.undo), deals.edited and not searching),
            ((self.win, self.loss), not searching and not deals.edited),
            ((self.searching, self.cancel), searching),
        ):
            for widget in widgets:
                widget.setVisible(shown)
        for control in (self.win, self.loss):  # They would give the answer away.
            control.setEnabled(not self.preferences.hidden)
        self.searching.setText(f"No {'win' if deals.sought else 'loss'} up to trial {deals.reached:,}…")
