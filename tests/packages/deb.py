"""The package for Debian and Ubuntu, which puts a Python of its own in /opt/cellmates."""

import shutil
import subprocess
from pathlib import Path

from tests.packages import bundle, deb_check
from tests.platforms.installing import CACHE, PYTHON, conda_packages, debian_packages, output_of
from tests.support import ROOT

STAGE = CACHE / "deb" / "stage"
PREFIX = Path("/opt/cellmates")
PYTHON_FOLDER = STAGE / PREFIX.relative_to("/")
SITE = PYTHON_FOLDER / "lib" / f"python{PYTHON}" / "site-packages"
LICENCES = PYTHON_FOLDER / "licences"
GLIBC = "2.34"

# What Qt links to, and every desktop has. fontconfig brings a font.
DEPENDS = (
    f"libc6 (>= {GLIBC}), libstdc++6, libgl1, libegl1, libglib2.0-0, libdbus-1-3, libfontconfig1, libx11-xcb1, "
    "libxkbcommon-x11-0, libxcb-randr0, libxcb-render0, libxcb-shape0, libxcb-shm0, libxcb-sync1, libxcb-xfixes0, "
    "libwayland-cursor0"
)
# Qt links to these too, but a desktop without Qt programs may lack them, and would need the network.
CARRIED = ["libxcb-cursor0", "libxcb-icccm4", "libxcb-image0", "libxcb-keysyms1", "libxcb-render-util0", "libxcb-util1"]

ONLY_FOR_BUILDING = [
    "compiler_compat",
    "etc",
    "x86_64-conda-linux-gnu",
    "conda-meta/ld_impl*",  # The linker goes, so it needs no notice.
    "lib/*.a",
    "lib/cmake",
    "lib/pkgconfig",
    "lib/libpython*",  # The interpreter has it built in.
    "share/doc",
    "share/info",
    "share/man",
]

# -I ignores PYTHONPATH, PYTHONHOME and the user's own packages.
COMMAND = f"""\
#!/bin/sh
exec {PREFIX}/bin/python -I -m cellmates "$@"
"""

MENU_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name=Cellmates
Comment={bundle.PROJECT["description"]}
Exec={PREFIX}/bin/python -I -m cellmates.window %f
Icon=cellmates
Categories=Education;Math;
Keywords=puzzle;probability;prisoners;
StartupWMClass=Cellmates
"""

BEFORE_REMOVAL = f"""\
#!/bin/sh
# If root has run Cellmates, its kernels were cached beside the code.
find {PREFIX} -name '*.nb[ic]' -delete
"""

CONTROL = """\
Package: cellmates
Version: {version}
Architecture: amd64
Maintainer: The Cellmates maintainers <maintainers@cellmates.invalid>
Installed-Size: {kibibytes}
Depends: {depends}
Section: education
Priority: optional
Description: {description}
 A window and a command line, with a Python of their own.
"""


def build(quick):
    shutil.rmtree(STAGE, ignore_errors=True)
    _install_python()
    bundle.fill(PYTHON_FOLDER, SITE, f"x86_64-manylinux_{GLIBC.replace('.', '_')}", LICENCES)
    _carry_libraries()
    _compile()
    _add_to_desktop()
    _describe()
    _refuse_paths_of_this_machine()
    package = bundle.DIST / f"cellmates_{bundle.VERSION}_amd64.deb"
    compression = ["-Zgzip", "-z1"] if quick else ["-Zxz"]
    output_of("chmod", "-R", "u+w,go=u-w", STAGE)  # Whatever the umask.
    output_of("dpkg-deb", "--root-owner-group", *compression, "--build", STAGE, package)
    bundle.report_sizes(package, STAGE)
    return package


def check(package):
    deb_check.check(package, PREFIX)


def _install_python():
    debian_packages("binutils")
    conda_packages(PYTHON_FOLDER, f"python={PYTHON}", "--relocate-prefix", PREFIX, "--always-copy", "--no-pyc")
    bundle.remove(PYTHON_FOLDER, *ONLY_FOR_BUILDING)
    # Under Wayland a window finds its menu entry, and so its icon, by the name of its program's file.
    program = PYTHON_FOLDER / "cellmates"
    output_of("strip", "-o", program, PYTHON_FOLDER / "bin" / f"python{PYTHON}")
    bundle.remove(PYTHON_FOLDER, "bin/*")
    program.rename(PYTHON_FOLDER / "bin" / "cellmates")
    (PYTHON_FOLDER / "bin" / "python").symlink_to("cellmates")


def _carry_libraries():
    debian_packages(*CARRIED)
    for name in CARRIED:
        files = map(Path, output_of("dpkg-query", "--listfiles", name).splitlines())
        (library,) = [path for path in files if path.suffixes[-2:-1] == [".so"]]
        shutil.copy(library, SITE / "PySide6" / "Qt" / "lib")
        _write(LICENCES / name / "copyright", Path("/usr/share/doc", name, "copyright").read_text(encoding="utf-8"))
    with (LICENCES / "README.txt").open("a", encoding="utf-8") as listing:
        listing.writelines(f"{name}, from Debian: see its folder\n" for name in CARRIED)


def _compile():
    """Nobody can write there later, so without this each launch would compile everything again."""
    options = ["-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", STAGE, "-p", "/"]
    output_of(PYTHON_FOLDER / "bin" / "python", "-I", "-B", "-m", "compileall", *options, SITE.parent)


def _add_to_desktop():
    share = STAGE / "usr" / "share"
    _write(STAGE / "usr" / "bin" / "cellmates", COMMAND)
    _write(share / "applications" / "cellmates.desktop", MENU_ENTRY)
    _write(share / "doc" / "cellmates" / "copyright", f"The licence notices are in {PREFIX / LICENCES.name}.\n")
    icons = STAGE.parent / "icons"
    bundle.write_icons(icons)
    for size in bundle.ICON_SIZES:
        folder = share / "icons" / "hicolor" / f"{size}x{size}" / "apps"
        folder.mkdir(parents=True)
        shutil.copy(icons / f"{size}.png", folder / "cellmates.png")


def _describe():
    kibibytes = bundle.size_of(STAGE) // 1024
    _write(STAGE / "DEBIAN" / "control", CONTROL.format(**bundle.PROJECT, depends=DEPENDS, kibibytes=kibibytes))
    _write(STAGE / "DEBIAN" / "prerm", BEFORE_REMOVAL)


def _refuse_paths_of_this_machine():
    search = ["grep", "--recursive", "--files-with-matches", "--fixed-strings", "-e", CACHE, "-e", f"{ROOT}/", STAGE]
    if files := subprocess.run(search, stdout=subprocess.PIPE, text=True).stdout:
        raise OSError(f"These name a folder of this machine:\n{files}")


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755 if text.startswith("#!") else 0o644)
