"""Python for Windows and the locked Windows wheels, under Wine."""

import os
import shutil
import struct

from tests.platforms import wine_libraries
from tests.platforms.installing import CACHE, PYTHON, conda_packages, debian_packages, locked_wheels
from tests.platforms.running import PYTEST, run_in

HOME = CACHE / "wine"
PYTHON_FOLDER = HOME / "python"
SITE = PYTHON_FOLDER / "Lib" / "site-packages"
VIRTUAL_SCREEN = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24"]

VARIABLES = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    "WINEPATH": f"Z:{PYTHON_FOLDER};Z:{PYTHON_FOLDER}/Library/bin",
    # No offers to install .NET or a browser, no debugger after a crash, and no entries in the real desktop's menu.
    # Wine's own ucrtbase lacks crealf, which numpy calls, so Microsoft's comes first. So does our mscms.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase,mscms=n,b",
    "LANG": "C.UTF-8",
}

# Python fails to start on a file that Wine did not open, so it gets a pipe. Wine's own programs would outlast
# their screen and spoil the next run, so this prefix's server is ended.
THROUGH_A_PIPE = """
{ wine "$@" </dev/null 2>&1; status=$?; wineserver --kill; exit $status; } | cat
"""


def run(arguments):
    install()
    locked_wheels(SITE, "windows")
    adapt(PYTHON_FOLDER)
    if arguments[:1] == ["main.py"]:
        return _wine(PYTHON_FOLDER / "python.exe", *arguments, own_screen="DISPLAY" not in os.environ)
    return _wine(PYTHON_FOLDER / "python.exe", *PYTEST, "-o", "timeout=900", *arguments)


def install():
    debian_packages("wine", "wine64", "fonts-dejavu-core", "binutils-mingw-w64-x86-64", "xvfb", "xauth")
    ready = HOME / "ready"
    if not ready.exists():
        _install_python()
        set_up_windows(_wine)
        ready.touch()


def adapt(python):
    """Gives the Python in this folder what only Wine 8 needs."""
    site = python / "Lib" / "site-packages"
    (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # Wine 8 aborts in it, and Python can do without.
    (site / "wine.pth").write_text("import _winapi; vars(_winapi).pop('CopyFile2', None)\n")  # The same.
    if not (python / "ucrtbase.dll").exists():
        shutil.copy(PYTHON_FOLDER / "ucrtbase.dll", python)
    wine_libraries.supply(python, site / "PySide6", HOME / "icu")


def _install_python():
    conda_packages(PYTHON_FOLDER, f"python={PYTHON}", platform="win-64")
    conda_packages(HOME / "icu", "icu", platform="win-64")
    shutil.rmtree(PYTHON_FOLDER / "lib")  # It would hide Lib.


def set_up_windows(status_of):
    """Qt cannot find Wine's own system font, and would take whichever comes first in the alphabet."""
    height, weight = -12, 400
    font = struct.pack("<i12xi8x64s", height, weight, "DejaVu Sans".encode("utf-16-le"))  # A LOGFONTW.
    key = r"HKCU\Control Panel\Desktop\WindowMetrics"
    choose_font = ["reg", "add", key, "/f", "/v", "MessageFont", "/t", "REG_BINARY", "/d", font.hex()]
    # The virtual screen has no window manager, for which Wine would wait two seconds as each window closes.
    unmanaged = ["reg", "add", r"HKCU\Software\Wine\X11 Driver", "/f", "/v", "Managed", "/d", "N"]
    for command in (["winecfg", "-v", "win10"], choose_font, unmanaged):
        if status_of(*command):
            raise OSError(f"Wine's {command[0]} failed.")


def _wine(*command, own_screen=True):
    screen = VIRTUAL_SCREEN if own_screen else []
    return run_in(HOME, [*screen, "bash", "-o", "pipefail", "-c", THROUGH_A_PIPE, "bash", *command], **VARIABLES)
