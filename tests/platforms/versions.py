"""The lowest and the newest versions that pyproject.toml allows. Neither uses uv.lock."""

from tests.platforms.installing import CACHE, conda_packages, uv
from tests.platforms.running import PYTEST, run_in

LOWEST_PYTHON = "3.11"
NEWEST_PYTHON = "3.15"


def run_lowest(arguments):
    return _run(CACHE / "lowest", LOWEST_PYTHON, "lowest-direct", arguments)


def run_newest(arguments):
    return _run(CACHE / "newest", NEWEST_PYTHON, "highest", arguments)


def _run(home, version, resolution, arguments):
    base = home / "python" / "bin" / f"python{version}"
    if not base.exists():
        conda_packages(home / "python", f"python={version}")
    uv("venv", "--clear", "--python", base, home / "venv")
    python = home / "venv" / "bin" / "python"
    install = ["pip", "install", "--no-compile-bytecode", "--python", python]
    uv(*install, "--resolution", resolution, "--editable", ".")
    uv(*install, "--group", "dev")
    print(uv("pip", "freeze", "--python", python), flush=True)
    return run_in(home, [python, *PYTEST, *arguments])
