"""Turning a figure into the bytes of a PNG, SVG or PDF, and saving them."""

import re
from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QObject, QRectF, QSize, QSizeF, QTimer, Signal
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.experiments.style import POINTS_PER_INCH, check_pixels
from core.files.disk import write_whole
from core.model.errors import Refusal
from gui.export.figures import PIXELS_PER_INCH, Figure, Page

SVG_DOTS_PER_INCH = 2540  # Qt takes a size in whole dots, and writes it in millimetres.
METRES_PER_INCH = 0.0254
WHITE = 0xFFFFFFFF


def image(figure: Figure, page: Page, body: QRectF | None = None) -> QImage:
    scale = page.dpi / PIXELS_PER_INCH
    check_pixels(*page.pixels)
    picture = QImage(*page.pixels, QImage.Format.Format_RGB32)
    picture.fill(WHITE)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        figure.paint(painter, page, body)
    # Set before painting, the resolution would enlarge the text a second time.
    dots_per_metre = round(page.dpi / METRES_PER_INCH)
    picture.setDotsPerMeterX(dots_per_metre)
    picture.setDotsPerMeterY(dots_per_metre)
    return picture


def _png(figure: Figure, page: Page, buffer: QBuffer) -> None:
    image(figure, page).save(buffer, "PNG")  # type: ignore[call-overload]


def _svg(figure: Figure, page: Page, buffer: QBuffer) -> None:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(SVG_DOTS_PER_INCH)
    svg.setSize(QSize(*page._replace(dpi=SVG_DOTS_PER_INCH).pixels))
    svg.setViewBox(QRectF(0, 0, page.width, page.height))
    if not figure.style.bare:
        svg.setTitle(figure.title)
        svg.setDescription(figure.caption)
    with QPainter(svg) as painter:
        figure.paint(painter, page)


def pdf_writer(buffer: QBuffer, page: Page, title: str) -> QPdfWriter:
    pdf = QPdfWriter(buffer)
    pdf.setResolution(PIXELS_PER_INCH)
    pdf.setTitle(title)
    pdf.setCreator("Cellmates")
    points = QSizeF(page.width, page.height) * (POINTS_PER_INCH / PIXELS_PER_INCH)
    pdf.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    return pdf


def _pdf(figure: Figure, page: Page, buffer: QBuffer) -> None:
    pdf = pdf_writer(buffer, page, "" if figure.style.bare else figure.title)
    with QPainter(pdf) as painter:
        figure.paint(painter, page)


WRITERS = {".png": _png, ".svg": _svg, ".pdf": _pdf}


def open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def encoded(figure: Figure, page: Page, ending: str) -> bytes:
    """Returns a file's bytes. They are made in memory, since Qt's writers stay silent when a disk is full."""
    buffer = open_buffer()
    WRITERS[ending](figure, page, buffer)
    data = bytes(buffer.data().data())
    return _mended_svg(data, figure.style.face) if ending == ".svg" else data


def save(figure: Figure, page: Page, path: str | Path) -> None:
    ending = Path(path).suffix.lower()
    if ending not in WRITERS:
        raise Refusal(f"Cannot tell the format of {path}: end its name with .png, .svg or .pdf.")
    write_whole(path, encoded(figure, page, ending))


# Qt forgets to scale the dashes of a pen that is under half a unit wide, as in an enlarged shape.
_THIN_DASHES = re.compile(
    rb'stroke-dasharray="(?P<lengths>[\d.,]+)"'
    rb'(?P<rest>[^<>]*? stroke-width="(?P<width>0\.[0-4]\d*)")'
)
_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # XML cannot hold these, even escaped.

# Qt names only this machine's font. A viewer that lacks it, as all lack a Mac's own, would choose one with serifs.
_FAMILY = re.compile(rb'font-family="(?P<name>[^"]*)"')
_FALLBACKS = {
    "sans": b"'Helvetica Neue', Arial, 'Liberation Sans', sans-serif",
    "serif": b"'STIX Two Text', 'Times New Roman', 'Liberation Serif', serif",
}


def _mended_svg(svg: bytes, face: str) -> bytes:
    """Mends Qt's SVG so that other programs, on other machines, draw it as Qt does."""
    svg = _THIN_DASHES.sub(_scaled_dashes, svg)
    svg = _FAMILY.sub(lambda found: _with_fallbacks(found, face), svg)
    return _CONTROLS.sub(b" ", svg)


def _scaled_dashes(found: re.Match[bytes]) -> bytes:
    width = float(found["width"])
    lengths = [b"%g" % (float(length) * width) for length in found["lengths"].split(b",")]
    return b'stroke-dasharray="%s"%s' % (b",".join(lengths), found["rest"])


def _with_fallbacks(found: re.Match[bytes], face: str) -> bytes:
    """Returns a font family with others after it. Unquoted, a name such as .AppleSystemUIFont would spoil the list."""
    name = found["name"].replace(b"'", rb"\'")
    return b"font-family=\"'%s', %s\"" % (name, _FALLBACKS[face])


class LiveWriter(QObject):
    """Writes a file while the window stays live. Pages must be drawn in its thread, so they go one at a time."""

    advanced = Signal(int)  # In per cent.
    ended = Signal(object)  # With a refusal, or None once it is saved. Cancelling is silent.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Generator[float, None, None] | None = None
        self._clock = QTimer(self, singleShot=True, interval=0)
        self._clock.timeout.connect(self._advance)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.cancel)  # Or the unfinished file would be left behind.

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Generator[float, None, None]) -> None:
        self._work = work
        self._clock.start()

    def cancel(self) -> None:
        self._clock.stop()
        if self._work:
            self._work.close()
        self._work = None

    def _advance(self) -> None:
        assert self._work
        try:
            share = next(self._work)
        except (StopIteration, Refusal) as ending:
            self._work = None
            self.ended.emit(ending if isinstance(ending, Refusal) else None)
        else:
            self.advanced.emit(round(100 * share))
            self._clock.start()
