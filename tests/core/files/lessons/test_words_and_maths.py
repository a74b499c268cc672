"""Steps of words alone, and maths within a step's words."""

from dataclasses import replace

import pytest

from core.experiments.formula import Formula, check_maths, pieces_of, plain_text
from core.files.lesson_file import dumps, loads
from core.model.errors import Refusal


def step_saying(text):
    return loads(f"[[step]]\npuzzle = 'boxes'\ntext = '{text}'").steps[0]


@pytest.mark.parametrize(
    "text",
    ["Pay $5.", "$5 or $10", "$5-$10", "5$/10$", r"$\nothing$ <b>", r"Open $\frac{1}{2}", "$x^$", "$$", "$ a $"],
)
def test_dollar_signs_that_hold_no_maths_stay_as_they_were_typed(text):
    step = step_saying(text)
    assert pieces_of(step.finished.text) == [text] == [step.as_json()["text"]]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"$\frac{1}{n}$ of {opens}", "1/n of 50"),
        (r"$\frac{1}{opens + 1} < {chance}$", "1/51 < 31.2%"),
        (r"$\frac{1}{2^{n}}$ and {{", "1/2^n and {"),
        (r"$p = {each}$, $\text{opens} = \text{just {opens}}$", "p = 1 time in 2, opens = just 50"),
        ("${opens}/${prisoners}", "$50/$100"),
        (r"\$x$", "$x$"),
    ],
)
def test_figures_are_filled_in_within_maths_and_around_it(text, plain):
    assert step_saying(text).as_json()["text"] == plain


def test_finished_texts_can_be_joined_without_making_maths():
    joined = " ".join(step_saying(text).finished.text for text in ("Is it $a", "or b$?", "$x$"))
    assert [type(piece) for piece in pieces_of(joined)] == [str, Formula]
    assert plain_text(joined) == "Is it $a or b$? x"


def test_an_author_can_be_told_of_broken_maths_but_not_of_prices():
    check_maths("$5 or $10, 5$/10$ and $x$", lambda _: None)
    for text, cause in ((r"$\frak{1}{2}$", "no command"), (r"$\frac{1}{2} of", "lacks a closing")):
        with pytest.raises(Refusal, match=cause):
            check_maths(text, lambda _: None)


def test_the_step_after_words_alone_shows_what_was_shown_before_them():
    steps = ["show = 'words'", "text = 'a'", "show = 'team'", "show = 'words'", "show = 'words'", "text = 'b'"]
    steps += ["show = 'words'\npuzzle = 'hats'", "do = 'follow'\nsuccess = 'Yes'"]
    text = "format = 1\n" + "".join(f"[[step]]\n{step}\n" for step in steps)
    lesson = loads(text)
    subjects = [step.shown.subject for step in lesson.steps]
    assert subjects == ["words", "picture", "team", "words", "words", "team", "words", "picture"]
    assert dumps(lesson) == text
    backwards = replace(lesson, steps=lesson.steps[::-1])
    assert loads(dumps(backwards)) == backwards
