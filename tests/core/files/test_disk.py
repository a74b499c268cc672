import errno
import os

import pytest

from core.files.disk import MAX_BYTES, decode, read_text, write_whole
from core.model.errors import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_decodes_what_people_save(encoding):
    assert decode("Boîte\r\n2\r1\n".encode(encoding), "It") == "Boîte\n2\n1\n"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0", bytes(100), b"1 2 3\x01"])
def test_binary_is_refused(data):
    with pytest.raises(Refusal, match="binary"):
        decode(data, "It")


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
