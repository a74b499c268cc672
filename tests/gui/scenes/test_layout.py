"""Nothing overlaps, every label can be read, and the window fits a small screen."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPushButton, QSlider

from core.experiments.drawables import pages_of
from core.experiments.experiment import Experiment
from core.model.trial import play_trial
from core.puzzles.boxes.rules import cycles
from gui.scenes.boxes.ring_layout import lay_out
from gui.scenes.boxes.ring_packing import NODE
from gui.scenes.boxes.rings import node_text_size
from gui.scenes.catalog import SCENES, scene_of
from gui.scenes.hats.scene import HatScene
from tests.support.pictures import painted, scene_for


def closest(points):
    gaps = np.hypot(*(points[:, None] - points).T)
    return gaps[~np.eye(len(points), dtype=bool)].min(initial=np.inf)


def assert_packed(layout, width, height):
    radius = NODE * layout.pitch
    assert closest(layout.places) > 2 * radius
    assert (layout.places >= radius).all() and (layout.places <= np.array([width, height]) - radius).all()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(1, 90), min_size=1, max_size=9), st.integers(200, 1400), st.integers(160, 900))
@example([3] * 200 + [40], 660, 540)
@example([1], 200, 160)
def test_rings_never_overlap_or_leave_the_picture(lengths, width, height):
    assert_packed(lay_out(sorted(lengths, reverse=True), width, height), width, height)


LENGTHS = st.lists(st.integers(1, 60) | st.integers(1, 40_000), min_size=1, max_size=9)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(LENGTHS, st.integers(400, 1400), st.integers(300, 900))
@example([45, 44, 9, 1, 1], 530, 510)
@example([69_404, 23_782, 6282, 294, 137, 49, 28, 7, 6, 5, 5, 1, 1, 1], 530, 510)
def test_rings_stand_apart_and_none_is_inside_another(lengths, width, height):
    layout = lay_out(sorted(lengths, reverse=True), width, height)
    gaps = np.hypot(*(layout.centres[:, None] - layout.centres).T) - layout.radii[:, None] - layout.radii
    assert gaps[~np.eye(len(lengths), dtype=bool)].min(initial=np.inf) > 8


@pytest.mark.usefixtures("qapp")
@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(9, 45), st.lists(st.integers(1, 12), max_size=3))
def test_rings_of_like_length_have_like_labels(length, others):
    deal = []
    for size in (length + 1, length, length, *others):
        deal += [len(deal) + (step + 1) % size for step in range(size)]
    scene = scene_for("boxes", "loop", deal=tuple(deal), prisoners=len(deal), opens=len(deal))
    texts = painted(scene, sharpness=1).texts
    labels = [text for text, following in pairwise(texts) if following.words == "boxes"]
    alike = [label for label in labels if int(label.words) in (length, length + 1)]
    assert len(alike) >= 3 and len({label.colour for label in labels}) == 1
    assert alike[0].size - alike[-1].size <= 2
    assert [label.size for label in labels] == sorted((label.size for label in labels), reverse=True)


def test_every_label_of_100_boxes_is_ten_pixels_high(user):
    scene = user.tab.state.playback.scene
    width, height = scene.width - scene.team.width - 4, scene.height - 4
    games = [Experiment("boxes", given, seed=1).game for given in ({}, {"swaps": 40}, {"swaps": 90})]
    dealt = [[len(cycle) for cycle in cycles(game.deal(trial))] for game in games for trial in range(1, 16)]
    even = [[length] * (100 // length) + [100 % length] * bool(100 % length) for length in (1, 2, 3, 5, 7, 10, 13, 17)]
    few = [[length] * (100 // length) + [100 % length] * bool(100 % length) for length in range(20, 101, 2)]
    for lengths in dealt + even + few:
        layout = lay_out(lengths, width, height)
        assert_packed(layout, width, height)
        assert round(node_text_size("100", layout.pitch)) >= 10, lengths


@pytest.mark.parametrize("key", [key for key, scene in SCENES.items() if issubclass(scene, HatScene)])
@pytest.mark.parametrize("prisoners", [1, 2, 3, 7, 12, 16, 17, 20, 21, 50, 100, 1000])
def test_prisoners_stand_clear_of_each_other(key, prisoners):
    experiment = Experiment(key, {"prisoners": prisoners}, seed=1)
    scene = scene_of(play_trial(experiment.game, experiment.load_strategies()[0]))
    scene.lay_out(660, 540)
    extent = np.array(scene.stance.extent) * scene.unit
    apart = (np.abs(scene.spots[:, None] - scene.spots) / (extent[2:] - extent[:2])).max(axis=2)
    assert apart[~np.eye(prisoners, dtype=bool)].min(initial=1) > 0.999
    assert (scene.spots + extent[:2] > -0.5).all() and (scene.spots + extent[2:] < (660.5, 540.5)).all()
    assert prisoners > 100 or 0.27 * scene.unit >= 9


def test_the_window_fits_1280_by_720_with_no_button_squeezed(open_window):
    user = open_window(size=(1280, 720))
    for key in SCENES:
        tab = user.go_to(key)
        for page in pages_of(tab.state.puzzle):
            user.open_page(page)
            assert user.window.size().toTuple() == (1280, 720)
            shown = [control for control in tab.findChildren(QPushButton) if control.isVisible()]
            assert not [control.text() for control in shown if control.width() < control.sizeHint().width()]
        user.click(tab.setup.choices)  # Folded. With all its settings and strategies, the hats' sidebar may scroll.
        user.settle()
        assert not tab.setup.scroller.verticalScrollBar().isVisible()
        user.click(tab.setup.choices)


def test_controls_have_names_and_tooltips_and_pictures_a_description(user):
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider)
    for tab in user.each_tab():
        controls = [one for kind in kinds for one in tab.findChildren(kind) if one.isVisible()]
        controls = [one for one in controls if not isinstance(one.parent(), QAbstractSpinBox)]
        assert len(controls) > 20
        assert not [one for one in controls if not (one.accessibleName() and one.toolTip())]
        assert str(user.trial.story(1).verdict()) in tab.watch.view.accessibleDescription()
        assert "seed 7" in tab.measure.convergence.accessibleDescription()
