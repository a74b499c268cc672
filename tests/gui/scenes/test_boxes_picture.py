"""What the picture of the boxes really paints, held against the referee's record."""

import re
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP
from core.puzzles.boxes.rules import after_spy, cycles
from gui.common.theme import DARK, LIGHT, Look
from gui.export.figures import PictureFigure
from gui.scenes.boxes.lettering import tag_colour
from gui.scenes.boxes.rings import MOST_NODES, NODES_PITCH
from gui.scenes.boxes.room import DETAILED_PITCH, MOST_SQUARES
from gui.scenes.boxes.scene import CYCLES, ROOM
from gui.scenes.scene import Moment, Motion
from tests.support.pictures import BAD, GOOD, NEUTRAL, Arrow, on_screen, painted, read_boxes, scene_for

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.window(plots=False)]
in_both_views = pytest.mark.parametrize("view", [CYCLES, ROOM], ids=["cycles", "room"])

# Cycles of 8, 3, 2 and 1, where each prisoner may open 7 boxes.
DEAL = (5, 9, 7, 0, 4, 10, 1, 3, 2, 6, 11, 8, 13, 12)
LONG_CYCLE = [0, 5, 10, 11, 8, 2, 7, 3]
GAMES = {
    "loop": {"strategy": "loop"},
    "relabelled": {"strategy": "relabelled-loop", "seed": 2},
    "random": {"strategy": "random"},
    "halves": {"strategy": "halves"},
    "spy": {"strategy": "loop", "spy": True, "opens": 3},  # Halving the long cycle is not enough.
}


def small(game):
    scene = scene_for("boxes", deal=DEAL, prisoners=len(DEAL), **GAMES[game])
    assert 0 < scene.trial.record.successes < len(DEAL)
    return scene


def slips_of(trial):
    return after_spy(trial.rules, trial.record.deal)


def own_boxes(trial):
    """By prisoner: the box that bears their number, or their secret label."""
    prisoners = range(trial.rules.prisoners)
    if trial.strategy.key == "relabelled-loop":
        return [trial.turn(prisoner).opened[0] for prisoner in prisoners]
    return list(prisoners)


def outcomes(trial):
    """By box."""
    boxes = zip(own_boxes(trial), trial.record.succeeded, strict=True)
    return [GOOD if succeeded else BAD for _, succeeded in sorted(boxes)]


def tones(picture):
    return [box.tone for box in read_boxes(picture)]


def lit(boxes):
    return {number for number, box in enumerate(boxes) if box.lit}


def slips_on_show(boxes):
    return {number: box.slip for number, box in enumerate(boxes) if box.slip is not None}


def slips_in(trial, boxes):
    return {box: str(slips_of(trial)[box] + 1) for box in boxes}


def beside(picture, words):
    """The box nearest to each text that ends in these words."""
    return [picture.nearest(text.middle) for text in picture.texts if text.words.endswith(words)]


# The whole trial.


@in_both_views
@pytest.mark.parametrize("game", GAMES)
def test_each_box_has_the_colour_of_its_prisoners_outcome(game, view):
    scene = small(game)
    assert tones(painted(scene, Moment(view=view))) == outcomes(scene.trial)


@in_both_views
def test_the_dark_theme_has_its_own_colours_for_the_same_outcomes(view):
    scene = small("loop")
    assert tones(painted(scene, Moment(view=view), theme=DARK)) == outcomes(scene.trial)


@in_both_views
@pytest.mark.parametrize("game", ["loop", "random"])
def test_a_failure_is_dashed_unless_its_ring_explains_it(game, view):
    scene = small(game)
    dashed = [box.dashed for box in read_boxes(painted(scene, Moment(view=view)))]
    explained = game == "loop" and scene.views[view].key == "cycles"
    assert dashed == [not explained and not succeeded for succeeded in scene.trial.record.succeeded]


@in_both_views
@pytest.mark.parametrize("base", [0, 1])
def test_the_boxes_bear_their_numbers(view, base):
    boxes = read_boxes(painted(small("relabelled"), Moment(view=view), base=base))
    assert [box.label for box in boxes] == [str(box + base) for box in range(len(DEAL))]


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("game", ["loop", "relabelled"])
def test_the_room_shows_the_slips_that_were_dealt(game, base):
    boxes = read_boxes(painted(small(game), Moment(view=ROOM), base=base))
    assert [box.slip for box in boxes] == [str(slip + base) for slip in DEAL]


@pytest.mark.parametrize("game", GAMES)
def test_each_arrow_leads_to_the_box_that_the_slip_names(game):
    scene = small(game)
    named = own_boxes(scene.trial)
    assert painted(scene).arrows == [Arrow(box, named[slip]) for box, slip in enumerate(slips_of(scene.trial))]


def test_the_spys_swap_has_a_before_and_an_after():
    scene = small("spy")
    after = slips_of(scene.trial)
    assert {box for box in range(len(DEAL)) if after[box] != DEAL[box]} == {0, 8}
    for step, slips, note in ((BEFORE_SWAP, DEAL, "spy cuts here"), (AFTER_SWAP, after, "spy's cut")):
        rings, room = painted(scene, Moment(step=step)), painted(scene, Moment(step=step, view=ROOM))
        assert rings.arrows == [Arrow(box, slip) for box, slip in enumerate(slips)]
        assert [box.slip for box in read_boxes(room)] == [str(slip + 1) for slip in slips]
        expected = [NEUTRAL] * len(DEAL) if step == BEFORE_SWAP else tones(painted(scene))
        assert tones(rings) == tones(room) == expected
        assert " ".join(rings.words).count(note) == 2
        assert sorted(rings.nearest(leader[0]) for leader in rings.lines(LIGHT.series[1])) == [0, 8]


@pytest.mark.parametrize(("step", "longest", "opening"), [(BEFORE_SWAP, 8, "Before"), (AFTER_SWAP, 4, "After")])
def test_a_figure_draws_either_side_of_the_swap(step, longest, opening, tmp_path):
    figure = PictureFigure(small("spy"), Look(), moment=Moment(step=step))
    assert figure.caption.startswith(opening)
    generator = QSvgGenerator()
    generator.setFileName(str(tmp_path / "swap.svg"))
    with QPainter(generator) as painter:
        figure.paint(painter, figure.page)
    words = re.findall(r">([^<>]+)</text>", (tmp_path / "swap.svg").read_text(encoding="utf-8"))
    assert max(int(length) for length, noun in pairwise(words) if noun == "boxes") == longest


@in_both_views
@pytest.mark.parametrize("prisoners", [len(DEAL), 100])
def test_each_relabelled_box_bears_its_secret_label_on_a_tag(prisoners, view):
    scene = scene_for("boxes", "relabelled-loop", prisoners=prisoners)
    picture = painted(scene, Moment(view=view))
    tags = [text for text in picture.texts if picture.colour(text.middle, (text.width / 2, 4)) == tag_colour(LIGHT)]
    fronts = np.array([0, 0.24 * picture.pitch if view == ROOM else 0])
    seen = {picture.nearest(text.middle - fronts): text.words for text in tags}
    assert seen == {box: str(prisoner + 1) for prisoner, box in enumerate(own_boxes(scene.trial))}


@pytest.mark.parametrize(("opens", "too_long"), [(12, []), (11, [12]), (10, [11, 12]), (9, [10, 11, 12])])
def test_exactly_the_cycles_that_are_too_long_say_so(opens, too_long):
    deal, length_at = [], []
    for length in (11, 10, 12):
        deal += [len(deal) + (step + 1) % length for step in range(length)]
        length_at += [length] * length
    picture = painted(scene_for("boxes", "loop", deal=tuple(deal), prisoners=len(deal), opens=opens))
    assert sorted(length_at[box] for box in beside(picture, "too long")) == too_long

    lengths = [text for text, following in pairwise(picture.texts) if following.words == "boxes"]
    written = {length_at[picture.nearest(text.middle)]: (text.words, text.colour) for text in lengths}
    colours = dict.fromkeys([10, 11, 12], LIGHT.ink) | dict.fromkeys(too_long, LIGHT.bad)
    assert written == {length: (str(length), colour) for length, colour in colours.items()}


def test_no_cycle_is_too_long_for_prisoners_who_do_not_follow_it():
    assert beside(painted(small("loop")), "too long")
    assert not beside(painted(small("random")), "too long")


@pytest.mark.parametrize(("seed", "won"), [(1, False), (3, True)])
def test_the_usual_hundred_boxes(seed, won):
    scene = scene_for("boxes", "loop", seed)
    picture, record = painted(scene), scene.trial.record
    assert record.won == won
    assert tones(picture) == outcomes(scene.trial)
    assert picture.arrows == [Arrow(box, slip) for box, slip in enumerate(record.deal)]
    verdicts = [text.words for text in picture.texts if text.colour == LIGHT.bad and text.middle[0] > scene.team.width]
    assert verdicts == ([] if won else [str(len(cycles(record.deal)[0])), "boxes", "too long"])


# One prisoner's turn.


@in_both_views
@pytest.mark.parametrize("succeeded", [True, False])
@pytest.mark.parametrize("game", ["loop", "relabelled", "random"])
def test_at_each_step_exactly_the_opened_boxes_are_lit(game, succeeded, view):
    scene = small(game)
    trial = scene.trial
    turn = trial.turn(trial.record.succeeded.index(succeeded))
    for step in range(len(turn.opened) + 1):
        boxes = read_boxes(painted(scene, Moment(turn, step, view), sharpness=1))
        opened = turn.opened[:step]
        assert lit(boxes) == set(opened)
        assert slips_on_show(boxes) == (slips_in(trial, opened) if view == ROOM else {})
    assert {boxes[box].tone for box in turn.opened} == {GOOD if succeeded else BAD}


def test_in_the_room_an_unfinished_search_does_not_show_how_it_will_end():
    scene = small("loop")
    picture = painted(scene, Moment(scene.trial.turn(0), 3, ROOM))
    assert tones(picture) == [GOOD if box in LONG_CYCLE[:3] else NEUTRAL for box in range(len(DEAL))]
    assert picture.arrows == [Arrow(0, 5), Arrow(5, 10)]


def test_in_the_room_a_search_that_succeeds_closes_its_loop():
    scene = small("loop")
    assert painted(scene, Moment(scene.trial.turn(1), 3, ROOM)).arrows == [Arrow(1, 9), Arrow(6, 1), Arrow(9, 6)]


def test_the_arrows_are_drawn_on_the_room_before_anything_moves():
    scene = small("loop")
    picture = painted(scene, Moment(motion=Motion(scene.places(ROOM), scene.pitch(ROOM), ROOM, done=0)))
    picture.places = scene.places(ROOM)
    assert picture.arrows == [Arrow(box, slip) for box, slip in enumerate(DEAL)]
    fronts = picture.places + np.array([0, 0.24 * scene.pitch(ROOM)])
    assert [picture.words_at(front, 3) for front in fronts] == [str(box + 1) for box in range(len(DEAL))]


def test_the_room_shows_a_riffles_runs_in_grey_too_unless_the_answer_is_hidden():
    deal = (0, 3, 1, 4, 5, 2)
    scene, moment = (
        scene_for("boxes", "loop", deal=deal, prisoners=6, warden="riffle"),
        Moment(view=ROOM, uncovered=True),
    )

    def dark_slips(**look):
        picture = painted(scene, moment, **look)
        corners = picture.places - np.array([0.25, 0.3]) * picture.pitch
        return [slip for slip, corner in zip(deal, corners, strict=True) if picture.pixels(corner).mean() < 128]

    assert dark_slips() == [3, 4, 5]
    assert "2 rising runs, interleaved: 1 to 3 (white) and 4 to 6 (dark)" in scene.key(moment, Look())
    assert not dark_slips(hidden=True) and "runs" not in scene.key(moment, Look(hidden=True))
    assert "runs" not in scene_for("boxes", "loop", warden="riffle", riffles=3).key(moment, Look())


@pytest.mark.parametrize(("prisoners", "is_wavy"), [(30, False), (100, True)])
def test_a_wavy_ring_is_explained(prisoners, is_wavy):
    scene = scene_for("boxes", "loop", prisoners=prisoners, warden="malicious")
    assert ("wavy ring is only a long one" in scene.sentence(Moment(), Look())) == is_wavy


def test_a_failed_search_says_where_the_openings_run_out():
    scene = small("loop")
    failed, succeeded = scene.trial.turn(0), scene.trial.turn(1)
    picture = painted(scene, Moment(failed, len(failed.opened), ROOM))
    ((x, y),) = [text.middle for text in picture.texts if text.words == "openings run out"]
    box_above = picture.nearest((x, y - picture.pitch / 2))
    assert box_above == failed.opened[-1]
    assert "openings run out" not in painted(scene, Moment(succeeded, len(succeeded.opened), ROOM)).words


def test_the_band_shows_the_signal_received_and_at_the_end_the_one_sent():
    scene = scene_for("boxes", "relay", deal=DEAL, prisoners=len(DEAL))
    turn = scene.trial.turn(3)
    assert (turn.received, turn.sent) == (False, True)
    for step, sent in ((6, "…"), (7, "“front half”")):
        words = painted(scene, Moment(turn, step), sharpness=1).words
        assert {"Prisoner 4", "learns “back half”", f"passes on {sent}"} <= set(words)


def test_pointing_at_a_box_lights_as_much_of_its_cycle_as_can_be_opened():
    scene = small("loop")
    for box in (10, 1):
        assert lit(read_boxes(painted(scene, Moment(pointed=box)))) == set(scene.trial.turn(box).opened)


# What must not be given away.


@in_both_views
@pytest.mark.parametrize("game", ["loop", "random"])
def test_with_the_answer_hidden_a_failed_search_does_not_look_failed(game, view):
    scene = small(game)
    turn = scene.trial.turn(scene.trial.record.succeeded.index(False))
    end = Moment(turn, len(turn.opened), view)
    assert painted(scene, end, sharpness=1).has_tone(BAD)
    assert not painted(scene, end, sharpness=1, hidden=True).has_tone(BAD)


@pytest.mark.parametrize("moves", [(), (4,), (4, 0, 12)])
@pytest.mark.parametrize("game", ["loop", "spy"])
def test_the_user_sees_only_the_slips_that_they_have_opened(game, moves):
    scene = scene_for("boxes", "loop", deal=DEAL, prisoners=len(DEAL), spy=game == "spy")
    picture = painted(scene, Moment(view=ROOM, attempt=scene.trial.attempt(3, moves)))
    boxes, slips = read_boxes(picture), slips_in(scene.trial, moves)
    assert slips_on_show(boxes) == slips
    labels = [box.label for box in boxes]  # The prisoners bear the same numbers.
    assert sorted(picture.words) == sorted([*labels, *slips.values(), "Prisoners", *labels])
    assert {box.tone for number, box in enumerate(boxes) if number not in moves} == {NEUTRAL}
    assert not picture.arrows


# Large games.


def assert_coarse_tones(picture, colour_at):
    expected = outcomes(picture.scene.trial)
    assert set(expected) == {GOOD, BAD}
    some = range(0, len(expected), max(1, len(expected) // 600))
    assert [picture.tone(colour_at(picture.places[box])) for box in some] == [expected[box] for box in some]


@pytest.mark.parametrize(
    "settings",
    [
        {"prisoners": 600},
        {"prisoners": 5000},
        {"prisoners": MOST_NODES + 100, "warden": "lazy", "swaps": 400, "opens": 2},
        {"prisoners": 3000, "warden": "lazy", "swaps": 400, "opens": 2},
    ],
    ids=["outlines", "coarse outlines", "dots", "points"],
)
def test_distant_cycles_have_the_colours_of_their_outcomes(settings):
    picture = painted(scene_for("boxes", "loop", **settings), sharpness=1)
    assert picture.pitch < NODES_PITCH or settings["prisoners"] > MOST_NODES
    assert_coarse_tones(picture, lambda place: picture.boldest_colour(place, 1))


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("prisoners", [1001, MOST_SQUARES + 501], ids=["squares", "image"])
def test_a_distant_room_has_the_colours_of_its_outcomes(prisoners, theme):
    picture = painted(scene_for("boxes", "loop", prisoners=prisoners), Moment(view=ROOM), sharpness=1, theme=theme)
    assert picture.pitch < DETAILED_PITCH
    assert_coarse_tones(picture, picture.colour)


@pytest.mark.parametrize("prisoners", [1001, MOST_SQUARES + 501], ids=["squares", "image"])
def test_a_distant_room_lights_exactly_the_opened_boxes(prisoners):
    scene = scene_for("boxes", "loop", prisoners=prisoners)
    turn = scene.trial.turn(scene.trial.record.succeeded.index(False))
    picture = painted(scene, Moment(turn, 40, ROOM), sharpness=1)
    blueness = [picture.pixels(place, 1).mean(axis=(0, 1)) @ (-1, 0, 1) for place in picture.places]  # Under arrows.
    bright = {box for box, blue in enumerate(blueness) if blue > 70}
    assert bright == set(turn.opened[:40])


# On screen, where the room's boxes are stamped from a cache.


def test_the_window_shows_the_same_in_both_views_and_both_themes(user):
    user.paste(" ".join(str(slip + 1) for slip in DEAL))
    for theme in ("Light", "Dark"):
        user.choose(theme)
        for view in user.tab.watch.views:
            user.click(view)
            assert tones(on_screen(user)) == outcomes(user.trial)

    user.press("Ctrl+B")
    assert set(tones(on_screen(user))) == {NEUTRAL}

    user.press("Ctrl+B", "Ctrl+I")
    user.click_on(12)
    boxes = read_boxes(on_screen(user))
    assert lit(boxes) == {12}
    assert slips_on_show(boxes) == {12: "14"}


@in_both_views
@pytest.mark.parametrize(("deal", "won"), [((1, 0, 3, 2), True), ((1, 2, 0, 3), False)])
def test_only_a_win_fills_the_boxes(deal, won, view):
    picture = painted(scene_for("boxes", "loop", deal=deal, prisoners=4), Moment(view=view))
    assert {box.lit for box in read_boxes(picture)} == {won}
    assert ("All go free" in picture.words) == won


def test_boxes_that_were_left_open_stand_open_in_a_turn_and_in_the_users():
    scene = scene_for("boxes", "open-lowest", deal=(2, 0, 3, 1, 5, 4), prisoners=6)
    for moment in (Moment(scene.trial.turn(1), 1, ROOM), Moment(view=ROOM, attempt=scene.trial.attempt(0, (0, 1, 2)))):
        boxes = read_boxes(painted(scene, moment))
        assert [box.slip or "" for box in boxes] == ["3", "1", "4", "", "", ""]
        assert [place for place, box in enumerate(boxes) if box.lit] == [2]


def test_box_100_keeps_its_number_in_a_small_picture():
    scene = scene_for("boxes", "loop")
    scene.lay_out(440, 215)
    assert 13 < scene.rings.pitch < 15.5
    assert {box.label for box in read_boxes(painted(scene))} == {str(number) for number in range(1, 101)}
