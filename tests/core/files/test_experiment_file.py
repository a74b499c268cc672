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
from core.puzzles import catalog
from tests.support import DATA

HERE = DATA / "release-1" / "saved"
FIXTURES = [HERE / "format-1.toml", HERE / "format-1-boxes.toml"]


def test_format_1_is_read_as_it_always_was():
    assert read(FIXTURES[0]) == Experiment(
        "line",
        {"prisoners": 5, "colours": 4, "mistakes": 0.125},
        ("sum", "pairs", f"{HERE / 'ideas' / 'mine.py'}:careful"),
        trials=2500,
        seed=2**63 - 1,
        title="Every key: “quoted”, 100% <b>plain</b>",
        description="Two lines.\nThe second.",
        plot="successes",
        statistic="wins",
        band="robbins",
        watch="pairs",
        sweep=Vary("mistakes", 0.0, 0.3, 0.1),
        sweep_trials=400,
        trial=12,
        deal=(1, 2, 0, 3, 1),
        forced=frozenset({0, 3}),
    )
    chosen = {"prisoners": 10, "opens": 3, "warden": "lazy", "swaps": 9, "spy": True}
    assert read(FIXTURES[1]) == Experiment("boxes", chosen, trials=1000, seed=7, plot="measure", statistic="mean")


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_format_1_is_written_as_it_always_was(path):
    assert dumps(read(path), HERE) == path.read_text("utf-8").partition("\n")[2]


def test_the_fixtures_use_every_key():
    line, boxes = (tomllib.loads(path.read_text("utf-8")) for path in FIXTURES)
    assert set(line) == set(EXPERIMENT_KEYS) - {"table"}  # The first release had none.
    assert set(line["sweep"]) == set(SWEEP_KEYS)
    later = {"riffles", "sees", "needed"}  # Nor these.
    assert {*line["settings"], *boxes["settings"]} == set(catalog.SETTINGS) - later


@st.composite
def experiments(draw):
    puzzle = draw(st.sampled_from(catalog.PUZZLES))
    experiment = Experiment(puzzle.key, seed=draw(st.integers(0, 2**63 - 1)))
    values = {}
    for one in puzzle.settings:
        high = one.high_for(experiment.rules._asdict())
        kinds = {int: st.integers(int(one.low), min(int(high), 120) or 2), float: st.floats(0, 1), bool: st.booleans()}
        values[one.name] = st.sampled_from(list(one.choices)) if one.choices else kinds[one.kind]
        if draw(st.booleans()):
            experiment = experiment.with_settings({one.name: draw(values[one.name])})
    varied = draw(st.sampled_from([one for one in puzzle.settings if one.numeric]))
    first, last = sorted(draw(values[varied.name]) for _ in range(2))
    step = draw(st.integers(1, 9) if varied.kind is int else st.floats(0.01, 1))
    folders = st.sampled_from(["/a/b", "/a/b/c d", "/a", "/a/e", "/z", "/a/b/~"])
    own = st.builds(
        lambda folder, name: os.path.abspath(folder) + os.sep + name,
        folders,
        st.sampled_from(["m.py", "é, 'x'.PY:f", "~.py", " m.py"]),
    )
    prisoners = st.integers(0, experiment.rules.prisoners - 1)
    return Experiment(
        puzzle.key,
        experiment.settings,
        tuple(draw(st.lists(st.sampled_from([one.key for one in catalog.STRATEGIES[puzzle]]) | own, max_size=3))),
        seed=experiment.seed,
        title=draw(st.text()),
        description=draw(st.text()),
        plot=draw(
            st.sampled_from(["convergence", "successes", "sweep", "proof"] + ["measure"] * bool(puzzle.extras.measures))
        ),
        statistic=draw(st.sampled_from([None, "wins", "mean"])),
        band=draw(st.sampled_from(["wilson", "robbins"])),
        sweep=draw(st.sampled_from([None, Vary(varied.name, first, last, step)])),
        deal=experiment.game.deal(1) if draw(st.booleans()) else None,
        forced=draw(st.frozensets(prisoners)) if "mistakes" in values else frozenset(),
        **{name: draw(st.integers(1, 10**12) | st.just(10_000)) for name in ("trials", "sweep_trials", "trial")},
    )


@settings(derandomize=True, deadline=None, max_examples=60)
@given(experiments(), st.sampled_from([None, "/a/b"]))
def test_every_experiment_comes_back_the_same(experiment, folder):
    text = dumps(experiment, folder)
    assert tomllib.loads(text)["format"] == 1
    assert loads(text, folder=folder) == experiment


def test_defaults_are_not_written_so_they_still_follow():
    reopened = loads(dumps(Experiment("boxes", {"prisoners": 10})))
    assert reopened.with_settings({"prisoners": 30}).rules.opens == 15


def test_a_strategy_file_moves_with_its_experiment_and_is_never_run(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    (old / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (old / "e.toml").write_text(dumps(Experiment("boxes", strategies=(f"{old / 'mine.py'}:search",)), old))
    old.rename(new)
    assert read(new / "e.toml").strategies == (f"{new / 'mine.py'}:search",)
    assert not (tmp_path / "ran").exists()


def test_a_distant_strategy_file_is_written_in_full(tmp_path):
    far = tmp_path / "far" / "mine.py"
    assert far.as_posix() in dumps(Experiment("boxes", strategies=(str(far),)), tmp_path / "a" / "b" / "c")


@pytest.mark.parametrize(
    ("title", "cause"), [("\udce9", "not valid Unicode"), ("x" * 2**24, "16 MB")], ids=["lone", "long"]
)
def test_what_could_not_be_opened_again_is_refused(title, cause):
    with pytest.raises(Refusal, match=cause):
        dumps(Experiment("boxes", title=title))
