"""With the answer hidden, a picture shows the puzzle and nothing of the trick."""

import re

import numpy as np
import pytest

from core.experiments.shown import Shown
from core.experiments.style import Style
from gui.common.theme import LIGHT, Look
from gui.export.figures import PictureFigure
from gui.scenes.scene import Moment
from gui.shell.tab_figures import still_figure
from tests.support.games import BUILT_IN
from tests.support.pictures import (
    CROSS,
    NEUTRAL,
    concealed,
    in_colour,
    on_screen,
    painted,
    read_boxes,
    read_prisoners,
    read_team,
    scene_for,
)

pytestmark = pytest.mark.usefixtures("qapp")

HIDDEN = Look(hidden=True)
TELL_TALES = re.compile(
    r"\b(cycle|loop|ring|length|long|label|secret|tag|spy[’']s|swap the|swapped|cut|learn|believ|told|front|half|visit"
    r"|assum|total|sum|clock|hour|gap|xor|binary|table|row in|sits out|first|random|coin|repeat|alike|plan|protect"
    r"|strateg|bend|signal|mistake|guesses|passes|surviv|dies|won\b|lost|team)",
    re.IGNORECASE,
)
SETTINGS = {"boxes": {"prisoners": 8}, "hats": {"prisoners": 3, "colours": 3}, "line": {}, "passing": {"prisoners": 7}}
GAMES = [(puzzle, strategy, SETTINGS[puzzle]) for puzzle, strategy in BUILT_IN]
GAMES.append(("boxes", "loop", {"prisoners": 8, "spy": True, "warden": "malicious"}))
WITH_A_BAND = [("boxes", "timing"), ("boxes", "relay")]  # The boxes stand lower, to leave room for it.


def moments_of(scene):
    """Of every kind, in the view that would tell most."""
    trial, view = scene.trial, max(0, len(scene.views) - 1 - scene.plain_view)
    turn = trial.turn(1)
    attempts = [trial.attempt(1)]
    while not attempts[-1].finished:
        attempts.append(trial.attempt(1, tuple(range(len(attempts)))))
    return [
        Moment(view=view, pointed=2),
        *(Moment(step=step + 1, view=view) for step in range(scene.prelude)),
        *(Moment(turn, step, view) for step in {0, scene.last_step(turn)}),
        *(Moment(view=view, attempt=attempt) for attempt in (attempts[0], attempts[-1])),
    ]


def all_words(scene, moment, look):
    figure = PictureFigure(scene, look, moment=moment)
    drawn = painted(scene, moment, sharpness=1, hidden=look.hidden).words
    said = [scene.sentence(moment, look), scene.key(moment, look), str(scene.verdict(moment, look))]
    return " | ".join([*drawn, *said, figure.title, figure.subtitle, figure.caption])


@pytest.mark.parametrize(("puzzle", "strategy", "settings"), GAMES)
def test_no_word_names_the_trick(puzzle, strategy, settings):
    scene = scene_for(puzzle, strategy, **settings)
    for moment in moments_of(scene):
        words = all_words(scene, moment, HIDDEN)
        assert not TELL_TALES.findall(words), words
        assert scene.trial.strategy.label not in words
    assert TELL_TALES.search(all_words(scene, Moment(), Look()))


@pytest.mark.parametrize(("puzzle", "strategy"), [game for game in BUILT_IN if game not in WITH_A_BAND])
def test_the_picture_is_that_of_a_team_with_no_plan(puzzle, strategy):
    scenes = [scene_for(puzzle, key, **SETTINGS[puzzle]) for key in (strategy, "random")]
    pictures = [painted(scene, moments_of(scene)[0], sharpness=1, hidden=True) for scene in scenes]
    assert np.array_equal(*(picture.pixels((0, 0), 1000) for picture in pictures))


def open_boxes(picture):
    return {place: box.slip for place, box in enumerate(read_boxes(picture)) if box.slip}


def test_the_boxes_are_closed_even_during_a_search():
    scene = scene_for("boxes", "loop", deal=(1, 2, 3, 4, 5, 0, 7, 6), prisoners=8)
    picture = painted(scene, hidden=True)
    assert {(box.slip, box.tone, box.lit) for box in read_boxes(picture)} == {(None, NEUTRAL, False)}
    assert set(read_team(picture)) == {None}
    picture = painted(scene, Moment(scene.trial.turn(1), 2), hidden=True)
    assert open_boxes(picture) == {}
    assert not picture.lines(LIGHT.ink)


def test_a_user_who_fails_is_shown_where_their_slip_was():
    scene = scene_for("boxes", "loop", deal=(1, 2, 3, 0), prisoners=4)
    moment = Moment(attempt=scene.trial.attempt(0, (0, 1)))
    picture = painted(scene, moment, hidden=True)
    assert open_boxes(picture) == {0: "2", 1: "3", 3: "1"}
    assert "your slip" in picture.words
    assert scene.sentence(moment, HIDDEN) == "You did not find slip 1 in 2 openings. It was in box 4."


@pytest.mark.parametrize(("puzzle", "unseen"), [("hats", {2}), ("line", {0, 1, 2})])
def test_a_prisoner_shows_only_what_they_see(puzzle, unseen):
    deal = (2, 0, 1, 1, 2)
    scene = scene_for(puzzle, "sum", deal=deal, prisoners=5, colours=3)
    prisoners = read_prisoners(painted(scene, Moment(scene.trial.turn(2)), hidden=True))
    hats = [concealed(LIGHT) if place in unseen else in_colour(hat) for place, hat in enumerate(deal)]
    assert [one.hat for one in prisoners] == hats
    assert {(one.bubble, one.mark) for one in prisoners} == {(None, None)}


def test_in_the_line_the_user_hears_the_calls_behind_and_learns_only_their_own_fate():
    scene = scene_for("line", "sum", deal=(2, 0, 1, 1, 2), prisoners=5, colours=3)
    moment = Moment(attempt=scene.trial.attempt(2, (0,)))
    prisoners = read_prisoners(painted(scene, moment, hidden=True))
    assert [one.bubble for one in prisoners] == [in_colour(1), in_colour(0), in_colour(0), None, None]
    assert [one.mark for one in prisoners] == [None, None, CROSS, None, None]
    assert prisoners[2].hat == in_colour(1)
    assert scene.sentence(moment, HIDDEN) == "You said red (0), but your hat is white (1)."


def test_revealing_moves_the_boxes_back_to_the_chosen_view(user):
    view, playback = user.tab.watch.view, user.tab.state.playback
    user.set(prisoners=8)
    user.press("Ctrl+B")
    picture = on_screen(user)
    assert playback.scene.views[picture.view].key == "room"
    assert not open_boxes(picture)
    assert "cycle" not in view.accessibleDescription()
    user.press("Ctrl+B")
    assert view.moving
    assert playback.scene.views[on_screen(user).view].key == "cycles"


def test_revealing_into_the_room_shows_no_cycles_on_the_way(user):
    user.press("Ctrl+B")
    on_screen(user)
    user.tab.state.show(Shown("room"))
    assert not user.tab.watch.view.moving


def test_neither_a_clicker_nor_a_click_shows_a_search(user):
    user.press("Ctrl+B", "PgDown", "PgDown", "Ctrl+P")
    on_screen(user)
    user.click_on(3)
    user.settle()
    assert user.tab.state.playback.position == (None, 0)
    user.press("Ctrl+B", "PgDown", "PgDown", "Ctrl+B")
    assert not open_boxes(on_screen(user)) and "slip " not in user.sentence.replace("a slip ", "")


def test_an_exported_picture_leaves_out_the_experiments_title(user):
    state = user.tab.state
    state.document.update(title="The longest cycle decides")
    user.press("Ctrl+B")
    assert "cycle" not in still_figure(state, "picture").title
    assert still_figure(state, "picture", Style("A puzzle")).title == "A puzzle"
