"""Small widgets and layouts. Every control made here has an accessible name and a tooltip."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
STRETCH = None
WINDOW_FRAME = QSize(10, 40)


def named(widget: W, name: str, tip: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tip or name)
    return widget


def plain_tip(text: str) -> str:
    """A tooltip guesses whether it is HTML, so a user's text must be escaped to stay text."""
    return f"<p>{html.escape(text)}</p>"


def resize_within_screen(window: QWidget, size: QSize) -> None:
    window.resize(size.boundedTo(window.screen().availableSize() - WINDOW_FRAME))


def with_unsaved_mark(name: str) -> str:
    """For a window's title. Qt puts the platform's mark in place of `[*]`, so one in the name is doubled."""
    return name.replace("[*]", "[*][*]") + "[*]"


def set_role(widget: QWidget, role: str) -> None:
    """Choose its look in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = True, parent: QWidget | None = None) -> QLabel:
    made = QLabel(text, parent, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def show_text(widget: QLabel, text: str) -> None:
    """A label that takes no room when it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def button(text: str, tip: str, action: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    made = named(QPushButton(text, autoDefault=False), text, tip)
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        made.clicked.connect(lambda: action())
    return made


def focus_on(field: QLineEdit | QAbstractSpinBox) -> None:
    field.show()
    field.setFocus()
    field.selectAll()


def retitle(widget: QPushButton, text: str) -> None:
    if widget.text() != text:
        widget.setText(text)
        widget.setAccessibleName(text)


def progress_bar(name: str) -> QProgressBar:
    return named(QProgressBar(maximum=1000, textVisible=False), name)


def _fill(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], spacing: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, spacing)
    return layout


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, spacing)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def show_those_that_fit(wanted: dict[QWidget, bool], beside: Iterable[QWidget], width: int, spacing: int) -> None:
    """For a row. They come most useful first, and take what room is left by those `beside` them."""

    def room_for(widget: QWidget) -> int:
        needed = max(widget.sizeHint().width(), widget.minimumSizeHint().width(), widget.minimumWidth())
        return min(needed, widget.maximumWidth()) + spacing

    spare = width - sum(room_for(widget) for widget in beside if not widget.isHidden())
    for widget, is_wanted in wanted.items():
        fits = is_wanted and room_for(widget) <= spare
        widget.setVisible(fits)
        if fits:
            spare -= room_for(widget)


def form_layout(widget: QWidget) -> QFormLayout:
    form = QFormLayout(widget)
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(5)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


def scroll_area() -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(QColor("#56626f"))
    with QPainter(pixmap) as painter:
        painter.fillRect(2, 2, 28, 28, QColor(colour))
    return QIcon(pixmap)


class Painted(QWidget):
    """Draws itself with a function, for text that changes too often to lay out as labels."""

    def __init__(self, paint: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._paint = paint

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()))


class Notice(QFrame):
    """A message that can be dismissed. A problem stays until it is; other news fades."""

    said = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.problem = False
        self.lasting = False
        self.title, self.text = label(role="heading"), label()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss = named(button("×", "", self.hide, "quiet"), "Dismiss this message")
        self._action: Callable[[], None] = self.hide
        self.action = button("", "Go to the cause", lambda: self._action(), "link")
        layout = row(column(self.title, self.text, spacing=2), self.action)
        layout.setStretch(0, 1)
        layout.addWidget(self.dismiss, 0, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self.hide)
        self.hide()

    def say(
        self,
        text: str,
        title: str = "",
        problem: bool = False,
        lasting: bool = False,
        action: tuple[str, Callable[[], None]] | None = None,
    ) -> None:
        name, self._action = action or ("", self.hide)
        retitle(self.action, name)
        self.action.setVisible(bool(action))
        show_text(self.title, title)
        show_text(self.text, text if len(text) < 900 else text[:900] + "…")
        self.problem = problem
        self.lasting = lasting
        set_role(self, "alarm" if problem else "notice")
        self.setVisible(bool(text or title))
        if problem or lasting:
            self._fading.stop()
        else:
            self._fading.start(4000 + 40 * len(text))
        self.said.emit()

    def fit(self, width: int, least_height: int) -> None:
        """For a notice that floats over other widgets, outside any layout."""
        layout = self.layout()
        assert layout is not None
        layout.invalidate()
        self.resize(width, max(least_height, self.heightForWidth(width)))
        layout.activate()
