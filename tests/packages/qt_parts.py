"""Leaving out the parts of Qt that the app never loads."""

import re
import shutil
import sys

from tests.platforms.installing import debian_packages, output_of

# Qt chooses its plugins as it runs, so no file names them. These serve a desktop: its screen, look and keyboard.
PLUGINS = [
    "platforms/*qwindows.*",
    "platforms/*qxcb.*",
    "platforms/*qwayland.*",
    "platforms/*qoffscreen.*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell.*",
    "platformthemes/*",
    "styles/*",
    "platforminputcontexts/*platforminputcontext*",
    "imageformats/*qjpeg.*",  # For a picture in a PDF or on the clipboard.
    "imageformats/*qsvg.*",
    "iconengines/*",
]

LIST_MODULES = """
import importlib, pathlib, sys
for source in sorted(pathlib.Path("gui").rglob("*.py")):
    importlib.import_module(".".join(source.with_suffix("").parts).removesuffix(".__init__"))
print(*(name.removeprefix("PySide6.") for name in sys.modules if name.startswith("PySide6.Qt")))
"""


def leave_out_unused(pyside):
    """Keeps the modules that the app imports, a desktop's plugins, and whatever those link to."""
    debian_packages("binutils")
    modules = output_of(sys.executable, "-c", LIST_MODULES).split()
    wanted = [path for name in modules for kind in ("abi3.so", "*pyd") for path in pyside.glob(f"{name}.{kind}")]
    wanted += [path for pattern in PLUGINS for path in pyside.glob(f"**/plugins/{pattern}")]
    kept = _with_their_libraries(wanted, pyside) | {*pyside.glob("*.py"), *pyside.glob("support/**/*.py")}
    folders = {folder for path in kept for folder in path.parents}
    for path in sorted(pyside.rglob("*"), reverse=True):
        if path.is_dir() and path not in folders:
            shutil.rmtree(path)
        elif path.is_file() and path not in kept:
            path.unlink()


def _with_their_libraries(binaries, folder):
    by_name = {path.name.lower(): path for path in folder.rglob("*")}
    found = set()
    waiting = set(binaries)
    while waiting:
        found |= waiting
        names = {name.lower() for binary in waiting for name in libraries_of(binary)}
        waiting = {by_name[name] for name in names if name in by_name} - found
    return found


def libraries_of(binary):
    """The names of the libraries that a Linux or Windows binary links to."""
    return re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", output_of("objdump", "--private-headers", binary))
