"""Beside the tabs while the settings are put away: in presentation mode, and in a window too narrow for them."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.common.actions import action_button
from gui.common.widgets import button, row, set_sheet
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.buttons import short_run_button

PRESENTED_SIZE = 0.85  # Of the type.


class PresenterBar(QWidget):
    def __init__(self, state: TabState, commands: Commands, examples: QAction, leave: QAction) -> None:
        super().__init__()
        self._state = state
        self.settings = action_button(commands.settings, "link")
        self.examples = action_button(examples, "link")
        self.lesson = button("Lesson", commands.lesson.toolTip(), commands.lesson.trigger, "link")
        self.rules = action_button(commands.rules, "link")
        self.run = short_run_button(state.run, commands, "link")
        self.hide_answer = action_button(commands.hide_answer, "link")
        self.rules.wordings = ("Rules", "Plots")
        self.hide_answer.wordings = ("Hide the answer",)
        self.leave = action_button(leave, "link")
        self._in_the_menus = (self.examples, self.lesson, self.hide_answer, self.leave)
        places = (self.settings, self.examples, self.lesson, self.rules)
        self.setLayout(row(*places, self.run, self.hide_answer, self.leave, spacing=2))
        self.setContentsMargins(0, 0, 4, 2)
        state.preferences.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        preferences = self._state.preferences
        # It is for the lecturer, and in the class's type it would leave a projector's tabs too little room.
        smaller = f"QPushButton {{ font-size: {round(PRESENTED_SIZE * preferences.look.text)}px; }}"
        set_sheet(self, smaller if preferences.presenting else "")
        for control in self._in_the_menus:
            control.setVisible(preferences.presenting)
