"""Telling someone who has no console why the window did not open."""

import ctypes
import sys

from core.model.errors import Refusal
from gui.startup.display import require_display

TITLE = "Cellmates"


def show_message(text: str) -> None:
    try:
        require_display()
    except Refusal:
        _show_without_qt(text)
    else:
        _show_with_qt(text)


def _show_with_qt(text: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    if not QApplication.instance():
        QApplication(["cellmates"])
    box = QMessageBox(QMessageBox.Icon.Information, TITLE, text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def _show_without_qt(text: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, 0)
    else:
        print(text, file=sys.stderr)
