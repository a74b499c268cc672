"""A file's text with its own line ends, and the way back to bytes in its own encoding."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from core.files import disk
from core.model.errors import Refusal
from core.parsing.encoding import plain_lines

# None of these drops a byte order mark.
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"


class StoredText(NamedTuple):
    data: bytes
    encoding: str
    before: str  # Marks that are no part of the text.
    text: str
    after: str

    @classmethod
    def read(cls, path: Path) -> "StoredText":
        if not os.path.isfile(path):  # Reading a pipe would wait for ever.
            raise Refusal(f"{path} is not a file.")
        plain = disk.read_text(path)
        for encoding in _ENCODINGS:
            with contextlib.suppress(UnicodeError, OSError):
                data = path.read_bytes()
                whole = data.decode(encoding)
                text = whole.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
                if plain_lines(text) == plain:
                    before, _, after = whole.partition(text)
                    return cls(data, encoding, before, text, after)
        raise Refusal(f"{path} changed while it was being read.")

    def encode(self, text: str) -> bytes:
        """What the encoding lacks becomes an escape, so it must stand between double quotes."""
        escapes = {ord(letter): _escape(letter) for letter in set(text) if not letter.encode(self.encoding, "ignore")}
        return (self.before + text.translate(escapes) + self.after).encode(self.encoding)


def _escape(letter: str) -> str:
    code = ord(letter)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
