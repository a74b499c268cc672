from fractions import Fraction

from pytest import approx

from tests.core.files.example_claims import saves, wins


def passing_three(hamming, one):
    assert (hamming.deals, hamming.tally.wins, hamming.tally.most) == (8, 6, 1)
    assert hamming.counterexample == (0, 0, 0) and one.probability == Fraction(1, 2)


def passing_seven(hamming, one, random):
    assert wins(hamming, 7 / 8) and wins(one, 1 / 2) and wins(random, 1 / 128)
    assert saves(hamming, 7 / 8) and saves(random, 3.5)


def passing_larger_teams(hamming, one):
    steps = [size for size in range(2, 33) if hamming[size].exact.win > hamming[size - 1].exact.win]
    assert steps == [3, 7, 15, 31]
    for size in steps:
        assert wins(hamming[size], size / (size + 1))
        game = hamming[size].game
        assert game.puzzle.extras.ceiling(game.rules).win == approx(hamming[size].exact.win)
