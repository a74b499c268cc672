"""Exact values for each strategy for the seven hats."""

from fractions import Fraction
from math import gcd

import numpy as np

from core.model.chance import ALWAYS, Chance
from core.model.exact import Exact, binomial
from core.model.puzzle import Ceiling
from core.puzzles.hats.rules import Rules


def ceiling(rules: Rules) -> Ceiling:
    """Each prisoner is right one time in q whatever they do, and a win needs one of them."""
    n, q = rules
    return Ceiling(min(1, n / q), n / q)


def assumed_totals(rules: Rules) -> Exact:
    """Those are right whose assumed total is the true one."""
    n, q = rules
    successes = np.zeros(n + 2)
    successes[n // q : n // q + 2] = 1 - n % q / q, n % q / q
    return Exact(Chance.of(Fraction(min(n, q), q)), n / q, successes[: n + 1])


def random(rules: Rules) -> Exact:
    n, q = rules
    return Exact(Chance.of(1 - Fraction(q - 1, q) ** n), n / q, binomial(n, 1 / q))


def hand_in(rules: Rules) -> Exact:
    n, q = rules
    return Exact(ALWAYS, 1 + (n - 1) / q, np.concatenate([[0.0], binomial(n - 1, 1 / q)]))


def announce(rules: Rules) -> Exact:
    n, q = rules
    return Exact(ALWAYS, 1 + (n - 1) / q)


def say_the_sum(rules: Rules) -> Exact:
    """A prisoner is right when twice their hat is the total. Roots of unity count the deals with none."""
    n, q = rules
    if q % 2:
        losses = (q - 1) ** n + (-1) ** n * (gcd(n - 2, q) - 1)
    else:
        losses = (q**n + (q - 2) ** n + (-2) ** n * (gcd(n - 2, q // 2) - 1)) // 2
    return Exact(Chance.of(1 - Fraction(losses, q**n)), n / q)
