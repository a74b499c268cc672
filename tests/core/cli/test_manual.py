"""The manual's examples work, and it names every flag and key."""

import re
import shlex
from pathlib import Path

import pytest

from core.cli.flags import SUBCOMMANDS
from core.experiments.lessons.facts import FACTS
from core.files import experiment_file, lesson_file
from core.files.keys import EXPERIMENT_KEYS, LESSON_KEYS, STEP_KEYS
from tests.support import ROOT

DOCS = ROOT / "docs"
COMMANDS, FILES, FIGURES, WHAT_IF = (
    (DOCS / f"{name}.md").read_text("utf-8") for name in ("command-line", "experiment-files", "figures", "what-if")
)
BEGINNINGS = {
    ".png": b"\x89PNG",
    ".svg": b"<?xml",
    ".pdf": b"%PDF",
    ".gif": b"GIF89a",
    ".csv": b"title,",
    ".toml": b"format = 1",
}


@pytest.mark.parametrize(
    "line", "".join(re.findall(r"```sh\n(.*?)```", COMMANDS + FIGURES + WHAT_IF, re.DOTALL)).splitlines()
)
def test_a_command_runs_and_writes_its_file(cellmates, line):
    words = shlex.split(line)[1:]
    assert cellmates("", *words).status == 0
    if beginning := BEGINNINGS.get(Path(words[-1]).suffix):
        assert Path(words[-1]).read_bytes().startswith(beginning)


def test_the_files_are_read():
    lazy, swept = map(experiment_file.loads, re.findall(r"```toml\n(.*?)```", FILES, re.DOTALL))
    assert (lazy.rules.swaps, str(swept.sweep), swept.sweep_trials) == (3, "colours=2:20:2", 5000)


def test_the_lesson_is_read_and_no_key_or_figure_is_left_out():
    manual = (DOCS / "lessons.md").read_text("utf-8")
    lesson = lesson_file.loads(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert [step.experiment.key for step in lesson.steps] == ["boxes", "boxes", "hats"]
    assert lesson.steps[1].finished.text == "Following the slips wins 33.1% of the time."
    assert [name for name in (*LESSON_KEYS, *STEP_KEYS, *FACTS) if not re.search(f"`{name}[` ]", manual)] == []


def test_nothing_is_left_out(cellmates):
    flags = {flag for name in SUBCOMMANDS for flag in re.findall(r"--[a-z-]+", cellmates(f"{name} --help").out)}
    assert flags <= set(re.findall(r"--[a-z-]+", COMMANDS))
    assert [key for key in EXPERIMENT_KEYS if f"`{key}`" not in FILES and f"[{key}]" not in FILES] == []
