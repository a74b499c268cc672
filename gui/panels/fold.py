"""The button that opens a group of rarer controls. Its owner shows them, and every tab and launch follows."""

from PySide6.QtWidgets import QPushButton

from gui.common.preferences import Fold, Preferences
from gui.common.widgets import button


def fold_button(preferences: Preferences, fold: Fold, text: str, tip: str) -> QPushButton:
    made = button(text, tip, lambda: preferences.set_open(fold, not preferences.is_open(fold)), "quiet")

    def refresh() -> None:
        is_open = preferences.is_open(fold)
        made.setText(f"{'▾' if is_open else '▸'} {text}")
        made.setAccessibleDescription("Open" if is_open else "Closed")

    preferences.folded.connect(refresh)
    refresh()
    return made
