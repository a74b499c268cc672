"""File > Export: choose a figure and its size, see it, then save or copy it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QLabel, QLayout, QLineEdit, QWidget

from core.experiments.charts.catalog import RUN_CHARTS
from core.files import csv_file
from core.model.errors import Refusal
from core.model.settings import Setting
from gui.common import dialogs
from gui.common.number_field import NumberField, commit_fields
from gui.common.widgets import button, column, form_layout, label, named, row, set_role
from gui.export import files
from gui.export.figures import ChartFigure, DiagramFigure, Page
from gui.models.tab_state import TabState
from gui.panels.pages import page_of
from gui.shell.copying import put_on_clipboard
from gui.shell.tab_figures import figure_of, subjects

PIXELS_A_MILLIMETRE = files.DPI / 25.4
PREVIEW_WIDTH = 560
PREVIEW_HEIGHT = 440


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


def _likeliest_subject(state: TabState) -> str:
    plot = page_of(state.experiment) if state.filled == "page" else state.experiment.plot
    if state.filled in ("picture", "convergence"):
        return state.filled
    if plot not in RUN_CHARTS and plot in subjects(state):
        return plot
    if not state.run.trials:
        return "picture"
    return plot if plot in RUN_CHARTS else "convergence"


class ExportDialog(dialogs.Dialog):
    """A run carries on behind it, so the figure saved is the one last previewed."""

    def __init__(self, parent: QWidget, state: TabState) -> None:
        super().__init__(parent, "Export")
        self.state = state
        self._make_choices()
        self._make_sizes()
        self._make_preview()
        self._lay_out()
        self._follow_changes()
        self._use_preset()

    def _make_choices(self) -> None:
        state = self.state
        self.subject = named(QComboBox(), "What to export")
        for key, name in subjects(state).items():
            self.subject.addItem(name, key)
        index = self.subject.findData(_likeliest_subject(state))
        self.subject.setCurrentIndex(max(0, index))
        self.title = named(QLineEdit(state.snapshot().title, placeholderText="The figure's own"), "Title")
        self.preset = named(QComboBox(), "Size preset")
        self.preset.addItems(list(PRESETS))
        self.kind = named(QComboBox(), "File format")
        self.kind.addItems([ending[1:].upper() for ending in files.WRITERS])
        self._choices = {"export/format": self.kind, "export/preset": self.preset}
        for preference, choice in self._choices.items():
            choice.setCurrentText(state.preferences.recall(preference, ""))

    def _make_sizes(self) -> None:
        self.sizes = [NumberField(setting, self._customise, unit) for setting, unit in SIZE_SETTINGS]
        self.resolution = self.sizes[-1]

    def _customise(self, _value: int) -> None:
        with QSignalBlocker(self.preset):
            self.preset.setCurrentText(CUSTOM)
        self._preview_soon()

    def _make_preview(self) -> None:
        self.status = label(role="muted")
        self.preview = named(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), "Preview")
        self.preview.setProperty("role", "panel")
        self.preview.setFixedSize(PREVIEW_WIDTH + 20, PREVIEW_HEIGHT + 20)

    def _lay_out(self) -> None:
        body = row(column(self._form(), self.status, None), self.preview, spacing=14)
        self.fill(column(body, self._buttons(), spacing=12))

    def _form(self) -> QWidget:
        settings = QWidget()
        settings.setFixedWidth(18 * self.fontMetrics().height())
        form = form_layout(settings)
        form.addRow("Export", self.subject)
        form.addRow("Title", self.title)
        form.addRow("Format", self.kind)
        form.addRow("Size", self.preset)
        for size in self.sizes:
            form.addRow(size.accessibleName(), size)
            form.addRow(size.problem)
        return settings

    def _buttons(self) -> QLayout:
        self.data = button("Save data as CSV…", "Save the numbers behind this plot", self._ask_for_table)
        self.copy = button("Copy", "Copy the figure to the clipboard", self._copy)
        self.save = button("Save…", "Save the figure", self._ask_for_file, "primary")
        self.save.setDefault(True)
        return row(self.data, None, button("Close", "Close this dialog", self.reject), self.copy, self.save)

    def _follow_changes(self) -> None:
        self._due = QTimer(self, singleShot=True, interval=150)
        self._due.timeout.connect(self._preview)
        self.title.textChanged.connect(self._preview_soon)
        self.kind.currentIndexChanged.connect(self._preview_soon)
        self.subject.currentIndexChanged.connect(self._use_preset)
        self.preset.currentIndexChanged.connect(self._use_preset)

    def _use_preset(self) -> None:
        if size := PRESETS[self.preset.currentText()]:
            if self.subject.currentData() == "picture" and size.width < 300:  # A picture is nearly square.
                size = size._replace(height=size.width)
            for control, value in zip(self.sizes, size, strict=True):
                control.set_value(value)
                control.revert()
        self._preview()

    @property
    def page(self) -> Page:
        size = Size(*(control.value for control in self.sizes))
        width = round(size.width * PIXELS_A_MILLIMETRE)
        height = round(size.height * PIXELS_A_MILLIMETRE)
        text = round(size.points * files.DPI / 72)
        largest_text = min(width // 22, height // 16)
        return Page(width, height, min(text, largest_text), size.dpi)

    def _preview_soon(self) -> None:
        self._due.start()

    def _preview(self) -> None:
        self._due.stop()
        subject = self.subject.currentData()
        if subject not in subjects(self.state):  # A strategy file has failed since the dialog opened.
            subject = "convergence"
        self.figure = figure_of(self.state, subject, self.title.text(), table=True)
        page = self.page
        self.preview.setPixmap(self._thumbnail(page))
        raster = self.kind.currentText() == "PNG"
        self.resolution.setEnabled(raster)
        self.data.setEnabled(bool(self._rows()))
        pixels = " × ".join(f"{round(side * page.dpi / files.DPI):,}" for side in (page.width, page.height))
        set_role(self.status, "muted")
        self.status.setText(f"{pixels} pixels" if raster else "Vectors, with the text kept as text")

    def _thumbnail(self, page: Page) -> QPixmap:
        sharpness = self.devicePixelRatioF()
        scale = min(PREVIEW_WIDTH / page.width, PREVIEW_HEIGHT / page.height)
        image = files.image(self.figure, page._replace(dpi=files.DPI * scale * sharpness))
        pixmap = QPixmap.fromImage(image)
        pixmap.setDevicePixelRatio(sharpness)
        return pixmap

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
            self.state.document.edit("Change Title", title=self.title.text())
            self.state.document.told.emit(done)
            self.accept()

    def _copy(self) -> None:
        if commit_fields(self) is None:
            self._attempt(lambda: put_on_clipboard(self.figure, self.page), "Copied the figure.")

    def _ask(self, ending: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            self._attempt(lambda: write(path), f"Saved {path.name}.")

        name = f"{self.state.document.puzzle.key}-{self.subject.currentData()}.{ending}"
        dialogs.ask_for_path(self, self.state.preferences, "Export", f"{ending.upper()} (*.{ending})", chosen, name)

    def _ask_for_file(self) -> None:
        if commit_fields(self) is None:
            self._ask(self.kind.currentText().lower(), lambda path: files.save(self.figure, self.page, path))

    def _ask_for_table(self) -> None:
        rows = [{**one, "title": self.title.text()} for one in self._rows()]
        self._ask("csv", lambda path: csv_file.write_table(path, rows))

    def _rows(self) -> Sequence[Mapping[str, Any]]:
        if isinstance(self.figure, ChartFigure | DiagramFigure):
            return self.figure.chart.rows_for_csv(self.state.preferences.look.base)
        return ()
