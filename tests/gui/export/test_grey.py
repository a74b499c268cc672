"""What a figure says in colour, it says in a grey print too."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, qGray

from core.experiments.chart import BAD, GOOD, NEUTRAL, Chart, Series
from gui.common.canvas import Canvas
from gui.common.theme import DARK, LIGHT, Look
from gui.export import files
from gui.export.figures import ChartFigure, Page
from gui.plots.legend import draw_key
from gui.scenes.boxes.scene import ROOM
from gui.scenes.scene import Moment
from tests.gui.export.test_export import SVG, draw_with_other_viewers, other_viewers
from tests.support.pictures import painted, read_prisoners, scene_for

pytestmark = pytest.mark.usefixtures("open_window")

PAGE = Page(400, 300, dpi=288)
LEFT_HALF, RIGHT_HALF = np.s_[400:600, 300:500], np.s_[400:600, 800:1000]  # Well within the axes.
PLAINLY = 50  # Of 255 levels of grey. The colours alone differ by less.


def grey(image):
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.array(image.constBits()).reshape(image.height(), -1)
    return rows[:, : image.width()].astype(float)


def grey_of(colour):
    return qGray(QColor(colour).rgb())


def share_unlike(one, other, by=PLAINLY):
    return (np.abs(one - other) > by).mean()


def figure_of(*series, tallest=1):
    return ChartFigure(Chart("plot", "Title", "x", "y", "", series, (0, 2), (0, tallest)))


def printed(figure):
    return grey(files.image(figure, PAGE))


def bar(colour, x, height=1.0, kind="bars"):
    return Series(kind, "", colour, np.array([x]), np.array([height]))


def key(kind, place, theme):
    image = QImage(84, 48, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.paper))
    with QPainter(image) as painter:
        painter.scale(3, 3)
        series = Series(kind, "", place, np.empty(0), np.empty(0))
        draw_key(Canvas(painter, Look(theme), QRectF()), series, 2, 8, 12)
    return grey(image)


@pytest.mark.parametrize("colours", [(GOOD, BAD), (0, 1), (0, 2), (1, 2)])
def test_bars_that_differ_in_colour_differ_in_grey(colours):
    left, right = colours
    page = printed(figure_of(bar(left, 0.5), bar(right, 1.5)))
    assert share_unlike(page[LEFT_HALF], page[RIGHT_HALF]) > 0.1


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("kind", ["curve", "points", "exact", "bars"])
def test_each_of_a_class_has_its_own_key(kind, theme):
    one_ink = replace(theme, series=(theme.good,))
    keys = [key(kind, place, one_ink) for place in range(25)]
    assert min(share_unlike(*pair, by=30) for pair in combinations(keys, 2)) > 0.005


@pytest.mark.parametrize("kind", ["curve", "points"])
def test_a_crowded_line_can_be_told_from_another_before_its_end(kind):
    x, y = np.linspace(0, 2, 200), np.full(200, 0.5)
    rival = Series(kind, "", 0, x, y / 2, y / 2, y / 2)
    second, tenth = (printed(figure_of(rival, Series(kind, "", place, x, y, y, y))) for place in (1, 9))  # One colour.
    assert (np.abs(second - tenth)[LEFT_HALF[0], 200:700] > PLAINLY).sum() > 100


def test_the_bands_of_a_class_leave_its_curves_in_sight():
    x, y = np.linspace(0, 2, 200), np.full(200, 0.02)
    page = printed(figure_of(*(Series("curve", "", place, x, y, 0 * y, y + 1) for place in range(24))))
    assert page[LEFT_HALF].min() > max(map(grey_of, LIGHT.series)) + PLAINLY


def test_exact_ticks_show_over_hatching_however_small_the_chances():
    losing, exact = bar(BAD, 1, 0.02), bar(NEUTRAL, 1, 0.01, "exact-bars")
    without, with_tick = (printed(figure_of(*series, tallest=0.02)) for series in ([losing], [losing, exact]))
    assert (without - with_tick > PLAINLY).sum(axis=1).max() > 300


@other_viewers
def test_hatching_is_vectors_that_other_viewers_draw_alike(tmp_path):
    figure = figure_of(bar(GOOD, 0.5), bar(BAD, 1.5))
    for ending in (".svg", ".pdf"):
        files.save(figure, PAGE, tmp_path / f"figure{ending}")
    assert not list(ElementTree.parse(tmp_path / "figure.svg").iter(f"{SVG}image"))
    assert b"/Subtype /Image" not in (tmp_path / "figure.pdf").read_bytes()
    draw_with_other_viewers(tmp_path, zoom=3)
    png = printed(figure)[RIGHT_HALF]
    assert png.std() > 20
    for name in ("svg.png", "pdf.ppm"):
        other = grey(QImage(str(tmp_path / name)))[RIGHT_HALF]
        assert np.corrcoef(png.ravel(), other.ravel())[0, 1] > 0.8


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("prisoners", [10, 1000, 4000])
def test_the_room_shows_in_grey_who_found_their_number(prisoners, theme):
    deal = (0, *range(2, prisoners), 1)  # The first box is a cycle of its own, and the rest are one that is too long.
    picture = painted(scene_for("boxes", "loop", deal=deal, prisoners=prisoners), Moment(view=ROOM), theme=theme)
    fronts = picture.places[:2] + np.array([0, 0.24 * picture.pitch])
    found, failed = (grey_of(picture.colour(front, 0.15 * picture.pitch)) for front in fronts)
    assert abs(found - failed) > 25


def test_three_colours_of_hat_differ_in_grey_when_too_small_for_numbers():
    hats = {prisoner.hat for prisoner in read_prisoners(painted(scene_for("line", "sum", prisoners=600)))}
    assert [hat.text for hat in hats] == [""] * 3
    assert np.diff(sorted(grey_of(hat.fill) for hat in hats)).min() > 25
