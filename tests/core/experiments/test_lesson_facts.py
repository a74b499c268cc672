"""Each figure that a lesson can name, against a value worked out in another way."""

import itertools
import math
from fractions import Fraction

import pytest

from core.experiments.experiment import Experiment
from core.experiments.lessons.facts import FACTS, Facts
from core.experiments.lessons.formula import Brackets, Script, Stack, Symbol, parse_formula, spoken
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


def test_a_formula_is_a_tree_with_its_figures_in_place():
    half = Stack([Symbol("50")], [Symbol("n", "variable")], bar=True)
    power = Script([Symbol("100")], raised=True)
    assert formula(r"$(\frac{opens}{n})^{prisoners} - 1.5$") == [
        Brackets([half]),
        power,
        Symbol("−", "sign"),
        Symbol("1.5"),
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (r"\binom{prisoners}{k} \times 2", "(100 choose k) × 2"),
        (r"\frac{1}{n + 1} \le x_1", "1/(n + 1) ≤ x_1"),
        (r"\text{so <b> } 1 - \ln 2 \approx {limit}", "so <b> 1 − ln 2 ≈ 30.7%"),
        ("1 +\n\t\\left( 2 \\right)", "1 + (2)"),
    ],
)
def test_a_formula_on_one_line(typed, said):
    assert spoken(formula(typed)) == said


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("(1", "lacks a closing"), ("1}", "closes nothing"), (r"\frac{1}", "lacks a part"), ("(" * 99, "too many")],
)
def test_a_broken_formula(typed, cause):
    with pytest.raises(Refusal, match=cause):
        formula(typed)
