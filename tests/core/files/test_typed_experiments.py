"""Experiment files as people type them."""

import contextlib
import os
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.experiments.experiment import Experiment
from core.experiments.vary import Vary
from core.files.experiment_file import dumps, loads, read
from core.files.keys import EXPERIMENT_KEYS, SWEEP_KEYS
from core.model.errors import Refusal
from tests.support import DATA

TIDY = """puzzle = "line"
strategies = ["sum", "pairs"]
trials = 1000000
seed = 7
[settings]
colours = 4
mistakes = 0.1"""
MEANT = Experiment("line", {"colours": 4, "mistakes": 0.1}, ("sum", "pairs"), 10**6, 7)
BOXES = 'puzzle = "boxes"\n'


@pytest.mark.parametrize(
    "text",
    [
        TIDY.upper(),
        f"```toml\n{TIDY}\n```",
        TIDY.replace("colours", "colors").replace("strategies", "strategy"),
        *(TIDY.replace("1000000", form) for form in ("1e6", "1_000_000", "1,000,000", '"1 000 000"', "1000000.0")),
        *(TIDY.replace("0.1", form) for form in (".1", "10%", "0,1", "10 %  # one in ten")),
        *(TIDY.replace('["sum", "pairs"]', form) for form in ('"sum, pairs"', "[“sum”, “pairs”]", '"sum", "pairs"')),
        TIDY.replace('"', ""),
        TIDY.replace('"line"', "“line”"),
        TIDY.replace(" ", "\u00a0"),
        TIDY.replace(" =", ":"),
        TIDY.replace("[settings]\n", ""),
        TIDY.replace("seed = 7\n", "") + "\nseed = 7",
        TIDY.replace("\n", "\r"),
    ],
)
def test_forms_that_mean_the_same(text):
    assert loads(text) == MEANT
    mended = dumps(MEANT, original=text)
    assert tomllib.loads(mended) and mended.count("#") == text.count("#")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "e.toml"
    path.write_bytes(f'title = "Café"\n{TIDY}'.replace("\n", "\r\n").encode(encoding))
    assert (read(path).title, read(path).settings) == ("Café", MEANT.settings)


@pytest.mark.parametrize(
    ("lines", "field", "meant"),
    [
        ("", "strategies", ("loop",)),
        ("spy = True", "settings", {"spy": True}),
        ("seed = 007", "seed", 7),
        ("title = 1984", "title", "1984"),
        ("title = Don’t look: 50% # a remark", "title", "Don’t look: 50%"),
        ("title = “Don’t look”", "title", "Don’t look"),
        ('plot = "Longest cycle"', "plot", "measure"),
        ("strategy = 'ideas\\mine.py'", "strategies", (os.path.abspath("ideas/mine.py"),)),
        ("deal = [2, 3, 1]", "deal", (1, 2, 0)),
        ("deal = [1, 2, 0]", "settings", {"prisoners": 3}),
        ('deal = "(1 2)"\nprisoners = 3', "deal", (1, 0, 2)),
        (f"deal = {list(range(300))}\nopens = 200", "settings", {"prisoners": 300, "opens": 200}),
        ('sweep = "opens=10:50:20"', "sweep", Vary("opens", 10, 50, 20)),
        ("vary = opens=10:50", "plot", "sweep"),
        ('trials = 50\n[sweep]\nvary = "opens"\nfirst = 1\nlast = 9', "sweep_trials", 50),
        ('trials = 50\n[sweep]\nvary = "opens=1:9"\ntrials = 20', "sweep_trials", 20),
    ],
)
def test_other_things_that_people_write(lines, field, meant):
    assert getattr(loads(BOXES + lines), field) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("trials = 5", "No puzzle"),
        ('puzzle = "boxs"', "Did you mean 'boxes'"),
        ("format = 2\nshiny = true", "format 2"),
        (BOXES + 'description = """\nSee: C:\\data\n"""', "Line 3.*backslash"),
        (BOXES + "format = 0", "no format 0"),
        (BOXES + "trails = 5", "'trails'. Did you mean 'trials'"),
        (BOXES + "[settings]\nprisonres = 5", "'prisonres'. Did you mean 'prisoners'"),
        (BOXES + "[setings]\nprisoners = 5", "Did you mean 'settings'"),
        (BOXES + "colours = 3", "a setting of hats, line and passing"),
        (BOXES + "trials = 5\nTrials = 6", "given twice"),
        (BOXES + "trials = 5\ntrials = 6", "Line 3.*again"),
        ('puzzle = "hats"\ncolors = 3\n[settings]\ncolours = 4', "given twice"),
        (BOXES + "trials = 10.000", "ambiguous"),
        (BOXES + "trials = 2.5", "whole number"),
        (BOXES + "trials = true", "whole number"),
        (BOXES + "trials = inf", "whole number"),
        (BOXES + "trials = 1e999", "too large"),
        (BOXES + "seed = -1", "seed must be from 0"),
        (BOXES + "trials =", "Line 2"),
        (BOXES + 'title = "open', "Line 2"),
        (BOXES + 'title = """open', "never closed"),
        (BOXES + "title = [1]", "title must be text"),
        (BOXES + 'plot = "pie"', "no plot 'pie'"),
        ('puzzle = "hats"\nplot = "measure"', "for hats"),
        (BOXES + 'strategy = "C:\\Users\\me.py"', "backslash"),
        (BOXES + 'strategy = "my\\new.py"', "backslash"),
        (BOXES + 'warden = "fair"\nswaps = 3', "only to the lazy"),
        (BOXES + "deal = [0, 0, 1]", "twice"),
        (BOXES + "deal = [1, 0]\nprisoners = 5", "5"),
        (BOXES + "forced_mistakes = [1]", "no mistakes"),
        ('puzzle = "line"\nforced_mistakes = [10]', "from 0 to 9"),
        (BOXES + '[sweep]\nvary = "opens"\nfirst = 1', "no last"),
        (BOXES + '[sweep]\nvary = "opens=1:5"\nfirst = 1', "given twice"),
        ('puzzle = "line"\nsweep = "mistakes=0:1:1e-320"', "far too many points"),
        (BOXES + "first = 1", r"under the heading \[sweep\]"),
        (BOXES + 'plot = "sweep"\n[sweep]\nvary = "warden=1:2"', "not a number"),
        pytest.param(BOXES + "a." * 30_000 + "a = 1", "more full stops", id="a long key"),
        pytest.param(BOXES + "seed = " + "9" * 5000, "too long", id="a long number"),
        pytest.param(BOXES + "title = [0x" + "f" * 5000 + "]", "too long", id="a long number in a list"),
        pytest.param(BOXES + "deal = " + "[" * 5000, "brackets", id="deep brackets"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=f"^In mine.toml: .*{cause}"):
        loads(text, "mine.toml")


SAMPLE = (DATA / "release-1" / "saved" / "format-1.toml").read_text("utf-8").splitlines()
VALUES = [
    *(
        "0",
        "-1",
        "3",
        "1.5",
        "1e400",
        "nan",
        "true",
        "2020-01-01",
        '""',
        '"x"',
        "x",
        "[]",
        "[[]]",
        "[1, 0]",
        '["a", 1]',
    ),
    *(
        "{}",
        "{a = 1}",
        '"~x/a.py"',
        '"\\u0000.py"',
        '"opens=1:2:0"',
        '"mistakes=0:1:1e-320"',
        '"²"',
        '"boxes"',
        "“",
        "",
    ),
]
lines = st.builds(
    "{} = {}".format, st.sampled_from([*EXPERIMENT_KEYS, *SWEEP_KEYS, "prisoners", "spy"]), st.sampled_from(VALUES)
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(
        st.tuples(st.integers(0, len(SAMPLE) - 1), lines | st.sampled_from(VALUES) | st.text(max_size=9)), max_size=3
    )
)
def test_a_damaged_file_is_refused_or_can_be_saved_again(edits):
    damaged = list(SAMPLE)
    for row, line in edits:
        key = line.partition(" = ")[0] + " = "
        damaged[next((place for place, old in enumerate(damaged) if old.startswith(key)), row)] = line
    experiment = None
    with contextlib.suppress(Refusal):
        experiment = loads("\n".join(damaged))
    if experiment:
        assert loads(dumps(experiment)) == loads(dumps(experiment, original="\n".join(damaged))) == experiment
