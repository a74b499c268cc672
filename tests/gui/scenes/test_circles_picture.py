"""What the three circles of seven who may pass really paint."""

import re

import numpy as np
import pytest

from core.experiments.shown import Shown
from gui.common.theme import Look
from gui.scenes.hats.venn import CIRCLES
from gui.scenes.scene import Moment
from tests.support.pictures import on_screen, painted, scene_for

pytestmark = pytest.mark.usefixtures("qapp")

DEAL = (0, 0, 1, 0, 0, 1, 0)


def labels(picture):
    return [words for words in picture.words if re.match("[ABC]: ", words)]


@pytest.mark.window(puzzle="passing", plots=False)
def test_a_hat_changes_just_its_circles_and_the_view_is_offered_only_to_seven(user):
    tab = user.go_to("passing")
    assert not any(button.isVisible() for button in tab.watch.views)
    user.paste(" ".join(map(str, DEAL)))
    tab.state.show(Shown("circles"))
    assert labels(on_screen(user)) == ["A: 1 white, odd", "B: 2 white, even", "C: 1 white, odd"]
    assert all(button.isVisible() for button in tab.watch.views)
    user.click_on(2, 0.55)
    assert labels(on_screen(user)) == ["A: 0 white, even", "B: 1 white, odd", "C: 1 white, odd"]


def test_a_prisoner_sees_the_same_whatever_their_own_hat():
    scenes = [scene_for("passing", "hamming", deal=(*DEAL[:4], hat, *DEAL[5:])) for hat in (0, 1)]
    for moment_in in (lambda trial: Moment(trial.turn(4)), lambda trial: Moment(attempt=trial.attempt(4))):
        one, other = (painted(scene, moment_in(scene.trial)._replace(view=CIRCLES), sharpness=1) for scene in scenes)
        assert np.array_equal(one.pixels((0, 0), 1000), other.pixels((0, 0), 1000))
        assert labels(one) == ["A: 1 white + ?", "B: 2 white, even", "C: 1 white + ?"]


def test_the_bad_colour_is_named_only_once_the_user_has_answered():
    scene = scene_for("passing", "hamming", deal=DEAL)
    for moves in ((), (0,)):
        moment = Moment(view=CIRCLES, attempt=scene.trial.attempt(4, moves))
        words = " ".join(painted(scene, moment, sharpness=1).words)
        assert ("If white: bad" in words) == ("says red" in words) == bool(moves)
        assert "xor" not in f"{words} {scene.caption(moment, Look())}".lower()


@pytest.mark.parametrize(("strategy", "prisoners"), [("hamming", 3), ("hamming", 8), ("random", 7)])
def test_any_other_team_stays_where_it_stands(strategy, prisoners):
    scene = scene_for("passing", strategy, prisoners=prisoners)
    people, circles = (painted(scene, Moment(view=view), sharpness=1) for view in range(2))
    assert np.array_equal(people.pixels((0, 0), 1000), circles.pixels((0, 0), 1000))
