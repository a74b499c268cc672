"""Typesets a formula with ziamath. Import this only when there is one to draw, since ziamath is slow to load."""

import functools
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import ziamath
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer
from ziafont.fonttypes import BBox
from ziamath.nodes import Mnode, Mrow

from core.experiments.formula import Formula
from gui.common.theme import font

SIZE = 48  # Of the type, in pixels. A drawing is scaled to any other.
WORDS_SIZE = 0.9  # Of the application's font, whose letters are larger than the mathematical font's.
_BESIDE = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}  # Where limits go in a line of text.

ziamath.config.svg2 = False  # Qt draws no <symbol>.


class _Words(Mnode, tag="mtext"):  # type: ignore[call-arg]
    """Takes the place of ziamath's text, which knows only its own font's alphabets, and only left to right."""

    def __init__(self, element: Element, parent: Mnode, **options: Any) -> None:
        super().__init__(element, parent, **options)
        metrics = QFontMetricsF(font(WORDS_SIZE * self.glyphsize))
        self.bbox = BBox(0, metrics.horizontalAdvance(element.text or ""), -metrics.descent(), metrics.capHeight())

    def draw(self, x: float, y: float, svg: Element) -> tuple[float, float]:
        place = {"x": str(x), "y": str(y), "size": str(WORDS_SIZE * self.glyphsize)}
        ElementTree.SubElement(svg, "words", place).text = self.element.text
        return x + self.bbox.xmax, y


class _Row(Mrow, tag="mrow"):  # type: ignore[call-arg]
    """Takes the place of ziamath's row, which sets its contents twice, so that each level doubles the time."""

    def _get_height_nostretch(self, line: list[Element], **options: Any) -> Any:
        is_being_measured = options.get("nostretch")
        return (0, 0) if is_being_measured else super()._get_height_nostretch(line, **options)


class Drawing:
    """A formula in type of SIZE pixels. Its origin is at the left end of its baseline."""

    def __init__(self, formula: Formula, colour: str, inline: bool = False) -> None:
        math = Element("math", display="inline" if inline else "block", mathcolor=colour)
        math.append(ElementTree.fromstring(formula.mathml))
        maths_font = ziamath.zmath.loadedfonts["default"]
        for leaf in (element for element in math.iter() if not len(element) and element.tag != "mspace"):
            if not leaf.text or not all(map(maths_font.glyphindex, leaf.text)):
                leaf.tag = "mtext"
        for element in math.iter():
            if inline and element.tag in _BESIDE and element[0].text in ("∑", "∏"):
                element.tag = _BESIDE[element.tag]
        svg = ziamath.Math(math, size=SIZE, margin=SIZE / (24 if inline else 8)).svgxml()
        svg.set("stroke-width", "0")  # Or a PDF outlines each shape, which makes it bold.
        self.bounds = QRectF(*map(float, svg.attrib["viewBox"].split()))
        self._colour = QColor(colour)
        self._words = svg.findall("words")
        for words in self._words:
            svg.remove(words)
        self._shapes = QSvgRenderer(ElementTree.tostring(svg))

    def paint(self, painter: QPainter) -> None:
        self._shapes.render(painter, self.bounds)
        painter.setPen(self._colour)
        for words in self._words:
            x, y, size = (float(words.attrib[name]) for name in ("x", "y", "size"))
            painter.setFont(font(size))
            painter.drawText(QPointF(x, y), words.text or "")


typeset = functools.lru_cache(maxsize=64)(Drawing)
