"""File > Export: choose a figure and its size, see it, then save or copy it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QWidget

from core.files import csv_file
from core.model.errors import Refusal
from gui.common import dialogs
from gui.common.widgets import button, column, form_layout, label, named, row, set_role, spin_box
from gui.export import files
from gui.export.figures import ChartFigure, Page
from gui.models.tab_state import TabState
from gui.shell.copying import put_on_clipboard
from gui.shell.tab_figures import figure_of, subjects

PIXELS_A_MILLIMETRE = files.DPI / 25.4
PREVIEW = (560, 440)
CUSTOM = "Custom"
# Width and height in millimetres, type in points, and dots an inch.
PRESETS = {
    "Page": (170, 115, 9, 300),
    "Slide, 16:9": (339, 191, 16, 192),
    "Printed column": (86, 76, 7, 600),
    CUSTOM: None,
}


class ExportDialog(dialogs.Dialog):
    """A run carries on behind it, so the figure saved is the one last previewed."""

    def __init__(self, parent: QWidget, state: TabState) -> None:
        super().__init__(parent, "Export")
        self.state = state
        self.subject = named(QComboBox(), "What to export")
        for key, name in subjects(state).items():
            self.subject.addItem(name, key)
        asked_for = state.document.experiment.plot if state.run.trials or state.sweep.findings else "picture"
        self.subject.setCurrentIndex(
            max(0, self.subject.findData("convergence" if asked_for == "proof" else asked_for))
        )
        self.title = named(QLineEdit(state.snapshot().title, placeholderText="The figure's own"), "Title")
        self.preset, self.kind = named(QComboBox(), "Size preset"), named(QComboBox(), "File format")
        self.preset.addItems(list(PRESETS))
        self.kind.addItems([ending[1:].upper() for ending in files.WRITERS])
        self._choices = {"export/format": self.kind, "export/preset": self.preset}
        for preference, choice in self._choices.items():
            choice.setCurrentText(state.preferences.recall(preference, ""))
        self.sizes = [
            spin_box("Width", "The figure's width", 60, 600),
            spin_box("Height", "The figure's height", 50, 600),
            spin_box("Type", "The size of the figure's ordinary type", 6, 36),
            spin_box("Resolution", "For a PNG. SVG and PDF are sharp at any size.", 72, 1200),
        ]
        self.resolution = self.sizes[-1]
        settings = QWidget()
        form = form_layout(settings)
        for name, control in (
            ("Export", self.subject),
            ("Title", self.title),
            ("Format", self.kind),
            ("Size", self.preset),
        ):
            form.addRow(name, control)
        for size, unit in zip(self.sizes, ("mm", "mm", "pt", "dpi"), strict=True):
            size.setSuffix(f" {unit}")
            size.valueChanged.connect(lambda _: self.preset.setCurrentText(CUSTOM))
            size.valueChanged.connect(self._preview_soon)
            form.addRow(size.accessibleName(), size)
        self.status = label(role="muted")
        self.preview = named(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), "Preview")
        self.preview.setProperty("role", "panel")
        self.preview.setFixedSize(PREVIEW[0] + 20, PREVIEW[1] + 20)
        self.data = button("Save data as CSV…", "Save the numbers behind this plot", self._ask_for_table)
        self.copy = button("Copy", "Copy the figure to the clipboard", self._copy)
        self.save = button("Save…", "Save the figure", self._ask_for_file, "primary")
        self.save.setDefault(True)
        buttons = row(self.data, None, button("Close", "Close this dialog", self.reject), self.copy, self.save)
        settings.setFixedWidth(18 * self.fontMetrics().height())
        self.fill(column(row(column(settings, self.status, None), self.preview, spacing=14), buttons, spacing=12))
        self._due = QTimer(self, singleShot=True, interval=150)
        self._due.timeout.connect(self._preview)
        self.title.textChanged.connect(self._preview_soon)
        self.kind.currentIndexChanged.connect(self._preview_soon)
        for control in (self.subject, self.preset):
            control.currentIndexChanged.connect(self._use_preset)
        self._use_preset()

    def _use_preset(self) -> None:
        if sizes := PRESETS[self.preset.currentText()]:
            width, height, *rest = sizes
            upright = self.subject.currentData() == "picture" and width < 300  # A picture is nearly square.
            for control, value in zip(self.sizes, (width, width if upright else height, *rest), strict=True):
                with QSignalBlocker(control):
                    control.setValue(value)
        self._preview()

    @property
    def page(self) -> Page:
        width, height, points, dpi = (control.value() for control in self.sizes)
        across, down = round(width * PIXELS_A_MILLIMETRE), round(height * PIXELS_A_MILLIMETRE)
        return Page(across, down, min(round(points * files.DPI / 72), across // 22, down // 16), dpi)

    def _preview_soon(self) -> None:
        self._due.start()

    def _preview(self) -> None:
        self._due.stop()
        subject = self.subject.currentData()
        if subject not in subjects(self.state):  # A strategy file has failed since the dialog opened.
            subject = "convergence"
        self.figure = figure_of(self.state, subject, self.title.text(), table=True)
        page, sharpness = self.page, self.devicePixelRatioF()
        raster = self.kind.currentText() == "PNG"
        scale = min(PREVIEW[0] / page.width, PREVIEW[1] / page.height)
        pixmap = QPixmap.fromImage(files.image(self.figure, page._replace(dpi=files.DPI * scale * sharpness)))
        pixmap.setDevicePixelRatio(sharpness)
        self.preview.setPixmap(pixmap)
        self.resolution.setEnabled(raster)
        self.data.setEnabled(isinstance(self.figure, ChartFigure) and bool(self.figure.chart.table))
        pixels = " × ".join(f"{round(side * page.dpi / files.DPI):,}" for side in page[:2])
        set_role(self.status, "muted")
        self.status.setText(f"{pixels} pixels" if raster else "Vectors, with the text kept as text")

    def _attempt(self, action: Callable[[], None], done: str) -> None:
        if self._due.isActive():
            self._preview()
        try:
            action()
        except Refusal as refusal:
            set_role(self.status, "problem")
            self.status.setText(str(refusal))
        else:
            for key, choice in self._choices.items():
                if choice.currentText() != CUSTOM:
                    self.state.preferences.remember(key, choice.currentText())
            self.state.document.update(title=self.title.text())
            self.state.document.told.emit(done)
            self.accept()

    def _copy(self) -> None:
        self._attempt(lambda: put_on_clipboard(self.figure, self.page), "Copied the figure.")

    def _ask(self, ending: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            self._attempt(lambda: write(path), f"Saved {path.name}.")

        name = f"{self.state.document.puzzle.key}-{self.subject.currentData()}.{ending}"
        dialogs.ask_for_path(self, self.state.preferences, "Export", f"{ending.upper()} (*.{ending})", chosen, name)

    def _ask_for_file(self) -> None:
        self._ask(self.kind.currentText().lower(), lambda path: files.save(self.figure, self.page, path))

    def _ask_for_table(self) -> None:
        if isinstance(figure := self.figure, ChartFigure):
            rows = [{**one, "title": self.title.text()} for one in figure.chart.table]
            self._ask("csv", lambda path: csv_file.write_table(path, rows))
