"""Replacements for a few functions of `random`, `os` and `numpy.random`, in a child process only."""

import functools
import os
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from core.user_strategies.child.generators import NOTICED, PYTHON_GLOBAL


def install() -> None:
    """Mend the library functions that would open every box, and count requests for true randomness."""
    sample = random.Random.sample
    seed = random.Random.seed
    urandom = os.urandom
    default_rng = np.random.default_rng

    def sample_places(self: random.Random, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if not _guarded(population):
            return sample(self, population, k, counts=counts)
        return [population[place] for place in sample(self, range(len(population)), k, counts=counts)]

    def counted_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None:
            NOTICED.unseeded += 1
        seed(self, a, version)

    def counted_urandom(size: int) -> bytes:
        NOTICED.unseeded += 1
        return urandom(size)

    def mended_default_rng(seed: Any = None) -> np.random.Generator:
        made = default_rng(seed)
        return made if made is seed else _Generator(made.bit_generator)

    for owner, name, replacement in (
        (random.Random, "sample", sample_places),
        (random.Random, "seed", counted_seed),
        (random, "sample", functools.partial(sample_places, PYTHON_GLOBAL)),
        (random, "_urandom", counted_urandom),  # What SystemRandom, secrets and numpy ask.
        (os, "urandom", counted_urandom),
        (np.random, "choice", functools.partial(_choose_places, np.random.choice)),
        (np.random, "default_rng", mended_default_rng),
    ):
        setattr(owner, name, replacement)


def _guarded(population: Any) -> bool:
    """Whether the referee counts each item that is read from it."""
    return hasattr(type(population), "opens")


def _choose_places(choice: Callable[..., Any], a: Any, *options: Any, **named: Any) -> Any:
    if not _guarded(a):
        return choice(a, *options, **named)
    places = choice(len(a), *options, **named)
    chosen = [a[place] for place in np.ravel(places)]
    return np.reshape(chosen, np.shape(places))[()]  # [()] unwraps a single item.


class _Generator(np.random.Generator):
    def choice(self, a: Any, *options: Any, **named: Any) -> Any:
        return _choose_places(super().choice, a, *options, **named)
