"""Reading text as people really save it, and writing files so that a failure loses nothing."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from core.model.errors import Refusal
from core.parsing.encoding import MAX_BYTES, decode

_SHARING_VIOLATION = 32  # A Windows error code.


def read_text(path: str | Path) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot read {path}: {reason}.") from None
    if len(data) > MAX_BYTES:
        raise Refusal(f"{path} is larger than the limit of 16 MB.")
    text = decode(data, str(path))
    if not text.strip():
        raise Refusal(f"{path} is empty.")
    return text


def write_whole(path: str | Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """Write beside the file and then rename, so that the old file stays whole if anything fails."""
    with _refusing(path):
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
    """Refuse now what `write_whole` would refuse later."""
    with _refusing(path):
        if path.is_dir():
            raise OSError("it is a folder")
        if _is_device_or_pipe(path):
            return
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise OSError(f"there is no folder {target.parent}")
        _check_replaceable(target)
        # Not `tempfile`, which on Windows meets a refusal by trying two billion other names.
        with _draft_beside(target) as draft:
            draft.touch(exist_ok=False)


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
    """A name that is free. Whatever still has it afterwards is removed."""
    draft = target.parent / f".cellmates-{secrets.token_hex(6)}.tmp"
    try:
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _is_device_or_pipe(path: str | Path) -> bool:
    if sys.platform == "win32" and os.path.abspath(path).startswith("\\\\.\\"):  # As NUL and CON do.
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def _check_replaceable(target: Path) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("the file is read-only")
    if sys.platform == "win32" and target.exists():
        os.rename(target, target)  # Changes nothing, but fails if a program such as Excel holds the file open.
