"""File > Export Worksheet: a few choices, and then the making of the PDFs."""

import functools
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QWidget

from core.experiments.worksheet import DEALS, PAPER, Worksheet, check_worksheet, choose_deals
from core.files import disk
from core.model.errors import Refusal
from core.model.numerals import listed
from core.model.settings import SEED
from gui.common import dialogs
from gui.common.dialogs import CANCEL, Answer, Role
from gui.common.number_field import NumberField, commit_fields
from gui.common.widgets import button, column, form_layout, label, named, row, show_text
from gui.export.worksheet import write_worksheet
from gui.models.tab_state import TabState
from gui.models.worker import Work
from gui.shell.writing_dialog import WritingDialog

TITLE = "Export Worksheet"


class WorksheetDialog(dialogs.Dialog):
    """Asks what to set, of the tab's game and the strategy in its picture, and where to save it."""

    def __init__(self, parent: QWidget, state: TabState) -> None:
        super().__init__(parent, TITLE)
        self._tab = parent
        self._preferences = state.preferences
        self._experiment = experiment = state.experiment
        self._strategy = state.document.watched
        self.deals = NumberField(DEALS, lambda _: self.problem.hide())
        self.seed = NumberField(SEED, lambda _: None, grouped=False)
        self.problem = label(role="problem")
        self.deals.set_value(DEALS.read(DEALS.default))
        self.seed.set_value(experiment.seed)
        self.title = named(QLineEdit(placeholderText="Optional"), "Title")
        self.paper = named(QComboBox(), PAPER.label, PAPER.help)
        for key, name in PAPER.choices.items():
            self.paper.addItem(name, key)
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper.setCurrentIndex(self.paper.findData("letter"))
        self.key = QCheckBox("Save the answers beside it, as a key")
        self.key.setChecked(True)
        self.save = button("Save…", "Choose where to save the worksheet", self._ask_where, "primary")
        self.save.setDefault(True)
        self._lay_out()
        if not self._passes_check(deals=1):  # No choice here could mend it.
            for control in (self.deals, self.seed, self.title, self.paper, self.key, self.save):
                control.setEnabled(False)

    def _lay_out(self) -> None:
        plan = "" if self._preferences.hidden else f" {self._strategy.label}."
        game = label(f"{self._experiment.caption(without='seed')}.{plan}")
        fields = QWidget()
        form = form_layout(fields)
        for field in (self.deals, self.seed):
            form.addRow(field.setting.label, column(field, field.problem))
        form.addRow("Title", self.title)
        form.addRow(PAPER.label, self.paper)
        buttons = row(None, button("Cancel", "Close this dialog", self.reject), self.save)
        fields.setFixedWidth(26 * self.fontMetrics().height())
        layout = column(game, fields, self.key, self.problem, buttons, spacing=10)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # It grows to hold a refusal.
        self.fill(layout)

    def _passes_check(self, deals: int) -> bool:
        cause = ""
        try:
            check_worksheet(self._experiment.game, self._strategy, deals, self.title.text())
        except Refusal as refusal:
            cause = refusal.for_window()
        show_text(self.problem, cause)
        return not cause

    def _ask_where(self) -> None:
        if commit_fields(self) is None and self._passes_check(self.deals.value):
            name = f"{self._experiment.key}-worksheet.pdf"
            dialogs.ask_for_path(self, self._preferences, TITLE, "PDF (*.pdf)", self._save_to, name)

    def _save_to(self, path: Path) -> None:
        key = path.with_stem(f"{path.stem}-key")
        paths = [path, key] if self.key.isChecked() else [path]
        try:
            _check_paths(paths)
        except Refusal as refusal:
            show_text(self.problem, refusal.for_window())
            return
        write = functools.partial(self._write, paths)
        if key in paths and disk.would_be_replaced(key):  # The file dialog asked only about the questions.
            answers = [Answer("Replace", Role.DestructiveRole, write), CANCEL]
            dialogs.ask(self, TITLE, f"The key would replace {key.name}.", answers, default=-1)
        else:
            write()

    def _write(self, paths: list[Path]) -> None:
        experiment, preferences = replace(self._experiment, seed=self.seed.value), self._preferences
        title, base = self.title.text(), preferences.look.base
        choose = functools.partial(choose_deals, experiment, self._strategy, self.deals.value, title, base)
        self.accept()
        WorksheetProgress(self._tab, choose, self.paper.currentData(), paths, preferences.hidden).open()


def _check_paths(paths: list[Path]) -> None:
    if paths[0].suffix.lower() != ".pdf":
        raise Refusal("A worksheet is a PDF, so end its name in .pdf.")
    for path in paths:
        disk.check_writable(path)
    if len(paths) > 1 and disk.same_file(*paths):
        raise Refusal(f"{paths[0].name} and {paths[1].name} are the same file. Choose another name.")


class WorksheetProgress(WritingDialog):
    def __init__(self, parent: QWidget, choose: Work, paper: str, paths: list[Path], hidden: bool) -> None:
        super().__init__(parent, TITLE, "Choosing the deals…")

        def draw(sheet: Worksheet) -> None:
            told = [] if hidden else [sheet.summary, *sheet.notes]
            saved = f"Saved {listed([path.name for path in paths])}."
            self.write(write_worksheet(sheet, paper, paths), " ".join([saved, *told]))

        self.player.yielded.connect(draw)
        self.player.start(choose)
