"""A command is one `QAction`. Its menu item, its keys and any button all trigger that, and show its state."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSignalBlocker
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QPushButton

from gui.common.widgets import button, named


def action(
    parent: QObject, text: str, run: Callable[[], object] | None = None, *keys: str, short: str = "", tip: str = ""
) -> QAction:
    """`text` is for a menu, and `short` for a button."""
    made = QAction(text, parent)
    made.setIconText(short)
    made.setToolTip(tip)
    made.setShortcuts([QKeySequence(key) for key in keys])
    if run:
        made.triggered.connect(lambda: run())
    return made


def switch(
    parent: QObject, text: str, choose: Callable[[bool], object], *keys: str, short: str = "", tip: str = ""
) -> QAction:
    """An action with a tick. Whoever owns the state keeps the tick in step."""
    made = action(parent, text, None, *keys, short=short, tip=tip)
    made.setCheckable(True)
    made.triggered.connect(lambda: choose(made.isChecked()))
    return made


def literal(text: str) -> str:
    """So that an ampersand is not taken to mark a shortcut."""
    return text.replace("&", "&&")


def action_button(command: QAction, role: str = "") -> QPushButton:
    made = button("", "", command.trigger, role)

    def follow() -> None:
        text = command.iconText()
        made.setText(text)
        is_symbol = not any(map(str.isalnum, text))
        named(made, command.toolTip() if is_symbol else text, command.toolTip())
        made.setEnabled(command.isEnabled())

    command.changed.connect(follow)
    follow()
    return made


def action_check_box(command: QAction) -> QCheckBox:
    made = named(QCheckBox(command.iconText()), command.iconText(), command.toolTip())
    made.setChecked(command.isChecked())
    made.toggled.connect(lambda _: command.trigger())

    def follow() -> None:
        with QSignalBlocker(made):
            made.setChecked(command.isChecked())

    command.toggled.connect(lambda _: follow())
    return made
