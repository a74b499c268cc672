"""The export dialog's fields for the size of a figure, and the presets that fill them in."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout

from core.model.settings import Setting
from gui.common.number_field import NumberField
from gui.common.widgets import named
from gui.export import files
from gui.export.figures import Page

PIXELS_A_MILLIMETRE = files.DPI / 25.4
NARROWEST_SLIDE = 300  # Millimetres.


class Size(NamedTuple):
    width: int  # Millimetres.
    height: int
    points: int  # Of the type.
    dpi: int


SIZE_SETTINGS = (  # In the order of `Size`, each with its unit.
    (Setting("width", "Width", "The figure's width", int, 0, 60, 600), "mm"),
    (Setting("height", "Height", "The figure's height", int, 0, 50, 600), "mm"),
    (Setting("type", "Type", "The size of the figure's ordinary type", int, 0, 6, 36), "pt"),
    (Setting("resolution", "Resolution", "For a PNG. SVG and PDF are sharp at any size.", int, 0, 72, 1200), "dpi"),
)
CUSTOM = "Custom"
PRESETS = {
    "Page": Size(170, 115, 9, 300),
    "Slide, 16:9": Size(339, 191, 16, 192),
    "Printed column": Size(86, 76, 7, 600),
    CUSTOM: None,
}


class Sizes(QObject):
    typed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.preset = named(QComboBox(), "Size preset")
        self.preset.addItems(list(PRESETS))
        self.fields = [NumberField(setting, self._customise, unit) for setting, unit in SIZE_SETTINGS]
        self.resolution = self.fields[-1]

    def add_to(self, form: QFormLayout) -> None:
        form.addRow("Size", self.preset)
        for field in self.fields:
            form.addRow(field.accessibleName(), field)
            form.addRow(field.problem)

    def use_preset(self, square: bool) -> None:
        """On paper, a picture is nearly `square`."""
        if size := PRESETS[self.preset.currentText()]:
            if square and size.width < NARROWEST_SLIDE:
                size = size._replace(height=size.width)
            for field, value in zip(self.fields, size, strict=True):
                field.set_value(value)
                field.revert()

    @property
    def page(self) -> Page:
        size = Size(*(field.value for field in self.fields))
        width = round(size.width * PIXELS_A_MILLIMETRE)
        height = round(size.height * PIXELS_A_MILLIMETRE)
        text = round(size.points * files.DPI / 72)
        largest_text = min(width // 22, height // 16)
        return Page(width, height, min(text, largest_text), size.dpi)

    def _customise(self, _value: int) -> None:
        with QSignalBlocker(self.preset):
            self.preset.setCurrentText(CUSTOM)
        self.typed.emit()
