"""A board with no working on it: a title over rows of small hats, or of calls. Lengths are in sizes of type."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gui.common.canvas import Canvas, label_size, text_width
from gui.scenes.hats.people import draw_lone_hat, hat_colours

MOST_IN_A_ROW = 16
MARGIN, TITLE = 0.9, 1.7
LINE, NAMED_LINE = 2.0, 2.9
PLACE, NAMED_PLACE = 2.4, 3.1
HAT_UNIT = 3.0
NAME_SIZE = 0.8


class HatRow(NamedTuple):
    heading: str
    colours: Sequence[int]
    nothing: str = ""  # Stands in an empty row.
    spoken: bool = False  # Calls, and not hats.
    names: Sequence[str] = ()  # To go under the hats.


def _width(text: str, bold: bool = False) -> float:
    return text_width(text, 20, bold) / 20


def _shortened(colours: Sequence[int]) -> list[int | None]:
    """None stands for the middle of a long row."""
    half = MOST_IN_A_ROW // 2
    return [*colours] if len(colours) <= MOST_IN_A_ROW else [*colours[:half], None, *colours[1 - half :]]


class HatRows:
    """With more than `columns` hats, a row goes on to another line."""

    def __init__(self, title: str, rows: Sequence[HatRow], columns: int) -> None:
        self._title = title
        self._rows = rows
        self._columns = columns
        named = any(row.names for row in rows)
        self._place = NAMED_PLACE if named else PLACE
        self._line = NAMED_LINE if named else LINE
        self._indent = max(_width(row.heading) + 0.6 if row.heading else 0 for row in rows)
        longest = max(len(line) for row in rows for line in self._lines(row))
        widest_word = max(_width(row.nothing) for row in rows)
        self._body = self._indent + max(longest * self._place, widest_word)
        self.width = max(self._body, _width(title, bold=True)) + 2 * MARGIN
        self.height = TITLE + self._line * sum(len(self._lines(row)) for row in rows) + MARGIN

    def _lines(self, row: HatRow) -> list[list[int | None]]:
        colours = _shortened(row.colours)
        return [colours[start : start + self._columns] for start in range(0, max(1, len(colours)), self._columns)]

    def draw(self, canvas: Canvas, card: QRectF, size: float) -> None:
        middle, muted = card.center().x(), canvas.theme.muted
        canvas.text(middle, card.top() + 1.15 * size, self._title, size, canvas.theme.ink, bold=True)
        y = card.top() + (TITLE + 0.5 + LINE / 2) * size
        left = middle - self._body * size / 2
        start = left + self._indent * size
        for row in self._rows:
            canvas.text(left, y, row.heading, size, muted, anchor=0)
            if not row.colours:
                canvas.text(start, y, row.nothing, size, muted, anchor=0)
            for line in self._lines(row):
                first = start if row.heading else middle - len(line) * self._place * size / 2
                for place, colour in enumerate(line):
                    _draw_one(canvas, first + (place + 0.5) * self._place * size, y, size, row, colour)
                y += self._line * size


def _draw_one(canvas: Canvas, x: float, y: float, size: float, row: HatRow, colour: int | None) -> None:
    if colour is None:
        canvas.text(x, y, "…", size, canvas.theme.muted)
        return
    fill, ink = hat_colours(colour)
    if row.spoken:
        canvas.style(fill, canvas.theme.muted)
        corner = 0.4 * size
        canvas.painter.drawRoundedRect(QRectF(x - 0.85 * size, y - 0.65 * size, 1.7 * size, 1.3 * size), corner, corner)
    else:
        draw_lone_hat(canvas, x, y, HAT_UNIT * size, colour)
    canvas.text(x, y, str(colour), label_size(str(colour), 1.15 * size, 0.85 * size), ink, bold=True)
    if row.names:
        canvas.text(x, y + 1.35 * size, row.names[colour], NAME_SIZE * size, canvas.theme.muted)
