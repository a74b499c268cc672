"""The manual's examples work, and it names every flag and key."""

import re
import shlex
from pathlib import Path

import pytest

from core.cli.flags import SUBCOMMANDS
from core.files import experiment_file
from tests.support import ROOT

DOCS = ROOT / "docs"
COMMANDS, FILES = ((DOCS / name).read_text("utf-8") for name in ("command-line.md", "experiment-files.md"))
BEGINNINGS = {".png": b"\x89PNG", ".svg": b"<?xml", ".pdf": b"%PDF", ".csv": b"title,", ".toml": b"format = 1"}


@pytest.mark.parametrize("line", re.search(r"```sh\n(.*?)```", COMMANDS, re.DOTALL)[1].splitlines())
def test_a_command_runs_and_writes_its_file(cellmates, line):
    words = shlex.split(line)[1:]
    assert cellmates("", *words).status == 0
    if beginning := BEGINNINGS.get(Path(words[-1]).suffix):
        assert Path(words[-1]).read_bytes().startswith(beginning)


def test_the_files_are_read():
    lazy, swept = map(experiment_file.loads, re.findall(r"```toml\n(.*?)```", FILES, re.DOTALL))
    assert (lazy.rules.swaps, str(swept.sweep), swept.sweep_trials) == (3, "colours=2:20:2", 5000)


def test_nothing_is_left_out(cellmates):
    flags = {flag for name in SUBCOMMANDS for flag in re.findall(r"--[a-z-]+", cellmates(f"{name} --help").out)}
    assert flags <= set(re.findall(r"--[a-z-]+", COMMANDS))
    assert [key for key in experiment_file.KEYS if f"`{key}`" not in FILES and f"[{key}]" not in FILES] == []
