"""The grid of cycle lengths, and what the lesson on shuffles claims."""

import math
from fractions import Fraction

import pytest

from core.experiments.charts.lengths import LengthsChart, check_lengths
from core.experiments.drawables import Findings, drawable
from core.experiments.experiment import Experiment
from core.experiments.lessons.facts import Facts
from core.experiments.shown import Counting, Shown
from core.files import lesson_file
from core.model.errors import Refusal
from core.puzzles import catalog
from core.puzzles.boxes.rules import cycles


def walk(deal, box):
    return next(len(cycle) for cycle in cycles(deal) if box in cycle)


@pytest.mark.parametrize(("boxes", "length"), [(n, length) for n in range(2, 6) for length in range(1, n + 1)])
def test_the_count_gives_one_in_l_only_for_a_cycle_longer_than_half(boxes, length):
    chart, deals = LengthsChart(boxes, Counting(length, "columns")), math.factorial(boxes)
    walks = [[walk(deal, box) for box in range(boxes)] for deal in chart.deals]
    assert len(set(chart.deals)) == deals and chart.lengths.T.tolist() == walks
    assert [chart.cycles(column) for column in range(deals)] == [cycles(deal) for deal in chart.deals]
    assert set(chart.lit.sum(axis=1)) == {deals // boxes}
    having = sum(length in column for column in walks)
    assert all(length in walks[deal] for deal in chart.order[:having])
    rows, why, conclusion = chart.sentences
    assert rows.endswith(f"= {deals} lit cells.")
    if 2 * length > boxes:
        assert Fraction(having, deals) == Fraction(1, length)
        assert conclusion.endswith(f"of {deals} is 1 in {length}.")
    else:
        assert f"can hold {boxes // length} cycles of {length}" in why
        assert f"fill {having} deal" in conclusion and "1 in" not in chart.description


def test_a_hidden_answer_leaves_out_the_counts():
    shown = Shown(filled="lengths", hidden=True, counting=Counting(3, "columns"))
    chart = drawable(Experiment("boxes", {"prisoners": 4}), shown, Findings())
    assert chart.lit.any() and not chart.sentences and not chart.by_rows


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"prisoners": 6}, "2 to 5"), ({"warden": "malicious"}, "fair shuffle"), ({"warden": "lazy"}, "equally likely")],
)
def test_deals_that_the_grid_cannot_count_are_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        check_lengths(Experiment("boxes", {"prisoners": 4} | settings))


def test_the_list_of_lessons_has_each_file_under_its_title():
    files = {path.stem: lesson_file.built_in(path.stem).title for path in lesson_file.FOLDER.glob("*.toml")}
    assert files == catalog.LESSONS


def test_the_lesson_on_shuffles_is_as_told():
    steps = {step.title: step for step in lesson_file.built_in("shuffles").steps}
    assert max(len(step.finished.text.split()) for step in steps.values()) <= 68
    deal = {title: step.experiment.deal for title, step in steps.items()}
    assert cycles(deal["The arrows make rings"]) == cycles(deal["A cycle of one"]) == [[0, 4, 2, 7], [1, 6, 3], [5]]
    before, after = deal["One swap"], deal["Split, or join"]
    assert [len(cycle) for cycle in cycles(before) + cycles(after)] == [8, 4, 4]
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 2
    said = Facts(Experiment("boxes")).find
    right = [step.finished.bet.answers[step.bet.right] for step in steps.values() if step.bet][1:]
    cycles_in_all, none_fixed = float(said("mean_cycles")), float(said("none_fixed").rstrip("%"))
    assert right == [f"About {cycles_in_all:.0f}", f"About {none_fixed:.0f}%", "1 time in 100"]
