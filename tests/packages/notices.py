"""Gathering the licence notices of all that a package carries."""

import importlib.metadata
import json
import re
import shutil
from pathlib import Path

from ziafont import Font

COMMON_LICENCES = Path("/usr/share/common-licenses")
NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/", re.IGNORECASE)

INTRODUCTION = """\
Cellmates carries the software listed below. Each one's notices are in the folder of its name.

Qt, PySide6 and Shiboken are used under the GNU Lesser General Public License, version 3: see LGPL-3.txt, and GPL-3.txt,
which it adds to. They are unchanged shared libraries, which you may replace with your own in site-packages/PySide6 and
site-packages/shiboken6. Their source is at https://code.qt.io. Their sboms folders list what Qt itself includes.

"""


def gather(python, site, folder):
    """Fills the folder with a README.txt that lists every library, and a folder of notices for each."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("LGPL-3", "GPL-3"):  # Qt's wheels come without them.
        shutil.copy(COMMON_LICENCES / name, folder / f"{name}.txt")
    lines = [*_of_python(python, folder), *_of_wheels(site, folder), *_of_fonts(site, folder)]
    (folder / "README.txt").write_text(INTRODUCTION + "".join(sorted(lines, key=str.lower)), encoding="utf-8")


def _of_python(python, folder):
    for record in python.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if any(".dist-info/" in name for name in package["files"]):
            continue  # pip and its like are left out.
        texts = Path(package["link"]["source"], "info", "licenses")
        if texts.exists():
            shutil.copytree(texts, folder / package["name"], dirs_exist_ok=True)
        for name in package["files"]:
            if name.startswith("share/licenses/"):
                _write(folder / package["name"] / Path(name).name, (python / name).read_bytes())
        yield f"{package['name']} {package['version']}: {package.get('license', 'see its folder')}\n"


def _of_wheels(site, folder):
    for wheel in importlib.metadata.distributions(path=[str(site)]):
        if wheel.name == "cellmates":
            continue
        for file in wheel.files:
            if NOTICE.search(file.as_posix()) and file.suffix != ".py":
                _write(folder.joinpath(wheel.name, *file.parts[1:]), file.read_binary())
        facts = wheel.metadata
        credits = [f"{key}: {facts[key]}\n" for key in ("Name", "Author", "Author-email", "License") if key in facts]
        _write(folder / wheel.name / "CREDITS.txt", "".join(credits).encode())
        licence = facts.get("License-Expression") or facts.get("License") or "see its folder"
        yield f"{wheel.name} {wheel.version}: {licence.splitlines()[0]}\n"


def _of_fonts(site, folder):
    """A font's notice is inside it."""
    for path in site.glob("*/fonts/*.ttf"):
        names = Font(path).info.names
        _write(folder / path.stem / "LICENSE.txt", f"{names.copyright}\n\n{names.license}\n".encode())
        yield f"{path.stem}, a font: see its folder\n"


def _write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
