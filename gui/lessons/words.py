"""A step's title, text and cards, in type as large as lets them all be seen."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from gui.common.theme import Look
from gui.common.widgets import column, holding, scroll_area
from gui.lessons.cards import CardView, TextBlock
from gui.models.lesson_player import LessonPlayer

MOST_CARDS = 4
LINE_LENGTH = 20.5  # In sizes of type.
SMALLEST_TEXT = 13
TITLE_SIZE, CARD_SIZE = 1.4, 0.92  # Against that of the text.


class Words(QFrame):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._player = player
        self._shown: object = None
        self._size = 0
        self.title = TextBlock()
        self.text = TextBlock()
        self.cards = [CardView() for _ in range(MOST_CARDS)]
        for card in self.cards:
            card.chosen.connect(player.choose)
        self._column = column(self.title, self.text, *self.cards, None)
        body = holding(self._column)
        body.setProperty("role", "panel")
        self.scroller: QScrollArea = scroll_area()
        self.scroller.setWidget(body)
        self.setLayout(column(self.scroller))
        player.moved.connect(self._begin)
        player.changed.connect(self._refresh)
        player.preferences.changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._begin()

    def _begin(self) -> None:
        """Within a step the type may shrink for a reply, but never grows back."""
        self._size = max(SMALLEST_TEXT, round(self.width() / LINE_LENGTH))
        self._shown = None
        self._refresh()
        self.scroller.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        player = self._player
        shown = (player.place, player.cards, player.preferences.look.theme)
        if shown == self._shown or not self._size:
            return
        self._shown = shown
        while not self._fits(self.width()) and self._size > SMALLEST_TEXT:
            self._size -= 1
        if self._column.sizeHint().height() > self.height():
            self._fits(self.width() - self.scroller.verticalScrollBar().sizeHint().width() - 4)

    def _fits(self, width: int) -> bool:
        """Writes the words out, to see."""
        step, size = self._player.step.finished, self._size
        theme = self._player.preferences.look.theme
        self._column.setSpacing(round(0.7 * size))
        self.title.write(step.title, TITLE_SIZE * size, width, theme.ink, bold=True)
        self.text.write(step.text, size, width, theme.ink)
        cards = self._player.cards
        for place, view in enumerate(self.cards):
            view.setVisible(place < len(cards))
            if place < len(cards):
                view.show_card(cards[place], Look(theme, text=round(CARD_SIZE * size)), width)
        self._column.invalidate()
        return self._column.sizeHint().height() <= self.height()
