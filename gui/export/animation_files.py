"""Saving an animation as a GIF, or as a PDF with a page for each step. No frame is kept once it is written."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QImage

from core.files import disk
from core.model.batch import Numbers
from core.model.errors import Refusal
from gui.export import files
from gui.export.animations import Animation, Frame
from gui.export.figures import Page

ENDINGS = (".gif", ".pdf")


def frames_for(animation: Animation, ending: str) -> Sequence[Frame]:
    return [frame for frame in animation.frames if (frame.milliseconds if ending == ".gif" else frame.is_step)]


def saving(animation: Animation, page: Page, path: str | Path) -> disk.Writing:
    ending = Path(path).suffix.lower()
    if ending not in ENDINGS:
        raise Refusal(f"Cannot tell the format of {path}: end its name with .gif or .pdf.")
    frames, body = frames_for(animation, ending), animation.body(page)
    if ending == ".pdf":
        paints = [partial(frame.figure.paint, page=page, body=body) for frame in frames]
        yield from files.write_pages(path, page, animation.title, paints)
        return
    with disk.replacing(path) as file:
        gif = Gif(file)
        for count, frame in enumerate(frames, 1):
            gif.add(files.image(frame.figure, page, body), frame.milliseconds)
            yield count / len(frames)
        gif.finish()


UNCHANGED = 255  # The transparent entry of each frame's palette. The others are its colours.
EXACT_COLOURS = 40
PAPER = 0xFFFFFF
KEEP = 1  # How a frame is disposed of: it stays, under the next.
TRAILER = b";"


class Gif:
    """A looping GIF, written a frame at a time. Pillow's own `save` would hold every frame until the last.

    A frame holds only the pixels that changed, with a palette of its own, and is not dithered: text stays clean.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._shown: Numbers | None = None

    def add(self, image: QImage, milliseconds: int) -> None:
        pixels = _pixels(image)
        if self._shown is None:
            header, _ = GifImagePlugin.getheader(Image.new("P", (image.width(), image.height())), info={"loop": 0})
            self._file.writelines(header)
            changed = np.ones(pixels.shape, bool)
        else:
            changed = pixels != self._shown
            changed[0, 0] |= not changed.any()  # A frame cannot be empty.
        self._shown = pixels

        rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
        area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        chunks = GifImagePlugin.getdata(
            _indexed(pixels[area], changed[area]),
            offset=(int(columns[0]), int(rows[0])),
            duration=milliseconds,
            disposal=KEEP,
            transparency=UNCHANGED,
            include_color_table=True,
        )
        self._file.writelines(chunks)
        chunks.clear()  # Pillow's list would otherwise wait for the garbage collector.

    def finish(self) -> None:
        self._file.write(TRAILER)


def _pixels(image: QImage) -> Numbers:
    """Returns an image's pixels, each as 0xRRGGBB."""
    opaque = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(opaque.constBits(), np.uint32).reshape(image.height(), image.width()) & 0xFFFFFF


def _indexed(pixels: Numbers, changed: Numbers) -> Image.Image:
    colours, counts = np.unique(pixels[changed], return_counts=True)
    palette, entries = _palette(colours, counts)
    indices = np.full(pixels.shape, UNCHANGED, np.uint8)
    indices[changed] = entries[np.searchsorted(colours, pixels[changed])]
    frame = Image.fromarray(indices)
    frame.putpalette(palette.tobytes().ljust(3 * (UNCHANGED + 1), b"\0"))
    return frame


def _palette(colours: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """The palette, and the entry of each colour.

    The paper and the commonest colours are kept exactly, or they would flicker from frame to frame.
    The rest, which are the soft edges of lines and letters, share what is left.
    """
    channels = (colours[:, None] >> (16, 8, 0)).astype(np.uint8)
    if len(colours) <= UNCHANGED:
        return channels, np.arange(len(colours), dtype=np.uint8)
    kept, rest = np.split(np.lexsort((-counts, colours != PAPER)), [EXACT_COLOURS])
    shared = Image.fromarray(channels[None, rest]).quantize(UNCHANGED - EXACT_COLOURS, dither=Image.Dither.NONE)
    entries = np.empty(len(colours), np.uint8)
    entries[kept] = np.arange(EXACT_COLOURS)
    entries[rest] = EXACT_COLOURS + np.asarray(shared)[0]
    shared_palette = np.array(shared.getpalette(), np.uint8).reshape(-1, 3)[: UNCHANGED - EXACT_COLOURS]
    return np.concatenate([channels[kept], shared_palette]), entries
