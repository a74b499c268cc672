import os
import signal
import sys
from pathlib import Path

import pytest

from core.files import lesson_file
from core.puzzles import catalog
from gui.startup.launch import OFFSCREEN
from tests.support.lesson_files import BOXES, text_of

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and signals")
SMALL = BOXES + "prisoners = 4\n"
REPORT_MODULES = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
REPORT_LESSON = """
from gui.startup import process_settings
from PySide6.QtWidgets import QApplication
def report():
    (window,) = [one for one in QApplication.topLevelWidgets() if hasattr(one, "lessons")]
    print(window.lessons.page.player.lesson.title, flush=True)
    process_settings.end_process(0)
process_settings.keep_what_exists = report
"""


@pytest.fixture
def with_code(tmp_path):
    """Gives the file that exists once the lesson's strategy has run."""
    ran = tmp_path / "ran"
    (tmp_path / "mine.py").write_text(f"open({str(ran)!r}, 'w').close()\ndef strategy(prisoner, boxes):\n    boxes[0]")
    (tmp_path / "l.toml").write_text(text_of(SMALL + 'strategies = ["mine.py"]'))
    return ran


def test_each_listed_lesson_prints_its_finished_steps(cellmates):
    assert cellmates("list --json").json["lessons"] == list(catalog.LESSONS)
    assert "cellmates lesson NAME" in cellmates("list").out
    for key in catalog.LESSONS:
        printed = cellmates(f"lesson {key.upper()} --json").json
        assert (printed["title"], len(printed["steps"])) == (
            lesson_file.built_in(key).title,
            len(lesson_file.built_in(key).steps),
        )
        assert all(step["title"] and step["text"] and "{" not in step["text"] for step in printed["steps"])


def test_json_needs_no_qt_and_runs_no_file(launch, finish, with_code):
    ran = finish(launch("lesson l.toml --json", REPORT_MODULES))
    assert ran.status == 0 and len(ran.json["steps"]) == 1
    assert "core.cli.lesson" in ran.err and "PySide6" not in ran.err and not with_code.exists()


def test_other_commands_load_nothing_of_lessons(launch, finish):
    assert "lesson" not in finish(launch("show spy", REPORT_MODULES)).err


@pytest.mark.parametrize(
    ("words", "title"), [("lesson hats", "The seven hats"), ("lesson l.toml", "Mine"), ("l.toml", "Mine")]
)
def test_it_opens_in_the_window(launch, finish, monkeypatch, tmp_path, words, title):
    monkeypatch.setenv("QT_QPA_PLATFORM", OFFSCREEN)
    (tmp_path / "l.toml").write_text(text_of(SMALL, head='title = "Mine"\n'))
    assert finish(launch(words, REPORT_LESSON)).out == f"{title}\n"


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        *((f"{name} l.toml", "cellmates lesson l.toml") for name in ("simulate", "show", "prove", "sweep")),
        ("lesson e.toml --json", "cellmates simulate e.toml"),
        ("lesson spy", "cellmates simulate spy"),
        ("lesson", "boxes, shuffles, hats"),
        ("lesson boxs", "Did you mean 'boxes'?"),
        ("lesson gone.toml", "Cannot read gone.toml"),
        ("lesson mine.py", "is a strategy file"),
        ("lesson bad.toml --json", "step 2"),
        ("bad.toml", "step 2"),
        ("lesson boxes --trials 5", "no option '--trials'"),
        ("lesson boxes --run-files", "goes with --pdf"),
        ("lesson boxes --html boxes.pdf", "ends in .html"),
        ("lesson l.toml --html gone/l.html --run-files", "there is no folder"),
        ("lesson l.toml --html l.html", "add --run-files"),
        ("lesson l.toml --pdf l.toml", "ends in .pdf"),
        ("lesson l.toml --pdf gone/s.pdf --run-files", "there is no folder"),
        ("lesson l.toml --pdf s.pdf --json", "add --run-files"),
    ],
)
def test_a_refusal_says_what_to_type(cellmates, with_code, words, advice):
    Path("e.toml").write_text(BOXES)
    Path("bad.toml").write_text(text_of(BOXES, "prisoners = 0"))
    ran = cellmates(words)
    assert (ran.status, ran.out) == (2, "") and advice in ran.err
    assert not with_code.exists() and not Path("s.pdf").exists()


def test_slides_and_json_together_with_no_display(launch, finish, with_code, tmp_path):
    ran = finish(launch("lesson l.toml --pdf s.pdf --json --run-files"))
    assert (ran.status, ran.err, len(ran.json["steps"])) == (0, "", 1)
    assert with_code.exists() and (tmp_path / "s.pdf").read_bytes().startswith(b"%PDF")


def test_a_strategy_that_fails_names_its_step_and_leaves_no_file(cellmates, qapp):
    Path("mine.py").write_text("def strategy(prisoner, boxes):\n    1 / 0")
    Path("l.toml").write_text(text_of(SMALL, 'strategies = ["mine.py"]'))
    ran = cellmates("lesson l.toml --pdf s.pdf --run-files")
    assert ran.status == 2 and "step 2" in ran.err and "line 2" in ran.err and not Path("s.pdf").exists()


@pytest.fixture
def terminal():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))

    def wait_for(words):
        seen = b""
        while words not in seen:
            seen += os.read(ours, 1000)

    yield ours, theirs, wait_for
    os.close(ours)
    os.close(theirs)


@posix
@pytest.mark.parametrize(("answer", "agreed"), [(b"y\n", True), (b"\n", False)])
def test_a_terminal_is_asked_before_a_file_is_run(launch, finish, terminal, with_code, tmp_path, answer, agreed):
    ours, theirs, wait_for = terminal
    process = launch("lesson l.toml --pdf s.pdf", stdin=theirs, stderr=theirs)
    wait_for(b"[y/N]")
    assert not with_code.exists()
    os.write(ours, answer)
    assert finish(process).status == (0 if agreed else 2)
    assert with_code.exists() == (tmp_path / "s.pdf").exists() == agreed


@posix
def test_ctrl_c_at_the_progress_bar_leaves_the_old_file(launch, finish, terminal, tmp_path):
    _ours, theirs, wait_for = terminal
    (tmp_path / "l.toml").write_text(text_of(SMALL, 'show = "convergence"\ntrials = 1e12'))
    (tmp_path / "s.pdf").write_text("old")
    process = launch("lesson l.toml --pdf s.pdf", stderr=theirs)
    wait_for(b"50%")
    process.send_signal(signal.SIGINT)
    assert finish(process).status == 130
    assert (tmp_path / "s.pdf").read_text() == "old" and not list(tmp_path.glob(".cellmates*"))
