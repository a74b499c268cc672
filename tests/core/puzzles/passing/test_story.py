"""What is said of a trial of hats with passing."""

import itertools
import re

import pytest

from core.model.trial import play_trial
from core.puzzles.hat_games.circles import circles_round
from tests.support.games import set_up


def played(deal, strategy="hamming"):
    return play_trial(*set_up("passing", strategy, prisoners=len(deal)), deal=deal)


def working(trial, prisoner, hidden=False):
    return trial.story(1).working(trial.turn(prisoner), hidden)


def test_three_go_by_whether_the_hats_are_alike():
    trial = played((0, 1, 1, 0))
    assert [working(trial, prisoner).sentence for prisoner in (0, 1, 3)] == [
        "Prisoner 1 sees two hats alike, bets on the other colour, and guesses red (0): right.",
        "Prisoner 2 sees two different hats, and so passes.",
        "Prisoner 4 sits out, and so passes.",
    ]
    assert working(trial, 0, hidden=True).sentence.endswith("guesses red (0).")
    assert str(trial.story(0).verdict()) == "Won: prisoner 0 guessed right, and nobody wrong"
    assert [row[:2] for row in trial.story(1).overview().rows] == [("Right", "1"), ("Wrong", "0"), ("Passed", "3")]


def test_seven_try_both_colours_in_their_circles():
    trial = played((1, 0, 0, 0, 1, 0, 0))
    assert [row[:2] for row in working(trial, 3).rows] == [
        ("Stands in", "C"),
        ("Sees white", "2 in A, 0 in B, 1 in C"),
        ("If red", "C odd: good"),
        ("If white", "all even: bad"),
        ("So", "guesses red (0)"),
    ]
    assert trial.story(1).moral().startswith("C is odd. Only prisoner 4 stands in just the odd circles")


def test_the_working_leads_to_the_call_in_every_deal_of_seven():
    for deal in itertools.product((0, 1), repeat=7):
        trial = played(deal)
        story = trial.story(1)
        for prisoner, turn in trial.record.turns.items():
            bad = re.search(r"finds that (\w+)", working(trial, prisoner).sentence)[1]
            assert turn.call == {"red": 1, "white": 0, "neither": None}[bad]
            assert turn.succeeded == (circles_round(prisoner) == story.circles().odd)
        assert ("wrong together" in story.moral()) != trial.won


def test_fifteen_show_their_xor():
    trial = played((1, 0, 0, 0, 1, *[0] * 10))
    assert [row.text for row in working(trial, 3).rows] == ["4", "1 and 5", "4", "guesses red (0)"]
    assert trial.story(1).moral().startswith("Of labels 1 to 15, those under white hats XOR to 4, so only label 4")


@pytest.mark.parametrize(
    ("prisoner", "answer", "verdict"),
    [
        (0, 0, "Won: prisoner 1 guessed right, and nobody wrong"),
        (0, None, "Lost: everyone passed"),
        (1, None, "Won: prisoner 1 guessed right, and nobody wrong"),
        (1, 1, "Won: prisoners 1 and 2 guessed right, and nobody wrong"),
        (1, 0, "Lost: prisoner 2 guessed wrong"),
    ],
)
def test_the_user_s_answer_is_judged_with_the_team_s(prisoner, answer, verdict):
    trial = played((0, 1, 1))
    assert not trial.attempt(prisoner).finished
    assert str(trial.story(1).attempt_verdict(trial.attempt(prisoner, (answer,)))) == verdict
