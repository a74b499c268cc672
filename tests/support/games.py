"""Short ways to set up and play a game, for the tests of core."""

import math
from threading import Event

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.experiment import Experiment, load_strategy
from core.puzzles import catalog

BUILT_IN = [(puzzle.key, strategy.key) for puzzle in catalog.PUZZLES for strategy in catalog.STRATEGIES[puzzle]]


def set_up(puzzle, strategy, seed=1, **settings):
    experiment = Experiment(puzzle, settings, (strategy,), seed=seed)
    return experiment.game, load_strategy(experiment.puzzle, strategy)


def exact(puzzle, strategy, **settings):
    game, strategy = set_up(puzzle, strategy, **settings)
    return strategy.exact(game.rules)


def simulate(puzzle, strategy, trials, seed=1, **settings):
    game, strategy = set_up(puzzle, strategy, seed, **settings)
    return Runner(game, [strategy], threads=1).finish(trials)[0]


def proof(puzzle, strategy, **settings):
    game, strategy = set_up(puzzle, strategy, **settings)
    *_, (last,) = prove(game, [strategy], threads=1)
    assert last.complete
    return last


def scored(game, strategy, deals, first=1):
    """The batch after the strategy's kernel has played these deals."""
    batch = game.empty_batch(len(deals), first)
    batch.deals[:] = deals
    strategy.score(game, batch, Event())
    return batch


def within_sampling_error(count, trials, chance):
    return abs(count - trials * chance) <= 4.5 * math.sqrt(max(0, trials * chance * (1 - chance))) + (0 < chance < 1)


def chi_square_is_ordinary(counts, expected):
    """Within 4.5 standard deviations either way, by Wilson and Hilferty's cube root. Too even is a fault too."""
    freedom = len(counts) - 1
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    variance = 2 / (9 * freedom)
    return abs((statistic / freedom) ** (1 / 3) - 1 + variance) < 4.5 * math.sqrt(variance)
