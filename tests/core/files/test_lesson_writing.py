import contextlib
import random
import tomllib
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.experiments.experiment import Experiment
from core.experiments.lessons.lesson import Lesson, Step
from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP, LAST, Shown
from core.files import lesson_file
from core.files.lesson_file import check_target, dumps, loads, read, with_keys, without_lost_recalls
from core.files.lesson_step import check_shown, showable
from core.model.errors import Refusal
from core.puzzles import catalog
from tests.core.files.test_experiment_file import experiments
from tests.support import DATA
from tests.support.tables import table_experiments

PICTURE = Shown(filled="picture")
TYPED = """\
# My notes.
Title: Monday
puzzle = boxes   # for all

# The opening.
[[step]]
title = “Small”  # short
text = '''
One line,
and the next.'''
deal = "(1 2 3)(4)"  # by hand

[Step 2]
text = 'A sweep'
strategies = [
    "loop",  # the good one
    "random",
]
[step.settings]
prisoners = 10  # ten
[sweep]
vary = "opens"  # varied
first = 1
last = 5
trials = 50

[[step]]
settings = {prisoners = 6, opens = 2}  # inline
view = "room"
follow = 2
moment = 1

[[step]]
moment = "start"  # the same prisoner
# The end."""


def in_order(lesson, *places):
    return replace(lesson, steps=tuple(lesson.steps[place] for place in places))


def reworded(lesson, place, text):
    step = lesson.steps[place]
    steps = list(lesson.steps)
    steps[place] = with_keys(step, lesson_file.word_keys(step) | {"text": text})
    return replace(lesson, steps=tuple(steps))


def comments(text):
    return {line.partition("#")[2].strip() for line in text.splitlines() if "#" in line}


AWKWARD = st.lists(st.sampled_from([*"\"'\\#-=\n\n  é\x7f\x01😀", '"""', "[[step]]", "- ", "word " * 12])).map("".join)


@st.composite
def steps(draw):
    experiment = draw(experiments() | table_experiments())
    experiment = replace(experiment, title="", description="", plot="convergence")
    experiment = replace(experiment, watch=draw(st.sampled_from(experiment.strategies)))
    usable = []
    for sight in showable(experiment).values():
        with contextlib.suppress(Refusal):
            check_shown(experiment, sight)
            usable.append(sight)
    assume(usable)
    prisoners = experiment.rules.prisoners
    prisoner = draw(st.none() | st.integers(0, prisoners - 1))
    moment = st.sampled_from([0, BEFORE_SWAP, AFTER_SWAP]) if prisoner is None else st.integers(LAST, prisoners)
    switches = {"hidden": draw(st.booleans()), "sorted": draw(st.booleans())}
    shown = replace(draw(st.sampled_from(usable)), prisoner=prisoner, step=draw(moment), **switches)
    words = draw(st.sampled_from(["", "One"])), draw(st.text(max_size=9)), draw(AWKWARD | st.text())
    try:
        return with_keys(Step(experiment, shown), dict(zip(("chapter", "title", "text"), words, strict=True)))
    except Refusal:
        assume(False)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(steps(), min_size=1, max_size=4), st.sampled_from([0, 1]), st.sampled_from([None, "/a/b"]))
def test_any_lesson_comes_back_the_same_and_again_when_reversed(steps, base, folder):
    lesson = Lesson('A "title"', tuple(steps), base)
    text = dumps(lesson, folder)
    assert len(tomllib.loads(text)["step"]) == len(steps)
    typed = loads(text, folder=folder)
    assert typed == lesson
    backwards = replace(typed, steps=typed.steps[::-1])
    assert loads(dumps(backwards, "/z", folder), folder="/z") == backwards


@pytest.mark.parametrize("key", catalog.KEYS)
def test_a_built_in_lesson_is_written_as_it_was_typed_or_from_nothing(key):
    lesson = lesson_file.built_in(key)
    assert dumps(lesson) == (lesson_file.FOLDER / f"{key}.toml").read_text("utf-8")
    bare = replace(lesson, source="", steps=tuple(replace(step, source="") for step in lesson.steps))
    assert loads(dumps(bare)) == lesson


@pytest.mark.parametrize("seed", range(8))
def test_built_in_steps_show_the_same_in_any_order(seed):
    own = lesson_file.built_in(catalog.KEYS[seed % 4])
    pool = own.steps if seed < 4 else [step for key in catalog.KEYS for step in lesson_file.built_in(key).steps]
    lesson = replace(own, steps=tuple(random.Random(seed).sample(pool, 12)))
    assert loads(dumps(lesson)) == without_lost_recalls(lesson)


def test_a_new_step_states_only_what_differs_and_starts_afresh_when_it_must():
    small = Experiment("boxes", {"prisoners": 8}, seed=1)
    dealt = replace(small, deal=(1, 0, 2, 3, 4, 5, 6, 7))
    made = (
        Step(dealt, PICTURE, text="One"),
        Step(dealt, replace(PICTURE, view="room", prisoner=2, step=LAST)),
        Step(small, replace(PICTURE, view="room", prisoner=2, step=LAST)),
        Step(Experiment("boxes", seed=1), PICTURE),
        Step(Experiment("hats", seed=5), Shown(plot="team", filled="page")),
    )
    assert tomllib.loads(dumps(Lesson("Mine", made))) == {
        "format": 1,
        "title": "Mine",
        "step": [
            {"text": "One", "puzzle": "boxes", "prisoners": 8, "deal": list(dealt.deal)},
            {"show": "room", "follow": 3},
            {"trial": 1},
            {"experiment": "boxes"},
            {"puzzle": "hats", "seed": 5, "show": "team"},
        ],
    }


@pytest.mark.parametrize("order", [(3, 2, 1, 0), (1, 0, 3, 2), (2, 0, 1, 3), (0, 3, 1, 2), (1, 3, 0, 2)])
def test_moving_steps_keeps_their_comments_and_their_words_as_typed(order):
    lesson = in_order(loads(TYPED), *order)
    text = dumps(lesson)
    assert loads(text) == lesson
    assert comments(TYPED) <= comments(text)
    assert "title = \"Small\"  # short\ntext = '''\nOne line,\nand the next.'''\n" in text
    assert len(tomllib.loads(text)["step"]) == 4


def test_new_words_change_only_their_own_line():
    lesson = replace(reworded(loads(TYPED), 1, "Another"), title="Tuesday")
    mended = dumps(loads(TYPED))
    assert dumps(lesson) == mended.replace("'A sweep'", '"Another"').replace("Monday", "Tuesday")


@pytest.mark.parametrize(
    "path",
    sorted([*DATA.glob("lesson-format-*/*.toml"), *DATA.glob("release-*/lessons/*.toml")]),
    ids=lambda path: path.name,
)
def test_a_released_lesson_is_saved_with_its_meaning_and_its_comments(path):
    text = path.read_text("utf-8")
    if lesson_file.is_lesson(text):
        saved = dumps(read(path), path.parent)
        assert loads(saved, folder=path.parent) == read(path) and comments(saved) == comments(text)


def test_a_lesson_opens_without_the_bet_that_it_recalled():
    bet = 'title = "Bet"\npuzzle = "hats"\nquestion = "Well?"\nanswers = ["Yes", "No"]'
    lesson = loads(f'[[step]]\n{bet}\n[[step]]\nrecall = "Bet"\n')
    assert [step.recalls for step in loads(dumps(in_order(lesson, 1))).steps] == [""]
    assert [step.recalls for step in loads(dumps(in_order(lesson, 1, 0))).steps] == ["", ""]


@pytest.fixture
def with_files(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "start.toml").write_text('puzzle = "hats"\nseed = 4\n')
    path = tmp_path / "a" / "lesson.toml"
    path.write_text(
        'puzzle = "line"\nstrategies = "sum, top.py"\n[[step]]\n[[step]]\nexperiment = "start.toml"  # mine\n'
        '[[step]]\nstrategies = ["sum", "ideas/m.py:f"]\nwatch = "ideas/m.py:f"\n'
    )
    return path


def test_files_are_still_found_from_another_folder(with_files, tmp_path):
    (tmp_path / "b").mkdir()
    target, lesson = tmp_path / "b" / "lesson.toml", read(with_files)
    text = dumps(lesson, target.parent, with_files.parent)
    assert loads(text, folder=target.parent) == lesson
    assert 'experiment = "../a/start.toml"  # mine' in text
    assert '"../a/top.py"' in text and 'watch = "../a/ideas/m.py:f"' in text


def test_a_step_outlives_the_experiment_that_it_named_and_never_replaces_it(with_files):
    lesson, start = read(with_files), with_files.with_name("start.toml")
    with pytest.raises(Refusal, match="cannot replace it"):
        check_target(lesson, start, with_files.parent)
    start.unlink()
    assert loads(dumps(lesson, start.parent), folder=start.parent) == lesson


def test_a_lesson_that_would_not_open_is_refused():
    lesson = loads(TYPED)
    for steps in ((), (replace(lesson.steps[0], text="{chanse}"),), (replace(lesson.steps[0], text="two  spaces"),)):
        with pytest.raises(Refusal, match="could not be opened again"):
            dumps(replace(lesson, steps=steps))
