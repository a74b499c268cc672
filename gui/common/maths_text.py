"""Lines of text that may hold $maths$, for titles and labels."""

import functools
import math
import re

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from core.experiments.formula import Formula, split_maths
from core.model.errors import Refusal
from gui.common import theme
from gui.common.canvas import Canvas, cap_height, text_width, wrapped

LINE = 1.35  # A line's height, in sizes of type.
BESIDE_SANS = 1.15  # The mathematical font's letters are smaller than a sans face's.

Piece = str | Formula


class InlineMaths:
    """A formula among words of this size, or smaller if it must be. Its `bounds` are measured from its baseline."""

    def __init__(self, formula: Formula, size: float, widest: float = math.inf) -> None:
        from gui.common.typesetting import SIZE, typeset  # ziamath is slow to import.

        self._drawing_in = functools.partial(typeset, formula, inline=True)
        bounds = self._drawing_in(theme.LIGHT.ink).bounds
        size = size if theme.is_serif() else BESIDE_SANS * size
        self._scale = min(size / SIZE, max(widest, 1) / max(bounds.width(), 1))
        self.bounds = QRectF(bounds.topLeft() * self._scale, bounds.size() * self._scale)

    def paint(self, painter: QPainter, start: QPointF, colour: str) -> None:
        """Paints it with the left end of its baseline at `start`."""
        painter.save()
        painter.translate(start.x() - self.bounds.left(), start.y())
        painter.scale(self._scale, self._scale)
        self._drawing_in(colour).paint(painter)
        painter.restore()


class Line:
    """One line of words and maths."""

    def __init__(self, pieces: list[Piece], size: float, bold: bool = False) -> None:
        self._pieces = pieces
        self._size = size
        self._bold = bold
        self.width = sum(map(self._width_of, pieces))
        formulas = [InlineMaths(piece, size) for piece in pieces if isinstance(piece, Formula)]
        self.height = max([LINE * size, *(maths.bounds.height() for maths in formulas)])

    def _width_of(self, piece: Piece) -> float:
        if isinstance(piece, str):
            return text_width(piece, self._size, self._bold)
        return InlineMaths(piece, self._size).bounds.width()

    def draw(self, canvas: Canvas, left: float, y: float, colour: str) -> None:
        """Draws the line, centred on `y`."""
        baseline = y + cap_height(self._size, self._bold) / 2
        for piece in self._pieces:
            if isinstance(piece, str):
                words = piece.lstrip()  # An SVG viewer may drop a leading space.
                indent = self._width_of(piece) - self._width_of(words)
                canvas.text(left + indent, y, words, self._size, colour, self._bold, anchor=0)
            else:
                InlineMaths(piece, self._size).paint(canvas.painter, QPointF(left, baseline), colour)
            left += self._width_of(piece)


def lines_of(text: str, size: float, width: float, bold: bool = False) -> list[Line]:
    """Breaks text into lines that fit. A formula is never broken."""
    try:
        pieces = split_maths(" ".join(text.split()))
    except Refusal:  # A file's title may hold anything.
        pieces = [text]
    if len(pieces) == 1:
        return [Line([words], size, bold) for words in wrapped(str(pieces[0]), size, width, bold)]
    lines: list[list[Piece]] = [[]]
    for word in _words(pieces):
        longer = _joined([*lines[-1], " ", *word]) if lines[-1] else word
        if lines[-1] and Line(longer, size, bold).width > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return [Line(line, size, bold) for line in lines]


def _words(pieces: list[Piece]) -> list[list[Piece]]:
    """Groups what has no space within it, such as a formula and the comma after it."""
    words: list[list[Piece]] = [[]]
    for piece in pieces:
        for part in re.findall(" |[^ ]+", piece) if isinstance(piece, str) else [piece]:
            if part == " ":
                words.append([])
            else:
                words[-1].append(part)
    return words


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Joins neighbouring words, so that a file holds them as one text."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and isinstance(piece, str) and isinstance(joined[-1], str):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined
