import pytest

from core.model.errors import Refusal
from core.parsing.encoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_decodes_what_people_save(encoding):
    assert decode("Boîte\r\n2\r1\n".encode(encoding), "It") == "Boîte\n2\n1\n"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0", bytes(100), b"1 2 3\x01"])
def test_binary_is_refused(data):
    with pytest.raises(Refusal, match="binary"):
        decode(data, "It")
