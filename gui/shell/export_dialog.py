"""File > Export: choose a figure and its style, see it, then save or copy it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QLayout, QWidget

from core.experiments.chart import Chart
from core.experiments.drawables import source_of
from core.experiments.shown import Shown
from core.experiments.style import Style
from core.files import csv_file
from core.model.errors import Refusal, StrategyFault
from core.model.numerals import plural
from core.model.settings import Setting
from gui.common import dialogs
from gui.common.number_field import NumberField, commit_fields
from gui.common.widgets import (
    button,
    column,
    form_layout,
    holding,
    label,
    named,
    progress_bar,
    resize_within_screen,
    retitle,
    row,
    scroll_area,
    set_role,
)
from gui.export import animation_files, files
from gui.export.animations import Animation
from gui.export.figures import ChartFigure, DiagramFigure, Figure
from gui.export.live_writer import LiveWriter
from gui.models.figure_keys import moves, subject_of
from gui.models.tab_state import TabState
from gui.panels.buttons import fold_button
from gui.shell.copying import Drawing, command_for, file_name, put_on_clipboard
from gui.shell.export_fields import Preview, StyleFields
from gui.shell.tab_figures import moving_figure, moving_figures, shown_in, still_figure, still_figures


def _likeliest_subject(state: TabState) -> str:
    plot = state.page if state.filled == "page" else state.experiment.plot
    if state.filled in ("picture", "convergence") or state.can_export("table"):
        return state.filled
    if state.preferences.hidden:  # Even the preview of a curve would tell the room.
        return "picture"
    is_of_the_run = source_of(state.puzzle, plot) == "run"
    if not is_of_the_run and plot in still_figures(state):
        return plot
    if not state.run.trials:
        return "picture"
    return plot if is_of_the_run else "convergence"


def _about_the_file(figure: Figure | Animation, ending: str) -> str:
    pixels = " × ".join(f"{side:,}" for side in figure.page.pixels)
    if not isinstance(figure, Animation):
        size = "{:.0f} × {:.0f} mm".format(*figure.page.millimetres)
        return f"{size}, {pixels} pixels" if ending == ".png" else f"{size}, as vectors"
    count = len(animation_files.frames_for(figure, ending))
    if ending == ".gif":
        return f"{plural(count, 'frame')} of {pixels} pixels, in a loop. {figure.skipping}"
    return f"{plural(count, 'page')} of vectors, one for each step. {figure.skipping}"


class ExportDialog(dialogs.Dialog):
    """Exports a figure of a tab. A run carries on behind it, so the figure saved is the one last previewed."""

    figure: Figure | Animation

    def __init__(self, parent: QWidget, state: TabState, subject: str = "") -> None:
        super().__init__(parent, "Export")
        self.state = state
        state.playback.play(False)  # At the moment that is wanted.
        self.fields = StyleFields(self, state.preferences)
        self.preview = Preview()
        self.saver = LiveWriter(self)
        self._saved_words = ""
        self._styles: dict[str, Style] = {}  # Of each figure that has been previewed.
        self._is_refused = False
        self._make_choices(subject or _likeliest_subject(state))
        self._make_turn_choices()
        self._lay_out()
        self._follow_changes()
        self._fold()
        self._change_subject()
        resize_within_screen(self, self.sizeHint())

    def _make_choices(self, subject: str) -> None:
        state = self.state
        self.subject = named(QComboBox(maxVisibleItems=20), "What to export")
        self.subject.setMinimumWidth(1)  # Or its longest name would push the form under the scroll bar.
        for key, name in (*still_figures(state).items(), *moving_figures(state).items()):
            self.subject.addItem(name, key)
        self.subject.setCurrentIndex(max(0, self.subject.findData(subject)))
        self.title, self.worded = self.fields.typed["title"], self.fields.worded
        self.kind = named(QComboBox(), "File format")

    def _make_turn_choices(self) -> None:
        """Make the fields for a prisoner and a view, which begin as the window has them."""
        playback = self.state.playback
        base, count = playback.look.base, self.state.experiment.rules.prisoners
        setting = Setting("prisoner", "Prisoner", "Whose search to show", int, base, base, count - 1 + base)
        self.prisoner = NumberField(setting, lambda _: self._preview_soon())
        self.prisoner.set_value((playback.prisoner or 0) + base)
        self.view = named(QComboBox(), "View")
        for view in playback.scene_type.views:
            self.view.addItem(view.title, view.key)
        self.view.setCurrentIndex(playback.moment.view)

    def _lay_out(self) -> None:
        self.status = label(role="muted")
        self.bar = progress_bar("Frames saved")
        self.bar.setRange(0, 100)
        self.bar.hide()
        body = row(column(self._make_form(), self.status, self.bar), self.preview, spacing=14)
        self.fill(column(body, self._make_buttons(), spacing=12))

    def _make_form(self) -> QWidget:
        usual, self._rare = QWidget(), QWidget()
        form = self._form = form_layout(usual)
        form.addRow("Export", self.subject)
        form.addRow("Prisoner", self.prisoner)
        form.addRow(self.prisoner.problem)
        form.addRow("View", self.view)
        form.addRow("Title", self.title)
        form.addRow("", self.worded)
        form.addRow("Format", self.kind)
        form.addRow("Size", self.fields.preset)
        self.fields.add_rare_ones_to(form_layout(self._rare))
        self.more = fold_button(self.state.preferences, "figure", "More choices", "Ranges, labels, type and parts")
        self._settings = scroll_area()
        self._settings.setWidget(holding(column(usual, row(self.more, None), self._rare, None)))
        self._settings.setFixedWidth(22 * self.fontMetrics().height())
        self.status.setFixedWidth(self._settings.width())
        return self._settings

    def _make_buttons(self) -> QLayout:
        self.data = button("Save data as CSV…", "Save the numbers behind this plot", self._ask_for_table)
        self.command = button("Copy as Command", "Copy the command line that draws this figure", self._copy_command)
        self.command.setEnabled(not self.state.preferences.hidden)  # It would draw the answer.
        self.leave = button("Close", "Stop saving, or else close this dialog", self.reject)
        self.copy = button("Copy", "Copy the figure to the clipboard", self._copy)
        self.save = button("Save…", "Save the figure", self._ask_for_file, "primary")
        self.save.setDefault(True)
        return row(self.data, self.command, None, self.leave, self.copy, self.save)

    def _follow_changes(self) -> None:
        self._due = QTimer(self, singleShot=True, interval=150)
        self._due.timeout.connect(self._preview)
        self.fields.changed.connect(self._preview_soon)
        self.state.preferences.folded.connect(self._fold)
        for choice in (self.kind, self.view):
            choice.currentIndexChanged.connect(self._preview_soon)
        self.subject.currentIndexChanged.connect(self._change_subject)
        self.saver.advanced.connect(self.bar.setValue)
        self.saver.ended.connect(self._end_saving)
        self.finished.connect(self._stop)

    # What is chosen.

    @property
    def _moves(self) -> bool:
        return moves(self.subject.currentData())

    @property
    def _format_preference(self) -> str:
        return "export/animation_format" if self._moves else "export/format"

    @property
    def _ending(self) -> str:
        return f".{self.kind.currentText().lower()}"

    @property
    def _shown(self) -> Shown:
        prisoner = self.prisoner.value - self.state.preferences.look.base
        return shown_in(self.state, self._key, prisoner, self.view.currentData() or "")

    def _fold(self) -> None:
        self._rare.setVisible(self.state.preferences.is_open("figure"))

    def _change_subject(self) -> None:
        subject = self._key = self.subject.currentData()
        self.fields.show_own(self._styles.get(subject, self.state.style_of(subject)))
        self._form.setRowVisible(self.prisoner, subject == "search")
        scene = self.state.playback.scene
        has_views = scene is not None and scene.has_choice_of_view
        self._form.setRowVisible(self.view, subject in ("search", "playback") and has_views)
        formats = [ending[1:].upper() for ending in (animation_files.ENDINGS if self._moves else files.WRITERS)]
        if formats[0] != self.kind.itemText(0):
            with QSignalBlocker(self.kind):
                self.kind.clear()
                self.kind.addItems(formats)
                self.kind.setCurrentText(self.state.preferences.recall(self._format_preference, ""))
        self._preview()

    # The preview.

    def _preview_soon(self) -> None:
        self._due.start()

    def _preview(self) -> None:
        self._due.stop()
        state = self.state
        if self._key not in (*still_figures(state), *moving_figures(state)):  # A strategy file has failed meanwhile.
            self.subject.setCurrentIndex(self.subject.findData("convergence"))
            return
        try:
            self.figure = self._make_figure()
        except StrategyFault as fault:  # In a turn that had not been played yet.
            self.subject.setCurrentIndex(self.subject.findData("convergence"))
            self._say(str(fault), "problem")
        except Refusal as refusal:
            self._is_refused = True
            self._say(str(refusal), "problem")
        else:
            self._is_refused = False
            self.preview.show_figure(self.figure)
            self.fields.suit(self.figure, self._ending)
            self.data.setEnabled(bool(self._rows()))
            self.copy.setEnabled(not self._moves)
            self._say(_about_the_file(self.figure, self._ending))

    def _make_figure(self) -> Figure | Animation:
        """Make the figure in the style of the fields, or refuse one that it could not have."""
        state, key = self.state, self._key
        style = self.fields.read()
        style.paper(square=subject_of(key) == "picture")  # It refuses a size and type that do not go together.
        chart, on_screen = state.drawable(self._shown.subject), state.styles.of(self._shown.subject)
        if isinstance(chart, Chart) and (style.x_range, style.y_range) != (on_screen.x_range, on_screen.y_range):
            style.check_ranges(chart)
        self._styles[key] = style
        return moving_figure(state, key, style, self._shown) if self._moves else still_figure(state, key, style)

    def _say(self, words: str, role: str = "muted") -> None:
        set_role(self.status, role)
        self.status.setText(words.strip())

    def _is_ready(self) -> bool:
        """Take in whatever has just been typed, and say whether it could be read."""
        if commit_fields(self) is not None:
            return False
        if self._due.isActive():
            self._preview()
        return not self._is_refused

    # Saving.

    def _attempt(self, action: Callable[[], None], done: str) -> None:
        try:
            action()
        except Refusal as refusal:
            self._say(str(refusal), "problem")
        else:
            self._conclude(done)

    def _conclude(self, done: str) -> None:
        self._keep_choices()
        self.state.document.told.emit(done)
        self.accept()

    def _keep_choices(self) -> None:
        self.state.preferences.remember(self._format_preference, self.kind.currentText())
        self.fields.remember()
        self.state.styles.choose(self._key, self._styles[self._key])

    def _copy_command(self) -> None:
        if not self._is_ready():
            return
        try:
            line = command_for(self.state, self._key, Drawing(self._shown, self._styles[self._key], self._ending))
        except Refusal as refusal:
            self._say(str(refusal), "problem")
        else:
            QGuiApplication.clipboard().setText(line)
            self._keep_choices()
            self._say("Copied the command.")

    def _copy(self) -> None:
        if self._is_ready() and isinstance(figure := self.figure, Figure):
            self._attempt(lambda: put_on_clipboard(figure), "Copied the figure.")

    def _ask(self, ending: str, then: Callable[[Path], None]) -> None:
        name = file_name(self.state, self._key, ending)
        dialogs.ask_for_path(self, self.state.preferences, "Export", f"{ending[1:].upper()} (*{ending})", then, name)

    def _ask_for_file(self) -> None:
        if self._is_ready():
            self._ask(self._ending, self._save_figure)

    def _save_figure(self, path: Path) -> None:
        figure, done = self.figure, f"Saved {path.name}."
        if isinstance(figure, Figure):
            self._attempt(lambda: files.save(figure, figure.page, path), done)
            return
        self._saved_words = f"{done} {figure.skipping}".strip()
        self.preview.stop()
        self._say(f"Saving {path.name}…")
        self.saver.start(animation_files.saving(figure, figure.page, path))
        self._show_saving()

    def _show_saving(self) -> None:
        busy = self.saver.busy
        self.bar.setValue(0)
        self.bar.setVisible(busy)
        self._settings.setEnabled(not busy)
        self.save.setEnabled(not busy)
        retitle(self.leave, "Cancel" if busy else "Close")

    def _end_saving(self, refusal: Refusal | None) -> None:
        if refusal:
            self._go_on(str(refusal), "problem")
        else:
            self._conclude(self._saved_words)

    def _go_on(self, words: str, role: str) -> None:
        self._show_saving()
        self.preview.show_figure(self.figure)
        self._say(words, role)

    def reject(self) -> None:
        """Close the dialog, or if an animation is being saved, cancel that."""
        if not self.saver.busy:
            super().reject()
            return
        self.saver.cancel()
        self._go_on("Cancelled. Nothing was saved.", "muted")

    def _stop(self) -> None:
        self._due.stop()
        self.preview.stop()
        self.saver.cancel()

    def _ask_for_table(self) -> None:
        if not self._is_ready():
            return
        title = self.title.text() or self.state.snapshot().title
        rows = [{**one, "title": title} for one in self._rows()]
        self._ask(".csv", lambda path: self._attempt(lambda: csv_file.write_table(path, rows), f"Saved {path.name}."))

    def _rows(self) -> Sequence[Mapping[str, Any]]:
        """The figure's rows for CSV. There are none with the answer hidden, since they name the strategies."""
        if isinstance(self.figure, ChartFigure | DiagramFigure) and not self.state.preferences.hidden:
            return self.figure.chart.rows_for_csv(self.state.preferences.look.base)
        return ()
