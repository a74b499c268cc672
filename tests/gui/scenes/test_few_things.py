"""A few boxes or hats are drawn large, where there is room."""

import numpy as np
import pytest

from tests.support.pictures import scene_for

LARGE = (950, 650)


@pytest.mark.parametrize(("boxes", "columns"), [(4, 2), (8, 4), (10, 5)])
def test_a_few_boxes_stand_in_two_full_rows(boxes, columns):
    scene = scene_for("boxes", "loop", prisoners=boxes)
    scene.lay_out(*LARGE)
    across, down = scene.places(scene.plain_view).T
    assert (len(np.unique(across)), len(np.unique(down))) == (columns, 2)
    assert scene.pitch(scene.plain_view) > 150


@pytest.mark.parametrize("prisoners", [2, 3])
def test_two_or_three_hats_are_larger_than_seven(prisoners):
    few, seven = (scene_for("hats", "sum", prisoners=count, colours=count) for count in (prisoners, 7))
    for scene in (few, seven):
        scene.lay_out(*LARGE)
    assert few.pitch(0) > 1.4 * seven.pitch(0)
