"""The editor's window: one file, one key that saves and runs it, and what it printed."""

import contextlib
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QMessageBox, QPlainTextEdit, QWidget

from core.files import disk
from core.model.errors import Refusal, StrategyFault
from core.model.puzzle import Puzzle
from core.user_strategies.app.templates import starting_points
from gui.common import dialogs
from gui.common.actions import key_name
from gui.common.preferences import Preferences
from gui.common.widgets import (
    button,
    column,
    label,
    named,
    resize_within_screen,
    row,
    set_role,
    show_text,
    with_unsaved_mark,
)
from gui.editor.code import CodeBox
from gui.editor.drafts import Draft, Drafts
from gui.editor.keys import OwnKeys
from gui.editor.printed import printed

PYTHON_FILES = "Python (*.py)"
DRAFT_MILLISECONDS = 300  # The longest that typing waits to be kept.
Button = QMessageBox.StandardButton


class Editor(QWidget):
    saved = Signal(object)  # The path, to be run.
    drafts_changed = Signal()  # One was recovered, saved or discarded.

    def __init__(self, parent: QWidget, puzzle: Puzzle[Any], preferences: Preferences, drafts: Drafts) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.preferences = preferences
        self._drafts = drafts
        self._has_draft = False
        self._said_drafts_fail = False
        self._draft_timer = QTimer(self, singleShot=True, interval=DRAFT_MILLISECONDS)
        self._draft_timer.timeout.connect(self.keep_draft)
        self.path: Path | None = None
        self._clean = self._on_disk = ""
        self._starts = starting_points(puzzle)
        self._make_controls()
        self._lay_out()
        self._add_shortcuts()
        preferences.changed.connect(self._restyle)
        self._restyle()
        self._show(None, "")

    def _make_controls(self) -> None:
        self.start = named(QComboBox(), "Start from", "Begin a new file from the template or a built-in strategy")
        self.start.addItems(list(self._starts))
        self.start.activated.connect(lambda _: self.new())
        self.code = named(CodeBox(), "Python code")
        self.code.setToolTip("")
        self.code.textChanged.connect(self._follow_typing)
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.output = named(QPlainTextEdit(readOnly=True), "What the strategy printed")
        self.output.setDocument(printed().document)
        scroller = self.output.verticalScrollBar()
        scroller.rangeChanged.connect(lambda _, end: scroller.setValue(end))
        self.output.setPlaceholderText("Whatever the strategy prints appears here.")
        self.output.setMaximumHeight(6 * self.fontMetrics().height())
        self.save_as = button("Save as…", "Save under another name, and run", self._ask_for_name)
        save_key = key_name(QKeySequence(QKeySequence.StandardKey.Save))
        self.run = button("Save and run", f"Save this file and run it ({save_key})", self.save, "primary")
        self.next_draft = button("Recover a draft", "Open a strategy that was left unsaved", self.recover)

    def _lay_out(self) -> None:
        top = row(label("Start from", wrap=False), self.start, None, self.next_draft, self.save_as, self.run)
        self.setLayout(column(top, self.code, self.message, self.output, label(dialogs.NO_SANDBOX, "small")))
        self.setContentsMargins(10, 10, 10, 8)
        resize_within_screen(self, QSize(800, 580))

    def _add_shortcuts(self) -> None:
        keys = OwnKeys(self)
        keys.add(QKeySequence.StandardKey.Save, self.save)
        keys.add("Ctrl+Return", self.save)
        keys.add("Ctrl+Shift+S", self._ask_for_name)
        keys.add(QKeySequence.StandardKey.Close, self.close)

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
        self.setWindowTitle(with_unsaved_mark(path.name if path else "New strategy"))
        self.code.setPlainText(source)
        self._clean = self.code.toPlainText()
        self.setWindowModified(False)
        self.say("")

    def _follow_typing(self) -> None:
        self.setWindowModified(self.unsaved)
        if not self._draft_timer.isActive():  # Starting it again would put it off for as long as the typing lasts.
            self._draft_timer.start()

    def present(self) -> None:
        self._offer_orphans()
        self.show()
        self.raise_()
        self.activateWindow()
        self.code.setFocus()

    def new(self) -> None:
        if self.may_discard():
            self._show(None, self._starts[self.start.currentText()])
        self.present()

    def open(self, path: Path) -> None:
        if path != self.path and self.may_discard():
            self._show(path, disk.read_text(path))
        self.follow_disk()
        self.present()

    def recover(self) -> None:
        """Shows the oldest draft that was left unsaved."""
        if self.may_discard() and (draft := self._drafts.take_orphan()):
            self._show(Path(draft.path) if draft.path else None, draft.original)
            self.code.setPlainText(draft.text)
            self.say("This text was still unsaved when Cellmates was stopped.")
            self.follow_disk()
            self.keep_draft()
            self.drafts_changed.emit()
        self.present()

    def _offer_orphans(self) -> None:
        self.next_draft.setVisible(self._drafts.count_orphans() > 0)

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
        """Brings the draft on disk up to date now, without waiting for the timer."""
        self._draft_timer.stop()
        if not self.unsaved:
            self._drop_draft()
            return
        self._has_draft = True
        try:
            self._drafts.keep(Draft(self.code.toPlainText(), str(self.path or ""), self._on_disk))
        except Refusal as refusal:
            if not self._said_drafts_fail:
                self._said_drafts_fail = True
                self.say(f"Unsaved text will be lost if Cellmates is stopped. {refusal}", problem=True)

    def _drop_draft(self) -> None:
        self._drafts.drop()
        if self._has_draft:
            self._has_draft = False
            self.drafts_changed.emit()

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
            self.keep_draft()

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
        self.setWindowTitle(with_unsaved_mark(path.name))
        self.setWindowModified(False)
        self.say("Saved. The results are in the main window.")
        self.output.clear()
        self.keep_draft()
        self.saved.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_discard())
