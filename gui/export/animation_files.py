"""Saving an animation as a GIF, or as a PDF with a page for each step. No frame is kept once it is written."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter

from core.files import disk
from core.model.errors import Refusal
from gui.export import files
from gui.export.animations import Animation, Frame
from gui.export.figures import Page

ENDINGS = (".gif", ".pdf")
SCREEN_WIDTH, SCREEN_HEIGHT = 1920, 1080


def for_a_screen(page: Page) -> Page:
    """A GIF has no use for more pixels than a projector's."""
    return page._replace(dpi=files.DPI * min(SCREEN_WIDTH / page.width, SCREEN_HEIGHT / page.height))


def frames_for(animation: Animation, ending: str) -> Sequence[Frame]:
    return [frame for frame in animation.frames if frame.is_step or ending == ".gif"]


def saving(animation: Animation, page: Page, path: str | Path) -> Generator[float, None, None]:
    """Yields the share that is done after each frame. Closing it early leaves any old file as it was."""
    ending = Path(path).suffix.lower()
    if ending not in ENDINGS:
        raise Refusal(f"Cannot tell the format of {path}: end its name with .gif or .pdf.")
    frames = frames_for(animation, ending)
    write = _gif if ending == ".gif" else _pdf
    with disk.replacing(path) as file, closing(write(animation, frames, page, file)) as written:
        for count, _ in enumerate(written, 1):
            yield count / len(frames)


def _gif(animation: Animation, frames: Sequence[Frame], page: Page, file: BinaryIO) -> Generator[None, None, None]:
    from gui.export.gif import Gif  # Nothing else needs Pillow.

    gif, body = Gif(file), animation.body(page)
    for frame in frames:
        gif.add(files.image(frame.figure, page, body), frame.milliseconds)
        yield
    gif.finish()


def _pdf(animation: Animation, frames: Sequence[Frame], page: Page, file: BinaryIO) -> Generator[None, None, None]:
    """Qt's writer stays silent when a disk is full, so it writes to a buffer, which is emptied after each page."""
    buffer, body = files.open_buffer(), animation.body(page)
    pdf = files.pdf_writer(buffer, page, "" if page.bare else animation.title)
    with QPainter(pdf) as painter:
        for frame in frames:
            if frame is not frames[0]:
                pdf.newPage()
            frame.figure.paint(painter, page, body)
            _move(buffer, file)
            yield
    _move(buffer, file)


def _move(buffer: QBuffer, file: BinaryIO) -> None:
    file.write(buffer.data().data())
    buffer.close()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
