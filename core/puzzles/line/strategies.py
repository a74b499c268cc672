"""Strategies for the line of hats. Each function is one prisoner's call."""

from random import Random

Colours = tuple[int, ...]


def call_the_sum(prisoner: int, heard: Colours, ahead: Colours, colours: int) -> int:
    if prisoner == 0:
        return sum(ahead) % colours
    # The first call added up every hat but one. Take away those that are known; mine is left.
    return (heard[0] - sum(heard[1:]) - sum(ahead)) % colours


def call_in_pairs(prisoner: int, heard: Colours, ahead: Colours, colours: int) -> int:
    if prisoner % 2 == 1:
        return heard[-1]
    return ahead[0] if ahead else 0


def call_at_random(prisoner: int, heard: Colours, ahead: Colours, colours: int, rng: Random) -> int:
    return rng.randrange(colours)
