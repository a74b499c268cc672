"""Building the Windows installer."""

import io
import json
import os
import shutil
import tempfile
import zipfile
from pathlib import Path, PureWindowsPath

from PIL import Image

from tests.packages import bundle, windows_check, windows_libraries
from tests.platforms.installing import CACHE, PYTHON, conda_packages, debian_packages, output_of

HOME = CACHE / "windows-package"
SCRIPT = Path(__file__).with_suffix(".nsi")
FILES = "cellmates-files"  # The chosen folder may hold a user's own files, so all that we put there has our name.

OF_LINUX = ["lib", "bin"]  # micromamba puts pip there, and on Windows `lib` would be `Lib`.
OF_WINDOWS_10 = ["api-ms-win-*.dll", "ucrtbase.dll", "conda-meta/ucrt-*"]
UNUSED = [
    *("*.pdb", ".mambarc", "**/vcamp140.dll", "etc", "libs", "Library", "Scripts", "Tools"),
    *("DLLs/*_test*.pyd", "Lib/test", "Lib/idlelib", "Lib/ensurepip", "tcl/tk8.6/demos"),
    "Lib/site-packages/numba/np/ufunc/tbbpool.*",  # It needs a library that numba's wheel lacks.
]

SHEBANG = f"#!<launcher_dir>\\{FILES}\\python.exe -I\r\n"
COMMAND = "import runpy; runpy.run_module('cellmates', run_name='__main__')"
PROMPT = """\
@set "PATH=%~dp0..;%PATH%"
@title Cellmates
@echo Try: cellmates simulate boxes
@echo For more: cellmates --help
"""


def build(quick):
    debian_packages("nsis")
    source = HOME / "installed"
    shutil.rmtree(source, ignore_errors=True)
    _assemble(source / FILES)
    if missing := list(windows_libraries.missing(source / FILES)):
        raise OSError("\n".join(missing))
    installer = bundle.DIST / f"Cellmates-{bundle.VERSION}-setup.exe"
    _pack(source, installer, bundle.VERSION, quick)
    bundle.report_sizes(installer, source)
    return installer


def check(installer):
    windows_check.run(installer, _older_installer())


def _assemble(python):
    conda_packages(python, f"python={PYTHON}", platform="win-64")
    _restore_tkinter(python)
    _write_command(python)
    bundle.remove(python, *OF_LINUX, *OF_WINDOWS_10)
    bundle.fill(python, python / "Lib" / "site-packages", "windows", python / "licences")
    _do_without_path(python)
    bundle.remove(python, *UNUSED)
    _compile(python / "Lib")
    bundle.write_icons(HOME / "icons")
    shutil.copy(HOME / "icons" / "cellmates.ico", python)
    (python / "prompt.cmd").write_text(PROMPT, newline="\r\n")


def _restore_tkinter(python):
    """micromamba writes this machine's path into it, which breaks it."""
    (record,) = python.glob(f"conda-meta/python-{PYTHON}*.json")
    original = Path(json.loads(record.read_text(encoding="utf-8"))["link"]["source"])
    shutil.copy(original / "DLLs" / "_tkinter.pyd", python / "DLLs")


def _write_command(python):
    """Makes cellmates.exe from pip's launcher. A batch file would act on an argument's & and %."""
    (launcher,) = python.glob("lib/*/site-packages/pip/_vendor/distlib/t64.exe")
    command = python.parent / "cellmates.exe"
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", COMMAND)
    command.write_bytes(launcher.read_bytes() + SHEBANG.encode() + script.getvalue())
    notices = python / "licences" / "distlib"
    notices.mkdir(parents=True)
    shutil.copy(launcher.with_name("LICENSE.txt"), notices)


def _do_without_path(python):
    """conda has PATH lead to Library/bin. These go beside the modules that need them, and Tcl where Python looks."""
    for library in (python / "Library" / "bin").glob("*.dll"):
        if library.name != "ucrtbase.dll" and not (python / library.name).exists():
            library.rename(python / "DLLs" / library.name)
    (python / "tcl").mkdir()
    for name in ("tcl8", "tcl8.6", "tk8.6"):
        (python / "Library" / "lib" / name).rename(python / "tcl" / name)


def _compile(folder):
    """Bytecode is the same on every system, so Linux's Python of the same version writes it."""
    compiler = HOME / "compiler" / "bin" / f"python{PYTHON}"
    if not compiler.exists():
        conda_packages(HOME / "compiler", f"python={PYTHON}")
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", folder]
    output_of(compiler, "-I", "-W", "ignore", "-m", "compileall", *options, folder)


def _pack(source, installer, version, quick):
    with tempfile.TemporaryDirectory() as scratch:
        removals, panel = Path(scratch, "removals.nsh"), Path(scratch, "panel.bmp")
        removals.write_text("\n".join(_removals(source)), encoding="utf-8")
        _draw_panel(panel)
        definitions = {
            "VERSION": version,
            "SUMMARY": bundle.PROJECT["description"],
            "SOURCE": source,
            "OUTPUT": installer,
            "PANEL": panel,
            "REMOVALS": removals,
            "DEEPEST": max(len(str(path.relative_to(source))) for path in source.rglob("*")),
            "COMPRESSOR": "zlib" if quick else "lzma",
        }
        options = [f"-D{name}={value}" for name, value in definitions.items()]
        print(output_of("makensis", "-V2", *options, SCRIPT), end="")


def _removals(source):
    """The uninstaller's lines. It names each file, and leaves a folder that holds any other."""
    for parent, _, names in os.walk(source, topdown=False):
        folder = PureWindowsPath("$INSTDIR", Path(parent).relative_to(source))
        if folder.name == "__pycache__":  # The compiled kernels join these.
            yield f'RMDir /r "{folder}"'
        else:
            yield from (f'Delete "{folder / name}"' for name in names)
            yield f'RMDir "{folder}"'


def _draw_panel(path):
    """The picture on the last page."""
    panel = Image.new("RGB", (164, 314), "white")
    icon = Image.open(HOME / "icons" / "128.png").convert("RGBA")
    panel.paste(icon, (24, 24), icon)
    panel.save(path)


def _older_installer():
    """Stands for an earlier release, with a file that this one lacks."""
    source = HOME / "older"
    (source / FILES).mkdir(parents=True, exist_ok=True)
    shutil.copy(HOME / "icons" / "cellmates.ico", source / FILES)
    (source / FILES / windows_check.OBSOLETE).touch()
    _pack(source, HOME / "older.exe", "0.0.1", quick=True)
    return HOME / "older.exe"
