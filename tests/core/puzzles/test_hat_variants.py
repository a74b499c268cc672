"""The hats with limited sight, a number needed, or more colours for passing."""

import csv
import itertools
import json
import shlex
from pathlib import Path

import pytest

from core.experiments.command import command_line
from core.experiments.experiment import Experiment
from core.experiments.worksheet import check_worksheet
from core.model.errors import Refusal
from core.model.trial import play_trial
from core.puzzles import catalog
from tests.support.games import BUILT_IN, exact, scored, set_up, simulate, within_sampling_error

SIGHTS = ["all", "ring", "ahead", "none", "1-2 2-3 3-1"]
CIRCLES = [(puzzle, key) for puzzle, key in BUILT_IN if puzzle in ("hats", "passing")]


def variants(puzzle, key):
    """Each small game that the strategy fits."""
    for prisoners, colours, sees in itertools.product((3, 4, 5), (2, 3, 4), SIGHTS):
        for more in [{"needed": k} for k in range(1, prisoners + 1)] if puzzle == "hats" else [{}]:
            game, strategy = set_up(puzzle, key, prisoners=prisoners, colours=colours, sees=sees, **more)
            if not strategy.unfit_reason(game.rules):
                yield game, strategy


@pytest.mark.parametrize(("puzzle", "key"), [pair for pair in CIRCLES if pair[1] != "random"])
def test_whatever_theory_claims_is_what_every_deal_gives(puzzle, key):
    for game, strategy in variants(puzzle, key):
        rules, theory = game.rules, strategy.exact(game.rules)
        batch = scored(game, strategy, list(itertools.product(range(rules.colours), repeat=rules.prisoners)))
        assert theory.mean == pytest.approx(batch.successes.mean()), rules
        if theory.chance:
            assert theory.win == pytest.approx(batch.won.mean()), rules
            assert (theory.always_wins, theory.never_wins) == (batch.won.all(), not batch.won.any()), rules
        if theory.successes is not None:
            shares = [(batch.successes == count).mean() for count in range(rules.prisoners + 1)]
            assert theory.successes == pytest.approx(shares), rules
        assert strategy.bends_rules or batch.won.mean() <= game.puzzle.ceiling(rules).win + 1e-12, rules


@pytest.mark.parametrize(
    ("puzzle", "key", "settings", "chance"),
    [
        ("hats", "same-total", {"prisoners": 4, "colours": 2, "needed": 4}, 1 / 2),
        ("hats", "sum", {"prisoners": 6, "colours": 3, "needed": 2}, 1),
        ("hats", "random", {"prisoners": 5, "colours": 2, "needed": 4, "sees": "ring"}, 6 / 32),
        ("passing", "random", {"colours": 3, "sees": "path"}, 1 / 27),
        ("passing", "one-guesses", {"colours": 3}, 1 / 3),
    ],
    ids=str,
)
def test_known_chances(puzzle, key, settings, chance):
    assert exact(puzzle, key, **settings).win == pytest.approx(chance)
    assert within_sampling_error(simulate(puzzle, key, 20_000, **settings).wins, 20_000, chance)


@pytest.mark.parametrize(("puzzle", "key"), CIRCLES)
def test_the_working_tells_nothing_of_a_hat_out_of_sight(puzzle, key):
    game, strategy = set_up(puzzle, key, prisoners=4, colours=2, sees="1-2 2-3 3-1")
    if strategy.unfit_reason(game.rules):
        assert key in ("table", "hand-in", "announce")
        return
    stories = [play_trial(game, strategy, 1, deal=(0, 1, 1, last)).story(1) for last in (0, 1)]
    one, other = (story.working(story.record.turns[0], hidden=False) for story in stories)
    assert one == other
    assert [stories[0].seen(0), stories[0].seen(3)] == [[1, 1], []]


def test_the_verdict_says_how_many_were_needed():
    game, strategy = set_up("hats", "sum", prisoners=4, colours=2, needed=3)
    story = play_trial(game, strategy, 1).story(1)
    assert str(story.verdict()) == "Lost: 2 guessed right, but 3 were needed"
    assert "belongs to prisoners" in story.team_clock().ending


def test_the_rules_name_prisoners_as_the_reader_counts_and_stay_short():
    few = Experiment("hats", {"prisoners": 4, "sees": "1-2 1>3"})
    assert few.puzzle.words.in_full(few.rules, 0)[-1] == "Prisoner 0 sees 1 and 2; 1 sees 0. Anyone else sees no hat."
    lines = " ".join(f"{one}>{other}" for other in range(1, 40) for one in range(1, other))
    many = Experiment("hats", {"prisoners": 40, "sees": lines})
    assert max(map(len, [many.caption(), *many.puzzle.words.in_full(many.rules, 1)])) < 130
    with pytest.raises(Refusal, match="who sees whom"):
        check_worksheet(many.game, catalog.default_strategy(many.puzzle), 6, "")


@pytest.mark.parametrize(
    ("puzzle", "settings", "without", "words"),
    [
        ("hats", {"sees": "all", "needed": 1}, "", "prisoners 7, colours 7"),
        ("hats", {"sees": "ring", "needed": 2}, "prisoners", "colours as many as the prisoners, sees ring, needed 2"),
        ("passing", {}, "", "prisoners 3"),
        ("passing", {"colours": 3}, "", "prisoners 3, colours 3"),
        ("boxes", {}, "prisoners", "opens half of the boxes, warden fair"),
    ],
    ids=str,
)
def test_captions_name_only_the_variants_in_use(puzzle, settings, without, words):
    assert Experiment(puzzle, settings, seed=1).caption(without).endswith(f": {words}, seed 1")


def test_a_copied_command_quotes_the_list():
    assert "3>1" in shlex.split(line := command_line(Experiment("hats", {"sees": "3>1"}), "prove"))
    assert " 3>1" not in line


def test_a_strategy_that_fits_is_played_unless_one_is_named(cellmates):
    assert json.loads(cellmates("prove passing --colours 3 --json").out)["strategy"] == "one-guesses"
    named = cellmates("prove passing --colours 3 --strategy hamming")
    assert named.status == 2
    assert "needs exactly 2 colours" in named.err
    assert "cellmates solve" in named.err


def test_a_sweep_skips_what_does_not_fit(cellmates):
    cellmates("sweep hats --vary prisoners=2:5 --needed 3 --sees 1-4 --trials 10 --csv out.csv")
    head, *rows = csv.reader(Path("out.csv").read_text("utf-8").splitlines())
    assert head[2:6] == ["prisoners", "colours", "sees", "needed"]
    assert [row[2:6] for row in rows] == [["4", "4", "1-4", "3"], ["5", "5", "1-4", "3"]]


@pytest.mark.parametrize(("vary", "columns"), [("prisoners", "prisoners,seed"), ("colours", "prisoners,colours,seed")])
def test_a_variant_has_a_column_only_when_it_is_used(cellmates, vary, columns):
    cellmates(f"sweep passing --vary {vary}=2:3 --trials 10 --csv out.csv")
    assert Path("out.csv").read_text("utf-8").startswith(f"title,puzzle,{columns},")


def test_typed_hats_leave_passing_with_two_colours_unless_more_are_chosen():
    with pytest.raises(Refusal):
        Experiment("passing").with_typed_deal("red white blue", {})
    assert Experiment("passing", {"colours": 3}).with_typed_deal("red white blue", {})[0].deal == (0, 1, 2)
    assert Experiment("hats", {"needed": 3, "sees": "1-4"}).with_typed_deal("0123", {})[0].deal == (0, 1, 2, 3)
