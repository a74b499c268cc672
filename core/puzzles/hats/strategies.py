"""Strategies for the seven hats. Each function is one prisoner's guess."""

from random import Random

from core.puzzles.hat_games.referee import Hats
from core.puzzles.hats.referee import Paper


def assume_a_total(prisoner: int, hats: Hats, colours: int) -> int:
    seen = sum(hat for hat in hats if hat is not None)
    return (prisoner - seen) % colours


def guess_at_random(prisoner: int, hats: Hats, colours: int, rng: Random) -> int:
    return rng.randrange(colours)


def look_up_the_table(prisoner: int, hats: Hats, colours: int) -> int:
    one, other = (hat for hat in hats if hat is not None)
    if one == other:
        return (one + prisoner) % 3
    # Two different colours are some colour and the next one round.
    lower = one if (one + 1) % 3 == other else other
    return [(lower + 2) % 3, lower, (lower + 1) % 3][prisoner]


def hand_in_first(prisoner: int, hats: Hats, colours: int, first_in: int | None) -> Paper:
    if prisoner == 0:
        return Paper(colours - 1 if first_in is None else first_in - 1, hurries=False)
    return Paper(0, hurries=hats[0] == prisoner - 1 and prisoner < colours)


def announce_the_sum(prisoner: int, hats: Hats, colours: int, heard: tuple[int, ...]) -> int:
    if prisoner < len(hats) - 1:
        return say_the_sum(prisoner, hats, colours)
    # Prisoner 0 added up my hat and all those between us.
    return (heard[0] - sum(hat for hat in hats[1:] if hat is not None)) % colours


def say_the_sum(prisoner: int, hats: Hats, colours: int) -> int:
    return sum(hat for hat in hats if hat is not None) % colours
