"""Who sees whom: what the picture really paints, and changing it by a drag or in the form."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from core.model.sight import lines_in, sight_of
from gui.common.theme import LIGHT, Look
from gui.scenes.catalog import scene_of
from gui.scenes.scene import Moment
from tests.support.pictures import concealed, in_colour, on_screen, painted, read_prisoners, scene_for
from tests.support.user import SHIFT

pytestmark = pytest.mark.usefixtures("qapp")

OWN = "1-2 2-3 3>1 5>2"


def cells(scene):
    """The middle of the room that each prisoner takes, and half its size."""
    corners = np.reshape(scene.stance.extent, (2, 2)) * scene.unit
    return scene.spots + corners.mean(axis=0), (corners[1] - corners[0]) / 2


def lines_painted(picture, colour=LIGHT.muted):
    """Who sees whom, by the shafts in this colour and the heads at their ends."""
    middles, half = cells(picture.scene)
    lines = set()
    for shaft in picture.lines(colour):
        ends = shaft[[0, -1]]
        heads = [next((head for head in picture.heads if np.hypot(*(head.mean(0) - end)) < 3), None) for end in ends]
        tips = [end if head is None else head[0] for end, head in zip(ends, heads, strict=True)]
        one, other = (int((np.abs(middles - tip) - half).max(axis=1).argmin()) for tip in tips)
        lines |= {line for line, head in zip([(other, one), (one, other)], heads, strict=True) if head is not None}
    return lines


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    ("puzzle", "prisoners", "sees"),
    [("hats", 2, "2>1"), ("hats", 3, "ring"), ("passing", 5, OWN), ("passing", 8, "path"), ("hats", 14, "1-3 4-5 9>7")],
)
def test_the_arrows_are_the_lines_of_sight(puzzle, prisoners, sees, hidden):
    scene = scene_for(puzzle, "random", prisoners=prisoners, sees=sees)
    assert lines_painted(painted(scene, sharpness=1, hidden=hidden)) == lines_in(sight_of(sees, prisoners))
    not_laid_out = scene_of(scene.trial)  # As when a figure is given its caption.
    assert "Arrows point" in not_laid_out.caption(Moment(), Look(hidden=hidden))


@pytest.mark.parametrize("prisoners", [4, 7, 10, 14])
def test_no_arrow_crosses_a_prisoner_or_the_card(prisoners):
    scene = scene_for("hats", "random", prisoners=prisoners, sees="ahead")
    shafts = painted(scene, sharpness=1).lines(LIGHT.muted)
    points = np.vstack([np.linspace(shaft[:-1], shaft[1:], 30).reshape(-1, 2) for shaft in shafts])
    middles, half = cells(scene)
    assert len(shafts) == prisoners * (prisoners - 1) // 2
    assert not (np.abs(points[:, None] - middles) < half).all(axis=2).any()
    (_, y), height = scene.board(1)
    assert points[:, 1].max() < y - height / 2


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("playing", [False, True])
def test_a_prisoner_is_shown_only_the_hats_in_their_sight(playing, hidden):
    scene = scene_for("hats", "random", prisoners=5, colours=3, sees=OWN, deal=(0, 1, 2, 0, 1))
    moment = Moment(attempt=scene.trial.attempt(2)) if playing else Moment(scene.trial.turn(2))
    picture = painted(scene, moment, hidden=hidden)
    assert [one.hat for one in read_prisoners(picture)] == [in_colour(0), in_colour(1), *[concealed(LIGHT)] * 3]
    assert lines_painted(picture, LIGHT.good) == {(2, 0), (2, 1), (1, 2)}


@pytest.mark.window(puzzle="hats", plots=False)
def test_a_drag_adds_and_removes_lines_and_can_be_undone(user):
    def drag(one, other, **how):
        user.drag(user.spot(one), user.spot(other), **how)
        user.settle()
        return user.trial.rules.sees

    user.set(prisoners=4)
    assert drag(0, 2) == "all"
    assert "Each sees" in user.notice
    assert drag(0, 2) == "1-2 1-4 2-3 2-4 3-4"
    assert drag(3, 1) == "ring"
    assert "drag between two prisoners" in user.sentence
    assert drag(2, 0, modifier=SHIFT) == "1-2 1-4 2-3 3>1 3-4"
    assert lines_painted(on_screen(user)) == lines_in(sight_of("1-2-3-4-1 3>1", 4))
    user.choose("Undo Add Line")
    user.settle()
    assert user.trial.rules.sees == "ring"

    user.tab.watch.view.setFocus()
    user.tab.watch.view.point_at(3)
    user.press("S", "Right", "S")
    user.settle()
    assert user.trial.rules.sees == "path"

    user.wheel(user.spot(0), 2)
    before = user.spot(0)
    user.drag(before, before - QPoint(0, 30))
    assert user.spot(0) != before
    assert user.trial.rules.sees == "path"


@pytest.mark.window(puzzle="hats", plots=False)
def test_a_typed_list_is_refused_with_its_cause_and_outlives_fewer_prisoners(user):
    choice = user.tab.setup.form.controls["sees"]
    choice.setCurrentText("Your own lines")
    user.type(choice.field, "1-2 6>7 1-9")
    assert "prisoner 9" in choice.field.problem.text()
    assert choice.field.text() == "1-2 6>7 1-9"
    user.type(choice.field, "1-2 6>7")
    user.set(needed=6)
    user.set(prisoners=4)
    assert (user.trial.rules.sees, user.trial.rules.needed, choice.field.text()) == ("1-2", 1, "1-2")
    assert "Needed" in user.notice and "Undo" in user.notice
    user.choose("Undo Change Prisoners")
    user.settle()
    assert (user.trial.rules.sees, user.trial.rules.needed, choice.field.text()) == ("1-2 6>7", 6, "1-2 6>7")


@pytest.mark.window(puzzle="passing", plots=False)
@pytest.mark.parametrize(("colours", "key", "call"), [(3, "2", 2), (12, "P", None)])
def test_passing_offers_every_colour_and_a_pass(user, colours, key, call):
    user.set(colours=colours)
    user.tab.commands.play_yourself.trigger()
    user.settle()
    user.press(key)
    assert user.tab.state.playback.moment.attempt.moves == (call,)


@pytest.mark.window(puzzle="passing", plots=False)
def test_the_variants_are_folded_away_until_they_are_chosen(user):
    controls = user.tab.setup.form.controls
    user.set(colours=3)
    user.click(user.tab.setup.choices)
    assert [name for name, control in controls.items() if control.isVisible()] == ["prisoners", "colours"]
    user.set(colours=2)
    user.click(user.tab.setup.choices)
    user.click(user.tab.setup.choices)
    assert [name for name, control in controls.items() if control.isVisible()] == ["prisoners"]


@pytest.mark.window(puzzle="hats", plots=False)
def test_a_named_arrangement_is_spelt_out_with_the_numbers_of_the_picture(user):
    user.set(prisoners=3)
    user.tab.state.deals.change_setting("sees", "path")
    choice = user.tab.setup.form.controls["sees"]
    choice.setCurrentText("Your own lines")
    assert choice.field.text() == "1-2 2-3"
    user.window.preferences.choose("from_zero", True)
    assert choice.field.text() == "0-1 1-2"
