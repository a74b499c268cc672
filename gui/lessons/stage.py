"""The right of a lesson: one large picture or plot, with the step's formula below it."""

from PySide6.QtCore import QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from core.experiments.drawables import refusal_words, source_of
from core.experiments.lessons.lesson import Step
from core.experiments.shown import Shown
from core.model.errors import Refusal
from gui.common.actions import action_button
from gui.common.canvas import Canvas
from gui.common.prose import draw_formula
from gui.common.widgets import Notice, Painted, column
from gui.lessons.commands import LessonCommands
from gui.lessons.panes import PANES, Pane, PicturePane
from gui.models.lesson_player import LessonPlayer

FORMULA_SHARE, PRESENTED_FORMULA_SHARE = 0.135, 0.17  # Of the height.
FADE_MILLISECONDS = 180
IDLE_MILLISECONDS = 1000  # Once any movement is over.
PATIENCE_MILLISECONDS = 400  # Then the old step goes, even if the new one is still being worked out.


class _Veil(Painted):
    """The last step's picture, which covers the next until that is ready, and then fades."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(self._draw)
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._picture = QPixmap()
        self._fading = QVariantAnimation(self, duration=FADE_MILLISECONDS, startValue=1.0, endValue=0.0)
        self._fading.valueChanged.connect(lambda _: self.update())
        self._fading.finished.connect(self.hide)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._fading.start)
        self.hide()

    @property
    def covering(self) -> bool:
        return self._patience.isActive()

    def cover(self, stage: QWidget) -> None:
        self._picture = stage.grab()
        self._fading.stop()
        self._patience.start()
        self.setGeometry(stage.rect())
        self.show()
        self.raise_()

    def fade(self) -> None:
        if self.covering:
            self._patience.stop()
            self._fading.start()

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        painter.setOpacity(1 if self.covering else self._fading.currentValue())
        painter.drawPixmap(0, 0, self._picture)


class Stage(QWidget):
    def __init__(self, player: LessonPlayer, commands: LessonCommands) -> None:
        super().__init__()
        self._player = player
        self._panes: dict[tuple[str, type[Pane]], Pane] = {}
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.formula = Painted(self._draw_formula)
        self.formula.setAccessibleName("Formula")
        self.notice = Notice()
        self._column = column(self._stack, self.formula, self.notice, spacing=0)
        self._column.setStretchFactor(self._stack, 1)
        self._column.setContentsMargins(20, 10, 20, 10)
        self.setLayout(self._column)
        self.again = action_button(commands.again, "link")
        self.again.setParent(self)
        self.veil = _Veil(self)
        self._watching = QTimer(self, interval=5)
        self._watching.timeout.connect(self._unveil_if_ready)
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MILLISECONDS)
        self._idle.timeout.connect(self._prepare_ahead)
        player.leaving.connect(self._cover)
        player.moved.connect(self._show_step)
        player.changed.connect(self._show_pane)
        player.refused.connect(self._refuse)
        commands.again.changed.connect(self._place_link)
        self._show_step()

    @property
    def pane(self) -> Pane:
        return self._pane_for(self._player.state.shown)

    def _pane_for(self, shown: Shown) -> Pane:
        state = self._player.state
        kind = Pane if shown.filled == "words" else PANES[source_of(state.puzzle, shown.subject)]
        key = state.puzzle.key, kind
        if key not in self._panes:
            self._panes[key] = kind(state)
            self._stack.addWidget(self._panes[key])
        return self._panes[key]

    def _prepare_ahead(self) -> None:
        """Make the next step's pane and set the next formula while this step is read, since both can be slow."""
        player = self._player
        for coming in player.lesson.steps[player.place + 1 : player.place + 2]:
            if coming.experiment.key == player.step.experiment.key:
                self._pane_for(coming.shown)
        if with_formula := next((step for step in player.lesson.steps[player.place + 1 :] if step.formula), None):
            from gui.common.typesetting import typeset  # ziamath is slow to import.

            typeset(with_formula.mathematics, player.preferences.look.theme.ink)

    def _cover(self, coming: Step) -> None:
        """Cover the stage for a change of step, unless the same things stay and can move to their new places."""
        self.notice.hide()
        differs = _subject(coming) != _subject(self._player.step) or self._player.state.filled != coming.shown.filled
        if differs and self.isVisible():
            self.veil.cover(self)
        self._player.state.styles.forget()  # Each step's words are of the whole plot.

    def _refuse(self, refusal: Refusal) -> None:
        self.notice.say(refusal_words(refusal, self._player.preferences.hidden), problem=True)

    def _show_pane(self) -> None:
        self._stack.setCurrentWidget(self.pane)
        self.formula.update()

    def _show_step(self) -> None:
        self._show_pane()
        self._fit_formula()
        self.formula.setAccessibleDescription(self._player.step.mathematics.text)
        self._place_link()
        if self.isVisible():
            self._lay_out_at_once()
        self._watching.start()
        self._idle.start()

    def _lay_out_at_once(self) -> None:
        """Lay the pane out now. A picture would otherwise wait, in case the window were still being resized."""
        pane = self.pane
        self._column.activate()
        pane.draw()
        if isinstance(pane, PicturePane):
            pane.lay_out()

    def _unveil_if_ready(self) -> None:
        if self.pane.ready or not self.veil.covering:
            self._watching.stop()
            self.veil.fade()

    def _fit_formula(self) -> None:
        share = PRESENTED_FORMULA_SHARE if self._player.is_paced else FORMULA_SHARE
        self.formula.setFixedHeight(round(share * self.height()))
        self.formula.setVisible(bool(self._player.step.formula))

    def _draw_formula(self, painter: QPainter, area: QRectF) -> None:
        if self._player.in_suspense:  # It may well give the number.
            return
        canvas = Canvas(painter, self._player.preferences.look, area)
        draw_formula(canvas, self._player.step.mathematics, area.adjusted(4, 4, -4, -4), 0.3 * area.height())

    def _place_link(self) -> None:
        self.again.setVisible(self._player.can_start_again)
        self.again.adjustSize()
        self.again.move(self.width() - self.again.width() - 8, 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_formula()
        self._place_link()
        self.veil.hide()


def _subject(step: Step) -> object:
    experiment, shown = step.experiment, step.shown
    return experiment.game, experiment.trial, experiment.strategies, shown.filled, shown.plot, bool(step.formula)
