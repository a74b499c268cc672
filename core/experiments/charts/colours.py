"""Which colour a strategy has, and with it which marker and fill, in every plot and in the headline."""

import itertools
import zlib
from pathlib import PurePath

from core.experiments.experiment import Experiment
from core.model.strategy import BuiltIn, Strategy
from core.puzzles import catalog

_ORDER = (0, 1, 2, 4, 3, 7, 5, 6)  # Last come the colour of a loss, and the one most like the first.
_FOR_FILES = (2, 3, 4)  # Unlike the first two, which a file is most often compared with.


class Secret(BuiltIn):
    """A stand-in for a strategy while the answer is hidden."""


def colour_of(experiment: Experiment, strategy: Strategy) -> int:
    """A strategy's colour. A built-in one owns its own; a file's follows from its name, unless that one is taken."""
    keys = list(dict.fromkeys([*experiment.strategies, strategy.key]))
    if isinstance(strategy, Secret):  # Its own colour would name it.
        return keys.index(strategy.key)
    owned = dict(zip(catalog.built_in(experiment.puzzle), _every_colour(), strict=False))
    colours = {key: owned[key] for key in keys if key in owned}
    for key in sorted(set(keys) - owned.keys()):
        wanted = _FOR_FILES[zlib.crc32(ascii(PurePath(key).name).encode()) % len(_FOR_FILES)]
        choices = itertools.chain([wanted], _FOR_FILES, _every_colour())
        colours[key] = next(colour for colour in choices if colour not in colours.values())
    return colours[strategy.key]


def _every_colour() -> "itertools.chain[int]":
    return itertools.chain(_ORDER, itertools.count(len(_ORDER)))
