"""The export dialog's small copy of a figure, which plays an animation round and round."""

import time
from collections.abc import Iterator
from itertools import cycle

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui.common.widgets import named
from gui.export import files
from gui.export.animations import Animation, Frame
from gui.export.figures import Figure, Page

USUAL_SIZE = QSize(580, 460)
LEAST_SIZE = QSize(280, 220)
MARGIN = 10


class Preview(QLabel):
    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        named(self, "Preview")
        self.setProperty("role", "panel")
        self.setMinimumSize(LEAST_SIZE)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._figure: Figure | None = None
        self._page = Page()
        self._body: QRectF | None = None
        self._frames: Iterator[Frame] = iter(())
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._advance)

    def sizeHint(self) -> QSize:
        return USUAL_SIZE

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def show_figure(self, figure: Figure | Animation, page: Page) -> None:
        self.stop()
        self._page = page
        if isinstance(figure, Animation):
            self._body = figure.body(page)
            self._frames = cycle(figure.frames)
            self._advance()
        else:
            self._body = None
            self._draw(figure)

    def stop(self) -> None:
        self._clock.stop()

    def _advance(self) -> None:
        frame, began = next(self._frames), time.perf_counter()
        self._draw(frame.figure)
        spent = round(1000 * (time.perf_counter() - began))
        self._clock.start(max(spent, frame.milliseconds - spent))  # Slow frames leave half the time to the user.

    def _draw(self, figure: Figure) -> None:
        self._figure = figure
        self.setAccessibleDescription(figure.title)
        if self.isVisible():  # Before that, its size is not known.
            self._redraw()

    def _redraw(self) -> None:
        if not (figure := self._figure):
            return
        page, sharpness = self._page, self.devicePixelRatioF()
        scale = min((self.width() - 2 * MARGIN) / page.width, (self.height() - 2 * MARGIN) / page.height)
        pixmap = QPixmap.fromImage(files.image(figure, page._replace(dpi=files.DPI * scale * sharpness), self._body))
        pixmap.setDevicePixelRatio(sharpness)
        self.setPixmap(pixmap)
