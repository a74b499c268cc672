import re
import zlib

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter

from core.experiments.formula import parse_formula
from gui.common.canvas import Canvas
from gui.common.prose import draw_formula
from gui.common.theme import DARK, LIGHT, Look
from gui.common.typesetting import Drawing, typeset

pytestmark = pytest.mark.usefixtures("qapp")
AREA = QRectF(20, 20, 260, 100)


def formula(latex):
    return parse_formula(latex, lambda inside: None)


def pixels(latex, theme=LIGHT):
    image = QImage(300, 140, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.paper))
    with QPainter(image) as painter:
        draw_formula(Canvas(painter, Look(theme), AREA), formula(latex), AREA, largest=60)
    return np.array(image.constBits()).view(np.uint32).reshape(140, 300)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("latex", [r"\prod_{k \in S}^{n} \sqrt{\frac{\sigma}{k}}", r"\text{<b> words}", "{}^n ()"])
def test_a_formula_is_drawn_within_its_area_in_the_colour_of_text(latex, theme):
    drawn = pixels(latex, theme)
    assert QColor(theme.ink).rgb() in drawn
    drawn[20:120, 20:280] = paper = QColor(theme.paper).rgb()
    assert (drawn == paper).all()


def test_two_digits_make_a_fraction():
    assert (pixels(r"\frac12 + 1") == pixels(r"\frac{1}{2} + 1")).all()


def test_letters_that_the_mathematical_font_lacks_are_not_all_drawn_alike():
    assert (pixels("ש") != pixels("ל")).any()


def test_in_a_pdf_the_shapes_are_filled_and_not_outlined(tmp_path):
    pdf = QPdfWriter(str(tmp_path / "f.pdf"))
    with QPainter(pdf) as painter:
        draw_formula(Canvas(painter, Look(), AREA), formula(r"\frac{x}{2}"), AREA, largest=60)
    page = re.findall(rb"stream\n(x.*?)endstream", (tmp_path / "f.pdf").read_bytes(), re.DOTALL)[-1]
    paintings = [word for word in zlib.decompress(page).split() if word in (b"f", b"f*", b"S", b"B", b"B*")]
    assert len(paintings) == 3 and set(paintings) <= {b"f", b"f*"}


def test_a_formula_is_typeset_once():
    assert typeset(formula("1 + x"), LIGHT.ink) is typeset(formula("1 + x"), LIGHT.ink)


def test_each_level_of_brackets_does_not_double_the_work(monkeypatch):
    from ziamath.nodes.mnumber import Mnumber

    times, set_up = [], Mnumber._setup
    monkeypatch.setattr(Mnumber, "_setup", lambda node, **options: times.append(set_up(node, **options)))
    Drawing(formula("(" * 8 + "1" + ")" * 8), LIGHT.ink)
    assert 0 < len(times) < 20
