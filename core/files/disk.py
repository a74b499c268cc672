"""Reads text in the encoding that it was saved in, and writes files so that a failure loses nothing."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import BinaryIO

from core.model.errors import Refusal
from core.parsing import MAX_BYTES
from core.parsing.loose_toml import plain_lines

# The making of a long file. It yields the share that is done, and closing it early leaves any old file as it was.
Writing = Generator[float, None, None]

_SHARING_VIOLATION = 32  # A Windows error code.
_REDIRECTABLE = range(1, 10)  # The descriptors that every shell can redirect to a file.
_DOS_END_OF_FILE = "\x1a"
_RARE_ENCODINGS = ("cp1257", "cp1258")  # A short Western text, with one accent, is often taken for one of these.


def read_text(path: str | Path) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot read {path}: {reason}.") from None
    if len(data) > MAX_BYTES:
        raise Refusal(f"{path} is larger than the limit of 16 MB.")
    text = _decode(data, path)
    if not text.strip():
        raise Refusal(f"{path} is empty.")
    return text


def _decode(data: bytes, path: str | Path) -> str:
    import chardet  # It would slow the launch.

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(
        data, encoding_era=era, exclude_encodings=_RARE_ENCODINGS, prefer_superset=True, max_bytes=MAX_BYTES
    )
    if found["encoding"] is None:
        raise Refusal(f"{path} is a binary file, not text. Save it as plain text or CSV.")
    try:
        return plain_lines(data.decode(found["encoding"])).rstrip(_DOS_END_OF_FILE)
    except UnicodeError:
        raise Refusal(f"{path} is damaged: it begins as {found['encoding']}, but not all of it is.") from None


def check_text(text: str) -> None:
    """Refuses text that could not be saved as UTF-8 and read again."""
    try:
        size = len(text.encode())
    except UnicodeError:
        raise Refusal("Some of its words, or a file's name, are not valid Unicode.") from None
    if size > MAX_BYTES:
        raise Refusal("It would be larger than the limit of 16 MB.")


def write_whole(path: str | Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """Opens a draft that takes the file's place once it is whole, so that a failure loses nothing."""
    with _refusing(path):
        if (descriptor := _redirected_to(path)) is not None:
            with open(descriptor, "wb", closefd=False) as file:
                yield file
            return
        if _is_device_or_pipe(path):  # It must not be replaced.
            with open(path, "wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        _check_replaceable(target)
        with _draft_beside(target) as draft:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            os.replace(draft, target)


def check_writable(path: Path) -> None:
    """Refuses now what `write_whole` would refuse later."""
    with _refusing(path):
        if path.is_dir():
            raise OSError("it is a folder")
        if _is_device_or_pipe(path) or _redirected_to(path) is not None:
            return
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise OSError(f"there is no folder {target.parent}")
        _check_replaceable(target)
        # Not `tempfile`, which on Windows meets a refusal by trying two billion other names.
        with _draft_beside(target) as draft:
            draft.touch(exist_ok=False)


def would_be_replaced(path: Path) -> bool:
    """Whether writing to the path would replace something, rather than start a file or add to a stream."""
    return os.path.isfile(path) and os.path.getsize(path) > 0 and _redirected_to(path) is None


def same_file(first: str | Path, second: str | Path) -> bool:
    if os.path.exists(first) and os.path.exists(second) and not _is_device_or_pipe(first):
        return os.path.samefile(first, second)
    if os.path.exists(first) != os.path.exists(second):
        return False
    # The disk cannot be asked about files that are yet to be written, and most disks ignore case.
    return os.path.realpath(first).casefold() == os.path.realpath(second).casefold()


@contextlib.contextmanager
def _refusing(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            reason = "it is open in another program. Close it there, or choose another name"
        raise Refusal(f"Cannot write {path}: {reason}.") from None


@contextlib.contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """Gives a free name beside the target, and afterwards removes whatever still has it."""
    draft = target.parent / f".cellmates-{secrets.token_hex(6)}.tmp"
    try:
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _redirected_to(path: str | Path) -> int | None:
    """The descriptor by which the shell gave us this file, as with `--csv /dev/stdout >> log`."""
    for descriptor in _REDIRECTABLE if os.path.isfile(path) else ():
        with contextlib.suppress(OSError):
            # Python makes none of its own inheritable.
            if os.get_inheritable(descriptor) and os.path.samestat(os.fstat(descriptor), os.stat(path)):
                return descriptor
    return None


def _is_device_or_pipe(path: str | Path) -> bool:
    if sys.platform == "win32" and os.path.abspath(path).startswith("\\\\.\\"):  # As NUL and CON do.
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def _check_replaceable(target: Path) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("the file is read-only")
    if sys.platform == "win32" and target.exists():
        os.rename(target, target)  # Changes nothing, but fails if a program such as Excel holds the file open.
