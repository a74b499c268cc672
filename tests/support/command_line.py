"""Fixtures that run the command line."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import main
from core import user_strategies


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cellmates(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. Its first argument is split at spaces."""
    monkeypatch.chdir(tmp_path)

    def run(words, *more):
        status = main.main([*words.split(), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    yield run
    user_strategies.base = 1


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Starts a command as a process of its own, with no display. `prelude` is Python that it runs first."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    started = []

    def start(words, prelude="", **options):
        program = [main.__file__]
        if prelude:
            root = str(Path(main.__file__).parent)
            program = ["-c", f"import sys; sys.path.insert(0, {root!r})\n{prelude}\nimport main; sys.exit(main.main())"]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        started.append(subprocess.Popen([sys.executable, *program, *words.split()], cwd=tmp_path, text=True, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def finish():
    def wait(process):
        out, err = process.communicate(timeout=120)
        return Ran(process.returncode, out, err)

    return wait
