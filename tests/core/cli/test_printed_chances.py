"""Only a certainty is printed as one."""

import pytest


@pytest.mark.parametrize(
    ("words", "exact"),
    [
        ("hats --prisoners 54 --colours 2 --strategy random", "over 99.999999%"),
        ("boxes --prisoners 300 --swaps 150", "over 99.999999%"),
        ("boxes --prisoners 300 --swaps 149", "100%"),
        ("boxes --prisoners 2000 --strategy random", "8.7 × 10⁻⁶⁰³"),
        ("boxes --warden malicious", "0%"),
    ],
)
def test_the_exact_chance_of_a_run(cellmates, words, exact):
    assert f"; exact {exact}\n" in cellmates(f"simulate {words} --trials 10").out


def test_the_exact_column_of_a_sweep(cellmates):
    ran = cellmates("sweep hats --prisoners 100 --strategy random --vary colours=1:2 --trials 10")
    assert [row.rpartition("  ")[2] for row in ran.out.splitlines()[-2:]] == ["100%", "over 99.999999%"]
