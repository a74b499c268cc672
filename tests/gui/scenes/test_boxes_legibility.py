"""Lengths, notes, arrows and lone boxes, over many deals, at the picture's size in a window of 1366 by 768."""

import re
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtGui import QColor

from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP
from core.puzzles.boxes.rules import cycles
from gui.common.theme import LIGHT
from gui.scenes.boxes.lettering import half_tag, tag_colour
from gui.scenes.boxes.ring_packing import disc_radius
from gui.scenes.boxes.scene import ROOM
from gui.scenes.scene import Moment
from tests.support.pictures import Arrow, painted, scene_for

pytestmark = pytest.mark.usefixtures("qapp")
SPY = LIGHT.series[1]


def usual(seed, **settings):
    scene = scene_for("boxes", "loop", seed, **settings)
    scene.lay_out(662, 558)
    return scene


def along(line, count=60):
    return np.concatenate([np.linspace(start, end, count) for start, end in pairwise(line)])


def assert_notes_are_clear(picture, slips, colour, boxes):
    """Of every box, and of the line from each to the next."""
    places, radius = picture.places, disc_radius(picture.pitch)
    links = np.linspace(places, places[list(slips)], 12).reshape(-1, 2)
    notes = [text for text in picture.texts if text.colour == colour and re.search("spy|cut|open|run", text.words)]
    for note in notes:
        half = np.array([note.width / 2 + 0.3 * note.size, 0.7 * note.size])
        for points, gap in ((places, radius), (links, 1)):
            assert np.hypot(*np.maximum(np.abs(points - note.middle) - half, 0).T).min() > gap
        assert note.middle[0] - half[0] > picture.scene.team.width

    ends = np.array([note.middle for note in notes])
    leaders = [line for line in picture.lines(colour) if np.hypot(*(ends - line[-1]).T).min() < 8]
    assert sorted(picture.nearest(leader[0]) for leader in leaders) == sorted(boxes)
    for leader in leaders:
        for points, gap in ((places, radius), (links, 1)):
            assert np.linalg.norm(along(leader)[:, None] - points, axis=2).min() > gap


@pytest.mark.parametrize("seed", range(1, 25))
def test_no_note_or_leader_crosses_a_ring(seed):
    scene = usual(seed, opens=20)
    for prisoner in cycles(scene.trial.deal)[0][::30]:
        turn = scene.trial.turn(prisoner)
        picture = painted(scene, Moment(turn, 20), sharpness=1)
        assert_notes_are_clear(picture, scene.trial.deal, LIGHT.bad, turn.opened[-1:])

    scene = usual(seed, opens=20, spy=True)
    for step, slips in ((BEFORE_SWAP, scene.trial.deal), (AFTER_SWAP, scene.story.slips)):
        assert_notes_are_clear(painted(scene, Moment(step=step), sharpness=1), slips, SPY, scene.story.swap)


@pytest.mark.parametrize("seed", range(1, 25))
def test_every_length_says_boxes_and_the_longest_is_written_largest(seed):
    scene = usual(seed)
    picture, lengths = painted(scene, sharpness=1), [len(cycle) for cycle in cycles(scene.trial.deal)]
    off_the_boxes = [
        text
        for text in picture.texts
        if text.middle[0] > scene.team.width and np.hypot(*(picture.places - text.middle).T).min() > 2
    ]
    sizes = {}
    for text, following in zip(off_the_boxes, [*off_the_boxes[1:], None], strict=True):
        if text.words[0].isdigit():
            number, noun = text.words.split() if " " in text.words else (text.words, following.words)
            assert noun == "boxes" and int(number) in lengths
            sizes.setdefault(int(number), text.size)
    largest = sizes.pop(lengths[0])
    assert largest >= 13 and all(size < largest for size in sizes.values())


@pytest.mark.parametrize("seed", range(1, 9))
def test_most_of_an_arrowhead_shows_between_a_hundred_boxes(seed):
    scene = usual(seed, warden="malicious" if seed == 1 else "fair")
    picture, deal = painted(scene), scene.trial.deal
    colour = LIGHT.ink if scene.trial.record.won else LIGHT.bad
    for box in cycles(deal)[0][:20]:
        gap = picture.pixels(picture.places[[box, deal[box]]].mean(axis=0), 5)
        solid = (np.abs(gap - QColor(colour).getRgb()[:3]) < 25).all(axis=2)
        assert solid.sum() / 4 > 28  # Square pixels.


@pytest.mark.parametrize(("prisoners", "swaps"), [(8, 1), (100, 0), (100, 3), (100, 10), (100, 80), (300, 40)])
def test_lone_boxes_stand_in_order_in_even_rows(prisoners, swaps):
    scene = usual(1, prisoners=prisoners, warden="lazy", swaps=swaps)
    picture = painted(scene, sharpness=1)
    lone = [box for box, slip in enumerate(scene.trial.deal) if box == slip]
    spots = picture.places[lone]
    assert [picture.words_at(spot, 2) for spot in spots] == [str(box + 1) for box in lone]
    columns, rows = (np.unique(axis.round(3)) for axis in spots.T)
    assert all(np.allclose(np.diff(axis, 2), 0, atol=0.01) for axis in (columns, rows))
    assert np.allclose(spots, [(x, y) for y in rows for x in columns][: len(lone)], atol=0.01)
    assert len(rows) * len(columns) - len(lone) < len(rows)


@pytest.mark.parametrize("prisoners", [14, 100])
def test_the_rooms_arrow_passes_over_no_other_box(prisoners):
    scene = usual(1, prisoners=prisoners, warden="malicious", opens=prisoners)
    turn = scene.trial.turn(0)
    for step in range(2, min(prisoners, 30)):
        picture, ends = painted(scene, Moment(turn, step, ROOM), sharpness=1), turn.opened[step - 2 : step]
        assert Arrow(*ends) in picture.arrows and len(picture.arrows) == step - 1
        (line,) = picture.lines(LIGHT.ink)
        x, y = ((along(line, 100)[:, None] - np.delete(picture.places, ends, axis=0)) / picture.pitch).T
        assert not ((np.abs(x) < 0.44) & (np.abs(y - 0.025) < 0.425)).any()  # A box with its lid up.


def relabelled(seed):
    scene = scene_for("boxes", "relabelled-loop", seed)
    scene.lay_out(662, 558)
    return scene


def tags_in(picture):
    return [text for text in picture.texts if picture.colour(text.middle, (text.width / 2, 4)) == tag_colour(LIGHT)]


def test_in_the_room_a_tag_is_inside_its_boxs_frame_and_clear_of_the_arrow():
    scene = relabelled(1)
    tags = tags_in(painted(scene, Moment(view=ROOM)))
    middles = np.array([tag.middle for tag in tags])
    halves = np.array([half_tag(len(tag.words), tag.size) for tag in tags])
    assert (np.abs(middles - scene.places(ROOM)) + halves < 0.48 * scene.pitch(ROOM)).all()
    turn = max(scene.trial.record.turns.values(), key=lambda turn: len(turn.opened))
    for step in range(2, 12):
        (line,) = painted(scene, Moment(turn, step, ROOM), sharpness=1).lines(LIGHT.ink)
        assert (np.abs(along(line)[:, None] - middles) > halves + 1).any(axis=2).all()


@pytest.mark.parametrize("seed", range(1, 4))
def test_on_a_ring_no_tag_is_level_with_its_boxs_number(seed):
    picture = painted(relabelled(seed))
    drops = [tag.middle[1] - picture.places[picture.nearest(tag.middle), 1] for tag in tags_in(picture)]
    assert len(drops) == 100 and np.abs(drops).min() > 7


def test_in_the_room_the_spys_notes_stand_on_the_boxes_that_were_swapped():
    scene = usual(1, prisoners=10, spy=True, warden="malicious")
    picture = painted(scene, Moment(scene.trial.turn(0), 1, ROOM))
    notes = [picture.nearest(text.middle) for text in picture.texts if text.words == "spy"]
    assert sorted(notes) == sorted(scene.story.swap)


def test_the_arrow_and_the_teams_heading_grow_with_a_few_large_boxes():
    scene = scene_for("boxes", "loop", deal=(3, 0, 6, 4, 7, 2, 5, 1), prisoners=8)
    scene.lay_out(950, 650)
    picture = painted(scene, Moment(scene.trial.turn(0), 2, ROOM))
    assert picture.arrows == [Arrow(0, 3)]
    (line,) = picture.lines(LIGHT.ink)
    across_the_shaft = picture.pixels((picture.places[1, 0], line[:, 1].min()), (0, 6))
    assert (picture.contrast(across_the_shaft) > 300).sum() / 2 >= 4
    assert next(text.size for text in picture.texts if text.words == "Prisoners") >= 17


def test_boxes_too_close_for_arrows_are_still_joined_in_order():
    scene = usual(7, prisoners=220)
    picture = painted(scene)
    joined = {(picture.nearest(line[0]), picture.nearest(line[-1])) for line in picture.lines(LIGHT.ink)}
    assert not picture.arrows
    assert joined >= {(box, slip) for box, slip in enumerate(scene.trial.deal) if box != slip}


def test_a_trail_bows_away_from_a_box_that_it_passes():
    scene = scene_for("boxes", "loop", deal=(7, 4, 6, 0, 2, 5, 1, 3), prisoners=8)
    scene.lay_out(800, 420)  # In two rows, so that box 2 is on the way from 5 to 3.
    picture = painted(scene, Moment(scene.trial.turn(2), 4, ROOM))
    trail = np.concatenate([line for line in picture.lines(LIGHT.ink) if len(line) == 2])
    assert np.hypot(*(trail - picture.places[1]).T).min() > 0.36 * picture.pitch
