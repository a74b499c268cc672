"""Strategies for the line of hats. Each function is one prisoner's call."""

from random import Random

from core.model.strategy import BuiltIn
from core.puzzles.line import theory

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


STRATEGIES = (
    BuiltIn(
        "sum",
        "Call the sum",
        "The back prisoner calls the sum of the hats ahead. Each other takes away what they hear and see.",
        call_the_sum,
        theory.summed,
    ),
    BuiltIn(
        "pairs",
        "Work in pairs",
        "Every other prisoner calls the hat just ahead, and its wearer repeats the call.",
        call_in_pairs,
        theory.pairs,
    ),
    BuiltIn("random", "Call at random", "Each prisoner calls any colour.", call_at_random, theory.random),
)
