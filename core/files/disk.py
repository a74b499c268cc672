"""Reading text as people really save it, and writing files so that a failure loses nothing."""

import codecs
import contextlib
import os
import re
import secrets
import shutil
from pathlib import Path

from core.model.errors import Refusal

MAX_BYTES = 16 * 2**20

# Control characters that no text editor writes, and the stand-ins for bytes that were not text.
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ud800-\udfff]")


def is_binary(text: str) -> bool:
    return _BINARY.search(text) is not None


def decode(data: bytes, what: str) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows' old Western encoding."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:200]:  # Without a mark, UTF-16 shows by a zero beside each plain letter.
        encodings = ["utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"]
        encodings *= data[:200].count(0) >= len(data[:200]) // 3
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeError):
            text = data.decode(encoding).rstrip("\x1a")
            if not is_binary(text):
                return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(f"{what} is a binary file, not text. Save it as plain text or CSV.")


def read_text(path: str | Path) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > MAX_BYTES:
        raise Refusal(f"{path} is larger than the limit of 16 MB.")
    text = decode(data, str(path))
    if not text.strip():
        raise Refusal(f"{path} is empty.")
    return text


def write_whole(path: str | Path, data: bytes) -> None:
    """Write beside the file and then rename, so that the old file stays whole if anything fails."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".cellmates-{secrets.token_hex(6)}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A device or pipe must not be replaced.
            Path(path).write_bytes(data)
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "The file is read-only")
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
