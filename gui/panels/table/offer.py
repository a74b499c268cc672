"""What stands in a table's place when this game can have none, with the ways on from there."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.model.table import Size
from gui.common.widgets import button, column, label, retitle, row
from gui.models.table_editor import TableEditor


class SizeOffer(QWidget):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self._offered = editor.size
        self.words = label(role="verdict")
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.accept = button("", "Change the game", lambda: editor.resize_game(self._offered), "primary")
        self.afresh = button("Start a blank table", "Replace your table with one for this game", editor.clear)
        self.setLayout(column(None, self.words, row(None, self.accept, self.afresh, None), None, spacing=14))
        editor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        too_large, set_aside = self._editor.too_large, self._editor.set_aside
        sentences = []
        if too_large:
            self._offered = Size(*too_large.offered)
            sentences.append(too_large.cause)
        if set_aside:
            self._offered = set_aside.size
            sentences.append(f"Your table is kept, and is for {set_aside.size}.")
        self.words.setText("\n".join(sentences))
        retitle(self.accept, f"{'Go back to' if set_aside else 'Use'} {self._offered}")
        self.afresh.setVisible(not too_large)
