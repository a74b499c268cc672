"""The export dialog's own widgets: the fields for a figure's style, and its preview."""

import time
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QRectF, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QLineEdit, QSizePolicy

from core.experiments import style
from core.experiments.chart import Range
from core.experiments.formula import split_maths
from core.experiments.style import Style, flag_text
from core.model.errors import Refusal
from gui.common.preferences import Preferences
from gui.common.widgets import named
from gui.export import files
from gui.export.animations import Animation, Frame
from gui.export.figures import PIXELS_PER_INCH, POINT, ChartFigure, Figure, Page, PictureFigure

PRESETS = {"page": "Page", "slide": "Slide, 16:9", "column": "Printed column", "": "Custom"}


def _words(typed: str) -> str:
    split_maths(typed)
    return typed


class _Typed(NamedTuple):
    label: str
    tip: str
    read: Callable[[str], Any]


# By the fields of `Style`.
_TYPED = {
    "title": _Typed("Title", "For this figure alone. It may hold $maths$.", _words),
    "size": _Typed("Size, mm", "Width and height, such as 120x80", style.read_size),
    "font_size": _Typed("Type, pt", style.FONT_SIZE.help, style.FONT_SIZE.read),
    "dpi": _Typed("Dots an inch", style.DPI.help, style.DPI.read),
    "speed": _Typed("Speed", style.SPEED.help, style.SPEED.read),
    "x_range": _Typed("x range", "From one number to another, such as 100:1e6", style.read_range),
    "y_range": _Typed("y range", "From one number to another, such as 30%:35%", style.read_range),
    "x_label": _Typed("x label", "It may hold $maths$", _words),
    "y_label": _Typed("y label", "It may hold $maths$", _words),
}
_TICKED = {
    "legend": "Legend",
    "annotations": "Won and lost areas",
    "team": "Prisoners beside the boxes",
    "verdict": "How it came out",
}
_SHARED = ("size", "font_size", "dpi")  # The figures of one document want the same, so these are remembered.


class StyleFields(QObject):
    """A field for each part of a style. One that is left empty shows the figure's own value in grey."""

    changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.typed = {name: named(QLineEdit(), field.label, field.tip) for name, field in _TYPED.items()}
        self.ticked = {name: named(QCheckBox(words), words) for name, words in _TICKED.items()}
        self.worded = named(QCheckBox("Title and caption"), "Title and caption", "Untick it for the figure alone")
        self.worded.setChecked(True)
        self.preset = self._choice("Size", "preset", PRESETS)
        self.face = self._choice("Face", "face", dict(style.FACE.choices))
        for name in _SHARED:
            self.typed[name].setText(preferences.recall(f"export/{name}", ""))
        for field in self.typed.values():
            field.textChanged.connect(self.changed)
        for box in (self.worded, *self.ticked.values()):
            box.toggled.connect(self.changed)
        self.typed["size"].textEdited.connect(self._customise)
        self.preset.currentIndexChanged.connect(self._use_preset)
        self.face.currentIndexChanged.connect(self.changed)

    def _choice(self, name: str, preference: str, choices: dict[str, str]) -> QComboBox:
        made = named(QComboBox(), name)
        for key, words in choices.items():
            made.addItem(words, key)
        made.setCurrentText(self._preferences.recall(f"export/{preference}", ""))
        return made

    def add_rare_ones_to(self, form: QFormLayout) -> None:
        self._form = form
        for box in self.ticked.values():
            form.addRow(box)
        form.addRow("Face", self.face)
        for name, field in _TYPED.items():
            if name != "title":
                form.addRow(field.label, self.typed[name])

    def _customise(self) -> None:
        with QSignalBlocker(self.preset):
            self.preset.setCurrentText(PRESETS[""])

    def _use_preset(self) -> None:
        size = self.typed["size"]
        if self.preset.currentData():
            for name in _SHARED:
                self.typed[name].clear()
        else:
            size.setText(size.placeholderText())
            self._preferences.set_open("figure", True)
        self.changed.emit()

    def show_own(self, own: Style) -> None:
        """Fills in what belongs to one figure alone."""
        for name in _TYPED.keys() - _SHARED:
            value = getattr(own, name)
            self.typed[name].setText("" if value == getattr(Style(), name) else flag_text(value))
        for name, box in self.ticked.items():
            box.setChecked(getattr(own, name))

    def read(self) -> Style:
        """Returns the style that the fields give, or refuses, naming the field."""
        values: dict[str, Any] = {"size": self.preset.currentData() or "page"}
        for name, field in _TYPED.items():
            try:
                if text := self.typed[name].text().strip():
                    values[name] = field.read(text)
            except Refusal as refusal:
                raise Refusal(f"{field.label}: {refusal}") from None
        values |= {name: box.isChecked() for name, box in self.ticked.items()}
        return Style(**values, face=self.face.currentData(), bare=not self.worded.isChecked())

    def remember(self) -> None:
        self._preferences.remember("export/preset", self.preset.currentText())
        self._preferences.remember("export/face", self.face.currentText())
        for name in _SHARED:
            self._preferences.remember(f"export/{name}", self.typed[name].text())

    def suit(self, made: Figure | Animation, ending: str) -> None:
        """Shows only the fields that apply to a figure, with its own values in grey."""
        figure, page = made.frames[0].figure if isinstance(made, Animation) else made, made.page
        chart = figure.chart if isinstance(figure, ChartFigure) else None
        own = {
            "title": "" if isinstance(made, Animation) else figure.title,
            "size": "{:.0f}x{:.0f}".format(*page.millimetres),
            "font_size": f"{page.text / POINT:.3g}",
            "dpi": f"{page.dpi:.0f}" if ending in (".png", ".gif") else "",
            "speed": "1" if ending == ".gif" else "",
            "x_range": chart and _roughly(chart.x_range),
            "y_range": chart and _roughly(chart.y_range),
            "x_label": chart and chart.x_label,
            "y_label": chart and chart.y_label,
        }
        for name, field in self.typed.items():
            field.setPlaceholderText(own[name] or "")
            if name != "title":
                self._form.setRowVisible(field, bool(own[name]))
        applies = {
            "legend": chart and any(series.label for series in chart.series),
            "annotations": chart and chart.areas,
            "team": isinstance(figure, PictureFigure) and type(figure.scene).shows_team,
            "verdict": made is figure and isinstance(figure, PictureFigure) and figure.may_omit_verdict,
        }
        for name, box in self.ticked.items():
            self._form.setRowVisible(box, bool(applies[name]))
        self.typed["title"].setEnabled(self.worded.isChecked())


def _roughly(ends: Range) -> str:
    return ":".join(f"{float(f'{end:.3g}'):g}" for end in ends)


USUAL_SIZE = QSize(600, 510)
LEAST_SIZE = QSize(280, 220)
MARGIN = 10


class Preview(QLabel):
    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        named(self, "Preview")
        self.setProperty("role", "panel")
        self.setMinimumSize(LEAST_SIZE)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._figure: Figure | None = None
        self._page = Page()
        self._body: QRectF | None = None
        self._frames: Iterator[Frame] = iter(())
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._advance)

    def sizeHint(self) -> QSize:
        return USUAL_SIZE

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def show_figure(self, figure: Figure | Animation) -> None:
        self.stop()
        self._page = page = figure.page
        if isinstance(figure, Animation):
            self._body = figure.body(page)
            self._frames = cycle(frame for frame in figure.frames if frame.milliseconds)
            self._advance()
        else:
            self._body = None
            self._draw(figure)

    def stop(self) -> None:
        self._clock.stop()

    def _advance(self) -> None:
        frame, began = next(self._frames), time.perf_counter()
        self._draw(frame.figure)
        spent = round(1000 * (time.perf_counter() - began))
        self._clock.start(max(spent, frame.milliseconds - spent))  # Slow frames leave half the time to the user.

    def _draw(self, figure: Figure) -> None:
        self._figure = figure
        self.setAccessibleDescription(figure.title)
        if self.isVisible():  # Before that, its size is not known.
            self._redraw()

    def _redraw(self) -> None:
        if not (figure := self._figure):
            return
        page, sharpness = self._page, self.devicePixelRatioF()
        scale = min((self.width() - 2 * MARGIN) / page.width, (self.height() - 2 * MARGIN) / page.height)
        fitted = page._replace(dpi=PIXELS_PER_INCH * scale * sharpness)
        pixmap = QPixmap.fromImage(files.image(figure, fitted, self._body))
        pixmap.setDevicePixelRatio(sharpness)
        self.setPixmap(pixmap)
