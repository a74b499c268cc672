"""Turning a figure into the bytes of a PNG, SVG or PDF, and saving them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.experiments.style import POINTS_PER_INCH, check_pixels
from core.files.disk import Writing, replacing, write_whole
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


def write_pages(path: str | Path, page: Page, title: str, paints: Sequence[Callable[[QPainter], None]]) -> Writing:
    """Writes a PDF with a page for each painting function. No page is kept once it is written."""
    buffer = open_buffer()
    pdf = pdf_writer(buffer, page, title)
    with replacing(path) as file:
        with QPainter(pdf) as painter:
            for place, paint in enumerate(paints):
                if place:
                    pdf.newPage()
                paint(painter)
                file.write(_emptied(buffer))
                yield (place + 1) / len(paints)
        file.write(_emptied(buffer))


WRITERS = {".png": _png, ".svg": _svg, ".pdf": _pdf}


def open_buffer() -> QBuffer:
    """Returns memory to write a file in, since Qt's writers stay silent when a disk is full."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _emptied(buffer: QBuffer) -> bytes:
    """Takes out what a buffer holds, and leaves it open for more."""
    held = bytes(buffer.data().data())
    buffer.close()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
    return held


def encoded(figure: Figure, page: Page, ending: str) -> bytes:
    buffer = open_buffer()
    WRITERS[ending](figure, page, buffer)
    data = _emptied(buffer)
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
