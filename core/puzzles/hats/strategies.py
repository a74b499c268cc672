"""Strategies for the seven hats. Each function is one prisoner's guess."""

from random import Random

from core.model.strategy import BuiltIn
from core.puzzles.hats import theory
from core.puzzles.hats.rules import ALOUD, HANDING_IN, Hats, Paper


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


STRATEGIES = (
    BuiltIn(
        "sum",
        "Assume a total",
        "Each prisoner assumes a different total for all the hats, and guesses the colour that makes it so.",
        assume_a_total,
        theory.assumed_totals,
    ),
    BuiltIn("random", "Guess at random", "Each prisoner writes any colour.", guess_at_random, theory.random),
    BuiltIn(
        "table",
        "Look up a table",
        "With three prisoners and three colours, look up the two hats that you see in an agreed table.",
        look_up_the_table,
        theory.assumed_totals,
        lambda rules: None if rules == (3, 3) else "needs exactly 3 prisoners and 3 colours",
    ),
    BuiltIn(
        "hand-in",
        "Hand in first",
        "Who hands in their paper first tells the first prisoner the colour of their hat.",
        hand_in_first,
        theory.hand_in,
        lambda rules: None if rules.prisoners >= rules.colours else "needs at least as many prisoners as colours",
        HANDING_IN,
    ),
    BuiltIn(
        "announce",
        "Announce the sum",
        "All but the last say the sum that they see. The last works out their own hat from what was said.",
        announce_the_sum,
        theory.announce,
        lambda rules: None if rules.prisoners >= 2 else "needs at least 2 prisoners",
        ALOUD,
    ),
    BuiltIn(
        "say-the-sum",
        "Write the sum you see",
        "Announcing, but within the rules: everyone writes the sum that they see, and nobody hears it.",
        say_the_sum,
        theory.say_the_sum,
    ),
)
