"""Commands, saved files and strategy files still give all that they gave in each release. More may be added."""

import json
import os
import shlex
import shutil
import sys

import pytest

from tests.releases.corrections import CORRECTED
from tests.releases.record import answer, commands
from tests.support import DATA

RELEASES = sorted(DATA.glob("release-*"))


def recorded(release):
    return [json.loads(line) for line in (release / "answers.jsonl").read_text("utf-8").splitlines()]


def assert_kept(then, now, where="answer"):
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for name in then:
            assert_kept(then[name], now[name], f"{where}.{name}")
    elif isinstance(then, list):
        assert len(then) == len(now), where
        for place, pair in enumerate(zip(then, now, strict=True)):
            assert_kept(*pair, f"{where}[{place}]")
    elif isinstance(then, float):  # The last digits depend on the system's logarithm.
        assert now == pytest.approx(then, rel=1e-9, abs=0), where
    elif isinstance(then, str):
        assert isinstance(now, str) and on_any_system(now) == on_any_system(then), where
    else:
        assert (type(now), now) == (type(then), then), where


def on_any_system(text):
    """Paths have the system's own separator, and Python 3.14 changed some words of its own."""
    if sys.version_info >= (3, 14):
        text = text.replace("integer division or modulo by zero", "division by zero")
    return text.replace(os.sep, "/")


def by_column(rows):
    def value(cell):
        try:
            return float(cell)
        except ValueError:
            return cell

    return rows and [dict(zip(rows[0], map(value, row), strict=True)) for row in rows[1:]]


def by_name(listing):
    """So that a puzzle, setting, choice, strategy, example or lesson may join the list anywhere."""
    puzzles = {}
    for puzzle in listing["puzzles"]:
        settings = {
            setting["name"]: setting | {"choices": setting["choices"] and dict.fromkeys(setting["choices"])}
            for setting in puzzle["settings"]
        }
        puzzles[puzzle["key"]] = puzzle | {"settings": settings, "strategies": dict.fromkeys(puzzle["strategies"])}
    named = {kind: dict.fromkeys(listing[kind]) for kind in ("examples", "lessons") if kind in listing}
    for puzzle in puzzles.values():
        if puzzle.get("tables") is False:  # A puzzle may gain tables, but not lose them.
            del puzzle["tables"]
    return listing | {"puzzles": puzzles} | named


def comparable(command, given):
    document = by_name(given["json"]) if command.startswith("list") else given["json"]
    return {"status": given["status"], "json": document, "csv": by_column(given["csv"])}


@pytest.mark.usefixtures("shared_children")
@pytest.mark.parametrize(
    ("release", "then"),
    [pytest.param(release, line, id=line["command"]) for release in RELEASES for line in recorded(release)],
)
def test_a_command_answers_as_it_did(cellmates, tmp_path, release, then):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    command = then["command"]
    ran = cellmates("", *shlex.split(command))
    expected = CORRECTED.get(command) or comparable(command, then)
    assert_kept(expected, comparable(command, answer(ran.status, ran.out, tmp_path)))


def test_only_answers_that_differ_are_listed_as_corrected():
    answers = {line["command"]: line for release in RELEASES for line in recorded(release)}
    for command, now in CORRECTED.items():
        with pytest.raises(AssertionError):
            assert_kept(now, answers[command])


def test_every_command_has_its_answer():
    assert RELEASES
    for release in RELEASES:
        assert [line["command"] for line in recorded(release)] == commands(release)
