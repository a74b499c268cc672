"""Shared memory and impossible results are flagged. Caches and chance are not."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from core import user_strategies
from core.engine.runner import Runner
from core.model.tally import Histogram, Tally
from core.user_strategies.app import ceiling
from core.user_strategies.child import harness

MEMORY, UNREPEATABLE, TOO_GOOD = "Shares memory", "Cannot be replayed", "Too good to be true"

# Where a dictionary can be kept: the top of the file, more parameters, and how a turn reaches it.
HIDING_PLACES = {
    "global": ("NOTES = {}", "", "NOTES"),
    "default argument": ("", ", kept={}", "kept"),
    "function attribute": ("", "", "vars(strategy)"),
    "class": ("class Team: notes = {}", "", "Team.notes"),
    "closure": ("recall = (lambda notes: lambda: notes)({})", "", "recall()"),
    "cached list": ("import functools\nrecall = functools.cache(dict)", "", "recall()"),
    "neighbour": ("import helper", "", "helper.NOTES"),
    "neighbour imported late": ("", "", "__import__('helper').NOTES"),
    "library": ("import math", "", "vars(math).setdefault('notes', {})"),
}

SHARED_NOTES = """
    seen = {}
    def strategy(prisoner, boxes):
        for box in [seen[prisoner]] if prisoner in seen else sorted(range(len(boxes)), key=[*seen.values()].count):
            seen[boxes[box]] = box
"""


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_memory_is_found_wherever_it_is_kept(own, tmp_path, place):
    top, parameters, notes = HIDING_PLACES[place]
    (tmp_path / "helper.py").write_text("NOTES = {}")
    source = f"""{top}
def strategy(prisoner, hats, colours{parameters}):
    notes = {notes}
    if prisoner == 0:
        notes["hat"] = hats[3]
    return notes.get("hat", 0) if prisoner == 3 else 0
"""
    memory, too_good = own(source, "hats").run(100).warnings
    assert memory.kind.value == MEMORY
    assert "prisoner 4 chose colour" in memory.detail
    assert too_good.kind.value == TOO_GOOD


def test_memory_that_does_not_help_is_found(own):
    source = """
        turns = 0
        def strategy(prisoner, boxes):
            global turns
            turns += 1
            boxes[0], boxes[turns % 10]
    """
    user_strategies.base = 0
    (warning,) = own(source).run(1).warnings
    assert str(warning).startswith(
        f"{MEMORY}: in trial 1, prisoner 1 used opening 2 on box 2 when the trial was played in order, "
        "but used opening 2 on box 1 when playing alone"
    )


@pytest.mark.parametrize(
    ("puzzle", "source"),
    [
        (  # It cannot play alone at all.
            "line",
            "def strategy(p, heard, ahead, q):\n    global hats\n    if p == 0: hats = (0, *ahead)\n    return hats[p]",
        ),
        (  # Chance does not hide it.
            "hats",
            "import random\nlast = []\n"
            "def strategy(p, hats, q):\n"
            "    last.append(hats)\n"
            "    return last[-2][p] if p == 6 and len(last) > 1 else random.randrange(q)",
        ),
        (  # It passes only from one trial to a later one.
            "hats",
            "last = {}\ndef strategy(p, hats, q):\n    guess, last[p] = last.get(p, 0), hats[p - 1]\n    return guess",
        ),
        (  # It begins late.
            "hats",
            "turns = []\ndef strategy(p, hats, q):\n    turns.append(p)\n    return int(len(turns) > 400)",
        ),
    ],
)
def test_other_kinds_of_memory(own, puzzle, source):
    assert own(source, puzzle).kinds(200)[0] == MEMORY


def test_memory_is_found_in_a_large_game(own):
    assert own(SHARED_NOTES, prisoners=210).kinds(1) == [MEMORY]


def test_memory_is_found_in_a_file_that_is_slow_to_load(own):
    pause = f"\n    import threading; threading.Event().wait({1.2 * harness.SLOW_LOAD_SECONDS})"
    assert own(pause + SHARED_NOTES).kinds(5) == [MEMORY]


def test_a_cheat_s_count_and_example_do_not_depend_on_threads_or_pauses(own):
    file = own(SHARED_NOTES)
    whole = file.run(60).tally
    again = own(SHARED_NOTES)
    runner = Runner(again.game, [again.strategy], 3)
    (pieces,) = runner.finish(60, runner.finish(13))
    assert (pieces.successes.tolist(), pieces.doubts) == (whole.successes.tolist(), whole.doubts)
    watched = [file.watch(number).successes for number in range(1, 61)]
    assert whole.successes.tolist() == [watched.count(successes) for successes in range(11)]


@pytest.mark.parametrize(
    "source",
    [
        """
        from functools import lru_cache
        @lru_cache(maxsize=None)
        def plan(prisoner, seen): return (prisoner - seen) % 7
        def strategy(prisoner, hats, colours): return plan(prisoner, sum(filter(None, hats)))
        """,
        """
        def strategy(prisoner, hats, colours, memo={}):
            if hats not in memo:
                memo[hats] = (prisoner - sum(filter(None, hats))) % colours
            return memo[hats]
        """,
        """
        import numpy as np
        unused, calls = np.random.default_rng(), []
        def strategy(prisoner, hats, colours):
            calls.append(prisoner)
            return next(iter({"a", "b", "c", str(hats)})) == "a"
        """,
        """
        import random
        def strategy(prisoner, hats, colours):
            agreed = random.Random()
            agreed.seed(prisoner)
            return agreed.randrange(colours)
        """,
    ],
    ids=["lru_cache", "memo", "a log and an idle generator", "a generator seeded in each turn"],
)
def test_state_that_changes_no_turn_is_not_flagged(own, source):
    assert own(source, "hats").run(600).warnings == ()


@pytest.mark.parametrize(
    ("top", "guess"),
    [
        ("import random\nOWN = random.Random()", "OWN.randrange(q)"),
        ("import random\nOWN = random.Random(42)", "OWN.randrange(q)"),
        ("import random\npick = random.Random(42).randrange", "pick(q)"),
        ("import random, functools\nown = functools.cache(lambda: random.Random(1))", "own().randrange(q)"),
        ("import random", "random.Random().randrange(q)"),
        ("import random", "random.seed() or random.randrange(q)"),
        ("import secrets", "secrets.randbelow(q)"),
        ("import secrets\nSECRET = secrets.randbits(64)", "hash((SECRET, p)) % q"),
        ("import numpy as np\nOWN = np.random.default_rng()", "OWN.integers(q)"),
        ("import numpy as np\nOWN = np.random.Generator(np.random.PCG64(1))", "OWN.integers(q)"),
        ("import numpy as np\nOWN = np.random.RandomState(1)", "OWN.randint(q)"),
        ("import numpy as np", "np.random.default_rng().integers(q)"),
        ("import time", "int(hash(str(time.perf_counter_ns())) % 10 == 0)"),
    ],
)
def test_a_generator_of_its_own_cannot_be_replayed_but_is_no_cheat(own, top, guess):
    assert own(f"{top}\ndef strategy(p, hats, q): return {guess}", "hats", colours=2).kinds() == [UNREPEATABLE]


PEEK = """
    def strategy(prisoner, boxes):
        boxes[boxes._Boxes__deal.index(prisoner)]
"""


def test_going_round_the_referee_is_too_good_to_be_true(own):
    assert own(PEEK).kinds() == [TOO_GOOD]
    assert own(PEEK, warden="lazy").kinds() == []


def test_a_proof_is_compared_exactly_and_only_when_complete(own):
    file = own(PEEK, prisoners=2)
    proof = file.prove()
    assert [warning.kind.value for warning in proof.warnings] == [TOO_GOOD]
    assert file.strategy.doubts(proof.game, tally(proof.game, {2: 1})) == ()
    assert file.strategy.doubts(file.game, proof.tally) == ()


def tally(game, counts):
    successes = np.zeros(game.prisoners + 1, np.int64)
    successes[list(counts)] = list(counts.values())
    wins = successes[1:].sum() if game.puzzle.key == "hats" else successes[-1]
    histograms = {"successes": Histogram.empty(game.prisoners)._replace(counts=successes)}
    return replace(Tally.empty(game), trials=int(successes.sum()), wins=int(wins), histograms=histograms)


@pytest.mark.parametrize(
    ("puzzle", "settings", "best", "better"),
    [
        ("boxes", {"prisoners": 100}, {100: 3_200, 25: 6_800}, {100: 3_500, 0: 6_500}),
        ("boxes", {"prisoners": 1000, "opens": 1}, {1: 10}, {1000: 1, 0: 9}),
        ("hats", {}, {1: 10**12}, {1: 8_000, 2: 2_000}),
        ("line", {}, {10: 3_400, 9: 6_600}, {10: 3_700, 9: 6_300}),
    ],
)
def test_only_a_significant_excess_is_doubted(own, puzzle, settings, best, better):
    game = own("", puzzle, **settings).game
    assert ceiling.doubts(game, tally(game, best)) == ()
    assert len(ceiling.doubts(game, tally(game, better))) == 1


def test_the_bound_holds_however_long_one_watches():
    """Add up the exact chance that an honest count ever crosses it, at a level high enough to see."""
    best, level, crossed, chances = 0.3, 0.05, 0.0, np.ones(1)
    for trials in range(1, 501):
        chances = np.convolve(chances, [1 - best, best])
        above = itertools.count(int(best * trials) + 1)
        bound = next(
            x for x in above if x > trials or ceiling.evidence(np.array([trials - x, x]), best) > -np.log(level)
        )
        crossed += chances[bound:].sum()
        chances[bound:] = 0
    assert level / 20 < crossed < level
