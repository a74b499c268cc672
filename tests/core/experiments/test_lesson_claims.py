"""What the built-in lessons say in words about their own deals and plots, and how they are paced."""

import itertools

import pytest

from core.experiments.drawables import Findings, drawable
from core.experiments.shown import Shown
from core.files import lesson_file
from core.model.trial import play_trial
from core.puzzles import catalog
from core.puzzles.boxes.rules import cycles


def step_called(key, title):
    return next(step for step in lesson_file.built_in(key).steps if step.title == title)


def trial_at(key, title):
    experiment = step_called(key, title).experiment
    strategy = experiment.load_strategies()[0]
    return play_trial(experiment.game, strategy, experiment.trial, experiment.deal, experiment.forced)


@pytest.mark.parametrize("key", catalog.KEYS)
def test_steps_are_short_and_the_reader_acts_at_least_every_third(key):
    steps = lesson_file.built_in(key).steps
    assert steps[0].shown.hidden
    assert max(len(step.finished.text.replace("- ", "").split()) for step in steps) <= 68
    acts = [bool(step.bet or step.task.prompt) for step in steps]
    assert max(len(list(run)) for has_act, run in itertools.groupby(acts) if not has_act) <= 2


@pytest.mark.parametrize(
    ("key", "title", "figure"),
    [
        ("boxes", "With no plan, no hope", "7.9 × 10⁻³¹"),
        ("boxes", "Make a plan of your own", "24 ways"),
        ("boxes", "The loop beats any list", "The loop wins 10."),
        ("boxes", "So nothing does better", "every plan wins 31.2%"),
        ("boxes", "Add up the ways to lose", "1 − (1/51 + 1/52 + ⋯ + 1/100) ≈ 31.2%"),
        ("boxes", "It levels off at {limit}", "30.7%"),
        ("hats", "Not one guess to waste", "right in 9 deals"),
        ("hats", "Free, every single time", "823,543"),
        ("hats", "An hour with no owner", "7 times in 8"),
        ("line", "Work in pairs", "saves 5"),
        ("line", "Nothing does better", "9 + 1/3 ≈ 9.33"),
        ("passing", "Pile up the wrong guesses", "6/8 = 75%"),
        ("passing", "Seven win {odds}", "1 − 1/8 = 87.5%"),
        ("passing", "Nothing does better", "112 right guesses"),
    ],
)
def test_figures(key, title, figure):
    said = step_called(key, title).as_json()
    assert figure in f"{said['title']} {said['text']} {said['formula']}"


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        ("boxes", ["About 31% of the time", "1 time in 2", "1 time in 70", "About 31%"]),
        ("hats", ["87.5%"]),
        ("passing", ["75%", "87.5%"]),
    ],
)
def test_each_right_answer_that_is_worked_out(key, answers):
    steps = [step for step in lesson_file.built_in(key).steps if step.bet and "{" in step.bet.answers[step.bet.right]]
    assert [step.finished.bet.answers[step.bet.right] for step in steps] == answers


def test_the_boxes_deals_are_as_told():
    assert not trial_at("boxes", "One cycle, one fate").won
    lists = step_called("boxes", "Make a plan of your own")
    assert drawable(lists.experiment, Shown().of("table"), Findings()).at_most == 4
    assert trial_at("boxes", "Here, all plans are equal").won and trial_at("boxes", "The loop gained nothing").won
    guessed, looped = (trial_at("boxes", title) for title in ("With no plan, no hope", "The same, but larger"))
    assert guessed.deal == looped.deal and looped.won and not guessed.won
    assert len(cycles(trial_at("boxes", "A long cycle of L: 1 time in L").deal)[0]) == 70
    relabelled = trial_at("boxes", "A secret renumbering")
    assert relabelled.deal == trial_at("boxes", "A hostile warden").deal
    assert relabelled.won and len(relabelled.turn(1).opened) > 2


def test_the_hats_are_as_told():
    first = trial_at("hats", "Each owns one hour")
    assert (first.deal[1:], first.turn(0).call) == ((1, 1), 1)
    assert trial_at("hats", "The team depends on you").succeeded[5]
    assert lesson_file.built_in("hats").base == 0  # So that each prisoner owns the hour with their own number.
    assert not trial_at("hats", "An hour with no owner").won


def test_the_line_is_as_told():
    first = trial_at("line", "One word about all the hats")
    assert sum(first.deal[1:]) % 2 == 1 and first.deal[1] == 1
    third = trial_at("line", "Every call is a known hat").deal
    assert (third[1], third[2], sum(third[3:])) == (1, 1, 3)
    fifth = trial_at("line", "Your turn").deal
    assert (sum(fifth[1:4]), fifth[4], sum(fifth[5:])) == (2, 1, 1)
    clock = trial_at("line", "Your hat closes the gap").deal
    assert (sum(clock[1:]), clock[4]) == (10, 2)
    fourth = trial_at("line", "Your turn on the clock")
    assert (sum(fourth.deal[1:]) - fourth.deal[3], fourth.turn(0).call, fourth.deal[3]) == (7, 2, 1)
    many = trial_at("line", "Any number of colours")
    assert (many.turn(0).call, (sum(many.deal[1:]) - many.deal[4]) % 10, many.deal[4]) == (3, 7, 6)
    slip = trial_at("line", "Two wrongs cancel")
    assert [prisoner + 1 for prisoner in range(10) if not slip.succeeded[prisoner]] == [4, 5]
    assert slip.turn(3).call == slip.deal[3] + 1


def test_the_passing_deals_are_as_told():
    near = trial_at("passing", "One hat from bad")
    assert str(near.story(1).circles()) == "A and C odd"
    assert near.deal == trial_at("passing", "Bet against a bad deal").deal
    assert [turn.call for turn in near.record.turns.values()] == [None, None, None, None, 0, None, None]
    assert all(turn.wrong for turn in trial_at("passing", "In a bad deal").record.turns.values())
    assert trial_at("passing", "Three tosses of a coin").won


def test_a_wrong_call_is_corrected_with_its_reason():
    clock = trial_at("hats", "The team depends on you")
    assert clock.story(0).correction(clock.turn(5), 0) == "From hour 2, it takes 3 more to reach hour 5."
    circles = trial_at("passing", "Your turn in the circles")
    assert "white would make all three circles even" in circles.story(1).correction(circles.turn(5), 0)
