"""Bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import contextlib
import re

from core.model.errors import Refusal

MAX_BYTES = 16 * 2**20

_SAMPLE_BYTES = 200  # Enough to tell UTF-16 by.
_DOS_END_OF_FILE = "\x1a"

# Control characters that no text editor writes, and the stand-ins for bytes that were not text.
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ud800-\udfff]")


def is_binary(text: str) -> bool:
    return _BINARY.search(text) is not None


def decode(data: bytes, source: str) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows' old Western encoding."""
    for encoding in _likely_encodings(data):
        with contextlib.suppress(UnicodeError):
            text = data.decode(encoding).rstrip(_DOS_END_OF_FILE)
            if not is_binary(text):
                return plain_lines(text)
    raise Refusal(f"{source} is a binary file, not text. Save it as plain text or CSV.")


def plain_lines(text: str) -> str:
    """Without a byte order mark, and with one kind of line end."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _likely_encodings(data: bytes) -> list[str]:
    # UTF-32 comes first, because its little-endian mark begins with UTF-16's.
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    sample = data[:_SAMPLE_BYTES]
    zeros = sample.count(0)
    if not zeros:
        return ["utf-8-sig", "cp1252"]
    # Without a mark, UTF-16 shows by a zero beside each plain letter. A few stray zeros are no text at all.
    if zeros < len(sample) // 3:
        return []
    zeros_come_second = sample[1::2].count(0) > sample[::2].count(0)
    return ["utf-16-le" if zeros_come_second else "utf-16-be"]
