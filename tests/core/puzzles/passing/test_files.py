"""Hats with passing from the command line, and with strategy files."""

from fractions import Fraction

import pytest

from core.model.errors import WarningKind

# Guess against the code: every deal outside it is won, if each is one hat away from a word of it.
COVERING_CODE = """
    CODE = {"00000", "00001", "00010", "01111", "10111", "11011", "11100"}
    def strategy(prisoner, hats, colours):
        seen = "".join("{}" if hat is None else str(hat) for hat in hats)
        in_code = [hat for hat in (0, 1) if seen.format(hat) in CODE]
        return 1 - in_code[0] if len(in_code) == 1 else None
"""
READS_ITS_OWN_HAT = """
    import sys
    def strategy(prisoner, hats, colours):
        frame = sys._getframe()
        while "deal" not in frame.f_locals:
            frame = frame.f_back
        return frame.f_locals["deal"][0] if prisoner == 0 else None
"""
WHISPERS = """
    told = {}
    def strategy(prisoner, hats, colours):
        if prisoner == 0:
            told["hat"] = hats[1]
        return told.get("hat") if prisoner == 1 else None
"""


def test_one_wrong_guess_loses_however_many_are_right(own):
    proof = own("def strategy(prisoner, hats, colours): return 0", "passing").prove()
    assert (proof.probability, proof.tally.most, proof.warnings) == (Fraction(1, 8), 3, ())


def test_an_honest_file_may_beat_the_hamming_code(own):
    file = own(COVERING_CODE, "passing", prisoners=5)
    proof = file.prove()
    assert (proof.probability, proof.warnings) == (Fraction(25, 32), ())
    assert file.run(3000).warnings == ()


def test_a_file_that_beats_the_proven_best_is_doubted(own):
    (warning,) = own(READS_ITS_OWN_HAT, "passing").prove().warnings
    assert warning.kind is WarningKind.TOO_GOOD
    assert warning.detail.endswith("can beat 75.00%.")


def test_shared_memory_is_found(own):
    memory, too_good = own(WHISPERS, "passing").run(200).warnings
    assert (memory.kind, too_good.kind) == (WarningKind.SHARES_MEMORY, WarningKind.TOO_GOOD)
    assert "in order, but passed when playing alone" in memory.detail


@pytest.mark.parametrize("answer", ["'pass'", "-1", "2", "0.5"])
def test_another_answer_is_refused_with_its_line(own, answer):
    fault = own(
        f"def strategy(prisoner, hats, colours):\n    if prisoner == 2:\n        return {answer}", "passing"
    ).fault()
    assert str(fault).startswith("mine.py, line 3, prisoner 3, trial 1: ")
    assert str(fault).endswith("Return 0 or 1 to guess, or None to pass.")


@pytest.mark.parametrize("deal", ["0 1 1", "red, white, white", "RWW", "011", "black white white", "R B B", "1 2 2"])
def test_a_typed_deal_and_a_pass_in_json(cellmates, deal):
    shown = cellmates("show passing --json --deal", deal).json
    assert (shown["deal"], shown["calls"], shown["won"]) == ([0, 1, 1], [0, None, None], True)
    assert shown["succeeded"] == [True, False, False]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("show passing --deal RWB", "colours in play are red (0) and white (1)"),
        ("simulate passing --mistakes 0.1", "not of passing"),
        ("simulate passing --prisoners 1001", "from 1 to 1,000"),
        ("show passing --force-mistake 1", "no mistakes"),
        ("prove passing --prisoners 30", "the limit is"),
    ],
)
def test_refusals(cellmates, command, cause):
    ran = cellmates(command)
    assert ran.status == 2 and cause in ran.err


def test_a_saved_experiment_deals_the_same_trials(cellmates):
    first = cellmates("simulate passing --prisoners 7 --seed 7 --trials 10000 --json --save mine.toml").json
    assert cellmates("simulate mine.toml --json").json["results"] == first["results"]
    assert first["results"][0]["wins"] == 8686  # Saved files depend on this.
