"""A folder that cannot be written, as Windows presents it."""

import errno
import os
import tempfile
import types
from pathlib import Path

import pytest


@pytest.fixture
def forbid_new_files(monkeypatch):
    """Call it with a folder, for a list of the attempts to make a file there. `os.access` still says that one may."""
    monkeypatch.setattr(tempfile, "_os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
    really_open = os.open

    def forbid(folder):
        attempts = []

        def refusing_open(path, *arguments, **options):
            if folder not in (Path(path), Path(path).parent):
                return really_open(path, *arguments, **options)
            attempts.append(path)
            assert len(attempts) < 100, "It would go on trying for hours."
            raise PermissionError(errno.EACCES, "Permission denied")

        monkeypatch.setattr(os, "open", refusing_open)
        monkeypatch.setattr(tempfile._os, "open", refusing_open)
        return attempts

    return forbid
