"""The line above the picture that says how the trial came out."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.model.story import Verdict
from gui.common.theme import Look
from gui.models.playback import Playback


def _verdict(playback: Playback, look: Look) -> Verdict | str:
    """Or the words that stand in its place."""
    scene, attempt = playback.scene, playback.moment.attempt
    if scene is None or playback.overdue:
        return "Playing this trial…" if playback.busy else "This trial could not be played"
    if attempt:
        return scene.trial.story.attempt_verdict(attempt, look.base) if attempt.finished else "Your turn"
    if look.hidden:
        return "Won or lost?"
    verdict = scene.trial.story.verdict(look.base)
    if scene.trial.strategy.bends_rules:
        return verdict._replace(reason=f"{verdict.reason} (bends the rules)")
    return verdict


class VerdictLabel(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.plain_text = ""
        self.setProperty("role", "verdict")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self, playback: Playback, look: Look) -> None:
        verdict = _verdict(playback, look)
        self.plain_text = str(verdict)
        self.setMinimumHeight(round(2.9 * look.text))
        if isinstance(verdict, Verdict):
            colour = look.theme.good if verdict.good else look.theme.bad
            self.setText(f'<b style="color: {colour}">{verdict.kind.value}: </b>{html.escape(verdict.reason)}')
        else:
            self.setText(f'<b style="color: {look.theme.muted}">{verdict}</b>')
