"""Checks made before Qt starts. Once it finds no display or library, it aborts, and Python cannot catch that."""

import ctypes
import importlib
import os
import sys
from pathlib import Path

from core.model.errors import Refusal

# Elsewhere there is always a desktop, and Qt's offscreen platform would find no fonts.
OFFSCREEN = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen")
_INSTEAD = "Without a window, try: cellmates simulate boxes --plot plot.png"
_INSTALL = (
    "On Debian or Ubuntu, ./run installs what is missing, which is usually among: libegl1 libgl1 libglib2.0-0 "
    "libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0."
)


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
    """Qt blames libxcb-cursor0 whatever is missing. Loading its plug-in names the real one."""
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
