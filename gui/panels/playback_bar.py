"""The controls under the picture, for stepping through a trial."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from core.experiments.shown import LAST
from core.model.settings import Setting
from gui.common.actions import action_button
from gui.common.number_field import PlaceField
from gui.common.widgets import label, named, row, show_those_that_fit
from gui.models.commands import Commands
from gui.models.tab_state import TabState

PRISONER = Setting("The prisoner", "Prisoner", "The prisoner to follow", int, 0)
SPACING = 4
LEAST_SLIDER_WIDTH = 40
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

        self._name = label("Prisoner", wrap=False)
        parts = (self.play, self.back, self.forward, self.slider, self._name, self.prisoner, self.speed)
        layout = row(*parts, spacing=SPACING)
        layout.setStretchFactor(self.slider, 1)
        layout.addStretch(0)
        self.setLayout(layout)
        self.preferences.folded.connect(self._refresh)
        self.playback.changed.connect(self._refresh)
        self.preferences.changed.connect(self._refresh)

    def _slide(self, value: int) -> None:
        if self.playback.scene:
            self.playback.go(*self.playback.scene.slid_to(self.playback.moment, value))

    def _pick(self, number: int) -> None:
        prisoner = number - self.preferences.look.base
        self.playback.go(None if prisoner < 0 else prisoner, 0 if self.playback.playing else LAST)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        is_open, presenting = self.preferences.is_open("trial"), self.preferences.presenting
        is_stepping = self.playback.moment.in_playback
        for control in (self.back, self.forward, self.slider):
            control.setVisible(is_open or presenting or is_stepping or control.hasFocus())
        # Whichever word it shows, so that it stays under the pointer.
        self.play.setMinimumWidth(self.fontMetrics().horizontalAdvance("Step through") + 24)
        extras: dict[QWidget, bool] = dict.fromkeys((self.prisoner, self.speed, self._name), is_open and not presenting)
        show_those_that_fit(extras, (self.back, self.play, self.forward), self.width() - LEAST_SLIDER_WIDTH, SPACING)

    def _refresh(self) -> None:
        playback, base = self.playback, self.preferences.look.base
        self._arrange()
        self.setEnabled(playback.can_be_watched)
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
