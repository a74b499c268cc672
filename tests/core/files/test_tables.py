"""Tables in experiment files, on the command line, and to and from other strategies."""

import random
import re
import shlex
from dataclasses import replace

import pytest
from hypothesis import given, settings

from core.experiments.command import arguments, command_line
from core.experiments.experiment import Experiment, load_strategy
from core.experiments.tables import tabulate
from core.files import experiment_file
from core.files.table_file import python_of
from core.model.errors import Refusal
from core.model.table import Cell, Size, Table
from core.model.table_strategy import TABLE_KEY
from tests.support import ROOT
from tests.support.tables import random_table, table_experiments, with_table

HAMMING = Table(Size(3, 2), ((1, None, None, 0),) * 3)
ROWS = "00:111/01:---/10:---/11:000"
MANUAL = (ROOT / "docs" / "tables.md").read_text("utf-8")


@settings(max_examples=25, deadline=None)
@given(table_experiments())
def test_a_table_reads_back(experiment):
    assert experiment_file.loads(experiment_file.dumps(experiment)) == experiment
    assert experiment.with_typed_table(experiment.table.one_word()) == experiment
    unfit = experiment.with_settings({"prisoners": 9})
    assert experiment_file.loads(experiment_file.dumps(unfit)) == unfit


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        '"11 = 000; 00 = 111; 01 = ...; 10 = ___"',
        '["RR: WWW", "RW: ---", "WR: ---", "WW: RRR"]',
        "'''\n# Mine\nred red -> white, white, white\n\nred white → Pass pass pass # Unsure\n"
        "(1, 0): (None, None, None),\n1\t1 | 0\t0\t0\n'''",
    ],
)
def test_a_typed_table_is_read_as_meant(value):
    experiment = experiment_file.loads(f'puzzle = "passing"\ntable = {value}')
    assert (experiment.table, experiment.strategies) == (HAMMING, (TABLE_KEY,))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("0 0 1", "Cannot read the table's row '0 0 1'"),
        ("0:01/1:12", "row '1:12', the second prisoner says '2'"),
        ("0:01/1:bleu 1", "the first prisoner says 'bleu'"),
        ("0:01/1:1", "row '1:1', write one answer for each of the 2 prisoners, not 1"),
        ("0:01/11:10", "row '11:10', 2 hats can be seen"),
        ("0:01/-:10", "'-' is not a hat's colour"),
        ("0:01/0:10", "two rows for seeing 0"),
        ("00:111/01:---/11:000", "no row for seeing 1 0"),
        ("1:12/2:21", "no row for seeing 0"),
        ("777777:0000000", "room for 20,000 deals at most"),
        ("00:0000", 'begin with a line such as "sees: ring"'),
        ("0:0 0/10:0 0", 'begin with a line such as "colours: 12"'),
        (":0", 'begin it with a line such as "colours: 3"'),
        ("sees:ring/0:0000", "1 hat can be seen, but with sees 'ring' a prisoner sees 2"),
        ("sees:1>2/:00/0:0x", "the first prisoner sees 1 hat, so write x"),
        ("sees:1>2/0:0x/1:0x", "no row for seeing no hat"),
        ("sees:1>3/0:0x", "names prisoner 3, who is not there"),
        ("sees:ring/sees:path", "two lines for sees"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        Experiment("hats").with_typed_table(text)


@pytest.mark.parametrize("value", [ROWS, '"""\nrr: www\nrw: ---\nwr: ---\nww: rrr\n"""', str(HAMMING.lines())])
def test_saving_disturbs_only_what_changed(value):
    text = f'# Mine\npuzzle = "passing"\ntable = {value}  # Kept\nseed = 7\n'
    opened = experiment_file.loads(text)
    saved = experiment_file.dumps(replace(opened, seed=8), original=text)
    assert saved.replace(f'"{ROWS}"', ROWS) == text.replace("= 7", "= 8")

    for table in (HAMMING.with_cell(Cell(2, 1), 0), None, HAMMING):
        text = experiment_file.dumps(replace(opened, table=table), original=text)
        assert experiment_file.loads(text) == replace(opened, table=table)
        assert "# Mine" in text and "# Kept" in text


def test_a_first_table_leaves_a_file_its_default_strategy():
    text = 'puzzle = "passing"\nseed = 7\n'
    saved = experiment_file.dumps(replace(experiment_file.loads(text), table=HAMMING), original=text)
    assert experiment_file.loads(saved) == Experiment("passing", strategies=("hamming",), seed=7, table=HAMMING)


def test_the_command_line_plays_saves_and_repeats_a_table(cellmates):
    ran = cellmates(f"simulate passing --table {ROWS} --strategy hamming --seed 7 --json --save a.toml").json
    built_in, mine = ran["results"]
    assert mine == built_in | {"strategy": TABLE_KEY}
    assert ran["experiment"]["table"] == HAMMING.lines()
    assert cellmates("", *arguments(experiment_file.read("a.toml"), "simulate"), "--json").json["results"][1] == mine
    to_see = re.search("To see it: cellmates (.*)", cellmates("prove a.toml --strategy my-table").out)[1]
    shown = cellmates("", *shlex.split(to_see), "--json").json
    assert (shown["strategy"], shown["calls"], shown["won"]) == (TABLE_KEY, [1, 1, 1], False)


def test_a_table_takes_the_sight_that_it_leaves_open_from_the_settings(cellmates):
    rows = "0:0x0/1:1x1/00:x1x/01:x0x/10:x0x/11:x0x"
    flags = [f"--table {rows} --sees path", f"--sees path --table {rows}", f"--table sees:path/{rows}"]
    assert {cellmates(f"prove hats {some} --json").json["probability"] for some in flags} == {"1"}

    text = f'puzzle = "hats"\nseed = 7\ntable = "{rows}"\n[settings]\nprisoners = 3\nsees = "path"\n'
    changed = experiment_file.loads(text).with_settings({"sees": "ahead"})
    assert changed.table.size == Size(3, 2, "path")
    assert experiment_file.loads(experiment_file.dumps(changed, original=text)) == changed


def test_the_largest_table_is_saved_but_is_too_long_for_a_command():
    experiment = with_table("passing", random_table(random.Random(1), Size(14, 2)))
    assert experiment_file.loads(experiment_file.dumps(experiment)) == experiment
    with pytest.raises(Refusal, match=r"This table is too long .* cellmates prove FILE"):
        command_line(experiment, "prove")


def test_a_sweep_skips_the_games_that_a_table_does_not_fit(cellmates):
    points = cellmates(f"sweep passing --table {ROWS} --vary prisoners=2:4 --trials 10 --json").json["points"]
    assert [len(point["results"]) for point in points] == [0, 1, 0]


def test_the_strategy_needs_its_table(cellmates):
    ran = cellmates("prove passing --strategy my-table")
    assert ran.status == 2 and "needs a table" in ran.err


def test_the_manuals_examples_work(cellmates, tmp_path):
    (tmp_path / "a.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert cellmates("prove a.toml --json").json["probability"] == "1"
    lines = re.findall(r"^cellmates (.*)", MANUAL, re.MULTILINE)
    assert [cellmates("", *shlex.split(line)).status for line in lines] == [0, 0, 0]


@pytest.mark.parametrize(
    ("puzzle", "size"),
    [("hats", Size(3, 3)), ("hats", Size(4, 3, "ahead")), ("passing", Size(4, 2)), ("passing", Size(9, 2))],
)
@pytest.mark.usefixtures("shared_children")
def test_a_table_written_as_a_file_gives_the_same_results(cellmates, tmp_path, puzzle, size):
    experiment = with_table(puzzle, random_table(random.Random(1), size, blanks=puzzle == "passing"))
    path = tmp_path / "mine.py"
    path.write_text(python_of(experiment.puzzle, experiment.table))
    file, table = cellmates(f"prove {puzzle} --strategy mine.py --json --table", experiment.table.one_word()).json[
        "results"
    ]
    assert file.pop("read_as").startswith("strategy(prisoner, hats, colours)")
    assert file | {"strategy": TABLE_KEY} == table
    assert tabulate(experiment.game, load_strategy(experiment.puzzle, str(path))) == experiment.table
    assert f"this table is for {size}" in cellmates(f"prove {puzzle} --prisoners 5 --strategy mine.py").err


def test_a_file_cannot_leave_a_guess_blank():
    with pytest.raises(Refusal, match="6 blank cells"):
        python_of(Experiment("hats").puzzle, HAMMING)


def test_a_table_starts_from_a_built_in_strategy():
    experiment = Experiment("passing")
    assert tabulate(experiment.game, *experiment.load_strategies()) == HAMMING


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("random", "", "uses chance"),
        ("announce", "", "bends the rules"),
        ("mine.py", "import random\ndef strategy(prisoner, hats, colours): return random.randrange(3)", "uses chance"),
        (
            "mine.py",
            "seen = [0]\ndef strategy(prisoner, hats, colours):\n    seen.append(hats[1] or 0)\n    return seen[-2]",
            "does not go only by what a prisoner sees",
        ),
    ],
)
def test_a_table_cannot_start_from_chance_or_a_cheat(cellmates, tmp_path, name, source, cause):
    (tmp_path / "mine.py").write_text(source)
    experiment = Experiment("hats", {"prisoners": 3}, (name,))
    with pytest.raises(Refusal, match=cause):
        tabulate(experiment.game, *experiment.load_strategies())
