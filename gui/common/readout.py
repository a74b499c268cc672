"""The box that reads out whatever is pointed at in a plot or a diagram."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QWidget

from gui.common.theme import Look

GAP = 8  # From the point, in pixels.


class Readout(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)
        self._over = parent
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def restyle(self, look: Look) -> None:
        theme = look.theme
        self.setStyleSheet(
            f"background: {theme.panel}; border: 1px solid {theme.rule}; padding: 3px; font-size: {look.text - 2}px"
        )

    def say(self, lines: list[str], beside: QPoint, clear: int = 0) -> None:
        """On the side that has more room, and `clear` pixels further off than usual."""
        self.setText("\n".join(lines))
        self.adjustSize()
        on_the_right = beside.x() < self._over.width() / 2
        left = beside.x() + GAP + clear if on_the_right else beside.x() - GAP - clear - self.width()
        spare = self._over.size() - self.size()
        self.move(max(0, min(left, spare.width())), max(0, min(beside.y(), spare.height())))
        self.show()
