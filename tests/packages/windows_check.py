"""Installing, using and uninstalling the Windows package under Wine."""

import contextlib
import json

from PIL import Image

from tests.packages.bundle import DIST, VERSION
from tests.packages.windows_desktop import new_desktop, wait_until
from tests.platforms import wine
from tests.platforms.installing import output_of

OBSOLETE = "obsolete.py"  # Only the older installer has it.
FOLDER = "Zoë's énigmes"  # Wine's shortcuts hold only the letters of its code page.
READ_ONLY_FOLDER = "囚犯 загадки"
APPS_ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Cellmates"
PICTURES = DIST / "windows-check"

STRATEGY = """\
import bz2, ctypes, decimal, hashlib, lzma, sqlite3, ssl, statistics, sys, tkinter, xml.parsers.expat, zoneinfo
from core import follow

assert sqlite3.connect(":memory:").execute("select 6 * 7").fetchone() == (42,)
assert tkinter.Tcl().eval("expr 6 * 7") == "42"
assert ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) and zoneinfo.ZoneInfo("Europe/Paris")
assert not sys.flags.hash_randomization

def strategy(prisoner, boxes):
    follow(statistics.median([prisoner]), boxes)
"""
NEIGHBOUR = """\
def follow(prisoner, boxes):
    box = prisoner
    while (box := boxes[box]) != prisoner:
        pass
"""


def run(installer, older_installer):
    PICTURES.mkdir(exist_ok=True)
    with new_desktop() as desktop:
        folder = desktop.drive / FOLDER
        _write_users_files(desktop, folder)
        before = set(folder.rglob("*"))
        _install(desktop, folder, installer, older_installer)
        with _adapted_to_wine(next(folder.glob("*/python.exe")).parent):
            _use_read_only(desktop, folder)  # First, while no kernel has been saved in the install.
            _use_command_line(desktop, folder)
            _use_window(desktop, folder, installer)
        _uninstall(desktop, folder, before)


def _write_users_files(desktop, folder):
    """They are in the very folder that is installed to. The user has another Python, too."""
    (folder / "python").mkdir(parents=True)
    (folder / "python" / "numpy.py").write_text("raise SystemExit('PYTHONPATH was obeyed.')")
    (folder / "mine.py").write_text(STRATEGY)
    (folder / "core.py").write_text(NEIGHBOUR)
    desktop.variables |= dict.fromkeys(["PYTHONPATH", "PYTHONHOME"], desktop.spell(folder / "python"))


def _install(desktop, folder, installer, older_installer):
    # Windows' installers take the rest of the line, and Wine would quote an argument with a space.
    desktop.output_of(older_installer, "/S", *f"/D={desktop.spell(folder)}".split())
    assert list(folder.rglob(OBSOLETE)), "The older copy was not installed."
    desktop.output_of(installer, "/S")
    assert (folder / "cellmates.exe").exists(), "It did not go where the older copy was."
    assert not list(folder.rglob(OBSOLETE)), "A file of the older copy is left."
    assert VERSION in desktop.output_of("reg", "query", APPS_ENTRY, "/v", "DisplayVersion")


@contextlib.contextmanager
def _adapted_to_wine(python):
    before = set(python.rglob("*"))
    wine.adapt(python)
    added = set(python.rglob("*")) - before
    yield
    for path in added:
        path.unlink()


def _use_read_only(desktop, folder):
    """Root may write to any folder, so the install is mounted again, read-only."""
    view = desktop.drive / READ_ONLY_FOLDER
    view.mkdir()
    output_of("mount", "--bind", "-o", "ro", folder, view)
    try:
        strategies = ["--strategy", "loop", "--strategy", desktop.spell(view / "mine.py")]
        arguments = ["simulate", "boxes", *strategies, "--trials", "500", "--json", "--plot", "figure.pdf"]
        answer = desktop.output_of(desktop.spell(view / "cellmates.exe"), *arguments, folder=desktop.drive)
    finally:
        output_of("umount", "--lazy", view)
    built_in, from_file = json.loads(answer)["results"]
    assert 100 < built_in["wins"] == from_file["wins"], answer
    assert (desktop.drive / "figure.pdf").read_bytes().startswith(b"%PDF")
    assert list(desktop.drive.glob("users/**/*.nbc")), "No kernel was saved among the user's own files."


def _use_command_line(desktop, folder):
    work = desktop.drive / "work"
    work.mkdir()

    def cellmates(*arguments):
        (prompt,) = folder.glob("*/prompt.cmd")
        line = ["cmd", "/c", "call", desktop.spell(prompt), ">NUL", "&", "cellmates", *arguments]
        return desktop.output_of(*line, folder=work)

    assert cellmates("--version").split() == ["cellmates", VERSION]

    strategies = ["--strategy", "loop", "--strategy", desktop.spell(folder / "mine.py")]
    answer = cellmates("simulate", "boxes", *strategies, "--trials", "500", "--seed", "1", "--json")
    built_in, from_file = json.loads(answer)["results"]
    assert 100 < built_in["wins"] == from_file["wins"] < 200, answer

    cellmates("simulate", "boxes", "--trials", "1e5", "--plot", "figure.png")
    figure = Image.open(work / "figure.png")
    figure.save(PICTURES / "figure.png")
    assert _is_drawn(figure), "The figure is blank."

    answer = cellmates("solve", "hats", "--prisoners", "4", "--colours", "3", "--sees", "ring", "--json")
    assert json.loads(answer)["wins"] == 3**4, answer


def _use_window(desktop, folder, installer):
    (shortcut,) = desktop.drive.glob("users/**/Start Menu/Programs/Cellmates.lnk")
    assert desktop.status_of("start", desktop.spell(shortcut)) == 0, "The shortcut does not start."
    wait_until(lambda: desktop.windows("Cellmates$") and _is_drawn(desktop.screenshot()), "the window is drawn")
    assert desktop.is_running("pythonw.exe") and not desktop.is_running("python.exe"), "It has a console."

    sources = set(folder.rglob("*.py"))
    assert desktop.status_of(installer, "/S") != 0, "It installed over a copy that was running."
    assert set(folder.rglob("*.py")) == sources, "It damaged a copy that was running."
    desktop.screenshot().save(PICTURES / "window.png")
    desktop.xdotool("windowfocus", desktop.windows("Cellmates$")[0], "key", "ctrl+q")
    wait_until(lambda: not desktop.is_running("pythonw.exe"), "the window closes")


def _is_drawn(picture):
    return picture.convert("RGB").getcolors(maxcolors=200) is None


def _uninstall(desktop, folder, before):
    saved = folder / "cellmates-files" / "saved here by mistake.toml"
    saved.touch()
    desktop.output_of(folder / "uninstall-cellmates.exe", "/S")  # It hands over to a copy of itself, and ends.
    wait_until(lambda: desktop.status_of("reg", "query", APPS_ENTRY) != 0, "the entry in Apps goes")
    after = {path for path in folder.rglob("*") if not path.is_relative_to(folder / "__pycache__")}
    assert after == before | {saved, saved.parent}, f"Left or lost: {sorted(after ^ before)[:20]}"
    assert not list(desktop.drive.glob("users/**/Cellmates*.lnk")), "A shortcut is left."
