"""The widgets of a step's words: a block of text, an answer to choose, and the card that holds them.

Each is told its width and size of type, and takes the height that it then needs.
"""

import functools
import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from core.experiments.formula import plain_text
from core.experiments.lessons.lesson import MOST_ANSWERS, Card
from gui.common.canvas import Canvas
from gui.common.prose import Prose
from gui.common.theme import Look
from gui.common.widgets import column, plain_tip

# In sizes of type.
CARD_PADDING = 0.8
ANSWER_INDENT = 2.2
ANSWER_PADDING = 0.42


class TextBlock(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._prose = Prose("", 1, 1)
        self._colour = ""

    def write(self, text: str, size: float, width: float, colour: str, bold: bool = False) -> None:
        self.text = text
        self._prose = Prose(text, size, width, bold)
        self._colour = colour
        self.setAccessibleName(plain_text(text))
        self.setFixedHeight(math.ceil(self._prose.height))
        self.setVisible(bool(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._prose.paint(painter, QPointF(), self._colour)


class Answer(QAbstractButton):
    """A button for one answer to a bet. It bears its digit, until a tick or a cross takes that place."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.mark: bool | None = None
        self.digit = 0
        self._place = place
        self._is_chosen = False
        self._look = Look()
        self._prose = Prose("", 1, 1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def offer(self, card: Card, look: Look, width: float) -> None:
        words, size = card.answers[self._place], look.text
        self._look = look
        self.digit = card.digits[self._place]
        self._is_chosen = card.chosen == self._place
        is_marked = card.right is not None and self._place in (card.right, card.chosen)
        self.mark = card.right == self._place if is_marked else None
        self._prose = Prose(words, size, width - (ANSWER_INDENT + ANSWER_PADDING) * size)
        self.setAccessibleName(plain_text(words))
        outcome = {True: "The right answer.", False: "Wrong.", None: ""}[self.mark]
        self.setAccessibleDescription(f"Chosen. {outcome}" if self._is_chosen else outcome)
        self.setToolTip(plain_tip(f"Choose this answer ({self.digit})"))
        self.setFixedHeight(round(self._prose.height + 1.5 * ANSWER_PADDING * size))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, size = self._look.theme, self._look.text
        colour = theme.bad if self.mark is False else theme.good
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._look, QRectF(self.rect()))
            if self._is_chosen or self.mark:
                canvas.style(theme.tint(colour, 0.12), colour, 1.6)
            else:  # The pointer may only happen to be there, so it adds no colour.
                canvas.style(theme.paper, theme.muted if self.underMouse() else theme.rule)
            painter.drawRoundedRect(canvas.window.adjusted(1, 1, -1, -1), 6, 6)
            x, y = ANSWER_INDENT * size / 2, self.height() / 2
            if self.mark is None:
                canvas.style(theme.good if self._is_chosen else theme.panel)
                canvas.circle(x, y, 0.62 * size)
                digit_colour = theme.paper if self._is_chosen else theme.muted
                canvas.text(x, y, str(self.digit), 0.75 * size, digit_colour)
            else:
                canvas.mark(x, y, 0.62 * size, self.mark)
            self._prose.paint(painter, QPointF(ANSWER_INDENT * size, ANSWER_PADDING * size), theme.ink)


class CardView(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._look = Look()
        self._good: bool | None = None
        self.heading = TextBlock()
        self.text = TextBlock()
        self.reply = TextBlock()
        self.answers = [Answer(place) for place in range(MOST_ANSWERS)]
        for place, answer in enumerate(self.answers):
            answer.clicked.connect(functools.partial(self._choose, place))
        self._column = column(self.heading, self.text, *self.answers, self.reply)
        self.setLayout(self._column)

    def _choose(self, place: int) -> None:
        self.chosen.emit(place)

    def show_card(self, card: Card, look: Look, width: float) -> None:
        theme, size = look.theme, look.text
        self._look = look
        self._good = card.good
        padding = round(CARD_PADDING * size)
        inside = width - 2 * padding
        self._column.setContentsMargins(padding, padding - 2, padding, padding - 4)
        self._column.setSpacing(round(0.3 * size))
        heading_size = (1.1 if card.good and not card.answers else 0.85) * size  # No answer may move.
        self.heading.write(card.heading, heading_size, inside, self._colour or theme.muted, bold=True)
        self.text.write(card.text, size, inside, theme.ink)
        for place, answer in enumerate(self.answers):
            answer.setVisible(place < len(card.answers))
            if place < len(card.answers):
                answer.offer(card, look, inside)
        self.reply.write(card.reply, size, inside, theme.ink if card.good else self._colour or theme.muted)
        self._column.invalidate()
        self.setFixedHeight(self._column.sizeHint().height())
        self.update()

    @property
    def _colour(self) -> str | None:
        return {True: self._look.theme.good, False: self._look.theme.bad, None: None}[self._good]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, size = self._look.theme, self._look.text
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._look, QRectF(self.rect()))
            if self._good:
                canvas.style(theme.tint(theme.good, 0.14), theme.good, 2)
            else:
                canvas.style(theme.paper, theme.tint(self._colour, 0.6) if self._colour else theme.rule)
            painter.drawRoundedRect(canvas.window.adjusted(1, 1, -1, -1), 9, 9)
            if self._good:
                canvas.mark(self.width() - 1.4 * size, self.heading.geometry().center().y(), 0.65 * size, good=True)
