"""The middle of a tab: one trial, with its verdict, its picture and a sentence for each step."""

import functools

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QStackedWidget, QWidget

from gui.common.actions import action_button
from gui.common.widgets import Notice, button, column, keep_room_for, label, row, set_sheet, show_those_that_fit
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.attempt_bar import AttemptBar
from gui.panels.buttons import fill_button, fold_button
from gui.panels.facts import FactsBar
from gui.panels.figure_tools import FigureTools
from gui.panels.scene_view import SceneView
from gui.panels.trial_bars import PlaybackBar, TrialBar
from gui.panels.verdict import VerdictLabel

REVEAL_MILLISECONDS = 700  # From the end of the user's turn until the usual view comes back.
LEAST_VERDICT_WIDTH = 20  # In sizes of type. With less beside the buttons, it goes above them.
NARROW = 520  # Pixels.


class WatchPanel(QWidget):
    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.playback, self.preferences = state.playback, state.preferences
        self._state = state
        rows = (self._verdict_row(state, commands), self._trial_row(state, commands))
        self.view = SceneView(state, commands, may_draw=True)
        self.export = FigureTools(self.view, state, lambda: "picture").export_button("the picture")
        self._buttons.insertWidget(1, self.export)
        keep_room_for(self.fill)
        self.view.setMinimumHeight(120)
        self.facts = FactsBar(self.playback, self.preferences)
        self.notice = Notice(self)
        self.fit = action_button(commands.fit)
        self.fit.setParent(self.view)
        self.sentence = label()
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.sentence.setToolTip(self.playback.scene_type.tip)

        self.playback_bar = PlaybackBar(state, commands)
        self.attempt_bar = AttemptBar(self.playback, commands)
        self._bars = QStackedWidget()
        self._bars.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._bars.addWidget(self.playback_bar)
        self._bars.addWidget(self.attempt_bar)
        layout = column(*rows, self.view, self.facts, self.sentence, self._bars, spacing=4)
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)
        self.setContentsMargins(12, 8, 6, 8)
        self._has_mistakes = commands.call_wrongly.isVisible()

        self._was_users_turn = False
        self._said_of: object = None
        self.trials.found.connect(self._find)
        self.trials.arranged.connect(self._show_controls)
        state.arranged.connect(self._show_controls)
        self.notice.said.connect(self._place_overlays)
        self.view.installEventFilter(self)
        self.view.zoomed.connect(self._place_overlays)
        commands.play_yourself.triggered.connect(lambda: self.view.setFocus())
        self.playback.changed.connect(self._refresh)
        self.preferences.changed.connect(self._refresh)
        self._refresh()

    def _verdict_row(self, state: TabState, commands: Commands) -> QLayout:
        self.verdict = VerdictLabel()
        self.reveal = action_button(commands.hide_answer)
        self.views = []
        for place, view in enumerate(self.playback.scene_type.views):
            self.views.append(button(view.title, view.tip, functools.partial(self._choose_view, place)))
            self.views[-1].setCheckable(True)
        self.mistake = action_button(commands.call_wrongly)
        self.mistake.wordings = ("Call wrongly", "Call properly")
        self.new_deal = action_button(commands.new_deal)
        self.fill = fill_button(state, "picture", "the picture")
        self._buttons = row(None, self.fill, self.reveal, *self.views, self.mistake, self.new_deal, spacing=4)
        self._top = row(self.verdict, self._buttons, spacing=2)
        self._top.setStretchFactor(self.verdict, 1)
        return self._top

    def _trial_row(self, state: TabState, commands: Commands) -> QLayout:
        self.trials = TrialBar(state, commands)
        self.enter = action_button(commands.enter_deal, "link")
        self.yourself = action_button(commands.play_yourself, "link")
        self.fold = fold_button(self.preferences, "trial", "More", "Choose a trial or a prisoner, or enter a deal")
        layout = row(self.trials, self.trials.finder, self.enter, self.yourself, self.fold, spacing=2)
        layout.setStretch(0, 1)
        return layout

    def _choose_view(self, view: int) -> None:
        self.playback.choose_view(view)
        self._refresh()  # A click on the view that is already chosen has unticked its button.

    def _find(self, number: int) -> None:
        self.view.point_at(number, closer=True)
        self.view.setFocus()

    def _refresh(self) -> None:
        moment = self.playback.moment
        if self._was_users_turn and moment.attempt and moment.attempt.finished and self.views:
            QTimer.singleShot(REVEAL_MILLISECONDS, self, self._show_what_was_hidden)
        self._was_users_turn = moment.users_turn
        is_other_view = self.playback.scene_type.first_look_hides and moment.view != self.playback.scene_type.plain_view
        if moment.in_playback or moment.attempt or self._state.mistake_is_forced or is_other_view:
            self.playback.end_first_look()
        self._show_controls()
        self._show_words()
        self._place_overlays()

    def _show_controls(self) -> None:
        moment, presenting = self.playback.moment, self.preferences.presenting
        is_open = self.preferences.is_open("trial")
        self._show_top_row(is_open or presenting)
        self._bars.setCurrentWidget(self.attempt_bar if moment.attempt else self.playback_bar)
        sheet = "QPushButton { padding: 5px 2px; }" if self.width() < NARROW else ""
        if moment.attempt:
            set_sheet(self.attempt_bar, sheet)

        # On a narrow screen the extras give way. The menus still have them.
        finder, rare = self.trials.finder, is_open and not presenting
        can_find = bool(self.playback.scene_type.findable)
        extras: dict[QWidget, bool] = {finder: True} if finder.hasFocus() else {}
        extras[self.yourself] = True
        extras.setdefault(finder, rare and can_find)
        extras[self.enter] = rare
        self.fold.setVisible(not presenting and not finder.hasFocus())
        show_those_that_fit(extras, (self.trials, self.fold), self.contentsRect().width(), 2)

    def _show_top_row(self, in_full: bool) -> None:
        look = self.preferences.look
        scene, moment = self.playback.scene, self.playback.moment
        for view, control in enumerate(self.views):
            control.setChecked(view == moment.view)
            control.setEnabled(not moment.users_turn)
            control.setVisible(not look.hidden and scene is not None and scene.has_choice_of_view)
        self.reveal.setVisible(look.hidden and not self.preferences.presenting)
        self.mistake.setVisible(self._has_mistakes and (in_full or self._state.mistake_is_forced))
        self.fill.setVisible(in_full or not self.playback.first_look or bool(self._state.filled))
        beside = self.contentsRect().width() - self._buttons.sizeHint().width()
        has_room = beside >= LEAST_VERDICT_WIDTH * look.text
        self._top.setDirection(QBoxLayout.Direction.LeftToRight if has_room else QBoxLayout.Direction.TopToBottom)

    def _show_words(self) -> None:
        scene, moment = self.playback.scene, self.playback.shown
        look = self.preferences.look
        self.verdict.refresh(self.playback, look, in_suspense=self.preferences.presenting)
        self.facts.refresh()
        sentence = key = ""
        if scene and moment.first_look and not look.hidden and (moment.held is None or self.view.can_draw):
            sentence = scene.first_sentence(moment, look)
        elif scene:
            sentence = scene.sentence(moment, look)
            key = "" if moment.users_turn else scene.key(moment, look)
        self._say(f"{sentence} {self.view.hint}".rstrip())
        parts = [self.verdict.plain_text, sentence, key, self.facts.accessibleName()]
        self.view.setAccessibleDescription(" ".join(dict.fromkeys(filter(None, parts))))

    def _say(self, sentence: str) -> None:
        """Show a sentence, with room for most so that the picture seldom changes size between steps."""
        metrics = self.sentence.fontMetrics()
        lines = 2 if self.width() > 45 * self.preferences.look.text else 3
        needed = metrics.boundingRect(0, 0, self.contentsRect().width(), 0, Qt.TextFlag.TextWordWrap, sentence)
        height = max(lines * metrics.lineSpacing() + 4, needed.height())
        scene = self.playback.scene
        subject = id(scene and scene.trial), self.playback.shown, self.width(), self.preferences.look
        # The words may depend on the picture's size. If it could grow back for them, the two might never settle.
        if subject != self._said_of or height > self.sentence.height():
            self.sentence.setFixedHeight(height)
        self._said_of = subject
        self.sentence.setText(sentence)

    def _show_what_was_hidden(self) -> None:
        if self.playback.moment.attempt and self.playback.scene_type.unveiling and not self.preferences.hidden:
            self.playback.choose_view(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place_overlays()
        return False

    def _place_overlays(self) -> None:
        self.fit.setVisible(self.view.zoom > 1)
        if self.view.zoom > 1:
            self.fit.adjustSize()
            self.fit.move(self.view.width() - self.fit.width() - 2, 2)
        if not self.notice.isHidden():
            # Over the sentence, where it hides least of the picture.
            width = self.view.width()
            self.notice.fit(width, self.sentence.height())
            self.notice.move(self.view.x(), self._bars.y() - 3 - self.notice.height())
            self.notice.raise_()
