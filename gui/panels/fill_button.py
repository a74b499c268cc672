"""The button that lets one part fill the tab, and brings the others back."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QPushButton

from core.experiments.shown import Part
from gui.common.canvas import Canvas
from gui.common.theme import Look
from gui.common.widgets import button, named
from gui.models.tab_state import TabState

ICON_SIDE = 48
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def _icon(look: Look) -> QIcon:
    """The four corners of a frame."""
    pixmap = QPixmap(ICON_SIDE, ICON_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        canvas = Canvas(painter, look, QRectF(pixmap.rect()))
        canvas.style(None, look.theme.muted, ICON_SIDE / 10)
        corners = ICON_SIDE * (0.5 + 0.38 * _CORNERS)
        for inwards in ((1, 0), (0, 1)):
            canvas.lines(corners, corners - 0.24 * ICON_SIDE * _CORNERS * inwards)
    return QIcon(pixmap)


def fill_button(state: TabState, part: Part, what: str) -> QPushButton:
    made = button("", "", lambda: state.fill("" if state.filled == part else part), "quiet")

    def refresh() -> None:
        filled = state.filled == part
        made.setText("Shrink" if filled else "")
        made.setIcon(_icon(state.preferences.look))
        if filled:
            named(made, "Shrink", "Bring back the rest of the tab (Esc)")
        else:
            named(made, f"Fill the tab with {what}")

    state.arranged.connect(refresh)
    state.preferences.changed.connect(refresh)
    refresh()
    return made
