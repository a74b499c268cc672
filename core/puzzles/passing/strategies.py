"""Strategies for hats with passing. Each function is one prisoner's guess, or None to pass."""

from random import Random

from core.puzzles.hat_games.referee import Hats


def use_a_hamming_code(prisoner: int, hats: Hats, colours: int) -> int | None:
    # As many as can, of 1, 3, 7, 15..., bear the labels from 1 up. The rest sit out.
    labelled = 1
    while 2 * labelled + 1 <= len(hats):
        labelled = 2 * labelled + 1
    if prisoner >= labelled:
        return None

    seen = 0
    for label, hat in enumerate(hats[:labelled], start=1):
        if hat == 1:
            seen ^= label

    # Bet that all the labels under white hats, mine included, do not cancel out.
    if seen == 0:
        return 1
    if seen == prisoner + 1:
        return 0
    return None


def let_one_guess(prisoner: int, hats: Hats, colours: int) -> int | None:
    return 0 if prisoner == 0 else None


def guess_at_random(prisoner: int, hats: Hats, colours: int, rng: Random) -> int | None:
    return rng.randrange(colours)
