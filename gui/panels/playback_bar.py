"""The controls under the picture, for stepping through a trial."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from core.experiments.shown import LAST
from core.model.settings import Setting
from gui.common.actions import action_button
from gui.common.number_field import PlaceField
from gui.common.widgets import label, named, row
from gui.models.commands import Commands
from gui.models.tab_state import TabState

PRISONER = Setting("The prisoner", "Prisoner", "The prisoner to follow", int, 0)
SPEEDS = {"½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "16×": 16, "100×": 100, "2000×": 2000}


class PlaybackBar(QWidget):
    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.playback, self.preferences = state.playback, state.preferences
        self.back = action_button(commands.step_back)
        self.play = action_button(commands.play)
        self.forward = action_button(commands.step_forward)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Step", "Drag to move through the steps")
        self.slider.valueChanged.connect(self._slide)

        self.prisoner = PlaceField(PRISONER, self._pick, state.document.refused.emit, nobody="all")

        self.speed = named(QComboBox(), "Playback speed")
        for text, speed in SPEEDS.items():
            if speed <= self.playback.scene_type.top_speed:
                self.speed.addItem(text, speed)
        self.speed.setCurrentIndex(self.speed.findData(1))
        self.speed.currentIndexChanged.connect(lambda _: self.playback.set_speed(self.speed.currentData()))

        parts = (self.back, self.play, self.forward, self.slider, label("Prisoner", wrap=False), self.prisoner)
        self.setLayout(row(*parts, self.speed))
        self.playback.changed.connect(self._refresh)
        self.preferences.changed.connect(self._refresh)

    def _slide(self, value: int) -> None:
        if self.playback.scene:
            self.playback.go(*self.playback.scene.slid_to(self.playback.moment, value))

    def _pick(self, number: int) -> None:
        prisoner = number - self.preferences.look.base
        self.playback.go(None if prisoner < 0 else prisoner, 0 if self.playback.playing else LAST)

    def _refresh(self) -> None:
        playback, base = self.playback, self.preferences.look.base
        self.play.setMinimumWidth(self.fontMetrics().horizontalAdvance("Pause") + 24)
        if not playback.scene:
            return
        value, most = playback.scene.slider(playback.moment)
        everyone = base - 1
        shown = everyone if playback.prisoner is None else base + playback.prisoner
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(most)
            self.slider.setValue(value)
        self.prisoner.set_range(base, base + playback.scene.count - 1)
        if not playback.busy:
            self.prisoner.set_value(shown)
