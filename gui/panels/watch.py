"""The middle of a tab: one trial, with its verdict, its picture and a sentence for each step."""

import html

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QStackedWidget, QWidget

from gui.common.preferences import Preferences
from gui.common.widgets import Notice, button, column, label, retitle, row
from gui.models.deals import Deals
from gui.models.playback import Playback
from gui.panels.playback_bar import AttemptBar, PlaybackBar
from gui.panels.scene_view import SceneView
from gui.panels.trial_bar import TrialBar


class WatchPanel(QWidget):
    enter_asked = Signal()

    def __init__(self, playback: Playback, deals: Deals, preferences: Preferences) -> None:
        super().__init__()
        self.playback, self.deals, self.preferences, kind = playback, deals, preferences, playback.kind
        self.verdict = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.verdict.setProperty("role", "verdict")
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.views = [
            button(name, tip, lambda view=view: self.choose_view(view))  # type: ignore[misc]
            for view, (name, tip) in enumerate(kind.views)
        ]
        for control in self.views:
            control.setCheckable(True)
        self.reveal = button("Reveal", "Show the verdict and the exact values", self._reveal)
        self.mistake = button("Call wrongly", "Make the chosen prisoner call the wrong colour", self.force_mistake)
        self.new_deal = button(playback.document.puzzle.words.new_deal, "Show the next trial", deals.deal_again)
        top = row(self.verdict, self.reveal, *self.views, self.mistake, self.new_deal, spacing=4)
        top.setStretch(0, 1)
        self.trials = TrialBar(deals, kind.findable, preferences)
        self.enter = button("Enter a deal…", "Type, paste or open a deal of your own", self.enter_asked.emit, "link")
        self.yourself = button("Play it yourself", "Take one prisoner's turn", self.play_yourself, "link")
        self.view = SceneView(playback, deals, preferences)
        self.trials.found.connect(self._find)
        self.notice = Notice(self)
        self.fit = button("Fit to view", "Zoom out to the whole picture", self.view.fit)
        self.fit.setParent(self.view)
        self.sentence = label()
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.playback_bar, self.attempt = PlaybackBar(playback, preferences), AttemptBar(playback, self.play_yourself)
        self._bars = QStackedWidget()
        self._bars.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._bars.addWidget(self.playback_bar)
        self._bars.addWidget(self.attempt)
        second = row(self.trials, self.enter, self.yourself, spacing=2)
        second.setStretch(0, 1)
        self.setLayout(column(top, second, self.view, self.sentence, self._bars, spacing=4))
        self.setContentsMargins(12, 8, 6, 8)
        self.setMinimumWidth(380)
        self._was_playing = False
        self.notice.said.connect(self._place_overlays)
        self.view.installEventFilter(self)
        self.view.zoomed.connect(self._place_overlays)
        playback.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)
        self._refresh()

    def choose_view(self, view: int) -> None:
        if not self.playback.moment.users_turn:  # The cycles would give the game away.
            self.playback.show(self.playback.moment._replace(view=view % max(1, len(self.views))))
        self._refresh()

    def play_yourself(self) -> None:
        """On a deal that the user has not seen, unless they made this one."""
        playback, experiment = self.playback, self.playback.document.experiment
        prisoner = playback.prisoner
        if not self.deals.edited:
            self.deals.deal_again()
        playback.begin_attempt(experiment.rules.prisoners // 3 if prisoner is None else prisoner)
        self.view.setFocus()

    def force_mistake(self) -> None:
        """With nobody chosen, someone in the middle shows the effect best."""
        if self.playback.kind.can_force and self.playback.ready:
            experiment, prisoner = self.playback.document.experiment, self.playback.prisoner
            unchosen = prisoner is None
            prisoner = min(experiment.forced, default=experiment.rules.prisoners // 3) if prisoner is None else prisoner
            self.playback.go(None)
            self.deals.toggle_mistake(prisoner)
            if unchosen and not experiment.forced:
                number = prisoner + self.preferences.look.base
                self.notice.say(f"Prisoner {number} calls wrongly. To choose another, click them first.")

    def _find(self, number: int) -> None:
        self.view.point_at(number, closer=True)
        self.view.setFocus()

    def _reveal(self) -> None:
        self.preferences.choose("hidden", False)

    def _refresh(self) -> None:
        playback, look = self.playback, self.preferences.look
        scene, moment = playback.scene, playback.moment
        if self._was_playing and moment.attempt and not moment.users_turn and self.views:
            self._was_playing = False
            QTimer.singleShot(700, self, self._show_what_was_hidden)
        self._was_playing = moment.users_turn
        for view, control in enumerate(self.views):
            control.setChecked(view == moment.view)
            control.setEnabled(not moment.users_turn)
        # On a narrow screen the extras give way. The menus still have them.
        room = self.width() / look.text
        self.enter.setVisible(room > 47)
        self.yourself.setVisible(room > 33)
        self.trials.finder.setVisible(bool(playback.kind.findable) and (room > 40 or self.trials.finder.hasFocus()))
        self.reveal.setVisible(look.hidden and not self.preferences.presenting)
        self.mistake.setVisible(playback.kind.can_force)
        self.mistake.setEnabled(not moment.attempt)
        forced = playback.document.experiment.forced
        undoes = bool(forced) if playback.prisoner is None else playback.prisoner in forced
        retitle(self.mistake, "Call properly" if undoes else "Call wrongly")
        self._bars.setCurrentWidget(self.attempt if moment.attempt else self.playback_bar)
        self.sentence.setFixedHeight(2 * self.sentence.fontMetrics().lineSpacing() + 4)
        self.verdict.setMinimumHeight(round(2.9 * look.text))
        self.verdict.setText(self._verdict())
        sentence = scene.sentence(moment, look) if scene else ""
        self.sentence.setText(sentence)
        self.sentence.setToolTip(playback.kind.tip)
        key = scene.key(moment, look) if scene and not moment.users_turn else ""
        self.view.setAccessibleDescription(" ".join(dict.fromkeys([self._plain_verdict(), sentence, key])))
        self._place_overlays()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _show_what_was_hidden(self) -> None:
        if self.playback.moment.attempt:
            self.choose_view(0)

    def _plain_verdict(self) -> str:
        scene, look = self.playback.scene, self.preferences.look
        if scene is None or self.playback.overdue:
            return "Playing this trial…" if self.playback.busy else "This trial could not be played"
        if self.playback.moment.users_turn:
            return "Your turn"
        if attempt := self.playback.moment.attempt:
            return "Well done: you succeeded" if attempt.turn.succeeded else "Bad luck: you failed"
        if look.hidden:
            return "Won or lost?"
        bends = " (bends the rules)" if scene.trial.strategy.channel else ""
        return scene.trial.verdict(look.base) + bends

    def _verdict(self) -> str:
        theme, (outcome, colon, why) = self.preferences.look.theme, self._plain_verdict().partition(": ")
        colour = {"Won": theme.good, "Well done": theme.good, "Lost": theme.bad, "Bad luck": theme.bad}.get(
            outcome, theme.muted
        )
        return f'<b style="color: {colour}">{outcome}{colon}</b>{html.escape(why)}'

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
