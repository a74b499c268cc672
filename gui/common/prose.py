"""Paragraphs of plain text, and formulas. They are drawn alike on screen and in a file."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPainter,
    QPalette,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextListFormat,
)

from core.experiments.formula import Formula
from gui.common.canvas import Canvas
from gui.common.theme import font

ITEM = "- "
TIMES_TEN = " × 10"
UNBROKEN_TIMES_TEN = "\u00a0×\u00a010"  # Or 7.9 would end a line, and read as 7.9.
LINE_HEIGHT, BOLD_LINE_HEIGHT = 122, 104  # Per cent of the font's own.
# In sizes of type.
PARAGRAPH_GAP = 0.7
ITEM_GAP = 0.35
INDENT = 1.15


class Prose:
    """Text set to a width. Each line of `text` is a paragraph, or an item of a list if it begins with a dash."""

    def __init__(self, text: str, size: float, width: float, bold: bool = False) -> None:
        self._document = document = QTextDocument()
        document.setDocumentMargin(0)
        document.setDefaultFont(font(size, bold))
        document.setIndentWidth(INDENT * size)
        cursor = QTextCursor(document)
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
            cursor.insertText(line.removeprefix(ITEM).replace(TIMES_TEN, UNBROKEN_TIMES_TEN))
        document.setTextWidth(width)
        self.height = document.size().height() if text else 0.0

    def paint(self, painter: QPainter, corner: QPointF, colour: str) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(colour))
        painter.save()
        painter.translate(corner)
        self._document.documentLayout().draw(painter, context)
        painter.restore()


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
