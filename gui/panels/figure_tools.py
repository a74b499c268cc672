"""What every picture and plot has: a menu with Copy and Export, an Export button, and a zoom that the tab keeps."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from core.experiments.chart import Range
from gui.common.widgets import named
from gui.models.tab_state import TabState
from gui.panels.buttons import EXPORT_STROKES, icon, icon_button

if TYPE_CHECKING:
    from gui.plots.view import ChartView


class FigureRequest(QEvent):
    """Asks the window to export or copy a figure, of a tab or of a lesson."""

    TYPE = QEvent.Type(QEvent.registerEventType())

    def __init__(self, state: TabState, subject: str, copy: bool) -> None:
        super().__init__(self.TYPE)
        self.state = state
        self.subject = subject
        self.copy = copy


class FigureTools(QObject):
    """Gives a view its menu. `subject` says what the view shows at the moment."""

    def __init__(self, view: QWidget, state: TabState, subject: Callable[[], str]) -> None:
        super().__init__(view)
        self._view = view
        self._state = state
        self._subject = subject
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)

    def export_button(self, what: str) -> QPushButton:
        state = self._state
        made = named(icon_button(lambda: self._ask(copy=False)), f"Export {what}")

        def enable() -> None:
            made.setEnabled(state.can_export(self._subject()))

        def restyle() -> None:
            made.setIcon(icon(state.preferences.look, EXPORT_STROKES))

        tasks = (state.sweep, state.team, state.proof, state.search)
        for model in (state.document, state.playback, state.preferences, *tasks):
            model.changed.connect(enable)
        state.arranged.connect(enable)
        state.preferences.changed.connect(restyle)
        enable()
        restyle()
        return made

    def _show_menu(self, point: QPoint) -> None:
        menu = QMenu(self._view)
        menu.addAction("&Copy", lambda: self._ask(copy=True))
        menu.addAction("&Export…", lambda: self._ask(copy=False))
        for item in menu.actions():
            item.setEnabled(self._state.can_export(self._subject()))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._view.mapToGlobal(point))

    def _ask(self, copy: bool) -> None:
        QCoreApplication.sendEvent(self._view.window(), FigureRequest(self._state, self._subject(), copy))


def keep_zoom(view: "ChartView", state: TabState, subject: Callable[[], str]) -> None:
    """Makes a plot's ranges those of its subject's style, which an export shares."""

    def ranges() -> tuple[Range | None, Range | None]:
        style = state.styles.of(subject())
        return style.x_range, style.y_range

    def keep(x_range: Range | None, y_range: Range | None) -> None:
        state.styles.choose(subject(), replace(state.styles.of(subject()), x_range=x_range, y_range=y_range))

    view.ranges = ranges
    view.zoomed.connect(keep)
    state.styles.changed.connect(view.show_ranges)
