"""What the clock really paints, held against the referee's record."""

import re

import numpy as np
import pytest

from core.experiments.shown import Shown
from gui.common.theme import DARK, LIGHT, Look
from gui.export.figures import PictureFigure
from gui.scenes.hats.clock import CLOCK
from gui.scenes.hats.dial import FACE_SHADE, OUTSIDE, RIM, SPIRAL_END
from gui.scenes.scene import Moment
from tests.support.games import BUILT_IN
from tests.support.pictures import CROSS, TICK, in_colour, on_screen, painted, read_prisoners, scene_for

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.window(plots=False)]

DEAL = (3, 0, 6, 1, 5, 2, 0)  # It lands on hour 3.


class Face:
    """Distances from the middle are shares of half the dial's width."""

    def __init__(self, picture):
        self.picture, self.hours = picture, picture.scene.trial.rules.colours
        area, _ = picture.scene.clock_areas()
        self.middle, self.radius = np.array(area.center().toTuple()), area.width() / 2

    def at(self, hour, out):
        angle = 2 * np.pi * hour / self.hours
        return self.middle + out * self.radius * np.array([np.sin(angle), -np.cos(angle)])

    def between(self, near, far):
        return [
            text for text in self.picture.texts if near <= np.hypot(*(text.middle - self.middle)) / self.radius < far
        ]

    @property
    def total(self):
        return [int(text.words.replace(",", "")) for text in self.between(0, 0.05)]

    @property
    def hats(self):
        return [int(text.words) for text in self.between(0.15, SPIRAL_END + 0.01)]

    @property
    def reached(self):
        """The hours in light type on a solid disc."""
        return [
            int(text.words) for text in self.between(RIM - 0.01, RIM + 0.01) if text.colour == self.picture.theme.paper
        ]

    @property
    def gap(self):
        return [text.words for text in self.between(OUTSIDE - 0.01, OUTSIDE + 0.01) if text.words.startswith("+")]

    def hand_points_at(self, hour):
        return self.picture.colour(self.at(hour, 0.145)) == self.picture.theme.ink

    def is_ringed(self, hour):
        return self.picture.colour(self.at(hour, RIM + 0.093)) == self.picture.theme.good

    def owner(self, hour):
        return self.picture.words_at(self.at(hour, OUTSIDE), 0.06 * self.radius)


def face(scene, prisoner=None, **look):
    turn = None if prisoner is None else scene.trial.turn(prisoner)
    return Face(painted(scene, Moment(turn, view=CLOCK), **look))


@pytest.mark.parametrize("prisoner", range(7))
def test_the_hats_seen_add_up_and_the_guess_closes_the_gap(prisoner):
    scene = scene_for("hats", "sum", deal=DEAL)
    clock, guess = face(scene, prisoner), scene.trial.turn(prisoner).call
    seen = DEAL[:prisoner] + DEAL[prisoner + 1 :]
    reached = sum(seen) % 7
    assert clock.hats == [hat for hat in seen if hat]
    assert (clock.total, clock.reached, clock.gap) == ([sum(seen)], [reached], [f"+{guess}"])
    assert [hour for hour in range(7) if clock.hand_points_at(hour)] == [reached]
    assert [hour for hour in range(7) if clock.is_ringed(hour)] == [prisoner]
    arc = [on for on in range(7) if clock.picture.colour(clock.at(reached + on + 0.25, OUTSIDE)) != LIGHT.paper]
    assert arc == (list(range(guess)) if in_colour(guess).fill != LIGHT.paper else [])  # White is only outlined.


def test_each_prisoner_owns_an_hour_and_the_total_lands_on_one():
    scene = scene_for("hats", "sum", deal=DEAL)
    clock = face(scene, theme=DARK)
    assert [clock.owner(hour) for hour in range(7)] == list("1234567")
    assert (clock.total, clock.reached) == ([17], [3])
    assert [text.words for text in clock.between(0.82, 1) if text.colour == DARK.paper] == ["4"]
    row = read_prisoners(clock.picture)
    assert [one.hat for one in row] == [in_colour(hat) for hat in DEAL]
    assert [one.mark for one in row] == [TICK if right else CROSS for right in scene.trial.succeeded]


def test_hours_may_be_shared_or_have_no_owner():
    shared = face(scene_for("hats", "sum", prisoners=7, colours=3))
    assert [shared.owner(hour) for hour in range(3)] == ["1, …", "2, 5", "3, 6"]
    scene = scene_for("hats", "sum", deal=(1, 2), prisoners=2, colours=4)
    assert [face(scene).owner(hour) for hour in range(4)] == ["1", "2", "", ""]
    assert "nobody owns that one" in scene.key(Moment(view=CLOCK), Look())


def test_in_the_line_the_gap_is_from_all_that_is_known_to_the_first_call():
    scene = scene_for("line", "sum", prisoners=6, colours=5, forced=[2])
    calls = [turn.call for turn in scene.trial.record.turns.values()]
    assert face(scene, 0).reached == face(scene).reached == [calls[0]]
    for prisoner in range(1, 6):
        clock = face(scene, prisoner)
        known = [*calls[1:prisoner], *scene.trial.deal[prisoner + 1 :]]
        assert (clock.total, clock.hats) == ([sum(known)], [hat for hat in known if hat])
        assert [hour for hour in range(5) if clock.is_ringed(hour)] == [calls[0]]
        assert clock.gap == [f"+{scene.trial.turn(prisoner).meant}"]


def test_a_call_that_was_heard_has_the_tail_of_a_bubble_and_a_hat_has_none():
    scene = scene_for("line", "sum", deal=(0, 4, 0, 4), prisoners=4, colours=7)
    clock = face(scene, 2)
    tails = []
    for text in clock.between(0.15, SPIRAL_END + 0.01):
        tip = text.middle + np.array([-0.085, 0.058]) * clock.radius
        tails.append(clock.picture.colour(tip, 0.5) != LIGHT.tint(LIGHT.muted, FACE_SHADE))
    assert tails == [True, False]


@pytest.mark.parametrize("puzzle", ["hats", "line"])
@pytest.mark.parametrize(("prisoners", "colours"), [(2, 2), (1000, 2), (2, 1000), (30, 25), (1000, 1000)])
def test_the_smallest_and_the_largest_clocks(puzzle, prisoners, colours):
    scene = scene_for(puzzle, "sum", prisoners=prisoners, colours=colours)
    turn, clock = scene.trial.turn(1), face(scene, 1)
    aim = scene.story.clock(turn).aim
    assert clock.gap == [f"+{turn.call}"]
    assert clock.hand_points_at((aim - turn.call) % colours)
    assert clock.is_ringed(aim)
    assert ("The spiral shows" in " ".join(clock.picture.words)) == (prisoners > 2)


@pytest.mark.parametrize(("puzzle", "strategy"), [one for one in BUILT_IN if one[0] in ("hats", "line")])
def test_every_strategy_has_a_clock_or_says_that_it_has_none_and_needs_no_notation(puzzle, strategy):
    scene = scene_for(puzzle, strategy, prisoners=3)
    has_sums = strategy in ("sum", "announce", "say-the-sum", "same-total")
    for turn in (None, *scene.trial.record.turns.values()):
        for view in range(2):
            moment = Moment(turn, view=view)
            shown = " ".join(painted(scene, moment, sharpness=1).words)
            described = scene.caption(moment, Look())
            assert not re.search(r"\bmod|≡", f"{shown} {described} {scene.sentence(moment, Look())}")
            for words in (shown, described):
                assert ("has no sums" in words) == (view == CLOCK and not has_sums)


def test_an_exported_clock_is_described_in_its_caption():
    scene = scene_for("hats", "sum", deal=DEAL)
    figure = PictureFigure(scene, Look(), moment=Moment(scene.trial.turn(4), view=CLOCK))
    assert "add up to 12, which lands on hour 5. Prisoner 5 owns hour 4" in figure.caption


@pytest.mark.window(puzzle="hats")
def test_the_clock_follows_lessons_clicks_keys_and_playback(user):
    tab = user.go_to("hats")
    user.paste("3 0 6 1 5 2 0")
    tab.state.show(Shown("clock", prisoner=2))
    assert Face(on_screen(user)).total == [11]
    user.click_on(4, -0.3)
    assert Face(on_screen(user)).total == [12]
    user.press("PgDown")
    assert Face(on_screen(user)).total == [15]
    user.press("Esc")
    user.click_on(1, 0.55)
    assert Face(on_screen(user)).total == [18]
    tab.state.playback.show(tab.state.playback.moment._replace(pointed=None))
    user.press("Right", "Return")
    assert Face(on_screen(user)).total == [15]
    user.press("Ctrl+T")
    assert tab.state.shown == Shown("people", prisoner=0)
