"""The bars above and below the picture: choosing a trial or a prisoner, and stepping through the turns."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider, QWidget

from core.experiments.shown import LAST
from core.model.errors import Refusal
from core.model.settings import TRIALS, Setting
from gui.common.actions import action_button
from gui.common.number_field import PlaceField
from gui.common.widgets import button, focus_on, label, named, row, show_those_that_fit
from gui.models.commands import Commands
from gui.models.tab_state import TabState

TRIAL = replace(TRIALS, name="trial", label="Trial", help="The trial on screen. Type a number to go to it.")


class TrialBar(QWidget):
    """Chooses the trial on screen. Its owner finds a place for `finder`, if there is room."""

    found = Signal(int)
    arranged = Signal()

    def __init__(self, state: TabState, commands: Commands) -> None:
        super().__init__()
        self.state = state
        self.name = label("Trial", wrap=False)
        self.number = PlaceField(TRIAL, state.deals.go_to, state.document.refused.emit).without_arrows()
        self.win = action_button(commands.next_win, "link")
        self.loss = action_button(commands.next_loss, "link")

        self.edited = label("Edited deal, not counted", "problem", wrap=False)
        self.edited.setToolTip("This deal was changed by hand, so no run counts it")
        self.undo = action_button(commands.undo, "link")
        self.restore = button("Restore", "Go back to this trial's own deal", state.deals.restore, "link")

        self.searching = label(role="muted", wrap=False)
        self.searching.setMinimumWidth(1)
        self.cancel = button("Cancel", "Stop searching", state.deals.stop_search, "link")

        self._findable = state.playback.scene_type.findable
        self.finder = QLineEdit(placeholderText=f"Find {self._findable}")
        named(self.finder, f"Find a {self._findable} by its number")
        self.finder.returnPressed.connect(self._find)

        edits = (self.edited, self.undo, self.restore)
        parts = (self.name, self.number, *edits, self.win, self.loss, self.searching, self.cancel)
        self.setLayout(row(*parts, None, spacing=4))
        commands.go_to_trial.triggered.connect(lambda: focus_on(self.number))
        commands.find.triggered.connect(lambda: focus_on(self.finder))
        state.document.changed.connect(self._refresh)
        state.deals.searched.connect(self._refresh)
        state.preferences.changed.connect(self._refresh)
        state.preferences.folded.connect(self._refresh)
        for field in (self.number, self.finder):
            field.installEventFilter(self)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep a field in sight while it has the focus, even one that is usually put away."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            QTimer.singleShot(0, self, self._refresh)
        return False

    def _find(self) -> None:
        first = self.state.preferences.look.base
        last = first + self.state.experiment.rules.prisoners - 1
        place = replace(TRIALS, name=f"The {self._findable}", low=first, high=last)
        try:
            number = place.read(self.finder.text())
        except Refusal as refusal:
            self.state.document.refused.emit(refusal)
        else:
            self.finder.clear()
            self.found.emit(number - first)

    def _refresh(self) -> None:
        deals, preferences = self.state.deals, self.state.preferences
        text = preferences.look.text
        is_open = preferences.is_open("trial")
        wants_number = (is_open and not preferences.presenting) or self.number.hasFocus()
        wants_searches = (is_open or preferences.presenting) and not preferences.hidden
        searching = deals.sought is not None
        edited = deals.edited and not searching
        plain = not searching and not deals.edited
        just_edited = self.state.document.last_changed_the_deal
        self.number.set_value(self.state.experiment.trial)
        self.number.setFixedWidth(round(6.4 * text))
        self.finder.setFixedWidth(round(5.4 * text))
        for widgets, shown in (
            ((self.name, self.number), plain and wants_number),
            ((self.win, self.loss), plain and wants_searches),
            ((self.edited,), edited),
            ((self.undo,), edited and just_edited),
            ((self.restore,), edited and not just_edited),
            ((self.searching, self.cancel), searching),
        ):
            for widget in widgets:
                widget.setVisible(shown)
        self.searching.setText(f"No {'win' if deals.sought else 'loss'} up to trial {deals.reached:,}…")
        self.arranged.emit()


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
        self.play.wordings = ("Step through",)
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
