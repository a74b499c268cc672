"""How soon the solver proves or reaches known values, how it stops, its memory, and how fast a table plays."""

import random
import threading
import time
from contextlib import closing
from functools import partial

from core.engine.runner import Runner
from core.experiments.solving import SECONDS
from core.experiments.solving.solver import solve
from core.model.table_strategy import TableStrategy
from tests.benchmark.command_memory import peak_megabytes
from tests.benchmark.row import Row
from tests.benchmark.timing import best_rates, per_second
from tests.support.solved_games import HARD, QUICK, Known

LARGEST = [Known("passing", 14, 2, {}, 0), Known("hats", 9, 3, {"sees": "ring"}, 0)]


def _seconds_until(known, is_done):
    began = time.perf_counter()
    with closing(solve(known.game, SECONDS, threading.Event())) as solutions:
        done = any(map(is_done, solutions))
    return time.perf_counter() - began if done else float("inf")


def _seconds_to_stop(known):
    stop = threading.Event()
    threading.Timer(3, stop.set).start()
    began = time.perf_counter()
    list(solve(known.game, SECONDS, stop))
    return time.perf_counter() - began - 3


def _play_plainly(trials, columns):
    """A ring of three colours, in which each looks up the hats of the two beside them."""
    count, wins = len(columns), 0
    for _ in range(trials):
        hats = [random.randrange(3) for _ in range(count)]
        wins += any(columns[one][hats[one - 1] * 3 + hats[(one + 1) % count]] == hats[one] for one in range(count))
    return wins


def solving():
    _seconds_until(HARD[1], lambda found: found.seconds > 0)  # Compiles.
    slowest = max(
        (_seconds_until(one, lambda found, one=one: found.proved and found.wins == one.wins), str(one)) for one in QUICK
    )
    yield Row(f"Proving the slowest of {len(QUICK)} small games", slowest[0], 5, "s", True, slowest[1])
    for known in HARD:
        seconds = _seconds_until(known, lambda found, known=known: found.wins >= known.wins)
        yield Row(f"Reaching {known.wins} in {known}", seconds, SECONDS, "s", True)
    for known in LARGEST:
        yield Row(f"Stopping the solver, {known}", _seconds_to_stop(known), 1, "s", True)
        flags = f"--prisoners {known.prisoners} --colours {known.colours} --sees {known.more.get('sees', 'all')}"
        megabytes = peak_megabytes(f"solve {known.puzzle} {flags}", with_children=True)
        yield Row(f"Memory to solve {known}", megabytes, 1000, "MB", True)
    for known in (QUICK[6], LARGEST[1]):
        *_, best = solve(known.game, 0.5, threading.Event())
        runner = Runner(best.game, [TableStrategy(best.game.puzzle, best.table)], 1)
        rate, plain = best_rates(runner.finish, partial(_play_plainly, columns=best.table.says))
        yield Row(f"A table, {known}, over plain Python", rate / plain, 30, detail=per_second(rate, plain))
