"""Reading text as people really save it, and writing files so that a failure loses nothing."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from core.model.errors import Refusal
from core.parsing.encoding import MAX_BYTES, decode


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
    """Write beside the file and then rename, so that the old file stays whole if anything fails."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".cellmates-{secrets.token_hex(6)}.tmp")
    try:
        is_device_or_pipe = os.path.exists(path) and not os.path.isfile(path)
        if is_device_or_pipe:  # It must not be replaced.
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
