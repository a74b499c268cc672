"""The line above the picture that says how the trial came out."""

import html

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.model.story import Verdict
from gui.common.canvas import Canvas, text_width, wrapped
from gui.common.theme import Look
from gui.models.playback import Playback
from gui.scenes.scene import Moment, Scene


def verdict_of(scene: Scene, moment: Moment, look: Look) -> Verdict | None:
    """The scene's verdict, with a note if the strategy bends the rules."""
    verdict = scene.verdict(moment, look)
    if verdict and scene.trial.strategy.bends_rules and not look.hidden:
        return verdict._replace(reason=f"{verdict.reason} (bends the rules)")
    return verdict


def _verdict(playback: Playback, look: Look, in_suspense: bool) -> Verdict | str:
    """The verdict on the trial in the picture, or the words that stand in its place."""
    scene, moment = playback.scene, playback.moment
    if scene is None or playback.overdue:
        return "Playing this trial…" if playback.busy else "This trial could not be played"
    if playback.first_look and not look.hidden:
        return scene.first_words
    if in_suspense and playback.shown.in_playback:
        return scene.heading(moment, look)
    return verdict_of(scene, moment, look) or ("Your turn" if moment.users_turn else "Won or lost?")


def verdict_colour(verdict: Verdict, look: Look) -> str:
    if verdict.neutral:
        return look.theme.ink
    return look.theme.good if verdict.good else look.theme.bad


class VerdictLabel(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.plain_text = ""
        self.setProperty("role", "verdict")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self, playback: Playback, look: Look, in_suspense: bool = False) -> None:
        """Show the verdict. `in_suspense`, it waits for the end of a playback, which tells only its own step."""
        verdict = _verdict(playback, look, in_suspense)
        self.plain_text = str(verdict)
        self.setMinimumHeight(round(2.9 * look.text))
        self.setMaximumHeight(round(5.2 * look.text))
        if not isinstance(verdict, Verdict):
            self.setText(f'<b style="color: {look.theme.muted}">{html.escape(verdict)}</b>')
            return
        words = (
            f'<b style="color: {verdict_colour(verdict, look)}">{verdict.heading}: </b>{html.escape(verdict.reason)}'
        )
        # Smaller type, before a third line takes room from the picture.
        if len(wrapped(self.plain_text, 1.2 * look.text, self.width(), bold=True)) > 2:
            words = f'<span style="font-size: {look.text}px">{words}</span>'
        self.setText(words)


class VerdictBanner(VerdictLabel):
    """A verdict that makes much of a win: a tick and bold words, on a band of solid colour."""

    won = False
    _look = Look()

    def refresh(self, playback: Playback, look: Look, in_suspense: bool = False) -> None:
        super().refresh(playback, look, in_suspense)
        verdict = _verdict(playback, look, in_suspense)
        self.won, self._look = isinstance(verdict, Verdict) and verdict.good, look

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.won and self.text()):
            super().paintEvent(event)
            return
        area, theme = QRectF(self.contentsRect()), self._look.theme
        height = area.height()
        room = area.width() - 2 * height
        size = int(0.55 * height * min(1, room / text_width(self.plain_text, 0.55 * height, bold=True)))
        width = text_width(self.plain_text, size, bold=True) + 1.6 * height
        band = QRectF(area.center().x() - width / 2, area.top(), width, height)
        with QPainter(self) as painter:
            canvas = Canvas(painter, self._look, area)
            canvas.style(theme.good)
            painter.drawRoundedRect(band, height / 2, height / 2)
            canvas.mark(band.left() + 0.6 * height, band.center().y(), 0.45 * height, good=True)
            canvas.text(band.left() + 1.1 * height, band.center().y(), self.plain_text, size, theme.paper, True, 0)
