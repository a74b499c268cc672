"""What only a real process shows: signals, broken streams, encodings and imports."""

import os
import signal
import subprocess
import sys

import pytest

from core.cli.console import printable
from core.files import experiment_file
from gui.startup.launch import OFFSCREEN

posix = pytest.mark.skipif(os.name != "posix", reason="Needs signals and terminals.")
linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
windows = pytest.mark.skipif(os.name != "nt", reason="Other systems say how their output is read.")

# Says on standard error when the run has reported its progress a second time.
ANNOUNCE = """
import contextlib, core.cli.console
@contextlib.contextmanager
def progress(*_):
    calls = []
    yield lambda done: calls.append(done) or len(calls) != 2 or print("playing", file=sys.stderr, flush=True)
core.cli.console.Console.progress = progress
"""


# Presses Ctrl-C as a module is imported. Like some libraries, it then makes another error of KeyboardInterrupt.
PRESS_ON_IMPORT = """
import signal
def press(event, details):
    if event == "import" and details[0] == {module!r}:
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:
            raise ImportError("initialisation failed") from error
sys.addaudithook(press)
"""


@pytest.mark.parametrize(
    ("words", "module"),
    [
        ("list", "numpy"),
        ("simulate hats --trials 1e12", "core.cli.flags"),
        ("simulate hats --trials 1e12", "numba"),
        ("simulate hats --trials 1e12 --plot p.png", "shiboken6"),
        ("", "shiboken6"),
        ("", "pyqtgraph"),
    ],
)
def test_ctrl_c_during_start_up_prints_no_traceback(launch, finish, monkeypatch, words, module):
    monkeypatch.setenv("QT_QPA_PLATFORM", OFFSCREEN)
    ran = finish(launch(words, PRESS_ON_IMPORT.format(module=module)))
    assert ran.status == 130
    assert ran.err in ("", "cellmates: Interrupted.\n")


@pytest.fixture
def interrupted(launch, finish):
    def run(words, notes=0):
        process = launch(words, ANNOUNCE)
        assert process.stderr.readline() == "playing\n"
        process.send_signal(signal.SIGINT)
        ran = finish(process)
        assert (ran.status, ran.err.splitlines()[notes:]) == (130, ["cellmates: Interrupted."])
        return ran

    return run


@posix
def test_ctrl_c_reports_and_saves_the_trials_so_far(interrupted, cellmates):
    stopped = interrupted("simulate hats --trials 1e12 --json --save e.toml", notes=1).json
    assert not stopped["complete"] and 0 < stopped["results"][0]["trials"] == experiment_file.read("e.toml").trials
    assert cellmates("simulate e.toml --json").json["results"] == stopped["results"]


@posix
def test_ctrl_c_leaves_a_file_its_goal(interrupted, tmp_path):
    (tmp_path / "t.toml").write_text('puzzle = "hats"\ntrials = 1e12\n')
    assert "keeps its goal" in interrupted("simulate t.toml --save t.toml", notes=1).err
    assert experiment_file.read(tmp_path / "t.toml").trials == 10**12


@posix
def test_an_interrupted_check_proves_nothing(interrupted):
    stopped = interrupted("prove hats --prisoners 9 --colours 10 --json").json
    assert (stopped["complete"], stopped["probability"], stopped["fewest"]) == (False, None, None)


@posix
def test_an_interrupted_sweep_keeps_its_points(interrupted):
    assert "of 999 points." in interrupted("sweep hats --vary prisoners=2:1000 --trials 1e6").out


@posix
def test_progress_is_shown_on_a_terminal(launch):
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    process, seen = launch("simulate hats --trials 1e12", stderr=theirs), b""
    os.close(theirs)
    while b"trials/s" not in seen:
        seen += os.read(ours, 1000)
    process.send_signal(signal.SIGINT)
    assert "Stopped after" in process.communicate()[0]
    os.close(ours)


def test_a_closed_pipe_is_quiet_and_files_are_still_written(launch, finish, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    ran = finish(launch("show hats --save e.toml", stdout=writing))
    os.close(writing)
    assert (ran.status, ran.err) == (141, "") and (tmp_path / "e.toml").exists()


@linux
def test_a_full_disk_under_standard_output(launch, finish):
    with open("/dev/full", "w") as full:
        ran = finish(launch("list", stdout=full))
    assert (ran.status, ran.err) == (2, "cellmates: Cannot write to standard output: No space left on device.\n")


@linux
def test_a_full_disk_under_one_file_loses_nothing_else(cellmates):
    ran = cellmates("simulate hats --trials 5 --json --save /dev/full --csv t.csv")
    assert ran.status == 2 and "No space left" in ran.err
    assert ran.json["results"][0]["wins"] == 5 and os.path.exists("t.csv")


def test_results_may_be_sent_to_the_null_device(cellmates):
    ran = cellmates("simulate hats --trials 5 --csv", os.devnull)
    assert (ran.status, ran.err) == (0, "")


@windows
def test_redirected_output_has_plain_symbols_and_keeps_a_title(launch, finish):
    ran = finish(launch("simulate boxes --strategy random --trials 5 --title Café帽", encoding="utf-8"))
    assert "7.9 x 10^-31" in ran.out and "Café帽" in ran.out


def test_an_ascii_standard_output(launch, finish, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    ran = finish(launch("list"))
    assert (ran.status, ran.err) == (0, "") and "1 - ln 2" in ran.out


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("ascii", "7.9 x 10^-31 Cafe ? ?[0m"),
        ("cp1252", "7.9 × 10^-31 Café ? ?[0m"),
        ("utf-8", "7.9 × 10⁻³¹ Café 帽 ?[0m"),
    ],
)
def test_text_fits_any_encoding(encoding, shown):
    assert printable("7.9 × 10⁻³¹ Café 帽 \x1b[0m", encoding) == shown


def test_numbers_need_no_qt_and_pictures_say_that_they_do(launch, finish):
    without = "sys.modules['PySide6'] = sys.modules['tqdm'] = None"
    ran = finish(launch("simulate hats --csv t.csv --save e.toml", without))
    assert (ran.status, ran.err) == (0, "")
    ran = finish(launch("simulate hats --trials 1e12 --plot p.png", without))
    assert ran.status == 2 and "Qt cannot start" in ran.err


def test_the_window_is_not_kept_waiting_by_numba_or_tqdm(launch, finish):
    stand_in = "import gui.startup.launch as q; q.open_window = lambda *_: 5 + len({'numba', 'tqdm'} & {*sys.modules})"
    assert finish(launch("spy", stand_in)).status == 5


@posix
def test_a_closed_standard_error_does_not_spoil_the_results(launch, finish):
    process = launch("show boxes --deal 2,1 --json", stderr=subprocess.DEVNULL, preexec_fn=lambda: os.close(2))
    assert finish(process).json["deal"] == [1, 0]


def test_a_plot_is_drawn_with_no_display(launch, finish, tmp_path):
    assert finish(launch("simulate hats --plot p.png")).status == 0
    assert int.from_bytes((tmp_path / "p.png").read_bytes()[16:20]) >= 1600


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_with_no_display_the_window_points_to_simulate(launch, finish):
    ran = finish(launch(""))
    assert ran.status == 2 and "display" in ran.err and "simulate" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="Caps memory as Linux does.")
def test_the_largest_games_fit_in_a_gigabyte(launch, finish):
    largest = [
        "simulate boxes --prisoners 100000 --swaps 1e6 --strategy loop,relabelled-loop --trials 50 --threads 2",
        "simulate boxes --prisoners 10000 --strategy random,halves,timing,relay --trials 2 --threads 2",
        "simulate hats --prisoners 1000 --trials 50000 --threads 2",
        "simulate line --prisoners 1000 --colours 1000 --mistakes 0.5 --trials 50000 --threads 2",
    ]
    prelude = (
        "import os, resource; os.environ['OPENBLAS_NUM_THREADS'] = '1'\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))\n"
        f"import main; assert not any(main.main(words.split()) for words in {largest})"
    )
    assert finish(launch("show boxes --prisoners 100000", prelude)).status == 0
