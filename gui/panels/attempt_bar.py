"""The controls that take the playback bar's place while the user plays."""

import functools
from collections.abc import Sequence

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QWidget

from core.model.settings import Setting
from gui.common.number_field import PlaceField
from gui.common.widgets import button, named, row, swatch
from gui.models.commands import Commands
from gui.models.playback import Playback
from gui.scenes.scene import Choice

COLOUR = Setting("The colour", "Colour", "The value of the colour to say", int, 0)
MOST_BUTTONS = 8  # With more choices, one is picked by its number.
MOST_NAMED_BUTTONS = 4


class AttemptBar(QWidget):
    def __init__(self, playback: Playback, commands: Commands) -> None:
        super().__init__()
        self.playback = playback
        self._choices: Sequence[Choice] = ()
        self.buttons = [button("", "Say this", functools.partial(self._choose, place)) for place in range(MOST_BUTTONS)]
        self.number = PlaceField(COLOUR, lambda _: None, playback.document.refused.emit)
        self.say = button("Say this colour", "Give your answer", self._choose_by_number, "primary")
        self.again = button("Play again", "Take another turn, on a new deal", commands.play_yourself.trigger)
        self.done = button("Done", "Stop playing (Esc)", lambda: playback.go(None))
        self.setLayout(row(*self.buttons, self.number, self.say, None, self.again, self.done, spacing=4))
        playback.changed.connect(self._refresh)

    def _choose(self, place: int) -> None:
        self.playback.move(self._choices[place].move)

    def _choose_by_number(self) -> None:
        if self.number.commit():
            self._choose(self.number.value)

    def _refresh(self) -> None:
        scene, moment = self.playback.scene, self.playback.moment
        if not scene or not moment.attempt:
            return
        self._choices = scene.choices() if moment.users_turn else ()
        few = len(self._choices) <= MOST_BUTTONS
        for place, control in enumerate(self.buttons):
            offered = few and place < len(self._choices)
            control.setVisible(offered)
            if offered:
                self._offer(control, place)
        if not few:
            self.number.set_range(0, len(self._choices) - 1)
            self.number.set_value(min(self.number.value, len(self._choices) - 1))
        self.number.setVisible(not few)
        self.say.setVisible(not few)
        self.again.setVisible(not moment.users_turn)

    def _offer(self, control: QPushButton, place: int) -> None:
        choice = self._choices[place]
        control.setText(choice.name if len(self._choices) <= MOST_NAMED_BUTTONS else str(place))
        control.setIcon(swatch(choice.fill) if choice.fill else QIcon())
        named(control, choice.name, f"Say {choice.name}")
