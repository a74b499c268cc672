"""Run, for places with no room for “Run with a new seed”."""

from PySide6.QtWidgets import QPushButton

from gui.common.actions import action_button
from gui.common.widgets import retitle
from gui.models.commands import Commands
from gui.models.run import Run


def short_run_button(run: Run, commands: Commands, role: str = "") -> QPushButton:
    made = action_button(commands.run, role)

    def shorten() -> None:
        if run.finished:
            retitle(made, "Run again")

    commands.run.changed.connect(shorten)
    shorten()
    return made
