"""Each way of starting Qt: with the window, with no display, or for one message.

Qt is imported only after the checks here. Once it finds no display or library it aborts, and Python cannot catch that.
"""

from __future__ import annotations

import ctypes
import functools
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.experiments.experiment import Experiment
from core.model.errors import Refusal

if TYPE_CHECKING:
    from core.cli.drawing import Studio
    from core.experiments.lessons.lesson import Lesson
    from gui.shell.window import Window

TITLE = "Cellmates"
# Elsewhere there is always a desktop, and Qt's offscreen platform would find no fonts.
OFFSCREEN = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen")
_INSTEAD = "Without a window, try: cellmates simulate boxes --plot plot.png"
_INSTALL = (
    "On Debian or Ubuntu, ./run installs what is missing, which is usually among: libegl1 libgl1 libglib2.0-0 "
    "libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0."
)


# The window.


def open_window(experiment: Experiment | None = None, path: Path | None = None) -> int:
    return _run(lambda window: window.documents.open(experiment, path) if experiment else None)


def open_lesson(lesson: Lesson, source: str | Path) -> int:
    """Opens the window on a lesson. `source` is the path of its file, or the key of a built-in one."""
    if isinstance(source, Path):
        return _run(lambda window: window.lessons.open_file(lesson, source))
    return _run(lambda window: window.lessons.open_built_in(source))


def _run(begin: Callable[[Window], object]) -> int:
    require_display()  # Before Qt is imported, so that its absence is explained.
    from gui.startup import process_settings

    process_settings.choose_qt_binding()
    from gui.startup import app

    return app.run(begin)


# Figures for the command line, which needs no display.


@functools.cache
def _application() -> object:
    require_qt()
    from PySide6.QtWidgets import QApplication

    from gui.startup.process_settings import choose_qt_binding

    choose_qt_binding()
    return QApplication.instance() or QApplication(["cellmates", "-platform", OFFSCREEN])


def studio() -> Studio:
    _application()
    from gui.startup import studio

    return studio


# A message.


def show_message(text: str) -> None:
    """Tells someone who has no console why the window did not open."""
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


# The checks.


def require_qt() -> None:
    try:
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise Refusal(
            f"Qt cannot start: {error}. {_INSTALL} Numbers need no Qt: try cellmates simulate boxes"
        ) from None


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # Left open, since a server whose last client leaves may reset just as Qt connects.
    return not xcb.xcb_connection_has_error(connection)


def _uses_x() -> bool:
    if sys.platform in ("win32", "darwin"):
        return False
    if platform := os.environ.get("QT_QPA_PLATFORM"):
        return platform == "xcb"
    wayland = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-none")
    return not wayland.exists()


def _load_x_plugin() -> None:
    """Loads Qt's plug-in, to name a library that is missing. Qt itself always blames libxcb-cursor0."""
    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    if plugin.exists():
        ctypes.CDLL(str(plugin))


def _require_x_server() -> None:
    try:
        _load_x_plugin()
        answers = _x_server_answers()
    except OSError as error:
        raise Refusal(f"The window needs a library that is missing: {error}. {_INSTALL}") from None
    if not answers:
        raise Refusal(f"The display {os.environ['DISPLAY']} does not answer. {_INSTEAD}")


def require_display() -> None:
    uses_x = _uses_x()
    if uses_x and not os.environ.get("DISPLAY"):
        raise Refusal(f"There is no display to open the window on. {_INSTEAD}")
    require_qt()
    if uses_x:
        _require_x_server()
