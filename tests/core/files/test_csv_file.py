import csv

import numpy as np
import pytest

from core.files.csv_file import write_table
from core.model.errors import Refusal


def cells(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_numbers_are_plain_and_lose_nothing(tmp_path):
    row = {"a": np.float64(1 / 3), "b": np.int64(10**12), "c": np.True_, "d": None, "e": np.nan, "f": -1e-31}
    write_table(tmp_path / "t.csv", [row, {"g": 1}])
    assert cells(tmp_path / "t.csv") == [
        list("abcdefg"),
        ["0.3333333333333333", "1000000000000", "true", "", "", "-1e-31", ""],
        [""] * 6 + ["1"],
    ]


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1+1", "@SUM(1)", " =1", "\t=1", "a;=1+1", "a\n=1", 'a;"=1"'])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_text_never_becomes_a_formula(tmp_path, title, delimiter):
    write_table(tmp_path / "t.csv", [{"seed": 1, "title": title}])
    assert not any(
        cell.strip().startswith(tuple("=+-@")) for row in cells(tmp_path / "t.csv", delimiter) for cell in row
    )
    assert cells(tmp_path / "t.csv")[1][1].replace("'", "") == title


@pytest.mark.parametrize(("title", "marked"), [('Plain, "quoted"\ntext', False), ("1 − ln 2", True)])
def test_excel_is_told_of_unicode_only_when_there_is_some(tmp_path, title, marked):
    write_table(tmp_path / "t.csv", [{"title": title}])
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf") == marked
    assert cells(tmp_path / "t.csv") == [["title"], [title]]


def test_no_rows_make_no_file(tmp_path):
    with pytest.raises(Refusal, match="no results"):
        write_table(tmp_path / "t.csv", [])
    assert not (tmp_path / "t.csv").exists()
