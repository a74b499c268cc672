"""The icon, the About box and the list of shortcuts."""

import platform

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QWidget

from gui.common import dialogs
from gui.common.actions import key_name
from gui.common.canvas import Canvas
from gui.common.theme import DARK, LIGHT, Look

PICTURE_KEYS = """\
### In the picture

Reach it with Tab.

| Keys | What they do |
|---|---|
| Arrows | Move from box to box, or prisoner to prisoner |
| Enter | Follow that prisoner; or open that box, when you are playing |
| S, then S on another box | Swap the two boxes' slips |
| S, then S on another prisoner | Add or remove a line of sight; Shift+S for one way |
| C, Shift+C | Change that hat to the next colour, or the last |

### In a plot

| Keys | What they do |
|---|---|
| Left, Right | Read each point or bar |
| Enter | Show that trial, or load that point's settings |

### In a lesson

| Keys | What they do |
|---|---|
| Right, Space, Enter; Left | The next step; the one before |
| A digit | Make that guess, say that colour, or open that box |
| Tab, Esc | Go into the picture, and come out of it |
"""


def icon() -> QIcon:
    """Draws the icon: a cycle of five boxes."""
    pixmap = QPixmap(256, 256)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        canvas = Canvas(painter, Look(), QRectF(pixmap.rect()))
        canvas.style(LIGHT.good)
        painter.drawRoundedRect(QRectF(8, 8, 240, 240), 52, 52)
        canvas.style(None, LIGHT.paper, 12)
        canvas.circle(128, 134, 68)
        for place, angle in enumerate(np.arange(5) * 2 * np.pi / 5):
            canvas.style(LIGHT.paper if place else DARK.bad, LIGHT.good, 7)
            canvas.circle(128 + 68 * np.sin(angle), 134 - 68 * np.cos(angle), 30)
    return QIcon(pixmap)


def versions() -> str:
    import importlib.metadata  # Slow to load.

    def version(package: str) -> str:
        try:
            return f"{package} {importlib.metadata.version(package)}"
        except importlib.metadata.PackageNotFoundError:
            return package

    packages = map(version, ("cellmates", "PySide6-Essentials", "pyqtgraph", "numpy", "numba"))
    return f"{', '.join(packages)}, Python {platform.python_version()}, {platform.system()}"


def show_about(parent: QWidget) -> None:
    text = "Cellmates draws, simulates and proves prisoner puzzles."
    box = dialogs.message_box(parent, QMessageBox.Icon.NoIcon, "About Cellmates", f"{text}\n\n{versions()}")
    box.setIconPixmap(icon().pixmap(72))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def show_shortcuts(window: QMainWindow) -> None:
    lines = ["### In the menus", "", "| Keys | What they do |", "|---|---|"]
    for menu in window.menuBar().findChildren(QMenu):
        for action in menu.actions():
            keys = [key_name(key) for key in action.shortcuts()]
            if keys and action.isVisible():
                lines.append(f"| {', '.join(keys)} | {action.text().replace('&', '').rstrip('…')} |")
    dialogs.show_page(window, "Keyboard shortcuts", "\n".join([PICTURE_KEYS, *lines]))
