"""ARM64 Linux under qemu, to see that a seed gives the same numbers on another processor."""

from tests.platforms.installing import CACHE, PYTHON, conda_packages, debian_packages, locked_wheels
from tests.platforms.running import PYTEST, run_in, with_default_tests

HOME = CACHE / "arm"
QEMU = ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu"]
QT = ["pyside6-essentials", "shiboken6"]  # Its ARM wheels need a newer glibc than Debian 12 has.


def run(arguments):
    debian_packages("qemu-user", "libc6-arm64-cross")
    python = HOME / "python" / "bin" / f"python{PYTHON}"
    if not python.exists():
        conda_packages(HOME / "python", f"python={PYTHON}", "libstdcxx", platform="linux-aarch64")
    site = HOME / "python" / "lib" / f"python{PYTHON}" / "site-packages"
    locked_wheels(site, "aarch64-manylinux_2_36", without=QT)
    options = ["-p", "no:pytest-qt", "-o", "timeout=900"]
    return run_in(
        HOME, [*QEMU, python, *PYTEST, *options, *with_default_tests(arguments, "tests/releases/test_seeds.py")]
    )
