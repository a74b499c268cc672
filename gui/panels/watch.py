"""The middle of a tab: one trial, with its verdict, its picture and a sentence for each step."""

import functools

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QStackedWidget, QWidget

from gui.common.actions import action_button
from gui.common.widgets import Notice, button, column, label, row
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.attempt_bar import AttemptBar
from gui.panels.fill_button import fill_button
from gui.panels.playback_bar import PlaybackBar
from gui.panels.scene_view import SceneView
from gui.panels.trial_bar import TrialBar
from gui.panels.verdict import VerdictLabel

REVEAL_MILLISECONDS = 700  # From the end of the user's turn until the usual view comes back.


class WatchPanel(QWidget):
    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.playback, self.preferences = state.playback, state.preferences
        rows = (self._verdict_row(state, commands), self._trial_row(state, commands))
        self.view = SceneView(state, commands)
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
        self.setLayout(column(*rows, self.view, self.sentence, self._bars, spacing=4))
        self.setContentsMargins(12, 8, 6, 8)
        self.setMinimumWidth(380)
        self._has_mistakes = commands.call_wrongly.isVisible()

        self._was_users_turn = False
        self.trials.found.connect(self._find)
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
        self.new_deal = action_button(commands.new_deal)
        self.fill = fill_button(state, "picture", "the picture")
        layout = row(self.verdict, self.reveal, *self.views, self.mistake, self.new_deal, self.fill, spacing=4)
        layout.setStretch(0, 1)
        return layout

    def _trial_row(self, state: TabState, commands: Commands) -> QLayout:
        self.trials = TrialBar(state, commands)
        self.enter = action_button(commands.enter_deal, "link")
        self.yourself = action_button(commands.play_yourself, "link")
        layout = row(self.trials, self.enter, self.yourself, spacing=2)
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
        self._show_controls()
        self._show_words()
        self._place_overlays()

    def _show_controls(self) -> None:
        look, moment = self.preferences.look, self.playback.moment
        for view, control in enumerate(self.views):
            control.setChecked(view == moment.view)
            control.setEnabled(not moment.users_turn)
        self.reveal.setVisible(look.hidden and not self.preferences.presenting)
        self._bars.setCurrentWidget(self.attempt_bar if moment.attempt else self.playback_bar)

        # On a narrow screen the extras give way. The menus still have them.
        room, finder = self.width() / look.text, self.trials.finder
        self.enter.setVisible(room > 47)
        self.mistake.setVisible(self._has_mistakes and room > 40)
        self.yourself.setVisible(room > 33)
        finder.setVisible(bool(self.playback.scene_type.findable) and (room > 40 or finder.hasFocus()))

    def _show_words(self) -> None:
        scene, moment = self.playback.scene, self.playback.moment
        look = self.preferences.look
        self.verdict.refresh(self.playback, look)
        sentence = scene.sentence(moment, look) if scene else ""
        lines = 2 if self.width() > 45 * look.text else 3
        self.sentence.setFixedHeight(lines * self.sentence.fontMetrics().lineSpacing() + 4)
        self.sentence.setText(sentence)
        key = scene.key(moment, look) if scene and not moment.users_turn else ""
        self.view.setAccessibleDescription(" ".join(dict.fromkeys([self.verdict.plain_text, sentence, key])))

    def _show_what_was_hidden(self) -> None:
        if self.playback.moment.attempt:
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
