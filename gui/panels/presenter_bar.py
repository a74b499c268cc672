"""In presentation mode the settings and menus are hidden, and these few controls stay beside the tabs."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.common.actions import action_button
from gui.common.widgets import label, row
from gui.models.commands import Commands
from gui.models.tab_state import TabState


class PresenterBar(QWidget):
    def __init__(self, state: TabState, commands: Commands, leave: QAction) -> None:
        super().__init__()
        self._state = state
        self.heading = label(role="muted", wrap=False)
        self.run = action_button(commands.run, "link")
        self.hide_answer = action_button(commands.hide_answer, "link")
        self.leave = action_button(leave, "link")
        self.setLayout(row(self.heading, self.run, self.hide_answer, self.leave, spacing=14))
        self.setContentsMargins(0, 0, 10, 0)
        state.document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.heading.setText(self._state.puzzle.words.heading(self._state.experiment.rules))
