"""Buttons that several panels share: a short Run, one that fills the tab, and one that unfolds rarer controls."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QPushButton

from core.experiments.shown import Part
from core.model.batch import Numbers
from gui.common.actions import action_button
from gui.common.canvas import Canvas
from gui.common.preferences import Fold, Preferences
from gui.common.theme import Look
from gui.common.widgets import button, named, retitle
from gui.models.commands import Commands
from gui.models.run import Run
from gui.models.tab_state import TabState


def short_run_button(run: Run, commands: Commands, role: str = "") -> QPushButton:
    made = action_button(commands.run, role)
    made.wordings = ("Resume", "Run again")

    def shorten() -> None:
        if run.finished:
            retitle(made, "Run again")

    commands.run.changed.connect(shorten)
    shorten()
    return made


ICON_SIDE = 48
# An icon's strokes lead from (x, y) to (x, y), in a square from -1 to 1.
FILL_STROKES = np.array([(x, y, *end) for x in (-1, 1) for y in (-1, 1) for end in ((0.37 * x, y), (x, 0.37 * y))])
_ARROW = [(0, -1, 0, 0.35), (-0.5, -0.15, 0, 0.35), (0.5, -0.15, 0, 0.35)]
_TRAY = [(-1, 0.45, -1, 1), (-1, 1, 1, 1), (1, 1, 1, 0.45)]
EXPORT_STROKES = np.array(_ARROW + _TRAY)


def icon(look: Look, strokes: Numbers) -> QIcon:
    pixmap = QPixmap(ICON_SIDE, ICON_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        canvas = Canvas(painter, look, QRectF(pixmap.rect()))
        canvas.style(None, look.theme.muted, ICON_SIDE / 10)
        ends = ICON_SIDE * (0.5 + 0.38 * strokes)
        canvas.lines(ends[:, :2], ends[:, 2:])
    return QIcon(pixmap)


def icon_button(action: Callable[[], object]) -> QPushButton:
    made = button("", "", action, "quiet")
    made.setStyleSheet("QPushButton { padding: 3px 2px; }")
    return made


def fill_button(state: TabState, part: Part, what: str) -> QPushButton:
    made = icon_button(lambda: state.fill("" if state.filled == part else part))

    def refresh() -> None:
        filled = state.filled == part
        made.setText("Shrink" if filled else "")
        made.setIcon(icon(state.preferences.look, FILL_STROKES))
        if filled:
            named(made, "Shrink", "Bring back the rest of the tab (Esc)")
        else:
            named(made, f"Fill the tab with {what}")

    state.arranged.connect(refresh)
    state.preferences.changed.connect(refresh)
    refresh()
    return made


def fold_button(preferences: Preferences, fold: Fold, text: str, tip: str) -> QPushButton:
    made = button(text, tip, lambda: preferences.set_open(fold, not preferences.is_open(fold)), "quiet")

    def refresh() -> None:
        is_open = preferences.is_open(fold)
        made.setText(f"{'▾' if is_open else '▸'} {text}")
        made.setAccessibleDescription("Open" if is_open else "Closed")

    following = preferences.folded.connect(refresh)
    made.destroyed.connect(lambda: QObject.disconnect(following))  # A dialog's button goes before the preferences do.
    refresh()
    return made
