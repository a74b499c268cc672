"""Installs the .deb in a bare Debian with no Python and no network, uses it as a student would, and removes it."""

import contextlib
import os
import shlex
import shutil
import subprocess
import time

from PIL import Image, ImageGrab

from tests.platforms.installing import CACHE, debian_packages, output_of

BARE = CACHE / "deb" / "bare"  # Debian, and the libraries that the package depends on.
SYSTEM = CACHE / "deb" / "system"  # A copy, made for each check.
HOME = SYSTEM / "home" / "student"
SOCKETS = "/tmp/.X11-unix"
PATIENCE = 300  # Seconds.

# The mounts and the processes end with the command.
ENTER = f"""
mount -t proc proc "$0/proc" && mount -t tmpfs shm "$0/dev/shm" && mount --bind {SOCKETS} "$0{SOCKETS}" &&
exec chroot "$0" "$@"
"""

STRATEGY = """\
import bz2, ctypes, decimal, lzma, sqlite3, ssl, statistics, sys, tkinter, unittest, uuid, zoneinfo
from core import follow

assert sys.flags.hash_randomization == 0
assert sqlite3.connect(":memory:").execute("select 1").fetchone() == (statistics.mean([0, 2]),)
assert ssl.create_default_context().get_ca_certs()
assert zoneinfo.ZoneInfo("Europe/London")


def strategy(prisoner, boxes):
    follow(prisoner, boxes)
"""

NEIGHBOUR = """\
def follow(prisoner, boxes):
    box = prisoner
    while boxes[box] != prisoner:
        box = boxes[box]
"""


def check(package, prefix):
    if os.geteuid():
        raise OSError("Only root can check it, since that needs chroot.")
    debian_packages("debootstrap", "xvfb", "xdotool")
    _make_system(output_of("dpkg-deb", "--field", package, "Depends").strip())
    shutil.copy(package, SYSTEM / "tmp")
    before = _files()
    _run(f"dpkg --install /tmp/{package.name}", user="root")
    _run(f"! touch {prefix}/written 2>/dev/null")
    for step in (_has_its_libraries, _reuses_kernels, _exports, _plays_a_file, _solves, _opens_the_window):
        print(f"It{step.__name__.replace('_', ' ')}...", flush=True)
        step()
    _run("cellmates simulate boxes --trials 100", user="root")  # Root's kernels go among the installed files.
    _run("dpkg --remove cellmates", user="root")
    _expect(_files() == before, f"Removing it left or took {sorted(_files() ^ before)[:10]}")
    print(f"Look at window.png, plot.png and lesson.html in {HOME}")


def _make_system(depends):
    ready = BARE / "ready"
    if not ready.exists() or ready.read_text() != depends:
        shutil.rmtree(BARE, ignore_errors=True)
        BARE.mkdir(parents=True)
        output_of("unshare", "--mount", "debootstrap", "--variant=minbase", "bookworm", BARE)  # Leaving no mount.
        apt = ["chroot", BARE, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        output_of(*apt, "satisfy", "--no-install-recommends", depends)
        output_of("chroot", BARE, "useradd", "--create-home", "student")
        ready.write_text(depends)
    shutil.rmtree(SYSTEM, ignore_errors=True)
    output_of("cp", "--archive", BARE, SYSTEM)
    for folder in (SOCKETS, f"{SYSTEM}{SOCKETS}"):
        output_of("mkdir", "--parents", "--mode=1777", folder)
    _expect(not list(SYSTEM.glob("usr/bin/python*")), "The bare system has a Python.")
    # As if the student had set up another Python, which Cellmates must ignore.
    (HOME / "other").mkdir()
    (HOME / "other" / "numpy.py").write_text("raise SystemExit('PYTHONPATH was used.')\n")


def _files():
    return {path.relative_to(SYSTEM) for top in ("etc", "opt", "usr") for path in (SYSTEM / top).rglob("*")}


def _command(script, user="student"):
    home = "/root" if user == "root" else f"/home/{user}"
    variables = [f"HOME={home}", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8"]
    variables += [f"PYTHONPATH={home}/other", f"PYTHONHOME={home}/other"]
    apart = ["unshare", "--mount", "--net", "--pid", "--kill-child", "sh", "-c", ENTER, SYSTEM]
    as_user = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
    return [*apart, *as_user, "env", "--ignore-environment", f"--chdir={home}", *variables, "sh", "-c", script]


def _run(script, user="student"):
    done = subprocess.run(_command(script, user), capture_output=True, text=True, timeout=PATIENCE)
    _expect(done.returncode == 0, f"`{script}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def _expect(holds, complaint):
    if not holds:
        raise AssertionError(complaint)


# The steps.


def _has_its_libraries():
    """Looks at all of Qt's plugins, since each desktop loads its own. Qt does without GTK's where there is no GTK."""
    links = _run("dpkg --listfiles cellmates | grep 'PySide6/.*[.]so$' | grep -v gtk3 | xargs ldd")
    missing = {line.split()[0] for line in links.splitlines() if "not found" in line}
    _expect(not missing, f"It does not depend on {sorted(missing)}")


def _reuses_kernels():
    simulate = "NUMBA_DEBUG_CACHE=1 cellmates simulate boxes --seed 7"
    first, second = _run(simulate), _run(simulate)
    _expect("data saved to '/home/student/" in first, f"No kernel was cached:\n{first}")
    _expect("data loaded" in second and "data saved" not in second, f"The cache was not reused:\n{second}")


def _exports():
    _run("cellmates simulate boxes --strategy loop --strategy random --seed 7 --plot plot.png")
    with Image.open(HOME / "plot.png") as plot:
        _expect(len(set(plot.convert("L").tobytes())) > 100, "The plot is blank.")
    _run("cellmates show boxes --seed 7 --picture cycles.pdf")
    _expect((HOME / "cycles.pdf").read_bytes().startswith(b"%PDF"), "The picture is not a PDF.")
    _run("cellmates lesson boxes --html lesson.html")
    _expect("</html>" in (HOME / "lesson.html").read_text(encoding="utf-8"), "The web page is not whole.")


def _plays_a_file():
    (HOME / "mine.py").write_text(STRATEGY)
    (HOME / "core.py").write_text(NEIGHBOUR)
    verdict = _run("cellmates prove boxes --prisoners 6 --strategy mine.py")
    _expect("276 of 720" in verdict, verdict)


def _solves():
    verdict = _run("cellmates solve hats --prisoners 4 --colours 3 --sees ring")
    _expect("81 of 81" in verdict, verdict)


def _opens_the_window():
    """Starts it as its menu entry does, presses Run, and quits."""
    entry = (SYSTEM / "usr/share/applications/cellmates.desktop").read_text()
    (start,) = [line.removeprefix("Exec=").removesuffix("%f") for line in entry.splitlines() if line[:5] == "Exec="]
    with _screen() as display, _started(_command(f"DISPLAY={display} {start}"), stderr=subprocess.PIPE) as app:

        def xdotool(words):
            output_of("xdotool", *shlex.split(words), env=os.environ | {"DISPLAY": display}, timeout=60)

        xdotool("search --sync --onlyvisible --class Cellmates windowfocus --sync")
        time.sleep(3)
        xdotool("key ctrl+r")
        time.sleep(15)
        ImageGrab.grab(xdisplay=display).save(HOME / "window.png")
        xdotool("key ctrl+q")
        errors = app.communicate(timeout=60)[1]
    _expect(app.returncode == 0 and "Traceback" not in errors, f"The window ended with {app.returncode}:\n{errors}")


@contextlib.contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]  # It prints the first number that is free.
    with _started(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()  # So that it removes its socket.
        server.wait()


@contextlib.contextmanager
def _started(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()
