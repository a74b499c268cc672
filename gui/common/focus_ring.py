"""One ring for every kind of control, since the style's own marks of focus are faint or missing."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QSlider, QWidget
from shiboken6 import isValid

RINGED = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider)
WANTS_RING = "wantsFocusRing"
WIDTH = 2


def give_ring(widget: QWidget) -> None:
    """For a widget of our own that does not draw its focus."""
    widget.setProperty(WANTS_RING, True)


class _Ring(QWidget):
    """A child of the control, so that it moves, scrolls and hides with it."""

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
        """Ink with paper inside it, which shows on a control of any colour."""
        palette = QApplication.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for inset, brush in ((WIDTH, palette.window()), (WIDTH / 2, palette.windowText())):
                painter.setPen(QPen(brush, WIDTH))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 4, 4)


class FocusRings(QObject):
    """For a window and its dialogs."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._ring: _Ring | None = None
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _old: QWidget | None, control: QWidget | None) -> None:
        if self._ring and isValid(self._ring):
            self._ring.hide()
            self._ring.deleteLater()
        self._ring = None
        if control and (isinstance(control, RINGED) or control.property(WANTS_RING)):
            self._ring = _Ring(control)
