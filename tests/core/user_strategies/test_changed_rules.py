"""Strategy files with limited sight, more colours, or only some prisoners needed."""

import pytest

from core.experiments.marks import Marked
from core.model.game import Game
from core.model.puzzle import Ceiling
from core.model.randomness import Randomness
from core.puzzles import catalog

SKIPS_THE_UNSEEN = """
def strategy(prisoner, hats, colours):
    total = sum((place + 1) * hat for place, hat in enumerate(hats) if hat is not None)
    return (prisoner + total + hats.count(None)) % colours
"""
SOMETIMES_PASSES = SKIPS_THE_UNSEEN.replace("% colours", "% colours if total % 3 == 1 else None")
NOT_PURE = "import math\nmath.floor(1)\n"
SAME_BOXES = "def strategy(prisoner, boxes):\n    for box in range(boxes.opens):\n        boxes[box]\n"


def function_in(source):
    names = {}
    exec(source, names)
    return names["strategy"]


def refereed(game, play, deals):
    records = [game.puzzle.referee.record(game.rules, play, deal, Randomness(1, 1)) for deal in deals]
    return sum(one.won for one in records), sum(one.successes for one in records)


def check_run(file, play, trials=60):
    result = file.run(trials)
    found = result.tally.wins, round(result.tally.mean * trials)
    assert found == refereed(file.game, play, map(file.game.deal, range(1, trials + 1)))
    assert not result.warnings


@pytest.mark.parametrize("start", ["", NOT_PURE], ids=["pure", "plain"])
@pytest.mark.parametrize(
    ("puzzle", "source", "settings"),
    [
        ("hats", SKIPS_THE_UNSEEN, {"prisoners": 5, "colours": 3, "sees": "ring", "needed": 2}),
        ("passing", SOMETIMES_PASSES, {"prisoners": 4, "colours": 3, "sees": "1>2 3-4"}),
        ("boxes", SAME_BOXES, {"prisoners": 6, "needed": 3}),
    ],
    ids=["hats", "passing", "boxes"],
)
def test_a_run_is_the_referee_s(own, start, puzzle, source, settings):
    check_run(own(start + source, puzzle, **settings), function_in(source))


@pytest.mark.parametrize("sees", ["ring", "path", "ahead", "none", "3>1"])
def test_each_view_is_asked_once_and_the_template_plays_it(sees):
    for key in ("hats", "passing"):
        puzzle, asked = catalog.puzzle(key), []
        game = Game(puzzle, puzzle.rules({"prisoners": 4, "colours": 3, "sees": sees}), 1)
        template, batch = function_in(puzzle.template), game.fill(game.empty_batch(200))

        def play(*view, template=template, asked=asked):
            asked.append(view)
            return template(*view)

        puzzle.referee.by_views(game.rules)(batch, play, lambda trial: None)
        assert len(asked) == len(set(asked))
        assert (batch.won.sum(), batch.successes.sum()) == refereed(game, template, map(tuple, batch.deals.tolist()))


def test_the_others_keep_their_places(own):
    source = "def guess(me, others):\n    return others[-1] or 0 if len(others) == 3 else 1 // 0\n"
    file = own(source, "hats", prisoners=4, colours=3, sees="path")
    check_run(file, lambda prisoner, hats, colours: (hats[:prisoner] + hats[prisoner + 1 :])[-1] or 0)


def test_code_for_a_ring_may_count_from_one(own):
    source = "def strategy(me, hats, colours):\n    return (hats[me - 2] + hats[me % 5]) % colours + 1\n"
    file = own(source, "hats", prisoners=5, colours=3, sees="ring")
    check_run(file, lambda me, hats, colours: (hats[me - 1] + hats[(me + 1) % 5] + 2) % colours)


@pytest.mark.parametrize(
    "answer",
    [
        "(me - sum(hats)) % colours",
        "sum(hats[:me] + hats[me + 1 :]) % colours",
        "hats[(me + 2) % 4]",  # Counted from 1, this would be a neighbour's, and would run.
    ],
)
def test_code_that_needs_an_unseen_hat_is_told_why_it_fails(own, answer):
    fault = own(f"def strategy(me, hats, colours):\n    return {answer}\n", "hats", prisoners=4, sees="ring").fault()
    assert "line 2" in str(fault) and "out of sight is None" in str(fault)


def test_a_wrong_colour_is_told_the_right_ones(own):
    fault = own(
        "def strategy(me, hats, colours):\n    return 7\n", "passing", prisoners=4, colours=3, sees="ring"
    ).fault()
    assert str(fault).endswith("Return a colour from 0 to 2 to guess, or None to pass.")


def test_passing_on_an_unseen_hat_is_caught(own):
    source = """
        known = {}

        def strategy(prisoner, hats, colours):
            known.update({place: hat for place, hat in enumerate(hats) if hat is not None})
            return known.get(prisoner, 0)
    """
    kinds = own(source, "hats", prisoners=4, colours=3, sees="ahead", needed=3).kinds()
    assert kinds == ["Shares memory", "Too good to be true"]


def verdict(file):
    return Marked(file.run(10), proof=file.prove()).verdict("wins")


def test_only_a_proof_that_meets_an_unreached_bound_gets_a_verdict(own):
    settings = {"prisoners": 3, "colours": 2, "sees": "1-2"}
    assert verdict(own("def strategy(me, hats, colours):\n    return 0\n", "hats", **settings)) is None
    sure = "def strategy(me, hats, colours):\n    return [hats[1], hats[0] == 0, 0][me]\n"
    assert verdict(own(sure, "hats", **settings)) == "optimal"


def test_what_the_solver_proves_counts_at_once(own, monkeypatch):
    file = own("def strategy(me, hats, colours):\n    return 0\n", "hats", prisoners=3, colours=2, sees="ahead")
    assert verdict(file) is None
    monkeypatch.setitem(file.game.puzzle.solved, file.game.rules, Ceiling(7 / 8, 1.5))
    assert verdict(file) == "optimal"
