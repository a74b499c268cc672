"""Whatever a file does, the app gets a plain message and carries on."""

import pytest

from core import user_strategies
from core.engine.runner import Runner
from core.model.errors import StrategyFault
from core.user_strategies.app import children


def failing(statement):
    """Prisoner 3, as people count, fails on line 5 whenever the first box holds slip 9."""
    return (
        "import ctypes, os, sys, time\n"
        "def strategy(prisoner, boxes):\n"
        "    boxes[1]\n"
        "    if prisoner == 2 and boxes[0] == 9:\n"
        f"        {statement}\n"
    )


@pytest.mark.parametrize(
    ("statement", "words", "line"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero", 5),
        ("raise KeyboardInterrupt", "KeyboardInterrupt", 5),
        ("raise ValueError('x' * 10**6)", "xxx...", 5),
        ("input()", "`input()` cannot be answered", 5),
        ("boxes[10]", "there is no box 10", 5),
        ("boxes[1.5]", "must be a whole number", 5),
        ("boxes[0] = 2", "cannot be changed", 5),
        ("sys.exit(0)", "sys.exit()", 5),
        ("bytes(2**62)", "ran out of memory", 5),
        ("os._exit(0)", "ended the Python process", None),
        ("ctypes.cast(1, ctypes.py_object).value", "crashed Python", 5),
        ("hoard = [b'x' * 10**7 for _ in range(30)]; time.sleep(60)", "over 200 MB of memory", 5),
        ("while True: pass", "took over 0.5 s", 5),
        ("sum(range(10**15))", "took over 0.5 s", 5),
    ],
)
def test_a_failure_names_its_place_and_keeps_the_trials_before(own, monkeypatch, statement, words, line):
    if "MB" in words:
        monkeypatch.setattr(children, "MAX_MEGABYTES", 200)
    if "took over" in words:
        monkeypatch.setattr(children, "TURN_SECONDS", 0.5)
    file = own(failing(statement))
    trial = next(number for number in range(1, 100) if file.game.deal(number)[0] == 9)
    assert trial > 1
    counted = []
    with pytest.raises(StrategyFault) as raised:
        for (tally,) in Runner(file.game, [file.strategy], 1).run(100):
            counted.append(tally.trials)
    fault = raised.value
    assert (fault.path, fault.line, fault.trial, counted[-1]) == (str(file.path), line, trial, trial - 1)
    assert str(fault).startswith(f"mine.py{f', line {line}' if line else ''}, prisoner 3, trial {trial}: ")
    assert words in str(fault)
    assert len(str(fault)) < 500


def test_the_time_limit_is_for_each_turn(own, monkeypatch):
    monkeypatch.setattr(children, "TURN_SECONDS", 1)
    assert own("import time\ndef strategy(me, boxes): time.sleep(0.13), boxes[0]").watch().successes == 1


def test_playback_fails_in_the_same_way_and_counts_from_the_base(own):
    user_strategies.base = 0
    with pytest.raises(StrategyFault, match="line 5, prisoner 2, trial 4: ZeroDivisionError"):
        own(failing("1 / 0")).watch(4, deal=tuple(range(9, -1, -1)))


@pytest.mark.parametrize(("answer", "words"), [("colours", "no colour 7"), ("'red'", "not 'red'"), ("", "missing")])
def test_an_illegal_colour_names_the_line_that_returned_it(own, answer, words):
    source = f"def strategy(prisoner, hats, colours):\n    if prisoner == 4:\n        return {answer}\n    return 0"
    fault = own(source, "hats").fault()
    assert str(fault).startswith("mine.py, line 3, prisoner 5, trial 1: ")
    assert words in str(fault)


@pytest.mark.parametrize("source", ["x = 1\ndef strategy(:", "x = 1\nreturn", "x = 1\n  y = 2"])
def test_a_syntax_error_is_found_on_loading(own, source):
    with pytest.raises(StrategyFault, match=r"mine.py, line 2: \w+Error") as raised:
        own(source)
    assert raised.value.line == 2


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("x = 1\nfrom os import no_such_name", "ImportError", 2),
        ("from no_such_library import *", "`no_such_library` cannot be imported", None),
        ("x = 1\nraise SystemExit", "sys.exit()", 2),
        ("from os import getcwd\ndef a(): pass\ndef b(): pass", "The file has: a, b.", None),
        ("", "no function `strategy`", None),
        ("strategy = 'loop'", "not a function", None),
        ("x = 1\ndef strategy(prisoner): pass", "must take (prisoner, boxes)", 2),
        ("def strategy(prisoner, hats, colours): pass", "must take (prisoner, boxes)", 1),
        ("def strategy(prisoner, boxes): yield 0", "without `yield`", 1),
    ],
)
def test_a_file_that_cannot_start(own, source, words, line):
    fault = own(source).fault()
    assert (fault.line, fault.trial) == (line, None)
    assert words in str(fault)


def test_a_file_that_never_finishes_loading(own, monkeypatch):
    monkeypatch.setattr(children, "LOAD_SECONDS", 0.3)
    assert str(own("x = 1\nwhile True: pass").fault()).startswith("mine.py, line 2, while loading: it took over")


def test_a_failure_in_a_neighbour_names_both_lines(own, tmp_path):
    (tmp_path / "helper.py").write_text("\n\ndef fail(): [][0]")
    fault = own("import helper\ndef strategy(prisoner, boxes): helper.fail()").fault()
    assert fault.line == 2
    assert str(fault).endswith("(in helper.py, line 3)")
