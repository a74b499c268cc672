"""The editor's window: one file, one key that saves and runs it, and what it printed."""

import contextlib
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QMessageBox, QPlainTextEdit, QWidget

from core.files import disk
from core.model.errors import Refusal, StrategyFault
from core.model.puzzle import Puzzle
from core.user_strategies.app.templates import starting_points
from gui.common import dialogs
from gui.common.preferences import Preferences
from gui.common.widgets import button, column, label, named, row, set_role, show_text
from gui.editor.code import CodeBox
from gui.editor.printed import printed

PYTHON_FILES = "Python (*.py)"
Button = QMessageBox.StandardButton


class Editor(QWidget):
    saved = Signal(object)  # The path, to be run.

    def __init__(self, parent: QWidget, puzzle: Puzzle[Any], preferences: Preferences) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.preferences = preferences
        self._draft_key = f"draft/{puzzle.key}"
        self.path: Path | None = None
        self._clean = self._on_disk = ""
        self._starts = starting_points(puzzle)
        self._make_controls()
        self._lay_out()
        self._add_shortcuts()
        preferences.changed.connect(self._restyle)
        self._restyle()
        self._show(None, "")
        if draft := preferences.recall(self._draft_key, ""):
            self.code.setPlainText(draft)
            self.say("This text was still unsaved when Cellmates was last stopped.")

    def _make_controls(self) -> None:
        self.start = named(QComboBox(), "Start from", "Begin a new file from the template or a built-in strategy")
        self.start.addItems(list(self._starts))
        self.start.activated.connect(lambda _: self.new())
        self.code = named(CodeBox(), "Python code")
        self.code.setToolTip("")
        self.code.textChanged.connect(lambda: self.setWindowModified(self.unsaved))
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.output = named(QPlainTextEdit(readOnly=True), "What the strategy printed")
        self.output.setDocument(printed().document)
        scroller = self.output.verticalScrollBar()
        scroller.rangeChanged.connect(lambda _, end: scroller.setValue(end))
        self.output.setPlaceholderText("Whatever the strategy prints appears here.")
        self.output.setMaximumHeight(6 * self.fontMetrics().height())
        self.save_as = button("Save as…", "Save under another name, and run", self._ask_for_name)
        self.run = button("Save and run", "Save this file and run it (Ctrl+S)", self.save, "primary")

    def _lay_out(self) -> None:
        top = row(label("Start from", wrap=False), self.start, None, self.save_as, self.run)
        self.setLayout(column(top, self.code, self.message, self.output, label(dialogs.NO_SANDBOX, "small")))
        self.setContentsMargins(10, 10, 10, 8)
        self.resize(800, 580)

    def _add_shortcuts(self) -> None:
        for keys in (QKeySequence.StandardKey.Save, "Ctrl+Return"):
            QShortcut(QKeySequence(keys), self, self.save)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Close), self, self.close)

    def _restyle(self) -> None:
        self.code.restyle(self.preferences.look)

    @property
    def unsaved(self) -> bool:
        return self.code.toPlainText() != self._clean

    def say(self, text: str, problem: bool = False) -> None:
        set_role(self.message, "problem" if problem else "muted")
        show_text(self.message, text[:700])

    def _show(self, path: Path | None, source: str) -> None:
        self.path = path
        self._on_disk = source
        self.setWindowTitle(f"{path.name if path else 'New strategy'}[*]")
        self.code.setPlainText(source)
        self._clean = self.code.toPlainText()
        self.setWindowModified(False)
        self.say("")

    def present(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.code.setFocus()

    def new(self) -> None:
        """Unsaved text that is out of sight, such as a recovered draft, is shown rather than replaced."""
        out_of_sight = self.unsaved and self.isHidden()
        if not out_of_sight and self.may_discard():
            self._show(None, self._starts[self.start.currentText()])
        self.present()

    def open(self, path: Path) -> None:
        if path != self.path and self.may_discard():
            self._show(path, disk.read_text(path))
        self.follow_disk()
        self.present()

    def _read_disk(self) -> str:
        if self.path:
            with contextlib.suppress(Refusal):
                return disk.read_text(self.path)
        return self._on_disk

    def follow_disk(self) -> None:
        if (source := self._read_disk()) != self._on_disk:
            if self.unsaved:
                self.say("The file was changed in another editor. Your unsaved text is still here.", problem=True)
            else:
                self._show(self.path, source)

    def show_fault(self, fault: StrategyFault) -> None:
        if self._read_disk() != self._on_disk:
            self.say(f"The file was changed in another editor, and that version fails: {fault}", problem=True)
            return
        self.say(str(fault), problem=True)
        if fault.line:
            self.code.go_to_line(fault.line)

    def _ask(self, text: str, buttons: QMessageBox.StandardButton) -> int:
        box = dialogs.message_box(self, QMessageBox.Icon.Question, "Cellmates", text)
        box.setStandardButtons(buttons | Button.Cancel)
        box.setDefaultButton(Button.Cancel)
        answer = box.exec()
        box.deleteLater()
        return answer

    def may_discard(self) -> bool:
        """Asks about unsaved text. Saving a new file needs a name first, so then the text stays too."""
        if self.unsaved:
            self.present()
            answer = self._ask("This strategy has unsaved changes.", Button.Save | Button.Discard)
            if answer == Button.Save:
                self.save()
            elif answer == Button.Discard:
                self._show(self.path, self._read_disk() if self.path else "")
        self.keep_draft()
        return not self.unsaved

    def keep_draft(self) -> None:
        """For when the program is told to stop, and cannot ask."""
        self.preferences.remember(self._draft_key, self.code.toPlainText() if self.unsaved else "")

    def save(self) -> None:
        if self.path is None:
            self._ask_for_name()
            return
        if self._read_disk() == self._on_disk:
            self._write(self.path)
            return
        changed = "The file was changed in another editor. Save your text over it, or discard yours and load that?"
        answer = self._ask(changed, Button.Save | Button.Discard)
        if answer == Button.Save:
            self._write(self.path)
        elif answer == Button.Discard:
            self._show(self.path, self._read_disk())

    def _ask_for_name(self) -> None:
        name = self.path.name if self.path else "my_strategy.py"
        dialogs.ask_for_path(self, self.preferences, "Save the strategy", PYTHON_FILES, self._write, name)

    def _write(self, path: Path) -> None:
        source = self.code.toPlainText()
        try:
            if path.suffix.lower() != ".py":
                raise Refusal(f"A strategy file's name must end in .py, which {path.name} does not.")
            disk.write_whole(path, source.encode(errors="replace"))
        except Refusal as refusal:
            self.say(str(refusal), problem=True)
            return
        self.path = path
        self._clean = self._on_disk = source
        self.setWindowTitle(f"{path.name}[*]")
        self.setWindowModified(False)
        self.say("Saved. The results are in the main window.")
        self.output.clear()
        self.keep_draft()
        self.saved.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_discard())
