"""Each figure that a lesson can name, against a value worked out in another way."""

import itertools
import math
from fractions import Fraction

import pytest

from core.experiments.experiment import Experiment
from core.experiments.formula import parse_formula
from core.experiments.lessons.facts import FACTS, Facts
from core.model.errors import Refusal


def fill(text, key="boxes", **settings):
    return Facts(Experiment(key, settings, trials=12_345)).fill(text)


def walk(deal, prisoner):
    box, opened = prisoner, 1
    while deal[box] != prisoner:
        box, opened = deal[box], opened + 1
    return opened


WALKS = [[walk(deal, prisoner) for prisoner in range(6)] for deal in itertools.permutations(range(6))]
SUCCESSES = [sum(length <= 3 for length in walks) for walks in WALKS]
WINS = SUCCESSES.count(6)


def odds(count, among=720):
    share = Fraction(count, among)
    return f"{share.numerator} time{'s' if share.numerator > 1 else ''} in {share.denominator}"


OF_SIX_BOXES = {
    "chance": f"{WINS / 720:.1%}",
    "rough_chance": f"{WINS / 720:.0%}",
    "odds": odds(WINS),
    "loss": f"{1 - WINS / 720:.1%}",
    "mean": f"{sum(SUCCESSES) / 720:g}",
    "each": odds(sum(SUCCESSES), 6 * 720),
    "fewest": min(SUCCESSES),
    "deals": len(WALKS),
    "wins": WINS,
    "losses": 720 - WINS,
    "successes": f"{sum(SUCCESSES):,}",
    "each_successes": sum(walks[0] <= 3 for walks in WALKS),
    "best": odds(WINS),
    "best_wins": WINS,
    "limit": f"{1 - math.log(2):.1%}",
    "longest 3": odds(sum(max(walks) == 3 for walks in WALKS)),
    "own_cycle 5": odds(sum(walks[0] == 5 for walks in WALKS)),
    "mean_longest": f"{sum(map(max, WALKS)) / 720:.2f}",
    "mean_cycles": f"{sum(1 / length for walks in WALKS for length in walks) / 720:.2f}",
    "mean_fixed": f"{sum(walks.count(1) for walks in WALKS) / 720:g}",
    "none_fixed": f"{sum(1 not in walks for walks in WALKS) / 720:.1%}",
    "trials": "12,345",
}


def test_every_fact_of_six_boxes_against_all_their_deals():
    assert {name.split()[0] for name in OF_SIX_BOXES} == set(FACTS)
    found = {name: fill(f"{{{name}}}", prisoners=6) for name in OF_SIX_BOXES}
    assert found == {name: str(value) for name, value in OF_SIX_BOXES.items()}


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("boxes", "{chance}", f"{1 - sum(1 / length for length in range(51, 101)):.1%}"),
        ("boxes", "{chance random}; {odds random prisoners=4}", "7.9 × 10⁻³¹; 1 time in 16"),
        ("boxes", "{longest 70}, {opens + 1}, { Prisoners-1 }, {warden}", "1 time in 70, 51, 99, fair"),
        ("boxes", "{chance spy=true} {loss spy=true} {odds warden=malicious}", "100% 0% 0% of the time"),
        ("hats", "{deals} {rough_chance random} {colors}", f"{7**7:,} {1 - (6 / 7) ** 7:.0%} 7"),
        ("hats", "{best colours=8}, {each}", "7 times in 8, 1 time in 7"),
        ("line", "{fewest} {mean colours=2} {mean colours=3} {mistakes mistakes=0.05}", "9 9.5 9.33 5%"),
        ("passing", "{wins prisoners=7} {best_wins prisoners=3}", "112 6"),
        ("boxes", "{{chance}} {1, 2} {x} {}", "{chance} {1, 2} {x} {}"),
    ],
)
def test_other_games_strategies_and_settings(key, text, expected):
    assert fill(text, key) == expected


@pytest.mark.parametrize(
    "text", ["{deals}", "{wins random prisoners=4}", "{longest}", "{chance + 1}", "{chance sum}", "{loss random}"]
)
def test_what_cannot_be_worked_out_is_refused_and_not_guessed(text):
    with pytest.raises(Refusal, match="cannot be worked out"):
        fill(text)


def formula(text):
    return parse_formula(text, Facts(Experiment("boxes")).find)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (r"$(\frac{opens}{n})^{prisoners} - 1.5$", "(50/n)^100 − 1.5"),
        (r"\binom{prisoners}{k}^2 \times 2", "(100 choose k)^2 × 2"),
        (r"\frac{1}{n + 1} \le x_1", "1/(n + 1) ≤ x_1"),
        (r"\text{so <b>&amp; } 1 - \ln 2 \approx {limit}", "so <b>&amp; 1 − ln 2 ≈ 30.7%"),
        ("1 +\n\t\\left( 2 \\right)\x00", "1 + (2)"),
        (r"\frac12 + 1", "1/2 + 1"),
        (r"2\frac 12 25 x + \frac{1}{2n}", "2 12/25 x + 1/(2n)"),
        (r"\sum_{k=1}^{n} k \ne \prod_k^9 2", "Σ_(k = 1)^n k ≠ ∏_k^9 2"),
        (r"\sigma \in \left[0, \sqrt{n + 1}\right)", "σ ∈ [0,√(n + 1))"),
        (r"50% * 2^10 = 1,000 & x' \cdot \{n\}!", "50% × 2^10 = 1,000&x' · {n}!"),
        (r"\text{{chance} or 5\%}", "31.2% or 5%"),
        *[("x^2^3", "x^2 ^3"), (r"\left[ 1", "[1"), (r"\text x", "x")],  # Not LaTeX, but lesson format 1.
    ],
)
def test_a_formula_on_one_line(typed, said):
    assert formula(typed).text == said


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("(1", "lacks a closing"),
        ("1}", "closes nothing"),
        *((typed, "lacks a part") for typed in (r"\frac{1}", r"{\frac{1}}", "(x^)", r"\frac123 + 1")),
        (r"\sigm", "Did you mean 'sigma'"),
        (r"\def\a{\a\a}\a", "no command 'def'"),
        ("(" * 99, "too many"),
        (r"\sqrt" * 99 + " x", "too many"),
    ],
)
def test_a_broken_formula(typed, cause):
    with pytest.raises(Refusal, match=cause):
        formula(typed)
