"""What every package holds: a whole Python, the locked wheels, the app, their licences and an icon."""

import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image

from tests.packages import notices, qt_parts
from tests.platforms.installing import PYTHON, output_of, uv
from tests.support import ROOT

DIST = ROOT / "dist"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = PROJECT["version"]
ICON_SIZES = [16, 24, 32, 48, 64, 128, 256]

ONLY_FOR_DEVELOPERS = ["*/**/tests", "*/**/include", "**/*.h", "**/*.a", "**/*.lib", "pyqtgraph/examples"]
OF_THIS_MACHINE = ["bin", ".lock", "*.dist-info/direct_url.json", "*.dist-info/uv_cache.json"]

DRAW_ICON = """
import sys
from PySide6.QtWidgets import QApplication
from gui.shell.about import icon
application = QApplication(["icon", "-platform", "offscreen"])
icon().pixmap(256).save(sys.argv[1])
"""


def fill(python, site, platform, licences):
    """Makes a fresh conda-forge Python into the app, with `site` as its site-packages. `platform` is as uv names it."""
    remove(site, "*")  # pip and setuptools.
    _install_wheels(site, platform)
    notices.gather(python, site, licences)
    qt_parts.leave_out_unused(site / "PySide6")
    remove(site, *ONLY_FOR_DEVELOPERS, *OF_THIS_MACHINE)
    remove(python, "conda-meta", "include", "**/__pycache__")  # The first and last name this machine's folders.


def _install_wheels(site, platform):
    target = ["--target", site, "--python-platform", platform, "--python-version", PYTHON]
    install = ["pip", "install", "--no-build", "--no-deps", "--no-compile-bytecode", "--link-mode=copy", *target]
    requirements = uv("export", "--frozen", "--no-dev", "--no-emit-project")
    uv(*install, "--require-hashes", "--requirement", "-", input=requirements)
    with tempfile.TemporaryDirectory() as scratch:
        uv("build", "--wheel", "--out-dir", scratch)
        uv(*install, *Path(scratch).glob("*.whl"))


def remove(folder, *patterns):
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def write_icons(folder):
    """Writes the window's icon as cellmates.ico, and as 16.png, 24.png and so on."""
    folder.mkdir(parents=True, exist_ok=True)
    output_of(sys.executable, "-c", DRAW_ICON, folder / "256.png")
    icon = Image.open(folder / "256.png").convert("RGBA")
    icon.save(folder / "cellmates.ico", sizes=[(size, size) for size in ICON_SIZES])
    for size in ICON_SIZES:
        icon.resize((size, size), Image.Resampling.LANCZOS).save(folder / f"{size}.png")


def size_of(folder):
    """The bytes in its files."""
    return sum(Path(parent, name).lstat().st_size for parent, _, names in os.walk(folder) for name in names)


def report_sizes(package, installed):
    print(f"{package}: {package.stat().st_size / 1e6:.0f} MB, and {size_of(installed) / 1e6:.0f} MB once installed")
