"""The controls under the picture: stepping through a trial, and the user's own turn."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from gui.common.preferences import Preferences
from gui.common.widgets import button, label, named, retitle, row, spin_box, swatch
from gui.models.playback import Playback
from gui.scenes.scene import LAST

SPEEDS = {"½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "16×": 16, "100×": 100, "2000×": 2000}
MOST_COLOUR_BUTTONS = 8


class PlaybackBar(QWidget):
    def __init__(self, playback: Playback, preferences: Preferences) -> None:
        super().__init__()
        self.playback, self.preferences = playback, preferences
        self.back = named(button("◀", "", lambda: self.step(-1)), "Step back", "Step back (Page Up)")
        self.play = button(
            "Play", "Play this trial step by step, or pause", lambda: playback.play(not playback.playing)
        )
        self.forward = named(button("▶", "", lambda: self.step(1)), "Step forward", "Step forward (Page Down)")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Step", "Drag to move through the steps")
        self.slider.valueChanged.connect(self._slide)
        self.prisoner = spin_box("Prisoner", "The prisoner to follow", 0, 0)
        self.prisoner.setGroupSeparatorShown(False)
        self.prisoner.setSpecialValueText("all")
        self.prisoner.valueChanged.connect(self._pick)
        self.speed = named(QComboBox(), "Playback speed")
        self.speed.addItems(list(SPEEDS)[: None if playback.kind.swappable else -1])
        self.speed.setCurrentText("1×")
        self.speed.currentTextChanged.connect(lambda text: playback.set_speed(SPEEDS[text]))
        parts = (self.back, self.play, self.forward, self.slider, label("Prisoner", wrap=False), self.prisoner)
        self.setLayout(row(*parts, self.speed))
        playback.changed.connect(self._refresh)
        preferences.changed.connect(self._refresh)

    def step(self, by: int) -> None:
        self.playback.play(False)
        self.playback.step(by)

    def _slide(self, value: int) -> None:
        if self.playback.scene:
            self.playback.go(*self.playback.scene.slid_to(self.playback.moment, value))

    def _pick(self, number: int) -> None:
        prisoner = number - self.preferences.look.base
        self.playback.go(None if prisoner < 0 else prisoner, 0 if self.playback.playing else LAST)

    def _refresh(self) -> None:
        playback, base = self.playback, self.preferences.look.base
        retitle(self.play, "Pause" if playback.playing else "Play")
        self.play.setMinimumWidth(self.fontMetrics().horizontalAdvance("Pause") + 24)
        if not playback.scene:
            return
        value, most = playback.scene.slider(playback.moment)
        shown = base + (-1 if playback.prisoner is None else playback.prisoner)
        with QSignalBlocker(self.slider), QSignalBlocker(self.prisoner):
            self.slider.setMaximum(most)
            self.slider.setValue(value)
            self.prisoner.setRange(base - 1, playback.scene.count - 1 + base)
            if self.prisoner.value() != shown and not playback.busy:
                self.prisoner.setValue(shown)


class AttemptBar(QWidget):
    """Takes the playback bar's place while the user plays."""

    def __init__(self, playback: Playback, again: Callable[[], None]) -> None:
        super().__init__()
        self.playback = playback
        self.colours = [
            button("", "Say this colour", functools.partial(playback.move, colour))
            for colour in range(MOST_COLOUR_BUTTONS)
        ]
        self.colour = spin_box("Colour", "The value of the colour to say", 0, 0)
        self.say = button("Say this colour", "Give your answer", self._say, "primary")
        self.again = button("Play again", "Take another turn, on a new deal", again)
        self.done = button("Done", "Stop playing (Esc)", lambda: playback.go(None))
        self.setLayout(row(*self.colours, self.colour, self.say, None, self.again, self.done, spacing=4))
        playback.changed.connect(self._refresh)

    def _say(self) -> None:
        self.colour.interpretText()
        self.playback.move(self.colour.value())

    def _refresh(self) -> None:
        scene, moment = self.playback.scene, self.playback.moment
        if not scene or not moment.attempt:
            return
        choices = scene.choices() if moment.users_turn else ()
        few = len(choices) <= MOST_COLOUR_BUTTONS
        for colour, control in enumerate(self.colours):
            control.setVisible(few and colour < len(choices))
            if few and colour < len(choices):
                name, fill = choices[colour]
                control.setText(name if len(choices) <= 4 else str(colour))
                control.setIcon(swatch(fill))
                named(control, name, f"Say {name}")
        self.colour.setMaximum(max(0, len(choices) - 1))
        self.colour.setVisible(not few)
        self.say.setVisible(not few)
        self.again.setVisible(not moment.users_turn)
