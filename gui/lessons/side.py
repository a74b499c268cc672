"""The left of a lesson: the chapter, the step's words, and the way on."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QSizePolicy

from core.model.batch import Numbers
from gui.common.actions import action_button, literal
from gui.common.canvas import Canvas
from gui.common.prose import draw_formula
from gui.common.theme import Look
from gui.common.widgets import (
    Painted,
    button,
    column,
    holding,
    keep_room_for,
    label,
    plain_tip,
    row,
    scroll_area,
    set_role,
    set_sheet,
)
from gui.lessons.cards import CardView, TextBlock
from gui.lessons.commands import LessonCommands
from gui.models.lesson_player import LessonPlayer

CHAPTER_GAP = 0.7  # In steps.
WIDEST_PITCH = 22  # Pixels.


class Dots(Painted):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__(self._draw)
        self._player = player
        self.setAccessibleName("Progress")
        self.setFixedHeight(WIDEST_PITCH)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        player.moved.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.setAccessibleDescription(f"Step {self._player.place + 1} of {len(self._player.lesson.steps)}")
        self.update()

    def places(self) -> tuple[Numbers, float]:
        """How far across each dot is, and the pitch."""
        chapters = self._player.lesson.chapters
        along = np.array([step + CHAPTER_GAP * before for before, one in enumerate(chapters) for step in one.steps])
        pitch = min(WIDEST_PITCH, self.width() / (along[-1] + 1.5))
        return self.width() / 2 + (along - along[-1] / 2) * pitch, pitch

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        canvas = Canvas(painter, self._player.preferences.look, area)
        xs, pitch = self.places()
        for place, x in enumerate(xs.tolist()):
            is_now = place == self._player.place
            canvas.style(canvas.theme.good if place <= self._player.place else canvas.theme.rule)
            canvas.circle(x, area.center().y(), min(7, 0.6 * pitch) if is_now else min(4.5, 0.33 * pitch))

    def _place_at(self, event: QMouseEvent) -> int:
        xs, _pitch = self.places()
        return int(np.abs(xs - event.position().x()).argmin())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Say which step is pointed at, but not its title, which might give an answer away."""
        place = self._place_at(event)
        chapter = self._player.lesson.steps[place].chapter
        self.setToolTip(plain_tip(f"{chapter}: step {place + 1}" if chapter else f"Step {place + 1}"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._player.go(self._place_at(event))


MOST_CARDS = 4
LINE_LENGTH, PRESENTED_LINE_LENGTH = 20.5, 18  # In sizes of type.
SMALLEST_TEXT = 13
TITLE_SIZE, CARD_SIZE = 1.4, 0.92  # Against that of the text.
# For a step of words alone, in sizes of type.
PAGE_WIDTH, PAGE_HEIGHT = 36, 19
PAGE_LINE_LENGTH = 30
FORMULA_HEIGHT, FORMULA_SIZE = 5, 1.9
FIGURE_HEIGHT, FIGURE_SIZE = 8, 11


class Words(QFrame):
    def __init__(self, player: LessonPlayer, commands: LessonCommands) -> None:
        super().__init__()
        self._player = player
        self._shown: object = None
        self._size = 0
        self.title = TextBlock()
        self.text = TextBlock()
        self.cards = [CardView() for _ in range(MOST_CARDS)]
        for card in self.cards:
            card.chosen.connect(player.choose)
        self.formula = Painted(self._draw_formula)
        self.formula.setAccessibleName("Formula")
        self.deal_again = action_button(commands.deal_again)
        self.deal_again.setObjectName("large")
        self._column = column(self.title, self.text, self.formula, *self.cards, self.deal_again, None)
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

    @property
    def _is_alone(self) -> bool:
        return self._player.step.shown.filled == "words"

    def _draw_formula(self, painter: QPainter, area: QRectF) -> None:
        canvas = Canvas(painter, self._player.preferences.look, area)
        step = self._player.step
        draw_formula(canvas, step.mathematics, area, (FIGURE_SIZE if step.is_one_figure else FORMULA_SIZE) * self._size)

    def _begin(self) -> None:
        """Start a step in the usual type, which may shrink for a reply but never grows back."""
        on_a_page = min(self.width() / PAGE_WIDTH, self.height() / PAGE_HEIGHT)
        beside = self.width() / (PRESENTED_LINE_LENGTH if self._player.is_paced else LINE_LENGTH)
        self._size = max(SMALLEST_TEXT, round(on_a_page if self._is_alone else beside))
        self._shown = None
        self._refresh()
        self.scroller.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        player = self._player
        shown = (player.place, player.cards, player.can_deal_again, player.preferences.look.theme)
        if shown == self._shown or not self._size:
            return
        self._shown = shown
        while not self._fits(self.width()) and self._size > SMALLEST_TEXT:
            self._size -= 1
        if self._column.sizeHint().height() > self.height():
            self._fits(self.width() - self.scroller.verticalScrollBar().sizeHint().width() - 4)

    def _fits(self, width: int) -> bool:
        """Write the words out, and say whether they fit."""
        step, size = self._player.step.finished, self._size
        theme = self._player.preferences.look.theme
        margin = max(0, width - PAGE_LINE_LENGTH * size) // 2 if self._is_alone else 0
        width -= 2 * margin
        self._column.setContentsMargins(margin, size if self._is_alone else 0, margin, 0)
        self._column.setSpacing(round(0.7 * size))
        self.formula.setVisible(self._is_alone and bool(step.formula))
        self.formula.setFixedHeight((FIGURE_HEIGHT if self._player.step.is_one_figure else FORMULA_HEIGHT) * size)
        self.formula.setAccessibleDescription(self._player.step.mathematics.text)
        self.formula.update()
        self.deal_again.setVisible(self._player.can_deal_again)
        self.title.write(step.title, TITLE_SIZE * size, width, theme.ink, bold=True)
        self.text.write(step.text, size, width, theme.ink)
        cards = self._player.cards
        for place, view in enumerate(self.cards):
            view.setVisible(place < len(cards))
            if place < len(cards):
                view.show_card(cards[place], Look(theme, text=round(CARD_SIZE * size)), width)
        self._column.invalidate()
        return self._column.sizeHint().height() <= self.height()


MARGIN = 0.06  # Of the width.


class Side(QFrame):
    def __init__(self, player: LessonPlayer, commands: LessonCommands) -> None:
        super().__init__()
        self._player = player
        self._commands = commands
        self._usual_width = 0
        self.setProperty("role", "panel")
        self.chapter = button("", "Go to another chapter", role="quiet")
        self.chapter.setObjectName("chapter")
        self.chapter.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chapters = QMenu(self)
        self.chapters.addActions(commands.chapters)
        self.chapter.setMenu(self.chapters)
        self.leave = action_button(commands.leave, "link")
        self.number = label(role="muted", wrap=False)
        self.cue = label(role="muted", wrap=False)  # For a lecturer, too small to distract the class.
        self.cue.setObjectName("cue")
        self.cue.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words = Words(player, commands)
        self.dots = Dots(player)
        self.back = action_button(commands.back)
        self.next = action_button(commands.next, "primary")
        self.finish = button("To the simulator", "Leave the lesson (Enter)", commands.leave.trigger)
        self.next_lesson = action_button(commands.next_lesson, "primary")
        self.next_lesson.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.explore = action_button(commands.explore, "link")
        keep_room_for(self.explore)
        for large in (self.back, self.next, self.finish, self.next_lesson):
            large.setObjectName("large")

        top, way_on = row(self.chapter, self.number, self.leave), row(self.back, self.next, self.finish, spacing=8)
        top.setStretch(0, 1)
        for place, share in enumerate((1, 2, 2)):
            way_on.setStretch(place, share)
        self._head = holding(top)
        self._foot = holding(column(self.next_lesson, self.dots, way_on, row(None, self.explore, None), self.cue))
        self._column = column(self._head, self.words, self._foot, spacing=6)
        self._column.setStretchFactor(self.words, 1)
        self.setLayout(self._column)
        player.moved.connect(self._name_chapter)
        player.preferences.changed.connect(self._restyle)
        for signal in (commands.pacer.changed, commands.next_lesson.changed):
            signal.connect(self._show_way_on)
        self._show_way_on()

    def _show_way_on(self) -> None:
        commands, player = self._commands, self._player
        is_over = not commands.next.isEnabled()
        self.next.setVisible(not is_over)
        self.finish.setVisible(is_over)
        self.next_lesson.setVisible(player.is_last and commands.next_lesson.isVisible())
        set_role(self.finish, "" if commands.next_lesson.isVisible() else "primary")
        self.explore.setVisible(commands.explore.isEnabled())
        press = commands.pacer.next_press
        self.cue.setText("The end" if is_over else f"Next press: {press.words if press else 'go on'}")
        self.cue.setVisible(player.is_paced)
        self.number.setText(f"{player.place + 1} of {len(player.lesson.steps)}")

    def fit(self, usual_width: int, width: int) -> None:
        """Take a width. The controls keep to the usual one, so that they stay under the pointer."""
        self._usual_width = usual_width
        self.setFixedWidth(width)
        self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        width = self._usual_width or self.width()
        margin = round(MARGIN * width)
        for controls in (self._head, self._foot):
            controls.setMaximumWidth(width - 2 * margin)
        self._column.setContentsMargins(margin, 2 * margin // 3, margin, margin // 3)
        size = max(13, width // 27)
        muted = self._player.preferences.look.theme.muted
        sheet = f"""
            QPushButton, QLabel {{ font-size: {size - 1}px; }}
            QLabel#cue {{ font-size: {max(12, 2 * size // 3)}px; }}
            QPushButton#large {{ font-size: {size + 1}px; padding: {size // 2}px; }}
            QPushButton#chapter {{ color: {muted}; font-weight: bold; text-align: left; padding-left: 0; }}
        """
        set_sheet(self, sheet)
        self._column.activate()
        self._name_chapter()

    def _name_chapter(self) -> None:
        name = self._player.step.chapter or self._player.lesson.title or "Lesson"
        self.chapter.ensurePolished()
        metrics = self.chapter.fontMetrics()
        fitting = metrics.elidedText(name, Qt.TextElideMode.ElideRight, self.chapter.width() - 2 * metrics.height())
        self.chapter.setText(f"{literal(fitting)} ▾")
        self.chapter.setAccessibleName(f"Chapter: {name}")
