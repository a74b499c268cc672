"""`cellmates solve`, and lists of who sees whom."""

from pathlib import Path

import pytest

from core.model.sight import SEES, as_list, lines_in, sight_of

RING = "solve hats --prisoners 4 --colours 3 --sees ring"


def test_the_json_says_what_is_known(cellmates):
    proved = cellmates("solve hats --prisoners 3 --sees path --json").json
    assert [proved[key] for key in ("deals", "wins", "probability", "at_most", "proved")] == [27, 24, "8/9", 24, True]
    found = cellmates("solve hats --prisoners 5 --colours 3 --sees ring --time-limit 0.2 --json").json
    assert (found["at_most"], found["proved"], found["complete"]) == (243, False, True) and found["wins"] < 243


def test_a_saved_plan_is_proved_and_may_be_solved_again(cellmates):
    for _ in range(2):
        ran = cellmates(f"{RING} --save plan.toml")
        assert ran.status == 0 and "81 of 81 deals: best possible" in ran.out
    assert cellmates("prove plan.toml --json").json["wins"] == 81
    assert cellmates("solve plan.toml --sees path --save plan.toml").status == 0
    assert cellmates("prove plan.toml --json").json["wins"] == 78
    assert Path("plan.toml").read_text("utf-8").count("The solver’s table") == 1


@pytest.mark.parametrize("what", ["hats --prisoners 2", "mine.toml"])
def test_a_person_s_table_is_not_replaced(cellmates, what):
    cellmates("prove hats --table 0:00/1:00 --save mine.toml")
    before = Path("mine.toml").read_bytes()
    ran = cellmates(f"solve {what} --save mine.toml")
    assert ran.status == 2 and "would lose the table" in ran.err and Path("mine.toml").read_bytes() == before


def test_a_solved_table_that_was_then_edited_is_a_person_s(cellmates):
    cellmates("solve hats --prisoners 2 --save plan.toml")
    cellmates("prove plan.toml --table 0:00/1:00 --save plan.toml")
    assert "would lose the table" in cellmates("solve plan.toml --save plan.toml").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hats"], "Try --prisoners 5 --colours 5."),
        (["boxes"], "hats and passing"),
        (["hats", "--prisoners", "3", "--sees", "1-2 2-4"], "prisoner 4, who is not there"),
        (["hats", "--prisoners", "3", "--sees", "0-1 1-3"], "counts from 0"),
        (["hats", "--prisoners", "3", "--sees", "1-2 2>2"], "prisoner 2 see their own hat"),
        (["hats", "--prisoners", "3", "--sees", "rign"], "'ring'"),
        (["hats", "--prisoners", "3", "--sees", "3"], "3>1"),
        (["hats", "--prisoners", "3", "--time-limit", "0"], "above 0"),
    ],
)
def test_a_refusal_names_its_cause(cellmates, arguments, cause):
    ran = cellmates("solve", *arguments)
    assert ran.status == 2 and cause in ran.err


@pytest.mark.parametrize("typed", ["1-2 2-3 3>1", "0-1, 1-2; 2>0", "1 – 2 – 3 → 1", "2<->1 3<>2 1<3", "3>1 3>1 1-2-3"])
def test_a_list_is_read_as_people_type_it(typed):
    assert sight_of(SEES.read(typed, {"prisoners": 3}), 3) == ((1,), (0, 2), (0, 1))


@pytest.mark.parametrize("sees", ["all", "ring", "path", "ahead", "none", "2>3"])
@pytest.mark.parametrize("prisoners", [3, 4])
@pytest.mark.parametrize("base", [0, 1])
def test_lines_written_as_a_list_read_back(sees, prisoners, base):
    sight = sight_of(sees, prisoners)
    assert sight_of(SEES.parse(as_list(lines_in(sight), base)), prisoners) == sight


def test_the_solver_is_loaded_only_when_asked_for(launch, finish):
    prelude = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    loaded = finish(launch("prove hats --prisoners 3", prelude)).err
    assert "core.engine.proof" in loaded and "highspy" not in loaded and "solving.solver" not in loaded


def test_only_the_signs_that_a_table_has_are_explained(cellmates):
    assert "is a pass" not in cellmates("solve hats --prisoners 2").out
    passing = cellmates("solve passing").out
    assert "is a pass" in passing
    assert "An x" not in passing
