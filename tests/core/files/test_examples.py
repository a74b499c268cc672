"""Each example is run as the window runs it, and must show what its description claims."""

import importlib
import re

import pytest

from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.results import results_of
from core.experiments.sweep import sweep
from core.files import examples
from core.model.errors import Refusal


def play(experiment):
    game, strategies = experiment.game, experiment.load_strategies()
    if experiment.plot == "proof":
        return list(prove(game, strategies))[-1]
    if experiment.plot == "sweep":
        points = list(sweep(experiment, strategies))
        return [{point.value: point.results[place] for point in points} for place in range(len(strategies))]
    return results_of(game, strategies, Runner(game, strategies).finish(experiment.trials))


@pytest.mark.parametrize("name", examples.names())
def test_an_example_shows_what_it_claims(name):
    experiment = examples.load(name)
    assert experiment.title and experiment == examples.load(name), "It needs a title and a seed."
    assert 2 <= len(re.findall(r"[.?](?: |$)", experiment.description)) <= 3
    claims = importlib.import_module(f"tests.core.files.example_claims.{experiment.key}")
    getattr(claims, name.replace("-", "_"))(*play(experiment))


def test_every_file_is_on_the_menu():
    assert sorted(examples.names()) == sorted(path.stem for path in examples.FOLDER.glob("*.toml"))


def test_names_are_forgiving():
    assert examples.load("Three color table") == examples.load("three-colour-table")
    with pytest.raises(Refusal, match="Did you mean 'seven-hats'"):
        examples.load("sevenhat")
