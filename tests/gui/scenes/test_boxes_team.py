"""The prisoners beside the boxes, held against the referee's record."""

import pytest

from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP
from gui.common.theme import DARK, LIGHT
from gui.scenes.boxes.scene import ROOM
from gui.scenes.scene import Moment
from tests.support.pictures import BAD, CROSS, GOOD, TICK, painted, read_team, scene_for

pytestmark = pytest.mark.usefixtures("qapp")


def marks(trial):
    return [TICK if succeeded else CROSS for succeeded in trial.record.succeeded]


def tally(picture):
    texts = [text for text in picture.texts if text.middle[0] < picture.scene.team.width]
    return [text.words for colour in (LIGHT.good, LIGHT.bad) for text in texts if text.colour == colour]


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("prisoners", [2, 14, 100])
@pytest.mark.parametrize("strategy", ["relabelled-loop", "random"])
def test_the_whole_trial_marks_every_prisoner_under_their_number(strategy, prisoners, theme):
    scene = scene_for("boxes", strategy, prisoners=prisoners)
    picture, team = painted(scene, sharpness=4, theme=theme), scene.team
    assert read_team(picture) == marks(scene.trial)
    assert [picture.words_at(place, 0.45 * team.pitch) for place in team.places] == [
        str(number) for number in range(1, prisoners + 1)
    ]


def test_a_mark_appears_only_once_that_turn_is_over():
    scene = scene_for("boxes", "random", prisoners=14)
    turn = scene.trial.turn(9)
    for step, done in ((len(turn.opened) - 1, 9), (len(turn.opened), 10)):
        picture, expected = painted(scene, Moment(turn, step)), marks(scene.trial)[:done]
        assert read_team(picture) == expected + [None] * (14 - done)
        assert tally(picture) == [str(expected.count(TICK)), str(expected.count(CROSS))]


@pytest.mark.parametrize("prisoners", [14, 1000, 20_000])
def test_nothing_is_given_away_when_hidden_in_the_users_turn_or_before_the_spy_has_been(prisoners):
    scene = scene_for("boxes", "loop", prisoners=prisoners, warden="malicious", spy=True)
    turn, strip = scene.trial.turn(0), ((0, scene.height / 2), (scene.team.width - 1, scene.height / 2))

    def coloured(moment, hidden=False):
        pixels = painted(scene, moment, sharpness=1, hidden=hidden).pixels(*strip)
        return (pixels.max(axis=2) - pixels.min(axis=2) > 80).any()

    for moment in (Moment(), Moment(turn, len(turn.opened))):
        assert coloured(moment)
        assert not coloured(moment, hidden=True)
    assert not coloured(Moment(view=ROOM, attempt=scene.trial.attempt(5)))
    assert not coloured(Moment(step=BEFORE_SWAP))
    assert coloured(Moment(step=AFTER_SWAP))


def test_a_distant_team_has_the_colours_of_its_outcomes():
    scene = scene_for("boxes", "loop", prisoners=1000)
    picture, team = painted(scene, sharpness=4), scene.team
    expected = [GOOD if succeeded else BAD for succeeded in scene.trial.succeeded]
    assert set(expected) == {GOOD, BAD}
    seen = [picture.tone(picture.boldest_colour(place, 0.2 * team.pitch)) for place in team.places[::7]]
    assert seen == expected[::7]


def test_the_largest_team_is_counted_and_drawn_by_a_sample_who_can_be_pointed_at():
    scene = scene_for("boxes", "loop", prisoners=100_000)
    successes = scene.trial.successes
    picture = painted(scene, sharpness=4)
    assert tally(picture) == [f"{successes:,}", f"{100_000 - successes:,}"]
    assert read_team(picture) == marks(scene.trial)[::1000] and "1 in 1,000 drawn" in picture.words
    for prisoner in (0, 54_000, 99_000):
        target = scene.target_at(*scene.team.places[prisoner // 1000], view=0, zoom=1)
        assert scene.prisoner_at(target.number) == prisoner
