import errno
import os

import pytest

from core.files.disk import read_text, write_whole
from core.model.errors import Refusal
from core.parsing.encoding import MAX_BYTES


def test_missing_and_empty_files_are_refused(tmp_path):
    path = tmp_path / "deal.txt"
    with pytest.raises(Refusal, match=r"Cannot read .*deal\.txt"):
        read_text(path)
    path.write_bytes(b"\xef\xbb\xbf \r\n")
    with pytest.raises(Refusal, match="is empty"):
        read_text(path)


def test_both_sides_of_the_size_limit(tmp_path):
    path = tmp_path / "deal.txt"
    path.write_bytes(b"1" * MAX_BYTES)
    assert len(read_text(path)) == MAX_BYTES
    path.write_bytes(b"1" * (MAX_BYTES + 1))
    with pytest.raises(Refusal, match="16 MB"):
        read_text(path)


def test_writing_replaces_the_file_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "résultat.csv"
    path.write_bytes(b"old and longer")
    write_whole(path, b"new")
    assert path.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "results.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        write_whole(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]
