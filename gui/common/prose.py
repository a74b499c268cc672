"""Paragraphs of text with $maths$, and formulas. They are drawn alike on screen and in a file."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPainter,
    QPalette,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextListFormat,
)

from core.experiments.formula import Formula, pieces_of
from gui.common.canvas import Canvas, text_width
from gui.common.maths_text import InlineMaths
from gui.common.theme import font

ITEM = "- "
TIMES_TEN = " × 10"
UNBROKEN_TIMES_TEN = "\u00a0×\u00a010"  # Or 7.9 would end a line, and read as 7.9.
LINE_HEIGHT, BOLD_LINE_HEIGHT = 122, 104  # Per cent of the font's own.
# In sizes of type.
PARAGRAPH_GAP = 0.7
ITEM_GAP = 0.35
INDENT = 1.15
ASCENT, DESCENT = 0.95, 0.5  # What a line has room for, above and below its baseline.
ROOM = "\u00a0"  # Widened, it keeps a formula's place in a line.


class Prose:
    """Text set to a width. Each line of `text` is a paragraph, or an item of a list if it begins with a dash."""

    def __init__(self, text: str, size: float, width: float, bold: bool = False) -> None:
        self._document = document = QTextDocument()
        document.setDocumentMargin(0)
        document.setDefaultFont(font(size, bold))
        document.setIndentWidth(INDENT * size)
        cursor = QTextCursor(document)
        self._maths: dict[int, InlineMaths] = {}  # By position in the document.
        for place, line in enumerate(filter(None, text.split("\n"))):
            is_item = line.startswith(ITEM)
            block = QTextBlockFormat()
            spacing = BOLD_LINE_HEIGHT if bold else LINE_HEIGHT
            block.setLineHeight(spacing, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            if place:
                block.setTopMargin((ITEM_GAP if is_item else PARAGRAPH_GAP) * size)
                cursor.insertBlock(block)
            else:
                cursor.setBlockFormat(block)
            if is_item:
                cursor.createList(QTextListFormat.Style.ListDisc)
            for piece in pieces_of(line.removeprefix(ITEM)):
                if isinstance(piece, str):
                    cursor.insertText(piece.replace(TIMES_TEN, UNBROKEN_TIMES_TEN), QTextCharFormat())
                else:
                    maths = InlineMaths(piece, size, widest=width - (1 + is_item * INDENT) * size)
                    self._maths[cursor.position()] = maths
                    cursor.insertText(ROOM, _room_for(maths, size))
        document.setTextWidth(width)
        self.height = document.size().height() if text else 0.0

    def paint(self, painter: QPainter, corner: QPointF, colour: str) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(colour))
        painter.save()
        painter.translate(corner)
        self._document.documentLayout().draw(painter, context)
        for position, maths in self._maths.items():
            maths.paint(painter, self._baseline_at(position), colour)
        painter.restore()

    def _baseline_at(self, position: int) -> QPointF:
        """Returns the left end of a character's baseline, whichever way its line is written."""
        block = self._document.findBlock(position)
        place = position - block.position()
        line = block.layout().lineForTextPosition(place)
        left = min(run.positions()[0].x() for run in line.glyphRuns(place, 1))
        return block.layout().position() + QPointF(left, line.y() + line.ascent())


def _room_for(maths: InlineMaths, size: float) -> QTextCharFormat:
    """Returns the format that makes a space as wide as a formula, and its line tall enough."""
    size = max(size, -maths.bounds.top() / ASCENT, maths.bounds.bottom() / DESCENT)
    spaced = QFont(font(size))
    spaced.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, maths.bounds.width() - text_width(ROOM, size))
    room = QTextCharFormat()
    room.setFont(spaced)
    return room


def draw_formula(canvas: Canvas, formula: Formula, area: QRectF, largest: float) -> None:
    """Draws a formula in the middle of `area`, as large as fits, in type of at most `largest` pixels."""
    if not formula.text:
        return
    from gui.common.typesetting import SIZE, typeset  # ziamath is slow to import.

    drawing = typeset(formula, canvas.theme.ink)
    bounds = drawing.bounds
    scale = min(largest / SIZE, area.width() / bounds.width(), area.height() / bounds.height())
    with canvas.placed(area.center().x(), area.center().y(), scale) as painter:
        painter.translate(-bounds.center())
        drawing.paint(painter)
