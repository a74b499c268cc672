"""A table's score beside what no plan can beat, and the news of a search for a better one."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.experiments.tables import TableChart
from gui.common.widgets import Painted, column, label
from gui.models.tab_state import TabState

THINNEST_PART = 4  # Pixels, so that one deal in thousands still shows.


class ScoreBar(QWidget):
    """All the deals as a bar: solid for those won, empty for those in doubt, and hatched for those ruled out."""

    def __init__(self, state: TabState) -> None:
        super().__init__()
        self._state = state
        self.parts = (0, 0, 0)
        self.bar = Painted(self._paint)
        self.bar.setAccessibleName("Deals won, in doubt and ruled out")
        self.words = label(role="muted", wrap=False)  # One line, so that news moves nothing.
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.bar, self.words, spacing=2))

    def draw(self, chart: TableChart) -> None:
        search, deals = self._state.search, chart.out_of
        best = search.best
        bound = best.at_most if best else chart.at_most
        most = deals if bound is None else bound
        self.parts = (chart.wins, most - chart.wins, deals - most)
        gap = "within reach" if chart.bound_is_reached else "not ruled out"
        names = ("won (solid)", f"more {gap} (empty)", "ruled out (hatched)")
        key = ", ".join(f"{count:,} {name}" for count, name in zip(self.parts, names, strict=True) if count) + "."
        spent = best.seconds if best and search.findings else 0
        self.words.setText(f"Searching, {spent:.0f} s of {search.seconds}: {key}" if search.running else key)
        self.bar.setAccessibleDescription(key)
        self.bar.setFixedHeight(self._state.preferences.look.text)
        self.bar.update()

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        theme = self._state.preferences.look.theme
        hatching = QBrush(QColor(theme.muted), Qt.BrushStyle.BDiagPattern)
        brushes = (QBrush(QColor(theme.good)), QBrush(QColor(theme.paper)), hatching)
        parts = [(count, brush) for count, brush in zip(self.parts, brushes, strict=True) if count]
        spare, left = rect.width() - 1 - THINNEST_PART * len(parts), 0.0
        painter.setPen(QColor(theme.muted))
        for count, brush in parts:
            width = THINNEST_PART + spare * count / sum(self.parts)
            painter.setBrush(brush)
            painter.drawRect(QRectF(left, 0, width, rect.height() - 1))
            left += width
