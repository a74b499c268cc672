"""How fast trials are played."""

import importlib
import inspect
import tempfile
from collections import deque
from functools import partial
from pathlib import Path

from core.engine.proof import prove
from core.engine.runner import cores
from core.experiments.experiment import Experiment
from core.puzzles import catalog
from core.puzzles.boxes.strategies import follow_the_loop
from tests.benchmark.row import Row
from tests.benchmark.timing import best_rates, per_second, referee, runner, seconds


def _ratio(what, target, player, baseline, each=0.3):
    rate, base = best_rates(player, baseline, each=each)
    return Row(what, rate / base, target, detail=per_second(rate, base))


def _plain(key):
    return importlib.import_module(f"tests.benchmark.plain.{key}")


def over_plain_python(key):
    strategy = catalog.default_strategy(catalog.puzzle(key)).key
    for size in _plain(key).SIZES:
        what = f"{key} {strategy}, {size:,} prisoners, over plain Python"
        yield _ratio(what, 200, runner(key, strategy, prisoners=size), partial(_plain(key).play, size=size))


def threads():
    if cores() < 2:
        print("Two threads: not measured, as there is only one core.")
        return
    yield _ratio("loop, two threads over one", 1.7, runner("boxes", "loop", 2), runner("boxes", "loop"), 0.6)


def strategies():
    for puzzle in catalog.PUZZLES:
        for strategy in catalog.STRATEGIES[puzzle][1:]:
            names, settings = (puzzle.key, strategy.key), {"prisoners": 3} if strategy.key == "table" else {}
            players = runner(*names, **settings), referee(*names, **settings)
            yield _ratio(f"{puzzle.key} {strategy.key} over its referee", 30, *players, each=0.1)


def scaling():
    small, large = best_rates(*(runner("boxes", "loop", prisoners=size) for size in (1000, 10_000)))
    yield Row("Time of a trial, 10,000 boxes over 1,000", small / large, 13, "×", True, per_second(large, small))


def proofs():
    cases = [
        ("prove, all 823,543 deals of seven hats", Experiment("hats"), 2),
        ("prove, all 3,628,800 orders of 10 boxes", Experiment("boxes", {"prisoners": 10}), 5),
    ]
    for what, experiment, target in cases:
        runs = [prove(experiment.game, experiment.load_strategies()) for _ in range(4)]
        _compiling, *compiled = (seconds(deque, run, 0) for run in runs)
        yield Row(what, min(compiled), target, "s", at_most=True)


def own():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loop.py")
        path.write_text(
            inspect.getsource(follow_the_loop).replace(": Boxes", "").replace("follow_the_loop", "strategy")
        )
        plain = partial(_plain("boxes").play, size=100)
        yield _ratio("loop in a file, one core, over plain Python", 0.05, runner("boxes", str(path)), plain, 1)
