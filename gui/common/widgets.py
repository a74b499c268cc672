"""Small widgets and layouts. Every control made here has an accessible name and a tooltip."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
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
    QSlider,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from gui.common.theme import Look

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
STRETCH = None
WINDOW_FRAME = QSize(10, 40)
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
READOUT_GAP = 8  # From the point, in pixels.


def named(widget: W, name: str, tip: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tip or name)
    return widget


def plain_tip(text: str) -> str:
    """Escapes a user's text for a tooltip, which would otherwise guess whether it is HTML."""
    return f"<p>{html.escape(text)}</p>"


def resize_within_screen(window: QWidget, size: QSize) -> None:
    window.resize(size.boundedTo(window.screen().availableSize() - WINDOW_FRAME))


def with_unsaved_mark(name: str) -> str:
    """Returns a window's title with `[*]`, where Qt puts the platform's mark. One in the name is doubled."""
    return name.replace("[*]", "[*][*]") + "[*]"


def set_role(widget: QWidget, role: str) -> None:
    """Chooses a widget's look in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = True, parent: QWidget | None = None) -> QLabel:
    made = QLabel(text, parent, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def set_sheet(widget: QWidget, sheet: str) -> None:
    """Gives a widget a style sheet, unless it has that one already, since setting it is slow."""
    if sheet != widget.styleSheet():
        widget.setStyleSheet(sheet)


def show_text(widget: QLabel, text: str) -> None:
    """Sets a label's text, and hides the label if that is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


class Button(QPushButton):
    wordings: tuple[str, ...] = ()  # It keeps room for each, so that nothing moves when its words change.

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self.wordings:
            widths = [self.fontMetrics().size(0, text).width() for text in (self.text(), *self.wordings)]
            hint.setWidth(hint.width() + max(widths) - widths[0])
        return hint


def keep_room_for(widget: QWidget) -> None:
    """Keeps a widget's place while it is hidden, so that nothing moves when it comes."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def button(text: str, tip: str, action: Callable[[], object] | None = None, role: str = "") -> Button:
    made = named(Button(text, autoDefault=False), text, tip)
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


def _filled(layout: L, parts: tuple[QWidget | QLayout | None, ...], spacing: int) -> L:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def show_those_that_fit(wanted: dict[QWidget, bool], beside: Iterable[QWidget], width: int, spacing: int) -> None:
    """Shows the wanted widgets of a row, most useful first, in the room that is left by those `beside` them."""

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


def scroller_of(widget: QWidget) -> QScrollArea | None:
    """Returns the nearest scroll area that holds a widget."""
    holder = widget.parentWidget()
    return holder if holder is None or isinstance(holder, QScrollArea) else scroller_of(holder)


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
        """Sizes a notice that floats over other widgets, outside any layout."""
        layout = self.layout()
        assert layout is not None
        layout.invalidate()
        self.resize(width, max(least_height, self.heightForWidth(width)))
        layout.activate()


class Readout(QLabel):
    """The box that reads out whatever is pointed at in a plot or a diagram."""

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
        """Shows the lines on the side of the point that has more room, `clear` pixels further off than usual."""
        self.setText("\n".join(lines))
        self.adjustSize()
        on_the_right = beside.x() < self._over.width() / 2
        gap = READOUT_GAP + clear
        left = beside.x() + gap if on_the_right else beside.x() - gap - self.width()
        spare = self._over.size() - self.size()
        self.move(max(0, min(left, spare.width())), max(0, min(beside.y(), spare.height())))
        self.show()


# One ring for every kind of control, since the style's own marks of focus are faint or missing.
RINGED = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider)
WANTS_RING = "wantsFocusRing"
RING_WIDTH = 2


def give_ring(widget: QWidget) -> None:
    """Gives a focus ring to a widget of our own that does not draw its focus."""
    widget.setProperty(WANTS_RING, True)


class _Ring(QWidget):
    """The focus ring. It is a child of the control, so that it moves, scrolls and hides with it."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(control.size())
        control.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draws ink with paper inside it, which shows on a control of any colour."""
        palette = QApplication.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for inset, brush in ((RING_WIDTH, palette.window()), (RING_WIDTH / 2, palette.windowText())):
                painter.setPen(QPen(brush, RING_WIDTH))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 4, 4)


class FocusRings(QObject):
    """Keeps a ring round the control that has the focus, in a window and its dialogs."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._ring: _Ring | None = None
        application().focusChanged.connect(self._follow)

    def _follow(self, _old: QWidget | None, control: QWidget | None) -> None:
        if self._ring and isValid(self._ring):
            self._ring.hide()
            self._ring.deleteLater()
        self._ring = None
        if control and (isinstance(control, RINGED) or control.property(WANTS_RING)):
            self._ring = _Ring(control)
